/* Parses a Step file into items, and reads their fields. */
#include "config.h"

#include "formats/step/step.h"
#include "scene/limits.h"

#include <glib/gi18n-lib.h>

typedef struct {
    char *key;
    GString *text;
    int line, column;
} Field;

typedef struct {
    StepReader *reader;
    /* For each open element, the item that it starts, or NULL. */
    Item *open[MAX_FILE_NESTING];
    int depth;
    GString *text; /* of the open field, or NULL */
} Parser;

static void clear_field(gpointer data)
{
    Field *field = data;
    g_free(field->key);
    g_string_free(field->text, true);
}

static void free_item(gpointer data)
{
    Item *item = data;
    g_free(item->class);
    g_array_unref(item->fields);
    g_free(item);
}

static const char *find_attribute(const char **names, const char **values, const char *name)
{
    for (; *names; names++, values++)
        if (g_str_equal(*names, name))
            return *values;
    return "";
}

static Item *add_item(StepReader *reader, const char *class, const char *number)
{
    Item *item = g_new(Item, 1);
    *item = (Item){
        reader,           g_strdup(class),  g_array_new(false, false, sizeof(Field)), reader->items->len,
        .force_scale = 1, .torque_scale = 1};
    g_array_set_clear_func(item->fields, clear_field);
    g_ptr_array_add(reader->items, item);
    g_hash_table_insert(reader->numbers, g_strstrip(g_strdup(number)), item);
    return item;
}

static GString *add_field(Item *item, const char *key, GMarkupParseContext *context)
{
    Field field = {g_strdup(key), g_string_new(NULL)};
    g_markup_parse_context_get_position(context, &field.line, &field.column);
    g_array_append_val(item->fields, field);
    return field.text;
}

static void on_start(GMarkupParseContext *context, const char *element, const char **names,
                     const char **values, gpointer data, GError **error)
{
    enum {
        MAX_FIELDS = 100
    };
    Parser *parser = data;
    if (parser->depth == MAX_FILE_NESTING) {
        scene_fail(error, SCENE_ERROR_LIMIT, _("It is nested too deeply: the limit is %d."),
                   MAX_FILE_NESTING);
        return;
    }
    Item *parent = parser->depth > 0 ? parser->open[parser->depth - 1] : NULL, *item = NULL;
    parser->text = NULL;
    if (parser->depth == 0 && (!g_str_equal(element, "world") || parser->reader->items->len > 0))
        scene_fail(error, SCENE_ERROR_SYNTAX, _("This is XML, but not a KDE Step scene."));
    else if (parser->depth == 0 || g_str_equal(element, "item"))
        item = add_item(parser->reader, parser->depth == 0 ? "World" : find_attribute(names, values, "class"),
                        find_attribute(names, values, "id"));
    else if (parent && !g_str_has_suffix(element, "Variance") && parent->fields->len < MAX_FIELDS)
        parser->text = add_field(parent, element, context);
    parser->open[parser->depth++] = item;
}

static void on_end(GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
    Parser *parser = data;
    if (parser->text) {
        g_strstrip(parser->text->str);
        parser->text = NULL;
    }
    parser->depth--;
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                    GError **error)
{
    Parser *parser = data;
    if (parser->text)
        g_string_append_len(parser->text, text, length);
}

/* Counted before parsing, so that too many are refused quickly. */
static size_t count_items(const Source *source)
{
    static const char tag[] = "<item";
    const char *end = source->text + source->length;
    size_t count = 0;
    for (const char *c = source->text; (c = memchr(c, '<', end - c)); c++)
        count += (size_t)(end - c) >= strlen(tag) && memcmp(c, tag, strlen(tag)) == 0;
    return count;
}

void step_parse(StepReader *reader)
{
    static const GMarkupParser callbacks = {on_start, on_end, on_text};
    const Source *source = reader->source;
    reader->items = g_ptr_array_new_with_free_func(free_item);
    reader->numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    Parser parser = {reader};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&callbacks, G_MARKUP_TREAT_CDATA_AS_TEXT, &parser, NULL);
    g_autoptr(GError) error = NULL;
    bool parsed = scene_count_check(count_items(source), &error) &&
                  g_markup_parse_context_parse(context, source->text, source->length, &error) &&
                  g_markup_parse_context_end_parse(context, &error);
    if (parsed && reader->items->len > 0)
        return;
    int line, column;
    g_markup_parse_context_get_position(context, &line, &column);
    scene_fail(&reader->import.error,
               error && error->domain == SCENE_ERROR ? error->code : SCENE_ERROR_SYNTAX, "%s:%d:%d: %s",
               source->name, line, column,
               error ? error->message : _("This is XML, but not a KDE Step scene."));
}

bool item_is(const Item *item, const char *class)
{
    return item && g_ascii_strcasecmp(item->class, class) == 0;
}

static const Field *find_field(const Item *item, const char *key)
{
    for (guint i = 0; i < item->fields->len; i++)
        if (g_str_equal(g_array_index(item->fields, Field, i).key, key))
            return &g_array_index(item->fields, Field, i);
    return NULL;
}

const char *item_text(const Item *item, const char *key)
{
    const Field *field = find_field(item, key);
    return field ? field->text->str : "";
}

static const char *item_name(const Item *item)
{
    return item->id ? item->id : *item_text(item, "name") ? item_text(item, "name") : item->class;
}

static void fail_field(const Item *item, const char *key, const char *message)
{
    const Field *field = find_field(item, key);
    GError **error = &item->reader->import.error;
    if (!*error)
        scene_fail(error, SCENE_ERROR_BAD_VALUE, "%s:%d:%d: %s.%s: %s", item->reader->source->name,
                   field->line, field->column, item_name(item), key, message);
}

/* These two move the cursor past what they read. */

static bool scan_mark(const char **cursor, char mark)
{
    *cursor += strspn(*cursor, " \t\r\n");
    if (**cursor != mark)
        return false;
    (*cursor)++;
    return true;
}

static bool scan_number(const char **cursor, double *number)
{
    const char *start = *cursor;
    *number = g_ascii_strtod(start, (char **)cursor);
    return *cursor > start;
}

static bool scan_vector(const char **cursor, Vec2 *vector)
{
    return scan_mark(cursor, '(') && scan_number(cursor, &vector->x) && scan_mark(cursor, ',') &&
           scan_number(cursor, &vector->y) && scan_mark(cursor, ')');
}

double item_number(const Item *item, const char *key, double absent)
{
    const char *cursor = item_text(item, key);
    double number = absent;
    if (*cursor && (!scan_number(&cursor, &number) || *cursor))
        fail_field(item, key,
                   *cursor == ','
                       ? _("This looks like a decimal comma. Write numbers with a point, as in 1.5.")
                       : _("Expected a number, such as 1.5."));
    return number;
}

bool item_flag(const Item *item, const char *key, bool absent)
{
    const char *text = item_text(item, key);
    bool on = g_ascii_strcasecmp(text, "true") == 0 || g_str_equal(text, "1");
    if (*text && !on && g_ascii_strcasecmp(text, "false") != 0 && !g_str_equal(text, "0"))
        fail_field(item, key, _("Expected true or false."));
    return *text ? on : absent;
}

Vec2 item_vector(const Item *item, const char *key, Vec2 absent)
{
    const char *cursor = item_text(item, key);
    Vec2 vector = absent;
    if (*cursor && (!scan_vector(&cursor, &vector) || *cursor))
        fail_field(item, key, _("Expected two numbers, as in (1.5,2)."));
    return vector;
}

GArray *item_points(const Item *item, const char *key)
{
    GArray *points = g_array_new(false, false, sizeof(Vec2));
    for (const char *cursor = item_text(item, key); *cursor; scan_mark(&cursor, ',')) {
        Vec2 point;
        if (!scan_vector(&cursor, &point)) {
            fail_field(item, key, _("Expected a list of points, as in (0,0),(1.5,0),(0,1)."));
            break;
        }
        g_array_append_val(points, point);
    }
    return points;
}

Item *item_link(const Item *item, const char *key)
{
    const char *number = item_text(item, key);
    if (!*number || g_str_equal(number, "0"))
        return NULL;
    Item *linked = g_hash_table_lookup(item->reader->numbers, number);
    if (!linked) {
        g_autofree char *message = g_strdup_printf(_("No object has the id “%s”."), number);
        fail_field(item, key, message);
    }
    return linked;
}

Object *item_new_object(const Item *item, const char *type)
{
    enum {
        RGB_BITS = 0xffffff
    };
    g_autofree char *id = import_id(&item->reader->import, item_text(item, "name"), type);
    Object *object = object_new(type, id);
    const char *color = item_text(item, "color");
    uint32_t rgb = *color == '#' ? g_ascii_strtoull(color + 1, NULL, 16) & RGB_BITS : 0;
    /* Step's own defaults are left to the theme: black, and for what is no body pure red, green or blue. */
    bool pure = rgb == 0xff0000 || rgb == 0x00ff00 || rgb == 0x0000ff;
    object->color = (OptionalColor){rgb != 0 && (object_start(object) || !pure), rgb};
    return object;
}

void item_lose(const Item *item, const char *message)
{
    losses_add(item->reader->import.losses, item_name(item), "%s", message);
}
