/* One formula, compiled. */
#pragma once

#include "collision/list.h"
#include "expression/expression.h"
#include "scene/path.h"
#include "simulation/values/value.h"

typedef enum {
    READING_TIME,
    READING_VARIABLE,
    READING_MOTION, /* a part of a body's or particle's Kinematics */
    READING_POSED,  /* another value that follows from poses and velocities */
    READING_TOTAL,  /* the same, of a group, an emitter or the world */
    READING_FRAME,  /* a value that only a frame has, such as a mean force */
    READING_PARTY,  /* of a party to a rule's event, whose class is not known until then */
} ReadingKind;

typedef enum {
    PARTY_THIS,
    PARTY_OTHER,
    PARTY_COUNT,
} Party;

/* One name in a formula. */
typedef struct {
    ReadingKind kind;
    char *id;
    SceneSlot slot; /* where that was; it spares a look-up for as long as it stays */
    Value *value;
    Path path;   /* the property that it is, if any, without its object */
    Party party; /* whose value `key` is */
    char *key;
} Reading;

typedef struct {
    Expression *expression;
    LIST(Reading) readings;
    uint64_t draw; /* its own share of what its random numbers depend on */
} Formula;

typedef struct {
    const Scene *scene;
    const char *id, *key; /* where it stands */
    bool has_parties;
    bool is_watched; /* it has no part in the run */
} FormulaSite;

/* `mistake`, if given, receives the byte at which the text went wrong. */
Formula *formula_new(const char *text, FormulaSite site, int *mistake, GError **error);
void formula_free(Formula *formula);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Formula, formula_free)

/* With the scene's seed. */
uint64_t formula_seeded_draw(const Formula *formula, const Scene *scene);

/* Where the object that it names is now, or NO_SLOT. */
SceneSlot reading_slot(const Reading *reading, const Scene *scene);

/* PARTY_COUNT if the id stands for neither. */
Party party_from_id(const char *id);

/* Where in a Kinematics a pose's or velocity's number is kept; -1 for any other path. */
int path_motion_offset(const Path *path);
