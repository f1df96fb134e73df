/* What a long recording costs in memory, seeking and stepping, in units of the same scene's step.
 *
 *     bench-timeline [MINUTES [BODIES]] */
#include "usage.h"

#include "simulation/recording/recording.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    RATE = 60,
    SEEKS = 60,
    ROUNDS = 3,
    BACKWARD_STEPS = 1000,
    OVERHEAD_STEPS = 1300,
};

/* A turning drum, a third full of boxes and circles, in which nothing ever comes to rest. */
static Scene *build_drum(int bodies)
{
    Scene *scene = scene_new();
    scene_alter(scene, WORLD_ID)->world.quality = QUALITY_FAST;
    int side = (int)ceil(sqrt(bodies));
    double radius = 0.45 * side;

    Object *drum = object_new("body", "drum");
    drum->body.parameters.motion = MOTION_KINEMATIC;
    drum->body.start.angular_velocity = 0.3;
    for (int i = 0; i < 8; i++) {
        Shape *wall = &object_add_shape(drum, SHAPE_BOX)->shape;
        wall->angle = i * G_PI / 4;
        wall->offset = rotation_apply(rotation_from_angle(wall->angle), vec2(radius + 1, 0));
        wall->size = vec2(2, radius + 2);
    }
    scene_add(scene, drum);

    for (int i = 0; i < bodies; i++) {
        g_autofree char *id = g_strdup_printf("body%d", i);
        Object *body = object_new("body", id);
        Shape *shape = &object_add_shape(body, i % 2 == 0 ? SHAPE_BOX : SHAPE_CIRCLE)->shape;
        shape->size = vec2(0.45, 0.45);
        shape->radius = 0.25;
        int row = i / side, column = i % side;
        body->body.start.position = vec2(0.55 * (column - side / 2.0), 0.55 * (row - side / 2.0));
        scene_add(scene, body);
    }
    return scene;
}

/* The best of several rounds, turn about, against stepping the same frames with no timeline. */
static void measure_seeks(Timeline *timeline)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double worst = 0, sum = 0;
    int end = timeline_end(timeline);
    for (int i = 0; i < SEEKS; i++) {
        /* Consecutive offsets, so that one lands just short of a keyframe whatever their spacing. */
        int target = (g_rand_int_range(random, 0, end / 1664) * 1664 + 1663 - i) % end;
        double seek = INFINITY, step = INFINITY;
        timeline_seek(timeline, MAX(target - 200, 0));
        for (int round = 0; round < ROUNDS; round++) {
            g_autoptr(Timeline) trial = timeline_copy(timeline);
            double start = cpu_seconds();
            timeline_seek(trial, target);
            seek = fmin(seek, cpu_seconds() - start);

            timeline_seek(trial, target - 30);
            g_autoptr(Simulation) plain = simulation_copy(timeline_simulation(trial));
            start = cpu_seconds();
            for (int k = 0; k < 30; k++)
                simulation_step(plain);
            step = fmin(step, (cpu_seconds() - start) / 30);
        }
        worst = fmax(worst, seek / step);
        sum += seek / step;
    }
    printf("seek                %.1f steps at worst, %.1f on average (target: 60)\n", worst, sum / SEEKS);
}

static void measure_backward(Timeline *timeline)
{
    int from = timeline_end(timeline) / 4 + BACKWARD_STEPS;
    double backward = 0, forward = 0;
    timeline_seek(timeline, from);
    for (int step = from; step > from - BACKWARD_STEPS;) {
        double start = cpu_seconds();
        for (int i = 0; i < 100; i++)
            timeline_seek(timeline, --step);
        backward += cpu_seconds() - start;

        g_autoptr(Simulation) plain = simulation_copy(timeline_simulation(timeline));
        start = cpu_seconds();
        for (int i = 0; i < 100; i++)
            simulation_step(plain);
        forward += cpu_seconds() - start;
    }
    printf("step backwards      %.2f steps a frame (target: 2)\n", backward / forward);
}

/* Against the bare world, step by step in turn, so that both meet the same machine. */
static void measure_overhead(const Scene *scene)
{
    g_autoptr(Timeline) timeline = timeline_new(scene);
    timeline_seek(timeline, 10 * RATE);
    g_autoptr(World) world = world_copy(simulation_world(timeline_simulation(timeline)));
    double recorded = 0, bare = 0;
    for (int step = 0; step < OVERHEAD_STEPS; step++) {
        double start = cpu_seconds();
        timeline_step(timeline);
        double middle = cpu_seconds();
        world_step(world);
        recorded += middle - start;
        bare += cpu_seconds() - middle;
    }
    printf("recording adds      %.1f%% to a step of %.2f ms (target: 5%%)\n", 100 * (recorded / bare - 1),
           1000 * bare / OVERHEAD_STEPS);
}

static void measure_file(const Scene *scene, int bodies)
{
    g_autoptr(Timeline) timeline = timeline_new(scene);
    timeline_seek(timeline, 30 * RATE);
    g_autoptr(GBytes) file = recording_write(timeline, NULL, NULL);
    printf("file                %.2f bytes a body a step, over 30 s\n",
           (double)g_bytes_get_size(file) / bodies / timeline_end(timeline));
}

static void measure_long_run(const Scene *scene, int steps)
{
    double before = peak_megabytes();
    g_autoptr(Timeline) timeline = timeline_new(scene);
    int least_awake = G_MAXINT;
    while (timeline_position(timeline) < steps) {
        timeline_step(timeline);
        least_awake =
            MIN(least_awake, world_cost(simulation_world(timeline_simulation(timeline))).awake_bodies);
    }
    measure_backward(timeline);
    printf("%d steps         at least %d bodies awake\n", steps, least_awake);
    printf("memory              %.0f MB counted, %.0f MB more resident at the peak (budget: %d)\n",
           (double)timeline_bytes(timeline) / 1e6, peak_megabytes() - before,
           TIMELINE_DEFAULT_BUDGET / 1000000);
    measure_seeks(timeline);
}

int main(int argc, char **argv)
{
    int minutes = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 10;
    int bodies = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 1000;
    g_autoptr(Scene) scene = build_drum(MAX(bodies, 1));
    setvbuf(stdout, NULL, _IOLBF, 0);
    measure_long_run(scene, MAX(minutes, 1) * 60 * RATE);
    measure_overhead(scene);
    measure_file(scene, bodies);
    return 0;
}
