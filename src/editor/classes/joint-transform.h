/* Keeping a joint fitted when its ends or its own points are moved. */
#pragma once

#include "editor/operations/transform-job.h"

void joint_transform(const TransformJob *job, Object *object);
void joint_follow(const TransformJob *job, const Object *object);

/* Whether the job makes the joint turn the other way. A slider's axis is mirrored instead. */
bool joint_is_reversed(const TransformJob *job, const Object *object);

/* Gives `joint` in `draft` the share of slack or stretch that `old` had in `before`. */
void joint_refit_length(Joint *joint, const Scene *draft, const Joint *old, const Scene *before);
