/* The application: its start, its settings, and what belongs to no one window. */
#pragma once

#include <adwaita.h>

#define CAROM_TYPE_APPLICATION (carom_application_get_type())
G_DECLARE_FINAL_TYPE(CaromApplication, carom_application, CAROM, APPLICATION, AdwApplication)

CaromApplication *carom_application_new(GApplicationFlags flags);

/* Borrowed; there from start-up on. */
GSettings *carom_application_get_settings(CaromApplication *self);
