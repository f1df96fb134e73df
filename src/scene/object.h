/* One authored thing in a scene. Objects are counted and never change once shared, so that scenes, undo
 * and worker threads can hold the same one: to change an object is to replace it with an altered copy. */
#pragma once

#include "parameters/parameters.h"

typedef enum {
    OBJECT_WORLD, /* the scene's settings, with the id "world" */
    OBJECT_BODY,
    OBJECT_PARTICLE,
    OBJECT_JOINT, /* links too */
    OBJECT_AREA,
    OBJECT_GAS,
    OBJECT_CONTROL,
    OBJECT_NOTE,
    OBJECT_IMAGE,
    OBJECT_PLOT,
    OBJECT_METER,
    OBJECT_DIAL,
    OBJECT_TRACER,
    OBJECT_RULER,
    OBJECT_PROTRACTOR,
} ObjectClass;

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
    bool enabled; /* false leaves it, and the joints on it, out of the run */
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

/* An object of a file's `type`, such as "body" or "hinge", with every default; NULL for an unknown type. */
Object *object_new(const char *type, const char *id);

/* A copy that its caller may alter until it is shared. */
Object *object_copy(const Object *object);
const Object *object_ref(const Object *object);
void object_unref(const Object *object);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Object, object_unref)

const char *object_type(const Object *object);

/* Appends a shape with every default to a body that is not yet shared. */
BodyShape *object_add_shape(Object *body, ShapeKind kind);
