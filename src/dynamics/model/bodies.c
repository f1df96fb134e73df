/* Turning a body's shapes into convex pieces, a mass and a size. */
#include "dynamics/model/model.h"

static PieceMaterial piece_material_of(const Material *material, Filter filter, bool sensor)
{
    double kinetic = material->kinetic_friction;
    double rest = material->static_friction.given ? MAX(material->static_friction.value, kinetic) : kinetic;
    return (PieceMaterial){sqrt(kinetic), sqrt(rest), material->restitution, material->tangential_restitution,
                           filter,        sensor};
}

static double thickness_of(const Convex *convex, Patch patch)
{
    double perimeter = 0;
    for (int i = 0; i < convex->count; i++)
        perimeter += vec2_distance(convex->points[i], convex->points[(i + 1) % convex->count]);
    /* Exact for a square, and within a factor of two for any polygon. */
    return convex->count > 2 ? 4 * patch.area / perimeter : 2 * convex->radius;
}

static void add_part(Parts *parts, Piece piece, const Vec2 *corners)
{
    piece.first_point = parts->corners.count;
    for (int i = 0; i < piece.count; i++)
        list_push(&parts->corners, corners[i]);
    list_push(&parts->parts, piece);
}

static void add_solid(Parts *parts, const BodyShape *shape, Piece piece)
{
    GArray *corners = g_array_set_size(parts->outline, 0);
    GArray *counts = g_array_set_size(parts->counts, 0);
    shape_append_parts(&shape->shape, corners, counts);
    list_resize_zeroed(&parts->normals, corners->len);
    Vec2 *normals = parts->normals.items;
    piece.radius = shape_rounding(&shape->shape);

    for (guint part = 0, first = 0; part < counts->len; first += (guint)piece.count, part++) {
        piece.count = g_array_index(counts, int, part);
        Convex convex = {&g_array_index(corners, Vec2, first), normals, piece.count, piece.radius};
        if (piece.count > 1)
            convex_compute_normals(convex.points, piece.count, normals);
        Patch patch = patch_of_convex(&convex);
        piece.size = (float)thickness_of(&convex, patch);
        add_part(parts, piece, convex.points);

        double density = shape->material.density;
        parts->bulk = patch_join(parts->bulk, patch);
        if (density > 0)
            parts->weight = patch_join(parts->weight,
                                       (Patch){density * patch.area, patch.centroid, density * patch.moment});
    }
}

static void store_direction(float *stored, Vec2 from, Vec2 to)
{
    Vec2 direction = vec2_unit_or(vec2_sub(to, from), vec2(0, 0));
    stored[0] = (float)direction.x;
    stored[1] = (float)direction.y;
}

/* Each segment has the ones before and after it as ghost edges, which makes the joins smooth. */
static void add_surface(Blueprint *blueprint, Parts *parts, const Shape *shape, Piece piece, Patch *wire)
{
    GArray *outline = g_array_set_size(parts->outline, 0);
    shape_append_outline(shape, outline);
    int count = (int)outline->len;
    const Vec2 *points = &g_array_index(outline, Vec2, 0);
    bool closed = shape->closed && count > 2;
    piece.kind = shape->two_sided ? PIECE_TWO_SIDED : PIECE_ONE_SIDED;
    piece.count = 2;

    for (int i = 0; i < (closed ? count : count - 1); i++) {
        Vec2 ends[2] = {points[i], points[(i + 1) % count]};
        GhostEdges ghost_edges[2] = {0};
        if (closed || i > 0)
            store_direction(ghost_edges[0].left, ends[0], points[(i + count - 1) % count]);
        if (closed || i + 2 < count)
            store_direction(ghost_edges[1].left, ends[1], points[(i + 2) % count]);
        piece.first_ghost_edges = blueprint->ghost_edges.count;
        list_push(&blueprint->ghost_edges, ghost_edges[0]);
        list_push(&blueprint->ghost_edges, ghost_edges[1]);

        double length = vec2_distance(ends[0], ends[1]);
        piece.size = (float)(length / 4);
        add_part(parts, piece, ends);
        *wire = patch_join(*wire,
                           (Patch){length, vec2_lerp(ends[0], ends[1], 0.5), length * length * length / 12});
    }
}

static MassProperties weigh(const BodyParameters *parameters, const Parts *parts)
{
    Patch spread = parts->weight.area > 0 ? parts->weight : parts->bulk;
    MassProperties mass = {parts->weight.area, 0, spread.centroid};
    if (parameters->mass.given)
        mass.mass = parameters->mass.value;
    /* Something that moves needs a mass, even if its shapes have none. */
    if (parameters->motion == MOTION_DYNAMIC && !(mass.mass > 0))
        mass.mass = 1;
    if (parameters->center_of_mass.given)
        mass.local_center = parameters->center_of_mass.value;
    if (parameters->inertia.given)
        mass.inertia = parameters->inertia.value;
    else if (spread.area > 0)
        mass.inertia = mass.mass * (spread.moment / spread.area +
                                    vec2_length_squared(vec2_sub(spread.centroid, mass.local_center)));
    return mass;
}

static void store_pieces(Blueprint *blueprint, BodyModel *body, Parts *parts, Vec2 pivot)
{
    for (int i = 0; i < parts->corners.count; i++) {
        parts->corners.items[i] = vec2_sub(parts->corners.items[i], pivot);
        body->reach = MAX(body->reach, (float)vec2_length(parts->corners.items[i]));
    }
    for (int i = 0; i < parts->parts.count; i++)
        body->size = MAX(body->size, parts->parts.items[i].size);
    body->size = body->size > 0 ? body->size : 1;

    body->pieces = (PieceRange){blueprint->pieces.count, parts->parts.count};
    for (int i = 0; i < parts->parts.count; i++) {
        Piece piece = parts->parts.items[i];
        piece.first_point =
            blueprint_store_points(blueprint, parts->corners.items + piece.first_point, piece.count);
        /* A sliver left by decomposition is backed by the rest of its body. */
        piece.size = body->motion == MOTION_DYNAMIC ? MAX(piece.size, body->size / 4) : INFINITY;
        list_push(&blueprint->pieces, piece);
    }
}

static BodyIndex enter_body(Blueprint *blueprint, BodyModel body, BodyDetail detail, Kinematics start)
{
    blueprint->has_drag |= body.drags;
    blueprint->has_kinematic |= body.motion == MOTION_KINEMATIC;
    if (body.motion == MOTION_DYNAMIC) {
        blueprint->lightest = blueprint->heaviest > 0 ? MIN(blueprint->lightest, body.mass) : body.mass;
        blueprint->heaviest = MAX(blueprint->heaviest, body.mass);
    }
    body.detail = blueprint_store_detail(blueprint, detail);
    list_push(&blueprint->bodies, body);
    list_push(&blueprint->starts, start);
    return blueprint->bodies.count - 1;
}

BodyIndex blueprint_add_body(Blueprint *blueprint, const BodyParameters *parameters, Kinematics start,
                             const BodyShape *shapes, int shape_count)
{
    BodyIndex index = blueprint->bodies.count;
    Parts *parts = &blueprint->parts;
    parts->corners.count = parts->parts.count = 0;
    parts->weight = parts->bulk = (Patch){0};
    Patch wire = {0};
    for (int i = 0; i < shape_count; i++) {
        const BodyShape *shape = &shapes[i];
        Piece piece = {.body = index, .first_ghost_edges = NO_GHOST_EDGES, .source = i};
        piece.material = blueprint_store_material(
            blueprint, piece_material_of(&shape->material, shape->filter, shape->sensor));
        if (shape->shape.kind == SHAPE_SURFACE)
            add_surface(blueprint, parts, &shape->shape, piece, &wire);
        else
            add_solid(parts, shape, piece);
    }
    bool dynamic = parameters->motion == MOTION_DYNAMIC;
    double area = parts->bulk.area;
    if (dynamic && parts->bulk.area == 0)
        parts->bulk = wire;

    BodyDetail detail = {weigh(parameters, parts),   {0, 0},
                         parameters->linear_damping, parameters->angular_damping,
                         parameters->charge,         area};
    if (parameters->motion != MOTION_STATIC)
        detail.pivot = detail.mass.local_center;
    BodyModel body = {.mass = detail.mass.mass,
                      .gravity_scale = parameters->gravity_scale,
                      .motion = (uint8_t)parameters->motion};
    if (dynamic && !parameters->lock_position)
        body.inverse_mass = 1 / detail.mass.mass;
    if (dynamic && !parameters->lock_rotation && detail.mass.inertia > 0)
        body.inverse_inertia = 1 / detail.mass.inertia;
    body.drags = dynamic && (parameters->linear_damping > 0 || parameters->angular_damping > 0);
    store_pieces(blueprint, &body, parts, detail.pivot);
    return enter_body(blueprint, body, detail, start);
}

BodyIndex blueprint_repeat_body(Blueprint *blueprint, const Blueprint *other, BodyIndex body)
{
    BodyModel model = other->bodies.items[body];
    const Piece *pieces = other->pieces.items;
    PieceIndex first = model.pieces.first, end = first + model.pieces.count;
    for (PieceIndex index = first; index < end; index++)
        if (pieces[index].first_ghost_edges != NO_GHOST_EDGES)
            return NO_BODY;

    model.pieces.first = blueprint->pieces.count;
    for (PieceIndex index = first; index < end; index++) {
        Piece piece = pieces[index];
        Convex convex = piece_convex(other, &piece);
        piece.body = blueprint->bodies.count;
        piece.first_point = blueprint_store_convex(blueprint, &convex);
        piece.material = blueprint_store_material(blueprint, other->materials.items[piece.material]);
        list_push(&blueprint->pieces, piece);
    }
    return enter_body(blueprint, model, *body_detail(other, body), other->starts.items[body]);
}

BodyIndex blueprint_add_particle(Blueprint *blueprint, const ParticleParameters *parameters, Kinematics start)
{
    BodyParameters body = {
        .lock_position = parameters->pinned,
        .lock_rotation = true,
        .mass = {true, parameters->mass},
        .inertia = {true, 0},
        .linear_damping = parameters->linear_damping,
        .gravity_scale = parameters->gravity_scale,
        .charge = parameters->charge,
    };
    BodyShape disc = {
        {.kind = SHAPE_CIRCLE, .radius = parameters->radius}, parameters->material, parameters->filter};
    BodyIndex index = blueprint_add_body(blueprint, &body, start, &disc, 1);
    if (!parameters->collides)
        blueprint->pieces.items[blueprint->pieces.count - 1].kind = PIECE_INTANGIBLE;
    return index;
}
