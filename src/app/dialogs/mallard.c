/* Reads a page of the Mallard manual into plain blocks, for showing it where Yelp is missing. */
#include "app/dialogs/mallard.h"

#include <stdbool.h>
#include <string.h>

enum {
    UNNUMBERED = -1
};

typedef struct {
    MallardPage *page;
    GString *text; /* of the block being read */
    GArray *lists; /* of int: for each open list, the last item's number or UNNUMBERED */
    char *bullet;  /* waits for the item's first paragraph */
    char *source;  /* of the open picture */
    char *section; /* waits for its heading */
    char *target;  /* of the open link */
    gsize link_start;
    int info_depth;
    bool in_row, in_code, sort_title;
    int keys_in_sequence; /* or UNNUMBERED outside one */
} Reader;

static bool is_one_of(const char *element, const char *const *names)
{
    return g_strv_contains(names, element);
}

#define IS(element, ...) is_one_of(element, (const char *const[]){__VA_ARGS__, NULL})

static const char *attribute(const char **names, const char **values, const char *name)
{
    for (; *names; names++, values++)
        if (g_str_equal(*names, name))
            return *values;
    return NULL;
}

static const char *inline_tag(const char *element)
{
    if (IS(element, "gui", "key", "app"))
        return "b";
    if (IS(element, "em", "var"))
        return "i";
    return IS(element, "code", "cmd", "file", "input", "output", "sys") ? "tt" : NULL;
}

static bool is_code_block(GMarkupParseContext *context, const char *element)
{
    const GSList *parent = g_markup_parse_context_get_element_stack(context)->next;
    return IS(element, "screen") ||
           (IS(element, "code") && parent && !IS(parent->data, "p", "title", "desc", "link"));
}

static char *take_text(Reader *reader)
{
    char *text = g_strstrip(g_strdup(reader->text->str));
    g_string_truncate(reader->text, 0);
    return text;
}

static void add_block(Reader *reader, BlockKind kind)
{
    Block block = {
        .kind = kind,
        .markup = take_text(reader),
        .source = g_steal_pointer(&reader->source),
        .section = g_steal_pointer(&reader->section),
        .bullet = g_steal_pointer(&reader->bullet),
        .depth = (int)reader->lists->len,
    };
    g_array_append_val(reader->page->blocks, block);
}

static void start_item(Reader *reader)
{
    int *number = &g_array_index(reader->lists, int, reader->lists->len - 1);
    g_free(reader->bullet);
    reader->bullet = *number == UNNUMBERED ? g_strdup("•") : g_strdup_printf("%d.", ++*number);
}

static void start_link(Reader *reader, const char *target)
{
    g_free(reader->target);
    reader->target = g_markup_escape_text(target ? target : "", -1);
    g_string_append_printf(reader->text, "<a href=\"%s\">", reader->target);
    reader->link_start = reader->text->len;
}

static void start_inline(Reader *reader, const char *element)
{
    const char *tag = inline_tag(element);
    if (IS(element, "keyseq", "guiseq"))
        reader->keys_in_sequence = 0;
    if (IS(element, "key", "gui") && reader->keys_in_sequence != UNNUMBERED && reader->keys_in_sequence++)
        g_string_append(reader->text, IS(element, "key") ? "+" : " › ");
    if (tag)
        g_string_append_printf(reader->text, "<%s>", tag);
}

static void on_start(GMarkupParseContext *context, const char *element, const char **names,
                     const char **values, gpointer data, GError **error)
{
    Reader *reader = data;
    if (IS(element, "info", "comment") || reader->info_depth) {
        reader->info_depth++;
        if (IS(element, "link") && !reader->page->guide &&
            g_strcmp0(attribute(names, values, "type"), "guide") == 0)
            reader->page->guide = g_strdup(attribute(names, values, "xref"));
        if (IS(element, "title", "desc")) {
            reader->sort_title = g_strcmp0(attribute(names, values, "type"), "sort") == 0;
            g_string_truncate(reader->text, 0);
        }
    } else if (IS(element, "page") && !reader->page->id) {
        reader->page->id = g_strdup(attribute(names, values, "id"));
    } else if (IS(element, "section") && !reader->section) {
        reader->section = g_strdup(attribute(names, values, "id"));
    } else if (IS(element, "steps", "list", "terms", "note")) {
        g_array_append_vals(reader->lists, &(int){IS(element, "steps") ? 0 : UNNUMBERED}, 1);
    } else if (IS(element, "item") && reader->lists->len) {
        start_item(reader);
    } else if (IS(element, "tr")) {
        reader->in_row = true;
        g_string_truncate(reader->text, 0);
    } else if (IS(element, "td", "th")) {
        if (reader->text->len)
            g_string_append(reader->text, " — ");
    } else if (IS(element, "media") && !reader->source) {
        reader->source = g_strdup(attribute(names, values, "src"));
    } else if (IS(element, "link")) {
        const char *page = attribute(names, values, "xref");
        start_link(reader, page ? page : attribute(names, values, "href"));
    } else if (is_code_block(context, element)) {
        reader->in_code = true;
    } else {
        start_inline(reader, element);
    }
}

static void end_in_info(Reader *reader, const char *element)
{
    MallardPage *page = reader->page;
    if (IS(element, "desc") && !page->summary)
        page->summary = take_text(reader);
    if (IS(element, "title") && reader->sort_title && !page->sort_key)
        page->sort_key = take_text(reader);
    if (--reader->info_depth == 0)
        g_string_truncate(reader->text, 0);
}

static void on_end(GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
    Reader *reader = data;
    if (reader->info_depth) {
        end_in_info(reader, element);
    } else if (IS(element, "title") && !reader->page->title) {
        reader->page->title = take_text(reader);
    } else if (IS(element, "title", "subtitle")) {
        add_block(reader, BLOCK_HEADING);
    } else if (IS(element, "p", "desc") && !reader->in_row && !reader->source) {
        add_block(reader, BLOCK_PARAGRAPH);
    } else if (IS(element, "tr")) {
        reader->in_row = false;
        add_block(reader, BLOCK_PARAGRAPH);
    } else if (IS(element, "media")) {
        add_block(reader, BLOCK_PICTURE);
    } else if (IS(element, "steps", "list", "terms", "note")) {
        g_array_set_size(reader->lists, reader->lists->len - 1);
    } else if (IS(element, "link")) {
        g_string_append(reader->text, reader->text->len == reader->link_start ? reader->target : "");
        g_string_append(reader->text, "</a>");
    } else if (is_code_block(context, element)) {
        reader->in_code = false;
        add_block(reader, BLOCK_CODE);
    } else if (IS(element, "keyseq", "guiseq")) {
        reader->keys_in_sequence = UNNUMBERED;
    } else if (inline_tag(element)) {
        g_string_append_printf(reader->text, "</%s>", inline_tag(element));
    }
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                    GError **error)
{
    Reader *reader = data;
    g_autofree char *escaped = g_markup_escape_text(text, (gssize)length);
    for (const char *c = escaped; *c; c++) {
        GString *out = reader->text;
        if (reader->in_code || !g_ascii_isspace(*c))
            g_string_append_c(out, *c);
        else if (out->len && out->str[out->len - 1] != ' ')
            g_string_append_c(out, ' ');
    }
}

static void clear_block(gpointer data)
{
    Block *block = data;
    g_free(block->markup);
    g_free(block->source);
    g_free(block->section);
    g_free(block->bullet);
}

MallardPage *mallard_page_parse(const char *text, GError **error)
{
    static const GMarkupParser parser = {on_start, on_end, on_text};
    g_autoptr(MallardPage) page = g_new0(MallardPage, 1);
    page->blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    g_array_set_clear_func(page->blocks, clear_block);

    g_autoptr(GString) pending = g_string_new(NULL);
    g_autoptr(GArray) lists = g_array_new(FALSE, FALSE, sizeof(int));
    Reader reader = {.page = page, .text = pending, .lists = lists, .keys_in_sequence = UNNUMBERED};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &reader, NULL);
    bool parsed = g_markup_parse_context_parse(context, text, -1, error) &&
                  g_markup_parse_context_end_parse(context, error);
    g_free(reader.bullet);
    g_free(reader.source);
    g_free(reader.section);
    g_free(reader.target);

    if (parsed && (!page->id || !page->title)) {
        g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT, "No id or no title");
        return NULL;
    }
    return parsed ? g_steal_pointer(&page) : NULL;
}

void mallard_page_free(MallardPage *page)
{
    g_free(page->id);
    g_free(page->title);
    g_free(page->summary);
    g_free(page->sort_key);
    g_free(page->guide);
    g_array_unref(page->blocks);
    g_free(page);
}
