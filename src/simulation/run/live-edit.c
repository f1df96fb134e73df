/* Edits a running simulation, and carries its motion over into a new world where it needs one. */
#include "simulation/run/simulation-private.h"

/* From each renamed object's new id to the one that it had before the edit. */
static GHashTable *list_former_ids(const Edit *edit)
{
    GHashTable *former = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < edit_count(edit); i++) {
        const Operation *operation = edit_operation(edit, i);
        if (operation->kind != OPERATION_RENAME)
            continue;
        const char *first = g_hash_table_lookup(former, operation->id);
        g_hash_table_insert(former, (gpointer)g_variant_get_string(operation->after, NULL),
                            (gpointer)(first != NULL ? first : operation->id));
    }
    return former;
}

/* For each index of a numbering in `model`, the index that the same object had in `old`. */
static int32_t *match_indices(const Model *model, const Model *old, Numbering numbering,
                              GHashTable *former_ids)
{
    int32_t *matches = g_new(int32_t, model_count(model, numbering));
    for (int i = 0; i < model_count(model, numbering); i++) {
        const Object *object = model_object(model, numbering, i);
        if (i < model_count(old, numbering) && object == model_object(old, numbering, i)) {
            matches[i] = i;
            continue;
        }
        const char *former = g_hash_table_lookup(former_ids, object->id);
        matches[i] = model_find(old, numbering, former != NULL ? former : object->id);

        const Object *match = model_object(old, numbering, matches[i]);
        if (match != NULL && (match->class != object->class || object_kind(match) != object_kind(object)))
            matches[i] = NO_INDEX;
    }
    return matches;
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

static void carry_bodies_over(Simulation *simulation, const Simulation *old, const BodyIndex *old_bodies)
{
    bool placed = false;
    for (BodyIndex body = 0; body < model_count(simulation->model, NUMBERING_BODIES); body++) {
        Kinematics live = world_body_kinematics(simulation->world, body);
        BodyIndex was = old_bodies[body];
        simulation->previous[body] = was == NO_BODY ? velocity_of(live) : old->previous[was];
        if (was != NO_BODY && follow_start(&live, object_start(simulation_body_object(old, was)),
                                           object_start(simulation_body_object(simulation, body)))) {
            simulation_place(simulation, body, live);
            placed = true;
        }
    }
    if (placed)
        world_refresh_contacts(simulation->world);
}

/* Gives the simulation, which has its new model already, a world that goes on from `old`'s. */
static void rebuild(Simulation *simulation, const Simulation *old, const Edit *edit)
{
    const Model *model = simulation->model;
    g_autoptr(GHashTable) former_ids = list_former_ids(edit);
    g_autofree BodyIndex *old_bodies = match_indices(model, old->model, NUMBERING_BODIES, former_ids);
    g_autofree JointIndex *old_joints = match_indices(model, old->model, NUMBERING_JOINTS, former_ids);

    simulation->world = world_new_after(model->blueprint, old->world, old_bodies, old_joints);
    simulation->previous = g_new(Velocity, model_count(model, NUMBERING_BODIES));
    carry_bodies_over(simulation, old, old_bodies);
    simulation->epoch = epoch_change_rate(old->epoch, old->step, scene_world(model->scene)->world.rate);
}

void simulation_apply_edit(Simulation *simulation, const Edit *edit)
{
    Simulation old = *simulation;
    Scene *scene = scene_copy(old.model->scene);
    scene_apply_fitting(scene, edit);
    simulation->model = model_new_edited(old.model, scene);
    if (simulation->model->blueprint != old.model->blueprint) {
        rebuild(simulation, &old, edit);
        world_free(old.world);
        g_free(old.previous);
    }
    model_unref(old.model);
    simulation_hold_controls(simulation);
}
