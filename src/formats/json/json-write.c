/* Writes JSON. jansson's own writer would give 0.1 seventeen digits. */
#include "formats/json/json.h"
#include "scene/number.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum {
    INDENT = 2,
};

json_t *json_from_number(double number)
{
    if (!isfinite(number))
        return json_null();
    bool negative_zero = number == 0 && signbit(number);
    return number == floor(number) && fabs(number) < 1e15 && !negative_zero ? json_integer((json_int_t)number)
                                                                            : json_real(number);
}

void json_text_append_string(GString *out, const char *string)
{
    static const char special[] = "\"\\\n\t\r", letters[] = "\"\\ntr";
    g_string_append_c(out, '"');
    for (; *string; string++) {
        unsigned char c = *string;
        if (c >= ' ' && c != '"' && c != '\\')
            g_string_append_c(out, c);
        else if (strchr(special, c))
            g_string_append_printf(out, "\\%c", letters[strchr(special, c) - special]);
        else
            g_string_append_printf(out, "\\u%04x", c);
    }
    g_string_append_c(out, '"');
}

static void append_scalar(GString *out, const json_t *json)
{
    NumberText number;
    if (json_is_string(json)) {
        json_text_append_string(out, json_string_value(json));
    } else if (json_is_integer(json)) {
        g_snprintf(number.text, sizeof number.text, "%" JSON_INTEGER_FORMAT, json_integer_value(json));
        g_string_append(out, number.text);
    } else if (json_is_real(json)) {
        number = number_text(json_real_value(json));
        g_string_append(out, number.text);
        if (!strpbrk(number.text, ".e"))
            g_string_append(out, ".0");
    } else {
        g_string_append(out, json_is_true(json) ? "true" : json_is_false(json) ? "false" : "null");
    }
}

static bool is_container(const json_t *json)
{
    return json_is_array(json) || json_is_object(json);
}

static bool is_flat(const json_t *json)
{
    for (size_t i = 0; i < json_array_size(json); i++)
        if (is_container(json_array_get(json, i)))
            return false;
    return json_object_size(json) == 0;
}

/* A negative indent keeps everything on one line. */
static void start_item(GString *out, bool first, int indent)
{
    if (!first)
        g_string_append(out, indent < 0 ? ", " : ",");
    if (indent >= 0)
        g_string_append_printf(out, "\n%*s", indent, "");
}

static void append_value(GString *out, const json_t *json, int indent)
{
    if (!is_container(json)) {
        append_scalar(out, json);
        return;
    }
    if (indent >= 0 && is_flat(json))
        indent = -1;
    int inner = indent < 0 ? -1 : indent + INDENT;

    g_string_append_c(out, json_is_array(json) ? '[' : '{');
    for (size_t i = 0; i < json_array_size(json); i++) {
        start_item(out, i == 0, inner);
        append_value(out, json_array_get(json, i), inner);
    }
    bool first = true;
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)json, key, member) {
        start_item(out, first, inner);
        json_text_append_string(out, key);
        g_string_append(out, ": ");
        append_value(out, member, inner);
        first = false;
    }
    start_item(out, true, indent);
    g_string_append_c(out, json_is_array(json) ? ']' : '}');
}

void json_text_append(GString *out, const json_t *json)
{
    append_value(out, json, -1);
}

char *json_text_line(const json_t *json)
{
    GString *out = g_string_new(NULL);
    json_text_append(out, json);
    return g_string_free(out, false);
}

char *json_text_indented(const json_t *json)
{
    GString *out = g_string_new(NULL);
    append_value(out, json, 0);
    return g_string_free(g_string_append_c(out, '\n'), false);
}
