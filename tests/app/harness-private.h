/* What the harness's files share. */
#pragma once

#include "harness.h"

/* The newest dialog, or else the test's window. */
GtkWindow *ui_front_window(Ui *ui);

/* Gives it the keyboard, as a window manager would. */
void ui_focus_front_window(Ui *ui);

/* The first widget on show, or NULL. */
GtkWidget *ui_first_of_type(GtkWidget *within, GType type);
