/* The list of files last opened or saved, kept in the settings. */
#include "app/window/recent-files.h"

#include "app/widgets/widgets.h"

#include <stdbool.h>

enum {
    MOST_RECENT_FILES = 10
};

static void rewrite(GSettings *settings, GFile *file, bool keep)
{
    g_auto(GStrv) before = g_settings_get_strv(settings, "recent-files");
    g_autofree char *uri = g_file_get_uri(file);
    const char *after[MOST_RECENT_FILES + 1] = {NULL};
    int count = 0;
    if (keep)
        after[count++] = uri;
    for (char **old = before; *old && count < MOST_RECENT_FILES; old++)
        if (!g_str_equal(*old, uri))
            after[count++] = *old;
    g_settings_set_strv(settings, "recent-files", after);
}

void recent_files_add(GSettings *settings, GFile *file)
{
    rewrite(settings, file, true);
}

void recent_files_remove(GSettings *settings, GFile *file)
{
    rewrite(settings, file, false);
}

/* "car.carom — lessons". */
static char *menu_label(const char *uri)
{
    g_autoptr(GFile) file = g_file_new_for_uri(uri);
    g_autofree char *path = g_file_get_parse_name(file);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *folder_name = g_path_get_basename(folder);
    g_autofree char *name = g_path_get_basename(path);
    return g_strdup_printf("%s — %s", name, folder_name);
}

void recent_files_fill_menu(GSettings *settings, GMenu *menu)
{
    g_auto(GStrv) uris = g_settings_get_strv(settings, "recent-files");
    g_menu_remove_all(menu);
    for (char **uri = uris; *uri; uri++) {
        g_autofree char *label = menu_label(*uri);
        menu_append_plain(menu, label, "win.open-file", g_variant_new_string(*uri));
    }
}
