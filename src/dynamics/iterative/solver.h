/* The iterative solver: one sweep over all constraints in each of a few substeps. */
#pragma once

#include "dynamics/state/state.h"

typedef float Quad __attribute__((vector_size(16)));

/* An awake body in single precision. Slot 0 stands for everything that is still. */
typedef struct {
    Quad velocity; /* x, y, spin, and the inverse mass */
    Quad shift;    /* x, y and angle since the slice began, and the inverse inertia */
} Slot;

/* A rigid row is solved as a stiff, damped spring, which one sweep a substep can follow (Catto 2011):
 *     δ = −scale · (mass · (speed + rate · error) + compliance · impulse) */
typedef struct {
    float rate, compliance, scale;
} Softness;

/* A hub's joints also mend their errors more slowly. */
#define HUB_RATE 0.4F

/* A spring's force is taken from its stretch a share of the way into the substep. At the end, that is stable
 * at any stiffness but runs down; at the start, it keeps its energy but only if it is slow. So the share
 * grows with (ω·substep)², steeply enough for a hundred springs on one body. */
#define SPRING_FORESIGHT 4.0F
#define LEAST_SPRING_FORESIGHT 1e-4F

typedef enum {
    LANE_PINS,
    LANE_DISTANCES,
    LANE_CONTACTS,
    LANE_KINDS,
} LaneKind;

/* Jobs over batches. A batch is one constraint a lane, and no two in it move the same body. */
typedef struct {
    int width;
    size_t batch_bytes;
    ParallelJob prepare; /* also applies the impulses that the last slice ended with */
    ParallelJob solve;
    ParallelJob relax;        /* removes the speed that mended errors, and stores the results */
    ParallelJob record_walls; /* for one thread, as any number of batches may share a wall; contacts only */
} LaneKernel;

enum {
    /* Constraints of one colour share no body. What fits in none gets a batch to itself. */
    COLORS = 32,
    NO_MEMBER = -1,
};

typedef struct {
    const LaneKernel *kernel;
    IndexList wanted;       /* pairs or joints, in order */
    LIST(uint8_t) colors;   /* of each */
    IndexList members;      /* the same by colour, `width` a batch */
    int starts[COLORS + 2]; /* each colour's first batch */
    uint8_t *batches;
    size_t batch_capacity;
} LaneSet;

/* The impulse on a row that is solved on its own. */
typedef struct {
    double impulse, total;
} RowImpulse;

struct IterativeSolver {
    float substep, inverse_substep;
    int substeps;
    Softness contact, joint;
    bool kicking; /* whether another substep follows the move */
    LIST(Slot) slots;
    LIST(Quad) earlier;     /* each slot's velocity before the last kick */
    IndexList slot_of;      /* by body */
    LIST(uint32_t) taken;   /* by body: its colours */
    LIST(uint32_t) movable; /* by body: all bits set if constraints can move it */
    LIST(float) splits;     /* by slot: how many times lighter its contacts take it; empty if all are 1 */
    LaneSet sets[LANE_KINDS];

    /* What has no lane kernel. */
    IndexList odd_joints, odd_contacts;
    LIST(Row) rows;
    LIST(RowImpulse) impulses;
};

/* color.c */
void lanes_deal(World *world);

/* hubs.c */
void hubs_split_for_contacts(World *world);

/* odd-rows.c */
void odd_rows_prepare(World *world);
void odd_rows_solve(World *world, bool relaxing);

/* The kernels are built twice, and give the same bits either way. */
extern const LaneKernel pin_kernel_portable, distance_kernel_portable, contact_kernel_portable;
extern const LaneKernel pin_kernel_avx2, distance_kernel_avx2, contact_kernel_avx2;
