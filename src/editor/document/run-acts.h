/* Edits during a run whose formulas, rules and emitters have changed it. What they did belongs to the run,
 * and never reaches the document's scene by the way. `frame` is the shown one. */
#pragma once

#include "simulation/timeline/timeline.h"

/* Gives a copy of the document's scene the values that the run has changed, and its emitters' copies. */
void scene_take_acts(Scene *draft, Timeline *timeline);

/* Whether it is a copy that an emitter made, and so is no object of `scene`. */
bool is_copy_in_run(const Scene *scene, const Simulation *frame, const char *id);

/* The id of the first copy that an edit alters in more than its motion, or NULL. */
const char *edit_find_altered_copy(const Edit *edit, const Scene *scene, const Simulation *frame);

/* Fails if the edit, which made `draft`, lets one of the scene's own objects name a copy. */
bool edit_check_names_no_copy(const Edit *edit, const Scene *draft, const Scene *scene,
                              const Simulation *frame, GError **error);

/* What the run must be told itself, as it would not follow from the change to `scene`: changes to copies, and
 * to values that the run has changed. Motion is not among it. */
Edit *edit_select_for_run(const Edit *edit, const Scene *scene, const Simulation *frame);

/* Whether putting a removed object back from the scene would lose something, such as a variable's value. */
bool edit_removes_what_run_changed(const Edit *edit, Timeline *timeline);

/* Whether it sets a pose or a velocity. */
bool operation_is_motion(const Operation *operation);

void scene_remove_copies(Scene *draft, const Scene *scene, const Simulation *frame);
