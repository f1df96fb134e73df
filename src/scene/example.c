/* Translates an example's words. */
#include "config.h"

#include "scene/example.h"

#include "scene/descriptor.h"

#include <glib/gi18n-lib.h>

static const char *translate(const char *text)
{
    return g_dpgettext2(GETTEXT_PACKAGE, "example", text);
}

void scene_translate_example(Scene *scene)
{
    g_autoptr(Scene) english = scene_copy(scene);
    for (int i = 0; i < scene_count(english); i++) {
        const Object *object = scene_object(english, i);
        /* A translation that is no valid id or text is refused, and the English stays. */
        const ClassDescriptor *descriptor = class_descriptor(object->class);
        if (descriptor->translate)
            descriptor->translate(object, scene, translate);
    }
}
