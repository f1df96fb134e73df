/* The tool that moves, adds and removes the vertices of the selected body or area. It keeps nothing between
 * gestures, so undo can do as it likes with the object. */
#include "config.h"

#include "editor/document/objects.h"
#include "editor/document/rounding.h"
#include "editor/operations/build.h"
#include "editor/operations/pick.h"
#include "editor/tools/feedback.h"
#include "editor/tools/tool.h"
#include "geometry/outline.h"
#include "render/objects/extent.h"

#include <glib/gi18n-lib.h>

enum {
    REACH_PIXELS = 7,
    MOST_KNOBS = 2000,
};

typedef struct {
    Vertex vertex;
    bool is_new; /* a point on an edge, which would get the vertex's index */
} Spot;

typedef struct {
    Tool tool;
    Spot held;
    bool holding;
    bool refused;
} VertexTool;

static bool find_spot(const Tool *tool, Spot *spot)
{
    const Object *object = tool_only_selected(tool);
    if (!object || !tool->on_canvas)
        return false;
    Vec2 point = tool->pointer.point;
    double nearest = tool_pixels(tool, REACH_PIXELS);
    *spot = (Spot){pick_vertex(tool_frame(tool), object, point)};
    if (vec2_distance(spot->vertex.point, point) <= nearest)
        return true;
    for (int i = 0; i < object_shape_count(object); i++) {
        const Shape *shape = object_shape(object, i);
        g_autoptr(GArray) vertices = shape_dup_vertices(shape, shown_pose(tool_frame(tool), object));
        guint edges = shape->kind == SHAPE_SURFACE && !shape->closed ? vertices->len - 1 : vertices->len;
        for (guint k = 0; k < edges && shape_rounding(shape) == 0; k++) {
            Vec2 foot = segment_nearest_point(g_array_index(vertices, Vec2, k),
                                              g_array_index(vertices, Vec2, (k + 1) % vertices->len), point);
            if (vec2_distance(foot, point) <= nearest) {
                nearest = vec2_distance(foot, point);
                *spot = (Spot){{i, (int)k + 1, foot}, true};
            }
        }
    }
    return spot->is_new;
}

/* The shape as points of its own that may be changed: a box becomes a polygon. NULL if it has gone. */
static Shape *open_shape(const Tool *tool, Scene *draft, Vertex vertex)
{
    const Object *shown = tool_only_selected(tool);
    const Object *own = shown ? scene_find(draft, shown->id) : NULL;
    if (!own || vertex.shape >= object_shape_count(own) ||
        shape_rounding(object_shape(own, vertex.shape)) > 0)
        return NULL;
    Object *object = scene_alter(draft, shown->id);
    Shape *shape = object_alter_shape(object, vertex.shape);
    Shape unposed = *shape;
    unposed.offset = vec2(0, 0);
    unposed.angle = 0;
    g_autoptr(GArray) points = shape_dup_vertices(&unposed, POSE_IDENTITY);
    if (shape->kind != SHAPE_SURFACE)
        shape->kind = SHAPE_POLYGON;
    shape_set_points(shape, (const Vec2 *)points->data, (int)points->len);
    return shape;
}

static bool is_sound(const Shape *shape)
{
    if (shape->kind == SHAPE_SURFACE)
        return shape->points->len >= (shape->closed ? 3 : 2);
    return outline_check((const Vec2 *)shape->points->data, (int)shape->points->len, NULL) == OUTLINE_SOUND;
}

static void remove_vertex(Tool *tool, Vertex vertex)
{
    g_autoptr(Scene) draft = carom_document_draft(tool->document);
    Shape *shape = open_shape(tool, draft, vertex);
    if (!shape || vertex.index >= (int)shape->points->len)
        return;
    g_array_remove_index(shape->points, vertex.index);
    if (is_sound(shape))
        build_commit(tool->document, draft, _("Remove Vertex"));
    else
        carom_document_notify_user(tool->document, _("The shape cannot do without this vertex"));
}

static void vertex_press(Tool *tool)
{
    VertexTool *self = (VertexTool *)tool;
    self->refused = false;
    self->holding = find_spot(tool, &self->held);
    if (!self->holding) {
        const Object *object = pick_object(tool->document, tool->pointer.point).object;
        carom_document_select_one(tool->document, object ? object->id : NULL);
    } else if (tool->pressed.clicks == 2 && !self->held.is_new) {
        self->holding = false;
        remove_vertex(tool, self->held.vertex);
    }
}

static void place_vertex(VertexTool *self, Vec2 point)
{
    Tool *tool = &self->tool;
    Vertex vertex = self->held.vertex;
    g_autoptr(Scene) draft = tool_revise(tool);
    Shape *shape = open_shape(tool, draft, vertex);
    if (!shape || vertex.index >= (int)shape->points->len + self->held.is_new)
        return;
    Pose pose = pose_compose(shown_pose(tool_frame(tool), tool_only_selected(tool)), shape_pose(shape));
    Vec2 local = vec2_round_to_resolution(pose_unapply(pose, point), tool_pixels(tool, 1e-8));
    if (self->held.is_new)
        g_array_insert_val(shape->points, vertex.index, local);
    else
        g_array_index(shape->points, Vec2, vertex.index) = local;
    self->refused = !is_sound(shape);
    if (!self->refused)
        tool_commit_revision(tool, draft, self->held.is_new ? _("Add Vertex") : _("Move Vertex"));
}

static void vertex_drag(Tool *tool)
{
    VertexTool *self = (VertexTool *)tool;
    if (!self->holding)
        return;
    tool->to = snap_point(tool->document, tool->pointer.point, tool_snap_targets(tool) | SNAP_PAST_SELECTION);
    place_vertex(self, tool_aim(tool, self->held.vertex.point));
}

static void vertex_release(Tool *tool)
{
    VertexTool *self = (VertexTool *)tool;
    if (self->holding && self->held.is_new && !tool->dragged)
        place_vertex(self, self->held.vertex.point);
    self->holding = self->refused = false;
}

static bool vertex_key(Tool *tool, ToolKey key)
{
    Spot spot;
    if ((key != TOOL_KEY_BACKSPACE && key != TOOL_KEY_DELETE) || tool->down || !find_spot(tool, &spot) ||
        spot.is_new)
        return false;
    remove_vertex(tool, spot.vertex);
    return true;
}

/* When a terrain has more vertices in view than can be told apart, only the one under the pointer shows. */
static void draw_vertices(const Shape *shape, Pose pose, const Painter *painter)
{
    g_autoptr(GArray) vertices = shape_dup_vertices(shape, pose);
    guint seen = 0;
    for (guint i = 0; i < vertices->len; i++)
        seen += painter_sees(painter, painter_pixel(painter, g_array_index(vertices, Vec2, i)), 0);
    for (guint i = 0; i < vertices->len && seen <= MOST_KNOBS && shape_rounding(shape) == 0; i++)
        paint_knob(painter, g_array_index(vertices, Vec2, i), KNOB_SQUARE, false);
}

static void vertex_draw(const Tool *tool, const Painter *painter)
{
    const VertexTool *self = (const VertexTool *)tool;
    const Object *object = tool_only_selected(tool);
    for (int i = 0; object && i < object_shape_count(object); i++)
        draw_vertices(object_shape(object, i), shown_pose(tool_frame(tool), object), painter);
    Spot spot;
    if (self->refused)
        paint_refusal(painter, tool->pointer.point, _("A polygon’s outline cannot cross itself"));
    else if (find_spot(tool, &spot))
        paint_knob(painter, spot.vertex.point, spot.is_new ? KNOB_ROUND : KNOB_SQUARE, true);
}

static const char *vertex_hint(const Tool *tool)
{
    const Object *object = tool_only_selected(tool);
    if (!object || object_shape_count(object) == 0)
        return _("Click a polygon, box, surface or area to edit its vertices");
    return _("Drag a vertex to move it, or an edge to add one · Delete removes the one under the pointer");
}

static const char *vertex_cursor(const Tool *tool)
{
    Spot spot;
    return tool->dragged || find_spot(tool, &spot) ? "crosshair" : "default";
}

const ToolClass vertex_tool = {
    .size = sizeof(VertexTool),
    .press = vertex_press,
    .drag = vertex_drag,
    .release = vertex_release,
    .key = vertex_key,
    .draw = vertex_draw,
    .hint = vertex_hint,
    .cursor = vertex_cursor,
    .hovers = true,
};
