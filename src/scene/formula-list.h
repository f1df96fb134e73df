/* An object's formulas as a value, and as they are kept: each key followed by its text, in order of keys. */
#pragma once

#include <glib.h>

/* A text, or a number or a truth value as one; NULL for anything else. */
char *formula_from_value(GVariant *value);

/* Floating. */
GVariant *formula_list_to_value(GStrv list);

/* NULL if the value is no map of formulas. */
GStrv formula_list_from_value(GVariant *value);
