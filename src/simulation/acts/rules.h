/* Deciding which rules fire. */
#pragma once

#include "simulation/acts/cast.h"

enum {
    MOST_RULE_ROUNDS = 100, /* of rules that set off rules, in one step */
    MOST_TICKS = 1000,      /* of one timer, in one step */
};

/* After a step of `time` seconds. Returns whether any fired. */
bool rules_run(Simulation *simulation, double time);
