/* A name whose number has a formula of its own is worked out when it is needed, so formulas need no order. */
#include "config.h"

#include "simulation/acts/evaluation.h"

#include "simulation/run/members.h"
#include "simulation/run/simulation-private.h"

#include <glib/gi18n-lib.h>

typedef struct {
    double number;
    const char *missing;
    bool is_done;
    double slope; /* of a frame's value, over the step to come */
} Known;

void evaluation_forget(Evaluation *evaluation)
{
    if (evaluation->known != NULL)
        g_hash_table_remove_all(evaluation->known);
}

void evaluation_clear(Evaluation *evaluation)
{
    g_clear_pointer(&evaluation->known, g_hash_table_unref);
    g_clear_pointer(&evaluation->frame_values, g_hash_table_unref);
    list_free(&evaluation->bodies_read);
    g_free(evaluation->fault);
    g_free(evaluation->culprit);
}

void evaluation_fail(Evaluation *evaluation, const Object *object, const char *key, const char *cause)
{
    if (evaluation->fault != NULL)
        return;
    evaluation->fault = g_strdup_printf("%s.%s: %s", object->id, key, cause);
    evaluation->culprit = g_strdup(object->id);
}

static double miss(Evaluation *evaluation, const char *id)
{
    evaluation->missing = id;
    return NAN;
}

static Known *add_known(GHashTable **table, gconstpointer key)
{
    if (*table == NULL)
        *table = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Known *known = g_new0(Known, 1);
    g_hash_table_insert(*table, (gpointer)key, known);
    return known;
}

static Known *find_known(GHashTable *table, gconstpointer key)
{
    return table != NULL ? g_hash_table_lookup(table, key) : NULL;
}

static double work_out(Evaluation *evaluation, const Formula *formula, bool draws_once);

static double follow(Evaluation *evaluation, const Object *object, const Assignment *assignment)
{
    Known *known = find_known(evaluation->known, assignment);
    if (known == NULL && evaluation->depth < MOST_FORMULAS_IN_A_ROW) {
        known = add_known(&evaluation->known, assignment);
        const char *missing = g_steal_pointer(&evaluation->missing);
        evaluation->depth++;
        double number = work_out(evaluation, assignment->formula, assignment->draws_once);
        evaluation->depth--;
        *known = (Known){number, evaluation->missing, true};
        evaluation->missing = missing;
    }
    if (known != NULL && known->is_done)
        return known->missing != NULL ? miss(evaluation, known->missing) : known->number;

    g_autofree char *cause =
        known != NULL
            ? g_strdup(_("The formula depends on itself."))
            : g_strdup_printf(_("Too many formulas depend on one another in a row: the limit is %d."),
                              MOST_FORMULAS_IN_A_ROW);
    evaluation_fail(evaluation, object, assignment->key, cause);
    return NAN;
}

static Kinematics kinematics_of(const Evaluation *evaluation, BodyIndex body)
{
    if (evaluation->instant != NULL)
        return instant_kinematics(evaluation->instant, body);
    Kinematics now = world_body_kinematics(evaluation->simulation->world, body);
    double ahead = evaluation->ahead;
    if (ahead == 0)
        return now;
    MeanAcceleration last = simulation_acceleration(evaluation->simulation, body);
    return (Kinematics){
        vec2_add_scaled(now.position, now.velocity, ahead), now.angle + now.angular_velocity * ahead,
        vec2_add_scaled(now.velocity, last.linear, ahead), now.angular_velocity + last.angular * ahead};
}

/* The body itself, or a joint's ends. Returns how many. */
static int find_bodies(const Simulation *simulation, const Object *object, Place place, BodyIndex *bodies)
{
    if (place.numbering == NUMBERING_BODIES) {
        bodies[0] = place.index;
        return 1;
    }
    int count = 0;
    const char *const ends[] = {object->joint.a, object->joint.b};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        if (ends[i] != NULL)
            bodies[count++] = simulation_find_body(simulation, ends[i]);
    return count;
}

static double read_value(Evaluation *evaluation, const Reading *reading, const Value *value)
{
    double number = value_read(value, evaluation->simulation);
    return isnan(number) ? miss(evaluation, reading->id) : number;
}

static void foresee(Pretence *pretence, const Simulation *simulation, BodyIndex body, double ahead)
{
    MeanAcceleration last = simulation_acceleration(simulation, body);
    pretend_later(pretence, body, ahead, last.linear, last.angular);
}

/* A force that lagged behind the poses that it depends on would feed every swing. */
static double read_posed(Evaluation *evaluation, const Reading *reading, const BodyIndex *bodies, int count)
{
    if (evaluation->instant == NULL && evaluation->ahead == 0)
        return read_value(evaluation, reading, reading->value);
    g_autoptr(Pretence) pretence = pretence_new(evaluation->simulation->world);
    for (int i = 0; i < count; i++) {
        if (evaluation->instant != NULL)
            pretend_at(pretence, bodies[i], evaluation->instant);
        else
            foresee(pretence, evaluation->simulation, bodies[i], evaluation->ahead);
    }
    return read_value(evaluation, reading, reading->value);
}

/* A total is too dear to work out at every instant, so it goes straight to what is foreseen for the next
 * frame. */
static double slope_of_total(const Evaluation *evaluation, const Reading *reading, double now)
{
    const Simulation *simulation = evaluation->simulation;
    double step = (evaluation->is_in_hindsight ? -1 : 1) / simulation->epoch.rate;
    SceneSlot slot = reading_slot(reading, simulation->binding->scene);
    g_autoptr(Pretence) pretence = pretence_new(simulation->world);
    g_autoptr(GArray) members = slot != WORLD_SLOT ? simulation_list_member_bodies(simulation, slot) : NULL;
    int count = members != NULL ? (int)members->len : world_body_count(simulation->world);
    for (int i = 0; i < count; i++) {
        BodyIndex body = members != NULL ? g_array_index(members, BodyIndex, i) : i;
        if (!world_body_is_vacant(simulation->world, body))
            foresee(pretence, simulation, body, step);
    }
    double slope = (value_read(reading->value, simulation) - now) / step;
    return isfinite(slope) ? slope : 0;
}

static double read_frame_value(Evaluation *evaluation, const Reading *reading)
{
    if (!evaluation->is_for_step && evaluation->ahead == 0)
        return read_value(evaluation, reading, reading->value);
    Known *known = find_known(evaluation->frame_values, reading);
    if (known == NULL) {
        known = add_known(&evaluation->frame_values, reading);
        known->number = value_read(reading->value, evaluation->simulation);
        if (reading->kind == READING_TOTAL)
            known->slope = slope_of_total(evaluation, reading, known->number);
    }
    return isnan(known->number) ? miss(evaluation, reading->id)
                                : known->number + known->slope * evaluation->ahead;
}

static double read_variable(const Evaluation *evaluation, const Object *object)
{
    const double *trial =
        evaluation->trial_values != NULL ? g_hash_table_lookup(evaluation->trial_values, object) : NULL;
    double time =
        evaluation->ahead + (evaluation->is_in_hindsight ? 1 / evaluation->simulation->epoch.rate : 0);
    return trial != NULL ? *trial : object->variable.value + object->variable.change * time;
}

static double read_party(Evaluation *evaluation, const Reading *reading)
{
    const Scene *scene = simulation_scene(evaluation->simulation);
    const Object *object = scene_find(scene, evaluation->parties[reading->party]);
    g_autoptr(Value) value = object != NULL ? value_new_of(scene, object, reading->key, NULL) : NULL;
    double number = value != NULL ? value_read(value, evaluation->simulation) : NAN;
    const double *parting =
        evaluation->parting_values != NULL ? g_hash_table_lookup(evaluation->parting_values, reading) : NULL;
    number = isnan(number) && parting != NULL ? *parting : number;
    return isnan(number) ? miss(evaluation, reading->id) : number;
}

void evaluation_keep_parties(Evaluation *evaluation, const Formula *formula, GHashTable *values)
{
    for (int i = 0; formula != NULL && i < formula->readings.count; i++) {
        Reading *reading = &formula->readings.items[i];
        if (reading->kind == READING_PARTY)
            g_hash_table_insert(values, reading,
                                g_memdup2(&(double){read_party(evaluation, reading)}, sizeof(double)));
    }
}

/* What is not in the world yet, or never will be, has only what the scene says of it. */
static double read_stored(Evaluation *evaluation, const Reading *reading, const Object *object)
{
    Path path;
    double number;
    const char *key = value_name(reading->value) + strlen(reading->id) + 1;
    return path_resolve_in(object, key, &path, NULL) && path_get_number(&path, &number)
               ? number
               : miss(evaluation, reading->id);
}

static double read_object(Evaluation *evaluation, const Reading *reading)
{
    const Binding *binding = evaluation->simulation->binding;
    SceneSlot slot = reading_slot(reading, binding->scene);
    const Object *object = scene_object_in(binding->scene, slot);
    if (object == NULL || object->class != value_class(reading->value))
        return miss(evaluation, reading->id);

    const Role *role = script_role(&binding->script, slot);
    bool is_unborn = role->is_new || role->is_template;
    const Assignment *assignment = program_find(role->program, &reading->path);
    if (evaluation->is_watching && evaluation->depth == 0 &&
        (assignment == NULL || assignment->tense != TENSE_THRUST))
        return read_value(evaluation, reading, reading->value);
    if (assignment != NULL &&
        (is_unborn || assignment->tense == TENSE_STEP || assignment->tense == TENSE_THRUST))
        return follow(evaluation, object, assignment);
    if (reading->kind == READING_VARIABLE)
        return read_variable(evaluation, object);
    evaluation->has_read_world = true;
    if (reading->kind == READING_TOTAL)
        return read_frame_value(evaluation, reading);
    if (reading->kind == READING_FRAME && !(is_unborn && reading->path.property != NULL))
        return read_frame_value(evaluation, reading);

    Place place = binding_place(binding, slot);
    if (place.numbering == NUMBERING_NONE)
        return is_unborn ? read_stored(evaluation, reading, object) : miss(evaluation, reading->id);
    if (reading->kind == READING_FRAME)
        return read_frame_value(evaluation, reading);
    BodyIndex bodies[2];
    int count = find_bodies(evaluation->simulation, object, place, bodies);
    for (int i = 0; evaluation->is_for_step && evaluation->instant == NULL && i < count; i++)
        list_push(&evaluation->bodies_read, bodies[i]);
    if (reading->kind == READING_POSED)
        return read_posed(evaluation, reading, bodies, count);
    Kinematics kinematics = kinematics_of(evaluation, place.index);
    return G_STRUCT_MEMBER(double, &kinematics, path_motion_offset(&reading->path));
}

static double work_out(Evaluation *evaluation, const Formula *formula, bool draws_once)
{
    const Simulation *simulation = evaluation->simulation;
    double few[8];
    g_autofree double *many =
        formula->readings.count > (int)G_N_ELEMENTS(few) ? g_new(double, formula->readings.count) : NULL;
    double *numbers = many != NULL ? many : few;
    for (int i = 0; i < formula->readings.count; i++) {
        const Reading *reading = &formula->readings.items[i];
        numbers[i] = reading->kind == READING_TIME    ? simulation_time(simulation) + evaluation->ahead
                     : reading->kind == READING_PARTY ? read_party(evaluation, reading)
                                                      : read_object(evaluation, reading);
    }
    uint64_t draw = formula_seeded_draw(formula, simulation->binding->scene);
    if (!draws_once)
        draw = expression_mix_draw(draw, (uint64_t)(simulation->step - evaluation->is_in_hindsight));
    if (evaluation->depth == 0)
        draw += evaluation->draw;
    return expression_evaluate(formula->expression, numbers, draw);
}

/* An `if` or an `or` may have done without what is missing. */
static bool is_answer(const Evaluation *evaluation, double number)
{
    return evaluation->fault == NULL && (evaluation->missing == NULL || !isnan(number));
}

bool evaluate_formula(Evaluation *evaluation, const Formula *formula, double *number)
{
    evaluation->missing = NULL;
    *number = work_out(evaluation, formula, false);
    return is_answer(evaluation, *number);
}

bool evaluate_assignment(Evaluation *evaluation, const Assignment *assignment, double *number)
{
    evaluation->missing = NULL;
    *number = work_out(evaluation, assignment->formula, assignment->draws_once);
    return is_answer(evaluation, *number);
}

bool formula_refuse_endless(GError **error)
{
    return scene_fail(error, SCENE_ERROR_BAD_VALUE,
                      _("The formula gives no finite number, as when it divides by zero."));
}

bool object_set_number(Object *object, const char *key, double number, GError **error)
{
    Path path;
    if (!path_resolve_in(object, key, &path, error))
        return false;
    if (!isfinite(number))
        return formula_refuse_endless(error);
    GVariant *value = path_type(&path) == PROPERTY_BOOLEAN ? g_variant_new_boolean(number != 0)
                                                           : g_variant_new_double(number);
    return object_set(object, key, value, error);
}
