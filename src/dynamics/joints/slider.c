/* A slider: b keeps its angle and moves along a line in a, with limits and a motor on the travel. */
#include "dynamics/joints/joint.h"

Row slider_coordinate(const JointFrame *frame)
{
    return joint_travel_row(frame, frame->model->fittings->axis);
}

int slider_rows(const JointFrame *frame, Row *rows)
{
    Row travel = slider_coordinate(frame);
    rows[0] = joint_travel_row(frame, vec2_left(frame->model->fittings->axis));
    rows[1] = joint_angle_row(frame);
    rows[2] = row_as_drive(travel, frame->motor);
    row_as_limits(travel, frame->model->fittings->limits, &rows[3]);
    return 5;
}
