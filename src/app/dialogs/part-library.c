/* The library of parts. Each is read in a turn of its own, so that a large library opens at once. */
#include "config.h"

#include "app/dialogs/part-library.h"

#include "app/dialogs/dialogs.h"
#include "app/widgets/data-files.h"
#include "app/widgets/thumbnail.h"
#include "app/widgets/widgets.h"
#include "editor/commands/parts.h"

#include <glib/gi18n-lib.h>

enum {
    PICTURE_WIDTH = 168,
    PICTURE_HEIGHT = 104,
};

/* The installed parts are named in the user's language, and their instances by their files. */
G_GNUC_UNUSED static const char *const installed_names[] = {N_("Car"), N_("Pendulum"), N_("Seesaw")};

typedef struct {
    CaromPartLibrary *library;
    char *path;
    GtkWidget *whole, *button, *picture;
} PartCard;

struct _CaromPartLibrary {
    GtkWindow parent;
    CaromDocument *document;
    GtkFlowBox *flow;
    GPtrArray *cards;
    guint next_to_draw;
    guint drawing;
};

G_DEFINE_FINAL_TYPE(CaromPartLibrary, carom_part_library, GTK_TYPE_WINDOW)

static void card_free(gpointer card)
{
    g_free(((PartCard *)card)->path);
    g_free(card);
}

static void show_fault(const PartCard *card, const GError *error)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _("Cannot be read"), "wrap", TRUE, NULL);
    gtk_widget_add_css_class(label, "error");
    gtk_overlay_add_overlay(GTK_OVERLAY(gtk_widget_get_parent(card->picture)), label);
    gtk_widget_set_tooltip_text(card->button, error->message);
}

static gboolean draw_next(gpointer data)
{
    CaromPartLibrary *self = data;
    const PartCard *card = self->cards->pdata[self->next_to_draw++];
    g_autoptr(GError) error = NULL;
    g_autoptr(Scene) part = part_load(card->path, NULL, &error);
    if (part)
        thumbnail_show(GTK_PICTURE(card->picture), part, PICTURE_WIDTH, PICTURE_HEIGHT);
    else
        show_fault(card, error);
    if (self->next_to_draw < self->cards->len)
        return G_SOURCE_CONTINUE;
    self->drawing = 0;
    return G_SOURCE_REMOVE;
}

static void on_place(GtkWidget *button, const PartCard *card)
{
    g_autoptr(GError) error = NULL;
    if (part_place(card->library->document, card->path, &error))
        gtk_window_close(GTK_WINDOW(card->library));
    else
        widget_show_error(button, _("The Part Cannot Be Read"), error);
}

static void on_delete_confirmed(AdwMessageDialog *dialog, const char *response, const PartCard *card)
{
    g_autoptr(GFile) file = g_file_new_for_path(card->path);
    g_autoptr(GError) error = NULL;
    if (g_file_delete(file, NULL, &error))
        gtk_widget_hide(gtk_widget_get_parent(card->whole));
    else
        widget_show_error(card->whole, _("The Part Was Not Deleted"), error);
}

static void on_delete(GtkWidget *button, PartCard *card)
{
    g_autofree char *name = part_dup_name(card->path);
    g_autofree char *heading = g_strdup_printf(_("Delete “%s” for Good?"), name);
    const Response responses[] = {
        {"cancel", _("_Cancel")}, {"delete", _("_Delete"), ADW_RESPONSE_DESTRUCTIVE}, {NULL}};
    AdwMessageDialog *dialog =
        question_new(GTK_WINDOW(card->library), heading, _("Its instances stay in their scenes."), responses);
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
    g_signal_connect(dialog, "response::delete", G_CALLBACK(on_delete_confirmed), card);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void add_delete_button(PartCard *card, const char *name)
{
    g_autofree char *label = g_strdup_printf(_("Delete %s"), name);
    GtkWidget *button = icon_button_new("user-trash-symbolic", label, NULL);
    g_object_set(button, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, NULL);
    g_signal_connect(button, "clicked", G_CALLBACK(on_delete), card);
    gtk_overlay_add_overlay(GTK_OVERLAY(card->whole), button);
}

static void add_card(CaromPartLibrary *self, const char *path, bool is_own)
{
    PartCard *card = g_new(PartCard, 1);
    *card = (PartCard){self, g_strdup(path)};
    g_ptr_array_add(self->cards, card);
    g_autofree char *name = part_dup_name(path);
    const char *shown = is_own ? name : _(name);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", shown, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, "margin-end", 24, NULL);
    gtk_widget_add_css_class(label, "example-text");
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(content), thumbnail_frame_new(PICTURE_WIDTH, PICTURE_HEIGHT, &card->picture));
    gtk_box_append(GTK_BOX(content), label);

    card->button = g_object_new(GTK_TYPE_BUTTON, "child", content, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_add_css_class(card->button, "card");
    gtk_widget_add_css_class(card->button, "example-card");
    control_set_name(card->button, shown);
    g_signal_connect(card->button, "clicked", G_CALLBACK(on_place), card);
    card->whole = g_object_new(GTK_TYPE_OVERLAY, "child", card->button, NULL);
    if (is_own)
        add_delete_button(card, name);
    gtk_flow_box_append(self->flow, card->whole);
    gtk_widget_set_focusable(gtk_widget_get_parent(card->whole), FALSE);
}

static void add_cards(CaromPartLibrary *self, const char *folder, bool are_own)
{
    g_auto(GStrv) paths = parts_list(folder);
    for (GStrv path = paths; *path; path++)
        add_card(self, *path, are_own);
}

static void carom_part_library_dispose(GObject *object)
{
    g_clear_handle_id(&CAROM_PART_LIBRARY(object)->drawing, g_source_remove);
    G_OBJECT_CLASS(carom_part_library_parent_class)->dispose(object);
}

static void carom_part_library_finalize(GObject *object)
{
    CaromPartLibrary *self = CAROM_PART_LIBRARY(object);
    g_ptr_array_unref(self->cards);
    g_object_unref(self->document);
    G_OBJECT_CLASS(carom_part_library_parent_class)->finalize(object);
}

static void carom_part_library_class_init(CaromPartLibraryClass *class)
{
    G_OBJECT_CLASS(class)->dispose = carom_part_library_dispose;
    G_OBJECT_CLASS(class)->finalize = carom_part_library_finalize;
    gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close", NULL);
}

static void carom_part_library_init(CaromPartLibrary *self)
{
    self->cards = g_ptr_array_new_with_free_func(card_free);
    self->flow =
        g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                     "row-spacing", 6, "column-spacing", 6, "valign", GTK_ALIGN_START, "vexpand", TRUE, NULL);
    GtkWidget *hint =
        g_object_new(GTK_TYPE_LABEL, "label", _("To add your own, select it and choose Save as Part."),
                     "wrap", TRUE, NULL);
    gtk_widget_add_css_class(hint, "dim-label");
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
    gtk_widget_add_css_class(column, "help-page");
    gtk_box_append(GTK_BOX(column), GTK_WIDGET(self->flow));
    gtk_box_append(GTK_BOX(column), hint);
    gtk_window_set_child(GTK_WINDOW(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", column,
                                                        "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}

GtkWindow *carom_part_library_new(GtkWindow *parent, CaromDocument *document)
{
    CaromPartLibrary *self =
        g_object_new(CAROM_TYPE_PART_LIBRARY, "title", _("Place a Part"), "titlebar", gtk_header_bar_new(),
                     "default-width", 620, "default-height", 450, "transient-for", parent, "modal", TRUE,
                     "destroy-with-parent", TRUE, NULL);
    self->document = g_object_ref(document);
    g_autofree char *own = parts_dup_user_folder(), *installed = data_path(DATA_PARTS, NULL);
    add_cards(self, own, true);
    add_cards(self, installed, false);
    if (self->cards->len > 0) {
        gtk_widget_grab_focus(((PartCard *)self->cards->pdata[0])->button);
        self->drawing = g_idle_add(draw_next, self);
    }
    return GTK_WINDOW(self);
}
