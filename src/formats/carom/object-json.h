/* Objects and shapes as a .carom file spells them. Private to this folder. */
#pragma once

#include "formats/json/json.h"
#include "scene/property.h"

enum {
    MAX_WARNINGS = 100, /* listed for one .carom file */
};

/* Something to say about the value at a path within an object, such as "shapes.0.radius". */
typedef struct {
    char *path;
    char *message;
} Remark;

/* Start from {0}, or with `strict`. */
typedef struct {
    bool strict;      /* the caller will refuse unknown keys, and not keep them */
    char *error_path; /* of the value at fault, after a failure */
    GArray *remarks;  /* NULL, or the first MAX_WARNINGS */
    int remark_count; /* all of them */
} Findings;

void findings_clear(Findings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_clear)

/* Takes the message. */
void findings_remark(Findings *findings, const char *path, char *message);
void findings_remark_unknown(Findings *findings, const char *path, const Nearest *nearest);

/* Leaves out `id` and `type` for the world. */
json_t *object_to_json(const Object *object);

/* Checks values, but not references. */
Object *object_from_json(const json_t *json, Findings *findings, GError **error);
Object *world_from_json(const json_t *json, Findings *findings, GError **error);

/* Gives a new body its `shapes`, or an area its `shape`. */
bool shapes_from_json(Object *object, const json_t *json, Findings *findings, GError **error);
