/* A friction joint: resists sliding and turning up to a force and a torque, as a floor seen from above. */
#include "dynamics/joints/joint.h"

int friction_rows(const JointFrame *frame, Row *rows)
{
    Motor brake = {0, frame->model->fittings->max_force};
    rows[0] = row_as_drive(joint_slip_row(frame, vec2(1, 0)), brake);
    rows[1] = row_as_drive(joint_slip_row(frame, vec2(0, 1)), brake);
    rows[1].span = 1;
    rows[2] = row_as_drive(joint_angle_row(frame), (Motor){0, frame->model->fittings->max_torque});
    return 3;
}
