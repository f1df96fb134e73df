/* Parting overlaps and closing joints by position alone.
 *
 * The row system's unknown is here a shift and not a velocity: the least, weighed by mass, that takes some of
 * each error away. The rows are soft, so errors that cannot all be mended meet halfway. */
#include "dynamics/direct/mend.h"

#include "dynamics/direct/contact-rows.h"
#include "dynamics/direct/joint-rows.h"
#include "dynamics/rows/newton.h"
#include "dynamics/state/accuracy.h"

static const double HARDNESS = 10;

/* A joint that is nearly closed does not give way to an overlap. */
static const double JOINT_HARDNESS = 1e4;

/* A wedge or a lever turns a small shift into a large one, of which the rows know nothing. No point moves by
 * more than this many times the longest that any row asked for. */
static const double GREATEST_LEVERAGE = 4;
static const double LONGEST_TURN = 0.1;

/* Getting less than this share of what it asked for, a row is stuck. */
static const double STUCK = 0.1;

/* The part of a row's error that is to be mended: none while it is within the row's tolerance. */
static double fault_of(const Island *island, int place)
{
    const IslandRow *row = &island->rows.items[place];
    double tolerance = (place < island->joint_rows.count ? 2 * ELASTIC_GAP : HELD_GAP) * row->scale;
    bool faulty = row->kind == ROW_EQUAL ? fabs(row->error) > tolerance
                                         : row->kind == ROW_APART && row->error < -tolerance;
    return faulty ? row->error : 0;
}

/* Returns the longest shift that any row asks for. */
static double set_equations(Island *island)
{
    double longest = 0;
    for (int i = 0; i < island->rows.count; i++) {
        const IslandRow *row = &island->rows.items[i];
        Equation *equation = &island->system->equations.items[i];
        bool holds = row->kind == ROW_EQUAL || row->kind == ROW_APART;
        double most = row->target * island->world->slice;
        double asked = CLAMP(fault_of(island, i), -most, most);
        equation->kind = holds ? row->kind : ROW_IDLE;
        equation->excess = row->kind == ROW_APART && row->error > 0 ? row->error : asked;
        bool firm = i < island->joint_rows.count && fabs(fault_of(island, i)) < TOLERATED_SHIFT * row->scale;
        equation->weight = holds ? (firm ? JOINT_HARDNESS : HARDNESS) * row->heft : 0;
        equation->base = equation->prior = 0;
        equation->impulse = holds && equation->excess <= 0 ? UNKNOWN_IMPULSE : 0;
        equation->low = row->kind == ROW_EQUAL ? -INFINITY : 0;
        equation->high = holds ? INFINITY : 0;
        equation->tolerance = INFINITY;
        longest = MAX(longest, fabs(asked) * (row->scale == 1 ? MAX(island->system->extent, 1) : 1));
    }
    return longest;
}

static double trusted_share(const Island *island, double longest)
{
    double share = 1;
    for (int32_t node = 0; node < island->members.count; node++) {
        const double *shift = island->system->changes.items[node].at;
        double reach = body_model(island->world, island->system->bodies.items[node])->reach;
        double moved = vec2_length(vec2(shift[0], shift[1])) + fabs(shift[2]) * reach;
        if (share * moved > GREATEST_LEVERAGE * longest)
            share = GREATEST_LEVERAGE * longest / moved;
        if (share * fabs(shift[2]) > LONGEST_TURN)
            share = LONGEST_TURN / fabs(shift[2]);
    }
    return share;
}

/* A slice may mend other overlaps first, so those are stuck only if all the rows are. */
static void judge_progress(Island *island, double share)
{
    double worst = 0;
    bool moving = false;
    for (int i = 0; i < island->rows.count; i++) {
        const Equation *equation = &island->system->equations.items[i];
        double fault = fault_of(island, i);
        if (fault == 0)
            continue;
        double progress = -share * equation->change / equation->excess;
        double error = fabs(fault) / (TOLERATED_SHIFT * island->rows.items[i].scale);
        if (progress <= 0 && i < island->joint_rows.count)
            accuracy_worsen(&island->accuracy, SHORTFALL_JAMMED, error);
        moving |= progress > STUCK;
        worst = MAX(worst, error);
    }
    if (!moving)
        accuracy_worsen(&island->accuracy, SHORTFALL_JAMMED, worst);
}

bool island_mend(Island *island)
{
    bool faulty = false;
    for (int i = 0; !faulty && i < island->rows.count; i++)
        faulty = fault_of(island, i) != 0;
    if (!faulty)
        return true;

    double longest = set_equations(island);
    if (row_system_solve(island->system) == SOLVE_TOO_COSTLY)
        return false;
    double share = trusted_share(island, longest);
    judge_progress(island, share);
    for (int32_t node = 0; node < island->members.count; node++) {
        const double *shift = island->system->changes.items[node].at;
        BodyState *body = member_state(island, node);
        island->members.items[node].before = *body;
        body->center = vec2_add_scaled(body->center, vec2(shift[0], shift[1]), share);
        body_set_angle(body, body->angle + share * shift[2]);
    }
    joint_rows_pose(island);
    contact_rows_pose(island);
    contact_rows_collide(island);
    joint_rows_advance(island);
    contact_rows_advance(island);
    return true;
}
