/* Inspecting a pair agrees with what the solver did, and free-body diagrams obey Newton. */
#include "formats/files/scene-file.h"
#include "formats/json/json.h"
#include "simulation/inspection/free-body.h"
#include "simulation/inspection/inspection.h"
#include "simulation/run/motion.h"

#define FLOOR                                                                                               \
    "{'id':'floor','type':'body','motion':'static','position':[0,-0.5],'shapes':[{'type':'box','size':[40," \
    "1]}]}"

/* The format gives the inside of a scene's list of objects, with ' for ". */
G_GNUC_PRINTF(2, 3) static Simulation *start(const char *world, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *objects = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *text =
        g_strdup_printf("{'format':'carom-scene','version':1,'world':{%s},'objects':[%s]}", world, objects);
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_strdelimit(text, "'", '"'), strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(Scene) scene = scene_read(bytes, "test", NULL, &error);
    g_assert_no_error(error);
    return simulation_new(scene);
}

static void run(Simulation *simulation, int steps)
{
    for (int i = 0; i < steps; i++)
        simulation_step(simulation);
}

static Inspection *inspect(const Simulation *simulation, const char *a, const char *b)
{
    g_autoptr(GError) error = NULL;
    Inspection *inspection = inspection_new(simulation, a, b, NULL, &error);
    g_assert_no_error(error);
    return inspection;
}

/* A surface comes last, as only a static body may be made of one. */
static const char *const shapes[] = {
    "{'type':'circle','radius':0.5}",
    "{'type':'box','size':[1.2,0.8]}",
    "{'type':'capsule','length':0.8,'radius':0.3}",
    "{'type':'regular','sides':7,'size':[1.2,1]}",
    "{'type':'regular','sides':40,'size':[1.4,1]}",
    "{'type':'polygon','points':[[-0.6,-0.4],[0.7,-0.3],[0.1,0.6]]}",
    "{'type':'polygon','points':[[-0.7,-0.4],[0.7,-0.4],[0.7,0.5],[0,0.1],[-0.7,0.5]]}",
    "{'type':'surface','points':[[-2,0.6],[0,0.2],[2,0.5]]}",
};

static double nearest_miss(const Manifold *manifold, const ManifoldPoint *point)
{
    double miss = INFINITY;
    for (int i = 0; i < manifold->count; i++)
        miss = fmin(miss, vec2_distance(manifold->points[i].position, point->position) +
                              fabs(manifold->points[i].gap - point->gap));
    return miss;
}

/* Returns how many contacts there were to compare. */
static int compare_with_solver(const Simulation *simulation)
{
    const World *world = simulation_world(simulation);
    int compared = 0;
    for (int i = 0; i < world_contact_count(world); i++) {
        ContactReport solved = world_contact(world, i);
        if (!solved.touching || solved.manifold.count == 0)
            continue;
        g_autoptr(Inspection) traced = inspection_new(simulation, piece_owner_id(simulation, solved.piece_a),
                                                      piece_owner_id(simulation, solved.piece_b),
                                                      &(PiecePair){solved.piece_a, solved.piece_b}, NULL);
        g_assert_cmpint(traced->a.piece, ==, solved.piece_a);
        g_assert_cmpint(traced->b.piece, ==, solved.piece_b);
        g_assert_cmpint(traced->route, ==, solved.route);
        g_assert_cmpint(traced->contact_count, >, 0);
        if (solved.route != ROUTE_REUSED && solved.route != ROUTE_ESCAPE)
            g_assert_cmpint(world_trace_pieces(world, solved.piece_a, solved.piece_b, NULL, NULL).count, >,
                            0);

        /* The solver keeps points in single precision, and reused ones lag by what the pair has moved. */
        double lag = world_parameters(world)->quality == QUALITY_FAST ? 0.15 : 2e-3;
        double tolerance = solved.route == ROUTE_REUSED ? lag : 1e-6;
        /* Of two faces that are all but parallel, either may give the normal. */
        g_assert_cmpfloat(vec2_distance(traced->contact_normal, solved.manifold.normal), <=,
                          MAX(tolerance, 1e-4));
        if (traced->a.part_count + traced->b.part_count == 2)
            g_assert_cmpfloat(vec2_distance(traced->contact_normal, traced->separation.normal), <=, 1e-4);
        double impulse = 0;
        for (int k = 0; k < traced->contact_count; k++) {
            g_assert_cmpfloat(nearest_miss(&solved.manifold, &traced->contacts[k].point), <=, tolerance);
            impulse += traced->contacts[k].normal_impulse;
        }
        g_assert_cmpfloat_with_epsilon(impulse, solved.normal_impulse[0] + solved.normal_impulse[1], 1e-9);
        compared++;
    }
    return compared;
}

static void test_trace_is_what_the_solver_used(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (guint lower = 0; lower < G_N_ELEMENTS(shapes); lower++) {
        for (guint upper = 0; upper + 1 < G_N_ELEMENTS(shapes); upper++) {
            int compared = 0;
            for (int round = 0; round < 4; round++) {
                int x = g_rand_int_range(random, -20, 20), turn = g_rand_int_range(random, 0, 628);
                g_autoptr(Simulation) simulation =
                    start(round % 2 ? "'quality':'fast'" : "",
                          "{'id':'a','type':'body','motion':'static','shapes':[%s]},"
                          "{'id':'b','type':'body','position':[%de-2,%s],'angle':%de-2,'shapes':[%s]}",
                          shapes[lower], x, round < 2 ? "0.6" : "1.3", turn, shapes[upper]);
                for (int step = 0; step < 40; step++) {
                    compared += compare_with_solver(simulation);
                    simulation_step(simulation);
                }
            }
            g_assert_cmpint(compared, >, 0);
        }
    }
}

static void test_bounce(void)
{
    g_autoptr(Simulation) simulation = start(
        "'gravity':[0,0]",
        "{'id':'a','type':'body','mass':1,'velocity':[3,0],'shapes':[{'type':'circle','radius':0.5,'"
        "restitution':0.5}]},"
        "{'id':'b','type':'body','mass':2,'position':[1.12,0],'shapes':[{'type':'circle','radius':0.5}]}");
    g_autoptr(Inspection) apart = inspect(simulation, "a", "b");
    g_assert_false(apart->boxes_overlap);
    g_assert_cmpfloat_with_epsilon(apart->separation.distance, 0.12, 1e-12);
    g_assert_cmpint(apart->contact_count, ==, 0);

    run(simulation, 3);
    g_autoptr(Inspection) hit = inspect(simulation, "b", "a");
    g_assert_true(hit->struck);
    g_assert_cmpfloat_with_epsilon(hit->impact_impulse, 3, 1e-6);
    g_assert_cmpfloat_with_epsilon(hit->before.normal_speed, -3, 1e-6);
    g_assert_cmpfloat_with_epsilon(hit->after.normal_speed, 1.5, 1e-6);
    g_assert_cmpfloat_with_epsilon(hit->before.momentum.x, 3, 1e-6);
    g_assert_cmpfloat_with_epsilon(hit->after.momentum.x, 3, 1e-6);
    g_assert_cmpfloat_with_epsilon(hit->before.kinetic_energy, 4.5, 1e-6);
    g_assert_cmpfloat_with_epsilon(hit->after.kinetic_energy, 2.25, 1e-6);
}

static void test_friction_of_a_bounce(void)
{
    g_autoptr(Simulation) simulation = start(
        "'gravity':[0,0]", FLOOR ",{'id':'ball','type':'body','mass':3,'position':[0,0.52],'velocity':[1,-4],"
                                 "'shapes':[{'type':'circle','radius':0.5,'restitution':1}]}");
    run(simulation, 1);
    /* A disc that grips loses a third of its sliding speed. */
    g_autoptr(Inspection) forward = inspect(simulation, "floor", "ball");
    g_assert_cmpfloat_with_epsilon(forward->impact_impulse, 24, 1e-4);
    g_assert_cmpfloat_with_epsilon(forward->impact_friction, -1, 1e-4);
    g_autoptr(Inspection) backward = inspect(simulation, "ball", "floor");
    g_assert_cmpfloat_with_epsilon(backward->impact_friction, -1, 1e-4);
}

static void test_nearest_of_many_pieces(void)
{
    g_autoptr(Simulation) simulation =
        start("", "{'id':'hill','type':'body','motion':'static','shapes':[{'type':'surface','points':[[0,0],["
                  "2,0],[4,1],[6,1],[8,0]]}]},"
                  "{'id':'ball','type':'particle','position':[5,3],'radius':0.5},"
                  "{'id':'peg','type':'particle','position':[9,3],'pinned':true},"
                  "{'id':'bar','type':'link','a':'ball','b':'peg','solid':true},"
                  "{'id':'cord','type':'rope','b':'ball'}");
    g_autoptr(Inspection) inspection = inspect(simulation, "hill", "ball");
    g_assert_cmpint(inspection->a.part, ==, 2);
    g_assert_cmpfloat_with_epsilon(inspection->separation.distance, 1.5, 1e-12);
    g_autoptr(Inspection) link = inspect(simulation, "hill", "bar");
    g_assert_cmpfloat_with_epsilon(link->separation.distance, 2 - link->b.report.convex.radius, 1e-12);

    const char *const refused[][2] = {{"ball", "cord"}, {"ball", "ball"}, {"ball", "hil"}, {"world", "ball"}};
    for (guint i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(inspection_new(simulation, refused[i][0], refused[i][1], NULL, &error));
        g_assert_nonnull(strstr(error->message, refused[i][i < 3]));
    }
}

static void test_saved_pair_reproduces(void)
{
    g_autoptr(Simulation) simulation =
        start("'epa_iterations':7",
              FLOOR ",{'id':'a','type':'body','position':[0,0.6],'angle':0.3,'shapes':[%s]},"
                    "{'id':'b','type':'body','position':[0.2,1.6],'shapes':[%s]}",
              shapes[1], shapes[3]);
    run(simulation, 25);
    g_autoptr(Inspection) original = inspect(simulation, "a", "b");
    g_autoptr(Scene) scene = inspection_dup_scene(original, simulation);
    g_assert_cmpint(scene_count(scene), ==, 2);
    g_assert_cmpint(scene_world(scene)->world.epa_iterations, ==, 7);

    g_autoptr(Simulation) alone = simulation_new(scene);
    g_autoptr(Inspection) again = inspect(alone, "a", "b");
    g_assert_cmpfloat_with_epsilon(again->separation.distance, original->separation.distance, 1e-9);
    g_assert_cmpfloat_with_epsilon(again->after.kinetic_energy, original->after.kinetic_energy, 1e-9);
}

static void test_json(void)
{
    g_autoptr(Simulation) simulation =
        start("", FLOOR ",{'id':'<b>','type':'body','position':[1,0.3],'shapes':[%s]}", shapes[1]);
    g_autoptr(Inspection) inspection = inspect(simulation, "floor", "<b>");
    g_autofree char *text = inspection_to_json(inspection);
    g_autoptr(json_t) json = json_text_parse(text, strlen(text), NULL, NULL);
    int overlapping = 0;
    double distance = -1, depth = -1, x = -1, y = -1;
    const char *id = NULL;
    g_assert_cmpint(json_unpack(json, "{sb sF sF s[FF] s{ss}}", "overlapping", &overlapping, "distance",
                                &distance, "depth", &depth, "normal", &x, &y, "b", "id", &id),
                    ==, 0);
    g_assert_true(overlapping && distance == 0 && x == 0 && y == 1);
    g_assert_cmpfloat_with_epsilon(depth, 0.1, 1e-12);
    g_assert_cmpstr(id, ==, "<b>");
    g_assert_cmpuint(json_array_size(json_object_get(json, "gjk")), ==, inspection->trace->gjk->len);
    g_assert_cmpuint(json_array_size(json_object_get(json, "epa")), >, 0);
    g_assert_cmpuint(json_array_size(json_object_get(json, "contacts")), ==, 2);
}

static GArray *all_forces(const Simulation *simulation)
{
    int count = world_body_count(simulation_world(simulation));
    g_autofree bool *wanted = g_new(bool, count);
    memset(wanted, true, count);
    return free_body_forces(simulation, wanted);
}

static void assert_second_law(const Simulation *simulation, double share)
{
    const World *world = simulation_world(simulation);
    g_autoptr(GArray) forces = all_forces(simulation);
    for (BodyIndex body = 0; body < world_body_count(world); body++) {
        if (!body_is_dynamic(simulation, body))
            continue;
        Vec2 sum = {0, 0};
        double largest = 0;
        for (guint i = 0; i < forces->len; i++) {
            const BodyForce *force = &g_array_index(forces, BodyForce, i);
            sum = vec2_add_scaled(sum, force->force, force->body == body);
            largest = fmax(largest, force->body == body ? vec2_length(force->force) : 0);
        }
        Vec2 expected =
            vec2_scale(simulation_acceleration(simulation, body).linear, world_body_mass(world, body).mass);
        g_assert_cmpfloat(vec2_distance(sum, expected), <=, share * largest);
    }
}

static void test_forces_on_sliding_block(void)
{
    /* Gravity at 30° to the normal stands in for a slope. */
    g_autoptr(Simulation) simulation =
        start("'gravity':[4.905,-8.495709211125343]",
              FLOOR ",{'id':'block','type':'body','mass':2,'position':[0,0.4],'shapes':[%s]}", shapes[1]);
    run(simulation, 30);
    assert_second_law(simulation, 1e-5);

    g_autoptr(GArray) forces = all_forces(simulation);
    const BodyForce *force = &g_array_index(forces, BodyForce, 0);
    g_assert_cmpuint(forces->len, ==, 3);
    g_assert_true(force[0].kind == FORCE_WEIGHT && force[1].kind == FORCE_NORMAL &&
                  force[2].kind == FORCE_FRICTION);
    g_assert_cmpfloat_with_epsilon(vec2_length(force[0].force), 2 * 9.81, 1e-4);
    g_assert_cmpfloat_with_epsilon(force[1].force.y, 2 * 8.4957, 1e-2);
    g_assert_cmpfloat_with_epsilon(force[2].force.x, -0.4 * 2 * 8.4957, 1e-2);
    g_assert_cmpstr(force[1].source, ==, "floor");
}

static void test_forces_of_every_kind(void)
{
    g_autoptr(Simulation) simulation = start(
        "",
        FLOOR
        ",{'id':'ball','type':'body','position':[-5,1],'velocity':[1,0],'shapes':[{'type':'circle','radius':"
        "0.2,'restitution':0.8}]},"
        "{'id':'bob','type':'particle','position':[1,5],'linear_damping':0.5},"
        "{'id':'rod','type':'rod','b':'bob','anchor_a':[0,5]},"
        "{'id':'wheel','type':'body','position':[8,3],'lock_position':true,'shapes':[%s]},"
        "{'id':'raft','type':'body','position':[4,3],'shapes':[%s]},"
        "{'id':'jet','type':'thruster','targets':['raft'],'force':1,'direction':[1,0]},"
        "{'id':'pond','type':'area','kind':'water','position':[4,2],'shape':{'type':'box','size':[4,2]}}",
        shapes[0], shapes[1]);
    for (int step = 0; step < 90; step++) {
        simulation_step(simulation);
        assert_second_law(simulation, 3e-3);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/inspection/trace-is-what-the-solver-used", test_trace_is_what_the_solver_used);
    g_test_add_func("/inspection/bounce", test_bounce);
    g_test_add_func("/inspection/friction-of-a-bounce", test_friction_of_a_bounce);
    g_test_add_func("/inspection/nearest-of-many-pieces", test_nearest_of_many_pieces);
    g_test_add_func("/inspection/saved-pair-reproduces", test_saved_pair_reproduces);
    g_test_add_func("/inspection/json", test_json);
    g_test_add_func("/forces/sliding-block", test_forces_on_sliding_block);
    g_test_add_func("/forces/every-kind", test_forces_of_every_kind);
    return g_test_run();
}
