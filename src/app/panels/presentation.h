/* How the window presents each class of object, beyond what its rows in the property table say. */
#pragma once

#include "scene/object.h"

typedef struct {
    const char *icon;
    bool is_text;        /* too small to read in a thumbnail */
    bool has_shape_list; /* its shapes are added, removed and edited one by one */
    bool sets_property;  /* the value that it names is one to set, not one to measure */

    /* Each of these may be NULL. */
    /* An icon that fits the object better than its class's, or NULL. */
    const char *(*choose_icon)(const Object *object);
    /* Whether its default colour tells it from others of its class, so that its icon is drawn in it. */
    bool (*is_colored)(const Object *object);
    /* A word or two beside its name in a list. */
    char *(*dup_tag)(const Object *object);
} Presentation;

const Presentation *presentation_of(const Object *object);

const char *presentation_icon(const Object *object);
bool presentation_is_colored(const Object *object);

/* NULL if it has none. */
char *presentation_dup_tag(const Object *object);
