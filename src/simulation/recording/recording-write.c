/* Writes a recording, by playing its run once more for the hashes and poses. */
#include "config.h"

#include "simulation/recording/recording-format.h"

#include "formats/carom/version.h"
#include "formats/files/scene-file.h"
#include "formats/io/file.h"
#include "simulation/acts/transcript.h"
#include "simulation/timeline/timeline-private.h"

#include <glib/gi18n-lib.h>
#include <inttypes.h>

/* Damage costs the rest of its block, and a seek along the poses decodes from the start of one. */
enum {
    BLOCK_STEPS = 60,
    BLOCK_BYTES = 4 * 1000 * 1000,
};

typedef struct {
    GByteArray *file;
    size_t log_bytes;
    Cursor *cursor;
    guint written_entries;
    int last_step;
    Scene *edited; /* the starting scene after the edits written so far */
    int version;   /* of the scene format, that they and it need */
    GHashTable *pictures;
    GList *picture_files; /* sorted, so that one run gives one file */
} Writer;

static bool refuse_size(GError **error)
{
    g_set_error_literal(error, RECORDING_ERROR, RECORDING_ERROR_LIMIT,
                        _("The run is too long or too large for a recording. Go back to an earlier frame and "
                          "make a change there, or start again from a later one."));
    return false;
}

static bool put_chunk(Writer *writer, const char *tag, const void *plain, size_t size, GError **error)
{
    if (size > MAX_CHUNK_BYTES)
        return refuse_size(error);
    packed_append(writer->file, tag, plain, size);
    return writer->file->len <= MAX_RECORDING_BYTES || refuse_size(error);
}

static bool put_json(Writer *writer, const char *tag, const json_t *json, GError **error)
{
    g_autofree char *text = json_text_line(json);
    writer->log_bytes += strlen(text);
    if (writer->log_bytes > MAX_LOG_BYTES)
        return refuse_size(error);
    return put_chunk(writer, tag, text, strlen(text), error);
}

static bool put_head(Writer *writer, const Timeline *timeline, GError **error)
{
    json_t *bookmarks = json_array();
    g_autoptr(json_t) head = json_pack("{ss si so}", "engine", PACKAGE_VERSION, "steps", writer->last_step,
                                       "bookmarks", bookmarks);
    int count;
    const Bookmark *list = timeline_bookmarks(timeline, &count);
    for (int i = 0; i < MIN(count, MAX_BOOKMARKS) && list[i].step <= writer->last_step; i++)
        json_array_append_new(bookmarks, json_pack("{si ss}", "step", list[i].step, "name", list[i].name));

    StepRange loop;
    if (timeline_loop(timeline, &loop))
        json_object_set_new(head, "loop", json_pack("[ii]", loop.first, loop.last));
    if (writer->picture_files != NULL)
        json_object_set_new(head, "pictures", json_array());
    for (const GList *file = writer->picture_files; file != NULL; file = file->next)
        json_array_append_new(json_object_get(head, "pictures"), json_string(file->data));
    return put_json(writer, TAG_HEAD, head, error);
}

static void append_input(Writer *writer, json_t *inputs, int step, const Input *input)
{
    json_array_append_new(inputs, input_to_json(step, input));
    if (input->kind != INPUT_EDIT)
        return;
    /* An edit that the scene refuses changes nothing in a replay either. */
    edit_apply(input->edit, writer->edited, NULL);
    writer->version = MAX(writer->version, edit_format_version(input->edit, writer->edited));
}

/* Those not written yet, up to the cursor's step. Amendments become plain edits. */
static json_t *list_inputs(Writer *writer)
{
    const Branch *branch = writer->cursor->branch;
    json_t *inputs = json_array();
    cursor_settle(writer->cursor);
    while (writer->written_entries < writer->cursor->progress.entries) {
        const Entry *entry = branch_entry(branch, writer->written_entries++);
        append_input(writer, inputs, entry->step, &entry->input);

        g_autoptr(Edit) amendments =
            entry->input.kind == INPUT_EDIT ? branch_dup_amendments(branch, entry->amendments) : NULL;
        if (amendments != NULL)
            append_input(writer, inputs, entry->step, &(Input){INPUT_EDIT, .edit = amendments});
    }
    return inputs;
}

static GStrv list_breaks(const Cursor *cursor)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    if (branch_is_on_track(cursor->branch, cursor_position(cursor))) {
        g_strv_builder_addv(ids, (const char **)track_reader_broken(cursor->reader));
        return g_strv_builder_end(ids);
    }
    int count;
    const WorldEvent *events = world_events(cursor->simulation->world, &count);
    for (int i = 0; i < count; i++) {
        if (events[i].kind == EVENT_JOINT_BROKE)
            g_strv_builder_add(ids, simulation_joint_object(cursor->simulation, events[i].joint)->id);
    }
    return g_strv_builder_end(ids);
}

static json_t *describe_step(const Cursor *cursor)
{
    const StepSummary *summary = branch_summary(cursor->branch, cursor_position(cursor));
    g_autofree char *hash = g_strdup_printf("%016" PRIx64, simulation_hash(cursor->simulation));
    char activity[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(activity, sizeof activity, "%.3g", summary->activity);
    return json_pack("[sif]", hash, summary->marks & MARKS_IN_FILES, g_ascii_strtod(activity, NULL));
}

/* Returns the step's transcript, or NULL. */
static json_t *advance_noting_changes(Cursor *cursor)
{
    cursor_settle(cursor);
    Binding *before = binding_ref(cursor->simulation->binding);
    cursor_advance(cursor, true);
    json_t *transcript = transcript_of_step(before, cursor->simulation);
    binding_unref(before);
    return transcript;
}

static bool put_block(Writer *writer, GCancellable *cancellable, GError **error)
{
    Cursor *cursor = writer->cursor;
    g_autoptr(TrackWriter) poses = track_writer_new(cursor->simulation);
    const GByteArray *bytes = track_writer_bytes(poses);
    json_t *steps = json_array();
    g_autoptr(json_t) log = json_pack("{si so}", "after", cursor_position(cursor), "steps", steps);

    while (cursor_position(cursor) < writer->last_step && json_array_size(steps) < BLOCK_STEPS &&
           bytes->len < BLOCK_BYTES) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return false;
        g_autoptr(json_t) changes = advance_noting_changes(cursor);
        g_auto(GStrv) broken = list_breaks(cursor);
        json_array_append_new(steps, describe_step(cursor));
        track_writer_append(poses, cursor->simulation, (const char *const *)broken, changes);
    }
    json_object_set_new(log, "inputs", list_inputs(writer));
    return put_json(writer, TAG_LOG, log, error) &&
           put_chunk(writer, TAG_POSES, bytes->data, bytes->len, error);
}

/* They come last, so that damage to one costs none of the run. */
static bool put_pictures(Writer *writer, GError **error)
{
    size_t total = 0;
    for (const GList *file = writer->picture_files; file != NULL; file = file->next) {
        gsize size;
        const void *data = g_bytes_get_data(g_hash_table_lookup(writer->pictures, file->data), &size);
        total += size;
        if (total > MAX_CARRIED_BYTES) {
            g_set_error_literal(
                error, RECORDING_ERROR, RECORDING_ERROR_LIMIT,
                _("The scene’s images are too large for a recording. Use fewer or smaller ones."));
            return false;
        }
        if (!put_chunk(writer, TAG_PICTURE, data, size, error))
            return false;
    }
    return true;
}

static int last_recorded_step(const Timeline *timeline)
{
    int step = timeline_end(timeline);
    while ((timeline_summaries(timeline)[step].marks & MARK_RECORDED) == 0)
        step--;
    return step;
}

/* `start` is the starting scene as the file is to have it. */
static GBytes *write_recording(const Timeline *timeline, const Scene *start, GCancellable *cancellable,
                               GError **error)
{
    g_autoptr(Branch) branch = branch_copy(timeline_branch(timeline));
    g_autoptr(Cursor) cursor = cursor_new(branch, timeline->shown->threads);
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_autoptr(GHashTable) pictures = recording_gather_pictures(branch, start);
    g_autoptr(GList) picture_files = g_list_sort(g_hash_table_get_keys(pictures), (GCompareFunc)strcmp);
    g_autoptr(Scene) edited = scene_copy(start);
    Writer writer = {.file = file,
                     .edited = edited,
                     .version = scene_format_version(start),
                     .cursor = cursor,
                     .last_step = last_recorded_step(timeline),
                     .pictures = pictures,
                     .picture_files = picture_files};
    if (writer.last_step > MAX_RECORDING_STEPS) {
        refuse_size(error);
        return NULL;
    }
    branch_set_budget(branch, 0);
    cursor_approach(cursor, 0, true);

    g_autofree char *scene = scene_write(start);
    g_byte_array_append(file, (const guint8 *)RECORDING_SIGNATURE, SIGNATURE_SIZE);
    g_byte_array_set_size(file, SIGNATURE_SIZE + sizeof(guint32));
    if (!put_head(&writer, timeline, error) || !put_chunk(&writer, TAG_SCENE, scene, strlen(scene), error))
        return NULL;
    do {
        if (!put_block(&writer, cancellable, error))
            return NULL;
    } while (cursor_position(cursor) < writer.last_step);
    guint32 version = GUINT32_TO_LE(writer.version);
    memcpy(file->data + SIGNATURE_SIZE, &version, sizeof version);
    return put_pictures(&writer, error) ? g_byte_array_free_to_bytes(g_steal_pointer(&file)) : NULL;
}

GBytes *recording_write(const Timeline *timeline, GCancellable *cancellable, GError **error)
{
    return write_recording(timeline, timeline_start_scene(timeline), cancellable, error);
}

bool recording_save(const Timeline *timeline, const char *path, GCancellable *cancellable, GError **error)
{
    g_autoptr(Scene) start = scene_copy_for_file(timeline_start_scene(timeline), path);
    g_autoptr(GBytes) bytes = write_recording(timeline, start, cancellable, error);
    return bytes != NULL && file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
