/* What people type into a number field, and what it shows them.
 *
 * A field takes arithmetic with units: "1,5", "1.5", "30°", "25 cm", "2*pi", "36 km/h", "1 + 3 mm".
 * `unit` is a property's, as the table spells it ("kg/m²"); NULL or "" for a plain number. Values are in
 * that unit, but angles are shown in degrees, and a bare angle is read in degrees unless it holds π. */
#pragma once

#include "expression/error.h"

#include <stdbool.h>

bool field_parse(const char *text, const char *unit, double *value, GError **error);

/* The number alone, to `digits` significant digits and with the locale's decimal mark. */
char *field_format(double value, const char *unit, int digits);

/* The unit to show beside that number; never NULL. */
const char *field_shown_unit(const char *unit);
