/* How objects name one another, and changes that keep those names whole. Lists of ids end with NULL. */
#pragma once

#include "scene/property.h"
#include "scene/scene.h"

/* The ids that an object names, as in a joint's ends or a plot's values; "world" is left out. */
GStrv object_dup_references(const Object *object);

/* The SceneSlot of each object that names the id, rising. The id need not be in the scene. Only a scene's
 * first call reads all its objects. */
GArray *scene_list_referrers(Scene *scene, const char *id);

/* Whether every id that the object names is in the scene and of the right sort. `culprit`, if given,
 * receives the row at fault. */
bool scene_check_references(const Scene *scene, const Object *object, const Property **culprit,
                            GError **error);

/* Checks every object's values and references. The message starts with the object's id. */
bool scene_check(const Scene *scene, GError **error);

/* Renames an object and every reference to it. */
bool scene_rename(Scene *scene, const char *id, const char *new_id, GError **error);

/* Points every reference to `id` at `new_id` instead, as when bodies are glued. What then makes no
 * sense, such as a joint between the two, is removed. */
void scene_redirect(Scene *scene, const char *id, const char *new_id);

/* The same for one object that is not yet shared, and a table from ids of `scene` to new ones. */
void object_redirect(Object *object, const Scene *scene, GHashTable *new_ids);

/* Whether it makes no sense without any one thing that it names, and is copied with those: a joint, say. */
bool object_is_part_of_named(const Object *object);

/* Also removes what makes no sense without them, such as their joints and images, and takes them out of
 * lists such as a control's targets. An area that followed one stays where it was. */
void scene_remove_with_dependants(Scene *scene, const char *const *ids);

/* These objects, the members of groups among them, and the joints, gases, controls and attachments that name
 * these alone, in the scene's order.
 */
GStrv scene_dup_with_attachments(const Scene *scene, const char *const *ids);

/* A scene for the clipboard: the same, less any that lack something they need, and with its share of any
 * control that has other targets too. */
Scene *scene_extract(const Scene *scene, const char *const *ids);

/* The same for a copy that stays in this scene, whose rules can go on watching what is not copied. */
Scene *scene_extract_in_place(const Scene *scene, const char *const *ids);

/* Appends another scene's objects, with new ids where theirs are taken. Returns their ids, in order. */
GStrv scene_paste(Scene *scene, const Scene *fragment);
