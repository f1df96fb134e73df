/* Reads a CSV table. */
#include "config.h"

#include "cli/io/table.h"

#include "scene/error.h"
#include "scene/nearest.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Returns the cells up to the end of the line, and moves past it. */
static GStrv read_row(const char **at, int *line)
{
    g_autoptr(GStrvBuilder) cells = g_strv_builder_new();
    g_autoptr(GString) cell = g_string_new(NULL);
    bool quoted = false;
    for (; **at != '\0' && (quoted || (**at != '\n' && **at != '\r')); ++*at) {
        char here = **at;
        *line += here == '\n';
        if (here == '"' && quoted && (*at)[1] == '"') {
            g_string_append_c(cell, *++*at);
        } else if (here == '"') {
            quoted = !quoted;
        } else if (here == ',' && !quoted) {
            g_strv_builder_add(cells, g_strstrip(cell->str));
            g_string_truncate(cell, 0);
        } else {
            g_string_append_c(cell, here);
        }
    }
    g_strv_builder_add(cells, g_strstrip(cell->str));
    *at += **at == '\r';
    *at += **at == '\n';
    ++*line;
    return g_strv_builder_end(cells);
}

static bool is_blank(GStrv row)
{
    while (*row != NULL && **row == '\0')
        row++;
    return *row == NULL;
}

static bool read_rows(Table *table, const char *at, const char *name, GError **error)
{
    int line = 0;
    table->headings = read_row(&at, &line);
    guint width = g_strv_length(table->headings);
    if (width < 2)
        return scene_fail(error, SCENE_ERROR_SYNTAX,
                          _("%s:1: A table needs two or more columns, with commas between them."), name);
    while (*at != '\0') {
        g_auto(GStrv) row = read_row(&at, &line);
        /* The parts of a sweep that was split into shards each bring the headings along. */
        if (is_blank(row) || g_strv_equal((const char *const *)row, (const char *const *)table->headings))
            continue;
        if (g_strv_length(row) != width)
            return scene_fail(error, SCENE_ERROR_SYNTAX,
                              _("%s:%d: The number of cells is %u, but that of headings is %u."), name, line,
                              g_strv_length(row), width);
        g_ptr_array_add(table->rows, g_steal_pointer(&row));
    }
    return table->rows->len > 0 ||
           scene_fail(error, SCENE_ERROR_SYNTAX, _("%s: The table has no rows."), name);
}

Table *table_read(GBytes *bytes, const char *name, GError **error)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *text = g_strndup(size > 0 ? data : "", size);
    if (!g_utf8_validate_len(text, size, NULL)) {
        scene_fail(error, SCENE_ERROR_SYNTAX, _("%s: The table is not UTF-8 text."), name);
        return NULL;
    }
    g_autoptr(Table) table = g_new0(Table, 1);
    table->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    const char *start = text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    return read_rows(table, start, name, error) ? g_steal_pointer(&table) : NULL;
}

void table_free(Table *table)
{
    g_strfreev(table->headings);
    g_ptr_array_unref(table->rows);
    g_free(table);
}

int table_find_column(const Table *table, const char *heading, GError **error)
{
    for (int column = 0; table->headings[column] != NULL; column++)
        if (g_str_equal(table->headings[column], heading))
            return column;
    nearest_fail(error, nearest_name(heading, (const char *const *)table->headings),
                 _("The table has no column “%s”."), heading);
    return -1;
}

const char *table_cell(const Table *table, int row, int column)
{
    return ((GStrv)table->rows->pdata[row])[column];
}

bool table_number(const Table *table, int row, int column, double *number, GError **error)
{
    const char *cell = table_cell(table, row, column);
    char *end;
    *number = g_ascii_strtod(cell, &end);
    if (*cell == '\0')
        *number = NAN;
    return *end == '\0' ||
           scene_fail(error, SCENE_ERROR_BAD_VALUE,
                      _("“%s”, in row %d of the column “%s”, is not a number. Write numbers as in -1234.5."),
                      cell, row + 1, table->headings[column]);
}

bool table_has_numbers(const Table *table, int column)
{
    double number;
    for (int row = 0; row < (int)table->rows->len; row++)
        if (table_number(table, row, column, &number, NULL) && isfinite(number))
            return true;
    return false;
}
