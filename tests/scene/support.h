/* Scenes and assertions that the tests of scenes and formats share. */
#pragma once

#include "formats/files/scene-file.h"

#define IDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The path of a file in tests/formats/files. */
const char *sample_path(const char *name);
Scene *load_sample(const char *name, LoadReport *report);

Scene *read_text(const char *text, LoadReport *report, GError **error);

/* JSON in these two has ' for ". */
Scene *try_objects(const char *objects, LoadReport *report, GError **error);
Scene *scene_of(const char *objects);

/* Compares a property with its JSON, in which ' stands for ". */
void assert_value(const Scene *scene, const char *name, const char *expected);
double number_of(const Scene *scene, const char *name);

/* `expected` is the ids in order, with spaces between. */
void assert_ids(const Scene *scene, const char *expected);
void assert_same_scene(const Scene *a, const Scene *b);

/* The pattern may hold * and ?. This one clears the error. */
void assert_refused(GError **error, const char *pattern);
void assert_some_line(GStrv lines, const char *pattern);

/* For tables of pairs: of a name and a value, or of a file's text and the pattern of its error. */
void assert_values(const Scene *scene, const char *const pairs[][2], size_t count);
void assert_texts_refused(const char *const pairs[][2], size_t count);
