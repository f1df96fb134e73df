/* What a plot, a meter or a note shows: a value's name, such as "ball.y", or else a formula. */
#pragma once

#include "expression/scope.h"
#include "scene/property.h"

/* Whether the text is an id, a full stop and a key. An id may hold signs, so "2*ball.y" is one too, and as a
 * formula it is kept with a leading "=", which no id has. */
bool text_is_value_name(const char *text);

/* Whether the row holds values' names or formulas. */
bool property_is_watched(const Property *row);

/* Whether it is a plot or a meter; and whether it is one that shows a formula. */
bool object_can_watch(const Object *object);
bool object_watches_formula(const Object *object);

/* Moves `field` on to the inside of the text's next pair of braces. Start it at 0. */
bool text_next_field(const char *text, TextSpan *field);
