/* The field behind every typed value in the panels. */
#include "app/widgets/entry.h"
#include "app/widgets/widgets.h"

#define SMALLEST_TEXT 0.6 /* of the usual size */

struct _CaromEntry {
    GtkEntry parent;
    char *shown;
    bool typed; /* the text is the user's, and has not been accepted */
    bool numeric;
    double text_scale;
    int fitted_width; /* that `text_scale` was chosen for */
};

G_DEFINE_FINAL_TYPE(CaromEntry, carom_entry, GTK_TYPE_ENTRY)

static unsigned commit_signal, reverted_signal;

static GtkWidget *text_of(CaromEntry *self)
{
    return GTK_WIDGET(gtk_editable_get_delegate(GTK_EDITABLE(self)));
}

static void scale_text(CaromEntry *self, double scale)
{
    if (scale == self->text_scale)
        return;
    self->text_scale = scale;
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_scale_new(scale));
    gtk_entry_set_attributes(GTK_ENTRY(self), attributes);
}

static int measure_text(PangoLayout *layout, double scale)
{
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_scale_new(scale));
    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
    pango_layout_set_attributes(layout, attributes);
    int width;
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width;
}

/* A number that is cut short reads as another, so a long one is set smaller. Hinted widths are not in
 * proportion to the size, so each size is measured. */
static void fit_text(CaromEntry *self)
{
    self->fitted_width = gtk_widget_get_width(text_of(self));
    if (!self->numeric || self->typed || self->fitted_width == 0)
        return;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(text_of(self), self->shown);
    double scale = 1;
    while (scale > SMALLEST_TEXT && measure_text(layout, scale) > self->fitted_width)
        scale = MAX(scale - 0.1, SMALLEST_TEXT);
    scale_text(self, scale);
}

static void on_changed(CaromEntry *self)
{
    self->typed = true;
}

static void put_text(CaromEntry *self)
{
    GtkEditable *editable = GTK_EDITABLE(self);
    bool differs = !g_str_equal(gtk_editable_get_text(editable), self->shown);
    bool needs_fitting = differs || self->typed;
    if (differs) {
        /* While a value keeps changing, typing must still replace it. */
        bool selected = gtk_editable_get_selection_bounds(editable, NULL, NULL);
        gtk_editable_set_text(editable, self->shown);
        if (selected)
            gtk_editable_select_region(editable, 0, -1);
    }
    self->typed = false;
    if (needs_fitting)
        fit_text(self);
}

static void mark_refused(CaromEntry *self, bool refused)
{
    if (refused == gtk_widget_has_css_class(GTK_WIDGET(self), "error"))
        return;
    (refused ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self), "error");
    gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_INVALID,
                                refused ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

static bool commit(CaromEntry *self)
{
    if (!self->typed)
        return true;
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self)));
    gboolean accepted = FALSE;
    g_signal_emit(self, commit_signal, 0, text, &accepted);
    mark_refused(self, !accepted);
    if (accepted)
        put_text(self);
    return accepted;
}

static void on_activate(CaromEntry *self)
{
    commit(self);
}

/* A slip that was rubbed out again must not round the value, or reset all those that are "Mixed". */
bool carom_entry_confirm(CaromEntry *self)
{
    if (self->typed && g_str_equal(gtk_editable_get_text(GTK_EDITABLE(self)), self->shown)) {
        self->typed = false;
        mark_refused(self, false);
        g_signal_emit(self, reverted_signal, 0);
    }
    return commit(self);
}

static void on_focus_left(CaromEntry *self)
{
    carom_entry_confirm(self);
    gtk_editable_select_region(GTK_EDITABLE(self), 0, 0);
}

static gboolean select_all(gpointer self)
{
    if (!CAROM_ENTRY(self)->typed && gtk_widget_get_focus_child(self))
        gtk_editable_select_region(self, 0, -1);
    return G_SOURCE_REMOVE;
}

/* A first click selects the whole value, once the click itself has placed the cursor. */
static void on_focus_entered(CaromEntry *self)
{
    g_idle_add_full(G_PRIORITY_HIGH, select_all, g_object_ref(self), g_object_unref);
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer unused)
{
    carom_entry_revert(CAROM_ENTRY(widget));
    gtk_root_set_focus(gtk_widget_get_root(widget), NULL);
    return TRUE;
}

void carom_entry_show(CaromEntry *self, const char *text, const char *placeholder)
{
    g_free(self->shown);
    self->shown = g_strdup(text);
    if (!self->typed)
        put_text(self);
    const char *old = gtk_entry_get_placeholder_text(GTK_ENTRY(self));
    if (!*text && !g_str_equal(old ? old : "", placeholder))
        gtk_entry_set_placeholder_text(GTK_ENTRY(self), placeholder);
}

void carom_entry_make_numeric(CaromEntry *self)
{
    self->numeric = true;
    gtk_widget_add_css_class(GTK_WIDGET(self), "numeric");
    gtk_widget_set_direction(GTK_WIDGET(self), GTK_TEXT_DIR_LTR);
    gtk_widget_set_direction(text_of(self), GTK_TEXT_DIR_LTR);
}

void carom_entry_revert(CaromEntry *self)
{
    put_text(self);
    mark_refused(self, false);
    g_signal_emit(self, reverted_signal, 0);
}

void carom_entry_enter(CaromEntry *self, const char *text)
{
    gtk_editable_set_text(GTK_EDITABLE(self), text);
    self->typed = true;
    commit(self);
}

static gboolean fit_to_new_width(GtkWidget *self, GdkFrameClock *clock, gpointer unused)
{
    fit_text(CAROM_ENTRY(self));
    return G_SOURCE_REMOVE;
}

/* Text may not be restyled during a layout. */
static void carom_entry_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    CaromEntry *self = CAROM_ENTRY(widget);
    GTK_WIDGET_CLASS(carom_entry_parent_class)->size_allocate(widget, width, height, baseline);
    if (self->numeric && gtk_widget_get_width(text_of(self)) != self->fitted_width)
        gtk_widget_add_tick_callback(widget, fit_to_new_width, NULL, NULL);
}

static void carom_entry_finalize(GObject *object)
{
    g_free(CAROM_ENTRY(object)->shown);
    G_OBJECT_CLASS(carom_entry_parent_class)->finalize(object);
}

static void carom_entry_class_init(CaromEntryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_entry_finalize;
    GTK_WIDGET_CLASS(class)->size_allocate = carom_entry_size_allocate;
    commit_signal = g_signal_new("commit", CAROM_TYPE_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
    reverted_signal =
        g_signal_new("reverted", CAROM_TYPE_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_add_binding(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, on_escape, NULL);
}

static void carom_entry_init(CaromEntry *self)
{
    self->shown = g_strdup("");
    self->text_scale = 1;
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "enter", G_CALLBACK(on_focus_entered), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_left), self);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
    g_signal_connect(self, "changed", G_CALLBACK(on_changed), NULL);
    g_signal_connect(self, "activate", G_CALLBACK(on_activate), NULL);
}

GtkWidget *carom_entry_new(const char *name)
{
    GtkWidget *self =
        g_object_new(CAROM_TYPE_ENTRY, "width-chars", 3, "max-width-chars", 3, "hexpand", TRUE, NULL);
    control_set_name(self, name);
    return self;
}
