/* CaromEvent: a contact, a sensor crossing, a break or a firing, with ids in place of the world's indices. */
#include "api/private.h"

struct _CaromEvent {
    GObject parent;
    CaromEventKind kind;
    WorldEvent event;
    int step;
    char *a, *b, *joint;
};

G_DEFINE_FINAL_TYPE(CaromEvent, carom_event, G_TYPE_OBJECT)

static void carom_event_finalize(GObject *object)
{
    CaromEvent *self = CAROM_EVENT(object);
    g_free(self->a);
    g_free(self->b);
    g_free(self->joint);
    G_OBJECT_CLASS(carom_event_parent_class)->finalize(object);
}

static void carom_event_class_init(CaromEventClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_event_finalize;
}

static void carom_event_init(CaromEvent *self)
{
}

static char *dup_id(const Object *object)
{
    return object ? g_strdup(object->id) : NULL;
}

CaromEvent *api_new_event(const Simulation *simulation, const WorldEvent *event)
{
    static const CaromEventKind kinds[] = {
        [EVENT_CONTACT_BEGAN] = CAROM_EVENT_CONTACT_BEGAN,
        [EVENT_CONTACT_ENDED] = CAROM_EVENT_CONTACT_ENDED,
        [EVENT_SENSOR_ENTERED] = CAROM_EVENT_SENSOR_ENTERED,
        [EVENT_SENSOR_LEFT] = CAROM_EVENT_SENSOR_LEFT,
        [EVENT_JOINT_BROKE] = CAROM_EVENT_JOINT_BROKE,
    };
    CaromEvent *self = g_object_new(CAROM_TYPE_EVENT, NULL);
    self->kind = kinds[event->kind];
    self->event = *event;
    self->step = simulation_step_number(simulation);
    self->a = dup_id(simulation_event_object(simulation, event->body_a));
    self->b = dup_id(simulation_event_object(simulation, event->body_b));
    if (event->kind == EVENT_JOINT_BROKE)
        self->joint = dup_id(simulation_joint_object(simulation, event->joint));
    return self;
}

CaromEvent *api_new_rule_event(const Simulation *simulation, CaromEventKind kind, const Object *rule)
{
    CaromEvent *self = g_object_new(CAROM_TYPE_EVENT, NULL);
    self->kind = kind;
    self->event = (WorldEvent){.shape_a = -1, .shape_b = -1};
    self->step = simulation_step_number(simulation);
    self->a = dup_id(rule);
    return self;
}

CaromEventKind carom_event_get_kind(CaromEvent *self)
{
    g_return_val_if_fail(CAROM_IS_EVENT(self), CAROM_EVENT_CONTACT_BEGAN);
    return self->kind;
}

/**
 * carom_event_get_step:
 *
 * Returns: the number of the step in which it happened, counting from 1
 */
int carom_event_get_step(CaromEvent *self)
{
    g_return_val_if_fail(CAROM_IS_EVENT(self), 0);
    return self->step;
}

/**
 * carom_event_get_a:
 *
 * Returns: (nullable): an id, or %NULL for the world at the end of a joint
 */
const char *carom_event_get_a(CaromEvent *self)
{
    g_return_val_if_fail(CAROM_IS_EVENT(self), NULL);
    return self->a;
}

/**
 * carom_event_get_b:
 *
 * Returns: (nullable): the other id
 */
const char *carom_event_get_b(CaromEvent *self)
{
    g_return_val_if_fail(CAROM_IS_EVENT(self), NULL);
    return self->b;
}

/**
 * carom_event_get_joint:
 *
 * Returns: (nullable): the id of the joint that broke, or %NULL for other kinds
 */
const char *carom_event_get_joint(CaromEvent *self)
{
    g_return_val_if_fail(CAROM_IS_EVENT(self), NULL);
    return self->joint;
}

/**
 * carom_event_get_shapes:
 * @shape_a: (out) (optional): an index in the `shapes` of a; 0 for a particle, and -1 for a link or a break
 * @shape_b: (out) (optional): the same of b
 */
void carom_event_get_shapes(CaromEvent *self, int *shape_a, int *shape_b)
{
    g_return_if_fail(CAROM_IS_EVENT(self));
    if (shape_a)
        *shape_a = self->event.shape_a;
    if (shape_b)
        *shape_b = self->event.shape_b;
}

/**
 * carom_event_get_point:
 * @x: (out) (optional):
 * @y: (out) (optional):
 *
 * Where a contact began.
 */
void carom_event_get_point(CaromEvent *self, double *x, double *y)
{
    g_return_if_fail(CAROM_IS_EVENT(self));
    api_give_vector(self->event.point, x, y);
}

/**
 * carom_event_get_normal:
 * @x: (out) (optional):
 * @y: (out) (optional):
 *
 * The unit normal, from a to b, of a contact that began.
 */
void carom_event_get_normal(CaromEvent *self, double *x, double *y)
{
    g_return_if_fail(CAROM_IS_EVENT(self));
    api_give_vector(self->event.normal, x, y);
}

/**
 * carom_event_get_speed:
 *
 * Returns: the speed of approach along the normal of a contact that began, in m/s
 */
double carom_event_get_speed(CaromEvent *self)
{
    g_return_val_if_fail(CAROM_IS_EVENT(self), 0);
    return self->event.speed;
}

/**
 * carom_event_get_impulse:
 *
 * Returns: the impulse along the normal of a contact that began, in N·s
 */
double carom_event_get_impulse(CaromEvent *self)
{
    g_return_val_if_fail(CAROM_IS_EVENT(self), 0);
    return self->event.impulse;
}
