/* Scenes and runs that the tests of simulations share. */
#pragma once

#include "simulation/timeline/timeline.h"

/* The insides of a file's `world` and `objects`, with ' for ". */
Scene *sample_scene(const char *world, const char *objects);

/* A ball of restitution 0.8 at a height of 2 m over a floor, with a thruster on Up. */
Scene *sample_drop(void);

/* The edit that sets a property, given as for --set. */
Edit *sample_edit(const Scene *scene, const char *name, const char *value);

/* Give an input at the shown frame, and return whatever future that replaced. */
Future *sample_set(Timeline *timeline, const char *name, const char *value);
Future *sample_key(Timeline *timeline, InputKind kind, const char *key);

double sample_read(const Simulation *simulation, const char *name);

enum {
    BUSY_STEPS = 150,
};

/* Bodies, particles, joints, areas and controls. */
Scene *sample_busy_scene(void);

/* Gives a timeline on that scene the keys, grabs and edits of its present step. */
void sample_busy_inputs(Timeline *timeline);

/* Runs it straight through, and fills in the hash of every frame. */
Timeline *sample_busy_run(size_t budget, uint64_t hashes[BUSY_STEPS + 1]);

#define assert_hash(timeline, hash) g_assert_cmphex(simulation_hash(timeline_simulation(timeline)), ==, hash)
