/* Sharing and unsharing a roster's pages. */
#include "scene/roster.h"

static size_t page_count(const Roster *roster)
{
    return ((size_t)roster->count + ROSTER_PAGE_SIZE - 1) / ROSTER_PAGE_SIZE;
}

static RosterPage *page_new(void)
{
    RosterPage *page = g_new0(RosterPage, 1);
    g_atomic_ref_count_init(&page->references);
    return page;
}

static void page_unref(RosterPage *page)
{
    if (!g_atomic_ref_count_dec(&page->references))
        return;
    for (int i = 0; i < ROSTER_PAGE_SIZE; i++)
        object_unref(page->objects[i]);
    g_free(page);
}

Roster roster_copy(const Roster *roster)
{
    for (size_t i = 0; i < page_count(roster); i++)
        g_atomic_ref_count_inc(&roster->pages[i]->references);
    return (Roster){g_memdup2(roster->pages, page_count(roster) * sizeof(RosterPage *)), roster->count};
}

void roster_clear(Roster *roster)
{
    for (size_t i = 0; i < page_count(roster); i++)
        page_unref(roster->pages[i]);
    g_free(roster->pages);
    *roster = (Roster){0};
}

const Object **roster_place(Roster *roster, int index)
{
    RosterPage **page = &roster->pages[index / ROSTER_PAGE_SIZE];
    if (!g_atomic_ref_count_compare(&(*page)->references, 1)) {
        RosterPage *own = page_new();
        for (int i = 0; i < ROSTER_PAGE_SIZE; i++)
            own->objects[i] = (*page)->objects[i] ? object_ref((*page)->objects[i]) : NULL;
        page_unref(*page);
        *page = own;
    }
    return &(*page)->objects[index % ROSTER_PAGE_SIZE];
}

void roster_append(Roster *roster, const Object *object)
{
    int index = roster->count++;
    if (index % ROSTER_PAGE_SIZE == 0) {
        roster->pages = g_renew(RosterPage *, roster->pages, page_count(roster));
        roster->pages[index / ROSTER_PAGE_SIZE] = page_new();
    }
    *roster_place(roster, index) = object;
}
