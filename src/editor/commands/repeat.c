/* Repeat: copies of the selection in a grid or a ring. */
#include "config.h"

#include "editor/commands/repeat.h"

#include "editor/document/objects.h"
#include "editor/operations/arrange.h"
#include "editor/operations/build.h"
#include "editor/operations/grouping.h"
#include "scene/limits.h"
#include "scene/nesting.h"
#include "scene/references.h"

#include <glib/gi18n-lib.h>

static Transform place_in_grid(const Repetition *grid, Aabb box, int index)
{
    int row = index / grid->columns, column = index % grid->columns;
    double stagger = grid->pattern == REPEAT_STAGGERED && row % 2 == 1 ? 0.5 : 0;
    Vec2 pitch = vec2_add(aabb_size(box), vec2(grid->gap, grid->gap));
    return transform_shifting(vec2((column + stagger) * pitch.x, row * pitch.y));
}

static Transform place_on_circle(const Repetition *circle, Aabb box, int index)
{
    bool is_whole = fabs(circle->arc) > 2 * G_PI - 1e-9;
    Transform turn = TRANSFORM_NONE;
    turn.frame.position = vec2_sub(aabb_center(box), vec2(0, circle->radius));
    turn.turn = remainder(circle->arc * index / (is_whole ? circle->count : circle->count - 1), 2 * G_PI);
    return circle->turns
               ? turn
               : transform_shifting(vec2_sub(transform_point(&turn, aabb_center(box)), aabb_center(box)));
}

void command_repeat(CaromDocument *document, const Repetition *repetition)
{
    carom_document_cancel_tool(document);
    const char *const *ids = carom_document_get_selection(document);
    Aabb box = bounds_of(carom_document_get_simulation(document), ids);
    g_autoptr(Scene) draft = carom_document_draft(document);
    g_autoptr(Scene) fragment = scene_extract_in_place(draft, ids);
    if (aabb_is_empty(box) || scene_count(fragment) == 0)
        return;
    bool is_round = repetition->pattern == REPEAT_CIRCLE;
    double count = is_round ? repetition->count : (double)repetition->columns * repetition->rows;
    double total = scene_count(draft) + (count - 1) * scene_count(fragment);
    g_autoptr(GError) error = NULL;
    if (!scene_count_check((size_t)CLAMP(total, 0, MAX_OBJECTS + 1), &error)) {
        carom_document_notify_user(document, error->message);
        return;
    }
    g_auto(GStrv) originals = scene_dup_with_attachments(draft, ids);
    g_autoptr(Selection) all = selection_new((const char *const *)originals);
    int first_copy = scene_count(draft);
    for (int i = 1; i < count; i++) {
        g_autoptr(Scene) copy = scene_copy(fragment);
        Transform place = (is_round ? place_on_circle : place_in_grid)(repetition, box, i);
        transform_scene(copy, &place);
        g_strfreev(scene_paste(draft, copy));
    }
    group_adopt_additions(document, draft, ids);
    for (int i = first_copy; i < scene_count(draft); i++)
        selection_add(all, scene_object(draft, i)->id);
    g_autoptr(GPtrArray) outermost = scene_list_outermost(draft, selection_ids(all));
    if (build_commit(document, draft, _("Repeat")))
        carom_document_select(document, (const char *const *)outermost->pdata);
}
