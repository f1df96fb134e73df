/* Scenes and pictures for the tests of the renderer. */
#include "fixtures.h"

#include "formats/files/scene-file.h"

Scene *scene_of(const char *objects)
{
    char *text = g_strdup_printf("{'format': 'carom-scene', 'version': 1, 'objects': [%s]}", objects);
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_strdelimit(text, "'", '"'), strlen(text));
    g_autoptr(GError) error = NULL;
    Scene *scene = scene_read(bytes, "test", NULL, &error);
    g_assert_no_error(error);
    return scene;
}

Scene *scene_of_everything(void)
{
    g_autoptr(GError) error = NULL;
    Scene *scene =
        scene_load(g_test_get_filename(G_TEST_DIST, "render", "everything.carom", NULL), NULL, &error);
    g_assert_no_error(error);
    return scene;
}

cairo_surface_t *picture_of(Renderer *renderer, const Frame *frame, Camera camera, Layers layers)
{
    g_autoptr(Renderer) fresh = renderer_new();
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, camera.width, camera.height);
    Painter painter = {cairo_create(picture), camera, theme_make(false, false)};
    renderer_draw(renderer != NULL ? renderer : fresh, &painter, frame, &(RenderOptions){layers});
    g_assert_cmpint(cairo_status(painter.cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(painter.cr);
    return picture;
}

uint32_t pixel_at(cairo_surface_t *picture, Vec2 pixel)
{
    const uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(picture);
    return pixels[(int)pixel.y * cairo_image_surface_get_width(picture) + (int)pixel.x] & 0xffffff;
}

int count_differences(cairo_surface_t *a, cairo_surface_t *b, int tolerance)
{
    const unsigned char *first = cairo_image_surface_get_data(a), *second = cairo_image_surface_get_data(b);
    int size = cairo_image_surface_get_stride(a) * cairo_image_surface_get_height(a), count = 0;
    if (memcmp(first, second, size) == 0)
        return 0;
    for (int i = 0; i < size; i += 4)
        count += ABS(first[i] - second[i]) > tolerance || ABS(first[i + 1] - second[i + 1]) > tolerance ||
                 ABS(first[i + 2] - second[i + 2]) > tolerance;
    return count;
}
