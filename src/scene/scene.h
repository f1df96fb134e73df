/* What the user authored: the world's settings and an ordered list of objects. A copy shares its objects,
 * so it is cheap, and may go to another thread. */
#pragma once

#include "scene/error.h"
#include "scene/mention-index.h"
#include "scene/object.h"

Scene *scene_new(void);
Scene *scene_copy(const Scene *scene);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* Objects are borrowed, and last until the scene changes. The world is not among the counted objects, but
 * is found by its id. Later objects are drawn on top. */
const Object *scene_world(const Scene *scene);
int scene_count(const Scene *scene);
const Object *scene_object(const Scene *scene, int index);

/* NULL, or -1, for a NULL or unknown id. */
const Object *scene_find(const Scene *scene, const char *id);
int scene_index_of(const Scene *scene, const char *id);

/* An object keeps its slot until it is removed, whatever happens to its id and its place in the order. A copy
 * of the scene has the same slots. */
typedef int SceneSlot;

enum {
    NO_SLOT = -1,
    WORLD_SLOT = -2,
};

SceneSlot scene_slot_at(const Scene *scene, int index);
SceneSlot scene_slot_of(const Scene *scene, const char *id);

/* NULL for NO_SLOT, and for one that is free. */
const Object *scene_object_in(const Scene *scene, SceneSlot slot);

/* As scene_find(), with an error that names the nearest id. */
const Object *scene_require(const Scene *scene, const char *id, GError **error);

/* The folder that images' paths start from; NULL in a scene that came from no file. */
const char *scene_folder(const Scene *scene);
void scene_set_folder(Scene *scene, const char *folder);

/* A scene from a recording carries its images' files, which stand in for those on disk. The table, from an
 * image's `file` to GBytes, is shared and must not change. */
GBytes *scene_carried_picture(const Scene *scene, const char *file);
void scene_carry_pictures(Scene *scene, GHashTable *pictures);

/* The file's top-level keys that this version does not know, as the text of a JSON object, or NULL. */
const char *scene_extra(const Scene *scene);
void scene_set_extra(Scene *scene, const char *extra);

/* The functions below build a scene or alter a draft of one, and check nothing: edit_apply() and
 * scene_check() do. Those that take an object take over the caller's reference to it. */

/* Appends an object whose id is free. */
void scene_add(Scene *scene, const Object *object);

/* Inserts objects so that each ends at its index. Indices ascend; one past the end appends. */
void scene_insert(Scene *scene, const Object *const *objects, const int *indices, int count);

/* Replaces the object of the same id, or the world. */
void scene_replace(Scene *scene, const Object *object);

/* Replaces the object at an index with one whose id is the same or free. */
void scene_replace_at(Scene *scene, int index, const Object *object);

/* Replaces an object with a copy, and returns that for the caller to alter (all but its id) before the
 * scene is next copied, compared or searched for referrers. */
Object *scene_alter(Scene *scene, const char *id);

/* Lists of ids end with NULL, and unknown ids in them are passed over. */

/* Removes exactly these; see also scene_remove_with_dependants(). */
void scene_remove(Scene *scene, const char *const *ids);

/* Puts these objects in the order given, within the places that they hold between them. */
void scene_reorder(Scene *scene, const char *const *ids);

/* Changes in place, which can be listed and taken back at their own cost. Each beginning is ended by keeping
 * or undoing, and they nest. */

typedef struct {
    guint writes, moves;
} SceneMark;

typedef struct {
    SceneSlot slot;
    const Object *before; /* NULL if it was added; borrowed until the changes end */
} SceneChange;

SceneMark scene_begin_changes(Scene *scene);
void scene_keep_changes(Scene *scene);
void scene_undo_changes(Scene *scene, SceneMark mark);

/* A SceneChange for each slot whose object is another than at the mark, in the order of their first writes.
 */
GArray *scene_list_changes(const Scene *scene, SceneMark mark);

/* For scene_list_referrers(). It is made at the first call, and a plain copy leaves it behind. */
MentionIndex *scene_mention_index(Scene *scene);
Scene *scene_copy_with_mentions(const Scene *scene);

/* For nesting.h, which works it out when it is first asked, on whichever thread. A change to the groups
 * forgets it. Keeping takes the array, and returns the one that stands. */
const GArray *scene_known_nesting(const Scene *scene);
const GArray *scene_keep_nesting(const Scene *scene, GArray *nesting);

/* Exchanges the contents of two scenes. */
void scene_swap(Scene *a, Scene *b);

/* "box1", "box2"…: the first that is free of `stem` less its trailing digits, with a number. A stem is
 * mended if it is no valid id. Quick when called again and again on one scene. */
char *scene_unique_id(Scene *scene, const char *stem);

/* `wanted` itself, mended, if that is free, and otherwise as scene_unique_id(). */
char *scene_free_id(Scene *scene, const char *wanted);

/* Whether an object may have this id, given that no other has. */
bool id_check(const char *id, GError **error);

/* Whether no object has it yet. */
bool scene_check_free(const Scene *scene, const char *id, GError **error);

/* Whether a scene may hold this many objects. */
bool scene_count_check(size_t count, GError **error);
