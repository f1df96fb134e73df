/* The playback keys that an accelerator cannot express, as they act for as long as they are held. */
#include "app/timeline/playback-actions.h"

enum {
    LONG_HOLD = 400 * G_TIME_SPAN_MILLISECOND,
    LONG_STRIDE = 10,
};

typedef struct {
    bool held;
    gint64 since;
    bool was_playing;
} SpaceBar;

static SpaceBar *space_bar_of(CaromDocument *document)
{
    SpaceBar *bar = g_object_get_data(G_OBJECT(document), "space-bar");
    if (bar == NULL) {
        bar = g_new0(SpaceBar, 1);
        g_object_set_data_full(G_OBJECT(document), "space-bar", bar, g_free);
    }
    return bar;
}

static void press_space(CaromDocument *document)
{
    CaromClock *clock = carom_document_get_clock(document);
    SpaceBar *bar = space_bar_of(document);
    if (bar->held || carom_clock_get_looking_back(clock))
        return;
    *bar = (SpaceBar){true, g_get_monotonic_time(), carom_clock_get_playing(clock)};
    carom_clock_set_playing(clock, !bar->was_playing);
}

static bool release_space(CaromDocument *document)
{
    SpaceBar *bar = space_bar_of(document);
    if (!bar->held)
        return false;
    bar->held = false;
    if (bar->was_playing && g_get_monotonic_time() - bar->since >= LONG_HOLD)
        carom_clock_set_playing(carom_document_get_clock(document), true);
    return true;
}

int playback_steps_for_key(guint keyval)
{
    switch (keyval) {
    case GDK_KEY_Left:
        return -1;
    case GDK_KEY_Right:
        return 1;
    case GDK_KEY_Down:
        return -LONG_STRIDE;
    case GDK_KEY_Up:
        return LONG_STRIDE;
    default:
        return 0;
    }
}

bool playback_key_pressed(CaromDocument *document, guint keyval, GdkModifierType modifiers)
{
    CaromClock *clock = carom_document_get_clock(document);
    int steps = playback_steps_for_key(keyval);
    if ((modifiers & gtk_accelerator_get_default_mod_mask()) != 0)
        return false;

    if (keyval == GDK_KEY_space)
        press_space(document);
    else if (gdk_keyval_to_lower(keyval) == GDK_KEY_m)
        carom_clock_set_looking_back(clock, true);
    else if (steps != 0 && !carom_clock_get_playing(clock))
        carom_clock_step(clock, steps);
    else
        return false;
    return true;
}

bool playback_key_released(CaromDocument *document, guint keyval, GdkModifierType modifiers)
{
    CaromClock *clock = carom_document_get_clock(document);
    if (keyval == GDK_KEY_space)
        return release_space(document);
    if (gdk_keyval_to_lower(keyval) != GDK_KEY_m || !carom_clock_get_looking_back(clock))
        return false;
    carom_clock_set_looking_back(clock, false);
    return true;
}

void playback_keys_cancel(CaromDocument *document)
{
    release_space(document);
    carom_clock_set_looking_back(carom_document_get_clock(document), false);
}
