/* A list of objects that is quick to copy: copies share its pages until one of them writes. */
#pragma once

#include "scene/object.h"

enum {
    ROSTER_PAGE_SIZE = 64
};

typedef struct {
    gatomicrefcount references;
    const Object *objects[ROSTER_PAGE_SIZE]; /* it holds a reference to each that is not NULL */
} RosterPage;

/* Starts zeroed. */
typedef struct {
    RosterPage **pages;
    int count;
} Roster;

Roster roster_copy(const Roster *roster);
void roster_clear(Roster *roster);

static inline const Object *roster_get(const Roster *roster, int index)
{
    return roster->pages[index / ROSTER_PAGE_SIZE]->objects[index % ROSTER_PAGE_SIZE];
}

/* A place that is this roster's alone, and holds a reference. */
const Object **roster_place(Roster *roster, int index);

/* Takes the reference. */
void roster_append(Roster *roster, const Object *object);
