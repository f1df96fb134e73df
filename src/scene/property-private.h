/* Whole shapes as values, and changes of a shape's kind. Private to this folder. */
#pragma once

#include "scene/property.h"

/* The floating value of a body's `shapes` or an area's `shape`. */
GVariant *shapes_to_value(const Object *object);
bool shapes_from_value(Object *object, GVariant *value, GError **error);

/* Whether two objects have shapes of the same kinds, with the same unknown keys. */
bool shapes_alike(const Object *a, const Object *b);

/* Makes a shape into one of another kind and about the same size. */
void shape_convert(Shape *shape, ShapeKind kind);
