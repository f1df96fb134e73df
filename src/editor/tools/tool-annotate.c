/* The tools that place notes and images. */
#include "config.h"

#include "editor/document/objects.h"
#include "editor/document/rounding.h"
#include "editor/operations/build.h"
#include "editor/operations/pick.h"
#include "editor/tools/feedback.h"
#include "editor/tools/tool.h"
#include "editor/tools/toolbox.h"

#include <glib/gi18n-lib.h>

enum {
    NOTE_PIXELS = 16,
};

static void note_release(Tool *tool)
{
    const Object *under = pick_object(tool->document, tool->pressed.point).object;
    if (object_as_note(under)) {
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
    tool_commit_and_ask(tool, draft, note, _("Add Note"), "text");
}

static void note_draw(const Tool *tool, const Painter *painter)
{
    if (!tool->dragged)
        return;
    Vec2 corner = vec2(tool->to.point.x, tool->from.point.y - tool_pixels(tool, NOTE_PIXELS));
    path_box(painter, aabb_between(tool->from.point, corner));
    paint_preview(painter);
}

static const char *note_hint(const Tool *tool)
{
    return _("Click to write a note, or drag out the width at which its lines wrap · Escape ends the typing");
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
