/* The rows of what shows or measures a scene and takes no part in its physics. */
#include "scene/table.h"

#define MEASURABLE (~(BIT(OBJECT_PLOT) | BIT(OBJECT_METER) | BIT(OBJECT_DIAL)))
#define VALUE_NAME .type = PROPERTY_NAME, .targets = MEASURABLE

const Property note_rows[] = {
    ROW("position", N_("Position"), N_("Where its top left corner is."), POINT, AT(note.position),
        COSMETIC(PLACE)),
    ROW("text", N_("Text"), N_("What it says, as plain text."), .type = PROPERTY_TEXT, AT(note.text),
        COSMETIC(GENERAL), WRITTEN),
    ROW("text_size", N_("Text size"), N_("The height of a line."), NUMBER("m", EXTENT), SLIDER(0.05, 1),
        AT(note.text_size), DEFAULT(0.25), COSMETIC(APPEARANCE)),
    ROW("width", N_("Width"), N_("The width at which lines wrap. At 0 they never do."),
        NUMBER("m", BETWEEN(0, MAX_LENGTH)), SLIDER(0, 20), AT(note.width), COSMETIC(APPEARANCE)),
    {0},
};

const Property image_rows[] = {
    ROW("file", N_("File"), N_("A picture on this computer. A relative path starts from the scene’s folder."),
        .type = PROPERTY_FILE, AT(image.file), COSMETIC(GENERAL), WRITTEN),
    ROW("follows", N_("Follows"),
        N_("What carries the image. The image’s pose is then in that object’s frame."),
        ID(BODIES_AND_PARTICLES), AT(image.follows), COSMETIC(PLACE), OPTIONAL),
    ROW("position", N_("Position"), N_("Where its centre is."), POINT, AT(image.position), COSMETIC(PLACE)),
    ROW("angle", N_("Angle"), N_("How far it is turned, anticlockwise."), ANGLE, AT(image.angle),
        COSMETIC(PLACE)),
    ROW("height", N_("Height"), N_("Its height. The width follows from the picture’s proportions."),
        NUMBER("m", EXTENT), SLIDER(0.1, 10), AT(image.height), DEFAULT(1), COSMETIC(APPEARANCE)),
    ROW("aspect", N_("Stretch"), N_("Multiplies its width."), NUMBER(NULL, BETWEEN(1e-6, 1e6)),
        SLIDER(0.1, 4), AT(image.aspect), DEFAULT(1), COSMETIC(APPEARANCE)),
    ROW("opacity", N_("Opacity"), N_("From 0, invisible, to 1."), NUMBER(NULL, BETWEEN(0, 1)), SLIDER(0, 1),
        AT(image.opacity), DEFAULT(1), COSMETIC(APPEARANCE)),
    ROW("flip", N_("Flip"), N_("Mirrors it from left to right."), BOOLEAN, AT(image.flip),
        COSMETIC(APPEARANCE)),
    {0},
};

const Property plot_rows[] = {
    ROW("values", N_("Values"), N_("The values to plot, each named as in ball.y."), .type = PROPERTY_NAMES,
        .targets = MEASURABLE, BETWEEN(0, MAX_OBJECTS), AT(plot.values), COSMETIC(GENERAL), WRITTEN),
    ROW("against", N_("Against"), N_("The value along the horizontal axis. Without one, it is time."),
        VALUE_NAME, AT(plot.against), COSMETIC(GENERAL), OPTIONAL),
    {0},
};

const Property meter_rows[] = {
    ROW("position", N_("Position"), N_("Where it is shown."), POINT, AT(meter.position), COSMETIC(PLACE)),
    ROW("value", N_("Value"), N_("The value that it shows, named as in ball.y."), VALUE_NAME, AT(meter.value),
        COSMETIC(GENERAL), REQUIRED),
    ROW("digits", N_("Digits"), N_("How many significant digits it shows."), INTEGER(BETWEEN(1, 17)),
        SLIDER(1, 10), AT(meter.digits), DEFAULT(4), COSMETIC(APPEARANCE)),
    {0},
};

const Property dial_rows[] = {
    ROW("position", N_("Position"), N_("Where it is shown."), POINT, AT(dial.position), COSMETIC(PLACE)),
    ROW("value", N_("Value"), N_("The property that it sets, named as in spring.constant."), VALUE_NAME,
        AT(dial.value), COSMETIC(GENERAL), REQUIRED),
    ROW("low", N_("Lowest"), N_("The value at its left end."), NUMBER(NULL, ANY), AT(dial.low),
        COSMETIC(GENERAL), WRITTEN),
    ROW("high", N_("Highest"), N_("The value at its right end."), NUMBER(NULL, ANY), AT(dial.high),
        DEFAULT(1), COSMETIC(GENERAL), WRITTEN),
    {0},
};

const Property tracer_rows[] = {
    ROW("follows", N_("Follows"), N_("The body or particle whose path it draws."), ID(BODIES_AND_PARTICLES),
        AT(tracer.follows), COSMETIC(PLACE), REQUIRED),
    ROW("anchor", N_("Anchor"), N_("The point that is traced, in that object’s own frame."), POINT,
        AT(tracer.anchor), COSMETIC(PLACE)),
    ROW("duration", N_("Duration"), N_("How much of the past it shows."), NUMBER("s", POSITIVE),
        SLIDER(0.5, 60), AT(tracer.duration), DEFAULT(5), COSMETIC(APPEARANCE)),
    {0},
};

#define GAUGE_ROWS                                                                                          \
    ROW("a", N_("First end"),                                                                               \
        N_("The body or particle at one end. Without one, that end is fixed to the world."),                \
        ID(BODIES_AND_PARTICLES), AT(gauge.a), COSMETIC(CONNECTION), OPTIONAL),                             \
        ROW("b", N_("Second end"),                                                                          \
            N_("The body or particle at the other end. Without one, that end is fixed to the world."),      \
            ID(BODIES_AND_PARTICLES), AT(gauge.b), COSMETIC(CONNECTION), OPTIONAL),                         \
        ROW("anchor_a", N_("First anchor"), N_("Where it holds the first end, in that end’s own frame."),   \
            POINT, AT(gauge.anchor_a), COSMETIC(CONNECTION)),                                               \
        ROW("anchor_b", N_("Second anchor"), N_("Where it holds the second end, in that end’s own frame."), \
            POINT, AT(gauge.anchor_b), COSMETIC(CONNECTION))

const Property ruler_rows[] = {GAUGE_ROWS, {0}};

const Property protractor_rows[] = {
    GAUGE_ROWS,
    ROW("vertex", N_("Vertex"), N_("The fixed point that the angle is measured about."), POINT,
        AT(gauge.vertex), COSMETIC(PLACE)),
    {0},
};
