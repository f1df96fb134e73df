/* A list view keeps some two hundred rows alive, so a row makes its buttons only once they are needed. */
#include "config.h"

#include "app/panels/object-icon.h"
#include "app/panels/object-row.h"
#include "app/panels/panel.h"
#include "app/panels/presentation.h"
#include "app/widgets/entry.h"
#include "app/widgets/widgets.h"
#include "editor/operations/subject.h"
#include "scene/nesting.h"

#include <glib/gi18n-lib.h>

enum {
    ARROW_WIDTH = 20,
    INDENT = 12,
    DEEPEST_INDENT = 5,
};

typedef struct {
    const char *key;
    const char *icons[2]; /* when off and when on */
} Flag;

static const Flag flags[] = {
    {"hidden", {"view-reveal-symbolic", "view-conceal-symbolic"}},
    {"locked", {"changes-allow-symbolic", "changes-prevent-symbolic"}},
};

struct _CaromObjectRow {
    GtkBox parent;
    CaromDocument *document;
    char *id;
    const Object *object; /* as last shown */
    GtkWidget *arrow;     /* made for the first group */
    CaromObjectIcon *icon;
    GtkWidget *label;
    GtkWidget *entry;                        /* made for the first renaming */
    GtkWidget *detail;                       /* these three are made when there is something to show, */
    GtkWidget *buttons[G_N_ELEMENTS(flags)]; /* or the pointer comes */
    bool hovered;
};

G_DEFINE_FINAL_TYPE(CaromObjectRow, carom_object_row, GTK_TYPE_BOX)

static bool flag_is_on(const Object *object, size_t flag)
{
    return flag == 0 ? object->hidden : object->locked;
}

/* On a selected row it goes for the whole selection. */
static void on_flag_clicked(GtkWidget *button, CaromObjectRow *self)
{
    size_t flag = button == self->buttons[0] ? 0 : 1;
    g_autoptr(GPtrArray) selected = panel_list_selected(self->document);
    g_autoptr(Subject) subject = subject_new(self->document);
    if (carom_document_is_selected(self->document, self->id))
        subject_show(subject, (const Object *const *)selected->pdata, selected->len, ALL_SHAPES);
    else
        subject_show(subject, &self->object, 1, ALL_SHAPES);
    g_autoptr(GError) error = NULL;
    if (!subject_set(subject, property_find(subject_rows(subject), flags[flag].key),
                     g_variant_new_boolean(!flag_is_on(self->object, flag)), CHANGE_ONCE, &error))
        widget_show_toast(button, error->message);
}

static void add_buttons(CaromObjectRow *self)
{
    for (size_t flag = 0; flag < G_N_ELEMENTS(flags); flag++) {
        self->buttons[flag] = icon_button_new(flags[flag].icons[0], "", NULL);
        /* The keyboard has both in the property panel, and would otherwise stop twice in each row. */
        gtk_widget_set_focusable(self->buttons[flag], FALSE);
        g_signal_connect(self->buttons[flag], "clicked", G_CALLBACK(on_flag_clicked), self);
        gtk_box_append(GTK_BOX(self), self->buttons[flag]);
    }
}

static void show_flags(CaromObjectRow *self)
{
    bool wanted = self->object && (self->hovered || self->object->hidden || self->object->locked);
    if (wanted && !self->buttons[0])
        add_buttons(self);
    for (size_t flag = 0; self->buttons[0] && flag < G_N_ELEMENTS(flags); flag++) {
        GtkWidget *button = self->buttons[flag];
        gtk_widget_set_visible(button, wanted);
        if (!wanted)
            continue;
        bool on = flag_is_on(self->object, flag);
        g_autofree char *label = flag == 0 ? g_strdup_printf(on ? _("Show %s") : _("Hide %s"), self->id)
                                           : g_strdup_printf(on ? _("Unlock %s") : _("Lock %s"), self->id);
        control_set_label(button, label);
        gtk_button_set_icon_name(GTK_BUTTON(button), flags[flag].icons[on]);
        gtk_widget_set_opacity(button, on ? 1 : self->hovered ? 0.55 : 0);
    }
}

static void show_detail(CaromObjectRow *self)
{
    g_autofree char *detail = presentation_dup_tag(self->object);
    if (detail && !self->detail) {
        self->detail = g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, "ellipsize",
                                    PANGO_ELLIPSIZE_END, "max-width-chars", 10, NULL);
        gtk_widget_add_css_class(self->detail, "tag");
        gtk_box_insert_child_after(GTK_BOX(self), self->detail, self->label);
    }
    if (self->detail) {
        panel_label_set(self->detail, detail ? detail : "");
        gtk_widget_set_visible(self->detail, detail != NULL);
    }
}

void carom_object_row_refresh(CaromObjectRow *self)
{
    const Scene *scene = carom_document_get_scene(self->document);
    const Object *object = scene_find(scene, self->id);
    gtk_widget_set_opacity(self->label,
                           object && (scene_hides(scene, object) || !object->enabled) ? 0.55 : 1);
    if (!object || object == self->object)
        return;
    g_clear_pointer(&self->object, object_unref);
    self->object = object_ref(object);
    carom_object_icon_show(self->icon, object);
    panel_label_set(self->label, object->id);
    show_detail(self);
    show_flags(self);
}

static void show_arrow(CaromObjectRow *self, bool unfolded)
{
    if (!self->arrow) {
        self->arrow = icon_button_new("pan-end-symbolic", "", "objects.fold::");
        /* The keyboard has Left and Right. */
        gtk_widget_set_focusable(self->arrow, FALSE);
        gtk_widget_add_css_class(self->arrow, "fold");
        gtk_box_prepend(GTK_BOX(self), self->arrow);
    }
    g_autofree char *label = g_strdup_printf(unfolded ? _("Fold %s") : _("Unfold %s"), self->id);
    if (g_strcmp0(label, gtk_widget_get_tooltip_text(self->arrow)) == 0)
        return;
    control_set_label(self->arrow, label);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(self->arrow), "s", self->id);
    gtk_button_set_icon_name(GTK_BUTTON(self->arrow), unfolded ? "pan-down-symbolic" : "pan-end-symbolic");
}

void carom_object_row_show_nesting(CaromObjectRow *self, bool in_tree, bool unfolded)
{
    GtkAccessible *item = GTK_ACCESSIBLE(gtk_widget_get_parent(GTK_WIDGET(self)));
    bool folds = in_tree && object_as_group(self->object);
    if (folds) {
        show_arrow(self, unfolded);
        gtk_accessible_update_state(item, GTK_ACCESSIBLE_STATE_EXPANDED, unfolded, -1);
    } else if (self->arrow) {
        gtk_accessible_reset_state(item, GTK_ACCESSIBLE_STATE_EXPANDED);
    }
    if (self->arrow)
        gtk_widget_set_visible(self->arrow, folds);
    int depth = in_tree ? scene_depth_of(carom_document_get_scene(self->document), self->id) : 0;
    int margin = INDENT * MIN(depth, DEEPEST_INDENT) + (in_tree && !folds ? ARROW_WIDTH : 0);
    if (margin != gtk_widget_get_margin_start(GTK_WIDGET(self)))
        gtk_accessible_update_property(item, GTK_ACCESSIBLE_PROPERTY_LEVEL, depth + 1, -1);
    gtk_widget_set_margin_start(GTK_WIDGET(self), margin);
}

void carom_object_row_set_id(CaromObjectRow *self, const char *id)
{
    if (self->entry)
        carom_entry_revert(CAROM_ENTRY(self->entry));
    g_free(self->id);
    self->id = g_strdup(id);
    carom_object_row_refresh(self);
}

const char *carom_object_row_get_id(CaromObjectRow *self)
{
    return self->id;
}

static void stop_renaming(CaromObjectRow *self)
{
    gtk_widget_hide(self->entry);
    gtk_widget_show(self->label);
}

static gboolean on_renamed(CaromEntry *entry, const char *text, CaromObjectRow *self)
{
    return panel_rename(GTK_WIDGET(self), self->document, self->id, text);
}

/* The row is about to be replaced, and must not take the focus with it. */
static void on_confirmed(GtkWidget *entry)
{
    if (!gtk_widget_has_css_class(entry, "error"))
        gtk_root_set_focus(gtk_widget_get_root(entry), NULL);
}

void carom_object_row_rename(CaromObjectRow *self)
{
    if (!self->entry) {
        self->entry = carom_entry_new(_("New Name"));
        g_signal_connect(self->entry, "commit", G_CALLBACK(on_renamed), self);
        g_signal_connect(self->entry, "activate", G_CALLBACK(on_confirmed), NULL);
        g_signal_connect_swapped(self->entry, "reverted", G_CALLBACK(stop_renaming), self);
        GtkEventController *focus = gtk_event_controller_focus_new();
        g_signal_connect_swapped(focus, "leave", G_CALLBACK(stop_renaming), self);
        gtk_widget_add_controller(self->entry, focus);
        gtk_box_insert_child_after(GTK_BOX(self), self->entry, self->label);
    }
    carom_entry_show(CAROM_ENTRY(self->entry), self->id, "");
    carom_entry_revert(CAROM_ENTRY(self->entry));
    gtk_widget_hide(self->label);
    gtk_widget_show(self->entry);
    gtk_widget_grab_focus(self->entry);
}

static void on_hover_changed(GtkEventControllerMotion *motion, GParamSpec *spec, CaromObjectRow *self)
{
    self->hovered = gtk_event_controller_motion_contains_pointer(motion);
    show_flags(self);
}

static void carom_object_row_finalize(GObject *object)
{
    CaromObjectRow *self = CAROM_OBJECT_ROW(object);
    g_object_unref(self->document);
    g_clear_pointer(&self->object, object_unref);
    g_free(self->id);
    G_OBJECT_CLASS(carom_object_row_parent_class)->finalize(object);
}

static void carom_object_row_class_init(CaromObjectRowClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_object_row_finalize;
}

static void carom_object_row_init(CaromObjectRow *self)
{
    self->icon = carom_object_icon_new();
    self->label = panel_label_new("");
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->icon));
    gtk_box_append(GTK_BOX(self), self->label);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect(motion, "notify::contains-pointer", G_CALLBACK(on_hover_changed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
}

GtkWidget *carom_object_row_new(CaromDocument *document)
{
    CaromObjectRow *self = g_object_new(CAROM_TYPE_OBJECT_ROW, "spacing", 6, NULL);
    self->document = g_object_ref(document);
    return GTK_WIDGET(self);
}
