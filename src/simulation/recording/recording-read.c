/* Reads a recording, block by block, for as long as it is sound. */
#include "config.h"

#include "simulation/recording/recording-format.h"

#include "formats/carom/version.h"
#include "formats/files/scene-file.h"
#include "formats/io/file.h"
#include "scene/path.h"
#include "simulation/timeline/timeline-private.h"

#include <float.h>
#include <glib/gi18n-lib.h>

G_DEFINE_QUARK(carom_recording_error, recording_error)

typedef enum {
    FAULT_NONE,
    FAULT_CUT_SHORT,
    FAULT_CORRUPT,
    FAULT_TOO_LARGE,
} Fault;

typedef struct {
    GBytes *file;
    const char *name;
    size_t offset;
    size_t chunk_offset; /* where the last chunk that was tried begins */
    size_t log_bytes;
    Fault fault;
    Branch *branch;
    Object *world; /* the settings as the log has left them */
} Reader;

bool recording_has_signature(const void *data, size_t size)
{
    return size >= SIGNATURE_SIZE && memcmp(data, RECORDING_SIGNATURE, SIGNATURE_SIZE) == 0;
}

bool recording_is_file(const char *path)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file != NULL &&
           recording_has_signature(g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
}

static bool fail(Reader *reader, Fault fault)
{
    if (reader->fault == FAULT_NONE)
        reader->fault = fault;
    return false;
}

static bool get_chunk(Reader *reader, const char *tag, Packed *packed)
{
    reader->chunk_offset = reader->offset;
    ChunkState state = packed_read(reader->file, &reader->offset, tag, packed);
    if (state != CHUNK_SOUND)
        return fail(reader, state == CHUNK_CUT_SHORT ? FAULT_CUT_SHORT : FAULT_CORRUPT);
    if (packed->plain_size <= MAX_CHUNK_BYTES)
        return true;
    g_bytes_unref(packed->bytes);
    return fail(reader, FAULT_TOO_LARGE);
}

static GBytes *get_plain(Reader *reader, const char *tag)
{
    Packed packed;
    if (!get_chunk(reader, tag, &packed))
        return NULL;
    GBytes *plain = packed_inflate(packed);
    g_bytes_unref(packed.bytes);
    if (plain == NULL)
        fail(reader, FAULT_CORRUPT);
    return plain;
}

static json_t *get_json(Reader *reader, const char *tag)
{
    g_autoptr(GBytes) text = get_plain(reader, tag);
    if (text == NULL)
        return NULL;
    reader->log_bytes += g_bytes_get_size(text);
    if (reader->log_bytes > MAX_LOG_BYTES) {
        fail(reader, FAULT_TOO_LARGE);
        return NULL;
    }
    return json_text_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), NULL, NULL);
}

/* Blocks */

static bool add_step(Branch *branch, json_t *json)
{
    const char *text;
    int marks;
    double activity;
    guint64 hash;
    if (json_unpack(json, "[siF]", &text, &marks, &activity) != 0 ||
        !g_ascii_string_to_unsigned(text, 16, 0, G_MAXUINT64, &hash, NULL))
        return false;

    StepSummary summary = {(float)CLAMP(activity, 0, FLT_MAX), MARK_RECORDED | (marks & MARKS_IN_FILES)};
    g_array_append_val(branch->summaries, summary);
    track_append_hash(branch->track, hash);
    return true;
}

/* The ruler needs the time of steps that have not been played yet. */
static void follow_rate(Reader *reader, int step, const Edit *edit)
{
    for (int i = 0; i < edit_count(edit); i++) {
        const Operation *operation = edit_operation(edit, i);
        if (operation->kind == OPERATION_SET && g_str_equal(operation->id, WORLD_ID))
            object_set(reader->world, operation->key, operation->after, NULL);
    }
    branch_set_rate(reader->branch, step, reader->world->world.rate);
}

static bool add_input(Reader *reader, json_t *json, int earliest)
{
    Branch *branch = reader->branch;
    int step;
    Input input;
    g_autoptr(Edit) edit = NULL;
    if (branch->log->len > 0)
        earliest = MAX(earliest, branch_entry(branch, branch->log->len - 1)->step);
    if (!input_from_json(json, &step, &input, &edit) || step < earliest || step > branch_end(branch))
        return false;

    branch_log(branch, step, &input);
    if (edit != NULL)
        follow_rate(reader, step, edit);
    return true;
}

static bool add_log(Reader *reader, json_t *log, int last_step)
{
    int after;
    json_t *steps, *inputs;
    if (json_unpack(log, "{si so so}", "after", &after, "steps", &steps, "inputs", &inputs) != 0 ||
        after != branch_end(reader->branch) || json_array_size(steps) > (size_t)(last_step - after))
        return false;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        if (!add_step(reader->branch, json_array_get(steps, i)))
            return false;
    }
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        if (!add_input(reader, json_array_get(inputs, i), after > 0 ? after + 1 : 0))
            return false;
    }
    return true;
}

/* Adds all of a block to the branch, or none of it. */
static bool read_block(Reader *reader, int last_step)
{
    Branch *branch = reader->branch;
    guint entries = branch->log->len;
    g_autoptr(json_t) log = get_json(reader, TAG_LOG);
    Packed poses;
    if (log == NULL || !add_log(reader, log, last_step) || !get_chunk(reader, TAG_POSES, &poses)) {
        branch_truncate(branch, branch->track_end, entries);
        return fail(reader, FAULT_CORRUPT);
    }
    branch->track_end = branch_end(branch);
    track_append_block(branch->track, branch->track_end, poses);
    g_bytes_unref(poses.bytes);
    return true;
}

static bool read_blocks(Reader *reader, int last_step)
{
    do {
        if (!read_block(reader, last_step))
            return false;
    } while (branch_end(reader->branch) < last_step);
    return true;
}

/* Keeps those before any damage. */
static bool read_pictures(Reader *reader, const json_t *files)
{
    g_autoptr(GHashTable) pictures =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    size_t total = 0;
    for (size_t i = 0; i < json_array_size(files) && reader->fault == FAULT_NONE; i++) {
        const char *file = json_string_value(json_array_get(files, i));
        g_autoptr(GBytes) contents = file != NULL ? get_plain(reader, TAG_PICTURE) : NULL;
        total += contents != NULL ? g_bytes_get_size(contents) : 0;
        if (contents != NULL && total <= MAX_CARRIED_BYTES)
            g_hash_table_insert(pictures, g_strdup(file), g_steal_pointer(&contents));
        else
            fail(reader, contents != NULL ? FAULT_TOO_LARGE : FAULT_CORRUPT);
    }
    scene_carry_pictures(reader->branch->start, pictures);
    return reader->fault == FAULT_NONE;
}

static void expect_end(Reader *reader)
{
    reader->chunk_offset = reader->offset;
    if (reader->offset < g_bytes_get_size(reader->file))
        fail(reader, FAULT_CORRUPT);
}

/* The whole */

static void report_fault(const Reader *reader, GError **error)
{
    g_autofree char *place = g_strdup_printf("%zu", reader->chunk_offset);
    g_autofree char *cause = reader->fault == FAULT_CUT_SHORT ? g_strdup(_("The recording is cut short."))
                             : reader->fault == FAULT_CORRUPT
                                 ? g_strdup_printf(_("The recording is damaged after byte %s."), place)
                                 : g_strdup(_("The recording is larger than Carom can open."));
    g_autofree char *outcome = reader->branch != NULL
                                   ? g_strdup_printf(_("It plays up to step %d."), branch_end(reader->branch))
                                   : g_strdup(_("None of it can be played."));
    g_set_error(error, RECORDING_ERROR,
                reader->fault == FAULT_TOO_LARGE ? RECORDING_ERROR_LIMIT : RECORDING_ERROR_DAMAGED,
                "%s: %s %s", reader->name, cause, outcome);
}

static bool read_version(Reader *reader, GError **error)
{
    gsize size;
    const char *data = g_bytes_get_data(reader->file, &size);
    guint32 version;
    if (!recording_has_signature(data, size) || size < SIGNATURE_SIZE + sizeof version) {
        g_set_error(error, RECORDING_ERROR, RECORDING_ERROR_FORMAT, _("%s: This is not a Carom recording."),
                    reader->name);
        return false;
    }
    memcpy(&version, data + SIGNATURE_SIZE, sizeof version);
    version = GUINT32_FROM_LE(version);
    if (version < FIRST_FORMAT_VERSION || version > LATEST_FORMAT_VERSION) {
        g_set_error(
            error, RECORDING_ERROR, RECORDING_ERROR_VERSION,
            _("%s: The recording is in version %u of the format, and this Carom reads up to version %d. "
              "Update Carom to open it."),
            reader->name, version, LATEST_FORMAT_VERSION);
        return false;
    }
    reader->offset = SIGNATURE_SIZE + sizeof version;
    return true;
}

static json_t *read_head(Reader *reader, int *last_step)
{
    g_autoptr(json_t) head = get_json(reader, TAG_HEAD);
    json_int_t steps;
    if (head == NULL || json_unpack(head, "{sI}", "steps", &steps) != 0 || steps < 0) {
        fail(reader, FAULT_CORRUPT);
        return NULL;
    }
    if (steps > MAX_RECORDING_STEPS || json_array_size(json_object_get(head, "bookmarks")) > MAX_BOOKMARKS) {
        fail(reader, FAULT_TOO_LARGE);
        return NULL;
    }
    *last_step = (int)steps;
    return g_steal_pointer(&head);
}

static void apply_head(Timeline *timeline, json_t *head)
{
    const json_t *bookmarks = json_object_get(head, "bookmarks");
    for (size_t i = 0; i < json_array_size(bookmarks); i++) {
        int step;
        const char *name;
        if (json_unpack(json_array_get(bookmarks, i), "{si ss}", "step", &step, "name", &name) == 0 &&
            step >= 0 && step <= timeline_end(timeline))
            timeline_set_bookmark(timeline, step, name);
    }
    StepRange loop;
    if (json_unpack(head, "{s[ii]}", "loop", &loop.first, &loop.last) == 0 && loop.first >= 0)
        timeline_set_loop(timeline, &(StepRange){loop.first, MIN(loop.last, timeline_end(timeline))});
}

Timeline *recording_read(GBytes *bytes, const char *path, GError **damage, GError **error)
{
    g_autofree char *name = g_filename_display_name(path), *folder = file_folder(path);
    Reader reader = {.file = bytes, .name = name};
    if (!read_version(&reader, error))
        return NULL;
    int last_step = 0;
    g_autoptr(json_t) head = read_head(&reader, &last_step);
    g_autoptr(GBytes) text = head != NULL ? get_plain(&reader, TAG_SCENE) : NULL;
    if (text == NULL) {
        report_fault(&reader, error);
        return NULL;
    }
    g_autoptr(Scene) scene = scene_read(text, name, NULL, error);
    if (scene == NULL)
        return NULL;
    scene_set_folder(scene, folder);

    g_autoptr(Branch) branch = reader.branch = branch_new(scene);
    g_autoptr(Object) world = reader.world = object_copy(scene_world(scene));
    branch->track = track_new();
    if (read_blocks(&reader, last_step) && read_pictures(&reader, json_object_get(head, "pictures")))
        expect_end(&reader);
    if (reader.fault != FAULT_NONE)
        report_fault(&reader, damage);

    Timeline *timeline = timeline_new_for_branch(branch);
    apply_head(timeline, head);
    return timeline;
}

Timeline *recording_load(const char *path, GError **damage, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, MAX_RECORDING_BYTES, error);
    return bytes != NULL ? recording_read(bytes, path, damage, error) : NULL;
}
