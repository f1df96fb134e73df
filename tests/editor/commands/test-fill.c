/* Fill: the copies lie inside and apart, follow from the seed, and are counted truly. */
#include "desk.h"

#include "collision/separation.h"
#include "editor/commands/fill.h"
#include "editor/document/objects.h"
#include "render/objects/extent.h"

static const char *const containers[] = {
    "'type':'body','shapes':[{'type':'box','size':[4,3],'restitution':1}]",
    "'type':'body','shapes':[{'type':'circle','radius':2}]",
    "'type':'body','shapes':[{'type':'capsule','radius':1,'length':4}]",
    "'type':'area','kind':'wind','shape':{'type':'polygon','points':[[0,0],[0,5],[2,5],[2,2],[5,2],[5,0]]}",
};

static const char *const fillers[] = {
    "'type':'particle','radius':0.1",
    "'type':'body','shapes':[{'type':'circle','radius':0.12,'offset':[1,0]}]",
    "'type':'body','shapes':[{'type':'capsule','radius':0.02,'length':0.7}]",
    "'type':'body','shapes':[{'type':'polygon','points':[[0,0],[0.4,0],[0.4,0.1],[0.1,0.1],[0.1,0.4],[0,0.4]]"
    "}]",
};

static void load(Desk *desk, int container, int filler)
{
    g_autofree char *objects =
        g_strdup_printf("{'id':'room','position':[1,2],'angle':0.4,%s},{'id':'bit','position':[-9,0],%s},"
                        "{'id':'rock','type':'body','motion':'static','position':[1.3,2.5],'shapes':[{'type':"
                        "'circle','radius':0.4}]}",
                        containers[container], fillers[filler]);
    desk_load(desk, objects);
    desk_select(desk, "bit room");
}

static void assert_inside_and_apart(Desk *desk, const Object *room, Pose pose)
{
    const Simulation *frame = carom_document_get_simulation(desk->document);
    const World *world = simulation_world(frame);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(PieceIndex));
    world_find_pieces(world, (Aabb){{-99, -99}, {99, 99}}, all);
    for (guint i = 0; i < all->len; i++) {
        PieceReport a = world_piece(world, g_array_index(all, PieceIndex, i));
        if (!g_str_has_prefix(simulation_body_object(frame, a.body)->id, "bit"))
            continue;
        for (int k = 0; k < a.convex.count; k++)
            g_assert_cmpfloat(
                object_distance(room, pose_unapply(pose, pose_apply(a.pose, a.convex.points[k]))), <,
                -a.convex.radius);
        for (guint k = 0; k < all->len; k++) {
            PieceReport b = world_piece(world, g_array_index(all, PieceIndex, k));
            if (a.body != b.body)
                g_assert_cmpfloat(separation_find(&a.convex, a.pose, &b.convex, b.pose, 30, NULL).distance, >,
                                  0);
        }
    }
}

static void test_every_pair(Desk *desk)
{
    for (int i = 0; i < 16; i++) {
        load(desk, i / 4, i % 4);
        g_autoptr(Object) room = object_copy(desk_object(desk, "room"));
        Pose pose = shown_pose(carom_document_get_simulation(desk->document), room);
        command_fill(desk->document, &(Filling){25, 1, 2, i, .turns = true, .makes_walls = true});
        g_assert_null(desk->notice);
        assert_near(desk_value(desk, "group1.count"), 25);
        assert_inside_and_apart(desk, room, pose);
        for (GStrv id = desk_object(desk, "group1")->group.members; *id; id++)
            g_assert_cmpfloat_with_epsilon(vec2_length(object_start(desk_object(desk, *id))->velocity), 1.5,
                                           0.501);
    }
}

static void test_group(Desk *desk)
{
    desk_load(desk, "{'id':'room','type':'body','shapes':[{'type':'box','size':[6,5]}]},"
                    "{'id':'bit-a','type':'particle','radius':0.1,'position':[9,9]},"
                    "{'id':'bit-b','type':'body','position':[9.3,9.4],'angle':1,'shapes':[{'type':'box','"
                    "size':[0.3,0.1]}]},"
                    "{'id':'bond','type':'rod','a':'bit-a','b':'bit-b'},"
                    "{'id':'pair','type':'group','members':['bit-a','bit-b','bond']}");
    g_autoptr(Object) room = object_copy(desk_object(desk, "room"));
    desk_select(desk, "pair room");
    command_fill(desk->document, &(Filling){30, 2, 2, 1, .turns = true, .makes_walls = true});
    g_assert_null(desk->notice);
    assert_near(desk_value(desk, "group1.count"), 60);
    assert_inside_and_apart(desk, room, POSE_IDENTITY);
    assert_near(desk_value(desk, "bond7.distance"), 0.5);
    assert_near(desk_value(desk, "bit-a7.vx"), desk_value(desk, "bit-b7.vx"));
    g_assert_cmpfloat_with_epsilon(desk_value(desk, "bit-a7.speed"), 2, 1e-3);

    command_run(desk->document, "select-members");
    g_assert_cmpint(carom_document_count_selected(desk->document), ==, 90);
}

static char *fill_with_seed(Desk *desk, guint32 seed)
{
    desk_select(desk, "room bit");
    command_fill(desk->document, &(Filling){20, 0, 2, seed});
    g_assert_null(scene_find(carom_document_get_scene(desk->document), "room"));
    char *text = desk_text(desk);
    carom_document_undo(desk->document);
    g_assert_cmpint(desk_count(desk), ==, 3);
    return text;
}

static void test_seed(Desk *desk)
{
    load(desk, 0, 0);
    g_autofree char *first = fill_with_seed(desk, 1), *other = fill_with_seed(desk, 2),
                    *again = fill_with_seed(desk, 1);
    g_assert_cmpstr(first, ==, again);
    g_assert_cmpstr(first, !=, other);
}

static void test_walls_hold(Desk *desk)
{
    for (int container = 0; container < 2; container++) {
        load(desk, container, 0);
        command_fill(desk->document, &(Filling){10, 5, 5, .makes_walls = true});
        desk_run(desk, 60);
        g_assert_cmpfloat(desk_value(desk, "group1.min_y"), >, -0.2);
        g_assert_cmpfloat(desk_value(desk, "group1.max_x"), <, 3.5);
    }
}

static void test_no_room(Desk *desk)
{
    load(desk, 0, 0);
    command_fill(desk->document, &(Filling){.count = 1000});
    int count = (int)desk_value(desk, "group1.count");
    g_autofree char *told = g_strdup_printf("Only %d of the 1000", count);
    g_assert_true(g_str_has_prefix(desk->notice, told));
    g_assert_cmpfloat(count * G_PI * 0.01 / 12, >, 0.4);

    load(desk, 0, 0);
    desk_set(desk, "bit.radius", "3", NULL);
    command_fill(desk->document, &(Filling){.count = 5});
    g_assert_nonnull(strstr(desk->notice, "no room"));
    desk_select(desk, "bit");
    command_fill(desk->document, &(Filling){.count = 5});
    g_assert_nonnull(strstr(desk->notice, "Select"));
    g_assert_cmpint(desk_count(desk), ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    desk_test_add("/fill/every-pair", test_every_pair);
    desk_test_add("/fill/seed", test_seed);
    desk_test_add("/fill/walls-hold", test_walls_hold);
    desk_test_add("/fill/no-room", test_no_room);
    desk_test_add("/fill/group", test_group);
    return g_test_run();
}
