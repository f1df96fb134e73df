/* Sums up the collision filters of the moving pieces. */
#include "dynamics/contacts/moving-pieces.h"

/* Two pieces of which neither does have no pair. */
static bool responds(const World *world, PieceIndex index)
{
    const Piece *piece = piece_model(world, index);
    return piece->kind == PIECE_LINK || piece_material(world, index)->sensor ||
           body_is_movable(body_model(world, piece->body));
}

bool piece_may_meet_any(const World *world, PieceIndex piece)
{
    Filter filter = piece_material(world, piece)->filter;
    return piece_model(world, piece)->kind != PIECE_INTANGIBLE &&
           (filter.group > 0 || (filter.category != 0 && filter.mask != 0));
}

MovingPieces moving_pieces_sum_up(const World *world)
{
    MovingPieces moving = {0};
    bool first = true;
    for (PieceIndex index = 0; index < world->blueprint->pieces.count; index++) {
        const Piece *piece = piece_model(world, index);
        if (piece->kind == PIECE_VACANT || piece_is_static(world->blueprint, piece) ||
            !piece_may_meet_any(world, index))
            continue;
        Filter filter = piece_material(world, index)->filter;
        moving.categories |= filter.category;
        moving.masks |= filter.mask;
        moving.group = first || moving.group == filter.group ? filter.group : 0;
        moving.responds = moving.responds || responds(world, index);
        first = false;
    }
    return moving;
}

bool moving_pieces_may_meet(const World *world, MovingPieces moving, PieceIndex piece)
{
    Filter filter = piece_material(world, piece)->filter;
    if (!moving.responds && !responds(world, piece))
        return false;
    if (filter.group < 0 && filter.group == moving.group)
        return false;
    return filter.group > 0 ||
           ((filter.mask & moving.categories) != 0 && (filter.category & moving.masks) != 0);
}
