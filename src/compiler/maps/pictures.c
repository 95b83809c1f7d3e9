// Finds a map's pictures, and cuts tiles from them.
#include "compiler/maps/importer.h"
#include "compiler/maps/packing.h"

enum { PNG_WIDTH_AT = 16, PNG_HEIGHT_AT = 20, PNG_HEAD = 24, PNG_HEAD_IN_BASE64 = 32 };

static const char *asset_name(Arena *arena, const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    const char *dot = strrchr(name, '.');
    return qs_copy_text(arena, dot && dot > name ? slice_between(name, dot) : slice_of(name));
}

MapTile qs_map_picture(Importer *importer, const char *path, Place place) {
    if (path[0] == '\0') {
        return (MapTile){.asset = ""};
    }
    Place file = qs_source_at(importer->project, place)->start;
    Slice key = slice_of(qs_format(importer->arena, "%u %s", file, path));
    uint32_t *index = qs_table_slot(&importer->pictures_by_path, importer->arena, key);
    if (*index == NONE) {
        MapTile picture = {.picture = qs_project_locate(importer->project, path, place),
                           .asset = asset_name(importer->arena, path)};
        if (!picture.picture) {
            qs_report(importer->project, CODE_MISSING_ASSET, place,
                      "the picture '%s' is missing, or lies outside the game's folder", path);
        }
        *index = importer->pictures.count;
        ARENA_PUSH(importer->arena, importer->pictures, picture);
    }
    return importer->pictures.items[*index];
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool is_png(const uint8_t *head, size_t size) {
    return size == PNG_HEAD && memcmp(head, "\x89PNG", 4) == 0;
}

Vector qs_map_picture_size(Importer *importer, MapTile picture, const char *data_url) {
    uint8_t head[PNG_HEAD];
    size_t size = picture.picture
                      ? qs_project_peek(importer->project, picture.picture, head, sizeof head)
                      : 0;
    const char *comma = strchr(data_url, ',');
    if (!is_png(head, size) && comma) {
        qs_decode_base64((Slice){comma + 1, strnlen(comma + 1, PNG_HEAD_IN_BASE64)}, head, &size);
    }
    return is_png(head, size)
               ? (Vector){big_endian(head + PNG_WIDTH_AT), big_endian(head + PNG_HEIGHT_AT)}
               : (Vector){0, 0};
}

static uint32_t tile_start(uint32_t first, uint64_t index, uint32_t step) {
    return (uint32_t)MIN(first + index * step, MAX_PIXELS);
}

MapTile qs_sheet_tile_at(const Sheet *sheet, uint32_t column, uint32_t row) {
    MapTile tile = sheet->picture;
    tile.x = tile_start(sheet->left, column, sheet->tile_width + sheet->gap_x);
    tile.y = tile_start(sheet->top, row, sheet->tile_height + sheet->gap_y);
    tile.width = sheet->tile_width;
    tile.height = sheet->tile_height;
    return tile;
}

MapTile qs_sheet_tile(const Sheet *sheet, uint32_t index) {
    uint32_t columns = sheet->columns ? sheet->columns : UINT32_MAX;
    return qs_sheet_tile_at(sheet, index % columns, index / columns);
}

uint32_t qs_map_add_tile(Importer *importer, MapTile tile) {
    ARENA_PUSH(importer->arena, importer->map->tiles, tile);
    return importer->map->tiles.count;
}
