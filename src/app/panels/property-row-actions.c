/* The control for a rule's actions: a line for each, a button for one more, and what is wrong with the rule.
 */
#include "config.h"

#include "app/panels/action-line.h"
#include "app/panels/panel.h"
#include "app/panels/property-row-private.h"
#include "app/widgets/widgets.h"
#include "editor/operations/acts.h"

#include <glib/gi18n-lib.h>

/* An array of Action, which borrow the subject's texts. */
static GArray *list_actions(const CaromPropertyRow *row)
{
    GStrv texts = subject_object(row->subject, 0)->rule.actions;
    GArray *actions = g_array_new(FALSE, FALSE, sizeof(Action));
    for (int i = 0; i < actions_count(texts); i++) {
        Action action = actions_get(texts, i);
        g_array_append_val(actions, action);
    }
    return actions;
}

static bool set_actions(CaromPropertyRow *row, const GArray *actions)
{
    return row_set(row, value_new_actions((const Action *)actions->data, (int)actions->len), CHANGE_ONCE);
}

static gboolean on_changed(CaromActionLine *line, const Action *action, CaromPropertyRow *row)
{
    g_autoptr(GArray) actions = list_actions(row);
    g_array_index(actions, Action, carom_action_line_get_index(line)) = *action;
    return set_actions(row, actions);
}

static void on_moved(CaromActionLine *line, int by, CaromPropertyRow *row)
{
    g_autoptr(GArray) actions = list_actions(row);
    int index = carom_action_line_get_index(line);
    Action moved = g_array_index(actions, Action, index);
    g_array_remove_index(actions, index);
    g_array_insert_val(actions, index + by, moved);
    set_actions(row, actions);
}

static void on_removed(CaromActionLine *line, CaromPropertyRow *row)
{
    g_autoptr(GArray) actions = list_actions(row);
    g_array_remove_index(actions, carom_action_line_get_index(line));
    gtk_widget_grab_focus(row->control);
    set_actions(row, actions);
}

static void show_fault(CaromPropertyRow *row)
{
    const Scene *scene = carom_document_get_scene(subject_document(row->subject));
    const Object *rule = subject_count(row->subject) == 1 ? subject_object(row->subject, 0) : NULL;
    g_autofree char *fault = object_as_rule(rule) ? rule_dup_fault(scene, rule) : NULL;
    if (!fault && object_as_rule(rule))
        fault = rule_dup_warning(scene, rule);
    GtkWidget *label = gtk_widget_get_next_sibling(row->control);
    gtk_label_set_text(GTK_LABEL(label), fault ? fault : "");
    gtk_widget_set_visible(label, fault != NULL);
}

static void on_refused(CaromPropertyRow *row, const GError *error)
{
    row_report(row, error);
}

static void on_add(GSimpleAction *action, GVariant *verb, CaromPropertyRow *row)
{
    g_auto(ActionDraft) draft = {0};
    g_autoptr(GError) error = NULL;
    if (!action_suggest(&draft, carom_document_get_scene(subject_document(row->subject)),
                        subject_object(row->subject, 0), g_variant_get_int32(verb), NULL, &error)) {
        row_report(row, error);
        return;
    }
    g_autoptr(GArray) actions = list_actions(row);
    set_actions(row, g_array_append_val(actions, draft.action));
}

static void build_actions(CaromPropertyRow *row)
{
    row_drop_caption(row);
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    g_autoptr(GSimpleAction) add = g_simple_action_new("add", G_VARIANT_TYPE_INT32);
    g_signal_connect(add, "activate", G_CALLBACK(on_add), row);
    g_action_map_add_action(G_ACTION_MAP(group), G_ACTION(add));
    gtk_widget_insert_action_group(GTK_WIDGET(row), "actions", G_ACTION_GROUP(group));

    g_autoptr(GMenu) menu = g_menu_new();
    for (Verb verb = 0; verb < (Verb)VERB_COUNT; verb++)
        menu_append_plain(menu, _(verb_info(verb)->label), "actions.add", g_variant_new_int32((int)verb));
    row->control = g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Add Action"), "menu-model", menu, "halign",
                                GTK_ALIGN_START, NULL);
    control_set_name(row->control, _("Add Action"));
    control_set_name(gtk_widget_get_first_child(row->control), _("Add Action"));
    GtkWidget *fault = panel_hint_new("");
    gtk_widget_add_css_class(fault, "error");
    gtk_box_append(GTK_BOX(row), gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(GTK_BOX(row), row->control);
    gtk_box_append(GTK_BOX(row), fault);
}

static GtkWidget *add_line(CaromPropertyRow *row, GtkWidget *lines, int index)
{
    GtkWidget *line = carom_action_line_new(row->subject, index);
    g_signal_connect(line, "changed", G_CALLBACK(on_changed), row);
    g_signal_connect(line, "moved", G_CALLBACK(on_moved), row);
    g_signal_connect(line, "removed", G_CALLBACK(on_removed), row);
    g_signal_connect_swapped(line, "refused", G_CALLBACK(on_refused), row);
    gtk_box_append(GTK_BOX(lines), line);
    return line;
}

/* Lines are kept once made, so that none goes while its menu or its field is in use. */
static void show_actions(CaromPropertyRow *row, const Reading *reading)
{
    GtkWidget *lines = gtk_widget_get_prev_sibling(row->control), *line = gtk_widget_get_first_child(lines);
    int count = reading->value && !reading->mixed ? (int)g_variant_n_children(reading->value) : 0;
    for (int i = 0; line || i < count; i++, line = gtk_widget_get_next_sibling(line)) {
        line = line ? line : add_line(row, lines, i);
        gtk_widget_set_visible(line, i < count);
        if (i < count)
            carom_action_line_refresh(CAROM_ACTION_LINE(line));
    }
    gtk_widget_set_sensitive(row->control, !reading->mixed);
    show_fault(row);
}

const RowControl actions_control = {build_actions, show_actions};
