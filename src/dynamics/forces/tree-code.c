/* Dehnen's symmetric tree code (2002): distant cells act on each other both ways through one series. */
#include "dynamics/forces/tree-code.h"

#include "geometry/aabb.h"

enum {
    MOST_IN_A_LEAF = 24,
    PAIRS_WORTH_A_SERIES = 64,
};

/* Cells are distant when each radius is below this share of the distance. The series then converges as the
 * powers of twice this at the worst, and of this itself for the pull of one heavy point. */
static const double OPENING_RATIO = 0.24;

typedef struct {
    TreeCode *tree;
    PointSource *sources;
    ForceLaw laws[LAW_COUNT]; /* those in force */
    int law_count;
} Sum;

static Expansion *expansion_of(const Sum *sum, int cell, int law)
{
    return &sum->tree->expansions.items[cell * sum->law_count + law];
}

static int size_of(const Cell *cell)
{
    return cell->sources.end - cell->sources.begin;
}

/* Returns the size of its box. */
static Vec2 measure(Cell *cell, const PointSource *sources)
{
    Aabb box = AABB_EMPTY;
    cell->least_core = INFINITY;
    for (int i = cell->sources.begin; i < cell->sources.end; i++) {
        box = aabb_include(box, sources[i].position);
        cell->least_core = MIN(cell->least_core, sources[i].core);
        cell->most_core = MAX(cell->most_core, sources[i].core);
    }
    cell->center = aabb_center(box);
    double square = 0;
    for (int i = cell->sources.begin; i < cell->sources.end; i++)
        square = MAX(square, vec2_length_squared(vec2_sub(sources[i].position, cell->center)));
    cell->radius = sqrt(square);
    return aabb_size(box);
}

/* Parts its sources at its centre, and returns where the second part begins. */
static int partition(const Cell *cell, PointSource *sources, Vec2 axis)
{
    int middle = cell->sources.begin;
    for (int i = cell->sources.begin; i < cell->sources.end; i++) {
        if (vec2_dot(vec2_sub(sources[i].position, cell->center), axis) < 0) {
            PointSource moved = sources[i];
            sources[i] = sources[middle];
            sources[middle++] = moved;
        }
    }
    bool on_one_spot = middle == cell->sources.begin || middle == cell->sources.end;
    return on_one_spot ? cell->sources.begin + size_of(cell) / 2 : middle;
}

/* Children come after their parents. */
static void build_cells(TreeCode *tree, PointSource *sources, SourceRange range)
{
    tree->cells.count = 0;
    list_push(&tree->cells, (Cell){range});
    for (int index = 0; index < tree->cells.count; index++) {
        Cell *cell = &tree->cells.items[index];
        Vec2 size = measure(cell, sources);
        if (size_of(cell) <= MOST_IN_A_LEAF)
            continue;
        SourceRange whole = cell->sources;
        int middle = partition(cell, sources, size.x >= size.y ? vec2(1, 0) : vec2(0, 1));
        cell->first_child = tree->cells.count;
        list_push(&tree->cells, (Cell){{whole.begin, middle}});
        list_push(&tree->cells, (Cell){{middle, whole.end}});
    }
}

static void gather_moments(const Sum *sum, int law)
{
    const Cell *cells = sum->tree->cells.items;
    for (int index = sum->tree->cells.count; index-- > 0;) {
        const Cell *cell = &cells[index];
        Expansion *expansion = expansion_of(sum, index, law);
        for (int child = cell->first_child; child > 0 && child < cell->first_child + 2; child++)
            expansion_gather_moments(expansion, expansion_of(sum, child, law),
                                     vec2_sub(cells[child].center, cell->center));
        for (int i = cell->sources.begin; cell->first_child == 0 && i < cell->sources.end; i++)
            expansion_add_point(expansion, vec2_sub(sum->sources[i].position, cell->center),
                                sum->sources[i].weights[sum->laws[law]]);
    }
}

/* Whether one series serves all the pairs of two cells: if they are distant, or all inside one core. */
static bool find_kernel(const Cell *a, const Cell *b, Series *kernel)
{
    Vec2 offset = vec2_sub(a->center, b->center);
    double distance = vec2_length(offset);
    double core = MIN(a->most_core, b->most_core);
    if (MAX(a->radius, b->radius) < OPENING_RATIO * distance && distance - a->radius - b->radius >= core) {
        series_of_inverse_distance(kernel, offset);
        return true;
    }
    if (distance + a->radius + b->radius <= core && core == MIN(a->least_core, b->least_core)) {
        series_inside_core(kernel, offset, core);
        return true;
    }
    return false;
}

static void visit(const Sum *sum, CellPair pair)
{
    TreeCode *tree = sum->tree;
    const Cell *a = &tree->cells.items[pair.a];
    const Cell *b = &tree->cells.items[pair.b];
    bool few = (int64_t)size_of(a) * size_of(b) < PAIRS_WORTH_A_SERIES;
    Series kernel;
    if (!few && pair.a != pair.b && find_kernel(a, b, &kernel)) {
        for (int law = 0; law < sum->law_count; law++)
            expansions_interact(expansion_of(sum, pair.a, law), expansion_of(sum, pair.b, law), &kernel);
    } else if (few || (a->first_child == 0 && b->first_child == 0)) {
        list_push(&tree->near, (RangePair){a->sources, b->sources});
    } else if (pair.a == pair.b) {
        list_push(&tree->pending, (CellPair){a->first_child, a->first_child});
        list_push(&tree->pending, (CellPair){a->first_child, a->first_child + 1});
        list_push(&tree->pending, (CellPair){a->first_child + 1, a->first_child + 1});
    } else {
        bool open_a = b->first_child == 0 || (a->first_child != 0 && a->radius >= b->radius);
        int child = open_a ? a->first_child : b->first_child;
        int other = open_a ? pair.b : pair.a;
        list_push(&tree->pending, (CellPair){child, other});
        list_push(&tree->pending, (CellPair){child + 1, other});
    }
}

/* Returns the energy, in which each pair is met from both sides. */
static double apply_fields(const Sum *sum, int law, double coupling)
{
    const Cell *cells = sum->tree->cells.items;
    double energy = 0;
    for (int index = 0; index < sum->tree->cells.count; index++) {
        const Cell *cell = &cells[index];
        const Expansion *expansion = expansion_of(sum, index, law);
        for (int child = cell->first_child; child > 0 && child < cell->first_child + 2; child++)
            expansion_inherit_field(expansion_of(sum, child, law), expansion,
                                    vec2_sub(cells[child].center, cell->center));
        for (int i = cell->sources.begin; cell->first_child == 0 && i < cell->sources.end; i++) {
            PointSource *source = &sum->sources[i];
            double strength = coupling * source->weights[sum->laws[law]];
            Vec2 gradient;
            energy -=
                strength * expansion_evaluate(expansion, vec2_sub(source->position, cell->center), &gradient);
            source->force = vec2_add_scaled(source->force, gradient, strength);
        }
    }
    return energy / 2;
}

double tree_code_sum(TreeCode *tree, PointSource *sources, SourceRange range, const double *couplings)
{
    Sum sum = {tree, sources};
    for (ForceLaw law = 0; law < LAW_COUNT; law++)
        if (couplings[law] != 0)
            sum.laws[sum.law_count++] = law;

    build_cells(tree, sources, range);
    list_resize_zeroed(&tree->expansions, tree->cells.count * sum.law_count);
    for (int law = 0; law < sum.law_count; law++)
        gather_moments(&sum, law);

    tree->near.count = 0;
    list_push(&tree->pending, (CellPair){0, 0});
    while (tree->pending.count > 0)
        visit(&sum, tree->pending.items[--tree->pending.count]);

    double energy = 0;
    for (int law = 0; law < sum.law_count; law++)
        energy += apply_fields(&sum, law, couplings[sum.laws[law]]);
    return energy;
}

void tree_code_clear(TreeCode *tree)
{
    list_free(&tree->near);
    list_free(&tree->cells);
    list_free(&tree->expansions);
    list_free(&tree->pending);
}

size_t tree_code_footprint(const TreeCode *tree)
{
    return list_footprint(&tree->near) + list_footprint(&tree->cells) + list_footprint(&tree->expansions) +
           list_footprint(&tree->pending);
}
