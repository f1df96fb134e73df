/* Finding what lies at a point or in a box of the shown frame. */
#include "editor/operations/pick.h"

#include "editor/document/objects.h"
#include "render/frame/history.h"
#include "render/objects/controls.h"
#include "render/objects/extent.h"
#include "render/objects/placards.h"

enum {
    REACH_PIXELS = 5,
};

/* What wins where several things are under the pointer. A rod ranks below the bob that it runs into, and a
 * hinge above the wheel that it sits on: otherwise neither could be had. */
typedef enum {
    RANK_NONE,
    RANK_BACKDROP,
    RANK_FILLING,
    RANK_TRACE,
    RANK_OUTLINE,
    RANK_LINE,
    RANK_SOLID,
    RANK_PARTICLE,
    RANK_PIN,
    RANK_PLACARD,
} Rank;

typedef struct {
    CaromDocument *document;
    const Simulation *frame;
    Painter measurer;
    Vec2 point;
    double reach;
    bool playing;
} Probe;

static Probe probe_at(CaromDocument *document, Vec2 point)
{
    Painter measurer = carom_document_measurer(document);
    return (Probe){document,
                   carom_document_get_simulation(document),
                   measurer,
                   point,
                   REACH_PIXELS / measurer.camera.scale,
                   carom_clock_get_playing(carom_document_get_clock(document))};
}

GPtrArray *pick_bodies_near(const Simulation *frame, Aabb box)
{
    const World *world = simulation_world(frame);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(PieceIndex));
    world_find_pieces(world, box, pieces);
    GPtrArray *objects = g_ptr_array_new();
    BodyIndex last = NO_BODY;
    for (guint i = pieces->len; i-- > 0;) {
        PieceReport piece = world_piece(world, g_array_index(pieces, PieceIndex, i));
        if (piece.link != NO_JOINT || piece.body == last)
            continue;
        last = piece.body;
        const Object *object = simulation_body_object(frame, piece.body);
        if (!object->hidden)
            g_ptr_array_add(objects, (gpointer)object);
    }
    return objects;
}

static bool near_segment(const Probe *probe, Vec2 from, Vec2 to)
{
    return vec2_distance(segment_nearest_point(from, to, probe->point), probe->point) <= probe->reach;
}

static Rank rank_body(const Probe *probe, const Object *object, Pose pose)
{
    if (object->class == OBJECT_PARTICLE) {
        double radius = fmax(object->particle.parameters.radius, probe->reach);
        return vec2_distance(pose.position, probe->point) <= radius ? RANK_PARTICLE : RANK_NONE;
    }
    double distance = object_distance(object, pose_unapply(pose, probe->point));
    if (distance < 0)
        return RANK_SOLID;
    return distance <= probe->reach ? RANK_OUTLINE : RANK_NONE;
}

static Rank rank_connection(const Probe *probe, const Object *object)
{
    Vec2 a, b;
    shown_ends(probe->frame, object, &a, &b);
    const JointParameters *joint = object->class == OBJECT_JOINT ? &object->joint.parameters : NULL;
    bool near;
    if (object->class == OBJECT_PROTRACTOR)
        near = near_segment(probe, a, object->gauge.vertex) || near_segment(probe, object->gauge.vertex, b);
    else if (joint && joint->kind == JOINT_PULLEY)
        near = near_segment(probe, a, joint->ground_a) ||
               near_segment(probe, joint->ground_a, joint->ground_b) ||
               near_segment(probe, joint->ground_b, b);
    else
        near = near_segment(probe, a, b);
    /* While it plays, a press on a wheel's hub means the wheel. */
    if (joint && joint_is_pin(joint->kind) && !probe->playing && near_segment(probe, b, b))
        return RANK_PIN;
    return near ? RANK_LINE : RANK_NONE;
}

static Rank rank_area(const Probe *probe, const Object *area)
{
    double distance = object_distance(area, pose_unapply(shown_pose(probe->frame, area), probe->point));
    if (fabs(distance) <= probe->reach)
        return RANK_OUTLINE;
    return distance < 0 ? RANK_BACKDROP : RANK_NONE;
}

static Rank rank_image(const Probe *probe, const Object *image)
{
    Vec2 corners[4];
    shown_image_corners(probe->frame, image, corners);
    for (int i = 0; i < 4; i++)
        if (vec2_cross(vec2_sub(corners[(i + 1) % 4], corners[i]), vec2_sub(probe->point, corners[i])) < 0)
            return RANK_NONE;
    return RANK_BACKDROP;
}

static Rank rank_placard(const Probe *probe, const Object *object)
{
    Vec2 pixel = painter_pixel(&probe->measurer, probe->point);
    if (!aabb_contains(placard_pixels(&probe->measurer, object), (Aabb){pixel, pixel}))
        return RANK_NONE;
    return object->class == OBJECT_NOTE ? RANK_OUTLINE : RANK_PLACARD;
}

/* A mark sits where its body is most often clicked, so the body comes first, and the mark on a second click.
 */
static Rank rank_mark(const Probe *probe, const Object *object, const char *body)
{
    bool wanted = carom_document_count_selected(probe->document) == 1 &&
                  (carom_document_is_selected(probe->document, body) ||
                   carom_document_is_selected(probe->document, object->id));
    return wanted && !probe->playing ? RANK_PIN : RANK_LINE;
}

static Rank rank_tracer(const Probe *probe, const Object *object)
{
    const Tracer *tracer = &object->tracer;
    Vec2 tip = pose_apply(simulation_pose(probe->frame, tracer->follows), tracer->anchor);
    if (near_segment(probe, tip, tip))
        return rank_mark(probe, object, tracer->follows);
    g_autoptr(GArray) path =
        tracer_dup_path(tracer, probe->frame, carom_document_get_timeline(probe->document));
    for (guint i = 1; i < path->len; i++)
        if (near_segment(probe, g_array_index(path, Vec2, i - 1), g_array_index(path, Vec2, i)))
            return RANK_TRACE;
    return RANK_NONE;
}

static Rank rank_control(const Probe *probe, const Object *object)
{
    const Control *control = &object->control;
    Vec2 pixel = painter_pixel(&probe->measurer, probe->point);
    Rank best = RANK_NONE;
    for (GStrv id = control->targets; control->parameters.kind == CONTROL_THRUSTER && *id; id++) {
        BodyIndex body = simulation_find_body(probe->frame, *id);
        if (body != NO_BODY &&
            vec2_distance(thruster_mark_pixel(&probe->measurer, probe->frame, control, body), pixel) <=
                REACH_PIXELS)
            best = MAX(best, rank_mark(probe, object, *id));
    }
    return best;
}

/* By the even-odd rule, as a squashed ring need not be convex. */
static Rank rank_gas(const Probe *probe, const Gas *gas)
{
    bool inside = false;
    for (GStrv id = gas->ring; *id; id++) {
        Vec2 from = vec2_sub(simulation_pose(probe->frame, *id).position, probe->point);
        Vec2 to =
            vec2_sub(simulation_pose(probe->frame, id[1] ? id[1] : gas->ring[0]).position, probe->point);
        if ((from.y > 0) != (to.y > 0) && (vec2_cross(from, to) > 0) == (to.y > from.y))
            inside = !inside;
    }
    return inside ? RANK_FILLING : RANK_NONE;
}

/* By index rather than by id, as this runs for every particle of a cloth. */
static Rank rank_body_at(const Probe *probe, int position)
{
    const Object *object = scene_object(simulation_scene(probe->frame), position);
    BodyIndex body = simulation_index_at(probe->frame, position);
    Pose pose = body == NO_BODY ? shown_pose(probe->frame, object)
                                : world_body_pose(simulation_world(probe->frame), body);
    return rank_body(probe, object, pose);
}

/* Whether the broad phase shows that a body is far away. */
static bool is_ruled_out(const Probe *probe, const GPtrArray *near, int position)
{
    const Object *object = scene_object(simulation_scene(probe->frame), position);
    return object->class == OBJECT_BODY && simulation_index_at(probe->frame, position) != NO_BODY &&
           !g_ptr_array_find((GPtrArray *)near, object, NULL);
}

static Rank rank_at(const Probe *probe, const GPtrArray *near, int position)
{
    const Object *object = scene_object(simulation_scene(probe->frame), position);
    switch (object->class) {
    case OBJECT_BODY:
    case OBJECT_PARTICLE:
        return is_ruled_out(probe, near, position) ? RANK_NONE : rank_body_at(probe, position);
    case OBJECT_JOINT:
    case OBJECT_RULER:
    case OBJECT_PROTRACTOR:
        return rank_connection(probe, object);
    case OBJECT_AREA:
        return rank_area(probe, object);
    case OBJECT_IMAGE:
        return rank_image(probe, object);
    case OBJECT_NOTE:
    case OBJECT_METER:
    case OBJECT_DIAL:
        return rank_placard(probe, object);
    case OBJECT_TRACER:
        return rank_tracer(probe, object);
    case OBJECT_CONTROL:
        return rank_control(probe, object);
    case OBJECT_GAS:
        return rank_gas(probe, &object->gas);
    default:
        return RANK_NONE;
    }
}

static GPtrArray *bodies_near_probe(const Probe *probe)
{
    return pick_bodies_near(probe->frame, aabb_inflate((Aabb){probe->point, probe->point}, probe->reach));
}

Pick pick_object(CaromDocument *document, Vec2 point)
{
    Probe probe = probe_at(document, point);
    const Scene *scene = simulation_scene(probe.frame);
    const Object *listed =
        carom_document_get_layers(document) & LAYER_LEGENDS
            ? key_legend_control_at(&probe.measurer, scene, painter_pixel(&probe.measurer, point))
            : NULL;
    if (listed && !listed->locked)
        return (Pick){listed};
    g_autoptr(GPtrArray) near = bodies_near_probe(&probe);
    const Object *best = NULL;
    Rank best_rank = RANK_NONE;
    for (int i = scene_count(scene) - 1; i >= 0; i--) {
        const Object *object = scene_object(scene, i);
        Rank rank = object->hidden || object->locked ? RANK_NONE : rank_at(&probe, near, i);
        if (rank > best_rank) {
            best = object;
            best_rank = rank;
        }
    }
    return (Pick){best, best_rank == RANK_BACKDROP};
}

GPtrArray *pick_bodies(CaromDocument *document, Vec2 point)
{
    Probe probe = probe_at(document, point);
    const Scene *scene = simulation_scene(probe.frame);
    g_autoptr(GPtrArray) near = bodies_near_probe(&probe);
    GPtrArray *found = g_ptr_array_new();
    static const Rank ranks[] = {RANK_PARTICLE, RANK_SOLID, RANK_OUTLINE};
    for (size_t r = 0; r < G_N_ELEMENTS(ranks); r++) {
        for (int i = scene_count(scene) - 1; i >= 0; i--) {
            const Object *object = scene_object(scene, i);
            if (object_start(object) && !object->hidden && rank_at(&probe, near, i) == ranks[r])
                g_ptr_array_add(found, (gpointer)object);
        }
    }
    return found;
}

const Object *pick_body(CaromDocument *document, Vec2 point)
{
    g_autoptr(GPtrArray) bodies = pick_bodies(document, point);
    return bodies->len > 0 ? g_ptr_array_index(bodies, 0) : NULL;
}

GStrv pick_in_box(CaromDocument *document, Aabb box)
{
    const Simulation *frame = carom_document_get_simulation(document);
    const Scene *scene = simulation_scene(frame);
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (!object->hidden && !object->locked && object_has_place(object) &&
            aabb_contains(box, shown_bounds(frame, object)))
            g_strv_builder_add(ids, object->id);
    }
    return g_strv_builder_end(ids);
}

GArray *shape_dup_vertices(const Shape *shape, Pose owner)
{
    if (shape->kind != SHAPE_POLYGON && shape->kind != SHAPE_SURFACE)
        return shape_dup_corners(shape, owner);
    GArray *vertices = g_array_copy(shape->points);
    Pose pose = pose_compose(owner, shape_pose(shape));
    for (guint i = 0; i < vertices->len; i++)
        g_array_index(vertices, Vec2, i) = pose_apply(pose, g_array_index(vertices, Vec2, i));
    return vertices;
}

Vertex pick_vertex(const Simulation *frame, const Object *object, Vec2 point)
{
    Vertex best = {.shape = -1, .point = {INFINITY, INFINITY}};
    for (int i = 0; i < object_shape_count(object); i++) {
        const Shape *shape = object_shape(object, i);
        g_autoptr(GArray) vertices = shape_dup_vertices(shape, shown_pose(frame, object));
        for (guint k = 0; k < vertices->len && shape_rounding(shape) == 0; k++) {
            Vec2 vertex = g_array_index(vertices, Vec2, k);
            if (vec2_distance(vertex, point) < vec2_distance(best.point, point))
                best = (Vertex){i, (int)k, vertex};
        }
    }
    return best;
}
