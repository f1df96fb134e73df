/* Group, Ungroup and their like. They take the selection as it is, where other commands take its contents. */
#include "config.h"

#include "editor/commands/group-commands.h"

#include "editor/document/folders.h"
#include "editor/operations/grouping.h"
#include "editor/operations/instances.h"
#include "scene/nesting.h"
#include "scene/references.h"

#include <glib/gi18n-lib.h>

static const char *const *selected(const Invocation *call)
{
    return carom_document_get_selection(call->document);
}

/* A meter, a rule or an emitter that named a group goes with it. */
static void tell_of_losses(const Invocation *call, const Scene *before)
{
    const Scene *after = carom_document_get_scene(call->document);
    for (int i = 0; i < scene_count(before); i++) {
        const Object *object = scene_object(before, i);
        if (object_as_group(object) || scene_find(after, object->id))
            continue;
        g_autofree char *message =
            g_strdup_printf(_("This also removed what needed the group, such as “%s”"), object->id);
        carom_document_offer_undo(call->document, message);
        return;
    }
}

static const char *commit_and_select(const Invocation *call, Scene *draft, const char *const *ids)
{
    g_autoptr(Scene) before = scene_copy(carom_document_get_scene(call->document));
    g_autoptr(GError) error = NULL;
    if (carom_document_commit(call->document, draft, _(call->command->label), NULL, &error)) {
        carom_document_select(call->document, ids);
        tell_of_losses(call, before);
    } else {
        carom_document_notify_user(call->document, error->message);
    }
    return NULL;
}

const char *command_group(const Invocation *call)
{
    g_autoptr(Scene) draft = carom_document_draft(call->document);
    g_autofree char *id = group_objects(draft, selected(call), "group");
    return commit_and_select(call, draft, (const char *[]){id, NULL});
}

const char *command_ungroup(const Invocation *call)
{
    g_autoptr(Scene) draft = carom_document_draft(call->document);
    g_autoptr(Selection) freed = selection_new(selected(call));
    for (const char *const *id = selected(call); *id; id++)
        if (object_as_group(scene_find(draft, *id)))
            group_dissolve(draft, *id, freed);
    return commit_and_select(call, draft, selection_ids(freed));
}

const char *command_select_members(const Invocation *call)
{
    const Scene *scene = carom_document_get_scene(call->document);
    g_autoptr(Selection) contents = selected_contents(call->document);
    g_autoptr(Selection) members = selection_new(NULL);
    for (const char *const *id = selection_ids(contents); *id; id++)
        if (!object_as_group(scene_find(scene, *id)))
            selection_add(members, *id);
    carom_document_select(call->document, selection_ids(members));
    return NULL;
}

const char *command_add_to_group(const Invocation *call)
{
    g_autoptr(Scene) draft = carom_document_draft(call->document);
    const char *const *id = selected(call);
    while (!object_as_group(scene_find(draft, *id)))
        id++;
    g_autoptr(Selection) group = selection_new((const char *[]){*id, NULL});
    g_autoptr(Selection) contents = selection_with_contents(draft, selection_ids(group));
    g_auto(GStrv) all = scene_dup_with_attachments(draft, selected(call));
    g_autoptr(Selection) added = selection_new(NULL);
    for (GStrv other = all; *other; other++)
        if (!selection_has(contents, *other))
            selection_add(added, *other);
    group_move_into(draft, *id, selection_ids(added));
    return commit_and_select(call, draft, selection_ids(group));
}

const char *command_remove_from_group(const Invocation *call)
{
    g_autoptr(Scene) draft = carom_document_draft(call->document);
    g_autoptr(Selection) ids = selection_new(selected(call));
    g_auto(GStrv) all = scene_dup_with_attachments(draft, selection_ids(ids));
    g_autoptr(GPtrArray) moved = scene_list_outermost(draft, (const char *const *)all);
    const Object *folder = scene_common_folder(draft, (const char *const *)moved->pdata);
    const Object *outer = folder ? scene_folder_of(draft, folder->id) : NULL;
    g_autofree char *target = outer ? g_strdup(outer->id) : NULL;
    group_move_into(draft, target, (const char *const *)moved->pdata);
    if (folder && scene_depth_of(draft, moved->pdata[0]) >=
                      scene_depth_of(carom_document_get_scene(call->document), moved->pdata[0]))
        return _("A joint or control stays in the group of the things that it is on");
    return commit_and_select(call, draft, selection_ids(ids));
}

static char *describe_update(int count, const Scene *before, const Scene *after, const char *part)
{
    g_autoptr(Selection) instances = selection_new(NULL);
    for (int i = 0; i < scene_count(before); i++)
        if (object_as_group(scene_object(before, i)) && !g_strcmp0(scene_object(before, i)->group.part, part))
            selection_add(instances, scene_object(before, i)->id);
    g_autoptr(Selection) inside = selection_with_contents(before, selection_ids(instances));
    for (int i = 0; i < scene_count(before); i++) {
        const char *id = scene_object(before, i)->id;
        if (!scene_find(after, id) && !selection_has(inside, id))
            return g_strdup_printf(_("The update also removed what was on a removed object, such as “%s”"),
                                   id);
    }
    return g_strdup_printf(
        ngettext("Updated %d other instance of “%s”", "Updated %d other instances of “%s”", count), count,
        part);
}

/* From the starting scene: a car that has driven off and settled on its springs is no model for the rest. */
const char *command_update_instances(const Invocation *call)
{
    const Scene *scene = carom_document_get_scene(call->document);
    g_autoptr(Scene) draft = scene_copy(scene);
    const Object *source = instance_around(scene, selected(call));
    int count = instances_update(draft, source->id);
    if (count == 0)
        return _("The scene has no other instance of this part");
    g_autofree char *message = describe_update(count, scene, draft, source->group.part);
    g_autoptr(GError) error = NULL;
    if (carom_document_commit_start(call->document, draft, _(call->command->label), &error))
        carom_document_offer_undo(call->document, message);
    else
        carom_document_notify_user(call->document, error->message);
    return NULL;
}
