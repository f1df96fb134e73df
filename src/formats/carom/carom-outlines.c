/* Finds a polygon with too many points in a .carom file's text. A surface may have a hundred times as many,
 * so the limit on any list would let it through, to be refused only after a long parse. */
#include "formats/carom/carom.h"

#include "scene/limits.h"
#include "scene/property.h"

#define SHORTEST_POINT "[0,0],"

static bool starts_with(const Source *source, size_t offset, const char *text)
{
    return source->length - offset >= strlen(text) &&
           g_ascii_strncasecmp(source->text + offset, text, strlen(text)) == 0;
}

/* The first item of the list under a key, or the end of the text. */
static size_t first_item(const Source *source, size_t offset, const char *key)
{
    size_t list = source_follow(source, offset, key);
    return list != offset && starts_with(source, list, "[") ? source_skip_space(source, list + 1)
                                                            : source->length;
}

static bool check_shape(const Source *source, size_t shape, GError **error)
{
    if (!starts_with(source, source_follow(source, shape, "type"), "\"polygon\""))
        return true;
    int count = 0;
    for (size_t point = first_item(source, shape, "points"); point < source->length; count++)
        point = source_next_item(source, point);
    if (point_count_check(count, MAX_POLYGON_POINTS, error))
        return true;
    g_prefix_error_literal(error, "points: ");
    source_prefix_error(source, source_follow(source, shape, "points"), error);
    return false;
}

static bool check_object(const Source *source, size_t object, GError **error)
{
    for (size_t shape = first_item(source, object, "shapes"); shape < source->length;
         shape = source_next_item(source, shape))
        if (!check_shape(source, shape, error))
            return false;
    return check_shape(source, source_follow(source, object, "shape"), error);
}

bool carom_check_outlines(const Source *source, GError **error)
{
    for (size_t object = first_item(source, 0, "objects"), next; object < source->length; object = next) {
        next = source_next_item(source, object);
        if (next - object > MAX_POLYGON_POINTS * strlen(SHORTEST_POINT) &&
            !check_object(source, object, error))
            return false;
    }
    return true;
}
