/* Tells values' names from formulas by their spelling alone, so that the answer is the same in any scene. */
#include "scene/watched.h"

#include "scene/cell.h"

bool text_is_value_name(const char *text)
{
    const char *stop = text + strcspn(text, ".=");
    return stop > text && *stop == '.' && g_ascii_isalpha(stop[1]) &&
           stop[strspn(stop, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.")] == '\0';
}

bool property_is_watched(const Property *row)
{
    return row->type == PROPERTY_NAME || row->type == PROPERTY_NAMES;
}

bool object_can_watch(const Object *object)
{
    for (PropertyList row = object_properties(object); *row; row++)
        if (property_is_watched(*row))
            return !object_as_dial(object);
    return false;
}

bool object_watches_formula(const Object *object)
{
    if (!object_can_watch(object))
        return false;
    for (PropertyList row = object_properties(object); *row; row++) {
        if (!property_is_watched(*row))
            continue;
        Cell cell = cell_load(*row, object, 0);
        char **texts;
        for (int i = 0, count = cell_texts(*row, &cell, &texts); i < count; i++)
            if (!text_is_value_name(texts[i]))
                return true;
    }
    return false;
}

bool text_next_field(const char *text, TextSpan *field)
{
    for (const char *open = strchr(text + field->end, '{'); open; open = strchr(open + 1, '{')) {
        const char *close = open + 1 + strcspn(open + 1, "{}\n");
        if (*close == '}') {
            *field = (TextSpan){(int)(open + 1 - text), (int)(close - text)};
            return true;
        }
    }
    return false;
}
