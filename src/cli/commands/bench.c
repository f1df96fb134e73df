/* carom-cli bench: where a scene's time and memory go. */
#include "config.h"

#include "cli/commands/command.h"
#include "cli/io/input.h"
#include "cli/io/options.h"
#include "cli/io/output.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static struct {
    char *steps, *threads;
    char **settings;
    gboolean as_json;
} options;

static const GOptionEntry entries[] = {
    {OPTION_TEXT("steps", &options.steps, "N", N_("Run this many steps (300)"))},
    {OPTION_TEXT("threads", &options.threads, "N", N_("Use at most this many threads"))},
    {OPTION_LIST("set", &options.settings, N_("ID.KEY=JSON"), N_("Change a property first"))},
    {OPTION_FLAG("json", &options.as_json, N_("Print JSON"))},
    G_OPTION_ENTRY_NULL,
};

static const char *const stage_keys[STAGE_COUNT] = {
    [STAGE_BROAD_PHASE] = "broad_phase", [STAGE_NARROW_PHASE] = "narrow_phase",
    [STAGE_PREPARE] = "forces",          [STAGE_SOLVE] = "solver",
    [STAGE_FINISH] = "impacts",
};

typedef struct {
    double stages[STAGE_COUNT]; /* milliseconds a step, as is the total */
    double total;
    WorldCost last;
    int bodies;
} Timing;

static Timing time_steps(Simulation *simulation, int steps)
{
    Timing timing = {.bodies = world_body_count(simulation_world(simulation))};
    for (int step = 0; step < steps; step++) {
        output_progress(step, steps);
        simulation_step(simulation);
        timing.last = world_cost(simulation_world(simulation));
        for (StepStage stage = 0; stage < STAGE_COUNT; stage++) {
            timing.stages[stage] += 1000 * timing.last.seconds[stage] / steps;
            timing.total += 1000 * timing.last.seconds[stage] / steps;
        }
    }
    output_clear_progress();
    return timing;
}

static void print_json(const Timing *timing)
{
    json_t *stages = json_object();
    for (StepStage stage = 0; stage < STAGE_COUNT; stage++)
        json_object_set_new(stages, stage_keys[stage], json_real(timing->stages[stage]));
    output_json(json_pack("{sf so si si si sI}", "milliseconds", timing->total, "stages", stages, "bodies",
                          timing->bodies, "awake", timing->last.awake_bodies, "pairs", timing->last.pairs,
                          "bytes", (json_int_t)timing->last.bytes));
}

static void print_text(const Timing *timing)
{
    printf(_("Time a step: %.3f ms\n"), timing->total);
    for (StepStage stage = 0; stage < STAGE_COUNT; stage++)
        printf("  %8.3f ms %3.0f%%  %s\n", timing->stages[stage],
               timing->total > 0 ? 100 * timing->stages[stage] / timing->total : 0, step_stage_label(stage));
    printf(_("Bodies: %d, awake: %d, pairs: %d\n"), timing->bodies, timing->last.awake_bodies,
           timing->last.pairs);
    printf(_("Memory: %.0f kB, or %.2f kB a body\n"), (double)timing->last.bytes / 1000,
           (double)timing->last.bytes / 1000 / MAX(timing->bodies, 1));
}

static bool bench(char **arguments, GError **error)
{
    int steps = 300;
    int threads = (int)g_get_num_processors();
    if (!option_parse_int("--steps", options.steps, 1, G_MAXINT, &steps, error) ||
        !option_parse_int("--threads", options.threads, 1, MOST_THREADS, &threads, error))
        return false;
    g_autoptr(Scene) scene = input_load_scene(arguments[0], options.settings, error);
    if (!scene)
        return false;

    g_autoptr(Simulation) simulation = simulation_new(scene);
    simulation_set_threads(simulation, threads);
    Timing timing = time_steps(simulation, steps);
    if (!simulation_check_finite(simulation, error))
        return false;
    if (options.as_json)
        print_json(&timing);
    else
        print_text(&timing);
    return true;
}

const Command bench_command = {
    .name = "bench",
    .arguments = N_("SCENE"),
    .summary = N_("Time a scene’s steps by stage, and count its memory"),
    .examples = "carom-cli bench throw.carom\n"
                "carom-cli bench throw.carom --steps 60 --set world.quality=fast --json\n",
    .options = entries,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .run = bench,
};
