/* carom-cli info: what a scene holds. */
#include "config.h"

#include "cli/commands/command.h"
#include "cli/io/input.h"
#include "cli/io/options.h"
#include "cli/io/output.h"
#include "render/objects/extent.h"
#include "simulation/run/motion.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static gboolean as_json;

static const GOptionEntry entries[] = {
    {OPTION_FLAG("json", &as_json, N_("Print JSON"))},
    G_OPTION_ENTRY_NULL,
};

static json_t *count_types(const Scene *scene)
{
    json_t *counts = json_object();
    for (int i = 0; i < scene_count(scene); i++) {
        const char *type = object_type(scene_object(scene, i));
        json_object_set_new(counts, type,
                            json_integer(json_integer_value(json_object_get(counts, type)) + 1));
    }
    return counts;
}

/* From each key to the ids of its controls. */
static json_t *list_keys(const Scene *scene)
{
    json_t *keys = json_object();
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (!object_as_control(object) || !object->control.key)
            continue;
        if (!json_object_get(keys, object->control.key))
            json_object_set_new(keys, object->control.key, json_array());
        json_array_append_new(json_object_get(keys, object->control.key), json_string(object->id));
    }
    return keys;
}

typedef struct {
    Aabb bounds;
    double mass; /* of dynamic bodies and particles */
} Extent;

static Extent measure(const Scene *scene)
{
    g_autoptr(Simulation) simulation = simulation_new(scene);
    const World *world = simulation_world(simulation);
    Extent extent = {AABB_EMPTY, 0};
    for (BodyIndex body = 0; body < world_body_count(world); body++) {
        extent.bounds =
            aabb_union(extent.bounds, shown_bounds(simulation, simulation_body_object(simulation, body)));
        extent.mass += body_is_dynamic(simulation, body) ? world_body_mass(world, body).mass : 0;
    }
    return extent;
}

static void print_json(const InputFile *file)
{
    Extent extent = measure(file->scene);
    Aabb box = extent.bounds;
    json_t *bounds = aabb_is_empty(box)
                         ? json_null()
                         : json_pack("[[ff][ff]]", box.low.x, box.low.y, box.high.x, box.high.y);
    json_t *info =
        json_pack("{si so so sf so}", "objects", scene_count(file->scene), "counts", count_types(file->scene),
                  "bounds", bounds, "mass", extent.mass, "keys", list_keys(file->scene));
    if (file->recording)
        json_object_set_new(info, "steps", json_integer(timeline_end(file->recording)));
    output_json(info);
}

static void print_text(const InputFile *file)
{
    const char *name;
    json_t *value;
    printf(_("Objects: %d\n"), scene_count(file->scene));
    g_autoptr(json_t) counts = count_types(file->scene);
    json_object_foreach (counts, name, value)
        printf("  %s: %d\n", name, (int)json_integer_value(value));

    Extent extent = measure(file->scene);
    if (!aabb_is_empty(extent.bounds))
        printf(_("Bounds: x from %g to %g m, y from %g to %g m\n"), extent.bounds.low.x, extent.bounds.high.x,
               extent.bounds.low.y, extent.bounds.high.y);
    printf(_("Mass: %g kg\n"), extent.mass);

    g_autoptr(json_t) keys = list_keys(file->scene);
    printf(_("Keys: %d\n"), (int)json_object_size(keys));
    json_object_foreach (keys, name, value) {
        printf("  %s:", name);
        for (size_t i = 0; i < json_array_size(value); i++)
            printf("%s %s", i > 0 ? "," : "", json_string_value(json_array_get(value, i)));
        output_end_line();
    }
    if (file->recording)
        printf(_("Recorded steps: %d\n"), timeline_end(file->recording));
}

static bool info(char **arguments, GError **error)
{
    g_auto(InputFile) file = {0};
    if (!input_file_open(&file, arguments[0], error))
        return false;
    input_file_print_warnings(&file);
    if (as_json)
        print_json(&file);
    else
        print_text(&file);
    return true;
}

const Command info_command = {
    .name = "info",
    .arguments = N_("SCENE"),
    .summary = N_("Show a scene’s counts, bounds, mass and keys"),
    .examples = "carom-cli info throw.carom\n"
                "carom-cli info --json throw.carom\n",
    .options = entries,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .run = info,
};
