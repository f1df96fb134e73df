/* Scenes and runs that the tests of simulations share. */
#include "sample.h"

#include "formats/carom/value-json.h"
#include "formats/files/scene-file.h"
#include "scene/references.h"
#include "simulation/values/value.h"

Scene *sample_scene(const char *world, const char *objects)
{
    char *text =
        g_strdup_printf("{'format':'carom-scene','version':1,'world':{%s},'objects':[%s]}", world, objects);
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_strdelimit(text, "'", '"'), strlen(text));
    g_autoptr(GError) error = NULL;
    Scene *scene = scene_read(bytes, "sample", NULL, &error);
    g_assert_no_error(error);
    return scene;
}

Scene *sample_drop(void)
{
    return sample_scene("", "{'id':'floor','type':'body','motion':'static',"
                            " 'shapes':[{'type':'surface','points':[[-50,0],[50,0]]}]},"
                            "{'id':'ball','type':'body','position':[0,2],'mass':2,"
                            " 'shapes':[{'type':'circle','radius':0.25,'restitution':0.8}]},"
                            "{'id':'lift','type':'thruster','key':'Up','targets':['ball'],'force':40,"
                            " 'direction':[0,1]}");
}

Edit *sample_edit(const Scene *scene, const char *name, const char *value)
{
    g_autoptr(Scene) draft = scene_copy(scene);
    g_autoptr(GError) error = NULL;
    scene_set_text(draft, name, value, &error);
    g_assert_no_error(error);
    return edit_between(name, scene, draft);
}

Future *sample_set(Timeline *timeline, const char *name, const char *value)
{
    g_autoptr(Edit) edit = sample_edit(simulation_scene(timeline_simulation(timeline)), name, value);
    return timeline_apply(timeline, &(Input){INPUT_EDIT, .edit = edit});
}

Future *sample_key(Timeline *timeline, InputKind kind, const char *key)
{
    return timeline_apply(timeline, &(Input){kind, key});
}

double sample_read(const Simulation *simulation, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Value) value = value_new(simulation_scene(simulation), name, &error);
    g_assert_no_error(error);
    return value_read(value, simulation);
}

#define CRATE "'type':'body','shapes':[{'type':'box','size':[0.5,0.5]}]"

Scene *sample_busy_scene(void)
{
    return sample_scene(
        "",
        "{'id':'pivot','type':'hinge','b':'arm','anchor_a':[4,3],'anchor_b':[-0.5,0]},"
        "{'id':'floor','type':'body','motion':'static',"
        " 'shapes':[{'type':'surface','points':[[-8,9],[-8,0],[8,0],[8,9]]}]},"
        "{'id':'low','position':[0,0.25]," CRATE "},"
        "{'id':'beside','position':[0.5,0.25]," CRATE "},"
        "{'id':'high','position':[0.25,0.75]," CRATE "},"
        "{'id':'pusher','type':'body','motion':'kinematic','position':[-1,0.4],"
        " 'shapes':[{'type':'box','size':[0.3,0.7]}]},"
        "{'id':'ball','type':'body','position':[-4,2],'velocity':[1,0],"
        " 'shapes':[{'type':'circle','radius':0.25,'restitution':0.8}]},"
        "{'id':'arm','type':'body','position':[4.5,3],'shapes':[{'type':'capsule','length':1,'radius':0.1}]},"
        "{'id':'p0','type':'particle','position':[-2,5],'pinned':true},"
        "{'id':'p1','type':'particle','position':[-1.5,5]},"
        "{'id':'p2','type':'particle','position':[-1,5]},"
        "{'id':'upper','type':'link','a':'p0','b':'p1','stiffness':0.5},"
        "{'id':'lower','type':'link','a':'p1','b':'p2','breaking_force':38},"
        "{'id':'gust','type':'area','kind':'wind','position':[-3,2],'flow':[2,0],"
        " 'shape':{'type':'box','size':[4,3]}},"
        "{'id':'lift','type':'thruster','key':'Up','targets':['ball'],'force':4,'direction':[0,1]},"
        "{'id':'shove','type':'mover','key':'a','targets':['pusher'],'velocity':[2,0]},"
        "{'id':'spin','type':'drive','key':'a','targets':['pivot'],'motor_speed':3}");
}

static void give(Timeline *timeline, Input input)
{
    g_assert_null(timeline_apply(timeline, &input));
}

static void change_objects(Timeline *timeline)
{
    const Scene *scene = simulation_scene(timeline_simulation(timeline));
    g_autoptr(Scene) draft = scene_copy(scene);
    Object *pebble = object_new("particle", "pebble");
    pebble->particle.start.position = vec2(0.3, 2);
    scene_add(draft, pebble);
    scene_remove_with_dependants(draft, (const char *const[]){"beside", NULL});
    g_assert_true(scene_rename(draft, "arm", "lever", NULL));
    g_autoptr(Edit) edit = edit_between("Change", scene, draft);
    give(timeline, (Input){INPUT_EDIT, .edit = edit});
}

void sample_busy_inputs(Timeline *timeline)
{
    int step = timeline_position(timeline);
    if (step == 0 || step == 65)
        give(timeline, (Input){step == 0 ? INPUT_KEY_DOWN : INPUT_KEY_UP, "A"});
    if (step == 26 || step == 60)
        give(timeline, (Input){step == 26 ? INPUT_KEY_DOWN : INPUT_KEY_UP, "Up"});
    if (step == 40)
        give(timeline,
             (Input){INPUT_GRAB, "high", simulation_pose(timeline_simulation(timeline), "high").position});
    if (step > 40 && step < 80)
        give(timeline, (Input){INPUT_MOVE_GRAB, .point = vec2(0.3 + step / 100.0, step / 40.0)});
    if (step == 80)
        give(timeline, (Input){INPUT_RELEASE_GRAB});
    if (step == 52)
        g_assert_null(sample_set(timeline, "upper.stiffness", "0.1"));
    if (step == 70)
        change_objects(timeline);
    for (int i = 0; step == 91 && i < 3; i++)
        give(timeline, (Input){INPUT_PLACE, "ball", .kinematics = {{i, 3}, 0.1, {0.3, -4}, 2}});
    if (step == 100)
        give(timeline, (Input){INPUT_IMPULSE, "low", {1, 0.3}, {-0.5, 0.5}});
    if (step == 120)
        g_assert_null(sample_set(timeline, "world.rate", "120"));
}

Timeline *sample_busy_run(size_t budget, uint64_t hashes[BUSY_STEPS + 1])
{
    g_autoptr(Scene) scene = sample_busy_scene();
    Timeline *timeline = timeline_new(scene);
    timeline_set_budget(timeline, budget);
    for (int step = 0; step <= BUSY_STEPS; step++) {
        if (step > 0)
            timeline_step(timeline);
        sample_busy_inputs(timeline);
        hashes[step] = simulation_hash(timeline_simulation(timeline));
    }
    return timeline;
}
