/* The status bar's note that the run so far is inexact. It opens to say why, and what would help. */
#pragma once

#include "editor/document/document.h"

#include <adwaita.h>

#define CAROM_TYPE_ACCURACY_NOTE (carom_accuracy_note_get_type())
G_DECLARE_FINAL_TYPE(CaromAccuracyNote, carom_accuracy_note, CAROM, ACCURACY_NOTE, AdwBin)

CaromAccuracyNote *carom_accuracy_note_new(CaromDocument *document);

/* Shows or hides it, as the shown frame asks. */
void carom_accuracy_note_refresh(CaromAccuracyNote *self);
