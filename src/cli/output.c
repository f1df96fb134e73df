/* Results and messages. */
#include "cli/output.h"

#include <gio/gio.h>
#include <inttypes.h>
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
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_replace_contents(file, data, size, NULL, FALSE, G_FILE_CREATE_NONE, NULL, NULL, error);
}

static void print_json(json_t *value, size_t flags)
{
    output_clear_progress();
    json_dumpf(value, stdout, flags | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(value);
}

void output_json(json_t *value)
{
    print_json(value, JSON_INDENT(2));
}

void output_json_line(json_t *value)
{
    print_json(value, JSON_COMPACT);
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
