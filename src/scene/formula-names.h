/* The ids in formulas, wherever those stand, and in rules' actions. Unlike other references they may name
 * what is not there, as a spreadsheet's may: the scene stays whole, and its run says what is wrong. */
#pragma once

#include "scene/scene.h"

#define TIME_WORD "time"

/* Whether the object has a formula or an action that takes part in a run. */
bool object_has_formulas(const Object *object);

/* `new_ids` maps ids to ids. `scene` is the one in which the texts were written. */
bool object_formulas_name_any(const Object *object, const Scene *scene, GHashTable *ids);
void object_rename_in_formulas(Object *object, const Scene *scene, GHashTable *new_ids);

/* The same for one text, which either `scene` or the scene before its renaming could read. */
bool formula_names_any(const char *text, const Scene *scene, GHashTable *ids);
char *formula_dup_renamed(const char *text, const Scene *scene, GHashTable *new_ids);

/* What a plot or a meter keeps for a text: "=2*ball.y" for "2*ball.y", and see watched.h. */
char *watched_dup_spelling(const Scene *scene, const char *text);
void object_spell_watched(Object *object, const Scene *scene);

/* The ids of the objects, and the world, whose formulas or actions name any of `ids` and that are not among
 * them. It reads the whole scene. */
GStrv scene_dup_formula_users(const Scene *scene, const char *const *ids);
