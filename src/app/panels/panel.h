/* What the side panels share: sections, small widgets, and how they show objects. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

/* A column in a scrolled window. */
GtkWidget *panel_scroller_new(GtkWidget **column);

/* A heading that folds the column under it away. */
GtkWidget *panel_section_new(const char *title, bool expanded, GtkWidget **column);

/* Quiet text that wraps. */
GtkWidget *panel_hint_new(const char *text);

/* One line that takes what room there is, and never widens the panel. */
GtkWidget *panel_label_new(const char *text);

/* Sets a label's text only if it differs, which spares a new layout. */
void panel_label_set(GtkWidget *label, const char *text);

/* A drop-down of a GtkStringList that never widens the panel. */
GtkWidget *panel_drop_down_new(const char *name);

/* Replaces its items, unless they are the same, and selects one, all without calling `handler`. */
void panel_drop_down_show(GtkWidget *drop_down, const char *const *items, int selected, GCallback handler,
                          gpointer data);

/* A control's key as it is printed on the keyboard, or what it means to have none. */
char *panel_key_label(const char *key);

/* The colour that the canvas draws the object in. */
GdkRGBA panel_object_color(const Object *object);

/* Whether the text contains what was searched for, in any case. */
bool panel_text_matches(const char *text, const char *search);

/* An array of Object, borrowed until the next edit or frame. */
GPtrArray *panel_list_selected(CaromDocument *document);

/* Renames an object to what the user typed, or says in a toast why not. */
bool panel_rename(GtkWidget *widget, CaromDocument *document, const char *id, const char *typed);
