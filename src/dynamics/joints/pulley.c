/* A pulley: two cords to fixed points, whose lengths are traded at a ratio. */
#include "dynamics/joints/joint.h"

static Row cord(const JointFrame *frame, JointEnd end, Vec2 ground)
{
    JointFrame side = *frame;
    side.a = (JointEnd){.body = NO_BODY, .point = ground};
    side.b = end;
    return joint_distance_row(&side);
}

Row pulley_coordinate(const JointFrame *frame)
{
    const Fittings *fittings = frame->model->fittings;
    Row row = cord(frame, frame->a, fittings->ground_a);
    Row second = row_scaled(cord(frame, frame->b, fittings->ground_b), fittings->ratio);
    row_add(&row, &second);
    return row;
}

int pulley_rows(const JointFrame *frame, Row *rows)
{
    rows[0] = row_scaled(pulley_coordinate(frame), -1);
    rows[0].error += frame->model->length;
    rows[0].kind = frame->model->fittings->taut ? ROW_EQUAL : ROW_APART;
    return 1;
}
