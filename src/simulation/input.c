/* Applies keys, the hand and edits to a simulation. */
#include "simulation/simulation-private.h"

#include "scene/references.h"

/* Keys */

static const char *control_key(const Simulation *simulation, ControlIndex control)
{
    return simulation_control_object(simulation, control)->control.key;
}

bool simulation_uses_key(const Simulation *simulation, const char *key)
{
    for (ControlIndex control = 0; control < model_count(simulation->model, ROLE_CONTROL); control++) {
        const char *own = control_key(simulation, control);
        if (own != NULL && g_ascii_strcasecmp(own, key) == 0)
            return true;
    }
    return false;
}

bool simulation_key_is_held(const Simulation *simulation, const char *key)
{
    for (GStrv held = simulation->held_keys; *held != NULL; held++) {
        if (g_ascii_strcasecmp(*held, key) == 0)
            return true;
    }
    return false;
}

const char *const *simulation_held_keys(const Simulation *simulation)
{
    return (const char *const *)simulation->held_keys;
}

void simulation_hold_controls(Simulation *simulation)
{
    for (ControlIndex control = 0; control < model_count(simulation->model, ROLE_CONTROL); control++) {
        const char *key = control_key(simulation, control);
        bool held = key == NULL || simulation_key_is_held(simulation, key);
        if (held != world_control_is_held(simulation->world, control))
            world_hold_control(simulation->world, control, held);
    }
}

static void set_key(Simulation *simulation, const char *key, bool held)
{
    g_autofree char *lower = g_ascii_strdown(key, -1);
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();
    for (GStrv other = simulation->held_keys; *other != NULL; other++) {
        if (!g_str_equal(*other, lower))
            g_strv_builder_add(keys, *other);
    }
    if (held)
        g_strv_builder_add(keys, lower);
    g_strfreev(simulation->held_keys);
    simulation->held_keys = g_strv_builder_end(keys);
    simulation_hold_controls(simulation);
}

/* The hand */

/* A velocity that was set between steps is no part of the last step's acceleration. */
static void discount_jump(Simulation *simulation, BodyIndex body, Kinematics before)
{
    Kinematics after = world_body_kinematics(simulation->world, body);
    Velocity *previous = &simulation->previous[body];
    previous->linear = vec2_add(previous->linear, vec2_sub(after.velocity, before.velocity));
    previous->angular += after.angular_velocity - before.angular_velocity;
}

void simulation_place(Simulation *simulation, BodyIndex body, Kinematics kinematics)
{
    if (simulation_body_object(simulation, body)->class == OBJECT_PARTICLE)
        kinematics.angle = kinematics.angular_velocity = 0;
    Kinematics before = world_body_kinematics(simulation->world, body);
    world_set_kinematics(simulation->world, body, kinematics);
    discount_jump(simulation, body, before);
}

static void apply_to_body(Simulation *simulation, const Input *input)
{
    BodyIndex body = simulation_find_body(simulation, input->name);
    if (body == NO_BODY)
        return;

    if (input->kind == INPUT_GRAB) {
        world_grab(simulation->world, body, input->point);
    } else if (input->kind == INPUT_PLACE) {
        simulation_place(simulation, body, input->kinematics);
        if (!input->more)
            world_refresh_contacts(simulation->world);
    } else {
        Kinematics before = world_body_kinematics(simulation->world, body);
        world_apply_impulse(simulation->world, body, input->impulse, input->point);
        discount_jump(simulation, body, before);
    }
}

/* Edits */

/* Operations of one kind, all at once: each pass costs as much as the scene is large. */
static bool apply_together(Scene *scene, const Operation *const *operations, guint count)
{
    if (operations[0]->kind == OPERATION_REMOVE) {
        g_autofree const char **ids = g_new0(const char *, count + 1);
        for (guint i = 0; i < count; i++)
            ids[i] = operations[i]->id;
        scene_remove_with_dependants(scene, ids);
        return true;
    }
    if (operations[0]->kind == OPERATION_RENAME)
        return count == 1 &&
               scene_rename(scene, operations[0]->id, g_variant_get_string(operations[0]->after, NULL), NULL);

    g_autoptr(Edit) part = edit_new("");
    for (guint i = 0; i < count; i++)
        edit_append(part, operations[i]);
    return edit_apply(part, scene, NULL);
}

/* Halves the operations until they fit, and adds those that do not to `misfits`, if given. */
static void apply_in_halves(Scene *scene, const Operation *const *operations, guint count, GPtrArray *misfits)
{
    if (apply_together(scene, operations, count))
        return;
    if (count > 1) {
        apply_in_halves(scene, operations, count / 2, misfits);
        apply_in_halves(scene, operations + count / 2, count - count / 2, misfits);
    } else if (misfits != NULL) {
        g_ptr_array_add(misfits, (gpointer)operations[0]);
    }
}

static void apply_in_parts(Scene *scene, const Operation *const *operations, guint count, GPtrArray *misfits)
{
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && operations[end]->kind == operations[first]->kind)
            end++;
        apply_in_halves(scene, operations + first, end - first, misfits);
    }
}

/* The scene in the window may have objects that the run has not yet, or no longer, at this step. */
void scene_apply_fitting(Scene *scene, const Edit *edit)
{
    if (edit_apply(edit, scene, NULL))
        return;

    /* An operation may need a later one first, as a joint needs the bodies that are added with it. */
    g_autoptr(GPtrArray) postponed = g_ptr_array_new();
    g_autofree const Operation **operations = g_new(const Operation *, (guint)edit_count(edit));
    for (int i = 0; i < edit_count(edit); i++)
        operations[i] = edit_operation(edit, i);
    apply_in_parts(scene, operations, (guint)edit_count(edit), postponed);
    apply_in_parts(scene, (const Operation *const *)postponed->pdata, postponed->len, NULL);
}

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

/* For each index of a role in `model`, the index that the same object had in `old`. */
static int32_t *match_indices(const Model *model, const Model *old, Role role, GHashTable *former_ids)
{
    int32_t *matches = g_new(int32_t, model_count(model, role));
    for (int i = 0; i < model_count(model, role); i++) {
        const Object *object = model_object(model, role, i);
        const char *former = g_hash_table_lookup(former_ids, object->id);
        matches[i] = model_find(old, role, former != NULL ? former : object->id);

        const Object *match = model_object(old, role, matches[i]);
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
    for (BodyIndex body = 0; body < model_count(simulation->model, ROLE_BODY); body++) {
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
    g_autofree BodyIndex *old_bodies = match_indices(model, old->model, ROLE_BODY, former_ids);
    g_autofree JointIndex *old_joints = match_indices(model, old->model, ROLE_JOINT, former_ids);

    simulation->world = world_new(model->blueprint);
    world_set_threads(simulation->world, simulation->threads);
    world_take_over(simulation->world, old->world, old_bodies, old_joints);
    simulation->previous = g_new(Velocity, model_count(model, ROLE_BODY));
    carry_bodies_over(simulation, old, old_bodies);
    simulation->epoch = epoch_change_rate(old->epoch, old->step, scene_world(model->scene)->world.rate);
}

static void apply_edit(Simulation *simulation, const Edit *edit)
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

void simulation_apply(Simulation *simulation, const Input *input)
{
    bool holding = world_grab_report(simulation->world).body != NO_BODY;
    switch (input->kind) {
    case INPUT_GRAB:
    case INPUT_PLACE:
    case INPUT_IMPULSE:
        apply_to_body(simulation, input);
        break;
    case INPUT_MOVE_GRAB:
        if (holding)
            world_move_grab(simulation->world, input->point);
        break;
    case INPUT_RELEASE_GRAB:
        if (holding)
            world_release_grab(simulation->world);
        break;
    case INPUT_KEY_DOWN:
    case INPUT_KEY_UP:
        set_key(simulation, input->name, input->kind == INPUT_KEY_DOWN);
        break;
    case INPUT_EDIT:
        apply_edit(simulation, input->edit);
        break;
    }
}
