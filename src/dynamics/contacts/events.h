/* Telling when bodies meet and part. */
#pragma once

#include "dynamics/state/state.h"

void events_note_pair(World *world, const Pair *pair, const Contact *contact);
void events_note_impact(World *world, WorldEvent event);

/* A sensor's pair came to touch inside the slice, whether or not it still does. */
void events_note_crossing(World *world, const Pair *pair, Vec2 point, Vec2 normal, double speed);

/* Turns the step's meetings of pieces into events between bodies. */
void events_publish(World *world);

/* For one that is removed. A removed body keeps its slot for as long as an event names it. */
void events_forget_joint(World *world, JointIndex joint);
