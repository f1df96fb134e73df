/* The shortest decimal form of a double. */
#include "scene/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* "1e+06" becomes "1e6". */
static void trim_exponent(NumberText *number)
{
    char *mark = strchr(number->text, 'e');
    if (mark)
        g_snprintf(mark, sizeof number->text - (mark - number->text), "e%ld", strtol(mark + 1, NULL, 10));
}

NumberText number_text(double number)
{
    /* %g drops trailing zeros, so the first also finds every form shorter than 15 digits. */
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    NumberText result;
    number = isnan(number) ? NAN : number; /* 0/0 has a sign on some processors */
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(result.text, sizeof result.text, formats[i], number);
        if (i + 1 == G_N_ELEMENTS(formats) || g_ascii_strtod(result.text, NULL) == number)
            break;
    }
    trim_exponent(&result);
    return result;
}
