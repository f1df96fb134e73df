/* Edits a running simulation in place: its scene first, and then as much of its world as that changed. */
#include "simulation/run/simulation-private.h"

#include "scene/property.h"
#include "scene/references.h"
#include "simulation/run/descriptor.h"

#include <stdlib.h>

typedef struct {
    SceneSlot slot;
    const Object *object;
    int index; /* NO_INDEX if it is not in the world */
} Member;

typedef struct {
    Simulation *simulation;
    LIST(Member) to_put[PASS_COUNT];
    LIST(Member) to_remove[PASS_COUNT];
    LIST(Member) to_follow; /* bodies, each with the object that it was */
} Update;

bool objects_behave_alike(const Object *a, const Object *b)
{
    if (!object_same_type(a, b) || object_kind(a) != object_kind(b))
        return false;
    for (PropertyList row = object_properties(a); *row != NULL; row++) {
        if ((*row)->effect != EFFECT_APPEARANCE && !property_equal(*row, a, b, 0))
            return false;
    }
    return true;
}

static void plan_put(Update *update, SceneSlot slot)
{
    const Object *object = scene_object_in(update->simulation->binding->scene, slot);
    if (run_descriptor(object)->put == NULL)
        return;
    Pass pass = run_descriptor(object)->pass(object);
    list_push(&update->to_put[pass], (Member){slot, object});
}

/* What names an object is made from it, as a joint's anchors are from its bodies' centres. */
static void plan_referrers(Update *update, const char *id)
{
    g_autoptr(GArray) referrers = scene_list_referrers(update->simulation->binding->scene, id);
    for (guint i = 0; i < referrers->len; i++)
        plan_put(update, g_array_index(referrers, SceneSlot, i));
}

/* It is unbound at once, so that nothing that is put from now on finds it. */
static void plan_removal(Update *update, Member member)
{
    if (member.index == NO_INDEX)
        return;
    g_assert(member.object != NULL);
    binding_unbind(update->simulation->binding, member.slot, member.object);
    Pass pass = run_descriptor(member.object)->pass(member.object);
    list_push(&update->to_remove[pass], member);
}

static void plan_change(Update *update, SceneChange change)
{
    const Binding *binding = update->simulation->binding;
    const Object *before = change.before, *after = scene_object_in(binding->scene, change.slot);
    Member old = {change.slot, before, binding_index_in(binding, change.slot)};
    bool stays = before != NULL && after != NULL && before->class == after->class;
    if (!stays)
        plan_removal(update, old);
    else if (old.index != NO_INDEX && object_start(before) != NULL)
        list_push(&update->to_follow, old);
    /* Another object may have taken over its id. */
    if (old.index != NO_INDEX && (!stays || !g_str_equal(before->id, after->id)))
        plan_referrers(update, before->id);
    /* It may have become a template, or have stopped being one. */
    if (after != NULL && !(stays && objects_behave_alike(before, after) &&
                           (old.index == NO_INDEX) == is_left_out(binding, change.slot)))
        plan_put(update, change.slot);
}

/* The order decides which slots are handed out, and so the run's bits. Ids do not depend on the notes and the
 * like that stand between the objects, as their places in the scene do. */
static int compare_members(gconstpointer a, gconstpointer b)
{
    return strcmp(((const Member *)a)->object->id, ((const Member *)b)->object->id);
}

static void put_member(Update *update, Member member)
{
    Simulation *simulation = update->simulation;
    const RunDescriptor *descriptor = run_descriptor(member.object);
    member.index = binding_index_in(simulation->binding, member.slot);
    int index = is_left_out(simulation->binding, member.slot)
                    ? NO_INDEX
                    : descriptor->put(simulation->world, member.index, member.object, simulation->binding);
    if (index == NO_INDEX)
        plan_removal(update, member);
    else
        binding_bind(simulation->binding, member.slot, (Place){descriptor->numbering, index});
    if (descriptor->numbering == NUMBERING_BODIES && index != NO_INDEX && member.index == NO_INDEX) {
        list_resize(&simulation->previous, world_body_count(simulation->world));
        simulation->previous.items[index] = velocity_of(world_body_kinematics(simulation->world, index));
    }
    plan_referrers(update, member.object->id);
}

/* Objects name only those of earlier passes. So all are put before any is removed, in the opposite order. */
static void carry_out(Update *update)
{
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        int count = update->to_put[pass].count;
        if (count > 1)
            qsort(update->to_put[pass].items, (size_t)count, sizeof(Member), compare_members);
        for (int i = 0; i < count; i++)
            if (i == 0 || update->to_put[pass].items[i].slot != update->to_put[pass].items[i - 1].slot)
                put_member(update, update->to_put[pass].items[i]);
        g_assert(update->to_put[pass].count == count);
    }
    for (Pass pass = PASS_COUNT; pass-- > 0;) {
        for (int i = 0; i < update->to_remove[pass].count; i++) {
            const Member *member = &update->to_remove[pass].items[i];
            run_descriptor(member->object)->remove(update->simulation->world, member->index);
        }
        list_free(&update->to_put[pass]);
        list_free(&update->to_remove[pass]);
    }
}

static bool follow_change(double *live, double before, double after)
{
    if (before != after)
        *live = after;
    return before != after;
}

static bool follow_start(Kinematics *live, const Kinematics *before, const Kinematics *after)
{
    bool changed = follow_change(&live->position.x, before->position.x, after->position.x);
    changed |= follow_change(&live->position.y, before->position.y, after->position.y);
    changed |= follow_change(&live->angle, before->angle, after->angle);
    changed |= follow_change(&live->velocity.x, before->velocity.x, after->velocity.x);
    changed |= follow_change(&live->velocity.y, before->velocity.y, after->velocity.y);
    changed |= follow_change(&live->angular_velocity, before->angular_velocity, after->angular_velocity);
    return changed;
}

static void follow_starts(Update *update)
{
    Simulation *simulation = update->simulation;
    for (int i = 0; i < update->to_follow.count; i++) {
        const Member *old = &update->to_follow.items[i];
        const Object *object = simulation_body_object(simulation, old->index);
        Kinematics live = world_body_kinematics(simulation->world, old->index);
        if (object != NULL && follow_start(&live, object_start(old->object), object_start(object)))
            simulation_place(simulation, old->index, live);
    }
    list_free(&update->to_follow);
}

/* Returns whether they changed anything physical. */
static bool follow_settings(Simulation *simulation, const Object *before)
{
    const Object *after = scene_world(simulation->binding->scene);
    if (objects_behave_alike(before, after))
        return false;
    world_set_parameters(simulation->world, &after->world);
    simulation->epoch = epoch_change_rate(simulation->epoch, simulation->step, after->world.rate);
    return true;
}

LiveEdit simulation_begin_edit(Simulation *simulation)
{
    simulation->binding = binding_unshare(simulation->binding);
    return (LiveEdit){simulation->binding->scene, scene_begin_changes(simulation->binding->scene)};
}

bool edit_changes_behavior(LiveEdit edit)
{
    g_autoptr(GArray) changes = scene_list_changes(edit.scene, edit.mark);
    for (guint i = 0; i < changes->len; i++) {
        const Object *before = g_array_index(changes, SceneChange, i).before;
        const Object *after = scene_object_in(edit.scene, g_array_index(changes, SceneChange, i).slot);
        bool stays = before != NULL && after != NULL && g_str_equal(before->id, after->id);
        if (stays ? !objects_behave_alike(before, after)
                  : (before != NULL && object_effect(before) != EFFECT_APPEARANCE) ||
                        (after != NULL && object_effect(after) != EFFECT_APPEARANCE))
            return true;
    }
    return false;
}

void simulation_commit_edit(Simulation *simulation, LiveEdit edit)
{
    Update update = {simulation};
    g_clear_pointer(&simulation->thrusts, thrust_table_free);
    g_autoptr(GArray) changes = scene_list_changes(edit.scene, edit.mark);
    bool physical = false;
    for (guint i = 0; i < changes->len; i++) {
        SceneChange change = g_array_index(changes, SceneChange, i);
        if (change.slot == WORLD_SLOT)
            physical = follow_settings(simulation, change.before);
        else
            plan_change(&update, change);
    }
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        physical |= update.to_put[pass].count > 0 || update.to_remove[pass].count > 0;
    carry_out(&update);
    follow_starts(&update);
    scene_keep_changes(edit.scene);
    simulation_hold_controls(simulation);
    /* A change of looks may come at any step of a replay, so it must leave even stale contacts as they are.
     */
    if (physical)
        world_refresh_contacts(simulation->world);
}

void simulation_apply_edit(Simulation *simulation, const Edit *edit)
{
    LiveEdit live = simulation_begin_edit(simulation);
    scene_apply_fitting(live.scene, edit);
    simulation_end_edit(simulation, live);
}
