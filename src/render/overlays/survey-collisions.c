/* The overlays that show the collision pipeline, from the tree to the impulses. */
#include "render/overlays/survey.h"
#include "render/overlays/walkthrough.h"

/* In pixels. */
#define NORMAL_LENGTH 28.0
#define SURFACE_NORMAL_SPACING 16.0
#define LONGEST_IMPULSE 64.0

static Aabb bounds_of(const Survey *survey, PieceIndex index)
{
    PieceReport piece = world_piece(survey->world, index);
    return convex_bounds(&piece.convex, piece.pose);
}

static bool enter_piece(const Survey *survey, PieceIndex piece)
{
    return survey_enter(survey, piece_owner_id(survey->simulation, piece), NULL);
}

/* Advances `*index` to the next candidate pair that is wanted. */
static bool next_contact(const Survey *survey, int *index, ContactReport *contact)
{
    while (*index < world_contact_count(survey->world)) {
        *contact = world_contact(survey->world, (*index)++);
        if (aabb_overlaps(bounds_of(survey, contact->piece_a), survey->view) &&
            aabb_overlaps(bounds_of(survey, contact->piece_b), survey->view) &&
            survey_enter(survey, piece_owner_id(survey->simulation, contact->piece_a),
                         piece_owner_id(survey->simulation, contact->piece_b)))
            return true;
    }
    return false;
}

/* The same for the impacts of the last step. A bounce can be over within it, and leave no contact. */
static bool next_impact(const Survey *survey, int *index, const WorldEvent **impact)
{
    int count;
    const WorldEvent *events = world_events(survey->world, &count);
    while (*index < count) {
        *impact = &events[(*index)++];
        PiecePair pieces;
        if (impact_pieces(survey->world, *impact, &pieces) && (*impact)->speed > 0 &&
            survey_enter(survey, piece_owner_id(survey->simulation, pieces.a),
                         piece_owner_id(survey->simulation, pieces.b)))
            return true;
    }
    return false;
}

static bool holds_any(Aabb node, const GArray *boxes)
{
    for (guint i = 0; i < boxes->len; i++)
        if (aabb_overlaps(node, g_array_index(boxes, Aabb, i)))
            return true;
    return false;
}

/* For a selection, the nodes that a search for its neighbours would open. */
void survey_tree(const Survey *survey)
{
    g_autoptr(GArray) pieces = survey_pieces_in_view(survey);
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(Aabb));
    for (guint i = 0; i < pieces->len && survey->selected; i++)
        if (enter_piece(survey, g_array_index(pieces, PieceIndex, i)))
            g_array_append_vals(chosen, (Aabb[]){bounds_of(survey, g_array_index(pieces, PieceIndex, i))}, 1);

    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(TreeBox));
    world_find_tree_boxes(survey->world, survey->view, nodes);
    for (guint i = 0; i < nodes->len; i++) {
        Aabb box = g_array_index(nodes, TreeBox, i).box;
        if ((!survey->selected || holds_any(box, chosen)) && survey_enter(survey, NULL, NULL))
            diagram_add_box(survey->diagram, ROLE_TREE_NODE, box);
    }
}

void survey_bounds(const Survey *survey)
{
    g_autoptr(GArray) pieces = survey_pieces_in_view(survey);
    for (guint i = 0; i < pieces->len; i++)
        if (enter_piece(survey, g_array_index(pieces, PieceIndex, i)))
            diagram_add_box(survey->diagram, ROLE_BOUNDS,
                            bounds_of(survey, g_array_index(pieces, PieceIndex, i)));
}

void survey_candidates(const Survey *survey)
{
    ContactReport contact;
    for (int i = 0; next_contact(survey, &i, &contact);)
        diagram_add_line(survey->diagram, ROLE_CANDIDATE, aabb_center(bounds_of(survey, contact.piece_a)),
                         aabb_center(bounds_of(survey, contact.piece_b)));
}

/* A candidate pair, run through GJK and EPA.
 *
 * Drawn about the world's origin, the differences of all pairs would lie in one heap. Each is moved so that
 * its origin is the middle of B, where its outline shows how near that point can come to A. B is the smaller
 * piece, so that the origin is at the crate and not at the floor. */
typedef struct {
    PieceReport a, b;
    Vec2 origin;
    Separation separation;
    Trace *trace;
} TracedPair;

static void for_each_traced_pair(const Survey *survey, void (*add)(Diagram *, const TracedPair *))
{
    g_autoptr(Trace) trace = trace_new();
    ContactReport contact;
    for (int i = 0; next_contact(survey, &i, &contact);) {
        PiecePair pieces = pieces_larger_first(survey->world, (PiecePair){contact.piece_a, contact.piece_b});
        survey->diagram->id = piece_owner_id(survey->simulation, pieces.a);
        survey->diagram->other = piece_owner_id(survey->simulation, pieces.b);
        TracedPair pair = {world_piece(survey->world, pieces.a), world_piece(survey->world, pieces.b),
                           .trace = trace};
        /* A log gives the algorithms' own numbers. */
        if (isfinite(survey->view.low.x))
            pair.origin = aabb_center(bounds_of(survey, pieces.b));
        world_trace_pieces(survey->world, pieces.a, pieces.b, &pair.separation, trace);
        add(survey->diagram, &pair);
    }
}

static void add_difference(Diagram *diagram, const TracedPair *pair)
{
    diagram_add_difference(diagram, &pair->a, &pair->b, pair->origin);
    diagram_add_point(diagram, ROLE_ORIGIN, pair->origin);
}

static void add_simplex(Diagram *diagram, const TracedPair *pair)
{
    const GjkIteration *last = trace_gjk(pair->trace, pair->trace->gjk->len - 1);
    diagram_add_vertices(diagram, ROLE_SIMPLEX, last->simplex, last->count, pair->origin);
    Vec2 from = pair->trace->gjk->len > 1 ? last[-1].closest : last->closest;
    diagram_add_direction(diagram, ROLE_SEARCH, vec2_add(pair->origin, from), last->direction, NORMAL_LENGTH);
    diagram_add_point(diagram, ROLE_ORIGIN, pair->origin);
}

static void add_polytope(Diagram *diagram, const TracedPair *pair)
{
    if (pair->trace->epa->len == 0)
        return;
    diagram_add_polytope(diagram, pair->trace, trace_epa(pair->trace, pair->trace->epa->len - 1),
                         pair->origin);
    diagram_add_point(diagram, ROLE_ORIGIN, pair->origin);
}

static void add_translation(Diagram *diagram, const TracedPair *pair)
{
    if (pair->separation.distance < 0)
        diagram_add_translation(diagram, &pair->separation, pair->separation.point_b);
}

void survey_differences(const Survey *survey)
{
    for_each_traced_pair(survey, add_difference);
}

void survey_gjk(const Survey *survey)
{
    for_each_traced_pair(survey, add_simplex);
}

void survey_epa(const Survey *survey)
{
    for_each_traced_pair(survey, add_polytope);
}

void survey_translations(const Survey *survey)
{
    for_each_traced_pair(survey, add_translation);
}

static void add_surface_normals(const Survey *survey)
{
    g_autoptr(GArray) pieces = survey_pieces_in_view(survey);
    Vec2 last = {INFINITY, INFINITY};
    for (guint i = 0; i < pieces->len; i++) {
        PieceReport piece = world_piece(survey->world, g_array_index(pieces, PieceIndex, i));
        if (piece.convex.count != 2 || piece.convex.radius > 0 || piece.link != NO_JOINT)
            continue;
        Vec2 from = pose_apply(piece.pose, piece.convex.points[0]),
             to = pose_apply(piece.pose, piece.convex.points[1]);
        Vec2 middle = vec2_lerp(from, to, 0.5),
             normal = vec2_unit_or(vec2_left(vec2_sub(to, from)), vec2(0, 1));
        if (vec2_distance(middle, last) < SURFACE_NORMAL_SPACING * survey->diagram->pixel ||
            !enter_piece(survey, g_array_index(pieces, PieceIndex, i)))
            continue;
        last = middle;
        diagram_add_direction(survey->diagram, ROLE_SURFACE_NORMAL, middle, normal, NORMAL_LENGTH);
        if (!piece.one_sided)
            diagram_add_direction(survey->diagram, ROLE_SURFACE_NORMAL, middle, vec2_negate(normal),
                                  NORMAL_LENGTH);
    }
}

/* Turns a contact round if need be, so that its arrows point at the smaller piece and away from the floor. */
static void orient(const Survey *survey, ContactReport *contact)
{
    PiecePair pieces = pieces_larger_first(survey->world, (PiecePair){contact->piece_a, contact->piece_b});
    if (pieces.a == contact->piece_a)
        return;
    contact->piece_a = pieces.a;
    contact->piece_b = pieces.b;
    contact->manifold.normal = vec2_negate(contact->manifold.normal);
    const char *id = survey->diagram->id;
    survey->diagram->id = survey->diagram->other;
    survey->diagram->other = id;
}

void survey_normals(const Survey *survey)
{
    add_surface_normals(survey);
    ContactReport contact;
    for (int i = 0; next_contact(survey, &i, &contact);) {
        orient(survey, &contact);
        for (int k = 0; k < contact.manifold.count; k++)
            if (contact_point_touches(&contact, k))
                diagram_add_direction(survey->diagram, ROLE_CONTACT_NORMAL,
                                      contact.manifold.points[k].position, contact.manifold.normal,
                                      NORMAL_LENGTH);
    }
}

static void add_impulse(Diagram *diagram, Role role, Vec2 point, Vec2 direction, double impulse)
{
    if (impulse != 0)
        glyph_set_value(diagram_add_arrow(diagram, role, point, vec2_scale(direction, impulse), 1),
                        fabs(impulse), "N·s");
}

/* The glyphs from `first` on are the impulses of contacts, which may include an impact's already. */
static void add_bounce_impulses(const Survey *survey, guint first)
{
    Diagram *diagram = survey->diagram;
    guint end = diagram->glyphs->len;
    const WorldEvent *impact;
    for (int i = 0; next_impact(survey, &i, &impact);) {
        double shown = 0;
        for (guint k = first; k < end; k++) {
            const Glyph *glyph = diagram_glyph(diagram, k);
            bool same = (glyph->id == diagram->id && glyph->other == diagram->other) ||
                        (glyph->id == diagram->other && glyph->other == diagram->id);
            if (same && glyph->role == ROLE_NORMAL_IMPULSE)
                shown += glyph->value;
        }
        bool in_order = simulation_body_object(survey->simulation, impact->body_a)->id == diagram->id;
        if (impact->impulse > 2 * shown)
            add_impulse(diagram, ROLE_NORMAL_IMPULSE, impact->point,
                        in_order ? impact->normal : vec2_negate(impact->normal), impact->impulse);
    }
}

void survey_impulses(const Survey *survey)
{
    guint first = survey->diagram->glyphs->len;
    ContactReport contact;
    for (int i = 0; next_contact(survey, &i, &contact);) {
        orient(survey, &contact);
        Vec2 normal = contact.manifold.normal;
        for (int k = 0; k < contact.manifold.count; k++) {
            Vec2 point = contact.manifold.points[k].position;
            add_impulse(survey->diagram, ROLE_NORMAL_IMPULSE, point, normal, contact.normal_impulse[k]);
            add_impulse(survey->diagram, ROLE_FRICTION_IMPULSE, point, vec2_right(normal),
                        contact.friction_impulse[k]);
        }
    }
    add_bounce_impulses(survey, first);
    diagram_scale_arrows(survey->diagram, first, LONGEST_IMPULSE);
}

static void add_impacts(const Survey *survey)
{
    const WorldEvent *impact;
    for (int i = 0; next_impact(survey, &i, &impact);)
        diagram_add_point(survey->diagram, ROLE_IMPACT, impact->point);
}

void survey_contacts(const Survey *survey)
{
    add_impacts(survey);
    ContactReport contact;
    for (int i = 0; next_contact(survey, &i, &contact);) {
        orient(survey, &contact);
        PiecePair pieces = {contact.piece_a, contact.piece_b};
        const ManifoldPoint *points = contact.manifold.points;
        if (contact.manifold.count == 2 && contact_point_touches(&contact, 0) &&
            contact_point_touches(&contact, 1))
            diagram_add_point(survey->diagram, ROLE_MIDPOINT,
                              vec2_lerp(points[0].position, points[1].position, 0.5))
                ->pieces = pieces;
        for (int k = 0; k < contact.manifold.count; k++)
            if (contact_point_touches(&contact, k))
                diagram_add_point(survey->diagram, contact.slipping ? ROLE_SLIPS : ROLE_STICKS,
                                  points[k].position)
                    ->pieces = pieces;
    }
}
