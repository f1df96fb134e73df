/* A wheel: b rides on a spring along a line in a, with a motor on its spin. */
#include "dynamics/joints/joint.h"

int wheel_rows(const JointFrame *frame, Row *rows)
{
    const Fittings *fittings = frame->model->fittings;
    Row travel = slider_coordinate(frame);
    rows[0] = joint_travel_row(frame, vec2_left(fittings->axis));
    rows[1] = row_as_spring(travel, frame->model->constant, frame->model->damping);
    rows[2] = row_as_drive(joint_angle_row(frame), frame->motor);
    row_as_limits(travel, fittings->limits, &rows[3]);
    return 5;
}
