/* Giving ghost edges to the corners at which tiles, surfaces and the parts of one body meet, so that nothing
 * snags. */
#include "dynamics/model/model.h"

#include "collision/tree.h"

/* Corners this close to a neighbour, as a share of their shorter edge, touch it. */
static const double TOUCHING = 1e-4;

typedef struct {
    Blueprint *blueprint;
    LIST(Pose) poses; /* by body */
    LIST(Bounds) boxes;
    Tree tree;
    IndexList near;
} Seams;

/* Keeps, on each side of the corner's outward direction, the neighbouring outline that leans out most. */
static void keep_outermost(GhostEdges *ghosts, Vec2 outward, Vec2 direction)
{
    float *side = vec2_cross(outward, direction) >= 0 ? ghosts->left : ghosts->right;
    bool unset = side[0] == 0 && side[1] == 0;
    if (unset || vec2_dot(direction, outward) > vec2_dot(vec2(side[0], side[1]), outward)) {
        side[0] = (float)direction.x;
        side[1] = (float)direction.y;
    }
}

/* Adds the directions in which the edges of `other`, posed in the corner's frame, run from the corner. */
static void add_ghost_edges(GhostEdges *ghosts, Vec2 corner, Vec2 outward, double tolerance,
                            const Convex *other, Pose pose)
{
    Vec2 point = pose_unapply(pose, corner);
    for (int i = 0; i < other->count; i++) {
        Vec2 from = other->points[i];
        Vec2 along = vec2_left(other->normals[i]);
        double length = vec2_distance(from, other->points[(i + 1) % other->count]);
        double travelled = vec2_dot(vec2_sub(point, from), along);
        if (fabs(vec2_dot(vec2_sub(point, from), other->normals[i])) > tolerance || travelled < -tolerance ||
            travelled > length + tolerance)
            continue;
        if (travelled < length - tolerance)
            keep_outermost(ghosts, outward, rotation_apply(pose.rotation, along));
        if (travelled > tolerance)
            keep_outermost(ghosts, outward, rotation_apply(pose.rotation, vec2_negate(along)));
    }
}

static bool has_corners(const Blueprint *blueprint, const Piece *piece)
{
    return piece->count > 1 && piece->radius == 0 && piece->kind != PIECE_LINK &&
           !blueprint->materials.items[piece->material].sensor;
}

/* A neighbour hides a corner only if it stops everything that the corner would stop. */
static bool can_hide(const Blueprint *blueprint, const Piece *piece, const Piece *other)
{
    Filter own = blueprint->materials.items[piece->material].filter;
    Filter theirs = blueprint->materials.items[other->material].filter;
    bool same_surface =
        piece->body == other->body && piece->source == other->source && piece_is_segment(piece);
    return other != piece && !same_surface && has_corners(blueprint, other) &&
           (other->kind != PIECE_ONE_SIDED || piece->kind == PIECE_ONE_SIDED) &&
           own.category == theirs.category && own.mask == theirs.mask && own.group == theirs.group;
}

static bool has_ghost_edges(const GhostEdges *ghosts)
{
    return ghosts->left[0] != 0 || ghosts->left[1] != 0 || ghosts->right[0] != 0 || ghosts->right[1] != 0;
}

static GhostEdges ghost_edges_at(Seams *seams, const Piece *piece, int index)
{
    const Blueprint *blueprint = seams->blueprint;
    Convex convex = piece_convex(blueprint, piece);
    Pose pose = seams->poses.items[piece->body];
    Vec2 corner = convex.points[index];
    Vec2 before = convex.points[(index + convex.count - 1) % convex.count];
    Vec2 after = convex.points[(index + 1) % convex.count];
    double tolerance = TOUCHING * MIN(vec2_distance(before, corner), vec2_distance(corner, after));
    Vec2 outward = vec2_add(vec2_unit_or(vec2_sub(corner, before), vec2(0, 0)),
                            vec2_unit_or(vec2_sub(corner, after), vec2(0, 0)));

    Vec2 point = pose_apply(pose, corner);
    seams->near.count = 0;
    tree_query(&seams->tree, bounds_from_aabb(aabb_inflate((Aabb){point, point}, tolerance)), &seams->near);
    index_list_sort(seams->near.items, seams->near.count);

    GhostEdges ghosts = {0};
    for (int i = 0; i < seams->near.count; i++) {
        const Piece *other = &blueprint->pieces.items[seams->near.items[i]];
        Convex neighbour = piece_convex(blueprint, other);
        if (can_hide(blueprint, piece, other))
            add_ghost_edges(&ghosts, corner, outward, tolerance, &neighbour,
                            pose_relative(pose, seams->poses.items[other->body]));
    }
    return ghosts;
}

static void find_seams_of_piece(Seams *seams, Piece *piece)
{
    Blueprint *blueprint = seams->blueprint;
    for (int i = 0; i < piece->count; i++) {
        /* The inner joins of a surface have their ghost edges already. */
        if (piece->first_ghost_edges != NO_GHOST_EDGES &&
            has_ghost_edges(&blueprint->ghost_edges.items[piece->first_ghost_edges + i]))
            continue;
        GhostEdges ghosts = ghost_edges_at(seams, piece, i);
        if (!has_ghost_edges(&ghosts))
            continue;
        if (piece->first_ghost_edges == NO_GHOST_EDGES) {
            piece->first_ghost_edges = blueprint->ghost_edges.count;
            for (int corner = 0; corner < piece->count; corner++)
                list_push(&blueprint->ghost_edges, (GhostEdges){0});
        }
        blueprint->ghost_edges.items[piece->first_ghost_edges + i] = ghosts;
    }
}

static void find_seams_in_group(Seams *seams, const int32_t *pieces, int count)
{
    Blueprint *blueprint = seams->blueprint;
    if (count < 2)
        return;
    const Piece *first = &blueprint->pieces.items[pieces[0]];
    const Piece *last = &blueprint->pieces.items[pieces[count - 1]];
    if (piece_is_segment(first) && first->body == last->body && first->source == last->source)
        return;

    for (int i = 0; i < count; i++) {
        const Piece *piece = &blueprint->pieces.items[pieces[i]];
        Convex convex = piece_convex(blueprint, piece);
        seams->boxes.items[pieces[i]] =
            bounds_from_aabb(convex_bounds(&convex, seams->poses.items[piece->body]));
    }
    tree_build(&seams->tree, pieces, count, seams->boxes.items);
    for (int i = 0; i < count; i++)
        if (has_corners(blueprint, &blueprint->pieces.items[pieces[i]]))
            find_seams_of_piece(seams, &blueprint->pieces.items[pieces[i]]);
}

void blueprint_find_seams(Blueprint *blueprint)
{
    if (blueprint->pieces.count < 2 || blueprint->bodies.count < 1)
        return;
    Seams seams = {.blueprint = blueprint};
    list_resize(&seams.boxes, blueprint->pieces.count);
    list_resize(&seams.poses, blueprint->bodies.count);
    for (BodyIndex body = 0; body < blueprint->bodies.count; body++) {
        Kinematics start = blueprint->starts.items[body];
        bool still = blueprint->bodies.items[body].motion == MOTION_STATIC;
        seams.poses.items[body] = still ? pose_make(start.position, start.angle) : POSE_IDENTITY;
    }

    find_seams_in_group(&seams, blueprint->static_pieces.items, blueprint->static_pieces.count);
    for (int first = 0; first < blueprint->moving_pieces.count;) {
        const int32_t *pieces = blueprint->moving_pieces.items + first;
        if (pieces[0] >= blueprint->first_link_piece)
            break;
        int count = blueprint->bodies.items[blueprint->pieces.items[pieces[0]].body].pieces.count;
        find_seams_in_group(&seams, pieces, count);
        first += count;
    }

    list_free(&seams.poses);
    list_free(&seams.boxes);
    list_free(&seams.near);
    tree_clear(&seams.tree);
}
