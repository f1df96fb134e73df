/* Moves a body's origin to its centre of mass where Box2D needs the two together. */
#include "config.h"

#include "formats/rube/rube-writer.h"

#include <glib/gi18n-lib.h>

/* Box2D spins a kinematic body about its origin. It also takes a dynamic one's inertia about the origin, and
 * subtracts m·c² from that in floats. */
static bool needs_centering(const Object *object)
{
    const double least_share = 1e-4;
    if (object->class != OBJECT_BODY)
        return false;
    if (object->body.parameters.motion == MOTION_KINEMATIC)
        return object->body.start.angular_velocity != 0 && vec2_length(rube_center_of(&object->body)) > 1e-9;
    RubeMass mass = rube_mass_of(object);
    return mass.inertia > 0 && mass.inertia < least_share * mass.mass * vec2_length_squared(mass.center);
}

static void center_body(Body *body, Vec2 center)
{
    for (int i = 0; i < body->shape_count; i++)
        body->shapes[i].shape.offset = vec2_sub(body->shapes[i].shape.offset, center);
    body->start.position = pose_apply(pose_make(body->start.position, body->start.angle), center);
    body->parameters.center_of_mass = (OptionalVector){.given = true};
}

/* `centers` has the new origin of each of the scene's objects, in its old frame. */
static void follow(const Scene *scene, const Vec2 *centers, const char *id, Vec2 *point)
{
    if (id)
        *point = vec2_sub(*point, centers[scene_index_of(scene, id)]);
}

Scene *rube_center_origins(const Scene *scene, Losses *losses)
{
    Scene *centered = scene_copy(scene);
    g_autofree Vec2 *centers = g_new0(Vec2, scene_count(scene));
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (!needs_centering(object))
            continue;
        centers[i] = rube_center_of(&object->body);
        center_body(&scene_alter(centered, object->id)->body, centers[i]);
        losses_add(losses, object->id,
                   _("Its origin is moved to its centre of mass, so that it turns as it does here."));
    }
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (object->class == OBJECT_JOINT) {
            Joint *joint = &scene_alter(centered, object->id)->joint;
            follow(scene, centers, joint->a, &joint->parameters.anchor_a);
            follow(scene, centers, joint->b, &joint->parameters.anchor_b);
        } else if (object->class == OBJECT_IMAGE) {
            Image *image = &scene_alter(centered, object->id)->image;
            follow(scene, centers, image->follows, &image->position);
        }
    }
    return centered;
}
