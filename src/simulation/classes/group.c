/* Groups, emitters and rules in a run. None has a part in its world: `acts` does their work. */
#include "config.h"

#include "simulation/classes/group.h"

#include "simulation/classes/body.h"
#include "simulation/run/descriptor.h"
#include "simulation/run/members.h"
#include "simulation/run/motion.h"
#include "simulation/run/simulation-private.h"

#include <glib/gi18n-lib.h>

/* As in the world's totals, only the count and the extent take in what nothing can move. */

static double sum_over(const Simulation *simulation, const GArray *bodies, NumberReader read)
{
    double sum = 0;
    for (guint i = 0; i < bodies->len; i++)
        if (body_is_dynamic(simulation, g_array_index(bodies, BodyIndex, i)))
            sum += read(simulation, g_array_index(bodies, BodyIndex, i));
    return sum;
}

static Vec2 sum_vectors_over(const Simulation *simulation, const GArray *bodies, VectorReader read)
{
    Vec2 sum = {0, 0};
    for (guint i = 0; i < bodies->len; i++)
        if (body_is_dynamic(simulation, g_array_index(bodies, BodyIndex, i)))
            sum = vec2_add(sum, read(simulation, g_array_index(bodies, BodyIndex, i)));
    return sum;
}

static Vec2 center_of_all(const Simulation *simulation, const GArray *bodies)
{
    return vec2_scale(sum_vectors_over(simulation, bodies, measure_first_moment),
                      1 / sum_over(simulation, bodies, measure_mass));
}

static double member_count(const Simulation *simulation, int slot)
{
    g_autoptr(GArray) bodies = simulation_list_member_bodies(simulation, slot);
    return bodies->len;
}

static double members_mass(const Simulation *simulation, int slot)
{
    g_autoptr(GArray) bodies = simulation_list_member_bodies(simulation, slot);
    return sum_over(simulation, bodies, measure_mass);
}

static double members_kinetic_energy(const Simulation *simulation, int slot)
{
    g_autoptr(GArray) bodies = simulation_list_member_bodies(simulation, slot);
    return sum_over(simulation, bodies, measure_kinetic_energy);
}

static Vec2 members_momentum(const Simulation *simulation, int slot)
{
    g_autoptr(GArray) bodies = simulation_list_member_bodies(simulation, slot);
    return sum_vectors_over(simulation, bodies, measure_momentum);
}

static Vec2 members_center(const Simulation *simulation, int slot)
{
    g_autoptr(GArray) bodies = simulation_list_member_bodies(simulation, slot);
    return center_of_all(simulation, bodies);
}

/* Of their centres. */
static Aabb extent_of(const Simulation *simulation, const GArray *bodies)
{
    Aabb extent = AABB_EMPTY;
    for (guint i = 0; i < bodies->len; i++)
        extent =
            aabb_include(extent, world_body_center(simulation->world, g_array_index(bodies, BodyIndex, i)));
    return bodies->len > 0 ? extent : (Aabb){{NAN, NAN}, {NAN, NAN}};
}

static Vec2 members_low(const Simulation *simulation, int slot)
{
    g_autoptr(GArray) bodies = simulation_list_member_bodies(simulation, slot);
    return extent_of(simulation, bodies).low;
}

static Vec2 members_high(const Simulation *simulation, int slot)
{
    g_autoptr(GArray) bodies = simulation_list_member_bodies(simulation, slot);
    return extent_of(simulation, bodies).high;
}

static double times_done(const Simulation *simulation, int slot)
{
    return script_role(&simulation->binding->script, slot)->count;
}

/* A group has all but the first. */
static const Measure emitter_measures[] = {
    {"emitted", N_("Emitted"), "", times_done},
    {"count", N_("Bodies"), "", member_count},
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

GArray *measure_as_group(const Simulation *simulation, const char *const *ids)
{
    g_autoptr(GArray) bodies = simulation_list_bodies_among(simulation, ids);
    if (bodies->len == 0 || simulation_is_stored(simulation))
        return NULL;
    Vec2 center = center_of_all(simulation, bodies),
         momentum = sum_vectors_over(simulation, bodies, measure_momentum);
    Aabb extent = extent_of(simulation, bodies);
    double mass = sum_over(simulation, bodies, measure_mass),
           energy = sum_over(simulation, bodies, measure_kinetic_energy);
    double numbers[] = {bodies->len, mass,         center.x,      center.y,     momentum.x,   momentum.y,
                        energy,      extent.low.x, extent.high.x, extent.low.y, extent.high.y};
    _Static_assert(G_N_ELEMENTS(numbers) == G_N_ELEMENTS(emitter_measures) - 2, "One for each of a group's.");
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(double)), numbers, G_N_ELEMENTS(numbers));
}

static const Measure rule_measures[] = {
    {"fired", N_("Times fired"), "", times_done},
    {NULL},
};

const RunDescriptor group_run = {NUMBERING_NONE, .measures = emitter_measures + 1};
const RunDescriptor emitter_run = {NUMBERING_NONE, .measures = emitter_measures};
const RunDescriptor rule_run = {NUMBERING_NONE, .measures = rule_measures};
