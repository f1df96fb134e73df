/* CaromSimulation: stepping, reading and drawing. steering.c changes it, and queries.c searches it. */
#include "config.h"

#include "api/private.h"
#include "render/objects/extent.h"
#include "simulation/watch/observable.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(CaromSimulation, carom_simulation, G_TYPE_OBJECT)

static void carom_simulation_finalize(GObject *object)
{
    CaromSimulation *self = CAROM_SIMULATION(object);
    simulation_free(self->simulation);
    g_ptr_array_unref(self->events);
    inexactness_clear(&self->inexactness);
    g_clear_pointer(&self->renderer, renderer_free);
    G_OBJECT_CLASS(carom_simulation_parent_class)->finalize(object);
}

static void carom_simulation_class_init(CaromSimulationClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_simulation_finalize;
    api_bind_translations();
}

/* Bindings can make one without carom_simulation_new(). */
static void carom_simulation_init(CaromSimulation *self)
{
    g_autoptr(Scene) empty = scene_new();
    self->simulation = simulation_new(empty);
    self->events = g_ptr_array_new_with_free_func(g_object_unref);
    self->view = AABB_EMPTY;
}

/**
 * carom_simulation_new:
 * @scene: copied, so later changes to it do not reach the simulation
 *
 * Returns: (transfer full): a simulation at step 0
 */
CaromSimulation *carom_simulation_new(CaromScene *scene)
{
    g_return_val_if_fail(CAROM_IS_SCENE(scene), NULL);
    CaromSimulation *self = g_object_new(CAROM_TYPE_SIMULATION, NULL);
    simulation_free(self->simulation);
    self->simulation = simulation_new(scene->scene);
    return self;
}

static void gather_events(CaromSimulation *self)
{
    int count;
    const WorldEvent *events = world_events(simulation_world(self->simulation), &count);
    for (int i = 0; i < count; i++)
        g_ptr_array_add(self->events, api_new_event(self->simulation, &events[i]));
    for (int i = 0; i < simulation_firing_count(self->simulation); i++)
        g_ptr_array_add(self->events, api_new_rule_event(self->simulation, CAROM_EVENT_RULE_FIRED,
                                                         simulation_fired_rule(self->simulation, i)));
}

/**
 * carom_simulation_step:
 * @steps: how many, each of 1 / world.rate seconds
 *
 * Fails with %CAROM_ERROR_NOT_FINITE at a step in which a body's motion stops being finite, and with
 * %CAROM_ERROR_INVALID where a formula, a rule or an emitter cannot go on. It returns early, with
 * %CAROM_EVENT_PAUSED for its last event, after a step in which a rule asks for a pause.
 */
gboolean carom_simulation_step(CaromSimulation *self, guint steps, GError **error)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self), FALSE);
    g_ptr_array_set_size(self->events, 0);
    inexactness_clear(&self->inexactness);
    for (guint step = 0; step < steps; step++) {
        simulation_step(self->simulation);
        g_autoptr(GError) cause = NULL;
        if (!simulation_check_finite(self->simulation, &cause)) {
            bool overflowed = world_blown_up_body(simulation_world(self->simulation)) != NO_BODY;
            g_set_error_literal(error, CAROM_ERROR, overflowed ? CAROM_ERROR_NOT_FINITE : CAROM_ERROR_INVALID,
                                cause->message);
            return FALSE;
        }
        inexactness_note(&self->inexactness, self->simulation);
        gather_events(self);
        const Object *rule = simulation_pausing_rule(self->simulation);
        if (rule) {
            g_ptr_array_add(self->events, api_new_rule_event(self->simulation, CAROM_EVENT_PAUSED, rule));
            break;
        }
    }
    return TRUE;
}

/**
 * carom_simulation_get_step:
 *
 * Returns: how many steps it has taken
 */
int carom_simulation_get_step(CaromSimulation *self)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self), 0);
    return simulation_step_number(self->simulation);
}

/**
 * carom_simulation_list_events:
 *
 * Returns: (transfer container) (element-type CaromEvent): what happened in all the steps of the last call
 *   of carom_simulation_step(), in order; the array holds references to them
 */
GPtrArray *carom_simulation_list_events(CaromSimulation *self)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self), NULL);
    GPtrArray *events = g_ptr_array_new_full(self->events->len, g_object_unref);
    for (guint i = 0; i < self->events->len; i++)
        g_ptr_array_add(events, g_object_ref(self->events->pdata[i]));
    return events;
}

/**
 * carom_simulation_get_warning:
 *
 * Returns: (transfer full) (nullable): if any step of the last call of carom_simulation_step() was inexact, a
 *   message for people that names the objects, the cause and what would help
 */
char *carom_simulation_get_warning(CaromSimulation *self)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self), NULL);
    return self->inexactness.steps > 0 ? inexactness_dup_warning(&self->inexactness) : NULL;
}

/**
 * carom_simulation_get_number:
 * @name: anything that `--watch` takes, such as "ball.y", "world.energy" or "b.vy - a.vy"
 *
 * Returns: its present value, or NaN on error
 */
double carom_simulation_get_number(CaromSimulation *self, const char *name, GError **error)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self) && name, NAN);
    g_autoptr(Observable) value = observable_new(simulation_scene(self->simulation), name, error);
    return api_check(value, error) ? observable_read(value, self->simulation) : NAN;
}

/**
 * carom_simulation_get_json:
 *
 * Returns: (transfer full): the present value of any property as JSON, or %NULL on error
 */
char *carom_simulation_get_json(CaromSimulation *self, const char *name, GError **error)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self) && name, NULL);
    Path path;
    if (!api_check(path_resolve(simulation_scene(self->simulation), name, &path, error), error))
        return NULL;
    const Object *present = simulation_dup_frame_object(self->simulation, path.object->id);
    path.object = present;
    char *json = api_path_to_json(&path);
    object_unref(present);
    return json;
}

/**
 * carom_simulation_list_bodies:
 *
 * Returns: (transfer full) (array zero-terminated=1): the ids of the bodies and particles in the run, in the
 *   scene's order
 */
char **carom_simulation_list_bodies(CaromSimulation *self)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self), NULL);
    g_autoptr(GArray) bodies = simulation_list_bodies(self->simulation);
    char **ids = g_new0(char *, bodies->len + 1);
    for (guint i = 0; i < bodies->len; i++)
        ids[i] = g_strdup(simulation_body_object(self->simulation, g_array_index(bodies, BodyIndex, i))->id);
    return ids;
}

/**
 * carom_simulation_get_states:
 *
 * Returns: (transfer full): six doubles for each id of carom_simulation_list_bodies(): x, y, angle, vx, vy
 *   and angular_velocity
 */
GBytes *carom_simulation_get_states(CaromSimulation *self)
{
    typedef struct {
        double x, y, angle, vx, vy, angular_velocity;
    } State;

    g_return_val_if_fail(CAROM_IS_SIMULATION(self), NULL);
    const World *world = simulation_world(self->simulation);
    g_autoptr(GArray) bodies = simulation_list_bodies(self->simulation);
    /* PyGObject reads the NULL of an empty GBytes as None. */
    State *states = g_new(State, MAX(bodies->len, 1));
    for (guint i = 0; i < bodies->len; i++) {
        Kinematics now = world_body_kinematics(world, g_array_index(bodies, BodyIndex, i));
        states[i] = (State){now.position.x, now.position.y, now.angle,
                            now.velocity.x, now.velocity.y, now.angular_velocity};
    }
    return g_bytes_new_take(states, bodies->len * sizeof(State));
}

bool api_find_body(const Simulation *simulation, const char *id, BodyIndex *body, GError **error)
{
    *body = simulation_find_body(simulation, id);
    if (*body == NO_BODY && api_check(scene_require(simulation_scene(simulation), id, error), error))
        g_set_error(error, CAROM_ERROR, CAROM_ERROR_INVALID, _("“%s” is not a body or particle in the run."),
                    id);
    return *body != NO_BODY;
}

/**
 * carom_simulation_to_scene:
 *
 * Returns: (transfer full): a scene that starts where the simulation now stands
 */
CaromScene *carom_simulation_to_scene(CaromSimulation *self)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self), NULL);
    return api_wrap_scene(simulation_dup_frame_scene(self->simulation));
}

/**
 * carom_simulation_set_view:
 *
 * Chooses the part of the world to draw. It is centred in the picture, as large as it fits.
 */
void carom_simulation_set_view(CaromSimulation *self, double left, double bottom, double right, double top)
{
    g_return_if_fail(CAROM_IS_SIMULATION(self));
    g_return_if_fail(left < right && bottom < top && isfinite(right - left) && isfinite(top - bottom));
    self->view = (Aabb){{left, bottom}, {right, top}};
}

/**
 * carom_simulation_draw:
 * @cr: drawn on from (0, 0) to (@width, @height), over whatever is there
 *
 * Draws the objects and no background. Unless a view was set, the first call fits one to the scene.
 */
void carom_simulation_draw(CaromSimulation *self, cairo_t *cr, int width, int height)
{
    g_return_if_fail(CAROM_IS_SIMULATION(self) && cr && width > 0 && height > 0);
    Painter painter = {.cr = cr, .camera = camera_make(width, height), .theme = theme_make(false, false)};
    if (aabb_is_empty(self->view)) {
        camera_fit(&painter.camera, shown_scene_bounds(self->simulation));
        self->view = camera_view(&painter.camera, 0);
    }
    painter.camera.center = aabb_center(self->view);
    painter.camera.scale = fmin(width / aabb_size(self->view).x, height / aabb_size(self->view).y);
    if (!self->renderer)
        self->renderer = renderer_new();

    renderer_draw(self->renderer, &painter, &(Frame){.simulation = self->simulation}, &(RenderOptions){0});
}
