/* Finds the pictures that a recording must carry to look the same wherever it is opened. */
#include "simulation/recording/recording-format.h"

#include "formats/io/picture-file.h"

static void add_picture(GHashTable *pictures, const Scene *scene, const char *file, const char *written_file)
{
    GBytes *contents = g_hash_table_contains(pictures, written_file) ? NULL : picture_file_read(scene, file);
    if (contents != NULL)
        g_hash_table_insert(pictures, g_strdup(written_file), contents);
}

/* NULL unless the operation brings in a picture. */
static const char *file_of(const Operation *operation)
{
    if (operation->kind == OPERATION_ADD && operation->object->class == OBJECT_IMAGE)
        return operation->object->image.file;
    if (operation->kind == OPERATION_SET && operation->type == PROPERTY_FILE && operation->after != NULL)
        return g_variant_get_string(operation->after, NULL);
    return NULL;
}

static void add_pictures_of_edit(GHashTable *pictures, const Scene *scene, const Edit *edit)
{
    for (int i = 0; edit != NULL && i < edit_count(edit); i++) {
        const char *file = file_of(edit_operation(edit, i));
        if (file != NULL)
            add_picture(pictures, scene, file, file);
    }
}

GHashTable *recording_gather_pictures(const Branch *branch, const Scene *written)
{
    GHashTable *pictures =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    for (int i = 0; i < scene_count(written); i++) {
        if (scene_object(written, i)->class == OBJECT_IMAGE)
            add_picture(pictures, branch->start, scene_object(branch->start, i)->image.file,
                        scene_object(written, i)->image.file);
    }
    for (guint i = 0; i < branch->log->len; i++) {
        const Entry *entry = branch_entry(branch, i);
        g_autoptr(Edit) amendments =
            entry->input.edit != NULL ? branch_dup_amendments(branch, entry->amendments) : NULL;
        add_pictures_of_edit(pictures, branch->start, entry->input.edit);
        add_pictures_of_edit(pictures, branch->start, amendments);
    }
    return pictures;
}
