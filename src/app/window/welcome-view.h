/* The examples, as cards with pictures that are rendered from the scenes themselves. */
#pragma once

#include <adwaita.h>

#define CAROM_TYPE_WELCOME_VIEW (carom_welcome_view_get_type())
G_DECLARE_FINAL_TYPE(CaromWelcomeView, carom_welcome_view, CAROM, WELCOME_VIEW, AdwBin)

GtkWidget *carom_welcome_view_new(void);
