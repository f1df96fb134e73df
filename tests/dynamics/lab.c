/* Building and reading small experiments. */
#include "lab.h"

#include "formats/carom/value-json.h"
#include "formats/files/scene-file.h"
#include "simulation/values/value.h"
#include "tests/rounds.h"

struct Lab {
    GString *text;
    GStringChunk *strings;
    Simulation *simulation;
};

static const char *keep(Lab *lab, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);

static const char *keep(Lab *lab, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return g_string_chunk_insert(lab->strings, text);
}

/* Declares `text`. */
#define FORMAT_TEXT(lab, format)                     \
    va_list arguments;                               \
    va_start(arguments, format);                     \
    const char *text = keep(lab, format, arguments); \
    va_end(arguments)

static const char *comma_before(const char *members)
{
    return *members != '\0' ? ", " : "";
}

Lab *lab_new(const char *world_format, ...)
{
    Lab *lab = g_new(Lab, 1);
    *lab = (Lab){g_string_new(NULL), g_string_chunk_new(4096)};
    FORMAT_TEXT(lab, world_format);
    g_string_printf(lab->text, "{'format': 'carom-scene', 'version': 2, 'world': {%s}, 'objects': [\n", text);
    return lab;
}

void lab_free(Lab *lab)
{
    g_clear_pointer(&lab->simulation, simulation_free);
    g_string_chunk_free(lab->strings);
    g_string_free(lab->text, TRUE);
    g_free(lab);
}

const char *lab_text(Lab *lab, const char *format, ...)
{
    FORMAT_TEXT(lab, format);
    return text;
}

void lab_add(Lab *lab, const char *type, const char *id, const char *format, ...)
{
    FORMAT_TEXT(lab, format);
    g_string_append_printf(lab->text, "%s{'id': '%s', 'type': '%s'%s%s}",
                           g_str_has_suffix(lab->text->str, "}") ? ",\n" : "", id, type, comma_before(text),
                           text);
}

void lab_add_body(Lab *lab, const char *id, Vec2 position, const char *shape, const char *format, ...)
{
    FORMAT_TEXT(lab, format);
    lab_add(lab, "body", id, "'position': [%.17g, %.17g], 'shapes': [{%s}]%s%s", position.x, position.y,
            shape, comma_before(text), text);
}

const char *lab_circle(Lab *lab, double radius, const char *material)
{
    return lab_text(lab, "'type': 'circle', 'radius': %.17g%s%s", radius, comma_before(material), material);
}

const char *lab_box(Lab *lab, double width, double height, const char *material)
{
    return lab_text(lab, "'type': 'box', 'size': [%.17g, %.17g]%s%s", width, height, comma_before(material),
                    material);
}

void lab_add_floor(Lab *lab, const char *material)
{
    lab_add_body(lab, "floor", vec2(0, -0.5), lab_box(lab, 400, 1, material), "'motion': 'static'");
}

Simulation *lab_simulation(Lab *lab)
{
    if (lab->simulation == NULL) {
        g_strdelimit(g_string_append(lab->text, "]}")->str, "'", '"');
        if (g_getenv("CAROM_SHOW_SCENES") != NULL)
            g_printerr("%s\n", lab->text->str);
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) bytes = g_bytes_new(lab->text->str, lab->text->len);
        g_auto(LoadReport) report = {0};
        g_autoptr(Scene) scene = scene_read(bytes, "lab", &report, &error);
        g_assert_no_error(error);
        g_assert_cmpstr(report.warnings != NULL ? report.warnings[0] : NULL, ==, NULL);
        lab->simulation = simulation_new(scene);
    }
    return lab->simulation;
}

const World *lab_world(Lab *lab)
{
    return simulation_world(lab_simulation(lab));
}

bool lab_step(Lab *lab, double until)
{
    if (simulation_time(lab_simulation(lab)) >= until * (1 - 1e-12))
        return false;
    simulation_step(lab->simulation);
    world_validate(simulation_world(lab->simulation));
    g_autoptr(GError) error = NULL;
    simulation_check_finite(lab->simulation, &error);
    g_assert_no_error(error);
    return true;
}

void lab_run(Lab *lab, double until)
{
    while (lab_step(lab, until)) {
    }
}

const char *lab_run_to_fault(Lab *lab, double until)
{
    g_autoptr(GError) error = NULL;
    while (simulation_check_finite(lab_simulation(lab), &error) && simulation_time(lab->simulation) < until)
        simulation_step(lab->simulation);
    return lab_text(lab, "%s", error != NULL ? error->message : "");
}

void lab_set(Lab *lab, const char *name, const char *text)
{
    LiveEdit edit = simulation_begin_edit(lab_simulation(lab));
    g_autoptr(GError) error = NULL;
    scene_set_text(edit.scene, name, text, &error);
    g_assert_no_error(error);
    simulation_end_edit(lab->simulation, edit);
}

void lab_press(Lab *lab, const char *key, bool down)
{
    simulation_apply(lab_simulation(lab), &(Input){down ? INPUT_KEY_DOWN : INPUT_KEY_UP, key});
}

double lab_read(Lab *lab, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Value) value = value_new(simulation_scene(lab_simulation(lab)), name, &error);
    g_assert_no_error(error);
    return value_read(value, lab->simulation);
}

static Kinematics kinematics_of(Lab *lab, const char *id)
{
    return world_body_kinematics(lab_world(lab), simulation_find_body(lab_simulation(lab), id));
}

Vec2 lab_position(Lab *lab, const char *id)
{
    return kinematics_of(lab, id).position;
}

Vec2 lab_velocity(Lab *lab, const char *id)
{
    return kinematics_of(lab, id).velocity;
}

int lab_count_events(Lab *lab, WorldEventKind kind)
{
    int count = 0;
    int matching = 0;
    const WorldEvent *events = world_events(lab_world(lab), &count);
    for (int i = 0; i < count; i++)
        matching += events[i].kind == kind;
    return matching;
}

bool lab_is_exact(Lab *lab)
{
    for (BodyIndex body = 0; body < world_body_count(lab_world(lab)); body++)
        if (world_body_accuracy(lab_world(lab), body).error > 1)
            return false;
    return true;
}

typedef struct {
    Sweep sweep;
    int rounds;
} SweepTest;

/* `-m thorough` runs twenty times as many rounds. */
static void run_sweep(gconstpointer data)
{
    const SweepTest *test = data;
    for (int round = 0; round < test_rounds(test->rounds); round++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(g_test_get_path()) + (guint32)round);
        test->sweep(random);
    }
}

void lab_add_sweep(const char *path, Sweep sweep, int rounds)
{
    g_test_add_data_func_full(path, g_memdup2(&(SweepTest){sweep, rounds}, sizeof(SweepTest)), run_sweep,
                              g_free);
}
