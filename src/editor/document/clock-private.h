/* What the clock is made of, for clock.c and clock-play.c alone. */
#pragma once

#include "editor/document/clock.h"

enum {
    /* Below GDK's redraw, so that input and drawing always come first. */
    CLOCK_PRIORITY = G_PRIORITY_DEFAULT_IDLE,
    IDLE_SLICE = 15 * G_TIME_SPAN_MILLISECOND,
};

typedef struct {
    gint64 since;
    gint64 stepping; /* how much of the time since then went into steps */
    int steps;
    double real_speed;
    double step_seconds;
} Speedometer;

struct _CaromClock {
    GObject parent_instance;

    Timeline *timeline;
    size_t budget;
    int threads;

    bool playing, reverse, slow, lagging;
    double speed;
    gint64 last_tick, last_blend;
    double owed; /* steps that are due */
    Speedometer meter;

    bool looking_back;
    int present; /* where looking back began */
    bool resumes;

    int search_direction; /* 0 unless an impact is being searched for */
    int search_origin;

    Condition *condition;
    bool condition_held;

    guint ticker, announcer, worker; /* sources */
    uint64_t announced_revision;
    int announced_divergence;
};

typedef enum {
    PROP_PLAYING = 1,
    PROP_REVERSE,
    PROP_SPEED,
    PROP_SLOW,
    PROP_RECORDING,
    PROP_LOOKING_BACK,
    PROP_LAGGING,
    PROP_PAUSES,
    PROP_COUNT,
} ClockProperty;

/* Notifies the property, and returns true, if that changes the flag. */
bool clock_set_flag(CaromClock *self, bool *flag, bool value, ClockProperty property);

/* Takes the message. */
void clock_give_notice(CaromClock *self, char *message);

void clock_set_motion(CaromClock *self, bool playing, bool reverse);
void clock_restart_meter(CaromClock *self);
