/* Property values as JSON, as files and `--set` spell them. */
#pragma once

#include "formats/carom/variant-json.h"
#include "scene/path.h"

/* An untranslated word, such as "vector". */
const char *property_type_name(PropertyType type);

/* An absent value is null. */
char *value_to_text(PropertyType type, GVariant *value);

/* Gives a full reference, or NULL for null. Checks the form alone: property_set() checks the rest. */
bool value_from_json(PropertyType type, const json_t *json, GVariant **value, GError **error);

/* The same from JSON text. Where a string is wanted, its quotes may be left out. */
bool value_from_text(PropertyType type, const char *text, GVariant **value, GError **error);

/* scene_set() from such text: scene_set_text(scene, "world.quality", "fast", &error). */
bool scene_set_text(Scene *scene, const char *name, const char *text, GError **error);
