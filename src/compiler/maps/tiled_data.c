// Decodes a tile layer's gids: a list, CSV, or base64 that may be compressed.
#include "compiler/maps/packing.h"
#include "compiler/maps/tiled.h"

enum { GID_BYTES = 4 };

static bool parse_gid(Importer *importer, Slice text, Place place, uint32_t *gid) {
    uint64_t value = 0;
    size_t length = 0;
    for (; length < text.length && is_digit(text.data[length]) && value <= UINT32_MAX; length++) {
        value = value * 10 + (uint64_t)(text.data[length] - '0');
    }
    *gid = (uint32_t)value;
    // Scripts that keep every number as a float write 7.0.
    length += length > 0 && slice_equals(slice_from(text, length), slice_of(".0")) ? 2 : 0;
    return (length > 0 && length == text.length && value <= UINT32_MAX) ||
           REFUSE(importer, CODE_BAD_MAP, place, "'%.*s' isn't the number of a tile",
                  SLICE_ARGS(text));
}

bool qs_tiled_read_gid(Importer *importer, const Json *json, uint32_t *gid) {
    return parse_gid(importer, slice_of(json_is_container(json) ? "…" : json->text), json->place,
                     gid);
}

static bool check_count(Importer *importer, const Json *data, size_t found, size_t wanted) {
    return found == wanted ||
           REFUSE(importer, CODE_BAD_MAP, data->place,
                  "this data holds %zu tiles, but its width and height call for %zu", found,
                  wanted);
}

static bool read_list(Importer *importer, const Json *data, uint32_t *gids, size_t count) {
    if (!check_count(importer, data, data->length, count)) {
        return false;
    }
    JSON_EACH (item, data) {
        if (!qs_tiled_read_gid(importer, item, gids++)) {
            return false;
        }
    }
    return true;
}

static bool read_csv(Importer *importer, const Json *data, uint32_t *gids, size_t count) {
    static const char separators[] = ", \t\r\n";
    size_t found = 0;
    for (const char *at = data->text; *(at += strspn(at, separators)); found++) {
        Slice text = {at, strcspn(at, separators)};
        if (found < count && !parse_gid(importer, text, data->place, &gids[found])) {
            return false;
        }
        at = slice_end(text);
    }
    return check_count(importer, data, found, count);
}

static bool unpack(Importer *importer, const Json *layer, const Json *data, Slice packed,
                   uint8_t *bytes, size_t count) {
    Slice compression = slice_of(qs_map_text(importer, layer, "compression"));
    size_t size = count * GID_BYTES;
    Unpacked result = UNPACKED;
    if (compression.length == 0) {
        qs_copy_bytes(bytes, packed.data, MIN(size, packed.length));
        size = packed.length;
    } else if (qs_is_word(compression, "zlib") || qs_is_word(compression, "gzip")) {
        result = qs_unpack_zlib_or_gzip(packed, bytes, &size);
    } else if (qs_is_word(compression, "zstd")) {
        result = qs_unpack_zstd(packed, bytes, &size);
    } else {
        return REFUSE(importer, CODE_UNSUPPORTED_MAP, qs_map_place(layer, "compression"),
                      "the compression '%s' isn't zlib, gzip or zstd", compression.data);
    }

    if (result == UNPACKED_NO_MEMORY) {
        importer->arena->on_failure(importer->arena->failure_context);
    }
    if (result == UNPACKED_TOO_LONG) {
        return REFUSE(importer, CODE_BAD_MAP, data->place,
                      "this data decompresses to more than its declared size of %zu tiles", count);
    }
    if (result == UNPACKED_DAMAGED || size % GID_BYTES != 0) {
        return REFUSE(importer, CODE_BAD_MAP, data->place, "this %s data is damaged or cut short",
                      compression.length ? compression.data : "base64");
    }
    return check_count(importer, data, size / GID_BYTES, count);
}

static bool read_base64(Importer *importer, const Json *layer, const Json *data, uint32_t *gids,
                        size_t count) {
    const qs_Allocator *allocator = &importer->arena->allocator;
    uint8_t *packed = qs_allocate(allocator, data->length + 1);
    uint8_t *bytes = (uint8_t *)gids;
    size_t size;
    bool good =
        qs_decode_base64((Slice){data->text, data->length}, packed, &size)
            ? unpack(importer, layer, data, (Slice){(const char *)packed, size}, bytes, count)
            : REFUSE(importer, CODE_BAD_MAP, data->place, "this data isn't base64");
    qs_release(allocator, packed, data->length + 1);
    for (size_t i = 0; good && i < count; i++, bytes += GID_BYTES) {
        gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                  (uint32_t)bytes[3] << 24;
    }
    return good;
}

bool qs_tiled_read_data(Importer *importer, const Json *layer, const Json *data, uint32_t *gids,
                        size_t count) {
    Slice encoding = slice_of(qs_map_text(importer, layer, "encoding"));
    if (data->kind == JSON_LIST) {
        return read_list(importer, data, gids, count);
    }
    if (data->kind != JSON_TEXT) {
        return REFUSE(importer, CODE_BAD_MAP, data->place,
                      "'data' should be a list of tiles, or text that encodes them");
    }
    if (qs_is_word(encoding, "base64")) {
        return read_base64(importer, layer, data, gids, count);
    }
    if (qs_is_word(encoding, "csv") || encoding.length == 0) {
        return read_csv(importer, data, gids, count);
    }
    return REFUSE(importer, CODE_UNSUPPORTED_MAP, qs_map_place(layer, "encoding"),
                  "the encoding '%s' is neither csv nor base64", encoding.data);
}
