/* A slider for a panel: a drag is one undo step, and the wheel scrolls the panel and leaves it alone. */
#pragma once

#include "editor/operations/subject.h"

#include <gtk/gtk.h>

GtkWidget *slider_new(CaromDocument *document, const Property *property);

void slider_show(GtkWidget *slider, const Property *property, double value);

/* The value that the user has asked for in "change-value", as a round number within the range. */
double slider_round(GtkRange *slider, double value);
