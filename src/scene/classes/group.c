/* Groups: objects that are handled and measured as one. */
#include "scene/classes/rows.h"

static const Property group_rows[] = {
    ROW("members", N_("Members"), N_("The objects in it, which may be groups."),
        IDS(~BIT(OBJECT_WORLD), BETWEEN(0, MAX_OBJECTS)), AT(group.members), PHYSICAL(GENERAL), WRITTEN),
    {0},
};

static bool check(const Object *object, GError **error)
{
    return !g_strv_contains((const char *const *)object->group.members, object->id) ||
           scene_fail(error, SCENE_ERROR_BAD_REFERENCE, _("A group cannot be a member of itself."));
}

const ClassDescriptor group_class = {
    .types = ONE_TYPE("group", N_("Group"), 2),
    .rows = group_rows,
    .belongs_to_named = true,
    .check = check,
};
