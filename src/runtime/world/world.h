// The objects of a level, stored as columns.
//
// An object's slot is its place in the order of creation. A removed object leaves a hole, which is
// in no set and is closed only between ticks; so slots may be held within a command, and ids across
// commands. A level gets its world when it is first needed.
#pragma once

#include "base/bits.h"
#include "base/index_map.h"
#include "image/geometry.h"
#include "image/image.h"
#include "runtime/world/kernels.h"

// In a field's column, for an object without that variable.
#define ABSENT INT64_MIN

// Whom `Self`, `Other` and `It` stand for.
typedef struct Cast {
    qs_ObjectId self;
    qs_ObjectId other;
    qs_ObjectId it;
} Cast;

// clang-format off
#define ORDERS(X) \
    X(NONE, "stop") X(MOVE, "move") X(ATTACK, "attack") X(FOLLOW, "follow") X(FLEE, "flee") \
    X(PATROL, "patrol") X(APPROACH, "approach") /* to within arm's reach of the target */
// clang-format on

typedef enum Order {
#define X(order, word) ORDER_##order,
    ORDERS(X)
#undef X
        ORDER_COUNT
} Order;

// The next steps of a path. A longer path is planned again when they run out.
typedef struct Route {
    uint64_t steps; // two bits each, the next lowest
    Point waypoint; // where the current step ends
    TilePoint planned_for;
    uint8_t length;
    bool under_way; // there is a waypoint
    bool shoves;    // it leads through pushable objects
} Route;

typedef struct Actor {
    Route route;
    uint64_t next_blow; // by the level's clock, as is the next
    uint64_t next_plan; // after finding no path
    Point goal;
    Point other_goal; // of a patrol
    qs_ObjectId target;
    uint32_t quarry; // the set of further targets, or 0
    uint8_t order;
    uint8_t facing;
    uint8_t stride;    // sixtieths of a thousandth of a tile, carried to the next tick
    bool is_errand;    // the order is the player's own, not a trigger's
    bool stops_beside; // the goal is an object, which may be solid
    bool is_listed;    // in `active`
} Actor;

// clang-format off
#define WORLD_COLUMNS(X) \
    X(Actor, actors) \
    X(int32_t, xs) \
    X(int32_t, ys) \
    X(qs_ObjectId, ids) \
    X(uint32_t, names)      /* or NONE, as for the next two */ \
    X(uint32_t, assets) \
    X(uint32_t, origins)    /* the placement that it was made from */ \
    X(uint32_t, prototypes) \
    /* Objects whose tiles hash alike are a doubly linked list. `buckets` holds the heads. */ \
    X(uint32_t, next_near) \
    X(uint32_t, previous_near) \
    X(uint32_t, buckets)
// clang-format on

typedef struct World {
    const Level *level;
    uint32_t slot_count;
    uint32_t object_count;
    uint32_t capacity; // a power of two, at least 64
#define X(Type, column) Type *column;
    WORLD_COLUMNS(X)
#undef X
    uint64_t **sets;   // NULL for a set that no object here has been in
    Number **fields;   // likewise
    uint64_t *blocked; // tiles that are solid or hold something solid
    IndexMap slots_by_id;
    IndexList active; // slots that may have an order
    bool active_is_unsorted;
    bool has_been_entered;
    bool camera_is_fixed;
    Point camera;              // where it is fixed
    qs_ObjectId camera_target; // whom it follows otherwise; 0 for the players
} World;

typedef struct Worlds {
    World **of_level;
    uint64_t *clocks; // ticks played in each level
    uint32_t current_level;
    uint32_t last_level; // whose players carry their variables to the next; NONE before the first
    qs_ObjectId next_id;
    uint32_t object_count;
    uint32_t held[MAX_PLAYERS]; // buttons
} Worlds;

typedef struct Move {
    uint32_t slot;
    Point from;
    bool is_new; // it wasn't in the level before
} Move;

// All the tiles that a failed search could reach. A crowd that is shut out of somewhere would
// otherwise search the whole map once for each of its members.
typedef struct DeadEnd {
    const World *world; // NULL once its obstacles may have changed
    LIST(uint64_t) tiles;
} DeadEnd;

// Working space, kept so that steady play allocates nothing.
typedef struct WorldScratch {
    const Kernels *kernels;
    LIST(uint64_t) words;
    IndexList matches;
    IndexList targets;
    IndexList selected; // what qs_play_select returned
    IndexList near;
    LIST(Move) moves;        // not yet announced
    IndexList move_of;       // by slot: an index into moves, if that move is the slot's
    LIST(uint8_t) came_from; // by tile; all zero between searches
    IndexList visited;
    IndexList frontiers[2];
    DeadEnd dead_ends[2]; // without shoving, and with
    bool errand_failed;
    // What each player has done, for play scripts that wait for it. Only differences mean anything.
    uint32_t errand_blows[MAX_PLAYERS];
    uint32_t shoves[MAX_PLAYERS]; // by steering
} WorldScratch;

static inline void forget_dead_ends(WorldScratch *scratch) {
    scratch->dead_ends[0].world = scratch->dead_ends[1].world = NULL;
}

bool qs_worlds_init(qs_Play *play, Worlds *worlds);
void qs_worlds_copy(qs_Play *play, const Worlds *from);
void qs_worlds_release(qs_Play *play, Worlds *worlds);
void qs_world_scratch_release(qs_Play *play);

// With no objects yet. NULL when out of memory.
World *qs_world_create(qs_Play *play, uint32_t level_index);

// A blank slot at the end, or NONE when out of memory.
uint32_t qs_world_add_slot(qs_Play *play, World *world);

// These make the column if need be. NULL when out of memory.
uint64_t *qs_world_set_column(qs_Play *play, World *world, uint32_t set);
Number *qs_world_field_column(qs_Play *play, World *world, uint32_t field);

// Enters the object in the list for its tile, or takes it out.
void qs_world_link(World *world, uint32_t slot);
void qs_world_unlink(World *world, uint32_t slot);

// Closes the holes, if there are many.
void qs_world_tidy(qs_Play *play, World *world);

static inline size_t world_words(const World *world) {
    return words_for(world->slot_count);
}

static inline bool world_in_set(const World *world, uint32_t slot, uint32_t set) {
    return world->sets[set] && bit_test(world->sets[set], slot);
}

// The object's slot, or NONE. `world` may be NULL.
static inline uint32_t world_find(const World *world, qs_ObjectId id) {
    uint32_t slot = world ? index_map_get(&world->slots_by_id, id) : NONE;
    return slot != NONE && world_in_set(world, slot, SET_ALL) ? slot : NONE;
}

static inline Point world_position(const World *world, uint32_t slot) {
    return (Point){world->xs[slot], world->ys[slot]};
}

static inline Number world_field(const World *world, uint32_t slot, uint32_t field) {
    if (field <= FIELD_Y) {
        return field == FIELD_X ? world->xs[slot] : world->ys[slot];
    }
    return world->fields[field] ? world->fields[field][slot] : ABSENT;
}

// 0 if the object lacks the variable, or holds text in it.
static inline Number world_number(const World *world, uint32_t slot, uint32_t field) {
    Number value = world_field(world, slot, field);
    return value == ABSENT || value_is_text(value) ? 0 : value;
}

static inline uint32_t *world_bucket(const World *world, TilePoint tile) {
    return &world->buckets[((uint32_t)tile.x + (uint32_t)tile.y * 0x9E3779B1U) &
                           (world->capacity - 1)];
}

// The objects on a tile, in no fixed order: pass NONE, and then each answer, until it gives NONE.
static inline uint32_t world_next_on_tile(const World *world, TilePoint tile, uint32_t after) {
    uint32_t slot = after == NONE ? *world_bucket(world, tile) : world->next_near[after];
    while (slot != NONE && !same_tile(tile_of(world_position(world, slot)), tile)) {
        slot = world->next_near[slot];
    }
    return slot;
}

// The tile's index, or NONE outside the map.
static inline uint32_t world_cell(const World *world, TilePoint tile) {
    const Level *level = world->level;
    return (uint32_t)tile.x < level->width && (uint32_t)tile.y < level->height
               ? (uint32_t)tile.y * level->width + (uint32_t)tile.x
               : NONE;
}

static inline bool world_is_blocked(const World *world, TilePoint tile) {
    uint32_t cell = world_cell(world, tile);
    return cell == NONE || bit_test(world->blocked, cell);
}
