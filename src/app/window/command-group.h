/* The action group in front of a window's actions, which commits what is being typed first. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

#define CAROM_TYPE_COMMAND_GROUP (carom_command_group_get_type())
G_DECLARE_FINAL_TYPE(CaromCommandGroup, carom_command_group, CAROM, COMMAND_GROUP, GSimpleActionGroup)

/* Puts a group under the prefix "win" that takes on each action added to the window from now on. */
void command_group_attach(GtkApplicationWindow *window);

/* For a command that writes the scene out or lets go of it: commits what is being typed, and if that is
 * refused says so and returns false. */
bool command_may_proceed(GtkWindow *window);
