/* Dials, which set a property from the canvas. */
#include "scene/classes/rows.h"

static const Property dial_rows[] = {
    ROW("position", N_("Position"), N_("Where it is shown."), POINT, AT(dial.position), COSMETIC(PLACE)),
    ROW("value", N_("Value"), N_("The property that it sets, named as in spring.constant."), VALUE_NAME,
        AT(dial.value), COSMETIC(GENERAL), REQUIRED),
    ROW("low", N_("Lowest"), N_("The value at its left end."), NUMBER(NULL, ANY), AT(dial.low),
        COSMETIC(GENERAL), WRITTEN),
    ROW("high", N_("Highest"), N_("The value at its right end."), NUMBER(NULL, ANY), AT(dial.high),
        DEFAULT(1), COSMETIC(GENERAL), WRITTEN),
    {0},
};

static bool check(const Object *object, GError **error)
{
    if (object->dial.value && !strchr(object->dial.value, '.'))
        return scene_fail(error, SCENE_ERROR_BAD_VALUE,
                          _("A dial needs a property’s name, as in spring.constant or k.value."));
    return object->dial.low < object->dial.high ||
           scene_fail(error, SCENE_ERROR_BAD_VALUE, _("Its lowest value must be less than its highest."));
}

const ClassDescriptor dial_class = {
    .types = ONE_TYPE("dial", N_("Dial")),
    .rows = dial_rows,
    .anchors = {{MEMBER(dial.position)}},
    .check = check,
};
