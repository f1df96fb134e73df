/* The world's contacts in terms of the scene's objects. */
#pragma once

#include "simulation/run/simulation.h"

typedef struct {
    PieceIndex a, b;
} PiecePair;

/* Up to `most` pairs of objects that touch, those that have just struck first. Each is a GStrv of two ids,
 * which the array frees. */
GPtrArray *list_touching_objects(const Simulation *simulation, guint most);

/* The same two pieces with the larger as A, which makes the normal point away from a floor. */
PiecePair pieces_larger_first(const World *world, PiecePair pieces);

/* For an event in which a contact began: a piece of each body, the larger first. */
bool impact_pieces(const World *world, const WorldEvent *event, PiecePair *pieces);

/* The id of the body, particle or link that a piece belongs to. */
const char *piece_owner_id(const Simulation *simulation, PieceIndex piece);

/* Whether a point of a touching contact bears load or is as near as the nearest; a tilted box has another
 * point, ready for when it lands. */
bool contact_point_touches(const ContactReport *contact, int point);
