/* A small picture of an object's kind, in its own colour. */
#pragma once

#include "scene/object.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_OBJECT_ICON (carom_object_icon_get_type())
G_DECLARE_FINAL_TYPE(CaromObjectIcon, carom_object_icon, CAROM, OBJECT_ICON, GtkWidget)

CaromObjectIcon *carom_object_icon_new(void);
void carom_object_icon_show(CaromObjectIcon *self, const Object *object);
