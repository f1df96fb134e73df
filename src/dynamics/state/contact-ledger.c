/* The impulses that contacts and blows have given each body in this step. */
#include "dynamics/state/contact-ledger.h"

static void scale_floats(float *floats, float factor)
{
    floats[0] *= factor;
    floats[1] *= factor;
}

static void add_to_floats(float *floats, Vec2 v)
{
    vec2_to_floats(vec2_add(vec2_from_floats(floats), v), floats);
}

static void resume(World *world, BodyIndex body)
{
    LedgerPart *ledger = &world->ledger;
    ledger->dormant.items[body] = false;
    scale_floats(ledger->contacts.items[body].normal, ledger->slept_share);
    scale_floats(ledger->contacts.items[body].friction, ledger->slept_share);
    for (ForceSource source = 0; world->forces.ledgers.count > 0 && source < SOURCE_COUNT; source++)
        scale_floats(world->forces.ledgers.items[body].by_source[source], ledger->slept_share);
}

void contact_ledger_add(World *world, BodyIndex body, Vec2 normal_impulse, Vec2 friction_impulse)
{
    /* A blow that wakes a body finds it asleep for this slice too. */
    if (world->ledger.dormant.items[body])
        resume(world, body);
    add_to_floats(world->ledger.contacts.items[body].normal, normal_impulse);
    add_to_floats(world->ledger.contacts.items[body].friction, friction_impulse);
}

void contact_ledger_add_normal(World *world, const Row *row, double impulse)
{
    for (const RowTerm *term = row->terms; impulse != 0 && term < row->terms + row->count; term++)
        contact_ledger_add(world, term->body, vec2_scale(term->linear, impulse), vec2(0, 0));
}

void contact_ledger_add_friction(World *world, const Row *row, double impulse)
{
    for (const RowTerm *term = row->terms; impulse != 0 && term < row->terms + row->count; term++)
        contact_ledger_add(world, term->body, vec2(0, 0), vec2_scale(term->linear, impulse));
}

/* A wall's ledger starts afresh in every step, so what sleeps on it presses it as it last did. */
static void load_walls_with_sleepers(World *world)
{
    const Rest *rests = world->sleep.rests.items;
    for (int i = 0; i < world->collision.contacts.count; i++) {
        const Pair *pair = &world->collision.pairs.items[i];
        bool b_sleeps = rests[pair->body_b].island != NO_BODY;
        if (b_sleeps == (rests[pair->body_a].island != NO_BODY))
            continue;
        BodyIndex wall = b_sleeps ? pair->body_a : pair->body_b;
        if (body_is_movable(body_model(world, wall)) || pair->flags & PAIR_SENSOR)
            continue;
        const Contact *contact = &world->collision.contacts.items[i];
        Vec2 normal =
            vec2_scale(vec2_from_floats(contact->normal), (b_sleeps ? -1.0 : 1.0) / world->effort.slices);
        contact_ledger_add(world, wall, vec2_scale(normal, contact->impulses[0] + contact->impulses[1]),
                           vec2_scale(vec2_right(normal), contact->impulses[2]));
    }
}

static void begin_step(World *world)
{
    LedgerPart *ledger = &world->ledger;
    list_resize_zeroed(&ledger->dormant, world->bodies.count);
    ledger->any_dormant = world->status.sleepers > 0;
    if (!ledger->any_dormant) {
        list_resize_zeroed(&ledger->contacts, world->bodies.count);
        return;
    }
    for (BodyIndex body = 0; body < world->bodies.count; body++) {
        ledger->dormant.items[body] = world->sleep.rests.items[body].island != NO_BODY;
        if (!ledger->dormant.items[body])
            ledger->contacts.items[body] = (ContactLedger){0};
    }
}

void contact_ledger_begin_slice(World *world, int slice)
{
    LedgerPart *ledger = &world->ledger;
    ledger->slept_share = (float)slice / (float)world->effort.slices;
    if (slice == 0)
        begin_step(world);
    for (int i = 0; ledger->any_dormant && i < world->sleep.awake.count; i++)
        if (ledger->dormant.items[world->sleep.awake.items[i]])
            resume(world, world->sleep.awake.items[i]);
    if (world->status.sleepers > 0)
        load_walls_with_sleepers(world);
    ledger->slept_share = (float)(slice + 1) / (float)world->effort.slices;
}
