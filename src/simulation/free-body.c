/* Sorting the engine's reports into the forces on each body. */
#include "simulation/free-body.h"

#include "simulation/contacts.h"

typedef struct {
    const Simulation *simulation;
    const World *world;
    const bool *wanted;
    GArray *forces;
} Gathering;

bool body_is_dynamic(const Simulation *simulation, BodyIndex body)
{
    const Object *object = simulation_body_object(simulation, body);
    if (!object)
        return false;
    return object->class == OBJECT_BODY ? object->body.parameters.motion == MOTION_DYNAMIC
                                        : !object->particle.parameters.pinned;
}

LinkShare link_share_at(const Simulation *simulation, JointIndex link, Vec2 point)
{
    const Joint *joint = &simulation_joint_object(simulation, link)->joint;
    JointReport report = world_joint(simulation_world(simulation), link);
    Vec2 nearest = vec2_nearest_on_segment(point, report.anchor_a, report.anchor_b);
    double length = vec2_distance(report.anchor_a, report.anchor_b);
    return (LinkShare){simulation_find_body(simulation, joint->a), simulation_find_body(simulation, joint->b),
                       report.anchor_a, report.anchor_b,
                       length > 0 ? vec2_distance(report.anchor_a, nearest) / length : 1};
}

static bool takes(const Gathering *gathering, BodyIndex body)
{
    return body != NO_BODY && gathering->wanted[body] && body_is_dynamic(gathering->simulation, body);
}

static void add(const Gathering *gathering, BodyForce force)
{
    if (takes(gathering, force.body) && vec2_length_squared(force.force) > 0)
        g_array_append_val(gathering->forces, force);
}

static void add_applied(const Gathering *gathering, BodyIndex body)
{
    AppliedForces applied = world_body_forces(gathering->world, body);
    Vec2 center = world_body_center(gathering->world, body);
    add(gathering, (BodyForce){body, FORCE_WEIGHT, NULL, center, applied.weight});
    add(gathering, (BodyForce){body, FORCE_AREA, NULL, center, applied.area});
    add(gathering, (BodyForce){body, FORCE_THRUST, NULL, center, applied.thrust});
    add(gathering, (BodyForce){body, FORCE_MUTUAL, NULL, center, applied.mutual});
    add(gathering, (BodyForce){body, FORCE_GAS, NULL, center, applied.gas});
    add(gathering, (BodyForce){body, FORCE_DAMPING, NULL, center, applied.damping});
    GrabReport grab = world_grab_report(gathering->world);
    add(gathering,
        (BodyForce){body, FORCE_GRAB, NULL, grab.body == body ? grab.point : center, applied.grab});
}

static void add_on_piece(const Gathering *gathering, PieceIndex piece, BodyForce force)
{
    PieceReport report = world_piece(gathering->world, piece);
    force.body = report.body;
    if (report.link == NO_JOINT) {
        add(gathering, force);
        return;
    }
    LinkShare share = link_share_at(gathering->simulation, report.link, force.point);
    add(gathering, (BodyForce){share.a, force.kind, force.source, share.anchor_a,
                               vec2_scale(force.force, 1 - share.fraction)});
    add(gathering, (BodyForce){share.b, force.kind, force.source, share.anchor_b,
                               vec2_scale(force.force, share.fraction)});
}

/* Both forces act at the centre of pressure, where they have the same torque as at the separate points. */
static void add_contact(const Gathering *gathering, const ContactReport *contact)
{
    const Manifold *manifold = &contact->manifold;
    double rate = world_parameters(gathering->world)->rate;
    double pressing = contact->normal_impulse[0] + contact->normal_impulse[1];
    double rubbing = contact->friction_impulse[0] + contact->friction_impulse[1];
    if (manifold->count == 0 || pressing == 0)
        return;
    Vec2 point = vec2_lerp(manifold->points[0].position, manifold->points[manifold->count - 1].position,
                           contact->normal_impulse[1] / pressing);
    for (int sign = -1; sign <= 1; sign += 2) {
        PieceIndex own = sign > 0 ? contact->piece_b : contact->piece_a;
        const char *other =
            piece_owner_id(gathering->simulation, sign > 0 ? contact->piece_a : contact->piece_b);
        Vec2 normal = vec2_scale(manifold->normal, sign * rate);
        add_on_piece(gathering, own,
                     (BodyForce){NO_BODY, FORCE_NORMAL, other, point, vec2_scale(normal, pressing)});
        add_on_piece(
            gathering, own,
            (BodyForce){NO_BODY, FORCE_FRICTION, other, point, vec2_scale(vec2_right(normal), rubbing)});
    }
}

static void add_joint(const Gathering *gathering, JointIndex index)
{
    const Object *object = simulation_joint_object(gathering->simulation, index);
    JointReport report = world_joint(gathering->world, index);
    BodyIndex a = simulation_find_body(gathering->simulation, object->joint.a);
    BodyIndex b = simulation_find_body(gathering->simulation, object->joint.b);
    add(gathering, (BodyForce){a, FORCE_JOINT, object->id, report.anchor_a, report.force_a});
    add(gathering, (BodyForce){b, FORCE_JOINT, object->id, report.anchor_b, report.force_b});
}

static int compare_forces(gconstpointer a, gconstpointer b)
{
    const BodyForce *first = a, *second = b;
    if (first->body != second->body)
        return first->body - second->body;
    if (first->kind != second->kind)
        return (int)first->kind - (int)second->kind;
    return g_strcmp0(first->source, second->source);
}

/* A box that lies across two segments of a floor has one normal force, not two. */
static void sort_and_merge(GArray *forces)
{
    g_array_sort(forces, compare_forces);
    guint kept = 0;
    for (guint i = 0; i < forces->len; i++) {
        BodyForce force = g_array_index(forces, BodyForce, i);
        BodyForce *last = &g_array_index(forces, BodyForce, kept > 0 ? kept - 1 : 0);
        double size = vec2_length(force.force), last_size = vec2_length(last->force);
        if (kept > 0 && compare_forces(last, &force) == 0 &&
            vec2_dot(last->force, force.force) > 0.99 * size * last_size) {
            last->point = vec2_lerp(last->point, force.point, size / (size + last_size));
            last->force = vec2_add(last->force, force.force);
        } else {
            g_array_index(forces, BodyForce, kept++) = force;
        }
    }
    g_array_set_size(forces, kept);
}

/* The engine simply keeps a locked body in place, which takes the opposite of all its other forces. */
static void add_locks(const Gathering *gathering)
{
    guint count = gathering->forces->len;
    Vec2 sum = {0, 0};
    for (guint i = 0; i < count; i++) {
        BodyForce force = g_array_index(gathering->forces, BodyForce, i);
        sum = vec2_add(sum, force.force);
        if (i + 1 < count && g_array_index(gathering->forces, BodyForce, i + 1).body == force.body)
            continue;
        const Object *object = simulation_body_object(gathering->simulation, force.body);
        if (object->class == OBJECT_BODY && object->body.parameters.lock_position)
            add(gathering, (BodyForce){force.body, FORCE_LOCK, NULL,
                                       world_body_center(gathering->world, force.body), vec2_negate(sum)});
        sum = vec2(0, 0);
    }
}

GArray *free_body_forces(const Simulation *simulation, const bool *wanted)
{
    const World *world = simulation_world(simulation);
    const Scene *scene = simulation_scene(simulation);
    Gathering gathering = {simulation, world, wanted, g_array_new(FALSE, FALSE, sizeof(BodyForce))};
    for (BodyIndex body = 0; body < world_body_count(world); body++)
        if (takes(&gathering, body))
            add_applied(&gathering, body);
    for (int i = 0; i < world_contact_count(world); i++) {
        ContactReport contact = world_contact(world, i);
        add_contact(&gathering, &contact);
    }
    for (int i = 0; i < scene_count(scene); i++)
        if (scene_object(scene, i)->class == OBJECT_JOINT && simulation_index_at(simulation, i) != NO_JOINT)
            add_joint(&gathering, simulation_index_at(simulation, i));
    sort_and_merge(gathering.forces);
    add_locks(&gathering);
    g_array_sort(gathering.forces, compare_forces);
    return gathering.forces;
}
