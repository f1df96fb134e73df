/* The manual: in Yelp where that is installed and can find it, and else in a window of our own. */
#include "config.h"

#include "app/dialogs/help-window.h"

#include "app/dialogs/mallard.h"
#include "app/widgets/data-files.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n-lib.h>

enum {
    TEXT_WIDTH = 680,
    INDENT = 24
};

struct _CaromHelpWindow {
    AdwWindow parent_instance;
    GtkStack *pages;
};

G_DEFINE_FINAL_TYPE(CaromHelpWindow, carom_help_window, ADW_TYPE_WINDOW)

static gboolean on_link(CaromHelpWindow *self, const char *target)
{
    g_auto(GStrv) page_and_section = g_strsplit(target, "#", 2);
    if (page_and_section[0] && gtk_stack_get_child_by_name(self->pages, page_and_section[0]))
        gtk_stack_set_visible_child_name(self->pages, page_and_section[0]);
    return g_uri_peek_scheme(target) == NULL;
}

static GtkWidget *text_new(CaromHelpWindow *self, const char *markup, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "yalign", 0.0, NULL);
    gtk_widget_add_css_class(label, style);
    g_signal_connect_swapped(label, "activate-link", G_CALLBACK(on_link), self);
    return label;
}

static GtkWidget *picture_new(const Block *block)
{
    g_autofree char *path = data_path(DATA_HELP, block->source);
    GtkWidget *picture = gtk_picture_new_for_filename(path);
    gtk_picture_set_content_fit(GTK_PICTURE(picture), GTK_CONTENT_FIT_SCALE_DOWN);
    gtk_picture_set_alternative_text(GTK_PICTURE(picture), block->markup);
    return picture;
}

static GtkWidget *block_new(CaromHelpWindow *self, const Block *block)
{
    static const char *const styles[] = {
        [BLOCK_HEADING] = "title-4", [BLOCK_PARAGRAPH] = "body", [BLOCK_CODE] = "monospace"};

    if (block->kind == BLOCK_PICTURE)
        return picture_new(block);
    GtkWidget *text = text_new(self, block->markup, styles[block->kind]);
    if (!block->depth)
        return text;

    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *bullet = text_new(self, block->bullet ? block->bullet : "", "body");
    gtk_widget_set_size_request(bullet, INDENT, -1);
    gtk_widget_set_margin_start(row, (block->depth - 1) * INDENT);
    gtk_box_append(GTK_BOX(row), bullet);
    gtk_box_append(GTK_BOX(row), text);
    return row;
}

/* Mallard leaves a guide's list of topics to the reader's program. */
static void append_topics(CaromHelpWindow *self, GtkBox *column, GPtrArray *pages, const char *guide)
{
    for (guint i = 0; i < pages->len; i++) {
        const MallardPage *page = g_ptr_array_index(pages, i);
        if (g_strcmp0(page->guide, guide) != 0)
            continue;
        g_autofree char *markup = g_strdup_printf("<a href=\"%s\">%s</a>\n%s", page->id, page->title,
                                                  page->summary ? page->summary : "");
        gtk_box_append(column, text_new(self, markup, "body"));
    }
}

static void add_page(CaromHelpWindow *self, const MallardPage *page, GPtrArray *pages)
{
    GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 12));
    GtkWidget *title = text_new(self, page->title, "title-1");
    gtk_widget_add_css_class(GTK_WIDGET(column), "help-page");
    gtk_box_append(column, title);
    for (guint i = 0; i < page->blocks->len; i++) {
        const Block *block = &g_array_index(page->blocks, Block, i);
        gtk_box_append(column, block_new(self, block));
        if (block->section) {
            g_autofree char *guide = g_strconcat(page->id, "#", block->section, NULL);
            append_topics(self, column, pages, guide);
        }
    }
    append_topics(self, column, pages, page->id);

    GtkWidget *clamp = g_object_new(ADW_TYPE_CLAMP, "child", column, "maximum-size", TEXT_WIDTH,
                                    "tightening-threshold", TEXT_WIDTH, NULL);
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", clamp, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
    gtk_scrollable_set_vscroll_policy(
        GTK_SCROLLABLE(gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(scroller))), GTK_SCROLL_NATURAL);
    gtk_stack_add_titled(self->pages, scroller, page->id, gtk_label_get_text(GTK_LABEL(title)));
}

static const char *sort_key(const MallardPage *page)
{
    if (g_str_equal(page->id, "index"))
        return "";
    return page->sort_key ? page->sort_key : page->title;
}

static int compare_pages(gconstpointer a, gconstpointer b)
{
    return g_utf8_collate(sort_key(*(MallardPage *const *)a), sort_key(*(MallardPage *const *)b));
}

static GPtrArray *read_pages(GError **error)
{
    g_autofree char *folder = data_path(DATA_HELP, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return NULL;

    g_autoptr(GPtrArray) pages = g_ptr_array_new_with_free_func((GDestroyNotify)mallard_page_free);
    for (const char *name; (name = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(name, ".page"))
            continue;
        g_autofree char *path = data_path(DATA_HELP, name);
        g_autofree char *text = NULL;
        MallardPage *page =
            g_file_get_contents(path, &text, NULL, error) ? mallard_page_parse(text, error) : NULL;
        if (!page) {
            g_prefix_error(error, "%s: ", path);
            return NULL;
        }
        g_ptr_array_add(pages, page);
    }
    g_ptr_array_sort(pages, compare_pages);
    return g_steal_pointer(&pages);
}

static void show_own_window(GtkWindow *parent)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) pages = read_pages(&error);
    if (!pages) {
        widget_show_error(GTK_WIDGET(parent), _("Could Not Open the Help"), error);
        return;
    }

    CaromHelpWindow *self = g_object_new(CAROM_TYPE_HELP_WINDOW, "transient-for", parent, NULL);
    for (guint i = 0; i < pages->len; i++)
        add_page(self, g_ptr_array_index(pages, i), pages);
    gtk_window_present(GTK_WINDOW(self));
}

void help_show(GtkWindow *parent)
{
    g_autoptr(GAppInfo) yelp =
        data_is_on_search_path() ? g_app_info_get_default_for_uri_scheme("help") : NULL;
    if (yelp)
        gtk_show_uri(parent, "help:carom", GDK_CURRENT_TIME);
    else
        show_own_window(parent);
}

static void carom_help_window_class_init(CaromHelpWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/carom/Carom/help-window.ui");
    gtk_widget_class_bind_template_child(widget_class, CaromHelpWindow, pages);
}

static void carom_help_window_init(CaromHelpWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
