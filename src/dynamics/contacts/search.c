/* Finding pieces by place. */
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

bool world_ray_cast(const World *world, Vec2 from, Vec2 to, PieceIndex *piece, RayHit *hit)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(PieceIndex));
    world_find_pieces(world, aabb_include((Aabb){from, from}, to), pieces);
    bool found = false;
    for (guint i = 0; i < pieces->len; i++) {
        PieceIndex index = g_array_index(pieces, PieceIndex, i);
        Placed placed = place_piece(world, index);
        RayHit own;
        if (piece_material(world, index)->sensor ||
            !convex_ray_cast(&placed.convex, pose_unapply(placed.pose, from), pose_unapply(placed.pose, to),
                             &own) ||
            (placed.piece->kind == PIECE_ONE_SIDED && vec2_dot(own.normal, placed.convex.normals[1]) <= 0) ||
            (found && own.fraction >= hit->fraction))
            continue;
        *piece = index;
        *hit = (RayHit){own.fraction, rotation_apply(placed.pose.rotation, own.normal)};
        found = true;
    }
    return found;
}
