/* The actions that make and change plots, meters and dials. NAME is a value's name and ID a plot's id.
 *
 *   plot-value NAME            adds it to a plot in the same unit or a new one; takes it out if it is plotted
 *   add-meter NAME, add-dial NAME
 *   toggle-series (ID, NAME)
 *   plot-against (ID, NAME)    "" for time
 *   export-plot (ID, EXTENSION)
 *   delete-plot ID */
#include "config.h"

#include "app/window/window-private.h"

#include "app/dialogs/export-job.h"
#include "editor/operations/instruments.h"
#include "editor/operations/plots.h"

#include <glib/gi18n-lib.h>

static CaromDocument *document_of(gpointer window)
{
    return carom_window_get_document(CAROM_WINDOW(window));
}

static void on_plot_value(GSimpleAction *action, GVariant *name, gpointer window)
{
    if (plots_toggle_value(document_of(window), g_variant_get_string(name, NULL)))
        g_action_group_change_action_state(window, "show-plots", g_variant_new_boolean(TRUE));
}

static void on_toggle_series(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const char *id, *name;
    g_variant_get(parameter, "(&s&s)", &id, &name);
    plots_toggle_value_in(document_of(window), id, name);
}

static void on_plot_against(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const char *id, *name;
    g_variant_get(parameter, "(&s&s)", &id, &name);
    plots_set_axis(document_of(window), id, name);
}

static void on_export_plot(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const char *id, *extension;
    g_variant_get(parameter, "(&s&s)", &id, &extension);
    const Object *plot = scene_find(carom_document_get_scene(document_of(window)), id);
    if (object_as_plot(plot))
        export_job_start_plot(window, document_of(window), plot, extension);
}

static void on_delete_plot(GSimpleAction *action, GVariant *id, gpointer window)
{
    plots_delete(document_of(window), g_variant_get_string(id, NULL));
}

static void on_add_meter(GSimpleAction *action, GVariant *name, gpointer window)
{
    CaromDocument *document = document_of(window);
    g_autoptr(Scene) draft = carom_document_draft(document);
    instrument_add_meter(draft, g_variant_get_string(name, NULL), instrument_next_position(document));
    build_commit_keeping_selection(document, draft, _("Add Meter"));
}

static void on_add_dial(GSimpleAction *action, GVariant *name, gpointer window)
{
    CaromDocument *document = document_of(window);
    g_autoptr(Scene) draft = carom_document_draft(document);
    instrument_add_dial(draft, g_variant_get_string(name, NULL), instrument_next_position(document));
    build_commit_keeping_selection(document, draft, _("Add Dial"));
}

void window_add_plot_actions(CaromWindow *window)
{
    static const GActionEntry entries[] = {
        {"plot-value", on_plot_value, "s"},
        {"toggle-series", on_toggle_series, "(ss)"},
        {"plot-against", on_plot_against, "(ss)"},
        {"export-plot", on_export_plot, "(ss)"},
        {"delete-plot", on_delete_plot, "s"},
        {"add-meter", on_add_meter, "s"},
        {"add-dial", on_add_dial, "s"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), window);
}
