/* A gas within a ring of particles. */
#include "geometry/outline.h"
#include "scene/classes/rows.h"
#include "scene/poses.h"

static const Property gas_rows[] = {
    ROW("ring", N_("Ring"), N_("The particles that enclose the gas, in order round it."),
        IDS(BIT(OBJECT_PARTICLE), BETWEEN(3, MAX_OBJECTS)), AT(gas.ring), PHYSICAL(CONNECTION), REQUIRED),
    ROW("pressure", N_("Pressure"),
        N_("The outward force on each metre of the ring at its rest area. It rises as the ring is squeezed."),
        NUMBER("N/m", NOT_NEGATIVE), SLIDER(0, 500), AT(gas.parameters.pressure), DEFAULT(50),
        PHYSICAL(GENERAL), WRITTEN),
    ROW("rest_area", N_("Rest area"),
        N_("The area at which the gas has that pressure. By default, the ring’s as it stands."),
        NUMBER("m²", NOT_NEGATIVE), AT(gas.parameters.rest_area), PHYSICAL(GENERAL), POSED),
    ENABLED_ROW(CONNECTION),
    {0},
};

static double present_area(const Object *object, const Property *row, const Scene *scene)
{
    int count = g_strv_length(object->gas.ring);
    g_autofree Vec2 *points = g_new(Vec2, count);
    for (int i = 0; i < count; i++)
        points[i] = scene_pose_of(scene, object->gas.ring[i]).position;
    return fabs(outline_signed_area(points, count));
}

const ClassDescriptor gas_class = {
    .types = ONE_TYPE("gas", N_("Gas")),
    .rows = gas_rows,
    .belongs_to_named = true,
    .posed_default = present_area,
};
