/* The impulses that each joint has passed in this step. */
#include "dynamics/state/joint-ledger.h"

static void resume(JointState *state, float slept_share)
{
    state->dormant = false;
    for (int i = 0; i < 2; i++) {
        state->ledger.on_a[i] *= slept_share;
        state->ledger.on_b[i] *= slept_share;
    }
    state->ledger.angular *= slept_share;
}

static void add_to_floats(float *floats, Vec2 direction, double impulse)
{
    vec2_to_floats(vec2_add_scaled(vec2_from_floats(floats), direction, impulse), floats);
}

void joint_ledger_add(World *world, JointIndex joint, const JointFrame *frame, const Row *row, double impulse)
{
    if (impulse == 0)
        return;
    JointState *state = &world->joints.items[joint];
    if (state->dormant)
        resume(state, world->ledger.slept_share);
    JointLedger *ledger = &state->ledger;
    for (const RowTerm *term = row->terms; term < row->terms + row->count; term++) {
        if (term->body == frame->b.body) {
            add_to_floats(ledger->on_b, term->linear, impulse);
            ledger->angular += (float)(impulse * (term->angular - vec2_cross(frame->b.arm, term->linear)));
            /* The world has no term of its own, and takes the opposite. */
            if (frame->a.body == NO_BODY)
                add_to_floats(ledger->on_a, term->linear, -impulse);
        } else if (term->body == frame->a.body) {
            add_to_floats(ledger->on_a, term->linear, impulse);
        }
    }
}

static bool is_asleep(const World *world, JointIndex joint)
{
    const JointModel *model = joint_model(world, joint);
    return (model->a != NO_BODY && world_body_is_asleep(world, model->a)) ||
           (model->b != NO_BODY && world_body_is_asleep(world, model->b));
}

void joint_ledger_begin_slice(World *world, int slice)
{
    JointState *states = world->joints.items;
    int count = world->joints.count;
    if (slice == 0 && !world->ledger.any_dormant) {
        for (JointIndex joint = 0; joint < count; joint++) {
            states[joint].ledger = (JointLedger){0};
            states[joint].dormant = false;
        }
    }
    for (JointIndex joint = 0; world->ledger.any_dormant && joint < count; joint++) {
        states[joint].dormant |= slice == 0;
        if (states[joint].dormant && !is_asleep(world, joint))
            resume(&states[joint], (float)slice / (float)world->effort.slices);
    }
}
