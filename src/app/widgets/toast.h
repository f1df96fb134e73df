/* A passing message at the foot of an overlay. A new one takes the place of the old at once.
 *
 * It stands in for AdwToastOverlay, which before libadwaita 1.3 uses freed memory when a toast is dismissed
 * while it still slides in. */
#pragma once

#include <adwaita.h>

#define CAROM_TYPE_TOAST (carom_toast_get_type())
G_DECLARE_FINAL_TYPE(CaromToast, carom_toast, CAROM, TOAST, AdwBin)

/* `message` is plain text. `button` and its `action` may be NULL. */
void carom_toast_show(CaromToast *self, const char *message, const char *button, const char *action);

/* Dismisses the message if its button stands for this action. */
void carom_toast_withdraw(CaromToast *self, const char *action);
