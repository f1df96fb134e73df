/* Changing a CaromSimulation while it runs. */
#include "config.h"

#include "api/private.h"
#include "formats/carom/value-json.h"
#include "formats/files/scene-file.h"
#include "scene/references.h"

#include <glib/gi18n-lib.h>

/* The scene holds starting poses, so a part of a pose or velocity is set on the present one instead. */
static bool place(Simulation *simulation, const char *id, const char *key, GVariant *value, GError **error)
{
    const Object *present = simulation_dup_frame_object(simulation, id);
    g_autoptr(Object) placed = object_copy(present);
    object_unref(present);
    if (!object_set(placed, key, value, error)) {
        g_prefix_error(error, "%s: ", id);
        return false;
    }
    simulation_apply(simulation,
                     &(Input){.kind = INPUT_PLACE, .name = id, .kinematics = *object_start(placed)});
    return true;
}

static bool set_value(Simulation *simulation, const char *name, GVariant *value, GError **error)
{
    Path path;
    if (!path_resolve(simulation_scene(simulation), name, &path, error))
        return false;
    bool is_formula = value && g_variant_is_of_type(value, G_VARIANT_TYPE_STRING);
    if (path.property->effect == EFFECT_STATE && object_start(path.object) && !is_formula)
        return place(simulation, path.object->id, strchr(name, '.') + 1, value, error);
    LiveEdit edit = simulation_begin_edit(simulation);
    bool done = scene_set(edit.scene, name, value, error);
    simulation_end_edit(simulation, edit);
    return done;
}

/**
 * carom_simulation_set_number:
 *
 * Changes a property from now on. Everything else keeps its motion.
 */
gboolean carom_simulation_set_number(CaromSimulation *self, const char *name, double number, GError **error)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self) && name, FALSE);
    g_autoptr(GVariant) value = g_variant_ref_sink(g_variant_new_double(number));
    return api_check(set_value(self->simulation, name, value, error), error);
}

/**
 * carom_simulation_set_json:
 * @json: as for carom_scene_set_json()
 */
gboolean carom_simulation_set_json(CaromSimulation *self, const char *name, const char *json, GError **error)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self) && name && json, FALSE);
    Path path;
    g_autoptr(GVariant) value = NULL;
    if (!api_check(path_resolve(simulation_scene(self->simulation), name, &path, error), error))
        return FALSE;
    if (!api_check(value_from_text(path_type(&path), json, &value, error), error)) {
        g_prefix_error(error, "%s: ", name);
        return FALSE;
    }
    return api_check(set_value(self->simulation, name, value, error), error);
}

/* Gives the bodies that an object names, itself or through joints, their present poses. */
static void pose_references(const Simulation *simulation, Scene *scene, const Object *object)
{
    g_auto(GStrv) ids = object_dup_references(object);
    for (GStrv id = ids; *id; id++) {
        if (simulation_find_body(simulation, *id) != NO_BODY)
            scene_replace(scene, simulation_dup_frame_object(simulation, *id));
        else if (simulation_find_joint(simulation, *id) != NO_JOINT)
            pose_references(simulation, scene, scene_find(scene, *id));
    }
}

/* Leaves the scene as it was. Defaults come from the present poses of whatever `like` names, if it is given.
 */
static const Object *read_object(const Simulation *simulation, Scene *scene, const char *json,
                                 const Object *like, GError **error)
{
    SceneMark mark = scene_begin_changes(scene);
    if (like)
        pose_references(simulation, scene, like);
    bool added = scene_add_text(scene, json, error);
    const Object *object = added ? object_ref(scene_object(scene, scene_count(scene) - 1)) : NULL;
    scene_undo_changes(scene, mark);
    return object;
}

static bool add(const Simulation *simulation, Scene *scene, const char *json, GError **error)
{
    const Object *object = read_object(simulation, scene, json, NULL, error);
    g_auto(GStrv) named = object ? object_dup_references(object) : NULL;
    if (named && *named) {
        const Object *unposed = object;
        object = read_object(simulation, scene, json, unposed, error);
        object_unref(unposed);
    }
    if (object)
        scene_add(scene, object);
    return object != NULL;
}

/**
 * carom_simulation_add:
 * @json: as for carom_scene_add(); a joint's default length or angle comes from the present poses
 */
gboolean carom_simulation_add(CaromSimulation *self, const char *json, GError **error)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self) && json, FALSE);
    LiveEdit edit = simulation_begin_edit(self->simulation);
    bool added = add(self->simulation, edit.scene, json, error);
    simulation_end_edit(self->simulation, edit);
    return api_check(added, error);
}

/**
 * carom_simulation_remove:
 *
 * As carom_scene_remove().
 */
gboolean carom_simulation_remove(CaromSimulation *self, const char *id, GError **error)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self) && id, FALSE);
    LiveEdit edit = simulation_begin_edit(self->simulation);
    bool removed = api_remove_object(edit.scene, id, error);
    simulation_end_edit(self->simulation, edit);
    return api_check(removed, error);
}

/**
 * carom_simulation_press_key:
 * @key: a GDK key name in either case, such as "Up"; one that no control uses does nothing
 */
void carom_simulation_press_key(CaromSimulation *self, const char *key)
{
    g_return_if_fail(CAROM_IS_SIMULATION(self) && key);
    simulation_apply(self->simulation, &(Input){.kind = INPUT_KEY_DOWN, .name = key});
}

void carom_simulation_release_key(CaromSimulation *self, const char *key)
{
    g_return_if_fail(CAROM_IS_SIMULATION(self) && key);
    simulation_apply(self->simulation, &(Input){.kind = INPUT_KEY_UP, .name = key});
}

static bool check_finite(const char *id, double sum, GError **error)
{
    if (!isfinite(sum))
        g_set_error(error, CAROM_ERROR, CAROM_ERROR_INVALID, _("%s: an impulse or a force must be finite."),
                    id);
    return isfinite(sum);
}

/**
 * carom_simulation_apply_impulse:
 * @id: a body or particle
 * @impulse_x: in N·s
 * @x: the point of the world at which it acts
 */
gboolean carom_simulation_apply_impulse(CaromSimulation *self, const char *id, double impulse_x,
                                        double impulse_y, double x, double y, GError **error)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self) && id, FALSE);
    BodyIndex body;
    if (!api_find_body(self->simulation, id, &body, error) ||
        !check_finite(id, impulse_x + impulse_y + x + y, error))
        return FALSE;
    Input input = {.kind = INPUT_IMPULSE, .name = id, .point = {x, y}, .impulse = {impulse_x, impulse_y}};
    simulation_apply(self->simulation, &input);
    return TRUE;
}

/**
 * carom_simulation_apply_force:
 * @id: a body or particle
 * @force_x: in N, through the centre of mass
 * @torque: in N·m, anticlockwise
 *
 * Acts throughout the next step, and no later one. Several calls add up.
 */
gboolean carom_simulation_apply_force(CaromSimulation *self, const char *id, double force_x, double force_y,
                                      double torque, GError **error)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self) && id, FALSE);
    BodyIndex body;
    if (!api_find_body(self->simulation, id, &body, error) ||
        !check_finite(id, force_x + force_y + torque, error))
        return FALSE;
    simulation_apply_force(self->simulation, body, vec2(force_x, force_y), torque);
    return TRUE;
}
