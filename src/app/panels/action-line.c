/* A line reads as a sentence: “Set score”, and under that “To score + 1”. */
#include "config.h"

#include "app/panels/action-line.h"

#include "app/panels/name-picker.h"
#include "app/panels/panel.h"
#include "app/widgets/entry.h"
#include "app/widgets/formula-entry.h"
#include "app/widgets/widgets.h"
#include "editor/operations/acts.h"
#include "editor/operations/build.h"

#include <glib/gi18n-lib.h>

struct _CaromActionLine {
    GtkGrid parent;
    Subject *subject;
    int index;
    char *rule_id; /* as last shown */
    GtkWidget *verb, *target;
    GtkWidget *captions[ACTION_MOST_FORMULAS], *entries[ACTION_MOST_FORMULAS];
};

G_DEFINE_FINAL_TYPE(CaromActionLine, carom_action_line, GTK_TYPE_GRID)

enum {
    SIGNAL_CHANGED,
    SIGNAL_REFUSED,
    SIGNAL_MOVED,
    SIGNAL_REMOVED,
    SIGNAL_COUNT,
};

static guint signals[SIGNAL_COUNT];

/* NULL once the panel has gone on to something else, as it may have by the time that a field loses the focus.
 */
static const Object *rule_of(const CaromActionLine *self)
{
    const Object *object = subject_count(self->subject) > 0 ? subject_object(self->subject, 0) : NULL;
    return object_as_rule(object) && self->index < actions_count(object->rule.actions) ? object : NULL;
}

static Action action_of(const CaromActionLine *self)
{
    return actions_get(rule_of(self)->rule.actions, self->index);
}

static const Scene *scene_of(const CaromActionLine *self)
{
    return carom_document_get_scene(subject_document(self->subject));
}

static bool offer(CaromActionLine *self, const Action *action)
{
    gboolean accepted = FALSE;
    g_signal_emit(self, signals[SIGNAL_CHANGED], 0, action, &accepted);
    return accepted;
}

static void on_verb_chosen(CaromActionLine *self)
{
    if (!rule_of(self))
        return;
    g_auto(ActionDraft) draft = {0};
    g_autoptr(GError) error = NULL;
    Verb verb = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->verb));
    if (action_suggest(&draft, scene_of(self), rule_of(self), verb, action_of(self).target, &error)) {
        offer(self, &draft.action);
        return;
    }
    carom_action_line_refresh(self);
    g_signal_emit(self, signals[SIGNAL_REFUSED], 0, error);
}

/* A formula that was only suggested for the old target makes way for the new one's. */
static void on_target_picked(CaromActionLine *self, const char *name)
{
    gtk_menu_button_popdown(GTK_MENU_BUTTON(self->target));
    if (!rule_of(self))
        return;
    Action action = action_of(self);
    g_auto(ActionDraft) before = {0};
    g_auto(ActionDraft) after = {0};
    if (action_suggest(&before, scene_of(self), rule_of(self), action.verb, action.target, NULL) &&
        action_suggest(&after, scene_of(self), rule_of(self), action.verb, name, NULL) &&
        g_str_equal(before.action.formulas[0], action.formulas[0]))
        action.formulas[0] = after.action.formulas[0];
    action.target = name;
    offer(self, &action);
}

static void on_variable_wanted(CaromActionLine *self, const char *name)
{
    gtk_menu_button_popdown(GTK_MENU_BUTTON(self->target));
    g_autoptr(Scene) draft = carom_document_draft(subject_document(self->subject));
    if (!rule_of(self) || !scene_find(draft, rule_of(self)->id) || scene_find(draft, name))
        return;
    action_set_new_variable(draft, rule_of(self), self->index, name);
    build_commit_keeping_selection(subject_document(self->subject), draft, _("Add Variable"));
}

static void create_picker(GtkMenuButton *button, gpointer data)
{
    CaromActionLine *self = data;
    if (!rule_of(self))
        return;
    GtkWidget *picker = carom_name_picker_new_for_action(scene_of(self), rule_of(self), action_of(self).verb);
    g_signal_connect_swapped(picker, "picked", G_CALLBACK(on_target_picked), self);
    g_signal_connect_swapped(picker, "variable-wanted", G_CALLBACK(on_variable_wanted), self);
    gtk_menu_button_set_popover(button, g_object_new(GTK_TYPE_POPOVER, "child", picker, NULL));
}

static gboolean on_formula_typed(GtkWidget *entry, const char *text, CaromActionLine *self)
{
    if (!rule_of(self))
        return TRUE;
    g_autoptr(GError) error = NULL;
    if (!formula_entry_check(GTK_ENTRY(entry), &error)) {
        g_signal_emit(self, signals[SIGNAL_REFUSED], 0, error);
        return FALSE;
    }
    Action action = action_of(self);
    action.formulas[entry == self->entries[0] ? 0 : 1] = text + (*text == '=');
    return offer(self, &action);
}

static void on_reverted(CaromActionLine *self)
{
    g_signal_emit(self, signals[SIGNAL_REFUSED], 0, NULL);
}

static void show_formula(CaromActionLine *self, Action action, int place)
{
    const VerbInfo *verb = verb_info(action.verb);
    bool used = verb->formulas[place].key != NULL;
    gtk_widget_set_visible(self->captions[place], used);
    gtk_widget_set_visible(self->entries[place], used);
    if (!used)
        return;
    const char *label = _(verb->formulas[place].label), *unit = verb->formulas[place].unit;
    g_autofree char *caption = unit ? g_strdup_printf("%s (%s)", label, unit) : g_strdup(label);
    panel_label_set(self->captions[place], caption);
    control_set_name(self->entries[place], label);
    formula_entry_set_parties(GTK_ENTRY(self->entries[place]), rule_has_parties(&rule_of(self)->rule));
    carom_entry_show(CAROM_ENTRY(self->entries[place]), action.formulas[place], "");
}

void carom_action_line_refresh(CaromActionLine *self)
{
    const Object *rule = rule_of(self);
    Action action = action_of(self);
    const char *labels[VERB_COUNT + 1] = {0};
    for (Verb verb = 0; verb < (Verb)VERB_COUNT; verb++)
        labels[verb] = _(verb_info(verb)->label);
    panel_drop_down_show(self->verb, labels, (int)action.verb, G_CALLBACK(on_verb_chosen), self);
    gtk_widget_set_child_visible(self->target, verb_info(action.verb)->targets != 0);
    panel_label_set(gtk_menu_button_get_child(GTK_MENU_BUTTON(self->target)), action.target);
    gtk_widget_set_tooltip_text(self->target, action.target);
    for (int place = 0; place < ACTION_MOST_FORMULAS; place++) {
        show_formula(self, action, place);
        if (g_strcmp0(self->rule_id, rule->id) != 0)
            carom_entry_revert(CAROM_ENTRY(self->entries[place]));
    }
    g_free(self->rule_id);
    self->rule_id = g_strdup(rule->id);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "line.up", self->index > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "line.down",
                                  self->index + 1 < actions_count(rule->rule.actions));
}

int carom_action_line_get_index(CaromActionLine *self)
{
    return self->index;
}

static void on_move(GtkWidget *self, const char *name, GVariant *parameter)
{
    g_signal_emit(self, signals[SIGNAL_MOVED], 0, g_str_equal(name, "line.up") ? -1 : 1);
}

static void on_remove(GtkWidget *self, const char *name, GVariant *parameter)
{
    g_signal_emit(self, signals[SIGNAL_REMOVED], 0);
}

static void carom_action_line_finalize(GObject *object)
{
    g_free(CAROM_ACTION_LINE(object)->rule_id);
    G_OBJECT_CLASS(carom_action_line_parent_class)->finalize(object);
}

static guint add_signal(const char *name, GType result, GType parameter)
{
    return g_signal_new(name, CAROM_TYPE_ACTION_LINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, result,
                        parameter != G_TYPE_NONE, parameter);
}

static void carom_action_line_class_init(CaromActionLineClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_action_line_finalize;
    signals[SIGNAL_CHANGED] = add_signal("changed", G_TYPE_BOOLEAN, G_TYPE_POINTER);
    signals[SIGNAL_REFUSED] = add_signal("refused", G_TYPE_NONE, G_TYPE_POINTER);
    signals[SIGNAL_MOVED] = add_signal("moved", G_TYPE_NONE, G_TYPE_INT);
    signals[SIGNAL_REMOVED] = add_signal("removed", G_TYPE_NONE, G_TYPE_NONE);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "line.up", NULL, on_move);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "line.down", NULL, on_move);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "line.remove", NULL, on_remove);
}

static void carom_action_line_init(CaromActionLine *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "action-line");
}

static void name_menu_button(GtkWidget *button, const char *name)
{
    control_set_name(button, name);
    control_set_name(gtk_widget_get_first_child(button), name);
}

static GtkWidget *menu_button_new(int number)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, _("Move Up"), "line.up");
    g_menu_append(menu, _("Move Down"), "line.down");
    g_menu_append(menu, _("Remove Action"), "line.remove");
    g_autofree char *name = g_strdup_printf(_("Move or Remove Action %d"), number);
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "menu-model",
                                     menu, "has-frame", FALSE, "tooltip-text", name, NULL);
    name_menu_button(button, name);
    return button;
}

static void add_formula(CaromActionLine *self, int place)
{
    GtkWidget *entry = self->entries[place] = carom_entry_new("");
    formula_entry_attach(GTK_ENTRY(entry), subject_document(self->subject));
    g_signal_connect(entry, "commit", G_CALLBACK(on_formula_typed), self);
    g_signal_connect_swapped(entry, "reverted", G_CALLBACK(on_reverted), self);
    self->captions[place] = panel_label_new("");
    gtk_label_set_xalign(GTK_LABEL(self->captions[place]), 1);
    gtk_widget_set_margin_end(self->captions[place], 4);
    gtk_grid_attach(GTK_GRID(self), self->captions[place], 0, 1 + place, 4, 1);
    gtk_grid_attach(GTK_GRID(self), entry, 4, 1 + place, 6, 1);
}

GtkWidget *carom_action_line_new(Subject *subject, int index)
{
    CaromActionLine *self = g_object_new(CAROM_TYPE_ACTION_LINE, "column-homogeneous", TRUE, "column-spacing",
                                         3, "row-spacing", 3, NULL);
    self->subject = subject;
    self->index = index;
    g_autofree char *verb_name = g_strdup_printf(_("Action %d"), index + 1);
    self->verb = panel_drop_down_new(verb_name);
    g_signal_connect_swapped(self->verb, "notify::selected", G_CALLBACK(on_verb_chosen), self);

    g_autofree char *target_name = g_strdup_printf(_("Target of Action %d"), index + 1);
    self->target =
        g_object_new(GTK_TYPE_MENU_BUTTON, "child", panel_label_new(""), "always-show-arrow", TRUE, NULL);
    /* The button would centre its child at its least width, which for a label that shrinks is an ellipsis. */
    gtk_widget_set_halign(gtk_widget_get_parent(gtk_menu_button_get_child(GTK_MENU_BUTTON(self->target))),
                          GTK_ALIGN_FILL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->target), create_picker, self, NULL);
    name_menu_button(self->target, target_name);

    gtk_grid_attach(GTK_GRID(self), self->verb, 0, 0, 4, 1);
    gtk_grid_attach(GTK_GRID(self), self->target, 4, 0, 5, 1);
    gtk_grid_attach(GTK_GRID(self), menu_button_new(index + 1), 9, 0, 1, 1);
    for (int place = 0; place < ACTION_MOST_FORMULAS; place++)
        add_formula(self, place);
    return GTK_WIDGET(self);
}
