/* Finding the ring among some particles, and filling it with gas. */
#include "editor/operations/generators.h"

#include "editor/document/objects.h"
#include "editor/document/rounding.h"
#include "geometry/outline.h"

typedef struct {
    const char *id;
    double bearing;
} RingMember;

static int compare_bearings(const void *a, const void *b)
{
    double difference = ((const RingMember *)a)->bearing - ((const RingMember *)b)->bearing;
    return (difference > 0) - (difference < 0);
}

static double depth_inside(const GArray *hull, Vec2 point)
{
    double depth = INFINITY;
    for (guint i = 0; i < hull->len; i++) {
        Vec2 from = g_array_index(hull, Vec2, i), to = g_array_index(hull, Vec2, (i + 1) % hull->len);
        depth = fmin(depth, vec2_distance(point, segment_nearest_point(from, to, point)));
    }
    return depth;
}

bool generate_gas(Scene *draft, const char *const *ids)
{
    g_autoptr(GPtrArray) particles = g_ptr_array_new();
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(Vec2));
    Aabb bounds = AABB_EMPTY;
    double mass = 0;
    for (; *ids; ids++) {
        const Object *object = scene_find(draft, *ids);
        if (!object_as_particle(object))
            continue;
        g_ptr_array_add(particles, object->id);
        g_array_append_val(points, object->particle.start.position);
        bounds = aabb_include(bounds, object->particle.start.position);
        mass += object->particle.parameters.mass;
    }
    g_autoptr(GArray) hull = g_array_new(FALSE, FALSE, sizeof(Vec2));
    if (points->len >= 3)
        outline_append_hull((const Vec2 *)points->data, (int)points->len, hull);
    if (hull->len < 3)
        return false;

    double width = sqrt(outline_signed_area((const Vec2 *)hull->data, (int)hull->len));
    g_autoptr(GArray) ring = g_array_new(FALSE, FALSE, sizeof(RingMember));
    for (guint i = 0; i < points->len; i++) {
        Vec2 point = g_array_index(points, Vec2, i);
        RingMember member = {g_ptr_array_index(particles, i),
                             vec2_angle(vec2_sub(point, aabb_center(bounds)))};
        if (depth_inside(hull, point) < width / 8)
            g_array_append_val(ring, member);
    }
    g_array_sort(ring, compare_bearings);
    g_autoptr(GStrvBuilder) members = g_strv_builder_new();
    for (guint i = 0; i < ring->len; i++)
        g_strv_builder_add(members, g_array_index(ring, RingMember, i).id);

    Gas *gas = &build_object(draft, "gas", "gas")->gas;
    g_strfreev(gas->ring);
    gas->ring = g_strv_builder_end(members);
    /* Enough to carry its own weight on a third of its width. */
    gas->parameters.pressure = round_to_two_digits(3 * mass * typical_gravity(draft) / width);
    return true;
}
