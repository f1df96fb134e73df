/* The files that a scene's images name. */
#include "render/pictures.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>

/* Past this, the pictures read so far are forgotten. */
#define CACHE_BYTES (768 * (size_t)1000 * 1000)

typedef struct {
    cairo_surface_t *surface; /* NULL for a file that is no picture */
    struct timespec changed;
    goffset size;
} Picture;

static GMutex lock;
static GHashTable *pictures; /* by path */
static size_t cached_bytes;

static size_t surface_bytes(cairo_surface_t *surface)
{
    return (size_t)cairo_image_surface_get_stride(surface) * cairo_image_surface_get_height(surface);
}

static void picture_free(gpointer data)
{
    Picture *picture = data;
    if (picture->surface != NULL)
        cached_bytes -= surface_bytes(picture->surface);
    cairo_surface_destroy(picture->surface);
    g_free(picture);
}

static cairo_surface_t *surface_from_pixbuf(GdkPixbuf *pixbuf)
{
    int width = gdk_pixbuf_get_width(pixbuf), height = gdk_pixbuf_get_height(pixbuf);
    int channels = gdk_pixbuf_get_n_channels(pixbuf);
    g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS)
        return NULL;
    uint32_t *to = (uint32_t *)cairo_image_surface_get_data(surface);
    for (int y = 0; y < height; y++) {
        const guint8 *from = gdk_pixbuf_read_pixels(pixbuf) + (ptrdiff_t)y * gdk_pixbuf_get_rowstride(pixbuf);
        for (int x = 0; x < width; x++, from += channels) {
            uint32_t alpha = channels == 4 ? from[3] : 255;
            *to++ = alpha << 24 | from[0] * alpha / 255 << 16 | from[1] * alpha / 255 << 8 |
                    from[2] * alpha / 255;
        }
    }
    cairo_surface_mark_dirty(surface);
    return g_steal_pointer(&surface);
}

/* Only plain bitmaps: an SVG file can name other files. */
static GdkPixbufLoader *loader_for(const char *contents)
{
    static const char *const signatures[][2] = {
        {"\x89PNG", "png"}, {"\xff\xd8\xff", "jpeg"}, {"GIF8", "gif"}, {"BM", "bmp"}};
    for (gsize i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (g_str_has_prefix(contents, signatures[i][0]))
            return gdk_pixbuf_loader_new_with_type(signatures[i][1], NULL);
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

static cairo_surface_t *read_picture(const char *path)
{
    g_autofree char *contents = NULL;
    gsize length;
    if (!g_file_get_contents(path, &contents, &length, NULL))
        return NULL;
    g_autoptr(GdkPixbufLoader) loader = loader_for(contents);
    if (loader == NULL)
        return NULL;
    bool refused = false;
    g_signal_connect(loader, "size-prepared", G_CALLBACK(refuse_large), &refused);
    bool written = gdk_pixbuf_loader_write(loader, (guchar *)contents, length, NULL);
    bool closed = gdk_pixbuf_loader_close(loader, NULL);
    GdkPixbuf *pixbuf = written && closed && !refused ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
    return pixbuf != NULL ? surface_from_pixbuf(pixbuf) : NULL;
}

cairo_surface_t *picture_load(const Scene *scene, const Image *image)
{
    if (image->file == NULL)
        return NULL;
    g_autofree char *folder =
        g_canonicalize_filename(scene_folder(scene) != NULL ? scene_folder(scene) : ".", NULL);
    g_autofree char *path = g_canonicalize_filename(image->file, folder);
    GStatBuf status;
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
        status.st_size > MAX_PICTURE_FILE_BYTES)
        return NULL;

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (pictures == NULL)
        pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, picture_free);
    Picture *picture = g_hash_table_lookup(pictures, path);
    if (picture == NULL || picture->size != status.st_size ||
        picture->changed.tv_sec != status.st_mtim.tv_sec ||
        picture->changed.tv_nsec != status.st_mtim.tv_nsec) {
        if (cached_bytes > CACHE_BYTES)
            g_hash_table_remove_all(pictures);
        picture = g_new(Picture, 1);
        *picture = (Picture){read_picture(path), status.st_mtim, status.st_size};
        cached_bytes += picture->surface != NULL ? surface_bytes(picture->surface) : 0;
        g_hash_table_replace(pictures, g_steal_pointer(&path), picture);
    }
    return cairo_surface_reference(picture->surface);
}
