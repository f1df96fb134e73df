/* Asks for a file on this computer, starting in the folder of the document's own. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

/* Is called exactly once. `file` has a path, or is NULL if the user cancelled. */
typedef void (*FileAnswer)(GtkWindow *parent, GFile *file, gpointer data);

typedef struct {
    GtkWindow *parent;
    CaromDocument *document;
    const char *title;
    FileAnswer answer;
    gpointer data;
} FileQuestion;

/* `kind` names the files in the chooser's filter. Extensions have no dot, and their list ends with NULL. */
void file_ask_to_open(const FileQuestion *question, const char *kind, const char *const *extensions);
void file_ask_for_picture(const FileQuestion *question);

/* Offers the document's name, followed by `part` unless that is NULL. A name that is typed without an
 * extension gets this one. */
void file_ask_to_save(const FileQuestion *question, const char *kind, const char *part,
                      const char *extension);
