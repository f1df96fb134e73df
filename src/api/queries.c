/* Asking a CaromSimulation what lies where: casts, regions and distances. */
#include "config.h"

#include "api/private.h"
#include "formats/carom/value-json.h"
#include "simulation/run/contacts.h"

#include <glib/gi18n-lib.h>

/* `piece` is NO_PIECE for a miss. */
static char *give_hit(CaromSimulation *self, PieceIndex piece, RayHit hit, double *fraction, double *normal_x,
                      double *normal_y)
{
    bool found = piece != NO_PIECE;
    if (fraction)
        *fraction = found ? hit.fraction : 1;
    api_give_vector(found ? hit.normal : vec2(0, 0), normal_x, normal_y);
    return found ? g_strdup(piece_owner_id(self->simulation, piece)) : NULL;
}

/**
 * carom_simulation_ray_cast:
 * @fraction: (out) (optional): how far along the ray the hit is, from 0 to 1; 1 for a miss
 * @normal_x: (out) (optional): the unit normal at the hit; 0 for a miss
 * @normal_y: (out) (optional):
 *
 * Passes through sensors, and through a shape that the ray starts inside.
 *
 * Returns: (transfer full) (nullable): the id of the first thing hit
 */
char *carom_simulation_ray_cast(CaromSimulation *self, double from_x, double from_y, double to_x, double to_y,
                                double *fraction, double *normal_x, double *normal_y)
{
    return carom_simulation_ray_cast_masked(self, from_x, from_y, to_x, to_y, CAROM_MASK_ALL, fraction,
                                            normal_x, normal_y);
}

/**
 * carom_simulation_ray_cast_masked:
 * @mask: only shapes with one of these bits in their `category` count, or all with %CAROM_MASK_ALL
 * @fraction: (out) (optional):
 * @normal_x: (out) (optional):
 * @normal_y: (out) (optional):
 *
 * Otherwise as carom_simulation_ray_cast().
 *
 * Returns: (transfer full) (nullable): the id of the first thing hit
 */
char *carom_simulation_ray_cast_masked(CaromSimulation *self, double from_x, double from_y, double to_x,
                                       double to_y, guint32 mask, double *fraction, double *normal_x,
                                       double *normal_y)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self), NULL);
    RayHit hit = {0};
    PieceIndex piece = world_ray_cast(simulation_world(self->simulation), vec2(from_x, from_y),
                                      vec2(to_x, to_y), mask, &hit);
    return give_hit(self, piece, hit, fraction, normal_x, normal_y);
}

/* A body that has this shape alone, so that it is read and checked as any other is. */
static Object *read_shape(const char *json, GError **error)
{
    g_autofree char *list = g_strconcat("[", json, "]", NULL);
    g_autoptr(GVariant) shapes = NULL;
    g_autoptr(Object) body = object_new("body", "cast");
    if (!value_from_text(PROPERTY_SHAPES, list, &shapes, error) || !object_set(body, "shapes", shapes, error))
        return NULL;
    if (object_shape_count(body) != 1 || object_shape(body, 0)->kind == SHAPE_SURFACE) {
        scene_fail(error, SCENE_ERROR_BAD_VALUE, _("A cast takes one shape, which cannot be a surface."));
        return NULL;
    }
    return g_steal_pointer(&body);
}

/**
 * carom_simulation_shape_cast:
 * @shape: as JSON, such as `{"type": "circle", "radius": 0.5}`: any but a surface
 * @mask: as for carom_simulation_ray_cast_masked()
 * @fraction: (out) (optional): how far it gets, from 0 to 1; 1 for a miss
 * @normal_x: (out) (optional): the unit normal of what it meets; 0 for a miss
 * @normal_y: (out) (optional):
 *
 * Moves a shape along a line, without turning it. It passes through sensors. What it overlaps at the start
 * stops it there if it is heading deeper, and otherwise not at all.
 *
 * Returns: (transfer full) (nullable): the id of the first thing hit; %NULL for a miss or an error
 */
char *carom_simulation_shape_cast(CaromSimulation *self, const char *shape, double from_x, double from_y,
                                  double to_x, double to_y, guint32 mask, double *fraction, double *normal_x,
                                  double *normal_y, GError **error)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self) && shape, NULL);
    g_autoptr(Object) holder = read_shape(shape, error);
    RayHit hit = {0};
    PieceIndex piece = NO_PIECE;
    if (api_check(holder, error))
        piece = world_shape_cast(simulation_world(self->simulation), object_shape(holder, 0),
                                 vec2(from_x, from_y), vec2(to_x, to_y), mask, &hit);
    return give_hit(self, piece, hit, fraction, normal_x, normal_y);
}

/* Each body once, and no link. The pieces rise, so those of a body are consecutive. */
static char **list_bodies_of(CaromSimulation *self, const GArray *pieces)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    BodyIndex last = NO_BODY;
    for (guint i = 0; i < pieces->len; i++) {
        PieceReport piece =
            world_piece(simulation_world(self->simulation), g_array_index(pieces, PieceIndex, i));
        if (piece.link == NO_JOINT && piece.body != last) {
            g_strv_builder_add(ids, simulation_body_object(self->simulation, piece.body)->id);
            last = piece.body;
        }
    }
    return g_strv_builder_end(ids);
}

/**
 * carom_simulation_query_point:
 *
 * Returns: (transfer full) (array zero-terminated=1): the ids of the bodies and particles that hold the point
 */
char **carom_simulation_query_point(CaromSimulation *self, double x, double y)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self), NULL);
    const World *world = simulation_world(self->simulation);
    Vec2 point = vec2(x, y);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(PieceIndex));
    world_find_pieces(world, (Aabb){point, point}, pieces);
    for (guint i = pieces->len; i-- > 0;) {
        PieceReport piece = world_piece(world, g_array_index(pieces, PieceIndex, i));
        if (!convex_contains(&piece.convex, pose_unapply(piece.pose, point)))
            g_array_remove_index(pieces, i);
    }
    return list_bodies_of(self, pieces);
}

/**
 * carom_simulation_query_box:
 * @mask: as for carom_simulation_ray_cast_masked()
 *
 * Goes by outlines, not by bounding boxes. A side may be infinite.
 *
 * Returns: (transfer full) (array zero-terminated=1): the ids of the bodies and particles that reach into it
 */
char **carom_simulation_query_box(CaromSimulation *self, double left, double bottom, double right, double top,
                                  guint32 mask)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self), NULL);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(PieceIndex));
    if (left <= right && bottom <= top)
        world_find_overlapping(simulation_world(self->simulation), (Aabb){{left, bottom}, {right, top}}, mask,
                               pieces);
    return list_bodies_of(self, pieces);
}

/* The pieces of "cart", or of "cart.shapes.1". */
static bool find_pieces(const Simulation *simulation, const char *name, PieceRange *pieces, GError **error)
{
    const char *rest = name + strcspn(name, ".");
    g_autofree char *id = g_strndup(name, (gsize)(rest - name));
    BodyIndex body;
    if (!api_find_body(simulation, id, &body, error))
        return false;
    const World *world = simulation_world(simulation);
    *pieces = world_body_pieces(world, body);
    guint64 shape = 0;
    if (g_str_has_prefix(rest, ".shapes.") &&
        g_ascii_string_to_unsigned(rest + strlen(".shapes."), 10, 0, G_MAXINT, &shape, NULL))
        *pieces = world_shape_pieces(world, body, (int)shape);
    else if (*rest != '\0')
        pieces->count = 0;
    if (pieces->count == 0)
        g_set_error(error, CAROM_ERROR, CAROM_ERROR_UNKNOWN_NAME,
                    _("“%s” names no shape. Give a body that has one, or one of its shapes, as in "
                      "“%s.shapes.0”."),
                    name, id);
    return pieces->count > 0;
}

/**
 * carom_simulation_get_distance:
 * @a: a body or particle, or one shape, as in "cart.shapes.1"
 * @b: another
 * @x: (out) (optional): the point of @a that is nearest to @b, or deepest in it
 * @y: (out) (optional):
 * @normal_x: (out) (optional): the unit normal from @a to @b; the point of @b is the distance along it
 * @normal_y: (out) (optional):
 *
 * Where either has several convex parts, a depth is that of the two parts that overlap most.
 *
 * Returns: the gap between them, minus the depth if they overlap, or NaN on error
 */
double carom_simulation_get_distance(CaromSimulation *self, const char *a, const char *b, double *x,
                                     double *y, double *normal_x, double *normal_y, GError **error)
{
    g_return_val_if_fail(CAROM_IS_SIMULATION(self) && a && b, NAN);
    PieceRange of_a, of_b;
    Separation separation = {.distance = NAN};
    if (find_pieces(self->simulation, a, &of_a, error) && find_pieces(self->simulation, b, &of_b, error))
        separation = world_separation(simulation_world(self->simulation), of_a, of_b);
    api_give_vector(separation.point_a, x, y);
    api_give_vector(separation.normal, normal_x, normal_y);
    return separation.distance;
}
