/* Settings that each window starts from and writes back, without disturbing the other windows. */
#pragma once

#include <gio/gio.h>

static inline void remember(GSettings *settings, const char *key, gpointer object, const char *property)
{
    g_settings_bind(settings, key, object, property,
                    G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_GET_NO_CHANGES);
}
