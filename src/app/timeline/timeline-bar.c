/* Lays out the transport and the ruler, and keeps their read-outs in step with the clock. */
#include "config.h"

#include "app/timeline/timeline-bar.h"

#include "app/timeline/playback-actions.h"
#include "app/timeline/ruler-paint.h"
#include "app/timeline/timeline-ruler.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MENU_ZOOM 2.0

enum {
    MOST_LISTED_BOOKMARKS = 20,
    READOUT_CHARACTERS = 14,
};

struct _CaromTimelineBar {
    GtkBox parent_instance;

    CaromClock *clock;
    GtkWidget *play, *speed, *ruler, *state;
    GtkInscription *readout;
    GMenu *bookmarks;
};

G_DEFINE_FINAL_TYPE(CaromTimelineBar, carom_timeline_bar, GTK_TYPE_BOX)

typedef struct {
    const char *label;
    const char *action;
    const char *icon;
} Item;

static const Item backward_buttons[] = {
    {N_("Reset"), "win.reset", "view-refresh-symbolic"},
    {N_("Go to Start"), "win.go-start", "media-skip-backward-symbolic"},
    {N_("Previous Impact"), "win.previous-impact", "carom-impact-previous-symbolic"},
    {N_("Ten Steps Back"), "win.step-back-ten", "carom-ten-back-symbolic"},
    {N_("Step Back"), "win.step-back", "carom-step-back-symbolic"},
    {NULL},
};

static const Item forward_buttons[] = {
    {N_("Step Forward"), "win.step-forward", "carom-step-forward-symbolic"},
    {N_("Ten Steps Forward"), "win.step-forward-ten", "carom-ten-forward-symbolic"},
    {N_("Next Impact"), "win.next-impact", "carom-impact-next-symbolic"},
    {N_("Go to End"), "win.go-end", "media-skip-forward-symbolic"},
    {NULL},
};

/* An item without a label starts a section. */
static const Item menu_items[] = {
    {N_("Add _Bookmark…"), "win.add-bookmark"},
    {NULL},
    {N_("Loop _from Here"), "win.loop-in"},
    {N_("Loop _to Here"), "win.loop-out"},
    {N_("_Clear Loop"), "win.loop-clear"},
    {NULL},
    {N_("Zoom Timeline _In"), "timeline.zoom-in"},
    {N_("Show _Whole Run"), "timeline.fit"},
    {NULL},
    {N_("_Pause When…"), "win.pause-when"},
    {N_("_Dismiss Ghost"), "win.dismiss-ghost"},
    {N_("_Use This Frame as Start"), "win.use-frame-as-start"},
    {N_("_Save Recording…"), "win.save-recording"},
};

/* Read-outs */

static char *format_speed(double speed)
{
    return g_strdup_printf("%g×", speed);
}

static void show_time(CaromTimelineBar *self)
{
    const Timeline *timeline = carom_clock_get_timeline(self->clock);
    g_autofree char *time = format_clock_time(timeline, timeline_position(timeline));
    g_autofree char *text = g_strdup_printf("%s · %d", time, timeline_position(timeline));
    gtk_inscription_set_text(self->readout, text);
    gtk_inscription_set_min_chars(self->readout, MAX(strlen(text) - 2, READOUT_CHARACTERS));
}

/* What is out of the ordinary, or NULL. */
static char *describe_state(CaromClock *clock)
{
    const Condition *condition = carom_clock_get_pause_condition(clock);
    if (carom_clock_get_looking_back(clock))
        return g_strdup(_("Looking back"));
    if (!carom_clock_get_recording(clock))
        return g_strdup(_("Not recording"));
    return condition != NULL ? g_strdup_printf(_("Until %s"), condition_text(condition)) : NULL;
}

static void show_settings(CaromTimelineBar *self)
{
    bool playing = carom_clock_get_playing(self->clock);
    gtk_button_set_icon_name(GTK_BUTTON(self->play),
                             playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
    control_set_name(self->play, playing ? _("Pause") : _("Play"));

    g_autofree char *speed = format_speed(carom_clock_get_effective_speed(self->clock));
    gtk_label_set_text(GTK_LABEL(self->speed), speed);

    g_autofree char *state = describe_state(self->clock);
    gtk_label_set_text(GTK_LABEL(self->state), state != NULL ? state : "");
    gtk_widget_set_tooltip_text(self->state, state);
    gtk_widget_set_visible(self->state, state != NULL);
}

/* Menus */

static void list_bookmarks(GtkMenuButton *button, gpointer data)
{
    CaromTimelineBar *self = data;
    int count;
    const Bookmark *bookmarks = timeline_bookmarks(carom_clock_get_timeline(self->clock), &count);
    g_menu_remove_all(self->bookmarks);
    for (int i = 0; i < MIN(count, MOST_LISTED_BOOKMARKS); i++)
        menu_append_plain(self->bookmarks, bookmarks[i].name, "win.go-to-step",
                          g_variant_new_int32(bookmarks[i].step));
}

/* Returns the section, which the menu owns. */
static GMenu *add_section(GMenu *menu)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    return section;
}

static GtkWidget *menu_button_new(GMenu *menu, const char *label)
{
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "menu-model", menu, "direction", GTK_ARROW_UP,
                                     "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    control_set_label(button, label);
    return button;
}

static GtkWidget *build_speed_button(CaromTimelineBar *self)
{
    g_autoptr(GMenu) menu = g_menu_new();
    GMenu *section = add_section(menu);
    int count;
    const double *speeds = playback_speeds(&count);
    while (count-- > 0) {
        g_autofree char *label = format_speed(speeds[count]);
        g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
        g_menu_item_set_action_and_target(item, "win.speed", "d", speeds[count]);
        g_menu_append_item(section, item);
    }
    g_menu_append(add_section(menu), _("_Slow Motion"), "win.slow-motion");

    GtkWidget *button = menu_button_new(menu, _("Playback Speed"));
    self->speed = g_object_new(GTK_TYPE_LABEL, "width-chars", 4, NULL);
    gtk_menu_button_set_child(GTK_MENU_BUTTON(button), self->speed);
    return button;
}

static GtkWidget *build_menu_button(CaromTimelineBar *self)
{
    g_autoptr(GMenu) menu = g_menu_new();
    self->bookmarks = add_section(menu);
    GMenu *section = add_section(menu);
    for (size_t i = 0; i < G_N_ELEMENTS(menu_items); i++) {
        if (menu_items[i].label == NULL)
            section = add_section(menu);
        else
            g_menu_append(section, _(menu_items[i].label), menu_items[i].action);
    }
    GtkWidget *button = menu_button_new(menu, _("Timeline Menu"));
    gtk_menu_button_set_icon_name(GTK_MENU_BUTTON(button), "view-more-symbolic");
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), list_bookmarks, self, NULL);
    return button;
}

static void on_zoom(GtkWidget *bar, const char *action, GVariant *parameter)
{
    carom_timeline_ruler_zoom(CAROM_TIMELINE_RULER(CAROM_TIMELINE_BAR(bar)->ruler),
                              g_str_equal(action, "timeline.fit") ? 1e-9 : MENU_ZOOM);
}

/* Layout */

/* A click leaves the focus on the canvas, where Space and the arrows belong. */
static GtkWidget *add_button(GtkWidget *box, GtkWidget *button)
{
    g_object_set(button, "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

static void add_buttons(GtkWidget *box, const Item *items)
{
    for (; items->label != NULL; items++)
        add_button(box, icon_button_new(items->icon, _(items->label), items->action));
}

static GtkWidget *build_transport(CaromTimelineBar *self)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    add_buttons(box, backward_buttons);
    add_button(box, icon_toggle_new("carom-play-reverse-symbolic", _("Play Backwards"), "win.play-reverse"));
    self->play =
        add_button(box, icon_button_new("media-playback-start-symbolic", _("Play or Pause"), "win.play"));
    gtk_widget_set_css_classes(self->play, (const char *[]){"circular", "suggested-action", "play", NULL});
    add_buttons(box, forward_buttons);
    GtkWidget *record = add_button(box, icon_toggle_new("media-record-symbolic", _("Record"), "win.record"));
    gtk_widget_add_css_class(record, "record");
    return box;
}

/* An inscription, unlike a label, changes its text without laying the window out again. */
static GtkWidget *build_readouts(CaromTimelineBar *self)
{
    GtkWidget *box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign", GTK_ALIGN_CENTER, NULL);
    self->readout =
        g_object_new(GTK_TYPE_INSCRIPTION, "xalign", 1.0, "tooltip-text", _("Time and step"), NULL);
    self->state = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_END,
                               "max-width-chars", READOUT_CHARACTERS + 4, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->readout), "numeric");
    gtk_widget_set_css_classes(self->state, (const char *[]){"caption", "warning", NULL});
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->readout));
    gtk_box_append(GTK_BOX(box), self->state);
    return box;
}

/* Time runs to the right in every language. Menus keep the language's direction. */
static void set_left_to_right(GtkWidget *widget)
{
    if (GTK_IS_POPOVER(widget))
        return;
    gtk_widget_set_direction(widget, GTK_TEXT_DIR_LTR);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        set_left_to_right(child);
}

static void carom_timeline_bar_finalize(GObject *object)
{
    g_object_unref(CAROM_TIMELINE_BAR(object)->clock);
    G_OBJECT_CLASS(carom_timeline_bar_parent_class)->finalize(object);
}

static void carom_timeline_bar_class_init(CaromTimelineBarClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_timeline_bar_finalize;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "timeline.zoom-in", NULL, on_zoom);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "timeline.fit", NULL, on_zoom);
}

static void carom_timeline_bar_init(CaromTimelineBar *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "timeline-bar");
    gtk_box_set_spacing(GTK_BOX(self), 4);
}

GtkWidget *carom_timeline_bar_new(CaromDocument *document)
{
    CaromTimelineBar *self = g_object_new(CAROM_TYPE_TIMELINE_BAR, NULL);
    self->clock = g_object_ref(carom_document_get_clock(document));
    self->ruler = carom_timeline_ruler_new(self->clock);
    gtk_box_append(GTK_BOX(self), build_transport(self));
    gtk_box_append(GTK_BOX(self), build_speed_button(self));
    gtk_box_append(GTK_BOX(self), self->ruler);
    gtk_box_append(GTK_BOX(self), build_readouts(self));
    gtk_box_append(GTK_BOX(self), build_menu_button(self));
    set_left_to_right(GTK_WIDGET(self));

    g_signal_connect_object(self->clock, "changed", G_CALLBACK(show_time), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->clock, "notify", G_CALLBACK(show_settings), self, G_CONNECT_SWAPPED);
    show_time(self);
    show_settings(self);
    return GTK_WIDGET(self);
}
