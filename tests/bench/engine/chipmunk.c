/* Chipmunk2D as a contender, with its default ten iterations and a slop that suits metres. */
#include "contender.h"

#include <chipmunk/chipmunk.h>

static cpSpace *space;
static GPtrArray *bodies, *shapes, *joints;

static cpVect to_cp(Vec2 v)
{
    return cpv(v.x, v.y);
}

/* It multiplies two frictions, where the others take the root of the product. */
static void add_part(cpShape *shape, double density)
{
    cpShapeSetFriction(shape, sqrt(CROWD_FRICTION));
    if (density > 0)
        cpShapeSetDensity(shape, density);
    g_ptr_array_add(shapes, cpSpaceAddShape(space, shape));
}

static void add_shape(cpBody *body, const CrowdBody *owner, const Shape *shape)
{
    double density = owner->motion != MOTION_DYNAMIC ? 0
                     : owner->particle_mass > 0
                         ? owner->particle_mass / (G_PI * shape->radius * shape->radius)
                         : 1;
    g_autoptr(GArray) outline = crowd_outline(shape);
    int count = (int)outline->len;
    g_autofree cpVect *points = g_new(cpVect, outline->len);
    for (int i = 0; i < count; i++)
        points[i] = to_cp(g_array_index(outline, Vec2, i));

    if (shape->kind == SHAPE_CIRCLE)
        add_part(cpCircleShapeNew(body, shape->radius, cpvzero), density);
    else if (shape->kind != SHAPE_SURFACE)
        add_part(cpPolyShapeNew(body, count, points, cpTransformIdentity, 0), density);
    for (int i = 0; shape->kind == SHAPE_SURFACE && i + 1 < count; i++) {
        cpShape *segment = cpSegmentShapeNew(body, points[i], points[i + 1], 0);
        cpSegmentShapeSetNeighbors(segment, points[MAX(i - 1, 0)], points[MIN(i + 2, count - 1)]);
        add_part(segment, 0);
    }
}

static void build(const Crowd *crowd, int threads)
{
    space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -CROWD_GRAVITY));
    cpSpaceSetCollisionSlop(space, 0.005);
    bodies = g_ptr_array_new_with_free_func((GDestroyNotify)cpBodyFree);
    shapes = g_ptr_array_new_with_free_func((GDestroyNotify)cpShapeFree);
    joints = g_ptr_array_new_with_free_func((GDestroyNotify)cpConstraintFree);
    for (guint i = 0; i < crowd->bodies->len; i++) {
        const CrowdBody *wanted = crowd_body(crowd, i);
        cpBody *body = wanted->motion == MOTION_DYNAMIC  ? cpBodyNew(0, 0)
                       : wanted->motion == MOTION_STATIC ? cpBodyNewStatic()
                                                         : cpBodyNewKinematic();
        g_ptr_array_add(bodies, cpSpaceAddBody(space, body));
        cpBodySetPosition(body, to_cp(wanted->start.position));
        for (int shape = 0; shape < wanted->shape_count; shape++)
            add_shape(body, wanted, crowd_shape(crowd, wanted, shape));
        cpBodySetVelocity(body, to_cp(wanted->start.velocity));
        cpBodySetAngularVelocity(body, wanted->start.angular_velocity);
    }
    for (guint i = 0; i < crowd->joints->len; i++) {
        const CrowdJoint *joint = crowd_joint(crowd, i);
        cpBody *a = joint->a < 0 ? cpSpaceGetStaticBody(space) : bodies->pdata[joint->a];
        cpConstraint *made = (joint->length > 0 ? cpPinJointNew : cpPivotJointNew2)(
            a, bodies->pdata[joint->b], to_cp(joint->anchor_a), to_cp(joint->anchor_b));
        cpConstraintSetCollideBodies(made, cpFalse);
        g_ptr_array_add(joints, cpSpaceAddConstraint(space, made));
    }
}

static void step(void)
{
    cpSpaceStep(space, 1.0 / CROWD_RATE);
}

static Pose pose(int body)
{
    cpVect position = cpBodyGetPosition(bodies->pdata[body]);
    return pose_make(vec2(position.x, position.y), cpBodyGetAngle(bodies->pdata[body]));
}

static void destroy(void)
{
    cpSpaceFree(space);
    g_ptr_array_unref(joints);
    g_ptr_array_unref(shapes);
    g_ptr_array_unref(bodies);
}

const Contender chipmunk = {"Chipmunk", false, build, step, pose, NULL, destroy};
