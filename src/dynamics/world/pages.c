/* Turning, comparing and freeing pages. */
#include "dynamics/world/pages.h"

/* Below the size from which the C library maps each block by itself. */
static const size_t PAGE_BYTES = 32768;

void pages_clear(Pages *pages)
{
    for (int i = 0; i < pages->pages.count; i++)
        g_free(pages->pages.items[i]);
    list_free(&pages->pages);
    pages->size = 0;
}

static size_t bytes_on_page(const Pages *pages, int page)
{
    return MIN(PAGE_BYTES, pages->size - (size_t)page * PAGE_BYTES);
}

bool pages_equal(const Pages *a, const Pages *b)
{
    bool equal = a->size == b->size;
    for (int i = 0; equal && i < a->pages.count; i++)
        equal = memcmp(a->pages.items[i], b->pages.items[i], bytes_on_page(a, i)) == 0;
    return equal;
}

static void turn_page(PageCursor *cursor)
{
    if (cursor->writing != NULL) {
        cursor->next = g_malloc(PAGE_BYTES);
        cursor->left = PAGE_BYTES;
        list_push(&cursor->writing->pages, cursor->next);
    } else {
        g_assert(cursor->turned < cursor->reading->pages.count);
        cursor->next = cursor->reading->pages.items[cursor->turned];
        cursor->left = bytes_on_page(cursor->reading, cursor->turned);
    }
    cursor->turned++;
}

void pages_transfer_across(PageCursor *cursor, uint8_t *data, size_t size)
{
    while (size > 0) {
        if (cursor->left == 0)
            turn_page(cursor);
        size_t part = MIN(size, cursor->left);
        pages_transfer(cursor, data, part);
        data += part;
        size -= part;
    }
}

void pages_end_writing(PageCursor *cursor)
{
    Pages *pages = cursor->writing;
    pages->size = (size_t)cursor->turned * PAGE_BYTES - cursor->left;
    if (cursor->left == 0)
        return;
    /* A copy can go into a hole, where a shrunken page would only leave one. */
    g_autofree uint8_t *whole = pages->pages.items[cursor->turned - 1];
    pages->pages.items[cursor->turned - 1] = g_memdup2(whole, PAGE_BYTES - cursor->left);
}
