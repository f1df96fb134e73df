/* Formulas under a move, a mirror or a change of size: "2*sin(time)" becomes "2*sin(time) + 1.5". */
#pragma once

#include "editor/operations/transform-job.h"

/* After the moved objects have been transformed. A formula is left alone if it names one of them, or if the
 * new number is not a multiple of the old one plus a constant. */
void job_transform_formulas(const TransformJob *job);

/* A formula for factor × formula + offset. */
char *formula_dup_scaled(const char *formula, double factor, double offset);

/* The first of `ids` whose formulas differ between the two scenes, or NULL. */
const char *find_transformed_formula(const Scene *draft, const Scene *before, const char *const *ids);

/* The id of an object whose formulas may no longer suit a draft that is `before` with `ids` mirrored or
 * resized, or NULL. */
const char *find_untransformed_formula(const Scene *draft, const Scene *before, const char *const *ids);
