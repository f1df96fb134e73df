/* The clock as an object: its settings, its signals and its idle work. clock-play.c moves it. */
#include "config.h"

#include "editor/document/clock-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(CaromClock, carom_clock, G_TYPE_OBJECT)

static GParamSpec *properties[PROP_COUNT];
static guint changed_signal, notice_signal;

bool clock_set_flag(CaromClock *self, bool *flag, bool value, ClockProperty property)
{
    if (*flag == value)
        return false;
    *flag = value;
    g_object_notify_by_pspec(G_OBJECT(self), properties[property]);
    return true;
}

void clock_give_notice(CaromClock *self, char *message)
{
    g_signal_emit(self, notice_signal, 0, message);
    g_free(message);
}

/* Background work */

static void announce_divergence(CaromClock *self)
{
    int step = timeline_diverged_at(self->timeline);
    if (step < 0 || step == self->announced_divergence)
        return;
    self->announced_divergence = step;
    clock_give_notice(self,
                      g_strdup_printf(_("From step %d on, this version of Carom gives other results than the "
                                        "recording. Its stored poses are shown, which have no forces."),
                                      step));
}

static void announce_failed_search(CaromClock *self)
{
    int direction = self->search_direction;
    if (direction == 0 || timeline_is_seeking(self->timeline))
        return;
    self->search_direction = 0;
    if (timeline_position(self->timeline) == self->search_origin)
        clock_give_notice(self, g_strdup(direction < 0 ? _("No earlier impact") : _("No later impact")));
}

static gboolean announce(gpointer data)
{
    CaromClock *self = data;
    self->announcer = 0;
    if (self->announced_revision != timeline_revision(self->timeline)) {
        self->announced_revision = timeline_revision(self->timeline);
        g_signal_emit(self, changed_signal, 0);
        announce_divergence(self);
        announce_failed_search(self);
    }
    return G_SOURCE_REMOVE;
}

static gboolean work(gpointer data)
{
    CaromClock *self = data;
    if (!timeline_catch_up(self->timeline, g_get_monotonic_time() + IDLE_SLICE))
        return G_SOURCE_CONTINUE;
    self->worker = 0;
    return G_SOURCE_REMOVE;
}

/* The work takes turns with the ticks, or a scene that cannot keep up would never get its plots. */
static void wake(gpointer data)
{
    CaromClock *self = data;
    if (self->announcer == 0 && self->announced_revision != timeline_revision(self->timeline))
        self->announcer = g_idle_add_full(G_PRIORITY_HIGH_IDLE, announce, self, NULL);
    if (self->worker == 0)
        self->worker = g_idle_add_full(CLOCK_PRIORITY, work, self, NULL);
}

/* Settings and read-outs */

Timeline *carom_clock_get_timeline(CaromClock *self)
{
    return self->timeline;
}

void carom_clock_take_timeline(CaromClock *self, Timeline *timeline)
{
    if (self->timeline != NULL) {
        carom_clock_set_playing(self, false);
        timeline_set_recording(timeline, timeline_is_recording(self->timeline));
    }
    timeline_free(self->timeline);
    self->timeline = timeline;
    timeline_set_budget(timeline, self->budget);
    timeline_set_threads(timeline, self->threads);
    timeline_set_waker(timeline, wake, self);
    self->announced_revision = G_MAXUINT64;
    self->announced_divergence = -1;
    self->search_direction = 0;
    carom_clock_pause_when(self, NULL);
    clock_set_flag(self, &self->looking_back, false, PROP_LOOKING_BACK);
    wake(self);
}

void carom_clock_set_budget(CaromClock *self, size_t bytes)
{
    self->budget = bytes;
    timeline_set_budget(self->timeline, bytes);
}

void carom_clock_set_threads(CaromClock *self, int threads)
{
    self->threads = threads;
    timeline_set_threads(self->timeline, threads);
}

void carom_clock_set_speed(CaromClock *self, double speed)
{
    speed = CLAMP(speed, CLOCK_SLOWEST, CLOCK_FASTEST);
    if (speed == self->speed)
        return;
    self->speed = speed;
    clock_restart_meter(self);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_SPEED]);
}

double carom_clock_get_speed(CaromClock *self)
{
    return self->speed;
}

void carom_clock_set_slow(CaromClock *self, bool slow)
{
    if (clock_set_flag(self, &self->slow, slow, PROP_SLOW))
        clock_restart_meter(self);
}

bool carom_clock_get_slow(CaromClock *self)
{
    return self->slow;
}

void carom_clock_set_recording(CaromClock *self, bool recording)
{
    if (recording == timeline_is_recording(self->timeline))
        return;
    timeline_set_recording(self->timeline, recording);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_RECORDING]);
}

bool carom_clock_get_recording(CaromClock *self)
{
    return timeline_is_recording(self->timeline);
}

const Condition *carom_clock_get_pause_condition(CaromClock *self)
{
    return self->condition;
}

double carom_clock_get_real_speed(CaromClock *self)
{
    return self->meter.real_speed;
}

double carom_clock_get_step_seconds(CaromClock *self)
{
    return self->meter.step_seconds;
}

bool carom_clock_get_lagging(CaromClock *self)
{
    return self->lagging;
}

/* The class */

static void carom_clock_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    CaromClock *self = CAROM_CLOCK(object);
    const bool flags[PROP_COUNT] = {
        [PROP_PLAYING] = self->playing,
        [PROP_REVERSE] = self->reverse,
        [PROP_SLOW] = self->slow,
        [PROP_RECORDING] = carom_clock_get_recording(self),
        [PROP_LOOKING_BACK] = self->looking_back,
        [PROP_LAGGING] = self->lagging,
        [PROP_PAUSES] = self->condition != NULL,
    };
    if (id == PROP_SPEED)
        g_value_set_double(value, self->speed);
    else
        g_value_set_boolean(value, flags[id]);
}

static void carom_clock_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    CaromClock *self = CAROM_CLOCK(object);
    switch (id) {
    case PROP_PLAYING:
        carom_clock_set_playing(self, g_value_get_boolean(value));
        break;
    case PROP_REVERSE:
        clock_set_motion(self, g_value_get_boolean(value), g_value_get_boolean(value));
        break;
    case PROP_SPEED:
        carom_clock_set_speed(self, g_value_get_double(value));
        break;
    case PROP_SLOW:
        carom_clock_set_slow(self, g_value_get_boolean(value));
        break;
    case PROP_RECORDING:
        carom_clock_set_recording(self, g_value_get_boolean(value));
        break;
    case PROP_LOOKING_BACK:
        carom_clock_set_looking_back(self, g_value_get_boolean(value));
        break;
    default:
        G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
    }
}

static void carom_clock_finalize(GObject *object)
{
    CaromClock *self = CAROM_CLOCK(object);
    g_clear_handle_id(&self->ticker, g_source_remove);
    g_clear_handle_id(&self->announcer, g_source_remove);
    g_clear_handle_id(&self->worker, g_source_remove);
    timeline_free(self->timeline);
    condition_free(self->condition);
    G_OBJECT_CLASS(carom_clock_parent_class)->finalize(object);
}

static void carom_clock_class_init(CaromClockClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = carom_clock_get_property;
    object_class->set_property = carom_clock_set_property;
    object_class->finalize = carom_clock_finalize;

    GParamFlags readable = G_PARAM_READABLE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
    GParamFlags writable = readable | G_PARAM_WRITABLE;
    properties[PROP_PLAYING] = g_param_spec_boolean("playing", NULL, NULL, FALSE, writable);
    properties[PROP_REVERSE] = g_param_spec_boolean("reverse", NULL, NULL, FALSE, writable);
    properties[PROP_SPEED] =
        g_param_spec_double("speed", NULL, NULL, CLOCK_SLOWEST, CLOCK_FASTEST, 1, writable);
    properties[PROP_SLOW] = g_param_spec_boolean("slow", NULL, NULL, FALSE, writable);
    properties[PROP_RECORDING] = g_param_spec_boolean("recording", NULL, NULL, TRUE, writable);
    properties[PROP_LOOKING_BACK] = g_param_spec_boolean("looking-back", NULL, NULL, FALSE, writable);
    properties[PROP_LAGGING] = g_param_spec_boolean("lagging", NULL, NULL, FALSE, readable);
    properties[PROP_PAUSES] = g_param_spec_boolean("has-pause-condition", NULL, NULL, FALSE, readable);
    g_object_class_install_properties(object_class, PROP_COUNT, properties);

    changed_signal =
        g_signal_new("changed", CAROM_TYPE_CLOCK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    notice_signal = g_signal_new("notice", CAROM_TYPE_CLOCK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void carom_clock_init(CaromClock *self)
{
    self->budget = TIMELINE_DEFAULT_BUDGET;
    self->threads = 1;
    self->speed = 1;
}

CaromClock *carom_clock_new(Timeline *timeline)
{
    CaromClock *self = g_object_new(CAROM_TYPE_CLOCK, NULL);
    carom_clock_take_timeline(self, timeline);
    return self;
}
