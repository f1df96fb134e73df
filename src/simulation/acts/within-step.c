/* Answers the world's questions about forces, joints and guided bodies. */
#include "simulation/acts/within-step.h"

#include "scene/course.h"
#include "simulation/acts/thrust-table.h"
#include "simulation/acts/trends.h"

typedef struct {
    Varying varying;
    Evaluation evaluation;
    Trends trends;
    IndexList guided;
    LIST(Vec2) origins; /* by body: where one that follows a path was as the step began */
    LIST(BodyTie) ties;
} Conductor;

/* False if the formula has nothing to say, or has stopped the run. */
static bool evaluate_in_range(Evaluation *evaluation, SceneSlot slot, const Assignment *assignment,
                              double *number)
{
    if (!evaluate_assignment(evaluation, assignment, number))
        return false;
    const Property *row = assignment->path.property;
    if (G_LIKELY(*number >= row->minimum && *number <= row->maximum))
        return true;
    g_autoptr(Object) trial = object_copy(scene_object_in(simulation_scene(evaluation->simulation), slot));
    g_autoptr(GError) error = NULL;
    if (!object_set_number(trial, assignment->key, *number, &error))
        evaluation_fail(evaluation, trial, assignment->key, error->message);
    return false;
}

static void look_from(Evaluation *evaluation, const Instant *instant)
{
    evaluation->instant = instant;
    evaluation->ahead = instant != NULL ? instant_time(instant) : 0;
    evaluation_forget(evaluation);
}

static void look_for_forces(Evaluation *evaluation, const Instant *instant)
{
    look_from(evaluation, instant);
    evaluation->ahead = time_within_step(evaluation->ahead, evaluation->simulation->epoch.rate);
}

/* `numbers` is the struct that stands `start` bytes into the slot's Object. A number that its property would
 * refuse is left as it is, as only a frame's is a fault. */
static void tune(Varying *varying, SceneSlot slot, const Instant *instant, size_t start, gpointer numbers)
{
    Evaluation *evaluation = &((Conductor *)varying)->evaluation;
    const Program *program = script_role(script_of(evaluation->simulation), slot)->program;
    look_for_forces(evaluation, instant);
    for (int i = 0; i < program->assignments.count; i++) {
        const Assignment *assignment = &program->assignments.items[i];
        const Property *row = assignment->path.property;
        double number;
        if (assignment->pacing == PACING_TUNED && evaluate_assignment(evaluation, assignment, &number) &&
            number >= row->minimum && number <= row->maximum)
            G_STRUCT_MEMBER(double, numbers,
                            row->offset - start + MAX(assignment->path.part, 0) * sizeof(double)) = number;
    }
}

static SceneSlot slot_of(const Varying *varying, Numbering numbering, int index)
{
    return ((const Conductor *)varying)->evaluation.simulation->binding->slots[numbering].items[index];
}

static void tune_gravity(Varying *varying, const Instant *instant, Vec2 *gravity)
{
    tune(varying, WORLD_SLOT, instant, offsetof(Object, world.gravity), gravity);
}

static void tune_area(Varying *varying, AreaIndex area, const Instant *instant, AreaParameters *parameters)
{
    tune(varying, slot_of(varying, NUMBERING_AREAS, area), instant, offsetof(Object, area.parameters),
         parameters);
}

static void tune_joint(Varying *varying, JointIndex joint, const Instant *instant,
                       JointParameters *parameters)
{
    tune(varying, slot_of(varying, NUMBERING_JOINTS, joint), instant, offsetof(Object, joint.parameters),
         parameters);
}

static void follow_thrust(Evaluation *evaluation, SceneSlot slot, ControlParameters *parameters)
{
    const Program *program = script_role(script_of(evaluation->simulation), slot)->program;
    for (int i = 0; program != NULL && i < program->assignments.count; i++) {
        const Assignment *assignment = &program->assignments.items[i];
        if (assignment->tense != TENSE_THRUST)
            continue;
        /* A force toward something that has gone must not go on as it began. */
        double number;
        G_STRUCT_MEMBER(double, parameters, thrust_parameter_offset(assignment)) =
            evaluate_in_range(evaluation, slot, assignment, &number) ? number : 0;
    }
}

static void tune_thruster(Varying *varying, ControlIndex control, const Instant *instant,
                          ControlParameters *parameters)
{
    Evaluation *evaluation = &((Conductor *)varying)->evaluation;
    const Simulation *simulation = evaluation->simulation;
    ThrustRow row = simulation->thrusts->rows.items[control];
    if (row.slot == NO_SLOT ||
        (instant != NULL && thrust_table_tune(simulation->thrusts, row, simulation, instant, parameters)))
        return;
    look_for_forces(evaluation, instant);
    follow_thrust(evaluation, row.slot, parameters);
}

void simulation_follow_thrust(const Simulation *simulation, SceneSlot slot, Object *object)
{
    g_auto(Evaluation) evaluation = {simulation};
    follow_thrust(&evaluation, slot, &object->control.parameters);
}

static OptionalNumber *part_of(Guidance *guidance, const Path *path)
{
    switch (path_motion_offset(path)) {
    case offsetof(Kinematics, angle):
        return &guidance->place[2];
    case offsetof(Kinematics, angular_velocity):
        return &guidance->speed[2];
    case offsetof(Kinematics, position.x):
    case offsetof(Kinematics, position.y):
        return &guidance->place[path->part];
    default:
        return &guidance->speed[path->part];
    }
}

static Guidance follow_course(const Course *course, Vec2 origin, double time)
{
    double travelled = course->travelled + course->speed * time;
    /* Rounding in its place would keep it, and all that it touches, awake. */
    if (course->speed == 0 || (course->mode == COURSE_ONCE &&
                               course_wrap(course, copysign(INFINITY, course->speed)) == course->travelled))
        return (Guidance){.speed = {{true, 0}, {true, 0}}};
    CoursePlace place = course_place(course, travelled);
    Vec2 point = vec2_add(origin, vec2_sub(place.point, course_place(course, course->travelled).point));
    return (Guidance){{{true, point.x}, {true, point.y}}, .leg = place.leg};
}

/* The world has no use for how far they have come, so the bodies are not put into it again. */
static void advance_courses(Simulation *simulation, const IndexList *guided)
{
    for (int i = 0; i < guided->count; i++) {
        SceneSlot slot = simulation->binding->slots[NUMBERING_BODIES].items[guided->items[i]];
        const Object *object = scene_object_in(simulation->binding->scene, slot);
        const Course *course = object_course(object);
        double travelled =
            course != NULL ? course_wrap(course, course->travelled + course->speed / simulation->epoch.rate)
                           : 0;
        if (course == NULL || travelled == course->travelled)
            continue;
        Object *moved = object_copy(object);
        moved->body.course.travelled = travelled;
        LiveEdit edit = simulation_begin_edit(simulation);
        scene_replace(edit.scene, moved);
        scene_keep_changes(edit.scene);
    }
}

static Guidance guide(Varying *varying, BodyIndex body, const Instant *instant)
{
    Evaluation *evaluation = &((Conductor *)varying)->evaluation;
    SceneSlot slot = slot_of(varying, NUMBERING_BODIES, body);
    const Program *program = script_role(script_of(evaluation->simulation), slot)->program;
    look_from(evaluation, instant);
    const Course *course = object_course(scene_object_in(evaluation->simulation->binding->scene, slot));
    Guidance guidance = {0};
    if (course != NULL)
        guidance = follow_course(course, ((Conductor *)varying)->origins.items[body], evaluation->ahead);
    for (int i = 0; i < program->assignments.count; i++) {
        const Assignment *assignment = &program->assignments.items[i];
        if (assignment->tense != TENSE_GUIDE)
            continue;
        OptionalNumber *part = part_of(&guidance, &assignment->path);
        part->given = evaluate_in_range(evaluation, slot, assignment, &part->value);
    }
    return guidance;
}

/* To the bodies that were last read. */
static void tie(Conductor *conductor, const char *id)
{
    const IndexList *read = &conductor->evaluation.bodies_read;
    BodyIndex target = read->count > 0 ? simulation_find_body(conductor->evaluation.simulation, id) : NO_BODY;
    for (int i = 0; target != NO_BODY && i < read->count; i++)
        if (read->items[i] != target)
            list_push(&conductor->ties, (BodyTie){target, read->items[i]});
}

/* Works formulas out once at the frame, to learn what they read. */
static void enlist(Conductor *conductor)
{
    const Simulation *simulation = conductor->evaluation.simulation;
    const ThrustTable *table = simulation->thrusts;
    for (int i = 0; i < table->entangled.count; i++) {
        ControlIndex control = table->entangled.items[i];
        ControlParameters parameters;
        conductor->evaluation.bodies_read.count = 0;
        if (world_control_is_held(simulation->world, control))
            tune_thruster(&conductor->varying, control, NULL, &parameters);
        for (GStrv id = simulation_control_object(simulation, control)->control.targets; *id != NULL; id++)
            tie(conductor, *id);
    }
    FOR_EACH_WITH_DUTY (slot, simulation, DUTY_ASSIGN) {
        const Object *object = active_object(simulation, slot);
        conductor->evaluation.bodies_read.count = 0;
        if (object != NULL)
            trends_note(&conductor->trends, &conductor->evaluation, slot);
        if (object_as_joint(object) != NULL)
            tie(conductor, object->joint.b);
    }
    FOR_EACH_WITH_DUTY (slot, simulation, DUTY_GUIDE) {
        BodyIndex body = binding_index_in(simulation->binding, slot);
        if (body != NO_BODY) {
            list_resize(&conductor->origins, binding_count(simulation->binding, NUMBERING_BODIES));
            g_assert(conductor->origins.items != NULL);
            conductor->origins.items[body] = world_body_kinematics(simulation->world, body).position;
            list_push(&conductor->guided, body);
            guide(&conductor->varying, body, NULL);
        }
    }
}

void step_with_formulas(Simulation *simulation)
{
    if (simulation->thrusts == NULL)
        simulation->thrusts = thrust_table_new(simulation);
    Conductor conductor = {{tune_thruster, guide, tune_gravity, tune_area, tune_joint},
                           {simulation, .is_for_step = true}};
    enlist(&conductor);
    Varying *varying = &conductor.varying;
    varying->gravity_is_tuned = conductor.trends.gravity_is_tuned;
    varying->tuned_areas = conductor.trends.areas.items;
    varying->trends = conductor.trends.joints.items;
    varying->guided = conductor.guided.items;
    varying->guided_count = conductor.guided.count;
    varying->ties = conductor.ties.items;
    varying->tie_count = conductor.ties.count;

    world_copy_velocities(simulation->world, simulation->previous.items);
    if (conductor.evaluation.fault == NULL) {
        world_step_varying(simulation->world, varying);
        advance_courses(simulation, &conductor.guided);
    }
    simulation->step++;

    take_fault(simulation, &conductor.evaluation);
    evaluation_clear(&conductor.evaluation);
    trends_clear(&conductor.trends);
    list_free(&conductor.guided);
    list_free(&conductor.origins);
    list_free(&conductor.ties);
}
