/* The rows of some objects' properties, in sections that fold. */
#pragma once

#include "editor/operations/subject.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_PROPERTY_FORM (carom_property_form_get_type())
G_DECLARE_FINAL_TYPE(CaromPropertyForm, carom_property_form, CAROM, PROPERTY_FORM, GtkBox)

CaromPropertyForm *carom_property_form_new(CaromDocument *document);

/* Shows an array of Object. Cheap when only their poses have changed. */
void carom_property_form_show(CaromPropertyForm *self, const GPtrArray *objects);

/* Unfolds the row with this key, and invites the user to give its value. */
void carom_property_form_ask(CaromPropertyForm *self, const char *key);
