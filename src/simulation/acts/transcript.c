/* A transcript is the difference between two scenes, and between the parts that their objects play. */
#include "simulation/acts/transcript.h"

#include "formats/carom/edit-json.h"
#include "scene/limits.h"
#include "scene/references.h"

/* Writing */

static void put_unless_empty(json_t *transcript, const char *key, json_t *list)
{
    if (json_array_size(list) > 0)
        json_object_set(transcript, key, list);
    json_decref(list);
}

/* Notes may have been added since, so a place in the list means nothing. Copies go at its end. */
static json_t *describe_changes(const Scene *before, const Scene *after)
{
    g_autoptr(Edit) found = edit_between("", before, after);
    g_autoptr(Edit) edit = edit_new("");
    for (int i = 0; i < edit_count(found); i++) {
        Operation operation = *edit_operation(found, i);
        operation.index = MAX(MAX_OBJECTS - edit_count(found), 0) + i;
        edit_append(edit, &operation);
    }
    return edit_count(edit) > 0 ? edit_to_json(edit) : NULL;
}

static void describe_scene(json_t *transcript, const Scene *before, const Scene *after)
{
    json_t *gone = json_array();
    g_autoptr(GPtrArray) ids = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (int i = 0; i < scene_count(before); i++) {
        const Object *object = scene_object(before, i);
        if (scene_object_in(after, scene_slot_at(before, i)) != object && !scene_find(after, object->id)) {
            json_array_append_new(gone, json_string(object->id));
            g_ptr_array_add(ids, object->id);
        }
    }
    put_unless_empty(transcript, TRANSCRIPT_GONE, gone);

    g_autoptr(Scene) survivors = scene_copy(before);
    scene_remove(survivors, (const char *const *)ids->pdata);
    json_t *edit = describe_changes(survivors, after);
    if (edit != NULL)
        json_object_update_new(transcript, edit);
}

static const char *id_in(const Scene *scene, SceneSlot slot)
{
    return scene_object_in(scene, slot) != NULL ? scene_object_in(scene, slot)->id : NULL;
}

static json_t *describe_copy(const Binding *binding, SceneSlot slot)
{
    const Role *role = script_role(&binding->script, slot);
    return json_pack("[ss?s?o]", id_in(binding->scene, slot), id_in(binding->scene, role->emitter),
                     id_in(binding->scene, role->original), json_from_number(role->end));
}

static void describe_roles(json_t *transcript, const Binding *before, const Binding *after)
{
    json_t *copies = json_array(), *roles = json_array();
    for (int i = 0; i < scene_count(after->scene); i++) {
        SceneSlot slot = scene_slot_at(after->scene, i);
        const Object *object = scene_object(after->scene, i);
        SceneSlot old_slot =
            scene_object_in(before->scene, slot) == object ? slot : scene_slot_of(before->scene, object->id);
        const Role *role = script_role(&after->script, slot), *old = script_role(&before->script, old_slot);
        if (role->is_copy && !old->is_copy)
            json_array_append_new(copies, describe_copy(after, slot));
        if (role->count != old->count || role->progress != old->progress || role->was_true != old->was_true ||
            role->is_removed != old->is_removed)
            json_array_append_new(roles, json_pack("[sifbb]", object->id, role->count, role->progress,
                                                   role->was_true, role->is_removed));
    }
    put_unless_empty(transcript, "copies", copies);
    put_unless_empty(transcript, "states", roles);
}

json_t *transcript_of_step(const Binding *before, const Simulation *simulation)
{
    const Binding *after = simulation->binding;
    if (after == before || !simulation_has_acted(simulation))
        return NULL;
    g_autoptr(json_t) transcript = json_object();
    describe_scene(transcript, before->scene, after->scene);
    describe_roles(transcript, before, after);
    json_t *fired = json_array();
    for (int i = 0; i < simulation_firing_count(simulation); i++)
        json_array_append_new(fired, json_string(simulation_fired_rule(simulation, i)->id));
    put_unless_empty(transcript, "fired", fired);
    return json_object_size(transcript) > 0 ? g_steal_pointer(&transcript) : NULL;
}

/* Following */

static void follow_scene(const json_t *transcript, Scene *scene)
{
    const json_t *gone = json_object_get(transcript, TRANSCRIPT_GONE);
    g_autoptr(GPtrArray) ids = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (size_t i = 0; i < json_array_size(gone); i++)
        if (json_is_string(json_array_get(gone, i)))
            g_ptr_array_add(ids, (gpointer)json_string_value(json_array_get(gone, i)));
    if (ids->len > 0)
        scene_remove_with_dependants(scene, (const char *const *)ids->pdata);
    g_autoptr(Edit) edit = edit_from_json(transcript, NULL);
    if (edit != NULL)
        scene_apply_fitting(scene, edit);
}

static SceneSlot own_slot(const Scene *scene, const char *id)
{
    return MAX(scene_slot_of(scene, id), NO_SLOT);
}

static void follow_copy(json_t *json, Binding *binding)
{
    const Scene *scene = binding->scene;
    SceneSlot slot = own_slot(scene, json_string_value(json_array_get(json, 0)));
    if (slot == NO_SLOT || script_role(&binding->script, slot)->is_copy)
        return;
    Role *role = script_alter_role(&binding->script, slot);
    role->is_copy = true;
    role->emitter = own_slot(scene, json_string_value(json_array_get(json, 1)));
    role->original = own_slot(scene, json_string_value(json_array_get(json, 2)));
    role->end =
        json_is_number(json_array_get(json, 3)) ? json_number_value(json_array_get(json, 3)) : INFINITY;
    list_push(&binding->script.copies, slot);
}

static void follow_state(json_t *json, Binding *binding)
{
    const char *id;
    int count, was_true, is_removed;
    double progress;
    if (json_unpack(json, "[siFbb]", &id, &count, &progress, &was_true, &is_removed) != 0 ||
        own_slot(binding->scene, id) == NO_SLOT)
        return;
    Role *role = script_alter_role(&binding->script, own_slot(binding->scene, id));
    role->count = MAX(count, 0);
    role->progress = CLAMP(progress, -1, 1);
    role->was_true = was_true;
    role->is_removed = is_removed;
}

static void follow_each(const json_t *list, Binding *binding, void (*follow)(json_t *json, Binding *binding))
{
    for (size_t i = 0; i < json_array_size(list); i++)
        follow(json_array_get(list, i), binding);
}

static void follow_firing(json_t *json, Binding *binding)
{
    SceneSlot slot = own_slot(binding->scene, json_string_value(json));
    if (object_as_rule(scene_object_in(binding->scene, slot)) != NULL)
        list_push(&binding->script.firings, slot);
}

void transcript_follow(const json_t *transcript, Simulation *simulation)
{
    forget_firings(simulation);
    if (transcript == NULL)
        return;
    LiveEdit edit = simulation_begin_edit(simulation);
    follow_scene(transcript, edit.scene);
    simulation_end_stored_edit(simulation, edit);
    Binding *binding = simulation->binding;
    follow_each(json_object_get(transcript, "copies"), binding, follow_copy);
    follow_each(json_object_get(transcript, "states"), binding, follow_state);
    follow_each(json_object_get(transcript, "fired"), binding, follow_firing);
}
