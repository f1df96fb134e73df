/* Copying and freeing a script. */
#include "simulation/run/script.h"

void script_copy(Script *copy, const Script *script)
{
    *copy = (Script){
        .duties = script->duties, .fault = g_strdup(script->fault), .culprit = g_strdup(script->culprit)};
    list_copy(&copy->roles, &script->roles);
    list_copy(&copy->actors, &script->actors);
    list_copy(&copy->copies, &script->copies);
    list_copy(&copy->firings, &script->firings);
    for (int i = 0; i < script->actors.count; i++)
        program_ref(script_role(script, script->actors.items[i])->program);
}

void script_clear(Script *script)
{
    for (int i = 0; i < script->actors.count; i++)
        program_unref(script_role(script, script->actors.items[i])->program);
    list_free(&script->roles);
    list_free(&script->actors);
    list_free(&script->copies);
    list_free(&script->firings);
    g_free(script->fault);
    g_free(script->culprit);
}

size_t script_footprint(const Script *script)
{
    return list_footprint(&script->roles) + list_footprint(&script->actors) + list_footprint(&script->copies);
}

const Role *script_role(const Script *script, SceneSlot slot)
{
    static const Role none;
    return slot != NO_SLOT && slot - WORLD_SLOT < script->roles.count
               ? &script->roles.items[slot - WORLD_SLOT]
               : &none;
}

Role *script_alter_role(Script *script, SceneSlot slot)
{
    g_assert(slot != NO_SLOT);
    list_extend_zeroed(&script->roles, MAX(script->roles.count, slot - WORLD_SLOT + 1));
    return &script->roles.items[slot - WORLD_SLOT];
}
