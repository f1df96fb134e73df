/* A pulley: two cords to fixed points, whose lengths are traded at a ratio. */
#include "dynamics/joint.h"

static Row cord(const JointFrame *frame, JointEnd end, Vec2 ground)
{
    JointFrame side = *frame;
    side.a = (JointEnd){.body = NO_BODY, .point = ground};
    side.b = end;
    return joint_distance_row(&side);
}

Row pulley_coordinate(const JointFrame *frame)
{
    const JointParameters *parameters = frame->parameters;
    Row row = cord(frame, frame->a, parameters->ground_a);
    Row second = row_scaled(cord(frame, frame->b, parameters->ground_b), parameters->ratio);
    row_add(&row, &second);
    return row;
}

int pulley_rows(const JointFrame *frame, Row *rows)
{
    rows[0] = row_scaled(pulley_coordinate(frame), -1);
    rows[0].error += frame->parameters->length.value;
    rows[0].kind = frame->parameters->taut ? ROW_EQUAL : ROW_APART;
    return 1;
}
