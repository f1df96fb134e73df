/* Turns a scene into a blueprint. */
#include "simulation/run/model.h"

#include "scene/edit.h"
#include "scene/poses.h"

static Numbering numbering_of(const Object *object)
{
    switch (object->class) {
    case OBJECT_BODY:
    case OBJECT_PARTICLE:
        return NUMBERING_BODIES;
    case OBJECT_JOINT:
        return NUMBERING_JOINTS;
    case OBJECT_AREA:
        return NUMBERING_AREAS;
    case OBJECT_CONTROL:
        return NUMBERING_CONTROLS;
    default:
        return NUMBERING_NONE;
    }
}

static bool is_physical(const Object *object)
{
    return object_effect(object) != EFFECT_APPEARANCE;
}

/* Where the scene has the object's id, or -1. An edit leaves most objects in place, so a guess spares
 * hashing. */
static int position_of(const Scene *scene, const Object *object, int guess)
{
    return guess < scene_count(scene) && scene_object(scene, guess) == object
               ? guess
               : scene_index_of(scene, object->id);
}

int model_count(const Model *model, Numbering numbering)
{
    return (int)model->objects[numbering]->len;
}

int model_find(const Model *model, Numbering numbering, const char *id)
{
    int position = scene_index_of(model->scene, id);
    if (position < 0 || numbering_of(scene_object(model->scene, position)) != numbering)
        return NO_INDEX;
    return model->indices[position];
}

const Object *model_object(const Model *model, Numbering numbering, int index)
{
    return index == NO_INDEX ? NULL : model->objects[numbering]->pdata[index];
}

static Model *model_alloc(Scene *scene)
{
    Model *model = g_atomic_rc_box_new0(Model);
    model->scene = scene;
    model->indices = g_new(int, scene_count(scene));
    for (int i = 0; i < scene_count(scene); i++)
        model->indices[i] = NO_INDEX;
    for (Numbering numbering = 0; numbering < NUMBERING_COUNT; numbering++)
        model->objects[numbering] = g_ptr_array_new();
    return model;
}

static void assign_index(Model *model, int position, int index)
{
    if (index == NO_INDEX)
        return;
    const Object *object = scene_object(model->scene, position);
    GPtrArray *objects = model->objects[numbering_of(object)];
    if (index >= (int)objects->len)
        g_ptr_array_set_size(objects, index + 1);
    objects->pdata[index] = (gpointer)object;
    model->indices[position] = index;
}

/* An absent id is the world, which is always there. */
static bool find_optional(const Model *model, Numbering numbering, const char *id, int *index)
{
    *index = model_find(model, numbering, id);
    return id == NULL || *index != NO_INDEX;
}

/* Those of `ids` that are in the run. */
static GArray *find_all(const Model *model, Numbering numbering, GStrv ids)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (int i = 0; ids != NULL && ids[i] != NULL; i++) {
        int32_t index = model_find(model, numbering, ids[i]);
        if (index != NO_INDEX)
            g_array_append_val(found, index);
    }
    return found;
}

static BodyIndex add_body(Model *model, const Body *body)
{
    if (!body->enabled)
        return NO_BODY;
    return blueprint_add_body(model->blueprint, &body->parameters, body->start, body->shapes,
                              body->shape_count);
}

static JointIndex add_joint(Model *model, const Joint *joint)
{
    BodyIndex a, b;
    JointIndex joint_a, joint_b;
    if (!find_optional(model, NUMBERING_BODIES, joint->a, &a) ||
        !find_optional(model, NUMBERING_BODIES, joint->b, &b) ||
        !find_optional(model, NUMBERING_JOINTS, joint->joint_a, &joint_a) ||
        !find_optional(model, NUMBERING_JOINTS, joint->joint_b, &joint_b))
        return NO_JOINT;

    JointIndex index = blueprint_add_joint(model->blueprint, &joint->parameters, a, b);
    if (joint->parameters.kind == JOINT_GEAR)
        blueprint_couple_gear(model->blueprint, index, joint_a, joint_b);
    return index;
}

static AreaIndex add_area(Model *model, const Area *area)
{
    BodyIndex follows;
    if (!find_optional(model, NUMBERING_BODIES, area->follows, &follows))
        return NO_INDEX;
    return blueprint_add_area(model->blueprint, &area->parameters, follows);
}

static void add_gas(Model *model, const Gas *gas)
{
    g_autoptr(GArray) ring = find_all(model, NUMBERING_BODIES, gas->ring);
    if (ring->len >= 3)
        blueprint_add_gas(model->blueprint, &gas->parameters, (const BodyIndex *)ring->data, (int)ring->len);
}

static ControlIndex add_control(Model *model, const Control *control)
{
    bool drive = control->parameters.kind == CONTROL_DRIVE;
    g_autoptr(GArray) found = find_all(model, drive ? NUMBERING_JOINTS : NUMBERING_BODIES, control->targets);
    ControlTargets targets = {
        .bodies = drive ? NULL : (const BodyIndex *)found->data,
        .joints = drive ? (const JointIndex *)found->data : NULL,
        .count = (int)found->len,
        .along_from = NO_BODY,
        .along_to = NO_BODY,
    };
    if (control->along != NULL && control->along[0] != NULL &&
        !(find_optional(model, NUMBERING_BODIES, control->along[0], &targets.along_from) &&
          find_optional(model, NUMBERING_BODIES, control->along[1], &targets.along_to)))
        return NO_INDEX;
    return blueprint_add_control(model->blueprint, &control->parameters, targets);
}

static int add_object(Model *model, const Object *object)
{
    switch (object->class) {
    case OBJECT_BODY:
        return add_body(model, &object->body);
    case OBJECT_PARTICLE:
        return blueprint_add_particle(model->blueprint, &object->particle.parameters, object->particle.start);
    case OBJECT_JOINT:
        return add_joint(model, &object->joint);
    case OBJECT_AREA:
        return add_area(model, &object->area);
    case OBJECT_CONTROL:
        return add_control(model, &object->control);
    case OBJECT_GAS:
        add_gas(model, &object->gas);
        return NO_INDEX;
    default:
        return NO_INDEX;
    }
}

/* NO_BODY unless `like` has this very object as a body, and it can be taken from there. */
static BodyIndex repeat_body(Model *model, const Model *like, int position)
{
    const Object *object = scene_object(model->scene, position);
    if (like == NULL || numbering_of(object) != NUMBERING_BODIES)
        return NO_BODY;
    position = position_of(like->scene, object, position);
    if (position < 0 || scene_object(like->scene, position) != object || like->indices[position] == NO_INDEX)
        return NO_BODY;
    return blueprint_repeat_body(model->blueprint, like->blueprint, like->indices[position]);
}

/* A scene may list objects in any order, but a blueprint takes each after those that it names. */
typedef enum {
    PASS_BODIES,
    PASS_JOINTS,
    PASS_GEARS,
    PASS_REST,
    PASS_COUNT,
} Pass;

static Pass pass_of(const Object *object)
{
    if (object->class == OBJECT_JOINT)
        return object->joint.parameters.kind == JOINT_GEAR ? PASS_GEARS : PASS_JOINTS;
    return numbering_of(object) == NUMBERING_BODIES ? PASS_BODIES : PASS_REST;
}

/* Objects that `old` has come first, in the order that they had there. The order decides a run's bits, and
 * this way it does not depend on where notes and the like stand between the bodies. */
static GArray *list_positions(const Scene *scene, const Model *old)
{
    GArray *positions = g_array_sized_new(FALSE, FALSE, sizeof(int), scene_count(scene));
    g_autofree bool *listed = g_new0(bool, scene_count(scene));
    for (Numbering numbering = 0; old != NULL && numbering < NUMBERING_COUNT; numbering++) {
        for (int index = 0, position = -1; index < model_count(old, numbering); index++) {
            position = position_of(scene, model_object(old, numbering, index), position + 1);
            if (position >= 0) {
                g_array_append_val(positions, position);
                listed[position] = true;
            }
        }
    }
    for (int position = 0; position < scene_count(scene); position++) {
        if (!listed[position])
            g_array_append_val(positions, position);
    }
    return positions;
}

/* Objects keep the order that `old` gave them. `like` only saves work. */
static Model *build(Scene *scene, const Model *old, const Model *like)
{
    scene_resolve(scene);
    Model *model = model_alloc(scene);
    g_autoptr(GArray) positions = list_positions(scene, old);
    model->blueprint = blueprint_new(&scene_world(scene)->world);
    g_autofree Pass *passes = g_new(Pass, scene_count(scene));
    for (int position = 0; position < scene_count(scene); position++)
        passes[position] = pass_of(scene_object(scene, position));
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        for (guint i = 0; i < positions->len; i++) {
            int position = g_array_index(positions, int, i);
            if (passes[position] != pass)
                continue;
            BodyIndex repeated = repeat_body(model, like, position);
            assign_index(model, position,
                         repeated != NO_BODY ? repeated : add_object(model, scene_object(scene, position)));
        }
    }
    return model;
}

Model *model_new(Scene *scene, const Model *like)
{
    return build(scene, NULL, like);
}

static bool behaves_the_same(const Object *a, const Object *b)
{
    if (a == b)
        return true;
    if (a->class != b->class || object_kind(a) != object_kind(b))
        return false;
    for (PropertyList row = object_properties(a); *row != NULL; row++) {
        if ((*row)->effect != EFFECT_APPEARANCE && !property_equal(*row, a, b, 0))
            return false;
    }
    return true;
}

static bool has_same_physics(const Scene *before, const Scene *after)
{
    int unmatched = 0;
    for (int i = 0; i < scene_count(before); i++)
        unmatched += is_physical(scene_object(before, i));
    for (int i = 0; i < scene_count(after); i++) {
        const Object *object = scene_object(after, i);
        if (!is_physical(object))
            continue;
        int position = position_of(before, object, i);
        if (position < 0 || !behaves_the_same(scene_object(before, position), object))
            return false;
        unmatched--;
    }
    return unmatched == 0 && behaves_the_same(scene_world(before), scene_world(after));
}

Model *model_new_edited(const Model *old, Scene *scene)
{
    if (!has_same_physics(old->scene, scene))
        return build(scene, old, old);

    Model *model = model_alloc(scene);
    model->blueprint = blueprint_ref(old->blueprint);
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (numbering_of(object) != NUMBERING_NONE)
            assign_index(model, i, model_find(old, numbering_of(object), object->id));
    }
    return model;
}

Model *model_ref(Model *model)
{
    return g_atomic_rc_box_acquire(model);
}

static void model_clear(gpointer data)
{
    Model *model = data;
    for (Numbering numbering = 0; numbering < NUMBERING_COUNT; numbering++)
        g_ptr_array_unref(model->objects[numbering]);
    g_free(model->indices);
    blueprint_unref(model->blueprint);
    scene_free(model->scene);
}

void model_unref(Model *model)
{
    g_atomic_rc_box_release_full(model, model_clear);
}
