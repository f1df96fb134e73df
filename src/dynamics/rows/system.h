/* Rows as equations in the velocities of a set of bodies, to be solved all at once.
 *
 * The unknown is the change u in the bodies' velocities. An equation's impulse is
 *     λ = clamp(base − weight · (excess + J·u), low, high),   and   M·u = Jᵀ·λ.
 * With a weight far above the masses that is a rigid row, and redundant rows simply share their load. */
#pragma once

#include "dynamics/rows/cholesky.h"
#include "dynamics/state/state.h"

/* A row's J, over the nodes that can move. */
typedef struct {
    int count;
    int32_t nodes[ROW_MOST_TERMS];
    double drift; /* the speed that the other bodies give it */
    Triple terms[ROW_MOST_TERMS];
} Jacobian;

typedef enum {
    CLAMP_NONE,
    CLAMP_LOW,
    CLAMP_HIGH,
} Clamp;

typedef struct {
    double excess; /* its speed before the solve, less the speed that it should have */
    double weight, base;
    double low, high; /* the solver sets these for friction and drives */
    double impulse;   /* a guess before the solve, and the answer after it */
    double prior;     /* what it has given already, which counts toward limits */
    double limit;     /* of a drive's whole impulse, or friction's coefficient */
    double tolerance; /* the speed that may be left in it; endless for a spring */
    double inverse_mass;

    double change; /* J·u */
    double slope;  /* J times the Newton step */
    uint8_t kind;  /* a RowKind */
    uint8_t span;  /* as in Row */
    uint8_t clamp; /* a Clamp */
    bool rolls;    /* it is friction against rolling, and the row before it is no part of its load */
    bool factored; /* its weight is in the matrix */
    Jacobian jacobian;
} Equation;

typedef enum {
    SOLVE_DONE,
    SOLVE_UNSETTLED,    /* it did not learn which rows hold, in the steps that it may take */
    SOLVE_INCONSISTENT, /* no motion fits all the rigid rows; `unmet` tells by how much */
    SOLVE_TOO_COSTLY,
} SolveOutcome;

struct RowSystem {
    IndexList bodies;      /* by node */
    IndexList nodes;       /* by body; means something only for those in `bodies` */
    LIST(Triple) masses;   /* 1 for a freedom that is locked */
    LIST(Triple) mobility; /* 1 for a freedom that is not locked, or else 0 */
    LIST(Triple) changes, steps;
    LIST(Equation) equations;
    double mass, extent; /* of all the nodes */
    double smallest;     /* of their sizes */
    Aabb spread;         /* of their centres */

    double resolution; /* a speed too small to matter */
    double looseness;  /* by which this solve has multiplied its tolerances */
    Work work, most_work;
    double unmet; /* the largest speed left in a rigid row, where that is beyond its tolerance */

    Cholesky matrix;
    bool ordered, factored;
};

/* A rigid row's weight, as a multiple of row_system_heft(). Each round of a solve leaves about one part in
 * this of its error. Harder rows take more Newton steps to sort out. */
#define RIGID_HARDNESS 1e4

/* As a guess: the row pushes, but nobody knows how hard. */
#define UNKNOWN_IMPULSE 1e-200

RowSystem *row_system_new(void);
void row_system_free(RowSystem *system);
size_t row_system_footprint(const RowSystem *system);

/* Makes these movable bodies the nodes, with no equations and no work done. */
void row_system_start(RowSystem *system, const World *world, const BodyState *states, const BodyIndex *bodies,
                      int count);

/* The body's node, or −1. */
static inline int32_t row_system_node(const RowSystem *system, BodyIndex body)
{
    uint32_t node = (uint32_t)system->nodes.items[body];
    return node < (uint32_t)system->bodies.count && system->bodies.items[node] == body ? (int32_t)node : -1;
}

static inline double triple_dot(Triple a, Triple b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline Triple body_velocities(const BodyState *body)
{
    return (Triple){{body->velocity.x, body->velocity.y, body->spin}};
}

static inline void jacobian_add(Jacobian *jacobian, const RowSystem *system, const BodyState *bodies,
                                BodyIndex body, Vec2 linear, double angular)
{
    int32_t node = row_system_node(system, body);
    if (node < 0) {
        jacobian->drift += vec2_dot(linear, bodies[body].velocity) + angular * bodies[body].spin;
        return;
    }
    const double *mobility = system->mobility.items[node].at;
    jacobian->nodes[jacobian->count] = node;
    jacobian->terms[jacobian->count++] =
        (Triple){{linear.x * mobility[0], linear.y * mobility[1], angular * mobility[2]}};
}

static inline void jacobian_from_row(Jacobian *jacobian, const RowSystem *system, const BodyState *bodies,
                                     const Row *row)
{
    jacobian->count = 0;
    jacobian->drift = 0;
    for (const RowTerm *term = row->terms; term < row->terms + row->count; term++)
        jacobian_add(jacobian, system, bodies, term->body, term->linear, term->angular);
}

static inline double jacobian_apply(const Jacobian *jacobian, const Triple *values)
{
    double sum = 0;
    for (int i = 0; i < jacobian->count; i++)
        sum += triple_dot(jacobian->terms[i], values[jacobian->nodes[i]]);
    return sum;
}

static inline double jacobian_speed(const Jacobian *jacobian, const RowSystem *system,
                                    const BodyState *bodies)
{
    double speed = jacobian->drift;
    for (int i = 0; i < jacobian->count; i++)
        speed += triple_dot(jacobian->terms[i],
                            body_velocities(&bodies[system->bodies.items[jacobian->nodes[i]]]));
    return speed;
}

/* Sets the equation's inverse mass from its Jacobian, and returns the most mass that the row can feel: that
 * of all the nodes, at the far end of them. 0 if it can move nothing. */
double row_system_heft(const RowSystem *system, Equation *equation);

/* Adds a node's change of velocity to `body`. */
static inline void row_system_apply(const RowSystem *system, int32_t node, BodyState *body)
{
    const double *change = system->changes.items[node].at;
    body->velocity = vec2_add(body->velocity, vec2(change[0], change[1]));
    body->spin += change[2];
}

/* Replaces `steps` by the inverse of M + Jᵀ·weight·J, over the equations that are not clamped, times them.
 * It factors again only if those have changed or `factored` was cleared. False if that costs too much. */
bool row_system_invert(RowSystem *system);
