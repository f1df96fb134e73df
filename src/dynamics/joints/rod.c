/* A rod: two anchors at a fixed distance. */
#include "dynamics/joints/joint.h"

int rod_rows(const JointFrame *frame, Row *rows)
{
    /* A rod of no length has no direction: it is a pin. */
    if (frame->model->length == 0) {
        rows[0] = joint_offset_row(frame, vec2(1, 0));
        rows[1] = joint_offset_row(frame, vec2(0, 1));
        return 2;
    }
    rows[0] = joint_distance_row(frame);
    rows[0].error -= frame->model->length;
    return 1;
}
