/* Imports the notes, graphs, meters, controllers and tracers of a KDE Step file. */
#include "config.h"

#include "formats/step/step.h"
#include "scene/limits.h"
#include "scene/path.h"

#include <glib/gi18n-lib.h>

/* Step places a widget by its centre and sizes it in pixels. */
static void place(const Item *item, Object *object, Vec2 usual_size)
{
    Vec2 half = vec2_scale(item_vector(item, "size", usual_size), item->reader->pixel / 2);
    Vec2 center = item_vector(item, "position", vec2(0, 0));
    import_vector(&item->reader->import, object, "position", vec2(center.x - half.x, center.y + half.y));
}

/* A note's pictures and formulas are the items that follow it. */
static const Item *find_formula(const Item *note, const char *tag)
{
    enum {
        MOST_PICTURES = 50
    };
    const GPtrArray *items = note->reader->items;
    for (guint i = note->index + 1; i < items->len && i <= note->index + MOST_PICTURES; i++) {
        const Item *item = items->pdata[i];
        if (!item_is(item, "NoteFormula") && !item_is(item, "NoteImage"))
            break;
        g_autofree char *source = g_strdup_printf("src=\"%s\"", item_text(item, "name"));
        if (item_is(item, "NoteFormula") && strstr(tag, source))
            return item;
    }
    return NULL;
}

static void append_picture(GString *text, const Item *note, const char *tag)
{
    const Item *formula = find_formula(note, tag);
    if (formula && text->len <= MAX_TEXT_BYTES)
        g_string_append(text, item_text(formula, "code"));
    item_lose(note, formula ? _("Its formula is shown as its source text.") : _("Its picture is dropped."));
}

static bool tag_is(const char *tag, const char *name)
{
    size_t length = strlen(name);
    return g_ascii_strncasecmp(tag, name, length) == 0 && !g_ascii_isalnum(tag[length]);
}

/* Appends the character that an entity stands for, and returns what follows it. */
static const char *append_entity(GString *text, const char *html)
{
    static const char *const names[][2] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}, {"&quot;", "\""}, {"&apos;", "'"}, {"&nbsp;", " "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (strncmp(html, names[i][0], strlen(names[i][0])) == 0) {
            g_string_append(text, names[i][1]);
            return html + strlen(names[i][0]);
        }
    }
    if (html[1] == '#') {
        char *end;
        bool hex = html[2] == 'x';
        guint64 code = g_ascii_strtoull(html + 2 + hex, &end, hex ? 16 : 10);
        if (*end == ';' && code > 0 && code <= G_MAXINT32 && g_unichar_validate(code)) {
            g_string_append_unichar(text, code);
            return end + 1;
        }
    }
    g_string_append_c(text, '&');
    return html + 1;
}

/* Qt's rich text is HTML and often not well-formed XML, so GMarkup cannot read it. */
static char *plain_text(const Item *note)
{
    const char *html = item_text(note, "text"), *body = strstr(html, "<body");
    GString *text = g_string_new(NULL);
    bool rich = *html == '<';
    for (html = body ? body : html; rich && *html;) {
        if (*html == '&') {
            html = append_entity(text, html);
        } else if (*html == '<') {
            g_autofree char *tag = g_strndup(html + 1, strcspn(html + 1, ">"));
            html += 1 + strlen(tag) + (html[1 + strlen(tag)] == '>');
            if (tag_is(tag, "img"))
                append_picture(text, note, tag);
            else if (tag_is(tag, "br") || tag_is(tag, "/p") || tag_is(tag, "/li") || tag_is(tag, "/tr"))
                g_string_append_c(text, '\n');
            html += *html == '\n';
        } else {
            g_string_append_c(text, *html++);
        }
    }
    return g_strstrip(g_string_free(g_string_append(text, html), false));
}

void step_read_note(Item *item)
{
    enum {
        LINE_PIXELS = 14
    };
    Import *import = &item->reader->import;
    Vec2 usual_size = vec2(250, 100);
    Object *note = item_new_object(item, "note");
    g_autofree char *text = plain_text(item);
    import_text(import, note, "text", text);
    place(item, note, usual_size);
    import_number(import, note, "text_size", LINE_PIXELS * item->reader->pixel);
    import_number(import, note, "width", item_vector(item, "size", usual_size).x * item->reader->pixel);
    item->id = import_add(import, note);
}

typedef struct {
    unsigned classes; /* of the object that has it */
    const char *property;
    const char *names[2]; /* a vector has one for each component */
} ValueName;

enum {
    OF_WORLD = 1U << OBJECT_WORLD,
    OF_BODY = 1U << OBJECT_BODY,
    OF_MASS = OF_BODY | 1U << OBJECT_PARTICLE,
    OF_JOINT = 1U << OBJECT_JOINT,
    OF_MOTOR = 1U << OBJECT_CONTROL,
};

static const ValueName value_names[] = {
    {OF_WORLD, "time", {"time"}},
    {OF_WORLD, "timeScale", {"time_scale"}},
    {OF_WORLD, "gravitationConst", {"gravitational_constant"}},
    {OF_WORLD, "coulombConst", {"coulomb_constant"}},
    {OF_MASS, "position", {"x", "y"}},
    {OF_MASS, "velocity", {"vx", "vy"}},
    {OF_MASS, "acceleration", {"ax", "ay"}},
    {OF_MASS, "force", {"fx", "fy"}},
    {OF_MASS, "momentum", {"px", "py"}},
    {OF_MASS, "mass", {"mass"}},
    {OF_MASS, "charge", {"charge"}},
    {OF_MASS, "kineticEnergy", {"kinetic_energy"}},
    {OF_MASS, "radius", {"radius"}},
    {OF_BODY, "size", {"size.x", "size.y"}},
    {OF_BODY, "angle", {"angle"}},
    {OF_BODY, "angularVelocity", {"angular_velocity"}},
    {OF_BODY, "angularAcceleration", {"angular_acceleration"}},
    {OF_BODY, "angularMomentum", {"angular_momentum"}},
    {OF_BODY, "torque", {"torque"}},
    {OF_BODY, "inertia", {"inertia"}},
    {OF_JOINT, "restLength", {"length"}},
    {OF_JOINT, "length", {"distance"}},
    {OF_JOINT, "stiffness", {"constant"}},
    {OF_JOINT, "damping", {"damping"}},
    {OF_JOINT, "force", {"tension"}},
    {OF_MOTOR, "forceValue", {"force", "force"}},
    {OF_MOTOR, "torqueValue", {"torque"}},
};

static bool sets_world(const Item *item)
{
    return item_is(item, "GravitationForce") || item_is(item, "CoulombForce");
}

/* The name of the value in an item's fields `object`, `property` and `index`, each with a suffix. */
static char *value_name(const Item *item, const char *suffix)
{
    g_autofree char *object_key = g_strconcat("object", suffix, NULL);
    g_autofree char *property_key = g_strconcat("property", suffix, NULL);
    g_autofree char *index_key = g_strconcat("index", suffix, NULL);
    const Item *target = item_link(item, object_key);
    const char *property = item_text(item, property_key);
    int axis = item_number(item, index_key, 0) == 1;

    const char *id = !target                  ? NULL
                     : sets_world(target)     ? WORLD_ID
                     : target->axis_ids[axis] ? target->axis_ids[axis]
                                              : target->id;
    const Object *object = scene_find(item->reader->import.scene, id);
    for (size_t i = 0; object && i < G_N_ELEMENTS(value_names); i++) {
        const ValueName *known = &value_names[i];
        if (known->classes & 1U << object->class && g_str_equal(known->property, property))
            return g_strconcat(id, ".", known->names[known->names[axis] ? axis : 0], NULL);
    }
    g_autofree char *message = g_strdup_printf(_("It is dropped: Carom has no value like “%s”."), property);
    item_lose(item, *property ? message : _("It is dropped: it is attached to nothing."));
    return NULL;
}

void step_read_graph(Item *item)
{
    g_autofree char *across = value_name(item, "X");
    g_autofree char *up = across ? value_name(item, "Y") : NULL;
    if (!up)
        return;
    Object *plot = item_new_object(item, "plot");
    g_strfreev(plot->plot.values);
    plot->plot.values = g_strdupv((char *[]){up, NULL});
    if (!g_str_equal(across, WORLD_ID ".time"))
        plot->plot.against = g_steal_pointer(&across);
    item->id = import_add(&item->reader->import, plot);
    if (!item_flag(item, "autoLimitsX", true) || !item_flag(item, "autoLimitsY", true))
        item_lose(item, _("The limits of its axes are dropped: a plot fits its values."));
}

void step_read_meter(Item *item)
{
    char *name = value_name(item, "");
    if (!name)
        return;
    Object *meter = item_new_object(item, "meter");
    meter->meter.value = name;
    place(item, meter, vec2(70, 24));
    import_number(&item->reader->import, meter, "digits", round(item_number(item, "digits", 7)));
    item->id = import_add(&item->reader->import, meter);
}

/* A dial's name and ends. Weight pulls down, so its sign changes. */
static char *controlled_value(const Item *item, Vec2 *limits)
{
    const Item *target = item_link(item, "object");
    if (item_is(target, "WeightForce")) {
        *limits = vec2_negate(*limits);
        return g_strdup(WORLD_ID ".gravity.y");
    }
    if (item_is(target, "LinearMotor") || item_is(target, "CircularMotor"))
        *limits = vec2_scale(*limits, target->force_scale);
    g_autofree char *name = value_name(item, "");
    Path path;
    if (!name || path_resolve(item->reader->import.scene, name, &path, NULL))
        return g_steal_pointer(&name);
    item_lose(item, _("It is dropped: its value can be measured in Carom, but not set."));
    return NULL;
}

void step_read_controller(Item *item)
{
    Import *import = &item->reader->import;
    Vec2 limits = item_vector(item, "limits", vec2(-1, 1));
    char *name = controlled_value(item, &limits);
    if (!name)
        return;
    Object *dial = item_new_object(item, "dial");
    dial->dial.value = name;
    place(item, dial, vec2(200, 60));
    import_number(import, dial, "low", MIN(limits.x, limits.y));
    import_number(import, dial, "high", MAX(limits.x, limits.y));
    item->id = import_add(import, dial);
    if (*item_text(item, "increaseShortcut") || *item_text(item, "decreaseShortcut"))
        item_lose(item, _("Its keyboard shortcuts are dropped."));
}

void step_read_tracer(Item *item)
{
    enum {
        SECONDS_OF_PLAYBACK = 60
    };
    Import *import = &item->reader->import;
    const Item *body = item_link(item, "body");
    Object *tracer = item_new_object(item, "tracer");
    tracer->tracer.follows = body ? g_strdup(body->id) : NULL;
    import_vector(import, tracer, "anchor", item_vector(item, "localPosition", vec2(0, 0)));
    import_number(import, tracer, "duration",
                  SECONDS_OF_PLAYBACK * scene_world(import->scene)->world.time_scale);
    item->id = import_add(import, tracer);
}
