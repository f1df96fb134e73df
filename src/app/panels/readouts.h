/* What is measured on an object in the shown frame, with buttons that plot a value or make a meter of it. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_READOUTS (carom_readouts_get_type())
G_DECLARE_FINAL_TYPE(CaromReadouts, carom_readouts, CAROM, READOUTS, GtkBox)

CaromReadouts *carom_readouts_new(void);

/* Hides itself for NULL, and for an object with nothing to measure. */
void carom_readouts_show(CaromReadouts *self, const Object *object, const Simulation *simulation);

/* The totals of several objects, as a group of them would have. The list ends with NULL. */
void carom_readouts_show_totals(CaromReadouts *self, const char *const *ids, const Simulation *simulation);
