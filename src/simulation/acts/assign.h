/* Writing what formulas give into a run's scene. */
#pragma once

#include "simulation/acts/cast.h"

/* Gives the properties that change from step to step their numbers for `ahead` seconds past the frame. Only
 * at the frame itself is a number that its property refuses a fault. */
void assign_step(Simulation *simulation, double ahead);

/* Works out all the formulas of the new objects in these slots, and writes them into `scene`: the run's own,
 * during an edit, or a copy of what it started from. Returns whether any differs from what the run has. */
bool assign_starts(Evaluation *evaluation, const IndexList *slots, Scene *scene);

/* Adds what a step adds to each variable. */
void advance_variables(Simulation *simulation, double time);

/* The same for objects that the present edit has added and cast. cast_tidy() must follow for copies. */
void start_objects(Simulation *simulation, const IndexList *slots);

/* For an object that is past its start. */
void drop_start_formulas(Scene *scene, SceneSlot slot, const Program *program);
