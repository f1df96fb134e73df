/* One message that appears at once, waits while it is being read, and fades out. */
#include "config.h"

#include "app/widgets/toast.h"

#include "app/widgets/widgets.h"

#include <glib/gi18n-lib.h>

enum {
    SECONDS_SHOWN = 4,
    FADE_MS = 250,
};

struct _CaromToast {
    AdwBin parent_instance;
    GtkRevealer *revealer;
    GtkLabel *message;
    GtkBox *card;
    GtkWidget *button; /* or NULL */
    char *action;
    guint timeout;
};

G_DEFINE_FINAL_TYPE(CaromToast, carom_toast, ADW_TYPE_BIN)

static void set_shown(CaromToast *self, gboolean shown)
{
    g_clear_handle_id(&self->timeout, g_source_remove);
    /* On its way out it does nothing more. */
    g_clear_pointer(&self->action, g_free);
    g_object_set(self, "can-target", shown, "can-focus", shown, NULL);
    gtk_revealer_set_transition_duration(self->revealer, shown ? 0 : FADE_MS);
    gtk_revealer_set_reveal_child(self->revealer, shown);
}

static void dismiss(CaromToast *self)
{
    set_shown(self, FALSE);
}

static gboolean on_timeout(gpointer self)
{
    if (!(gtk_widget_get_state_flags(self) & (GTK_STATE_FLAG_PRELIGHT | GTK_STATE_FLAG_FOCUS_WITHIN)))
        dismiss(self);
    return G_SOURCE_CONTINUE;
}

/* The action may bring a message of its own, so this one goes first. */
static void on_button_clicked(CaromToast *self)
{
    g_autofree char *action = g_steal_pointer(&self->action);
    dismiss(self);
    if (action)
        gtk_widget_activate_action(GTK_WIDGET(self), action, NULL);
}

static void set_button(CaromToast *self, const char *label)
{
    if (self->button)
        gtk_box_remove(self->card, g_steal_pointer(&self->button));
    if (!label)
        return;
    self->button = g_object_new(GTK_TYPE_BUTTON, "label", label, "use-underline", TRUE, "focus-on-click",
                                FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect_swapped(self->button, "clicked", G_CALLBACK(on_button_clicked), self);
    gtk_box_insert_child_after(self->card, self->button, GTK_WIDGET(self->message));
}

void carom_toast_show(CaromToast *self, const char *message, const char *button, const char *action)
{
    gtk_label_set_text(self->message, message);
    set_button(self, button);
    set_shown(self, TRUE);
    self->action = g_strdup(action);
    self->timeout = g_timeout_add_seconds(SECONDS_SHOWN * (button ? 2 : 1), on_timeout, self);
}

void carom_toast_withdraw(CaromToast *self, const char *action)
{
    if (g_strcmp0(self->action, action) == 0)
        dismiss(self);
}

static void carom_toast_dispose(GObject *object)
{
    g_clear_handle_id(&CAROM_TOAST(object)->timeout, g_source_remove);
    g_clear_pointer(&CAROM_TOAST(object)->action, g_free);
    G_OBJECT_CLASS(carom_toast_parent_class)->dispose(object);
}

static void carom_toast_class_init(CaromToastClass *class)
{
    G_OBJECT_CLASS(class)->dispose = carom_toast_dispose;
}

static void carom_toast_init(CaromToast *self)
{
    self->message = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign",
                                 0.0, "max-width-chars", 70, "hexpand", TRUE, NULL);
    GtkWidget *close = icon_button_new("window-close-symbolic", _("Dismiss"), NULL);
    gtk_widget_add_css_class(close, "circular");
    gtk_widget_set_valign(close, GTK_ALIGN_CENTER);
    g_signal_connect_swapped(close, "clicked", G_CALLBACK(dismiss), self);

    self->card = g_object_new(GTK_TYPE_BOX, "spacing", 6, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->card), "osd");
    gtk_widget_add_css_class(GTK_WIDGET(self->card), "message-toast");
    gtk_box_append(self->card, GTK_WIDGET(self->message));
    gtk_box_append(self->card, close);

    self->revealer = g_object_new(GTK_TYPE_REVEALER, "child", self->card, "transition-type",
                                  GTK_REVEALER_TRANSITION_TYPE_CROSSFADE, NULL);
    g_object_set(self, "child", self->revealer, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_END,
                 "margin-start", 12, "margin-end", 12, "margin-bottom", 24, NULL);
    dismiss(self);
}
