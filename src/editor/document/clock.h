/* Plays a timeline in real time from the main loop, and does its background work while idle.
 *
 * Properties, all notified: "playing", "reverse", "speed", "slow", "recording", "looking-back",
 * "lagging" and "has-pause-condition".
 *
 * Signals:
 *   "changed" ()                     there is something new to draw, whoever changed the timeline;
 *                                    at most once a turn of the main loop
 *   "notice" (const char *message)   for a toast: why it paused by itself, or that a recording differs */
#pragma once

#include "simulation/timeline/timeline.h"
#include "simulation/watch/condition.h"

#include <glib-object.h>

#define CLOCK_SLOWEST 0.01
#define CLOCK_FASTEST 8.0

#define CAROM_TYPE_CLOCK (carom_clock_get_type())
G_DECLARE_FINAL_TYPE(CaromClock, carom_clock, CAROM, CLOCK, GObject)

/* The clock owns its timeline, so that whoever holds the clock can rely on it. */
CaromClock *carom_clock_new(Timeline *timeline);
Timeline *carom_clock_get_timeline(CaromClock *self);

/* For New and Open. Pauses, and frees the old timeline. The budget and threads carry over. */
void carom_clock_take_timeline(CaromClock *self, Timeline *timeline);

void carom_clock_set_budget(CaromClock *self, size_t bytes);
void carom_clock_set_threads(CaromClock *self, int threads);

/* Playing runs forward unless "reverse" is set; pausing clears that. */
void carom_clock_set_playing(CaromClock *self, bool playing);
bool carom_clock_get_playing(CaromClock *self);
void carom_clock_play_reverse(CaromClock *self);
bool carom_clock_get_reverse(CaromClock *self);

/* Multiplies the world's time scale. */
void carom_clock_set_speed(CaromClock *self, double speed);
double carom_clock_get_speed(CaromClock *self);

/* A tenth of the speed while it is on. */
void carom_clock_set_slow(CaromClock *self, bool slow);
bool carom_clock_get_slow(CaromClock *self);
double carom_clock_get_effective_speed(CaromClock *self);

void carom_clock_set_recording(CaromClock *self, bool recording);
bool carom_clock_get_recording(CaromClock *self);

/* These pause. What is quick is done before they return, and the rest between redraws. */
void carom_clock_seek(CaromClock *self, int step);  /* to a recorded step */
void carom_clock_step(CaromClock *self, int steps); /* either way, and on past the end */
void carom_clock_seek_impact(CaromClock *self, const char *const *ids, int direction);

/* Turning it on pauses; turning it off returns to the frame it began on, and plays again if it was. */
void carom_clock_set_looking_back(CaromClock *self, bool looking_back);
bool carom_clock_get_looking_back(CaromClock *self);

/* Takes the condition, or NULL. Playing pauses on each frame at which it becomes true. */
void carom_clock_pause_when(CaromClock *self, Condition *condition);
const Condition *carom_clock_get_pause_condition(CaromClock *self);

/* Measured over the last half second of playing. "lagging" is on while the speed falls well short. */
double carom_clock_get_real_speed(CaromClock *self);
double carom_clock_get_step_seconds(CaromClock *self);
bool carom_clock_get_lagging(CaromClock *self);
