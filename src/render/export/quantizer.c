/* Reduces the frames of an animation to a palette: the commonest new colours get entries first. */
#include "render/export/quantizer.h"

#include <stdbool.h>

enum {
    MOST_ENTRIES = 255,
    VISIBLE_ERROR = 14,   /* summed over the channels */
    CELL_COUNT = 1 << 18, /* colours are told apart by six bits a channel */
};

typedef struct {
    uint32_t color; /* one of those in the cell; from a flat area, if there is one */
    uint32_t count; /* in the frame where it first appeared */
    uint8_t entry;
    gboolean mapped;
    gboolean poor; /* its entry is visibly off */
} Cell;

struct Quantizer {
    uint8_t palette[MOST_ENTRIES][3];
    int entry_count;
    Cell cells[CELL_COUNT];
};

Quantizer *quantizer_new(void)
{
    return g_new0(Quantizer, 1);
}

void quantizer_free(Quantizer *quantizer)
{
    g_free(quantizer);
}

static Cell *cell_of(Quantizer *quantizer, uint32_t color)
{
    return &quantizer->cells[(color >> 6 & 0x3f000) | (color >> 4 & 0xfc0) | (color >> 2 & 0x3f)];
}

static bool is_flat(const uint32_t *pixels, size_t i)
{
    return i >= 2 && pixels[i] == pixels[i - 1] && pixels[i] == pixels[i - 2];
}

static int compare_counts(gconstpointer a, gconstpointer b)
{
    uint32_t first = (*(Cell *const *)a)->count, second = (*(Cell *const *)b)->count;
    return (first < second) - (first > second);
}

static void assign_entry(Quantizer *quantizer, Cell *cell)
{
    const uint8_t wanted[] = {cell->color >> 16 & 0xff, cell->color >> 8 & 0xff, cell->color & 0xff};
    int nearest = G_MAXINT;
    for (int entry = 0; entry < quantizer->entry_count; entry++) {
        int distance = 0;
        for (int channel = 0; channel < 3; channel++)
            distance += ABS(wanted[channel] - quantizer->palette[entry][channel]);
        if (distance < nearest) {
            nearest = distance;
            cell->entry = (uint8_t)entry;
        }
    }
    /* The fuller the palette, the more a colour must differ, which keeps room for later frames. Large areas
     * show a wrong colour much more than edges do. */
    int tolerance = (2 + quantizer->entry_count * quantizer->entry_count / 900) / (cell->count > 200 ? 4 : 1);
    if (nearest > tolerance && quantizer->entry_count < MOST_ENTRIES) {
        cell->entry = (uint8_t)quantizer->entry_count++;
        memcpy(quantizer->palette[cell->entry], wanted, sizeof wanted);
        nearest = 0;
    }
    cell->poor = nearest > VISIBLE_ERROR;
    cell->mapped = TRUE;
}

/* Returns how many pixels of flat areas came out visibly wrong. */
static size_t map_pixels(Quantizer *quantizer, const uint32_t *pixels, size_t count, uint8_t *indices)
{
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        Cell *cell = cell_of(quantizer, pixels[i]);
        if (cell->mapped)
            continue;
        if (cell->count == 0 || is_flat(pixels, i))
            cell->color = pixels[i];
        if (cell->count++ == 0)
            g_ptr_array_add(fresh, cell);
    }
    g_ptr_array_sort(fresh, compare_counts);
    for (guint i = 0; i < fresh->len; i++)
        assign_entry(quantizer, fresh->pdata[i]);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        const Cell *cell = cell_of(quantizer, pixels[i]);
        indices[i] = cell->entry;
        wrong += cell->poor && is_flat(pixels, i);
    }
    return wrong;
}

void quantizer_map(Quantizer *quantizer, const uint32_t *pixels, size_t count, uint8_t *indices)
{
    bool first = quantizer->entry_count == 0;
    if (map_pixels(quantizer, pixels, count, indices) > count / 1000 && !first) {
        memset(quantizer, 0, sizeof *quantizer);
        map_pixels(quantizer, pixels, count, indices);
    }
}

uint8_t *quantizer_palette(Quantizer *quantizer, int *count)
{
    *count = quantizer->entry_count;
    return quantizer->palette[0];
}
