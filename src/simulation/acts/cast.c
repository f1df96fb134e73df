/* Who plays which part in a run. */
#include "simulation/acts/cast.h"

#include "scene/course.h"
#include "scene/poses.h"

Script *alter_script(Simulation *simulation)
{
    simulation->binding = binding_unshare(simulation->binding);
    return &simulation->binding->script;
}

void forget_firings(Simulation *simulation)
{
    if (script_of(simulation)->firings.count > 0)
        alter_script(simulation)->firings.count = 0;
}

void script_fail(Script *script, const char *id, const char *message)
{
    if (script->fault != NULL)
        return;
    script->fault = g_strdup(message);
    script->culprit = g_strdup(id);
}

bool take_fault(Simulation *simulation, const Evaluation *evaluation)
{
    if (evaluation->fault != NULL && script_of(simulation)->fault == NULL)
        script_fail(alter_script(simulation), evaluation->culprit, evaluation->fault);
    return script_of(simulation)->fault == NULL;
}

const Object *active_object(const Simulation *simulation, SceneSlot slot)
{
    const Object *object = scene_object_in(simulation->binding->scene, slot);
    return object != NULL && object->enabled && !script_role(script_of(simulation), slot)->is_template
               ? object
               : NULL;
}

static Duties duties_of(const Object *object, const Program *program)
{
    static const Duties by_tense[] = {[TENSE_START] = 0,
                                      [TENSE_STEP] = DUTY_ASSIGN,
                                      [TENSE_THRUST] = DUTY_THRUST,
                                      [TENSE_GUIDE] = DUTY_GUIDE};
    Duties duties = (object_as_variable(object) != NULL ? DUTY_CHANGE : 0) |
                    (object_as_emitter(object) != NULL ? DUTY_EMIT : 0) |
                    (object_as_rule(object) != NULL ? DUTY_FIRE : 0) |
                    (object_course(object) != NULL ? DUTY_GUIDE : 0);
    for (int i = 0; i < program->assignments.count; i++)
        duties |= by_tense[program->assignments.items[i].tense];
    return duties;
}

SceneSlot next_with_duty(const Simulation *simulation, Duties duty, int *place)
{
    const Script *script = script_of(simulation);
    while (script->duties & duty && *place < script->actors.count) {
        SceneSlot slot = script->actors.items[(*place)++];
        if (script->roles.items[slot - WORLD_SLOT].duties & duty)
            return slot;
    }
    return NO_SLOT;
}

void cast_object(Binding *binding, SceneSlot slot)
{
    Script *script = &binding->script;
    const Object *object = scene_object_in(binding->scene, slot);
    Program *program = program_new(binding->scene, object);
    if (program == NULL && script_role(script, slot)->program == NULL)
        return;
    Role *role = script_alter_role(script, slot);
    if (role->program == NULL)
        list_push(&script->actors, slot);
    program_unref(role->program);
    role->program = program;
    role->duties = program != NULL ? duties_of(object, program) : 0;
    script->duties |= role->duties;
    if (program == NULL)
        cast_tidy(binding);
    else if (program->fault != NULL)
        script_fail(script, object->id, program->fault);
}

void cast_dismiss(Binding *binding, SceneSlot slot)
{
    Script *script = &binding->script;
    if (slot - WORLD_SLOT >= script->roles.count)
        return;
    Role *role = script_alter_role(script, slot);
    for (int i = 0; (role->is_template || role->count > 0) && i < script->copies.count; i++) {
        Role *copy = script_alter_role(script, script->copies.items[i]);
        copy->emitter = copy->emitter == slot ? NO_SLOT : copy->emitter;
        copy->original = copy->original == slot ? NO_SLOT : copy->original;
    }
    program_unref(role->program);
    *role = (Role){0};
}

static bool is_actor(const Role *role)
{
    return role->program != NULL;
}

static bool is_copy(const Role *role)
{
    return role->is_copy;
}

static void keep_those(const Script *script, IndexList *slots, bool (*is_kept)(const Role *role))
{
    int count = 0;
    for (int i = 0; i < slots->count; i++)
        if (is_kept(script_role(script, slots->items[i])))
            slots->items[count++] = slots->items[i];
    slots->count = count;
}

void cast_tidy(Binding *binding)
{
    keep_those(&binding->script, &binding->script.actors, is_actor);
    keep_those(&binding->script, &binding->script.copies, is_copy);
    keep_those(&binding->script, &binding->script.firings, is_actor);
}

void cast_resolve(Binding *binding, SceneSlot slot)
{
    const Object *object = scene_object_in(binding->scene, slot);
    if (object_is_unresolved(object) && !script_role(&binding->script, slot)->is_template)
        object_resolve_as_posed(scene_alter(binding->scene, object->id), binding->scene);
}

void cast_templates(Binding *binding)
{
    Script *script = &binding->script;
    g_autoptr(GHashTable) templates = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < script->actors.count; i++) {
        const Program *program = script_role(script, script->actors.items[i])->program;
        for (GStrv id = program->template_ids; id != NULL && *id != NULL; id++) {
            SceneSlot slot = scene_slot_of(binding->scene, *id);
            if (slot != NO_SLOT && g_hash_table_add(templates, GINT_TO_POINTER(slot)))
                script_alter_role(script, slot);
        }
    }
    for (SceneSlot slot = 0; slot - WORLD_SLOT < script->roles.count; slot++) {
        Role *role = script_alter_role(script, slot);
        if (role->is_template == g_hash_table_contains(templates, GINT_TO_POINTER(slot)))
            continue;
        role->is_template = !role->is_template;
        /* Taking out what is only for looks, such as a tracer, leaves its role until now. */
        if (scene_object_in(binding->scene, slot) == NULL)
            continue;
        scene_alter(binding->scene, scene_object_in(binding->scene, slot)->id);
        cast_resolve(binding, slot);
    }
}
