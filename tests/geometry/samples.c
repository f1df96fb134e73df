/* Convex shapes for tests, chosen and random. */
#include "samples.h"

Convex sample_convex(const Sample *sample)
{
    return (Convex){sample->points, sample->normals, sample->count, sample->radius};
}

static void finish(Sample *sample, int count, double radius)
{
    sample->count = count;
    sample->radius = radius;
    convex_compute_normals(sample->points, count, sample->normals);
}

void sample_circle(Sample *sample, double radius)
{
    sample->points[0] = vec2(0, 0);
    finish(sample, 1, radius);
}

void sample_capsule(Sample *sample, double length, double radius)
{
    sample->points[0] = vec2(-length / 2, 0);
    sample->points[1] = vec2(length / 2, 0);
    finish(sample, 2, radius);
}

void sample_box(Sample *sample, double width, double height)
{
    for (int i = 0; i < 4; i++)
        sample->points[i] =
            vec2(i == 1 || i == 2 ? width / 2 : -width / 2, i >= 2 ? height / 2 : -height / 2);
    finish(sample, 4, 0);
}

void sample_regular(Sample *sample, int sides, double radius)
{
    for (int i = 0; i < sides; i++)
        sample->points[i] = rotation_apply(rotation_from_angle(2 * G_PI * i / sides), vec2(radius, 0));
    finish(sample, sides, 0);
}

void sample_polygon(Sample *sample, GRand *random, int corners, double size)
{
    double width = size * g_rand_double_range(random, 0.3, 1);
    double height = size * (g_rand_int_range(random, 0, 10) ? g_rand_double_range(random, 0.3, 1) : 1e-3);
    Vec2 center = random_point(random, size / 4);
    for (int i = 0; i < corners; i++) {
        Rotation turn = rotation_from_angle(2 * G_PI * (i + g_rand_double_range(random, 0, 0.95)) / corners);
        sample->points[i] = vec2_add(center, vec2(width * turn.c, height * turn.s));
    }
    finish(sample, corners, 0);
}

void sample_any(Sample *sample, GRand *random, double size)
{
    double first = size * g_rand_double_range(random, 0.2, 2),
           second = size * g_rand_double_range(random, 0.1, 1);
    int kind = g_rand_int_range(random, 0, 100);
    if (kind < 15)
        sample_circle(sample, kind < 3 ? 0 : second);
    else if (kind < 35)
        sample_capsule(sample, first, kind < 25 ? 0 : second);
    else if (kind < 55)
        sample_box(sample, first, second);
    else
        sample_polygon(sample, random, g_rand_int_range(random, 3, kind == 99 ? SAMPLE_MOST_CORNERS : 13),
                       size);
    if (kind >= 55 && kind < 60)
        sample->radius = second / 4;
}

void sample_on_grid(Sample *sample, GRand *random)
{
    int kind = g_rand_int_range(random, 0, 8), first = g_rand_int_range(random, 1, 4);
    if (kind == 0)
        sample_circle(sample, first - 1);
    else if (kind <= 2)
        sample_capsule(sample, 2 * first, kind - 1);
    else if (kind == 3)
        sample_regular(sample, 2 + 2 * first, 2);
    else
        sample_box(sample, 2 * first, 2 * g_rand_int_range(random, 1, 3));
}

Pose pose_on_grid(GRand *random)
{
    int x = g_rand_int_range(random, -2, 3), y = g_rand_int_range(random, -2, 3);
    return pose_make(vec2(x, y), G_PI_2 * MAX(g_rand_int_range(random, -3, 4), 0));
}

Vec2 random_point(GRand *random, double reach)
{
    double x = g_rand_double_range(random, -reach, reach);
    return vec2(x, g_rand_double_range(random, -reach, reach));
}

Pose random_pose(GRand *random, double reach)
{
    Vec2 position = random_point(random, reach);
    return pose_make(position, g_rand_double_range(random, -G_PI, G_PI));
}
