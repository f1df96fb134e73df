/* Imported scenes move as their own programs mean them to. */
#include "../../scene/support.h"

#include "simulation/values/value.h"

/* The mean time between a value's first upward crossings of a level. */
static double period_of(const char *text, const char *name, double level)
{
    enum {
        PERIODS = 3,
        MOST_STEPS = 5000
    };
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(GError) error = NULL;
    g_autoptr(Scene) scene = read_text(quoted, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(Simulation) simulation = simulation_new(scene);
    g_autoptr(Value) value = value_new(scene, name, NULL);

    double crossings[PERIODS + 1];
    for (int count = 0; count <= PERIODS;) {
        g_assert_cmpint(simulation_step_number(simulation), <, MOST_STEPS);
        double before = value_read(value, simulation);
        simulation_step(simulation);
        double after = value_read(value, simulation);
        if (before < level && after >= level)
            crossings[count++] = simulation_time(simulation) -
                                 (after - level) / (after - before) / scene_world(scene)->world.rate;
    }
    return (crossings[PERIODS] - crossings[0]) / PERIODS;
}

static void assert_period(const char *text, const char *name, double level, double expected)
{
    g_assert_cmpfloat_with_epsilon(period_of(text, name, level) / expected, 1, 0.002);
}

static void test_step_pendulum(void)
{
    assert_period("<world><item class='WeightForce'/>"
                  "<item class='Particle' "
                  "id='2'><name>bob</name><position>(0,-2)</position><velocity>(0.1,0)</velocity></item>"
                  "<item class='Stick'><restLength>2</restLength><body1>2</body1></item></world>",
                  "bob.x", 0, 2 * G_PI * sqrt(2 / 9.80665));
}

static void test_step_spring(void)
{
    assert_period(
        "<world><item class='Disk' id='2'><name>disk</name><position>(2.5,0)</position><mass>3</mass></item>"
        "<item "
        "class='Spring'><restLength>2</restLength><stiffness>48</stiffness><body2>2</body2></item></world>",
        "disk.x", 2, 2 * G_PI / 4);
}

static void test_step_orbit(void)
{
    assert_period(
        "<world><timeScale>1e7</timeScale><item class='Particle'><mass>1.989e30</mass></item>"
        "<item "
        "class='Particle'><name>earth</name><position>(1.496e11,0)</position><velocity>(0,29788.9)</velocity>"
        "<mass>5.974e24</mass></item><item class='GravitationForce'/></world>",
        "earth.y", 0, 2 * G_PI * sqrt(pow(1.496e11, 3) / (6.6743e-11 * 1.989e30)));
}

/* The file's force is in the world's axes, whatever the body's angle. */
static void test_step_motor_turns_with_its_body(void)
{
    g_autofree char *text =
        g_strdup("<world><item class='Disk' "
                 "id='2'><name>disk</name><angle>2</angle><angularVelocity>1</angularVelocity>"
                 "<mass>2</mass></item><item class='LinearMotor'><body>2</body><forceValue>(0,6)</forceValue>"
                 "<rigidlyFixed>true</rigidlyFixed></item></world>");
    g_autoptr(Scene) scene = read_text(text, NULL, NULL);
    g_autoptr(Simulation) simulation = simulation_new(scene);
    for (int i = 0; i < 60; i++)
        simulation_step(simulation);
    g_autoptr(Value) vx = value_new(scene, "disk.vx", NULL);
    g_autoptr(Value) vy = value_new(scene, "disk.vy", NULL);
    g_assert_cmpfloat_with_epsilon(value_read(vx, simulation), 3 * (cos(1) - 1), 0.02);
    g_assert_cmpfloat_with_epsilon(value_read(vy, simulation), 3 * sin(1), 0.02);
}

#define RUBE_OSCILLATOR(body, joint)                                                            \
    "{'body': [{}, {'name': 'b', 'type': 2, 'massData-mass': 3, 'massData-I': 0.7, " body "}]," \
    " 'joint': [{'bodyB': 1, " joint "}]}"

static void test_rube_springs_keep_their_frequency(void)
{
    assert_period(
        RUBE_OSCILLATOR("'position': {'x': 2.1}", "'type': 'distance', 'length': 2, 'frequency': 2"), "b.x",
        2, 0.5);
    assert_period(RUBE_OSCILLATOR("'position': {'y': 0.1}",
                                  "'type': 'wheel', 'localAxisA': {'y': 1}, 'springFrequency': 4"),
                  "b.y", 0, 0.25);
    assert_period(RUBE_OSCILLATOR("'angle': 0.1", "'type': 'weld', 'frequency': 1"), "b.angle", 0, 1);
}

static uint64_t hash_after_steps(const Scene *scene)
{
    g_autoptr(Simulation) simulation = simulation_new(scene);
    for (int i = 0; i < 20; i++)
        simulation_step(simulation);
    return simulation_hash(simulation);
}

static void test_converting_keeps_the_hash(void)
{
    for (const char *const *name = IDS("workshop.json", "laboratory.step", "version-1.carom"); *name;
         name++) {
        g_autoptr(Scene) direct = load_sample(*name, NULL);
        g_autofree char *text = scene_write(direct);
        g_autoptr(Scene) converted = read_text(text, NULL, NULL);
        g_assert_cmphex(hash_after_steps(direct), ==, hash_after_steps(converted));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/motion/step-pendulum", test_step_pendulum);
    g_test_add_func("/motion/step-spring", test_step_spring);
    g_test_add_func("/motion/step-orbit", test_step_orbit);
    g_test_add_func("/motion/step-motor", test_step_motor_turns_with_its_body);
    g_test_add_func("/motion/rube-springs", test_rube_springs_keep_their_frequency);
    g_test_add_func("/motion/converting-keeps-the-hash", test_converting_keeps_the_hash);
    return g_test_run();
}
