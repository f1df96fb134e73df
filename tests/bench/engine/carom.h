/* A crowd in Carom's own engine. */
#pragma once

#include "crowds.h"

#include "dynamics/public/report.h"

World *crowd_world_new(const Crowd *crowd, Quality quality, bool sleep);
