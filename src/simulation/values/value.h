/* Numbers that can be watched, plotted and tested, by name: "ball.y", "rod.force", "world.energy", or
 * any numeric property, such as "ball.shapes.0.radius". */
#pragma once

#include "simulation/run/simulation.h"

#define VALUE_ERROR (value_error_quark())
GQuark value_error_quark(void);

typedef enum {
    VALUE_ERROR_SYNTAX,
    VALUE_ERROR_UNKNOWN,
} ValueError;

/* Never changes, and serves any simulation on any thread. */
typedef struct Value Value;

/* The error names the nearest known id or value. */
Value *value_new(const Scene *scene, const char *name, GError **error);
Value *value_new_of(const Scene *scene, const Object *object, const char *key, GError **error);
void value_free(Value *value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Value, value_free)

/* NAN while the object is not in the run. */
double value_read(const Value *value, const Simulation *simulation);

const char *value_name(const Value *value);  /* "ball.vy" */
const char *value_label(const Value *value); /* "Velocity y", translated */
const char *value_unit(const Value *value);  /* "m/s", or "" */

ObjectClass value_class(const Value *value);

/* As against a property that is read. */
bool value_is_measured(const Value *value);

/* An array of Value that frees them: all that is measured on an object, which its properties are not. */
GPtrArray *value_list_measured(const Object *object);
