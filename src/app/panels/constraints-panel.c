/* Finds the selection's links, and offers rows that change them all at once above their table. */
#include "config.h"

#include "app/panels/constraints-panel.h"
#include "app/panels/link-table.h"
#include "app/panels/panel-buttons.h"
#include "app/panels/panel-watch.h"
#include "app/panels/panel.h"
#include "app/panels/property-row.h"
#include "editor/document/objects.h"

#include <glib/gi18n-lib.h>

static const char *const bulk_keys[] = {"stiffness", "damping_ratio", "length", "breaking_force"};

static const PanelCommand generators[] = {
    {"make-rope",
     N_("Add a rope of particles: between two selected objects, up from one, or across the view")},
    {"make-chain",
     N_("Add a chain of hinged pieces: between two selected objects, up from one, or across the view")},
    {"make-cloth", N_("Hang a cloth in the middle of the view")},
    {"make-soft-body", N_("Turn the selected shapes into braced soft bodies")},
    {"link-all", N_("Link each selected object to every other")},
    {"add-gas", N_("Fill the selected ring of particles with gas")},
    {NULL},
};

struct _CaromConstraintsPanel {
    GtkBox parent;
    Subject *subject;
    GtkWidget *summary;
    GtkWidget *editors; /* all that needs a link */
    CaromPropertyRow *rows[G_N_ELEMENTS(bulk_keys)];
    CaromLinkTable *table;
};

G_DEFINE_FINAL_TYPE(CaromConstraintsPanel, carom_constraints_panel, GTK_TYPE_BOX)

/* Those that are selected or end on something selected, or all of them when nothing is. */
static GPtrArray *list_links(CaromDocument *document)
{
    const Scene *scene = simulation_scene(carom_document_get_simulation(document));
    bool all = carom_document_count_selected(document) == 0;
    GPtrArray *links = g_ptr_array_new();
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *link = scene_object(scene, i);
        if (!object_is_link(link))
            continue;
        if (all || carom_document_is_selected(document, link->id) ||
            carom_document_is_selected(document, link->joint.b) ||
            (link->joint.a && carom_document_is_selected(document, link->joint.a)))
            g_ptr_array_add(links, (gpointer)link);
    }
    return links;
}

static char *summarize(CaromDocument *document, int count)
{
    if (carom_document_count_selected(document) == 0)
        return count ? g_strdup_printf(ngettext("The scene’s %d link", "All %d links of the scene", count),
                                       count)
                     : g_strdup(_("There are no links yet. Draw one, or select a shape and make it soft."));
    return count ? g_strdup_printf(
                       ngettext("The selection’s %d link", "All %d links of the selection", count), count)
                 : g_strdup(_("The selection has no links."));
}

static void refresh(GtkWidget *panel, PanelChanges changes)
{
    CaromConstraintsPanel *self = CAROM_CONSTRAINTS_PANEL(panel);
    CaromDocument *document = subject_document(self->subject);
    g_autoptr(GPtrArray) links = list_links(document);
    SubjectChange change =
        subject_show(self->subject, (const Object *const *)links->pdata, links->len, ALL_SHAPES);
    for (size_t i = 0; change != SUBJECT_UNCHANGED && i < G_N_ELEMENTS(bulk_keys); i++)
        carom_property_row_refresh(self->rows[i], change);
    carom_link_table_show(self->table, links);

    g_autofree char *summary = summarize(document, links->len);
    panel_label_set(self->summary, summary);
    gtk_widget_set_visible(self->editors, links->len > 0);
}

static GtkWidget *links_section_new(CaromConstraintsPanel *self)
{
    self->editors = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    g_autoptr(Object) link = object_new("link", "link");
    for (size_t i = 0; i < G_N_ELEMENTS(bulk_keys); i++) {
        self->rows[i] =
            carom_property_row_new(self->subject, property_find(object_properties(link), bulk_keys[i]));
        gtk_box_append(GTK_BOX(self->editors), GTK_WIDGET(self->rows[i]));
    }
    self->table = carom_link_table_new(subject_document(self->subject));
    gtk_box_append(GTK_BOX(self->editors), GTK_WIDGET(self->table));

    GtkWidget *column;
    GtkWidget *section = panel_section_new(_("Links"), true, &column);
    self->summary = panel_hint_new("");
    gtk_box_append(GTK_BOX(column), self->summary);
    gtk_box_append(GTK_BOX(column), self->editors);
    return section;
}

static void carom_constraints_panel_finalize(GObject *object)
{
    subject_free(CAROM_CONSTRAINTS_PANEL(object)->subject);
    G_OBJECT_CLASS(carom_constraints_panel_parent_class)->finalize(object);
}

static void carom_constraints_panel_class_init(CaromConstraintsPanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_constraints_panel_finalize;
}

static void carom_constraints_panel_init(CaromConstraintsPanel *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "panel");
}

GtkWidget *carom_constraints_panel_new(CaromDocument *document)
{
    CaromConstraintsPanel *self =
        g_object_new(CAROM_TYPE_CONSTRAINTS_PANEL, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->subject = subject_new(document);
    GtkWidget *page, *column;
    gtk_box_append(GTK_BOX(self), panel_scroller_new(&page));

    gtk_box_append(GTK_BOX(page), panel_section_new(_("Generate"), true, &column));
    gtk_box_append(GTK_BOX(column), panel_command_buttons_new(generators));
    gtk_box_append(GTK_BOX(page), links_section_new(self));
    gtk_box_append(GTK_BOX(page), panel_section_new(_("Draw Links"), true, &column));
    gtk_box_append(GTK_BOX(column), panel_tool_buttons_new(document, TOOL_LINK, OPTION_LINK_KIND));
    gtk_box_append(GTK_BOX(page), panel_section_new(_("Draw Joints"), true, &column));
    gtk_box_append(GTK_BOX(column), panel_tool_buttons_new(document, TOOL_JOINT, OPTION_JOINT_KIND));
    gtk_box_append(GTK_BOX(column), panel_hint_new(_("Drag between two things, or from one to empty space. "
                                                     "Click where two bodies overlap for a hinge.")));
    panel_watch(GTK_WIDGET(self), document, PANEL_SCENE | PANEL_SELECTION | PANEL_FRAME, refresh);
    return GTK_WIDGET(self);
}
