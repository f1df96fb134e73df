/* The `carom` program from outside, as a screen reader sees it: over AT-SPI, on a bus of the test's own. */
#include "config.h"

#include "sandbox.h"
#include "screen.h"

#include "editor/document/autosave.h"

#include <X11/Xlib.h>

enum {
    PATIENCE_SECONDS = 60,
    POLL_MS = 20
};

#define ACCESSIBLE "org.a11y.atspi.Accessible"
#define ROOT "/org/a11y/atspi/accessible/root"

#define WAIT(condition)                                                                     \
    for (gint64 started = g_get_monotonic_time(); !(condition); g_usleep(POLL_MS * 1000UL)) \
    g_assert_cmpint(g_get_monotonic_time() - started, <, PATIENCE_SECONDS * G_TIME_SPAN_SECOND)

static GDBusConnection *bus;

typedef struct {
    GSubprocess *process;
    char *peer;           /* its name on the accessibility bus */
    GHashTable *controls; /* the paths of those already checked */
} Program;

/* NULL when the object has gone meanwhile. */
static GVariant *call(const char *peer, const char *path, const char *interface, const char *method,
                      GVariant *arguments)
{
    g_autoptr(GVariant) reply =
        g_dbus_connection_call_sync(bus, peer, path, interface, method, arguments, NULL,
                                    G_DBUS_CALL_FLAGS_NONE, PATIENCE_SECONDS * 1000, NULL, NULL);
    return reply && g_variant_n_children(reply) ? g_variant_get_child_value(reply, 0)
                                                : g_steal_pointer(&reply);
}

static char *dup_name(const Program *program, const char *path)
{
    g_autoptr(GVariant) boxed = call(program->peer, path, "org.freedesktop.DBus.Properties", "Get",
                                     g_variant_new("(ss)", ACCESSIBLE, "Name"));
    g_autoptr(GVariant) name = boxed ? g_variant_get_variant(boxed) : NULL;
    return name ? g_variant_dup_string(name, NULL) : NULL;
}

static char *dup_role(const Program *program, const char *path)
{
    g_autoptr(GVariant) role = call(program->peer, path, ACCESSIBLE, "GetRoleName", NULL);
    return g_strdup(role ? g_variant_get_string(role, NULL) : "");
}

static GStrv list_children(const Program *program, const char *path)
{
    g_autoptr(GVariant) children = call(program->peer, path, ACCESSIBLE, "GetChildren", NULL);
    gsize count = children ? g_variant_n_children(children) : 0;
    GStrv paths = g_new0(char *, count + 1);
    for (gsize i = 0; i < count; i++)
        g_variant_get_child(children, i, "(so)", NULL, &paths[i]);
    return paths;
}

/* Breadth first, since a dialog's buttons lie near the top of a large tree. Matches the start of a name, past
 * the underscore that GTK 4.8 leaves in it. */
static char *find_button(const Program *program, const char *name)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(ROOT));
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *own_name = dup_name(program, paths->pdata[i]);
        g_autofree char *role = dup_role(program, paths->pdata[i]);
        if (own_name && g_str_has_prefix(own_name + (own_name[0] == '_'), name) &&
            g_str_has_suffix(role, "button"))
            return g_strdup(paths->pdata[i]);
        g_auto(GStrv) children = list_children(program, paths->pdata[i]);
        for (char **child = children; *child; child++)
            g_ptr_array_add(paths, g_strdup(*child));
    }
    return NULL;
}

static bool has_window(const Program *program, const char *title)
{
    g_auto(GStrv) windows = list_children(program, ROOT);
    bool found = false;
    for (char **window = windows; *window && !found; window++) {
        g_autofree char *name = dup_name(program, *window);
        found = g_strcmp0(name, title) == 0;
    }
    return found;
}

static void activate(const char *action, GVariant *parameter)
{
    const char *path = g_str_has_prefix(action, "app.") ? "/org/carom/Carom" : "/org/carom/Carom/window/1";
    GVariant *boxed = parameter ? g_variant_new_variant(parameter) : NULL;
    GVariant *parameters = g_variant_new_array(G_VARIANT_TYPE_VARIANT, &boxed, boxed ? 1 : 0);
    g_autoptr(GVariant) reply = call(APPLICATION_ID, path, "org.gtk.Actions", "Activate",
                                     g_variant_new("(s@ava{sv})", action + strlen("win."), parameters, NULL));
    g_assert_nonnull(reply);
}

static bool find_peer(Program *program)
{
    g_autoptr(GVariant) programs = call("org.a11y.atspi.Registry", ROOT, ACCESSIBLE, "GetChildren", NULL);
    g_clear_pointer(&program->peer, g_free);
    if (programs && g_variant_n_children(programs) == 1)
        g_variant_get_child(programs, 0, "(so)", &program->peer, NULL);
    return program->peer != NULL;
}

static Program start(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_test_build_filename(G_TEST_BUILT, "..", "src", "app", "carom", NULL);
    Program program = {g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE, &error, path, NULL)};
    g_assert_no_error(error);
    WAIT(find_peer(&program));
    return program;
}

static void crash(Program *program)
{
    g_subprocess_force_exit(program->process);
    g_assert_true(g_subprocess_wait(program->process, NULL, NULL));
    g_assert_cmpint(g_subprocess_get_term_sig(program->process), ==, SIGKILL);
    g_clear_object(&program->process);
    WAIT(!find_peer(program));
}

static bool is_control(const char *role)
{
    static const char *const roles[] = {"button", "checkbox",   "combo box", "link",        "menu item",
                                        "radio",  "search box", "slider",    "spin button", "switch",
                                        "tab",    "text box",   NULL};
    return g_strv_contains(roles, role);
}

/* GTK names a widget after its class when it has nothing better. */
static bool is_real_name(const char *name)
{
    return *name && !g_str_has_prefix(name, "Gtk") && !g_str_has_prefix(name, "Adw") &&
           !g_regex_match_simple("^Carom[A-Z]", name, 0, 0);
}

static void check_name(const Program *program, const char *path, const char *role, const char *name,
                       const char *trail)
{
    g_hash_table_add(program->controls, g_strdup(path));
    if (!is_real_name(name)) {
        g_test_message("A %s has no name:%s", role, trail);
        g_test_fail();
    }
}

/* The parts of a control need no name: a spin button's arrows, or the button inside a menu button. An
 * expander, though, is a button that holds whole rows. */
static void check_names(const Program *program, const char *path, const char *trail, bool in_button)
{
    g_autofree char *name = g_hash_table_contains(program->controls, path) ? NULL : dup_name(program, path);
    if (!name)
        return;
    g_autofree char *role = dup_role(program, path);
    g_autofree char *longer = g_strconcat(trail, *name ? " > " : "", name, NULL);
    bool is_button = g_str_equal(role, "button");
    if (is_control(role) && !(is_button && in_button))
        check_name(program, path, role, name, longer);
    if ((is_control(role) && !is_button) || g_str_equal(role, "label"))
        return;

    g_auto(GStrv) children = list_children(program, path);
    for (char **child = children; *child; child++)
        check_names(program, *child, longer, is_button);
}

/* A page fills in when it is shown and then stays in the tree, so one walk covers them all. */
static void check_every_page(const Program *program)
{
    static const char *const pages[] = {"constraints", "areas", "controls", "collision", "properties"};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        activate("win.show-panel", g_variant_new_string(pages[i]));
    check_names(program, ROOT, "", false);
}

static void test_every_control_has_a_name(void)
{
    Program program = start();
    g_autoptr(GHashTable) controls = program.controls =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    WAIT(has_window(&program, "welcome.carom - Carom"));
    activate("win.tool", g_variant_new_string("joint"));
    activate("win.show-plots", NULL);
    check_every_page(&program);

    activate("win.select-all", NULL);
    check_every_page(&program);

    activate("win.show-examples", NULL);
    activate("app.preferences", NULL);
    activate("win.export", NULL);
    activate("win.repeat", NULL);
    check_names(&program, ROOT, "", false);
    g_test_message("%u controls", g_hash_table_size(controls));
    g_assert_cmpuint(g_hash_table_size(controls), >, 100);
    crash(&program);
}

static bool holds_a_scene(const char *path)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        if (holds_a_scene(child))
            return true;
    }
    return g_str_has_suffix(path, ".carom");
}

static void test_recovery_after_a_crash(void)
{
    g_autofree char *folder = autosave_dup_default_folder();
    Program program = start();
    WAIT(has_window(&program, "welcome.carom - Carom"));
    activate("win.select-all", NULL);
    activate("win.duplicate", NULL);
    WAIT(holds_a_scene(folder));
    crash(&program);

    program = start();
    WAIT(has_window(&program, "Recover Unsaved Work?"));
    g_autofree char *button = find_button(&program, "Recover");
    g_assert_nonnull(button);
    g_autoptr(GVariant) done =
        call(program.peer, button, "org.a11y.atspi.Action", "DoAction", g_variant_new("(i)", 0));
    WAIT(has_window(&program, "welcome.carom • - Carom"));
    crash(&program);
}

static bool registry_answers(void)
{
    g_autoptr(GVariant) programs = call("org.a11y.atspi.Registry", ROOT, ACCESSIBLE, "GetChildren", NULL);
    return programs != NULL;
}

/* One bus serves as the session's and as the accessibility bus. */
static GSubprocess *start_registry(GTestDBus *daemon)
{
    g_autoptr(GError) error = NULL;
    const char *address = g_test_dbus_get_bus_address(daemon);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", address, TRUE);
    g_setenv("AT_SPI_BUS_ADDRESS", address, TRUE);
    g_setenv("GTK_A11Y", "atspi", TRUE);
    bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, &error);
    g_assert_no_error(error);
    GSubprocess *registry =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, &error,
                         g_getenv("AT_SPI_REGISTRY"), NULL);
    g_assert_no_error(error);
    WAIT(registry_answers());
    return registry;
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GTestDBus) daemon = g_test_dbus_new(G_TEST_DBUS_NONE);
    g_test_dbus_up(daemon);
    sandbox_enter();
    screen_start();
    Display *keeps_the_server_alive = XOpenDisplay(NULL);
    g_autoptr(GSubprocess) registry = start_registry(daemon);

    g_test_add_func("/program/every-control-has-a-name", test_every_control_has_a_name);
    g_test_add_func("/program/recovery-after-a-crash", test_recovery_after_a_crash);
    int status = g_test_run();

    g_subprocess_force_exit(registry);
    g_object_unref(bus);
    g_test_dbus_down(daemon);
    XCloseDisplay(keeps_the_server_alive);
    sandbox_leave();
    return status;
}
