// A small search from one state, for a finish. States that give some slot a value that is new to
// the search go first (Lipovetzky and Geffner's novelty), which finds a win in few steps in most
// games. Only a search that has run dry says that there is none.
#include "check/search/explicit.h"

enum { MOST_STATES = 30000, MOST_WORDS = 8000000 };

typedef struct Prober {
    Model *model;
    Arena arena;
    uint32_t refilled;
    uint64_t *endings;
    LIST(uint32_t *) states;
    IndexList novel, stale;
    IndexMap known, values;
    uint32_t *next;
} Prober;

static void add_state(Prober *prober, const uint32_t *state) {
    const qs_Allocator *allocator = &prober->arena.allocator;
    uint32_t count = prober->model->slots.count;
    uint64_t hash = qs_hash_bytes(0, (Slice){(const char *)state, count * sizeof *state});
    if (index_map_get(&prober->known, hash) != NONE) {
        return;
    }
    bool is_novel = false;
    qs_index_map_put(&prober->known, allocator, hash, 0);
    for (uint32_t slot = 0; slot < count; slot++) {
        uint64_t key = (uint64_t)slot << 32 | state[slot];
        if (state[slot] != 0 && index_map_get(&prober->values, key) == NONE) {
            qs_index_map_put(&prober->values, allocator, key, 0);
            is_novel = true;
            // After progress, places are worth seeing again.
            for (uint32_t i = 0; slot != PLACE_SLOT && i < prober->values.entries.count; i++) {
                prober->values.entries.items[i].value |=
                    prober->values.entries.items[i].key >> 32 == PLACE_SLOT;
            }
        } else if (slot == PLACE_SLOT && index_map_get(&prober->values, key) == 1) {
            qs_index_map_put(&prober->values, allocator, key, 0);
            is_novel = true;
        }
    }
    ARENA_PUSH(&prober->arena, *(is_novel ? &prober->novel : &prober->stale), prober->states.count);
    uint32_t *kept = new_state(prober->model, &prober->arena, state);
    ARENA_PUSH(&prober->arena, prober->states, kept);
}

static ProbeResult expand(Prober *prober, const uint32_t *state) {
    Model *model = prober->model;
    IndexList trees = {0};
    const Leaf *list = qs_leaf_for(model, place_of(model, state)->list, state);
    LIST_COPY(&prober->arena.allocator, trees, list->trees);
    for (uint32_t i = 0; i < trees.count; i++) {
        const Leaf *leaf = qs_leaf_for(model, trees.items[i], state);
        if (leaf->gap.text) {
            return PROBE_GIVES_UP;
        }
        for (uint32_t k = 0; k < leaf->successors.count; k++) {
            qs_apply(model, &leaf->successors.items[k],
                     memcpy(prober->next, state, model->slots.count * sizeof *state));
            uint32_t ending = place_of(model, prober->next)->story.ending;
            if (ending != NONE && is_good_ending(model->image, ending)) {
                return PROBE_FINISHES;
            }
            if (ending != NONE && prober->endings &&
                !(leaf->successors.items[k].sureness & IS_HARM)) {
                bit_set(prober->endings, ending);
            }
            if (prober->refilled != NONE) {
                prober->next[model->slot_of_variable[prober->refilled]] = 0;
            }
            if (ending == NONE) {
                add_state(prober, prober->next);
            }
        }
    }
    return PROBE_IS_LOST;
}

ProbeResult qs_probe(Model *model, const uint32_t *state, uint32_t refilled, uint64_t *endings) {
    Prober prober = {model, .refilled = refilled};
    prober.endings = endings;
    ProbeResult result = PROBE_IS_LOST;
    qs_open_arena(model->checker, &prober.arena);
    prober.next = new_state(model, &prober.arena, state);
    if (refilled != NONE) {
        prober.next[model->slot_of_variable[refilled]] = 0;
    }
    add_state(&prober, prober.next);
    for (uint32_t next_stale = 0;
         result == PROBE_IS_LOST && (prober.novel.count > 0 || next_stale < prober.stale.count);) {
        uint32_t index = prober.novel.count > 0 ? prober.novel.items[--prober.novel.count]
                                                : prober.stale.items[next_stale++];
        bool is_too_large = prober.states.count > MIN(MOST_STATES, MOST_WORDS / model->slots.count);
        result = is_too_large || qs_must_stop(model->checker)
                     ? PROBE_GIVES_UP
                     : expand(&prober, prober.states.items[index]);
    }
    qs_arena_release(&prober.arena);
    return result;
}
