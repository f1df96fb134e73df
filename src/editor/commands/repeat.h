/* Repeat: copies of the selection in a grid or a ring, as one undo step. */
#pragma once

#include "editor/document/document.h"

typedef enum {
    REPEAT_GRID,
    REPEAT_STAGGERED, /* every other row is shifted by half a column */
    REPEAT_CIRCLE,
} RepeatPattern;

typedef struct {
    RepeatPattern pattern;
    int columns, rows;
    double gap;
    /* A circle has its centre `radius` below the middle of the selection, which is one of the `count`. */
    int count;
    double radius;
    double arc; /* from the first to the last, anticlockwise; a whole turn spaces them evenly */
    bool turns;
} Repetition;

void command_repeat(CaromDocument *document, const Repetition *repetition);
