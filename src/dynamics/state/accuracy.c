/* Keeping count of how exact each body's step was. */
#include "dynamics/state/accuracy.h"

static void worsen_record(SolverRecord *record, Shortfall cause, double error)
{
    Accuracy accuracy = {.error = record->error, .shortfall = (Shortfall)record->shortfall};
    accuracy_worsen(&accuracy, cause, MIN(error, LARGEST_ERROR));
    record->error = (float)accuracy.error;
    record->shortfall = (uint8_t)accuracy.shortfall;
}

void accuracy_note_body(World *world, BodyIndex body, Shortfall cause, double error)
{
    if (world->effort.direct && body_is_movable(body_model(world, body)))
        worsen_record(&world->solver.records.items[body], cause, error);
}

void accuracy_add_slice(SolverRecord *record, const Accuracy *slice, bool first)
{
    if (first) {
        record->error = 0;
        record->substeps = record->method = record->shortfall = 0;
    }
    record->last_method = (uint8_t)slice->method;
    record->method = MAX(record->method, record->last_method);
    record->substeps = (uint16_t)MIN(record->substeps + slice->substeps, G_MAXUINT16);
    worsen_record(record, slice->shortfall, slice->error);
}

double joint_row_scale(const World *world, const Row *row)
{
    double length = row->bend > 0 ? 1 / row->bend : 0;
    bool linear = false;
    for (const RowTerm *term = row->terms; term < row->terms + row->count; term++) {
        const BodyModel *model = body_model(world, term->body);
        if (!body_is_movable(model))
            continue;
        length = MAX(length, MAX(term->arm, model->size));
        linear |= term->linear.x != 0 || term->linear.y != 0;
    }
    return linear ? length : 1;
}
