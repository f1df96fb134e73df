/* What a frame may show besides the scene's objects. */
#pragma once

typedef enum {
    LAYER_BACKGROUND = 1 << 0,
    LAYER_GRID = 1 << 1,
    LAYER_SCALE_BAR = 1 << 2,
    LAYER_LEGENDS = 1 << 3, /* of the scene's keys (top left) and of the overlays */
    LAYER_TRAILS = 1 << 4,
    LAYER_ONION_SKIN = 1 << 5,
    LAYER_PERFORMANCE = 1 << 6,
    LAYERS_USUAL = LAYER_BACKGROUND | LAYER_GRID | LAYER_SCALE_BAR | LAYER_LEGENDS,
} Layers;
