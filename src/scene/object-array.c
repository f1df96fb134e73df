/* Sharing and unsharing an array's pages. */
#include "scene/object-array.h"

static size_t page_count(const ObjectArray *array)
{
    return ((size_t)array->count + OBJECT_PAGE_SIZE - 1) / OBJECT_PAGE_SIZE;
}

static ObjectPage *page_new(void)
{
    ObjectPage *page = g_new0(ObjectPage, 1);
    g_atomic_ref_count_init(&page->references);
    return page;
}

static void page_unref(ObjectPage *page)
{
    if (!g_atomic_ref_count_dec(&page->references))
        return;
    for (int i = 0; i < OBJECT_PAGE_SIZE; i++)
        object_unref(page->objects[i]);
    g_free(page);
}

ObjectArray object_array_copy(const ObjectArray *array)
{
    for (size_t i = 0; i < page_count(array); i++)
        g_atomic_ref_count_inc(&array->pages[i]->references);
    return (ObjectArray){g_memdup2(array->pages, page_count(array) * sizeof(ObjectPage *)), array->count};
}

void object_array_clear(ObjectArray *array)
{
    for (size_t i = 0; i < page_count(array); i++)
        page_unref(array->pages[i]);
    g_free(array->pages);
    *array = (ObjectArray){0};
}

const Object **object_array_place(ObjectArray *array, int index)
{
    ObjectPage **page = &array->pages[index / OBJECT_PAGE_SIZE];
    if (!g_atomic_ref_count_compare(&(*page)->references, 1)) {
        ObjectPage *own = page_new();
        for (int i = 0; i < OBJECT_PAGE_SIZE; i++)
            own->objects[i] = (*page)->objects[i] ? object_ref((*page)->objects[i]) : NULL;
        page_unref(*page);
        *page = own;
    }
    return &(*page)->objects[index % OBJECT_PAGE_SIZE];
}

void object_array_append(ObjectArray *array, const Object *object)
{
    int index = array->count++;
    if (index % OBJECT_PAGE_SIZE == 0) {
        array->pages = g_renew(ObjectPage *, array->pages, page_count(array));
        array->pages[index / OBJECT_PAGE_SIZE] = page_new();
    }
    *object_array_place(array, index) = object;
}
