/* Photos stand the way that their cameras say. */
#include "formats/io/picture-file.h"
#include "render/paint/pictures.h"

enum {
    WIDTH = 48,
    HEIGHT = 16,
    MARK = 8,
};

/* Black, with a white square where the stored rows and columns start. */
static GBytes *photo_new(int orientation)
{
    g_autoptr(GdkPixbuf) pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, WIDTH, HEIGHT);
    g_autoptr(GdkPixbuf) mark = gdk_pixbuf_new_subpixbuf(pixels, 0, 0, MARK, MARK);
    gdk_pixbuf_fill(pixels, 0x000000ff);
    gdk_pixbuf_fill(mark, 0xffffffff);
    g_autofree char *plain = NULL;
    gsize size;
    g_assert_true(gdk_pixbuf_save_to_buffer(pixels, &plain, &size, "jpeg", NULL, NULL));

    /* An APP1 segment: a big-endian TIFF header, and a directory whose one entry is tag 0x112. */
    static const char before[] = "\xff\xd8\xff\xe1\0\x22"
                                 "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    GString *file = g_string_new_len(before, sizeof before - 1);
    g_string_append_c(file, (char)orientation);
    g_string_append_len(file, "\0\0\0\0\0\0", 6);
    return g_string_free_to_bytes(g_string_append_len(file, plain + 2, (gssize)size - 2));
}

static bool corner_is_white(cairo_surface_t *picture, bool right, bool bottom)
{
    int width = cairo_image_surface_get_width(picture), height = cairo_image_surface_get_height(picture);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(picture);
    return (pixels[(bottom ? height - 1 : 0) * width + (right ? width - 1 : 0)] & 0xff) > 128;
}

static void test_orientation(void)
{
    for (int orientation = 1; orientation <= 8; orientation++) {
        g_autoptr(GBytes) photo = photo_new(orientation);
        g_autofree char *path = g_strdup_printf("%s/%d.jpg", g_get_user_data_dir(), orientation);
        g_assert_cmpint(g_mkdir_with_parents(g_get_user_data_dir(), 0755), ==, 0);
        g_assert_true(
            g_file_set_contents(path, g_bytes_get_data(photo, NULL), g_bytes_get_size(photo), NULL));
        g_autoptr(Scene) scene = scene_new();
        g_autoptr(cairo_surface_t) picture = picture_load(scene, &(Image){.file = path});
        g_assert_nonnull(picture);
        g_assert_cmpint(cairo_image_surface_get_width(picture), ==, orientation <= 4 ? WIDTH : HEIGHT);

        /* The first stored pixel goes clockwise round the corners, from 1 to 4 and again, transposed, from 5
         * to 8. */
        for (int corner = 0; corner < 4; corner++)
            g_assert_cmpint(corner_is_white(picture, corner == 1 || corner == 2, corner >= 2), ==,
                            corner == (orientation - 1) % 4);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/pictures/orientation", test_orientation);
    return g_test_run();
}
