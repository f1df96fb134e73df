/* A spring: Hooke's law and a damper between two anchors. */
#include "dynamics/joints/joint.h"

int spring_rows(const JointFrame *frame, Row *rows)
{
    int count = rod_rows(frame, rows);
    for (int i = 0; i < count; i++)
        rows[i] = row_as_spring(rows[i], frame->model->constant, frame->model->damping);
    return count;
}
