/* Finds the impulses for a set of rows all at once, whatever the ratio of their masses.
 *
 * The unknown is the change u in the bodies' velocities. A row's impulse is
 *     λ = clamp(base − weight · (excess + J·u), low, high),   and   M·u = Jᵀ·λ.
 * That is the minimum of a convex function made of quadratic pieces, which Newton's method finds in as many
 * steps as it takes to learn which rows are clamped: one, when they are the same as last time. Redundant
 * rows simply share their load. */
#pragma once

#include "dynamics/rows/skyline.h"
#include "dynamics/state/state.h"

typedef struct {
    double excess; /* the row's speed before the solve, less the speed it should have */
    double weight;
    double base;
    double low, high; /* the solver sets these for friction and drives */
    double cap;       /* of a drive's whole impulse */
    double prior;     /* what the row has given already, which counts toward limits */
    double impulse;   /* a guess before the solve, and the answer after it */
} Demand;

enum {
    ROW_MOST_ENTRIES = 3 * ROW_MOST_TERMS
};

typedef enum {
    CLAMP_NONE,
    CLAMP_LOW,
    CLAMP_HIGH,
} Clamp;

/* A row as coefficients of the unknowns. */
typedef struct {
    int count;
    int unknowns[ROW_MOST_ENTRIES];
    double coefficients[ROW_MOST_ENTRIES];
    double change; /* J·u */
    double slope;  /* J times the Newton step */
    Clamp clamp;
    bool factored_free;
} Equation;

/* A body that takes part, with the first of its unknowns; locked freedoms have none. */
typedef struct {
    BodyIndex body;
    int linear, angular; /* −1 when locked */
} Member;

struct RowSolver {
    LIST(Row) rows; /* the caller fills these two */
    LIST(Demand) demands;

    LIST(Member) members;
    IndexList places; /* by body: its place among the members */
    LIST(Equation) equations;
    LIST(double) masses, changes, steps; /* by unknown */
    Skyline matrix;
    bool factored;
    double cost; /* of one factorisation */
    double work; /* done since it was arranged */
    double mass, extent;

    IndexList found, queue, row_starts, body_rows; /* for ordering */
};

RowSolver *row_solver_new(void);
void row_solver_free(RowSolver *solver);

/* Finds the members and an order for them that keeps the matrix narrow, and gives each row a demand of 0. */
void row_solver_arrange(RowSolver *solver, World *world);

/* Reads the rows again. They may have changed in anything but their bodies. */
void row_solver_load(RowSolver *solver);

/* A weight that makes the row `hardness` times harder than all the members together are heavy. */
double row_solver_rigid_weight(const RowSolver *solver, const World *world, const Row *row, double hardness);

/* Between loads, the weights must stay the same. */
void row_solver_solve(RowSolver *solver);

/* Adds a member's change of velocity to `body`. */
void row_solver_apply(const RowSolver *solver, const Member *member, BodyState *body);
