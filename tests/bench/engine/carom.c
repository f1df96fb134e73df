/* Carom as a contender. */
#include "carom.h"
#include "contender.h"

#include "dynamics/public/edit.h"

static void add_body(World *world, const Crowd *crowd, const CrowdBody *body)
{
    const Material material = {.density = 1, .kinetic_friction = CROWD_FRICTION, .tangential_restitution = 1};
    const Filter filter = {1, UINT32_MAX, 0};
    if (body->particle_mass > 0) {
        ParticleParameters particle = {crowd_shape(crowd, body, 0)->radius,
                                       body->particle_mass,
                                       .gravity_scale = 1,
                                       .pinned = body->motion == MOTION_STATIC,
                                       .collides = true,
                                       material,
                                       filter};
        world_put_particle(world, NEW_INDEX, &particle, body->start);
        return;
    }
    g_autofree BodyShape *shapes = g_new(BodyShape, (guint)body->shape_count);
    for (int i = 0; i < body->shape_count; i++)
        shapes[i] = (BodyShape){*crowd_shape(crowd, body, i), material, filter};
    world_put_body(world, NEW_INDEX, &(BodyParameters){body->motion, .gravity_scale = 1}, body->start, shapes,
                   body->shape_count);
}

World *crowd_world_new(const Crowd *crowd, Quality quality, bool sleep)
{
    World *world = world_new(&(WorldParameters){{0, -CROWD_GRAVITY}, CROWD_RATE, 1, quality, sleep, 30});
    for (guint i = 0; i < crowd->bodies->len; i++)
        add_body(world, crowd, crowd_body(crowd, i));
    for (guint i = 0; i < crowd->joints->len; i++) {
        const CrowdJoint *joint = crowd_joint(crowd, i);
        JointParameters parameters = {joint->length > 0 ? JOINT_LINK : JOINT_HINGE, joint->anchor_a,
                                      joint->anchor_b, .length = {true, joint->length}, .stiffness = 1};
        world_put_joint(world, NEW_INDEX, &parameters, (JointEnds){joint->a, joint->b, {NO_JOINT, NO_JOINT}});
    }
    world_refresh_contacts(world);
    return world;
}

static World *world;

static void build_fast(const Crowd *crowd, int threads)
{
    world = crowd_world_new(crowd, QUALITY_FAST, false);
    world_set_threads(world, threads);
}

static void build_precise(const Crowd *crowd, int threads)
{
    world = crowd_world_new(crowd, QUALITY_PRECISE, false);
    world_set_threads(world, threads);
}

static void step(void)
{
    world_step(world);
}

static Pose pose(int body)
{
    return world_body_pose(world, body);
}

static size_t bytes(void)
{
    return world_cost(world).bytes;
}

static void destroy(void)
{
    g_clear_pointer(&world, world_free);
}

const Contender carom_fast = {"Carom fast", true, build_fast, step, pose, bytes, destroy};
const Contender carom_precise = {"Carom precise", true, build_precise, step, pose, bytes, destroy};
