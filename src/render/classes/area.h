/* The field of an influence area, for whatever draws one. */
#pragma once

#include "parameters/parameters.h"

/* In the world, before energy and falloff; zero when it has no direction in the plane. */
Vec2 area_field_at(const AreaParameters *area, Pose pose, Vec2 point);
