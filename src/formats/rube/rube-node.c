/* Reads R.U.B.E.'s spellings of numbers and vectors. */
#include "config.h"

#include "formats/rube/rube-node.h"

#include <glib/gi18n-lib.h>

static void append_path(GString *path, const Node *node)
{
    if (!node->parent)
        return;
    append_path(path, node->parent);
    if (path->len > 0)
        g_string_append_c(path, '.');
    if (node->key)
        g_string_append(path, node->key);
    else
        g_string_append_printf(path, "%zu", node->index);
}

void node_fail(const Node *node, const char *message)
{
    RubeReader *reader = node->reader;
    if (reader->import.error)
        return;
    g_autoptr(GString) path = g_string_new(NULL);
    append_path(path, node);
    scene_fail(&reader->import.error, SCENE_ERROR_BAD_VALUE, "%s: %s", path->str, message);
    source_prefix_error(reader->source, source_follow(reader->source, 0, path->str), &reader->import.error);
}

Node node_member(const Node *node, const char *key)
{
    if (node->json && !json_is_object(node->json))
        node_fail(node, _("Expected keys and values in braces."));
    const json_t *member = json_object_get(node->json, key);
    return (Node){node->reader, json_is_null(member) ? NULL : member, node, key};
}

/* The b2dJson loader takes null for absent, but where a value belongs it is usually a NaN that some script
 * wrote. An empty list is often null, and means no harm. */
static Node value_member(const Node *node, const char *key)
{
    Node member = node_member(node, key);
    if (json_is_null(json_object_get(node->json, key))) {
        g_autoptr(GString) path = g_string_new(NULL);
        append_path(path, &member);
        losses_add(node->reader->import.losses, path->str,
                   _("It is null, and is read as if it were absent."));
    }
    return member;
}

Node node_item(const Node *node, size_t index)
{
    return (Node){node->reader, json_array_get(node->json, index), node, NULL, index};
}

size_t node_count(const Node *node)
{
    if (node->json && !json_is_array(node->json))
        node_fail(node, _("Expected a list in square brackets."));
    return node->reader->import.error ? 0 : json_array_size(node->json);
}

bool node_has(const Node *node, const char *key)
{
    return node_member(node, key).json != NULL;
}

static double read_float(const Node *node)
{
    if (!node->json || json_is_number(node->json))
        return json_number_value(node->json);

    enum {
        DIGITS = 8
    };
    const char *hex = json_string_value(node->json);
    if (!hex || strlen(hex) != DIGITS || strspn(hex, "0123456789abcdefABCDEF") != DIGITS) {
        node_fail(node, _("Expected a number, or 8 hexadecimal digits in quotes."));
        return 0;
    }
    union {
        uint32_t bits;
        float number;
    } single = {.bits = g_ascii_strtoull(hex, NULL, 16)};
    return single.number;
}

double node_float_or(const Node *node, const char *key, double absent)
{
    Node member = value_member(node, key);
    return member.json ? read_float(&member) : absent;
}

double node_float(const Node *node, const char *key)
{
    return node_float_or(node, key, 0);
}

gint64 node_integer(const Node *node, const char *key, gint64 absent)
{
    Node member = value_member(node, key);
    double number = json_number_value(member.json);
    if (json_is_number(member.json) && number == floor(number) && fabs(number) <= UINT32_MAX)
        return (gint64)number;
    if (member.json)
        node_fail(&member, _("Expected a whole number."));
    return absent;
}

bool node_flag(const Node *node, const char *key, bool absent)
{
    Node member = value_member(node, key);
    if (json_is_boolean(member.json) || json_is_number(member.json))
        return json_is_true(member.json) || json_number_value(member.json) != 0;
    if (member.json)
        node_fail(&member, _("Expected true or false."));
    return absent;
}

const char *node_string(const Node *node, const char *key)
{
    Node member = node_member(node, key);
    if (member.json && !json_is_string(member.json))
        node_fail(&member, _("Expected text in quotes."));
    return json_is_string(member.json) ? json_string_value(member.json) : "";
}

Vec2 node_vector(const Node *node, const char *key)
{
    Node member = value_member(node, key);
    if (json_is_number(member.json))
        return vec2(0, 0);
    double x = node_float(&member, "x");
    return vec2(x, node_float(&member, "y"));
}

GArray *node_points(const Node *node, const char *key)
{
    Node member = node_member(node, key), xs = node_member(&member, "x"), ys = node_member(&member, "y");
    if (node_count(&xs) != node_count(&ys))
        node_fail(&member, _("Its lists “x” and “y” differ in length."));
    GArray *points = g_array_new(false, false, sizeof(Vec2));
    for (size_t i = 0; i < node_count(&xs); i++) {
        Node x = node_item(&xs, i), y = node_item(&ys, i);
        Vec2 point = vec2(read_float(&x), read_float(&y));
        g_array_append_val(points, point);
    }
    return points;
}

const char *node_reference(const Node *node, const char *key, const GPtrArray *ids)
{
    gint64 index = node_integer(node, key, 0);
    return index >= 0 && index < ids->len ? ids->pdata[index] : NULL;
}

/* A float keeps its fraction, so that it is exported as a float again. */
static json_t *real_or_null(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *custom_value(const Node *property)
{
    if (node_has(property, "int"))
        return json_integer(node_integer(property, "int", 0));
    if (node_has(property, "float"))
        return real_or_null(node_float(property, "float"));
    if (node_has(property, "string"))
        return json_string(node_string(property, "string"));
    if (node_has(property, "bool"))
        return json_boolean(node_flag(property, "bool", false));
    if (node_has(property, "vec2")) {
        Vec2 vector = node_vector(property, "vec2");
        return json_pack("[oo]", real_or_null(vector.x), real_or_null(vector.y));
    }
    Node color = node_member(property, "color");
    json_t *channels = color.json ? json_array() : json_null();
    for (size_t i = 0; i < node_count(&color); i++) {
        Node channel = node_item(&color, i);
        json_array_append_new(channels, json_from_number(read_float(&channel)));
    }
    return channels;
}

json_t *node_custom(const Node *node, const char *id)
{
    g_autoptr(json_t) custom = json_object();
    const char *name = node_string(node, "name");
    if (*name && g_strcmp0(name, id) != 0)
        json_object_set_new(custom, RUBE_NAME_KEY, json_string(name));
    Node list = node_member(node, "customProperties");
    for (size_t i = 0; i < node_count(&list); i++) {
        Node property = node_item(&list, i);
        json_object_set_new(custom, node_string(&property, "name"), custom_value(&property));
    }
    return json_object_size(custom) > 0 ? g_steal_pointer(&custom) : NULL;
}

Object *node_new_object(const Node *node, const char *type)
{
    g_autofree char *id = import_id(&node->reader->import, node_string(node, "name"), type);
    Object *object = object_new(type, id);
    g_autoptr(json_t) custom = node_custom(node, id);
    object->custom = custom ? json_text_line(custom) : NULL;
    if (*node_string(node, "path"))
        losses_add(node->reader->import.losses, id,
                   _("Its “path”, which names the instance that it is part of, is dropped."));
    return object;
}
