/* A scene as the engine sees it: its blueprint, and which object is which of the world's indices. Counted
 * and never changed, so that simulations and snapshots share one. */
#pragma once

#include "dynamics/public/blueprint.h"
#include "scene/scene.h"

/* The world numbers each of these apart. */
typedef enum {
    NUMBERING_BODIES, /* particles too */
    NUMBERING_JOINTS,
    NUMBERING_AREAS,
    NUMBERING_CONTROLS,
    NUMBERING_COUNT,
    NUMBERING_NONE = NUMBERING_COUNT,
} Numbering;

enum {
    NO_INDEX = -1,
};

typedef struct {
    Scene *scene;
    Blueprint *blueprint;
    int *indices;                        /* for each position in the scene, or NO_INDEX */
    GPtrArray *objects[NUMBERING_COUNT]; /* for each index, borrowed from the scene */
} Model;

/* Takes the scene. `like` may be NULL; the more objects it shares, the less work is done again. */
Model *model_new(Scene *scene, const Model *like);

/* Takes a scene that was made by editing `old`'s. If nothing physical differs, the result has the same
 * blueprint and indices. */
Model *model_new_edited(const Model *old, Scene *scene);

Model *model_ref(Model *model);
void model_unref(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_unref)

int model_count(const Model *model, Numbering numbering);

/* NO_INDEX and NULL stand for each other, and for whatever is not so numbered in the run. */
int model_find(const Model *model, Numbering numbering, const char *id);
const Object *model_object(const Model *model, Numbering numbering, int index);
