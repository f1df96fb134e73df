/* The inputs in a recording's log, as JSON. */
#include "simulation/recording/recording-format.h"

#include "formats/carom/edit-json.h"

typedef enum {
    HAS_NAME = 1 << 0,
    HAS_POINT = 1 << 1,
    HAS_IMPULSE = 1 << 2,
    HAS_KINEMATICS = 1 << 3,
    HAS_EDIT = 1 << 4,
} Fields;

static const struct {
    const char *name;
    Fields fields;
} kinds[] = {
    [INPUT_GRAB] = {"grab", HAS_NAME | HAS_POINT},
    [INPUT_MOVE_GRAB] = {"move", HAS_POINT},
    [INPUT_RELEASE_GRAB] = {"release", 0},
    [INPUT_KEY_DOWN] = {"key_down", HAS_NAME},
    [INPUT_KEY_UP] = {"key_up", HAS_NAME},
    [INPUT_PLACE] = {"place", HAS_NAME | HAS_KINEMATICS},
    [INPUT_IMPULSE] = {"impulse", HAS_NAME | HAS_POINT | HAS_IMPULSE},
    [INPUT_EDIT] = {"edit", HAS_EDIT},
};

/* JSON has no infinities, which only the poses of a run that blew up can hold. */
static json_t *number_to_json(double number)
{
    return json_real(isfinite(number) ? number : 0);
}

static json_t *vector_to_json(Vec2 vector)
{
    return json_pack("[oo]", number_to_json(vector.x), number_to_json(vector.y));
}

json_t *input_to_json(int step, const Input *input)
{
    Fields fields = kinds[input->kind].fields;
    json_t *json = json_pack("{si ss}", "step", step, "input", kinds[input->kind].name);
    if (fields & HAS_NAME)
        json_object_set_new(json, "name", json_string(input->name));
    if (fields & HAS_POINT)
        json_object_set_new(json, "point", vector_to_json(input->point));
    if (fields & HAS_IMPULSE)
        json_object_set_new(json, "impulse", vector_to_json(input->impulse));
    if (fields & HAS_KINEMATICS) {
        json_object_set_new(json, "position", vector_to_json(input->kinematics.position));
        json_object_set_new(json, "angle", number_to_json(input->kinematics.angle));
        json_object_set_new(json, "velocity", vector_to_json(input->kinematics.velocity));
        json_object_set_new(json, "angular_velocity", number_to_json(input->kinematics.angular_velocity));
        json_object_set_new(json, "more", json_boolean(input->more));
    }
    if (fields & HAS_EDIT)
        json_object_set_new(json, "edit", edit_to_json(input->edit));
    return json;
}

static bool get_vector(json_t *json, const char *key, Vec2 *vector)
{
    return json_unpack(json, "{s[FF!]}", key, &vector->x, &vector->y) == 0;
}

static bool get_kinematics(json_t *json, Kinematics *kinematics)
{
    return get_vector(json, "position", &kinematics->position) &&
           get_vector(json, "velocity", &kinematics->velocity) &&
           json_unpack(json, "{sF sF}", "angle", &kinematics->angle, "angular_velocity",
                       &kinematics->angular_velocity) == 0;
}

static bool get_kind(json_t *json, InputKind *kind)
{
    const char *name = json_string_value(json_object_get(json, "input"));
    for (*kind = 0; *kind < G_N_ELEMENTS(kinds); (*kind)++) {
        if (g_strcmp0(name, kinds[*kind].name) == 0)
            return true;
    }
    return false;
}

bool input_from_json(json_t *json, int *step, Input *input, Edit **edit)
{
    *input = (Input){.more = json_is_true(json_object_get(json, "more"))};
    if (!get_kind(json, &input->kind) || json_unpack(json, "{si}", "step", step) != 0)
        return false;

    Fields fields = kinds[input->kind].fields;
    if (fields & HAS_EDIT) {
        input->edit = *edit = edit_from_json(json_object_get(json, "edit"), NULL);
        return *edit != NULL;
    }
    return (!(fields & HAS_NAME) || json_unpack(json, "{ss}", "name", &input->name) == 0) &&
           (!(fields & HAS_POINT) || get_vector(json, "point", &input->point)) &&
           (!(fields & HAS_IMPULSE) || get_vector(json, "impulse", &input->impulse)) &&
           (!(fields & HAS_KINEMATICS) || get_kinematics(json, &input->kinematics));
}
