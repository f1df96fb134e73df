/* One row of the property table in a panel: its label, a control that suits its type, and the reason when
 * a value is refused. */
#pragma once

#include "editor/operations/subject.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_PROPERTY_ROW (carom_property_row_get_type())
G_DECLARE_FINAL_TYPE(CaromPropertyRow, carom_property_row, CAROM, PROPERTY_ROW, GtkBox)

/* The subject must outlast the row's time on screen. */
CaromPropertyRow *carom_property_row_new(Subject *subject, const Property *property);

/* Shows what the subject now says. */
void carom_property_row_refresh(CaromPropertyRow *self, SubjectChange change);

/* Invites the user to give the value. */
void carom_property_row_ask(CaromPropertyRow *self);

/* For a list with one row of each object: `caption` takes the label's place, `button` follows the control,
 * and `name` is what a screen reader calls the field. */
void carom_property_row_frame(CaromPropertyRow *self, GtkWidget *caption, GtkWidget *button);
void carom_property_row_set_name(CaromPropertyRow *self, const char *name);
