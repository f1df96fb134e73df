/* The tools and their options, as a palette lists them. */
#include "config.h"

#include "editor/toolbox.h"

#include <glib/gi18n-lib.h>

static const ToolInfo tools[TOOL_COUNT] = {
    [TOOL_SELECT] = {"select", N_("Select"), "v"},
    [TOOL_BOX] = {"box", N_("Box"), "b"},
    [TOOL_CIRCLE] = {"circle", N_("Circle"), "c"},
    [TOOL_CAPSULE] = {"capsule", N_("Capsule"), "u"},
    [TOOL_REGULAR] = {"regular", N_("Regular Polygon"), "n", {OPTION_SIDES}},
    [TOOL_POLYGON] = {"polygon", N_("Polygon"), "g"},
    [TOOL_SURFACE] = {"surface", N_("Surface"), "s"},
    [TOOL_VERTEX] = {"vertex", N_("Edit Vertices"), "e"},
    [TOOL_PARTICLE] = {"particle", N_("Particle"), "t"},
    [TOOL_LINK] = {"link", N_("Link"), "l", {OPTION_LINK_KIND}},
    [TOOL_JOINT] = {"joint", N_("Joint"), "j", {OPTION_JOINT_KIND}},
    [TOOL_AREA] = {"area", N_("Influence Area"), "a", {OPTION_AREA_KIND, OPTION_AREA_SHAPE}},
    [TOOL_MEASURE] = {"measure", N_("Measure"), "r", {OPTION_MEASURE_KIND}},
    [TOOL_NOTE] = {"note", N_("Note"), "x"},
    [TOOL_IMAGE] = {"image", N_("Image"), NULL},
};

static const Choice link_kinds[] = {
    {.name = "link", .label = N_("Link")},
    {.name = "rope", .label = N_("Rope of Particles")},
    {.name = "chain", .label = N_("Chain")},
    {.name = "cloth", .label = N_("Cloth")},
    {0},
};

static const Choice joint_kinds[] = {
    {.name = "rod", .label = N_("Rod")},       {.name = "rope", .label = N_("Rope")},
    {.name = "spring", .label = N_("Spring")}, {.name = "hinge", .label = N_("Hinge")},
    {.name = "wheel", .label = N_("Wheel")},   {.name = "slider", .label = N_("Slider")},
    {.name = "weld", .label = N_("Weld")},     {.name = "pulley", .label = N_("Pulley")},
    {.name = "gear", .label = N_("Gear")},     {.name = "friction", .label = N_("Friction")},
    {.name = "servo", .label = N_("Servo")},   {0},
};

static const Choice area_kinds[] = {
    {.name = "wind", .label = N_("Wind")},         {.name = "push", .label = N_("Push")},
    {.name = "water", .label = N_("Water")},       {.name = "attractor", .label = N_("Attractor")},
    {.name = "vortex", .label = N_("Vortex")},     {.name = "magnetic", .label = N_("Magnetic")},
    {.name = "electric", .label = N_("Electric")}, {0},
};

static const Choice area_shapes[] = {
    {.name = "box", .label = N_("Box")},
    {.name = "circle", .label = N_("Circle")},
    {.name = "polygon", .label = N_("Polygon")},
    {0},
};

static const Choice measure_kinds[] = {
    {.name = "ruler", .label = N_("Ruler")},   {.name = "protractor", .label = N_("Protractor")},
    {.name = "tracer", .label = N_("Tracer")}, {.name = "meter", .label = N_("Meter")},
    {.name = "dial", .label = N_("Dial")},     {0},
};

#define CHOICES(list) .choices = (list), .maximum = G_N_ELEMENTS(list) - 2

static const ToolOption options[OPTION_COUNT] = {
    [OPTION_SIDES] = {N_("Sides"), .minimum = 3, .maximum = 64, .initial = 5},
    [OPTION_LINK_KIND] = {N_("Kind of Link"), CHOICES(link_kinds)},
    [OPTION_JOINT_KIND] = {N_("Kind of Joint"), CHOICES(joint_kinds)},
    [OPTION_AREA_KIND] = {N_("Kind of Area"), CHOICES(area_kinds)},
    [OPTION_AREA_SHAPE] = {N_("Shape of Area"), CHOICES(area_shapes)},
    [OPTION_MEASURE_KIND] = {N_("Instrument"), CHOICES(measure_kinds)},
};

const ToolInfo *tool_info(ToolId tool)
{
    return &tools[tool];
}

const ToolOption *tool_option(ToolOptionId option)
{
    return &options[option];
}
