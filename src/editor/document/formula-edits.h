/* What an edit means for formulas. `shown` is the scene that `draft` was made from. */
#pragma once

#include "scene/edit.h"
#include "scene/path.h"

/* Whether a formula at the path would give only a start, as for a dynamic body's velocity. */
bool path_formula_is_start(const Path *path);

/* Whether a formula at the path still makes sense once its shapes belong to another body. */
bool path_formula_survives_glue(const Path *path);

/* During a run, moving a body moves it in the run alone, so the formulas for its start must not go along. */
void draft_keep_start_formulas(Scene *draft, const Scene *shown);

/* What the user should hear about the edit, or NULL. */
char *edit_dup_formula_notice(const Edit *edit, const Scene *shown, const Scene *draft, bool at_start);
