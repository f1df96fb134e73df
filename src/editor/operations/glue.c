/* Making one body of several, and several of one. */
#include "editor/operations/glue.h"

#include "editor/document/objects.h"
#include "editor/document/selection.h"
#include "editor/operations/reattach.h"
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
        if (!object_as_body(body))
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
