/* What typing, moving, copying and renaming do to formulas. */
#include "desk.h"

#include "editor/commands/clipboard.h"
#include "editor/operations/arrange.h"
#include "editor/operations/build.h"
#include "editor/operations/instruments.h"
#include "editor/operations/subject.h"
#include "render/classes/note.h"
#include "scene/references.h"

#define BOX "'shapes': [{'type': 'box', 'size': [1, 1]}]"
#define LIFT                                                                                \
    "{'id': 'lift', 'type': 'body', 'motion': 'kinematic', 'shapes': [{'type': 'circle'}]," \
    " 'formulas': {'position.x': '2*sin(time)', 'radius': '0.5 + time'}}"

static const char *formula_of(Desk *desk, const char *name)
{
    Path path;
    g_assert_true(path_resolve(carom_document_get_scene(desk->document), name, &path, NULL));
    return path_formula(&path);
}

static void assert_told(const Desk *desk, const char *part)
{
    if (!desk->notice || !strstr(desk->notice, part))
        g_error("“%s” is not in: %s", part, desk->notice ? desk->notice : "");
}

static void transform(Desk *desk, Vec2 shift, Vec2 scale)
{
    Transform change = transform_shifting(shift);
    change.scale = scale;
    g_autoptr(Scene) draft = carom_document_draft(desk->document);
    arrange_transform(desk->document, draft, &change);
    g_assert_true(carom_document_commit(desk->document, draft, "Transform", NULL, NULL));
}

static const Property *show(Desk *desk, Subject *subject, const char *key, int shape)
{
    const Object *objects[4];
    int count = 0;
    for (const char *const *id = carom_document_get_selection(desk->document); *id; id++)
        objects[count++] = subject_look_up(desk->document, *id);
    subject_show(subject, objects, count, shape);
    return property_find(subject_rows(subject), key);
}

static void test_transforms(Desk *desk)
{
    desk_load(desk, LIFT);
    desk_select(desk, "lift");
    transform(desk, vec2(1.5, 1), vec2(1, 1));
    g_assert_cmpstr(formula_of(desk, "lift.x"), ==, "2*sin(time) + 1.5");
    assert_told(desk, "adjusted");
    transform(desk, vec2(0, 0), vec2(-1, 1));
    g_assert_cmpstr(formula_of(desk, "lift.x"), ==, "-(2*sin(time)) - 1.5");
    transform(desk, vec2(-1.5, 0), vec2(-1, 1));
    g_assert_cmpstr(formula_of(desk, "lift.x"), ==, "2*sin(time)");
    transform(desk, vec2(0, 0), vec2(2, 2));
    g_assert_cmpstr(formula_of(desk, "lift.radius"), ==, "2*(0.5 + time)");
    desk_run(desk, 60);
    transform(desk, vec2(1, 0), vec2(1, 1));
    desk_run(desk, 60);
    assert_near(desk_value(desk, "lift.x"), 4 * sin(2) + 1);
}

static void test_formulas_that_name_the_moved(Desk *desk)
{
    desk_load(desk, "{'id': 'a', 'type': 'body', " BOX "},"
                    "{'id': 'b', 'type': 'body', 'formulas': {'position.x': 'a.x + 3'}, " BOX "},"
                    "{'id': 'push', 'type': 'thruster', 'targets': ['a'], 'formulas': {'force': '-a.x'}}");
    desk_select(desk, "a b");
    transform(desk, vec2(1, 0), vec2(1, 1));
    assert_near(desk_value(desk, "b.x"), 4);
    assert_told(desk, "b.position.x follows a formula");
    g_autoptr(Scene) draft = carom_document_draft(desk->document);
    g_autoptr(Scene) fragment = scene_extract(draft, (const char *[]){"a", "b", NULL});
    arrange_add_copy(draft, fragment, vec2(10, 0));
    g_assert_true(carom_document_commit(desk->document, draft, "Copy", NULL, NULL));
    assert_near(desk_value(desk, "b1.x"), 14);
    g_assert_cmpstr(formula_of(desk, "push1.force"), ==, "-a1.x");
    desk_select(desk, "a");
    transform(desk, vec2(0, 0), vec2(-1, 1));
    assert_told(desk, "not mirrored");
}

static void test_start_outlives_the_run(Desk *desk)
{
    desk_load(desk, "{'id': 'a', 'type': 'body', 'formulas': {'position.x': '1 + 2'}, " BOX "}");
    desk_select(desk, "a");
    desk_run(desk, 5);
    transform(desk, vec2(1, 0), vec2(1, 1));
    assert_near(desk_value(desk, "a.x"), 4);
    g_assert_cmpstr(formula_of(desk, "a.x"), ==, "1 + 2");
    g_autoptr(Subject) subject = subject_new(desk->document);
    g_assert_true(subject_set_formula(subject, show(desk, subject, "position", ALL_SHAPES), 0, "7", NULL));
    assert_told(desk, "Reset");
    carom_document_reset(desk->document);
    assert_near(desk_value(desk, "a.x"), 7);
}

static void test_joint_holds_where_the_formula_puts_it(Desk *desk)
{
    desk_load(desk, "{'id': 'a', 'type': 'body', 'formulas': {'position.x': '1 + 1'}, " BOX "}");
    g_autoptr(Scene) draft = carom_document_draft(desk->document);
    g_autofree char *id =
        g_strdup(build_joint(draft, "rod", (Attachment){NULL, {2, 3}}, (Attachment){"a", {2, 0.5}})->id);
    g_assert_true(carom_document_commit(desk->document, draft, "Join", NULL, NULL));
    assert_point(desk_object(desk, id)->joint.parameters.anchor_b, 0, 0.5);
    assert_near(scene_find(simulation_scene(carom_document_get_simulation(desk->document)), id)
                    ->joint.parameters.length.value,
                2.5);

    desk_select(desk, "a");
    desk_drag(desk, vec2(2.25, -0.25), vec2(1.25, -0.25));
    g_assert_cmpstr(formula_of(desk, "a.x"), ==, "1");
    carom_document_undo(desk->document);
    assert_near(desk_value(desk, "a.x"), 2);
}

static void test_several_objects_and_shapes(Desk *desk)
{
    desk_load(desk, "{'id': 'a', 'type': 'body', 'shapes': [{'type': 'box'}, {'type': 'circle'}]},"
                    "{'id': 'b', 'type': 'body', 'position': [5, 0], 'shapes': [{'type': 'circle'}]}");
    g_autoptr(Subject) subject = subject_new(desk->document);
    desk_select(desk, "a b");
    g_assert_true(
        subject_set_formula(subject, show(desk, subject, "radius", ALL_SHAPES), 0, "1 + time", NULL));
    desk_run(desk, 60);
    assert_near(desk_value(desk, "a.radius") + desk_value(desk, "b.radius"), 4);

    desk_select(desk, "b");
    g_assert_true(subject_set_formula(subject, show(desk, subject, "radius", ALL_SHAPES), 0, NULL, NULL));
    desk_run(desk, 30);
    assert_near(desk_value(desk, "b.radius"), 2);
    desk_select(desk, "a b");
    g_auto(Reading) reading = subject_read(subject, show(desk, subject, "radius", ALL_SHAPES));
    g_assert_true(reading.formula_mixed[0]);

    desk_select(desk, "a");
    g_assert_true(subject_set_formula(subject, show(desk, subject, "density", 1), 0, "3", NULL));
    show(desk, subject, "density", 0);
    g_assert_true(subject_remove_shape(subject, NULL));
    g_assert_cmpstr(formula_of(desk, "a.shapes.0.density"), ==, "3");
}

static void test_rename(Desk *desk)
{
    desk_load(desk, "{'id': 'a', 'type': 'body', 'formulas': {'mass': '2 + a.x'}, " BOX "},"
                    "{'id': 'gauge', 'type': 'meter', 'value': '2*a.y'},"
                    "{'id': 'graph', 'type': 'plot', 'values': ['a.x', 'a.vy - a.vx']},"
                    "{'id': 'old', 'type': 'note', 'text': '{a.mass}'},"
                    "{'id': 'memo', 'type': 'note'}");
    g_autoptr(Subject) subject = subject_new(desk->document);
    desk_select(desk, "memo");
    g_assert_true(subject_set(subject, show(desk, subject, "text", ALL_SHAPES),
                              g_variant_new_string("{a.mass} and {so on}"), CHANGE_ONCE, NULL));
    carom_clock_pause_when(desk->clock,
                           condition_new(carom_document_get_scene(desk->document), "a.y<-9", NULL));
    desk_run(desk, 30);
    double height = desk_value(desk, "a.y");
    g_assert_true(carom_document_rename(desk->document, "a", "my box", NULL));

    assert_near(desk_value(desk, "my box.y"), height);
    g_assert_cmpstr(desk_object(desk, "gauge")->meter.value, ==, "=2*'my box'.y");
    g_assert_cmpstrv(desk_object(desk, "graph")->plot.values,
                     ((const char *[]){"my box.x", "'my box'.vy - 'my box'.vx", NULL}));
    g_assert_cmpstr(condition_text(carom_clock_get_pause_condition(desk->clock)), ==, "'my box'.y<-9");
    const Simulation *frame = carom_document_get_simulation(desk->document);
    g_autofree char *live = note_dup_text(&desk_object(desk, "memo")->note, frame);
    g_assert_cmpstr(live, ==, "2 kg and {so on}");
    g_autofree char *plain = note_dup_text(&desk_object(desk, "old")->note, frame);
    g_assert_cmpstr(plain, ==, "{a.mass}");

    carom_document_undo(desk->document);
    g_assert_cmpstr(formula_of(desk, "a.mass"), ==, "2 + a.x");
    g_assert_cmpstr(condition_text(carom_clock_get_pause_condition(desk->clock)), ==, "a.y<-9");
    g_autoptr(Scene) draft = carom_document_draft(desk->document);
    scene_remove_with_dependants(draft, (const char *[]){"a", NULL});
    g_assert_true(carom_document_commit(desk->document, draft, "Delete", NULL, NULL));
    assert_told(desk, "gauge, graph, memo");
}

static void test_glue(Desk *desk)
{
    desk_load(desk,
              "{'id': 'k', 'type': 'variable', 'value': 1, 'change': 1},"
              "{'id': 'hull', 'type': 'body', " BOX ", 'formulas': {'mass': '4 - k', 'restitution': 'k/4'}},"
              "{'id': 'fin', 'type': 'body', 'position': [2, 0], 'mass': 1, 'shapes': [{'type': 'circle'}],"
              " 'formulas': {'shapes.0.radius': 'k/2'}}");
    desk_select(desk, "hull fin");
    command_run(desk->document, "glue");
    g_assert_null(desk->notice);
    desk_run(desk, 60);
    assert_near(desk_value(desk, "hull.mass"), 3);
    assert_near(desk_value(desk, "hull.shapes.0.restitution"), 0.5);
    assert_near(desk_value(desk, "hull.shapes.1.restitution"), 0);
    assert_near(desk_value(desk, "hull.shapes.1.radius"), 1);

    desk_seek(desk, 0);
    command_run(desk->document, "unglue");
    g_assert_null(desk->notice);
    assert_near(desk_value(desk, "hull.mass"), 3);
    desk_run(desk, 60);
    assert_near(desk_value(desk, "hull.mass") + desk_value(desk, "hull1.mass"), 3);
    assert_near(desk_value(desk, "hull.restitution"), 0.5);
    assert_near(desk_value(desk, "hull1.restitution"), 0);
    assert_near(desk_value(desk, "hull1.radius"), 1);
}

static void test_glue_and_places(Desk *desk)
{
    desk_load(desk,
              LIFT ", {'id': 'deck', 'type': 'body', 'position': [3, 0], " BOX ", 'formulas': {'vy': '1'}}");
    desk_select(desk, "lift deck");
    command_run(desk->document, "glue");
    assert_told(desk, "deck.vy no longer");
    command_run(desk->document, "unglue");
    desk_run(desk, 30);
    assert_near(desk_value(desk, "lift.x"), 2 * sin(0.5));
    assert_near(desk_value(desk, "lift1.x"), 2 * sin(0.5) + 3);
}

/* A variable that is left behind must not be taken for the unit of the same spelling. */
static void test_copy_beside_a_variable(Desk *desk)
{
    desk_load(desk, "{'id': 'm', 'type': 'variable', 'value': 2}, {'id': 'k', 'type': 'variable'},"
                    "{'id': 'a', 'type': 'particle', 'formulas': {'mass': '2*m*k + 3m + a.x'}}");
    desk_select(desk, "a");
    g_autofree char *text = clipboard_copy(desk->document);
    g_assert_true(clipboard_paste(desk->document, text, NULL));
    g_assert_cmpstr(formula_of(desk, "a1.mass"), ==, "2*m*k + 3m + a1.x");
}

static void test_dial_keeps_a_variable_positive(Desk *desk)
{
    desk_load(desk, "{'id': 'w', 'type': 'variable', 'value': 4}");
    g_autoptr(Scene) draft = carom_document_draft(desk->document);
    const Dial *dial = &instrument_add_dial(draft, "w.value", vec2(0, 0))->dial;
    assert_near(dial->low, 0);
    assert_near(dial->high, 8);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    desk_test_add("/formula-edits/transforms", test_transforms);
    desk_test_add("/formula-edits/names-the-moved", test_formulas_that_name_the_moved);
    desk_test_add("/formula-edits/start-outlives-the-run", test_start_outlives_the_run);
    desk_test_add("/formula-edits/joint", test_joint_holds_where_the_formula_puts_it);
    desk_test_add("/formula-edits/several-objects-and-shapes", test_several_objects_and_shapes);
    desk_test_add("/formula-edits/rename", test_rename);
    desk_test_add("/formula-edits/glue", test_glue);
    desk_test_add("/formula-edits/glue-and-places", test_glue_and_places);
    desk_test_add("/formula-edits/copy-beside-a-variable", test_copy_beside_a_variable);
    desk_test_add("/formula-edits/dial", test_dial_keeps_a_variable_positive);
    return g_test_run();
}
