/* What the side panels share. */
#include "config.h"

#include "app/panels/panel.h"
#include "app/widgets/widgets.h"
#include "editor/operations/subject.h"
#include "render/objects/appearance.h"
#include "render/paint/theme.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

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
    /* Newer GTK lets Tab into a folded section, though its rows are then in no window. */
    g_object_bind_property(section, "expanded", *column, "can-focus", G_BINDING_SYNC_CREATE);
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
    Color color = object_color(&theme, object);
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
