/* A gear: two angles or travels tied by a ratio. */
#include "dynamics/joints/joint.h"

static Row side_coordinate(const JointFrame *frame, JointEnd end, JointIndex coupled)
{
    if (coupled != NO_JOINT) {
        JointFrame other =
            joint_frame(frame->blueprint, frame->bodies, &frame->blueprint->joints.items[coupled]);
        return joint_coordinate(&other);
    }
    Row row = joint_angle_row(frame);
    row.count = 0;
    row.error = end.state->angle;
    row_add_term(&row, end.body, vec2(0, 0), 1, 0);
    return row;
}

Row gear_coordinate(const JointFrame *frame)
{
    Row row = side_coordinate(frame, frame->a, frame->model->coupled[0]);
    Row second =
        row_scaled(side_coordinate(frame, frame->b, frame->model->coupled[1]), frame->model->fittings->ratio);
    row_add(&row, &second);
    return row;
}

int gear_rows(const JointFrame *frame, Row *rows)
{
    rows[0] = gear_coordinate(frame);
    rows[0].error -= frame->model->reference_angle;
    return 1;
}
