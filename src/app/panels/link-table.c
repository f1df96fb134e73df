/* A cloth has tens of thousands of links, so a few lines of widgets scroll over all of them. */
#include "config.h"

#include "app/panels/link-table.h"
#include "app/panels/panel.h"
#include "app/widgets/entry.h"
#include "app/widgets/slider.h"
#include "app/widgets/widgets.h"
#include "editor/fields/field.h"
#include "simulation/values/value.h"

#include <glib/gi18n-lib.h>

enum {
    LINE_COUNT = 8,
    TABLE_DIGITS = 3,
};

typedef enum {
    COLUMN_NAME,
    COLUMN_LENGTH,
    COLUMN_SLIDER,
    COLUMN_STIFFNESS,
    COLUMN_STRAIN,
    COLUMN_COUNT,
} Column;

typedef struct {
    Subject *subject; /* of one link, or of none in a spare line */
    Value *strain;
    GtkWidget *cells[COLUMN_COUNT];
} Line;

struct _CaromLinkTable {
    GtkBox parent;
    CaromDocument *document;
    GPtrArray *links;
    GtkGrid *grid;
    GtkAdjustment *first; /* counts lines */
    GtkWidget *scrollbar;
    Line lines[LINE_COUNT];
};

G_DEFINE_FINAL_TYPE(CaromLinkTable, carom_link_table, GTK_TYPE_BOX)

static const Property *link_property(const char *key)
{
    g_autoptr(Object) link = object_new("link", "link");
    return property_find(object_properties(link), key);
}

static bool set_number(Line *line, const Property *property, double number, ChangeMode mode, GError *error)
{
    if (!error && subject_set_part(line->subject, property, 0, number, mode, &error))
        return true;
    widget_show_toast(line->cells[COLUMN_NAME], error->message);
    g_error_free(error);
    return false;
}

static gboolean on_commit(GtkWidget *entry, const char *text, Line *line)
{
    const Property *property = link_property(entry == line->cells[COLUMN_LENGTH] ? "length" : "stiffness");
    GError *error = NULL;
    double number = 0;
    field_parse(text, property->unit, &number, &error);
    return set_number(line, property, number, CHANGE_ONCE, error);
}

static gboolean on_slid(GtkRange *slider, GtkScrollType scroll, double value, Line *line)
{
    set_number(line, link_property("stiffness"), slider_round(slider, value), CHANGE_CONTINUING, NULL);
    return FALSE;
}

static void on_name_clicked(GtkButton *button, Line *line)
{
    carom_document_select_one(subject_document(line->subject), subject_object(line->subject, 0)->id);
}

static GtkWidget *number_entry_new(Line *line)
{
    GtkWidget *entry = carom_entry_new("");
    carom_entry_make_numeric(CAROM_ENTRY(entry));
    g_signal_connect(entry, "commit", G_CALLBACK(on_commit), line);
    return entry;
}

static void build_line(CaromLinkTable *self, int index)
{
    Line *line = &self->lines[index];
    GtkWidget **cells = line->cells;
    line->subject = subject_new(self->document);
    cells[COLUMN_NAME] =
        g_object_new(GTK_TYPE_BUTTON, "child", panel_label_new(""), "has-frame", FALSE, NULL);
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(cells[COLUMN_NAME]))),
                            PANGO_ELLIPSIZE_START);
    g_signal_connect(cells[COLUMN_NAME], "clicked", G_CALLBACK(on_name_clicked), line);
    cells[COLUMN_LENGTH] = number_entry_new(line);
    cells[COLUMN_STIFFNESS] = number_entry_new(line);
    cells[COLUMN_SLIDER] = slider_new(self->document, link_property("stiffness"));
    g_signal_connect(cells[COLUMN_SLIDER], "change-value", G_CALLBACK(on_slid), line);
    cells[COLUMN_STRAIN] = g_object_new(GTK_TYPE_INSCRIPTION, "xalign", 1.0, "min-chars", 6, NULL);
    gtk_widget_add_css_class(cells[COLUMN_STRAIN], "numeric");
    gtk_widget_set_direction(cells[COLUMN_STRAIN], GTK_TEXT_DIR_LTR);
    for (Column column = 0; column < COLUMN_COUNT; column++)
        gtk_grid_attach(self->grid, cells[column], column, index + 1, 1, 1);
}

static void name_line(Line *line, const Object *link)
{
    g_autofree char *select = g_strdup_printf(_("Select %s"), link->id);
    g_autofree char *length = g_strdup_printf(_("Rest length of %s"), link->id);
    g_autofree char *stiffness = g_strdup_printf(_("Stiffness of %s"), link->id);
    panel_label_set(gtk_button_get_child(GTK_BUTTON(line->cells[COLUMN_NAME])), link->id);
    control_set_label(line->cells[COLUMN_NAME], select);
    control_set_label(line->cells[COLUMN_LENGTH], length);
    control_set_label(line->cells[COLUMN_SLIDER], stiffness);
    control_set_label(line->cells[COLUMN_STIFFNESS], stiffness);
    carom_entry_revert(CAROM_ENTRY(line->cells[COLUMN_LENGTH]));
    carom_entry_revert(CAROM_ENTRY(line->cells[COLUMN_STIFFNESS]));

    const Scene *scene = simulation_scene(carom_document_get_simulation(subject_document(line->subject)));
    g_autofree char *strain = g_strconcat(link->id, ".strain", NULL);
    g_clear_pointer(&line->strain, value_free);
    line->strain = value_new(scene, strain, NULL);
}

static char *describe_strain(const Line *line, const char *id)
{
    const Simulation *simulation = carom_document_get_simulation(subject_document(line->subject));
    JointIndex joint = simulation_find_joint(simulation, id);
    if (joint == NO_JOINT || !line->strain)
        return g_strdup("—");
    if (world_joint(simulation_world(simulation), joint).broken)
        return g_strdup(_("Broken"));
    double percent = 100 * value_read(line->strain, simulation);
    return fabs(percent) < 0.05 ? g_strdup("0 %") : g_strdup_printf("%+.1f %%", percent);
}

static void show_line(Line *line, const Object *link)
{
    SubjectChange change = subject_show(line->subject, &link, 1, ALL_SHAPES);
    if (change == SUBJECT_REPLACED || !line->strain)
        name_line(line, link);
    const JointParameters *parameters = &link->joint.parameters;
    g_autofree char *length = field_format(parameters->length.value, "m", TABLE_DIGITS);
    g_autofree char *stiffness = field_format(parameters->stiffness, NULL, TABLE_DIGITS);
    g_autofree char *strain = describe_strain(line, link->id);
    carom_entry_show(CAROM_ENTRY(line->cells[COLUMN_LENGTH]), length, "");
    carom_entry_show(CAROM_ENTRY(line->cells[COLUMN_STIFFNESS]), stiffness, "");
    gtk_range_set_value(GTK_RANGE(line->cells[COLUMN_SLIDER]), parameters->stiffness);
    gtk_inscription_set_text(GTK_INSCRIPTION(line->cells[COLUMN_STRAIN]), strain);
}

static void show_lines(CaromLinkTable *self)
{
    unsigned first = (unsigned)lround(gtk_adjustment_get_value(self->first));
    for (unsigned i = 0; i < LINE_COUNT; i++) {
        Line *line = &self->lines[i];
        bool used = first + i < self->links->len;
        if (used && !line->subject)
            build_line(self, i);
        if (used)
            show_line(line, self->links->pdata[first + i]);
        for (Column column = 0; line->subject && column < COLUMN_COUNT; column++)
            gtk_widget_set_visible(line->cells[column], used);
    }
}

void carom_link_table_show(CaromLinkTable *self, const GPtrArray *links)
{
    g_ptr_array_set_size(self->links, 0);
    for (unsigned i = 0; i < links->len; i++)
        g_ptr_array_add(self->links, (gpointer)object_ref(links->pdata[i]));
    /* An adjustment's page has to fit in its range. */
    gtk_adjustment_configure(self->first, gtk_adjustment_get_value(self->first), 0,
                             MAX(links->len, LINE_COUNT), 1, LINE_COUNT, LINE_COUNT);
    gtk_widget_set_visible(self->scrollbar, links->len > LINE_COUNT);
    show_lines(self);
}

/* Returns whether it moved; at either end the panel scrolls instead. */
static gboolean scroll_by(CaromLinkTable *self, double lines)
{
    double before = gtk_adjustment_get_value(self->first);
    gtk_adjustment_set_value(self->first, before + lines);
    return gtk_adjustment_get_value(self->first) != before;
}

static gboolean on_scroll(CaromLinkTable *self, double dx, double dy)
{
    return scroll_by(self, 2 * dy);
}

static gboolean on_key(CaromLinkTable *self, unsigned keyval)
{
    if (keyval != GDK_KEY_Page_Up && keyval != GDK_KEY_Page_Down)
        return GDK_EVENT_PROPAGATE;
    scroll_by(self, keyval == GDK_KEY_Page_Up ? -LINE_COUNT : LINE_COUNT);
    return GDK_EVENT_STOP;
}

static void add_column_title(CaromLinkTable *self, const char *title, Column column, int span)
{
    GtkWidget *label = panel_label_new(title);
    gtk_widget_add_css_class(label, "hint");
    gtk_widget_set_tooltip_text(label, title);
    gtk_widget_set_hexpand(label, FALSE);
    gtk_label_set_xalign(GTK_LABEL(label), column == COLUMN_STRAIN ? 1 : 0);
    gtk_grid_attach(self->grid, label, column, 0, span, 1);
}

static void carom_link_table_finalize(GObject *object)
{
    CaromLinkTable *self = CAROM_LINK_TABLE(object);
    for (int i = 0; i < LINE_COUNT; i++) {
        g_clear_pointer(&self->lines[i].subject, subject_free);
        g_clear_pointer(&self->lines[i].strain, value_free);
    }
    g_ptr_array_unref(self->links);
    g_object_unref(self->document);
    G_OBJECT_CLASS(carom_link_table_parent_class)->finalize(object);
}

static void carom_link_table_class_init(CaromLinkTableClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_link_table_finalize;
}

static void carom_link_table_init(CaromLinkTable *self)
{
    self->links = g_ptr_array_new_with_free_func((GDestroyNotify)object_unref);
    self->grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 3, "column-homogeneous",
                              TRUE, "hexpand", TRUE, NULL);
    add_column_title(self, _("Name"), COLUMN_NAME, 1);
    /* Translators: a column of rest lengths in metres, about nine letters wide. */
    add_column_title(self, _("Rest (m)"), COLUMN_LENGTH, 1);
    add_column_title(self, _("Stiffness"), COLUMN_SLIDER, 2);
    add_column_title(self, _("Strain"), COLUMN_STRAIN, 1);
    self->first = gtk_adjustment_new(0, 0, LINE_COUNT, 1, LINE_COUNT, LINE_COUNT);
    g_signal_connect_swapped(self->first, "value-changed", G_CALLBACK(show_lines), self);
    self->scrollbar = gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, self->first);
    control_set_name(self->scrollbar, _("Scroll the Links"));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->grid));
    gtk_box_append(GTK_BOX(self), self->scrollbar);
    gtk_widget_add_css_class(GTK_WIDGET(self), "link-table");

    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL |
                                                                GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_scroll), self);
    gtk_widget_add_controller(GTK_WIDGET(self), wheel);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

CaromLinkTable *carom_link_table_new(CaromDocument *document)
{
    CaromLinkTable *self = g_object_new(CAROM_TYPE_LINK_TABLE, NULL);
    self->document = g_object_ref(document);
    return self;
}
