/* Small helpers that give every control in the window a name, a tooltip and a way to speak up. */
#pragma once

#include <gtk/gtk.h>

/* Gives a control its accessible name and its tooltip, both as plain text. */
void control_set_label(GtkWidget *control, const char *label);

/* Gives a control its accessible name alone, for one whose purpose is already in plain sight. */
void control_set_name(GtkWidget *control, const char *name);

/* Flat, named buttons that show an icon. `action` is a detailed name such as "win.step(-1)", or NULL. */
GtkWidget *icon_button_new(const char *icon, const char *label, const char *action);
GtkWidget *icon_toggle_new(const char *icon, const char *label, const char *action);

/* For a dialog: Enter gives its default answer. `unit` is a constant, as for field_parse(). */
GtkWidget *spin_button_new(double low, double high, double step, unsigned digits, const char *unit);

/* A child of `parent`, shown at a point in that. */
GtkPopover *context_menu_new(GtkWidget *parent, GMenuModel *model);
void context_menu_show(GtkPopover *menu, double x, double y);

/* `label` is plain text: an underscore in it is no mnemonic. */
void menu_append_plain(GMenu *menu, const char *label, const char *action, GVariant *target);

/* Shows a passing message, as plain text, in the window that holds `widget`. */
void widget_show_toast(GtkWidget *widget, const char *message);

/* Shows a dialog over the window that holds `widget`: what failed, and the error's own message. */
void widget_show_error(GtkWidget *widget, const char *heading, const GError *error);

/* For screen readers. GTK cannot be asked for a description, so it is kept for whoever replaces it a while.
 */
void control_set_description(GtkWidget *control, const char *description);
void control_restore_description(GtkWidget *control);
