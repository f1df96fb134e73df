/* Fuzzes the parser of numbers typed in panels, a line at a time and in each sort of unit. */
#include "target.h"

#include "editor/fields/field.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const units[] = {NULL, "m", "rad", "m/s²", "kg/(m·s)", "N·m²/kg²", "1/s"};
    /* An entry holds nothing but UTF-8. */
    g_autofree char *text = g_utf8_make_valid(size > 0 ? (const char *)data : "", size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (GStrv line = lines; *line; line++) {
        for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
            g_autoptr(GError) error = NULL;
            double value;
            if (field_parse(*line, units[i], &value, &error))
                g_assert_true(isfinite(value));
            else
                check_refusal(error);
        }
    }
    return 0;
}
