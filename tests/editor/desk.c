/* A document with no window, and a pointer to work its tools. */
#include "desk.h"

#include "editor/document/document-file.h"
#include "formats/carom/value-json.h"
#include "formats/files/scene-file.h"

static void on_notice(CaromDocument *document, const char *message, gboolean undoable, Desk *desk)
{
    g_free(desk->notice);
    desk->notice = g_strdup(message);
}

static void reset_view(Desk *desk)
{
    carom_document_set_camera(desk->document, &(Camera){.scale = 100, .width = 1000, .height = 800});
}

Desk *desk_new(void)
{
    Desk *desk = g_new0(Desk, 1);
    desk->document = carom_document_new();
    desk->toolbox = carom_document_get_toolbox(desk->document);
    desk->clock = carom_document_get_clock(desk->document);
    g_signal_connect(desk->document, "notice", G_CALLBACK(on_notice), desk);
    reset_view(desk);
    return desk;
}

void desk_free(Desk *desk)
{
    g_signal_handlers_disconnect_by_data(desk->document, desk);
    g_object_unref(desk->document);
    g_free(desk->notice);
    g_free(desk);
}

typedef struct {
    void (*run)(Desk *desk);
} DeskTest;

static void run_test(gconstpointer data)
{
    g_autoptr(Desk) desk = desk_new();
    ((const DeskTest *)data)->run(desk);
}

void desk_test_add(const char *path, void (*test)(Desk *desk))
{
    static DeskTest tests[64];
    static size_t count;
    g_assert(count < G_N_ELEMENTS(tests));
    tests[count] = (DeskTest){test};
    g_test_add_data_func(path, &tests[count++], run_test);
}

void desk_load(Desk *desk, const char *objects)
{
    char *text = g_strdup_printf("{'format': 'carom-scene', 'version': 1, 'objects': [%s]}", objects);
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_strdelimit(text, "'", '"'), strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(Scene) scene = scene_read(bytes, "test", NULL, &error);
    g_assert_no_error(error);
    carom_document_start_over(desk->document, scene);
    reset_view(desk);
}

static Pointer pointer_at(Desk *desk, Vec2 point, int clicks)
{
    desk->time += 0.2;
    return (Pointer){point, desk->modifiers, desk->time, clicks};
}

void desk_press(Desk *desk, Vec2 point)
{
    desk_move(desk, point);
    carom_toolbox_press(desk->toolbox, pointer_at(desk, point, 1));
}

void desk_move(Desk *desk, Vec2 point)
{
    carom_toolbox_move(desk->toolbox, pointer_at(desk, point, 0));
}

void desk_release(Desk *desk, Vec2 point)
{
    carom_toolbox_release(desk->toolbox, pointer_at(desk, point, 1));
}

void desk_click(Desk *desk, Vec2 point)
{
    desk_press(desk, point);
    desk_release(desk, point);
}

void desk_double_click(Desk *desk, Vec2 point)
{
    desk_click(desk, point);
    carom_toolbox_press(desk->toolbox, pointer_at(desk, point, 2));
    desk_release(desk, point);
}

void desk_drag_through(Desk *desk, const Vec2 *points, int count)
{
    desk_press(desk, points[0]);
    for (int i = 1; i < count; i++) {
        desk_move(desk, vec2_lerp(points[i - 1], points[i], 0.5));
        desk_move(desk, points[i]);
    }
    desk_release(desk, points[count - 1]);
}

void desk_drag(Desk *desk, Vec2 from, Vec2 to)
{
    desk_drag_through(desk, (Vec2[]){from, to}, 2);
}

void desk_draw(Desk *desk, ToolId tool, Vec2 from, Vec2 to)
{
    carom_toolbox_set_tool(desk->toolbox, tool);
    desk_drag(desk, from, to);
}

void desk_select(Desk *desk, const char *ids)
{
    g_auto(GStrv) list = g_strsplit(ids, " ", -1);
    carom_document_select(desk->document, (const char *const *)list);
}

bool desk_set(Desk *desk, const char *name, const char *json, const char *gesture)
{
    g_autoptr(Scene) draft = carom_document_draft(desk->document);
    return scene_set_text(draft, name, json, NULL) &&
           carom_document_commit(desk->document, draft, "Set", gesture, NULL);
}

void desk_run(Desk *desk, int steps)
{
    for (int i = 0; i < steps; i++)
        timeline_step(carom_document_get_timeline(desk->document));
}

void desk_seek(Desk *desk, int step)
{
    timeline_seek(carom_document_get_timeline(desk->document), step);
}

int desk_step(Desk *desk)
{
    return timeline_position(carom_document_get_timeline(desk->document));
}

const Object *desk_object(Desk *desk, const char *id)
{
    g_autoptr(GError) error = NULL;
    const Object *object = scene_require(carom_document_get_scene(desk->document), id, &error);
    g_assert_no_error(error);
    return object;
}

int desk_count(Desk *desk)
{
    return scene_count(carom_document_get_scene(desk->document));
}

char *desk_text(Desk *desk)
{
    return scene_write(carom_document_get_scene(desk->document));
}

double desk_value(Desk *desk, const char *name)
{
    const Simulation *frame = carom_document_get_simulation(desk->document);
    g_autoptr(GError) error = NULL;
    g_autoptr(Value) value = value_new(simulation_scene(frame), name, &error);
    g_assert_no_error(error);
    return value_read(value, frame);
}

int desk_paint(Desk *desk)
{
    enum {
        SIZE = 100
    };
    const Camera *camera = carom_document_get_camera(desk->document);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, SIZE, SIZE);
    Painter painter = {cairo_create(surface), *camera, theme_make(false, false)};
    cairo_scale(painter.cr, (double)SIZE / camera->width, (double)SIZE / camera->height);
    carom_toolbox_draw(desk->toolbox, &painter);
    g_assert_cmpint(cairo_status(painter.cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_surface_flush(surface);
    int touched = 0;
    for (int i = 0; i < SIZE * SIZE; i++)
        touched += cairo_image_surface_get_data(surface)[i] != 0;
    cairo_destroy(painter.cr);
    cairo_surface_destroy(surface);
    return touched;
}
