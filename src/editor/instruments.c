/* The tools that place rulers, protractors, tracers, meters, dials, notes and images. */
#include "config.h"

#include "editor/instruments.h"

#include "editor/feedback.h"
#include "editor/objects.h"
#include "editor/pick.h"
#include "editor/tool.h"
#include "scene/path.h"
#include "scene/poses.h"

#include <glib/gi18n-lib.h>

enum {
    NOTE_PIXELS = 16,
    IMAGE_PIXELS = 200,
    PLACARD_OFFSET_PIXELS = 30,
};

static bool is_placing(const Tool *tool, const char *kind)
{
    return g_str_equal(tool_get_choice(tool, OPTION_MEASURE_KIND), kind);
}

static void attach(const Scene *draft, Attachment end, char **owner, Vec2 *anchor)
{
    *owner = g_strdup(end.id);
    *anchor = pose_unapply(scene_pose_of(draft, end.id), end.point);
}

static Attachment end_at(const Tool *tool, const Scene *draft, Vec2 point)
{
    return attachment_at(draft, pick_body(tool->document, point), point);
}

static void add_ruler(const Tool *tool, Scene *draft)
{
    Gauge *ruler = &build_object(draft, "ruler", "ruler")->gauge;
    attach(draft, end_at(tool, draft, tool->from.point), &ruler->a, &ruler->anchor_a);
    attach(draft, end_at(tool, draft, tool_aim(tool, tool->from.point)), &ruler->b, &ruler->anchor_b);
    build_commit(tool->document, draft, _("Add Ruler"));
}

/* It measures from the level on the side that was dragged to, or from the plumb line to a hanging thing. */
static void add_protractor(const Tool *tool, Scene *draft)
{
    Attachment end = end_at(tool, draft, tool_aim(tool, tool->from.point));
    Vec2 arm = vec2_sub(end.point, tool->from.point);
    Vec2 base = end.id && arm.y < 0 && object_is_dynamic(scene_find(draft, end.id))
                    ? vec2(0, -1)
                    : vec2(copysign(1, arm.x), 0);
    Gauge *protractor = &build_object(draft, "protractor", "protractor")->gauge;
    protractor->vertex = tool->from.point;
    protractor->anchor_a = vec2_add_scaled(tool->from.point, base, vec2_length(arm));
    attach(draft, end, &protractor->b, &protractor->anchor_b);
    build_commit(tool->document, draft, _("Add Protractor"));
}

void instrument_add_tracer(Scene *draft, Attachment end)
{
    Tracer *tracer = &build_object(draft, "tracer", "tracer")->tracer;
    attach(draft, end, &tracer->follows, &tracer->anchor);
}

static void add_tracer(const Tool *tool, Scene *draft)
{
    Attachment end = end_at(tool, draft, tool->from.point);
    if (!end.id) {
        carom_document_notify_user(tool->document, _("Click on a body or particle to trace its path"));
        return;
    }
    instrument_add_tracer(draft, end);
    build_commit(tool->document, draft, _("Add Tracer"));
}

/* What was pressed, or else the world. */
static const Object *find_subject(const Tool *tool, const Scene *draft)
{
    const Object *picked = pick_object(tool->document, tool->pressed.point).object;
    const Object *object = picked ? scene_find(draft, picked->id) : NULL;
    bool physical =
        object && (object_start(object) || object->class == OBJECT_JOINT || object->class == OBJECT_AREA);
    return physical ? object : scene_world(draft);
}

static Vec2 placard_position(const Tool *tool, const Object *subject)
{
    double offset =
        tool->dragged || subject->class == OBJECT_WORLD ? 0 : tool_pixels(tool, PLACARD_OFFSET_PIXELS);
    return vec2_add(tool->to.point, vec2(offset, 2 * offset));
}

static void commit_and_ask(const Tool *tool, Scene *draft, const Object *object, const char *name,
                           const char *key)
{
    if (build_commit(tool->document, draft, name))
        carom_document_ask_for_input(tool->document, object->id, key);
}

static void add_meter(const Tool *tool, Scene *draft)
{
    const Object *subject = find_subject(tool, draft);
    const char *value = object_start(subject) ? "speed" : subject->class == OBJECT_JOINT ? "force" : "energy";
    Object *meter = build_object(draft, "meter", "meter");
    meter->meter.position = placard_position(tool, subject);
    build_set(meter, "value", g_variant_new_take_string(g_strconcat(subject->id, ".", value, NULL)));
    commit_and_ask(tool, draft, meter, _("Add Meter"), "value");
}

/* The first of the properties that people most like to play with that the subject has. */
static bool find_dial_path(const Object *subject, Path *path, const char **key)
{
    static const char *const keys[] = {"gravity.y", "stiffness",   "constant", "motor_speed",
                                       "energy",    "restitution", "length",   "breaking_force"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        *key = keys[i];
        if (path_resolve_in(subject, keys[i], path, NULL))
            return true;
    }
    return false;
}

static void add_dial(const Tool *tool, Scene *draft)
{
    const Object *subject = find_subject(tool, draft);
    Path path;
    const char *key;
    if (!find_dial_path(subject, &path, &key)) {
        subject = scene_world(draft);
        find_dial_path(subject, &path, &key);
    }
    double value = 0;
    path_get_number(&path, &value);
    Object *object = build_object(draft, "dial", "dial");
    Dial *dial = &object->dial;
    dial->position = placard_position(tool, subject);
    dial->low = path.property->slider_low;
    dial->high = path.property->slider_high;
    if (dial->low >= dial->high || value < dial->low || value > dial->high) {
        double far = value != 0 ? round_to_two_digits(2 * fabs(value)) : 10;
        dial->low = value < 0 ? -far : 0;
        dial->high = value < 0 ? 0 : far;
    }
    build_set(object, "value", g_variant_new_take_string(g_strconcat(subject->id, ".", key, NULL)));
    commit_and_ask(tool, draft, object, _("Add Dial"), "value");
}

static void measure_release(Tool *tool)
{
    g_autoptr(Scene) draft = carom_document_draft(tool->document);
    if (is_placing(tool, "tracer"))
        add_tracer(tool, draft);
    else if (is_placing(tool, "meter"))
        add_meter(tool, draft);
    else if (is_placing(tool, "dial"))
        add_dial(tool, draft);
    else if (tool->dragged)
        (is_placing(tool, "ruler") ? add_ruler : add_protractor)(tool, draft);
}

static void measure_draw(const Tool *tool, const Painter *painter)
{
    if (!tool->dragged)
        return;
    Vec2 to = tool_aim(tool, tool->from.point);
    paint_world_line(painter, tool->from.point, to, accent_pen(painter, LINE_DASHED));
    g_autofree char *span = describe_span(vec2_sub(to, tool->from.point));
    if (is_placing(tool, "ruler") || is_placing(tool, "protractor"))
        paint_readout(painter, tool->pointer.point, span);
}

static const char *measure_hint(const Tool *tool)
{
    if (is_placing(tool, "ruler"))
        return _("Drag between two points · An end that is on a body moves with it");
    if (is_placing(tool, "protractor"))
        return _("Drag from the corner along the line to measure · An end that is on a body moves with it");
    if (is_placing(tool, "tracer"))
        return _("Click on a body or particle to trace its path");
    return _("Drag from an object to where its panel should stand, or click empty space for the world");
}

const ToolClass measure_tool = {
    .size = sizeof(Tool),
    .release = measure_release,
    .draw = measure_draw,
    .hint = measure_hint,
    .snaps = true,
    .hovers = true,
};

static void note_release(Tool *tool)
{
    const Object *under = pick_object(tool->document, tool->pressed.point).object;
    if (under && under->class == OBJECT_NOTE) {
        g_autofree char *id = g_strdup(under->id);
        carom_document_select_one(tool->document, id);
        carom_document_ask_for_input(tool->document, id, "text");
        return;
    }
    g_autoptr(Scene) draft = carom_document_draft(tool->document);
    Object *note = build_object(draft, "note", "note");
    note->note.position = vec2(fmin(tool->from.point.x, tool->to.point.x), tool->from.point.y);
    note->note.text_size = round_to_two_digits(tool_pixels(tool, NOTE_PIXELS));
    note->note.width = tool->dragged ? fabs(tool->to.point.x - tool->from.point.x) : 0;
    build_set(note, "text", g_variant_new_string(_("Note")));
    commit_and_ask(tool, draft, note, _("Add Note"), "text");
}

static void note_draw(const Tool *tool, const Painter *painter)
{
    if (!tool->dragged)
        return;
    Vec2 corner = vec2(tool->to.point.x, tool->from.point.y - tool_pixels(tool, NOTE_PIXELS));
    path_box(painter, aabb_include((Aabb){tool->from.point, tool->from.point}, corner));
    paint_preview(painter);
}

static const char *note_hint(const Tool *tool)
{
    return _("Click to write a note, or drag out the width at which its lines wrap");
}

static const char *note_cursor(const Tool *tool)
{
    return "text";
}

const ToolClass note_tool = {
    .size = sizeof(Tool),
    .release = note_release,
    .draw = note_draw,
    .hint = note_hint,
    .cursor = note_cursor,
    .snaps = true,
};

void instrument_add_image(CaromDocument *document, const char *path, Vec2 point)
{
    if (!g_utf8_validate(path, -1, NULL)) {
        carom_document_notify_user(document,
                                   _("A scene cannot name this file, as its name is not UTF-8. Rename it."));
        return;
    }
    g_autoptr(Scene) draft = carom_document_draft(document);
    Attachment end = attachment_at(draft, pick_body(document, point), point);
    Image *image = &build_object(draft, "image", "image")->image;
    g_free(image->file);
    image->file = g_strdup(path);
    image->height = round_to_two_digits(IMAGE_PIXELS / carom_document_get_camera(document)->scale);
    attach(draft, end, &image->follows, &image->position);
    const Object *body = scene_find(draft, end.id);
    Aabb bounds = body ? object_local_bounds(body) : AABB_EMPTY;
    if (!aabb_is_empty(bounds) && aabb_size(bounds).y > 0) {
        image->position = aabb_center(bounds);
        image->height = aabb_size(bounds).y;
    }
    build_commit(document, draft, _("Add Image"));
}

static void image_release(Tool *tool)
{
    g_signal_emit_by_name(carom_document_get_toolbox(tool->document), "image-wanted");
}

static const char *image_hint(const Tool *tool)
{
    return _("Click to choose a picture · On a body, the picture covers it and moves with it");
}

const ToolClass image_tool = {
    .size = sizeof(Tool),
    .release = image_release,
    .hint = image_hint,
    .hovers = true,
};
