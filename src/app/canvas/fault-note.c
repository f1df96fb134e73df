/* The status bar's note of the formula or rule that has stopped the run. */
#include "config.h"

#include "app/canvas/fault-note.h"

#include "app/widgets/widgets.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_CHARACTERS = 70,
};

/* NULL unless there is a fault. It starts with the object's id, a full stop, a key and a colon. */
static char *dup_fault(const Simulation *frame)
{
    g_autoptr(GError) error = NULL;
    return simulation_faulty_object(frame) && !simulation_check_finite(frame, &error)
               ? g_strdup(error->message)
               : NULL;
}

static void go_to_fault(CaromDocument *document)
{
    const Simulation *frame = carom_document_get_simulation(document);
    g_autofree char *fault = dup_fault(frame);
    if (!fault)
        return;
    const Object *culprit = simulation_faulty_object(frame);
    const Object *original = simulation_original_of(frame, culprit->id);
    g_autofree char *id = g_strdup(original ? original->id : culprit->id);
    const char *place = strchr(fault, '.') ? strchr(fault, '.') + 1 : "";
    g_autofree char *key = g_strndup(place, strcspn(place, ":"));
    carom_document_select_one(document, id);
    carom_document_ask_for_input(document, id, key);
    carom_document_notify_user(document, fault);
}

GtkWidget *fault_note_new(CaromDocument *document)
{
    GtkBox *face = g_object_new(GTK_TYPE_BOX, "spacing", 6, NULL);
    gtk_box_append(face, gtk_image_new_from_icon_name("dialog-error-symbolic"));
    gtk_box_append(face, g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                                      MOST_CHARACTERS, NULL));
    GtkWidget *note = g_object_new(GTK_TYPE_BUTTON, "child", face, "has-frame", FALSE, "focus-on-click",
                                   FALSE, "visible", FALSE, NULL);
    gtk_widget_add_css_class(note, "error");
    gtk_widget_add_css_class(note, "fault-note");
    control_set_name(note, _("Show What Stopped the Run"));
    g_signal_connect_object(note, "clicked", G_CALLBACK(go_to_fault), document, G_CONNECT_SWAPPED);
    return note;
}

void fault_note_refresh(GtkWidget *note, CaromDocument *document)
{
    g_autofree char *fault = dup_fault(carom_document_get_simulation(document));
    gtk_widget_set_visible(note, fault != NULL);
    GtkLabel *label = GTK_LABEL(gtk_widget_get_last_child(gtk_button_get_child(GTK_BUTTON(note))));
    if (!fault || g_str_equal(fault, gtk_label_get_text(label)))
        return;
    gtk_label_set_text(label, fault);
    g_autofree char *tooltip =
        g_strjoin("\n", fault, _("The run cannot go on. Click to go to the object."), NULL);
    gtk_widget_set_tooltip_text(note, tooltip);
    gtk_accessible_update_property(GTK_ACCESSIBLE(note), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, fault, -1);
}
