// Undoes base64 and compression.
#pragma once

#include "base/text.h"

// Skips white space. False if the text isn't base64. Its bytes go to `bytes`, which has room for
// three quarters of the text's length.
bool qs_decode_base64(Slice text, uint8_t *bytes, size_t *size);

typedef enum Unpacked {
    UNPACKED,
    UNPACKED_TOO_LONG,
    UNPACKED_DAMAGED,
    UNPACKED_NO_MEMORY
} Unpacked;

// `*size` is the room in `bytes`, where they stop, and then how much of it was filled. The
// libraries' own memory is given back before these return.
Unpacked qs_unpack_zlib_or_gzip(Slice packed, uint8_t *bytes, size_t *size);
Unpacked qs_unpack_zstd(Slice packed, uint8_t *bytes, size_t *size);
