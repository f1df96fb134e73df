/* A document with no window, and a pointer to work its tools. The view is 100 pixels a metre. */
#pragma once

#include "editor/commands/commands.h"
#include "editor/tools/toolbox.h"

typedef struct {
    CaromDocument *document;
    CaromToolbox *toolbox;
    CaromClock *clock;
    Modifiers modifiers; /* held for every event */
    double time;
    char *notice; /* the latest */
} Desk;

Desk *desk_new(void);
void desk_free(Desk *desk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)

/* Gives each test a desk of its own. */
void desk_test_add(const char *path, void (*test)(Desk *desk));

/* A list of objects as a file has it, with ' for ". */
void desk_load(Desk *desk, const char *objects);

void desk_press(Desk *desk, Vec2 point);
void desk_move(Desk *desk, Vec2 point);
void desk_release(Desk *desk, Vec2 point);
void desk_click(Desk *desk, Vec2 point);
void desk_double_click(Desk *desk, Vec2 point);

/* Slowly, so that it throws nothing. */
void desk_drag(Desk *desk, Vec2 from, Vec2 to);
void desk_drag_through(Desk *desk, const Vec2 *points, int count);

/* Chooses a tool and drags. */
void desk_draw(Desk *desk, ToolId tool, Vec2 from, Vec2 to);

/* Ids with spaces between them. */
void desk_select(Desk *desk, const char *ids);

/* As a panel would, from JSON text. */
bool desk_set(Desk *desk, const char *name, const char *json, const char *gesture);

void desk_run(Desk *desk, int steps);
void desk_seek(Desk *desk, int step);
int desk_step(Desk *desk);

/* From the scene; it must be there. */
const Object *desk_object(Desk *desk, const char *id);
int desk_count(Desk *desk);
char *desk_text(Desk *desk);

/* In the shown frame, named as in `carom-cli run --watch`. */
double desk_value(Desk *desk, const char *name);

/* Draws the tools' feedback on a small picture, and returns how many pixels it touched. */
int desk_paint(Desk *desk);

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 1e-6)
#define assert_point(point, x_, y_) \
    G_STMT_START                    \
    {                               \
        assert_near((point).x, x_); \
        assert_near((point).y, y_); \
    }                               \
    G_STMT_END
