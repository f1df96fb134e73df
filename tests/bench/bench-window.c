/* The real window: what it costs at rest, how a crowd plays, and how soon it answers in a large scene. It
 * draws without a graphics card, and shares the processor with its X server. */
#include "harness.h"

#include "editor/toolbox.h"

#include <time.h>

enum {
    PILE_BODIES = 4000,
    LARGE_SCENE_OBJECTS = 10000,
    ROUNDS = 9
};

#define SPACING 0.6

static Vec2 place_in_pile(int index, int columns)
{
    int row = index / columns;
    return vec2((index % columns - (columns - 1) / 2.0) * SPACING, 1 + row * SPACING);
}

static void open_pile(Ui *ui, int count, int columns)
{
    static const char *const shapes[] = {"'type': 'circle', 'radius': 0.25",
                                         "'type': 'box', 'size': [0.44, 0.44]",
                                         "'type': 'regular', 'sides': 6, 'size': [0.5, 0.5]"};
    double half = columns * SPACING / 2 + 1;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) json = g_string_new(NULL);
    g_string_printf(json,
                    "{'format': 'carom-scene', 'version': 1, 'world': {'quality': 'fast', 'sleep': false},"
                    "'objects': [{'id': 'bin', 'type': 'body', 'motion': 'static', 'shapes': ["
                    "{'type': 'box', 'size': [%g, 2], 'offset': [0, -1]},"
                    "{'type': 'box', 'size': [2, 60], 'offset': [%g, 30]},"
                    "{'type': 'box', 'size': [2, 60], 'offset': [%g, 30]}]}",
                    2 * half + 4, -half - 1, half + 1);
    for (int i = 0; i < count; i++) {
        Vec2 place = place_in_pile(i, columns);
        g_string_append_printf(json,
                               ",{'id': 'b%d', 'type': 'body', 'position': [%g, %g],"
                               "'shapes': [{%s, 'kinetic_friction': 0.6}]}",
                               i, place.x + g_rand_double_range(random, -0.04, 0.04), place.y, shapes[i % 3]);
    }
    g_string_append(json, "]}");
    ui_open_text(ui, json->str);
}

typedef struct {
    double seconds, processor_seconds;
    int frames, steps, wakeups;
} Usage;

static void on_time_up(gpointer data)
{
    *(bool *)data = true;
}

static Usage leave_alone(Ui *ui, unsigned milliseconds)
{
    GdkFrameClock *frames = gtk_widget_get_frame_clock(GTK_WIDGET(ui->window));
    const Timeline *timeline = carom_document_get_timeline(ui->document);
    gint64 first_frame = gdk_frame_clock_get_frame_counter(frames);
    int first_step = timeline_position(timeline);
    clock_t processor = clock();
    g_autoptr(GTimer) timer = g_timer_new();

    Usage usage = {0};
    bool time_is_up = false;
    g_timeout_add_once(milliseconds, on_time_up, &time_is_up);
    for (g_main_context_iteration(NULL, TRUE); !time_is_up; g_main_context_iteration(NULL, TRUE))
        usage.wakeups++;

    usage.seconds = g_timer_elapsed(timer, NULL);
    usage.processor_seconds = (double)(clock() - processor) / CLOCKS_PER_SEC;
    usage.frames = (int)(gdk_frame_clock_get_frame_counter(frames) - first_frame);
    usage.steps = timeline_position(timeline) - first_step;
    return usage;
}

static void measure_rest(Ui *ui, const char *state)
{
    leave_alone(ui, 4000);
    Usage usage = leave_alone(ui, 3000);
    g_print("%-8s %.2f%% of a core, %d frames and %d wake-ups in %.0f s\n", state,
            100 * usage.processor_seconds / usage.seconds, usage.frames, usage.wakeups, usage.seconds);
}

static void bench_idle(Ui *ui)
{
    measure_rest(ui, "idle");
}

static void bench_pile(Ui *ui)
{
    open_pile(ui, PILE_BODIES, 64);
    ui_key(ui, "F12");
    ui_key(ui, "p");
    Usage usage = leave_alone(ui, 5000);
    ui_screenshot(ui, "pile");
    ui_key(ui, "p");
    g_print("pile     %.2f× real time at %.1f frames a second, on %.0f%% of a core\n",
            usage.steps / 60.0 / usage.seconds, usage.frames / usage.seconds,
            100 * usage.processor_seconds / usage.seconds);
    measure_rest(ui, "paused");
}

typedef enum {
    RESPONSE_HOVER,
    RESPONSE_SELECT,
    RESPONSE_EDIT,
    RESPONSE_UNDO,
    RESPONSE_COUNT,
} Response;

/* Each time runs from the event until a frame has been drawn after it. */
static void time_responses(Ui *ui, Vec2 point, double seconds[RESPONSE_COUNT])
{
    g_autoptr(GTimer) timer = g_timer_new();
    ui_move_to(ui, point);
    seconds[RESPONSE_HOVER] = g_timer_elapsed(timer, NULL);
    g_assert_nonnull(carom_toolbox_get_hovered(carom_document_get_toolbox(ui->document)));

    g_timer_start(timer);
    ui_press(ui, GDK_BUTTON_PRIMARY);
    seconds[RESPONSE_SELECT] = g_timer_elapsed(timer, NULL);
    ui_release(ui, GDK_BUTTON_PRIMARY);
    g_assert_cmpint(carom_document_count_selected(ui->document), ==, 1);

    ui_click_widget(ui, ui_find_of_type(ui, "Restitution", GTK_TYPE_EDITABLE), vec2(0.25, 0.5));
    ui_key(ui, "<Control>a");
    ui_type(ui, "0.5");
    g_timer_start(timer);
    ui_key(ui, "Return");
    seconds[RESPONSE_EDIT] = g_timer_elapsed(timer, NULL);
    g_assert_nonnull(carom_document_get_undo_name(ui->document));

    g_timer_start(timer);
    ui_key(ui, "<Control>z");
    seconds[RESPONSE_UNDO] = g_timer_elapsed(timer, NULL);
    g_assert_null(carom_document_get_undo_name(ui->document));
    ui_key(ui, "Escape");
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void bench_responses(Ui *ui)
{
    static const char *const names[RESPONSE_COUNT] = {"hover", "select", "edit", "undo"};
    const int columns = 110;
    double rounds[RESPONSE_COUNT][ROUNDS];
    open_pile(ui, LARGE_SCENE_OBJECTS, columns);
    for (int round = 0; round < ROUNDS; round++) {
        double seconds[RESPONSE_COUNT];
        time_responses(ui, place_in_pile(1000 + 777 * round, columns), seconds);
        for (Response response = 0; response < RESPONSE_COUNT; response++)
            rounds[response][round] = seconds[response];
    }
    for (Response response = 0; response < RESPONSE_COUNT; response++) {
        qsort(rounds[response], ROUNDS, sizeof(double), compare_doubles);
        g_print("%-8s %.0f ms (median of %d, from %.0f to %.0f) among %d objects\n", names[response],
                1000 * rounds[response][ROUNDS / 2], ROUNDS, 1000 * rounds[response][0],
                1000 * rounds[response][ROUNDS - 1], LARGE_SCENE_OBJECTS);
    }
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    ui_test_add("/idle", bench_idle);
    ui_test_add("/pile", bench_pile);
    ui_test_add("/responses", bench_responses);
    return ui_run();
}
