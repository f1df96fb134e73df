/* Bodies and particles in the editor. */
#include "editor/document/objects.h"
#include "editor/operations/probe.h"
#include "editor/operations/transform-job.h"
#include "scene/course.h"

static PickRank rank_body(const Probe *probe, const Object *object, int index)
{
    if (simulation_index_at(probe->frame, index) != NO_BODY && !g_ptr_array_find(probe->near, object, NULL))
        return RANK_NONE;
    double distance =
        object_distance(object, pose_unapply(probe_pose_at(probe, object, index), probe->point));
    if (distance < 0)
        return RANK_SOLID;
    return distance <= probe->reach ? RANK_OUTLINE : RANK_NONE;
}

/* A path is in the world's axes, while a stretch is along the transform's. */
static void transform_course(const TransformJob *job, Course *course)
{
    Transform about_origin = {
        {.rotation = job->transform->frame.rotation}, job->transform->scale, job->transform->turn};
    if (!course->points || (!job->resizes && !job->mirrors && job->transform->turn == 0))
        return;
    g_autoptr(GArray) old = course->points;
    double length = course_length(course);
    course->points = g_array_copy(old);
    for (guint i = 0; i < old->len; i++)
        g_array_index(course->points, Vec2, i) = transform_point(&about_origin, g_array_index(old, Vec2, i));
    if (job->resizes)
        course->travelled *= course_length(course) / length;
}

static void transform_body(const TransformJob *job, Object *object)
{
    job_move_start(job, object);
    Kinematics *start = &object->body.start;
    start->angle = job_mirror_angle(job, start->angle) + job->transform->turn;
    start->angular_velocity = job_mirror_angle(job, start->angular_velocity);
    OptionalVector *center = &object->body.parameters.center_of_mass;
    center->value = job_scale_point(job, center->value);
    job_scale_shapes(job, object);
    for (int i = 0; i < object->body.shape_count; i++) {
        Material *material = &object->body.shapes[i].material;
        material->surface_speed = job_mirror_angle(job, material->surface_speed);
    }
    transform_course(job, &object->body.course);
}

/* Surfaces alone have no mass to move. */
static void fix_body(Object *object, bool fixed)
{
    if (fixed || object_is_solid(object))
        object->body.parameters.motion = fixed ? MOTION_STATIC : MOTION_DYNAMIC;
}

const ClassBehavior body_behavior = {
    .placement = PLACEMENT_OWN,
    .meter_key = "speed",
    .is_fixed = object_is_static_body,
    .set_fixed = fix_body,
    .rank = rank_body,
    .transform = transform_body,
};

static PickRank rank_particle(const Probe *probe, const Object *object, int index)
{
    double distance = vec2_distance(probe_pose_at(probe, object, index).position, probe->point);
    return distance <= fmax(object->particle.parameters.radius, probe->reach) ? RANK_PARTICLE : RANK_NONE;
}

static void transform_particle(const TransformJob *job, Object *object)
{
    job_move_start(job, object);
    object->particle.parameters.radius *= job->factor;
    Material *material = &object->particle.parameters.material;
    material->surface_speed = job_mirror_angle(job, material->surface_speed);
}

static bool is_pinned(const Object *object)
{
    return object->particle.parameters.pinned;
}

static void set_pinned(Object *object, bool pinned)
{
    object->particle.parameters.pinned = pinned;
}

const ClassBehavior particle_behavior = {
    .placement = PLACEMENT_OWN,
    .is_point = true,
    .meter_key = "speed",
    .is_fixed = is_pinned,
    .set_fixed = set_pinned,
    .rank = rank_particle,
    .transform = transform_particle,
};
