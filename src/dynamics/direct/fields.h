/* The forces from afar on an island, substep by substep. */
#pragma once

#include "dynamics/direct/summary.h"

void fields_gather(Island *island, const Partition *partition);

/* Half a substep's worth, before the move or after it. Sets the masses that the solve is to use. */
void fields_kick(Island *island, bool before);

/* Finds them again after the move, and judges the substep by how much they changed. */
void fields_sample(Island *island, SubstepError *error);
void fields_undo(Island *island);

/* The time until a member meets an area's edge, which a substep must not leap; or else endless. */
double fields_horizon(const Island *island);

/* For an island that is left to take its fields in one whole slice. */
void fields_judge_unstepped(const World *world, const Partition *partition, const IslandSummary *summary,
                            Accuracy *accuracy);

/* Adds the last kick and solve to the sums for the ledgers. */
void fields_account(Island *island, bool before);

/* Drag takes nothing in an instant, so a blow meets the true masses. */
void fields_use_true_masses(Island *island);

void fields_commit(const Island *island);
void fields_abandon(const Island *island);
