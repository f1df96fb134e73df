/* All formulas are worked out before any is written, so that none sees another's new number beside its old.
 */
#include "config.h"

#include "simulation/acts/assign.h"

#include <glib/gi18n-lib.h>

/* A guided body's first velocity is found from its places this share of a step apart. */
static const double GLIMPSE = 1e-3;

typedef struct {
    SceneSlot slot;
    const char *key;
    double number;
} Writing;

typedef LIST(Writing) WritingList;

static bool differs(const Object *object, const Assignment *assignment, double number)
{
    Path path = assignment->path;
    path.object = object;
    double stored;
    return !path_get_number(&path, &stored) ||
           stored != (path_type(&path) == PROPERTY_BOOLEAN && !isnan(number) ? number != 0 : number);
}

/* An object takes all its numbers or none. `evaluation` is NULL where a refusal is no fault. */
static void write_all(const WritingList *writings, Scene *scene, Evaluation *evaluation)
{
    for (int first = 0, end = 0; first < writings->count; first = end) {
        g_autoptr(Object) copy = object_copy(scene_object_in(scene, writings->items[first].slot));
        g_autoptr(GError) error = NULL;
        const char *key = NULL;
        for (; end < writings->count && writings->items[end].slot == writings->items[first].slot; end++) {
            if (error != NULL)
                continue;
            key = writings->items[end].key;
            object_set_number(copy, key, writings->items[end].number, &error);
        }
        if (error == NULL && object_check_rules(copy, &error))
            scene_replace(scene, g_steal_pointer(&copy));
        else if (evaluation != NULL)
            evaluation_fail(evaluation, copy, key, error->message);
    }
}

void assign_step(Simulation *simulation, double ahead)
{
    g_auto(Evaluation) evaluation = {simulation, ahead};
    WritingList writings = {0};
    const Script *script = script_of(simulation);
    FOR_EACH_WITH_DUTY (slot, simulation, DUTY_ASSIGN) {
        const Role *role = script_role(script, slot);
        const Object *object = scene_object_in(simulation->binding->scene, slot);
        for (int k = 0; !role->is_template && !role->is_removed && k < role->program->assignments.count;
             k++) {
            const Assignment *assignment = &role->program->assignments.items[k];
            double number;
            bool is_held = ahead > 0 && assignment->pacing == PACING_INTEGRATED;
            if (assignment->tense == TENSE_STEP && !is_held &&
                evaluate_assignment(&evaluation, assignment, &number) && differs(object, assignment, number))
                list_push(&writings, (Writing){slot, assignment->key, number});
        }
    }
    if (writings.count > 0 && evaluation.fault == NULL) {
        LiveEdit edit = simulation_begin_edit(simulation);
        write_all(&writings, edit.scene, ahead == 0 ? &evaluation : NULL);
        simulation_commit_edit(simulation, edit);
    }
    list_free(&writings);
    take_fault(simulation, &evaluation);
}

static void add_first_speed(WritingList *writings, const Simulation *simulation, SceneSlot slot,
                            const Assignment *assignment, double place)
{
    int offset = path_motion_offset(&assignment->path);
    const char *key = offset == offsetof(Kinematics, angle)        ? "angular_velocity"
                      : offset == offsetof(Kinematics, position.x) ? "velocity.x"
                      : offset == offsetof(Kinematics, position.y) ? "velocity.y"
                                                                   : NULL;
    double glimpse = GLIMPSE / simulation->epoch.rate;
    g_auto(Evaluation) soon = {simulation, glimpse};
    g_auto(Evaluation) later = {simulation, 2 * glimpse};
    double second;
    double third;
    if (key != NULL && evaluate_assignment(&soon, assignment, &second) &&
        evaluate_assignment(&later, assignment, &third))
        list_push(writings, (Writing){slot, key, (4 * (second - place) - (third - place)) / (2 * glimpse)});
}

bool assign_starts(Evaluation *evaluation, const IndexList *slots, Scene *scene)
{
    const Simulation *simulation = evaluation->simulation;
    WritingList writings = {0};
    bool changed = false;
    for (int i = 0; i < slots->count; i++) {
        SceneSlot slot = slots->items[i];
        const Role *role = script_role(script_of(simulation), slot);
        const Object *object = scene_object_in(simulation->binding->scene, slot);
        for (int k = 0; role->program != NULL && k < role->program->assignments.count; k++) {
            const Assignment *assignment = &role->program->assignments.items[k];
            double number;
            if (evaluate_assignment(evaluation, assignment, &number)) {
                changed |= differs(object, assignment, number);
                list_push(&writings, (Writing){slot, assignment->key, number});
                if (assignment->tense == TENSE_GUIDE)
                    add_first_speed(&writings, simulation, slot, assignment, number);
            } else if (assignment->tense == TENSE_START && evaluation->missing != NULL &&
                       !role->is_template) {
                g_autofree char *cause =
                    g_strdup_printf(_("The formula needs a value that “%s” does not have at the start."),
                                    evaluation->missing);
                evaluation_fail(evaluation, object, assignment->key, cause);
            }
        }
    }
    write_all(&writings, scene, evaluation);
    list_free(&writings);
    return changed;
}

void advance_variables(Simulation *simulation, double time)
{
    g_auto(Evaluation) evaluation = {simulation};
    WritingList writings = {0};
    FOR_EACH_WITH_DUTY (slot, simulation, DUTY_CHANGE) {
        const Variable *variable = object_as_variable(active_object(simulation, slot));
        if (variable != NULL && variable->change != 0)
            list_push(&writings, (Writing){slot, "value", variable->value + variable->change * time});
    }
    if (writings.count > 0) {
        LiveEdit edit = simulation_begin_edit(simulation);
        write_all(&writings, edit.scene, &evaluation);
        simulation_commit_edit(simulation, edit);
    }
    list_free(&writings);
    take_fault(simulation, &evaluation);
}

void drop_start_formulas(Scene *scene, SceneSlot slot, const Program *program)
{
    for (int i = 0; i < program->assignments.count; i++)
        if (program->assignments.items[i].tense == TENSE_START)
            object_set_formula(scene_alter(scene, scene_object_in(scene, slot)->id),
                               program->assignments.items[i].key, NULL, NULL);
}

void start_objects(Simulation *simulation, const IndexList *slots)
{
    Binding *binding = simulation->binding;
    for (int i = 0; i < slots->count; i++)
        script_alter_role(&binding->script, slots->items[i])->is_new = true;
    g_auto(Evaluation) evaluation = {simulation};
    if (binding->script.fault == NULL)
        assign_starts(&evaluation, slots, binding->scene);
    take_fault(simulation, &evaluation);

    for (int i = 0; i < slots->count; i++) {
        Role *role = script_alter_role(&binding->script, slots->items[i]);
        role->is_new = false;
        cast_resolve(binding, slots->items[i]);
        /* Most copies have nothing more to do, and should then cost nothing. */
        if (role->is_copy && role->program != NULL) {
            drop_start_formulas(binding->scene, slots->items[i], role->program);
            if (!object_needs_program(scene_object_in(binding->scene, slots->items[i])))
                g_clear_pointer(&role->program, program_unref);
        }
    }
}
