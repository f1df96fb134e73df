/* Parses JSON, and says in plain words what is wrong with text that is not. */
#include "config.h"

#include "formats/json/json-scan.h"
#include "formats/json/json.h"
#include "scene/error.h"
#include "scene/limits.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

/* jansson reports the end of the token that surprised it. These look back from there for the two slips
 * that people make most, and move `offset` to the comma. */

static bool find_trailing_comma(const char *text, size_t *offset)
{
    size_t i = *offset;
    if (text[i] != ']' && text[i] != '}')
        return false;
    while (i > 0 && g_ascii_isspace(text[i - 1]))
        i--;
    if (i == 0 || text[i - 1] != ',')
        return false;
    *offset = i - 1;
    return true;
}

static bool find_decimal_comma(const char *text, size_t *offset)
{
    size_t i = *offset;
    while (i > 0 && g_ascii_isdigit(text[i]))
        i--;
    if (i == 0 || i == *offset || text[i] != ',' || !g_ascii_isdigit(text[i - 1]))
        return false;
    *offset = i;
    return true;
}

static char *describe(const Source *source, const json_error_t *fault, size_t *offset)
{
    if (source_skip_space(source, 0) == source->length)
        return g_strdup(_("It is empty."));
    if (json_error_code(fault) == json_error_premature_end_of_input)
        return g_strdup(_("The JSON ends too early. It may have been cut short."));
    if (find_trailing_comma(source->text, offset))
        return g_strdup(_("JSON allows no trailing comma after the last item. Remove it."));
    if (find_decimal_comma(source->text, offset))
        return g_strdup(_("This looks like a decimal comma. Write numbers with a point, as in 1.5."));
    g_autofree char *cause = g_utf8_make_valid(fault->text, -1);
    return g_strdup_printf(_("This is not valid JSON: %s."), cause);
}

static json_t *load(const Source *source, size_t flags, json_error_t *fault)
{
    /* jansson reads numbers by the locale, and aborts where the decimal mark takes two bytes. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), previous = uselocale(plain);
    json_t *json =
        json_loadb(source->text, source->length, flags | JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, fault);
    uselocale(previous);
    freelocale(plain);
    return json;
}

json_t *json_text_parse(const char *text, size_t length, const char *name, GError **error)
{
    Source source = source_make(text, length, name);
    if (!source_check_utf8(&source, error) || !source_check_json_limits(&source, error))
        return NULL;

    json_error_t fault;
    json_t *json = load(&source, 0, &fault);
    /* The Sun's mass written out in digits is too large for an integer, but is a fair number. */
    if (!json && json_error_code(&fault) == json_error_numeric_overflow)
        json = load(&source, JSON_DECODE_INT_AS_REAL, &fault);
    if (json)
        return json;

    size_t offset = MAX(fault.position, 1) - 1;
    g_autofree char *cause = describe(&source, &fault, &offset);
    scene_fail(error, SCENE_ERROR_SYNTAX, "%s", cause);
    source_prefix_error(&source, offset, error);
    return NULL;
}

static bool nests_within(const json_t *json, int levels)
{
    if (levels == 0)
        return !json_is_array(json) && !json_is_object(json);
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!nests_within(json_array_get(json, i), levels - 1))
            return false;
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)json, key, member)
        if (!nests_within(member, levels - 1))
            return false;
    return true;
}

char *json_text_keep(const json_t *json, GError **error)
{
    if (nests_within(json, MAX_CUSTOM_NESTING))
        return json_text_line(json);
    scene_fail(error, SCENE_ERROR_LIMIT, _("It is nested too deeply: the limit is %d."), MAX_CUSTOM_NESTING);
    return NULL;
}

json_t *json_text_recall(const char *text)
{
    json_t *json = json_text_parse(text, strlen(text), NULL, NULL);
    return json ? json : json_string(text);
}

char *json_text_normalize(const char *text, GError **error)
{
    g_autoptr(json_t) json = json_text_parse(text, strlen(text), NULL, error);
    return json ? json_text_keep(json, error) : NULL;
}
