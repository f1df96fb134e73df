/* Named forces add up to the net force on every step, blows included, and walls feel what presses them. */
#include "lab.h"

static Vec2 contact_force(const World *world, BodyIndex body)
{
    ContactForces forces = world_body_contact_forces(world, body);
    return vec2_add(forces.normal, forces.friction);
}

static Vec2 read_vector(Lab *lab, const char *id, const char *name)
{
    return vec2(lab_read(lab, lab_text(lab, "%s.%s.x", id, name)),
                lab_read(lab, lab_text(lab, "%s.%s.y", id, name)));
}

enum {
    BODIES = 8
};

/* Body i + 1 hangs on body i by joint i / 2, for even i. Body BODIES is the floor. */
static Lab *tumbling_pairs(GRand *random)
{
    static const char *const kinds[] = {"hinge", "weld", "slider", "wheel", "rod", "rope", "spring"};
    Lab *lab = lab_new("'quality': 'fast', 'sleep': false");
    for (int i = 0; i < BODIES; i++) {
        const char *material = g_rand_boolean(random) ? "'restitution': 0.6" : "";
        int row = i / 2;
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2(i % 2, 0.5 + row),
                     g_rand_boolean(random) ? lab_circle(lab, 0.3, material)
                                            : lab_box(lab, 0.6, 0.4, material),
                     "'velocity': [%g, %g], 'angular_velocity': %g", between(random, -2, 2),
                     between(random, -5, 0), between(random, -5, 5));
    }
    lab_add_floor(lab, "");
    for (int i = 0; i < BODIES; i += 2) {
        int kind = g_rand_int_range(random, 0, G_N_ELEMENTS(kinds));
        lab_add(lab, kinds[kind], lab_text(lab, "j%d", i), "'a': 'b%d', 'b': 'b%d', %s", i, i + 1,
                kind < 4 ? "'anchor_a': [0.5, 0], 'anchor_b': [-0.5, 0]" : "'anchor_a': [0.05, 0.05]");
    }
    return lab;
}

static void forces_add_up(GRand *random)
{
    g_autoptr(Lab) lab = tumbling_pairs(random);
    const World *world = lab_world(lab);
    while (lab_step(lab, 2)) {
        Vec2 all_contacts = contact_force(world, BODIES);
        double scale = G + vec2_length(all_contacts);
        for (BodyIndex body = 0; body < BODIES; body++) {
            JointReport joint = world_joint(world, body / 2);
            Vec2 sum = vec2_add(contact_force(world, body), body % 2 ? joint.force_b : joint.force_a);
            sum = vec2_add(sum, world_body_forces(world, body).weight);
            Vec2 net = read_vector(lab, lab_text(lab, "b%d", body), "force");
            g_assert_cmpfloat(vec2_distance(sum, net), <, 1e-3 * (G + vec2_length(joint.force_b)));
            all_contacts = vec2_add(all_contacts, contact_force(world, body));
        }
        g_assert_cmpfloat(vec2_length(all_contacts), <, 1e-4 * scale);
    }
}

static void wall_feels_a_gas(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    for (int side = -1; side <= 1; side += 2)
        lab_add_body(lab, side < 0 ? "left" : "right", vec2(1.1 * side, 0), lab_box(lab, 1, 20, SLICK),
                     "'motion': 'static'");
    double pressure = 0;
    for (int i = 0; i < 10; i++) {
        double speed = between(random, 20, 40);
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2(between(random, -0.4, 0.4), i - 5),
                     lab_circle(lab, 0.1, "'restitution': 1, " SLICK), "'mass': 1, 'velocity': [%.17g, 0]",
                     speed);
        pressure += speed * speed;
    }
    double impulse = 0;
    while (lab_step(lab, 5))
        impulse += lab_read(lab, "right.normal_force.x") / 60;
    assert_within_share(impulse / 5, pressure, 0.01);
}

static void sleepers_keep_their_forces(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_floor(lab, "");
    lab_add_body(lab, "box", vec2(0, 0.5), lab_box(lab, 1, 1, SLICK), "'mass': 3");
    lab_add_body(lab, "bob", vec2(-9, 2), lab_circle(lab, 0.2, ""), "'mass': 5");
    lab_add(lab, "rod", "rod", "'anchor_a': [-9, 4], 'b': 'bob'");
    lab_add_body(lab, "puck", vec2(between(random, 5, 6), 0.5), lab_box(lab, 1, 1, SLICK),
                 "'mass': 2, 'velocity': [-2, 0]");
    lab_run(lab, 1);
    g_assert_cmpfloat(lab_read(lab, "box.asleep") + lab_read(lab, "bob.asleep"), ==, 2);
    while (lab_step(lab, 1.9)) {
        assert_within_share(lab_read(lab, "box.normal_force.y"), 3 * G, 1e-3);
        assert_within_share(lab_read(lab, "floor.normal_force.y"), -5 * G, 1e-3);
        assert_within_share(lab_read(lab, "rod.tension"), 5 * G, 1e-3);
    }
    /* The puck wakes the box at any point of a step. */
    while (lab_step(lab, 3))
        assert_near(lab_read(lab, "box.contact_force.y"), 3 * G + lab_read(lab, "box.fy"), 0.05);
    g_assert_cmpfloat(lab_read(lab, "box.vx"), <, -0.5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/ledgers/forces-add-up", forces_add_up, 10);
    lab_add_sweep("/ledgers/wall-feels-a-gas", wall_feels_a_gas, 2);
    lab_add_sweep("/ledgers/sleepers-keep-their-forces", sleepers_keep_their_forces, 6);
    return g_test_run();
}
