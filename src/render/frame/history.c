/* Other moments than the shown one: the ghost of a replaced future, the onion skin, trails and tracers. */
#include "render/frame/history.h"

#include "render/charts/plot.h"
#include "render/objects/stage.h"

enum {
    TRAIL_FRAMES = 40,
    TRAIL_STRIDE = 2,
    SKIN_STRIDE = 8,
    SKIN_STEPS = 6 * SKIN_STRIDE,
    MOST_AFTERIMAGED_BODIES = 1000,
};

void draw_ghost(const Stage *ghost)
{
    bool crowded = stage_is_crowded(ghost);
    for (int i = 0; i < ghost->figures->count; i++) {
        const Figure *figure = &ghost->figures->items[i];
        Color color = color_mix(figure->color, ghost->theme->faint_ink, 0.5);
        Pen pen = {color_fade(color, 0.8), crowded ? 0.8 : 1.25, crowded ? LINE_SOLID : LINE_DASHED};
        if (figure->hidden || figure->fixed)
            continue;
        if (figure->class == OBJECT_BODY || figure->class == OBJECT_PARTICLE)
            draw_silhouette(ghost, figure, figure->pose, color_fade(color, 0.13), pen);
        else if (figure->class == OBJECT_JOINT)
            draw_faint_joint(ghost, figure, (Pen){color_fade(color, 0.4), 1, pen.style});
    }
}

void draw_exposure(const Stage *exposure, double strength)
{
    for (int i = 0; i < exposure->figures->count; i++) {
        const Figure *figure = &exposure->figures->items[i];
        if (figure->hidden || figure->fixed)
            continue;
        if (figure->class == OBJECT_BODY || figure->class == OBJECT_PARTICLE)
            draw_silhouette(exposure, figure, figure->pose, color_fade(figure->color, 0.6 * strength),
                            (Pen){color_fade(figure->edge, strength), 1});
        else if (figure->class == OBJECT_JOINT)
            draw_faint_joint(exposure, figure, (Pen){color_fade(figure->color, 0.5 * strength), 1});
    }
}

/* A line that grows from nothing to its full width. It is opaque, as translucent steps would show beads
 * where they overlap. */
typedef struct {
    const Stage *stage;
    Pen pen;
    bool started;
    Vec2 last;
} Streak;

static void streak_to(Streak *streak, Vec2 point, double share)
{
    Vec2 pixel = stage_pixel(streak->stage, point);
    if (streak->started && share < 1 && vec2_length_squared(vec2_sub(pixel, streak->last)) < 4)
        return;
    if (streak->started)
        brush_line(&streak->stage->brush, streak->last, pixel,
                   (Pen){streak->pen.color, streak->pen.width * MIN(1.5 * share, 1)});
    streak->last = pixel;
    streak->started = isfinite(pixel.x + pixel.y);
}

static void draw_trail(const Stage *stage, const Figure *figure, const GPtrArray *afterimages)
{
    Vec2 center = world_body_mass(stage->world, figure->index).local_center;
    int now = simulation_step_number(stage->simulation);
    Streak streak = {stage, {color_mix(figure->color, stage->theme->background, 0.25), 2.5}};
    for (guint i = 0; i < afterimages->len; i++) {
        double age = (double)(now - afterimage_step(afterimages->pdata[i])) / (TRAIL_FRAMES * TRAIL_STRIDE);
        Pose pose;
        if (afterimage_pose(afterimages->pdata[i], stage->simulation, figure->index, &pose))
            streak_to(&streak, pose_apply(pose, center), CLAMP(1 - age, 0, 0.99));
    }
    streak_to(&streak, pose_apply(figure->pose, center), 1);
}

static void draw_skins(const Stage *stage, const Figure *figure, const GPtrArray *afterimages)
{
    int now = simulation_step_number(stage->simulation);
    for (guint i = 0; i < afterimages->len; i++) {
        int step = afterimage_step(afterimages->pdata[i]);
        double strength = 1 - (double)(now - step) / (SKIN_STEPS + SKIN_STRIDE);
        Pose pose;
        if (step % SKIN_STRIDE == 0 && strength > 0 &&
            afterimage_pose(afterimages->pdata[i], stage->simulation, figure->index, &pose))
            draw_silhouette(stage, figure, pose, color_fade(figure->color, 0.25 * strength),
                            (Pen){color_fade(figure->color, 0.8 * strength), 1});
    }
}

static bool draw_past_of(const Stage *stage, const Figure *figure, const GPtrArray *afterimages,
                         Layers layers)
{
    if ((figure->class != OBJECT_BODY && figure->class != OBJECT_PARTICLE) || figure->hidden ||
        figure->fixed || figure->index == NO_BODY)
        return false;
    if (layers & LAYER_ONION_SKIN)
        draw_skins(stage, figure, afterimages);
    if (layers & LAYER_TRAILS)
        draw_trail(stage, figure, afterimages);
    return true;
}

void draw_afterimages(const Stage *stage, const Frame *frame, Layers layers)
{
    const GPtrArray *afterimages = timeline_afterimages(frame->timeline, TRAIL_FRAMES, TRAIL_STRIDE);
    const Figure *figures = stage->figures->items;
    int drawn = 0;
    for (const char *const *id = frame->selection; id != NULL && *id != NULL; id++) {
        int index = scene_index_of(simulation_scene(stage->simulation), *id);
        if (index >= 0 && drawn < MOST_AFTERIMAGED_BODIES)
            drawn += draw_past_of(stage, &figures[index], afterimages, layers);
    }
    if (drawn > 0)
        return;
    /* With no body selected all have their past drawn, but of a crowd only those in view. */
    for (int i = 0; i < stage->figures->count && drawn < MOST_AFTERIMAGED_BODIES; i++)
        if (!stage_is_crowded(stage) || stage_sees(stage, figures[i].pose.position, figures[i].reach))
            drawn += draw_past_of(stage, &figures[i], afterimages, layers);
}

static Series series_of(Timeline *timeline, const char *id, const char *key)
{
    g_autofree char *name = g_strconcat(id, ".", key, NULL);
    return timeline_series(timeline, name, FUTURE_PRESENT);
}

/* The poses of a tracer's body at steps 0 to count - 1. There are no angles where they do not matter. */
typedef struct {
    Series x, y, angle;
    int count;
} TracedPoses;

static TracedPoses ask_for_poses(const Tracer *tracer, const Simulation *simulation, Timeline *timeline)
{
    const Object *followed = scene_find(simulation_scene(simulation), tracer->follows);
    if (followed == NULL || timeline == NULL)
        return (TracedPoses){0};
    TracedPoses poses = {series_of(timeline, followed->id, "x"), series_of(timeline, followed->id, "y")};
    poses.count = MIN(poses.x.count, poses.y.count);
    if (followed->class == OBJECT_BODY && !vec2_equal(tracer->anchor, vec2(0, 0))) {
        poses.angle = series_of(timeline, followed->id, "angle");
        poses.count = MIN(poses.count, poses.angle.count);
    }
    return poses;
}

static int first_traced_step(const Tracer *tracer, const Simulation *simulation, const Timeline *timeline)
{
    return timeline_step_at(timeline, MAX(simulation_time(simulation) - tracer->duration, 0));
}

GArray *tracer_dup_path(const Tracer *tracer, const Simulation *simulation, Timeline *timeline)
{
    GArray *path = g_array_new(FALSE, FALSE, sizeof(Vec2));
    TracedPoses poses = ask_for_poses(tracer, simulation, timeline);
    int known = MIN(poses.count, simulation_step_number(simulation));
    for (int step = known > 0 ? first_traced_step(tracer, simulation, timeline) : 0; step < known; step++) {
        Pose pose = {{series_at(poses.x, step), series_at(poses.y, step)}, {1, 0}};
        if (isfinite(series_at(poses.angle, step)))
            pose.rotation = rotation_from_angle(series_at(poses.angle, step));
        Vec2 point = pose_apply(pose, tracer->anchor);
        g_array_append_val(path, point);
    }
    return path;
}

static void draw_path(Streak *streak, const Tracer *tracer, Timeline *timeline)
{
    const Simulation *simulation = streak->stage->simulation;
    g_autoptr(GArray) path = tracer_dup_path(tracer, simulation, timeline);
    if (path->len == 0)
        return;
    int step = first_traced_step(tracer, simulation, timeline);
    for (guint i = 0; i < path->len; i++, step++) {
        double age = (simulation_time(simulation) - timeline_time_at(timeline, step)) / tracer->duration;
        streak_to(streak, g_array_index(path, Vec2, i), CLAMP(1 - age, 0, 0.99));
    }
    /* Until the history has caught up, its end is not where the body is. */
    streak->started &= step == simulation_step_number(simulation);
}

void draw_tracer(const Stage *stage, const Figure *figure, Timeline *timeline)
{
    const Tracer *tracer = &figure->object->tracer;
    Streak streak = {stage, {figure->color, 1.75}};
    draw_path(&streak, tracer, timeline);
    streak_to(&streak, pose_apply(simulation_pose(stage->simulation, tracer->follows), tracer->anchor), 1);
    brush_disc(&stage->brush, streak.last, 3, figure->color, (Pen){stage->theme->background, 1});
}

void renderer_ask_for_history(const Frame *frame, Layers layers)
{
    if (layers & (LAYER_TRAILS | LAYER_ONION_SKIN))
        timeline_afterimages(frame->timeline, TRAIL_FRAMES, TRAIL_STRIDE);
    const Scene *scene = simulation_scene(frame->simulation);
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (object->class == OBJECT_TRACER && !object->hidden)
            ask_for_poses(&object->tracer, frame->simulation, frame->timeline);
    }
}
