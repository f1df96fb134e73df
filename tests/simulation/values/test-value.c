/* Measured values agree with the textbook, and wrong names and conditions are explained. */
#include "sample.h"

#include "simulation/watch/condition.h"

#define G 9.81

static Simulation *run_scene(const char *objects, int steps)
{
    g_autoptr(Scene) scene = sample_scene("'sleep':false", objects);
    Simulation *simulation = simulation_new(scene);
    while (steps-- > 0)
        simulation_step(simulation);
    return simulation;
}

#define assert_value(simulation, name, expected, tolerance) \
    g_assert_cmpfloat_with_epsilon(sample_read(simulation, name), expected, tolerance)

static void test_flight(void)
{
    g_autoptr(Simulation) simulation = run_scene(
        "{'id':'disc','type':'body','position':[0,10],'velocity':[3,0],'angular_velocity':4,'mass':2,"
        " 'shapes':[{'type':'circle','radius':0.5,'restitution':0.3}]}",
        60);
    assert_value(simulation, "disc.y", 10 - G / 2, 1e-3);
    assert_value(simulation, "disc.angle", 4, 1e-3);
    assert_value(simulation, "disc.speed", hypot(3, G), 1e-3);
    assert_value(simulation, "disc.acceleration.y", -G, 1e-3);
    assert_value(simulation, "disc.fy", -2 * G, 1e-2);
    assert_value(simulation, "disc.px", 6, 1e-4);
    assert_value(simulation, "disc.angular_momentum", 0.25 * 4, 1e-4);
    assert_value(simulation, "disc.energy", 9 + 2 + 20 * G, 1e-2);
    assert_value(simulation, "world.energy", 9 + 2 + 20 * G, 1e-2);
    assert_value(simulation, "world.center_x", 3, 1e-3);
    assert_value(simulation, "disc.velocity.y", -G, 1e-3);
    assert_value(simulation, "disc.restitution", 0.3, 1e-15);
    assert_value(simulation, "disc.shapes.0.radius", 0.5, 1e-15);
    assert_value(simulation, "world.gravity.y", -G, 1e-15);
}

static void test_sliding_block(void)
{
    g_autoptr(Simulation) simulation =
        run_scene("{'id':'floor','type':'body','motion':'static',"
                  " 'shapes':[{'type':'surface','points':[[-5,0],[50,0]]}]},"
                  "{'id':'block','type':'body','position':[0,0.25],'velocity':[5,0],'mass':3,"
                  " 'shapes':[{'type':'box','size':[1,0.5]}]}",
                  30);
    assert_value(simulation, "block.normal_force.y", 3 * G, 0.05);
    assert_value(simulation, "block.friction_force.x", -0.4 * 3 * G, 0.05);
    assert_value(simulation, "floor.contact_force.x", 0.4 * 3 * G, 0.05);
    assert_value(simulation, "block.ax", -0.4 * G, 0.02);
    assert_value(simulation, "world.contacts", 1, 0.1);
}

static void test_hanging_weight(void)
{
    g_autoptr(Simulation) simulation =
        run_scene("{'id':'bob','type':'particle','position':[0,-2],'mass':2},"
                  "{'id':'coil','type':'spring','b':'bob','constant':100,'damping':25}",
                  180);
    double stretch = 2 * G / 100;
    assert_value(simulation, "coil.tension", 2 * G, 0.02);
    assert_value(simulation, "coil.extension", stretch, 1e-3);
    assert_value(simulation, "coil.strain", stretch / 2, 1e-3);
    assert_value(simulation, "world.elastic_energy", 50 * stretch * stretch, 0.01);
}

static void test_pendulum_energy_is_flat(void)
{
    g_autoptr(Scene) scene = sample_scene(
        "",
        "{'id':'bob','type':'body','position':[1.5,0],'mass':1,'shapes':[{'type':'circle','radius':0.1}]},"
        "{'id':'rod','type':'rod','b':'bob'}");
    g_autoptr(Timeline) timeline = timeline_new(scene);
    timeline_seek(timeline, 600);
    timeline_series(timeline, "world.energy", FUTURE_PRESENT);
    timeline_series(timeline, "world.kinetic_energy", FUTURE_PRESENT);
    timeline_catch_up(timeline, G_MAXINT64);
    Series total = timeline_series(timeline, "world.energy", FUTURE_PRESENT);
    Series kinetic = timeline_series(timeline, "world.kinetic_energy", FUTURE_PRESENT);
    g_assert_cmpint(total.count, ==, 601);
    double peak = 0;
    for (int step = 0; step < total.count; step++) {
        g_assert_cmpfloat_with_epsilon(total.values[step], 0, 0.005 * 1.5 * G);
        peak = fmax(peak, kinetic.values[step]);
    }
    g_assert_cmpfloat_with_epsilon(peak, 1.5 * G, 0.1);
}

static void test_every_listed_value_reads(void)
{
    g_autoptr(Scene) scene = sample_busy_scene();
    g_autoptr(Simulation) simulation = simulation_new(scene);
    simulation_step(simulation);
    for (int i = -1; i < scene_count(scene); i++) {
        g_autoptr(GPtrArray) values =
            value_list_measured(i < 0 ? scene_world(scene) : scene_object(scene, i));
        for (guint k = 0; k < values->len; k++) {
            const Value *value = values->pdata[k];
            g_assert_cmpfloat(value_read(value, simulation), ==, sample_read(simulation, value_name(value)));
            g_assert_cmpstr(value_label(value), !=, "");
        }
    }
}

static void test_errors(void)
{
    static const char *const cases[][2] = {
        {"bal.y<0", "“ball”"},
        {"ball.kinetic_enrgy<0", "“kinetic_energy”"},
        {"ball.radus<0", "“radius”"},
        {"ball.velocity<0", "vector"},
        {"ball.motion=1", "not a number"},
        {"ball.y", "not a condition"},
        {"ball<0", "“ball.y”"},
        {"1<2", "not a condition"},
        {"ball.y<2 kg", "different kinds"},
        {"ball.y<1,5", "such as 1.5"},
        {"ball.y<", "missing"},
        {"ball.y<nan", "“nan”"},
    };
    g_autoptr(Scene) scene = sample_drop();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(condition_new(scene, cases[i][0], &error));
        if (strstr(error->message, cases[i][1]) == NULL)
            g_error("%s gave: %s", cases[i][0], error->message);
    }
}

static void test_comparisons(void)
{
    static const struct {
        const char *text;
        bool holds;
    } cases[] = {
        {"ball.y<2", false},
        {"ball.y<=2", true},
        {" ball.y >= 2e0 ", true},
        {"ball.y>-1.5", true},
        {"ball.y==2", true},
        {"ball.y!=2", false},
        {"ball.y>floor.y", true},
        {"ball.x=.5", false},
        {"ball.y - floor.y > 150 cm and not ball.mass < ball.x", true},
    };
    g_autoptr(Scene) scene = sample_drop();
    g_autoptr(Simulation) simulation = simulation_new(scene);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Condition) condition = condition_new(scene, cases[i].text, NULL);
        g_assert_cmpint(condition_holds(condition, simulation), ==, cases[i].holds);
    }
}

/* A condition reads each value's unit, to check those that are written. */
static void test_every_value_can_be_compared(void)
{
    int compared = 0;
    for (const char *const *type = object_types(); *type; type++) {
        g_autoptr(Scene) scene = scene_new();
        scene_add(scene, object_new(*type, "it"));
        for (int i = -1; i < 1; i++) {
            g_autoptr(GPtrArray) values =
                value_list_measured(i < 0 ? scene_world(scene) : scene_object(scene, i));
            for (guint k = 0; k < values->len; k++, compared++) {
                const Value *value = values->pdata[k];
                g_autofree char *text = g_strdup_printf("%s < 2 %s", value_name(value), value_unit(value));
                g_autoptr(GError) error = NULL;
                condition_free(condition_new(scene, text, &error));
                g_assert_no_error(error);
            }
        }
    }
    g_assert_cmpint(compared, >, 50);
}

static void test_first_contact(void)
{
    g_autoptr(Scene) scene = sample_drop();
    g_autoptr(Simulation) simulation = simulation_new(scene);
    g_autoptr(Condition) landing = condition_new_contact("ball", "floor");
    while (!condition_holds(landing, simulation) && simulation_step_number(simulation) < 100)
        simulation_step(simulation);
    g_assert_cmpint(simulation_step_number(simulation), ==, (int)ceil(60 * sqrt(2 * 1.75 / G)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/value/flight", test_flight);
    g_test_add_func("/value/sliding-block", test_sliding_block);
    g_test_add_func("/value/hanging-weight", test_hanging_weight);
    g_test_add_func("/value/pendulum-energy-is-flat", test_pendulum_energy_is_flat);
    g_test_add_func("/value/every-listed-value-reads", test_every_listed_value_reads);
    g_test_add_func("/value/errors", test_errors);
    g_test_add_func("/condition/comparisons", test_comparisons);
    g_test_add_func("/condition/every-value-can-be-compared", test_every_value_can_be_compared);
    g_test_add_func("/condition/first-contact", test_first_contact);
    return g_test_run();
}
