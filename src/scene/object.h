/* One authored thing in a scene. Objects are counted and never change once shared, so that scenes, undo
 * and worker threads can hold the same one: to change an object is to replace it with an altered copy. */
#pragma once

#include "scene/table.h"

/* An object of a file's `type`, such as "body" or "hinge", with every default; NULL for an unknown type.
 * A note's text, an image's file and the lists of targets, ring and values start empty, not NULL: free
 * one before replacing it, or use object_set(). */
Object *object_new(const char *type, const char *id);

/* A copy that its caller may alter until it is shared. */
Object *object_copy(const Object *object);
/* Takes a reference and returns an object that may be altered: the same one if nobody else holds it. */
Object *object_unshare(const Object *object);
const Object *object_ref(const Object *object);
void object_unref(const Object *object);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Object, object_unref)

/* A file's `type`, and its translated name. */
const char *object_type(const Object *object);
const char *object_type_label(const Object *object);
/* The version of the scene format that brought its type; 0 stands for the first. */
int object_type_since(const Object *object);
bool object_same_type(const Object *a, const Object *b);

/* Gives a copy another id. Ids are otherwise changed with scene_rename(). */
void object_set_id(Object *object, const char *id);

/* The start of a body or particle; NULL for anything else. */
const Kinematics *object_start(const Object *object);

/* A body or particle that forces move. */
bool object_is_dynamic(const Object *object);

/* The start of a body or particle that is not yet shared; NULL for anything else. */
Kinematics *object_alter_start(Object *object);

bool object_is_static_body(const Object *object);

/* The key that a control acts on or a rule waits for, or NULL. */
const char *object_key(const Object *object);

/* A shape of a body or area that is not yet shared. */
Shape *object_alter_shape(Object *object, int index);

/* These alter a body that is not yet shared. A body owns one reference to each shape's points. */

/* Appends a shape with every default. A polygon or surface starts with NULL points, for the caller to set. */
BodyShape *object_add_shape(Object *body, ShapeKind kind);
/* Appends a copy of another body's shape. */
BodyShape *object_add_shape_from(Object *body, const Object *source, int index);
void object_remove_shape(Object *body, int index);

/* Gives a body a new shape as above, or replaces an area's. Returns its index. */
int object_start_shape(Object *object, ShapeKind kind);

/* A shape's unknown keys and `custom`, as the text of a JSON object, or NULL. */
const char *object_shape_extra(const Object *object, int index);
void object_set_shape_extra(Object *object, int index, const char *extra);
