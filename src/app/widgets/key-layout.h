/* Lets keys that are named by Latin letters work under a Cyrillic, Greek, Hebrew or any other layout. */
#pragma once

#include <gtk/gtk.h>

/* Under a Latin layout, the key that the event gives. Under any other, the unshifted key in that place on
 * the user's first Latin layout, or on a US keyboard if the user has none. */
guint key_layout_latin_keyval(GdkEvent *event);

/* Offers a key that nothing took to the shortcuts again, by its Latin name. Call this before adding the
 * window's shortcuts, since the last controller added runs first. */
void key_layout_attach(GtkWindow *window);
