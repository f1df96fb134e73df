/* Collecting a blueprint's areas and controls, and finishing it. */
#include "dynamics/model/model.h"

/* Crowds repeat a few shapes, and looking back this far finds them without a table. */
enum {
    SHARED_POINTS = 64,
    SHARED_RECORDS = 8
};

Blueprint *blueprint_new(const WorldParameters *parameters)
{
    Blueprint *blueprint = g_new0(Blueprint, 1);
    g_atomic_ref_count_init(&blueprint->references);
    blueprint->parameters = *parameters;
    blueprint->parts.outline = g_array_new(FALSE, FALSE, sizeof(Vec2));
    blueprint->parts.counts = g_array_new(FALSE, FALSE, sizeof(int));
    blueprint->fittings = g_ptr_array_new_with_free_func(g_free);
    return blueprint;
}

Blueprint *blueprint_ref(Blueprint *blueprint)
{
    g_atomic_ref_count_inc(&blueprint->references);
    return blueprint;
}

#define BLUEPRINT_LISTS(EACH) \
    EACH(bodies);             \
    EACH(starts);             \
    EACH(details);            \
    EACH(pieces);             \
    EACH(area_pieces);        \
    EACH(points);             \
    EACH(materials);          \
    EACH(ghost_edges);        \
    EACH(joints);             \
    EACH(plain_joints);       \
    EACH(areas);              \
    EACH(gases);              \
    EACH(controls);           \
    EACH(members);            \
    EACH(joints_start);       \
    EACH(body_joints);        \
    EACH(static_pieces);      \
    EACH(moving_pieces)

static void parts_clear(Parts *parts)
{
    list_free(&parts->corners);
    list_free(&parts->parts);
    list_free(&parts->normals);
    g_clear_pointer(&parts->outline, g_array_unref);
    g_clear_pointer(&parts->counts, g_array_unref);
    *parts = (Parts){0};
}

void blueprint_unref(Blueprint *blueprint)
{
    if (!g_atomic_ref_count_dec(&blueprint->references))
        return;
#define FREE(name) list_free(&blueprint->name)
    BLUEPRINT_LISTS(FREE);
    parts_clear(&blueprint->parts);
    g_ptr_array_unref(blueprint->fittings);
    g_free(blueprint);
}

size_t blueprint_footprint(const Blueprint *blueprint)
{
    size_t bytes = sizeof *blueprint + blueprint->fittings->len * sizeof(Fittings);
#define COUNT(name) bytes += list_footprint(&blueprint->name)
    BLUEPRINT_LISTS(COUNT);
    return bytes;
}

static bool points_equal(const Vec2 *a, const Vec2 *b, int count)
{
    for (int i = 0; i < count; i++)
        if (!vec2_equal(a[i], b[i]))
            return false;
    return true;
}

/* Drops the corners and normals at the end of the list, if the same stand not far before them. */
static int32_t share_last_points(Blueprint *blueprint, int count)
{
    int32_t first = blueprint->points.count - 2 * count;
    for (int32_t earlier = MAX(0, first - SHARED_POINTS); earlier + 2 * count <= first; earlier += 2) {
        if (points_equal(blueprint->points.items + earlier, blueprint->points.items + first, 2 * count)) {
            blueprint->points.count = first;
            return earlier;
        }
    }
    return first;
}

static Vec2 *append_points(Blueprint *blueprint, const Vec2 *points, int count)
{
    list_resize(&blueprint->points, blueprint->points.count + 2 * count);
    return memcpy(blueprint->points.items + blueprint->points.count - 2 * count, points,
                  (size_t)count * sizeof *points);
}

int32_t blueprint_store_points(Blueprint *blueprint, const Vec2 *points, int count)
{
    Vec2 *stored = append_points(blueprint, points, count);
    stored[count] = vec2(1, 0);
    if (count > 1)
        convex_compute_normals(stored, count, stored + count);
    return share_last_points(blueprint, count);
}

int32_t blueprint_store_convex(Blueprint *blueprint, const Convex *convex)
{
    Vec2 *stored = append_points(blueprint, convex->points, convex->count);
    memcpy(stored + convex->count, convex->normals, (size_t)convex->count * sizeof *stored);
    return share_last_points(blueprint, convex->count);
}

static bool materials_equal(const PieceMaterial *a, const PieceMaterial *b)
{
    return a->kinetic_root == b->kinetic_root && a->static_root == b->static_root &&
           a->restitution == b->restitution && a->tangential_restitution == b->tangential_restitution &&
           a->filter.category == b->filter.category && a->filter.mask == b->filter.mask &&
           a->filter.group == b->filter.group && a->sensor == b->sensor;
}

int32_t blueprint_store_material(Blueprint *blueprint, PieceMaterial material)
{
    int32_t count = blueprint->materials.count;
    for (int32_t earlier = MAX(0, count - SHARED_RECORDS); earlier < count; earlier++)
        if (materials_equal(&blueprint->materials.items[earlier], &material))
            return earlier;
    list_push(&blueprint->materials, material);
    blueprint->has_bounce |= material.restitution > 0;
    return count;
}

static bool details_equal(const BodyDetail *a, const BodyDetail *b)
{
    return a->mass.mass == b->mass.mass && a->mass.inertia == b->mass.inertia &&
           vec2_equal(a->mass.local_center, b->mass.local_center) && vec2_equal(a->pivot, b->pivot) &&
           a->linear_damping == b->linear_damping && a->angular_damping == b->angular_damping &&
           a->charge == b->charge && a->area == b->area;
}

int32_t blueprint_store_detail(Blueprint *blueprint, BodyDetail detail)
{
    int32_t count = blueprint->details.count;
    for (int32_t earlier = MAX(0, count - SHARED_RECORDS); earlier < count; earlier++)
        if (details_equal(&blueprint->details.items[earlier], &detail))
            return earlier;
    list_push(&blueprint->details, detail);
    return count;
}

AreaIndex blueprint_add_area(Blueprint *blueprint, const AreaParameters *parameters, BodyIndex follows)
{
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Vec2));
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(int));
    shape_append_parts(&parameters->shape, corners, counts);

    AreaModel area = {*parameters, follows, blueprint->area_pieces.count, (int32_t)counts->len,
                      shape_bounds(&parameters->shape, POSE_IDENTITY)};
    area.parameters.shape.points = NULL;
    for (guint part = 0, first = 0; part < counts->len; part++) {
        int count = g_array_index(counts, int, part);
        Piece piece = {.radius = shape_rounding(&parameters->shape), .count = count};
        piece.first_point = blueprint_store_points(blueprint, &g_array_index(corners, Vec2, first), count);
        list_push(&blueprint->area_pieces, piece);
        first += (guint)count;
    }
    list_push(&blueprint->areas, area);
    return blueprint->areas.count - 1;
}

static int32_t store_members(Blueprint *blueprint, const int32_t *members, int count)
{
    for (int i = 0; i < count; i++)
        list_push(&blueprint->members, members[i]);
    return blueprint->members.count - count;
}

void blueprint_add_gas(Blueprint *blueprint, const GasParameters *parameters, const BodyIndex *ring,
                       int count)
{
    GasModel gas = {*parameters, store_members(blueprint, ring, count), count};
    list_push(&blueprint->gases, gas);
}

ControlIndex blueprint_add_control(Blueprint *blueprint, const ControlParameters *parameters,
                                   ControlTargets targets)
{
    bool drives = parameters->kind == CONTROL_DRIVE;
    int32_t first = store_members(blueprint, drives ? targets.joints : targets.bodies, targets.count);
    for (int i = 0; drives && i < targets.count; i++)
        blueprint->plain_joints.items[targets.joints[i]].kind = PLAIN_NOT;
    list_push(&blueprint->controls,
              (ControlModel){*parameters, first, targets.count, targets.along_from, targets.along_to});
    return blueprint->controls.count - 1;
}

static void index_joints(Blueprint *blueprint)
{
    /* Counts go two places on, so that filling leaves each body's start in its own place. */
    list_resize_zeroed(&blueprint->joints_start, blueprint->bodies.count + 2);
    int32_t *start = blueprint->joints_start.items;
    BodyIndex ends[JOINT_MOST_BODIES];
    for (JointIndex joint = 0; joint < blueprint->joints.count; joint++)
        for (int i = joint_bodies(blueprint, &blueprint->joints.items[joint], ends); i-- > 0;)
            start[ends[i] + 2]++;
    for (int i = 1; i < blueprint->joints_start.count; i++)
        start[i] += start[i - 1];

    list_resize(&blueprint->body_joints, start[blueprint->bodies.count + 1]);
    for (JointIndex joint = 0; joint < blueprint->joints.count; joint++)
        for (int i = joint_bodies(blueprint, &blueprint->joints.items[joint], ends); i-- > 0;)
            blueprint->body_joints.items[start[ends[i] + 1]++] = joint;
}

/* A solid link is made of what its end b is made of. */
static void add_link_pieces(Blueprint *blueprint)
{
    blueprint->first_link_piece = blueprint->pieces.count;
    for (JointIndex index = 0; index < blueprint->joints.count; index++) {
        const JointModel *joint = &blueprint->joints.items[index];
        if (joint->kind != JOINT_LINK || !joint->solid || joint->b == NO_BODY)
            continue;
        PieceRange pieces = blueprint->bodies.items[joint->b].pieces;
        PieceMaterial material = {.tangential_restitution = 1, .filter = {1, UINT32_MAX, 0}};
        if (pieces.count > 0)
            material = blueprint->materials.items[blueprint->pieces.items[pieces.first].material];
        material.sensor = false;
        Piece piece = {.body = joint->b,
                       .count = 2,
                       .first_ghost_edges = NO_GHOST_EDGES,
                       .source = index,
                       .size = (float)MAX(joint->length, 1e-3),
                       .kind = PIECE_LINK};
        piece.material = blueprint_store_material(blueprint, material);
        list_push(&blueprint->pieces, piece);
    }
}

static void sort_out_pieces(Blueprint *blueprint)
{
    for (PieceIndex index = 0; index < blueprint->pieces.count; index++) {
        const Piece *piece = &blueprint->pieces.items[index];
        bool still =
            blueprint->bodies.items[piece->body].motion == MOTION_STATIC && piece->kind != PIECE_LINK;
        IndexList *list = still ? &blueprint->static_pieces : &blueprint->moving_pieces;
        list_push(list, index);
    }
}

void blueprint_finish(Blueprint *blueprint)
{
    if (!g_once_init_enter(&blueprint->finished))
        return;
    parts_clear(&blueprint->parts);
    index_joints(blueprint);
    blueprint_ease_hubs(blueprint);
    add_link_pieces(blueprint);
    sort_out_pieces(blueprint);
    blueprint_find_seams(blueprint);
#define TRIM(name)                                    \
    blueprint->name.capacity = blueprint->name.count; \
    blueprint->name.items = g_realloc(blueprint->name.items, list_bytes(&blueprint->name))
    BLUEPRINT_LISTS(TRIM);
    g_once_init_leave(&blueprint->finished, 1);
}
