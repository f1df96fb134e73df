/* Gluing, ungluing and softening change how things hold together, and not what they carry or what pushes
 * them. */
#include "desk.h"

#include "editor/document/objects.h"

#define BOX "'type': 'body', 'shapes': [{'type': 'box', 'size': [2, 1]}]"

typedef struct {
    double mass, charge, angular_momentum;
    Vec2 momentum;
} Totals;

static Totals add_up(Desk *desk)
{
    const Simulation *frame = carom_document_get_simulation(desk->document);
    const World *world = simulation_world(frame);
    Totals totals = {0};
    for (int i = 0; i < desk_count(desk); i++) {
        const Object *object = scene_object(simulation_scene(frame), i);
        if (!object_is_dynamic(object))
            continue;
        BodyIndex body = simulation_find_body(frame, object->id);
        MassProperties mass = world_body_mass(world, body);
        Kinematics motion = world_body_kinematics(world, body);
        g_autofree char *charge = g_strconcat(object->id, ".charge", NULL);
        totals.mass += mass.mass;
        totals.charge += desk_value(desk, charge);
        totals.momentum = vec2_add_scaled(totals.momentum, motion.velocity, mass.mass);
        totals.angular_momentum += mass.inertia * motion.angular_velocity +
                                   mass.mass * vec2_cross(world_body_center(world, body), motion.velocity);
    }
    return totals;
}

static void run(Desk *desk, const char *ids, const char *command)
{
    desk_select(desk, ids);
    g_assert_true(command_applies(desk->document, command));
    command_run(desk->document, command);
    g_assert_null(desk->notice);
}

static void assert_totals(Desk *desk, Totals expected)
{
    Totals totals = add_up(desk);
    assert_near(totals.mass, expected.mass);
    assert_near(totals.charge, expected.charge);
    assert_point(totals.momentum, expected.momentum.x, expected.momentum.y);
    assert_near(totals.angular_momentum, expected.angular_momentum);
}

static void test_glue_and_unglue(Desk *desk)
{
    desk_load(desk,
              "{'id': 'a', 'charge': 1, 'velocity': [1, 0], 'angular_velocity': 2, " BOX "},"
              "{'id': 'b', 'charge': 3, 'position': [3, 1], 'angle': 0.5, 'velocity': [0, 4], 'mass': 6, " BOX
              "},"
              "{'id': 'c', 'type': 'body', 'position': [0, 3], 'mass': 5,"
              " 'shapes': [{'type': 'circle', 'density': 0}]}");
    Totals before = add_up(desk);
    run(desk, "a b c", "glue");
    g_assert_cmpint(desk_count(desk), ==, 1);
    assert_totals(desk, before);
    run(desk, "a", "unglue");
    g_assert_cmpint(desk_count(desk), ==, 3);
    assert_totals(desk, before);
}

static void test_one_velocity_stays_exact(Desk *desk)
{
    desk_load(desk, "{'id': 'a', 'velocity': [0.1, 0.7], " BOX "},"
                    "{'id': 'b', 'position': [3.3, 1], 'velocity': [0.1, 0.7], 'mass': 0.3, " BOX "}");
    run(desk, "a b", "glue");
    g_assert_true(vec2_equal(desk_object(desk, "a")->body.start.velocity, vec2(0.1, 0.7)));
    g_assert_cmpfloat(desk_object(desk, "a")->body.start.angular_velocity, ==, 0);
}

/* Over one short step without gravity. */
static Totals find_impulse(Desk *desk)
{
    desk_set(desk, "world.gravity", "[0, 0]", NULL);
    desk_set(desk, "world.rate", "10000", NULL);
    desk_run(desk, 1);
    Totals after = add_up(desk);
    desk_seek(desk, 0);
    return after;
}

static void test_thrusters_push_as_before(Desk *desk)
{
    desk_load(desk,
              "{'id': 'a', 'angle': 0.3, " BOX "}, {'id': 'b', 'position': [3, 1], 'angle': 2, " BOX "},"
              "{'id': 'c', 'position': [-4, 0], 'angle': 1, " BOX "},"
              "{'id': 'jet', 'type': 'thruster', 'targets': ['a', 'b', 'c'], 'force': 1e4,"
              " 'body_frame': true, 'anchor': [0.5, 0.25]}");
    Totals before = find_impulse(desk);
    run(desk, "a b", "glue");
    Totals glued = find_impulse(desk);
    g_assert_cmpfloat(vec2_distance(glued.momentum, before.momentum), <, 1e-3);
    g_assert_cmpfloat_with_epsilon(glued.angular_momentum, before.angular_momentum, 1e-3);

    desk_set(desk, "a.shapes.0.angle", "1", NULL);
    run(desk, "a", "unglue");
    Totals parted = find_impulse(desk);
    g_assert_cmpfloat(vec2_distance(parted.momentum, before.momentum), <, 1e-3);
    g_assert_cmpfloat_with_epsilon(parted.angular_momentum, before.angular_momentum, 1e-3);
}

static void test_central_thrust_stays_central(Desk *desk)
{
    desk_load(desk, "{'id': 'a', " BOX "}, {'id': 'b', 'position': [3, 1], " BOX "},"
                    "{'id': 'jet', 'type': 'thruster', 'targets': ['a', 'b'], 'force': 1e4}");
    run(desk, "a b", "glue");
    assert_point(find_impulse(desk).momentum, 2, 0);
    desk_run(desk, 1);
    assert_near(desk_value(desk, "a.angular_velocity"), 0);
}

static void test_soft_body(Desk *desk)
{
    desk_load(desk, "{'id': 'a', 'type': 'body', 'charge': 2, 'gravity_scale': 0, 'velocity': [1, 0],"
                    " 'angular_velocity': 1, 'shapes': [{'type': 'box', 'offset': [5, 0], 'mask': 6}]}");
    Totals before = add_up(desk);
    run(desk, "a", "make-soft-body");
    desk_run(desk, 30);
    Totals after = add_up(desk);
    assert_near(after.mass, before.mass);
    assert_near(after.charge, before.charge);
    g_assert_cmpfloat(vec2_distance(after.momentum, before.momentum), <, 0.02);
    g_assert_cmpuint(desk_object(desk, "particle1")->particle.parameters.filter.mask, ==, 6);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    desk_test_add("/conservation/glue-and-unglue", test_glue_and_unglue);
    desk_test_add("/conservation/one-velocity-stays-exact", test_one_velocity_stays_exact);
    desk_test_add("/conservation/thrusters-push-as-before", test_thrusters_push_as_before);
    desk_test_add("/conservation/central-thrust-stays-central", test_central_thrust_stays_central);
    desk_test_add("/conservation/soft-body", test_soft_body);
    return g_test_run();
}
