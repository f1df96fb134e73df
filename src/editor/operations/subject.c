/* Reads and sets one row across many objects and shapes. */
#include "config.h"

#include "editor/operations/subject.h"

#include "editor/operations/arrange.h"
#include "editor/operations/reattach.h"
#include "scene/anchor.h"
#include "scene/poses.h"

#include <glib/gi18n-lib.h>

/* An object or one of its shapes, with the rows that it has. */
typedef struct {
    const Object *object;
    int shape;
    PropertyList rows;
    BodyIndex body; /* where it was last found in the run */
} Holder;

struct Subject {
    CaromDocument *document;
    GPtrArray *objects;
    int shape;
    GArray *holders;
    GPtrArray *rows;
};

Subject *subject_new(CaromDocument *document)
{
    Subject *subject = g_new0(Subject, 1);
    subject->document = g_object_ref(document);
    subject->objects = g_ptr_array_new_with_free_func((GDestroyNotify)object_unref);
    subject->shape = ALL_SHAPES;
    subject->holders = g_array_new(false, false, sizeof(Holder));
    subject->rows = g_ptr_array_new_null_terminated(1, NULL, true);
    return subject;
}

void subject_free(Subject *subject)
{
    g_object_unref(subject->document);
    g_ptr_array_unref(subject->objects);
    g_array_unref(subject->holders);
    g_ptr_array_unref(subject->rows);
    g_free(subject);
}

CaromDocument *subject_document(const Subject *subject)
{
    return subject->document;
}

int subject_count(const Subject *subject)
{
    return subject->objects->len;
}

const Object *subject_object(const Subject *subject, int index)
{
    return g_ptr_array_index(subject->objects, index);
}

int subject_shape(const Subject *subject)
{
    return subject->shape;
}

PropertyList subject_rows(const Subject *subject)
{
    return (PropertyList)subject->rows->pdata;
}

const Object *subject_look_up(CaromDocument *document, const char *id)
{
    const Object *shown = scene_find(simulation_scene(carom_document_get_simulation(document)), id);
    return shown ? shown : scene_find(carom_document_get_scene(document), id);
}

static SubjectChange compare(const Subject *subject, const Object *const *objects, int count, int shape)
{
    if (count != subject_count(subject) || shape != subject->shape)
        return SUBJECT_REPLACED;
    SubjectChange change = SUBJECT_UNCHANGED;
    for (int i = 0; i < count; i++) {
        if (objects[i] == subject_object(subject, i))
            continue;
        if (!g_str_equal(objects[i]->id, subject_object(subject, i)->id))
            return SUBJECT_REPLACED;
        change = SUBJECT_EDITED;
    }
    return change;
}

static void add_holder(Subject *subject, Holder holder, GPtrArray *lists_seen)
{
    g_array_append_val(subject->holders, holder);
    if (g_ptr_array_find(lists_seen, holder.rows, NULL))
        return;
    g_ptr_array_add(lists_seen, (gpointer)holder.rows);
    for (PropertyList row = holder.rows; *row; row++) {
        bool has_own_rows = (*row)->type == PROPERTY_SHAPE || (*row)->type == PROPERTY_SHAPES ||
                            (*row)->type == PROPERTY_FORMULAS || (*row)->type == PROPERTY_ACTIONS;
        if (!has_own_rows && !((*row)->flags & PROPERTY_HIDDEN) &&
            !g_ptr_array_find(subject->rows, *row, NULL))
            g_ptr_array_add(subject->rows, (gpointer)*row);
    }
}

SubjectChange subject_show(Subject *subject, const Object *const *objects, int count, int shape)
{
    SubjectChange change = compare(subject, objects, count, shape);
    if (change == SUBJECT_UNCHANGED)
        return change;

    const Scene *scene = carom_document_get_scene(subject->document);
    g_autoptr(GPtrArray) lists_seen = g_ptr_array_new();
    g_ptr_array_set_size(subject->objects, 0);
    g_array_set_size(subject->holders, 0);
    g_ptr_array_set_size(subject->rows, 0);
    subject->shape = shape;
    for (int i = 0; i < count; i++) {
        const Object *object = objects[i];
        g_ptr_array_add(subject->objects, (gpointer)object_ref(object));
        add_holder(subject, (Holder){object, 0, object_shown_properties(object, scene), NO_BODY}, lists_seen);
        for (int s = 0; s < object_shape_count(object); s++) {
            if (shape == ALL_SHAPES || shape == s)
                add_holder(subject, (Holder){object, s, object_shape_properties(object, s), NO_BODY},
                           lists_seen);
        }
    }
    return change;
}

static bool list_has(PropertyList rows, const Property *property)
{
    while (*rows && *rows != property)
        rows++;
    return *rows;
}

/* Visits the holders of one row. Thousands share a few lists, so the last verdicts are remembered. */
typedef struct {
    const Property *property;
    unsigned next;
    PropertyList with_row, without_row;
} Walk;

static Holder *next_holder(const Subject *subject, Walk *walk)
{
    while (walk->next < subject->holders->len) {
        Holder *holder = &g_array_index(subject->holders, Holder, walk->next++);
        if (holder->rows == walk->without_row)
            continue;
        if (holder->rows == walk->with_row || list_has(holder->rows, walk->property)) {
            walk->with_row = holder->rows;
            return holder;
        }
        walk->without_row = holder->rows;
    }
    return NULL;
}

/* An absent value's numbers are NAN. */
static void unpack(const Property *property, GVariant *value, double parts[MAX_PARTS])
{
    int count = property_part_count(property);
    for (int i = 0; i < MAX_PARTS; i++)
        parts[i] = NAN;
    if (!value || !count)
        return;
    if (property->type == PROPERTY_INTEGER)
        parts[0] = g_variant_get_int64(value);
    else if (count == 1)
        parts[0] = g_variant_get_double(value);
    else
        g_variant_get(value, count == 2 ? "(dd)" : "((dd)(dd))", &parts[0], &parts[1], &parts[2], &parts[3]);
}

static GVariant *pack(const Property *property, const double parts[MAX_PARTS])
{
    int count = property_part_count(property);
    if (count == 1)
        return g_variant_new_double(parts[0]);
    return g_variant_new(count == 2 ? "(dd)" : "((dd)(dd))", parts[0], parts[1], parts[2], parts[3]);
}

/* The holder's object as the row sees it. One in its present pose is put together in `scratch`, which is
 * far cheaper than a true copy when thousands are selected. */
static const Object *present_object(const Subject *subject, Holder *holder, const Property *property,
                                    Object *scratch)
{
    if (property->effect != EFFECT_STATE)
        return holder->object;
    const Simulation *simulation = carom_document_get_simulation(subject->document);
    const World *world = simulation_world(simulation);
    if (holder->body == NO_BODY || holder->body >= world_body_count(world) ||
        simulation_body_object(simulation, holder->body) != holder->object)
        holder->body = simulation_find_body(simulation, holder->object->id);
    if (holder->body == NO_BODY)
        return holder->object;
    *scratch = *holder->object;
    *(Kinematics *)object_start(scratch) = world_body_kinematics(world, holder->body);
    return scratch;
}

/* Returns whether further values could still tell anything new. */
static bool merge(Reading *reading, const Property *property, GVariant *value)
{
    if (value_equal(reading->value, value))
        return true;
    double parts[MAX_PARTS];
    unpack(property, value, parts);
    reading->mixed = true;
    bool some_part_agrees = false;
    for (int i = 0; i < property_part_count(property); i++) {
        reading->part_mixed[i] |= parts[i] != reading->parts[i];
        some_part_agrees |= !reading->part_mixed[i];
    }
    return some_part_agrees;
}

Reading subject_read(const Subject *subject, const Property *property)
{
    Walk walk = {property};
    Holder *first = next_holder(subject, &walk);
    Reading reading = {0};
    if (!first) {
        unpack(property, NULL, reading.parts);
        return reading;
    }
    Object scratch[2];
    const Object *model = present_object(subject, first, property, &scratch[0]);
    reading.value = property_get(property, model, first->shape);
    unpack(property, reading.value, reading.parts);

    bool open = true;
    for (Holder *holder; open && (holder = next_holder(subject, &walk));) {
        const Object *object = present_object(subject, holder, property, &scratch[1]);
        if (holder->shape != first->shape || !property_equal(property, model, object, first->shape)) {
            g_autoptr(GVariant) value = property_get(property, object, holder->shape);
            open = merge(&reading, property, value);
        }
    }
    return reading;
}

void reading_clear(Reading *reading)
{
    g_clear_pointer(&reading->value, g_variant_unref);
}

char *subject_dup_value_name(const Subject *subject, const Property *property, int part)
{
    if (subject_count(subject) != 1)
        return NULL;
    const Object *object = subject_object(subject, 0);
    GString *name = g_string_new(object->id);
    /* Alone, a shape's "angle" would name its owner's. */
    bool key_is_taken = property_find(object_properties(object), property->key);
    if (property->owner != OWNER_OBJECT && class_has_one_shape(object->class))
        g_string_append(name, ".shape");
    else if (property->owner != OWNER_OBJECT && (subject->shape != ALL_SHAPES || key_is_taken))
        g_string_append_printf(name, ".shapes.%d", MAX(subject->shape, 0));
    g_string_append_printf(name, ".%s", property->key);
    if (property->type == PROPERTY_VECTOR)
        g_string_append(name, part ? ".y" : ".x");
    return g_string_free(name, false);
}

/* Whole, or one number in each holder's own. */
typedef struct {
    GVariant *value;
    int part;
    double number;
} NewValue;

static bool change_holder(Object *object, int shape, const Property *property, NewValue change,
                          GError **error)
{
    if (change.part == WHOLE_VALUE)
        return property_set(property, object, shape, change.value, error);
    double parts[MAX_PARTS];
    g_autoptr(GVariant) old = property_get(property, object, shape);
    if (!old && property_part_count(property) > 1)
        return true;
    unpack(property, old, parts);
    parts[change.part] = change.number;
    return property_set(property, object, shape, pack(property, parts), error);
}

/* The subject may be a moment older than the draft. */
static bool still_has_row(const Scene *draft, const Object *object, int shape, const Property *property)
{
    if (property->owner == OWNER_OBJECT)
        return list_has(object_shown_properties(object, draft), property);
    return shape < object_shape_count(object) && list_has(object_shape_properties(object, shape), property);
}

static bool change_draft(Subject *subject, Scene *draft, const Property *property, NewValue change,
                         GError **error)
{
    Walk walk = {property};
    const Object *original = NULL;
    Object *object = NULL;
    bool at_start = simulation_step_number(carom_document_get_simulation(subject->document)) == 0;
    for (const Holder *holder; (holder = next_holder(subject, &walk));) {
        if (holder->object != original) {
            original = holder->object;
            object = scene_find(draft, original->id) ? scene_alter(draft, original->id) : NULL;
        }
        if (!object || !still_has_row(draft, object, holder->shape, property))
            continue;
        g_autoptr(Object) old = object_anchor_count(object) > 0 ? object_copy(object) : NULL;
        if (!change_holder(object, holder->shape, property, change, error))
            return false;
        if (old)
            object_settle(object, old, draft, at_start);
        if (property->flags & PROPERTY_POSED)
            object_resolve(object, draft);
    }
    return true;
}

static bool commit_change(Subject *subject, const Property *property, NewValue change, ChangeMode mode,
                          GError **error)
{
    g_autoptr(Scene) draft = carom_document_draft(subject->document);
    /* Translators: the name of an undo step; %s is a property, such as "Density". */
    g_autofree char *name = g_strdup_printf(_("Change %s"), property_label(property));
    g_autoptr(Scene) before = property->effect == EFFECT_STATE ? scene_copy(draft) : NULL;
    if (!change_draft(subject, draft, property, change, error))
        return false;
    if (before)
        arrange_mend_joints(subject->document, draft, before);
    return carom_document_commit(subject->document, draft, name,
                                 mode == CHANGE_CONTINUING ? property->key : NULL, error);
}

bool subject_set(Subject *subject, const Property *property, GVariant *value, ChangeMode mode, GError **error)
{
    g_autoptr(GVariant) held = value ? g_variant_ref_sink(value) : NULL;
    return commit_change(subject, property, (NewValue){held, WHOLE_VALUE}, mode, error);
}

bool subject_set_part(Subject *subject, const Property *property, int part, double number, ChangeMode mode,
                      GError **error)
{
    return commit_change(subject, property, (NewValue){NULL, part, number}, mode, error);
}

bool subject_set_material(Subject *subject, const Material *material, GError **error)
{
    const struct {
        const char *key;
        double number;
    } values[] = {
        {"density", material->density},
        {"kinetic_friction", material->kinetic_friction},
        {"static_friction", material->static_friction.value},
        {"restitution", material->restitution},
    };
    g_autoptr(Scene) draft = carom_document_draft(subject->document);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        const Property *property = property_find(subject_rows(subject), values[i].key);
        if (property && !change_draft(subject, draft, property, (NewValue){NULL, 0, values[i].number}, error))
            return false;
    }
    return carom_document_commit(subject->document, draft, _("Change Material"), NULL, error);
}

static Object *alter_body(const Subject *subject, Scene *draft, GError **error)
{
    const char *id = subject_object(subject, 0)->id;
    return scene_require(draft, id, error) ? scene_alter(draft, id) : NULL;
}

bool subject_add_shape(Subject *subject, GError **error)
{
    g_autoptr(Scene) draft = carom_document_draft(subject->document);
    Object *body = alter_body(subject, draft, error);
    if (!body)
        return false;
    /* A copy of the last shape, beside it, is of a size and material that suit the body. */
    const Object *original = subject_object(subject, 0);
    int last = object_shape_count(original) - 1;
    if (last >= 0) {
        Aabb bounds = shape_bounds(object_shape(original, last), POSE_IDENTITY);
        object_add_shape_from(body, original, last)->shape.offset.x += bounds.high.x - bounds.low.x;
    } else {
        object_add_shape(body, SHAPE_BOX);
    }
    return carom_document_commit(subject->document, draft, _("Add Shape"), NULL, error);
}

bool subject_remove_shape(Subject *subject, GError **error)
{
    g_autoptr(Scene) draft = carom_document_draft(subject->document);
    Object *body = alter_body(subject, draft, error);
    if (!body)
        return false;
    if (subject->shape < object_shape_count(body))
        object_remove_shape(body, subject->shape);
    return carom_document_commit(subject->document, draft, _("Remove Shape"), NULL, error);
}
