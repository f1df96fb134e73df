/* The scene that the log alone gives, which the run's own leaves once formulas, rules or emitters act. */
#include "simulation/timeline/timeline-private.h"

static void apply_entry(Scene *scene, const Branch *branch, const Entry *entry)
{
    g_autoptr(Edit) amendments = branch_dup_amendments(branch, entry->amendments);
    scene_apply_fitting(scene, entry->input.edit);
    if (amendments != NULL)
        scene_apply_fitting(scene, amendments);
}

static void catch_up(AuthoredScene *authored, const Branch *branch, guint entries)
{
    for (guint i = authored->progress.entries; i < entries; i++) {
        if (branch_entry(branch, i)->input.kind == INPUT_EDIT) {
            apply_entry(authored->scene, branch, branch_entry(branch, i));
            authored->progress.entries = i + 1;
        }
    }
}

void authored_scene_clear(AuthoredScene *authored)
{
    g_clear_pointer(&authored->branch, branch_unref);
    g_clear_pointer(&authored->scene, scene_free);
}

const Scene *timeline_authored_scene(Timeline *timeline)
{
    if (!simulation_has_acted(timeline->shown->simulation))
        return simulation_scene(timeline->shown->simulation);
    AuthoredScene *authored = &timeline->authored;
    Branch *branch = timeline_branch(timeline);
    guint entries = timeline->shown->progress.entries;
    if (authored->branch != branch || authored->progress.amendments != branch->amendments->len ||
        authored->progress.entries > entries) {
        authored_scene_clear(authored);
        *authored =
            (AuthoredScene){branch_ref(branch), scene_copy(branch->start), {0, branch->amendments->len}};
    }
    catch_up(authored, branch, entries);
    return authored->scene;
}

Scene *timeline_dup_final_scene(const Timeline *timeline)
{
    const Branch *branch = timeline_branch(timeline);
    AuthoredScene authored = {.scene = scene_copy(branch->start)};
    catch_up(&authored, branch, branch->log->len);
    return authored.scene;
}
