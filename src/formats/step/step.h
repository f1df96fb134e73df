/* KDE Step's XML files. Private to this folder. */
#pragma once

#include "formats/io/import.h"
#include "formats/json/json-scan.h"

Scene *step_read(const Source *source, GStrvBuilder *warnings, GError **error);

typedef struct StepReader StepReader;

/* The world, or one thing in it. Groups are flattened. */
typedef struct {
    StepReader *reader;
    char *class;
    GArray *fields;
    guint index;    /* among the reader's items */
    const char *id; /* of the object that it became, or NULL */
    /* Of a linear motor, the thrusters for x and y; they are one unless a controller sets an axis. */
    const char *axis_ids[2];
    bool controlled[2];  /* along each axis, by a controller */
    bool pushed, turned; /* by a motor */
    /* What its mass and inertia were multiplied by, where they are too large to simulate. */
    double force_scale, torque_scale;
} Item;

struct StepReader {
    Import import;
    const Source *source;
    GPtrArray *items;    /* the world first */
    GHashTable *numbers; /* items by the number in their `id` attribute */
    double pixel;        /* metres that one of Step's pixels stands for */
};

/* Fills `items` and `numbers`, or sets the import's error. */
void step_parse(StepReader *reader);

bool item_is(const Item *item, const char *class);

/* These read a field. One that is malformed sets the import's error, with its place. */
const char *item_text(const Item *item, const char *key);
double item_number(const Item *item, const char *key, double absent);
bool item_flag(const Item *item, const char *key, bool absent);
Vec2 item_vector(const Item *item, const char *key, Vec2 absent);
GArray *item_points(const Item *item, const char *key);

/* NULL for no item. */
Item *item_link(const Item *item, const char *key);

/* An object with the item's name and colour. */
Object *item_new_object(const Item *item, const char *type);

/* Lists a loss under the item's id or name. */
void item_lose(const Item *item, const char *message);

void step_read_note(Item *item);
void step_read_graph(Item *item);
void step_read_meter(Item *item);
void step_read_controller(Item *item);
void step_read_tracer(Item *item);
