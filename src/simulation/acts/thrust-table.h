/* Force formulas are worked out several times a step, so the usual ones have their names looked up in
 * advance: those that read only the time, variables, and the poses and velocities of bodies. */
#pragma once

#include "simulation/acts/cast.h"

typedef struct {
    BodyIndex body; /* or NO_BODY for what goes evenly with the time */
    int offset;     /* in its Kinematics */
    double value, change;
    bool is_time;
} Operand;

typedef struct {
    const Expression *expression;
    uint64_t draw;
    double minimum, maximum;
    int offset; /* in the ControlParameters */
    int first_operand, operand_count;
} ThrustFormula;

typedef struct {
    SceneSlot slot;                   /* NO_SLOT if it has no such formula */
    int first_formula, formula_count; /* 0 formulas if they are not all of the usual kind */
} ThrustRow;

struct ThrustTable {
    LIST(ThrustRow) rows; /* by control */
    LIST(ThrustFormula) formulas;
    LIST(Operand) operands;
    /* The controls that need a look before each step: they read another body, or are not of the usual kind.
     */
    IndexList entangled;
};

ThrustTable *thrust_table_new(const Simulation *simulation);

/* Gives what evaluate_assignment() would. False, with the work half done, where a number is out of range. */
bool thrust_table_tune(const ThrustTable *table, ThrustRow row, const Simulation *simulation,
                       const Instant *instant, ControlParameters *parameters);

size_t thrust_parameter_offset(const Assignment *assignment);
