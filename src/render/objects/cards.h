/* The cards of meters and dials. They keep their size at any zoom, so where they would overlap, the lower or
 * right-hand one makes way, as all do for the legend of keys. Functions that only measure do not use the
 * painter's cairo context. */
#pragma once

#include "render/paint/painter.h"
#include "simulation/run/simulation.h"

#define CARD_PADDING 10.0

enum {
    MOST_PLACED_CARDS = 64, /* any more stay where they hang */
};

typedef struct {
    const Object *object;
    Aabb pixels;
} PlacedCard;

typedef struct {
    PlacedCard cards[MOST_PLACED_CARDS];
    int count;
} CardLayout;

CardLayout cards_lay_out(const Painter *painter, const Simulation *simulation);
Aabb card_pixels(const CardLayout *layout, const Painter *painter, const Object *object);

/* Draws the blank card, and has `paint` fill it. */
typedef void (*PaintCard)(const Painter *painter, const Simulation *simulation, const Object *object,
                          Aabb card);
void card_draw(const CardLayout *layout, const Painter *painter, const Simulation *simulation,
               const Object *object, PaintCard paint);

/* The point that it hangs from. */
int card_skeleton(const Simulation *simulation, const Object *object, Vec2 points[4]);

/* The text is a dash when the name means nothing in this scene. */
char *card_read_value(const Simulation *simulation, const char *name, int digits, double *number);
void card_paint_name(const Painter *painter, const char *name, Aabb card, double width);
