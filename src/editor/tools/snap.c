/* Drawing points to the grid and to vertices and centres, and angles to whole steps. */
#include "editor/tools/snap.h"

#include "editor/document/folders.h"
#include "editor/document/objects.h"
#include "editor/document/rounding.h"
#include "editor/operations/pick.h"
#include "render/objects/extent.h"

double snap_angle(double angle)
{
    return round(angle / ANGLE_STEP) * ANGLE_STEP + 0.0;
}

Vec2 snap_direction(Vec2 v)
{
    double length = vec2_length(v);
    Vec2 turned = rotation_apply(rotation_from_angle(snap_angle(vec2_angle(v))), vec2(length, 0));
    return length > 0 ? vec2_round_to_resolution(turned, 1e-12 * length) : v;
}

static void keep_nearer(Snap *best, Snap candidate, Vec2 point)
{
    if (vec2_distance(candidate.point, point) < vec2_distance(best->point, point))
        *best = candidate;
}

Snap snap_nearest_feature(const Simulation *frame, const Object *object, Vec2 point)
{
    Pose pose = shown_pose(frame, object);
    Snap best = {object_is_dynamic(object) ? center_of(frame, object) : pose.position, SNAPPED_TO_CENTER};
    for (int i = 0; i < object_shape_count(object); i++) {
        const Shape *shape = object_shape(object, i);
        SnapKind kind = shape_rounding(shape) > 0 ? SNAPPED_TO_CENTER : SNAPPED_TO_VERTEX;
        g_autoptr(GArray) corners = shape_dup_corners(shape, pose);
        for (guint k = 0; k < corners->len; k++)
            keep_nearer(&best, (Snap){g_array_index(corners, Vec2, k), kind}, point);
    }
    return best;
}

Snap snap_point(CaromDocument *document, Vec2 point, SnapTargets targets)
{
    const Camera *camera = carom_document_get_camera(document);
    const Simulation *frame = carom_document_get_simulation(document);
    double reach = SNAP_PIXELS / camera->scale;
    if (targets & SNAP_TO_OBJECTS) {
        Snap best = {{INFINITY, INFINITY}};
        g_autoptr(GPtrArray) near = pick_bodies_near(frame, aabb_inflate((Aabb){point, point}, reach));
        g_autoptr(Selection) passed =
            targets & SNAP_PAST_SELECTION && near->len > 0 ? selected_contents(document) : NULL;
        for (guint i = 0; i < near->len; i++) {
            const Object *object = g_ptr_array_index(near, i);
            if (!passed || !selection_has(passed, object->id))
                keep_nearer(&best, snap_nearest_feature(frame, object, point), point);
        }
        if (vec2_distance(best.point, point) <= reach)
            return best;
    }
    if (targets & SNAP_TO_GRID) {
        double spacing = camera_grid_spacing(camera);
        Vec2 crossing = vec2(round(point.x / spacing) * spacing, round(point.y / spacing) * spacing);
        return (Snap){vec2_round_to_resolution(crossing, spacing / 10), SNAPPED_TO_GRID};
    }
    return (Snap){vec2_round_to_resolution(point, 1 / camera->scale)};
}
