/* Tells what a run has done of its own from what the user has. */
#include "config.h"

#include "editor/document/run-acts.h"

#include "editor/document/selection.h"
#include "scene/path.h"
#include "scene/references.h"

#include <glib/gi18n-lib.h>

static void take_value(Scene *draft, const Operation *operation)
{
    if (operation->kind == OPERATION_SET && scene_find(draft, operation->id))
        object_set(scene_alter(draft, operation->id), operation->key, operation->after, NULL);
}

void scene_take_acts(Scene *draft, Timeline *timeline)
{
    const Simulation *frame = timeline_simulation(timeline);
    if (!simulation_has_acted(frame) || simulation_step_number(frame) == 0)
        return;
    const Scene *run = simulation_scene(frame);
    g_autoptr(Edit) acts = edit_between("", timeline_authored_scene(timeline), run);
    for (int i = 0; i < edit_count(acts); i++)
        take_value(draft, edit_operation(acts, i));
    for (int i = 0; i < scene_count(run); i++)
        if (is_copy_in_run(draft, frame, scene_object(run, i)->id))
            scene_add(draft, object_ref(scene_object(run, i)));
}

bool is_copy_in_run(const Scene *scene, const Simulation *frame, const char *id)
{
    return simulation_is_copy(frame, id) && !scene_find(scene, id);
}

bool operation_is_motion(const Operation *operation)
{
    return operation->kind == OPERATION_SET && operation->effect == EFFECT_STATE;
}

const char *edit_find_altered_copy(const Edit *edit, const Scene *scene, const Simulation *frame)
{
    for (int i = 0; i < edit_count(edit); i++) {
        const Operation *operation = edit_operation(edit, i);
        if (operation->kind == OPERATION_SET && !operation_is_motion(operation) &&
            is_copy_in_run(scene, frame, operation->id))
            return operation->id;
    }
    return NULL;
}

static bool refuse_copy(const Simulation *frame, const char *id, GError **error)
{
    const Object *original = simulation_original_of(frame, id);
    if (!original)
        return scene_fail(error, SCENE_ERROR_BAD_REFERENCE, _("“%s” is a copy that lasts only for this run."),
                          id);
    return scene_fail(error, SCENE_ERROR_BAD_REFERENCE,
                      _("“%s” is a copy that lasts only for this run. Use its template, “%s”."), id,
                      original->id);
}

bool edit_check_names_no_copy(const Edit *edit, const Scene *draft, const Scene *scene,
                              const Simulation *frame, GError **error)
{
    for (int i = 0; simulation_has_acted(frame) && i < edit_count(edit); i++) {
        const Operation *operation = edit_operation(edit, i);
        bool is_copy = is_copy_in_run(scene, frame, operation->id);
        if (is_copy && operation->kind == OPERATION_RENAME)
            return refuse_copy(frame, operation->id, error);
        const Object *object = is_copy ? NULL : scene_find(draft, operation->id);
        g_auto(GStrv) named = object ? object_dup_references(object) : NULL;
        for (GStrv id = named; id && *id; id++)
            if (is_copy_in_run(scene, frame, *id))
                return refuse_copy(frame, *id, error);
    }
    return true;
}

static bool sets_changed_value(const Operation *operation, const Scene *scene)
{
    const Object *object = scene_find(scene, operation->id);
    Path path;
    if (operation->kind != OPERATION_SET || !object || !path_resolve_in(object, operation->key, &path, NULL))
        return false;
    g_autoptr(GVariant) authored = path_get(&path);
    return !value_equal(authored, operation->before);
}

Edit *edit_select_for_run(const Edit *edit, const Scene *scene, const Simulation *frame)
{
    Edit *chosen = edit_new(edit_name(edit));
    for (int i = 0; simulation_has_acted(frame) && i < edit_count(edit); i++) {
        const Operation *operation = edit_operation(edit, i);
        if (!operation_is_motion(operation) &&
            (is_copy_in_run(scene, frame, operation->id) || sets_changed_value(operation, scene)))
            edit_append(chosen, operation);
    }
    return chosen;
}

bool edit_removes_what_run_changed(const Edit *edit, Timeline *timeline)
{
    const Simulation *frame = timeline_simulation(timeline);
    for (int i = 0; simulation_has_acted(frame) && i < edit_count(edit); i++) {
        const Operation *operation = edit_operation(edit, i);
        if (operation->kind != OPERATION_REMOVE)
            continue;
        const Object *authored = scene_find(timeline_authored_scene(timeline), operation->id);
        const Object *present = scene_find(simulation_scene(frame), operation->id);
        if (authored && (!present || !object_equal(authored, present)))
            return true;
    }
    return false;
}

void scene_remove_copies(Scene *draft, const Scene *scene, const Simulation *frame)
{
    g_autoptr(Selection) copies = selection_new(NULL);
    for (int i = 0; i < scene_count(draft); i++)
        if (is_copy_in_run(scene, frame, scene_object(draft, i)->id))
            selection_add(copies, scene_object(draft, i)->id);
    if (selection_count(copies) > 0)
        scene_remove_with_dependants(draft, selection_ids(copies));
}
