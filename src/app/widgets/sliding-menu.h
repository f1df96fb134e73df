/* The popover for any menu with submenus, which slide in. GTK's nested kind loses the focus when the pointer
 * and the keys are mixed. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *sliding_menu_new(GMenuModel *model);
