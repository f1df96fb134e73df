/* Finding places along a drawn path. */
#include "scene/course.h"

const Course *object_course(const Object *object)
{
    const Body *body = object_as_body(object);
    return body && body->parameters.motion == MOTION_KINEMATIC && body->course.points ? &body->course : NULL;
}

static int leg_count(const Course *course)
{
    int count = (int)course->points->len;
    return course->mode == COURSE_ONCE ? count - 1 : course->mode == COURSE_LOOP ? count : 2 * (count - 1);
}

/* Where a leg of the round trip starts. */
static Vec2 corner(const Course *course, int leg)
{
    int count = (int)course->points->len;
    return g_array_index(course->points, Vec2,
                         leg < count                   ? leg
                         : course->mode == COURSE_LOOP ? 0
                                                       : 2 * (count - 1) - leg);
}

double course_length(const Course *course)
{
    double length = 0;
    for (int leg = 0; leg < leg_count(course); leg++)
        length += vec2_distance(corner(course, leg), corner(course, leg + 1));
    return length;
}

double course_wrap(const Course *course, double travelled)
{
    double length = course_length(course);
    if (course->mode == COURSE_ONCE || length == 0)
        return CLAMP(travelled, 0, length);
    return fmod(travelled, length) + (travelled < 0 ? length : 0);
}

CoursePlace course_place(const Course *course, double travelled)
{
    if (course->mode == COURSE_ONCE && travelled < 0)
        return (CoursePlace){corner(course, 0), leg_count(course) + 2};
    double wanted = course_wrap(course, travelled), passed = 0;
    for (int leg = 0; leg < leg_count(course); leg++) {
        Vec2 from = corner(course, leg), to = corner(course, leg + 1);
        double length = vec2_distance(from, to);
        if (wanted < passed + length) {
            Vec2 heading = vec2_unit_or(vec2_sub(to, from), vec2(0, 0));
            return (CoursePlace){vec2_add_scaled(from, heading, wanted - passed), leg + 1};
        }
        passed += length;
    }
    return (CoursePlace){corner(course, leg_count(course)), leg_count(course) + 1};
}

GArray *course_dup_points(const Course *course, Vec2 origin)
{
    Vec2 shift = vec2_sub(origin, course_place(course, course->travelled).point);
    GArray *points = g_array_copy(course->points);
    for (guint i = 0; i < points->len; i++)
        g_array_index(points, Vec2, i) = vec2_add(g_array_index(points, Vec2, i), shift);
    return points;
}
