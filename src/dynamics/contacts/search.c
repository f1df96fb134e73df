/* Finding pieces by place. */
#include "collision/shape-cast.h"
#include "dynamics/contacts/broad-phase.h"
#include "dynamics/contacts/pieces.h"

void world_find_pieces(const World *world, Aabb box, GArray *pieces)
{
    IndexList found = {0};
    broad_phase_query(world, box, false, &found);
    int count = 0;
    for (int i = 0; i < found.count; i++) {
        PieceIndex index = found.items[i];
        Placed placed = place_piece(world, index);
        bool gone = placed.piece->kind == PIECE_LINK && world->joints.items[placed.piece->source].broken;
        if (!gone && (aabb_contains(box, bounds_to_aabb(world->collision.boxes.items[index])) ||
                      aabb_overlaps(box, convex_bounds(&placed.convex, placed.pose))))
            found.items[count++] = index;
    }
    /* A large result is quicker marked off than sorted. */
    if (count > world->collision.boxes.count / 64) {
        g_autofree bool *wanted = g_new0(bool, (guint)world->collision.boxes.count);
        for (int i = 0; i < count; i++)
            wanted[found.items[i]] = true;
        count = 0;
        for (PieceIndex index = 0; index < world->collision.boxes.count; index++)
            if (wanted[index])
                found.items[count++] = index;
    } else {
        index_list_sort(found.items, count);
    }
    g_array_append_vals(pieces, found.items, (guint)count);
    list_free(&found);
}

static bool mask_sees(const World *world, uint32_t mask, PieceIndex piece)
{
    return mask == EVERY_CATEGORY || (piece_material(world, piece)->filter.category & mask) != 0;
}

static Separation separate(const World *world, const Placed *a, const Placed *b)
{
    return separation_find(&a->convex, a->pose, &b->convex, b->pose,
                           world->blueprint->parameters.epa_iterations, NULL);
}

/* The box is first cut down to the piece's own, as it may be vast or endless. */
static bool reaches_into(const World *world, PieceIndex piece, Aabb box)
{
    Placed placed = place_piece(world, piece);
    Aabb own = convex_bounds(&placed.convex, placed.pose);
    if (aabb_contains(box, own))
        return true;
    own = aabb_inflate(own, aabb_size(own).x + aabb_size(own).y);
    Vec2 low = {MAX(box.low.x, own.low.x), MAX(box.low.y, own.low.y)};
    Vec2 high = {MIN(box.high.x, own.high.x), MIN(box.high.y, own.high.y)};
    static const Vec2 normals[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    Vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    Placed region = {.convex = {corners, normals, 4}, .pose = POSE_IDENTITY};
    return separate(world, &placed, &region).distance <= 0;
}

void world_find_overlapping(const World *world, Aabb box, uint32_t mask, GArray *pieces)
{
    guint count = pieces->len;
    world_find_pieces(world, box, pieces);
    for (guint i = count; i < pieces->len; i++) {
        PieceIndex piece = g_array_index(pieces, PieceIndex, i);
        if (mask_sees(world, mask, piece) && reaches_into(world, piece, box))
            g_array_index(pieces, PieceIndex, count++) = piece;
    }
    g_array_set_size(pieces, count);
}

typedef struct {
    Vec2 from, to;
    uint32_t mask;
    PieceIndex piece; /* the first so far, and where it is met */
    RayHit hit;
} Cast;

/* `mover` is NULL for a ray. */
static bool meets(const Cast *cast, const Convex *mover, const Placed *placed, RayHit *hit)
{
    if (mover != NULL)
        return convex_cast(mover, pose_make(cast->from, 0), vec2_sub(cast->to, cast->from), &placed->convex,
                           placed->pose, hit);
    if (!convex_ray_cast(&placed->convex, pose_unapply(placed->pose, cast->from),
                         pose_unapply(placed->pose, cast->to), hit))
        return false;
    hit->normal = rotation_apply(placed->pose.rotation, hit->normal);
    return true;
}

static bool stops_from_there(const Placed *placed, Vec2 normal)
{
    return placed->piece->kind != PIECE_ONE_SIDED ||
           vec2_dot(normal, rotation_apply(placed->pose.rotation, placed->convex.normals[1])) > 0;
}

static void cast_through(const World *world, Cast *cast, const Convex *mover)
{
    if (!isfinite(vec2_distance(cast->from, cast->to)))
        return;
    Aabb own = mover != NULL ? convex_bounds(mover, POSE_IDENTITY) : (Aabb){0};
    Aabb way = aabb_include((Aabb){cast->from, cast->from}, cast->to);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(PieceIndex));
    world_find_pieces(world, (Aabb){vec2_add(way.low, own.low), vec2_add(way.high, own.high)}, pieces);
    for (guint i = 0; i < pieces->len; i++) {
        PieceIndex piece = g_array_index(pieces, PieceIndex, i);
        Placed placed = place_piece(world, piece);
        RayHit hit;
        if (!piece_material(world, piece)->sensor && mask_sees(world, cast->mask, piece) &&
            meets(cast, mover, &placed, &hit) && stops_from_there(&placed, hit.normal) &&
            (cast->piece == NO_PIECE || hit.fraction < cast->hit.fraction)) {
            cast->piece = piece;
            cast->hit = hit;
        }
    }
}

PieceIndex world_ray_cast(const World *world, Vec2 from, Vec2 to, uint32_t mask, RayHit *hit)
{
    Cast cast = {from, to, mask, NO_PIECE};
    cast_through(world, &cast, NULL);
    *hit = cast.hit;
    return cast.piece;
}

PieceIndex world_shape_cast(const World *world, const Shape *shape, Vec2 from, Vec2 to, uint32_t mask,
                            RayHit *hit)
{
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Vec2));
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(int));
    shape_append_parts(shape, corners, counts);
    g_autofree Vec2 *normals = g_new0(Vec2, corners->len);
    Cast cast = {from, to, mask, NO_PIECE};
    for (guint i = 0, first = 0; i < counts->len; i++) {
        Convex part = {&g_array_index(corners, Vec2, first), normals, g_array_index(counts, int, i),
                       shape_rounding(shape)};
        if (part.count > 1)
            convex_compute_normals(part.points, part.count, normals);
        cast_through(world, &cast, &part);
        first += (guint)part.count;
    }
    *hit = cast.hit;
    return cast.piece;
}

Separation world_separation(const World *world, PieceRange a, PieceRange b)
{
    Separation least = {.distance = INFINITY};
    for (PieceIndex piece_a = a.first; piece_a < a.first + a.count; piece_a++) {
        Placed placed_a = place_piece(world, piece_a);
        Aabb box = convex_bounds(&placed_a.convex, placed_a.pose);
        for (PieceIndex piece_b = b.first; piece_b < b.first + b.count; piece_b++) {
            if (!aabb_overlaps(aabb_inflate(box, MAX(least.distance, 0)),
                               bounds_to_aabb(world->collision.boxes.items[piece_b])))
                continue;
            Placed placed_b = place_piece(world, piece_b);
            Separation separation = separate(world, &placed_a, &placed_b);
            least = separation.distance < least.distance ? separation : least;
        }
    }
    return least;
}
