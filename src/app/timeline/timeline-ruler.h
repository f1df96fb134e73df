/* The timeline's ruler: a slider over the run that scrubs, zooms, and sets the loop and bookmarks. */
#pragma once

#include "editor/document/clock.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_TIMELINE_RULER (carom_timeline_ruler_get_type())
G_DECLARE_FINAL_TYPE(CaromTimelineRuler, carom_timeline_ruler, CAROM, TIMELINE_RULER, GtkRange)

GtkWidget *carom_timeline_ruler_new(CaromClock *clock);

/* Above 1 comes closer, about the playhead. Zooming out ends with the whole run in view. */
void carom_timeline_ruler_zoom(CaromTimelineRuler *self, double factor);

/* Where a step is, in pixels from the left. */
double carom_timeline_ruler_locate(CaromTimelineRuler *self, int step);
