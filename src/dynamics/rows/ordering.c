/* Minimum degree ordering (Tinney and Walker 1967).
 *
 * Eliminating a node joins all its neighbours to one another, and those neighbours are the entries of its
 * column. Always taking the node with the fewest fills in nothing in a chain or a tree, and little in a net.
 */
#include "dynamics/rows/ordering.h"

enum {
    NO_NODE = -1
};

#define ORDERING_LISTS(EACH) \
    EACH(&ordering->edges);  \
    EACH(&ordering->order);  \
    EACH(&ordering->ranks);  \
    EACH(&ordering->starts); \
    EACH(&ordering->rows);   \
    EACH(&ordering->nodes);  \
    EACH(&ordering->pool);   \
    EACH(&ordering->heads)

void ordering_clear(Ordering *ordering)
{
    ORDERING_LISTS(list_free);
}

size_t ordering_footprint(const Ordering *ordering)
{
    size_t bytes = 0;
#define COUNT(list) bytes += list_footprint(list)
    ORDERING_LISTS(COUNT);
    return bytes;
}

static void enqueue(Ordering *ordering, int32_t index)
{
    GraphNode *node = &ordering->nodes.items[index];
    node->previous = NO_NODE;
    node->next = ordering->heads.items[node->degree];
    if (node->next != NO_NODE)
        ordering->nodes.items[node->next].previous = index;
    ordering->heads.items[node->degree] = index;
}

static void dequeue(Ordering *ordering, int32_t index)
{
    GraphNode *nodes = ordering->nodes.items;
    const GraphNode *node = &nodes[index];
    *(node->previous == NO_NODE ? &ordering->heads.items[node->degree] : &nodes[node->previous].next) =
        node->next;
    if (node->next != NO_NODE)
        nodes[node->next].previous = node->previous;
}

/* Drops the neighbours that are repeated or gone, and stamps the rest. */
static void tidy_neighbours(Ordering *ordering, GraphNode *node, int32_t stamp)
{
    int32_t *neighbours = ordering->pool.items + node->first;
    int count = 0;
    for (int i = 0; i < node->count; i++) {
        int32_t other = neighbours[i];
        if (ordering->ranks.items[other] == NO_NODE && ordering->nodes.items[other].stamp != stamp) {
            ordering->nodes.items[other].stamp = stamp;
            neighbours[count++] = other;
        }
    }
    node->count = node->degree = count;
}

static void build_graph(Ordering *ordering, int count)
{
    list_resize_zeroed(&ordering->nodes, count);
    list_resize(&ordering->ranks, count);
    list_resize(&ordering->heads, count);
    list_resize(&ordering->pool, 2 * ordering->edges.count);
    GraphNode *nodes = ordering->nodes.items;
    for (int i = 0; i < ordering->edges.count; i++) {
        nodes[ordering->edges.items[i].a].capacity++;
        nodes[ordering->edges.items[i].b].capacity++;
    }
    for (int i = 0, first = 0; i < count; first += nodes[i++].capacity) {
        nodes[i].first = first;
        ordering->ranks.items[i] = ordering->heads.items[i] = NO_NODE;
    }
    for (int i = 0; i < ordering->edges.count; i++) {
        GraphEdge edge = ordering->edges.items[i];
        ordering->pool.items[nodes[edge.a].first + nodes[edge.a].count++] = edge.b;
        ordering->pool.items[nodes[edge.b].first + nodes[edge.b].count++] = edge.a;
    }
    for (int i = count; i-- > 0;) {
        tidy_neighbours(ordering, &nodes[i], -1 - i);
        enqueue(ordering, i);
    }
}

static void join(Ordering *ordering, int32_t index, const int32_t *clique, int size, int32_t stamp)
{
    GraphNode *node = &ordering->nodes.items[index];
    node->stamp = stamp;
    tidy_neighbours(ordering, node, stamp);
    if (node->count + size - 1 > node->capacity) {
        int first = ordering->pool.count;
        node->capacity = 2 * (node->count + size);
        list_resize(&ordering->pool, first + node->capacity);
        memcpy(ordering->pool.items + first, ordering->pool.items + node->first,
               (size_t)node->count * sizeof(int32_t));
        node->first = first;
    }
    for (int i = 0; i < size; i++)
        if (ordering->nodes.items[clique[i]].stamp != stamp)
            ordering->pool.items[node->first + node->count++] = clique[i];
    node->degree = node->count;
}

static void eliminate(Ordering *ordering, int32_t index, int32_t *stamp)
{
    GraphNode *node = &ordering->nodes.items[index];
    dequeue(ordering, index);
    ordering->ranks.items[index] = ordering->order.count;
    list_push(&ordering->order, index);
    tidy_neighbours(ordering, node, ++*stamp);

    int size = node->count;
    int first = ordering->rows.count;
    list_resize(&ordering->rows, first + size);
    list_push(&ordering->starts, first + size);
    for (int i = 0; i < size; i++)
        ordering->rows.items[first + i] = ordering->pool.items[node->first + i];
    for (int i = 0; i < size; i++) {
        int32_t other = ordering->rows.items[first + i];
        dequeue(ordering, other);
        /* A leaf joins nothing, which spares a hub a walk through all its spokes for each of them. */
        if (size == 1)
            ordering->nodes.items[other].degree--;
        else
            join(ordering, other, ordering->rows.items + first, size, ++*stamp);
        enqueue(ordering, other);
    }
    ordering->products += 0.5 * (size + 1) * (size + 2);
}

bool ordering_find(Ordering *ordering, int count, double most_products)
{
    build_graph(ordering, count);
    ordering->order.count = ordering->rows.count = 0;
    ordering->products = 0;
    list_resize_zeroed(&ordering->starts, 1);
    for (int32_t degree = 0, stamp = 0; ordering->order.count < count; degree = MAX(degree - 1, 0)) {
        while (ordering->heads.items[degree] == NO_NODE)
            degree++;
        eliminate(ordering, ordering->heads.items[degree], &stamp);
        if (ordering->products > most_products)
            return false;
    }
    for (int i = 0; i < ordering->rows.count; i++)
        ordering->rows.items[i] = ordering->ranks.items[ordering->rows.items[i]];
    for (int rank = 0; rank < count; rank++) {
        const int32_t *start = &ordering->starts.items[rank];
        if (start[1] - start[0] > 1)
            index_list_sort(ordering->rows.items + start[0], start[1] - start[0]);
    }
    return true;
}
