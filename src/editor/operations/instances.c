/* Updating the instances of a part. No instance stores its place, which would go stale whenever a run or a
 * drag moved its bodies. The place is the turn and shift on which most of them agree. */
#include "editor/operations/instances.h"

#include "editor/document/folders.h"
#include "editor/document/objects.h"
#include "editor/operations/build.h"
#include "editor/operations/transform.h"
#include "scene/anchor.h"
#include "scene/nesting.h"
#include "scene/references.h"

enum {
    MOST_CANDIDATES = 24,
};

#define AGREEMENT 1e-6 /* radians, and of the part's size */

static GHashTable *text_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* From id to role, or the other way, for those that are still among `contents`. */
static GHashTable *read_roles(const Group *group, const Selection *contents, bool by_role)
{
    GHashTable *table = text_table_new();
    g_autoptr(Selection) seen = selection_new(NULL);
    for (GStrv entry = group->roles; entry && *entry; entry++) {
        g_auto(GStrv) pair = g_strsplit(*entry, ".", 2);
        if (!selection_has(contents, pair[0]) || selection_has(seen, pair[0]))
            continue;
        selection_add(seen, pair[0]);
        g_hash_table_insert(table, g_strdup(pair[by_role]), g_strdup(pair[!by_role]));
    }
    return table;
}

static bool names_outsider(const Object *object, const Selection *inside)
{
    g_auto(GStrv) named = object_dup_references(object);
    for (GStrv id = named; *id; id++)
        if (!selection_has(inside, *id))
            return true;
    return false;
}

static bool is_listed(const Scene *scene, const Object *object)
{
    const Object *folder = scene_folder_of(scene, object->id);
    return folder && g_strv_contains((const char *const *)folder->group.members, object->id);
}

/* A pin to the background that was added to one instance is no more the part's than a rope to a post. */
static bool is_added_pin(const Scene *scene, const Object *object)
{
    return object_as_joint(object) && !object->joint.a && object->joint.b && !is_listed(scene, object);
}

static Selection *find_own_objects(const Scene *scene, const char *id)
{
    g_autoptr(Selection) contents = selection_with_contents(scene, (const char *[]){id, NULL});
    Selection *own = selection_new(NULL);
    for (const char *const *other = selection_ids(contents); *other; other++)
        if (!is_added_pin(scene, scene_find(scene, *other)))
            selection_add(own, *other);
    return own;
}

Scene *instance_extract(const Scene *scene, const char *id)
{
    g_autoptr(Selection) own = find_own_objects(scene, id);
    g_autoptr(Selection) rest = selection_new(NULL);
    for (int i = 0; i < scene_count(scene); i++)
        if (!selection_has(own, scene_object(scene, i)->id))
            selection_add(rest, scene_object(scene, i)->id);
    g_autoptr(Scene) fragment = scene_copy(scene);
    scene_remove_with_dependants(fragment, selection_ids(rest));
    return scene_find(fragment, id) && scene_count(fragment) > 1 ? g_steal_pointer(&fragment) : NULL;
}

/* A role that any instance has is not given anew, as it may stand for something else there. */
static Selection *list_taken_roles(const Scene *scene, const char *part)
{
    Selection *taken = selection_new(NULL);
    for (int i = 0; i < scene_count(scene); i++) {
        const Group *group = object_as_group(scene_object(scene, i));
        for (GStrv entry = group && !g_strcmp0(group->part, part) ? group->roles : NULL; entry && *entry;
             entry++)
            selection_add(taken, strchr(*entry, '.') + 1);
    }
    return taken;
}

void instance_define(Scene *draft, const char *id, const char *part)
{
    g_autoptr(GVariant) name = g_variant_ref_sink(g_variant_new_string(part));
    g_autoptr(Selection) own = find_own_objects(draft, id);
    g_autoptr(GHashTable) known = read_roles(&scene_find(draft, id)->group, own, false);
    g_autoptr(Selection) taken = list_taken_roles(draft, part);
    bool is_new = g_strcmp0(scene_find(draft, id)->group.part, part) != 0;
    g_autoptr(Selection) given = selection_new(NULL);
    g_autoptr(Selection) roles = selection_new(NULL);
    for (const char *const *other = selection_ids(own) + 1; *other; other++) {
        g_autofree char *role = g_strdup(g_hash_table_lookup(known, *other));
        bool keeps = role && !is_new && !selection_has(given, role);
        for (int n = 1; !keeps && (n == 1 || selection_has(taken, role)); n++) {
            g_free(role);
            role = n == 1 ? g_strdup(*other) : g_strdup_printf("%s-%d", *other, n);
        }
        selection_add(taken, role);
        selection_add(given, role);
        g_autofree char *entry = g_strjoin(".", *other, role, NULL);
        selection_add(roles, entry);
    }
    Object *group = scene_alter(draft, id);
    build_set(group, "part", name);
    build_set(group, "roles", g_variant_new_strv(selection_ids(roles), -1));
}

/* From each id of the fragment to that of the instance's object with the same role and type. */
static GHashTable *match_roles(const Scene *fragment, const char *source, const Scene *scene, const char *id,
                               const Selection *contents)
{
    g_autoptr(GHashTable) holders = read_roles(&scene_find(scene, id)->group, contents, true);
    GHashTable *matches = text_table_new();
    for (GStrv entry = scene_find(fragment, source)->group.roles; entry && *entry; entry++) {
        g_auto(GStrv) pair = g_strsplit(*entry, ".", 2);
        const Object *holder = scene_find(scene, g_hash_table_lookup(holders, pair[1]));
        if (holder && !g_str_equal(holder->id, id) && object_same_type(holder, scene_find(fragment, pair[0])))
            g_hash_table_insert(matches, g_strdup(pair[0]), g_strdup(holder->id));
    }
    g_hash_table_insert(matches, g_strdup(source), g_strdup(id));
    return matches;
}

/* The place */

typedef struct {
    Vec2 from, to;
    bool turns;
    double turn;
    double size;
} Pairing;

/* Where a body, a particle or something that is fixed to the background is. */
static bool locate(const Object *object, Vec2 *point, double *angle)
{
    if (object_start(object)) {
        *point = object_start(object)->position;
        *angle = object_start(object)->angle;
        return true;
    }
    if (object_behavior(object)->placement != PLACEMENT_OWN || object_anchor_count(object) == 0 ||
        object_anchor(object, 0).frame)
        return false;
    *point = object_anchor(object, 0).point;
    *angle = object_anchor(object, 0).angle;
    return true;
}

static int compare_sizes(gconstpointer a, gconstpointer b)
{
    double difference = ((const Pairing *)b)->size - ((const Pairing *)a)->size;
    return (difference > 0) - (difference < 0);
}

/* The largest first: where they all disagree, it is the chassis that stays. */
static GArray *list_pairings(const Scene *fragment, const Scene *scene, GHashTable *matches)
{
    GArray *pairings = g_array_new(FALSE, FALSE, sizeof(Pairing));
    for (int i = 0; i < scene_count(fragment); i++) {
        const Object *from = scene_object(fragment, i);
        const Object *to = scene_find(scene, g_hash_table_lookup(matches, from->id));
        Pairing pairing = {.turns = object_shape_count(from) > 0};
        double angle;
        if (!to || !locate(from, &pairing.from, &angle) || !locate(to, &pairing.to, &pairing.turn))
            continue;
        pairing.turn -= angle;
        pairing.size = pairing.turns ? vec2_length(aabb_size(object_local_bounds(to))) : 0;
        g_array_append_val(pairings, pairing);
    }
    g_array_sort(pairings, compare_sizes);
    return pairings;
}

static int count_agreeing(const GArray *pairings, const Pairing *pivot, double turn, double tolerance)
{
    Rotation rotation = rotation_from_angle(turn);
    int count = 0;
    for (guint i = 0; i < pairings->len; i++) {
        const Pairing *pairing = &g_array_index(pairings, Pairing, i);
        Vec2 place = vec2_add(pivot->to, rotation_apply(rotation, vec2_sub(pairing->from, pivot->from)));
        count += vec2_distance(place, pairing->to) <= tolerance &&
                 (!pairing->turns || fabs(remainder(pairing->turn - turn, 2 * G_PI)) <= AGREEMENT);
    }
    return count;
}

static Transform find_place(const GArray *pairings)
{
    const Pairing *all = (const Pairing *)pairings->data;
    double size = 0;
    for (guint i = 0; i < pairings->len; i++)
        size = fmax(size, all[i].size + vec2_distance(all[i].to, all[0].to));
    Transform place = TRANSFORM_NONE;
    int most = -1;
    for (guint i = 0; i < pairings->len; i += 1 + pairings->len / MOST_CANDIDATES) {
        const Pairing *pivot = &all[i], *next = &all[(i + 1) % pairings->len];
        double turn = pivot->turns ? pivot->turn
                                   : vec2_angle(vec2_sub(next->to, pivot->to)) -
                                         vec2_angle(vec2_sub(next->from, pivot->from));
        int count = count_agreeing(pairings, pivot, turn, AGREEMENT * size);
        if (count > most) {
            most = count;
            place.frame.position = pivot->from;
            place.turn = turn;
            place.shift = vec2_sub(pivot->to, pivot->from);
        }
    }
    return place;
}

/* One factor at a time, since a transform takes two mirrors for none. */
static void rescale(Scene *fragment, Vec2 from, Vec2 to)
{
    double factor = sqrt(fabs(to.x * to.y / (from.x * from.y)));
    Vec2 steps[] = {{copysign(1, from.x * to.x), 1}, {1, copysign(1, from.y * to.y)}, {factor, factor}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (!vec2_equal(steps[i], vec2(1, 1)))
            transform_scene(fragment, &(Transform){.frame = POSE_IDENTITY, .scale = steps[i]});
}

static Vec2 find_middle(const Scene *scene, const char *const *ids)
{
    Aabb box = AABB_EMPTY;
    for (; *ids; ids++) {
        Vec2 point;
        double angle;
        if (locate(scene_find(scene, *ids), &point, &angle))
            box = aabb_include(box, point);
    }
    return aabb_is_empty(box) ? vec2(0, 0) : aabb_center(box);
}

static void move_onto(Scene *fragment, const char *source, const Scene *scene, GHashTable *matches,
                      const Selection *contents)
{
    g_autoptr(GArray) pairings = list_pairings(fragment, scene, matches);
    Transform place = find_place(pairings);
    if (pairings->len == 0) {
        g_autoptr(Selection) own = find_own_objects(fragment, source);
        place.shift =
            vec2_sub(find_middle(scene, selection_ids(contents)), find_middle(fragment, selection_ids(own)));
    }
    transform_scene(fragment, &place);
}

/* The update */

/* Returns the ids that it wrote. `matches` gains those of the objects that it added. */
static Selection *overwrite(Scene *draft, const Scene *fragment, GHashTable *matches)
{
    Selection *written = selection_new(NULL);
    for (int i = 0; i < scene_count(fragment); i++) {
        const Object *original = scene_object(fragment, i);
        bool is_new = !g_hash_table_contains(matches, original->id);
        if (is_new)
            g_hash_table_insert(matches, g_strdup(original->id), scene_free_id(draft, original->id));
        Object *copy = object_copy(original);
        object_set_id(copy, g_hash_table_lookup(matches, original->id));
        selection_add(written, copy->id);
        (is_new ? scene_add : scene_replace)(draft, copy);
    }
    for (const char *const *id = selection_ids(written); *id; id++)
        object_redirect(scene_alter(draft, *id), fragment, matches);
    return written;
}

/* Sorts what the instance had and the source has not: its own ties stay, and the rest goes. */
static void sort_leftovers(const Scene *before, const Selection *contents, const Selection *written,
                           Selection *members, Selection *stale)
{
    const char *id = selection_ids(contents)[0];
    g_autoptr(GHashTable) roles = read_roles(&scene_find(before, id)->group, contents, false);
    for (const char *const *other = selection_ids(contents); *other; other++) {
        const Object *object = scene_find(before, *other);
        if (selection_has(written, *other))
            continue;
        if (names_outsider(object, contents) && !object_as_group(object))
            selection_add(members, *other);
        else if (g_hash_table_contains(roles, *other) || is_listed(before, object))
            selection_add(stale, *other);
    }
}

static void update_instance(Scene *draft, const Scene *model, const char *source, const char *id)
{
    g_autoptr(Scene) before = scene_copy(draft);
    const Object *old = scene_find(before, id);
    g_autoptr(Selection) contents = selection_with_contents(before, (const char *[]){id, NULL});
    g_autoptr(Scene) fragment = scene_copy(model);
    g_autoptr(GHashTable) matches = match_roles(fragment, source, before, id, contents);
    rescale(fragment, scene_find(model, source)->group.scale, old->group.scale);
    move_onto(fragment, source, before, matches, contents);
    g_autoptr(Selection) written = overwrite(draft, fragment, matches);

    const Group *fresh = &scene_find(draft, id)->group;
    g_autoptr(Selection) members = selection_new((const char *const *)fresh->members);
    g_autoptr(Selection) stale = selection_new(NULL);
    sort_leftovers(before, contents, written, members, stale);
    Object *group = object_copy(old);
    build_set(group, "members", g_variant_new_strv(selection_ids(members), -1));
    build_set(group, "roles",
              fresh->roles ? g_variant_new_strv((const char *const *)fresh->roles, -1) : NULL);
    scene_replace(draft, group);
    refit_joints_onto(draft, before, written);
    if (selection_count(stale) > 0)
        scene_remove_with_dependants(draft, selection_ids(stale));
}

/* An instance that shares anything with the source cannot be changed without changing that. */
static bool overlaps(const Scene *scene, const char *id, const Selection *source)
{
    g_autoptr(GPtrArray) contents = scene_list_contents(scene, (const char *[]){id, NULL});
    for (guint i = 0; i < contents->len; i++)
        if (selection_has(source, contents->pdata[i]))
            return true;
    return false;
}

int instances_update(Scene *draft, const char *source)
{
    g_autofree char *part = g_strdup(scene_find(draft, source)->group.part);
    instance_define(draft, source, part);
    g_autoptr(Scene) before = scene_copy(draft);
    g_autoptr(Scene) model = instance_extract(before, source);
    g_autoptr(Selection) contents = selection_with_contents(before, (const char *[]){source, NULL});
    int count = 0;
    for (int i = 0; model && i < scene_count(before); i++) {
        const char *id = scene_object(before, i)->id;
        const Group *group = object_as_group(scene_find(draft, id));
        if (group && g_strcmp0(group->part, part) == 0 && !overlaps(before, id, contents)) {
            update_instance(draft, model, source, id);
            count++;
        }
    }
    return count;
}

const Object *instance_around(const Scene *scene, const char *const *ids)
{
    const Object *object = ids[0] && !ids[1] ? scene_find(scene, ids[0]) : scene_common_folder(scene, ids);
    while (object && !(object_as_group(object) && object->group.part))
        object = scene_folder_of(scene, object->id);
    return object;
}
