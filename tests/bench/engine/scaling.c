/* How Carom's own cost grows: with size, with quality, and not at all with what sleeps. */
#include "carom.h"

#include <stdio.h>
#include <time.h>

enum {
    STEPS = 300,
    ROUNDS = 3,
    PILE = 1
};

typedef struct {
    double milliseconds; /* of processor time, a step */
    double bytes;
} Cost;

static Cost run(World *world, int steps)
{
    clock_t start = clock();
    for (int step = 0; step < steps; step++)
        world_step(world);
    return (Cost){(double)(clock() - start) * 1000 / CLOCKS_PER_SEC / steps, (double)world_cost(world).bytes};
}

static Cost best_of(int kind, double scale, Quality quality, int rounds)
{
    Crowd *crowd = crowd_new(kind, scale);
    Cost best = {INFINITY};
    for (int round = 0; round < rounds; round++) {
        g_autoptr(World) world = crowd_world_new(crowd, quality, false);
        Cost cost = run(world, STEPS);
        best = cost.milliseconds < best.milliseconds ? cost : best;
    }
    crowd_free(crowd);
    return best;
}

static void compare_sleep(void)
{
    Crowd *crowd = crowd_new(PILE, 0.125);
    g_autoptr(World) world = crowd_world_new(crowd, QUALITY_FAST, true);
    Cost awake = run(world, STEPS);
    int steps = STEPS;
    for (; world_cost(world).awake_bodies > 0 && steps < 20 * STEPS; steps++)
        world_step(world);
    printf("500-body pile: %d awake after %d steps, when a step costs %.2g of an awake one\n",
           world_cost(world).awake_bodies, steps, run(world, 100 * STEPS).milliseconds / awake.milliseconds);
    crowd_free(crowd);
}

int main(void)
{
    Cost fast = best_of(PILE, 0.125, QUALITY_FAST, ROUNDS);
    Cost precise = best_of(PILE, 0.125, QUALITY_PRECISE, ROUNDS);
    printf("500-body pile: precise runs %.0f steps a second, and costs %.1f× fast\n",
           1000 / precise.milliseconds, precise.milliseconds / fast.milliseconds);
    compare_sleep();

    for (int kind = 0; kind < CROWD_KINDS; kind++) {
        Crowd *crowd = crowd_new(kind, 1);
        Cost small = best_of(kind, 1, QUALITY_FAST, ROUNDS);
        Cost large = best_of(kind, 10, QUALITY_FAST, 1);
        printf("%-8s ten times the size: %4.1f× the time, %4.1f× the memory; precise costs %.1f× fast\n",
               crowd->name, large.milliseconds / small.milliseconds, large.bytes / small.bytes,
               best_of(kind, 1, QUALITY_PRECISE, 1).milliseconds / small.milliseconds);
        fflush(stdout);
        crowd_free(crowd);
    }
    return 0;
}
