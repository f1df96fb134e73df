/* Giving a body a drawn path. */
#include "config.h"

#include "editor/operations/courses.h"

#include "editor/document/rounding.h"
#include "editor/operations/build.h"
#include "render/objects/extent.h"
#include "scene/course.h"

#include <glib/gi18n-lib.h>

GArray *course_dup_shown(const Simulation *frame, const Object *object)
{
    const Course *course = object_course(object);
    return course ? course_dup_points(course, shown_pose(frame, object).position) : NULL;
}

void course_lay(Object *body, const GArray *points, double travelled, double resolution)
{
    Course *course = &body->body.course;
    Vec2 first = g_array_index(points, Vec2, 0);
    g_clear_pointer(&course->points, g_array_unref);
    course->points = g_array_sized_new(FALSE, FALSE, sizeof(Vec2), points->len);
    for (guint i = 0; i < points->len; i++) {
        Vec2 point = vec2_round_to_resolution(vec2_sub(g_array_index(points, Vec2, i), first), resolution);
        g_array_append_val(course->points, point);
    }
    Vec2 origin = vec2_add(first, course_place(course, travelled).point);
    if (vec2_distance(origin, body->body.start.position) > resolution)
        body->body.start.position = origin;
}

void course_draw(CaromDocument *document, const char *id, const GArray *points, bool closed,
                 double resolution)
{
    g_autoptr(Scene) draft = carom_document_draft(document);
    if (!object_as_body(scene_find(draft, id)))
        return;
    Object *body = scene_alter(draft, id);
    Course *course = &body->body.course;
    body->body.parameters.motion = MOTION_KINEMATIC;
    course->travelled = 0;
    if (closed || course->mode == COURSE_LOOP)
        course->mode = closed ? COURSE_LOOP : COURSE_BACK_AND_FORTH;
    course_lay(body, points, 0, resolution);
    build_commit_in_place(document, draft, _("Draw Path"), (const char *[]){id, NULL});
}
