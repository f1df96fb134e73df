/* A wheel: b rides on a spring along a line in a, with a motor on its spin. */
#include "dynamics/joint.h"

int wheel_rows(const JointFrame *frame, Row *rows)
{
    const JointParameters *parameters = frame->parameters;
    Row travel = slider_coordinate(frame);
    rows[0] = joint_travel_row(frame, vec2_left(parameters->axis));
    rows[1] = row_as_spring(travel, parameters->constant, parameters->damping);
    rows[2] = row_as_drive(joint_angle_row(frame), frame->motor);
    row_as_limits(travel, parameters->limits, &rows[3]);
    return 5;
}
