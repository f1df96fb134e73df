/* The drawn path of a kinematic body. It is laid so that the body's origin is `travelled` metres along it,
 * and it does not turn with the body. */
#pragma once

#include "scene/object-data.h"

/* NULL unless it is a kinematic body with a path. */
const Course *object_course(const Object *object);

/* Of a round trip, unless it is taken once. */
double course_length(const Course *course);

/* A distance along it, brought within one round trip, or to an end where it is taken once. */
double course_wrap(const Course *course, double travelled);

typedef struct {
    Vec2 point; /* in the frame of the course's points */
    int leg;    /* from 1, and another for each straight part of a round trip */
} CoursePlace;

CoursePlace course_place(const Course *course, double travelled);

/* An array of Vec2: its points in the world, for a body whose origin is there. */
GArray *course_dup_points(const Course *course, Vec2 origin);
