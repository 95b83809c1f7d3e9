#include "maps/importing.h"

#include "base/random.h"

#define ZLIB_CONST
#include <stdio.h>
#include <zlib.h>
#include <zstd.h>

static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};
static const uint8_t gids[] = {1, 0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 0x80};
static const char expected[] =
    "3x1 of 16x8\nsolid ...\nlayer  0,0 255: t.png(0,0 16x8) . t.png(16,8 16x8)X\n";

typedef struct Packed {
    uint8_t bytes[8192];
    size_t size;
} Packed;

static Packed pack(const char *compression, const uint8_t *bytes, size_t size) {
    Packed packed = {.size = size};
    if (compression[0] == '\0') {
        memcpy(packed.bytes, bytes, size);
    } else if (strcmp(compression, "zstd") == 0) {
        packed.size = ZSTD_compress(packed.bytes, sizeof packed.bytes, bytes, size, 1);
    } else {
        z_stream stream = {.next_in = bytes,
                           .avail_in = (uInt)size,
                           .next_out = packed.bytes,
                           .avail_out = sizeof packed.bytes};
        deflateInit2(&stream, 6, Z_DEFLATED, compression[0] == 'g' ? 31 : 15, 8,
                     Z_DEFAULT_STRATEGY);
        assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
        packed.size = stream.total_out;
        deflateEnd(&stream);
    }
    return packed;
}

// Valid until the next call.
static char *map_with(const char *compression, Packed packed) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static char map[16384];
    char text[12000] = {0};
    for (size_t i = 0; i < (packed.size + 2) / 3 * 4; i++) {
        const uint8_t *group = packed.bytes + i / 4 * 3;
        int digit = (group[0] << 16 | group[1] << 8 | group[2]) >> (18 - i % 4 * 6) & 63;
        text[i] = i * 6 < packed.size * 8 ? digits[digit] : '=';
    }
    snprintf(map, sizeof map,
             TMX("width='3' height='1'",
                 "<layer><data encoding='base64' compression='%s'>\n  %s\n </data></layer>"),
             compression, text);
    return map;
}

#define LAYER(data) TMX("width='3' height='1'", "<layer>" data "</layer>")

TEST(every_encoding_gives_the_same_layer) {
    assert_string_equal(import_tiled(LAYER("<data>1.0,0.0,2147483654.0</data>")), expected);
    assert_string_equal(import_tiled(LAYER("<data encoding='csv'>1,0,\n2147483654</data>")),
                        expected);
    assert_string_equal(
        import_tiled(LAYER("<data><tile gid='1'/><tile/><tile gid='2147483654'/></data>")),
        expected);
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        assert_string_equal(
            import_tiled(map_with(compressions[i], pack(compressions[i], gids, sizeof gids))),
            expected);
    }
}

TEST(short_and_damaged_data_is_refused) {
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        assert_contains(
            import_tiled(map_with(compressions[i], pack(compressions[i], gids, 8))),
            "m:2:8 bad-map: this data holds 2 tiles, but its width and height call for 3");
        Packed cut = pack(compressions[i], gids, sizeof gids);
        cut.bytes[--cut.size] = 0;
        assert_contains(import_tiled(map_with(compressions[i], cut)), "damaged or cut short");
    }
    assert_contains(import_tiled(LAYER("<data encoding='csv'>1,1,1,1</data>")), "holds 4 tiles");
    assert_contains(import_tiled(LAYER("<data encoding='csv'>1,4294967297,1</data>")),
                    "'4294967297' isn't the number of a tile");
    assert_contains(import_tiled(LAYER("<data encoding='base64'>A*</data>")), "isn't base64");
    assert_contains(import_tiled(LAYER("<data encoding='hex'>00</data>")),
                    "unsupported-map: the encoding 'hex'");
    assert_contains(import_tiled(map_with("lzma", pack("", gids, sizeof gids))),
                    "unsupported-map: the compression 'lzma'");
}

TEST(decompression_stops_at_the_declared_size) {
    static const uint8_t zeros[4 << 20];
    for (size_t i = 1; i < COUNT_OF(compressions); i++) {
        Meter meter = {0};
        const char *map = map_with(compressions[i], pack(compressions[i], zeros, sizeof zeros));
        assert_contains(IMPORT(.files = {{"m", map}}, .allocator = {metered_resize, &meter}),
                        "decompresses to more than its declared size of 3 tiles");
        assert_in_range(meter.peak, 1, 200000);
    }
}

TEST(a_map_with_any_byte_changed_loads_or_says_why_not) {
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        const char *compression = compressions[round % 4];
        char *map = map_with(compression, pack(compression, gids, sizeof gids));
        map[random_below(&random, strlen(map))] = "019-.A<>'/ &"[random_below(&random, 12)];
        const char *outcome = import_tiled(map);
        assert_true(strstr(outcome, "\nsolid ") || strstr(outcome, "\nrefused\n"));
    }
}

RUN_TESTS(cmocka_unit_test(every_encoding_gives_the_same_layer),
          cmocka_unit_test(short_and_damaged_data_is_refused),
          cmocka_unit_test(decompression_stops_at_the_declared_size),
          cmocka_unit_test(a_map_with_any_byte_changed_loads_or_says_why_not))
