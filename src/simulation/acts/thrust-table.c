/* Lays force formulas out in flat arrays, and works them out from there. */
#include "simulation/acts/thrust-table.h"

enum {
    MOST_OPERANDS = 16,
};

size_t thrust_parameter_offset(const Assignment *assignment)
{
    return assignment->path.property->offset - offsetof(Object, control.parameters) +
           MAX(assignment->path.part, 0) * sizeof(double);
}

static bool find_operand(const Binding *binding, const Reading *reading, Operand *operand)
{
    *operand = (Operand){NO_BODY, .is_time = reading->kind == READING_TIME};
    if (reading->kind != READING_VARIABLE && reading->kind != READING_MOTION)
        return operand->is_time;
    SceneSlot slot = reading_slot(reading, binding->scene);
    const Object *object = scene_object_in(binding->scene, slot);
    const Role *role = script_role(&binding->script, slot);
    const Assignment *own = program_find(role->program, &reading->path);
    if (object == NULL || object->class != value_class(reading->value) || role->is_template ||
        (own != NULL && own->tense == TENSE_STEP))
        return false;
    if (reading->kind == READING_VARIABLE) {
        operand->value = object->variable.value;
        operand->change = object->variable.change;
        return true;
    }
    operand->body = binding_index_in(binding, slot);
    operand->offset = path_motion_offset(&reading->path);
    return operand->body != NO_BODY;
}

static bool add_formula(ThrustTable *table, const Binding *binding, const Assignment *assignment)
{
    const Formula *formula = assignment->formula;
    const Property *row = assignment->path.property;
    list_push(&table->formulas,
              (ThrustFormula){formula->expression, formula_seeded_draw(formula, binding->scene), row->minimum,
                              row->maximum, (int)thrust_parameter_offset(assignment), table->operands.count,
                              formula->readings.count});
    for (int i = 0; i < formula->readings.count; i++) {
        Operand operand;
        if (i == MOST_OPERANDS || !find_operand(binding, &formula->readings.items[i], &operand))
            return false;
        list_push(&table->operands, operand);
    }
    return true;
}

static bool reads_other_body(const ThrustTable *table, int first_operand, const Binding *binding,
                             const Control *control)
{
    bool has_one_target = control->targets[0] != NULL && control->targets[1] == NULL;
    for (int i = first_operand; i < table->operands.count; i++) {
        const Object *read = binding_object(binding, NUMBERING_BODIES, table->operands.items[i].body);
        if (read != NULL && !(has_one_target && g_str_equal(read->id, control->targets[0])))
            return true;
    }
    return false;
}

static void add_row(ThrustTable *table, const Binding *binding, SceneSlot slot, ControlIndex control)
{
    const Program *program = script_role(&binding->script, slot)->program;
    int first_formula = table->formulas.count, first_operand = table->operands.count;
    bool is_usual = true;
    for (int i = 0; is_usual && i < program->assignments.count; i++)
        if (program->assignments.items[i].tense == TENSE_THRUST)
            is_usual = add_formula(table, binding, &program->assignments.items[i]);
    table->rows.items[control] =
        (ThrustRow){slot, first_formula, is_usual ? table->formulas.count - first_formula : 0};
    if (!is_usual ||
        reads_other_body(table, first_operand, binding, &scene_object_in(binding->scene, slot)->control))
        list_push(&table->entangled, control);
}

ThrustTable *thrust_table_new(const Simulation *simulation)
{
    const Binding *binding = simulation->binding;
    ThrustTable *table = g_new0(ThrustTable, 1);
    while (table->rows.count < binding_count(binding, NUMBERING_CONTROLS))
        list_push(&table->rows, (ThrustRow){NO_SLOT});
    FOR_EACH_WITH_DUTY (slot, simulation, DUTY_THRUST)
        if (binding_index_in(binding, slot) != NO_INDEX)
            add_row(table, binding, slot, binding_index_in(binding, slot));
    return table;
}

void thrust_table_free(ThrustTable *table)
{
    if (table == NULL)
        return;
    list_free(&table->rows);
    list_free(&table->formulas);
    list_free(&table->operands);
    list_free(&table->entangled);
    g_free(table);
}

static double read_operand(const Operand *operand, const Simulation *simulation, const Instant *instant)
{
    if (operand->body != NO_BODY) {
        Kinematics kinematics = instant_kinematics(instant, operand->body);
        return G_STRUCT_MEMBER(double, &kinematics, operand->offset);
    }
    double ahead = time_within_step(instant_time(instant), simulation->epoch.rate);
    return operand->is_time ? simulation_time(simulation) + ahead : operand->value + operand->change * ahead;
}

bool thrust_table_tune(const ThrustTable *table, ThrustRow row, const Simulation *simulation,
                       const Instant *instant, ControlParameters *parameters)
{
    for (int i = 0; i < row.formula_count; i++) {
        const ThrustFormula *formula = &table->formulas.items[row.first_formula + i];
        double numbers[MOST_OPERANDS];
        for (int k = 0; k < formula->operand_count; k++)
            numbers[k] =
                read_operand(&table->operands.items[formula->first_operand + k], simulation, instant);
        double number = expression_evaluate(formula->expression, numbers,
                                            expression_mix_draw(formula->draw, (uint64_t)simulation->step));
        if (!(number >= formula->minimum && number <= formula->maximum))
            return false;
        G_STRUCT_MEMBER(double, parameters, formula->offset) = number;
    }
    return row.formula_count > 0;
}
