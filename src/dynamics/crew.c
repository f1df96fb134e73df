/* Sharing jobs among threads.
 *
 * Nobody waits for a thread to arrive, only for blocks that have been taken, so a thread that the system
 * has put aside costs little. Each starts on its own share, which keeps the same data in the same cache. */
#include "dynamics/crew.h"

#include <stdalign.h>
#include <stdatomic.h>

enum {
    SPINS_BEFORE_YIELDING = 2000
};

/* The blocks from `next` up to `last` in one word, so that taking one is a single exchange. The owner takes
 * from the front and others from the back. */
typedef struct {
    alignas(64) atomic_uint_least64_t blocks;
    Crew *crew;
    GThread *thread;
} Share;

struct Crew {
    CrewJob job;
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

static bool work(Crew *crew, int member)
{
    int done = 0;
    for (int i = 0; i < crew->threads; i++) {
        for (int block = 0; take_block(&crew->shares[(member + i) % crew->threads], i == 0, &block); done++) {
            int begin = crew->begin + block * crew->grain;
            crew->job(crew->world, begin, MIN(begin + crew->grain, crew->end));
        }
    }
    if (done > 0)
        atomic_fetch_sub(&crew->unfinished, done);
    return done > 0;
}

static gpointer serve(gpointer data)
{
    Share *share = data;
    Crew *crew = share->crew;
    for (;;) {
        g_mutex_lock(&crew->lock);
        while (!crew->working && !crew->dismissed)
            g_cond_wait(&crew->called, &crew->lock);
        bool dismissed = crew->dismissed;
        g_mutex_unlock(&crew->lock);
        if (dismissed)
            return NULL;
        for (int spins = 0; crew->working; spin(&spins))
            if (work(crew, (int)(share - crew->shares)))
                spins = 0;
    }
}

Crew *crew_new(int threads)
{
    Crew *crew = g_aligned_alloc0(1, sizeof *crew, alignof(Crew));
    crew->threads = threads;
    crew->shares = g_aligned_alloc0((gsize)threads, sizeof(Share), alignof(Share));
    g_mutex_init(&crew->lock);
    g_cond_init(&crew->called);
    return crew;
}

void crew_free(Crew *crew)
{
    g_mutex_lock(&crew->lock);
    crew->dismissed = true;
    crew->working = false;
    g_cond_broadcast(&crew->called);
    g_mutex_unlock(&crew->lock);
    for (int i = 1; i < crew->threads; i++)
        if (crew->shares[i].thread != NULL)
            g_thread_join(crew->shares[i].thread);
    g_mutex_clear(&crew->lock);
    g_cond_clear(&crew->called);
    g_aligned_free(crew->shares);
    g_aligned_free(crew);
}

/* The threads start with the first job that is worth sharing, so a small world never has any. */
static void call_members(Crew *crew)
{
    for (int i = 1; i < crew->threads && crew->shares[i].thread == NULL; i++) {
        crew->shares[i].crew = crew;
        crew->shares[i].thread = g_thread_new("carom-solver", serve, &crew->shares[i]);
    }
    g_mutex_lock(&crew->lock);
    crew->working = true;
    g_cond_broadcast(&crew->called);
    g_mutex_unlock(&crew->lock);
}

void crew_run(Crew *crew, CrewJob job, World *world, int begin, int end, int grain)
{
    int blocks = (end - begin + grain - 1) / grain;
    if (crew == NULL || blocks < (crew->working ? 2 : 4)) {
        if (begin < end)
            job(world, begin, end);
        return;
    }
    if (!crew->working)
        call_members(crew);

    crew->job = job;
    crew->world = world;
    crew->begin = begin;
    crew->end = end;
    crew->grain = grain;
    crew->unfinished = blocks;
    for (uint64_t i = 0, shares = (uint64_t)crew->threads; i < shares; i++)
        crew->shares[i].blocks = (uint64_t)blocks * i / shares | (uint64_t)blocks * (i + 1) / shares << 32;

    work(crew, 0);
    for (int spins = 0; crew->unfinished > 0;)
        spin(&spins);
}

void crew_rest(Crew *crew)
{
    if (crew != NULL)
        crew->working = false;
}
