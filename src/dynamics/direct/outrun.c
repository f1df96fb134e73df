/* Contacts are sought along the way that a body is going, which says little if a great force acts on it. */
#include "dynamics/direct/outrun.h"

#include "dynamics/contacts/broad-phase.h"
#include "dynamics/contacts/pieces.h"

/* As a share of its size. */
static const double HARMLESS_DETOUR = 0.25;

static const Work SEARCHING_WORK = 250;

/* Whether any piece that it could meet lies along the move that it has just made. */
static bool has_company_on_the_way(Island *island, int32_t node)
{
    const World *world = island->world;
    const BodyModel *model = body_model(world, island->system->bodies.items[node]);
    Vec2 from = island->members.items[node].before.center;
    Aabb way = aabb_include((Aabb){from, from}, member_state(island, node)->center);
    island->near.count = 0;
    broad_phase_query(world, aabb_inflate(way, model->reach + model->size), false, &island->near);
    island->system->work += SEARCHING_WORK;
    for (int i = 0; i < island->near.count; i++) {
        for (int own = 0; own < model->pieces.count; own++) {
            Pair pair;
            if (pair_make(world, model->pieces.first + own, island->near.items[i], &pair) &&
                !(pair.flags & PAIR_SENSOR))
                return true;
        }
    }
    return false;
}

bool island_has_outrun_search(Island *island)
{
    bool driven = island->motorised || island->fields.count > 0 || island->joints.count == 0;
    for (int32_t node = 0; driven && island->locating && node < island->members.count; node++) {
        const BodyModel *model = body_model(island->world, island->system->bodies.items[node]);
        const BodyState *before = &island->members.items[node].before;
        const BodyState *now = member_state(island, node);
        double gained =
            vec2_distance(now->velocity, before->velocity) + fabs(now->spin - before->spin) * model->reach;
        if (model->size > 0 && gained * island->substep > HARMLESS_DETOUR * model->size &&
            piece_model(island->world, model->pieces.first)->kind != PIECE_INTANGIBLE &&
            has_company_on_the_way(island, node))
            return true;
    }
    return false;
}
