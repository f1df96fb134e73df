/* Keeping each pair's contact points true to the poses, and doing as little as that takes. */
#include "dynamics/pieces.h"
#include "dynamics/stages.h"

enum {
    PAIRS_A_BLOCK = 256
};

/* Shares of the pair's size. Touching ends later than it begins, so that a tremor is not a string of events.
 */
static const float TOUCH_BEGINS = 1e-4F;
static const float TOUCH_ENDS = 1e-2F;
static const float SLIPPING_SPEED = 1e-4F;

static void set_flag(Pair *pair, PairFlags flag, bool on)
{
    pair->flags = (uint16_t)(on ? pair->flags | flag : pair->flags & ~flag);
}

/* Picks the friction for the next slice from how the last solve ended. */
static inline void note_slip(const World *world, Pair *pair, Touch *touch)
{
    float load = touch->forces[0] + touch->forces[1];
    bool slipping = fabsf(touch->slip) > SLIPPING_SPEED * pair->size &&
                    fabsf(touch->forces[2]) >= 0.999F * touch->friction * load;
    if (slipping != ((pair->flags & PAIR_SLIPPING) != 0)) {
        set_flag(pair, PAIR_SLIPPING, slipping);
        touch->friction = (float)pair_friction(world, pair, slipping);
    }
}

/* Moves the points with their bodies, to first order. */
static void carry_points(Pair *pair, Touch *touch, const Stir *a, const Stir *b)
{
    float x = b->moved[0] - a->moved[0];
    float y = b->moved[1] - a->moved[1];
    float nx = touch->normal[0];
    float ny = touch->normal[1];
    float shared = x * nx + y * ny - a->turned * (touch->offset[0] * ny - touch->offset[1] * nx);
    for (int i = 0; i < 2; i++)
        touch->gaps[i] +=
            shared + (b->turned - a->turned) * (touch->anchors[i][0] * ny - touch->anchors[i][1] * nx);
    touch->offset[0] += x;
    touch->offset[1] += y;
    pair->route = ROUTE_REUSED;
}

static void begin_touch(const World *world, Pair *pair, Touch *touch, const Manifold *manifold)
{
    Row row = pair_row(world, world->bodies.items, pair, manifold->points[0].position,
                       vec2_right(manifold->normal));
    *touch = (Touch){.slip = (float)row_speed(&row, world->bodies.items)};
    touch->parting_speed = pair_parting_speed(world, pair);
    bool slipping = fabsf(touch->slip) > SLIPPING_SPEED * pair->size;
    set_flag(pair, PAIR_SLIPPING, slipping);
    touch->friction = (float)pair_friction(world, pair, slipping);
}

/* Points that kept their ids keep their forces. Otherwise the deeper point takes the whole load. */
static void inherit_forces(const Pair *pair, Touch *touch, const Manifold *manifold)
{
    bool same_points =
        pair->count == manifold->count && (pair->count == 1 || manifold->points[0].id == pair->ids[0] ||
                                           manifold->points[1].id == pair->ids[1]);
    if (same_points)
        return;
    int moved_to = manifold->count == 2 && manifold->points[1].gap < manifold->points[0].gap;
    float *const kept[] = {touch->forces, touch->impulses};
    for (int i = 0; i < 2; i++) {
        kept[i][moved_to] = kept[i][0] + kept[i][1];
        kept[i][1 - moved_to] = 0;
    }
}

static void store_points(const World *world, Pair *pair, Touch *touch, const Manifold *manifold)
{
    if (pair->count == 0)
        begin_touch(world, pair, touch, manifold);
    else
        inherit_forces(pair, touch, manifold);

    Vec2 center = world->bodies.items[pair->body_b].center;
    vec2_to_floats(manifold->normal, touch->normal);
    vec2_to_floats(vec2_sub(center, world->bodies.items[pair->body_a].center), touch->offset);
    for (int i = 0; i < 2; i++) {
        const ManifoldPoint *point = &manifold->points[MIN(i, manifold->count - 1)];
        vec2_to_floats(vec2_sub(point->position, center), touch->anchors[i]);
        touch->gaps[i] = i < manifold->count ? (float)point->gap : NO_GAP;
        pair->ids[i] = point->id;
    }
}

/* Returns the distance. */
static float find_points(const World *world, Pair *pair, Touch *touch, float margin)
{
    Placed a = place_piece(world, pair->piece_a);
    Placed b = place_piece(world, pair->piece_b);
    Encounter encounter = pieces_meet(world, &a, &b, pair->size, margin, pair_history(pair, touch));
    float distance = (float)encounter.distance;
    if (encounter.manifold.count > 0)
        store_points(world, pair, touch, &encounter.manifold);
    pair->count = (uint8_t)encounter.manifold.count;
    pair->route = (uint8_t)encounter.route;
    set_flag(pair, PAIR_PASSING, encounter.passing);

    float reuse = world->effort.reuse * pair->size;
    pair->slack = pair->count > 0 ? reuse : MAX(distance, world->effort.skin * pair->size + reuse);
    return distance;
}

static void note_touching(const World *world, Pair *pair, Touch *touch, float approach)
{
    bool was_touching = (pair->flags & PAIR_TOUCHING) != 0;
    bool touching = false;
    if (pair->count > 0) {
        float reach = pair->flags & PAIR_SENSOR ? 0 : (was_touching ? TOUCH_ENDS : TOUCH_BEGINS) * pair->size;
        /* What is about to bounce, or just has, is told of by its impact. */
        bool flying = (pair->flags & (PAIR_BOUNCY | PAIR_SENSOR | PAIR_TOUCHING)) == PAIR_BOUNCY &&
                      fabsf(approach) > TOUCH_ENDS * pair->size;
        touching = (MIN(touch->gaps[0], touch->gaps[1]) < reach && !flying) ||
                   touch->forces[0] + touch->forces[1] > 0;
        if (!was_touching && (!touching || approach > touch->approach))
            touch->approach = approach;
    }
    if (touching != was_touching)
        pair->flags ^= PAIR_TOUCHING | PAIR_CHANGED;
}

/* A link's two ends move apart from each other, so its pairs are worked out afresh every time. */
static Stir stir_of_link(const World *world, const Pair *pair)
{
    const JointModel *link = joint_model(world, piece_model(world, pair->piece_a)->source);
    Stir stir = world->stirs.items[link->b];
    Stir other = link->a == NO_BODY ? (Stir){0} : world->stirs.items[link->a];
    stir.swing_ahead +=
        other.swing_ahead + fabsf(other.ahead[0] - stir.ahead[0]) + fabsf(other.ahead[1] - stir.ahead[1]);
    stir.swing = INFINITY;
    stir.stirred |= other.stirred;
    stir.refitted = true;
    return stir;
}

static inline void update_pair(const World *world, Pair *pair, Touch *touch, const Stir *a, const Stir *b,
                               float fall)
{
    if ((a->refitted || b->refitted) &&
        !bounds_overlap(world->boxes.items[pair->piece_a], world->boxes.items[pair->piece_b])) {
        pair->flags |= PAIR_PARTED | (pair->flags & PAIR_TOUCHING ? PAIR_CHANGED : 0);
        pair->flags &= (uint16_t)~PAIR_TOUCHING;
        pair->count = 0;
        return;
    }
    if (!a->stirred && !b->stirred)
        return;

    float ahead_x = b->ahead[0] - a->ahead[0];
    float ahead_y = b->ahead[1] - a->ahead[1];
    float travel = sqrtf(ahead_x * ahead_x + ahead_y * ahead_y) + a->swing_ahead + b->swing_ahead;
    float skin = world->effort.skin * pair->size;
    float margin = skin + travel + fall;
    pair->slack -= fabsf(b->moved[0] - a->moved[0]) + fabsf(b->moved[1] - a->moved[1]) + a->swing + b->swing;
    pair->flags &= (uint16_t)~PAIR_SWIFT;
    if (pair->count == 0 && pair->slack > margin)
        return;

    float distance = 0;
    if (pair->count > 0)
        note_slip(world, pair, touch);
    if (pair->count > 0 && pair->slack > 0) {
        carry_points(pair, touch, a, b);
        distance = MIN(touch->gaps[0], touch->gaps[1]);
    } else {
        distance = find_points(world, pair, touch, margin);
    }

    if (travel + fall > world->effort.swift * pair->size && distance <= margin &&
        (pair->count == 0 || distance > skin || a->whirling || b->whirling))
        pair->flags |= PAIR_SWIFT;
    float approach = pair->count > 0 ? -(ahead_x * touch->normal[0] + ahead_y * touch->normal[1]) : 0;
    note_touching(world, pair, touch,
                  approach * (float)(world->blueprint->parameters.rate * world->effort.slices));
}

static void update_pairs(World *world, int begin, int end)
{
    /* How far a body can fall in a slice toward one that is held up. */
    float fall = (float)(vec2_length(world->blueprint->parameters.gravity) * world->slice * world->slice / 2);
    for (int i = begin; i < end; i++) {
        Pair *pair = &world->pairs.items[i];
        const Stir *a = &world->stirs.items[pair->body_a];
        Stir link;
        if (G_UNLIKELY(pair->flags & PAIR_LINK)) {
            link = stir_of_link(world, pair);
            a = &link;
        }
        update_pair(world, pair, &world->touches.items[i], a, &world->stirs.items[pair->body_b], fall);
    }
}

void narrow_phase_update(World *world, bool with_events)
{
    crew_run(world->crew, update_pairs, world, 0, world->pairs.count, PAIRS_A_BLOCK);

    Pair *pairs = world->pairs.items;
    Touch *touches = world->touches.items;
    int count = world->pairs.count;
    for (int i = 0; i < count; i++) {
        if (G_LIKELY(!(pairs[i].flags & (PAIR_CHANGED | PAIR_PARTED))))
            continue;
        if (with_events && pairs[i].flags & PAIR_CHANGED)
            events_note_pair(world, &pairs[i], &touches[i]);
        pairs[i].flags &= (uint16_t)~PAIR_CHANGED;
        if (pairs[i].flags & PAIR_PARTED) {
            pairs[i] = pairs[--count];
            if (pairs[i].count > 0)
                touches[i] = touches[count];
            i--;
        }
    }
    world->pairs.count = world->touches.count = count;
    list_resize_zeroed(&world->stirs, world->bodies.count);
}
