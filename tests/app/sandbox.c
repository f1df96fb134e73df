/* Keeps a test's program away from the user's files, settings and desktop. */
#include "sandbox.h"

#include <glib.h>
#include <stdio.h>

static char *home;

const char *sandbox_enter(void)
{
    home = g_dir_make_tmp("carom-test-XXXXXX", NULL);
    for (const char *const *name = (const char *const[]){"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                                         "XDG_STATE_HOME", "XDG_RUNTIME_DIR", NULL};
         *name; name++)
        g_setenv(*name, home, TRUE);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    g_setenv("GIO_USE_VFS", "local", TRUE);
    g_setenv("GIO_USE_VOLUME_MONITOR", "unix", TRUE);
    g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
    g_setenv("GSK_RENDERER", "cairo", TRUE);
    g_setenv("GDK_DEBUG", "gl-disable", TRUE);
    g_setenv("GTK_A11Y", "test", TRUE);
    g_setenv("ADW_DISABLE_PORTAL", "1", TRUE);
    return home;
}

void remove_tree(const char *path)
{
    g_autoptr(GDir) listing = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_assert_no_errno(remove(path));
}

void sandbox_leave(void)
{
    remove_tree(home);
    g_clear_pointer(&home, g_free);
}
