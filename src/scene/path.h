/* Properties by name: "world.gravity", "ball.velocity.x", "ball.shapes.0.radius", "pond.shape.size", and
 * "ball.restitution" for all of a body's shapes. x, y, vx and vy are short for the parts of `position` and
 * `velocity`. An unknown name's error suggests the nearest known one. */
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

/* Each of these validates, consumes a floating value, and changes nothing when it fails. */
bool object_set(Object *object, const char *key, GVariant *value, GError **error);

/* Also checks the ids that the value names, and resolves a default that comes from poses. The message
 * starts with `name`. */
bool scene_set(Scene *scene, const char *name, GVariant *value, GError **error);
