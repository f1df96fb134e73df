/* A servo: a friction joint that creeps toward its target, at a speed in proportion to what is left. */
#include "dynamics/joints/joint.h"

int servo_rows(const JointFrame *frame, Row *rows)
{
    /* Beyond the step rate it would overshoot. */
    double rate = MIN(frame->model->fittings->correction_rate, frame->blueprint->parameters.rate);
    int count = friction_rows(frame, rows);
    for (int i = 0; i < (frame->model->is_mouse ? 2 : count); i++)
        rows[i].speed = -rate * rows[i].error;
    return count;
}
