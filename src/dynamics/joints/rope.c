/* A rope: two anchors no farther apart than its length. */
#include "dynamics/joints/joint.h"

int rope_rows(const JointFrame *frame, Row *rows)
{
    int count = rod_rows(frame, rows);
    if (frame->model->length > 0) {
        rows[0] = row_scaled(rows[0], -1);
        rows[0].kind = ROW_APART;
    }
    return count;
}
