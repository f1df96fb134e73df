/* CaromSnapshot: going back to an earlier moment. */
#include "api/private.h"

struct _CaromSnapshot {
    GObject parent;
    Snapshot *snapshot;
};

G_DEFINE_FINAL_TYPE(CaromSnapshot, carom_snapshot, G_TYPE_OBJECT)

static void carom_snapshot_finalize(GObject *object)
{
    g_clear_pointer(&CAROM_SNAPSHOT(object)->snapshot, snapshot_unref);
    G_OBJECT_CLASS(carom_snapshot_parent_class)->finalize(object);
}

static void carom_snapshot_class_init(CaromSnapshotClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_snapshot_finalize;
}

static void carom_snapshot_init(CaromSnapshot *self)
{
}

/**
 * carom_simulation_snapshot:
 *
 * Returns: (transfer full): the whole state, with held keys and every change made so far
 */
CaromSnapshot *carom_simulation_snapshot(CaromSimulation *self)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self), NULL);
    CaromSnapshot *snapshot = g_object_new(CAROM_TYPE_SNAPSHOT, NULL);
    snapshot->snapshot = simulation_snapshot(self->simulation);
    return snapshot;
}

/**
 * carom_simulation_restore:
 * @snapshot: from this simulation or any other
 *
 * From here the simulation goes on with the same bits as it did the first time.
 */
void carom_simulation_restore(CaromSimulation *self, CaromSnapshot *snapshot)
{
    g_return_if_fail(CAROM_IS_SIMULATION(self) && CAROM_IS_SNAPSHOT(snapshot) && snapshot->snapshot);
    simulation_restore(self->simulation, snapshot->snapshot);
    g_ptr_array_set_size(self->events, 0);
    inexactness_clear(&self->inexactness);
}
