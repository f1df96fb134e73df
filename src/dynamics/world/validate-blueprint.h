/* The invariants of a blueprint, for world_validate(). */
#pragma once

#include "dynamics/model/model.h"

void blueprint_validate(const Blueprint *blueprint);
