/* The order in which a sparse Cholesky factorisation takes its nodes, and the entries that it fills in. */
#pragma once

#include "collision/list.h"

#include <stdbool.h>

typedef struct {
    int32_t a, b;
} GraphEdge;

/* A node while the others are being eliminated. */
typedef struct {
    int32_t first, count, capacity; /* its neighbours in `pool`, with some that are gone */
    int32_t degree;
    int32_t previous, next; /* among the nodes of its degree */
    int32_t stamp;
} GraphNode;

typedef struct {
    LIST(GraphEdge) edges; /* the caller fills this; repeats are allowed */

    IndexList order, ranks; /* the node of each rank, and the rank of each node */
    IndexList starts, rows; /* column k has the ranks from rows[starts[k]] to the next column's, rising */
    double products;        /* of two blocks, in one factorisation */

    LIST(GraphNode) nodes;
    IndexList pool, heads;
} Ordering;

/* False, as soon as it is plain, if a factorisation would take more than `most_products`. */
bool ordering_find(Ordering *ordering, int count, double most_products);

void ordering_clear(Ordering *ordering);
size_t ordering_footprint(const Ordering *ordering);
