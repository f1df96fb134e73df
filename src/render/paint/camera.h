/* The mapping between the world (metres, y up) and a picture (pixels from the top left, y down). */
#pragma once

#include "geometry/aabb.h"

typedef struct {
    Vec2 center;  /* the world point in the middle of the picture */
    double scale; /* pixels a metre */
    int width, height;
} Camera;

/* Shows about ten metres around the origin. */
Camera camera_make(int width, int height);

static inline Vec2 camera_to_screen(const Camera *camera, Vec2 point)
{
    return vec2(0.5 * camera->width + (point.x - camera->center.x) * camera->scale,
                0.5 * camera->height - (point.y - camera->center.y) * camera->scale);
}

static inline Vec2 camera_to_world(const Camera *camera, Vec2 pixel)
{
    return vec2(camera->center.x + (pixel.x - 0.5 * camera->width) / camera->scale,
                camera->center.y - (pixel.y - 0.5 * camera->height) / camera->scale);
}

/* The same direction and length in the other frame, either way. */
static inline Vec2 camera_flip(Vec2 direction)
{
    return vec2(direction.x, -direction.y);
}

bool camera_equal(const Camera *a, const Camera *b);

/* The part of the world in the picture, and `margin` pixels around it. */
Aabb camera_view(const Camera *camera, double margin);

/* Moves the world with the pointer, by so many pixels. */
void camera_pan(Camera *camera, Vec2 pixels);

/* Magnifies, and keeps the world point under `pixel` where it is. */
void camera_zoom_at(Camera *camera, Vec2 pixel, double factor);

/* Shows all of `box`, as large as it will go. An empty box, or a point, gets about ten metres. */
void camera_show(Camera *camera, Aabb box);

/* The same with a margin. */
void camera_fit(Camera *camera, Aabb box);

/* Metres between the grid's finest visible lines: 1 or 5 times a power of ten. Snap to this. */
double camera_grid_spacing(const Camera *camera);
