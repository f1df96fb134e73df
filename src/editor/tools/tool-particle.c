/* The tool that places particles. */
#include "config.h"

#include "editor/document/rounding.h"
#include "editor/operations/build.h"
#include "editor/tools/handles.h"
#include "editor/tools/tool.h"
#include "render/paint/quantity-text.h"

#include <glib/gi18n-lib.h>

enum {
    PARTICLE_PIXELS = 7,
};

Object *tool_add_particle(const Tool *tool, Scene *draft, Vec2 position)
{
    double radius = tool_pixels(tool, PARTICLE_PIXELS);
    return build_particle(draft, position, round_to_resolution(radius, radius), 1);
}

static Vec2 launch_velocity(const Tool *tool)
{
    Handle arrow = {.base = {tool->from.point, {1, 0}},
                    .unit = velocity_arrow_seconds(carom_document_get_scene(tool->document))};
    return handle_arrow_value(&arrow, tool);
}

static void particle_release(Tool *tool)
{
    g_autoptr(Scene) draft = carom_document_draft(tool->document);
    Particle *particle = &tool_add_particle(tool, draft, tool->from.point)->particle;
    if (tool->dragged)
        particle->start.velocity = launch_velocity(tool);
    else
        particle->parameters.pinned = tool_holds(tool, MODIFIER_SHIFT);
    build_commit(tool->document, draft, _("Add Particle"));
}

static void particle_draw(const Tool *tool, const Painter *painter)
{
    if (!tool->on_canvas)
        return;
    path_circle(painter, tool->down ? tool->from.point : tool->to.point, tool_pixels(tool, PARTICLE_PIXELS));
    paint_preview(painter);
    if (!tool->dragged)
        return;
    paint_world_arrow(painter, tool->from.point, tool->pointer.point, accent_pen(painter, LINE_SOLID));
    g_autofree char *speed = format_quantity(vec2_length(launch_velocity(tool)), 3, "m/s");
    paint_readout(painter, tool->pointer.point, speed);
}

static const char *particle_hint(const Tool *tool)
{
    return _("Click to place a particle, or drag to give it a velocity · Shift pins it in place");
}

const ToolClass particle_tool = {
    .size = sizeof(Tool),
    .release = particle_release,
    .draw = particle_draw,
    .hint = particle_hint,
    .snaps = true,
};
