/* A row system's nodes and its matrix. */
#include "dynamics/rows/system.h"

/* A row's heft stays within this many times its own mass, or double precision would lose that mass. */
static const double GREATEST_HEFT = 1e8;

/* Work for a product of two blocks, for a block in a solve, and for an equation in the matrix. */
static const Work PRODUCT_WORK[] = {[2] = 5, [3] = 12};
static const Work BLOCK_WORK[] = {[2] = 6, [3] = 10};
static const Work ASSEMBLY_WORK = 25;

/* A solve takes several factorisations, so one may use only this share of the work that is left. */
static const double FACTOR_SHARE = 0.25;

RowSystem *row_system_new(void)
{
    return g_new0(RowSystem, 1);
}

#define SYSTEM_LISTS(EACH)   \
    EACH(&system->bodies);   \
    EACH(&system->nodes);    \
    EACH(&system->masses);   \
    EACH(&system->mobility); \
    EACH(&system->changes);  \
    EACH(&system->steps);    \
    EACH(&system->equations)

void row_system_free(RowSystem *system)
{
    SYSTEM_LISTS(list_free);
    cholesky_clear(&system->matrix);
    g_free(system);
}

size_t row_system_footprint(const RowSystem *system)
{
    size_t bytes = cholesky_footprint(&system->matrix);
#define COUNT(list) bytes += list_footprint(list)
    SYSTEM_LISTS(COUNT);
    return bytes;
}

void row_system_start(RowSystem *system, const World *world, const BodyState *states, const BodyIndex *bodies,
                      int count)
{
    while (system->nodes.count < world->bodies.count)
        list_push(&system->nodes, 0);
    list_resize(&system->bodies, count);
    list_resize(&system->masses, count);
    list_resize(&system->mobility, count);
    list_resize(&system->changes, count);
    list_resize(&system->steps, count);
    system->equations.count = 0;
    system->ordered = system->factored = false;
    system->matrix.freedoms = 2;
    system->mass = system->work = 0;
    system->most_work = INFINITY;
    system->spread = AABB_EMPTY;

    double largest = 0; /* squared */
    double smallest = INFINITY;
    for (int32_t node = 0; node < count; node++) {
        const BodyModel *model = body_model(world, bodies[node]);
        g_assert(body_is_movable(model));
        bool slides = model->inverse_mass > 0;
        bool turns = model->inverse_inertia > 0;
        double mass = slides ? model->mass : 1;
        double inertia = turns ? 1 / model->inverse_inertia : 1;
        system->bodies.items[node] = bodies[node];
        system->nodes.items[bodies[node]] = node;
        system->masses.items[node] = (Triple){{mass, mass, inertia}};
        system->mobility.items[node] = (Triple){{slides, slides, turns}};
        system->matrix.freedoms |= turns;
        system->mass += model->mass;
        system->spread = aabb_include(system->spread, states[bodies[node]].center);
        double span = model->reach + model->size;
        largest = MAX(largest, MAX(span * span, turns ? inertia / model->mass : 0));
        smallest = MIN(smallest, model->size);
    }
    system->extent = sqrt(largest) + vec2_length(aabb_size(system->spread));
    system->smallest = smallest;
    system->resolution = 1e-7 * smallest;
}

double row_system_heft(const RowSystem *system, Equation *equation)
{
    const Jacobian *jacobian = &equation->jacobian;
    double inverse_mass = 0;
    double linear = 0;
    double angular = 0;
    for (int i = 0; i < jacobian->count; i++) {
        const double *term = jacobian->terms[i].at;
        const double *mass = system->masses.items[jacobian->nodes[i]].at;
        double squared = term[0] * term[0] + term[1] * term[1];
        inverse_mass += (squared * mass[2] + term[2] * term[2] * mass[0]) / (mass[0] * mass[2]);
        linear = MAX(linear, squared);
        angular = MAX(angular, term[2] * term[2]);
    }
    equation->inverse_mass = inverse_mass;
    /* A lever that is only rounding moves nothing. */
    double area = system->extent * system->extent;
    double reach = MAX(linear * area, angular);
    if (!(reach > 1e-18 * MIN(area, 1)))
        return 0;
    return 1 / MAX(reach / (system->mass * area), inverse_mass * (1 / GREATEST_HEFT));
}

static bool find_order(RowSystem *system)
{
    Ordering *ordering = &system->matrix.ordering;
    ordering->edges.count = 0;
    GraphEdge last = {0, 0};
    for (int i = 0; i < system->equations.count; i++) {
        const Jacobian *jacobian = &system->equations.items[i].jacobian;
        for (int first = 1; first < jacobian->count; first++) {
            for (int second = 0; second < first; second++) {
                GraphEdge edge = {jacobian->nodes[first], jacobian->nodes[second]};
                if (edge.a != last.a || edge.b != last.b)
                    list_push(&ordering->edges, edge);
                last = edge;
            }
        }
    }
    Work each = PRODUCT_WORK[system->matrix.freedoms];
    system->ordered = ordering_find(ordering, system->bodies.count,
                                    FACTOR_SHARE * (system->most_work - system->work) / each);
    system->work += 5 * ordering->products + 40 * system->bodies.count;
    return system->ordered;
}

static inline void add_product(Block *block, Triple left, Triple right, double weight)
{
    for (int i = 0; i < 3; i++) {
        double scaled = weight * left.at[i];
        block->at[i][0] += scaled * right.at[0];
        block->at[i][1] += scaled * right.at[1];
        block->at[i][2] += scaled * right.at[2];
    }
}

/* False if an equation joins nodes that the ordering did not know of. */
static bool assemble(RowSystem *system)
{
    Cholesky *matrix = &system->matrix;
    const int32_t *ranks = matrix->ordering.ranks.items;
    cholesky_start(matrix, system->masses.items);
    for (int i = 0; i < system->equations.count; i++) {
        Equation *equation = &system->equations.items[i];
        const Jacobian *jacobian = &equation->jacobian;
        equation->factored = equation->clamp == CLAMP_NONE;
        for (int first = 0; equation->factored && first < jacobian->count; first++) {
            int32_t rank = ranks[jacobian->nodes[first]];
            add_product(&matrix->diagonal.items[rank], jacobian->terms[first], jacobian->terms[first],
                        equation->weight);
            for (int second = 0; second < first; second++) {
                int32_t other = ranks[jacobian->nodes[second]];
                Block *block = cholesky_block(matrix, MAX(rank, other), MIN(rank, other));
                if (block == NULL)
                    return false;
                add_product(block, jacobian->terms[rank > other ? first : second],
                            jacobian->terms[rank > other ? second : first], equation->weight);
            }
        }
    }
    return true;
}

bool row_system_invert(RowSystem *system)
{
    bool any_free = false;
    bool same = system->factored;
    for (int i = 0; i < system->equations.count; i++) {
        const Equation *equation = &system->equations.items[i];
        any_free |= equation->clamp == CLAMP_NONE;
        same = same && equation->factored == (equation->clamp == CLAMP_NONE);
    }
    if (!any_free) {
        for (int node = 0; node < system->steps.count; node++)
            for (int k = 0; k < 3; k++)
                system->steps.items[node].at[k] /= system->masses.items[node].at[k];
        return true;
    }

    Cholesky *matrix = &system->matrix;
    if (!same) {
        system->factored = false;
        while (!system->ordered || !assemble(system))
            if (!find_order(system))
                return false;
        cholesky_factor(matrix, system->masses.items);
        system->factored = true;
        system->work += PRODUCT_WORK[matrix->freedoms] * matrix->ordering.products +
                        ASSEMBLY_WORK * system->equations.count;
    }
    cholesky_solve(matrix, system->steps.items);
    system->work += BLOCK_WORK[matrix->freedoms] * (matrix->below.count + matrix->diagonal.count);
    return true;
}
