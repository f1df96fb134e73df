/* What all the moving pieces have in common, which spares a piece that can meet none of them its search. */
#pragma once

#include "dynamics/state/state.h"

typedef struct {
    uint32_t categories, masks; /* the unions */
    int32_t group;              /* the one that all belong to, or 0 */
    bool responds;              /* one is a sensor, or can be pushed */
} MovingPieces;

/* For when a look at them all would cost more than it saves. */
#define ANY_MOVING_PIECES ((MovingPieces){UINT32_MAX, UINT32_MAX, 0, true})

MovingPieces moving_pieces_sum_up(const World *world);

/* False only if the piece has a pair with none of them. */
bool moving_pieces_may_meet(const World *world, MovingPieces moving, PieceIndex piece);

/* False only if it has a pair with no piece at all. */
bool piece_may_meet_any(const World *world, PieceIndex piece);
