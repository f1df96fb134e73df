/* Making one body of several, and several of one. */
#include "editor/operations/glue.h"

#include "editor/document/objects.h"
#include "editor/document/selection.h"
#include "editor/operations/build.h"
#include "editor/operations/glue-formulas.h"
#include "editor/operations/reattach.h"
#include "editor/operations/weighing.h"
#include "scene/anchor.h"
#include "scene/references.h"

static void take_shapes(Object *keeper, const Object *other)
{
    const Kinematics *own = &keeper->body.start, *theirs = &other->body.start;
    Pose relative =
        pose_relative(pose_make(own->position, own->angle), pose_make(theirs->position, theirs->angle));
    for (int i = 0; i < other->body.shape_count; i++) {
        Shape *shape = &object_add_shape_from(keeper, other, i)->shape;
        shape->offset = pose_apply(relative, shape->offset);
        shape->angle += theirs->angle - own->angle;
    }
    keeper->body.parameters.charge += other->body.parameters.charge;
    if (object_is_fixed(other))
        keeper->body.parameters.motion = MOTION_STATIC;
}

/* Figures given for the whole of one body are wrong for more or less of it, so its mass goes into the
 * densities. */
static void weigh_by_density(Object *body)
{
    BodyParameters *parameters = &body->body.parameters;
    OptionalNumber given = parameters->mass;
    parameters->mass = parameters->inertia = (OptionalNumber){0};
    parameters->center_of_mass = (OptionalVector){0};
    if (!given.given || !object_is_solid(body))
        return;
    bool weightless = true;
    for (int i = 0; i < body->body.shape_count; i++)
        weightless = weightless && body->body.shapes[i].material.density == 0;
    for (int i = 0; i < body->body.shape_count && weightless; i++)
        body->body.shapes[i].material.density = 1;
    double factor = given.value / weigh_body(body).mass;
    for (int i = 0; i < body->body.shape_count; i++)
        body->body.shapes[i].material.density *= factor;
}

/* One that pushes at the centre of mass goes on doing so, or a rocket would spin once it had fins. */
static void reframe_thruster(ControlParameters *thruster, const Object *from, const Object *to)
{
    Pose old = pose_make(weigh_body(from).center, from->body.start.angle);
    Pose new = pose_make(weigh_body(to).center, to->body.start.angle);
    if (!vec2_equal(thruster->anchor, vec2(0, 0)))
        thruster->anchor = pose_unapply(new, pose_apply(old, thruster->anchor));
    if (thruster->body_frame)
        thruster->direction = rotation_apply(
            rotation_from_angle(from->body.start.angle - to->body.start.angle), thruster->direction);
}

/* The thrusters on `from` will push as they did once it has become `to`. One with other targets is split if
 * it must change, or if it would come to name `to` twice. */
static void keep_thrust(Scene *draft, const Object *from, const Object *to)
{
    for (int i = 0, count = scene_count(draft); i < count; i++) {
        const Object *object = scene_object(draft, i);
        const Control *control = object_as_control(object);
        if (!control || control->parameters.kind != CONTROL_THRUSTER ||
            !g_strv_contains((const char *const *)control->targets, from->id))
            continue;
        g_autoptr(Selection) others = selection_new(NULL);
        for (GStrv id = control->targets; *id; id++)
            if (!g_str_equal(*id, from->id))
                selection_add(others, *id);
        g_autoptr(Object) own = object_copy(object);
        reframe_thruster(&own->control.parameters, from, to);
        if (selection_count(others) == 0) {
            scene_replace(draft, g_steal_pointer(&own));
        } else if (!object_equal(own, object) || selection_has(others, to->id)) {
            g_autofree char *id = scene_unique_id(draft, object->id);
            object_set_id(own, id);
            build_set(own, "targets", g_variant_new_strv((const char *[]){from->id, NULL}, -1));
            build_set(scene_alter(draft, object->id), "targets",
                      g_variant_new_strv(selection_ids(others), -1));
            scene_add(draft, g_steal_pointer(&own));
        }
    }
}

/* As in a collision that sticks. Velocities are taken from the whole's own, so that equal ones stay exact. */
static void pool_momentum(Object *whole, const GPtrArray *parts)
{
    BodyMass total = weigh_body(whole);
    Kinematics *start = &whole->body.start;
    Vec2 momentum = vec2(0, 0);
    double angular_momentum = 0;
    for (guint i = 0; i < parts->len; i++) {
        const Kinematics *own = object_start(parts->pdata[i]);
        Vec2 velocity = vec2_sub(own->velocity, start->velocity);
        if (vec2_equal(velocity, vec2(0, 0)) && own->angular_velocity == 0)
            continue;
        BodyMass part = weigh_body(parts->pdata[i]);
        momentum = vec2_add_scaled(momentum, velocity, part.mass);
        angular_momentum += part.inertia * own->angular_velocity +
                            part.mass * vec2_cross(vec2_sub(part.center, total.center), velocity);
    }
    if (total.mass > 0 && total.inertia > 0) {
        start->velocity = vec2_add_scaled(start->velocity, momentum, 1 / total.mass);
        start->angular_velocity = angular_momentum / total.inertia;
    }
}

const char *glue_bodies(Scene *draft, const char *const *ids)
{
    const char *kept = NULL;
    g_autoptr(Selection) absorbed = selection_new(NULL);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)object_unref);
    settle_formula_masses(draft, ids);
    for (; *ids; ids++) {
        const Object *body = scene_find(draft, *ids);
        if (!object_as_body(body))
            continue;
        g_ptr_array_add(parts, object_copy(body));
        weigh_by_density(scene_alter(draft, *ids));
        if (kept) {
            take_shapes(scene_alter(draft, kept), scene_find(draft, *ids));
            selection_add(absorbed, *ids);
        } else {
            kept = *ids;
        }
    }
    if (kept)
        join_formulas(scene_alter(draft, kept), parts);
    if (kept && object_is_dynamic(scene_find(draft, kept)))
        pool_momentum(scene_alter(draft, kept), parts);
    for (guint i = 0; i < parts->len; i++)
        keep_thrust(draft, parts->pdata[i], scene_find(draft, kept));
    for (int i = 0; i < scene_count(draft) && kept; i++) {
        for (int k = 0; k < object_anchor_count(scene_object(draft, i)); k++) {
            const Object *owner = scene_find(draft, object_anchor(scene_object(draft, i), k).frame);
            if (owner && selection_has(absorbed, owner->id))
                object_convert_anchor(scene_alter(draft, scene_object(draft, i)->id), k, object_start(owner),
                                      object_start(scene_find(draft, kept)));
        }
    }
    for (const char *const *id = selection_ids(absorbed); *id; id++)
        scene_redirect(draft, *id, kept);
    scene_remove(draft, selection_ids(absorbed));
    return kept;
}

/* It has its share of the charge, and goes on as that part of the whole was going. */
static Object *piece_of(const Object *whole, BodyMass total, int index)
{
    Object *piece = object_copy(whole);
    for (int i = whole->body.shape_count - 1; i >= 0; i--)
        if (i != index)
            object_remove_shape(piece, i);
    Kinematics *start = &piece->body.start;
    Shape *shape = object_alter_shape(piece, 0);
    start->position = pose_apply(pose_make(start->position, start->angle), shape->offset);
    start->angle += shape->angle;
    shape->offset = vec2(0, 0);
    shape->angle = 0;
    BodyMass own = weigh_body(piece);
    double share = total.mass > 0 ? own.mass / total.mass : 1.0 / whole->body.shape_count;
    piece->body.parameters.charge *= share;
    split_formulas(piece, whole, index, share);
    if (object_is_dynamic(whole))
        start->velocity = start_velocity_at(whole, total.center, own.center);
    return piece;
}

static int nearest_shape(const Object *body, Vec2 point)
{
    int nearest = 0;
    for (int i = 1; i < body->body.shape_count; i++)
        if (shape_distance(object_shape(body, i), point) < shape_distance(object_shape(body, nearest), point))
            nearest = i;
    return nearest;
}

void unglue_body(Scene *draft, const char *id)
{
    settle_formula_masses(draft, (const char *[]){id, NULL});
    g_autoptr(Object) whole = object_copy(scene_find(draft, id));
    weigh_by_density(whole);
    BodyMass total = weigh_body(whole);
    Object *first = piece_of(whole, total, 0);
    keep_thrust(draft, scene_find(draft, id), first);
    int old_count = scene_count(draft);
    scene_replace(draft, first);
    for (int i = 1; i < whole->body.shape_count; i++) {
        Object *piece = piece_of(whole, total, i);
        g_autofree char *piece_id = scene_unique_id(draft, whole->id);
        object_set_id(piece, piece_id);
        scene_add(draft, piece);
    }
    for (int i = 0; i < old_count; i++) {
        for (int k = 0; k < object_anchor_count(scene_object(draft, i)); k++) {
            Anchor anchor = object_anchor(scene_object(draft, i), k);
            if (g_strcmp0(anchor.frame, whole->id) != 0)
                continue;
            int shape = nearest_shape(whole, anchor.point);
            const Object *piece =
                shape == 0 ? scene_find(draft, whole->id) : scene_object(draft, old_count + shape - 1);
            Object *attached = scene_alter(draft, scene_object(draft, i)->id);
            object_convert_anchor(attached, k, object_start(whole), object_start(piece));
            object_set_anchor_frame(attached, k, piece->id);
        }
    }
}
