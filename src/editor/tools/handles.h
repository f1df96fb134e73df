/* The knobs on the selection: to resize and turn it, and to set velocities, anchors, limits and fields. */
#pragma once

#include "editor/tools/feedback.h"
#include "editor/tools/tool.h"

typedef struct Handle Handle;

typedef struct {
    Tool *tool;
    Scene *draft;  /* as it was when the drag began */
    Object *only;  /* the draft's one selected object, ready to alter; NULL when there are several */
    char *readout; /* for the handle to set */
} HandleDrag;

typedef enum {
    STEM_NONE,
    STEM_DOTTED,
    STEM_SOLID,
} StemLook;

struct Handle {
    const char *name; /* of the undo step, translated */
    void (*drag)(const Handle *handle, HandleDrag *drag);
    Vec2 point;
    KnobLook look;
    StemLook stem;
    Pose base;   /* where the stem starts, and the frame that the value is measured in */
    double unit; /* metres of arrow for one of the value */
    Vec2 extent; /* from the box's centre to the dragged corner or side; of a turn, to any corner */
    int end;     /* 0 for end a or the low limit, 1 for the other */
};

/* An array of Handle for the selection, as the shown frame has it. */
GArray *handles_find(const Tool *tool);

/* The nearest within reach of a point, or NULL. */
const Handle *handles_hit(const Tool *tool, const GArray *handles, Vec2 point);

void handles_draw(const Tool *tool, const GArray *handles, const Handle *active, const Painter *painter);

/* Edits the document as part of the tool's gesture. Returns text for beside the pointer, or NULL. */
char *handle_drag(const Handle *handle, Tool *tool);

/* `only`, or NULL if the selection has changed under the drag. */
Object *handle_drag_object(const HandleDrag *drag, ObjectClass class);

/* Snaps the pointer, and returns where to. */
Vec2 handle_drag_point(HandleDrag *drag);

/* The pointer as an arrow from the handle's base, in its frame and units. Near the base it is zero. */
Vec2 handle_arrow_value(const Handle *handle, const Tool *tool);

/* The seconds of travel that a velocity's arrow shows. */
double velocity_arrow_seconds(const Scene *scene);
