/* The refresh schedule and the small widgets of the side panels. */
#include "config.h"

#include "app/controls.h"
#include "app/panel.h"
#include "editor/commands.h"
#include "editor/subject.h"
#include "render/theme.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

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

GtkWidget *panel_scroller_new(GtkWidget **column)
{
    *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", *column, "scroll-to-focus", TRUE, NULL);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy", GTK_POLICY_NEVER,
                        "vexpand", TRUE, NULL);
}

GtkWidget *panel_section_new(const char *title, bool expanded, GtkWidget **column)
{
    GtkWidget *heading = panel_label_new(title);
    gtk_widget_add_css_class(heading, "heading");
    *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    gtk_widget_add_css_class(*column, "section-content");
    GtkWidget *section = g_object_new(GTK_TYPE_EXPANDER, "label-widget", heading, "child", *column,
                                      "expanded", (gboolean)expanded, NULL);
    gtk_widget_add_css_class(section, "section");
    control_set_name(section, title);
    return section;
}

GtkWidget *panel_hint_new(const char *text)
{
    GtkWidget *hint = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(hint, "hint");
    return hint;
}

GtkWidget *panel_label_new(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0,
                        "max-width-chars", 1, "hexpand", TRUE, "single-line-mode", TRUE, NULL);
}

void panel_label_set(GtkWidget *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_label(GTK_LABEL(label)), text))
        gtk_label_set_label(GTK_LABEL(label), text);
}

static void set_up_item(GtkListItemFactory *factory, GtkListItem *item, gpointer in_button)
{
    gtk_list_item_set_child(item, in_button ? panel_label_new("")
                                            : g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, NULL));
}

static void bind_item(GtkListItemFactory *factory, GtkListItem *item)
{
    panel_label_set(gtk_list_item_get_child(item),
                    gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

static GtkListItemFactory *item_factory_new(bool in_button)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_item), GINT_TO_POINTER(in_button));
    g_signal_connect(factory, "bind", G_CALLBACK(bind_item), NULL);
    return factory;
}

GtkWidget *panel_drop_down_new(const char *name)
{
    g_autoptr(GtkListItemFactory) for_button = item_factory_new(true);
    g_autoptr(GtkListItemFactory) for_list = item_factory_new(false);
    g_autoptr(GtkStringList) items = gtk_string_list_new(NULL);
    GtkWidget *drop_down = g_object_new(GTK_TYPE_DROP_DOWN, "model", items, "factory", for_button,
                                        "list-factory", for_list, "hexpand", TRUE, NULL);
    control_set_name(drop_down, name);
    control_set_name(gtk_widget_get_first_child(drop_down), name);
    return drop_down;
}

static bool list_holds(GtkStringList *list, const char *const *items)
{
    unsigned i = 0;
    while (items[i] && g_strcmp0(items[i], gtk_string_list_get_string(list, i)) == 0)
        i++;
    return !items[i] && !gtk_string_list_get_string(list, i);
}

void panel_drop_down_show(GtkWidget *drop_down, const char *const *items, int selected, GCallback handler,
                          gpointer data)
{
    GListModel *model = gtk_drop_down_get_model(GTK_DROP_DOWN(drop_down));
    g_signal_handlers_block_by_func(drop_down, handler, data);
    if (!list_holds(GTK_STRING_LIST(model), items))
        gtk_string_list_splice(GTK_STRING_LIST(model), 0, g_list_model_get_n_items(model), items);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(drop_down), selected);
    g_signal_handlers_unblock_by_func(drop_down, handler, data);
}

/* Rows of buttons that wrap, so that long translations cost height and not legibility. */
static GtkWidget *button_flow_new(void)
{
    GtkWidget *flow = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "row-spacing", 3,
                                   "column-spacing", 3, "max-children-per-line", 4, NULL);
    gtk_widget_add_css_class(flow, "buttons");
    return flow;
}

static void button_flow_append(GtkWidget *flow, GtkWidget *button, const char *tooltip)
{
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_widget_set_tooltip_text(button, tooltip);
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), PANGO_ELLIPSIZE_END);
    gtk_flow_box_append(GTK_FLOW_BOX(flow), button);
    gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
}

typedef struct {
    CaromToolbox *toolbox;
    ToolId tool;
    ToolOptionId option;
    int choice;
} ToolChoice;

static bool is_chosen(const ToolChoice *choice)
{
    return carom_toolbox_get_tool(choice->toolbox) == choice->tool &&
           carom_toolbox_get_option(choice->toolbox, choice->option) == choice->choice;
}

static void show_tool_choice(GtkToggleButton *button)
{
    gtk_toggle_button_set_active(button, is_chosen(g_object_get_data(G_OBJECT(button), "carom-choice")));
}

static void on_tool_choice_clicked(GtkToggleButton *button, ToolChoice *choice)
{
    carom_toolbox_set_option(choice->toolbox, choice->option, choice->choice);
    carom_toolbox_set_tool(choice->toolbox, choice->tool);
    show_tool_choice(button);
}

GtkWidget *panel_tool_buttons_new(CaromDocument *document, ToolId tool, ToolOptionId option)
{
    GtkWidget *flow = button_flow_new();
    CaromToolbox *toolbox = carom_document_get_toolbox(document);
    const Choice *choices = tool_option(option)->choices;
    for (int i = 0; choices[i].name; i++) {
        GtkWidget *button = gtk_toggle_button_new_with_label(choice_label(&choices[i]));
        ToolChoice *choice = g_new(ToolChoice, 1);
        *choice = (ToolChoice){toolbox, tool, option, i};
        g_object_set_data_full(G_OBJECT(button), "carom-choice", choice, g_free);
        g_signal_connect_after(button, "clicked", G_CALLBACK(on_tool_choice_clicked), choice);
        g_signal_connect_object(toolbox, "notify::tool", G_CALLBACK(show_tool_choice), button,
                                G_CONNECT_SWAPPED);
        g_signal_connect_object(toolbox, "option-changed", G_CALLBACK(show_tool_choice), button,
                                G_CONNECT_SWAPPED);
        /* Translators: a tool and one of its options, such as "Joint: Hinge". */
        g_autofree char *name =
            g_strdup_printf(_("%s: %s"), _(tool_info(tool)->label), choice_label(&choices[i]));
        control_set_name(button, name);
        button_flow_append(flow, button, name);
    }
    return flow;
}

GtkWidget *panel_command_buttons_new(const PanelCommand *commands)
{
    GtkWidget *flow = button_flow_new();
    for (; commands->name; commands++) {
        g_autofree char *action = g_strconcat("win.", commands->name, NULL);
        GtkWidget *button = gtk_button_new_with_mnemonic(command_label(commands->name));
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
        button_flow_append(flow, button, _(commands->tooltip));
    }
    return flow;
}

char *panel_key_label(const char *key)
{
    if (!key)
        return g_strdup(_("Always on"));
    unsigned keyval = gdk_keyval_from_name(key);
    return keyval == GDK_KEY_VoidSymbol ? g_strdup(key) : gtk_accelerator_get_label(keyval, 0);
}

GdkRGBA panel_object_color(const Object *object)
{
    Theme theme = theme_make(adw_style_manager_get_dark(adw_style_manager_get_default()), false);
    Color color = theme_object_color(&theme, object);
    return (GdkRGBA){color.red, color.green, color.blue, 1};
}

static char *fold_case(const char *text)
{
    return g_str_is_ascii(text) ? g_ascii_strdown(text, -1) : g_utf8_casefold(text, -1);
}

bool panel_text_matches(const char *text, const char *search)
{
    if (!*search)
        return true;
    g_autofree char *haystack = fold_case(text);
    g_autofree char *needle = fold_case(search);
    return strstr(haystack, needle) != NULL;
}

GPtrArray *panel_list_selected(CaromDocument *document)
{
    GPtrArray *objects = g_ptr_array_sized_new(carom_document_count_selected(document));
    for (const char *const *id = carom_document_get_selection(document); *id; id++) {
        const Object *object = subject_look_up(document, *id);
        if (object)
            g_ptr_array_add(objects, (gpointer)object);
    }
    return objects;
}

bool panel_rename(GtkWidget *widget, CaromDocument *document, const char *id, const char *typed)
{
    g_autofree char *new_id = g_strstrip(g_strdup(typed));
    g_autoptr(GError) error = NULL;
    if (!g_str_equal(id, new_id) && !carom_document_rename(document, id, new_id, &error))
        widget_show_toast(widget, error->message);
    return !error;
}
