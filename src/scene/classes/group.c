/* Groups: objects that are handled and measured as one. */
#include "scene/classes/rows.h"

static const Property group_rows[] = {
    ROW("members", N_("Members"), N_("The objects in it, which may be groups."),
        IDS(~BIT(OBJECT_WORLD), BETWEEN(0, MAX_OBJECTS)), AT(group.members), PHYSICAL(GENERAL), WRITTEN),
    ROW("part", N_("Part"), N_("The name of the part that it is an instance of."), .type = PROPERTY_TEXT,
        AT(group.part), COSMETIC(CUSTOM), OPTIONAL),
    ROW("roles", N_("Roles"), N_("Each object’s id, a full stop, and its name in the part."),
        IDS(~BIT(OBJECT_WORLD), BETWEEN(0, MAX_OBJECTS)), AT(group.roles), COSMETIC(CUSTOM),
        .flags = PROPERTY_OPTIONAL | PROPERTY_LABELLED),
    ROW("scale", N_("Scale"), N_("How far an instance has been resized, and with a minus sign mirrored."),
        VECTOR(NULL, ANY), AT(group.scale), DEFAULT(1, 1), COSMETIC(CUSTOM), .flags = PROPERTY_FIXED),
    {0},
};

static bool check(const Object *object, GError **error)
{
    if (fabs(object->group.scale.x) < MIN_QUANTITY || fabs(object->group.scale.y) < MIN_QUANTITY)
        return scene_fail(error, SCENE_ERROR_BAD_VALUE, _("Neither number of the scale may be zero."));
    return !g_strv_contains((const char *const *)object->group.members, object->id) ||
           scene_fail(error, SCENE_ERROR_BAD_REFERENCE, _("A group cannot be a member of itself."));
}

const ClassDescriptor group_class = {
    .types = ONE_TYPE("group", N_("Group"), 2),
    .rows = group_rows,
    .check = check,
};
