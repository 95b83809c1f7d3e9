// The memory of worlds: making, growing, copying and tidying their columns.
#include "runtime/state.h"

static size_t column_bytes(uint32_t capacity) {
    size_t size = 0;
#define X(Type, column) size += sizeof(Type) * capacity;
    WORLD_COLUMNS(X)
#undef X
    return size;
}

static size_t blocked_bytes(const Level *level) {
    return words_for((size_t)level->width * level->height) * sizeof(uint64_t);
}

static void release_world(qs_Play *play, World *world) {
    const qs_Allocator *allocator = &play->allocator;
    const Image *image = play->image;
    if (!world) {
        return;
    }
    for (uint32_t set = 0; world->sets && set < image->count.sets; set++) {
        qs_release(allocator, world->sets[set], world->capacity / 8);
    }
    for (uint32_t field = 0; world->fields && field < image->count.field_types; field++) {
        qs_release(allocator, world->fields[field], world->capacity * sizeof(Number));
    }
    qs_release(allocator, (void *)world->sets, image->count.sets * sizeof *world->sets);
    qs_release(allocator, (void *)world->fields, image->count.field_types * sizeof *world->fields);
    qs_release(allocator, world->actors, column_bytes(world->capacity));
    qs_release(allocator, world->blocked, blocked_bytes(world->level));
    qs_index_map_release(&world->slots_by_id, allocator);
    LIST_RELEASE(allocator, world->active);
    qs_release(allocator, world, sizeof *world);
}

static World *allocate_world(qs_Play *play, const Level *level, uint32_t capacity) {
    const qs_Allocator *allocator = &play->allocator;
    World *world = qs_allocate(allocator, sizeof *world);
    if (!world) {
        return NULL;
    }
    world->level = level;
    world->capacity = capacity;
    world->sets = qs_allocate(allocator, play->image->count.sets * sizeof *world->sets);
    world->fields = qs_allocate(allocator, play->image->count.field_types * sizeof *world->fields);
    world->blocked = qs_allocate(allocator, blocked_bytes(level));
    char *columns = qs_allocate(allocator, column_bytes(capacity));
    world->actors = (Actor *)columns;
    if (!columns || !world->sets || !world->fields || !world->blocked ||
        !qs_world_set_column(play, world, SET_ALL)) {
        release_world(play, world);
        return NULL;
    }
#define X(Type, column)                                                                            \
    world->column = (Type *)columns;                                                               \
    columns += sizeof(Type) * capacity;
    WORLD_COLUMNS(X)
#undef X
    memset(world->buckets, 0xFF, capacity * sizeof *world->buckets);
    return world;
}

World *qs_world_create(qs_Play *play, uint32_t level_index) {
    const Level *level = &play->image->levels[level_index];
    uint32_t capacity = 64;
    while (capacity < level->placements.count + MAX_PLAYERS) {
        capacity *= 2;
    }
    World *world = allocate_world(play, level, capacity);
    if (world) {
        qs_copy_bytes(world->blocked, play->image->solid_words + level->first_solid_word,
                      blocked_bytes(level));
    }
    play->state.worlds.of_level[level_index] = world;
    return world;
}

uint64_t *qs_world_set_column(qs_Play *play, World *world, uint32_t set) {
    if (!world->sets[set]) {
        world->sets[set] = qs_allocate(&play->allocator, world->capacity / 8);
    }
    return world->sets[set];
}

static void fill_absent(Number *column, uint32_t from, uint32_t to) {
    for (uint32_t slot = from; column && slot < to; slot++) {
        column[slot] = ABSENT;
    }
}

Number *qs_world_field_column(qs_Play *play, World *world, uint32_t field) {
    if (!world->fields[field]) {
        world->fields[field] = qs_allocate(&play->allocator, world->capacity * sizeof(Number));
        fill_absent(world->fields[field], 0, world->capacity);
    }
    return world->fields[field];
}

void qs_world_link(World *world, uint32_t slot) {
    uint32_t *head = world_bucket(world, tile_of(world_position(world, slot)));
    world->next_near[slot] = *head;
    world->previous_near[slot] = NONE;
    if (*head != NONE) {
        world->previous_near[*head] = slot;
    }
    *head = slot;
}

void qs_world_unlink(World *world, uint32_t slot) {
    uint32_t next = world->next_near[slot];
    uint32_t previous = world->previous_near[slot];
    *(previous == NONE ? world_bucket(world, tile_of(world_position(world, slot)))
                       : &world->next_near[previous]) = next;
    if (next != NONE) {
        world->previous_near[next] = previous;
    }
}

static void link_all(World *world) {
    memset(world->buckets, 0xFF, world->capacity * sizeof *world->buckets);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (world_in_set(world, slot, SET_ALL)) {
            qs_world_link(world, slot);
        }
    }
}

// `to` has at least the capacity of `from`.
static void copy_world(qs_Play *play, World *to, const World *from) {
    size_t used_bytes = MAX(world_words(to), world_words(from)) * sizeof(uint64_t);
    for (uint32_t set = 0; set < play->image->count.sets; set++) {
        if (to->sets[set]) {
            memset(to->sets[set], 0, used_bytes);
        }
        if (from->sets[set] && qs_world_set_column(play, to, set)) {
            qs_copy_bytes(to->sets[set], from->sets[set], world_words(from) * sizeof(uint64_t));
        }
    }
    for (uint32_t field = 0; field < play->image->count.field_types; field++) {
        fill_absent(to->fields[field], from->fields[field] ? from->slot_count : 0, to->slot_count);
        if (from->fields[field] && qs_world_field_column(play, to, field)) {
            qs_copy_bytes(to->fields[field], from->fields[field],
                          from->slot_count * sizeof(Number));
        }
    }
#define X(Type, column) qs_copy_bytes(to->column, from->column, from->slot_count * sizeof(Type));
    WORLD_COLUMNS(X)
#undef X
    qs_copy_bytes(to->blocked, from->blocked, blocked_bytes(from->level));
    qs_index_map_copy(&to->slots_by_id, &play->allocator, &from->slots_by_id);
    LIST_COPY(&play->allocator, to->active, from->active);
    to->slot_count = from->slot_count;
    to->object_count = from->object_count;
    to->active_is_unsorted = from->active_is_unsorted;
    to->has_been_entered = from->has_been_entered;
    to->camera_is_fixed = from->camera_is_fixed;
    to->camera = from->camera;
    to->camera_target = from->camera_target;
    if (to->capacity == from->capacity) {
        qs_copy_bytes(to->buckets, from->buckets, from->capacity * sizeof *to->buckets);
    } else {
        link_all(to);
    }
}

uint32_t qs_world_add_slot(qs_Play *play, World *world) {
    if (world->slot_count == world->capacity) {
        World *larger = allocate_world(play, world->level, world->capacity * 2);
        if (!larger) {
            return NONE;
        }
        copy_world(play, larger, world);
        World outgrown = *world;
        *world = *larger;
        *larger = outgrown;
        release_world(play, larger);
    }
    return play->out_of_memory ? NONE : world->slot_count++;
}

static void move_slot(const Image *image, World *world, uint32_t from, uint32_t to) {
#define X(Type, column) world->column[to] = world->column[from];
    WORLD_COLUMNS(X)
#undef X
    for (uint32_t set = 0; set < image->count.sets; set++) {
        if (world_in_set(world, from, set)) {
            bit_clear(world->sets[set], from);
            bit_set(world->sets[set], to);
        }
    }
    for (uint32_t field = 0; field < image->count.field_types; field++) {
        if (world->fields[field]) {
            world->fields[field][to] = world->fields[field][from];
        }
    }
}

void qs_world_tidy(qs_Play *play, World *world) {
    if (world->slot_count < 2 * world->object_count + 32) {
        return;
    }
    qs_index_map_clear(&world->slots_by_id);
    world->active.count = 0;
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (world_in_set(world, slot, SET_ALL)) {
            move_slot(play->image, world, slot, kept);
            qs_index_map_put(&world->slots_by_id, &play->allocator, world->ids[kept], kept);
            if (world->actors[kept].is_listed) {
                LIST_PUSH(&play->allocator, world->active, kept);
            }
            kept++;
        }
    }
    for (uint32_t field = 0; field < play->image->count.field_types; field++) {
        fill_absent(world->fields[field], kept, world->slot_count);
    }
    world->slot_count = kept;
    link_all(world);
}

bool qs_worlds_init(qs_Play *play, Worlds *worlds) {
    uint32_t count = play->image->count.levels;
    *worlds = (Worlds){.current_level = NONE, .last_level = NONE, .next_id = FIRST_SPAWNED_ID};
    worlds->of_level = qs_allocate(&play->allocator, count * sizeof *worlds->of_level);
    worlds->clocks = qs_allocate(&play->allocator, count * sizeof *worlds->clocks);
    return worlds->of_level && worlds->clocks;
}

void qs_worlds_copy(qs_Play *play, const Worlds *from) {
    Worlds *to = &play->state.worlds;
    Worlds own = *to;
    *to = *from;
    to->of_level = own.of_level;
    to->clocks = own.clocks;
    for (uint32_t level = 0; level < play->image->count.levels; level++) {
        const World *original = from->of_level[level];
        World **world = &to->of_level[level];
        if (*world && (!original || (*world)->capacity < original->capacity)) {
            release_world(play, *world);
            *world = NULL;
        }
        if (original && !*world) {
            *world = allocate_world(play, original->level, original->capacity);
        }
        if (original && *world) {
            copy_world(play, *world, original);
        }
        to->clocks[level] = from->clocks[level];
    }
}

void qs_worlds_release(qs_Play *play, Worlds *worlds) {
    uint32_t count = play->image->count.levels;
    for (uint32_t level = 0; worlds->of_level && level < count; level++) {
        release_world(play, worlds->of_level[level]);
    }
    qs_release(&play->allocator, (void *)worlds->of_level, count * sizeof *worlds->of_level);
    qs_release(&play->allocator, worlds->clocks, count * sizeof *worlds->clocks);
}

void qs_world_scratch_release(qs_Play *play) {
    WorldScratch *scratch = &play->world_scratch;
    IndexList *lists[] = {&scratch->matches,      &scratch->targets,     &scratch->selected,
                          &scratch->near,         &scratch->move_of,     &scratch->visited,
                          &scratch->frontiers[0], &scratch->frontiers[1]};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        LIST_RELEASE(&play->allocator, *lists[i]);
    }
    LIST_RELEASE(&play->allocator, scratch->words);
    LIST_RELEASE(&play->allocator, scratch->moves);
    LIST_RELEASE(&play->allocator, scratch->came_from);
    for (size_t i = 0; i < COUNT_OF(scratch->dead_ends); i++) {
        LIST_RELEASE(&play->allocator, scratch->dead_ends[i].tiles);
    }
}
