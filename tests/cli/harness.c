/* Runs carom-cli from a shell. */
#include "harness.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/wait.h>

static char *folder;
static Outcome outcome;
static json_t *parsed;

static void remove_folder(void)
{
    g_autofree char *quoted = g_shell_quote(folder);
    cli_shell(0, "rm -rf %s", quoted);
}

void cli_test_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    g_autofree char *programs = g_test_build_filename(G_TEST_BUILT, "..", "src", "cli", NULL);
    g_autofree char *path = g_strconcat(programs, ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    folder = g_dir_make_tmp("carom-test-XXXXXX", NULL);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    g_assert_cmpint(atexit(remove_folder), ==, 0);
    cli_shell(0, "cp \"$G_TEST_SRCDIR/../help/reference/throw.carom\" .");
}

const Outcome *cli_shell(int status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);

    g_free(outcome.out);
    g_free(outcome.err);
    g_clear_pointer(&parsed, json_decref);
    const char *arguments[] = {"bash", "-e", "-o", "pipefail", "-c", line, NULL};
    g_autoptr(GError) error = NULL;
    int ending;
    g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &outcome.out, &outcome.err,
                 &ending, &error);
    g_assert_no_error(error);
    outcome.status = WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending);
    /* A sanitizer exits with 1, as bad input does. */
    if (outcome.status != status || strstr(outcome.err, "Sanitizer"))
        g_error("%s\nexited with %d, and should with %d:\n%s%s", line, outcome.status, status, outcome.out,
                outcome.err);
    return &outcome;
}

void cli_write_scene(const char *name, const char *objects)
{
    g_autofree char *text =
        g_strdup_printf("{'format': 'carom-scene', 'version': 1, 'objects': [%s]}", objects);
    g_assert_true(g_file_set_contents(name, g_strdelimit(text, "'", '"'), -1, NULL));
}

int cli_row_count(void)
{
    int lines = 0;
    for (const char *c = outcome.out; *c; c++)
        lines += *c == '\n';
    return lines - 1;
}

double cli_cell(int row, const char *column)
{
    int rows = cli_row_count();
    g_assert_true(-rows <= row && row < rows);
    g_auto(GStrv) lines = g_strsplit(outcome.out, "\n", -1);
    g_auto(GStrv) names = g_strsplit(lines[0], ",", -1);
    g_auto(GStrv) cells = g_strsplit(lines[1 + (row + rows) % rows], ",", -1);
    g_assert_cmpuint(g_strv_length(cells), ==, g_strv_length(names));
    for (int i = 0; names[i]; i++)
        if (g_str_equal(names[i], column))
            return g_ascii_strtod(cells[i], NULL);
    g_error("There is no column %s in %s", column, lines[0]);
}

json_t *cli_json(void)
{
    if (!parsed)
        parsed = json_loads(outcome.out, 0, NULL);
    g_assert_nonnull(parsed);
    return parsed;
}
