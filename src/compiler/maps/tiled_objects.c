// Tiled's objects. Each starts as its template, or blank, and then takes what it says itself.
#include "compiler/maps/tiled.h"

#include <math.h>

typedef enum Shape { SHAPE_RECTANGLE, SHAPE_POINT, SHAPE_OUTLINE, SHAPE_OTHER } Shape;

struct ObjectDraft {
    const char *name;
    const char *class_name;
    Shape shape;
    Box outline; // around a polygon's or a line's points
    Vector size;
    double degrees;
    bool visible;
    const TiledTile *tile;
    uint32_t gid;
    MapProperties properties;
};

static const ObjectDraft blank = {.name = "", .class_name = "", .visible = true};

static Box box_around(Importer *importer, const Json *points) {
    Vector low = {0, 0};
    Vector high = low;
    JSON_EACH (json, points) {
        Vector point = {qs_map_real(importer, json, "x", 0), qs_map_real(importer, json, "y", 0)};
        if (json == points->first) {
            low = high = point;
        }
        low = (Vector){fmin(low.x, point.x), fmin(low.y, point.y)};
        high = (Vector){fmax(high.x, point.x), fmax(high.y, point.y)};
    }
    return (Box){low.x, low.y, high.x - low.x, high.y - low.y};
}

static void read_shape(Importer *importer, const Json *json, ObjectDraft *draft) {
    const Json *points =
        qs_map_list(importer, json, qs_json_get(json, "polygon") ? "polygon" : "polyline");
    if (points) {
        draft->shape = SHAPE_OUTLINE;
        draft->outline = box_around(importer, points);
    } else if (qs_map_truth(importer, json, "point", false)) {
        draft->shape = SHAPE_POINT;
    } else if (qs_map_truth(importer, json, "ellipse", false) ||
               qs_map_truth(importer, json, "capsule", false) || qs_json_get(json, "text")) {
        draft->shape = SHAPE_OTHER;
    }
}

static const char *text_or(const char *text, const char *otherwise) {
    return qs_trim(slice_of(text)).length > 0 ? text : otherwise;
}

static double size_or(double size, double otherwise) {
    return size != 0 ? size : otherwise;
}

// All but the properties. As in Tiled, an empty name or class and a size of 0 override nothing.
static ObjectDraft override(Tiled *tiled, ObjectDraft draft, const Json *json,
                            const Tilesets *tilesets) {
    Importer *importer = tiled->importer;
    draft.name = text_or(qs_map_text(importer, json, "name"), draft.name);
    draft.class_name = text_or(class_of(importer, json), draft.class_name);
    draft.size.x = size_or(qs_map_real(importer, json, "width", 0), draft.size.x);
    draft.size.y = size_or(qs_map_real(importer, json, "height", 0), draft.size.y);
    draft.degrees = qs_map_real(importer, json, "rotation", draft.degrees);
    draft.visible = qs_map_truth(importer, json, "visible", draft.visible);
    read_shape(importer, json, &draft);
    const Json *member = qs_json_get(json, "gid");
    uint32_t gid;
    if (member && qs_tiled_read_gid(importer, member, &gid) && (gid & CELL_TILE_MASK)) {
        draft.gid = gid;
        draft.tile = qs_tiled_tile(tiled, tilesets, gid, member->place);
    }
    return draft;
}

static const ObjectDraft *read_template(Tiled *tiled, const char *path, Place place) {
    Importer *importer = tiled->importer;
    const Json *root = qs_map_parse(importer, qs_project_read(importer->project, path, place));
    const Json *object = qs_json_get(root, "object");
    if (!object) {
        if (root) {
            REFUSE(importer, CODE_BAD_MAP, place, "'%s' isn't a Tiled template", path);
        }
        return &blank;
    }
    Tilesets tilesets = {0};
    const Json *tileset = qs_json_get(root, "tileset");
    if (tileset) {
        qs_tiled_add_tileset(tiled, tileset, &tilesets);
    }
    ObjectDraft *draft = ARENA_NEW(importer->arena, ObjectDraft);
    *draft = override(tiled, blank, object, &tilesets);
    qs_map_read_properties(importer, qs_json_get(object, "properties"), &draft->properties);
    return draft;
}

// Each file is read once, however its path is spelt.
static uint32_t find_template(Tiled *tiled, const char *path, Place place) {
    Importer *importer = tiled->importer;
    const char *file = qs_project_locate(importer->project, path, place);
    Slice key = slice_of(file ? file : qs_format(importer->arena, "/%s", path));
    uint32_t *index = qs_table_slot(&tiled->templates_by_file, importer->arena, key);
    if (*index == NONE) {
        *index = tiled->templates.count;
        ARENA_PUSH(importer->arena, tiled->templates, read_template(tiled, path, place));
    }
    return *index;
}

static const ObjectDraft *template_of(Tiled *tiled, const Json *json) {
    const char *path = qs_map_text(tiled->importer, json, "template");
    if (path[0] == '\0') {
        return &blank;
    }
    uint32_t *index =
        qs_table_slot(&tiled->templates_by_path, tiled->importer->arena, slice_of(path));
    if (*index == NONE) {
        *index = find_template(tiled, path, qs_map_place(json, "template"));
    }
    return tiled->templates.items[*index];
}

// Around the object's position, before it is turned.
static Box box_of(const ObjectDraft *draft) {
    const TiledTile *tile = draft->tile;
    if (tile) {
        Vector size = {size_or(draft->size.x, tile->size.x), size_or(draft->size.y, tile->size.y)};
        return (Box){-size.x * tile->anchor.x, -size.y * tile->anchor.y, size.x, size.y};
    }
    if (draft->shape == SHAPE_OUTLINE) {
        return draft->outline;
    }
    return draft->shape == SHAPE_POINT ? (Box){0} : (Box){0, 0, draft->size.x, draft->size.y};
}

static MapObject object_of(Importer *importer, const ObjectDraft *draft, const Json *json,
                           const LayerStyle *style) {
    MapObject object = {.name = draft->name,
                        .class_name = draft->class_name,
                        .asset = "",
                        .visible = draft->visible && style->visible,
                        .place = json->place};
    if (style->solid) {
        qs_map_make_solid(importer, &object);
    }
    if (draft->tile) {
        object.class_name = draft->class_name[0] ? draft->class_name : draft->tile->class_name;
        object.asset = importer->map->tiles.items[draft->tile->cell - 1].asset;
        object.cell = cell_of(draft->tile, draft->gid);
        qs_map_inherit(importer, draft->tile->properties, json->place, &object.properties);
    }
    qs_map_inherit(importer, draft->properties, json->place, &object.properties);
    qs_map_read_properties(importer, qs_json_get(json, "properties"), &object.properties);
    return object;
}

void qs_tiled_add_object(Tiled *tiled, const Json *json, const LayerStyle *style) {
    Importer *importer = tiled->importer;
    const Map *map = importer->map;
    ObjectDraft draft = override(tiled, *template_of(tiled, json), json, &tiled->tilesets);
    MapObject object = object_of(importer, &draft, json, style);
    Pose pose = {.box = box_of(&draft), .degrees = draft.degrees};
    pose.at.x = qs_map_real(importer, json, "x", 0) + style->offset.x -
                (double)tiled->left * map->tile_width;
    pose.at.y = qs_map_real(importer, json, "y", 0) + style->offset.y -
                (double)tiled->top * map->tile_height;

    bool is_rectangle =
        !draft.tile && draft.shape == SHAPE_RECTANGLE && draft.size.x != 0 && draft.size.y != 0;
    if (is_rectangle && object.name[0]) {
        qs_map_add_area(importer, object.name, pose, json->place);
    }
    bool is_plain = is_rectangle && !object.class_name[0];
    if (is_plain && object.name[0]) {
        return;
    }
    if (is_plain && qs_map_says_solid(object.properties, false)) {
        qs_map_block(importer, qs_map_bounds(pose), json->place);
    } else {
        qs_map_add_object(importer, object, pose);
    }
}
