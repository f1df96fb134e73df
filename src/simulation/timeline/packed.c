/* Writes and reads chunks: a tag, two sizes, a zlib stream, and the start of the SHA-256 of all those. */
#include "simulation/timeline/packed.h"

enum {
    CHECK_SIZE = 8,
    /* The differences that make up poses repeat too little for a longer search to find more. */
    DEFLATE_LEVEL = 3,
};

typedef struct {
    char tag[PACKED_TAG_SIZE];
    guint32 packed_size; /* both little-endian */
    guint32 plain_size;
} ChunkHeader;

typedef struct {
    guint8 bytes[32];
} Digest;

static Digest digest_of(const guint8 *data, size_t size)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    Digest digest;
    gsize length = sizeof digest.bytes;
    g_checksum_update(checksum, data, (gssize)size);
    g_checksum_get_digest(checksum, digest.bytes, &length);
    return digest;
}

/* NULL unless all of the input converts into `room` bytes. */
static GBytes *convert(GConverter *converter, const void *input, size_t size, size_t room)
{
    g_autofree guint8 *output = g_malloc(room);
    gsize consumed, written;
    if (g_converter_convert(converter, input, size, output, room, G_CONVERTER_INPUT_AT_END, &consumed,
                            &written, NULL) != G_CONVERTER_FINISHED)
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&output), written);
}

void packed_append(GByteArray *file, const char *tag, const void *plain, size_t size)
{
    g_autoptr(GZlibCompressor) compressor =
        g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, DEFLATE_LEVEL);
    g_autoptr(GBytes) packed = convert(G_CONVERTER(compressor), plain, size, size + size / 8 + 64);
    g_assert(packed != NULL);

    ChunkHeader header = {.packed_size = GUINT32_TO_LE(g_bytes_get_size(packed)),
                          .plain_size = GUINT32_TO_LE(size)};
    memcpy(header.tag, tag, sizeof header.tag);
    guint start = file->len;
    g_byte_array_append(file, (const guint8 *)&header, sizeof header);
    g_byte_array_append(file, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    Digest digest = digest_of(file->data + start, file->len - start);
    g_byte_array_append(file, digest.bytes, CHECK_SIZE);
}

ChunkState packed_read(GBytes *file, size_t *offset, const char *tag, Packed *packed)
{
    const guint8 *start = (const guint8 *)g_bytes_get_data(file, NULL) + *offset;
    size_t left = g_bytes_get_size(file) - *offset;
    ChunkHeader header;
    if (left < sizeof header)
        return CHUNK_CUT_SHORT;
    memcpy(&header, start, sizeof header);
    if (memcmp(header.tag, tag, sizeof header.tag) != 0)
        return CHUNK_CORRUPT;

    size_t size = sizeof header + GUINT32_FROM_LE(header.packed_size);
    if (left < size + CHECK_SIZE)
        return CHUNK_CUT_SHORT;
    Digest digest = digest_of(start, size);
    if (memcmp(digest.bytes, start + size, CHECK_SIZE) != 0)
        return CHUNK_CORRUPT;

    packed->bytes = g_bytes_new_from_bytes(file, *offset + sizeof header, size - sizeof header);
    packed->plain_size = GUINT32_FROM_LE(header.plain_size);
    *offset += size + CHECK_SIZE;
    return CHUNK_SOUND;
}

GBytes *packed_inflate(Packed packed)
{
    g_autoptr(GZlibDecompressor) decompressor = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    gsize size;
    const void *input = g_bytes_get_data(packed.bytes, &size);
    if (size == 0 || packed.plain_size == 0)
        return NULL;
    GBytes *plain = convert(G_CONVERTER(decompressor), input, size, (size_t)packed.plain_size + 1);
    if (plain != NULL && g_bytes_get_size(plain) != packed.plain_size)
        g_clear_pointer(&plain, g_bytes_unref);
    return plain;
}
