/* Moving, mirroring, repeating and stacking the selection. */
#include "config.h"

#include "editor/operations/arrange.h"

#include "editor/document/folders.h"
#include "editor/document/formula-edits.h"
#include "editor/document/objects.h"
#include "editor/operations/formula-transform.h"
#include "editor/operations/linkage.h"
#include "scene/references.h"

#include <glib/gi18n-lib.h>

/* At the start the joints are made to fit, which is building. Later they belong to the run. */
static JointCare joint_care_for(CaromDocument *document)
{
    return timeline_position(carom_document_get_timeline(document)) == 0 ? JOINTS_REFIT : JOINTS_STRAIN;
}

/* While it plays, the run itself pulls the rest along. */
static void ease_strain(CaromDocument *document, Scene *draft, const Scene *before, const Vec2 *grab_point)
{
    if (!carom_clock_get_playing(carom_document_get_clock(document)))
        linkage_follow(draft, before, carom_document_get_simulation(document), grab_point);
}

static void tell_of_formulas(CaromDocument *document, Scene *draft, const Scene *before,
                             const char *const *ids, bool resizes)
{
    if (timeline_position(carom_document_get_timeline(document)) > 0)
        draft_keep_start_formulas(draft, before);
    const char *unfit = resizes ? find_untransformed_formula(draft, before, ids) : NULL;
    const char *adjusted = find_transformed_formula(draft, before, ids);
    if (!unfit && !adjusted)
        return;
    g_autofree char *message =
        unfit ? g_strdup_printf(
                    _("The formulas of %s were not mirrored or resized. Check that they still fit."), unfit)
              : g_strdup_printf(_("The formulas of %s were adjusted to match"), adjusted);
    carom_document_notify_user(document, message);
}

static void transform_and_ease(CaromDocument *document, Scene *draft, const char *const *ids,
                               const Transform *transform, JointCare care, const Vec2 *grab_point)
{
    g_autoptr(Scene) before = scene_copy(draft);
    transform_objects(draft, ids, transform, care);
    g_autoptr(Selection) moved = selection_with_contents(before, ids);
    tell_of_formulas(document, draft, before, selection_ids(moved),
                     !vec2_equal(transform->scale, vec2(1, 1)));
    if (care == JOINTS_STRAIN && vec2_equal(transform->scale, vec2(1, 1)))
        ease_strain(document, draft, before, grab_point);
}

void arrange_transform(CaromDocument *document, Scene *draft, const Transform *transform)
{
    transform_and_ease(document, draft, carom_document_get_selection(document), transform,
                       joint_care_for(document), NULL);
}

void arrange_drag(CaromDocument *document, Scene *draft, const char *const *ids, const Transform *move,
                  Vec2 grab_point, bool keeps_joints)
{
    transform_and_ease(document, draft, ids, move, keeps_joints ? JOINTS_STRAIN : joint_care_for(document),
                       &grab_point);
}

void arrange_mend_joints(CaromDocument *document, Scene *draft, const Scene *before)
{
    if (joint_care_for(document) == JOINTS_REFIT)
        refit_joints(draft, before);
    else
        ease_strain(document, draft, before, NULL);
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
    g_autoptr(Selection) contents = selected_contents(document);
    int placed = 0;
    const char *passed = NULL;
    for (int pass = 0; pass < (fully ? 2 : 1); pass++) {
        for (int i = 0; i < count; i++) {
            const char *id = scene_object(before, direction > 0 ? count - 1 - i : i)->id;
            bool selected = selection_has(contents, id);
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
    Transform move = transform_shifting(shift);
    if (!vec2_equal(shift, vec2(0, 0)))
        transform_scene(copy, &move);
    g_strfreev(scene_paste(draft, copy));
}
