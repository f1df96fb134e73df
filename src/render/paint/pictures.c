/* The pixels of a scene's images. */
#include "render/paint/pictures.h"

#include <glib/gstdio.h>

#include "formats/io/picture-file.h"

/* Past this, the pictures read so far are forgotten. */
#define CACHE_BYTES (768 * (size_t)1000 * 1000)

typedef struct {
    cairo_surface_t *surface; /* NULL for a file that is no picture */
    GStatBuf status;          /* of a file on disk */
    GBytes *carried;          /* of one that a scene carries: held, since its address is the key */
} Picture;

static GMutex lock;
static GHashTable *pictures; /* by path or address */
static size_t cached_bytes;

static size_t picture_bytes(const Picture *picture)
{
    size_t bytes = picture->carried != NULL ? g_bytes_get_size(picture->carried) : 0;
    if (picture->surface != NULL)
        bytes += (size_t)cairo_image_surface_get_stride(picture->surface) *
                 cairo_image_surface_get_height(picture->surface);
    return bytes;
}

static void picture_free(gpointer data)
{
    Picture *picture = data;
    cached_bytes -= picture_bytes(picture);
    cairo_surface_destroy(picture->surface);
    g_bytes_unref(picture->carried);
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

/* A camera stores its pixels as the sensor lay, and says in EXIF which way is up. */
static cairo_surface_t *read_picture(const Scene *scene, const char *file)
{
    g_autoptr(GdkPixbuf) stored = picture_file_decode(scene, file);
    g_autoptr(GdkPixbuf) upright = stored != NULL ? gdk_pixbuf_apply_embedded_orientation(stored) : NULL;
    return upright != NULL ? surface_from_pixbuf(upright) : NULL;
}

static bool is_unchanged(const GStatBuf *then, const GStatBuf *now)
{
    return then->st_size == now->st_size && then->st_mtim.tv_sec == now->st_mtim.tv_sec &&
           then->st_mtim.tv_nsec == now->st_mtim.tv_nsec;
}

cairo_surface_t *picture_load(const Scene *scene, const Image *image)
{
    GBytes *carried = scene_carried_picture(scene, image->file);
    g_autofree char *key =
        carried != NULL ? g_strdup_printf("%p", (void *)carried) : picture_file_path(scene, image->file);
    GStatBuf status = {0};
    if (carried == NULL && g_stat(key, &status) != 0)
        return NULL;

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (pictures == NULL)
        pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, picture_free);
    Picture *picture = g_hash_table_lookup(pictures, key);
    if (picture == NULL || !is_unchanged(&picture->status, &status)) {
        if (cached_bytes > CACHE_BYTES)
            g_hash_table_remove_all(pictures);
        picture = g_new(Picture, 1);
        *picture = (Picture){read_picture(scene, image->file), status,
                             carried != NULL ? g_bytes_ref(carried) : NULL};
        cached_bytes += picture_bytes(picture);
        g_hash_table_replace(pictures, g_steal_pointer(&key), picture);
    }
    return cairo_surface_reference(picture->surface);
}
