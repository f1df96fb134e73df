/* Running sums of area and its moments about the origin, for regions bounded by edges and arcs. */
#pragma once

#include "geometry/mass.h"

typedef struct {
    double area;
    Vec2 first;
    double second;
} Moments;

/* Adds the signed triangle between the origin and an edge. Round a closed outline these sum to its inside. */
static inline void moments_add_edge(Moments *sum, Vec2 from, Vec2 to)
{
    double area = vec2_cross(from, to) / 2;
    sum->area += area;
    sum->first = vec2_add_scaled(sum->first, vec2_add(from, to), area * (1.0 / 3));
    sum->second += area * (1.0 / 6) * (vec2_dot(from, from) + vec2_dot(from, to) + vec2_dot(to, to));
}

/* Adds what lies between the chord and an anticlockwise arc of at most a half turn. */
void moments_add_bulge(Moments *sum, Vec2 from, Vec2 to, Vec2 center, double radius);

/* `frame` is the pose in which the sums were taken. */
Patch moments_to_patch(Moments sum, Pose frame);
