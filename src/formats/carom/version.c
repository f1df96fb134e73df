/* Finds the latest of the types and rows that a file would hold. */
#include "formats/carom/version.h"

#include "scene/cell.h"
#include "scene/path.h"
#include "scene/watched.h"

enum {
    WATCHED_FORMULAS_SINCE = 2,
};

static int raise_to_rows(int version, PropertyList rows, const Object *object, int shape)
{
    for (; *rows; rows++)
        if ((*rows)->since > version && property_is_written(*rows, object, shape))
            version = (*rows)->since;
    return version;
}

/* A dial or a meter may name a later key that is still at its default, and so is not written. */
static int raise_to_named(int version, const Object *object, const Scene *scene)
{
    for (PropertyList row = object_properties(object); *row; row++) {
        if (!property_is_watched(*row))
            continue;
        Cell cell = cell_load(*row, object, 0);
        char **names;
        Path path;
        for (int i = 0, count = cell_texts(*row, &cell, &names); i < count; i++)
            if (path_resolve(scene, names[i], &path, NULL))
                version = MAX(version, path.property->since);
    }
    return version;
}

static int raise_to_object(int version, const Object *object, const Scene *scene)
{
    version = raise_to_named(MAX(version, object_type_since(object)), object, scene);
    if (object_watches_formula(object))
        version = MAX(version, WATCHED_FORMULAS_SINCE);
    for (int i = 0; i < object_shape_count(object); i++)
        version = raise_to_rows(version, object_shape_properties(object, i), object, i);
    return raise_to_rows(version, object_properties(object), object, 0);
}

int scene_format_version(const Scene *scene)
{
    int version = raise_to_object(FIRST_FORMAT_VERSION, scene_world(scene), scene);
    for (int i = 0; i < scene_count(scene) && version < LATEST_FORMAT_VERSION; i++)
        version = raise_to_object(version, scene_object(scene, i), scene);
    return version;
}

int edit_format_version(const Edit *edit, const Scene *after)
{
    int version = FIRST_FORMAT_VERSION;
    for (int i = 0; i < edit_count(edit); i++) {
        const Operation *operation = edit_operation(edit, i);
        const Object *object =
            operation->kind == OPERATION_SET ? scene_find(after, operation->id) : operation->object;
        if (object)
            version = raise_to_object(version, object, after);
    }
    return version;
}
