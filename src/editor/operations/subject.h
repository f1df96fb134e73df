/* What a panel is about: several objects, whose properties it reads as one in the shown frame and changes in
 * one undo step. A row applies to whichever of the objects, or of their shapes, have it. */
#pragma once

#include "editor/document/document.h"
#include "scene/path.h"

typedef struct Subject Subject;

Subject *subject_new(CaromDocument *document);
void subject_free(Subject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_free)

CaromDocument *subject_document(const Subject *subject);

/* An object as the shown frame has it, though in its starting pose, or else as the scene has it. */
const Object *subject_look_up(CaromDocument *document, const char *id);

typedef enum {
    SUBJECT_UNCHANGED, /* apart from poses and velocities */
    SUBJECT_EDITED,
    SUBJECT_REPLACED, /* other objects, or another shape */
} SubjectChange;

/* `shape` is an index, or ALL_SHAPES. */
SubjectChange subject_show(Subject *subject, const Object *const *objects, int count, int shape);

/* Takes the same objects from the shown frame again, as after a change. */
void subject_catch_up(Subject *subject);

int subject_count(const Subject *subject);
const Object *subject_object(const Subject *subject, int index);
int subject_shape(const Subject *subject);

/* Every row for a panel that any of the objects or their shapes have, once each. */
PropertyList subject_rows(const Subject *subject);

enum {
    MAX_PARTS = 4,
};

typedef struct {
    GVariant *value; /* the first object's; NULL if absent */
    bool mixed;
    double parts[MAX_PARTS];
    bool part_mixed[MAX_PARTS];
    const char *formulas[MAX_PARTS]; /* the first object's, or NULL; borrowed from the subject */
    bool formula_mixed[MAX_PARTS];
} Reading;

Reading subject_read(const Subject *subject, const Property *property);
void reading_clear(Reading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* The row's name for plots, meters and dials, such as "ball.velocity.x"; NULL unless there is one object. */
char *subject_dup_value_name(const Subject *subject, const Property *property, int part);

typedef enum {
    CHANGE_ONCE,
    CHANGE_CONTINUING, /* one of many that make one undo step, as from a slider */
} ChangeMode;

/* A floating value is consumed, and NULL restores the default. A value takes the place of a formula, except
 * that during a run the formula for a start stays. */
bool subject_set(Subject *subject, const Property *property, GVariant *value, ChangeMode mode,
                 GError **error);

/* Sets one number and leaves each object's others as they are. */
bool subject_set_part(Subject *subject, const Property *property, int part, double number, ChangeMode mode,
                      GError **error);

/* Whether each number of the row may have a formula. */
bool property_takes_formulas(const Property *property);

/* With NULL, the number keeps its present value. */
bool subject_set_formula(Subject *subject, const Property *property, int part, const char *formula,
                         GError **error);

/* Sets the material of every shown shape or particle. */
bool subject_set_material(Subject *subject, const Material *material, GError **error);

/* These need one body, and the second one of its shapes. */
bool subject_add_shape(Subject *subject, GError **error);
bool subject_remove_shape(Subject *subject, GError **error);
