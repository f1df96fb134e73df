/* Asks for a file. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    GtkFileChooserAction action;
    const char *title;
    GtkFileFilter *filter; /* is taken over */
    GFile *beside;         /* a file in the folder to start from, or NULL */
    const char *name;      /* to suggest when saving */
} FileQuestion;

/* `file` is NULL if the user cancelled. */
typedef void (*FileAnswer)(GtkWindow *parent, GFile *file);

void file_chooser_ask(GtkWindow *parent, const FileQuestion *question, FileAnswer answer);

/* Takes extensions, without the dot and in any case, up to a NULL. */
GtkFileFilter *file_filter_new(const char *name, const char *const *extensions);
