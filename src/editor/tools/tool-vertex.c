/* The tool that moves, adds and removes the vertices of the selected body, its path, or an area. It keeps
 * nothing between gestures, so undo can do as it likes with the object. */
#include "config.h"

#include "editor/document/objects.h"
#include "editor/document/rounding.h"
#include "editor/operations/build.h"
#include "editor/operations/courses.h"
#include "editor/operations/pick.h"
#include "editor/tools/feedback.h"
#include "editor/tools/tool.h"
#include "geometry/outline.h"
#include "render/objects/extent.h"

#include <glib/gi18n-lib.h>

enum {
    REACH_PIXELS = 7,
    MOST_KNOBS = 2000,
    OF_PATH = -2, /* in place of a shape's index */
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
    GArray *path; /* in the world, as it was at the press */
} VertexTool;

/* Looks for a point on an edge that is nearer than `*nearest`. */
static void find_edge(const GArray *vertices, bool closed, int shape, Vec2 point, double *nearest, Spot *spot)
{
    for (guint k = 0; k + !closed < vertices->len; k++) {
        Vec2 foot = segment_nearest_point(g_array_index(vertices, Vec2, k),
                                          g_array_index(vertices, Vec2, (k + 1) % vertices->len), point);
        if (vec2_distance(foot, point) <= *nearest) {
            *nearest = vec2_distance(foot, point);
            *spot = (Spot){{shape, (int)k + 1, foot}, true};
        }
    }
}

static bool find_spot(const Tool *tool, Spot *spot)
{
    const Object *object = tool_only_selected(tool);
    if (!object || !tool->on_canvas)
        return false;
    Vec2 point = tool->pointer.point;
    double nearest = tool_pixels(tool, REACH_PIXELS);
    *spot = (Spot){pick_vertex(tool_frame(tool), object, point)};
    g_autoptr(GArray) path = course_dup_shown(tool_frame(tool), object);
    for (guint k = 0; path && k < path->len; k++)
        if (vec2_distance(g_array_index(path, Vec2, k), point) < vec2_distance(spot->vertex.point, point))
            spot->vertex = (Vertex){OF_PATH, (int)k, g_array_index(path, Vec2, k)};
    if (vec2_distance(spot->vertex.point, point) <= nearest)
        return true;
    if (path)
        find_edge(path, object->body.course.mode == COURSE_LOOP, OF_PATH, point, &nearest, spot);
    for (int i = 0; i < object_shape_count(object); i++) {
        const Shape *shape = object_shape(object, i);
        g_autoptr(GArray) vertices = shape_dup_vertices(shape, shown_pose(tool_frame(tool), object));
        if (shape_rounding(shape) == 0)
            find_edge(vertices, shape->kind != SHAPE_SURFACE || shape->closed, i, point, &nearest, spot);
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

/* False if the body has gone. */
static bool lay_path(const Tool *tool, Scene *draft, const GArray *points)
{
    const Object *shown = tool_only_selected(tool);
    if (!object_as_body(shown) || !object_as_body(scene_find(draft, shown->id)))
        return false;
    course_lay(scene_alter(draft, shown->id), points, shown->body.course.travelled, tool_pixels(tool, 1e-8));
    return true;
}

static void remove_path_point(Tool *tool, Scene *draft, int index)
{
    g_autoptr(GArray) path = course_dup_shown(tool_frame(tool), tool_only_selected(tool));
    if (path->len <= 2)
        carom_document_notify_user(tool->document, _("A path needs at least two points"));
    else if (lay_path(tool, draft, g_array_remove_index(path, index)))
        build_commit(tool->document, draft, _("Remove Vertex"));
}

static void remove_vertex(Tool *tool, Vertex vertex)
{
    g_autoptr(Scene) draft = carom_document_draft(tool->document);
    if (vertex.shape == OF_PATH) {
        remove_path_point(tool, draft, vertex.index);
        return;
    }
    Shape *shape = open_shape(tool, draft, vertex);
    if (!shape || vertex.index >= (int)shape->points->len)
        return;
    g_array_remove_index(shape->points, vertex.index);
    if (is_sound(shape))
        build_commit(tool->document, draft, _("Remove Vertex"));
    else
        carom_document_notify_user(tool->document, _("The shape cannot do without this vertex"));
}

static void vertex_clear(Tool *tool)
{
    g_clear_pointer(&((VertexTool *)tool)->path, g_array_unref);
}

static void vertex_press(Tool *tool)
{
    VertexTool *self = (VertexTool *)tool;
    self->refused = false;
    self->holding = find_spot(tool, &self->held);
    vertex_clear(tool);
    if (self->holding && self->held.vertex.shape == OF_PATH)
        self->path = course_dup_shown(tool_frame(tool), tool_only_selected(tool));
    if (!self->holding) {
        const Object *object = pick_object(tool->document, tool->pointer.point).object;
        carom_document_select_one(tool->document, object ? object->id : NULL);
    } else if (tool->pressed.clicks == 2 && !self->held.is_new) {
        self->holding = false;
        remove_vertex(tool, self->held.vertex);
    }
}

static void put_point(GArray *points, Spot spot, Vec2 point)
{
    if (spot.is_new)
        g_array_insert_val(points, spot.vertex.index, point);
    else
        g_array_index(points, Vec2, spot.vertex.index) = point;
}

static void place_vertex(VertexTool *self, Vec2 point)
{
    Tool *tool = &self->tool;
    Vertex vertex = self->held.vertex;
    g_autoptr(Scene) draft = tool_revise(tool);
    const char *name = self->held.is_new ? _("Add Vertex") : _("Move Vertex");
    if (vertex.shape == OF_PATH) {
        g_autoptr(GArray) path = g_array_copy(self->path);
        put_point(path, self->held, point);
        if (lay_path(tool, draft, path))
            tool_commit_revision(tool, draft, name);
        return;
    }
    Shape *shape = open_shape(tool, draft, vertex);
    if (!shape || vertex.index >= (int)shape->points->len + self->held.is_new)
        return;
    Pose pose = pose_compose(shown_pose(tool_frame(tool), tool_only_selected(tool)), shape_pose(shape));
    Vec2 local = vec2_round_to_resolution(pose_unapply(pose, point), tool_pixels(tool, 1e-8));
    put_point(shape->points, self->held, local);
    self->refused = !is_sound(shape);
    if (!self->refused)
        tool_commit_revision(tool, draft, name);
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
    g_autoptr(GArray) path = course_dup_shown(tool_frame(tool), object);
    if (path)
        draw_vertices(&(Shape){SHAPE_SURFACE, .points = path}, POSE_IDENTITY, painter);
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
    .clear = vertex_clear,
    .hovers = true,
};
