/* Sharing jobs among threads.
 *
 * Nobody waits for a thread to arrive, only for blocks that have been taken, so a thread that the system
 * has put aside costs little. Each starts on its own share, which keeps the same data in the same cache. */
#include "dynamics/threads/thread-pool.h"

#include <stdalign.h>
#include <stdatomic.h>

enum {
    SPINS_BEFORE_YIELDING = 2000
};

/* The blocks from `next` up to `last` in one word, so that taking one is a single exchange. The owner takes
 * from the front and others from the back. */
typedef struct {
    alignas(64) atomic_uint_least64_t blocks;
    ThreadPool *pool;
    GThread *thread;
} Share;

struct ThreadPool {
    ParallelJob job;
    World *world;
    int begin, end, grain;
    int threads;
    Share *shares;
    atomic_bool working;
    alignas(64) atomic_int unfinished;
    GMutex lock;
    GCond called;
    atomic_bool dismissed; /* ThreadSanitizer cannot see a GMutex */
};

static void spin(int *spins)
{
    if (++*spins > SPINS_BEFORE_YIELDING)
        g_thread_yield();
#ifdef __SSE2__
    __builtin_ia32_pause();
#endif
}

static bool take_block(Share *share, bool own, int *block)
{
    uint_least64_t seen = atomic_load_explicit(&share->blocks, memory_order_relaxed);
    for (;;) {
        uint32_t next = (uint32_t)seen;
        uint32_t last = (uint32_t)(seen >> 32);
        if (next >= last)
            return false;
        *block = (int)(own ? next : last - 1);
        if (atomic_compare_exchange_weak(&share->blocks, &seen, own ? seen + 1 : seen - ((uint64_t)1 << 32)))
            return true;
    }
}

static bool work(ThreadPool *pool, int member)
{
    int done = 0;
    for (int i = 0; i < pool->threads; i++) {
        for (int block = 0; take_block(&pool->shares[(member + i) % pool->threads], i == 0, &block); done++) {
            int begin = pool->begin + block * pool->grain;
            pool->job(pool->world, begin, MIN(begin + pool->grain, pool->end));
        }
    }
    if (done > 0)
        atomic_fetch_sub(&pool->unfinished, done);
    return done > 0;
}

static gpointer serve(gpointer data)
{
    Share *share = data;
    ThreadPool *pool = share->pool;
    for (;;) {
        g_mutex_lock(&pool->lock);
        while (!pool->working && !pool->dismissed)
            g_cond_wait(&pool->called, &pool->lock);
        bool dismissed = pool->dismissed;
        g_mutex_unlock(&pool->lock);
        if (dismissed)
            return NULL;
        for (int spins = 0; pool->working; spin(&spins))
            if (work(pool, (int)(share - pool->shares)))
                spins = 0;
    }
}

ThreadPool *thread_pool_new(int threads)
{
    ThreadPool *pool = g_aligned_alloc0(1, sizeof *pool, alignof(ThreadPool));
    pool->threads = threads;
    pool->shares = g_aligned_alloc0((gsize)threads, sizeof(Share), alignof(Share));
    g_mutex_init(&pool->lock);
    g_cond_init(&pool->called);
    return pool;
}

void thread_pool_free(ThreadPool *pool)
{
    g_mutex_lock(&pool->lock);
    pool->dismissed = true;
    pool->working = false;
    g_cond_broadcast(&pool->called);
    g_mutex_unlock(&pool->lock);
    for (int i = 1; i < pool->threads; i++)
        if (pool->shares[i].thread != NULL)
            g_thread_join(pool->shares[i].thread);
    g_mutex_clear(&pool->lock);
    g_cond_clear(&pool->called);
    g_aligned_free(pool->shares);
    g_aligned_free(pool);
}

/* The threads start with the first job that is worth sharing, so a small world never has any. */
static void call_members(ThreadPool *pool)
{
    for (int i = 1; i < pool->threads && pool->shares[i].thread == NULL; i++) {
        pool->shares[i].pool = pool;
        pool->shares[i].thread = g_thread_new("carom-solver", serve, &pool->shares[i]);
    }
    g_mutex_lock(&pool->lock);
    pool->working = true;
    g_cond_broadcast(&pool->called);
    g_mutex_unlock(&pool->lock);
}

void parallel_for(ThreadPool *pool, ParallelJob job, World *world, int begin, int end, int grain)
{
    int blocks = (end - begin + grain - 1) / grain;
    if (pool == NULL || blocks < (pool->working ? 2 : 4)) {
        if (begin < end)
            job(world, begin, end);
        return;
    }
    if (!pool->working)
        call_members(pool);

    pool->job = job;
    pool->world = world;
    pool->begin = begin;
    pool->end = end;
    pool->grain = grain;
    pool->unfinished = blocks;
    for (uint64_t i = 0, shares = (uint64_t)pool->threads; i < shares; i++)
        pool->shares[i].blocks = (uint64_t)blocks * i / shares | (uint64_t)blocks * (i + 1) / shares << 32;

    work(pool, 0);
    for (int spins = 0; pool->unfinished > 0;)
        spin(&spins);
}

void thread_pool_park(ThreadPool *pool)
{
    if (pool != NULL)
        pool->working = false;
}
