/* The window's actions and held keys for playing, stepping and marking a run. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

void playback_actions_add(GActionMap *window, CaromDocument *document);

/* For the keys that act while held or repeat: Space, M and the arrows. True if the key was one of them. */
bool playback_key_pressed(CaromDocument *document, guint keyval, GdkModifierType modifiers);
bool playback_key_released(CaromDocument *document, guint keyval, GdkModifierType modifiers);

/* As if each were released, for when the focus leaves. */
void playback_keys_cancel(CaromDocument *document);

/* How far an arrow key steps; 0 for any other key. */
int playback_steps_for_key(guint keyval);

/* The speeds on offer, slowest first. */
const double *playback_speeds(int *count);
