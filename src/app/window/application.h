/* The application: its start, its settings, and what belongs to no one window. */
#pragma once

#include "app/window/window.h"

#define CAROM_TYPE_APPLICATION (carom_application_get_type())
G_DECLARE_FINAL_TYPE(CaromApplication, carom_application, CAROM, APPLICATION, AdwApplication)

CaromApplication *carom_application_new(GApplicationFlags flags);

/* On an empty scene, and not yet shown. */
CaromWindow *carom_application_add_window(CaromApplication *self);

/* Borrowed; there from start-up on. */
GSettings *carom_application_get_settings(CaromApplication *self);
