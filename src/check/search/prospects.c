// What a trap has cost the player: the graph is searched forward from before the losing move, and
// from after it.
#include "check/search/explicit.h"

enum { MOST_STATES_BEFORE = 20000, MOST_LAYOUTS = 2000 };

typedef struct Surveyor {
    Explicit *search;
    uint32_t level; // of the scene, or NONE
    uint64_t *tiles;
    IndexMap layouts;
    Arena *arena;
    bool has_all_tiles;
} Surveyor;

static void note_tiles(Surveyor *surveyor, const uint32_t *state) {
    Model *model = surveyor->search->model;
    const Ground *ground = qs_ground(model, surveyor->level);
    uint64_t key =
        hash_add(state[PLACE_SLOT], ground->guests_slot == NONE ? 0 : state[ground->guests_slot]);
    for (uint32_t i = 0; i < ground->mobile.count; i++) {
        key = hash_add(key, state[model->slot_of_placement[ground->mobile.items[i]]]);
    }
    if (index_map_get(&surveyor->layouts, key) != NONE) {
        return;
    }
    if (surveyor->layouts.entries.count == MOST_LAYOUTS) {
        surveyor->has_all_tiles = false;
        return;
    }
    qs_index_map_put(&surveyor->layouts, &surveyor->arena->allocator, key, 0);
    Zone zone = qs_zone_at(qs_zones_of_state(model, state), place_of(model, state)->point);
    for (uint32_t i = 0; zone.index != NONE && i < zone_size(zone); i++) {
        bit_set(surveyor->tiles, cell_in(ground->terrain.level, tile_of(zone_point(zone, i))));
    }
}

static void note_state(Surveyor *surveyor, uint32_t number, Prospects *prospects) {
    Explicit *search = surveyor->search;
    const Model *model = search->model;
    uint32_t *state = search->state;
    qs_unpack_state(search, number, state);
    Whereabouts place = *place_of(model, state);
    if (place.story.ending != NONE) {
        bit_set(prospects->endings, place.story.ending);
    } else if (place.story.location != NONE) {
        bit_set(prospects->locations, place.story.location);
    }
    for (uint32_t slot = PLACE_SLOT + 1;
         slot < model->scalar_end && model->slots.items[slot].kind == SLOT_FACT; slot++) {
        if (state[slot]) {
            bit_set(prospects->facts, model->slots.items[slot].subject);
        }
    }
    if (place.level != NONE && place.level == surveyor->level) {
        note_tiles(surveyor, state);
    }
}

// Harm that skill can avoid, and refills, lead nowhere that the player is bound for.
static bool look_ahead(Surveyor *surveyor, uint32_t start, uint32_t most, Prospects *prospects) {
    Graph *graph = &surveyor->search->graph;
    uint64_t *is_found = new_bits(surveyor->arena, graph->count);
    IndexList queue = {0};
    bool is_whole = true;
    bit_set(is_found, start);
    ARENA_PUSH(surveyor->arena, queue, start);
    for (uint32_t at = 0; at < queue.count; at++) {
        if (at == most || (at % 1024 == 1023 && qs_must_stop(surveyor->search->checker))) {
            return false;
        }
        is_whole &= !(traits_of(graph, queue.items[at]) & TRAIT_UNEXPLORED);
        note_state(surveyor, queue.items[at], prospects);
        Edges edges = qs_edges_of(graph, queue.items[at], true);
        for (uint32_t i = 0; i < edges.count; i++) {
            uint32_t next = edges.targets[i];
            bool is_death =
                edges.labels[i].sureness & IS_HARM && traits_of(graph, next) & TRAIT_LOST;
            if (!bit_test(is_found, next) && !is_death && !(edges.labels[i].sureness & IS_REFILL)) {
                bit_set(is_found, next);
                ARENA_PUSH(surveyor->arena, queue, next);
            }
        }
    }
    return is_whole;
}

// The tiles where the pushed crate has been, and never with a win in reach.
static void find_dead_tiles(Explicit *search, Losses losses, LosingEdge edge, TrapScene *scene,
                            Arena *arena) {
    const Model *model = search->model;
    const Ground *ground = &model->grounds[scene->level];
    const Level *level = ground->terrain.level;
    size_t cells = (size_t)level->width * level->height;
    uint64_t *is_seen = new_bits(arena, cells);
    uint64_t *is_alive = new_bits(arena, cells);
    uint32_t pushed = NONE;
    for (uint32_t i = 0; i < ground->mobile.count; i++) {
        uint32_t slot = model->slot_of_placement[ground->mobile.items[i]];
        uint32_t kind = model->slice.kinds.of_placement[ground->mobile.items[i]];
        if (model->slice.parts[kind].may_block &&
            qs_slot_in(search, edge.from, slot) != qs_slot_in(search, edge.to, slot)) {
            pushed = kind;
        }
    }
    const IndexList *twins =
        pushed == NONE ? &(IndexList){0} : &model->slice.kinds.all.items[pushed].placements;
    for (uint32_t state = 1; state < search->graph.traits.count; state++) {
        for (uint32_t i = 0; traits_of(&search->graph, state) & TRAIT_MENU && i < twins->count;
             i++) {
            uint32_t slot = model->slot_of_placement[twins->items[i]];
            Point at;
            uint32_t cell = packed_position(model->slots.items[slot]
                                                .values.all.items[qs_slot_in(search, state, slot)]
                                                .words,
                                            &at)
                                ? cell_in(level, tile_of(at))
                                : NONE;
            if (cell != NONE) {
                bit_set(bit_test(losses.is_safe, state) ? is_alive : is_seen, cell);
            }
        }
    }
    for (uint32_t cell = NONE; (cell = bit_next(is_seen, words_for(cells), cell + 1)) != NONE;) {
        if (!bit_test(is_alive, cell)) {
            ARENA_PUSH(&search->checker->report->arena, scene->dead_tiles, tile_in(level, cell));
        }
    }
}

static Surveyor surveyor_for(Explicit *search, uint32_t level, Arena *arena) {
    const Level *own = level == NONE ? NULL : &search->model->image->levels[level];
    return (Surveyor){search, level, new_bits(arena, own ? (size_t)own->width * own->height : 0),
                      .arena = arena, .has_all_tiles = true};
}

void qs_survey_trap(Explicit *search, Losses losses, LosingEdge edge, Witness *witness) {
    Checker *checker = search->checker;
    const Model *model = search->model;
    uint32_t level = model->places.items[qs_slot_in(search, edge.from, PLACE_SLOT)].level;
    Arena arena;
    qs_open_arena(checker, &arena);
    Surveyor before = surveyor_for(search, level, &arena);
    Surveyor after = surveyor_for(search, level, &arena);
    witness->before = qs_new_prospects(checker);
    witness->after = qs_new_prospects(checker);
    witness->scene.level = level;
    look_ahead(&before, edge.from, MOST_STATES_BEFORE, &witness->before);
    if (!look_ahead(&after, edge.to, NONE, &witness->after)) {
        witness->after = (Prospects){0};
    }
    const Level *own = level == NONE ? NULL : &model->image->levels[level];
    for (uint32_t cell = 0;
         own && witness->after.facts && after.has_all_tiles && cell < own->width * own->height;
         cell++) {
        if (bit_test(before.tiles, cell) && !bit_test(after.tiles, cell)) {
            ARENA_PUSH(&checker->report->arena, witness->scene.out_of_reach, tile_in(own, cell));
        }
    }
    if (model->moves.items[edge.label.move].kind == MOVE_PUSH && search->graph.is_complete) {
        find_dead_tiles(search, losses, edge, &witness->scene, &arena);
    }
    qs_arena_release(&arena);
}
