/* A list of objects that is quick to copy: copies share its pages until one of them writes. */
#pragma once

#include "scene/object.h"

enum {
    OBJECT_PAGE_SIZE = 64
};

typedef struct {
    gatomicrefcount references;
    const Object *objects[OBJECT_PAGE_SIZE]; /* it holds a reference to each that is not NULL */
} ObjectPage;

/* Starts zeroed. */
typedef struct {
    ObjectPage **pages;
    int count;
} ObjectArray;

ObjectArray object_array_copy(const ObjectArray *array);
void object_array_clear(ObjectArray *array);

static inline const Object *object_array_get(const ObjectArray *array, int index)
{
    return array->pages[index / OBJECT_PAGE_SIZE]->objects[index % OBJECT_PAGE_SIZE];
}

/* A place that is this array's alone, and holds a reference. */
const Object **object_array_place(ObjectArray *array, int index);

/* Takes the reference. */
void object_array_append(ObjectArray *array, const Object *object);
