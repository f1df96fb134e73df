/* The actions that make and change plots, meters and dials. */
#include "config.h"

#include "app/plot-actions.h"

#include "app/export-job.h"
#include "app/window.h"
#include "scene/path.h"
#include "simulation/value.h"

#include <glib/gi18n-lib.h>

/* Where new meters and dials are stacked, in pixels from the canvas's top right. */
#define CARD_COLUMN 215.0
#define CARD_TOP 64.0
#define CARD_PITCH 58.0

static CaromDocument *document_of(gpointer window)
{
    return carom_window_get_document(CAROM_WINDOW(window));
}

static void commit(CaromDocument *document, Scene *draft, const char *name)
{
    g_autoptr(GError) error = NULL;
    if (!carom_document_commit(document, draft, name, NULL, &error))
        carom_document_notify_user(document, error->message);
}

static Object *add_object(Scene *draft, const char *type)
{
    g_autofree char *id = scene_unique_id(draft, type);
    scene_add(draft, object_new(type, id));
    return scene_alter(draft, id);
}

static bool shows(const Object *object, const char *name)
{
    return object->class == OBJECT_PLOT && g_strv_contains((const char *const *)object->plot.values, name);
}

static void toggle_value(Plot *plot, const char *name)
{
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    for (char **value = plot->values; *value != NULL; value++)
        if (!g_str_equal(*value, name))
            g_strv_builder_add(values, *value);
    if (!g_strv_contains((const char *const *)plot->values, name))
        g_strv_builder_add(values, name);
    GStrv before = plot->values;
    plot->values = g_strv_builder_end(values);
    g_strfreev(before);
}

/* A plot goes with its last series. */
static void toggle_series(CaromDocument *document, Scene *draft, const char *id, const char *name)
{
    Object *plot = scene_alter(draft, id);
    toggle_value(&plot->plot, name);
    bool added = shows(plot, name);
    g_autofree char *emptied = plot->plot.values[0] == NULL ? g_strdup(id) : NULL;
    scene_remove(draft, (const char *const[]){emptied, NULL});
    commit(document, draft, added ? _("Plot a Value") : _("Remove from Plot"));
}

static bool have_one_unit(const Scene *scene, const char *a, const char *b)
{
    g_autoptr(Value) first = value_new(scene, a, NULL);
    g_autoptr(Value) second = value_new(scene, b, NULL);
    return first != NULL && second != NULL && g_str_equal(value_unit(first), value_unit(second));
}

static const Object *find_plot_for(const Scene *scene, const char *name)
{
    const Object *suitable = NULL;
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (object->class != OBJECT_PLOT || object->hidden || object->plot.against != NULL)
            continue;
        if (shows(object, name))
            return object;
        if (object->plot.values[0] == NULL || have_one_unit(scene, object->plot.values[0], name))
            suitable = object;
    }
    return suitable;
}

static void on_plot_value(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const char *name = g_variant_get_string(parameter, NULL);
    g_autoptr(Scene) draft = carom_document_draft(document_of(window));
    const Object *plot = find_plot_for(draft, name);
    bool adds = plot == NULL || !shows(plot, name);
    g_autofree char *id = g_strdup(plot != NULL ? plot->id : add_object(draft, "plot")->id);
    toggle_series(document_of(window), draft, id, name);
    if (adds)
        g_action_group_change_action_state(window, "show-plots", g_variant_new_boolean(TRUE));
}

/* Reads (ID, TEXT). NULL when the plot is not in the scene. */
static const Object *find_plot(const Scene *scene, GVariant *parameter, const char **text)
{
    const char *id;
    g_variant_get(parameter, "(&s&s)", &id, text);
    const Object *plot = scene_find(scene, id);
    return plot != NULL && plot->class == OBJECT_PLOT ? plot : NULL;
}

static void on_toggle_series(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const char *name;
    g_autoptr(Scene) draft = carom_document_draft(document_of(window));
    const Object *plot = find_plot(draft, parameter, &name);
    g_autofree char *id = plot != NULL ? g_strdup(plot->id) : NULL;
    if (id != NULL)
        toggle_series(document_of(window), draft, id, name);
}

/* The value on the horizontal axis changes places with a series, so that none is lost. */
static void on_plot_against(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const char *name;
    g_autoptr(Scene) draft = carom_document_draft(document_of(window));
    const Object *found = find_plot(draft, parameter, &name);
    if (found == NULL)
        return;
    Object *object = scene_alter(draft, found->id);
    Plot *plot = &object->plot;
    if (plot->against != NULL && !shows(object, plot->against))
        toggle_value(plot, plot->against);
    if (shows(object, name) && plot->values[1] != NULL)
        toggle_value(plot, name);
    g_free(plot->against);
    plot->against = *name != '\0' ? g_strdup(name) : NULL;
    commit(document_of(window), draft, _("Change Axis"));
}

static void on_export_plot(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const char *extension;
    const Object *plot = find_plot(carom_document_get_scene(document_of(window)), parameter, &extension);
    if (plot != NULL)
        export_job_start_plot(window, document_of(window), plot, extension);
}

static void on_delete_plot(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(Scene) draft = carom_document_draft(document_of(window));
    scene_remove(draft, (const char *const[]){g_variant_get_string(parameter, NULL), NULL});
    commit(document_of(window), draft, _("Delete Plot"));
}

static Vec2 next_card_position(CaromDocument *document, const Scene *scene)
{
    const Camera *camera = carom_document_get_camera(document);
    int cards = 0, rows = MAX((int)((camera->height - CARD_TOP) / CARD_PITCH), 1);
    for (int i = 0; i < scene_count(scene); i++)
        cards +=
            scene_object(scene, i)->class == OBJECT_METER || scene_object(scene, i)->class == OBJECT_DIAL;
    return camera_to_world(camera,
                           vec2(MAX(camera->width - CARD_COLUMN, 0), CARD_TOP + cards % rows * CARD_PITCH));
}

static void on_add_meter(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(Scene) draft = carom_document_draft(document_of(window));
    Vec2 position = next_card_position(document_of(window), draft);
    Meter *meter = &add_object(draft, "meter")->meter;
    meter->position = position;
    g_free(meter->value);
    meter->value = g_variant_dup_string(parameter, NULL);
    commit(document_of(window), draft, _("Add Meter"));
}

/* The property's usual range, or else one about its present value. */
static void choose_range(const Scene *scene, Dial *dial)
{
    Path path;
    double value = 0;
    if (!path_resolve(scene, dial->value, &path, NULL))
        return;
    path_get_number(&path, &value);
    const Property *property = path.property;
    double reach = value != 0 ? 2 * fabs(value) : 10;
    bool usual = property->slider_low < property->slider_high;
    dial->low = usual ? MIN(property->slider_low, value) : MAX(-reach, property->minimum);
    dial->high = usual ? MAX(property->slider_high, value) : MIN(reach, property->maximum);
    if (!usual && property->minimum > 0)
        dial->low = MAX(dial->low, dial->high / 100);
}

static void on_add_dial(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(Scene) draft = carom_document_draft(document_of(window));
    Vec2 position = next_card_position(document_of(window), draft);
    Dial *dial = &add_object(draft, "dial")->dial;
    dial->position = position;
    g_free(dial->value);
    dial->value = g_variant_dup_string(parameter, NULL);
    choose_range(draft, dial);
    commit(document_of(window), draft, _("Add Slider"));
}

void plot_actions_add(GtkApplicationWindow *window)
{
    static const GActionEntry entries[] = {
        {"plot-value", on_plot_value, "s"},
        {"toggle-series", on_toggle_series, "(ss)"},
        {"plot-against", on_plot_against, "(ss)"},
        {"export-plot", on_export_plot, "(ss)"},
        {"delete-plot", on_delete_plot, "s"},
        {"add-meter", on_add_meter, "s"},
        {"add-dial", on_add_dial, "s"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), window);
}
