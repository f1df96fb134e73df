/* Gases: a tint inside a ring of particles. */
#include "render/objects/draw-context.h"

static void draw_gas(const DrawContext *context, const Figure *figure)
{
    g_autoptr(GArray) ring = g_array_new(FALSE, FALSE, sizeof(Vec2));
    for (char **id = figure->object->gas.ring; id != NULL && *id != NULL; id++) {
        Vec2 point = simulation_pose(context->simulation, *id).position;
        g_array_append_val(ring, point);
    }
    path_polygon(context->painter, (Vec2 *)ring->data, (int)ring->len, POSE_IDENTITY);
    painter_fill(context->painter, color_fade(figure->color, 0.45));
}

static Color gas_color(const Theme *theme, const Object *object)
{
    return color_from_rgb(palette_color(g_str_hash(object->id)));
}

static char **gas_members(const Object *object)
{
    return object->gas.ring;
}

const ClassAppearance gas_appearance = {
    .color = gas_color,
    .members = gas_members,
    .draw[LEVEL_FILLS] = draw_gas,
};
