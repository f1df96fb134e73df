/* The chunks that a recording is made of: tagged, deflated and checksummed. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct {
    GBytes *bytes; /* a zlib stream */
    guint32 plain_size;
} Packed;

enum {
    PACKED_TAG_SIZE = 4,
};

/* Appends a chunk to a file. */
void packed_append(GByteArray *file, const char *tag, const void *plain, size_t size);

typedef enum {
    CHUNK_SOUND,
    CHUNK_CUT_SHORT,
    CHUNK_CORRUPT, /* or with another tag */
} ChunkState;

/* Reads the chunk at `offset` and moves that past it. The caller releases `packed->bytes`. */
ChunkState packed_read(GBytes *file, size_t *offset, const char *tag, Packed *packed);

/* NULL unless it inflates to exactly its plain size, which the caller has found reasonable. */
GBytes *packed_inflate(Packed packed);
