/* Drawing the debug overlays over a frame. They only ever read the simulation. */
#pragma once

#include "render/overlays/settings.h"
#include "render/paint/painter.h"

/* As typed after --overlay. */
const char *overlay_name(Overlay overlay);

/* Both are translated. */
const char *overlay_label(Overlay overlay);
const char *overlay_description(Overlay overlay);

/* Turns on the overlay of this name, or every one for "all". The error names the nearest. */
bool overlays_show_named(Overlays *overlays, const char *name, GError **error);

/* Here and below, `selection` is a list of ids that ends with NULL, or is NULL. The legend goes in the
 * bottom right corner, if both `legend` and the overlays' own flag ask for it. */
void overlays_draw(const Painter *painter, const Simulation *simulation, const Overlays *overlays,
                   const char *const *selection, bool legend);

/* Writes the logged overlays as lines of text through GLib's logging, in the domain "Carom-NAME". */
void overlays_log(const Simulation *simulation, const Overlays *overlays, const char *const *selection);

/* Finds a drawn contact point within `radius` metres of `point`, and makes it the focus. `ids` receives its
 * two objects, borrowed from the simulation, for the caller to select. */
bool overlays_pick_contact(Overlays *overlays, const Simulation *simulation, const char *const *selection,
                           Vec2 point, double radius, const char *ids[2]);
