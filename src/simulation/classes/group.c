/* Groups, emitters and rules in a run. None has a part in its world: `acts` does their work. */
#include "config.h"

#include "simulation/classes/body.h"
#include "simulation/run/descriptor.h"
#include "simulation/run/members.h"
#include "simulation/run/motion.h"
#include "simulation/run/simulation-private.h"

#include <glib/gi18n-lib.h>

/* As in the world's totals, only the count and the extent take in what nothing can move. */

static double sum_over_members(const Simulation *simulation, SceneSlot slot, NumberReader read)
{
    g_autoptr(GArray) bodies = simulation_list_member_bodies(simulation, slot);
    double sum = 0;
    for (guint i = 0; i < bodies->len; i++)
        if (body_is_dynamic(simulation, g_array_index(bodies, BodyIndex, i)))
            sum += read(simulation, g_array_index(bodies, BodyIndex, i));
    return sum;
}

static Vec2 sum_vectors_over_members(const Simulation *simulation, SceneSlot slot, VectorReader read)
{
    g_autoptr(GArray) bodies = simulation_list_member_bodies(simulation, slot);
    Vec2 sum = {0, 0};
    for (guint i = 0; i < bodies->len; i++)
        if (body_is_dynamic(simulation, g_array_index(bodies, BodyIndex, i)))
            sum = vec2_add(sum, read(simulation, g_array_index(bodies, BodyIndex, i)));
    return sum;
}

static double member_count(const Simulation *simulation, int slot)
{
    g_autoptr(GArray) bodies = simulation_list_member_bodies(simulation, slot);
    return bodies->len;
}

static double members_mass(const Simulation *simulation, int slot)
{
    return sum_over_members(simulation, slot, measure_mass);
}

static double members_kinetic_energy(const Simulation *simulation, int slot)
{
    return sum_over_members(simulation, slot, measure_kinetic_energy);
}

static Vec2 members_momentum(const Simulation *simulation, int slot)
{
    return sum_vectors_over_members(simulation, slot, measure_momentum);
}

static Vec2 members_center(const Simulation *simulation, int slot)
{
    return vec2_scale(sum_vectors_over_members(simulation, slot, measure_first_moment),
                      1 / members_mass(simulation, slot));
}

/* Of their centres. */
static Aabb members_extent(const Simulation *simulation, SceneSlot slot)
{
    g_autoptr(GArray) bodies = simulation_list_member_bodies(simulation, slot);
    Aabb extent = AABB_EMPTY;
    for (guint i = 0; i < bodies->len; i++)
        extent =
            aabb_include(extent, world_body_center(simulation->world, g_array_index(bodies, BodyIndex, i)));
    return bodies->len > 0 ? extent : (Aabb){{NAN, NAN}, {NAN, NAN}};
}

static Vec2 members_low(const Simulation *simulation, int slot)
{
    return members_extent(simulation, slot).low;
}

static Vec2 members_high(const Simulation *simulation, int slot)
{
    return members_extent(simulation, slot).high;
}

static double times_done(const Simulation *simulation, int slot)
{
    return script_role(&simulation->binding->script, slot)->count;
}

/* A group has all but the first. */
static const Measure emitter_measures[] = {
    {"emitted", N_("Emitted"), "", times_done},
    {"count", N_("Bodies and particles"), "", member_count},
    {"mass", N_("Mass"), "kg", members_mass},
    {"center_x", N_("Centre of mass x"), "m", .vector = members_center, COMPONENT_X},
    {"center_y", N_("Centre of mass y"), "m", .vector = members_center, COMPONENT_Y},
    {"px", N_("Momentum x"), "kg·m/s", .vector = members_momentum, COMPONENT_X},
    {"py", N_("Momentum y"), "kg·m/s", .vector = members_momentum, COMPONENT_Y},
    {"kinetic_energy", N_("Kinetic energy"), "J", members_kinetic_energy},
    {"min_x", N_("Least x"), "m", .vector = members_low, COMPONENT_X},
    {"max_x", N_("Greatest x"), "m", .vector = members_high, COMPONENT_X},
    {"min_y", N_("Least y"), "m", .vector = members_low, COMPONENT_Y},
    {"max_y", N_("Greatest y"), "m", .vector = members_high, COMPONENT_Y},
    {NULL},
};

static const Measure rule_measures[] = {
    {"fired", N_("Times fired"), "", times_done},
    {NULL},
};

const RunDescriptor group_run = {NUMBERING_NONE, .measures = emitter_measures + 1};
const RunDescriptor emitter_run = {NUMBERING_NONE, .measures = emitter_measures};
const RunDescriptor rule_run = {NUMBERING_NONE, .measures = rule_measures};
