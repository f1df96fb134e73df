/* Numbers with physical dimensions, and the units that people type. */
#pragma once

#include <stdbool.h>

typedef enum {
    BASE_LENGTH,
    BASE_MASS,
    BASE_TIME,
    BASE_CHARGE,
    BASE_ANGLE, /* a dimension here, so that degrees are not taken for a plain number */
    BASE_COUNT,
} BaseDimension;

typedef struct {
    double value;              /* in metres, kilograms, seconds, coulombs and radians */
    double powers[BASE_COUNT]; /* of each base */
    bool has_unit;             /* false for a bare number, which a field reads in its own unit */
    bool has_pi;               /* a bare angle written with π is in radians */
} Quantity;

/* One of a unit such as "cm" or "°"; false when the name is not a unit. */
bool quantity_from_unit(const char *name, Quantity *quantity);

Quantity quantity_multiply(Quantity a, Quantity b);
Quantity quantity_divide(Quantity a, Quantity b);
Quantity quantity_raise(Quantity base, double exponent);
bool quantity_same_dimension(Quantity a, Quantity b);

/* The same, except that "per radian" may be left unsaid, as in a torsion spring of 5 N·m. */
bool quantity_fits(Quantity typed, Quantity unit);
