/* Works each formula out at a few times of the step. One that stays as it is costs the step nothing. */
#include "simulation/acts/trends.h"

/* Of the step: the slope at its middle is found from times this far apart. */
static const double GLIMPSE = 1e-3;

/* A parabola whose slope at the middle is off by more than this share has a jump or a corner in it. */
static const double SMOOTHNESS = 0.2;

/* NaN if it has no number then. */
static double sample(Evaluation *evaluation, const Assignment *assignment, double share)
{
    double rate = evaluation->simulation->epoch.rate;
    evaluation->ahead = time_within_step(share / rate, rate);
    evaluation_forget(evaluation);
    double number;
    return evaluate_assignment(evaluation, assignment, &number) ? number : NAN;
}

static double *part_of(JointLayout *layout, const Path *path)
{
    switch (path->property->offset) {
    case offsetof(Object, joint.parameters.anchor_a):
        return path->part == 0 ? &layout->anchor_a.x : &layout->anchor_a.y;
    case offsetof(Object, joint.parameters.anchor_b):
        return path->part == 0 ? &layout->anchor_b.x : &layout->anchor_b.y;
    case offsetof(Object, joint.parameters.length):
        return &layout->length;
    default:
        return &layout->reference_angle;
    }
}

/* A jump has no speed: the joint closes it as it does any gap, and leaves the velocities alone. */
static void fit_parabola(JointTrend *trend, Evaluation *evaluation, const Assignment *assignment,
                         const double *samples)
{
    double step = 1 / evaluation->simulation->epoch.rate;
    double before = (samples[1] - sample(evaluation, assignment, 0.5 - GLIMPSE)) / (GLIMPSE * step);
    double after = (sample(evaluation, assignment, 0.5 + GLIMPSE) - samples[1]) / (GLIMPSE * step);
    double gentler = fabs(before) < fabs(after) ? before : after;
    double first = (samples[1] - samples[0]) / (step / 2);
    double second = (samples[2] - samples[1]) / (step / 2);
    if (!isfinite(before + after + first + second))
        return;
    bool is_smooth = fabs((first + second) / 2 - gentler) <= SMOOTHNESS * (fabs(first) + fabs(second));
    *part_of(&trend->rate, &assignment->path) = is_smooth ? (first + second) / 2 : gentler;
    *part_of(&trend->bend, &assignment->path) = is_smooth ? (second - first) / (step / 2) : 0;
    trend->moves |= is_smooth || gentler != 0;
}

static void note_change(Trends *trends, Evaluation *evaluation, SceneSlot slot, const Assignment *assignment,
                        const double *samples)
{
    const Binding *binding = evaluation->simulation->binding;
    if (slot == WORLD_SLOT) {
        trends->gravity_is_tuned = true;
        return;
    }
    Place place = binding_place(binding, slot);
    if (place.numbering == NUMBERING_AREAS) {
        while (trends->areas.count < binding_count(binding, NUMBERING_AREAS))
            list_push(&trends->areas, false);
        trends->areas.items[place.index] = true;
    } else if (place.numbering == NUMBERING_JOINTS) {
        while (trends->joints.count < binding_count(binding, NUMBERING_JOINTS))
            list_push(&trends->joints, (JointTrend){0});
        if (assignment->pacing == PACING_TUNED)
            trends->joints.items[place.index].is_tuned = true;
        else
            fit_parabola(&trends->joints.items[place.index], evaluation, assignment, samples);
    }
}

void trends_note(Trends *trends, Evaluation *evaluation, SceneSlot slot)
{
    const Program *program = script_role(script_of(evaluation->simulation), slot)->program;
    for (int i = 0; i < program->assignments.count; i++) {
        const Assignment *assignment = &program->assignments.items[i];
        if (assignment->pacing != PACING_TUNED && assignment->pacing != PACING_TRENDED)
            continue;
        int read = evaluation->bodies_read.count;
        double samples[3];
        for (int k = 0; k < 3; k++)
            samples[k] = sample(evaluation, assignment, k / 2.0);
        /* A body may start to move within the step. */
        bool reads_bodies = assignment->pacing == PACING_TUNED && evaluation->bodies_read.count > read;
        if (!isnan(samples[1]) && (reads_bodies || samples[0] != samples[1] || samples[1] != samples[2]))
            note_change(trends, evaluation, slot, assignment, samples);
    }
}

void trends_clear(Trends *trends)
{
    list_free(&trends->areas);
    list_free(&trends->joints);
}
