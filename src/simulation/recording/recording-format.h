/* What the writer and the reader of recordings agree on. help/reference/recording.md describes it. */
#pragma once

#include "formats/json/json.h"
#include "simulation/recording/recording.h"
#include "simulation/timeline/branch.h"

#define RECORDING_SIGNATURE "CAROMREC"
#define TAG_HEAD "HEAD"
#define TAG_SCENE "SCEN"
#define TAG_LOG "LOGS"
#define TAG_POSES "POSE"
#define TAG_PICTURE "PICT"

enum {
    SIGNATURE_SIZE = sizeof RECORDING_SIGNATURE - 1,

    MAX_RECORDING_STEPS = 10 * 1000 * 1000,
    MAX_CHUNK_BYTES = 128 * 1000 * 1000,   /* once inflated */
    MAX_LOG_BYTES = 512 * 1000 * 1000,     /* all log chunks, once inflated */
    MAX_CARRIED_BYTES = 512 * 1000 * 1000, /* all picture chunks, once inflated */
    MAX_BOOKMARKS = 10000,
};

json_t *input_to_json(int step, const Input *input);

/* False if it is malformed. The input borrows its name from `json`, and its edit is `*edit`. */
bool input_from_json(json_t *json, int *step, Input *input, Edit **edit);

/* The pictures that any frame of a branch shows, from each image's `file` to GBytes. `written` is the
 * branch's starting scene with the paths that the recording is to have. */
GHashTable *recording_gather_pictures(const Branch *branch, const Scene *written);
