/* The threads that share the work of a step, and sleep between steps. */
#pragma once

#include "dynamics/public/world.h"

typedef struct ThreadPool ThreadPool;

/* Works on the items from `begin` up to `end`. */
typedef void (*ParallelJob)(World *world, int begin, int end);

/* The calling thread counts as one of `threads`. */
ThreadPool *thread_pool_new(int threads);
void thread_pool_free(ThreadPool *pool);

/* Runs a job in blocks of `grain` items, and returns when all are done. With no pool, or too few blocks to
 * be worth sharing, it is a plain call. */
void parallel_for(ThreadPool *pool, ParallelJob job, World *world, int begin, int end, int grain);

/* Lets the threads sleep until the next job. */
void thread_pool_park(ThreadPool *pool);
