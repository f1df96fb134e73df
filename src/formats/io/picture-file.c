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

/* A size of zero makes the loader stop before it allocates the pixels. */
static void refuse_large(GdkPixbufLoader *loader, int width, int height, gpointer data)
{
    bool *refused = data;
    *refused = width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE;
    if (*refused)
        gdk_pixbuf_loader_set_size(loader, 0, 0);
}

GdkPixbuf *picture_file_decode(const Scene *scene, const char *file)
{
    g_autoptr(GBytes) contents = picture_file_read(scene, file);
    const char *type = contents ? picture_file_type(contents) : NULL;
    g_autoptr(GdkPixbufLoader) loader = type ? gdk_pixbuf_loader_new_with_type(type, NULL) : NULL;
    if (!loader)
        return NULL;
    bool refused = false;
    g_signal_connect(loader, "size-prepared", G_CALLBACK(refuse_large), &refused);
    bool written = gdk_pixbuf_loader_write_bytes(loader, contents, NULL);
    bool closed = gdk_pixbuf_loader_close(loader, NULL);
    GdkPixbuf *pixbuf = written && closed && !refused ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
    return pixbuf ? g_object_ref(pixbuf) : NULL;
}
