/* Formulas and variables against closed forms, and what becomes of bad ones. */
#include "lab.h"

#include "scene/formula-names.h"
#include "scene/path.h"
#include "scene/references.h"

static double now(Lab *lab)
{
    return simulation_time(lab_simulation(lab));
}

static void push_by(Lab *lab, const char *target, const char *formula)
{
    lab_add(lab, "thruster", lab_text(lab, "push_%s", target),
            "'targets': ['%s'], 'formulas': {'force': '%s'}", target, formula);
}

static void typed_spring_and_damper(GRand *random)
{
    double rate = between(random, 2, 12);
    double decay = between(random, 0, 1);
    const char *quality = any_quality(random);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", quality);
    lab_add(lab, "particle", "p", "'position': [1, 0], 'velocity': [%.17g, 0]", -decay);
    lab_add(lab, "variable", "k", "'value': %.17g", rate * rate + decay * decay);
    lab_add(lab, "variable", "pull", "'formulas': {'value': '-k*p.x'}");
    push_by(lab, "p", lab_text(lab, "pull - %.17g*p.vx", 2 * decay));
    while (lab_step(lab, 2)) {
        assert_near(lab_read(lab, "p.x"), exp(-decay * now(lab)) * cos(rate * now(lab)),
                    g_str_equal(quality, "fast") ? 0.04 : 3e-4);
        assert_near(lab_read(lab, "push_p.force"),
                    lab_read(lab, "pull.value") - 2 * decay * lab_read(lab, "p.vx"), 1e-9);
    }
}

static void typed_law_between_two_keeps_momentum_and_energy(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add(lab, "particle", "a", "'position': [0, 0], 'collides': false");
    lab_add(lab, "particle", "b", "'position': [1, 0], 'mass': %g", between(random, 0.1, 10));
    push_by(lab, "a", "400*(b.x - a.x)^3");
    push_by(lab, "b", "-push_a.force");
    while (lab_step(lab, 3)) {
        assert_near(lab_read(lab, "world.px"), 0, 1e-9);
        assert_within_share(lab_read(lab, "world.kinetic_energy") +
                                100 * pow(lab_read(lab, "b.x") - lab_read(lab, "a.x"), 4),
                            100, 1e-3);
    }
}

static void typed_torsion_keeps_energy(void)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "disc", vec2(0, 0), lab_circle(lab, 1, ""), "'inertia': 1, 'angular_velocity': 2");
    lab_add(lab, "hinge", "h", "'b': 'disc'");
    lab_add(lab, "thruster", "coil", "'targets': ['disc'], 'formulas': {'torque': '-25*h.angle'}");
    while (lab_step(lab, 5))
        assert_near(lab_read(lab, "h.angle"), 0.4 * sin(5 * now(lab)), 1e-3);
}

static void variables_integrate(void)
{
    g_autoptr(Lab) lab = lab_new("%s", "");
    lab_add(lab, "particle", "p", "%s", "");
    lab_add(lab, "variable", "heat", "'value': 1, 'formulas': {'change': '-heat'}");
    lab_add(lab, "variable", "drop", "'formulas': {'change': '-p.vy'}");
    lab_run(lab, 2);
    assert_within_share(lab_read(lab, "heat.value"), exp(-2), 2e-4);
    assert_within_share(lab_read(lab, "drop.value"), 2 * G, 2e-4);
}

static void variables_solve_their_equations(void)
{
    g_autoptr(Lab) lab = lab_new("%s", "");
    lab_add(lab, "particle", "p", "%s", "");
    lab_add(lab, "variable", "way", "'formulas': {'change': 'p.speed'}");
    lab_add(lab, "variable", "quick", "'formulas': {'change': '(5 - quick)/0.005'}");
    lab_add(lab, "variable", "q", "'value': 1, 'formulas': {'change': 'i'}");
    lab_add(lab, "variable", "i", "'formulas': {'change': '-100*q'}");
    lab_add(lab, "variable", "late", "'formulas': {'change': 'if(time > 1, 3, 0)'}");
    while (lab_step(lab, 3)) {
        assert_near(lab_read(lab, "way.value"), G * now(lab) * now(lab) / 2, 2e-3);
        assert_near(lab_read(lab, "quick.value"), 5 * (1 - exp(-now(lab) / 0.005)), 1e-4);
        assert_near(lab_read(lab, "q.value"), cos(10 * now(lab)), 1e-4);
        assert_near(lab_read(lab, "late.value"), 3 * MAX(now(lab) - 1, 0), 1e-12);
    }
}

static void variables_see_impacts_in_their_own_step(GRand *random)
{
    double height = between(random, 1, 2);
    g_autoptr(Lab) lab = lab_new("%s", "");
    lab_add_body(lab, "floor", vec2(0, -1), lab_box(lab, 4, 1, ""), "'motion': 'static'");
    lab_add_body(lab, "b", vec2(0, height), lab_circle(lab, 0.5, ""), "'mass': 1");
    lab_add(lab, "variable", "way", "'formulas': {'change': 'b.speed'}");
    lab_add(lab, "variable", "impulse", "'formulas': {'change': 'b.fy'}");
    while (lab_step(lab, 1))
        assert_near(lab_read(lab, "impulse.value"), lab_read(lab, "b.py"), 1e-9);
    assert_near(lab_read(lab, "way.value"), height, sqrt(2 * G * height) / 120);
}

static void variable_that_is_too_quick_is_a_fault(void)
{
    g_autoptr(Lab) lab = lab_new("%s", "");
    lab_add(lab, "variable", "q", "'formulas': {'change': '(5 - q)/1e-6'}");
    g_assert_nonnull(strstr(lab_run_to_fault(lab, 1), "q.change: The variable changes too quickly"));
}

static void fields_follow_within_the_step(void)
{
    for (int by_area = 0; by_area < 2; by_area++) {
        g_autoptr(Lab) lab =
            lab_new(NO_GRAVITY "%s", by_area ? "" : ", 'formulas': {'gravity.x': '-2500*p.x'}");
        lab_add(lab, "particle", "p", "'position': [1, 0]");
        if (by_area)
            lab_add(lab, "area", "well",
                    "'kind': 'push', 'shape': {'type': 'circle', 'radius': 50}, 'formulas': "
                    "{'acceleration.x': '-2500*p.x'}");
        while (lab_step(lab, 0.5))
            assert_near(lab_read(lab, "p.x"), cos(50 * now(lab)), 2e-3);
    }
}

static void hardening_spring_keeps_its_energy(void)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add(lab, "particle", "p", "'position': [6, 0]");
    lab_add(lab, "spring", "s", "'b': 'p', 'length': 5, 'formulas': {'constant': '10 + 50*s.extension^2'}");
    while (lab_step(lab, 5)) {
        double square = pow(lab_read(lab, "s.extension"), 2);
        assert_within_share(lab_read(lab, "p.kinetic_energy") + 5 * square + 12.5 * square * square, 17.5,
                            2e-3);
    }
}

static void force_from_a_total_does_not_lag(void)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add(lab, "particle", "p", "'position': [1, 0]");
    lab_add(lab, "group", "g", "'members': ['p']");
    push_by(lab, "p", "-9*g.center_x");
    while (lab_step(lab, 5))
        assert_near(lab_read(lab, "p.x"), cos(3 * now(lab)), 2e-3);
}

static void winch_moves_its_load(GRand *random)
{
    double pull = between(random, -1, 1);
    g_autoptr(Lab) lab = lab_new("%s", "");
    lab_add(lab, "particle", "p", "'position': [0, -3]");
    lab_add(lab, g_rand_boolean(random) ? "rod" : "rope", "cord",
            "'b': 'p', 'formulas': {'length': '3 - %.17g*time^2/2'}", pull);
    while (lab_step(lab, 2))
        assert_near(lab_read(lab, "p.vy"), pull * now(lab), 2e-3);
    assert_within_share(lab_read(lab, "cord.tension"), G + pull, 1e-3);
}

static void whirl_is_quickened_by_reeling_but_not_by_a_jump(void)
{
    static const char *const lengths[] = {"if(time > 1.004, 1, 2)", "2 - time/2"};
    for (int reels = 0; reels < 2; reels++) {
        g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
        lab_add(lab, "particle", "p", "'position': [2, 0], 'velocity': [0, 2]");
        lab_add(lab, "rod", "rod", "'b': 'p', 'formulas': {'length': '%s'}", lengths[reels]);
        lab_run(lab, 2);
        assert_near(lab_read(lab, "rod.distance"), 1, 1e-4);
        assert_near(lab_read(lab, "world.angular_momentum"), reels ? 4 : 2, 1e-4);
    }
}

/* x″ = −30·(x − drive) − x′, whose steady swing is known. */
static void spring_is_driven_by_its_length(void)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    double size = 0.2 * 30 / hypot(14, 4), lag = atan2(4, 14);
    lab_add(lab, "particle", "p", "'position': [%.17g, 0], 'velocity': [%.17g, 0]", 2 - size * sin(lag),
            4 * size * cos(lag));
    lab_add(lab, "spring", "s",
            "'b': 'p', 'constant': 30, 'damping': 1, 'formulas': {'length': '2 + 0.2*sin(4*time)'}");
    while (lab_step(lab, 3))
        assert_near(lab_read(lab, "p.x"), 2 + size * sin(4 * now(lab) - lag), 5e-4);
}

static void motors_and_anchors_follow_within_the_step(void)
{
    g_autoptr(Lab) lab = lab_new("%s", "");
    lab_add_body(lab, "disc", vec2(0, 0), lab_circle(lab, 1, ""), "%s", "");
    lab_add(lab, "hinge", "h",
            "'b': 'disc', 'motor_max': 1e4, 'formulas': {'motor_speed': '3*sin(2*time)', 'anchor_a.x': '1 - "
            "cos(time)'}");
    while (lab_step(lab, 2)) {
        assert_near(lab_read(lab, "disc.angular_velocity"), 3 * sin(2 * now(lab)), 1e-4);
        assert_near(lab_read(lab, "disc.vx"), sin(now(lab)), 1e-4);
    }
}

static void flipper_turns_about_its_position(void)
{
    g_autoptr(Lab) lab = lab_new("%s", "");
    lab_add_body(lab, "flipper", vec2(1, 2), lab_box(lab, 2, 0.2, "'offset': [1, 0]"),
                 "'motion': 'kinematic', 'formulas': {'angle': 'time'}");
    lab_run(lab, 2);
    assert_near(lab_read(lab, "flipper.angle"), 2, 1e-9);
    g_assert_cmpfloat(vec2_distance(lab_position(lab, "flipper"), vec2(1, 2)), <, 1e-9);
}

static void rocket_burns_its_mass(GRand *random)
{
    double burn = between(random, 1, 2);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add(lab, "variable", "fuel", "'value': 9, 'change': %.17g", -burn);
    lab_add_body(lab, "b", vec2(0, 0), lab_circle(lab, 0.1, ""), "'formulas': {'mass': '1 + fuel'}");
    push_by(lab, "b", "20");
    lab_run(lab, 4);
    assert_near(lab_read(lab, "b.mass"), 10 - 4 * burn, 1e-9);
    assert_within_share(lab_read(lab, "b.vx"), 20 / burn * log(10 / (10 - 4 * burn)), 1e-4);
}

static void platform_carries_its_rider(GRand *random)
{
    const char *quality = any_quality(random);
    double reach = between(random, 0.2, 1);
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", quality);
    lab_add_body(
        lab, "lift", vec2(0, 0), lab_box(lab, 3, 0.2, ""),
        "'motion': 'kinematic', 'formulas': {'x': '%g*max(time - 1, 0)^2', 'velocity.y': 'sin(2*time)'}",
        reach);
    lab_add_body(lab, "b", vec2(0, 0.3), lab_box(lab, 0.4, 0.4, ""), "%s", "");
    while (lab_step(lab, 3)) {
        Vec2 place = {reach * pow(MAX(now(lab) - 1, 0), 2), (1 - cos(2 * now(lab))) / 2};
        g_assert_cmpfloat(vec2_distance(lab_position(lab, "lift"), place), <, 1e-3);
        g_assert_cmpfloat(vec2_distance(lab_position(lab, "b"), vec2_add(place, vec2(0, 0.3))), <,
                          g_str_equal(quality, "fast") ? 0.02 : 1e-3);
    }
}

static void starts_decide_a_joints_length(void)
{
    g_autoptr(Lab) lab = lab_new("%s", "");
    lab_add(lab, "particle", "bob",
            "'formulas': {'position.x': 'L*sin(1)', 'position.y': '-L*cos(1)', 'vx': 'bob.mass - 1'}");
    lab_add(lab, "rod", "rod", "'b': 'bob'");
    lab_add(lab, "variable", "L", "'value': 3");
    lab_add(lab, "variable", "period", "'formulas': {'value': '2*pi*sqrt(rod.length/-world.gravity.y)'}");
    assert_near(lab_read(lab, "period.value"), 2 * G_PI * sqrt(3 / G), 1e-12);
    lab_run(lab, 1);
    assert_near(vec2_length(lab_position(lab, "bob")), 3, 1e-4);
    g_assert_cmpfloat(lab_read(lab, "bob.x"), <, 0);
    g_autoptr(Scene) frame = simulation_dup_frame_scene(lab_simulation(lab));
    g_assert_null(scene_find(frame, "bob")->formulas);
}

static void edits_reach_formulas_at_once(void)
{
    g_autoptr(Lab) lab = lab_new("'formulas': {'gravity.y': '-g'}");
    lab_add(lab, "variable", "g", "'value': 2");
    lab_add(lab, "particle", "p", "%s", "");
    lab_run(lab, 1);
    lab_set(lab, "g.value", "=time");
    assert_near(lab_read(lab, "world.gravity.y"), -1, 1e-12);
    lab_run(lab, 2);
    lab_set(lab, "g.value", "0");
    lab_run(lab, 3);
    assert_near(lab_read(lab, "p.vy"), -3.5, 1e-9);
}

static void faults_name_the_object_the_key_and_the_cause(void)
{
    static const char *const cases[][3] = {
        {"mass", "2*(time", "p.mass: A “)” is missing"},
        {"mass", "bal.y", "p.mass: No object has the id “bal”"},
        {"mass", "m*2", "p.mass: There is no variable “m”"},
        {"mass", "1 + t", "called “time”"},
        {"mass", "p.mass + 1", "p.mass: The formula depends on itself"},
        {"mass", "1 - time", "p.mass: It must be greater than 0"},
        {"mass", "1/p.x", "p.mass: The formula gives no finite number"},
        {"mass", "world.time_scale", "only for looks"},
        {"mas", "1", "Did you mean “mass”"},
        {"position", "1", "is a vector"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Lab) lab = lab_new("%s", "");
        lab_add(lab, "particle", "p", "'formulas': {'%s': '%s'}", cases[i][0], cases[i][1]);
        const char *message = lab_run_to_fault(lab, 2);
        if (strstr(message, cases[i][2]) == NULL)
            g_error("%s gave: %s", cases[i][1], message);
        g_assert_cmpstr(simulation_faulty_object(lab_simulation(lab))->id, ==, "p");
        lab_set(lab, "p.formulas", "{}");
        lab_run(lab, 2.5);
    }
}

/* Each doubles the one before by naming it twice, which must not double the work. */
static void long_chains_are_quick_or_refused(void)
{
    for (int length = 90; length < 200; length += 90) {
        g_autoptr(Lab) lab = lab_new("%s", "");
        lab_add(lab, "variable", "v0", "'value': 1");
        for (int i = length; i > 0; i--)
            lab_add(lab, "variable", lab_text(lab, "v%d", i), "'formulas': {'value': 'v%d + v%d'}", i - 1,
                    i - 1);
        g_assert_true((strstr(lab_run_to_fault(lab, 0.1), "in a row") != NULL) == (length > 100));
        if (length < 100)
            g_assert_cmpfloat(lab_read(lab, "v90.value"), ==, ldexp(1, 90));
    }
}

static const char *formula_of(const Scene *scene, const char *name)
{
    Path path;
    g_assert_true(path_resolve(scene, name, &path, NULL));
    return path_formula(&path);
}

static void names_follow_their_objects(void)
{
    g_autoptr(Lab) lab = lab_new("%s", "");
    lab_add(lab, "variable", "m", "'value': 1");
    lab_add(lab, "particle", "p", "'formulas': {'mass': 'm + p.radius/5 cm + max(m,time)'}");
    lab_add(lab, "rule", "r",
            "'when': 'p.y < -m', 'do': [{'set': 'm.value', 'to': 'm + 1'}, {'remove': 'p'}]");
    g_autoptr(Scene) scene = scene_copy(simulation_scene(lab_simulation(lab)));
    g_auto(GStrv) users = scene_dup_formula_users(scene, (const char *[]){"m", NULL});
    g_assert_cmpstrv(users, ((const char *[]){"p", "r", NULL}));

    g_assert_true(scene_rename(scene, "m", "time", NULL) && scene_rename(scene, "p", "Bob's", NULL));
    g_assert_cmpstr(formula_of(scene, "Bob's.mass"), ==, "'time' + 'Bob''s'.radius/5 cm + max('time',time)");
    g_assert_cmpstrv(
        scene_find(scene, "r")->rule.actions,
        ((const char *[]){"set", "time.value", "'time' + 1", "", "remove", "Bob's", "", "", NULL}));

    g_autoptr(Scene) fragment = scene_extract(scene, (const char *[]){"Bob's", NULL});
    g_auto(GStrv) pasted = scene_paste(scene, fragment);
    g_assert_cmpstr(formula_of(scene, "Bob's1.mass"), ==,
                    "'time' + 'Bob''s1'.radius/5 cm + max('time',time)");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/formulas/typed-spring-and-damper", typed_spring_and_damper, 6);
    lab_add_sweep("/formulas/typed-law-between-two", typed_law_between_two_keeps_momentum_and_energy, 3);
    g_test_add_func("/formulas/typed-torsion", typed_torsion_keeps_energy);
    g_test_add_func("/formulas/variables-integrate", variables_integrate);
    g_test_add_func("/formulas/variables-solve", variables_solve_their_equations);
    lab_add_sweep("/formulas/variables-see-impacts", variables_see_impacts_in_their_own_step, 6);
    g_test_add_func("/formulas/variable-too-quick", variable_that_is_too_quick_is_a_fault);
    g_test_add_func("/formulas/fields", fields_follow_within_the_step);
    g_test_add_func("/formulas/hardening-spring", hardening_spring_keeps_its_energy);
    g_test_add_func("/formulas/totals", force_from_a_total_does_not_lag);
    lab_add_sweep("/formulas/winch", winch_moves_its_load, 6);
    g_test_add_func("/formulas/whirl", whirl_is_quickened_by_reeling_but_not_by_a_jump);
    g_test_add_func("/formulas/driven-length", spring_is_driven_by_its_length);
    g_test_add_func("/formulas/motors-and-anchors", motors_and_anchors_follow_within_the_step);
    g_test_add_func("/formulas/flipper", flipper_turns_about_its_position);
    lab_add_sweep("/formulas/rocket", rocket_burns_its_mass, 3);
    lab_add_sweep("/formulas/platform", platform_carries_its_rider, 6);
    g_test_add_func("/formulas/starts", starts_decide_a_joints_length);
    g_test_add_func("/formulas/edits", edits_reach_formulas_at_once);
    g_test_add_func("/formulas/faults", faults_name_the_object_the_key_and_the_cause);
    g_test_add_func("/formulas/long-chains", long_chains_are_quick_or_refused);
    g_test_add_func("/formulas/names-follow", names_follow_their_objects);
    return g_test_run();
}
