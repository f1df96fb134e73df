/* Making one body of several, and several of one. */
#include "editor/operations/glue.h"

#include "editor/document/objects.h"
#include "editor/document/selection.h"
#include "scene/poses.h"
#include "scene/references.h"

/* A place where an object is fixed to a body. */
typedef struct {
    char **owner;
    Vec2 *anchor;
    double *angle; /* measured from the owner's; NULL if there is none */
    double sense;  /* how it changes when the owner's does */
    Vec2 *axis;
} Fixing;

static int find_fixings(Object *object, Fixing fixings[2])
{
    JointParameters *joint = &object->joint.parameters;
    double *reference = NULL;
    switch (object->class) {
    case OBJECT_JOINT:
        reference = joint->reference_angle.given ? &joint->reference_angle.value : NULL;
        fixings[0] = (Fixing){&object->joint.a, &joint->anchor_a, reference, -1, &joint->axis};
        fixings[1] = (Fixing){&object->joint.b, &joint->anchor_b, reference, 1};
        return 2;
    case OBJECT_RULER:
    case OBJECT_PROTRACTOR:
        fixings[0] = (Fixing){&object->gauge.a, &object->gauge.anchor_a};
        fixings[1] = (Fixing){&object->gauge.b, &object->gauge.anchor_b};
        return 2;
    case OBJECT_AREA:
        fixings[0] = (Fixing){&object->area.follows, &object->area.parameters.position,
                              &object->area.parameters.angle, -1};
        return 1;
    case OBJECT_IMAGE:
        fixings[0] = (Fixing){&object->image.follows, &object->image.position, &object->image.angle, -1};
        return 1;
    case OBJECT_TRACER:
        fixings[0] = (Fixing){&object->tracer.follows, &object->tracer.anchor};
        return 1;
    default:
        return 0;
    }
}

/* Expresses a fixing in another body's frame. */
static void reframe(Fixing fixing, const Kinematics *from, const Kinematics *to)
{
    Pose old = pose_make(from->position, from->angle), new = pose_make(to->position, to->angle);
    *fixing.anchor = pose_unapply(new, pose_apply(old, *fixing.anchor));
    if (fixing.angle)
        *fixing.angle += fixing.sense * (to->angle - from->angle);
    if (fixing.axis)
        *fixing.axis = rotation_apply(pose_relative(new, old).rotation, *fixing.axis);
}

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
    if (!given.given)
        return;
    g_autoptr(Scene) alone = scene_new();
    scene_add(alone, object_copy(body));
    g_autoptr(Simulation) weighed = simulation_new(alone);
    double factor = object_is_dynamic(body) ? given.value / mass_of(weighed, body->id) : 1;
    for (int i = 0; i < body->body.shape_count; i++)
        body->body.shapes[i].material.density *= factor;
}

const char *glue_bodies(Scene *draft, const char *const *ids)
{
    const char *kept = NULL;
    g_autoptr(Selection) absorbed = selection_new(NULL);
    for (; *ids; ids++) {
        const Object *body = scene_find(draft, *ids);
        if (!body || body->class != OBJECT_BODY)
            continue;
        weigh_by_density(scene_alter(draft, *ids));
        if (kept) {
            take_shapes(scene_alter(draft, kept), scene_find(draft, *ids));
            selection_add(absorbed, *ids);
        } else {
            kept = *ids;
        }
    }
    for (int i = 0; i < scene_count(draft) && kept; i++) {
        if (object_start(scene_object(draft, i)))
            continue;
        Fixing fixings[2];
        int count = find_fixings(scene_alter(draft, scene_object(draft, i)->id), fixings);
        for (int k = 0; k < count; k++)
            if (selection_has(absorbed, *fixings[k].owner))
                reframe(fixings[k], object_start(scene_find(draft, *fixings[k].owner)),
                        object_start(scene_find(draft, kept)));
    }
    for (const char *const *id = selection_ids(absorbed); *id; id++)
        scene_redirect(draft, *id, kept);
    scene_remove(draft, selection_ids(absorbed));
    return kept;
}

static Object *piece_of(const Object *whole, int index)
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
    g_autoptr(Object) whole = object_copy(scene_find(draft, id));
    weigh_by_density(whole);
    int old_count = scene_count(draft);
    scene_replace(draft, piece_of(whole, 0));
    for (int i = 1; i < whole->body.shape_count; i++) {
        Object *piece = piece_of(whole, i);
        g_autofree char *piece_id = scene_unique_id(draft, whole->id);
        object_set_id(piece, piece_id);
        scene_add(draft, piece);
    }
    for (int i = 0; i < old_count; i++) {
        if (object_start(scene_object(draft, i)))
            continue;
        Fixing fixings[2];
        int count = find_fixings(scene_alter(draft, scene_object(draft, i)->id), fixings);
        for (int k = 0; k < count; k++) {
            if (g_strcmp0(*fixings[k].owner, whole->id) != 0)
                continue;
            int shape = nearest_shape(whole, *fixings[k].anchor);
            const Object *piece =
                shape == 0 ? scene_find(draft, whole->id) : scene_object(draft, old_count + shape - 1);
            reframe(fixings[k], object_start(whole), object_start(piece));
            g_free(*fixings[k].owner);
            *fixings[k].owner = g_strdup(piece->id);
        }
    }
}
