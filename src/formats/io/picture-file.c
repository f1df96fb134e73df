/* The files that a scene's images name. */
#include "formats/io/picture-file.h"

#include "formats/io/file.h"

char *picture_file_path(const Scene *scene, const char *file)
{
    g_autofree char *folder = g_canonicalize_filename(scene_folder(scene) ? scene_folder(scene) : ".", NULL);
    return g_canonicalize_filename(file, folder);
}

GBytes *picture_file_read(const Scene *scene, const char *file)
{
    GBytes *carried = scene_carried_picture(scene, file);
    if (carried)
        return g_bytes_ref(carried);
    g_autofree char *path = picture_file_path(scene, file);
    g_autoptr(GBytes) contents =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, MAX_PICTURE_FILE_BYTES, NULL) : NULL;
    return contents && picture_file_type(contents) ? g_steal_pointer(&contents) : NULL;
}

const char *picture_file_type(GBytes *contents)
{
    static const struct {
        const char *signature, *type;
    } types[] = {{"\x89PNG", "png"}, {"\xff\xd8\xff", "jpeg"}, {"GIF8", "gif"}, {"BM", "bmp"}};
    gsize size;
    const char *data = g_bytes_get_data(contents, &size);
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        size_t length = strlen(types[i].signature);
        if (size >= length && memcmp(data, types[i].signature, length) == 0)
            return types[i].type;
    }
    return NULL;
}
