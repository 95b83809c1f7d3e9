#include "compiler/maps/packing.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { ZLIB_OR_GZIP_HEADER = 32 };

static int base64_digit(char c) {
    if (c >= 'A' && c <= 'Z') {
        return c - 'A';
    }
    if (c >= 'a' && c <= 'z') {
        return c - 'a' + 26;
    }
    if (is_digit(c)) {
        return c - '0' + 52;
    }
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

bool qs_decode_base64(Slice text, uint8_t *bytes, size_t *size) {
    uint32_t bits = 0;
    int bit_count = 0;
    bool padded = false;
    *size = 0;
    for (size_t i = 0; i < text.length; i++) {
        int digit = base64_digit(text.data[i]);
        padded |= text.data[i] == '=';
        if (digit < 0 ? !strchr("= \t\r\n", text.data[i]) : padded) {
            return false;
        }
        if (digit >= 0) {
            bits = (bits & 0xFF) << 6 | (uint32_t)digit;
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> bit_count);
        }
    }
    return true;
}

Unpacked qs_unpack_zlib_or_gzip(Slice packed, uint8_t *bytes, size_t *size) {
    z_stream stream = {.next_in = (const Bytef *)packed.data,
                       .avail_in = (uInt)packed.length,
                       .next_out = bytes,
                       .avail_out = (uInt)*size};
    if (inflateInit2(&stream, MAX_WBITS + ZLIB_OR_GZIP_HEADER) != Z_OK) {
        return UNPACKED_NO_MEMORY;
    }
    int status = inflate(&stream, Z_FINISH);
    *size = stream.total_out;
    bool is_full = status == Z_BUF_ERROR && stream.avail_in > 0;
    inflateEnd(&stream);
    if (status == Z_STREAM_END) {
        return UNPACKED;
    }
    return status == Z_MEM_ERROR ? UNPACKED_NO_MEMORY
           : is_full             ? UNPACKED_TOO_LONG
                                 : UNPACKED_DAMAGED;
}

Unpacked qs_unpack_zstd(Slice packed, uint8_t *bytes, size_t *size) {
    size_t result = ZSTD_decompress(bytes, *size, packed.data, packed.length);
    switch (ZSTD_getErrorCode(result)) {
    case ZSTD_error_no_error:
        *size = result;
        return UNPACKED;
    case ZSTD_error_dstSize_tooSmall:
        return UNPACKED_TOO_LONG;
    case ZSTD_error_memory_allocation:
        return UNPACKED_NO_MEMORY;
    default:
        return UNPACKED_DAMAGED;
    }
}
