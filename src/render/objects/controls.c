/* The marks of whatever steers a run: controls and the hand. */
#include "render/objects/controls.h"

#include "render/objects/stage.h"

#define THRUST_PIXELS 34.0
#define CHEVRON_TIP 10.0
#define CHEVRON_NECK 6.5

static Vec2 thrust_direction(const Simulation *simulation, const Control *control, Pose target)
{
    Vec2 direction = control->parameters.direction;
    if (control->along != NULL && g_strv_length(control->along) == 2)
        direction = vec2_sub(simulation_pose(simulation, control->along[1]).position,
                             simulation_pose(simulation, control->along[0]).position);
    else if (control->parameters.body_frame)
        direction = rotation_apply(target.rotation, direction);
    return camera_flip(vec2_unit_or(vec2_scale(direction, control->parameters.force), vec2(0, 0)));
}

static Vec2 thrust_point(const World *world, const Control *control, BodyIndex body)
{
    return vec2_add(world_body_center(world, body),
                    rotation_apply(world_body_pose(world, body).rotation, control->parameters.anchor));
}

Vec2 thruster_mark_pixel(const Painter *painter, const Simulation *simulation, const Control *thruster,
                         BodyIndex target)
{
    const World *world = simulation_world(simulation);
    return vec2_add_scaled(painter_pixel(painter, thrust_point(world, thruster, target)),
                           thrust_direction(simulation, thruster, world_body_pose(world, target)),
                           (CHEVRON_TIP + CHEVRON_NECK) / 2);
}

/* An arrow with a rim, to stand out on a body of any colour. */
static void draw_push(const Stage *stage, Vec2 from, Vec2 direction, Color color)
{
    Color rim = color_fade(stage->theme->background, 0.9);
    paint_arrow(stage->painter, from, vec2_add_scaled(from, direction, THRUST_PIXELS + 2.5), (Pen){rim, 4.5});
    paint_arrow(stage->painter, from, vec2_add_scaled(from, direction, THRUST_PIXELS), (Pen){color, 2.5});
}

static bool is_plain_to_see(const Stage *stage, BodyIndex body)
{
    int index = scene_index_of(simulation_scene(stage->simulation),
                               simulation_body_object(stage->simulation, body)->id);
    return stage->figures->items[index].reach * stage->scale > 4;
}

static void draw_thruster(const Stage *stage, const Figure *figure, BodyIndex body, bool held)
{
    const Control *control = &figure->object->control;
    Vec2 pixel = stage_pixel(stage, thrust_point(stage->world, control, body));
    Vec2 direction = thrust_direction(stage->simulation, control, world_body_pose(stage->world, body));
    if (held) {
        draw_push(stage, pixel, direction, figure->color);
        paint_turning_arrow(stage->painter, pixel, 16, G_PI_2,
                            control->parameters.torque == 0 ? 0 : copysign(4.5, control->parameters.torque),
                            (Pen){figure->color, 2});
    } else if (!vec2_equal(direction, vec2(0, 0)) && is_plain_to_see(stage, body)) {
        /* At rest, a chevron shows which way it would push. */
        Vec2 tip = vec2_add_scaled(pixel, direction, CHEVRON_TIP),
             neck = vec2_add_scaled(pixel, direction, CHEVRON_NECK);
        for (int side = -1; side <= 1; side += 2)
            brush_line(&stage->brush, tip, vec2_add_scaled(neck, vec2_left(direction), 3.5 * side),
                       (Pen){figure->color, 1.5});
    }
}

static void draw_drive(const Stage *stage, const Figure *figure, JointIndex joint)
{
    double speed = figure->object->control.parameters.motor_speed;
    const Joint *target = &simulation_joint_object(stage->simulation, joint)->joint;
    Vec2 pixel = stage_pixel(stage, world_joint(stage->world, joint).anchor_b);
    if (target->parameters.kind == JOINT_SLIDER) {
        Vec2 axis =
            rotation_apply(simulation_pose(stage->simulation, target->a).rotation, target->parameters.axis);
        draw_push(stage, pixel, camera_flip(vec2_unit_or(vec2_scale(axis, speed), vec2(0, 0))),
                  figure->color);
    } else if (speed != 0) {
        paint_turning_arrow(stage->painter, pixel, 17, G_PI_2, copysign(4.5, speed),
                            (Pen){figure->color, 2.25});
    }
}

void draw_control(const Stage *stage, const Figure *figure)
{
    const Control *control = &figure->object->control;
    const ControlParameters *parameters = &control->parameters;
    bool held = figure->index >= 0 && world_control_is_held(stage->world, figure->index);
    if (parameters->kind == CONTROL_MOVER && parameters->bounds.given && held) {
        path_box(stage->painter, parameters->bounds.value);
        painter_stroke(stage->painter, (Pen){color_fade(figure->color, 0.6), 1.25, LINE_DOTTED});
    }
    for (char **id = control->targets; id != NULL && *id != NULL; id++) {
        BodyIndex body = simulation_find_body(stage->simulation, *id);
        JointIndex joint = simulation_find_joint(stage->simulation, *id);
        if (parameters->kind == CONTROL_THRUSTER && body != NO_BODY)
            draw_thruster(stage, figure, body, held);
        else if (parameters->kind == CONTROL_MOVER && body != NO_BODY && held)
            draw_push(stage, stage_pixel(stage, world_body_center(stage->world, body)),
                      camera_flip(vec2_unit_or(parameters->velocity, vec2(0, 0))), figure->color);
        else if (parameters->kind == CONTROL_DRIVE && joint != NO_JOINT && held)
            draw_drive(stage, figure, joint);
    }
}

void draw_grab(const Stage *stage)
{
    GrabReport grab = world_grab_report(stage->world);
    if (grab.body == NO_BODY)
        return;
    const Theme *theme = stage->theme;
    Vec2 point = stage_pixel(stage, grab.point), target = stage_pixel(stage, grab.target);
    paint_line(stage->painter, point, target, (Pen){color_fade(theme->background, 0.8), 4});
    paint_line(stage->painter, point, target, (Pen){theme->accent, 2});
    paint_ring(stage->painter, target, 6, color_fade(theme->accent, 0.25), (Pen){theme->accent, 1.5});
    paint_ring(stage->painter, point, 3.5, theme->accent, (Pen){theme->background, 1.25});
}
