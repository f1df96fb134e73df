/* A searchable list of the ids, or the names of values, that a property may hold.
 *
 * Signals:
 *   "picked" (const char *name)
 *   "variable-wanted" (const char *name): an action is to set a variable that the scene does not have yet */
#pragma once

#include "scene/action.h"
#include "scene/property.h"
#include "scene/scene.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_NAME_PICKER (carom_name_picker_get_type())
G_DECLARE_FINAL_TYPE(CaromNamePicker, carom_name_picker, CAROM, NAME_PICKER, GtkBox)

GtkWidget *carom_name_picker_new(const Scene *scene, const Object *owner, const Property *property);

/* For the target of one of a rule's actions. */
GtkWidget *carom_name_picker_new_for_action(const Scene *scene, const Object *rule, Verb verb);
