/* A weld: two anchors at one point, at an angle that is fixed or sprung. */
#include "dynamics/joints/joint.h"

int weld_rows(const JointFrame *frame, Row *rows)
{
    rows[0] = joint_offset_row(frame, vec2(1, 0));
    rows[1] = joint_offset_row(frame, vec2(0, 1));
    rows[2] = joint_angle_row(frame);
    if (frame->model->constant > 0)
        rows[2] = row_as_spring(rows[2], frame->model->constant, frame->model->damping);
    return 3;
}
