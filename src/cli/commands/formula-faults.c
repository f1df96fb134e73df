/* Compiles what plots, meters and notes show, which no run does. */
#include "cli/commands/formula-faults.h"

#include "scene/cell.h"
#include "scene/watched.h"
#include "simulation/watch/observable.h"

static void check_text(GPtrArray *faults, const Scene *scene, const Object *object, const char *key,
                       const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Observable) observable = observable_new(scene, text, &error);
    if (!observable)
        g_ptr_array_add(faults, g_strdup_printf("%s.%s: %s", object->id, key, error->message));
}

static void check_rows(GPtrArray *faults, const Scene *scene, const Object *object)
{
    for (PropertyList row = object_properties(object); *row; row++) {
        if (!property_is_watched(*row))
            continue;
        Cell cell = cell_load(*row, object, 0);
        char **texts;
        for (int i = 0, count = cell_texts(*row, &cell, &texts); i < count; i++)
            check_text(faults, scene, object, (*row)->key, texts[i]);
    }
}

GPtrArray *formula_faults_find_watched(const Scene *scene)
{
    GPtrArray *faults = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (object_watches_formula(object))
            check_rows(faults, scene, object);
        const Note *note = object_as_note(object);
        for (TextSpan field = {0}; note && note->live && note->text && text_next_field(note->text, &field);) {
            g_autofree char *formula = g_strndup(note->text + field.start, field.end - field.start);
            check_text(faults, scene, object, "text", formula);
        }
    }
    return faults;
}
