/* A link: a spring whose stiffness runs from 0 to 1, where it becomes a rod. */
#include "dynamics/joints/joint.h"

int link_rows(const JointFrame *frame, Row *rows)
{
    return frame->model->constant < INFINITY ? spring_rows(frame, rows) : rod_rows(frame, rows);
}
