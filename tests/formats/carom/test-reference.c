/* The reference page of properties and the JSON Schema say what the property table does. */
#include "../../scene/support.h"

#include "formats/carom/value-json.h"
#include "formats/carom/version.h"
#include "scene/limits.h"
#include "scene/number.h"

#define FIRST_HEADING "\n## world\n"

static void append_default(GString *page, const Property *row)
{
    g_autoptr(GVariant) value = property_default(row);
    if (row->flags & PROPERTY_REQUIRED) {
        g_string_append(page, "required");
    } else if (row->flags & PROPERTY_POSED) {
        g_string_append(page, "from poses");
    } else if (value) {
        g_autofree char *text = value_to_text(row->type, value);
        g_string_append_printf(page, "`%s`", text);
    }
}

/* The limits that every quantity has are left to the page's introduction. */
static void append_form(GString *page, const Property *row)
{
    for (const Choice *choice = row->choices; choice && choice->name; choice++)
        g_string_append_printf(page, "%s`%s`", choice == row->choices ? "" : ", ", choice->name);
    if (!row->choices)
        g_string_append(page, property_type_name(row->type));
    if (row->type != PROPERTY_NUMBER && row->type != PROPERTY_INTEGER && row->type != PROPERTY_VECTOR)
        return;
    if (row->maximum < INT32_MAX)
        g_string_append_printf(page, ", %s to %s", number_text(row->minimum).text,
                               number_text(row->maximum).text);
    else if (row->minimum >= 0)
        g_string_append(page, row->minimum > 0 ? " > 0" : " ≥ 0");
}

/* Rows that are in `shown` are left out, and so is the table if that is all of them. */
static void append_table(GString *page, const char *heading, PropertyList rows, GHashTable *shown)
{
    for (; *rows; rows++) {
        const Property *row = *rows;
        if (!property_is_in_files(row) || g_hash_table_contains(shown, row))
            continue;
        if (heading)
            g_string_append_printf(
                page, "\n## %s\n\n| key | value | unit | default | meaning |\n|---|---|---|---|---|\n",
                heading);
        heading = NULL;
        g_string_append_printf(page, "| `%s` | ", row->key);
        append_form(page, row);
        g_string_append_printf(page, " | %s | ", row->unit ? row->unit : "");
        append_default(page, row);
        g_string_append_printf(page, " | %s", row->help);
        if (row->since > FIRST_FORMAT_VERSION)
            g_string_append_printf(page, " Since [version %d](format.md#versions).", row->since);
        g_string_append(page, " |\n");
    }
}

/* Lists the rows that have these keys once, for all who share them. */
static void append_shared(GString *page, const char *heading, PropertyList rows, const char *const *keys,
                          GHashTable *shown)
{
    g_autoptr(GPtrArray) shared = g_ptr_array_new_null_terminated(1, NULL, true);
    for (; *rows; rows++)
        if (keys ? g_strv_contains(keys, (*rows)->key)
                 : (*rows)->kinds == 0 && !g_hash_table_contains(shown, *rows))
            g_ptr_array_add(shared, (gpointer)*rows);
    append_table(page, heading, (PropertyList)shared->pdata, shown);
    for (guint i = 0; i < shared->len; i++)
        g_hash_table_add(shown, shared->pdata[i]);
}

static void append_type(GString *page, const char *type, GHashTable *shown)
{
    g_autoptr(Object) object = object_new(type, NULL);
    const Property *first = object_properties(object)[0];
    if (object->class == OBJECT_JOINT)
        append_shared(page, "Every joint and link", object_properties(object), NULL, shown);
    if (!(first->flags & PROPERTY_SELECTS)) {
        append_table(page, type, object_properties(object), shown);
        return;
    }
    append_shared(page, type, object_properties(object), NULL, shown);
    for (const Choice *kind = first->choices; kind->name; kind++) {
        g_autofree char *heading = g_strdup_printf("%s of kind %s", type, kind->name);
        property_set(first, object, 0, g_variant_new_string(kind->name), NULL);
        append_table(page, heading, object_properties(object), shown);
    }
}

static void append_shapes(GString *page, GHashTable *shown)
{
    append_shared(page, "Every shape", shape_properties(OBJECT_BODY, SHAPE_CIRCLE), NULL, shown);
    for (const Choice *kind = shape_type_property(OBJECT_BODY)->choices; kind->name; kind++) {
        g_autofree char *heading = g_strdup_printf("%s shape", kind->name);
        append_table(page, heading, shape_properties(OBJECT_BODY, kind->value), shown);
    }
}

static void append_tables(GString *page)
{
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    g_autoptr(Object) body = object_new("body", NULL);
    append_type(page, "world", shown);
    append_shared(page, "Every object", object_properties(body), IDS("color", "hidden", "locked", "custom"),
                  shown);
    for (const char *const *type = object_types(); *type; type++) {
        append_type(page, *type, shown);
        if (g_str_equal(*type, "body"))
            append_shapes(page, shown);
    }
}

static char *read_page(const char *name)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "help", "reference", name, NULL);
    char *text;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static void test_properties_page(void)
{
    g_autofree char *stored = read_page("properties.md");
    const char *tables = strstr(stored, FIRST_HEADING);
    g_assert_nonnull(tables);
    g_autoptr(GString) page = g_string_new_len(stored, tables - stored);
    append_tables(page);
    if (g_str_equal(page->str, stored))
        return;
    g_autofree char *path = g_test_build_filename(G_TEST_BUILT, "properties.md", NULL);
    g_assert_true(g_file_set_contents(path, page->str, -1, NULL));
    g_test_fail_printf("The property table has changed: copy %s to help/reference.", path);
}

static void test_limits_are_documented(void)
{
    static const double limits[] = {MAX_OBJECTS,      MAX_SHAPES,     MAX_POLYGON_POINTS, MAX_SURFACE_POINTS,
                                    MAX_SIDES,        MAX_ID_BYTES,   MAX_TEXT_BYTES,     MAX_CUSTOM_NESTING,
                                    MAX_FILE_NESTING, MAX_LIST_ITEMS, MAX_STRING_BYTES,   MAX_FILE_VALUES,
                                    MAX_FILE_BYTES,   MAX_LENGTH,     MAX_QUANTITY};
    g_autofree char *stored = read_page("format.md");
    g_autoptr(GString) page = g_string_new(stored);
    g_string_replace(page, ",", "", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autofree char *cell = g_strdup_printf("| %s |", number_text(limits[i]).text);
        if (!strstr(page->str, cell))
            g_test_fail_printf("format.md lacks the limit %s", cell);
    }
}

/* The branch of a schema that applies when `key` has the value that it has in `json`. */
static json_t *choose_case(json_t *schema, json_t *json, const char *key)
{
    size_t index;
    json_t *branch;
    json_array_foreach (json_object_get(schema, "allOf"), index, branch) {
        json_t *value = NULL;
        json_unpack(branch, "{s{s{s{so}}}}", "if", "properties", key, "const", &value);
        if (json_equal(value, json_object_get(json, key)))
            return json_object_get(branch, "then");
    }
    g_assert_not_reached();
}

static void test_schema_knows_every_key(gconstpointer sample_name)
{
    g_autoptr(json_t) schema = json_load_file(g_getenv("SCENE_SCHEMA"), 0, NULL);
    g_autoptr(json_t) sample = json_load_file(sample_path(sample_name), 0, NULL);
    json_t *objects = json_object_get(json_object_get(schema, "$defs"), "object"), *object, *value;
    g_assert_cmpuint(json_array_size(json_object_get(objects, "allOf")), ==,
                     g_strv_length((GStrv)object_types()));

    size_t index;
    const char *key;
    json_array_foreach (json_object_get(sample, "objects"), index, object) {
        json_t *rules = choose_case(objects, object, "type");
        if (json_object_get(object, "kind"))
            rules = choose_case(rules, object, "kind");
        json_object_foreach (object, key, value)
            g_assert_true(g_strv_contains(IDS("id", "type"), key) ||
                          json_object_get(json_object_get(rules, "properties"), key));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reference/properties-page", test_properties_page);
    g_test_add_func("/reference/limits", test_limits_are_documented);
    g_test_add_data_func("/reference/schema-1", "version-1.carom", test_schema_knows_every_key);
    g_test_add_data_func("/reference/schema-2", "version-2.carom", test_schema_knows_every_key);
    g_test_add_data_func("/reference/schema-2-rules", "version-2-rules.carom", test_schema_knows_every_key);
    return g_test_run();
}
