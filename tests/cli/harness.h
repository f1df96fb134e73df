/* Runs carom-cli as a user would: from a shell, in a scratch folder that holds a copy of throw.carom. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* In place of g_test_init(). The folder is removed at exit. */
void cli_test_init(int *argc, char ***argv);

typedef struct {
    int status;
    char *out, *err;
} Outcome;

/* Runs a line of bash, such as "carom-cli info throw.carom | head -1", and asserts that it exits with
 * `status`. The outcome lasts until the next call. */
const Outcome *cli_shell(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Writes a scene into the folder. `objects` is the inside of its list, with ' for ". */
void cli_write_scene(const char *name, const char *objects);

/* Of the last outcome: a cell of its CSV, where row 0 is the first below the header and -1 is the last. */
double cli_cell(int row, const char *column);
int cli_row_count(void);

/* The last outcome's JSON. It lasts as long as the outcome does. */
json_t *cli_json(void);

#define assert_contains(text, part)                                    \
    do {                                                               \
        const char *whole_ = (text);                                   \
        if (!strstr(whole_, part))                                     \
            g_error("%s: “%s” is not in: %s", G_STRLOC, part, whole_); \
    } while (0)
