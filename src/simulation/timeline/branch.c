/* Keeps a branch's log and the records that go with it. */
#include "simulation/timeline/branch.h"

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

static gpointer share_inexactness(gconstpointer inexactness, gpointer unused)
{
    return g_atomic_rc_box_acquire((gpointer)inexactness);
}

static void inexactness_unref(gpointer inexactness)
{
    g_atomic_rc_box_release_full(inexactness, (GDestroyNotify)inexactness_clear);
}

Branch *branch_new(const Scene *start)
{
    Branch *branch = g_rc_box_new0(Branch);
    branch->start = scene_copy(start);
    branch->log = g_ptr_array_new_with_free_func(entry_unref);
    branch->amendments = g_ptr_array_new_with_free_func((GDestroyNotify)edit_unref);
    branch->summaries = g_array_new(FALSE, FALSE, sizeof(StepSummary));
    branch->epochs = g_array_new(FALSE, FALSE, sizeof(Epoch));
    branch->worst_steps = g_ptr_array_new_with_free_func(inexactness_unref);
    branch->diverged_at = -1;
    keyframes_init(&branch->keyframes);

    StepSummary first = {.marks = MARK_RECORDED};
    Epoch epoch = {.rate = scene_world(start)->world.rate};
    g_array_append_val(branch->summaries, first);
    g_array_append_val(branch->epochs, epoch);
    return branch;
}

Branch *branch_copy(const Branch *branch)
{
    Branch *copy = g_rc_box_new(Branch);
    *copy = *branch;
    copy->start = scene_copy(branch->start);
    copy->log = g_ptr_array_copy(branch->log, share_entry, NULL);
    copy->amendments = g_ptr_array_copy(branch->amendments, share_edit, NULL);
    copy->summaries = g_array_copy(branch->summaries);
    copy->epochs = g_array_copy(branch->epochs);
    copy->worst_steps = g_ptr_array_copy(branch->worst_steps, share_inexactness, NULL);
    keyframes_init_copy(&copy->keyframes, &branch->keyframes);
    if (copy->track != NULL)
        track_ref(copy->track);
    return copy;
}

Branch *branch_ref(Branch *branch)
{
    return g_rc_box_acquire(branch);
}

static void branch_clear(gpointer data)
{
    Branch *branch = data;
    scene_free(branch->start);
    g_ptr_array_unref(branch->log);
    g_ptr_array_unref(branch->amendments);
    g_array_unref(branch->summaries);
    g_array_unref(branch->epochs);
    g_ptr_array_unref(branch->worst_steps);
    keyframes_clear(&branch->keyframes);
    g_clear_pointer(&branch->track, track_unref);
}

void branch_unref(Branch *branch)
{
    g_rc_box_release_full(branch, branch_clear);
}

int branch_end(const Branch *branch)
{
    return (int)branch->summaries->len - 1;
}

StepSummary *branch_summary(const Branch *branch, int step)
{
    return &g_array_index(branch->summaries, StepSummary, step);
}

const Entry *branch_entry(const Branch *branch, guint index)
{
    return branch->log->pdata[index];
}

static size_t lasting_bytes(const Branch *branch)
{
    return branch->log_bytes + branch->summaries->len * sizeof(StepSummary);
}

void branch_set_budget(Branch *branch, size_t budget)
{
    keyframes_set_budget(&branch->keyframes, budget - MIN(budget, lasting_bytes(branch)));
}

size_t branch_bytes(const Branch *branch)
{
    return lasting_bytes(branch) + keyframes_bytes(&branch->keyframes);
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
    case INPUT_GRAB:
    case INPUT_RELEASE_GRAB:
    case INPUT_PLACE:
    case INPUT_IMPULSE:
        break;
    }
    return MARK_GRAB;
}

void branch_log(Branch *branch, int step, const Input *input)
{
    Entry *entry = g_atomic_rc_box_new(Entry);
    *entry = (Entry){step, *input, branch->amendments->len};
    entry->input.name = g_strdup(input->name);
    entry->input.edit = input->kind == INPUT_EDIT ? edit_ref((Edit *)input->edit) : NULL;
    g_ptr_array_add(branch->log, entry);
    branch->log_bytes += entry_bytes(entry);
    branch_summary(branch, step)->marks |= mark_of(input->kind);
}

static const Epoch *last_epoch(const Branch *branch)
{
    return &g_array_index(branch->epochs, Epoch, branch->epochs->len - 1);
}

static int count_worst_steps(const Branch *branch, int last_step)
{
    int count = (int)branch->worst_steps->len;
    while (count > 0 && ((const Inexactness *)branch->worst_steps->pdata[count - 1])->first_step > last_step)
        count--;
    return count;
}

const Inexactness *branch_worst_step(const Branch *branch, int step)
{
    int count = count_worst_steps(branch, step);
    return count > 0 ? branch->worst_steps->pdata[count - 1] : NULL;
}

/* Each is twice as bad as the last, so there are never more than a few, and a replayed step adds none. */
void branch_note_accuracy(Branch *branch, const Simulation *simulation)
{
    double error = world_error(simulation->world);
    if (error <= 1)
        return;
    branch_summary(branch, simulation->step)->marks |= MARK_INEXACT;
    const Inexactness *worst = branch_worst_step(branch, G_MAXINT);
    if (worst != NULL && (error < 2 * worst->error || worst->first_step >= simulation->step))
        return;
    Inexactness found = {0};
    inexactness_note(&found, simulation);
    if (found.steps > 0)
        g_ptr_array_add(branch->worst_steps, g_atomic_rc_box_dup(sizeof found, &found));
}

void branch_truncate(Branch *branch, int step, guint entries)
{
    while (branch->log->len > entries) {
        branch->log_bytes -= entry_bytes(branch_entry(branch, branch->log->len - 1));
        g_ptr_array_remove_index(branch->log, branch->log->len - 1);
    }
    while (last_epoch(branch)->step > step)
        g_array_set_size(branch->epochs, branch->epochs->len - 1);
    g_array_set_size(branch->summaries, step + 1);
    g_ptr_array_set_size(branch->worst_steps, count_worst_steps(branch, step));
    keyframes_truncate(&branch->keyframes, step, entries);
    branch->track_end = MIN(branch->track_end, step);
    if (branch->diverged_at > step)
        branch->diverged_at = -1;
}

void branch_amend(Branch *branch, const Edit *edit)
{
    scene_apply_fitting(branch->start, edit);
    g_ptr_array_add(branch->amendments, edit_ref((Edit *)edit));
}

Edit *branch_dup_amendments(const Branch *branch, guint known)
{
    if (known == branch->amendments->len)
        return NULL;
    Edit *all = edit_ref(branch->amendments->pdata[known]);
    for (guint i = known + 1; i < branch->amendments->len; i++) {
        g_autoptr(Edit) earlier = all;
        all = edit_merge(earlier, branch->amendments->pdata[i]);
    }
    return all;
}

void branch_set_rate(Branch *branch, int step, double rate)
{
    if (rate == last_epoch(branch)->rate)
        return;
    Epoch epoch = epoch_change_rate(*last_epoch(branch), step, rate);
    g_array_append_val(branch->epochs, epoch);
}

double branch_time_at(const Branch *branch, int step)
{
    const Epoch *epoch = last_epoch(branch);
    while (epoch->step > MAX(step, 0))
        epoch--;
    return epoch_time_at(*epoch, step);
}

int branch_step_at(const Branch *branch, double time)
{
    const Epoch *epoch = last_epoch(branch);
    time = fmax(time, 0);
    while (epoch->time > time)
        epoch--;
    return (int)fmin(epoch->step + round((time - epoch->time) * epoch->rate), G_MAXINT);
}

bool branch_is_on_track(const Branch *branch, int step)
{
    return branch->diverged_at >= 0 && step >= branch->diverged_at && step <= branch->track_end;
}
