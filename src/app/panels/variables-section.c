/* A line for each variable: its name, its value in the shown frame, and a button to delete it. */
#include "config.h"

#include "app/panels/variables-section.h"

#include "app/panels/panel-watch.h"
#include "app/panels/panel.h"
#include "app/panels/property-row.h"
#include "app/widgets/entry.h"
#include "app/widgets/widgets.h"
#include "editor/operations/build.h"
#include "scene/references.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_LINES = 50,
};

typedef struct {
    Subject *subject;
    CaromPropertyRow *row;
    GtkWidget *name, *remove;
} Line;

struct _CaromVariablesSection {
    AdwBin parent;
    CaromDocument *document;
    GtkWidget *expander, *list, *hint;
    GPtrArray *lines; /* reused, and hidden when there are fewer variables */
    guint count;
};

G_DEFINE_FINAL_TYPE(CaromVariablesSection, carom_variables_section, ADW_TYPE_BIN)

static void line_free(gpointer data)
{
    Line *line = data;
    subject_free(line->subject);
    g_free(line);
}

static gboolean on_renamed(GtkWidget *entry, const char *text, Line *line)
{
    g_autofree char *id = g_strdup(subject_object(line->subject, 0)->id);
    bool renamed = panel_rename(entry, subject_document(line->subject), id, text);
    /* A later refresh would take the line for another's, and drop the value that is typed next. */
    panel_catch_up(gtk_widget_get_ancestor(entry, CAROM_TYPE_VARIABLES_SECTION));
    return renamed;
}

static void on_remove(Line *line)
{
    CaromDocument *document = subject_document(line->subject);
    g_autoptr(Scene) draft = carom_document_draft(document);
    scene_remove_with_dependants(draft, (const char *[]){subject_object(line->subject, 0)->id, NULL});
    build_commit_keeping_selection(document, draft, _("Delete Variable"));
}

static void add_line(CaromVariablesSection *self, const Object *variable)
{
    Line *line = g_new(Line, 1);
    line->subject = subject_new(self->document);
    line->row = carom_property_row_new(line->subject, property_find(object_properties(variable), "value"));
    line->name = carom_entry_new("");
    g_signal_connect(line->name, "commit", G_CALLBACK(on_renamed), line);
    line->remove = icon_button_new("list-remove-symbolic", "", NULL);
    g_signal_connect_swapped(line->remove, "clicked", G_CALLBACK(on_remove), line);
    carom_property_row_frame(line->row, line->name, line->remove);
    gtk_box_append(GTK_BOX(self->list), GTK_WIDGET(line->row));
    g_ptr_array_add(self->lines, line);
}

static void label_line(const Line *line, const char *id)
{
    g_autofree char *name = g_strdup_printf(_("Name of %s"), id);
    g_autofree char *value = g_strdup_printf(_("Value of %s"), id);
    g_autofree char *remove = g_strdup_printf(_("Delete %s"), id);
    control_set_name(line->name, name);
    control_set_label(line->remove, remove);
    carom_property_row_set_name(line->row, value);
    carom_entry_show(CAROM_ENTRY(line->name), id, "");
    carom_entry_revert(CAROM_ENTRY(line->name));
}

static void show_line(CaromVariablesSection *self, guint index, const char *id)
{
    const Object *variable = subject_look_up(self->document, id);
    if (index == self->lines->len)
        add_line(self, variable);
    const Line *line = self->lines->pdata[index];
    SubjectChange change = subject_show(line->subject, &variable, 1, ALL_SHAPES);
    if (change == SUBJECT_REPLACED)
        label_line(line, id);
    if (change != SUBJECT_UNCHANGED)
        carom_property_row_refresh(line->row, change);
}

static void refresh(GtkWidget *section, PanelChanges changes)
{
    CaromVariablesSection *self = CAROM_VARIABLES_SECTION(section);
    const Scene *scene = carom_document_get_scene(self->document);
    guint count = 0;
    for (int i = 0; i < scene_count(scene); i++)
        if (object_as_variable(scene_object(scene, i)) && count++ < MOST_LINES)
            show_line(self, count - 1, scene_object(scene, i)->id);
    for (guint i = 0; i < self->lines->len; i++)
        gtk_widget_set_visible(GTK_WIDGET(((Line *)self->lines->pdata[i])->row), i < count);

    panel_label_set(self->hint, count > 0
                                    ? _("The rest are in the list of objects.")
                                    : _("A variable is a number with a name. Type “=” and that name into any "
                                        "number’s field to use it."));
    gtk_widget_set_visible(self->hint, count == 0 || count > MOST_LINES);
    if (count > 0 && self->count == 0)
        gtk_expander_set_expanded(GTK_EXPANDER(self->expander), TRUE);
    self->count = count;
}

static void on_add(CaromVariablesSection *self)
{
    g_autoptr(Scene) draft = carom_document_draft(self->document);
    build_object(draft, "variable", "variable")->variable.value = 1;
    build_commit_keeping_selection(self->document, draft, _("Add Variable"));
    panel_catch_up(GTK_WIDGET(self));
    if (self->count > 0 && self->count <= MOST_LINES)
        gtk_widget_grab_focus(((Line *)self->lines->pdata[self->count - 1])->name);
}

static void carom_variables_section_finalize(GObject *object)
{
    CaromVariablesSection *self = CAROM_VARIABLES_SECTION(object);
    g_ptr_array_unref(self->lines);
    g_object_unref(self->document);
    G_OBJECT_CLASS(carom_variables_section_parent_class)->finalize(object);
}

static void carom_variables_section_class_init(CaromVariablesSectionClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_variables_section_finalize;
}

static void carom_variables_section_init(CaromVariablesSection *self)
{
    self->lines = g_ptr_array_new_with_free_func(line_free);
    GtkWidget *column;
    self->expander = panel_section_new(_("Variables"), false, &column);
    self->list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    self->hint = panel_hint_new("");
    GtkWidget *add = gtk_button_new_with_label(_("Add Variable"));
    g_signal_connect_swapped(add, "clicked", G_CALLBACK(on_add), self);
    gtk_box_append(GTK_BOX(column), self->list);
    gtk_box_append(GTK_BOX(column), self->hint);
    gtk_box_append(GTK_BOX(column), add);
    adw_bin_set_child(ADW_BIN(self), self->expander);
}

GtkWidget *carom_variables_section_new(CaromDocument *document)
{
    CaromVariablesSection *self = g_object_new(CAROM_TYPE_VARIABLES_SECTION, NULL);
    self->document = g_object_ref(document);
    panel_watch(GTK_WIDGET(self), document, PANEL_SCENE | PANEL_FRAME, refresh);
    return GTK_WIDGET(self);
}
