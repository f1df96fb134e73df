/* carom-cli set: changes properties in a file. */
#include "config.h"

#include "cli/commands/command.h"
#include "cli/io/input.h"
#include "cli/io/options.h"
#include "cli/io/output.h"

#include <glib/gi18n-lib.h>

static char *output;

static const GOptionEntry entries[] = {
    {OPTION_OUTPUT(&output, N_("Write here, and leave the scene as it is"))},
    G_OPTION_ENTRY_NULL,
};

static bool set(char **arguments, GError **error)
{
    const char *path = arguments[0];
    SceneFormat format = FORMAT_CAROM;
    if (output && !output_format_for_path(output, &format, error))
        return false;
    g_auto(InputFile) file = {0};
    if (!input_file_open(&file, path, error))
        return false;
    if (!output && !is_standard_stream(path) && (file.recording || file.report.format != FORMAT_CAROM))
        return usage_error(error, _("%s is not a .carom file, and writing over it would lose data. Give -o."),
                           path);
    input_file_print_warnings(&file);
    return input_apply_settings(file.scene, arguments + 1, error) &&
           output_scene(file.scene, output ? output : path, format, error);
}

const Command set_command = {
    .name = "set",
    .arguments = N_("SCENE ID.KEY=JSON..."),
    .summary = N_("Change properties in a file"),
    .examples = "carom-cli set throw.carom 'world.gravity=[0,-1.62]' -o moon.carom\n"
                "carom-cli set moon.carom ball.restitution=0.9 ball.color=#c01c28\n",
    .options = entries,
    .fewest_arguments = 2,
    .most_arguments = ANY_NUMBER,
    .run = set,
};
