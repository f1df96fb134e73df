/* A panel for one class of object, and its two uses. */
#include "config.h"

#include "app/panels/class-panel.h"
#include "app/panels/object-list.h"
#include "app/panels/panel-buttons.h"
#include "app/panels/panel-watch.h"
#include "app/panels/panel.h"
#include "app/panels/property-form.h"

#include <glib/gi18n-lib.h>

struct _CaromClassPanel {
    GtkBox parent;
    CaromDocument *document;
    ObjectClass class;
    CaromPropertyForm *form;
};

G_DEFINE_FINAL_TYPE(CaromClassPanel, carom_class_panel, GTK_TYPE_BOX)

static void refresh(GtkWidget *panel, PanelChanges changes)
{
    CaromClassPanel *self = CAROM_CLASS_PANEL(panel);
    g_autoptr(GPtrArray) selected = panel_list_selected(self->document);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (unsigned i = 0; i < selected->len; i++) {
        if (((const Object *)selected->pdata[i])->class == self->class)
            g_ptr_array_add(shown, selected->pdata[i]);
    }
    carom_property_form_show(self->form, shown);
}

static void carom_class_panel_finalize(GObject *object)
{
    g_object_unref(CAROM_CLASS_PANEL(object)->document);
    G_OBJECT_CLASS(carom_class_panel_parent_class)->finalize(object);
}

static void carom_class_panel_class_init(CaromClassPanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_class_panel_finalize;
}

static void carom_class_panel_init(CaromClassPanel *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "panel");
}

static GtkWidget *class_panel_new(CaromDocument *document, ObjectClass class, GtkWidget *buttons,
                                  const char *list_title, const char *when_empty)
{
    CaromClassPanel *self =
        g_object_new(CAROM_TYPE_CLASS_PANEL, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->document = g_object_ref(document);
    self->class = class;
    self->form = carom_property_form_new(document);

    GtkWidget *page, *column;
    gtk_box_append(GTK_BOX(self), panel_scroller_new(&page));
    /* Lists inside get the height that they ask for, not the least that they could do with. */
    gtk_scrollable_set_vscroll_policy(GTK_SCROLLABLE(gtk_widget_get_parent(page)), GTK_SCROLL_NATURAL);
    gtk_box_append(GTK_BOX(page), buttons);
    gtk_box_append(GTK_BOX(page), panel_section_new(list_title, true, &column));
    gtk_box_append(GTK_BOX(column), carom_object_list_new_for_class(document, class, list_title, when_empty));
    gtk_box_append(GTK_BOX(page), GTK_WIDGET(self->form));
    panel_watch(GTK_WIDGET(self), document, PANEL_SCENE | PANEL_SELECTION | PANEL_FRAME, refresh);
    return GTK_WIDGET(self);
}

GtkWidget *carom_areas_panel_new(CaromDocument *document)
{
    GtkWidget *column;
    GtkWidget *buttons = panel_section_new(_("Draw an Area"), true, &column);
    gtk_box_append(GTK_BOX(column), panel_tool_buttons_new(document, TOOL_AREA, OPTION_AREA_KIND));
    return class_panel_new(document, OBJECT_AREA, buttons, _("Areas in the Scene"),
                           _("None yet. Pick a kind and drag on the canvas. The area’s arrow sets its "
                             "direction and strength."));
}

GtkWidget *carom_controls_panel_new(CaromDocument *document)
{
    static const PanelCommand commands[] = {
        {"add-thruster", N_("Push the selected bodies or particles while a key is held")},
        {"add-mover", N_("Steer the selected bodies with the arrow keys")},
        {"add-drive", N_("Turn the selected wheels or joints with the arrow keys")},
        {NULL},
    };
    GtkWidget *column;
    GtkWidget *buttons = panel_section_new(_("Control the Selection"), true, &column);
    gtk_box_append(GTK_BOX(column), panel_command_buttons_new(commands));
    return class_panel_new(document, OBJECT_CONTROL, buttons, _("Controls in the Scene"),
                           _("None yet. Select what a key should move, and add a control for it."));
}
