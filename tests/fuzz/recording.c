/* Fuzzes the reader of recordings, and plays the start of whatever opens. Checksums would stop every
 * mutation at the door, so an input without the signature is taken as four plain chunks with form feeds
 * between, and is packed here. It also serves as its own picture, if it lists any. */
#include "target.h"

#include "formats/carom/version.h"
#include "simulation/recording/recording-format.h"
#include "simulation/timeline/packed.h"

#include <string.h>

static GBytes *pack(const uint8_t *data, size_t size)
{
    static const char *const tags[] = {TAG_HEAD, TAG_SCENE, TAG_LOG, TAG_POSES, NULL};
    guint32 version = GUINT32_TO_LE(LATEST_FORMAT_VERSION);
    GByteArray *file = g_byte_array_new();
    g_byte_array_append(file, (const guint8 *)RECORDING_SIGNATURE, SIGNATURE_SIZE);
    g_byte_array_append(file, (const guint8 *)&version, sizeof version);
    for (size_t i = 0, start = 0; tags[i] && start < size; i++) {
        const uint8_t *end = tags[i + 1] ? memchr(data + start, '\f', size - start) : NULL;
        size_t length = end ? (size_t)(end - data) - start : size - start;
        packed_append(file, tags[i], data + start, length);
        start += length + 1;
    }
    if (g_strstr_len((const char *)data, (gssize)size, "\"pictures\""))
        packed_append(file, TAG_PICTURE, data, size);
    return g_byte_array_free_to_bytes(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum {
        MOST_STEPS = 8
    };
    g_autoptr(GBytes) bytes =
        recording_has_signature(data, size) ? g_bytes_new_static(data, size) : pack(data, size);
    g_autoptr(GError) damage = NULL, error = NULL;
    g_autoptr(Timeline) timeline = recording_read(bytes, "input", &damage, &error);
    if (!timeline || damage)
        check_refusal(timeline ? damage : error);
    if (timeline) {
        timeline_seek(timeline, MIN(timeline_end(timeline), MOST_STEPS));
        timeline_seek(timeline, 0);
    }
    return 0;
}
