/* Moves and turns the selection by keys. */
#include "config.h"

#include "editor/tools/nudge.h"

#include "editor/document/rounding.h"
#include "editor/operations/arrange.h"

#include <glib/gi18n-lib.h>

bool nudge_selection(const Tool *tool, ToolKey key, bool far)
{
    static const struct {
        Vec2 shift;
        double turn;
    } nudges[] = {
        [TOOL_KEY_LEFT] = {{-1, 0}}, [TOOL_KEY_RIGHT] = {{1, 0}},      [TOOL_KEY_UP] = {{0, 1}},
        [TOOL_KEY_DOWN] = {{0, -1}}, [TOOL_KEY_PAGE_UP] = {.turn = 1}, [TOOL_KEY_PAGE_DOWN] = {.turn = -1},
    };
    CaromDocument *document = tool->document;
    if (key < TOOL_KEY_LEFT || key > TOOL_KEY_PAGE_DOWN || carom_document_count_selected(document) == 0)
        return false;
    const Camera *camera = carom_document_get_camera(document);
    bool on_grid = tool_snap_targets(tool) & SNAP_TO_GRID;
    double step =
        on_grid ? camera_grid_spacing(camera) : round_to_resolution(1 / camera->scale, 1 / camera->scale);
    Transform nudge = nudges[key].turn != 0 ? arrange_about_selection(document) : TRANSFORM_NONE;
    nudge.shift = vec2_scale(nudges[key].shift, far ? 10 * step : step);
    nudge.turn = nudges[key].turn * (far ? 15 : 1) * G_PI / 180;

    const char *const *ids = carom_document_get_selection(document);
    g_autoptr(Scene) draft = carom_document_draft(document);
    arrange_transform(document, draft, &nudge);
    g_autofree char *gesture =
        g_strdup_printf("nudge %s at %d", ids[0], timeline_position(carom_document_get_timeline(document)));
    carom_document_commit(document, draft, _("Nudge"), gesture, NULL);
    return true;
}
