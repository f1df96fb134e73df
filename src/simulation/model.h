/* A scene as the engine sees it: its blueprint, and which object is which of the world's indices. Counted
 * and never changed, so that simulations and snapshots share one. */
#pragma once

#include "dynamics/blueprint.h"
#include "scene/scene.h"

/* The world numbers each of these apart. */
typedef enum {
    ROLE_BODY, /* particles too */
    ROLE_JOINT,
    ROLE_AREA,
    ROLE_CONTROL,
    ROLE_COUNT,
    ROLE_NONE = ROLE_COUNT,
} Role;

enum {
    NO_INDEX = -1,
};

typedef struct {
    Scene *scene;
    Blueprint *blueprint;
    int *indices;                   /* for each position in the scene, or NO_INDEX */
    GPtrArray *objects[ROLE_COUNT]; /* for each index, borrowed from the scene */
} Model;

/* Takes the scene. */
Model *model_new(Scene *scene);

/* Takes a scene that was made by editing `old`'s. If nothing physical differs, the result has the same
 * blueprint and indices. */
Model *model_new_edited(const Model *old, Scene *scene);

Model *model_ref(Model *model);
void model_unref(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_unref)

int model_count(const Model *model, Role role);

/* NO_INDEX and NULL stand for each other, and for whatever has no such role in the run. */
int model_find(const Model *model, Role role, const char *id);
const Object *model_object(const Model *model, Role role, int index);
