/* carom-cli diff: how two scenes differ, and where two recordings part. */
#include "config.h"

#include "cli/commands/command.h"
#include "cli/io/input.h"
#include "cli/io/options.h"
#include "cli/io/output.h"
#include "formats/carom/value-json.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

/* A diff driver's arguments; see GIT_EXTERNAL_DIFF in git(1). An unmerged path comes alone, and the last two
 * come only with a rename or a copy. */
enum {
    GIT_PATH,
    GIT_OLD_FILE,
    GIT_OLD_HASH,
    GIT_OLD_MODE,
    GIT_NEW_FILE,
    GIT_NEW_HASH,
    GIT_NEW_MODE,
    GIT_NEW_PATH,
    GIT_HEADER,
    GIT_MOST_ARGUMENTS,
};

static struct {
    gboolean json, git;
} options;

static const GOptionEntry entries[] = {
    {OPTION_FLAG("json", &options.json, N_("Print JSON"))},
    {OPTION_FLAG("git", &options.git, N_("Act as a diff driver for git"))},
    G_OPTION_ENTRY_NULL,
};

static json_t *side_to_json(const Scene *scene, const Operation *operation, GVariant *value)
{
    Path path;
    const Object *object = scene_find(scene, operation->id);
    if (!object || !path_resolve_in(object, operation->key, &path, NULL))
        return json_null();
    return value_to_json(path_type(&path), value);
}

static json_t *change_to_json(const Scene *a, const Scene *b, const Operation *operation)
{
    switch (operation->kind) {
    case OPERATION_ADD:
    case OPERATION_REMOVE:
        return json_pack("{ss ss ss}", "change", operation->kind == OPERATION_ADD ? "added" : "removed", "id",
                         operation->id, "type", object_type(operation->object));
    case OPERATION_RENAME:
        return json_pack("{ss ss ss}", "change", "renamed", "id", operation->id, "after",
                         g_variant_get_string(operation->after, NULL));
    case OPERATION_REORDER:
        return json_pack("{ss}", "change", "reordered");
    case OPERATION_SET:
        return json_pack("{ss ss ss so so}", "change", "set", "id", operation->id, "key", operation->key,
                         "before", side_to_json(a, operation, operation->before), "after",
                         side_to_json(b, operation, operation->after));
    }
    g_assert_not_reached();
}

static void print_change(const Scene *a, const Scene *b, const Operation *operation)
{
    switch (operation->kind) {
    case OPERATION_ADD:
    case OPERATION_REMOVE:
        printf("%c %s (%s)", operation->kind == OPERATION_ADD ? '+' : '-', operation->id,
               object_type(operation->object));
        break;
    case OPERATION_RENAME:
        printf("~ %s -> %s", operation->id, g_variant_get_string(operation->after, NULL));
        break;
    case OPERATION_REORDER:
        printf("~ %s", _("the order of objects"));
        break;
    case OPERATION_SET: {
        g_autoptr(json_t) change = change_to_json(a, b, operation);
        g_autofree char *before = json_text_line(json_object_get(change, "before"));
        g_autofree char *after = json_text_line(json_object_get(change, "after"));
        printf("~ %s.%s: %s -> %s", operation->id, operation->key, before, after);
        break;
    }
    }
    output_end_line();
}

typedef struct {
    int step; /* -1 if the runs never part */
    double time;
    char *id; /* NULL if one run only ends sooner, or no single object shows it */
} Parting;

static char *find_parted_object(const Simulation *a, const Simulation *b)
{
    g_autoptr(Scene) frame_a = simulation_dup_frame_scene(a);
    g_autoptr(Scene) frame_b = simulation_dup_frame_scene(b);
    g_autoptr(Edit) edit = edit_between("", frame_a, frame_b);
    for (int i = 0; i < edit_count(edit); i++) {
        const Operation *operation = edit_operation(edit, i);
        if (operation->id && (operation->kind != OPERATION_SET || operation->effect == EFFECT_STATE))
            return g_strdup(operation->id);
    }
    return NULL;
}

/* The hash is of motion alone, and a score may part while that does not. */
static const char *find_parted_variable(const Simulation *a, const Simulation *b)
{
    const Scene *scene = simulation_scene(a);
    for (int i = 0; simulation_has_acted(a) && simulation_step_number(a) > 0 && i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        const Variable *other = object_as_variable(object)
                                    ? object_as_variable(scene_find(simulation_scene(b), object->id))
                                    : NULL;
        if (other && other->value != object->variable.value)
            return object->id;
    }
    return NULL;
}

static Parting find_parting(Timeline *a, Timeline *b)
{
    int end = MIN(timeline_end(a), timeline_end(b));
    for (int step = 0; step <= end; step++) {
        timeline_seek(a, step);
        timeline_seek(b, step);
        const Simulation *shown_a = timeline_simulation(a), *shown_b = timeline_simulation(b);
        if (simulation_hash(shown_a) != simulation_hash(shown_b))
            return (Parting){step, simulation_time(shown_a), find_parted_object(shown_a, shown_b)};
        const char *variable = find_parted_variable(shown_a, shown_b);
        if (variable)
            return (Parting){step, simulation_time(shown_a), g_strdup(variable)};
        output_progress(step, end);
    }
    return (Parting){.step = -1};
}

static void print_runs(const InputFile *a, const InputFile *b, Parting parting)
{
    int end_a = timeline_end(a->recording), end_b = timeline_end(b->recording);
    if (parting.id)
        printf(_("The runs part at step %d (%g s), at “%s”\n"), parting.step, parting.time, parting.id);
    else if (parting.step >= 0)
        printf(_("The runs part at step %d (%g s)\n"), parting.step, parting.time);
    if (end_a != end_b)
        printf(_("One run ends at step %d and the other at step %d\n"), end_a, end_b);
}

static void add_runs(json_t *report, const InputFile *a, const InputFile *b, Parting parting)
{
    json_t *place = parting.step < 0 ? json_null()
                                     : json_pack("{si sf ss?}", "step", parting.step, "time", parting.time,
                                                 "id", parting.id);
    json_object_update_new(report, json_pack("{so s[ii]}", "parting", place, "steps",
                                             timeline_end(a->recording), timeline_end(b->recording)));
}

/* Returns whether they are the same. */
static bool report_differences(const InputFile *a, const InputFile *b)
{
    g_autoptr(Edit) edit = edit_between("", a->scene, b->scene);
    bool runs = a->recording && b->recording;
    Parting parting = runs ? find_parting(a->recording, b->recording) : (Parting){.step = -1};
    bool same = edit_count(edit) == 0 && parting.step < 0 &&
                (!runs || timeline_end(a->recording) == timeline_end(b->recording));

    output_clear_progress();
    if (options.json) {
        json_t *changes = json_array();
        for (int i = 0; i < edit_count(edit); i++)
            json_array_append_new(changes, change_to_json(a->scene, b->scene, edit_operation(edit, i)));
        json_t *report = json_pack("{sb so}", "same", same, "changes", changes);
        if (runs)
            add_runs(report, a, b, parting);
        output_json(report);
    } else {
        for (int i = 0; i < edit_count(edit); i++)
            print_change(a->scene, b->scene, edit_operation(edit, i));
        if (runs)
            print_runs(a, b, parting);
    }
    g_free(parting.id);
    return same;
}

/* `name` stands for the file in messages. /dev/null is the side on which a file does not exist. */
static bool open_side(InputFile *file, const char *path, const char *name, GError **error)
{
    if (g_str_equal(path, "/dev/null")) {
        file->scene = scene_new();
        return true;
    }
    g_autoptr(GBytes) bytes = input_read(path, error);
    if (!bytes || !input_file_parse(file, bytes, name, error))
        return false;
    input_file_print_warnings(file);
    return true;
}

static bool is_git_mode(const char *word)
{
    return g_regex_match_simple("^([0-7]{6}|\\.)$", word, G_REGEX_RAW, 0);
}

/* git appends its arguments to the configured line as they are, and a path may start with a dash. */
static int count_git_arguments(char **line)
{
    int length = (int)g_strv_length(line), option = 0;
    while (option < length && !g_str_equal(line[option], "--git"))
        option++;
    int after = length - option - 1;
    for (int count = GIT_NEW_PATH; count <= MIN(after, GIT_MOST_ARGUMENTS); count++)
        if (is_git_mode(line[length - count + GIT_OLD_MODE]) &&
            is_git_mode(line[length - count + GIT_NEW_MODE]))
            return count;
    return after > 0 && g_getenv("GIT_DIFF_PATH_TOTAL") ? 1 : 0;
}

static void print_git_header(char **arguments, int count)
{
    printf("diff --carom %s", arguments[GIT_PATH]);
    if (count > GIT_NEW_PATH)
        printf(" %s", arguments[GIT_NEW_PATH]);
    output_end_line();
    const char *old_mode = arguments[GIT_OLD_MODE], *new_mode = arguments[GIT_NEW_MODE];
    if (*old_mode != '.' && *new_mode != '.' && !g_str_equal(old_mode, new_mode))
        printf("old mode %s\nnew mode %s\n", old_mode, new_mode);
    g_auto(GStrv) lines = g_strsplit(count > GIT_HEADER ? arguments[GIT_HEADER] : "", "\n", -1);
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, "rename ") || g_str_has_prefix(*line, "copy "))
            puts(*line);
}

/* git's temporary file means nothing to the reader, so messages name the side as git would. */
static bool open_git_side(InputFile *file, const char *path, const char *side, const char *shown_path)
{
    g_autofree char *name = g_strconcat(side, shown_path, NULL);
    g_autoptr(GError) error = NULL;
    if (open_side(file, is_standard_stream(path) ? "./-" : path, name, &error))
        return true;
    printf("! %s\n", error->message);
    return false;
}

/* git takes any status but 0 for a failure of the driver, and stops. So faults are part of the report. */
static void diff_for_git(char **arguments, int count)
{
    if (count == 1) {
        printf(_("* Unmerged path %s\n"), arguments[GIT_PATH]);
        return;
    }
    print_git_header(arguments, count);
    g_auto(InputFile) a = {0};
    g_auto(InputFile) b = {0};
    bool old_opened = open_git_side(&a, arguments[GIT_OLD_FILE], "a/", arguments[GIT_PATH]);
    bool new_opened = open_git_side(&b, arguments[GIT_NEW_FILE], "b/",
                                    arguments[count > GIT_NEW_PATH ? GIT_NEW_PATH : GIT_PATH]);
    if (old_opened && new_opened)
        report_differences(&a, &b);
    else
        printf("! %s\n", _("The scenes cannot be compared. Give git --no-ext-diff to compare their text."));
}

static bool diff(char **arguments, GError **error)
{
    int count = (int)g_strv_length(arguments);
    if (options.git ? count != 1 && count <= GIT_NEW_MODE : count != 2)
        return usage_error(error, _("Give two files, or --git and the arguments that git passes"));
    if (options.git) {
        diff_for_git(arguments, count);
        return true;
    }
    g_auto(InputFile) a = {0};
    g_auto(InputFile) b = {0};
    return open_side(&a, arguments[0], arguments[0], error) &&
           open_side(&b, arguments[1], arguments[1], error) && report_differences(&a, &b);
}

const Command diff_command = {
    .name = "diff",
    .arguments = N_("A B"),
    .summary = N_("Show how two scenes differ, or where two recordings part"),
    .examples = "carom-cli set throw.carom ball.radius=0.3 -o - | carom-cli diff throw.carom -\n",
    .options = entries,
    .most_arguments = ANY_NUMBER,
    .count_passed = count_git_arguments,
    .run = diff,
};
