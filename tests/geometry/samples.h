/* Convex shapes for tests, chosen and random. */
#pragma once

#include "geometry/convex.h"

enum {
    SAMPLE_MOST_CORNERS = 200
};

/* It holds its own arrays, so take sample_convex() only of one that stays where it is. */
typedef struct {
    Vec2 points[SAMPLE_MOST_CORNERS];
    Vec2 normals[SAMPLE_MOST_CORNERS];
    int count;
    double radius;
} Sample;

Convex sample_convex(const Sample *sample);

void sample_circle(Sample *sample, double radius);
void sample_capsule(Sample *sample, double length, double radius);
void sample_box(Sample *sample, double width, double height);
void sample_regular(Sample *sample, int sides, double radius);

/* Corners at uneven angles round an ellipse, about `size` across. */
void sample_polygon(Sample *sample, GRand *random, int corners, double size);

/* Any kind, points, segments and rounded polygons included. */
void sample_any(Sample *sample, GRand *random, double size);

/* Whole-number sizes, so that edges and corners often coincide. */
void sample_on_grid(Sample *sample, GRand *random);
Pose pose_on_grid(GRand *random);

Vec2 random_point(GRand *random, double reach);
Pose random_pose(GRand *random, double reach);

#define assert_near_point(actual, expected, tolerance) \
    g_assert_cmpfloat(vec2_distance(actual, expected), <=, tolerance)
