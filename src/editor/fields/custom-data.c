/* Edits one member of a JSON object, and leaves the others and their order alone. */
#include "config.h"

#include "editor/fields/custom-data.h"

#include "formats/json/json.h"
#include "scene/error.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static json_t *recall(const char *data)
{
    return data ? json_text_recall(data) : json_object();
}

static json_t *value_from_text(const char *typed, GError **error)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    bool must_be_json = *text && strchr("{[\"", *text);
    json_t *json = json_text_parse(text, strlen(text), NULL, must_be_json ? error : NULL);
    return json || must_be_json ? json : json_string(text);
}

static char *value_to_text(const json_t *value)
{
    const char *bare = json_string_value(value);
    g_autoptr(json_t) read_back = bare && !strpbrk(bare, "\n\r\t") ? value_from_text(bare, NULL) : NULL;
    return json_equal(read_back, value) ? g_strdup(bare) : json_text_line(value);
}

GStrv custom_data_list(const char *data)
{
    g_autoptr(json_t) json = recall(data);
    if (!json_is_object(json))
        return NULL;
    g_autoptr(GStrvBuilder) rows = g_strv_builder_new();
    for (void *member = json_object_iter(json); member; member = json_object_iter_next(json, member)) {
        g_autofree char *value = value_to_text(json_object_iter_value(member));
        g_strv_builder_add_many(rows, json_object_iter_key(member), value, NULL);
    }
    return g_strv_builder_end(rows);
}

/* What a row becomes. A NULL member stays as it is. */
typedef struct {
    const char *key;
    json_t *value;
    bool removed;
} RowChange;

static bool add_member(json_t *json, const char *key, json_t *value, GError **error)
{
    if (json_object_get(json, key))
        return scene_fail(error, SCENE_ERROR_BAD_VALUE, _("“%s” is listed twice."), key);
    json_object_set(json, key, value);
    return true;
}

static bool change_row(const char *data, int row, RowChange change, char **changed, GError **error)
{
    g_autoptr(json_t) old = recall(data), json = json_object(), empty = json_string("");
    int place = 0;
    for (void *member = json_object_iter(old); member; member = json_object_iter_next(old, member), place++) {
        RowChange own = place == row ? change : (RowChange){0};
        if (!own.removed && !add_member(json, own.key ? own.key : json_object_iter_key(member),
                                        own.value ? own.value : json_object_iter_value(member), error))
            return false;
    }
    if (row >= place && change.value)
        return scene_fail(error, SCENE_ERROR_BAD_VALUE, _("A value needs a key."));
    if (row >= place && change.key && !add_member(json, change.key, empty, error))
        return false;
    *changed = json_object_size(json) > 0 ? json_text_keep(json, error) : NULL;
    return *changed || json_object_size(json) == 0;
}

bool custom_data_set_key(const char *data, int row, const char *key, char **changed, GError **error)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(key));
    if (!*trimmed)
        return scene_fail(error, SCENE_ERROR_BAD_VALUE, _("A value needs a key."));
    return change_row(data, row, (RowChange){trimmed}, changed, error);
}

bool custom_data_set_value(const char *data, int row, const char *typed, char **changed, GError **error)
{
    g_autoptr(json_t) value = value_from_text(typed, error);
    return value && change_row(data, row, (RowChange){.value = value}, changed, error);
}

bool custom_data_remove(const char *data, int row, char **changed, GError **error)
{
    return change_row(data, row, (RowChange){.removed = true}, changed, error);
}

bool custom_data_replace(const char *typed, char **changed, GError **error)
{
    bool blank = !typed[strspn(typed, " \t")];
    *changed = blank ? NULL : json_text_normalize(typed, error);
    return blank || *changed;
}
