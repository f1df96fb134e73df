/* When a panel is refreshed. */
#include "app/panels/panel-watch.h"

/* Figures that change faster than this cannot be read. */
#define PLAYING_REFRESH_MS 125

typedef struct {
    GtkWidget *panel;
    CaromDocument *document;
    PanelRefresh refresh;
    PanelChanges due;
    unsigned soon, later; /* sources */
} Watch;

static Watch *watch_of(GtkWidget *panel)
{
    return g_object_get_data(G_OBJECT(panel), "carom-watch");
}

static void watch_stop(Watch *watch)
{
    g_clear_handle_id(&watch->soon, g_source_remove);
    g_clear_handle_id(&watch->later, g_source_remove);
}

static void watch_free(gpointer data)
{
    Watch *watch = data;
    watch_stop(watch);
    g_object_unref(watch->document);
    g_free(watch);
}

void panel_catch_up(GtkWidget *panel)
{
    Watch *watch = watch_of(panel);
    PanelChanges changes = watch->due;
    watch_stop(watch);
    watch->due = 0;
    if (changes)
        watch->refresh(panel, changes);
}

static gboolean on_due(gpointer panel)
{
    panel_catch_up(panel);
    return G_SOURCE_REMOVE;
}

static void schedule(GtkWidget *panel, PanelChanges changes)
{
    Watch *watch = watch_of(panel);
    watch->due |= changes;
    if (watch->soon || !gtk_widget_get_mapped(panel))
        return;
    if (changes != PANEL_FRAME || !carom_clock_get_playing(carom_document_get_clock(watch->document)))
        watch->soon = g_idle_add_full(G_PRIORITY_HIGH_IDLE, on_due, panel, NULL);
    else if (!watch->later)
        watch->later = g_timeout_add(PLAYING_REFRESH_MS, on_due, panel);
}

static void on_scene_changed(GtkWidget *panel)
{
    schedule(panel, PANEL_SCENE);
}

static void on_selection_changed(GtkWidget *panel)
{
    schedule(panel, PANEL_SELECTION);
}

static void on_frame_changed(GtkWidget *panel)
{
    schedule(panel, PANEL_FRAME);
}

static void on_mapped(GtkWidget *panel)
{
    schedule(panel, 0);
}

void panel_watch(GtkWidget *panel, CaromDocument *document, PanelChanges interests, PanelRefresh refresh)
{
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){panel, g_object_ref(document), refresh, interests};
    g_object_set_data_full(G_OBJECT(panel), "carom-watch", watch, watch_free);
    g_signal_connect_after(panel, "map", G_CALLBACK(on_mapped), NULL);
    g_signal_connect_swapped(panel, "unmap", G_CALLBACK(watch_stop), watch);

    GConnectFlags flags = G_CONNECT_SWAPPED;
    if (interests & PANEL_SCENE)
        g_signal_connect_object(document, "scene-changed", G_CALLBACK(on_scene_changed), panel, flags);
    if (interests & PANEL_SELECTION)
        g_signal_connect_object(document, "selection-changed", G_CALLBACK(on_selection_changed), panel,
                                flags);
    if (interests & PANEL_FRAME)
        g_signal_connect_object(carom_document_get_clock(document), "changed", G_CALLBACK(on_frame_changed),
                                panel, flags);
}
