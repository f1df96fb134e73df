/* carom-cli replay: plays a recording, and checks that it is whole and still gives the same results. */
#include "config.h"

#include "cli/command.h"
#include "cli/input.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/watch.h"
#include "simulation/recording.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static struct {
    char **watch;
    char *step, *every;
    gboolean hash, verify;
} options;

static const GOptionEntry entries[] = {
    {OPTION_TEXT("step", &options.step, "N", N_("Stop at this step instead of the last"))},
    {OPTION_LIST("watch", &options.watch, N_("ID.VALUE,..."), N_("Print these values as CSV"))},
    {OPTION_TEXT("every", &options.every, "K", N_("Print every K-th step, besides the first and last"))},
    {OPTION_FLAG("hash", &options.hash, N_("Print only a hash of the state at the last step played"))},
    {OPTION_FLAG("verify", &options.verify, N_("Fail if the file is damaged or a stored hash differs"))},
    G_OPTION_ENTRY_NULL,
};

/* A value's object may be one that the log adds later, so names are tried on the last scene too. */
static Watch *watch_recording(const Timeline *timeline, GError **error)
{
    Watch *watch = watch_new(timeline_simulation(timeline), options.watch, NULL);
    if (watch != NULL)
        return watch;
    g_autoptr(Scene) scene = timeline_dup_final_scene(timeline);
    g_autoptr(Simulation) simulation = simulation_new(scene);
    return watch_new(simulation, options.watch, error);
}

/* `watch` is NULL for no table. */
static void play(Timeline *timeline, int last, const Watch *watch, int every)
{
    while (true) {
        int step = timeline_position(timeline);
        if (watch != NULL && (step == last || step % every == 0))
            watch_print_row(watch, timeline_simulation(timeline));
        if (step == last)
            return;
        output_progress(step, last);
        timeline_step(timeline);
    }
}

static bool open_recording(InputFile *file, const char *path, GError **error)
{
    if (!input_file_open(file, path, error))
        return false;
    if (file->recording == NULL) {
        g_set_error(error, RECORDING_ERROR, RECORDING_ERROR_FORMAT,
                    _("%s: This is a scene, not a recording. Play it with “carom-cli run”."),
                    input_name(path));
        return false;
    }
    input_file_print_warnings(file);
    timeline_set_budget(file->recording, 0);
    return true;
}

/* Returns whether every hash so far has matched. */
static bool report_divergence(const Timeline *timeline, const char *path)
{
    int step = timeline_diverged_at(timeline);
    if (step >= 0)
        output_message(_("%s: From step %d on, this version of Carom gives other results than the recording. "
                         "Its stored poses were played."),
                       input_name(path), step);
    return step < 0;
}

static bool replay(char **arguments, GError **error)
{
    int last = -1, every = 1;
    g_auto(InputFile) file = {0};
    if (!option_parse_int("--step", options.step, 0, G_MAXINT, &last, error) ||
        !option_parse_int("--every", options.every, 1, G_MAXINT, &every, error) ||
        !open_recording(&file, arguments[0], error))
        return false;

    Timeline *timeline = file.recording;
    int end = timeline_end(timeline);
    if (last > end) {
        g_set_error(error, RECORDING_ERROR, RECORDING_ERROR_LIMIT,
                    _("%s: There is no step %d: the recording ends at step %d."), input_name(arguments[0]),
                    last, end);
        return false;
    }
    g_autoptr(Watch) watch = watch_recording(timeline, error);
    if (watch == NULL)
        return false;

    bool table = !options.hash && (!options.verify || options.watch != NULL);
    if (table)
        watch_print_header(watch);
    play(timeline, last >= 0 ? last : end, table ? watch : NULL, every);
    if (options.hash)
        output_hash(simulation_hash(timeline_simulation(timeline)));
    if (options.verify)
        play(timeline, end, NULL, every);

    bool sound = report_divergence(timeline, arguments[0]) && file.damage == NULL;
    if (options.verify && sound && !table && !options.hash) {
        output_clear_progress();
        printf(g_dngettext(GETTEXT_PACKAGE, "%s: whole, and its %d step gives the stored hash\n",
                           "%s: whole, and all %d steps give the stored hashes\n", end),
               input_name(arguments[0]), end);
    }
    return sound || !options.verify;
}

const Command replay_command = {
    .name = "replay",
    .arguments = N_("RECORDING"),
    .summary = N_("Play a recording, or verify it"),
    .examples = "carom-cli run throw.carom --steps 90 --hold Up:0.5:1 --record lift.caromrec --hash\n"
                "carom-cli replay lift.caromrec --watch ball.y,lift.held --every 30\n"
                "carom-cli replay lift.caromrec --step 45 --hash\n"
                "carom-cli replay lift.caromrec --verify\n",
    .options = entries,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .run = replay,
};
