/* Makes the world of a scene. */
#include "simulation/run/build.h"

#include "scene/poses.h"
#include "simulation/run/descriptor.h"

/* NO_BODY unless `like` has this very object as a body. An edit leaves objects in their slots. */
static BodyIndex find_same_body(const Binding *like, const Object *object, SceneSlot slot)
{
    if (like == NULL || object_start(object) == NULL)
        return NO_BODY;
    if (scene_object_in(like->scene, slot) != object)
        slot = scene_slot_of(like->scene, object->id);
    return scene_object_in(like->scene, slot) == object ? binding_index_in(like, slot) : NO_BODY;
}

World *build_world(Binding *binding, const Binding *like, const World *like_world)
{
    Scene *scene = binding->scene;
    scene_resolve(scene);
    IndexList passes[PASS_COUNT] = {0};
    for (int position = 0; position < scene_count(scene); position++) {
        const Object *object = scene_object(scene, position);
        if (run_descriptor(object)->put != NULL && !is_left_out(binding, scene_slot_at(scene, position))) {
            IndexList *pass = &passes[run_descriptor(object)->pass(object)];
            list_push(pass, scene_slot_at(scene, position));
        }
    }

    World *world = world_new(&scene_world(scene)->world);
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        for (int i = 0; i < passes[pass].count; i++) {
            SceneSlot slot = passes[pass].items[i];
            const Object *object = scene_object_in(scene, slot);
            int index = find_same_body(like, object, slot);
            if (index != NO_BODY)
                index = world_repeat_body(world, like_world, index, *object_start(object));
            if (index == NO_BODY)
                index = run_descriptor(object)->put(world, NEW_INDEX, object, binding);
            if (index != NO_INDEX)
                binding_bind(binding, slot, (Place){run_descriptor(object)->numbering, index});
        }
        list_free(&passes[pass]);
    }
    world_refresh_contacts(world);
    return world;
}
