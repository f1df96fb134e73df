/* Moving, lining up, mirroring, repeating and stacking the selection. */
#include "config.h"

#include "editor/operations/arrange.h"

#include "editor/document/objects.h"
#include "editor/operations/linkage.h"
#include "render/objects/extent.h"
#include "scene/references.h"

#include <glib/gi18n-lib.h>

/* At the start the joints are made to fit, which is building. Later they belong to the run. */
static JointCare joint_care_for(CaromDocument *document)
{
    return timeline_position(carom_document_get_timeline(document)) == 0 ? JOINTS_REFIT : JOINTS_STRAIN;
}

/* While it plays, the run itself pulls the rest along. */
static void ease_strain(CaromDocument *document, Scene *draft, const Scene *before, const Vec2 *grip)
{
    if (!carom_clock_get_playing(carom_document_get_clock(document)))
        linkage_follow(draft, before, carom_document_get_simulation(document), grip);
}

static void transform_selection(CaromDocument *document, Scene *draft, const Transform *transform,
                                JointCare care, const Vec2 *grip)
{
    g_autoptr(Scene) before = scene_copy(draft);
    transform_objects(draft, carom_document_get_selection(document), transform, care);
    if (care == JOINTS_STRAIN && vec2_equal(transform->scale, vec2(1, 1)))
        ease_strain(document, draft, before, grip);
}

void arrange_transform(CaromDocument *document, Scene *draft, const Transform *transform)
{
    transform_selection(document, draft, transform, joint_care_for(document), NULL);
}

void arrange_drag(CaromDocument *document, Scene *draft, const Transform *move, Vec2 grip, bool keeps_joints)
{
    transform_selection(document, draft, move, keeps_joints ? JOINTS_STRAIN : joint_care_for(document),
                        &grip);
}

void arrange_mend_joints(CaromDocument *document, Scene *draft, const Scene *before)
{
    if (joint_care_for(document) == JOINTS_REFIT)
        refit_joints(draft, before);
    else
        ease_strain(document, draft, before, NULL);
}

static void shift_selection(CaromDocument *document, Scene *draft, const GArray *shifts)
{
    g_autoptr(Scene) before = scene_copy(draft);
    shift_objects(draft, shifts);
    arrange_mend_joints(document, draft, before);
}

/* An object's extent along an axis. */
typedef struct {
    const char *id;
    double low, high;
} Span;

/* Joints are not lined up: they go with their bodies. */
static GArray *find_spans(CaromDocument *document, Vec2 axis)
{
    const Simulation *frame = carom_document_get_simulation(document);
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    for (const char *const *id = carom_document_get_selection(document); *id; id++) {
        const Object *object = scene_find(simulation_scene(frame), *id);
        if (!object || !object_has_place(object) || object->class == OBJECT_JOINT)
            continue;
        Aabb box = shown_bounds(frame, object);
        if (!aabb_is_empty(box))
            g_array_append_val(spans, ((Span){*id, vec2_dot(box.low, axis), vec2_dot(box.high, axis)}));
    }
    return spans;
}

static Span whole_span(const GArray *spans)
{
    Span whole = {NULL, INFINITY, -INFINITY};
    for (guint i = 0; i < spans->len; i++) {
        whole.low = fmin(whole.low, g_array_index(spans, Span, i).low);
        whole.high = fmax(whole.high, g_array_index(spans, Span, i).high);
    }
    return whole;
}

static double span_edge(Span span, int edge)
{
    return edge < 0 ? span.low : edge > 0 ? span.high : 0.5 * (span.low + span.high);
}

void arrange_align(CaromDocument *document, Scene *draft, Vec2 axis, int edge)
{
    g_autoptr(GArray) spans = find_spans(document, axis);
    g_autoptr(GArray) shifts = g_array_new(FALSE, FALSE, sizeof(Shift));
    double line = span_edge(whole_span(spans), edge);
    for (guint i = 0; i < spans->len; i++) {
        Span span = g_array_index(spans, Span, i);
        g_array_append_val(shifts, ((Shift){span.id, vec2_scale(axis, line - span_edge(span, edge))}));
    }
    shift_selection(document, draft, shifts);
}

static int compare_middles(const void *a, const void *b)
{
    double difference = span_edge(*(const Span *)a, 0) - span_edge(*(const Span *)b, 0);
    return (difference > 0) - (difference < 0);
}

void arrange_distribute(CaromDocument *document, Scene *draft, Vec2 axis)
{
    g_autoptr(GArray) spans = find_spans(document, axis);
    g_array_sort(spans, compare_middles);
    Span whole = whole_span(spans);
    double room = whole.high - whole.low;
    for (guint i = 0; i < spans->len; i++)
        room -= g_array_index(spans, Span, i).high - g_array_index(spans, Span, i).low;

    g_autoptr(GArray) shifts = g_array_new(FALSE, FALSE, sizeof(Shift));
    double next = whole.low;
    for (guint i = 0; i < spans->len; i++) {
        Span span = g_array_index(spans, Span, i);
        g_array_append_val(shifts, ((Shift){span.id, vec2_scale(axis, next - span.low)}));
        next += span.high - span.low + room / MAX(spans->len - 1, 1);
    }
    shift_selection(document, draft, shifts);
}

Transform arrange_about_selection(CaromDocument *document)
{
    Aabb box = bounds_of(carom_document_get_simulation(document), carom_document_get_selection(document));
    Transform transform = TRANSFORM_NONE;
    if (!aabb_is_empty(box))
        transform.frame.position = aabb_center(box);
    return transform;
}

void arrange_mirror(CaromDocument *document, Scene *draft, Vec2 axis)
{
    Transform mirror = arrange_about_selection(document);
    mirror.scale = vec2_add_scaled(mirror.scale, axis, -2);
    arrange_transform(document, draft, &mirror);
}

/* Walking away from the end that they move to, each selected id sinks through the others before it. */
void arrange_stack(CaromDocument *document, Scene *draft, int direction, bool fully)
{
    int count = scene_count(draft);
    g_autoptr(Scene) before = scene_copy(draft);
    g_autofree const char **order = g_new0(const char *, count + 1);
    int placed = 0;
    const char *passed = NULL;
    for (int pass = 0; pass < (fully ? 2 : 1); pass++) {
        for (int i = 0; i < count; i++) {
            const char *id = scene_object(before, direction > 0 ? count - 1 - i : i)->id;
            bool selected = carom_document_is_selected(document, id);
            if (fully && selected == (pass == 1))
                continue;
            if (!selected && passed)
                order[placed++] = passed;
            if (selected)
                order[placed++] = id;
            else
                passed = id;
        }
    }
    if (passed)
        order[placed++] = passed;
    for (int i = 0; direction > 0 && i < count / 2; i++) {
        const char *other = order[count - 1 - i];
        order[count - 1 - i] = order[i];
        order[i] = other;
    }
    scene_reorder(draft, order);
}

void arrange_add_copy(Scene *draft, const Scene *fragment, Vec2 shift)
{
    g_autoptr(Scene) copy = scene_copy(fragment);
    g_autoptr(Selection) all = selection_new(NULL);
    for (int i = 0; i < scene_count(copy); i++)
        selection_add(all, scene_object(copy, i)->id);
    Transform move = transform_shifting(shift);
    if (!vec2_equal(shift, vec2(0, 0)))
        transform_objects(copy, selection_ids(all), &move, JOINTS_REFIT);
    g_strfreev(scene_paste(draft, copy));
}
