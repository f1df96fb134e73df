/* Box2D 2.4 as a contender, with the 8 velocity and 3 position iterations that its manual suggests. */
#include <glib.h>

extern "C" {
#include "contender.h"
}

#include <box2d/box2d.h>

#include <memory>
#include <vector>

namespace
{
std::unique_ptr<b2World> world;
std::vector<b2Body *> bodies;

b2Vec2 to_b2(Vec2 v)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

void add_shape(b2Body *body, const Shape *shape, double mass)
{
    /* Its chains are solid on the right. */
    g_autoptr(GArray) outline = crowd_outline(shape);
    std::vector<b2Vec2> points;
    for (guint i = outline->len; i-- > 0;)
        points.push_back(to_b2(g_array_index(outline, Vec2, i)));

    b2CircleShape circle;
    b2ChainShape chain;
    b2PolygonShape polygon;
    b2FixtureDef fixture;
    fixture.friction = static_cast<float>(CROWD_FRICTION);
    fixture.density = mass > 0 ? static_cast<float>(mass / (G_PI * shape->radius * shape->radius)) : 1;
    if (shape->kind == SHAPE_CIRCLE) {
        circle.m_radius = static_cast<float>(shape->radius);
        fixture.shape = &circle;
    } else if (shape->kind == SHAPE_SURFACE) {
        chain.CreateChain(points.data(), static_cast<int32>(points.size()), points.front(), points.back());
        fixture.shape = &chain;
    } else {
        polygon.Set(points.data(), static_cast<int32>(points.size()));
        fixture.shape = &polygon;
    }
    body->CreateFixture(&fixture);
}

void add_joint(const CrowdJoint *joint, b2Body *ground)
{
    b2RevoluteJointDef hinge;
    hinge.localAnchorA = to_b2(joint->anchor_a);
    hinge.localAnchorB = to_b2(joint->anchor_b);
    b2DistanceJointDef link;
    link.length = link.minLength = link.maxLength = static_cast<float>(joint->length);
    b2JointDef *definition = joint->length > 0 ? static_cast<b2JointDef *>(&link) : &hinge;
    definition->bodyA = joint->a < 0 ? ground : bodies[joint->a];
    definition->bodyB = bodies[joint->b];
    world->CreateJoint(definition);
}

void build(const Crowd *crowd, int)
{
    world = std::make_unique<b2World>(to_b2(vec2(0, -CROWD_GRAVITY)));
    world->SetAllowSleeping(false);
    for (guint i = 0; i < crowd->bodies->len; i++) {
        const CrowdBody *body = crowd_body(crowd, i);
        b2BodyDef definition;
        definition.type = body->motion == MOTION_DYNAMIC  ? b2_dynamicBody
                          : body->motion == MOTION_STATIC ? b2_staticBody
                                                          : b2_kinematicBody;
        definition.position = to_b2(body->start.position);
        definition.linearVelocity = to_b2(body->start.velocity);
        definition.angularVelocity = static_cast<float>(body->start.angular_velocity);
        definition.fixedRotation = body->particle_mass > 0;
        bodies.push_back(world->CreateBody(&definition));
        for (int shape = 0; shape < body->shape_count; shape++)
            add_shape(bodies.back(), crowd_shape(crowd, body, shape), body->particle_mass);
    }
    b2BodyDef still;
    b2Body *ground = world->CreateBody(&still);
    for (guint i = 0; i < crowd->joints->len; i++)
        add_joint(crowd_joint(crowd, i), ground);
}

void step()
{
    world->Step(1.0F / CROWD_RATE, 8, 3);
}

Pose pose(int body)
{
    const b2Transform &transform = bodies[body]->GetTransform();
    return {{transform.p.x, transform.p.y}, {transform.q.c, transform.q.s}};
}

void destroy()
{
    world.reset();
    bodies.clear();
}
} // namespace

const Contender box2d_2 = {"Box2D 2.4", false, build, step, pose, nullptr, destroy};
