/* An arrow that sets a vector or a strength, of whatever size. */
#include "config.h"

#include "editor/tools/arrow-handle.h"

#include "render/paint/quantity-text.h"

#include <glib/gi18n-lib.h>

enum {
    ARROW_PIXELS = 70,
};

/* Values span many powers of ten, so the arrow's scale is the power of four that keeps it a handy length.
 * It is chosen from the value that a drag began with, so that the knob stays under the pointer. */
void handles_add_arrow(const Tool *tool, const Object *object, Pose base, ArrowReader read,
                       void (*drag)(const Handle *handle, HandleDrag *drag), GArray *handles)
{
    const Object *original = tool->original ? scene_find(tool->original, object->id) : NULL;
    double size = vec2_length(read(original && object_same_type(original, object) ? original : object));
    double usual = size > 0 ? 5 * pow(4, round(log2(size / 5) / 2)) : 5;
    double unit = tool_pixels(tool, ARROW_PIXELS) / usual;
    Handle handle = {_("Set Direction and Strength"),
                     drag,
                     pose_apply(base, vec2_scale(read(object), unit)),
                     KNOB_ARROW,
                     STEM_SOLID,
                     .base = base,
                     .unit = unit};
    g_array_append_val(handles, handle);
}

Vec2 arrow_read_row(const Object *object, const char *key)
{
    const Property *row = property_find(object_properties(object), key);
    g_autoptr(GVariant) value = property_get(row, object, 0);
    return row->type == PROPERTY_VECTOR ? value_get_vector(value) : vec2(g_variant_get_double(value), 0);
}

void arrow_drag_row(const Handle *handle, HandleDrag *drag, const char *key)
{
    const Property *row = property_find(object_properties(drag->only), key);
    Vec2 value = handle_arrow_value(handle, drag->tool);
    bool vector = row->type == PROPERTY_VECTOR;
    drag->readout = format_quantity(vector ? vec2_length(value) : value.x, 3, row->unit);
    property_set(row, drag->only, 0, vector ? value_new_vector(value) : g_variant_new_double(value.x), NULL);
}
