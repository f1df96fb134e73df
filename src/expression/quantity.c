/* The table of units and the arithmetic of dimensions. */
#include "expression/quantity.h"

#include <glib.h>
#include <math.h>
#include <string.h>

typedef struct {
    const char *name;
    double value;
    double powers[BASE_COUNT];
    bool takes_prefix;
} NamedUnit;

typedef struct {
    const char *name;
    double factor;
} Prefix;

static const NamedUnit units[] = {
    {"m", 1, {1}, true},
    {"in", 0.0254, {1}},
    {"ft", 0.3048, {1}},
    {"au", 149597870700, {1}},
    {"AU", 149597870700, {1}},
    {"g", 1e-3, {0, 1}, true},
    {"t", 1000, {0, 1}},
    {"lb", 0.45359237, {0, 1}},
    {"s", 1, {0, 0, 1}, true},
    {"min", 60, {0, 0, 1}},
    {"h", 3600, {0, 0, 1}},
    {"d", 86400, {0, 0, 1}},
    {"yr", 31557600, {0, 0, 1}},
    {"Hz", 1, {0, 0, -1}, true},
    {"mph", 0.44704, {1, 0, -1}},
    {"N", 1, {1, 1, -2}, true},
    {"Nm", 1, {2, 1, -2}, true},
    {"Ns", 1, {1, 1, -1}, true},
    {"J", 1, {2, 1, -2}, true},
    {"W", 1, {2, 1, -3}, true},
    {"C", 1, {0, 0, 0, 1}, true},
    {"V", 1, {2, 1, -2, -1}, true},
    {"T", 1, {0, 1, -1, -1}, true},
    {"rad", 1, {[BASE_ANGLE] = 1}, true},
    {"°", G_PI / 180, {[BASE_ANGLE] = 1}},
    {"deg", G_PI / 180, {[BASE_ANGLE] = 1}},
    {"turn", 2 * G_PI, {[BASE_ANGLE] = 1}},
    {"rpm", 2 * G_PI / 60, {[BASE_TIME] = -1, [BASE_ANGLE] = 1}},
    {"%", 0.01, {0}},
};

/* Keyboards give the micro sign or the Greek letter, and some neither. */
static const Prefix prefixes[] = {
    {"", 1},     {"n", 1e-9}, {"\u00b5", 1e-6}, {"\u03bc", 1e-6}, {"u", 1e-6}, {"m", 1e-3},
    {"c", 1e-2}, {"d", 1e-1}, {"k", 1e3},       {"M", 1e6},       {"G", 1e9},
};

bool quantity_from_unit(const char *name, Quantity *quantity)
{
    for (size_t p = 0; p < G_N_ELEMENTS(prefixes); p++) {
        if (!g_str_has_prefix(name, prefixes[p].name))
            continue;
        for (size_t u = 0; u < G_N_ELEMENTS(units); u++) {
            if ((p == 0 || units[u].takes_prefix) &&
                g_str_equal(name + strlen(prefixes[p].name), units[u].name)) {
                *quantity = (Quantity){.value = prefixes[p].factor * units[u].value, .has_unit = true};
                memcpy(quantity->powers, units[u].powers, sizeof quantity->powers);
                return true;
            }
        }
    }
    return false;
}

static Quantity combine(Quantity a, Quantity b, double value, double power_of_b)
{
    Quantity result = {.value = value, .has_unit = a.has_unit || b.has_unit, .has_pi = a.has_pi || b.has_pi};
    for (int base = 0; base < BASE_COUNT; base++)
        result.powers[base] = a.powers[base] + power_of_b * b.powers[base];
    return result;
}

Quantity quantity_multiply(Quantity a, Quantity b)
{
    return combine(a, b, a.value * b.value, 1);
}

Quantity quantity_divide(Quantity a, Quantity b)
{
    return combine(a, b, a.value / b.value, -1);
}

Quantity quantity_raise(Quantity base, double exponent)
{
    return combine((Quantity){0}, base, pow(base.value, exponent), exponent);
}

bool quantity_same_dimension(Quantity a, Quantity b)
{
    for (int base = 0; base < BASE_COUNT; base++) {
        if (fabs(a.powers[base] - b.powers[base]) > 1e-9)
            return false;
    }
    return true;
}

bool quantity_fits(Quantity typed, Quantity unit)
{
    if (unit.powers[BASE_ANGLE] < 0 && typed.powers[BASE_ANGLE] == 0)
        typed.powers[BASE_ANGLE] = unit.powers[BASE_ANGLE];
    return quantity_same_dimension(typed, unit);
}
