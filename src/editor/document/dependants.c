/* A joint is seen to go with its body, but a rule would go unnoticed. */
#include "config.h"

#include "editor/document/dependants.h"

#include "scene/members.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_NAMES = 4,
};

static bool has_lost_its_subject(const Object *object, const Scene *draft)
{
    const char *id = object_as_rule(object)      ? object->rule.of
                     : object_as_emitter(object) ? object->emitter.template_id
                                                 : NULL;
    return id && !scene_find(draft, id);
}

char *edit_dup_dependants_notice(const Edit *edit, const Scene *shown, const Scene *draft,
                                 const char *const *selected)
{
    g_autoptr(GPtrArray) meant = NULL;
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0;
    for (int i = 0; i < edit_count(edit) && scene_count(draft) > 0 && count <= MOST_NAMES; i++) {
        const Operation *operation = edit_operation(edit, i);
        if (operation->kind != OPERATION_REMOVE || !has_lost_its_subject(operation->object, draft))
            continue;
        const char *id = operation->object->id;
        meant = meant ? meant : scene_list_members_of_all(shown, selected);
        if (g_ptr_array_find(meant, scene_find(shown, id), NULL))
            continue;
        g_string_append_printf(names, "%s%s", count > 0 ? ", " : "", count < MOST_NAMES ? id : "…");
        count++;
    }
    /* Translators: %s is a list of rules and emitters. */
    return count > 0 ? g_strdup_printf(_("Deleted along with it: %s"), names->str) : NULL;
}
