/* One authored thing in a scene. Objects are counted and never change once shared, so that scenes, undo
 * and worker threads can hold the same one: to change an object is to replace it with an altered copy. */
#pragma once

#include "parameters/parameters.h"
#include "scene/object-class.h"

#define WORLD_ID "world"

typedef struct {
    bool given;
    uint32_t rgb;
} OptionalColor;

/* Objects name one another by id. A NULL id is absent; for a joint's end or an attachment, the world. */

typedef struct {
    BodyParameters parameters;
    Kinematics start;
    BodyShape *shapes;
    int shape_count;
    GPtrArray *shape_extras; /* NULL, or each shape's `extra`; the functions below keep it in step */
    bool enabled;            /* false leaves it, and the joints on it, out of the run */
} Body;

typedef struct {
    ParticleParameters parameters;
    Kinematics start;
} Particle;

typedef struct {
    JointParameters parameters;
    char *a, *b;
    char *joint_a, *joint_b; /* of a gear */
} Joint;

typedef struct {
    AreaParameters parameters;
    char *follows;
    char *shape_extra;
} Area;

typedef struct {
    GasParameters parameters;
    GStrv ring;
} Gas;

typedef struct {
    ControlParameters parameters;
    char *key; /* a GDK key name; a control without one is always on */
    GStrv targets;
    GStrv along; /* NULL, or two ids */
} Control;

typedef struct {
    Vec2 position; /* of the top left corner */
    char *text;
    double text_size; /* metres a line */
    double width;     /* at which lines wrap; 0 for never */
} Note;

typedef struct {
    char *file; /* relative to the scene's folder, or absolute */
    char *follows;
    Vec2 position;
    double angle;
    double height;
    double aspect; /* widens the picture's own proportions */
    double opacity;
    bool flip;
} Image;

/* Values are named as in `carom-cli run --watch`: "ball.y". */
typedef struct {
    GStrv values;
    char *against; /* NULL for time */
} Plot;

typedef struct {
    Vec2 position;
    char *value;
    int digits;
} Meter;

/* A slider on the canvas that sets a property. */
typedef struct {
    Vec2 position;
    char *value;
    double low, high;
} Dial;

typedef struct {
    char *follows;
    Vec2 anchor;
    double duration;
} Tracer;

/* A ruler measures from a to b; a protractor, the angle from a to b about `vertex`. */
typedef struct {
    char *a, *b;
    Vec2 anchor_a, anchor_b;
    Vec2 vertex;
} Gauge;

typedef struct {
    ObjectClass class;
    char *id;
    OptionalColor color;
    bool hidden;  /* not drawn, but still simulated */
    bool locked;  /* not picked on the canvas */
    char *custom; /* the user's own JSON, as text */
    char *extra;  /* keys that this version does not know, as the text of a JSON object */
    /* The last heading that was set, so that a heading and a speed may be set in either order. */
    double heading_at_rest;
    union {
        WorldParameters world;
        Body body;
        Particle particle;
        Joint joint;
        Area area;
        Gas gas;
        Control control;
        Note note;
        Image image;
        Plot plot;
        Meter meter;
        Dial dial;
        Tracer tracer;
        Gauge gauge;
    };
} Object;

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
bool object_same_type(const Object *a, const Object *b);

/* Every `type` that a file's objects may have. */
const char *const *object_types(void);

/* The JointKind, AreaKind or ControlKind; 0 in other classes. */
int object_kind(const Object *object);

/* Gives a copy another id. Ids are otherwise changed with scene_rename(). */
void object_set_id(Object *object, const char *id);

/* The start of a body or particle; NULL for anything else. */
const Kinematics *object_start(const Object *object);

/* A body or particle that forces move. */
bool object_is_dynamic(const Object *object);

/* The start of a body or particle that is not yet shared; NULL for anything else. */
Kinematics *object_alter_start(Object *object);

bool object_is_static_body(const Object *object);

/* A body's shape, or an area's as number 0. */
int object_shape_count(const Object *object);
const Shape *object_shape(const Object *object, int index);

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
