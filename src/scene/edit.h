/* The one door for change. Alter a copy of a scene, and take the edit between the two:
 *
 *     g_autoptr(Scene) draft = scene_copy(scene);
 *     scene_alter(draft, "ball")->body.start.position = target;
 *     g_autoptr(Edit) edit = edit_between(_("Move"), scene, draft);
 *
 * Operations name objects by id, so an edit applies to any scene that has them. */
#pragma once

#include "scene/property.h"
#include "scene/scene.h"

typedef enum {
    OPERATION_ADD,
    OPERATION_REMOVE,
    OPERATION_RENAME, /* the id alone: references to it have operations of their own */
    OPERATION_REORDER,
    OPERATION_SET,
} OperationKind;

typedef struct {
    OperationKind kind;
    const char *id;       /* NULL in a reorder; in a rename, the old id */
    const Object *object; /* added or removed */
    int index;            /* where it goes, or was */
    const char *key;      /* set: a whole value's name within the object, such as "shapes.0.radius" */
    PropertyType type;    /* set */
    Effect effect;
    /* Set: the values. Rename: the ids. Reorder: lists of ids, as for scene_reorder(). */
    GVariant *before, *after;
} Operation;

/* Counted, and never changed once shared. */
typedef struct Edit Edit;

/* What turns `before` into `after`; it has no operations if they are the same. `name` is for the Undo
 * menu. Objects that the scenes share cost next to nothing. */
Edit *edit_between(const char *name, const Scene *before, const Scene *after);

/* An empty edit, and a way to fill it with copies of operations. */
Edit *edit_new(const char *name);
void edit_append(Edit *edit, const Operation *operation);

Edit *edit_ref(Edit *edit);
void edit_unref(Edit *edit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edit, edit_unref)

const char *edit_name(const Edit *edit);
int edit_count(const Edit *edit);
const Operation *edit_operation(const Edit *edit, int index);

/* The costliest of its operations' effects. */
Effect edit_effect(const Edit *edit);

/* The edit that undoes this one, under the same name. */
Edit *edit_invert(const Edit *edit);

/* One edit, under the first's name, that does both. Values set twice are kept once, so a long drag stays
 * small. */
Edit *edit_merge(const Edit *first, const Edit *second);

/* All or nothing, at the cost of the objects that it names. Checks every value, and that no reference is left
 * dangling. Values before are not compared with the scene's. */
bool edit_apply(const Edit *edit, Scene *scene, GError **error);
bool edit_revert(const Edit *edit, Scene *scene, GError **error);
