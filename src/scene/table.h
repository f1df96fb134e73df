/* The property table: which rows each object has. Panels, files, the command line and undo all read it. */
#pragma once

#include "scene/object-data.h"
#include "scene/row.h"

typedef struct Scene Scene;

/* Every `type` that a file's objects may have. */
const char *const *object_types(void);

/* The JointKind, AreaKind or ControlKind; 0 in other classes. */
int object_kind(const Object *object);

/* The object's own rows. `shapes` and `shape` are among them, but not the rows of those shapes. */
PropertyList object_properties(const Object *object);

/* The same rows, or one of them, with the words and units that suit what the object names: a drive of sliders
 * has a speed in m/s. */
PropertyList object_shown_properties(const Object *object, const Scene *scene);
const Property *property_as_shown(const Property *property, const Object *object, const Scene *scene);

/* False for one of its own rows that has no effect just now, as a rule's period has none without a timer. */
bool object_uses_property(const Object *object, const Property *property);

/* A body's shapes, or an area's one. */
int object_shape_count(const Object *object);
const Shape *object_shape(const Object *object, int index);

/* The rows of one of its shapes; a body's include the material and the filter. */
PropertyList object_shape_properties(const Object *object, int shape);
PropertyList shape_properties(ObjectClass owner, ShapeKind kind);
const Property *shape_type_property(ObjectClass owner);

/* The class's `shapes` or `shape`; NULL if it has neither. */
const Property *class_shapes_property(ObjectClass class);
/* It has a `shape`, without a material, where a body has `shapes`. */
bool class_has_one_shape(ObjectClass class);

/* What it costs a run to add or remove the object: nothing, unless one of its rows is physical. */
Effect object_effect(const Object *object);
