/* Results and messages. */
#include "config.h"

#include "cli/io/options.h"
#include "cli/io/output.h"
#include "formats/io/csv.h"
#include "formats/io/file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define PROGRESS_INTERVAL (G_USEC_PER_SEC / 4)

static struct {
    gint64 due;
    bool shown;
} progress;

bool is_standard_stream(const char *path)
{
    return g_str_equal(path, "-");
}

bool output_file(const char *path, GBytes *contents, GError **error)
{
    gsize size;
    const char *data = g_bytes_get_data(contents, &size);
    output_clear_progress();
    if (is_standard_stream(path)) {
        fwrite(data, 1, size, stdout);
        return true;
    }
    return file_write(path, data, size, error);
}

bool output_format_for_path(const char *path, SceneFormat *format, GError **error)
{
    *format = FORMAT_CAROM;
    g_autoptr(GError) unknown = NULL;
    return is_standard_stream(path) || scene_format_for_path(path, format, &unknown) ||
           usage_error(error, "%s", unknown->message);
}

bool output_scene(const Scene *scene, const char *path, SceneFormat format, GError **error)
{
    g_auto(GStrv) warnings = NULL;
    if (is_standard_stream(path)) {
        g_autofree char *text = scene_write_as(scene, format, &warnings);
        output_clear_progress();
        fputs(text, stdout);
    } else if (!scene_save_as(scene, path, format, &warnings, error)) {
        return false;
    }
    output_warnings(warnings);
    return true;
}

void output_json(json_t *value)
{
    g_autofree char *text = json_text_indented(value);
    output_clear_progress();
    fputs(text, stdout);
    json_decref(value);
}

void output_json_line(json_t *value)
{
    g_autofree char *text = json_text_line(value);
    output_clear_progress();
    fputs(text, stdout);
    output_end_line();
    json_decref(value);
}

json_t *output_json_string(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

void output_csv_text(const char *text)
{
    g_autofree char *cell = csv_cell(text);
    fputs(cell, stdout);
}

static void stop_if_output_failed(void)
{
    if (!ferror(stdout))
        return;
    if (errno == EPIPE) {
        /* Whoever started the program had it ignore the signal that usually ends it here. */
        signal(SIGPIPE, SIG_DFL);
        raise(SIGPIPE);
    }
    output_message(_("Cannot write to standard output: %s"), g_strerror(errno));
    _exit(EXIT_FAILURE);
}

void output_end_line(void)
{
    putchar('\n');
    stop_if_output_failed();
}

void output_finish(void)
{
    output_clear_progress();
    fflush(stdout);
    stop_if_output_failed();
}

void output_hash(uint64_t hash)
{
    output_clear_progress();
    printf("%016" PRIx64 "\n", hash);
}

void output_message(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    output_clear_progress();
    fflush(stdout);
    fprintf(stderr, "%s: %s\n", g_get_prgname(), message);
}

void output_warnings(char **warnings)
{
    for (; warnings && *warnings; warnings++)
        output_message(_("warning: %s"), *warnings);
}

void output_progress(double done, double total)
{
    gint64 now = g_get_monotonic_time();
    if (now < progress.due)
        return;
    /* The first call only starts the clock, so that short work shows nothing. */
    if (progress.due != 0 && isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r\033[K%s: %.0f%%", g_get_prgname(), 100 * done / total);
        progress.shown = true;
    }
    progress.due = now + PROGRESS_INTERVAL;
}

void output_clear_progress(void)
{
    if (progress.shown)
        fputs("\r\033[K", stderr);
    progress.shown = false;
}
