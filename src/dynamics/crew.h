/* The threads that share the work of a step, and sleep between steps. */
#pragma once

#include "dynamics/world.h"

typedef struct Crew Crew;

/* Works on the items from `begin` up to `end`. */
typedef void (*CrewJob)(World *world, int begin, int end);

/* The calling thread counts as one of `threads`. */
Crew *crew_new(int threads);
void crew_free(Crew *crew);

/* Runs a job in blocks of `grain` items, and returns when all are done. With no crew, or too few blocks to
 * be worth sharing, it is a plain call. */
void crew_run(Crew *crew, CrewJob job, World *world, int begin, int end, int grain);

/* Lets the threads sleep until the next job. */
void crew_rest(Crew *crew);
