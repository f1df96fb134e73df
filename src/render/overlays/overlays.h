/* Debug overlays: which are on, and drawing them over a frame. They only ever read the simulation. */
#pragma once

#include "render/paint/painter.h"
#include "simulation/inspection/inspection.h"

/* In the order of drawing. */
typedef enum {
    OVERLAY_FIELDS,
    OVERLAY_SLEEP,
    OVERLAY_ISLANDS,
    OVERLAY_STRAIN,
    OVERLAY_TREE,
    OVERLAY_AABB,
    OVERLAY_PAIRS,
    OVERLAY_MINKOWSKI,
    OVERLAY_EPA,
    OVERLAY_GJK,
    OVERLAY_MTV,
    OVERLAY_NORMALS,
    OVERLAY_IMPULSES,
    OVERLAY_CONTACTS,
    OVERLAY_VELOCITIES,
    OVERLAY_FORCES,
    OVERLAY_CENTERS,
    OVERLAY_IDS,
    OVERLAY_COUNT,
} Overlay;

/* As typed after --overlay. */
const char *overlay_name(Overlay overlay);

/* Both are translated. */
const char *overlay_label(Overlay overlay);
const char *overlay_description(Overlay overlay);

#define OVERLAY_SMALLEST_SIZE 0.5
#define OVERLAY_LARGEST_SIZE 4.0

/* The pair that is being stepped through, which the Collision panel keeps up to date. */
typedef struct {
    bool shown;
    const Inspection *inspection; /* borrowed; NULL while no pair is chosen */
    int stage;                    /* see inspection_stage() */
    PiecePair pieces;             /* the contact that was last clicked */
} OverlayFocus;

/* A plain value. Start from OVERLAYS_NONE, and clear `focus` in a copy that is kept. */
typedef struct Overlays {
    bool shown[OVERLAY_COUNT];
    bool logged[OVERLAY_COUNT];
    double line_size, point_size; /* factors on the usual sizes */
    bool selection_only;
    bool legend;
    OverlayFocus focus;
} Overlays;

#define OVERLAYS_NONE ((Overlays){.line_size = 1, .point_size = 1, .legend = true})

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
