/* What can be done to the selection, as actions for menus, buttons and keys. Each is one undo step, is
 * enabled only while it applies, and tells the user through "notice" when it fails.
 * command-table.c lists them. */
#pragma once

#include "editor/document/document.h"

/* Adds an action under each name. */
void commands_add_actions(GActionMap *map, CaromDocument *document);

bool command_applies(CaromDocument *document, const char *name);
void command_run(CaromDocument *document, const char *name);

/* Translated, as in a menu. */
const char *command_label(const char *name);

/* Sections and submenus of the commands, as actions named `prefix`.NAME. Items that do not apply hide. */
void commands_extend_menu(GMenu *menu, const char *prefix);
