/* Variables: numbers of the user's own, which formulas read and rules set. */
#include "scene/classes/rows.h"

static const Property variable_rows[] = {
    ROW("value", N_("Value"), N_("What it stands for in a formula."), NUMBER(NULL, ANY), AT(variable.value),
        PHYSICAL(GENERAL), WRITTEN),
    ROW("change", N_("Change"), N_("What is added to it each second."), NUMBER(NULL, ANY),
        AT(variable.change), PHYSICAL(GENERAL)),
    {0},
};

const ClassDescriptor variable_class = {
    .types = ONE_TYPE("variable", N_("Variable"), 2),
    .rows = variable_rows,
};
