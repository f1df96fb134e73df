/* CaromHandle: a number of a simulation, whose name has been looked up once. */
#include "api/private.h"
#include "simulation/watch/observable.h"

struct _CaromHandle {
    GObject parent;
    CaromSimulation *owner;
    Observable *value;
};

G_DEFINE_FINAL_TYPE(CaromHandle, carom_handle, G_TYPE_OBJECT)

static void carom_handle_finalize(GObject *object)
{
    CaromHandle *self = CAROM_HANDLE(object);
    g_clear_object(&self->owner);
    observable_free(self->value);
    G_OBJECT_CLASS(carom_handle_parent_class)->finalize(object);
}

static void carom_handle_class_init(CaromHandleClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_handle_finalize;
}

static void carom_handle_init(CaromHandle *self)
{
}

/**
 * carom_simulation_find_handle:
 * @name: as for carom_simulation_get_number()
 *
 * The handle keeps the simulation alive, and stays good through every change and restore.
 *
 * Returns: (transfer full): a handle, or %NULL on error
 */
CaromHandle *carom_simulation_find_handle(CaromSimulation *self, const char *name, GError **error)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self) && name, NULL);
    Observable *value = observable_new(simulation_scene(self->simulation), name, error);
    if (!api_check(value, error))
        return NULL;
    CaromHandle *handle = g_object_new(CAROM_TYPE_HANDLE, NULL);
    handle->owner = g_object_ref(self);
    handle->value = value;
    return handle;
}

/**
 * carom_handle_get:
 *
 * Returns: the present value, or NaN while its object is not in the run
 */
double carom_handle_get(CaromHandle *self)
{
    g_return_val_if_fail(CAROM_IS_HANDLE(self) && self->owner, NAN);
    return observable_read(self->value, self->owner->simulation);
}

/**
 * carom_handle_set:
 *
 * As carom_simulation_set_number().
 */
gboolean carom_handle_set(CaromHandle *self, double number, GError **error)
{
    g_return_val_if_fail(CAROM_IS_HANDLE(self) && self->owner, FALSE);
    return carom_simulation_set_number(self->owner, observable_text(self->value), number, error);
}
