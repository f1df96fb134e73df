/* The selection as the text of a scene file. */
#include "config.h"

#include "editor/commands/clipboard.h"

#include "editor/document/rounding.h"
#include "editor/operations/arrange.h"
#include "editor/operations/build.h"
#include "editor/tools/toolbox.h"
#include "formats/files/scene-file.h"
#include "render/objects/extent.h"
#include "scene/references.h"

#include <glib/gi18n-lib.h>

/* The window that it is pasted into may keep its scene in another folder. */
static void make_paths_absolute(Scene *fragment, const char *folder)
{
    for (int i = 0; i < scene_count(fragment) && folder; i++) {
        const Object *object = scene_object(fragment, i);
        if (object->class != OBJECT_IMAGE || !object->image.file[0])
            continue;
        char *path = g_canonicalize_filename(object->image.file, folder);
        Image *image = &scene_alter(fragment, object->id)->image;
        g_free(image->file);
        image->file = path;
    }
}

char *clipboard_copy(CaromDocument *document)
{
    g_autoptr(Scene) shown = carom_document_draft(document);
    g_autoptr(Scene) fragment = scene_extract(shown, carom_document_get_selection(document));
    make_paths_absolute(fragment, scene_folder(shown));
    return scene_count(fragment) > 0 ? scene_write(fragment) : NULL;
}

char *clipboard_cut(CaromDocument *document)
{
    carom_document_cancel_tool(document);
    char *text = clipboard_copy(document);
    if (text) {
        g_autoptr(Scene) draft = carom_document_draft(document);
        scene_remove_with_dependants(draft, carom_document_get_selection(document));
        build_commit(document, draft, _("Cut"));
    }
    return text;
}

static Vec2 find_paste_shift(CaromDocument *document, const Scene *fragment)
{
    const Camera *camera = carom_document_get_camera(document);
    g_autoptr(Simulation) frame = simulation_new(fragment);
    Aabb box = shown_scene_bounds(frame);
    Vec2 target;
    bool pointing = carom_toolbox_get_pointer(carom_document_get_toolbox(document), &target);
    if (aabb_is_empty(box) || (!pointing && aabb_overlaps(box, camera_view(camera, 0))))
        return vec2(0, 0);
    return vec2_round_to_resolution(vec2_sub(pointing ? target : camera->center, aabb_center(box)),
                                    1 / camera->scale);
}

bool clipboard_paste(CaromDocument *document, const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(Scene) fragment = scene_read(bytes, _("Clipboard"), NULL, error);
    if (!fragment)
        return false;
    carom_document_cancel_tool(document);
    g_autoptr(Scene) draft = carom_document_draft(document);
    arrange_add_copy(draft, fragment, find_paste_shift(document, fragment));
    build_commit(document, draft, _("Paste"));
    return true;
}
