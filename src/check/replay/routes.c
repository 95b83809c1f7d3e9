// Walks that keep to the player's zone. The command `walk` takes a shortest path, whatever it
// treads on, so the way is found here and given to it in straight stretches.
#include "check/replay/performer.h"

static Point players_position(const Performer *performer) {
    const World *world = current_world(performer->play);
    return world_position(world, world_find(world, FIRST_PLAYER_ID));
}

bool qs_walk_to_point(Performer *performer, Point point) {
    NumberText x = qs_number_text(point.x - HALF_TILE);
    NumberText y = qs_number_text(point.y - HALF_TILE);
    return time_can_pass(performer->play) && qs_obey(performer, "walk %s,%s", x.text, y.text);
}

// The last step of a walk sets the facing, however short it is.
bool qs_turn(Performer *performer, Direction facing) {
    const World *world = current_world(performer->play);
    Point at = players_position(performer);
    TilePoint way = tile_toward((TilePoint){0, 0}, facing);
    Point behind = {at.x - way.x, at.y - way.y};
    if (world_facing(world, world_find(world, FIRST_PLAYER_ID)) == facing) {
        return true;
    }
    if (!same_tile(tile_of(behind), tile_of(at))) {
        return qs_walk_to_point(performer, (Point){at.x + way.x, at.y + way.y});
    }
    return qs_walk_to_point(performer, behind) && qs_walk_to_point(performer, at);
}

typedef struct Reached {
    Stride stride; // that led here
    Point node;
    uint32_t parent;
} Reached;

static Point node_at(const Zones *zones, Point point) {
    return is_plain(zones, point) ? centre_of(tile_of(point)) : point;
}

// The node of the zone that is nearest to the point, within its tile.
static Point nearest_node(Zone zone, Point point) {
    Point best = node_at(zone.zones, point);
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; !is_plain(zone.zones, point) && i < zone_size(zone); i++) {
        Point node = zone_point(zone, i);
        if (same_tile(tile_of(node), tile_of(point)) && distance_squared(node, point) < least) {
            least = distance_squared(node, point);
            best = node;
        }
    }
    return best;
}

static uint64_t key_of_point(Point point) {
    return (uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.y;
}

// Breadth first from the goal, so that the parents lead toward it. Empty if there is no way.
static PointList find_way(Arena *arena, Zone zone, Point from, Point goal) {
    LIST(Reached) reached = {0};
    IndexMap known = {0};
    Strides strides = {0};
    PointList way = {0};
    ARENA_PUSH(arena, reached, (Reached){.node = goal, .parent = NONE});
    qs_index_map_put(&known, &arena->allocator, key_of_point(goal), 0);
    uint32_t at = 0;
    for (; at < reached.count && !same_point(reached.items[at].node, from); at++) {
        strides.count = 0;
        qs_strides_from(zone.zones, reached.items[at].node, arena, &strides);
        for (uint32_t i = 0; i < strides.count; i++) {
            Point next = node_at(zone.zones, strides.items[i].to);
            if (zone.zones->of_node[strides.items[i].node] == zone.index &&
                index_map_get(&known, key_of_point(next)) == NONE) {
                qs_index_map_put(&known, &arena->allocator, key_of_point(next), 0);
                ARENA_PUSH(arena, reached, (Reached){strides.items[i], next, at});
            }
        }
    }
    for (at = at == reached.count ? NONE : at; at != NONE; at = reached.items[at].parent) {
        Reached here = reached.items[at];
        ARENA_PUSH(arena, way, here.node);
        if (here.parent != NONE) {
            ARENA_PUSH(arena, way, here.stride.to);
            ARENA_PUSH(arena, way, here.stride.from);
        }
    }
    return way;
}

// Whether `walk` goes from one to the other in a straight line, by way of the middle one.
static bool is_straight(Point from, Point by, Point to) {
    bool is_upright = from.x == by.x && by.x == to.x;
    bool is_level = from.y == by.y && by.y == to.y;
    bool is_near = steps_between(tile_of(from), tile_of(to)) <= 1;
    return (is_upright && (is_near || from.x % TILE == HALF_TILE)) ||
           (is_level && (is_near || from.y % TILE == HALF_TILE));
}

bool qs_walk_within_zone(Performer *performer, Point goal) {
    Point at = players_position(performer);
    if (same_point(at, goal)) {
        return true;
    }
    Zone zone = qs_zone_at(qs_zones_of_state(performer->model, performer->state), at);
    PointList way = {0};
    if (zone.index != NONE &&
        !(same_tile(tile_of(at), tile_of(goal)) && is_plain(zone.zones, at))) {
        way = find_way(performer->arena, zone, nearest_node(zone, at), nearest_node(zone, goal));
    }
    ARENA_PUSH(performer->arena, way, goal);
    for (uint32_t i = 0; i < way.count; i++) {
        Point next = way.items[i];
        bool is_passed =
            same_point(at, next) || (i + 1 < way.count && is_straight(at, next, way.items[i + 1]));
        if (!is_passed && !qs_walk_to_point(performer, next)) {
            return false;
        }
        at = is_passed ? at : next;
    }
    return time_can_pass(performer->play);
}
