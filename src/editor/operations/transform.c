/* Moving, turning, resizing and mirroring the objects of a draft, with the joints that hold them. */
#include "editor/operations/transform.h"

#include "editor/document/objects.h"
#include "editor/document/rounding.h"
#include "scene/poses.h"

typedef struct {
    const Transform *transform;
    const Scene *before;
    Scene *draft;
    const Selection *moved;
    bool apart; /* the moved objects went different ways */
    bool mirrors;
    bool resizes;
    double factor; /* for lengths that have no direction */
} Job;

Transform transform_shifting(Vec2 shift)
{
    Transform transform = TRANSFORM_NONE;
    transform.shift = shift;
    return transform;
}

/* Drops the last digits, which hold only rounding error: 0.1 + 0.2 should show as 0.3. */
static double tidy(double value, double size)
{
    return size > 0 && isfinite(size) ? round_to_resolution(value, 1e-13 * size) : value;
}

static Vec2 scaled(Vec2 v, Vec2 scale)
{
    return vec2(v.x * scale.x + 0.0, v.y * scale.y + 0.0);
}

Vec2 transform_point(const Transform *transform, Vec2 point)
{
    Pose turned = {vec2_add(transform->frame.position, transform->shift),
                   rotation_compose(transform->frame.rotation, rotation_from_angle(transform->turn))};
    Vec2 result = pose_apply(turned, scaled(pose_unapply(transform->frame, point), transform->scale));
    double size = vec2_length(point) + vec2_length(result);
    return vec2(tidy(result.x, size), tidy(result.y, size));
}

static double mirrored(const Job *job, double angle)
{
    return job->mirrors ? 0.0 - angle : angle;
}

static Vec2 mirrored_vector(const Job *job, Vec2 v)
{
    Vec2 scale = job->transform->scale;
    return scaled(v, vec2(copysign(1, scale.x), copysign(1, scale.y)));
}

static double transform_angle(const Job *job, double angle)
{
    return mirrored(job, angle) + job->transform->turn;
}

bool object_can_stretch(const Object *object)
{
    if (object->class == OBJECT_IMAGE)
        return true;
    const Shape *shape = object_shape_count(object) == 1 ? object_shape(object, 0) : NULL;
    return shape && shape->kind != SHAPE_CIRCLE && shape->angle == 0;
}

static void scale_points(const Job *job, Shape *shape)
{
    int count = (int)shape->points->len;
    g_autofree Vec2 *points = g_new(Vec2, count);
    /* A mirror swaps left and right, and running backward swaps them again. */
    for (int i = 0; i < count; i++)
        points[job->mirrors ? count - 1 - i : i] =
            scaled(g_array_index(shape->points, Vec2, i), job->transform->scale);
    shape_set_points(shape, points, count);
}

static void scale_shape(const Job *job, Shape *shape)
{
    Vec2 scale = job->transform->scale;
    Vec2 size = vec2(fabs(scale.x), fabs(scale.y));
    shape->offset = scaled(shape->offset, scale);
    shape->angle = mirrored(job, shape->angle);
    switch (shape->kind) {
    case SHAPE_CIRCLE:
        shape->radius = tidy(shape->radius * job->factor, shape->radius);
        break;
    case SHAPE_CAPSULE: {
        double whole = (shape->length + 2 * shape->radius) * size.x;
        shape->radius = tidy(fmin(shape->radius * size.y, 0.49 * whole), whole);
        shape->length = tidy(whole - 2 * shape->radius, whole);
        break;
    }
    case SHAPE_REGULAR:
    case SHAPE_BOX:
        /* Its first vertex points along x, so it is its own mirror image only from top to bottom. */
        if (shape->kind == SHAPE_REGULAR && scale.x < 0 && shape->sides % 2 == 1)
            shape->angle = remainder(shape->angle + G_PI, 2 * G_PI);
        shape->size =
            vec2(tidy(shape->size.x * size.x, shape->size.x), tidy(shape->size.y * size.y, shape->size.y));
        break;
    case SHAPE_POLYGON:
    case SHAPE_SURFACE:
        scale_points(job, shape);
        break;
    }
}

static void scale_shapes(const Job *job, Object *object)
{
    for (int i = 0; i < object_shape_count(object) && (job->resizes || job->mirrors); i++)
        scale_shape(job, object_alter_shape(object, i));
}

static void transform_mass(const Job *job, Object *object)
{
    Kinematics *start = object_alter_start(object);
    start->position = transform_point(job->transform, start->position);
    start->velocity = mirrored_vector(job, start->velocity);
    if (object->class == OBJECT_PARTICLE) {
        object->particle.parameters.radius *= job->factor;
        return;
    }
    start->angle = transform_angle(job, start->angle);
    start->angular_velocity = mirrored(job, start->angular_velocity);
    OptionalVector *center = &object->body.parameters.center_of_mass;
    center->value = scaled(center->value, job->transform->scale);
    scale_shapes(job, object);
}

/* A point in the frame of `owner`, which goes with that if it moves, and otherwise only if `moves`. */
static Vec2 transform_anchor(const Job *job, const char *owner, Vec2 anchor, bool moves)
{
    if (selection_has(job->moved, owner))
        return scaled(anchor, job->transform->scale);
    if (!moves)
        return anchor;
    Pose pose = scene_pose_of(job->before, owner);
    return pose_unapply(pose, transform_point(job->transform, pose_apply(pose, anchor)));
}

static void transform_follower(const Job *job, const char *owner, Vec2 *position, double *angle)
{
    *position = transform_anchor(job, owner, *position, true);
    double carried = angle_in(job->before, owner);
    *angle = selection_has(job->moved, owner) ? mirrored(job, *angle)
                                              : transform_angle(job, *angle + carried) - carried;
}

static void transform_area(const Job *job, Object *object)
{
    AreaParameters *area = &object->area.parameters;
    transform_follower(job, object->area.follows, &area->position, &area->angle);
    scale_shapes(job, object);
    area->acceleration = mirrored_vector(job, area->acceleration);
    area->flow = mirrored_vector(job, area->flow);
    area->electric_field = mirrored_vector(job, area->electric_field);
    area->magnetic_field = mirrored(job, area->magnetic_field);
    if (area->kind == AREA_VORTEX)
        area->strength = mirrored(job, area->strength);
}

static void transform_image(const Job *job, Image *image)
{
    Vec2 scale = job->transform->scale;
    transform_follower(job, image->follows, &image->position, &image->angle);
    image->height *= fabs(scale.y);
    image->aspect *= fabs(scale.x / scale.y);
    image->flip = image->flip != job->mirrors;
    if (scale.y < 0)
        image->angle += G_PI;
}

static void transform_gauge(const Job *job, Object *object)
{
    Gauge *gauge = &object->gauge;
    gauge->anchor_a = transform_anchor(job, gauge->a, gauge->anchor_a, !gauge->a);
    gauge->anchor_b = transform_anchor(job, gauge->b, gauge->anchor_b, !gauge->b);
    if (object->class == OBJECT_PROTRACTOR)
        gauge->vertex = transform_point(job->transform, gauge->vertex);
}

static void transform_object(const Job *job, Object *object)
{
    switch (object->class) {
    case OBJECT_BODY:
    case OBJECT_PARTICLE:
        transform_mass(job, object);
        break;
    case OBJECT_AREA:
        transform_area(job, object);
        break;
    case OBJECT_IMAGE:
        transform_image(job, &object->image);
        break;
    case OBJECT_NOTE:
        object->note.position = transform_point(job->transform, object->note.position);
        object->note.text_size *= job->factor;
        object->note.width *= job->factor;
        break;
    case OBJECT_METER:
        object->meter.position = transform_point(job->transform, object->meter.position);
        break;
    case OBJECT_DIAL:
        object->dial.position = transform_point(job->transform, object->dial.position);
        break;
    case OBJECT_RULER:
    case OBJECT_PROTRACTOR:
        transform_gauge(job, object);
        break;
    default:
        break;
    }
}

/* Joints */

/* A rope keeps its share of slack. A spring keeps its length, as pulling one is how it is loaded. */
static void refit_length(const Job *job, const Joint *old, Joint *joint, bool whole)
{
    OptionalNumber *length = &joint->parameters.length;
    double before = scene_joint_span(job->before, old), after = scene_joint_span(job->draft, joint);
    if (!length->given || before <= 0 || fabs(after - before) < 1e-9 * before)
        return;
    if (whole || joint->parameters.kind != JOINT_SPRING)
        length->value *= after / before;
}

/* The pin stays where it is on b, which is the wheel or the bob, and a's anchor comes to meet it. */
static void close_pin(const Job *job, const Joint *old, Joint *joint)
{
    JointParameters *parameters = &joint->parameters;
    Vec2 gap = vec2_sub(scene_anchor(job->before, old->a, old->parameters.anchor_a),
                        scene_anchor(job->before, old->b, old->parameters.anchor_b));
    Vec2 pin = scene_anchor(job->draft, joint->b, parameters->anchor_b);
    parameters->anchor_a = pose_unapply(scene_pose_of(job->draft, joint->a), vec2_add(pin, gap));
}

static void mirror_joint(const Job *job, JointParameters *joint)
{
    joint->reference_angle.value = mirrored(job, joint->reference_angle.value);
    if (joint->kind == JOINT_SLIDER || joint->kind == JOINT_WHEEL)
        joint->axis = mirrored_vector(job, joint->axis);
    if (joint->kind != JOINT_SLIDER)
        joint->motor_speed = mirrored(job, joint->motor_speed);
    if (joint->kind == JOINT_HINGE && joint->limits.given)
        joint->limits = (OptionalRange){true, 0.0 - joint->limits.high, 0.0 - joint->limits.low};
}

static void refit_angle(const Job *job, const Joint *old, Joint *joint, bool whole)
{
    JointParameters *parameters = &joint->parameters;
    if (whole && job->mirrors)
        mirror_joint(job, parameters);
    else if (parameters->kind == JOINT_GEAR)
        parameters->reference_angle = (OptionalNumber){0};
    else if (parameters->reference_angle.given && (whole || parameters->kind != JOINT_HINGE) &&
             fabs(joint_angle_in(job->draft, joint) - joint_angle_in(job->before, old)) > 1e-12)
        parameters->reference_angle.value +=
            joint_angle_in(job->draft, joint) - joint_angle_in(job->before, old);
    if (whole && !joint->a && (parameters->kind == JOINT_SLIDER || parameters->kind == JOINT_WHEEL))
        parameters->axis = rotation_apply(rotation_from_angle(job->transform->turn), parameters->axis);
}

static void transform_joint(const Job *job, const Object *object, JointCare care)
{
    const Joint *old = &object->joint;
    bool chosen = selection_has(job->moved, object->id);
    bool moved_a = selection_has(job->moved, old->a), moved_b = selection_has(job->moved, old->b);
    bool strains = care == JOINTS_STRAIN && !job->resizes && !job->mirrors;
    if ((moved_a || moved_b) ? strains : !chosen)
        return;

    Joint *joint = &scene_alter(job->draft, object->id)->joint;
    JointParameters *parameters = &joint->parameters;
    bool pin = joint_is_pin(parameters->kind);
    bool whole = !job->apart && moved_b && (old->a ? moved_a : chosen);
    if (parameters->kind != JOINT_GEAR) {
        parameters->anchor_a = transform_anchor(job, old->a, parameters->anchor_a, chosen && !old->a);
        parameters->anchor_b = transform_anchor(job, old->b, parameters->anchor_b, chosen && pin);
    }
    if (parameters->kind == JOINT_PULLEY && chosen) {
        parameters->ground_a = transform_point(job->transform, parameters->ground_a);
        parameters->ground_b = transform_point(job->transform, parameters->ground_b);
    }
    if (pin && !whole)
        close_pin(job, old, joint);
    refit_length(job, old, joint, whole);
    refit_angle(job, old, joint, whole);
    object_resolve(scene_alter(job->draft, object->id), job->draft);
}

/* What is fixed to a body keeps its spot on it when the body is resized or mirrored. */
static void reshape_attachment(const Job *job, const Object *object)
{
    const Selection *moved = job->moved;
    if (object->class == OBJECT_TRACER && selection_has(moved, object->tracer.follows))
        scene_alter(job->draft, object->id)->tracer.anchor =
            scaled(object->tracer.anchor, job->transform->scale);
    else if (object->class == OBJECT_GAS && selection_has(moved, object->gas.ring[0]))
        scene_alter(job->draft, object->id)->gas.parameters.rest_area.value *= job->factor * job->factor;
    else if (object->class == OBJECT_IMAGE && selection_has(moved, object->image.follows) &&
             !selection_has(moved, object->id))
        transform_image(job, &scene_alter(job->draft, object->id)->image);
}

void transform_objects(Scene *draft, const char *const *ids, const Transform *transform, JointCare care)
{
    g_autoptr(Scene) before = scene_copy(draft);
    g_autoptr(Selection) moved = selection_new(ids);
    Vec2 scale = transform->scale;
    Job job = {transform,
               before,
               draft,
               moved,
               .mirrors = scale.x * scale.y < 0,
               .resizes = fabs(scale.x) != 1 || fabs(scale.y) != 1,
               .factor = sqrt(fabs(scale.x * scale.y))};
    for (const char *const *id = selection_ids(moved); *id; id++)
        if (scene_find(before, *id))
            transform_object(&job, scene_alter(draft, *id));
    for (int i = 0; i < scene_count(before); i++) {
        const Object *object = scene_object(before, i);
        if (object->class == OBJECT_JOINT)
            transform_joint(&job, object, care);
        else if (job.resizes || job.mirrors)
            reshape_attachment(&job, object);
    }
}

void shift_objects(Scene *draft, const GArray *shifts)
{
    g_autoptr(Scene) before = scene_copy(draft);
    g_autoptr(Selection) moved = selection_new(NULL);
    Transform transform = TRANSFORM_NONE;
    Job job = {&transform, before, draft, moved, .factor = 1};
    for (guint i = 0; i < shifts->len; i++) {
        Shift shift = g_array_index(shifts, Shift, i);
        transform.shift = shift.shift;
        selection_add(moved, shift.id);
        if (scene_find(before, shift.id))
            transform_object(&job, scene_alter(draft, shift.id));
    }
}

void refit_joints(Scene *draft, const Scene *before)
{
    g_autoptr(Selection) moved = selection_new(NULL);
    for (int i = 0; i < scene_count(before); i++) {
        const Kinematics *old = object_start(scene_object(before, i));
        if (old && !poses_are_equal(old, object_start(scene_object(draft, i))))
            selection_add(moved, scene_object(before, i)->id);
    }
    Job job = {&TRANSFORM_NONE, before, draft, moved, .apart = true, .factor = 1};
    for (int i = 0; i < scene_count(before) && selection_count(moved) > 0; i++)
        if (scene_object(before, i)->class == OBJECT_JOINT)
            transform_joint(&job, scene_object(before, i), JOINTS_REFIT);
}
