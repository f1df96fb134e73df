/* The list of completions under a field, its keys, and the mark of a mistake. */
#include "config.h"

#include "app/widgets/formula-entry.h"

#include "app/widgets/widgets.h"
#include "editor/fields/completion.h"
#include "simulation/acts/formula.h"

#include <glib/gi18n-lib.h>

#define HELPER_KEY "carom-formula-helper"

enum {
    SHOWN_COMPLETIONS = 8,
    NONE_CHOSEN = -1,
};

typedef struct {
    GtkEntry *entry;
    CaromDocument *document;
    bool has_parties;
    bool is_marked;
    bool has_announced;
    GtkWidget *popover; /* NULL while the list is closed */
    Completions completions;
    int chosen;
    unsigned update; /* an idle source, or 0 */
} Helper;

static Helper *helper_of(GtkEntry *entry)
{
    return g_object_get_data(G_OBJECT(entry), HELPER_KEY);
}

static const char *text_of(const Helper *helper)
{
    return gtk_editable_get_text(GTK_EDITABLE(helper->entry));
}

/* The focus stays in the field, so a screen reader hears of the choice through that. Not every GTK passes on
 * a change of the active descendant, but each does one of the description. */
static void announce_choice(Helper *helper, GtkWidget *row, const Completion *completion)
{
    GtkAccessible *entry = GTK_ACCESSIBLE(helper->entry);
    g_autofree char *words = g_strjoin(", ", completion->text, completion->detail, NULL);
    gtk_accessible_update_relation(entry, GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT, row, -1);
    gtk_accessible_update_property(entry, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words, -1);
    helper->has_announced = true;
}

static void withdraw_choice(Helper *helper)
{
    if (!helper->has_announced)
        return;
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(helper->entry), GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT);
    control_restore_description(GTK_WIDGET(helper->entry));
    helper->has_announced = false;
}

static void close_list(Helper *helper)
{
    withdraw_choice(helper);
    g_clear_handle_id(&helper->update, g_source_remove);
    g_clear_pointer(&helper->popover, gtk_widget_unparent);
    completions_clear(&helper->completions);
}

static void take_completion(Helper *helper, int index)
{
    GtkEditable *editable = GTK_EDITABLE(helper->entry);
    g_autofree char *text = g_strdup(g_array_index(helper->completions.items, Completion, index).text);
    int position = (int)g_utf8_strlen(text_of(helper), helper->completions.start);
    gtk_editable_delete_text(editable, position, gtk_editable_get_position(editable));
    gtk_editable_insert_text(editable, text, -1, &position);
    gtk_editable_set_position(editable, position);
}

/* The list shows a few at a time, and moves on as the choice does. */
static int first_shown(const Helper *helper)
{
    return MAX(helper->chosen - SHOWN_COMPLETIONS + 1, 0);
}

static void on_row_activated(Helper *helper, GtkListBoxRow *row)
{
    take_completion(helper, first_shown(helper) + gtk_list_box_row_get_index(row));
}

static GtkWidget *row_new(const Completion *completion)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_box_append(GTK_BOX(line),
                   g_object_new(GTK_TYPE_LABEL, "label", completion->text, "xalign", 0.0, "hexpand", TRUE,
                                "ellipsize", PANGO_ELLIPSIZE_START, "max-width-chars", 28, NULL));
    GtkWidget *detail = gtk_label_new(completion->detail);
    gtk_widget_add_css_class(detail, "dim-label");
    gtk_box_append(GTK_BOX(line), detail);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, "focusable", FALSE, NULL);
    control_set_name(row, completion->text);
    return row;
}

static void show_list(Helper *helper)
{
    withdraw_choice(helper);
    GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "can-focus", FALSE, NULL);
    control_set_name(GTK_WIDGET(list), _("Completions"));
    const GArray *items = helper->completions.items;
    for (int i = first_shown(helper); i < MIN((int)items->len, first_shown(helper) + SHOWN_COMPLETIONS);
         i++) {
        GtkWidget *row = row_new(&g_array_index(items, Completion, i));
        gtk_list_box_append(list, row);
        if (i == helper->chosen)
            gtk_list_box_select_row(list, GTK_LIST_BOX_ROW(row));
    }
    g_signal_connect_swapped(list, "row-activated", G_CALLBACK(on_row_activated), helper);
    if (!helper->popover) {
        helper->popover = g_object_new(GTK_TYPE_POPOVER, "autohide", FALSE, "has-arrow", FALSE, "can-focus",
                                       FALSE, "halign", GTK_ALIGN_START, NULL);
        gtk_widget_add_css_class(helper->popover, "completions");
        gtk_widget_set_parent(helper->popover, GTK_WIDGET(helper->entry));
    }
    gtk_popover_set_child(GTK_POPOVER(helper->popover), GTK_WIDGET(list));
    gtk_popover_popup(GTK_POPOVER(helper->popover));
    gtk_popover_present(GTK_POPOVER(helper->popover));
    if (helper->chosen != NONE_CHOSEN)
        announce_choice(helper, GTK_WIDGET(gtk_list_box_get_selected_row(list)),
                        &g_array_index(items, Completion, helper->chosen));
}

static void complete(Helper *helper, bool even_without_word)
{
    g_autofree char *typed =
        g_utf8_substring(text_of(helper), 0, gtk_editable_get_position(GTK_EDITABLE(helper->entry)));
    completions_clear(&helper->completions);
    helper->completions =
        completions_find(carom_document_get_scene(helper->document), typed, helper->has_parties);
    helper->chosen = NONE_CHOSEN;
    bool is_wanted = even_without_word || (typed[helper->completions.start] && !helper->completions.is_whole);
    if (is_wanted && helper->completions.items->len > 0 && gtk_widget_get_mapped(GTK_WIDGET(helper->entry)))
        show_list(helper);
    else
        close_list(helper);
}

static gboolean update_list(gpointer data)
{
    Helper *helper = data;
    helper->update = 0;
    if (gtk_editable_get_selection_bounds(GTK_EDITABLE(helper->entry), NULL, NULL))
        close_list(helper);
    else
        complete(helper, false);
    return G_SOURCE_REMOVE;
}

/* The cursor moves after the text has changed, and both are done before the next key is read. */
static void queue_update(Helper *helper)
{
    if (!helper->update)
        helper->update = g_idle_add_full(G_PRIORITY_HIGH, update_list, helper, NULL);
}

static void on_changed(Helper *helper)
{
    if (helper->is_marked)
        gtk_entry_set_attributes(helper->entry, NULL);
    helper->is_marked = false;
    if (gtk_widget_is_focus(GTK_WIDGET(gtk_editable_get_delegate(GTK_EDITABLE(helper->entry)))))
        queue_update(helper);
}

static void on_cursor_moved(Helper *helper)
{
    if (helper->popover)
        queue_update(helper);
}

static gboolean on_key(Helper *helper, guint key, guint code, GdkModifierType modifiers)
{
    if (key == GDK_KEY_space && modifiers & GDK_CONTROL_MASK) {
        complete(helper, true);
        return TRUE;
    }
    if (!helper->popover)
        return FALSE;
    int count = (int)helper->completions.items->len;
    bool enters = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
    if (key == GDK_KEY_Down || key == GDK_KEY_Up) {
        helper->chosen =
            (key == GDK_KEY_Down ? helper->chosen + 1 : MAX(helper->chosen, 0) + count - 1) % count;
        show_list(helper);
    } else if (key == GDK_KEY_Tab || (enters && helper->chosen != NONE_CHOSEN)) {
        take_completion(helper, MAX(helper->chosen, 0));
    } else if (key == GDK_KEY_Escape || enters) {
        close_list(helper);
        return !enters;
    } else {
        return FALSE;
    }
    return TRUE;
}

void formula_entry_attach(GtkEntry *entry, CaromDocument *document)
{
    Helper *helper = g_new(Helper, 1);
    *helper = (Helper){entry, document};
    g_object_set_data_full(G_OBJECT(entry), HELPER_KEY, helper, g_free);
    gtk_widget_set_direction(GTK_WIDGET(entry), GTK_TEXT_DIR_LTR);
    gtk_widget_set_direction(GTK_WIDGET(gtk_editable_get_delegate(GTK_EDITABLE(entry))), GTK_TEXT_DIR_LTR);
    gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_AUTOCOMPLETE,
                                   GTK_ACCESSIBLE_AUTOCOMPLETE_LIST, -1);

    GtkEventController *keys =
        g_object_new(GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), helper);
    gtk_widget_add_controller(GTK_WIDGET(entry), keys);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(close_list), helper);
    gtk_widget_add_controller(GTK_WIDGET(entry), focus);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_changed), helper);
    g_signal_connect_swapped(entry, "notify::cursor-position", G_CALLBACK(on_cursor_moved), helper);
    g_signal_connect_data(entry, "activate", G_CALLBACK(close_list), helper, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_swapped(entry, "unmap", G_CALLBACK(close_list), helper);
    g_signal_connect_swapped(entry, "destroy", G_CALLBACK(close_list), helper);
}

void formula_entry_set_parties(GtkEntry *entry, bool has_parties)
{
    helper_of(entry)->has_parties = has_parties;
}

static PangoAttrList *underline_word(const char *text, const char *start)
{
    /* What is missing at the end has no text of its own. */
    if (!*start && start > text)
        start = g_utf8_prev_char(start);
    const char *end = *start ? g_utf8_next_char(start) : start;
    while (*end && (g_unichar_isalnum(g_utf8_get_char(end)) || strchr("_.", *end)))
        end = g_utf8_next_char(end);
    PangoAttribute *marks[] = {pango_attr_underline_new(PANGO_UNDERLINE_ERROR),
                               pango_attr_weight_new(PANGO_WEIGHT_BOLD)};
    PangoAttrList *list = pango_attr_list_new();
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        marks[i]->start_index = start - text;
        marks[i]->end_index = end - text;
        pango_attr_list_insert(list, marks[i]);
    }
    return list;
}

void formula_entry_mark(GtkEntry *entry, int mistake)
{
    Helper *helper = helper_of(entry);
    const char *text = text_of(helper);
    g_autoptr(PangoAttrList) marks = underline_word(text, text + CLAMP(mistake, 0, (int)strlen(text)));
    gtk_entry_set_attributes(entry, marks);
    helper->is_marked = true;
}

bool formula_entry_check(GtkEntry *entry, GError **error)
{
    Helper *helper = helper_of(entry);
    const char *text = text_of(helper);
    int skipped = (int)strspn(text, " "), mistake;
    skipped += text[skipped] == '=';
    FormulaSite site = {carom_document_get_scene(helper->document), "", "", helper->has_parties};
    g_autoptr(Formula) formula = formula_new(text + skipped, site, &mistake, error);
    if (formula)
        return true;
    close_list(helper);
    formula_entry_mark(entry, skipped + mistake);
    gtk_editable_set_position(GTK_EDITABLE(entry), (int)g_utf8_strlen(text, skipped + mistake));
    return false;
}
