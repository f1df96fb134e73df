/* Moves a timeline: stepping, seeking, searching for impacts, and the work that is left for idle time. */
#include "simulation/timeline/timeline-private.h"

enum {
    /* A move back of at most so many steps is likely to be followed by more. */
    SHORT_MOVE = 16,
    SEARCH_SECONDS = 60,
};

static bool ghost_is_in_range(const Timeline *timeline)
{
    StepRange range;
    int position = timeline_position(timeline);
    return timeline_ghost_range(timeline, &range) && position >= range.first && position <= range.last;
}

static bool ghost_is_behind(const Timeline *timeline)
{
    return ghost_is_in_range(timeline) &&
           cursor_position(timeline->ghost.cursor) != timeline_position(timeline);
}

const Simulation *timeline_ghost(const Timeline *timeline)
{
    return ghost_is_in_range(timeline) && !ghost_is_behind(timeline) ? timeline->ghost.cursor->simulation
                                                                     : NULL;
}

static void plan_route(Cursor *cursor, int from, int target)
{
    bool stepping_back = target < from && from - target <= SHORT_MOVE;
    cursor->dense_stride = stepping_back ? keyframes_plan_dense(&cursor->branch->keyframes, target) : 0;
}

static void move_ghost(Timeline *timeline)
{
    Cursor *cursor = timeline->ghost.cursor;
    int target = timeline_position(timeline);
    if (cursor_position(cursor) > target)
        plan_route(cursor, cursor_position(cursor), target);
    cursor_approach(cursor, target, false);
    history_sample(timeline->ghost.history, cursor->simulation);
    if (cursor_position(cursor) == target)
        cursor->dense_stride = 0;
}

void timeline_note_move(Timeline *timeline)
{
    g_clear_pointer(&timeline->placing.before, snapshot_unref);
    g_clear_pointer(&timeline->blend.picture, simulation_free);
    timeline->blend.fraction = 1;
    history_show(timeline->history, timeline_position(timeline));
    history_sample(timeline->history, timeline->shown->simulation);
    if (ghost_is_behind(timeline))
        move_ghost(timeline);
    timeline_share_budget(timeline);
    timeline_note_change(timeline);
}

void timeline_step(Timeline *timeline)
{
    timeline_cancel_seek(timeline);
    if (timeline_position(timeline) == timeline_end(timeline))
        timeline_log_held(timeline, timeline->shown);
    cursor_advance(timeline->shown, timeline->recording);
    cursor_settle(timeline->shown);
    timeline_note_move(timeline);
}

/* Seeking */

bool timeline_is_seeking(const Timeline *timeline)
{
    return timeline->seek.target >= 0;
}

int timeline_destination(const Timeline *timeline)
{
    bool known = timeline_is_seeking(timeline) && timeline->seek.direction == 0;
    return known ? timeline->seek.target : timeline_position(timeline);
}

static void forget_seek(Timeline *timeline)
{
    g_strfreev(timeline->seek.ids);
    timeline->seek = (Seek){.target = -1};
}

void timeline_cancel_seek(Timeline *timeline)
{
    const Seek *seek = &timeline->seek;
    Branch *branch = timeline_branch(timeline);
    if (seek->direction != 0 && branch_end(branch) > seek->old_end) {
        branch_truncate(branch, seek->old_end, seek->old_entries);
        history_forget_from(timeline->history, seek->old_end + 1);
        g_clear_pointer(&timeline->seeker, cursor_free);
    }
    forget_seek(timeline);
    /* The seeker may have logged what the user holds at the shown step. */
    cursor_settle(timeline->shown);
}

/* Whether the shown frame is the nearest place from which to step to `target`. */
static bool is_best_start(const Timeline *timeline, int target)
{
    const Keyframe *keyframe = keyframes_find(&timeline_branch(timeline)->keyframes, target);
    int position = timeline_position(timeline);
    int seeker = timeline->seeker != NULL ? cursor_position(timeline->seeker) : -1;
    return position <= target && (keyframe == NULL || keyframe->step < position) &&
           (seeker > target || seeker < position);
}

static void aim(Timeline *timeline, int from, int target)
{
    Branch *branch = timeline_branch(timeline);
    if (is_best_start(timeline, target)) {
        cursor_free(timeline->seeker);
        timeline->seeker = cursor_copy(timeline->shown, branch);
    } else if (timeline->seeker == NULL) {
        timeline->seeker = cursor_new(branch, timeline->shown->threads);
    }
    plan_route(timeline->seeker, from, target);
    timeline->seek.target = target;
    timeline_wake(timeline);
}

void timeline_begin_seek(Timeline *timeline, int step)
{
    timeline_cancel_seek(timeline);
    step = MAX(step, 0);
    if (step != timeline_position(timeline))
        aim(timeline, timeline_position(timeline), step);
}

static void arrive(Timeline *timeline)
{
    Cursor *left = timeline->shown;
    /* The present is where people return to, and with recording off no other keyframe is near it. */
    if (cursor_position(left) == branch_end(left->branch))
        keyframes_add(&left->branch->keyframes, left->simulation, left->progress);

    timeline->shown = timeline->seeker;
    timeline->seeker = left;
    timeline->shown->dense_stride = 0;
    cursor_settle(timeline->shown);
    forget_seek(timeline);
    timeline_note_move(timeline);
}

/* Searching for an impact */

static bool is_among(const Simulation *simulation, BodyIndex body, GStrv ids)
{
    return body != NO_BODY &&
           g_strv_contains((const char *const *)ids, simulation_event_object(simulation, body)->id);
}

static bool has_impact(const Simulation *simulation, GStrv ids)
{
    int count;
    const WorldEvent *events = world_events(simulation->world, &count);
    for (int i = 0; i < count; i++) {
        if (event_is_impact(&events[i], simulation->world) &&
            (is_among(simulation, events[i].body_a, ids) || is_among(simulation, events[i].body_b, ids)))
            return true;
    }
    return false;
}

static bool is_marked_impact(const Branch *branch, int step)
{
    return (branch_summary(branch, step)->marks & MARK_IMPACT) != 0;
}

/* Only marked steps are visited, until the marks run out at the end. */
static void search_on(Timeline *timeline, int from)
{
    const Branch *branch = timeline_branch(timeline);
    int step = from + timeline->seek.direction;
    while (step > 0 && step <= branch_end(branch) && !is_marked_impact(branch, step))
        step += timeline->seek.direction;

    if (step > 0 && step <= timeline->seek.limit) {
        aim(timeline, from, step);
    } else {
        timeline_cancel_seek(timeline);
        timeline_note_change(timeline);
    }
}

void timeline_begin_seek_impact(Timeline *timeline, const char *const *ids, int direction)
{
    timeline_cancel_seek(timeline);
    const Branch *branch = timeline_branch(timeline);
    const WorldParameters *world = &scene_world(simulation_scene(timeline->shown->simulation))->world;
    double horizon = branch_time_at(branch, branch_end(branch)) + SEARCH_SECONDS * world->time_scale;
    timeline->seek = (Seek){
        .direction = direction,
        .ids = ids != NULL && ids[0] != NULL ? g_strdupv((GStrv)ids) : NULL,
        .limit = branch_step_at(branch, horizon),
        .old_end = branch_end(branch),
        .old_entries = branch->log->len,
    };
    search_on(timeline, timeline_position(timeline));
}

static bool ends_search(const Timeline *timeline, int step)
{
    const Branch *branch = timeline_branch(timeline);
    /* Stored poses come with marks but no events, so there any impact has to do. */
    bool any = timeline->seek.ids == NULL || branch_is_on_track(branch, step);
    return is_marked_impact(branch, step) &&
           (any || has_impact(timeline->seeker->simulation, timeline->seek.ids));
}

static void work_on_seek(Timeline *timeline)
{
    Cursor *seeker = timeline->seeker;
    int target = timeline->seek.target;
    bool searching = timeline->seek.direction != 0;
    if (cursor_position(seeker) != target) {
        if (target > branch_end(seeker->branch) && cursor_position(seeker) == branch_end(seeker->branch))
            timeline_log_held(timeline, seeker);
        cursor_approach(seeker, target, timeline->recording || searching);
        history_sample(timeline->history, seeker->simulation);
    }
    if (cursor_position(seeker) != target)
        return;
    if (!searching || ends_search(timeline, target))
        arrive(timeline);
    else
        search_on(timeline, target);
}

void timeline_seek(Timeline *timeline, int step)
{
    timeline_begin_seek(timeline, step);
    while (timeline_is_seeking(timeline))
        work_on_seek(timeline);
}

/* Idle work */

/* Returns false when there is none. */
static bool work_behind_the_frame(Timeline *timeline)
{
    if (ghost_is_behind(timeline))
        move_ghost(timeline);
    else if (history_is_awaited(timeline->history))
        history_work(timeline->history, timeline->shown);
    else if (timeline->ghost.cursor != NULL && history_is_awaited(timeline->ghost.history))
        history_work(timeline->ghost.history, timeline->ghost.cursor);
    else
        return false;
    timeline_note_change(timeline);
    return true;
}

bool timeline_catch_up(Timeline *timeline, gint64 deadline)
{
    do {
        if (timeline_is_seeking(timeline))
            work_on_seek(timeline);
        else if (!work_behind_the_frame(timeline))
            return true;
    } while (g_get_monotonic_time() < deadline);
    return false;
}
