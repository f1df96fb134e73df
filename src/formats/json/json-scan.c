/* Walks JSON text without building values. */
#include "config.h"

#include "formats/json/json-scan.h"

#include "scene/error.h"
#include "scene/limits.h"

#include <glib/gi18n-lib.h>

static char at(const Source *source, size_t offset)
{
    return offset < source->length ? source->text[offset] : '\0';
}

Source source_make(const char *text, size_t length, const char *name)
{
    static const char mark[] = "\xef\xbb\xbf";
    size_t skipped = length >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    return (Source){length > 0 ? text + skipped : "", length - skipped, name};
}

char *source_place(const Source *source, size_t offset)
{
    if (!source->name)
        return g_strdup("");
    const char *line = source->text, *end = source->text + MIN(offset, source->length), *newline;
    int number = 1;
    for (; (newline = memchr(line, '\n', end - line)); line = newline + 1)
        number++;
    return g_strdup_printf("%s:%d:%ld: ", source->name, number, g_utf8_strlen(line, end - line) + 1);
}

void source_prefix_error(const Source *source, size_t offset, GError **error)
{
    g_autofree char *place = source_place(source, offset);
    g_prefix_error_literal(error, place);
}

bool source_check_utf8(const Source *source, GError **error)
{
    const char *end;
    if (g_utf8_validate_len(source->text, source->length, &end))
        return true;
    scene_fail(error, SCENE_ERROR_SYNTAX, _("This is not UTF-8 text. If it is a scene, save it as UTF-8."));
    source_prefix_error(source, end - source->text, error);
    return false;
}

/* The offset of the quote that ends the string at this one. */
static size_t closing_quote(const Source *source, size_t offset)
{
    for (offset++; offset < source->length && source->text[offset] != '"'; offset++)
        offset += source->text[offset] == '\\';
    return offset;
}

/* Stops at the first limit that is passed, with `offset` there. */
static bool scan_limits(const Source *source, size_t *offset, GError **error)
{
    int commas[MAX_FILE_NESTING + 1] = {0}, depth = 0, values = 0;
    for (size_t i = 0; i < source->length; i++) {
        char c = source->text[i];
        *offset = i;
        if (c == '"') {
            i = closing_quote(source, i);
            if (i - *offset - 1 > MAX_STRING_BYTES)
                return scene_fail(error, SCENE_ERROR_LIMIT,
                                  _("The text is too long: the limit in bytes is %d."), MAX_STRING_BYTES);
        } else if (c == ']' || c == '}') {
            depth -= depth > 0;
        } else if (c == '[' || c == '{') {
            if (++depth > MAX_FILE_NESTING)
                return scene_fail(error, SCENE_ERROR_LIMIT, _("It is nested too deeply: the limit is %d."),
                                  MAX_FILE_NESTING);
            commas[depth] = 0;
            values++;
        } else if (c == ',') {
            if (++commas[depth] >= MAX_LIST_ITEMS)
                return scene_fail(error, SCENE_ERROR_LIMIT, _("A list has too many items: the limit is %d."),
                                  MAX_LIST_ITEMS);
            values++;
        }
        if (values > MAX_FILE_VALUES)
            return scene_fail(error, SCENE_ERROR_LIMIT, _("It holds too many values: the limit is %d."),
                              MAX_FILE_VALUES);
    }
    return true;
}

bool source_check_json_limits(const Source *source, GError **error)
{
    size_t offset;
    if (scan_limits(source, &offset, error))
        return true;
    source_prefix_error(source, offset, error);
    return false;
}

static size_t comment_end(const Source *source, size_t offset)
{
    const char *closer = at(source, offset + 1) == '/' ? "\n" : "*/";
    const char *found = g_strstr_len(source->text + offset + 2, source->length - offset - 2, closer);
    return found ? found - source->text + strlen(closer) : source->length;
}

char *source_blank_comments(const Source *source)
{
    if (!memchr(source->text, '/', source->length))
        return NULL;
    char *copy = NULL;
    for (size_t i = 0; i < source->length; i++) {
        if (source->text[i] == '"') {
            i = closing_quote(source, i);
        } else if (source->text[i] == '/' && (at(source, i + 1) == '/' || at(source, i + 1) == '*')) {
            copy = copy ? copy : g_memdup2(source->text, source->length);
            size_t end = comment_end(source, i);
            for (size_t j = i; j < end; j++)
                copy[j] = copy[j] == '\n' ? '\n' : ' ';
            i = end - 1;
        }
    }
    return copy;
}

size_t source_skip_space(const Source *source, size_t offset)
{
    while (g_ascii_isspace(at(source, offset)))
        offset++;
    return offset;
}

/* Gives the length of the text at the end of the array or object. */
size_t source_next_item(const Source *source, size_t offset)
{
    for (int depth = 0; offset < source->length && depth >= 0; offset++) {
        char c = source->text[offset];
        if (c == '"')
            offset = closing_quote(source, offset);
        else if (c == ',' && depth == 0)
            return source_skip_space(source, offset + 1);
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    }
    return source->length;
}

static size_t find_child(const Source *source, size_t offset, const char *word)
{
    size_t child = source_skip_space(source, offset + 1);
    if (at(source, offset) == '[') {
        for (gint64 index = g_ascii_strtoll(word, NULL, 10); index > 0 && child < source->length; index--)
            child = source_next_item(source, child);
        return child;
    }
    for (; at(source, offset) == '{' && at(source, child) == '"'; child = source_next_item(source, child)) {
        size_t end = closing_quote(source, child);
        if (end - child - 1 == strlen(word) && memcmp(source->text + child + 1, word, strlen(word)) == 0)
            return source_skip_space(source, source_skip_space(source, end + 1) + 1);
    }
    return source->length;
}

size_t source_follow(const Source *source, size_t offset, const char *path)
{
    g_auto(GStrv) words = g_strsplit(path, ".", -1);
    offset = source_skip_space(source, offset);
    for (GStrv word = words; *word; word++) {
        size_t child = find_child(source, offset, *word);
        if (child >= source->length)
            break;
        offset = child;
    }
    return offset;
}
