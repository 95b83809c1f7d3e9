// Decoders go by a file's first bytes, not by its name, so any kind that they know will do. A PNG
// is a row of chunks (a length, a type, data and a checksum). Decoders pass over damage to a chunk
// whose type starts in lower case, and over whatever follows IEND; so that is no fault here either.
#include "compiler/read/picture_faults.h"

#include <zlib.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1A\n"

enum { WORD = 4, CHUNK_FRAME = 3 * WORD };

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static const char *fault_in_chunks(Slice rest, bool is_whole) {
    bool has_pixels = false;
    while (rest.length >= CHUNK_FRAME) {
        const uint8_t *chunk = (const uint8_t *)rest.data;
        const uint8_t *type = chunk + WORD;
        uint32_t length = big_endian(chunk);
        if (length > rest.length - CHUNK_FRAME) {
            break;
        }
        if (memcmp(type, "IEND", WORD) == 0) {
            return has_pixels ? NULL : "it has no pixels";
        }
        bool is_critical = type[0] < 'a';
        if (is_critical && crc32(0, type, WORD + length) != big_endian(type + WORD + length)) {
            return "it is damaged";
        }
        has_pixels |= memcmp(type, "IDAT", WORD) == 0;
        rest = slice_from(rest, CHUNK_FRAME + length);
    }
    return is_whole ? "it is cut short" : NULL;
}

const char *qs_picture_fault(Slice bytes, bool is_whole) {
    static const char *const other_signatures[] = {"\xFF\xD8\xFF", "GIF8", "BM", "RIFF"};
    if (slice_starts_with(bytes, PNG_SIGNATURE)) {
        return fault_in_chunks(slice_from(bytes, strlen(PNG_SIGNATURE)), is_whole);
    }
    for (size_t i = 0; i < COUNT_OF(other_signatures); i++) {
        if (slice_starts_with(bytes, other_signatures[i])) {
            return NULL;
        }
    }
    return bytes.length == 0 ? "it is empty, or can't be read"
                             : "it isn't a PNG, JPEG, GIF, BMP or WebP picture";
}
