// A step that changes nothing can still lose the game, if the player can't come away again without
// setting something off.
#include "check/findings/trap.h"

enum { MOST_PLACES = 200 };

typedef struct Explorer {
    Model *model;
    IndexList places; // that the player can walk to unnoticed
    IndexList triggers;
    IndexList trees;
} Explorer;

static void explore(Explorer *explorer, const uint32_t *state) {
    Model *model = explorer->model;
    Arena *arena = &model->checker->arena;
    const Leaf *list = qs_leaf_for(model, place_of(model, state)->list, state);
    LIST_COPY(&arena->allocator, explorer->trees, list->trees);
    for (uint32_t i = 0; i < explorer->trees.count; i++) {
        if (move_of_tree(model, explorer->trees.items[i]).kind != MOVE_CROSS) {
            continue;
        }
        const Leaf *leaf = qs_leaf_for(model, explorer->trees.items[i], state);
        for (uint32_t k = 0; k < leaf->successors.count; k++) {
            const Successor *step = &leaf->successors.items[k];
            if (step->trigger != NONE && !lists(&explorer->triggers, step->trigger)) {
                ARENA_PUSH(arena, explorer->triggers, step->trigger);
            } else if (step->trigger == NONE && !lists(&explorer->places, step->place)) {
                ARENA_PUSH(arena, explorer->places, step->place);
            }
        }
    }
}

IndexList qs_triggers_on_ways_out(const Trap *trap) {
    Model *model = trap->model;
    Explorer explorer = {.model = model};
    uint32_t *state = new_state(model, &model->checker->arena, model->blank);
    if (!qs_abstract(model, trap->rerun->play, state)) {
        return (IndexList){0};
    }
    CHECK_PUSH(model->checker, explorer.places, state[PLACE_SLOT]);
    for (uint32_t i = 0; i < explorer.places.count; i++) {
        if (i == MOST_PLACES) {
            return (IndexList){0};
        }
        state[PLACE_SLOT] = explorer.places.items[i];
        explore(&explorer, state);
    }
    return explorer.triggers;
}
