/* Finds the application's own files, whether it is installed or runs from its build folder. */
#include "config.h"

#include "app/widgets/data-files.h"

static const struct {
    const char *installed;   /* in the prefix's data folder */
    const char *uninstalled; /* in the source or build folder */
    bool built;
} folders[] = {
    [DATA_EXAMPLES] = {"carom/examples", "data/examples", false},
    [DATA_HELP] = {"help/C/carom", "help/C", false},
    [DATA_LOCALES] = {"locale", "po", true},
    [DATA_PARTS] = {"carom/parts", "data/parts", false},
    [DATA_SCHEMAS] = {"glib-2.0/schemas", "data", true},
};

typedef struct {
    char *data;           /* when installed */
    char *source, *build; /* when not */
} Roots;

/* The build writes the source folder's path to data/source-folder, so that no path of the builder's ends
 * up in the program. */
static bool find_build(Roots *roots, const char *program)
{
    g_autofree char *start = g_path_get_dirname(program);
    for (const char *const *up = (const char *const[]){"..", "../..", NULL}; *up; up++) {
        g_autofree char *build = g_canonicalize_filename(*up, start);
        g_autofree char *marker = g_build_filename(build, "data", "source-folder", NULL);
        if (g_file_get_contents(marker, &roots->source, NULL, NULL)) {
            g_strchomp(roots->source);
            roots->build = g_steal_pointer(&build);
            return true;
        }
    }
    return false;
}

/* Looking beside the program first lets an installation be moved, or staged with DESTDIR. */
static char *find_installation(const char *program)
{
    g_autofree char *beside = g_canonicalize_filename("../../share", program);
    g_autofree char *own = g_build_filename(beside, "carom", NULL);
    return g_strdup(g_file_test(own, G_FILE_TEST_IS_DIR) ? beside : DATADIR);
}

static const Roots *get_roots(void)
{
    static Roots roots;
    if (!roots.data && !roots.build) {
        g_autofree char *link = g_file_read_link("/proc/self/exe", NULL);
        const char *program = link ? link : "/";
        if (!find_build(&roots, program))
            roots.data = find_installation(program);
    }
    return &roots;
}

static bool is_data_root(const char *folder)
{
    g_autofree char *canonical = g_canonicalize_filename(folder, NULL);
    return g_strcmp0(canonical, get_roots()->data) == 0;
}

bool data_is_on_search_path(void)
{
    for (const char *const *folder = g_get_system_data_dirs(); *folder; folder++)
        if (is_data_root(*folder))
            return true;
    return is_data_root(g_get_user_data_dir());
}

char *data_path(DataFolder folder, const char *name)
{
    const Roots *roots = get_roots();
    if (roots->data)
        return g_build_filename(roots->data, folders[folder].installed, name, NULL);
    const char *root = folders[folder].built ? roots->build : roots->source;
    return g_build_filename(root, folders[folder].uninstalled, name, NULL);
}

GSettings *data_settings_new(void)
{
    /* GLib searches only the system's prefixes by itself. */
    g_autofree char *folder = data_path(DATA_SCHEMAS, NULL);
    GSettingsSchemaSource *source = g_settings_schema_source_new_from_directory(
        folder, g_settings_schema_source_get_default(), TRUE, NULL);
    if (!source)
        return g_settings_new(APPLICATION_ID);

    g_autoptr(GSettingsSchema) schema = g_settings_schema_source_lookup(source, APPLICATION_ID, TRUE);
    g_settings_schema_source_unref(source);
    return g_settings_new_full(schema, NULL, NULL);
}
