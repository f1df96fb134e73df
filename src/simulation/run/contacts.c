/* The world's contacts in terms of the scene's objects. */
#include "simulation/run/contacts.h"

/* A second point counts as level with the first within this share of the distance between them. */
#define LEVEL_SLOPE 2e-3

const char *piece_owner_id(const Simulation *simulation, PieceIndex piece)
{
    PieceReport report = world_piece(simulation_world(simulation), piece);
    return report.link != NO_JOINT ? simulation_joint_object(simulation, report.link)->id
                                   : simulation_body_object(simulation, report.body)->id;
}

bool contact_point_touches(const ContactReport *contact, int point)
{
    const ManifoldPoint *own = &contact->manifold.points[point];
    if (!contact->touching && own->gap > 0)
        return false;
    if (contact->manifold.count == 1 || contact->normal_impulse[point] > 0)
        return true;
    const ManifoldPoint *other = &contact->manifold.points[1 - point];
    return own->gap <= MAX(other->gap, 0) + LEVEL_SLOPE * vec2_distance(own->position, other->position);
}

/* In its own frame, so that two like pieces do not change places as they turn. */
static double size_of(const World *world, PieceIndex index)
{
    PieceReport piece = world_piece(world, index);
    return vec2_length(aabb_size(convex_bounds(&piece.convex, POSE_IDENTITY)));
}

PiecePair pieces_larger_first(const World *world, PiecePair pieces)
{
    return size_of(world, pieces.b) > 1.001 * size_of(world, pieces.a) ? (PiecePair){pieces.b, pieces.a}
                                                                       : pieces;
}

bool impact_pieces(const World *world, const WorldEvent *event, PiecePair *pieces)
{
    if (event->kind != EVENT_CONTACT_BEGAN || event->body_a == NO_BODY || event->body_b == NO_BODY ||
        world_body_is_vacant(world, event->body_a) || world_body_is_vacant(world, event->body_b))
        return false;
    PieceRange a = world_body_pieces(world, event->body_a), b = world_body_pieces(world, event->body_b);
    if (a.count == 0 || b.count == 0)
        return false;
    *pieces = pieces_larger_first(world, (PiecePair){a.first, b.first});
    return true;
}

static void list_pair(GPtrArray *pairs, const Simulation *simulation, PiecePair pieces)
{
    const char *a = piece_owner_id(simulation, pieces.a), *b = piece_owner_id(simulation, pieces.b);
    for (guint i = 0; i < pairs->len; i++)
        if (g_strv_contains(pairs->pdata[i], a) && g_strv_contains(pairs->pdata[i], b))
            return;
    g_ptr_array_add(pairs, g_strdupv((char *[]){(char *)a, (char *)b, NULL}));
}

GPtrArray *list_touching_objects(const Simulation *simulation, guint most)
{
    const World *world = simulation_world(simulation);
    GPtrArray *pairs = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    int count;
    const WorldEvent *events = world_events(world, &count);
    PiecePair pieces;
    for (int i = 0; i < count && pairs->len < most; i++)
        if (impact_pieces(world, &events[i], &pieces))
            list_pair(pairs, simulation, pieces);
    for (int i = 0; i < world_contact_count(world) && pairs->len < most; i++) {
        ContactReport contact = world_contact(world, i);
        if (contact.touching)
            list_pair(pairs, simulation,
                      pieces_larger_first(world, (PiecePair){contact.piece_a, contact.piece_b}));
    }
    return pairs;
}
