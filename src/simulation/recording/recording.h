/* .caromrec files: a run with everything needed to play it again. help/reference/recording.md has the
 * format. */
#pragma once

#include "simulation/timeline/timeline.h"

#include <gio/gio.h>

#define RECORDING_EXTENSION ".caromrec"

#define RECORDING_ERROR (recording_error_quark())
GQuark recording_error_quark(void);

enum {
    MAX_RECORDING_BYTES = 2000 * 1000 * 1000,
};

typedef enum {
    RECORDING_ERROR_FORMAT,
    RECORDING_ERROR_VERSION,
    RECORDING_ERROR_LIMIT,
    RECORDING_ERROR_DAMAGED,
} RecordingError;

/* Whether data that begins like this is a recording. 16 bytes are enough. */
bool recording_has_signature(const void *data, size_t size);

/* The same of a regular file. False for a pipe, which cannot be read twice. */
bool recording_is_file(const char *path);

/* These replay the whole run for its poses and hashes, so the window calls them on a timeline_copy() in
 * a worker thread. Saving is atomic. */
GBytes *recording_write(const Timeline *timeline, GCancellable *cancellable, GError **error);
bool recording_save(const Timeline *timeline, const char *path, GCancellable *cancellable, GError **error);

/* A timeline at step 0, or NULL and `error`. A file that is damaged past its starting scene gives the
 * run up to the damage, and sets `damage`. `path` is for messages, and for finding images that it does not
 * carry. */
Timeline *recording_read(GBytes *bytes, const char *path, GError **damage, GError **error);
Timeline *recording_load(const char *path, GError **damage, GError **error);
