/* Turns a property's GVariant into JSON and back. Reading a shape takes more: see value-json.h. */
#pragma once

#include "formats/json/json.h"
#include "scene/property.h"

/* An absent value is null. */
json_t *value_to_json(PropertyType type, GVariant *value);

/* As value_from_json(), for any type but shapes. */
bool plain_value_from_json(PropertyType type, const json_t *json, GVariant **value, GError **error);

/* The row of that key, if a file may have it. */
const Property *find_file_row(PropertyList rows, const char *key);

/* Adds the members of kept JSON text to an object, but for those that are keys of `rows`. */
void json_add_kept(json_t *object, const char *kept, PropertyList rows);
