/* Gravitation and Coulomb's force: summed pair by pair where that is cheap, and otherwise by a tree code. */
#include "dynamics/forces/mutual.h"

#include "dynamics/forces/gas.h"
#include "dynamics/forces/ledger.h"
#include "dynamics/forces/tree-code.h"

enum {
    PAIRS_A_SOURCE = 500, /* that cost what the tree code does */
    MOST_DOMINANT = 32,   /* a source with more than one such part of all mass or charge is summed exactly */
    PASSES_A_BODY = 4,
    SLICES_FORESEEN = 2,
};

/* A pass is close when the square of the angle that a circular orbit there turns in a slice exceeds this. */
static const double CLOSE_PASS_TURN = 2e-5;

/* Those in which a body is the lighter, the strongest first. */
typedef struct {
    float turns[PASSES_A_BODY];
    BodyIndex others[PASSES_A_BODY];
} Passes;

struct MutualSum {
    double couplings[LAW_COUNT];
    LIST(PointSource) sources;
    LIST(Passes) passes; /* by source; empty when they are not wanted */
    double slice;
    double energy;
    TreeCode tree;
};

MutualSum *mutual_sum_new(void)
{
    return g_new0(MutualSum, 1);
}

void mutual_sum_free(MutualSum *sum)
{
    list_free(&sum->sources);
    list_free(&sum->passes);
    tree_code_clear(&sum->tree);
    g_free(sum);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MutualSum, mutual_sum_free)

size_t mutual_sum_footprint(const MutualSum *sum)
{
    return sizeof *sum + list_footprint(&sum->sources) + list_footprint(&sum->passes) +
           tree_code_footprint(&sum->tree);
}

/* Returns whether any law is in force. */
static bool find_couplings(const World *world, double *couplings)
{
    const WorldParameters *parameters = &world->blueprint->parameters;
    couplings[LAW_GRAVITATION] = parameters->gravitation ? parameters->gravitational_constant : 0;
    couplings[LAW_COULOMB] = parameters->coulomb ? -parameters->coulomb_constant : 0;
    return couplings[LAW_GRAVITATION] != 0 || couplings[LAW_COULOMB] != 0;
}

static PointSource unplaced_source(const World *world, BodyIndex body)
{
    const BodyDetail *detail = body_detail(world->blueprint, body);
    return (PointSource){.weights = {[LAW_GRAVITATION] = detail->mass.mass, [LAW_COULOMB] = detail->charge},
                         .core = body_model(world, body)->size / 2,
                         .inverse_mass = body_model(world, body)->inverse_mass,
                         .body = body};
}

/* The force between two is strength / r², attracting when positive. */
static double strength_between(const double *couplings, const PointSource *a, const PointSource *b)
{
    return couplings[LAW_GRAVITATION] * a->weights[LAW_GRAVITATION] * b->weights[LAW_GRAVITATION] +
           couplings[LAW_COULOMB] * a->weights[LAW_COULOMB] * b->weights[LAW_COULOMB];
}

static double softened(double distance, const PointSource *a, const PointSource *b)
{
    double core = MIN(a->core, b->core);
    return MAX(distance, core);
}

static double cube(double x)
{
    return x * x * x;
}

Coupling mutual_coupling(const World *world, ClosePass pass, Vec2 offset)
{
    double couplings[LAW_COUNT];
    find_couplings(world, couplings);
    PointSource a = unplaced_source(world, pass.a);
    PointSource b = unplaced_source(world, pass.b);
    double strength = strength_between(couplings, &a, &b);
    double inverse = 1 / softened(vec2_length(offset), &a, &b);
    double stiffness = strength * cube(inverse);
    return (Coupling){vec2_scale(offset, stiffness),
                      0.5 * stiffness * vec2_length_squared(offset) - 1.5 * strength * inverse,
                      fabs(stiffness) * (a.inverse_mass + b.inverse_mass)};
}

/* `pull` is strength · (1 / mass + 1 / mass) · slice². */
static void note_pass(MutualSum *sum, int first, int second, double pull)
{
    const PointSource *a = &sum->sources.items[first];
    const PointSource *b = &sum->sources.items[second];
    Vec2 offset = vec2_sub(b->position, a->position);
    Vec2 nearest =
        vec2_nearest_on_segment(vec2(0, 0), offset, vec2_add(offset, vec2_sub(b->travel, a->travel)));
    double turn = pull / cube(softened(vec2_length(nearest), a, b));
    if (!(turn > CLOSE_PASS_TURN))
        return;

    bool a_is_lighter =
        a->inverse_mass != b->inverse_mass ? a->inverse_mass > b->inverse_mass : a->body < b->body;
    Passes *passes = &sum->passes.items[a_is_lighter ? first : second];
    float rank = (float)MIN(turn, G_MAXFLOAT);
    int place = PASSES_A_BODY - 1;
    if (rank <= passes->turns[place])
        return;
    for (; place > 0 && passes->turns[place - 1] < rank; place--) {
        passes->turns[place] = passes->turns[place - 1];
        passes->others[place] = passes->others[place - 1];
    }
    passes->turns[place] = rank;
    passes->others[place] = a_is_lighter ? b->body : a->body;
}

/* Takes every pair once. The ranges begin together, or have no source in common. */
static void sum_pairs(MutualSum *sum, RangePair ranges)
{
    PointSource *sources = sum->sources.items;
    const double couplings[] = {sum->couplings[LAW_GRAVITATION], sum->couplings[LAW_COULOMB]};
    double slice_squared = sum->slice * sum->slice;
    double energy = 0;
    for (int i = ranges.a.begin; i < ranges.a.end; i++) {
        PointSource a = sources[i];
        for (int j = ranges.a.begin == ranges.b.begin ? i + 1 : ranges.b.begin; j < ranges.b.end; j++) {
            PointSource *b = &sources[j];
            Vec2 offset = vec2_sub(b->position, a.position);
            double square = vec2_length_squared(offset);
            double distance = softened(sqrt(square), &a, b);
            double strength = strength_between(couplings, &a, b);
            double inverse = 1 / distance;
            double stiffness = strength * cube(inverse);
            a.force = vec2_add_scaled(a.force, offset, stiffness);
            b->force = vec2_add_scaled(b->force, offset, -stiffness);
            /* Outside the core this is strength / r. */
            energy -= 1.5 * strength * inverse - 0.5 * stiffness * square;

            double pull = fabs(strength) * (a.inverse_mass + b->inverse_mass) * slice_squared;
            if (pull > CLOSE_PASS_TURN * cube(distance - a.travel_length - b->travel_length) &&
                sum->passes.count > 0)
                note_pass(sum, i, j, pull);
        }
        sources[i].force = a.force;
    }
    sum->energy += energy;
}

static void gather_sources(MutualSum *sum, const World *world)
{
    sum->sources.count = 0;
    sum->energy = 0;
    sum->slice = world->slice;
    for (BodyIndex body = 0; body < world->bodies.count; body++) {
        PointSource source = unplaced_source(world, body);
        if (sum->couplings[LAW_GRAVITATION] * source.weights[LAW_GRAVITATION] == 0 &&
            sum->couplings[LAW_COULOMB] * source.weights[LAW_COULOMB] == 0)
            continue;
        const BodyState *state = &world->bodies.items[body];
        bool still = body_model(world, body)->motion == MOTION_STATIC;
        source.position = still ? world_body_center(world, body) : state->center;
        source.travel = vec2_scale(state->velocity, SLICES_FORESEEN * world->slice);
        source.travel_length = vec2_length(source.travel);
        list_push(&sum->sources, source);
    }
}

static void swap_sources(MutualSum *sum, int a, int b)
{
    PointSource moved = sum->sources.items[a];
    sum->sources.items[a] = sum->sources.items[b];
    sum->sources.items[b] = moved;
}

/* These two bring some sources to the front, and return how many. */

static int lead_with_awake(MutualSum *sum, const World *world)
{
    int count = 0;
    for (int i = 0; i < sum->sources.count; i++)
        if (body_is_awake(world, sum->sources.items[i].body))
            swap_sources(sum, i, count++);
    return count;
}

/* A series is least exact for a sun among its planets, where it also matters most. */
static int lead_with_dominant(MutualSum *sum)
{
    int count = 0;
    for (ForceLaw law = 0; law < LAW_COUNT; law++) {
        double total = 0;
        for (int i = 0; i < sum->sources.count; i++)
            total += fabs(sum->sources.items[i].weights[law]);
        for (int i = count; sum->couplings[law] != 0 && i < sum->sources.count; i++)
            if (fabs(sum->sources.items[i].weights[law]) * MOST_DOMINANT > total)
                swap_sources(sum, i, count++);
    }
    return count;
}

/* Finds the forces on the first `wanted` sources at least. With all of them, it finds the energy too. */
static void sum_forces(MutualSum *sum, int wanted, bool find_passes)
{
    int count = sum->sources.count;
    bool exact = wanted * (count - wanted / 2.0) <= (double)PAIRS_A_SOURCE * count;
    int leading = exact ? wanted : lead_with_dominant(sum);
    if (!exact)
        sum->energy +=
            tree_code_sum(&sum->tree, sum->sources.items, (SourceRange){leading, count}, sum->couplings);

    list_resize_zeroed(&sum->passes, find_passes ? count : 0);
    sum_pairs(sum, (RangePair){{0, leading}, {0, count}});
    for (int i = 0; !exact && i < sum->tree.near.count; i++)
        sum_pairs(sum, sum->tree.near.items[i]);
}

void mutual_add_forces(World *world, bool unmoved)
{
    MutualSum *sum = world->forces.mutual;
    world->forces.close_passes.count = 0;
    if (!find_couplings(world, sum->couplings))
        return;
    if (!unmoved) {
        gather_sources(sum, world);
        sum_forces(sum, lead_with_awake(sum, world), true);
    }
    for (int i = 0; i < sum->sources.count; i++) {
        BodyIndex body = sum->sources.items[i].body;
        forces_add(world, body, SOURCE_MUTUAL, sum->sources.items[i].force);
        const Passes *passes = &sum->passes.items[i];
        for (int k = 0; k < PASSES_A_BODY && passes->turns[k] > 0; k++)
            list_push(&world->forces.close_passes,
                      (ClosePass){MIN(body, passes->others[k]), MAX(body, passes->others[k])});
    }
}

double world_interaction_energy(const World *world)
{
    g_autoptr(MutualSum) sum = mutual_sum_new();
    if (find_couplings(world, sum->couplings)) {
        gather_sources(sum, world);
        sum_forces(sum, sum->sources.count, false);
    }
    return sum->energy + gas_energy(world);
}
