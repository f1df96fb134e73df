/* Reads R.U.B.E.'s spellings of numbers and vectors. What is absent is zero or false; what is malformed sets
 * the import's error, with its place. Private to this folder. */
#pragma once

#include "formats/io/import.h"
#include "formats/rube/rube.h"

typedef struct {
    Import import;
    const Source *source;
    /* Ids in the scene, by the file's numbering; NULL for what was dropped. */
    GPtrArray *bodies;
    GPtrArray *joints;
} RubeReader;

/* A value and the way to it. It must not outlive its parent. */
typedef struct Node {
    RubeReader *reader;
    const json_t *json; /* NULL if absent */
    const struct Node *parent;
    const char *key; /* NULL in an array */
    size_t index;
} Node;

Node node_member(const Node *node, const char *key);
Node node_item(const Node *node, size_t index);

/* The length of an array; 0 once the import has failed, so that loops end. */
size_t node_count(const Node *node);

void node_fail(const Node *node, const char *message);

/* These read a member of the node. */
bool node_has(const Node *node, const char *key);
double node_float(const Node *node, const char *key);
double node_float_or(const Node *node, const char *key, double absent);
gint64 node_integer(const Node *node, const char *key, gint64 absent);
bool node_flag(const Node *node, const char *key, bool absent);
const char *node_string(const Node *node, const char *key);
Vec2 node_vector(const Node *node, const char *key);
GArray *node_points(const Node *node, const char *key);

/* The id that a member's number stands for in the reader's `bodies` or `joints`, or NULL. */
const char *node_reference(const Node *node, const char *key, const GPtrArray *ids);

/* The node's custom properties, and its name if that is not `id`; NULL if there are none. */
json_t *node_custom(const Node *node, const char *id);

/* An object with the node's name and custom properties. */
Object *node_new_object(const Node *node, const char *type);

void rube_read_joints(const Node *root);
