/* An X server of a test's own: its pointer, its keyboard and its picture. */
#pragma once

#include "geometry/vec2.h"

#include <gtk/gtk.h>

/* Starts the server, which ends with its last client, and points DISPLAY at it. Call this before GTK starts.
 */
void screen_start(void);

/* The rest use GTK's connection. */

/* Returns when the server has acted on every request, and its events have arrived. */
void screen_sync(void);
bool screen_has_events(void);

/* From a widget's coordinates to the screen's pixels. */
Vec2 screen_locate(GtkWidget *widget, Vec2 point);

void screen_move_pointer(Vec2 pixel);
void screen_set_button(unsigned button, bool down);

/* Holds or releases Shift as well where the key needs it. */
void screen_set_key(guint keyval, GdkModifierType modifiers, bool down);

/* While this is on, a key that is held repeats at once, about thirty times a second. */
void screen_set_key_repeat(bool repeats);

/* Does the one job of a window manager that the tests need. */
void screen_focus(GtkWindow *window);

/* Saves the part of the screen that `window` covers. */
void screen_save_png(GtkWindow *window, const char *path);
