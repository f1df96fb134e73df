/* The properties of several objects as one: what a panel reads in the shown frame, and changes in one undo
 * step. A row applies to whichever of the objects, or of their shapes, have it. */
#pragma once

#include "editor/document.h"
#include "scene/path.h"

typedef struct Sheet Sheet;

Sheet *sheet_new(CaromDocument *document);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

CaromDocument *sheet_document(const Sheet *sheet);

/* An object as the shown frame has it, though in its starting pose, or else as the scene has it. */
const Object *sheet_look_up(CaromDocument *document, const char *id);

typedef enum {
    SHEET_UNCHANGED, /* apart from poses and velocities */
    SHEET_NEW_VALUES,
    SHEET_NEW_SUBJECT, /* other objects, or another shape */
} SheetChange;

/* `shape` is an index, or ALL_SHAPES. */
SheetChange sheet_show(Sheet *sheet, const Object *const *objects, int count, int shape);

int sheet_count(const Sheet *sheet);
const Object *sheet_object(const Sheet *sheet, int index);
int sheet_shape(const Sheet *sheet);

/* Every row for a panel that any of the objects or their shapes have, once each. */
PropertyList sheet_rows(const Sheet *sheet);

enum {
    MAX_PARTS = 4,
};

/* How many numbers a value of this row consists of; 0 if it is not numeric. */
int sheet_count_parts(const Property *property);

typedef struct {
    GVariant *value; /* the first object's; NULL if absent */
    bool mixed;
    double parts[MAX_PARTS];
    bool part_mixed[MAX_PARTS];
} Reading;

Reading sheet_read(const Sheet *sheet, const Property *property);
void reading_clear(Reading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* The row's name for plots, meters and dials, such as "ball.velocity.x"; NULL unless there is one object. */
char *sheet_dup_value_name(const Sheet *sheet, const Property *property, int part);

typedef enum {
    CHANGE_ONCE,
    CHANGE_CONTINUING, /* one of many that make one undo step, as from a slider */
} ChangeMode;

/* A floating value is consumed, and NULL restores the default. */
bool sheet_set(Sheet *sheet, const Property *property, GVariant *value, ChangeMode mode, GError **error);

/* Sets one number and leaves each object's others as they are. */
bool sheet_set_part(Sheet *sheet, const Property *property, int part, double number, ChangeMode mode,
                    GError **error);

/* Sets the material of every shown shape or particle. */
bool sheet_set_material(Sheet *sheet, const Material *material, GError **error);

/* These need one body, and the second one of its shapes. */
bool sheet_add_shape(Sheet *sheet, GError **error);
bool sheet_remove_shape(Sheet *sheet, GError **error);
