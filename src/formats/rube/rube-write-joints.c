/* Exports a scene's joints and links as R.U.B.E. JSON. */
#include "config.h"

#include "formats/rube/rube-writer.h"
#include "scene/poses.h"

#include <glib/gi18n-lib.h>

static void put_type(json_t *json, const char *type)
{
    json_object_set_new(json, "type", json_string(type));
}

static void put_limits(json_t *json, const JointParameters *joint)
{
    rube_put_number(json, "refAngle", joint->reference_angle.value);
    rube_put_flag(json, "enableLimit", joint->limits.given);
    rube_put_number(json, "lowerLimit", joint->limits.low);
    rube_put_number(json, "upperLimit", joint->limits.high);
}

static void put_motor(json_t *json, const JointParameters *joint, const char *max_key)
{
    rube_put_flag(json, "enableMotor", joint->motor_max > 0);
    rube_put_number(json, "motorSpeed", joint->motor_speed);
    rube_put_number(json, max_key, joint->motor_max);
}

static void put_spring(const RubeWriter *writer, json_t *json, const Joint *joint, const char *frequency,
                       const char *ratio)
{
    double mass = rube_sprung_mass(writer->scene, joint);
    double omega = mass > 0 ? sqrt(joint->parameters.constant / mass) : 0;
    rube_put_number(json, frequency, omega / (2 * G_PI));
    rube_put_number(json, ratio, omega > 0 ? joint->parameters.damping / (2 * mass * omega) : 0);
}

static void put_distance(const RubeWriter *writer, json_t *json, const Joint *joint)
{
    const JointParameters *values = &joint->parameters;
    put_type(json, "distance");
    rube_put_number(json, "length", values->length.value);
    if (values->kind == JOINT_SPRING) {
        put_spring(writer, json, joint, "frequency", "dampingRatio");
    } else if (values->kind == JOINT_LINK && values->stiffness < 1) {
        double omega = link_frequency(values->stiffness);
        rube_put_number(json, "frequency", omega / (2 * G_PI));
        rube_put_number(json, "dampingRatio", values->damping_ratio);
    }
}

static void put_pulley(RubeWriter *writer, json_t *json, const Object *object)
{
    const JointParameters *values = &object->joint.parameters;
    double second =
        vec2_distance(scene_anchor(writer->scene, object->joint.b, values->anchor_b), values->ground_b);
    put_type(json, "pulley");
    rube_put_vector(json, "groundAnchorA", values->ground_a);
    rube_put_vector(json, "groundAnchorB", values->ground_b);
    rube_put_number(json, "lengthA", values->length.value - values->ratio * second);
    rube_put_number(json, "lengthB", second);
    rube_put_number(json, "ratio", values->ratio);
    if (!values->taut)
        losses_add(writer->losses, object->id, _("Its cord can no longer go slack."));
}

static void put_caps(json_t *json, const JointParameters *joint, const char *type)
{
    put_type(json, type);
    rube_put_number(json, "maxForce", joint->max_force);
    rube_put_number(json, "maxTorque", joint->max_torque);
}

/* Box2D drives b's origin, so this gives where the origin is once the anchors meet. */
static void put_servo(const RubeWriter *writer, json_t *json, const JointParameters *joint)
{
    Vec2 arm = rotation_apply(rotation_from_angle(joint->reference_angle.value), joint->anchor_b);
    put_caps(json, joint, "motor");
    rube_put_vector(json, "linearOffset", vec2_sub(joint->anchor_a, arm));
    rube_put_vector(json, "anchorA", vec2_sub(joint->anchor_a, arm));
    rube_put_number(json, "refAngle", joint->reference_angle.value);
    rube_put_number(json, "correctionFactor",
                    MIN(joint->correction_rate / scene_world(writer->scene)->world.rate, 1));
}

static void put_kind(RubeWriter *writer, json_t *json, const Object *object)
{
    const JointParameters *joint = &object->joint.parameters;
    switch (joint->kind) {
    case JOINT_HINGE:
        put_type(json, "revolute");
        put_limits(json, joint);
        put_motor(json, joint, "maxMotorTorque");
        break;
    case JOINT_SLIDER:
        put_type(json, "prismatic");
        rube_put_vector(json, "localAxisA", vec2_unit_or(joint->axis, vec2(1, 0)));
        put_limits(json, joint);
        put_motor(json, joint, "maxMotorForce");
        break;
    case JOINT_WHEEL:
        put_type(json, "wheel");
        rube_put_vector(json, "localAxisA", vec2_unit_or(joint->axis, vec2(0, 1)));
        put_spring(writer, json, &object->joint, "springFrequency", "springDampingRatio");
        put_motor(json, joint, "maxMotorTorque");
        rube_lose(writer, object, 0, (const char *[]){"limits", NULL});
        break;
    case JOINT_WELD:
        put_type(json, "weld");
        rube_put_number(json, "refAngle", joint->reference_angle.value);
        put_spring(writer, json, &object->joint, "frequency", "dampingRatio");
        break;
    case JOINT_ROPE:
        put_type(json, "rope");
        rube_put_number(json, "maxLength", joint->length.value);
        break;
    case JOINT_PULLEY:
        put_pulley(writer, json, object);
        break;
    case JOINT_FRICTION:
        put_caps(json, joint, "friction");
        break;
    case JOINT_SERVO:
        put_servo(writer, json, joint);
        break;
    default:
        put_distance(writer, json, &object->joint);
    }
}

static json_t *add_joint(RubeWriter *writer, const Object *object)
{
    json_t *json = rube_start_item(writer, object);
    rube_put_number(json, "bodyA", rube_body_number(writer, object->joint.a));
    rube_put_number(json, "bodyB", rube_body_number(writer, object->joint.b));
    rube_put_flag(json, "collideConnected", object->joint.parameters.collide);
    rube_lose(writer, object, 0, (const char *[]){"breaking_force", "breaking_torque", "solid", NULL});
    json_array_append_new(writer->joints, json);
    return json;
}

static void write_joint(RubeWriter *writer, int index)
{
    const Object *object = scene_object(writer->scene, index);
    const JointParameters *joint = &object->joint.parameters;
    /* A frequency of 0 would make it rigid. */
    if ((joint->kind == JOINT_SPRING && joint->constant == 0) ||
        (joint->kind == JOINT_LINK && joint->stiffness == 0)) {
        losses_add(writer->losses, object->id,
                   _("It is left out: the format has no spring without stiffness."));
        return;
    }
    writer->numbers[index] = json_array_size(writer->joints);
    json_t *json = add_joint(writer, object);
    rube_put_vector(json, "anchorA", joint->anchor_a);
    rube_put_vector(json, "anchorB", joint->anchor_b);
    put_kind(writer, json, object);
}

/* A locked position becomes a hinge to the ground at the centre of mass. */
static void write_position_lock(RubeWriter *writer, int index)
{
    const Object *body = scene_object(writer->scene, index);
    Vec2 center = rube_mass_of(body).center;
    json_t *json = json_pack("{ss si si}", "type", "revolute", "bodyA", rube_body_number(writer, NULL),
                             "bodyB", rube_body_number(writer, body->id));
    rube_put_vector(json, "anchorA", scene_anchor(writer->scene, body->id, center));
    rube_put_vector(json, "anchorB", center);
    json_array_append_new(writer->joints, json);
}

/* For each body, the number of a hinge on it plus one. */
static GHashTable *find_axles(const RubeWriter *writer)
{
    GHashTable *axles = g_hash_table_new(NULL, NULL);
    size_t number;
    json_t *json;
    json_array_foreach (writer->joints, number, json) {
        int body = json_integer_value(json_object_get(json, "bodyB"));
        if (g_str_equal(json_string_value(json_object_get(json, "type")), "revolute"))
            g_hash_table_insert(axles, GINT_TO_POINTER(body), GINT_TO_POINTER(number + 1));
    }
    return axles;
}

/* Box2D gears joints, never bodies, so a side that names no joint borrows its body's hinge. */
static int geared_joint(RubeWriter *writer, GHashTable *axles, const char *joint, const char *body)
{
    if (joint)
        return writer->numbers[scene_index_of(writer->scene, joint)];
    return GPOINTER_TO_INT(g_hash_table_lookup(axles, GINT_TO_POINTER(rube_body_number(writer, body)))) - 1;
}

static void write_gear(RubeWriter *writer, GHashTable *axles, const Object *object)
{
    const Joint *gear = &object->joint;
    int first = geared_joint(writer, axles, gear->joint_a, gear->a);
    int second = geared_joint(writer, axles, gear->joint_b, gear->b);
    if (first < 0 || second < 0) {
        losses_add(writer->losses, object->id,
                   _("It is left out: in Box2D, each side of a gear needs a hinge or slider."));
        return;
    }
    json_t *json = add_joint(writer, object);
    put_type(json, "gear");
    rube_put_number(json, "joint1", first);
    rube_put_number(json, "joint2", second);
    rube_put_number(json, "ratio", gear->parameters.ratio);
}

void rube_write_joints(RubeWriter *writer)
{
    for (int i = 0; i < scene_count(writer->scene); i++) {
        const Object *object = scene_object(writer->scene, i);
        if (object->class == OBJECT_JOINT && object_kind(object) != JOINT_GEAR)
            write_joint(writer, i);
        else if (object->class == OBJECT_BODY && object->body.parameters.motion == MOTION_DYNAMIC &&
                 object->body.parameters.lock_position)
            write_position_lock(writer, i);
    }
    g_autoptr(GHashTable) axles = find_axles(writer);
    for (int i = 0; i < scene_count(writer->scene); i++) {
        const Object *object = scene_object(writer->scene, i);
        if (object->class == OBJECT_JOINT && object_kind(object) == JOINT_GEAR)
            write_gear(writer, axles, object);
    }
}
