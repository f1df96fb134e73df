/* The library of parts. A part is a scene file, and its name is the file's less ".carom". */
#pragma once

#include "editor/document/document.h"

/* Where the user's own are kept. */
char *parts_dup_user_folder(void);

/* The paths of the parts in a folder, in the order of their names. None if it cannot be read. */
GStrv parts_list(const char *folder);

char *part_dup_name(const char *path);

/* Where the user's part of this name is, or would be. NULL if no part may have the name. */
char *part_dup_user_path(const char *name, GError **error);

/* A scene of one instance. Any scene will do as a part: what is not one group is made one. `warnings`, if
 * given, receives what the reader remarked. */
Scene *part_load(const char *path, GStrv *warnings, GError **error);

/* Saves the selection as the scene starts it, and makes it an instance, grouping it first if need be. */
bool part_save(CaromDocument *document, const char *name, GError **error);

/* Adds and selects an instance, in a free spot near the middle of the view. */
bool part_place(CaromDocument *document, const char *path, GError **error);
