/* Plain text on a picture. Nothing here is ever read as markup. */
#pragma once

#include "render/paint/painter.h"

/* Which point of the text lies at the given pixel. */
#define ALIGN_TOP_LEFT ((Vec2){0, 0})
#define ALIGN_TOP ((Vec2){0.5, 0})
#define ALIGN_TOP_RIGHT ((Vec2){1, 0})
#define ALIGN_LEFT ((Vec2){0, 0.5})
#define ALIGN_CENTER ((Vec2){0.5, 0.5})
#define ALIGN_RIGHT ((Vec2){1, 0.5})
#define ALIGN_BOTTOM ((Vec2){0.5, 1})
#define ALIGN_BOTTOM_RIGHT ((Vec2){1, 1})

typedef enum {
    BACKING_NONE,
    BACKING_HALO, /* a rim of the background's colour, for text over a drawing */
    BACKING_CARD, /* a plate, moved if need be to stay inside the picture */
} Backing;

/* All zeros give ordinary text in the theme's ink, from its top left corner. */
typedef struct {
    Vec2 align;
    Color color;
    double size;    /* pixels, before the theme's text scale; 12 by default */
    double width;   /* pixels at which lines wrap; 0 for never */
    bool ellipsize; /* cut at `width` instead */
    bool bold;
    Backing backing;
} TextStyle;

/* Returns the pixels that it covers, backing included. */
Aabb paint_text(const Painter *painter, const char *text, Vec2 pixel, TextStyle style);

/* What paint_text() would return. The painter's cairo context is not used, and may be NULL. */
Aabb text_bounds(const Painter *painter, const char *text, Vec2 pixel, TextStyle style);
