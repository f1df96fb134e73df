/* Box2D v3 as a contender: its defaults, four substeps, and its own threads. */
#include "contender.h"

#include <box2d/box2d.h>

static b2WorldId world;
static b2BodyId *bodies;

static b2Vec2 to_b2(Vec2 v)
{
    return (b2Vec2){(float)v.x, (float)v.y};
}

static void add_shape(b2BodyId body, const Shape *shape, double mass)
{
    b2ShapeDef definition = b2DefaultShapeDef();
    definition.material.friction = (float)CROWD_FRICTION;
    if (shape->kind == SHAPE_CIRCLE) {
        definition.density = mass > 0 ? (float)(mass / (G_PI * shape->radius * shape->radius)) : 1;
        b2CreateCircleShape(body, &definition, &(b2Circle){.radius = (float)shape->radius});
        return;
    }

    /* Its chains are solid on the right. */
    g_autoptr(GArray) outline = crowd_outline(shape);
    int count = (int)outline->len;
    g_autofree b2Vec2 *points = g_new(b2Vec2, outline->len);
    for (int i = 0; i < count; i++)
        points[i] = to_b2(g_array_index(outline, Vec2, count - 1 - i));
    if (shape->kind == SHAPE_SURFACE) {
        b2ChainDef chain = b2DefaultChainDef();
        chain.points = points;
        chain.count = count;
        chain.materials = &definition.material;
        b2CreateChain(body, &chain);
    } else {
        b2Hull hull = b2ComputeHull(points, count);
        b2Polygon polygon = b2MakePolygon(&hull, 0);
        b2CreatePolygonShape(body, &definition, &polygon);
    }
}

static void add_joint(const CrowdJoint *joint, b2BodyId ground)
{
    b2RevoluteJointDef hinge = b2DefaultRevoluteJointDef();
    b2DistanceJointDef link = b2DefaultDistanceJointDef();
    b2JointDef *base = joint->length > 0 ? &link.base : &hinge.base;
    base->bodyIdA = joint->a < 0 ? ground : bodies[joint->a];
    base->bodyIdB = bodies[joint->b];
    base->localFrameA.p = to_b2(joint->anchor_a);
    base->localFrameB.p = to_b2(joint->anchor_b);
    link.length = (float)joint->length;
    if (joint->length > 0)
        b2CreateDistanceJoint(world, &link);
    else
        b2CreateRevoluteJoint(world, &hinge);
}

static void build(const Crowd *crowd, int threads)
{
    static const b2BodyType types[] = {[MOTION_DYNAMIC] = b2_dynamicBody,
                                       [MOTION_STATIC] = b2_staticBody,
                                       [MOTION_KINEMATIC] = b2_kinematicBody};
    b2WorldDef settings = b2DefaultWorldDef();
    settings.gravity = to_b2(vec2(0, -CROWD_GRAVITY));
    settings.enableSleep = false;
    settings.workerCount = threads;
    world = b2CreateWorld(&settings);

    bodies = g_new(b2BodyId, crowd->bodies->len);
    for (guint i = 0; i < crowd->bodies->len; i++) {
        const CrowdBody *body = crowd_body(crowd, i);
        b2BodyDef definition = b2DefaultBodyDef();
        definition.type = types[body->motion];
        definition.position = to_b2(body->start.position);
        definition.linearVelocity = to_b2(body->start.velocity);
        definition.angularVelocity = (float)body->start.angular_velocity;
        definition.motionLocks.angularZ = body->particle_mass > 0;
        bodies[i] = b2CreateBody(world, &definition);
        for (int shape = 0; shape < body->shape_count; shape++)
            add_shape(bodies[i], crowd_shape(crowd, body, shape), body->particle_mass);
    }
    b2BodyDef still = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(world, &still);
    for (guint i = 0; i < crowd->joints->len; i++)
        add_joint(crowd_joint(crowd, i), ground);
}

static void step(void)
{
    b2World_Step(world, 1.0F / CROWD_RATE, 4);
}

static Pose pose(int body)
{
    b2WorldTransform transform = b2Body_GetTransform(bodies[body]);
    return (Pose){{transform.p.x, transform.p.y}, {transform.q.c, transform.q.s}};
}

static size_t bytes(void)
{
    return (size_t)b2GetByteCount();
}

static void destroy(void)
{
    b2DestroyWorld(world);
    g_free(bodies);
}

const Contender box2d_3 = {"Box2D v3", true, build, step, pose, bytes, destroy};
