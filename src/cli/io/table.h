/* A CSV table, as `run` and `sweep` print them and as spreadsheets save them again. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GStrv headings;
    GPtrArray *rows; /* of GStrv, each as long as the headings */
} Table;

/* `name` is for messages. */
Table *table_read(GBytes *bytes, const char *name, GError **error);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* -1, with an error that names the nearest heading. */
int table_find_column(const Table *table, const char *heading, GError **error);

const char *table_cell(const Table *table, int row, int column);

/* An empty cell gives NAN. */
bool table_number(const Table *table, int row, int column, double *number, GError **error);
bool table_has_numbers(const Table *table, int column);
