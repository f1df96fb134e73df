/* Where the cards of meters and dials go, and what they have in common. */
#include "render/objects/cards.h"

#include "render/objects/appearance.h"
#include "render/objects/legend-layout.h"
#include "render/paint/quantity-text.h"
#include "render/paint/text.h"
#include "scene/nesting.h"
#include "scene/watched.h"
#include "simulation/watch/observable.h"

/* A fitted scene shrinks with its canvas, so below this size cards do too, as far as their text stays
 * legible. */
#define USUAL_CANVAS ((Vec2){760, 480})
#define LEAST_SHRINK 0.8

#define GAP 4.0

static Painter card_painter(const Painter *painter)
{
    Painter shrunk = *painter;
    double share = MIN(painter->camera.width / USUAL_CANVAS.x, painter->camera.height / USUAL_CANVAS.y);
    shrunk.theme.text_scale *= CLAMP(share, LEAST_SHRINK, 1);
    return shrunk;
}

/* A card that would be cut off stops at the canvas's edge, until the corner that it hangs from has left too.
 */
static double keep_in_view(double corner, double size, double canvas)
{
    return corner - CLAMP(corner + size - canvas, 0, size);
}

static Aabb wanted_pixels(const Painter *painter, const Object *object)
{
    Card card = class_appearance(object->class)->card(object);
    Vec2 corner = painter_pixel(painter, card.position),
         size = vec2_scale(card.size, card_painter(painter).theme.text_scale);
    size = vec2(round(size.x), round(size.y));
    corner = vec2(keep_in_view(round(corner.x), size.x, painter->camera.width),
                  keep_in_view(round(corner.y), size.y, painter->camera.height));
    return (Aabb){corner, vec2_add(corner, size)};
}

/* In reading order. */
static int compare_cards(gconstpointer a, gconstpointer b, gpointer unused)
{
    const Object *first = ((const PlacedCard *)a)->object, *second = ((const PlacedCard *)b)->object;
    Vec2 p = class_appearance(first->class)->card(first).position,
         q = class_appearance(second->class)->card(second).position;
    return p.y != q.y ? (p.y < q.y) - (p.y > q.y) : (p.x > q.x) - (p.x < q.x);
}

/* It only ever moves right or down, past the card that it met, so it meets each at most once. */
static void make_way(const Aabb *placed, int count, double canvas_width, Aabb *box)
{
    for (int i = 0, moves = 0; i < count && moves < count; i++) {
        Aabb other = placed[i];
        if (!aabb_overlaps(aabb_inflate(other, GAP - 1), *box))
            continue;
        Vec2 depth = vec2(other.high.x + GAP - box->low.x, other.high.y + GAP - box->low.y);
        bool fits_beside = box->high.x + depth.x <= canvas_width;
        Vec2 shift = depth.x < depth.y && fits_beside ? vec2(depth.x, 0) : vec2(0, depth.y);
        *box = (Aabb){vec2_add(box->low, shift), vec2_add(box->high, shift)};
        moves++;
        i = -1;
    }
}

CardLayout cards_lay_out(const Painter *painter, const Simulation *simulation)
{
    const Scene *scene = simulation_scene(simulation);
    CardLayout layout = {0};
    for (int i = 0; i < scene_count(scene) && layout.count < MOST_PLACED_CARDS; i++) {
        const Object *object = scene_object(scene, i);
        if (!scene_hides(scene, object) && class_appearance(object->class)->card != NULL)
            layout.cards[layout.count++] = (PlacedCard){object, wanted_pixels(painter, object)};
    }
    g_qsort_with_data(layout.cards, layout.count, sizeof(PlacedCard), compare_cards, NULL);
    if (layout.count == 0)
        return layout;
    g_auto(Legend) legend = legend_lay_out(painter, simulation);
    Aabb taken[MOST_PLACED_CARDS + 1] = {legend.card};
    for (int i = 0; i < layout.count; i++) {
        Aabb *box = &layout.cards[i].pixels, clear_of_legend = *box;
        make_way(taken + 1, i, painter->camera.width, box);
        make_way(taken, i + 1, painter->camera.width, &clear_of_legend);
        /* Partly covered is better than pushed out of a small picture. */
        if (legend.count > 0 && clear_of_legend.high.y <= painter->camera.height)
            *box = clear_of_legend;
        taken[i + 1] = *box;
    }
    return layout;
}

Aabb card_pixels(const CardLayout *layout, const Painter *painter, const Object *object)
{
    for (int i = 0; i < layout->count; i++)
        if (g_str_equal(layout->cards[i].object->id, object->id))
            return layout->cards[i].pixels;
    return wanted_pixels(painter, object);
}

void card_draw(const CardLayout *layout, const Painter *painter, const Simulation *simulation,
               const Object *object, PaintCard paint)
{
    Aabb card = card_pixels(layout, painter, object);
    if (!painter_sees(painter, card.low, aabb_size(card).x))
        return;
    Painter shrunk = card_painter(painter);
    paint_card(painter, card);
    paint(&shrunk, simulation, object, card);
}

int card_skeleton(const Simulation *simulation, const Object *object, Vec2 points[4])
{
    points[0] = class_appearance(object->class)->card(object).position;
    return 1;
}

char *card_read_value(const Simulation *simulation, const char *name, int digits, double *number)
{
    g_autoptr(Observable) value =
        name != NULL ? observable_new(simulation_scene(simulation), name, NULL) : NULL;
    *number = value != NULL ? observable_read(value, simulation) : NAN;
    return format_quantity(*number, digits, isnan(*number) ? NULL : observable_unit(value));
}

void card_paint_name(const Painter *painter, const char *name, Aabb card, double width)
{
    g_autofree char *label = g_strdup(name != NULL ? name + (*name == '=') : "");
    /* A variable is known by its id alone. */
    if (text_is_value_name(label) && g_str_equal(strchr(label, '.'), ".value"))
        *strchr(label, '.') = '\0';
    paint_text(painter, label, vec2(card.low.x + CARD_PADDING, card.low.y + 6),
               (TextStyle){.color = painter->theme.faint_ink, .size = 11, .width = width, .ellipsize = true});
}
