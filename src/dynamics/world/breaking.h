/* Breaking the joints that a step overloaded. */
#pragma once

#include "dynamics/state/state.h"

void break_overloaded_joints(World *world);
