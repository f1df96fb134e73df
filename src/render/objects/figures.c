/* A scene's objects made ready for drawing. */
#include "render/objects/figures.h"

#include "render/objects/placards.h"

/* An outline of more corners than this is not worth cutting up for the direct path. */
#define MOST_CUT_CORNERS 32

static bool is_concave(const Convex *core)
{
    for (int i = 0; i < core->count; i++) {
        Vec2 a = core->points[i], b = core->points[(i + 1) % core->count];
        if (vec2_cross(vec2_sub(b, a), vec2_sub(core->points[(i + 2) % core->count], b)) < 0)
            return true;
    }
    return false;
}

static void measure_surface(Part *part)
{
    const Vec2 *points = part->core.points;
    part->distances = g_new0(double, part->core.count + 1);
    part->stretches = g_new(Aabb, part->core.count / STRETCH_SEGMENTS + 1);
    for (int i = 0; i + 1 < part->core.count; i++) {
        Aabb *stretch = &part->stretches[i / STRETCH_SEGMENTS];
        if (i % STRETCH_SEGMENTS == 0)
            *stretch = (Aabb){points[i], points[i]};
        *stretch = aabb_include(*stretch, points[i + 1]);
        part->distances[i + 1] = part->distances[i] + vec2_distance(points[i], points[i + 1]);
    }
}

static Part part_make(const BodyShape *body_shape, GArray *scratch)
{
    const Shape *shape = &body_shape->shape;
    g_array_set_size(scratch, 0);
    shape_append_outline(shape, scratch);
    if (shape->kind == SHAPE_SURFACE && shape->closed && scratch->len > 2) {
        Vec2 first = g_array_index(scratch, Vec2, 0);
        g_array_append_val(scratch, first);
    }
    Part part = {
        .kind = shape->kind,
        .core = {.points = g_memdup2(scratch->data, scratch->len * sizeof(Vec2)),
                 .count = (int)scratch->len,
                 .radius = shape_rounding(shape)},
        .sensor = body_shape->sensor,
        .two_sided = shape->two_sided,
    };
    part.bounds = convex_bounds(&part.core, POSE_IDENTITY);
    if (shape->kind == SHAPE_CIRCLE)
        part.spoke = pose_apply(pose_make(shape->offset, shape->angle), vec2(shape->radius, 0));
    else if (shape->kind == SHAPE_POLYGON)
        part.concave = is_concave(&part.core);
    else if (shape->kind == SHAPE_SURFACE)
        measure_surface(&part);
    if (part.concave && part.core.count <= MOST_CUT_CORNERS) {
        part.piece_corners = g_array_new(FALSE, FALSE, sizeof(Vec2));
        part.piece_counts = g_array_new(FALSE, FALSE, sizeof(int));
        shape_append_parts(shape, part.piece_corners, part.piece_counts);
    }
    return part;
}

static void prepare_body(Figure *figure, const Body *body, GArray *scratch)
{
    const BodyParameters *parameters = &body->parameters;
    figure->fixed = parameters->motion == MOTION_STATIC;
    figure->marked = !figure->fixed && (parameters->motion == MOTION_KINEMATIC || parameters->lock_position ||
                                        parameters->lock_rotation);
    figure->part_count = body->shape_count;
    figure->parts = g_new(Part, body->shape_count);
    figure->bounds = body->shape_count > 0 ? AABB_EMPTY : (Aabb){0};
    for (int i = 0; i < body->shape_count; i++) {
        const Part *part = &figure->parts[i];
        figure->parts[i] = part_make(&body->shapes[i], scratch);
        figure->bounds = aabb_union(figure->bounds, part->bounds);
        for (int k = 0; k < part->core.count; k++)
            figure->reach = MAX(figure->reach, vec2_length(part->core.points[k]) + part->core.radius);
    }
    Vec2 size = aabb_size(figure->bounds);
    figure->girth = MAX(sqrt(size.x * size.y), 0.1 * MAX(size.x, size.y));
    if (!body->enabled)
        figure->color = color_fade(figure->color, 0.3);
}

static Figure figure_make(const Object *object, const Theme *theme, GArray *scratch)
{
    Figure figure = {.object = object_ref(object),
                     .class = object->class,
                     .hidden = object->hidden,
                     .pose = POSE_IDENTITY,
                     .color = theme_object_color(theme, object)};
    switch (object->class) {
    case OBJECT_BODY:
        prepare_body(&figure, &object->body, scratch);
        break;
    case OBJECT_PARTICLE:
        figure.reach = object->particle.parameters.radius;
        figure.girth = 2 * figure.reach;
        figure.bounds = aabb_inflate(figure.bounds, figure.reach);
        break;
    case OBJECT_AREA:
        figure.fixed = object->area.follows == NULL;
        break;
    case OBJECT_NOTE:
        figure.bounds = note_bounds(&object->note);
        break;
    default:
        break;
    }
    figure.edge = theme_edge_color(theme, figure.color);
    return figure;
}

static void figure_clear(Figure *figure)
{
    for (int i = 0; i < figure->part_count; i++) {
        g_free((Vec2 *)figure->parts[i].core.points);
        g_clear_pointer(&figure->parts[i].piece_corners, g_array_unref);
        g_clear_pointer(&figure->parts[i].piece_counts, g_array_unref);
        g_free(figure->parts[i].stretches);
        g_free(figure->parts[i].distances);
    }
    g_free(figure->parts);
    if (figure->object != NULL)
        object_unref(figure->object);
    *figure = (Figure){0};
}

static void resize(Figures *figures, int count)
{
    for (int i = count; i < figures->count; i++) {
        figures->fixed_generation += figures->items[i].fixed;
        figure_clear(&figures->items[i]);
    }
    figures->items = g_renew(Figure, figures->items, count);
    for (int i = figures->count; i < count; i++)
        figures->items[i] = (Figure){0};
    figures->count = count;
}

void figures_clear(Figures *figures)
{
    resize(figures, 0);
}

/* Objects never change once shared, so the same address is the same object. */
static bool replace_changed(Figures *figures, const Scene *scene)
{
    bool changed = figures->count != scene_count(scene);
    if (changed)
        resize(figures, scene_count(scene));
    g_autoptr(GArray) scratch = g_array_new(FALSE, FALSE, sizeof(Vec2));
    for (int i = 0; i < figures->count; i++) {
        const Object *object = scene_object(scene, i);
        if (figures->items[i].object != object) {
            bool was_fixed = figures->items[i].fixed;
            figure_clear(&figures->items[i]);
            figures->items[i] = figure_make(object, &figures->theme, scratch);
            figures->fixed_generation += was_fixed || figures->items[i].fixed;
            changed = true;
        }
    }
    return changed;
}

static bool needs_arm(const Figures *figures, int end, Vec2 anchor)
{
    return end != NO_FIGURE && !figures->items[end].fixed &&
           !aabb_contains(figures->items[end].bounds, (Aabb){anchor, anchor});
}

static void link_joint(Figures *figures, Figure *figure, const Scene *scene)
{
    const Joint *joint = &figure->object->joint;
    figure->a = scene_index_of(scene, joint->a);
    figure->b = scene_index_of(scene, joint->b);
    /* A wheel hangs from its spring. */
    figure->arm_a =
        joint->parameters.kind != JOINT_WHEEL && needs_arm(figures, figure->a, joint->parameters.anchor_a);
    figure->arm_b = needs_arm(figures, figure->b, joint->parameters.anchor_b);
    figures->arm_count += figure->arm_a + figure->arm_b;
}

static void link_up(Figures *figures, const Simulation *simulation)
{
    const Scene *scene = simulation_scene(simulation);
    memset(figures->class_counts, 0, sizeof figures->class_counts);
    figures->static_count = figures->arm_count = 0;
    for (int i = 0; i < figures->count; i++) {
        Figure *figure = &figures->items[i];
        figure->index = simulation_index_at(simulation, i);
        figures->class_counts[figure->class]++;
        figures->static_count += figure->class == OBJECT_BODY && figure->fixed;
        if (figure->class == OBJECT_JOINT) {
            link_joint(figures, figure, scene);
        } else if (figure->class == OBJECT_BODY && figure->index == NO_BODY) {
            figure->pose = simulation_pose(simulation, figure->object->id);
        }
    }
}

void figures_update(Figures *figures, const Simulation *simulation, const Theme *theme)
{
    if (!theme_equal(&figures->theme, theme)) {
        figures_clear(figures);
        figures->theme = *theme;
        figures->fixed_generation++;
    }
    if (replace_changed(figures, simulation_scene(simulation)))
        link_up(figures, simulation);

    const World *world = simulation_world(simulation);
    for (Figure *figure = figures->items; figure < figures->items + figures->count; figure++)
        if ((figure->class == OBJECT_BODY || figure->class == OBJECT_PARTICLE) && figure->index != NO_BODY)
            figure->pose = world_body_pose(world, figure->index);
}
