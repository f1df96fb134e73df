/* One --vary of a sweep: a property and the values that it takes. */
#pragma once

#include <glib.h>

#define MOST_COMBINATIONS 1000000000

typedef struct {
    char *name;
    int count;
    GStrv list;      /* the values as typed, or NULL for a range */
    double from, to; /* of a range, both included */
} Variation;

/* "ID.KEY=FROM:TO:COUNT" or "ID.KEY=A,B,...". Commas within brackets or quotes do not part values. */
Variation *variation_new(const char *text, GError **error);
void variation_free(Variation *variation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Variation, variation_free)

/* As --set would take it. */
char *variation_dup_value(const Variation *variation, int index);
