/* Values that are not single numbers, as the text that people read and type in a panel. */
#pragma once

#include "scene/property.h"

/* Ids and names with commas between them, and points one to a line. */
char *field_text_format(const Property *property, GVariant *value);

/* Gives a full reference, or NULL for empty text where the value may be absent. */
bool field_text_parse(const Property *property, const char *text, GVariant **value, GError **error);

/* The pieces between separators, trimmed, without the empty ones. */
GStrv field_text_split(const char *text, const char *separators);
