/* Finds the pictures that a recording must carry to look the same wherever it is opened. */
#include "simulation/recording/recording-format.h"

#include "formats/io/picture-file.h"
#include "scene/property.h"

static void add_picture(GHashTable *pictures, const Scene *scene, GVariant *file, GVariant *written_file)
{
    const char *name = g_variant_get_string(written_file, NULL);
    if (g_hash_table_contains(pictures, name))
        return;
    GBytes *contents = picture_file_read(scene, g_variant_get_string(file, NULL));
    if (contents != NULL)
        g_hash_table_insert(pictures, g_strdup(name), contents);
}

/* The file that the object shows, or NULL. */
static GVariant *dup_file(const Object *object)
{
    for (PropertyList row = object_properties(object); *row != NULL; row++)
        if ((*row)->type == PROPERTY_FILE)
            return property_get(*row, object, 0);
    return NULL;
}

/* NULL unless the operation brings in a picture. */
static GVariant *dup_file_brought(const Operation *operation)
{
    if (operation->kind == OPERATION_ADD)
        return dup_file(operation->object);
    if (operation->kind == OPERATION_SET && operation->type == PROPERTY_FILE && operation->after != NULL)
        return g_variant_ref(operation->after);
    return NULL;
}

static void add_pictures_of_edit(GHashTable *pictures, const Scene *scene, const Edit *edit)
{
    for (int i = 0; edit != NULL && i < edit_count(edit); i++) {
        g_autoptr(GVariant) file = dup_file_brought(edit_operation(edit, i));
        if (file != NULL)
            add_picture(pictures, scene, file, file);
    }
}

GHashTable *recording_gather_pictures(const Branch *branch, const Scene *written)
{
    GHashTable *pictures =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    for (int i = 0; i < scene_count(written); i++) {
        g_autoptr(GVariant) file = dup_file(scene_object(branch->start, i));
        g_autoptr(GVariant) written_file = file != NULL ? dup_file(scene_object(written, i)) : NULL;
        if (written_file != NULL)
            add_picture(pictures, branch->start, file, written_file);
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
