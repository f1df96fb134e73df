/* A bench for small experiments: objects are written as in a scene file, and values are read by name. */
#pragma once

#include "simulation/run/simulation.h"

#define G 9.81
#define NO_GRAVITY "'gravity': [0, 0]"
#define SLICK "'kinetic_friction': 0"

typedef struct Lab Lab;

/* Text is JSON members with ' for ", as in "'rate': 30". */
Lab *lab_new(const char *world_format, ...) G_GNUC_PRINTF(1, 2);
void lab_free(Lab *lab);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lab, lab_free)

/* Objects are added before anything is run or read. */
void lab_add(Lab *lab, const char *type, const char *id, const char *format, ...) G_GNUC_PRINTF(4, 5);

/* A body of one shape: "'type': 'circle', 'radius': 1". */
void lab_add_body(Lab *lab, const char *id, Vec2 position, const char *shape, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

/* A wide static box whose top is at y = 0. */
void lab_add_floor(Lab *lab, const char *material);

/* Formats text that lasts as long as the lab. */
const char *lab_text(Lab *lab, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *lab_circle(Lab *lab, double radius, const char *material);
const char *lab_box(Lab *lab, double width, double height, const char *material);

Simulation *lab_simulation(Lab *lab);
const World *lab_world(Lab *lab);

/* Takes a step unless `until` seconds have passed: while (lab_step(lab, 2)) … */
bool lab_step(Lab *lab, double until);
void lab_run(Lab *lab, double until);

/* The message of whatever stops the run by then, or "". */
const char *lab_run_to_fault(Lab *lab, double until);

/* As `--set` does, in the middle of the run. */
void lab_set(Lab *lab, const char *name, const char *text);
void lab_press(Lab *lab, const char *key, bool down);

/* "ball.y" */
double lab_read(Lab *lab, const char *name);
Vec2 lab_position(Lab *lab, const char *id);
Vec2 lab_velocity(Lab *lab, const char *id);
int lab_count_events(Lab *lab, WorldEventKind kind);

/* Whether every island was within its tolerance in the last step. */
bool lab_is_exact(Lab *lab);

#define assert_near g_assert_cmpfloat_with_epsilon
#define assert_within_share(got, wanted, share) assert_near(got, wanted, fabs((double)(wanted)) * (share))

/* Registers a test that runs `rounds` times, each with other random numbers. */
typedef void (*Sweep)(GRand *random);
void lab_add_sweep(const char *path, Sweep sweep, int rounds);

#define between g_rand_double_range

static inline const char *any_quality(GRand *random)
{
    return g_rand_boolean(random) ? "fast" : "precise";
}
