/* Devices that Xvfb does not have. Their XInput events are made here and handed to GDK as the server's
 * would be, so that GDK's translation and GTK's gestures are the real ones. */
#pragma once

#include "harness.h"

/* Pixels are the canvas's, and fingers count from 0. */
void finger_down(Ui *ui, int finger, Vec2 pixel);
void finger_move(Ui *ui, int finger, Vec2 pixel);
void finger_up(Ui *ui, int finger, Vec2 pixel);

typedef enum {
    SCROLLER_FINE_WHEEL,
    SCROLLER_TOUCHPAD,
} Scroller;

/* Scrolls by any part of a notch, to the right and down. The pointer has to be at `pixel`. */
void scroll_smoothly(Ui *ui, Scroller scroller, Vec2 pixel, Vec2 notches, GdkModifierType modifiers);
