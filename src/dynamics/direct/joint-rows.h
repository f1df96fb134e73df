/* An island's joints as equations. */
#pragma once

#include "dynamics/direct/island.h"

void joint_rows_gather(Island *island, const JointIndex *joints, int count);

/* Fills each row's `next` from where the bodies are. */
void joint_rows_pose(Island *island);

/* Makes that the present. */
void joint_rows_advance(Island *island);

/* The quickest that the tensions of the move just tried let any body swing, in radians a second. */
double joint_rows_tautness(Island *island);

/* Breaks the joint that the last solve's impulses would overload most, and returns whether there was one. */
bool joint_rows_break_worst(Island *island);

void joint_rows_add_impulses(Island *island);
void joint_rows_commit(const Island *island);
