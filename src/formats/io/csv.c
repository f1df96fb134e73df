/* Text in CSV tables. */
#include "formats/io/csv.h"

#include <glib.h>
#include <stdbool.h>

char *csv_cell(const char *text)
{
    char *number_end;
    g_ascii_strtod(text, &number_end);
    bool like_formula = strspn(text, "=+-@\t\r") > 0 && *number_end;
    GString *cell = g_string_append(g_string_new(like_formula ? "'" : ""), text);
    if (strpbrk(text, ",;\"\t\r\n")) {
        g_string_replace(cell, "\"", "\"\"", 0);
        g_string_prepend_c(cell, '"');
        g_string_append_c(cell, '"');
    }
    return g_string_free(cell, FALSE);
}
