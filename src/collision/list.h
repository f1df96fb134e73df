/* Typed arrays that grow and never shrink, so that a steady step allocates nothing. They start zeroed. */
#pragma once

#include <glib.h>
#include <string.h>

#define LIST(Type)           \
    struct {                 \
        Type *items;         \
        int count, capacity; \
    }

/* Items keep their values; new ones are not cleared. The slack is small, as memory per body matters. */
#define list_resize(list, wanted)                                                                       \
    G_STMT_START                                                                                        \
    {                                                                                                   \
        (list)->count = (int)(wanted);                                                                  \
        if (G_UNLIKELY((list)->count > (list)->capacity)) {                                             \
            (list)->capacity = (list)->count + ((list)->capacity > 0 ? (list)->count / 8 + 8 : 0);      \
            (list)->items = g_realloc_n((list)->items, (gsize)(list)->capacity, sizeof *(list)->items); \
        }                                                                                               \
    }                                                                                                   \
    G_STMT_END

#define list_push(list, ...)                            \
    G_STMT_START                                        \
    {                                                   \
        list_resize(list, (list)->count + 1);           \
        (list)->items[(list)->count - 1] = __VA_ARGS__; \
    }                                                   \
    G_STMT_END

#define list_bytes(list) ((size_t)(list)->count * sizeof *(list)->items)
#define list_footprint(list) ((size_t)(list)->capacity * sizeof *(list)->items)
#define list_free(list) g_free((list)->items)

#define list_resize_zeroed(list, wanted)                \
    G_STMT_START                                        \
    {                                                   \
        list_resize(list, wanted);                      \
        if ((list)->count > 0)                          \
            memset((list)->items, 0, list_bytes(list)); \
    }                                                   \
    G_STMT_END

#define list_copy(list, source)                                         \
    G_STMT_START                                                        \
    {                                                                   \
        list_resize(list, (source)->count);                             \
        if ((list)->count > 0)                                          \
            memcpy((list)->items, (source)->items, list_bytes(source)); \
    }                                                                   \
    G_STMT_END

/* Items keep their values, and new ones are cleared. */
#define list_extend_zeroed(list, wanted)                                                  \
    G_STMT_START                                                                          \
    {                                                                                     \
        size_t kept_bytes = list_bytes(list);                                             \
        list_resize(list, wanted);                                                        \
        if (list_bytes(list) > kept_bytes)                                                \
            memset((char *)(list)->items + kept_bytes, 0, list_bytes(list) - kept_bytes); \
    }                                                                                     \
    G_STMT_END

typedef LIST(int32_t) IndexList;

void index_list_sort(int32_t *indices, int count);

/* Sorts, and drops what is repeated. */
void index_list_sort_unique(IndexList *list);
