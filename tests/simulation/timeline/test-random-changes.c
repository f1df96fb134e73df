/* Under seeded random changes of every kind the world stays valid, sensors' events pair up, and a frame is
 * the same bits whether it is played, sought, restored, replayed from a file or brought back by undo. */
#include "sample.h"

#include "formats/carom/value-json.h"
#include "formats/files/scene-file.h"
#include "scene/references.h"
#include "simulation/recording/recording.h"
#include "tests/rounds.h"

enum {
    SEEDS = 8,
    /* The random jams cost several times as much at `precise`, so only one seed in this many starts there. */
    PRECISE_SHARE = 4,
    STEPS = SANITIZED ? 80 : 200,
    /* Changes come in bursts, so that things fall asleep between them. */
    BURST = 30,
    PERIOD = 80,
};

typedef struct {
    GRand *random;
    Timeline *timeline;
    Edit *last;
    bool acts;
    int made;           /* objects so far */
    GHashTable *visits; /* the ids "sensor visitor", as events have told them */
} Trial;

/* In these, # is a digit from 1 to 5, @ the id of any object, and $ that of any body or particle. What makes
 * no sense is refused by the scene. */
static const char *const OBJECTS[] = {
    "'body', 'position': [#.#, #.#], 'shapes': [{'type': 'box', 'size': [0.#5, 0.#5]}]",
    "'body', 'position': [#.#, 0.#], 'shapes': [{'type': 'box', 'size': [0.#5, 0.#5]}]",
    ("'body', 'position': [#.#, #.#], 'velocity': [-#, #], 'shapes': [{'type': 'circle', 'radius': 0.#, "
     "'restitution': 0.#}]"),
    ("'body', 'position': [#.#, #], 'shapes': [{'type': 'polygon', 'points': [[0, 0], [1, 0], [1, 1], [0.5, "
     "0.#], [0, 1]]}, "
     "{'type': 'circle', 'radius': 0.#, 'sensor': true}]"),
    "'body', 'position': [#, #], 'motion': 'static', 'shapes': [{'type': 'box', 'size': [1, 1]}]",
    ("'body', 'position': [#, 1], 'motion': 'static', 'shapes': [{'type': 'box', 'size': [#, 2], 'sensor': "
     "true}]"),
    ("'body', 'position': [#, #], 'motion': 'static', 'shapes': [{'type': 'surface', 'points': [[0, 0], [1, "
     "-0.#], [2, 0]]}]"),
    "'body', 'position': [#, 0.#], 'motion': 'kinematic', 'shapes': [{'type': 'box', 'size': [1, 0.2]}]",
    "'particle', 'position': [#.#, #.#]",
    "'particle', 'position': [#.#, #.#], 'collides': false",
    "'link', 'a': '$', 'b': '$', 'solid': true, 'stiffness': 0.#",
    "'link', 'b': '$', 'anchor_a': [#, #], 'solid': true",
    "'hinge', 'b': '$', 'anchor_a': [#, #], 'motor_max': #",
    "'hinge', 'a': '$', 'b': '$', 'collide': true",
    "'rope', 'a': '$', 'b': '$', 'breaking_force': #",
    "'spring', 'a': '$', 'b': '$', 'constant': #e#",
    "'gear', 'a': '$', 'b': '$', 'ratio': #",
    "'gas', 'ring': ['$', '$', '$'], 'pressure': #",
    "'area', 'kind': 'water', 'position': [#, 0], 'shape': {'type': 'box', 'size': [#, #]}",
    "'area', 'kind': 'wind', 'follows': '$', 'flow': [#, 0], 'shape': {'type': 'circle', 'radius': #}",
    "'thruster', 'targets': ['$', '$'], 'direction': [0, 1], 'force': 0.#, 'key': 'Up'",
    "'mover', 'targets': ['$'], 'velocity': [0.#, 0], 'key': 'Up'",
    "'drive', 'targets': ['@'], 'motor_speed': #",
    "'note', 'text': 'Note #'",
};

/* Half of the trials add these too. */
static const char *const ACTORS[] = {
    "'emitter', 'template': '$', 'rate': #, 'lifetime': 0.#5",
    "'emitter', 'template': '@', 'rate': 1#, 'count': #",
    "'group', 'members': ['$', '$']",
    "'variable', 'change': #",
    "'thruster', 'targets': ['$'], 'formulas': {'force': 'sin(# * time) + random(0, 0.#)'}",
    "'particle', 'formulas': {'x': 'random(1, 6)', 'y': '# + time', 'mass': '1 + time'}",
    "'rule', 'on': 'contact_began', 'of': '$', 'do': [{'remove': 'this'}]",
    "'rule', 'on': 'sensor_entered', 'do': [{'push': 'other', 'y': '0.#'}]",
    "'rule', 'on': 'contact_ended', 'of': '$', 'do': [{'set': 'this.vx', 'to': 'random(-1, 1)'}]",
    "'rule', 'on': 'timer', 'period': 0.#, 'do': [{'disable': '$'}, {'enable': '$'}]",
    "'rule', 'on': 'key_pressed', 'key': 'Up', 'do': [{'explode': '$', 'impulse': '0.#'}]",
    "'rule', 'when': 'sin(# * time) > 0.#', 'do': [{'set': 'world.gravity.x', 'to': 'cos(time)'}]",
};

static const char *const SETTINGS[] = {
    "$.mass=#",
    "$.enabled=false",
    "$.enabled=true",
    "$.motion=static",
    "$.motion=dynamic",
    "$.motion=kinematic",
    "$.position=[#.#, #.#]",
    "$.velocity=[#, #]",
    "$.radius=0.#",
    "$.shapes.0.size=[0.#, 0.#]",
    "$.center_of_mass=[0.#, 0]",
    "$.restitution=0.#",
    "$.sensor=true",
    "$.sensor=false",
    "$.mask=#",
    "$.linear_damping=#",
    "$.pinned=true",
    "$.lock_rotation=true",
    "$.shapes=[{'type': 'circle', 'radius': 0.#}, {'type': 'box', 'size': [1, 0.#]}]",
    "@.b=$",
    "@.a=$",
    "@.solid=false",
    "@.solid=true",
    "@.collide=true",
    "@.collide=false",
    "@.motor_max=#",
    "@.constant=#e#",
    "@.length=#",
    "@.energy=#",
    "@.targets=['$']",
    "@.force=0.#",
    "@.color=#######",
};

static const char *const WORLD_SETTINGS[] = {"world.quality=fast", "world.quality=precise", "world.rate=#5",
                                             "world.gravity=[0, -#]"};

#define pick(trial, count) g_rand_int_range((trial)->random, 0, (int)(count))
#define pick_from(trial, array) ((array)[pick(trial, G_N_ELEMENTS(array))])

/* The first object is the floor, which is always there. */
static const char *any_id(Trial *trial, const Scene *scene, bool body)
{
    const Object *object = scene_object(scene, pick(trial, scene_count(scene)));
    return body && object_start(object) == NULL ? any_id(trial, scene, body) : object->id;
}

static char *fill_in(Trial *trial, const Scene *scene, const char *pattern)
{
    GString *text = g_string_new(NULL);
    for (const char *letter = pattern; *letter != '\0'; letter++) {
        if (*letter == '@' || *letter == '$')
            g_string_append(text, any_id(trial, scene, *letter == '$'));
        else if (*letter == '#' && !g_str_has_suffix(text->str, "color="))
            g_string_append_c(text, (char)('1' + pick(trial, 5)));
        else
            g_string_append_c(text, *letter == '\'' ? '"' : *letter);
    }
    return g_string_free(text, FALSE);
}

static bool try_to_add(Trial *trial, Scene *draft, const char *pattern)
{
    g_autofree char *members = fill_in(trial, draft, pattern);
    g_autofree char *json = g_strdup_printf("{\"id\": \"o%d\", \"type\": %s}", trial->made++, members);
    /* The floor is to stay. */
    return !(strstr(members, "floor") && g_regex_match_simple("emitter|group|rule", members, 0, 0)) &&
           scene_add_text(draft, json, NULL);
}

static bool try_to_set(Trial *trial, Scene *draft, const char *pattern)
{
    g_autofree char *setting = fill_in(trial, draft, pattern);
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
    return !g_str_has_prefix(setting, "floor.") && scene_set_text(draft, parts[0], parts[1], NULL);
}

/* Two hinges of the scene, if it happens on them. */
static bool try_to_gear(Trial *trial, Scene *draft)
{
    const Object *hinges[] = {scene_find(draft, any_id(trial, draft, false)),
                              scene_find(draft, any_id(trial, draft, false))};
    if (hinges[0]->class != OBJECT_JOINT || hinges[1]->class != OBJECT_JOINT)
        return false;
    g_autofree char *gear =
        g_strdup_printf("'gear', 'a': '%s', 'b': '%s', 'joint_a': '%s', 'joint_b': '%s'", hinges[0]->joint.b,
                        hinges[1]->joint.b, hinges[0]->id, hinges[1]->id);
    return try_to_add(trial, draft, gear);
}

static void change(Trial *trial, Scene *draft)
{
    int choice = pick(trial, 20);
    const char *id = any_id(trial, draft, false);
    if (choice < 10) {
        const char *pattern =
            trial->acts && choice < 4 ? pick_from(trial, ACTORS) : pick_from(trial, OBJECTS);
        for (int tries = 0; tries < 8 && !try_to_add(trial, draft, pattern); tries++) {
        }
    } else if (choice < 16) {
        const char *pattern = pick_from(trial, SETTINGS);
        for (int tries = 0; tries < 8 && !try_to_set(trial, draft, pattern); tries++) {
        }
    } else if (choice < 17) {
        for (int tries = 0; tries < 50 && !try_to_gear(trial, draft); tries++) {
        }
    } else if (choice < 18 && pick(trial, 3) == 0) {
        g_assert_true(try_to_set(trial, draft, pick_from(trial, WORLD_SETTINGS)));
    } else if (!g_str_equal(id, "floor")) {
        g_autofree char *doomed = g_strdup(id);
        scene_remove_with_dependants(draft, (const char *const[]){doomed, NULL});
    }
}

static void give(Trial *trial, const Input *input)
{
    g_assert_null(timeline_apply(trial->timeline, input));
    world_validate(simulation_world(timeline_simulation(trial->timeline)));
}

static void give_edit(Trial *trial, const Scene *scene)
{
    Edit *edit = NULL;
    if (trial->last != NULL && pick(trial, 8) == 0) {
        edit = edit_invert(trial->last);
    } else {
        g_autoptr(Scene) draft = scene_copy(scene);
        for (int count = 1 + pick(trial, 4); count > 0; count--)
            change(trial, draft);
        edit = edit_between("", scene, draft);
    }
    edit_unref(trial->last);
    trial->last = edit;
    give(trial, &(Input){INPUT_EDIT, .edit = edit});
}

static void give_inputs(Trial *trial)
{
    for (int count = pick(trial, 4); count > 0; count--) {
        const Scene *scene = simulation_scene(timeline_simulation(trial->timeline));
        InputKind kind = pick(trial, 3) == 0 ? pick(trial, INPUT_EDIT) : INPUT_EDIT;
        Vec2 point = {pick(trial, 6), 1 + pick(trial, 4)};
        g_autofree char *name =
            g_strdup(kind == INPUT_KEY_DOWN || kind == INPUT_KEY_UP ? "Up" : any_id(trial, scene, true));
        /* A timeline would log such a key later, once a control came to use it. */
        if (kind == INPUT_KEY_DOWN && !simulation_uses_key(timeline_simulation(trial->timeline), name))
            continue;
        if (kind == INPUT_EDIT)
            give_edit(trial, scene);
        else if (!g_str_equal(name, "floor"))
            give(trial, &(Input){kind, name, point, {0.1, 0}, {point}});
    }
}

/* An entry is told only of what is outside and a departure only of what is inside, and together they give
 * each sensor's count. */
static void follow_sensors(Trial *trial)
{
    const Simulation *simulation = timeline_simulation(trial->timeline);
    const World *world = simulation_world(simulation);
    int count;
    const WorldEvent *events = world_events(world, &count);
    for (const WorldEvent *event = events; count-- > 0; event++) {
        if (event->kind != EVENT_SENSOR_ENTERED && event->kind != EVENT_SENSOR_LEFT)
            continue;
        g_autofree char *visit =
            g_strdup_printf("%s %s", simulation_event_object(simulation, event->body_a)->id,
                            simulation_event_object(simulation, event->body_b)->id);
        g_assert_true(event->kind == EVENT_SENSOR_ENTERED ? g_hash_table_add(trial->visits, g_strdup(visit))
                                                          : g_hash_table_remove(trial->visits, visit));
    }
    /* A world that has stopped tells nothing until it goes on, and what rules do is told in the next step. */
    if (world_blown_up_body(world) != NO_BODY || trial->acts)
        return;
    for (BodyIndex body = 0; body < world_body_count(world); body++) {
        if (world_body_is_vacant(world, body))
            continue;
        g_autofree char *prefix = g_strdup_printf("%s ", simulation_body_object(simulation, body)->id);
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, trial->visits);
        int told = 0;
        for (gpointer visit; g_hash_table_iter_next(&iterator, &visit, NULL);)
            told += g_str_has_prefix(visit, prefix);
        g_assert_cmpint(told, ==, world_count_inside(world, body));
    }
}

static void play(Trial *trial, uint64_t *hashes)
{
    for (int step = 0; step <= STEPS; step++) {
        if (step > 0) {
            timeline_step(trial->timeline);
            world_validate(simulation_world(timeline_simulation(trial->timeline)));
            follow_sensors(trial);
        }
        if (step % PERIOD < BURST)
            give_inputs(trial);
        else if (step % PERIOD == BURST)
            give(trial, &(Input){INPUT_RELEASE_GRAB});
        hashes[step] = simulation_hash(timeline_simulation(trial->timeline));
    }
}

static void check_seeks_and_undo(Trial *trial, const uint64_t *hashes)
{
    for (int i = 0; i < 8; i++) {
        int step = pick(trial, STEPS);
        timeline_seek(trial->timeline, step);
        assert_hash(trial->timeline, hashes[step]);

        Future *future = sample_set(trial->timeline, "floor.kinetic_friction", "2");
        timeline_step(trial->timeline);
        timeline_swap_future(trial->timeline, future);
        future_free(future);
        timeline_step(trial->timeline);
        assert_hash(trial->timeline, hashes[step + 1]);
    }
}

/* Each frame of the file is also restored into a simulation that has been elsewhere, and stepped beside it.
 */
static void check_recording(Trial *trial, const uint64_t *hashes)
{
    g_autoptr(GBytes) file = recording_write(trial->timeline, NULL, NULL);
    g_autoptr(Timeline) replay = recording_read(file, "run", NULL, NULL);
    g_autoptr(Simulation) resumed = simulation_copy(timeline_simulation(trial->timeline));
    for (int step = 1; step <= STEPS; step++) {
        g_autoptr(Snapshot) snapshot = simulation_snapshot(timeline_simulation(replay));
        timeline_step(replay);
        assert_hash(replay, hashes[step]);
        simulation_restore(resumed, snapshot);
        world_validate(simulation_world(resumed));
        simulation_step(resumed);
        if (step % PERIOD > BURST)
            g_assert_cmphex(simulation_hash(resumed), ==, hashes[step]);
    }
    g_assert_cmpint(timeline_diverged_at(replay), ==, -1);
}

static void test_random_changes(gconstpointer seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
    g_autoptr(Scene) scene =
        sample_scene(GPOINTER_TO_UINT(seed) % PRECISE_SHARE == 0 ? "" : "'quality': 'fast'",
                     "{'id': 'floor', 'type': 'body', 'motion': 'static', 'position': "
                     "[0, -0.5], 'shapes': [{'type': 'box', 'size': [60, 1]}]}");
    g_autoptr(GHashTable) visits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Trial trial = {random, .acts = GPOINTER_TO_UINT(seed) % 2 == 1, .visits = visits};
    for (int i = 0; i < 15; i++)
        change(&trial, scene);
    g_autoptr(Timeline) timeline = trial.timeline = timeline_new(scene);
    uint64_t hashes[STEPS + 1];
    play(&trial, hashes);
    check_recording(&trial, hashes);
    check_seeks_and_undo(&trial, hashes);
    edit_unref(trial.last);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint seed = 0; seed < (guint)test_rounds(SEEDS); seed++) {
        g_autofree char *path = g_strdup_printf("/random-changes/%u", seed);
        g_test_add_data_func(path, GUINT_TO_POINTER(seed), test_random_changes);
    }
    return g_test_run();
}
