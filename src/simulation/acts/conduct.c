/* Starting, stepping and editing a simulation whose scene may act. One that does not pays for a test or two.
 */
#include "scene/poses.h"
#include "simulation/acts/assign.h"
#include "simulation/acts/emitters.h"
#include "simulation/acts/mean-change.h"
#include "simulation/acts/rules.h"
#include "simulation/acts/within-step.h"

/* A start may depend on a value of the world, such as a mass, that depends on another start. */
enum {
    MOST_START_ROUNDS = 4
};

static Simulation *build_cast(const Scene *scene, const Script *script, const Simulation *like)
{
    Binding *binding = binding_new(scene_copy(scene));
    script_copy(&binding->script, script);
    for (int i = 0; i < scene_count(scene); i++)
        cast_resolve(binding, scene_slot_at(binding->scene, i));
    return simulation_new_bound(binding, like);
}

static Simulation *start_acting(Binding *raw, const Simulation *like)
{
    Script *script = &raw->script;
    cast_templates(raw);
    for (int i = 0; i < script->actors.count; i++)
        script_alter_role(script, script->actors.items[i])->is_new = true;

    Simulation *simulation = build_cast(raw->scene, script, like);
    for (int round = 1; script->fault == NULL; round++) {
        g_autoptr(Scene) started = scene_copy(raw->scene);
        g_auto(Evaluation) evaluation = {simulation};
        bool changed = assign_starts(&evaluation, &script->actors, started);
        if (!changed || round == MOST_START_ROUNDS) {
            take_fault(simulation, &evaluation);
            if (round > 1 || evaluation.fault != NULL)
                break;
        }
        Simulation *next = build_cast(started, script, simulation);
        simulation_free(simulation);
        simulation = next;
    }
    for (int i = 0; i < script->actors.count; i++)
        script_alter_role(alter_script(simulation), script->actors.items[i])->is_new = false;
    binding_unref(raw);
    emitters_run(simulation, 0);
    return simulation;
}

Simulation *simulation_new_like(const Scene *scene, const Simulation *like)
{
    Binding *binding = binding_new(scene_copy(scene));
    for (int i = -1; i < scene_count(scene); i++)
        if (object_needs_program(i < 0 ? scene_world(scene) : scene_object(scene, i)))
            cast_object(binding, i < 0 ? WORLD_SLOT : scene_slot_at(binding->scene, i));
    return binding->script.actors.count > 0 ? start_acting(binding, like)
                                            : simulation_new_bound(binding, like);
}

static bool goes_on(const Simulation *simulation)
{
    return script_of(simulation)->fault == NULL && world_blown_up_body(simulation->world) == NO_BODY;
}

/* What changes from step to step is given its value for the middle of each, which is exact to the
 * second order, and then brought up to the frame. */
static void step_acting(Simulation *simulation)
{
    double time = 1 / simulation->epoch.rate;
    forget_firings(simulation);
    bool is_guessed = goes_on(simulation) && foresee_mean_changes(simulation, time);
    if (goes_on(simulation))
        assign_step(simulation, time / 2);
    if (!goes_on(simulation)) {
        simulation_skip_step(simulation);
        return;
    }
    step_with_formulas(simulation);
    if (is_guessed && goes_on(simulation))
        correct_mean_changes(simulation, time);
    if (!goes_on(simulation))
        return;
    advance_variables(simulation, time);
    emitters_run(simulation, time);
    assign_step(simulation, 0);
    if (rules_run(simulation, time) && goes_on(simulation))
        assign_step(simulation, 0);
}

void simulation_step(Simulation *simulation)
{
    /* Formulas that read a force must get a number, for the run to go on from a stored frame. */
    simulation->is_stored = false;
    if (simulation_acts(simulation)) {
        step_acting(simulation);
        return;
    }
    simulation_skip_step(simulation);
    world_step(simulation->world);
}

/* Edits */

static bool has_emitters(const Binding *binding)
{
    for (int i = 0; i < binding->script.actors.count; i++)
        if (object_as_emitter(scene_object_in(binding->scene, binding->script.actors.items[i])) != NULL)
            return true;
    return false;
}

/* An edit may have mended the fault, or have changed what an emitter copies. */
static void recast(Binding *binding, bool all)
{
    Script *script = &binding->script;
    IndexList actors = {0};
    list_copy(&actors, &script->actors);
    for (int i = 0; i < actors.count; i++) {
        const Object *object = scene_object_in(binding->scene, actors.items[i]);
        if (all || object_as_emitter(object) != NULL)
            cast_object(binding, actors.items[i]);
    }
    list_free(&actors);
}

static int compare_ids(gconstpointer a, gconstpointer b, gpointer scene)
{
    return strcmp(scene_object_in(scene, *(const SceneSlot *)a)->id,
                  scene_object_in(scene, *(const SceneSlot *)b)->id);
}

/* Leaves in `added` the slots whose starts have yet to be worked out. */
static void follow_edit(Simulation *simulation, LiveEdit edit, IndexList *added)
{
    Binding *binding = simulation->binding;
    Script *script = &binding->script;
    g_autoptr(GArray) changes = scene_list_changes(edit.scene, edit.mark);
    IndexList changed = {0};
    bool regrouped = false;
    for (const SceneChange *change = (SceneChange *)changes->data;
         change < (SceneChange *)changes->data + changes->len; change++) {
        const Object *after = scene_object_in(edit.scene, change->slot);
        bool stays = change->before != NULL && after != NULL && change->before->class == after->class;
        if (stays && objects_behave_alike(change->before, after) &&
            g_str_equal(change->before->id, after->id))
            continue;
        regrouped |= !stays || object_start(after) == NULL || script_role(script, change->slot)->is_template;
        if (!stays)
            cast_dismiss(binding, change->slot);
        else if (after->enabled && script_role(script, change->slot)->is_removed)
            script_alter_role(script, change->slot)->is_removed = false;
        if (after != NULL &&
            (object_needs_program(after) || script_role(script, change->slot)->program != NULL))
            list_push(&changed, change->slot);
        if (!stays && after != NULL && (object_needs_program(after) || object_is_unresolved(after)))
            list_push(added, change->slot);
    }
    cast_tidy(binding);
    g_qsort_with_data(changed.items, changed.count, sizeof(SceneSlot), compare_ids, edit.scene);
    bool was_faulty = script->fault != NULL;
    g_clear_pointer(&script->fault, g_free);
    g_clear_pointer(&script->culprit, g_free);
    for (int i = 0; i < changed.count; i++)
        cast_object(binding, changed.items[i]);
    if (was_faulty || (regrouped && has_emitters(binding)))
        recast(binding, was_faulty);
    if (regrouped && script->roles.count > 0)
        cast_templates(binding);
    list_free(&changed);
}

/* A change of looks holds in every frame, so the copies that have been made already must take it too. */
static void pass_on_looks(const Script *script, LiveEdit edit)
{
    g_autoptr(GArray) changes = scene_list_changes(edit.scene, edit.mark);
    for (guint i = 0; i < changes->len; i++) {
        SceneChange change = g_array_index(changes, SceneChange, i);
        const Object *after = scene_object_in(edit.scene, change.slot);
        if (!script_role(script, change.slot)->is_template || change.before == NULL || after == NULL ||
            (after->hidden == change.before->hidden && after->locked == change.before->locked &&
             after->color.given == change.before->color.given &&
             after->color.rgb == change.before->color.rgb))
            continue;
        for (int k = 0; k < script->copies.count; k++) {
            if (script_role(script, script->copies.items[k])->original != change.slot)
                continue;
            Object *copy = scene_alter(edit.scene, scene_object_in(edit.scene, script->copies.items[k])->id);
            copy->hidden = after->hidden;
            copy->locked = after->locked;
            copy->color = after->color;
        }
    }
}

void simulation_end_edit(Simulation *simulation, LiveEdit edit)
{
    bool matters = edit_changes_behavior(edit);
    if (matters) {
        IndexList added = {0};
        follow_edit(simulation, edit, &added);
        start_objects(simulation, &added);
        list_free(&added);
    }
    if (script_of(simulation)->copies.count > 0)
        pass_on_looks(script_of(simulation), edit);
    simulation_commit_edit(simulation, edit);
    if (matters && script_of(simulation)->actors.count > 0 && goes_on(simulation) && !simulation->is_stored)
        assign_step(simulation, 0);
}

void simulation_end_stored_edit(Simulation *simulation, LiveEdit edit)
{
    IndexList added = {0};
    follow_edit(simulation, edit, &added);
    list_free(&added);
    simulation_commit_edit(simulation, edit);
}

/* Reports */

GStrv simulation_dup_faults(const Simulation *simulation)
{
    const Script *script = script_of(simulation);
    g_autoptr(GStrvBuilder) faults = g_strv_builder_new();
    if (script->fault != NULL)
        g_strv_builder_add(faults, script->fault);
    for (int i = 0; i < script->actors.count; i++) {
        const char *fault = script_role(script, script->actors.items[i])->program->fault;
        if (fault != NULL && g_strcmp0(fault, script->fault) != 0)
            g_strv_builder_add(faults, fault);
    }
    return g_strv_builder_end(faults);
}

int simulation_firing_count(const Simulation *simulation)
{
    return script_of(simulation)->firings.count;
}

const Object *simulation_fired_rule(const Simulation *simulation, int index)
{
    return scene_object_in(simulation->binding->scene, script_of(simulation)->firings.items[index]);
}

const Object *simulation_pausing_rule(const Simulation *simulation)
{
    for (int i = 0; i < simulation_firing_count(simulation); i++) {
        const Object *rule = simulation_fired_rule(simulation, i);
        for (int k = actions_count(rule->rule.actions); k-- > 0;)
            if (actions_get(rule->rule.actions, k).verb == VERB_PAUSE)
                return rule;
    }
    return NULL;
}

bool simulation_has_acted(const Simulation *simulation)
{
    return script_of(simulation)->roles.count > 0;
}

bool simulation_is_copy(const Simulation *simulation, const char *id)
{
    return script_of(simulation)->copies.count > 0 &&
           script_role(script_of(simulation), scene_slot_of(simulation->binding->scene, id))->is_copy;
}

const Object *simulation_original_of(const Simulation *simulation, const char *id)
{
    const Role *role = script_role(script_of(simulation), scene_slot_of(simulation->binding->scene, id));
    return role->is_copy ? scene_object_in(simulation->binding->scene, role->original) : NULL;
}

bool simulation_is_template(const Simulation *simulation, const char *id)
{
    return script_role(script_of(simulation), scene_slot_of(simulation->binding->scene, id))->is_template;
}
