/* Chooses which of the selected objects the form shows, and heads it with their name or number. */
#include "config.h"

#include "app/panels/object-icon.h"
#include "app/panels/panel-watch.h"
#include "app/panels/panel.h"
#include "app/panels/properties-panel.h"
#include "app/panels/property-form.h"
#include "app/panels/readouts.h"
#include "app/panels/variables-section.h"
#include "app/widgets/entry.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _CaromPropertiesPanel {
    GtkBox parent;
    CaromDocument *document;
    CaromObjectIcon *icon;
    GtkWidget *name;  /* of one object */
    GtkWidget *types; /* chooses among several types */
    GtkWidget *title;
    GtkWidget *variables; /* shown with the world */
    CaromPropertyForm *form;
    CaromReadouts *readouts;
    GPtrArray *type_names; /* as listed in `types` */
    const char *type;      /* the one that is shown */
    char *id;              /* of the one object, or NULL */
};

G_DEFINE_FINAL_TYPE(CaromPropertiesPanel, carom_properties_panel, GTK_TYPE_BOX)

static void on_type_chosen(CaromPropertiesPanel *self);

/* An array of arrays of Object, one for each type, in the order of selecting. */
static GPtrArray *group_by_type(CaromPropertiesPanel *self, const GPtrArray *objects)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_ptr_array_set_size(self->type_names, 0);
    for (unsigned i = 0; i < objects->len; i++) {
        const char *type = object_type(objects->pdata[i]);
        unsigned group = groups->len;
        if (!g_ptr_array_find(self->type_names, type, &group)) {
            g_ptr_array_add(self->type_names, (gpointer)type);
            g_ptr_array_add(groups, g_ptr_array_new());
        }
        g_ptr_array_add(groups->pdata[group], objects->pdata[i]);
    }
    return groups;
}

/* Variables come along with Select All, but are seldom what it was for. */
static unsigned weight_of(const GPtrArray *group)
{
    return object_as_variable(group->pdata[0]) ? 0 : group->len;
}

static unsigned find_largest(const GPtrArray *groups)
{
    unsigned largest = 0;
    for (unsigned i = 1; i < groups->len; i++) {
        if (weight_of(groups->pdata[i]) > weight_of(groups->pdata[largest]))
            largest = i;
    }
    return largest;
}

static char *describe_group(const GPtrArray *group)
{
    /* Translators: a type of object, such as "Body", and how many of them are selected. */
    return g_strdup_printf(ngettext("%s: %u selected", "%s: %u selected", group->len),
                           object_type_label(group->pdata[0]), group->len);
}

static void show_types(CaromPropertiesPanel *self, const GPtrArray *groups, unsigned shown)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new_null_terminated(groups->len, g_free, true);
    for (unsigned i = 0; i < groups->len; i++)
        g_ptr_array_add(labels, describe_group(groups->pdata[i]));
    panel_drop_down_show(self->types, (const char *const *)labels->pdata, shown, G_CALLBACK(on_type_chosen),
                         self);
}

static void show_heading(CaromPropertiesPanel *self, const GPtrArray *groups, unsigned shown)
{
    const GPtrArray *group = groups->pdata[shown];
    const Object *first = group->pdata[0];
    bool alone = groups->len == 1 && group->len == 1;
    const char *id = alone && !object_as_world(first) ? first->id : NULL;
    carom_object_icon_show(self->icon, first);
    if (g_strcmp0(id, self->id) != 0) {
        g_free(self->id);
        self->id = g_strdup(id);
        carom_entry_show(CAROM_ENTRY(self->name), id ? id : "", "");
        carom_entry_revert(CAROM_ENTRY(self->name));
    }
    if (groups->len > 1)
        show_types(self, groups, shown);
    g_autofree char *title = alone ? g_strdup(object_type_label(first)) : describe_group(group);
    panel_label_set(self->title, title);
    gtk_widget_set_visible(self->name, id != NULL);
    gtk_widget_set_visible(self->types, groups->len > 1);
    gtk_widget_set_visible(self->title, groups->len == 1);
}

static void refresh(GtkWidget *panel, PanelChanges changes)
{
    CaromPropertiesPanel *self = CAROM_PROPERTIES_PANEL(panel);
    g_autoptr(GPtrArray) objects = panel_list_selected(self->document);
    if (objects->len == 0)
        g_ptr_array_add(objects, (gpointer)subject_look_up(self->document, "world"));
    g_autoptr(GPtrArray) groups = group_by_type(self, objects);
    unsigned shown;
    if (changes & PANEL_SELECTION || !g_ptr_array_find(self->type_names, self->type, &shown))
        shown = find_largest(groups);
    self->type = self->type_names->pdata[shown];

    const GPtrArray *group = groups->pdata[shown];
    show_heading(self, groups, shown);
    gtk_widget_set_visible(self->variables, object_as_world(group->pdata[0]) != NULL);
    carom_property_form_show(self->form, group);
    const Simulation *frame = carom_document_get_simulation(self->document);
    if (group->len == 1)
        carom_readouts_show(self->readouts, group->pdata[0], frame);
    else
        carom_readouts_show_totals(self->readouts, carom_document_get_selection(self->document), frame);
}

static void on_type_chosen(CaromPropertiesPanel *self)
{
    unsigned chosen = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->types));
    if (chosen < self->type_names->len)
        self->type = self->type_names->pdata[chosen];
    refresh(GTK_WIDGET(self), 0);
}

static gboolean on_renamed(CaromEntry *entry, const char *text, CaromPropertiesPanel *self)
{
    return self->id && panel_rename(GTK_WIDGET(self), self->document, self->id, text);
}

static void on_input_wanted(CaromPropertiesPanel *self, const char *id, const char *key)
{
    if (!carom_document_is_selected(self->document, id))
        carom_document_select_one(self->document, id);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.show-panel", "s", "properties");
    panel_catch_up(GTK_WIDGET(self));
    carom_property_form_ask(self->form, key);
}

static void carom_properties_panel_finalize(GObject *object)
{
    CaromPropertiesPanel *self = CAROM_PROPERTIES_PANEL(object);
    g_object_unref(self->document);
    g_ptr_array_unref(self->type_names);
    g_free(self->id);
    G_OBJECT_CLASS(carom_properties_panel_parent_class)->finalize(object);
}

static void carom_properties_panel_class_init(CaromPropertiesPanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_properties_panel_finalize;
}

static void carom_properties_panel_init(CaromPropertiesPanel *self)
{
    self->type_names = g_ptr_array_new();
    self->icon = carom_object_icon_new();
    self->title = panel_label_new("");
    gtk_widget_add_css_class(self->title, "heading");
    self->name = carom_entry_new(_("Name"));
    gtk_widget_set_tooltip_text(self->name, _("The id by which other objects, plots and scripts know it"));
    g_signal_connect(self->name, "commit", G_CALLBACK(on_renamed), self);
    self->types = panel_drop_down_new(_("Type to Edit"));
    gtk_widget_set_tooltip_text(self->types, _("Which of the selected objects to edit"));
    g_signal_connect_swapped(self->types, "notify::selected", G_CALLBACK(on_type_chosen), self);

    GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    gtk_widget_add_css_class(heading, "panel-heading");
    GtkWidget *parts[] = {GTK_WIDGET(self->icon), self->title, self->name, self->types};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        gtk_box_append(GTK_BOX(heading), parts[i]);
    gtk_box_append(GTK_BOX(self), heading);
    gtk_widget_add_css_class(GTK_WIDGET(self), "panel");
}

GtkWidget *carom_properties_panel_new(CaromDocument *document)
{
    CaromPropertiesPanel *self =
        g_object_new(CAROM_TYPE_PROPERTIES_PANEL, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->document = g_object_ref(document);
    self->form = carom_property_form_new(document);
    self->readouts = carom_readouts_new();
    GtkWidget *column;
    gtk_box_append(GTK_BOX(self), panel_scroller_new(&column));
    self->variables = carom_variables_section_new(document);
    gtk_box_append(GTK_BOX(column), self->variables);
    gtk_box_append(GTK_BOX(column), GTK_WIDGET(self->form));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->readouts));
    panel_watch(GTK_WIDGET(self), document, PANEL_SCENE | PANEL_SELECTION | PANEL_FRAME, refresh);
    g_signal_connect_object(document, "input-wanted", G_CALLBACK(on_input_wanted), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
