/* Keeps a copy of unsaved work, and finds the copies that a crash left behind. */
#pragma once

#include "editor/document/document.h"

enum {
    AUTOSAVE_DELAY_MS = 2000,
};

/* Where the application keeps the copies: under the user's state folder. */
char *autosave_dup_default_folder(void);

typedef struct Autosave Autosave;

/* While the document is modified, writes it to `folder` at most `delay_ms` after each change. */
Autosave *autosave_new(CaromDocument *document, const char *folder, unsigned delay_ms);

/* Deletes the copy: call it once the user has saved the work or chosen to discard it. */
void autosave_free(Autosave *autosave);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Autosave, autosave_free)

typedef struct {
    char *title;     /* as the window showed it */
    GDateTime *time; /* of the copy */
    char *path;      /* of the copy */
} Recovery;

/* An array of Recovery that frees them, newest first. Copies that a running Carom keeps are left out. */
GPtrArray *recovery_list(const char *folder);

/* Gives the autosave's document the recovered scene, modified and with its old file, and takes the copy
 * over. */
bool autosave_recover(Autosave *autosave, const Recovery *recovery, GError **error);
void recovery_discard(const Recovery *recovery);
