/* Offers the work that a crash left unsaved. */
#pragma once

#include "app/window/window.h"

/* Asks about each copy in turn, over `window`; does nothing when there is none. */
void recovery_offer(CaromWindow *window);
