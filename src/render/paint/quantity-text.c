/* Numbers and their units as people read them. */
#include "render/paint/quantity-text.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void append_superscript(GString *text, int number)
{
    static const char *const digits[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    if (number < 0)
        g_string_append(text, "⁻");
    number = abs(number);
    if (number >= 10)
        append_superscript(text, number / 10);
    g_string_append(text, digits[number % 10]);
}

char *format_quantity(double value, int digits, const char *unit)
{
    GString *text = g_string_new(value < 0 ? "−" : "");
    value = fabs(value);
    /* Whole numbers below a million read better in full than with a power of ten. */
    int whole_digits = value >= 1 && value < 999999.5 ? (int)log10(value + 0.5) + 1 : 1;
    if (isfinite(value))
        g_string_append_printf(text, "%.*g", MAX(digits, whole_digits), value);
    else
        g_string_append(text, isnan(value) ? "–" : "∞");

    const char *exponent = strchr(text->str, 'e');
    if (exponent != NULL) {
        int power = (int)g_ascii_strtoll(exponent + 1, NULL, 10);
        g_string_truncate(text, exponent - text->str);
        g_string_append(text, "×10");
        append_superscript(text, power);
    }
    /* "2 1/s" would read as a fraction. */
    if (unit != NULL && g_str_has_prefix(unit, "1/"))
        unit++;
    if (unit != NULL && *unit != '\0')
        g_string_append_printf(text, "%s%s", g_str_equal(unit, "°") ? "" : " ", unit);
    return g_string_free(text, FALSE);
}

char *format_length(double metres)
{
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"km", 1e3}, {"m", 1}, {"cm", 1e-2}, {"mm", 1e-3}, {"µm", 1e-6}};
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
        if (fabs(metres) >= 0.9995 * units[i].metres)
            return format_quantity(metres / units[i].metres, 4, units[i].name);
    return format_quantity(metres, 4, "m");
}
