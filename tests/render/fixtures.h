/* Scenes and pictures for the tests of the renderer. */
#pragma once

#include "render/frame/renderer.h"
#include "render/paint/pictures.h"

/* `objects` is the inside of a scene's list, with ' for ". */
Scene *scene_of(const char *objects);

/* One of every kind of object. */
Scene *scene_of_everything(void);

/* On a new image of the camera's size. `renderer` may be NULL. */
cairo_surface_t *picture_of(Renderer *renderer, const Frame *frame, Camera camera, Layers layers);

/* 0xrrggbb. */
uint32_t pixel_at(cairo_surface_t *picture, Vec2 pixel);

/* How many pixels differ by more than `tolerance`, out of 255, in some channel. */
int count_differences(cairo_surface_t *a, cairo_surface_t *b, int tolerance);
