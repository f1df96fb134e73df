/* Keeps keyframes inside a budget by thinning them evenly. */
#include "simulation/timeline/keyframes.h"

#include "simulation/run/simulation-private.h"

enum {
    /* Thinning doubles it. Once doubled, it leaves a seek the time to restore and still cost under 60
     * steps. */
    FIRST_INTERVAL = 26,
    DENSE_SHARE = 12, /* dense keyframes get one part in this many of the budget */
};

static Keyframe *frame_at(const Shelf *shelf, guint index)
{
    return &g_array_index(shelf->frames, Keyframe, index);
}

static void keyframe_clear(gpointer data)
{
    snapshot_unref(((Keyframe *)data)->snapshot);
}

static Shelf shelf_new(void)
{
    Shelf shelf = {g_array_new(FALSE, FALSE, sizeof(Keyframe))};
    g_array_set_clear_func(shelf.frames, keyframe_clear);
    return shelf;
}

/* How many lie at or before `step`. */
static guint shelf_count_until(const Shelf *shelf, int step)
{
    guint low = 0, high = shelf->frames->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (frame_at(shelf, middle)->step <= step)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const Keyframe *shelf_find(const Shelf *shelf, int step)
{
    guint count = shelf_count_until(shelf, step);
    return count > 0 ? frame_at(shelf, count - 1) : NULL;
}

/* Neighbours usually share their scene and blueprint, and then only the first is charged for them. */
static void shelf_charge(Shelf *shelf, guint index)
{
    if (index >= shelf->frames->len)
        return;
    Keyframe *frame = frame_at(shelf, index);
    shelf->bytes -= frame->bytes;
    frame->bytes = snapshot_bytes(frame->snapshot, index > 0 ? frame_at(shelf, index - 1)->snapshot : NULL);
    shelf->bytes += frame->bytes;
}

static void shelf_remove(Shelf *shelf, guint index)
{
    shelf->bytes -= frame_at(shelf, index)->bytes;
    g_array_remove_index(shelf->frames, index);
    shelf_charge(shelf, index);
}

static void shelf_add(Shelf *shelf, const Simulation *simulation, Progress progress)
{
    int step = simulation_step_number(simulation);
    guint index = shelf_count_until(shelf, step - 1);
    if (index < shelf->frames->len && frame_at(shelf, index)->step == step) {
        if (frame_at(shelf, index)->progress.entries >= progress.entries)
            return;
        shelf_remove(shelf, index);
    }
    Keyframe frame = {step, progress, simulation_snapshot(simulation)};
    g_array_insert_val(shelf->frames, index, frame);
    shelf_charge(shelf, index);
    shelf_charge(shelf, index + 1);
}

static void shelf_truncate(Shelf *shelf, int step, guint entries)
{
    while (shelf->frames->len > 0) {
        const Keyframe *last = frame_at(shelf, shelf->frames->len - 1);
        if (last->step <= step && last->progress.entries <= entries)
            break;
        shelf_remove(shelf, shelf->frames->len - 1);
    }
}

void keyframes_init(Keyframes *keyframes)
{
    *keyframes = (Keyframes){.regular = shelf_new(), .dense = shelf_new(), .interval = FIRST_INTERVAL};
}

void keyframes_init_copy(Keyframes *keyframes, const Keyframes *source)
{
    *keyframes = *source;
    keyframes->dense = shelf_new();
    keyframes->regular.frames = shelf_new().frames;
    for (guint i = 0; i < source->regular.frames->len; i++) {
        Keyframe frame = *frame_at(&source->regular, i);
        snapshot_ref(frame.snapshot);
        g_array_append_val(keyframes->regular.frames, frame);
    }
}

void keyframes_clear(Keyframes *keyframes)
{
    g_array_unref(keyframes->regular.frames);
    g_array_unref(keyframes->dense.frames);
}

static size_t dense_budget(const Keyframes *keyframes)
{
    return keyframes->budget / DENSE_SHARE;
}

/* Every other keyframe goes, the oldest first, so that the recent past stays quickest to reach. */
static void thin(Keyframes *keyframes)
{
    Shelf *shelf = &keyframes->regular;
    guint index = 0;
    while (shelf->bytes > keyframes->budget - dense_budget(keyframes)) {
        if (index == shelf->frames->len) {
            /* Step 0 is on every interval, and the starting scene can stand in for it. */
            if (frame_at(shelf, index - 1)->step == 0)
                shelf_remove(shelf, 0);
            else
                keyframes->interval *= 2;
            index = 0;
        } else if (frame_at(shelf, index)->step % (2 * (gint64)keyframes->interval) != 0) {
            shelf_remove(shelf, index);
        } else {
            index++;
        }
    }
    while (keyframes->dense.bytes > dense_budget(keyframes))
        shelf_remove(&keyframes->dense, 0);
}

void keyframes_set_budget(Keyframes *keyframes, size_t budget)
{
    if (budget / 2 > keyframes->budget)
        keyframes->interval = FIRST_INTERVAL;
    keyframes->budget = budget;
    thin(keyframes);
}

size_t keyframes_bytes(const Keyframes *keyframes)
{
    return keyframes->regular.bytes + keyframes->dense.bytes;
}

const Keyframe *keyframes_find(const Keyframes *keyframes, int step)
{
    const Keyframe *regular = shelf_find(&keyframes->regular, step);
    const Keyframe *dense = shelf_find(&keyframes->dense, step);
    return dense != NULL && (regular == NULL || dense->step > regular->step) ? dense : regular;
}

bool keyframes_is_due(const Keyframes *keyframes, int step)
{
    return step % keyframes->interval == 0;
}

void keyframes_add(Keyframes *keyframes, const Simulation *simulation, Progress progress)
{
    if (keyframes->budget == 0)
        return;
    shelf_add(&keyframes->regular, simulation, progress);
    thin(keyframes);
}

int keyframes_plan_dense(Keyframes *keyframes, int target)
{
    Shelf *dense = &keyframes->dense;
    const Keyframe *regular = shelf_find(&keyframes->regular, target);
    shelf_truncate(dense, target, G_MAXUINT);
    while (regular != NULL && dense->frames->len > 0 && frame_at(dense, 0)->step <= regular->step)
        shelf_remove(dense, 0);

    const Keyframe *from = keyframes_find(keyframes, target);
    if (from == NULL)
        return G_MAXINT;
    size_t distance = target - from->step;
    size_t room = (dense_budget(keyframes) - dense->bytes) / snapshot_bytes(from->snapshot, from->snapshot);
    if (distance <= room)
        return 1;
    /* Half of the room is left for the finer replays that each of these gaps will need in turn. */
    return (int)(distance / (room / 2 + 1) + 1);
}

void keyframes_add_dense(Keyframes *keyframes, const Simulation *simulation, Progress progress)
{
    shelf_add(&keyframes->dense, simulation, progress);
    thin(keyframes);
}

void keyframes_truncate(Keyframes *keyframes, int step, guint entries)
{
    shelf_truncate(&keyframes->regular, step, entries);
    shelf_truncate(&keyframes->dense, step, entries);
}
