/* carom-cli check: what is wrong with files, and what looks wrong. */
#include "config.h"

#include "cli/commands/command.h"
#include "cli/commands/formula-faults.h"
#include "cli/commands/mistakes.h"
#include "cli/io/input.h"
#include "cli/io/options.h"
#include "cli/io/output.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static struct {
    gboolean strict, json;
} options;

static const GOptionEntry entries[] = {
    {OPTION_FLAG("strict", &options.strict, N_("Fail on warnings too"))},
    {OPTION_FLAG("json", &options.json, N_("Print JSON"))},
    G_OPTION_ENTRY_NULL,
};

static void add_problem(json_t *problems, const char *path, const char *severity, const char *message)
{
    json_array_append_new(problems, json_pack("{so ss so}", "file", output_json_string(path), "severity",
                                              severity, "message", output_json_string(message)));
}

/* Frees the messages. */
static void add_problems(json_t *problems, const char *path, const char *severity, GPtrArray *messages)
{
    for (guint i = 0; i < messages->len; i++) {
        g_autofree char *message = g_strconcat(input_name(path), ": ", messages->pdata[i], NULL);
        add_problem(problems, path, severity, message);
    }
    g_ptr_array_unref(messages);
}

static void find_problems(json_t *problems, const char *path)
{
    g_auto(InputFile) file = {0};
    g_autoptr(GError) error = NULL;
    if (!input_file_open(&file, path, &error)) {
        add_problem(problems, path, "error", error->message);
        return;
    }
    if (file.damage)
        add_problem(problems, path, "error", file.damage->message);
    for (char **warning = file.report.warnings; warning && *warning; warning++)
        add_problem(problems, path, "warning", *warning);

    g_autoptr(Simulation) simulation = simulation_new(file.scene);
    g_auto(GStrv) faults = simulation_dup_faults(simulation);
    for (char **fault = faults; *fault; fault++) {
        g_autofree char *message = g_strconcat(input_name(path), ": ", *fault, NULL);
        add_problem(problems, path, "error", message);
    }

    add_problems(problems, path, "warning", formula_faults_find_watched(file.scene));
    add_problems(problems, path, "warning", mistakes_find(simulation));
}

static bool check(char **arguments, GError **error)
{
    g_autoptr(json_t) problems = json_array();
    for (char **path = arguments; *path; path++)
        find_problems(problems, *path);

    bool passed = true;
    for (size_t i = 0; i < json_array_size(problems); i++) {
        const json_t *problem = json_array_get(problems, i);
        bool is_error = g_str_equal(json_string_value(json_object_get(problem, "severity")), "error");
        passed = passed && !is_error && !options.strict;
        if (!options.json)
            fprintf(stderr, is_error ? _("error: %s\n") : _("warning: %s\n"),
                    json_string_value(json_object_get(problem, "message")));
    }
    if (options.json)
        output_json(json_pack("{sb sO}", "passed", passed, "problems", problems));
    return passed;
}

const Command check_command = {
    .name = "check",
    .arguments = N_("SCENE..."),
    .summary = N_("Report errors and likely mistakes"),
    .examples = "carom-cli check throw.carom\n"
                "carom-cli check --strict --json *.carom\n",
    .options = entries,
    .fewest_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .run = check,
};
