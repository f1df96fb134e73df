/* Properties by name: "world.gravity", "ball.velocity.x", "ball.shapes.0.radius", "pond.shape.size", and
 * "ball.restitution" for all of a body's shapes. x, y, vx and vy are short for the parts of `position` and
 * `velocity`, and a variable's id alone for its value. An unknown name's error suggests the nearest known
 * one. */
#pragma once

#include "scene/property.h"
#include "scene/scene.h"

enum {
    ALL_SHAPES = -1,
    WHOLE_VALUE = -1,
};

typedef struct {
    const Object *object;
    const Property *property; /* under ALL_SHAPES, the row of the first shape that has the key */
    int shape;
    int part; /* 0 for x or low, 1 for y or high, or WHOLE_VALUE */
} Path;

bool path_resolve(const Scene *scene, const char *name, Path *path, GError **error);

/* The same for a name without its id, such as "velocity.x". */
bool path_resolve_in(const Object *object, const char *key, Path *path, GError **error);

/* PROPERTY_NUMBER for a part, and otherwise the row's type. */
PropertyType path_type(const Path *path);

/* A full reference, or NULL if absent. Under ALL_SHAPES, the first shape's value. */
GVariant *path_get(const Path *path);

/* Reads a number, an integer or a truth value; false for anything else, or if absent. */
bool path_get_number(const Path *path, double *number);

/* Whether it is one number or truth value, and not one that a run could not follow, such as the step rate. */
bool path_takes_formula(const Path *path);

/* Whether two paths of one object share a number. */
bool paths_overlap(const Path *a, const Path *b);

/* The formula that the path's object has for it, or NULL. */
const char *path_formula(const Path *path);

/* Each of these validates, consumes a floating value, and changes nothing when it fails. */
bool object_set(Object *object, const char *key, GVariant *value, GError **error);

/* Replaces whatever formulas the object has for `key`, or a part of it. NULL leaves none. Only a run can tell
 * whether the text makes sense. */
bool object_set_formula(Object *object, const char *key, const char *formula, GError **error);

/* As the user sets a value: it takes the place of a formula, and a text that starts with "=" is one. Also
 * checks the ids that the value names, and resolves a default that comes from poses. The message starts with
 * `name`. */
bool scene_set(Scene *scene, const char *name, GVariant *value, GError **error);
