/* Whatever is mirrored runs as the mirror image of what it was, and what is fixed to it keeps its spot. */
#include "desk.h"

#include "scene/anchor.h"

#define BALL "'shapes': [{'type': 'circle', 'radius': 0.3}]"
#define WEIGHTLESS "'type': 'body', 'gravity_scale': 0, " BALL

typedef struct {
    const char *selection; /* the bodies alone: the rest must follow by itself */
    const char *objects;
} Sample;

static const Sample samples[] = {
    {"a", "{'id': 'a', 'position': [1, 0], " WEIGHTLESS "},"
          "{'id': 'h', 'type': 'hinge', 'b': 'a', 'anchor_b': [-1, 0], 'limits': [-0.1, 1]},"
          "{'id': 'd', 'type': 'drive', 'targets': ['h'], 'motor_speed': 1}"},
    {"a", "{'id': 'a', 'position': [1, 0], " WEIGHTLESS "},"
          "{'id': 's', 'type': 'slider', 'b': 'a', 'anchor_a': [1, 0], 'axis': [2, 1]},"
          "{'id': 'd', 'type': 'drive', 'targets': ['s'], 'motor_speed': 1}"},
    {"a b",
     "{'id': 'a', 'position': [1, 0], " WEIGHTLESS "}, {'id': 'b', 'position': [3, 2], " WEIGHTLESS "},"
     "{'id': 'h', 'type': 'hinge', 'b': 'a', 'anchor_b': [-1, 0]},"
     "{'id': 's', 'type': 'slider', 'b': 'b', 'anchor_a': [3, 2], 'axis': [2, 1]},"
     "{'id': 'd', 'type': 'drive', 'targets': ['h', 's'], 'motor_speed': 1}"},
    {"a b",
     "{'id': 'a', 'angular_velocity': 1, " WEIGHTLESS "}, {'id': 'b', 'position': [3, 2], " WEIGHTLESS "},"
     "{'id': 'h', 'type': 'hinge', 'b': 'a', 'motor_speed': 2, 'motor_max': 5},"
     "{'id': 's', 'type': 'slider', 'b': 'b', 'anchor_a': [2, 2]},"
     "{'id': 'g', 'type': 'gear', 'a': 'a', 'b': 'b', 'joint_a': 'h', 'joint_b': 's', 'ratio': 2}"},
    {"a",
     "{'id': 'a', 'angle': 0.4, " WEIGHTLESS "},"
     "{'id': 't', 'type': 'thruster', 'targets': ['a'], 'force': 0.1, 'direction': [1, 2], 'torque': 0.01,"
     " 'anchor': [0.1, -0.2], 'body_frame': true}"},
    {"a",
     "{'id': 'a', 'type': 'body', 'motion': 'kinematic', " BALL "},"
     "{'id': 'm', 'type': 'mover', 'targets': ['a'], 'velocity': [2, 1], 'bounds': [[-3, -2], [0.5, 0.2]]}"},
    {"a b", "{'id': 'a', 'type': 'body', 'mass': 1.2, " BALL "},"
            "{'id': 'b', 'type': 'body', 'mass': 1, 'position': [2, 0], " BALL "},"
            "{'id': 'p', 'type': 'pulley', 'a': 'a', 'b': 'b', 'ground_a': [-1, 3], 'ground_b': [2, 4]}"},
    {"a b", "{'id': 'a', " WEIGHTLESS "}, {'id': 'b', 'position': [2, 1], " WEIGHTLESS "},"
            "{'id': 'fan', 'type': 'area', 'kind': 'push', 'follows': 'a', 'position': [2, 1],"
            " 'acceleration': [1, 0.5], 'shape': {'type': 'box', 'size': [1, 1]}}"},
};

static Vec2 position_of(Desk *desk, const char *id)
{
    return simulation_pose(carom_document_get_simulation(desk->document), id).position;
}

/* How far each of "a" and "b" goes in half a second. */
static void find_travels(Desk *desk, Vec2 travels[2])
{
    Vec2 starts[] = {position_of(desk, "a"), position_of(desk, "b")};
    desk_run(desk, 30);
    travels[0] = vec2_sub(position_of(desk, "a"), starts[0]);
    travels[1] = vec2_sub(position_of(desk, "b"), starts[1]);
    carom_document_reset(desk->document);
}

static void test_runs_as_mirror_image(Desk *desk)
{
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(samples); i++) {
        const Sample *sample = &samples[i / 2];
        Vec2 sense = i % 2 ? vec2(1, -1) : vec2(-1, 1), before[2], after[2];
        g_test_message("sample %zu", i / 2);
        desk_load(desk, sample->objects);
        find_travels(desk, before);
        g_assert_cmpfloat(vec2_length(before[0]) + vec2_length(before[1]), >, 0.01);
        desk_select(desk, sample->selection);
        command_run(desk->document, i % 2 ? "mirror-vertically" : "mirror-horizontally");
        g_assert_true(carom_document_is_selected(desk->document, "a"));
        desk_set(desk, "world.gravity", i % 2 ? "[0, 9.81]" : "[0, -9.81]", NULL);
        find_travels(desk, after);
        for (int k = 0; k < 2; k++)
            assert_point(after[k], sense.x * before[k].x, sense.y * before[k].y);
    }
}

static void test_shared_control_is_split(Desk *desk)
{
    desk_load(desk,
              "{'id': 'a', " WEIGHTLESS "}, {'id': 'b', 'position': [0, 2], " WEIGHTLESS "},"
              "{'id': 'side', 'type': 'thruster', 'targets': ['a', 'b'], 'force': 1},"
              "{'id': 'up', 'type': 'thruster', 'targets': ['a', 'b'], 'force': 1, 'direction': [0, 1]}");
    desk_select(desk, "a");
    command_run(desk->document, "mirror-horizontally");
    g_assert_cmpint(desk_count(desk), ==, 5);
    Vec2 travels[2];
    find_travels(desk, travels);
    g_assert_cmpfloat(travels[1].x, >, 0.1);
    assert_point(travels[0], -travels[1].x, travels[1].y);
}

static void test_attachments_keep_their_spots(Desk *desk)
{
    static const char *const ids[] = {"tracer", "image", "ruler", "protractor"};
    for (int selected = 0; selected < 2; selected++) {
        desk_load(desk,
                  "{'id': 'a', " WEIGHTLESS "},"
                  "{'id': 'tracer', 'type': 'tracer', 'follows': 'a', 'anchor': [0.1, 0.2]},"
                  "{'id': 'image', 'type': 'image', 'follows': 'a', 'position': [0.1, 0.2], 'height': 0.01},"
                  "{'id': 'ruler', 'type': 'ruler', 'a': 'a', 'anchor_a': [0.1, 0.2]},"
                  "{'id': 'protractor', 'type': 'protractor', 'a': 'a', 'anchor_a': [0.1, 0.2]}");
        desk_select(desk, selected ? "a tracer image ruler protractor" : "a");
        command_run(desk->document, "mirror-horizontally");
        for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
            assert_point(object_anchor(desk_object(desk, ids[i]), 0).point, -0.1, 0.2);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    desk_test_add("/mirror/runs-as-mirror-image", test_runs_as_mirror_image);
    desk_test_add("/mirror/shared-control-is-split", test_shared_control_is_split);
    desk_test_add("/mirror/attachments-keep-their-spots", test_attachments_keep_their_spots);
    return g_test_run();
}
