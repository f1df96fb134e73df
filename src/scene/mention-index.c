/* A chained hash table of mentions, linked by indices. */
#include "scene/mention-index.h"

/* Mentions count from 1, so that 0 ends a chain. */
typedef struct {
    char *id; /* a GRefString; NULL while the mention is free */
    guint hash;
    int slot;
    int previous, next; /* in its bucket */
    int sibling;        /* of the same slot, or the next that is free */
} Mention;

typedef struct {
    int first;
    bool invalid;
} Source;

struct MentionIndex {
    GArray *mentions;
    GArray *buckets; /* int; a power of two of them */
    GArray *sources; /* by slot */
    GArray *invalid; /* int */
    int first_free;
};

static Mention *mention_at(const MentionIndex *index, int number)
{
    return &g_array_index(index->mentions, Mention, number);
}

static GArray *zeroed_array(guint size, guint count)
{
    return g_array_set_size(g_array_new(FALSE, TRUE, size), count);
}

MentionIndex *mention_index_new(void)
{
    MentionIndex *index = g_new(MentionIndex, 1);
    *index = (MentionIndex){zeroed_array(sizeof(Mention), 1), zeroed_array(sizeof(int), 2),
                            zeroed_array(sizeof(Source), 0), zeroed_array(sizeof(int), 0)};
    return index;
}

MentionIndex *mention_index_copy(const MentionIndex *index)
{
    MentionIndex *copy = g_new(MentionIndex, 1);
    *copy = (MentionIndex){g_array_copy(index->mentions), g_array_copy(index->buckets),
                           g_array_copy(index->sources), g_array_copy(index->invalid), index->first_free};
    for (int number = 1; number < (int)copy->mentions->len; number++)
        if (mention_at(copy, number)->id)
            g_ref_string_acquire(mention_at(copy, number)->id);
    return copy;
}

void mention_index_free(MentionIndex *index)
{
    for (int number = 1; number < (int)index->mentions->len; number++)
        g_clear_pointer(&mention_at(index, number)->id, g_ref_string_release);
    g_array_unref(index->mentions);
    g_array_unref(index->buckets);
    g_array_unref(index->sources);
    g_array_unref(index->invalid);
    g_free(index);
}

static int *bucket_of(const MentionIndex *index, guint hash)
{
    return &g_array_index(index->buckets, int, hash &(index->buckets->len - 1));
}

static Source *source_at(MentionIndex *index, int slot)
{
    if (slot >= (int)index->sources->len)
        g_array_set_size(index->sources, slot + 1);
    return &g_array_index(index->sources, Source, slot);
}

static void link_mention(MentionIndex *index, int number)
{
    Mention *mention = mention_at(index, number);
    int *bucket = bucket_of(index, mention->hash);
    mention->previous = 0;
    mention->next = *bucket;
    mention_at(index, *bucket)->previous = number;
    *bucket = number;
}

void mention_index_invalidate(MentionIndex *index, int slot)
{
    Source *source = source_at(index, slot);
    while (source->first != 0) {
        int number = source->first;
        Mention *mention = mention_at(index, number);
        *(mention->previous != 0 ? &mention_at(index, mention->previous)->next
                                 : bucket_of(index, mention->hash)) = mention->next;
        mention_at(index, mention->next)->previous = mention->previous;
        g_clear_pointer(&mention->id, g_ref_string_release);
        source->first = mention->sibling;
        mention->sibling = index->first_free;
        index->first_free = number;
    }
    if (!source->invalid)
        g_array_append_val(index->invalid, slot);
    source->invalid = true;
}

bool mention_index_pop_invalid(MentionIndex *index, int *slot)
{
    if (index->invalid->len == 0)
        return false;
    *slot = g_array_index(index->invalid, int, index->invalid->len - 1);
    g_array_set_size(index->invalid, index->invalid->len - 1);
    source_at(index, *slot)->invalid = false;
    return true;
}

/* Only when no mention is free, so that all are in use. */
static int append_mention(MentionIndex *index)
{
    guint count = index->mentions->len;
    if (count > index->buckets->len) {
        guint buckets = 2 * index->buckets->len;
        g_array_set_size(g_array_set_size(index->buckets, 0), buckets);
        for (int number = 1; number < (int)count; number++)
            link_mention(index, number);
    }
    g_array_set_size(index->mentions, count + 1);
    return (int)count;
}

void mention_index_add(MentionIndex *index, int slot, const char *id)
{
    int number = index->first_free != 0 ? index->first_free : append_mention(index);
    Source *source = source_at(index, slot);
    index->first_free = mention_at(index, number)->sibling;
    *mention_at(index, number) =
        (Mention){g_ref_string_new(id), g_str_hash(id), slot, .sibling = source->first};
    source->first = number;
    link_mention(index, number);
}

void mention_index_find(const MentionIndex *index, const char *id, GArray *slots)
{
    guint hash = g_str_hash(id);
    for (int number = *bucket_of(index, hash); number != 0; number = mention_at(index, number)->next)
        if (mention_at(index, number)->hash == hash && g_str_equal(mention_at(index, number)->id, id))
            g_array_append_val(slots, mention_at(index, number)->slot);
}
