/* What GJK and EPA cost for a pair, and how the work on an outline grows with its points. */
#include "usage.h"

#include "collision/separation.h"
#include "collision/trace.h"
#include "geometry/mass.h"
#include "geometry/outline.h"
#include "geometry/shape.h"
#include "samples.h"

#include <stdio.h>

enum {
    POSES = 1000,
    ROUNDS = 200,
};

/* Keeps the compiler from dropping work whose result is unused. */
static volatile double sink;

static void scatter(Pose *poses, double distance)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < POSES; i++) {
        poses[i] = random_pose(random, 1);
        poses[i].position = vec2_scale(vec2_unit_or(poses[i].position, vec2(1, 0)), distance);
    }
}

static double time_separation(const Convex *shape, double distance, Trace *trace)
{
    Pose poses[POSES];
    scatter(poses, distance);
    double start = cpu_seconds();
    for (int i = 0; i < POSES * ROUNDS; i++)
        sink = separation_find(shape, POSE_IDENTITY, shape, poses[i % POSES], 30, trace).distance;
    return (cpu_seconds() - start) * 1e9 / (POSES * ROUNDS);
}

static double time_overlap(const Convex *shape, double distance)
{
    Sample pond;
    sample_box(&pond, 8, 8);
    Convex region = sample_convex(&pond);
    Pose poses[POSES];
    scatter(poses, distance);
    double start = cpu_seconds();
    for (int i = 0; i < POSES * ROUNDS; i++)
        sink = overlap_of_convex(shape, poses[i % POSES], &region, POSE_IDENTITY, vec2(1, 0)).patch.area;
    return (cpu_seconds() - start) * 1e9 / (POSES * ROUNDS);
}

static void report_shape(const char *name, const Sample *sample)
{
    g_autoptr(Trace) trace = trace_new();
    Convex shape = sample_convex(sample);
    printf("%-10s %8.0f %8.0f %8.0f %8.0f %8.0f\n", name, time_separation(&shape, 2.1, NULL),
           time_separation(&shape, 1.2, NULL), time_separation(&shape, 1.2, trace), time_overlap(&shape, 1),
           time_overlap(&shape, 4.2));
}

/* A spiral band, whose edges crowd one another more than those of anything drawn by hand. */
static void report_outline(int count)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(Vec2));
    for (int i = 0; i < count; i++) {
        double turns = 20.0 * MIN(i, count - 1 - i) / count;
        Vec2 point =
            rotation_apply(rotation_from_angle(2 * G_PI * turns), vec2(turns + (2 * i < count ? 1.5 : 1), 0));
        g_array_append_val(points, point);
    }
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Vec2));
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(int));
    double start = cpu_seconds();
    sink = outline_check(&g_array_index(points, Vec2, 0), count, NULL);
    double checked = cpu_seconds();
    shape_append_parts(&(Shape){.kind = SHAPE_POLYGON, .points = points}, corners, counts);
    printf("%-10d %8.1f %8.1f %8u\n", count, 1e3 * (checked - start), 1e3 * (cpu_seconds() - checked),
           counts->len);
}

int main(void)
{
    Sample sample;
    printf("%-10s %8s %8s %8s %8s %8s\n", "ns a call", "apart", "deep", "traced", "in area", "on edge");
    sample_circle(&sample, 1);
    report_shape("circle", &sample);
    sample_regular(&sample, 4, 1);
    report_shape("box", &sample);
    sample_regular(&sample, 32, 1);
    report_shape("32 sides", &sample);

    printf("\n%-10s %8s %8s %8s\n", "points", "check ms", "cut ms", "parts");
    report_outline(1000);
    report_outline(10000);
    return 0;
}
