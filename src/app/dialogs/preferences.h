/* The Preferences window. */
#pragma once

#include <adwaita.h>

#define CAROM_TYPE_PREFERENCES (carom_preferences_get_type())
G_DECLARE_FINAL_TYPE(CaromPreferences, carom_preferences, CAROM, PREFERENCES, AdwWindow)

GtkWindow *carom_preferences_new(GtkWindow *parent, GSettings *settings);
