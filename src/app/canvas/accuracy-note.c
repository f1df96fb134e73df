/* The status bar's note that the run so far is inexact. */
#include "config.h"

#include "app/canvas/accuracy-note.h"

#include "app/widgets/widgets.h"
#include "scene/path.h"

#include <glib/gi18n-lib.h>

enum {
    SUMMARY_CHARACTERS = 40,
    DETAILS_CHARACTERS = 46,
};

struct _CaromAccuracyNote {
    AdwBin parent_instance;
    CaromDocument *document;
    Inexactness shown;
    GtkMenuButton *button;
    GtkLabel *summary, *details;
    GtkWidget *rate_button;
};

G_DEFINE_FINAL_TYPE(CaromAccuracyNote, carom_accuracy_note, ADW_TYPE_BIN)

static void show_details(CaromAccuracyNote *self)
{
    if (self->shown.steps == 0)
        return;
    g_autofree char *details = inexactness_dup_warning(&self->shown);
    gtk_label_set_text(self->details, details);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, details,
                                   -1);
    gtk_widget_set_visible(self->rate_button, inexactness_shrinks_with_rate(&self->shown));
}

void carom_accuracy_note_refresh(CaromAccuracyNote *self)
{
    inexactness_clear(&self->shown);
    self->shown = timeline_dup_inexactness(carom_document_get_timeline(self->document));
    gtk_widget_set_visible(GTK_WIDGET(self), self->shown.steps > 0);
    if (self->shown.steps == 0)
        return;
    g_autofree char *names = inexactness_dup_names(&self->shown);
    /* Translators: the ids of one or more objects. */
    g_autofree char *summary = g_strdup_printf(_("Inexact: %s"), names);
    /* Any new text lays the window out again, and the details change with every step. */
    if (g_str_equal(summary, gtk_label_get_text(self->summary)))
        return;
    gtk_label_set_text(self->summary, summary);
    control_set_name(GTK_WIDGET(self->button), summary);
    show_details(self);
}

static void go_to_worst_step(CaromAccuracyNote *self)
{
    g_auto(GStrv) ids = g_strdupv(self->shown.ids);
    gtk_menu_button_popdown(self->button);
    carom_clock_seek(carom_document_get_clock(self->document), self->shown.worst_step);
    carom_document_select(self->document, (const char *const *)ids);
}

static void double_the_rate(CaromAccuracyNote *self)
{
    g_autoptr(Scene) draft = carom_document_draft(self->document);
    g_autoptr(GError) error = NULL;
    double rate = 2 * scene_world(draft)->world.rate;
    g_autoptr(GVariant) value = g_variant_ref_sink(g_variant_new_double(rate));
    gtk_menu_button_popdown(self->button);
    bool done = scene_set(draft, "world.rate", value, &error) &&
                carom_document_commit(self->document, draft, _("Double the Step Rate"), NULL, &error);
    g_autofree char *message =
        done ? g_strdup_printf(_("The step rate is now %g Hz. Reset to run all of it at that rate."), rate)
             : g_strdup(error->message);
    carom_document_notify_user(self->document, message);
}

static GtkWidget *add_button(CaromAccuracyNote *self, GtkBox *row, const char *label, const char *tooltip,
                             void (*clicked)(CaromAccuracyNote *))
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip, NULL);
    g_signal_connect_object(button, "clicked", G_CALLBACK(clicked), self, G_CONNECT_SWAPPED);
    gtk_box_append(row, button);
    return button;
}

static GtkWidget *popover_new(CaromAccuracyNote *self)
{
    self->details = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign",
                                 0.0, "max-width-chars", DETAILS_CHARACTERS, NULL);
    GtkBox *buttons = g_object_new(GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_END, NULL);
    add_button(self, buttons, _("Show Where"), _("Go to the worst step, and select its objects"),
               go_to_worst_step);
    self->rate_button = add_button(self, buttons, _("Double the Step Rate"),
                                   _("Take twice as many steps in each simulated second"), double_the_rate);

    GtkBox *content =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
    gtk_box_append(content, GTK_WIDGET(self->details));
    gtk_box_append(content, GTK_WIDGET(buttons));
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", content, NULL);
    g_signal_connect_object(popover, "show", G_CALLBACK(show_details), self, G_CONNECT_SWAPPED);
    return popover;
}

static void carom_accuracy_note_dispose(GObject *object)
{
    CaromAccuracyNote *self = CAROM_ACCURACY_NOTE(object);
    inexactness_clear(&self->shown);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(carom_accuracy_note_parent_class)->dispose(object);
}

static void carom_accuracy_note_class_init(CaromAccuracyNoteClass *class)
{
    G_OBJECT_CLASS(class)->dispose = carom_accuracy_note_dispose;
}

static void carom_accuracy_note_init(CaromAccuracyNote *self)
{
    self->summary = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                                 SUMMARY_CHARACTERS, NULL);
    GtkWidget *icon = gtk_image_new_from_icon_name("dialog-warning-symbolic");
    gtk_widget_add_css_class(icon, "warning");
    GtkBox *face = g_object_new(GTK_TYPE_BOX, "spacing", 6, NULL);
    gtk_box_append(face, icon);
    gtk_box_append(face, GTK_WIDGET(self->summary));

    self->button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "child", face, "has-frame", FALSE, "direction", GTK_ARROW_UP,
                     "focus-on-click", FALSE, "tooltip-text",
                     _("Why the result is inexact, and what would help"), "popover", popover_new(self), NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "accuracy-note");
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->button));
}

CaromAccuracyNote *carom_accuracy_note_new(CaromDocument *document)
{
    CaromAccuracyNote *self = g_object_new(CAROM_TYPE_ACCURACY_NOTE, "visible", FALSE, NULL);
    self->document = g_object_ref(document);
    return self;
}
