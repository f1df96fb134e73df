/* What the parts of the R.U.B.E. exporter share. Private to this folder. */
#pragma once

#include "formats/io/import.h"
#include "formats/rube/rube.h"

typedef struct {
    const Scene *scene;
    Losses *losses;
    json_t *bodies, *joints; /* the file's arrays */
    int *numbers;            /* for each object of the scene, its place in one of those, or -1 */
    int ground;              /* the body that stands for the world, or -1 until one is needed */
} RubeWriter;

json_t *rube_number(double number);
json_t *rube_points(const Vec2 *points, int count);
void rube_put_custom(json_t *item, json_t *custom);
void rube_put_number(json_t *json, const char *key, double number);
void rube_put_vector(json_t *json, const char *key, Vec2 vector);
void rube_put_flag(json_t *json, const char *key, bool flag);

/* A JSON object with the name and custom properties of an object. */
json_t *rube_start_item(RubeWriter *writer, const Object *object);

/* Lists those of these properties that are not at their default as lost. `shape` is read for shapes' rows. */
void rube_lose(RubeWriter *writer, const Object *object, int shape, const char *const *keys);

/* NULL is the world. */
int rube_body_number(RubeWriter *writer, const char *id);

/* A copy in which each body's origin is where Box2D needs it, and everything stands where it did. */
Scene *rube_center_origins(const Scene *scene, Losses *losses);

/* Appends to a body's list. `index` is the shape's in its owner. */
void rube_add_fixtures(RubeWriter *writer, json_t *list, const Object *owner, int index,
                       const BodyShape *shape);

void rube_write_joints(RubeWriter *writer);
void rube_write_images(RubeWriter *writer, json_t *images);
