/* Turns the window's playback actions into calls on the clock and the timeline. */
#include "app/timeline/playback-actions.h"

#include "app/dialogs/playback-dialogs.h"
#include "app/dialogs/recording-dialog.h"
#include "editor/document/folders.h"

static const double speeds[] = {CLOCK_SLOWEST, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, CLOCK_FASTEST};

const double *playback_speeds(int *count)
{
    *count = G_N_ELEMENTS(speeds);
    return speeds;
}

/* Each command gets the amount from its row of the table below. */
typedef struct {
    GtkWindow *window;
    CaromDocument *document;
    CaromClock *clock;
    Timeline *timeline;
} Playback;

static void step(const Playback *playback, int steps)
{
    carom_clock_step(playback->clock, steps);
}

static void go_to_limit(const Playback *playback, int direction)
{
    carom_clock_seek(playback->clock, direction < 0 ? 0 : timeline_end(playback->timeline));
}

static void go_to_impact(const Playback *playback, int direction)
{
    g_autoptr(Selection) selected = selected_contents(playback->document);
    carom_clock_seek_impact(playback->clock, selection_ids(selected), direction);
}

static void change_speed(const Playback *playback, int direction)
{
    int index = 0;
    while (speeds[index] < carom_clock_get_speed(playback->clock))
        index++;
    carom_clock_set_speed(playback->clock,
                          speeds[CLAMP(index + direction, 0, (int)G_N_ELEMENTS(speeds) - 1)]);
}

/* The other end stays, unless it is not set or now on the wrong side. */
static void set_loop_end(const Playback *playback, int side)
{
    int here = timeline_position(playback->timeline);
    StepRange loop = {0, 0};
    timeline_loop(playback->timeline, &loop);
    if (side < 0)
        loop = (StepRange){here, loop.last > here ? loop.last : timeline_end(playback->timeline)};
    else
        loop = (StepRange){loop.first < here ? loop.first : 0, here};
    timeline_set_loop(playback->timeline, &loop);
}

static void clear_loop(const Playback *playback, int unused)
{
    timeline_set_loop(playback->timeline, NULL);
}

static void dismiss_ghost(const Playback *playback, int unused)
{
    timeline_dismiss_ghost(playback->timeline);
}

static void reset(const Playback *playback, int unused)
{
    carom_document_reset(playback->document);
}

static void use_frame_as_start(const Playback *playback, int unused)
{
    carom_document_use_frame_as_start(playback->document);
}

static void add_bookmark(const Playback *playback, int unused)
{
    bookmark_dialog_show(playback->window, playback->clock, timeline_position(playback->timeline));
}

static void pause_when(const Playback *playback, int unused)
{
    pause_dialog_show(playback->window, playback->document);
}

static void save_recording(const Playback *playback, int unused)
{
    recording_dialog_show(playback->window, playback->document);
}

typedef struct {
    const char *name;
    void (*run)(const Playback *playback, int amount);
    int amount;
} PlaybackCommand;

static const PlaybackCommand commands[] = {
    {"add-bookmark", add_bookmark},
    {"dismiss-ghost", dismiss_ghost},
    {"faster", change_speed, 1},
    {"go-end", go_to_limit, 1},
    {"go-start", go_to_limit, -1},
    {"loop-clear", clear_loop},
    {"loop-in", set_loop_end, -1},
    {"loop-out", set_loop_end, 1},
    {"next-impact", go_to_impact, 1},
    {"pause-when", pause_when},
    {"previous-impact", go_to_impact, -1},
    {"reset", reset},
    {"save-recording", save_recording},
    {"slower", change_speed, -1},
    {"step-back", step, -1},
    {"step-back-ten", step, -10},
    {"step-forward", step, 1},
    {"step-forward-ten", step, 10},
    {"use-frame-as-start", use_frame_as_start},
};

static const struct {
    const char *name;
    const char *property;
} clock_properties[] = {
    {"play", "playing"},     {"play-reverse", "reverse"}, {"record", "recording"},
    {"slow-motion", "slow"}, {"speed", "speed"},
};

static void on_command(GAction *action, GVariant *parameter, GtkWindow *window)
{
    const PlaybackCommand *command = g_object_get_data(G_OBJECT(action), "command");
    CaromDocument *document = g_object_get_data(G_OBJECT(action), "document");
    Playback playback = {window, document, carom_document_get_clock(document),
                         carom_document_get_timeline(document)};
    command->run(&playback, command->amount);
}

static void on_go_to_step(GAction *action, GVariant *step, CaromClock *clock)
{
    carom_clock_seek(clock, g_variant_get_int32(step));
}

static void enable(GActionMap *window, const char *name, bool enabled)
{
    GAction *action = g_action_map_lookup_action(window, name);
    if (action != NULL)
        g_simple_action_set_enabled(G_SIMPLE_ACTION(action), enabled);
}

static void update_actions(CaromClock *clock, GActionMap *window)
{
    const Timeline *timeline = carom_clock_get_timeline(clock);
    StepRange range;
    enable(window, "dismiss-ghost", timeline_ghost_range(timeline, &range));
    enable(window, "loop-clear", timeline_loop(timeline, &range));
    enable(window, "loop-in", timeline_position(timeline) < timeline_end(timeline));
    enable(window, "loop-out", timeline_position(timeline) > 0);
    enable(window, "save-recording", timeline_end(timeline) > 0);
}

void playback_actions_add(GActionMap *window, CaromDocument *document)
{
    CaromClock *clock = carom_document_get_clock(document);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(commands[i].name, NULL);
        g_object_set_data(G_OBJECT(action), "command", (gpointer)&commands[i]);
        g_object_set_data_full(G_OBJECT(action), "document", g_object_ref(document), g_object_unref);
        g_signal_connect_object(action, "activate", G_CALLBACK(on_command), window, G_CONNECT_DEFAULT);
        g_action_map_add_action(window, G_ACTION(action));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(clock_properties); i++) {
        g_autoptr(GPropertyAction) action =
            g_property_action_new(clock_properties[i].name, clock, clock_properties[i].property);
        g_action_map_add_action(window, G_ACTION(action));
    }
    g_autoptr(GSimpleAction) go = g_simple_action_new("go-to-step", G_VARIANT_TYPE_INT32);
    g_signal_connect_object(go, "activate", G_CALLBACK(on_go_to_step), clock, G_CONNECT_DEFAULT);
    g_action_map_add_action(window, G_ACTION(go));

    g_signal_connect_object(clock, "changed", G_CALLBACK(update_actions), window, G_CONNECT_DEFAULT);
    g_signal_connect_object(clock, "notice", G_CALLBACK(carom_document_notify_user), document,
                            G_CONNECT_SWAPPED);
    update_actions(clock, window);
}
