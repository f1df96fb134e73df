/* The overlays that describe bodies, joints and areas. */
#include "config.h"

#include "render/objects/areas.h"
#include "render/overlays/survey.h"
#include "simulation/inspection/free-body.h"
#include "simulation/run/motion.h"

#include <glib/gi18n-lib.h>

/* In pixels. */
#define LONGEST_FORCE 80.0
#define FIELD_SPACING 44.0

/* A velocity's arrow reaches as far as the body would go in this much playback. */
#define VELOCITY_SECONDS 0.25

/* For a log, which has no picture to space them in. */
#define LOGGED_FIELD_SAMPLES 5

static bool enter_body(const Survey *survey, BodyIndex body)
{
    Vec2 center = world_body_center(survey->world, body);
    return aabb_overlaps(survey->view, (Aabb){center, center}) &&
           survey_enter(survey, simulation_body_object(survey->simulation, body)->id, NULL);
}

static bool is_static(const Survey *survey, BodyIndex body)
{
    return object_is_static_body(simulation_body_object(survey->simulation, body));
}

static void add_field_sample(const Survey *survey, AreaIndex index, Vec2 point)
{
    const AreaParameters *area = &simulation_area_object(survey->simulation, index)->area.parameters;
    double intensity = world_area_intensity(survey->world, index, point);
    Vec2 field = vec2_scale(area_field_at(area, world_area_pose(survey->world, index), point), intensity);
    if (area->kind == AREA_MAGNETIC && area->magnetic_field * intensity != 0)
        diagram_add_point(survey->diagram,
                          area->magnetic_field * intensity > 0 ? ROLE_FIELD_OUT : ROLE_FIELD_IN, point);
    else if (vec2_length_squared(field) > 0)
        diagram_add_arrow(survey->diagram, ROLE_FIELD, point, field, 1);
}

/* Lengths go with the cube root of the strength, or an inverse square would leave one arrow visible. */
static void scale_field(Diagram *diagram, guint first)
{
    double longest = 0.7 * FIELD_SPACING;
    diagram_scale_arrows(diagram, first, longest);
    for (guint i = first; i < diagram->glyphs->len; i++) {
        Glyph *glyph = diagram_glyph(diagram, i);
        double share = vec2_length(glyph->vector) * glyph->scale / (longest * diagram->pixel);
        if (share > 0)
            glyph->scale *= MAX(cbrt(share), 0.25) / share;
    }
}

static void add_field(const Survey *survey, AreaIndex index)
{
    const Shape *shape = &simulation_area_object(survey->simulation, index)->area.parameters.shape;
    Aabb box = shape_bounds(shape, world_area_pose(survey->world, index));
    Vec2 middle = aabb_center(box), size = aabb_size(box);
    double spacing = isfinite(survey->view.low.x) ? FIELD_SPACING * survey->diagram->pixel
                                                  : MAX(size.x, size.y) / LOGGED_FIELD_SAMPLES;
    /* Samples are counted from the area's middle, so that they stay put when the view moves. */
    Vec2 low = {middle.x + spacing * ceil((MAX(box.low.x, survey->view.low.x) - middle.x) / spacing),
                middle.y + spacing * ceil((MAX(box.low.y, survey->view.low.y) - middle.y) / spacing)};
    Vec2 span = {MIN(box.high.x, survey->view.high.x) - low.x, MIN(box.high.y, survey->view.high.y) - low.y};
    guint first = survey->diagram->glyphs->len;
    for (int row = 0; row * spacing <= span.y; row++)
        for (int column = 0; column * spacing <= span.x; column++)
            add_field_sample(survey, index, vec2_add_scaled(low, vec2(column, row), spacing));
    scale_field(survey->diagram, first);
}

void survey_fields(const Survey *survey)
{
    const Scene *scene = simulation_scene(survey->simulation);
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        AreaIndex index = simulation_index_at(survey->simulation, i);
        if (object->class == OBJECT_AREA && index >= 0 && survey_enter(survey, object->id, NULL))
            add_field(survey, index);
    }
}

/* Covers every piece of a body, and labels the first. */
static void cover_body(const Survey *survey, BodyIndex body, Role role, int shade, const char *caption)
{
    PieceRange range = world_body_pieces(survey->world, body);
    for (int i = 0; i < range.count; i++) {
        PieceReport piece = world_piece(survey->world, range.first + i);
        Glyph *glyph = diagram_add_outline(survey->diagram, role, &piece.convex, piece.pose);
        glyph->shade = shade;
        glyph->caption = i == 0 ? caption : NULL;
    }
}

void survey_sleep(const Survey *survey)
{
    for (BodyIndex body = 0; body < world_body_count(survey->world); body++)
        if (body_is_dynamic(survey->simulation, body) && world_body_is_asleep(survey->world, body) &&
            enter_body(survey, body))
            cover_body(survey, body, ROLE_ASLEEP, 0, "zZ");
}

void survey_islands(const Survey *survey)
{
    int count = world_body_count(survey->world), islands = 0;
    g_autofree BodyIndex *lowest = g_new(BodyIndex, count);
    g_autofree int *numbers = g_new(int, count);
    world_label_islands(survey->world, lowest);
    for (BodyIndex body = 0; body < count; body++) {
        if (lowest[body] == NO_BODY)
            continue;
        numbers[body] = lowest[body] == body ? ++islands : numbers[lowest[body]];
        if (enter_body(survey, body))
            cover_body(survey, body, ROLE_ISLAND, numbers[body],
                       diagram_format(survey->diagram, "%d", numbers[body]));
    }
}

void survey_strain(const Survey *survey)
{
    const Scene *scene = simulation_scene(survey->simulation);
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        JointIndex index = simulation_index_at(survey->simulation, i);
        if (!is_tether(object) || !(object->joint.parameters.length.value > 0) || index == NO_JOINT)
            continue;
        JointReport joint = world_joint(survey->world, index);
        double percent =
            100 * (vec2_distance(joint.anchor_a, joint.anchor_b) / object->joint.parameters.length.value - 1);
        /* The sign of the force still tells for a rigid link, whose length hardly changes. */
        double pull = vec2_dot(joint.force_b, vec2_sub(joint.anchor_a, joint.anchor_b));
        bool stretched = fabs(percent) < 0.005 ? pull >= 0 : percent > 0;
        bool slack = object->joint.parameters.kind == JOINT_ROPE && !stretched;
        Aabb box = aabb_include((Aabb){joint.anchor_a, joint.anchor_a}, joint.anchor_b);
        if (joint.broken || slack || !aabb_overlaps(box, survey->view) ||
            !survey_enter(survey, object->id, NULL))
            continue;
        Glyph *glyph = diagram_add_line(survey->diagram, stretched ? ROLE_STRETCHED : ROLE_SQUEEZED,
                                        joint.anchor_a, joint.anchor_b);
        glyph_set_value(glyph, round(100 * percent) / 100, "%");
    }
}

void survey_velocities(const Survey *survey)
{
    double seconds = VELOCITY_SECONDS * world_parameters(survey->world)->time_scale;
    for (BodyIndex body = 0; body < world_body_count(survey->world); body++) {
        Vec2 velocity = world_body_kinematics(survey->world, body).velocity;
        if (vec2_length_squared(velocity) == 0 || !enter_body(survey, body))
            continue;
        Glyph *glyph = diagram_add_arrow(survey->diagram, ROLE_VELOCITY,
                                         world_body_center(survey->world, body), velocity, seconds);
        glyph_set_value(glyph, vec2_length(velocity), "m/s");
    }
}

static void add_force(Diagram *diagram, const BodyForce *force)
{
    static const struct {
        Role role;
        const char *caption;
    } kinds[] = {
        [FORCE_WEIGHT] = {ROLE_WEIGHT, NC_("force", "weight")},
        [FORCE_NORMAL] = {ROLE_NORMAL_FORCE, NC_("force", "normal")},
        [FORCE_FRICTION] = {ROLE_FRICTION_FORCE, NC_("force", "friction")},
        [FORCE_JOINT] = {ROLE_JOINT_FORCE, NULL},
        [FORCE_AREA] = {ROLE_OTHER_FORCE, NC_("force", "area")},
        [FORCE_THRUST] = {ROLE_OTHER_FORCE, NC_("force", "thrust")},
        [FORCE_MUTUAL] = {ROLE_OTHER_FORCE, NC_("force", "mutual")},
        [FORCE_GAS] = {ROLE_OTHER_FORCE, NC_("force", "gas")},
        [FORCE_DAMPING] = {ROLE_OTHER_FORCE, NC_("force", "damping")},
        [FORCE_GRAB] = {ROLE_OTHER_FORCE, NC_("force", "hand")},
        [FORCE_IMPACT] = {ROLE_NORMAL_FORCE, NC_("force", "impact")},
        [FORCE_LOCK] = {ROLE_OTHER_FORCE, NC_("force", "lock")},
    };
    diagram->other = force->source;
    Glyph *glyph = diagram_add_arrow(diagram, kinds[force->kind].role, force->point, force->force, 1);
    const char *caption = kinds[force->kind].caption;
    glyph->caption = caption ? g_dpgettext2(GETTEXT_PACKAGE, "force", caption) : force->source;
    glyph_set_value(glyph, vec2_length(force->force), "N");
}

/* Each body's arrows have a scale of their own, so that a light body's diagram is as clear as a heavy one's.
 */
void survey_forces(const Survey *survey)
{
    int count = world_body_count(survey->world);
    g_autofree bool *wanted = g_new(bool, count);
    for (BodyIndex body = 0; body < count; body++)
        wanted[body] = enter_body(survey, body);
    g_autoptr(GArray) forces = free_body_forces(survey->simulation, wanted);
    for (guint i = 0; i < forces->len;) {
        BodyIndex body = g_array_index(forces, BodyForce, i).body;
        if (!enter_body(survey, body))
            return;
        guint first = survey->diagram->glyphs->len;
        for (; i < forces->len && g_array_index(forces, BodyForce, i).body == body; i++)
            add_force(survey->diagram, &g_array_index(forces, BodyForce, i));
        diagram_scale_arrows(survey->diagram, first, LONGEST_FORCE);
    }
}

void survey_centers(const Survey *survey)
{
    for (BodyIndex body = 0; body < world_body_count(survey->world); body++)
        if (!is_static(survey, body) && enter_body(survey, body))
            diagram_add_point(survey->diagram, ROLE_CENTER, world_body_center(survey->world, body));
}

/* A surface has no centre of mass, and its origin may be anywhere. */
static Vec2 name_place_of_body(const Survey *survey, BodyIndex body)
{
    PieceRange range = world_body_pieces(survey->world, body);
    if (!is_static(survey, body) || range.count == 0)
        return world_body_center(survey->world, body);
    PieceReport piece = world_piece(survey->world, range.first + range.count / 2);
    return aabb_center(convex_bounds(&piece.convex, piece.pose));
}

static bool find_name_place(const Survey *survey, const Object *object, int index, Vec2 *place)
{
    if (object->class == OBJECT_BODY || object->class == OBJECT_PARTICLE) {
        *place = name_place_of_body(survey, index);
    } else if (object->class == OBJECT_AREA) {
        *place = world_area_pose(survey->world, index).position;
    } else if (object->class == OBJECT_JOINT) {
        JointReport joint = world_joint(survey->world, index);
        *place = vec2_lerp(joint.anchor_a, joint.anchor_b, 0.5);
        return !joint.broken;
    } else {
        return false;
    }
    return true;
}

/* Backward, since the last glyph's label is placed first, and bodies come before their joints. */
void survey_ids(const Survey *survey)
{
    const Scene *scene = simulation_scene(survey->simulation);
    for (int i = scene_count(scene) - 1; i >= 0; i--) {
        const Object *object = scene_object(scene, i);
        int index = simulation_index_at(survey->simulation, i);
        Vec2 place;
        if (index >= 0 && find_name_place(survey, object, index, &place) &&
            aabb_overlaps(survey->view, (Aabb){place, place}) && survey_enter(survey, object->id, NULL))
            diagram_add_point(survey->diagram, ROLE_ID, place)->caption = object->id;
    }
}
