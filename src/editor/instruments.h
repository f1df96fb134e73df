/* The objects that show and measure without taking part. The tools that place them are in instruments.c. */
#pragma once

#include "editor/build.h"

/* At a point of a body or particle, in the world. */
void instrument_add_tracer(Scene *draft, Attachment end);

/* A picture that follows the body under `point`, if there is one. */
void instrument_add_image(CaromDocument *document, const char *path, Vec2 point);
