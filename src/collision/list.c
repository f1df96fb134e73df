/* Sorting lists of indices. */
#include "collision/list.h"

#include <stdlib.h>

static int compare_indices(gconstpointer a, gconstpointer b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

void index_list_sort(int32_t *indices, int count)
{
    /* Most lists are one piece's few neighbours, for which a call a comparison would be most of the cost. */
    if (count > 24) {
        qsort(indices, (size_t)count, sizeof *indices, compare_indices);
        return;
    }
    for (int i = 1; i < count; i++) {
        int32_t index = indices[i];
        int place = i;
        for (; place > 0 && indices[place - 1] > index; place--)
            indices[place] = indices[place - 1];
        indices[place] = index;
    }
}

void index_list_sort_unique(IndexList *list)
{
    index_list_sort(list->items, list->count);
    int count = 0;
    for (int i = 0; i < list->count; i++)
        if (count == 0 || list->items[i] != list->items[count - 1])
            list->items[count++] = list->items[i];
    list->count = count;
}
