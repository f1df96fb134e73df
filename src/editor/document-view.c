/* The document's camera: fitting, and following an object. */
#include "editor/document-private.h"
#include "editor/objects.h"
#include "editor/tool.h"
#include "render/extent.h"

const Camera *carom_document_get_camera(CaromDocument *self)
{
    return &self->camera;
}

void carom_document_set_camera(CaromDocument *self, const Camera *camera)
{
    if (camera_equal(camera, &self->camera))
        return;
    Camera before = self->camera;
    self->camera = *camera;
    toolbox_camera_moved(self->toolbox, &before);
    carom_document_queue_redraw(self);
}

Overlays *carom_document_get_overlays(CaromDocument *self)
{
    return &self->overlays;
}

static void fit(CaromDocument *self, Aabb box)
{
    Camera camera = self->camera;
    camera_fit(&camera, box);
    carom_document_set_camera(self, &camera);
}

void carom_document_fit_scene(CaromDocument *self)
{
    fit(self, shown_scene_bounds(carom_document_get_simulation(self)));
}

void carom_document_fit_selection(CaromDocument *self)
{
    Aabb box = bounds_of(carom_document_get_simulation(self), carom_document_get_selection(self));
    if (!aabb_is_empty(box))
        fit(self, box);
}

static bool find_followed(CaromDocument *self, Vec2 *point)
{
    const Simulation *picture = timeline_picture(carom_document_get_timeline(self));
    BodyIndex body = self->followed ? simulation_find_body(picture, self->followed) : NO_BODY;
    if (body == NO_BODY)
        return false;
    *point = world_body_center(simulation_world(picture), body);
    return isfinite(point->x) && isfinite(point->y);
}

/* By as much as the object moved, rather than onto it, so that the user can still pan. */
void document_keep_following(CaromDocument *self)
{
    /* A camera that chased what is being placed would pull it away from the pointer without end. */
    bool placing = carom_toolbox_is_busy(self->toolbox) && !carom_clock_get_playing(self->clock);
    Vec2 point;
    if (!find_followed(self, &point))
        return;
    Camera camera = self->camera;
    camera.center = vec2_add(camera.center, vec2_sub(point, self->followed_at));
    self->followed_at = point;
    if (!placing)
        carom_document_set_camera(self, &camera);
}

void carom_document_follow(CaromDocument *self, const char *id)
{
    if (g_strcmp0(id, self->followed) == 0)
        return;
    g_free(self->followed);
    self->followed = g_strdup(id);
    self->followed_at = self->camera.center;
    document_keep_following(self);
    g_object_notify(G_OBJECT(self), "followed");
}

const char *carom_document_get_followed(CaromDocument *self)
{
    return self->followed;
}
