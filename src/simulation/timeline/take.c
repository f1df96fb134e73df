/* Keeps a take's log and the records that go with it. */
#include "simulation/timeline/take.h"

static void entry_clear(gpointer data)
{
    Entry *entry = data;
    g_free((char *)entry->input.name);
    if (entry->input.edit != NULL)
        edit_unref((Edit *)entry->input.edit);
}

static void entry_unref(gpointer entry)
{
    g_atomic_rc_box_release_full(entry, entry_clear);
}

static gpointer share_entry(gconstpointer entry, gpointer unused)
{
    return g_atomic_rc_box_acquire((gpointer)entry);
}

static gpointer share_edit(gconstpointer edit, gpointer unused)
{
    return edit_ref((Edit *)edit);
}

/* An estimate, with the allocator's overhead and the values that operations point to. */
static size_t entry_bytes(const Entry *entry)
{
    size_t operations = entry->input.edit != NULL ? edit_count(entry->input.edit) : 0;
    return 2 * sizeof *entry + operations * 4 * sizeof(Operation);
}

Take *take_new(const Scene *start)
{
    Take *take = g_rc_box_new0(Take);
    take->start = scene_copy(start);
    take->log = g_ptr_array_new_with_free_func(entry_unref);
    take->amendments = g_ptr_array_new_with_free_func((GDestroyNotify)edit_unref);
    take->summaries = g_array_new(FALSE, FALSE, sizeof(StepSummary));
    take->epochs = g_array_new(FALSE, FALSE, sizeof(Epoch));
    take->diverged_at = -1;
    keyframes_init(&take->keyframes);

    StepSummary first = {.marks = MARK_RECORDED};
    Epoch epoch = {.rate = scene_world(start)->world.rate};
    g_array_append_val(take->summaries, first);
    g_array_append_val(take->epochs, epoch);
    return take;
}

Take *take_copy(const Take *take)
{
    Take *copy = g_rc_box_new(Take);
    *copy = *take;
    copy->start = scene_copy(take->start);
    copy->log = g_ptr_array_copy(take->log, share_entry, NULL);
    copy->amendments = g_ptr_array_copy(take->amendments, share_edit, NULL);
    copy->summaries = g_array_copy(take->summaries);
    copy->epochs = g_array_copy(take->epochs);
    keyframes_init_copy(&copy->keyframes, &take->keyframes);
    if (copy->track != NULL)
        track_ref(copy->track);
    return copy;
}

Take *take_ref(Take *take)
{
    return g_rc_box_acquire(take);
}

static void take_clear(gpointer data)
{
    Take *take = data;
    scene_free(take->start);
    g_ptr_array_unref(take->log);
    g_ptr_array_unref(take->amendments);
    g_array_unref(take->summaries);
    g_array_unref(take->epochs);
    keyframes_clear(&take->keyframes);
    g_clear_pointer(&take->track, track_unref);
}

void take_unref(Take *take)
{
    g_rc_box_release_full(take, take_clear);
}

int take_end(const Take *take)
{
    return (int)take->summaries->len - 1;
}

StepSummary *take_summary(const Take *take, int step)
{
    return &g_array_index(take->summaries, StepSummary, step);
}

const Entry *take_entry(const Take *take, guint index)
{
    return take->log->pdata[index];
}

static size_t lasting_bytes(const Take *take)
{
    return take->log_bytes + take->summaries->len * sizeof(StepSummary);
}

void take_set_budget(Take *take, size_t budget)
{
    keyframes_set_budget(&take->keyframes, budget - MIN(budget, lasting_bytes(take)));
}

size_t take_bytes(const Take *take)
{
    return lasting_bytes(take) + keyframes_bytes(&take->keyframes);
}

static Marks mark_of(InputKind kind)
{
    switch (kind) {
    case INPUT_EDIT:
        return MARK_EDIT;
    case INPUT_KEY_DOWN:
        return MARK_KEY;
    case INPUT_KEY_UP:
    case INPUT_MOVE_GRAB:
        return 0;
    default:
        return MARK_HAND;
    }
}

void take_log(Take *take, int step, const Input *input)
{
    Entry *entry = g_atomic_rc_box_new(Entry);
    *entry = (Entry){step, *input, take->amendments->len};
    entry->input.name = g_strdup(input->name);
    entry->input.edit = input->kind == INPUT_EDIT ? edit_ref((Edit *)input->edit) : NULL;
    g_ptr_array_add(take->log, entry);
    take->log_bytes += entry_bytes(entry);
    take_summary(take, step)->marks |= mark_of(input->kind);
}

static const Epoch *last_epoch(const Take *take)
{
    return &g_array_index(take->epochs, Epoch, take->epochs->len - 1);
}

void take_truncate(Take *take, int step, guint entries)
{
    while (take->log->len > entries) {
        take->log_bytes -= entry_bytes(take_entry(take, take->log->len - 1));
        g_ptr_array_remove_index(take->log, take->log->len - 1);
    }
    while (last_epoch(take)->step > step)
        g_array_set_size(take->epochs, take->epochs->len - 1);
    g_array_set_size(take->summaries, step + 1);
    keyframes_truncate(&take->keyframes, step, entries);
    take->track_end = MIN(take->track_end, step);
    if (take->diverged_at > step)
        take->diverged_at = -1;
}

void take_amend(Take *take, const Edit *edit)
{
    scene_apply_fitting(take->start, edit);
    g_ptr_array_add(take->amendments, edit_ref((Edit *)edit));
}

Edit *take_dup_amendments(const Take *take, guint known)
{
    if (known == take->amendments->len)
        return NULL;
    Edit *all = edit_ref(take->amendments->pdata[known]);
    for (guint i = known + 1; i < take->amendments->len; i++) {
        g_autoptr(Edit) earlier = all;
        all = edit_merge(earlier, take->amendments->pdata[i]);
    }
    return all;
}

void take_set_rate(Take *take, int step, double rate)
{
    if (rate == last_epoch(take)->rate)
        return;
    Epoch epoch = epoch_change_rate(*last_epoch(take), step, rate);
    g_array_append_val(take->epochs, epoch);
}

double take_time_at(const Take *take, int step)
{
    const Epoch *epoch = last_epoch(take);
    while (epoch->step > MAX(step, 0))
        epoch--;
    return epoch_time_at(*epoch, step);
}

int take_step_at(const Take *take, double time)
{
    const Epoch *epoch = last_epoch(take);
    time = fmax(time, 0);
    while (epoch->time > time)
        epoch--;
    return (int)fmin(epoch->step + round((time - epoch->time) * epoch->rate), G_MAXINT);
}

bool take_is_on_track(const Take *take, int step)
{
    return take->diverged_at >= 0 && step >= take->diverged_at && step <= take->track_end;
}
