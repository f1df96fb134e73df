/* The tools, and the way in for the pointer and the keys. A document has one toolbox.
 *
 * Properties, all notified: "tool" (a ToolInfo's name), "hint" (for the status bar), "cursor" (a CSS name),
 * "snap-to-grid" and "snap-to-objects".
 *
 * Signals:
 *   "option-changed" ()
 *   "image-wanted" ()    the image tool was clicked: ask for a file, then carom_toolbox_place_image() */
#pragma once

#include "editor/document/document.h"
#include "render/paint/painter.h"

typedef enum {
    TOOL_SELECT,
    TOOL_BOX,
    TOOL_CIRCLE,
    TOOL_CAPSULE,
    TOOL_REGULAR,
    TOOL_POLYGON,
    TOOL_SURFACE,
    TOOL_VERTEX,
    TOOL_PARTICLE,
    TOOL_LINK,
    TOOL_JOINT,
    TOOL_AREA,
    TOOL_MEASURE,
    TOOL_NOTE,
    TOOL_IMAGE,
    TOOL_COUNT,
} ToolId;

typedef enum {
    OPTION_NONE,
    OPTION_SIDES,
    OPTION_LINK_KIND,    /* link, rope, chain, cloth */
    OPTION_JOINT_KIND,   /* a joint's `type` */
    OPTION_AREA_KIND,    /* an area's `kind` */
    OPTION_AREA_SHAPE,   /* box, circle, polygon */
    OPTION_MEASURE_KIND, /* ruler, protractor, tracer, meter, dial */
    OPTION_COUNT,
} ToolOptionId;

typedef struct {
    const char *name;
    const char *label; /* untranslated, as `help` is */
    const char *help;
} ToolChoice;

/* A whole number in a range, or the index of a choice. */
typedef struct {
    const char *label;         /* untranslated */
    const ToolChoice *choices; /* NULL for a number; ends with a NULL name */
    int minimum, maximum;
    int initial;
} ToolOption;

enum {
    MAX_TOOL_OPTIONS = 2,
};

typedef struct {
    const char *name;  /* "box" */
    const char *label; /* untranslated */
    const char *key;   /* "b" */
    ToolOptionId options[MAX_TOOL_OPTIONS];
} ToolInfo;

const ToolInfo *tool_info(ToolId tool);
const ToolOption *tool_option(ToolOptionId option);

typedef enum {
    MODIFIER_SHIFT = 1 << 0,
    MODIFIER_CONTROL = 1 << 1,
    MODIFIER_ALT = 1 << 2,
} Modifiers;

typedef struct {
    Vec2 point; /* in the world */
    Modifiers modifiers;
    double time; /* seconds, from any start: the event's own, so that a throw is measured truly */
    int clicks;  /* of a press: 2 for a double click */
} Pointer;

typedef enum {
    TOOL_KEY_ESCAPE,
    TOOL_KEY_ENTER,
    TOOL_KEY_BACKSPACE,
    TOOL_KEY_DELETE,
    TOOL_KEY_LEFT,
    TOOL_KEY_RIGHT,
    TOOL_KEY_UP,
    TOOL_KEY_DOWN,
    TOOL_KEY_PAGE_UP,
    TOOL_KEY_PAGE_DOWN,
    TOOL_KEY_PLUS,
    TOOL_KEY_MINUS,
} ToolKey;

#define CAROM_TYPE_TOOLBOX (carom_toolbox_get_type())
G_DECLARE_FINAL_TYPE(CaromToolbox, carom_toolbox, CAROM, TOOLBOX, GObject)

void carom_toolbox_set_tool(CaromToolbox *self, ToolId tool);
ToolId carom_toolbox_get_tool(CaromToolbox *self);

void carom_toolbox_set_option(CaromToolbox *self, ToolOptionId option, int value);
int carom_toolbox_get_option(CaromToolbox *self, ToolOptionId option);

/* By the choice's name: carom_toolbox_choose(toolbox, OPTION_JOINT_KIND, "spring"). */
void carom_toolbox_choose(CaromToolbox *self, ToolOptionId option, const char *choice);
const char *carom_toolbox_get_choice(CaromToolbox *self, ToolOptionId option);

const char *carom_toolbox_get_hint(CaromToolbox *self);
const char *carom_toolbox_get_cursor(CaromToolbox *self);

/* The primary button. Send moves with the button up too, and again when a modifier changes. */
void carom_toolbox_press(CaromToolbox *self, Pointer pointer);
void carom_toolbox_move(CaromToolbox *self, Pointer pointer);
void carom_toolbox_release(CaromToolbox *self, Pointer pointer);
void carom_toolbox_leave(CaromToolbox *self);

/* Before a context menu: selects what lies there, unless it is selected already. */
void carom_toolbox_select_for_menu(CaromToolbox *self, Vec2 point);

/* Returns whether the key was used. Escape cancels a gesture, then leaves the tool, then deselects.
 * Alt with the arrows nudges the selection, and with Page Up and Page Down turns it. */
bool carom_toolbox_key(CaromToolbox *self, ToolKey key, Modifiers modifiers);

/* Abandons a gesture under way, as if it had never begun. */
void carom_toolbox_cancel(CaromToolbox *self);
bool carom_toolbox_is_busy(CaromToolbox *self);

/* Where the pointer is, or false when it is off the canvas. */
bool carom_toolbox_get_pointer(CaromToolbox *self, Vec2 *point);

/* The id of what is under the pointer, or NULL. */
const char *carom_toolbox_get_hovered(CaromToolbox *self);

/* Adds a picture where the pointer was last pressed, or at `point` if that is given. */
void carom_toolbox_place_image(CaromToolbox *self, const char *path, const Vec2 *point);

/* Selection, hover, handles and previews, to go over the scene. */
void carom_toolbox_draw(CaromToolbox *self, const Painter *painter);
