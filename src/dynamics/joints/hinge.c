/* A hinge: two anchors at one point, with limits and a motor on the angle. */
#include "dynamics/joints/joint.h"

int hinge_rows(const JointFrame *frame, Row *rows)
{
    Row angle = joint_angle_row(frame);
    rows[0] = joint_offset_row(frame, vec2(1, 0));
    rows[1] = joint_offset_row(frame, vec2(0, 1));
    rows[2] = row_as_drive(angle, frame->motor);
    row_as_limits(angle, frame->model->fittings->limits, &rows[3]);
    return 5;
}
