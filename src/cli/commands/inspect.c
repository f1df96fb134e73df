/* carom-cli inspect: what GJK and EPA make of two objects. */
#include "config.h"

#include "cli/commands/command.h"
#include "cli/io/input.h"
#include "cli/io/options.h"
#include "cli/running/runner.h"
#include "simulation/inspection/inspection.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static struct {
    char *pair, *step;
    char **settings, **holds;
} options;

static const GOptionEntry entries[] = {
    {OPTION_TEXT("pair", &options.pair, "A,B", N_("The ids of the two objects"))},
    {OPTION_TEXT("step", &options.step, "N", N_("Inspect this step instead of step 0"))},
    {OPTION_LIST("set", &options.settings, N_("ID.KEY=JSON"), N_("Change a property first"))},
    {OPTION_LIST("hold", &options.holds, N_("KEY:FROM:TO"), N_("Hold a key between two times"))},
    G_OPTION_ENTRY_NULL,
};

static bool run(char **arguments, GError **error)
{
    g_auto(GStrv) ids = g_strsplit(options.pair ? options.pair : "", ",", -1);
    if (g_strv_length(ids) != 2 || !*ids[0] || !*ids[1])
        return usage_error(error, _("Name two objects with --pair, as in --pair floor,ball."));
    int step = 0;
    if (!option_parse_int("--step", options.step, 0, G_MAXINT, &step, error))
        return false;
    g_autofree char *steps = g_strdup_printf("%d", step);
    RunPlan plan = {
        .steps = steps, .settings = options.settings, .holds = options.holds, .ignores_pause = true};

    g_auto(InputFile) file = {0};
    if (!input_file_open(&file, arguments[0], error) || !run_plan_prepare(&plan, &file, error))
        return false;
    /* A slip shows before the wait. A recording's objects may be added on the way, and so are copies. */
    for (GStrv id = ids; *id && !file.recording; id++)
        if (!strchr(*id, '#') && !scene_require(file.scene, *id, error))
            return false;
    g_autoptr(Timeline) timeline = run_plan_play(&plan, &file, error);
    g_autoptr(Inspection) inspection =
        timeline ? inspection_new(timeline_simulation(timeline), ids[0], ids[1], NULL, error) : NULL;
    if (!inspection)
        return false;
    input_report_divergence(timeline, arguments[0]);
    input_report_inexact_steps(timeline);
    g_autofree char *json = inspection_to_json(inspection);
    fputs(json, stdout);
    return true;
}

const Command inspect_command = {
    .name = "inspect",
    .arguments = N_("SCENE --pair A,B"),
    .summary = N_("Print how GJK and EPA find the distance or overlap of two objects"),
    .examples = "carom-cli inspect throw.carom --pair floor,ball --step 30\n",
    .options = entries,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
