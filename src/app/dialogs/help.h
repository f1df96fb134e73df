/* Shows the manual in Yelp. */
#pragma once

#include <gtk/gtk.h>

void help_show(GtkWindow *parent);
