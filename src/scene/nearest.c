/* Edit distance between names, with swapped letters counted as one slip. */
#include "config.h"

#include "scene/nearest.h"

#include <glib/gi18n-lib.h>

enum {
    LONGEST = 48, /* bytes compared */
    SLIP = 2,
    /* One name inside the other, as "friction" is in "static_friction", is nearer than two slips. */
    CONTAINED = 3,
    SHORTEST_CONTAINED = 4,
};

static bool same_letter(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

static int count_slips(const char *a, const char *b)
{
    int rows = strnlen(a, LONGEST), columns = strnlen(b, LONGEST);
    int slips[LONGEST + 1][LONGEST + 1];
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            int least = MIN(slips[i - 1][j], slips[i][j - 1]) + 1;
            least = MIN(least, slips[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                least = MIN(least, slips[i - 2][j - 2] + 1);
            slips[i][j] = least;
        }
    }
    return slips[rows][columns];
}

static bool contains(const char *whole, const char *part)
{
    return strlen(part) >= SHORTEST_CONTAINED && strstr(whole, part);
}

void nearest_offer(Nearest *nearest, const char *known)
{
    int distance = SLIP * count_slips(nearest->wanted, known);
    if (contains(known, nearest->wanted) || contains(nearest->wanted, known))
        distance = MIN(distance, CONTAINED);
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = known;
        nearest->distance = distance;
    }
}

const char *nearest_name(const char *wanted, const char *const *known)
{
    Nearest nearest = {.wanted = wanted};
    for (; *known; known++)
        nearest_offer(&nearest, *known);
    return nearest.best;
}

char *nearest_suggest(char *sentence, const char *best)
{
    if (!best)
        return sentence;
    /* Translators: the first %s is a whole sentence that says which name is unknown. */
    char *both = g_strdup_printf(_("%s Did you mean “%s”?"), sentence, best);
    g_free(sentence);
    return both;
}

bool nearest_fail(GError **error, const char *best, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = nearest_suggest(g_strdup_vprintf(format, arguments), best);
    va_end(arguments);
    return scene_fail(error, SCENE_ERROR_UNKNOWN_NAME, "%s", message);
}
