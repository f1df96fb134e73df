/* Edits as JSON: {"name": …, "operations": [{"op": "set", "id": …, "key": …, "before": …, "after": …}]}. */
#include "config.h"

#include "formats/carom/edit-json.h"

#include "formats/carom/object-json.h"
#include "formats/carom/value-json.h"
#include "scene/limits.h"

#include <glib/gi18n-lib.h>

static const char *const kind_names[] = {
    [OPERATION_ADD] = "add",         [OPERATION_REMOVE] = "remove", [OPERATION_RENAME] = "rename",
    [OPERATION_REORDER] = "reorder", [OPERATION_SET] = "set",       NULL,
};

static const char *const effect_names[] = {
    [EFFECT_APPEARANCE] = "appearance",
    [EFFECT_STATE] = "state",
    [EFFECT_REBUILD] = "rebuild",
    NULL,
};

static PropertyType value_type(const Operation *operation)
{
    if (operation->kind == OPERATION_SET)
        return operation->type;
    return operation->kind == OPERATION_RENAME ? PROPERTY_ID : PROPERTY_IDS;
}

static json_t *operation_to_json(const Operation *operation)
{
    const char *kind = kind_names[operation->kind];
    if (operation->object)
        return json_pack("{ss si so}", "op", kind, "index", operation->index, "object",
                         object_to_json(operation->object));

    json_t *json = json_pack("{ss ss}", "op", kind, "effect", effect_names[operation->effect]);
    if (operation->kind == OPERATION_SET)
        json_object_update_new(json, json_pack("{ss ss ss}", "id", operation->id, "key", operation->key,
                                               "type", property_type_name(operation->type)));
    json_object_set_new(json, "before", value_to_json(value_type(operation), operation->before));
    json_object_set_new(json, "after", value_to_json(value_type(operation), operation->after));
    return json;
}

json_t *edit_to_json(const Edit *edit)
{
    json_t *operations = json_array();
    for (int i = 0; i < edit_count(edit); i++)
        json_array_append_new(operations, operation_to_json(edit_operation(edit, i)));
    return json_pack("{ss so}", "name", edit_name(edit) ? edit_name(edit) : "", "operations", operations);
}

static bool fail_damaged(GError **error)
{
    return scene_fail(error, SCENE_ERROR_SYNTAX, _("An edit is damaged."));
}

static const char *get_string(const json_t *json, const char *key)
{
    return json_string_value(json_object_get(json, key));
}

static int find_name(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (g_strcmp0(names[i], name) == 0)
            return i;
    return -1;
}

static bool read_membership(Edit *edit, Operation *operation, const json_t *json, GError **error)
{
    const json_t *index = json_object_get(json, "index");
    if (!json_is_number(index) || json_number_value(index) < 0 || json_number_value(index) > MAX_OBJECTS)
        return fail_damaged(error);
    g_auto(Findings) findings = {0};
    g_autoptr(Object) object = object_from_json(json_object_get(json, "object"), &findings, error);
    if (!object)
        return false;
    operation->index = json_number_value(index);
    operation->object = object;
    operation->effect = object_effect(object);
    edit_append(edit, operation);
    return true;
}

static bool read_set_target(Operation *operation, const json_t *json)
{
    operation->id = get_string(json, "id");
    operation->key = get_string(json, "key");
    for (operation->type = 0; operation->type <= PROPERTY_SHAPES; operation->type++)
        if (g_strcmp0(property_type_name(operation->type), get_string(json, "type")) == 0)
            return operation->id && operation->key;
    return false;
}

static bool read_change(Edit *edit, Operation *operation, const json_t *json, GError **error)
{
    int effect = find_name(effect_names, get_string(json, "effect"));
    const json_t *old_json = json_object_get(json, "before"), *new_json = json_object_get(json, "after");
    bool is_set = operation->kind == OPERATION_SET;
    if (effect < 0 || !old_json || !new_json || (is_set && !read_set_target(operation, json)))
        return fail_damaged(error);

    g_autoptr(GVariant) before = NULL, after = NULL;
    if (!value_from_json(value_type(operation), old_json, &before, error) ||
        !value_from_json(value_type(operation), new_json, &after, error))
        return false;
    if (!is_set && (!before || !after))
        return fail_damaged(error);
    if (operation->kind == OPERATION_RENAME)
        operation->id = g_variant_get_string(before, NULL);
    operation->effect = effect;
    operation->before = before;
    operation->after = after;
    edit_append(edit, operation);
    return true;
}

static bool read_operation(Edit *edit, const json_t *json, GError **error)
{
    int kind = find_name(kind_names, get_string(json, "op"));
    if (kind < 0)
        return fail_damaged(error);
    Operation operation = {.kind = kind};
    return kind == OPERATION_ADD || kind == OPERATION_REMOVE ? read_membership(edit, &operation, json, error)
                                                             : read_change(edit, &operation, json, error);
}

Edit *edit_from_json(const json_t *json, GError **error)
{
    const json_t *operations = json_object_get(json, "operations");
    if (!get_string(json, "name") || !json_is_array(operations)) {
        fail_damaged(error);
        return NULL;
    }
    g_autoptr(Edit) edit = edit_new(get_string(json, "name"));
    for (size_t i = 0; i < json_array_size(operations); i++)
        if (!read_operation(edit, json_array_get(operations, i), error))
            return NULL;
    return g_steal_pointer(&edit);
}
