/* The list view of objects, with its search and its keys. */
#include "config.h"

#include "app/panels/object-list.h"
#include "app/panels/object-model.h"
#include "app/panels/object-row.h"
#include "app/panels/panel-watch.h"
#include "app/panels/panel.h"
#include "app/widgets/widgets.h"
#include "scene/nesting.h"

#include <glib/gi18n-lib.h>

enum {
    SHORT_LIST_HEIGHT = 130,
};

struct _CaromObjectList {
    GtkBox parent;
    CaromDocument *document;
    CaromObjectModel *model;
    GtkWidget *search; /* NULL in a short list */
    GtkWidget *scroller;
    GtkWidget *view;
    GtkWidget *empty;
    GtkPopover *menu; /* NULL in a short list */
};

G_DEFINE_FINAL_TYPE(CaromObjectList, carom_object_list, GTK_TYPE_BOX)

/* Walks the rows that the view keeps alive; NULL starts and ends the walk. */
static CaromObjectRow *next_row(CaromObjectList *self, CaromObjectRow *row)
{
    GtkWidget *item = row ? gtk_widget_get_next_sibling(gtk_widget_get_parent(GTK_WIDGET(row)))
                          : gtk_widget_get_first_child(self->view);
    while (item && !CAROM_IS_OBJECT_ROW(gtk_widget_get_first_child(item)))
        item = gtk_widget_get_next_sibling(item);
    return item ? CAROM_OBJECT_ROW(gtk_widget_get_first_child(item)) : NULL;
}

static const char *search_text(CaromObjectList *self)
{
    return self->search ? gtk_editable_get_text(GTK_EDITABLE(self->search)) : "";
}

static void show_nesting(CaromObjectList *self, CaromObjectRow *row)
{
    carom_object_row_show_nesting(row, carom_object_model_is_tree(self->model),
                                  carom_object_model_is_unfolded(self->model, carom_object_row_get_id(row)));
}

static void update(CaromObjectList *self)
{
    carom_object_model_update(self->model, search_text(self));
    for (CaromObjectRow *row = NULL; (row = next_row(self, row));) {
        carom_object_row_refresh(row);
        show_nesting(self, row);
    }
    bool empty = g_list_model_get_n_items(G_LIST_MODEL(self->model)) == 0;
    gtk_widget_set_visible(self->empty, empty);
    gtk_widget_set_visible(self->scroller, !empty);
    if (self->search)
        panel_label_set(self->empty, *search_text(self) ? _("No object has this in its name or type.")
                                                        : _("What you draw is listed here."));
}

static int find_only_selected(CaromObjectList *self)
{
    if (carom_document_count_selected(self->document) != 1)
        return -1;
    return carom_object_model_find(self->model, carom_document_get_selection(self->document)[0]);
}

static void refresh(GtkWidget *panel, PanelChanges changes)
{
    CaromObjectList *self = CAROM_OBJECT_LIST(panel);
    if (changes & PANEL_SCENE)
        update(self);
    if (changes & PANEL_SELECTION && carom_document_count_selected(self->document) == 1 &&
        carom_object_model_reveal(self->model, carom_document_get_selection(self->document)[0]))
        update(self);
    int position = changes & PANEL_SELECTION ? find_only_selected(self) : -1;
    if (position >= 0)
        gtk_widget_activate_action(self->view, "list.scroll-to-item", "u", position);
}

static void on_fold(GtkWidget *widget, const char *action, GVariant *parameter)
{
    CaromObjectList *self = CAROM_OBJECT_LIST(widget);
    const char *id = g_variant_get_string(parameter, NULL);
    carom_object_model_set_unfolded(self->model, id, !carom_object_model_is_unfolded(self->model, id));
    update(self);
}

static void focus_row(CaromObjectList *self, const char *id)
{
    for (CaromObjectRow *row = NULL; (row = next_row(self, row));)
        if (g_strcmp0(carom_object_row_get_id(row), id) == 0)
            gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(row)));
}

/* As in a file manager: outward folds a group, or else goes to the group that the row is in. */
static gboolean on_fold_key(GtkEventController *keys, guint keyval, guint keycode, GdkModifierType state,
                            CaromObjectList *self)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(self->view));
    GtkWidget *row = focus ? gtk_widget_get_first_child(focus) : NULL;
    if ((keyval != GDK_KEY_Left && keyval != GDK_KEY_Right) ||
        state & gtk_accelerator_get_default_mod_mask() || !CAROM_IS_OBJECT_ROW(row) ||
        !carom_object_model_is_tree(self->model))
        return FALSE;
    bool inward = (keyval == GDK_KEY_Right) == (gtk_widget_get_direction(self->view) != GTK_TEXT_DIR_RTL);
    g_autofree char *id = g_strdup(carom_object_row_get_id(CAROM_OBJECT_ROW(row)));
    const Object *folder = scene_folder_of(carom_document_get_scene(self->document), id);
    if (carom_object_model_set_unfolded(self->model, id, inward)) {
        update(self);
        focus_row(self, id);
    } else if (!inward && folder) {
        carom_document_select_one(self->document, folder->id);
        panel_catch_up(GTK_WIDGET(self));
        focus_row(self, folder->id);
    }
    return TRUE;
}

static void rename_selected(CaromObjectList *self)
{
    if (carom_document_count_selected(self->document) != 1)
        return;
    for (CaromObjectRow *row = NULL; (row = next_row(self, row));) {
        if (carom_document_is_selected(self->document, carom_object_row_get_id(row)))
            carom_object_row_rename(row);
    }
}

static gboolean rename_on_tick(GtkWidget *self, GdkFrameClock *clock, gpointer unused)
{
    rename_selected(CAROM_OBJECT_LIST(self));
    return G_SOURCE_REMOVE;
}

/* The row takes the focus at the end of a double click, which would close a field that was already open. */
static void on_row_activated(GtkWidget *self)
{
    gtk_widget_add_tick_callback(self, rename_on_tick, NULL, NULL);
}

static gboolean on_rename_key(GtkWidget *self, GVariant *arguments, gpointer unused)
{
    rename_selected(CAROM_OBJECT_LIST(self));
    return TRUE;
}

/* Left to itself, Tab would stop at every row. */
static gboolean on_tab(GtkWidget *view, GVariant *arguments, gpointer direction)
{
    gtk_widget_set_can_focus(view, FALSE);
    gtk_widget_child_focus(GTK_WIDGET(gtk_widget_get_root(view)), GPOINTER_TO_INT(direction));
    gtk_widget_set_can_focus(view, TRUE);
    return TRUE;
}

static void add_tab_key(GtkWidget *view, const char *trigger, GtkDirectionType direction)
{
    GtkEventController *shortcuts = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(shortcuts),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(trigger),
                         gtk_callback_action_new(on_tab, GINT_TO_POINTER(direction), NULL)));
    gtk_widget_add_controller(view, shortcuts);
}

static void set_up_item(GtkListItemFactory *factory, GtkListItem *item, CaromDocument *document)
{
    gtk_list_item_set_child(item, carom_object_row_new(document));
}

static void bind_item(GtkListItemFactory *factory, GtkListItem *item, CaromObjectList *self)
{
    GtkWidget *row = gtk_list_item_get_child(item);
    const char *id = gtk_string_object_get_string(gtk_list_item_get_item(item));
    carom_object_row_set_id(CAROM_OBJECT_ROW(row), id);
    control_set_name(gtk_widget_get_parent(row), id);
    show_nesting(self, CAROM_OBJECT_ROW(row));
}

static void carom_object_list_finalize(GObject *object)
{
    g_object_unref(CAROM_OBJECT_LIST(object)->document);
    G_OBJECT_CLASS(carom_object_list_parent_class)->finalize(object);
}

static void carom_object_list_class_init(CaromObjectListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_object_list_finalize;
    gtk_widget_class_add_binding(GTK_WIDGET_CLASS(class), GDK_KEY_F2, 0, on_rename_key, NULL);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "objects.fold", "s", on_fold);
}

static void carom_object_list_init(CaromObjectList *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "object-list");
}

static CaromObjectList *list_new(CaromDocument *document, unsigned classes, const char *name,
                                 const char *when_empty)
{
    CaromObjectList *self =
        g_object_new(CAROM_TYPE_OBJECT_LIST, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->document = g_object_ref(document);
    self->model = carom_object_model_new(document, classes);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_item), document);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_item), self);
    self->view = gtk_list_view_new(GTK_SELECTION_MODEL(self->model), factory);
    control_set_name(self->view, name);
    g_signal_connect_swapped(self->view, "activate", G_CALLBACK(on_row_activated), self);
    add_tab_key(self->view, "Tab", GTK_DIR_TAB_FORWARD);
    add_tab_key(self->view, "<Shift>Tab", GTK_DIR_TAB_BACKWARD);

    self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hscrollbar-policy",
                                  GTK_POLICY_NEVER, NULL);
    self->empty = panel_hint_new(when_empty);
    gtk_box_append(GTK_BOX(self), self->empty);
    gtk_box_append(GTK_BOX(self), self->scroller);
    panel_watch(GTK_WIDGET(self), document, PANEL_SCENE | PANEL_SELECTION, refresh);
    return self;
}

static void on_search_activated(CaromObjectList *self)
{
    update(self);
    gtk_selection_model_select_all(GTK_SELECTION_MODEL(self->model));
}

static void on_search_stopped(GtkWidget *search)
{
    gtk_editable_set_text(GTK_EDITABLE(search), "");
    gtk_root_set_focus(gtk_widget_get_root(search), NULL);
}

static void on_right_click(CaromObjectList *self, int presses, double x, double y)
{
    GtkWidget *target = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    for (CaromObjectRow *row = NULL; target && (row = next_row(self, row));) {
        GtkWidget *item = gtk_widget_get_parent(GTK_WIDGET(row));
        if (target != item && !gtk_widget_is_ancestor(target, item))
            continue;
        if (!carom_document_is_selected(self->document, carom_object_row_get_id(row)))
            carom_document_select_one(self->document, carom_object_row_get_id(row));
        context_menu_show(self->menu, x, y);
        return;
    }
}

GtkWidget *carom_object_list_new(CaromDocument *document, GMenuModel *context_menu)
{
    CaromObjectList *self = list_new(document, ALL_CLASSES, _("Objects"), "");
    self->search =
        g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search objects"), "width-chars", 6, NULL);
    control_set_name(self->search, _("Search objects"));
    gtk_widget_set_tooltip_text(self->search, _("Search by name or type. Enter selects all that match."));
    g_signal_connect_swapped(self->search, "search-changed", G_CALLBACK(update), self);
    g_signal_connect_swapped(self->search, "activate", G_CALLBACK(on_search_activated), self);
    g_signal_connect(self->search, "stop-search", G_CALLBACK(on_search_stopped), NULL);
    gtk_box_prepend(GTK_BOX(self), self->search);
    self->menu = context_menu_new(GTK_WIDGET(self), context_menu);
    GtkGesture *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_right_click), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
    GtkEventController *keys =
        g_object_new(GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_fold_key), self);
    gtk_widget_add_controller(self->view, keys);
    gtk_widget_set_vexpand(self->scroller, TRUE);
    gtk_widget_add_css_class(GTK_WIDGET(self), "panel");
    return GTK_WIDGET(self);
}

GtkWidget *carom_object_list_new_for_class(CaromDocument *document, ObjectClass class, const char *name,
                                           const char *when_empty)
{
    CaromObjectList *self = list_new(document, 1U << class, name, when_empty);
    g_object_set(self->scroller, "propagate-natural-height", TRUE, "max-content-height", SHORT_LIST_HEIGHT,
                 NULL);
    return GTK_WIDGET(self);
}
