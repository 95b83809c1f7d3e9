// Which losing endings would do away with a trap if they were fair: those that stay in reach
// whatever the trapped player goes on to do. Any other would only move the trap further on. Harm
// that skill can avoid is no way to an ending here, since a proof can't count on it.
#include "check/findings/trap.h"

#include "check/search/graph.h"

// What lies beyond these is given the benefit of the doubt.
enum { MOST_STATES = 4000, MOST_WORDS = 2000000 };

// Its keys are the model's states, as they are.
typedef struct Aftermath {
    Space space;
    Model *model;
    const uint32_t *start;
    IndexList trees;
} Aftermath;

static uint32_t *add_copy(const Aftermath *aftermath, Successors *successors,
                          const uint32_t *state) {
    return memcpy(add_successor(&aftermath->space, successors, (Label){0}), state,
                  aftermath->model->slots.count * sizeof *state);
}

static uint32_t expand(Space *space, uint32_t number, const uint32_t *state,
                       Successors *successors) {
    Aftermath *aftermath = (Aftermath *)space;
    Model *model = aftermath->model;
    if (number == 0) {
        add_copy(aftermath, successors, aftermath->start);
        return 0;
    }
    uint32_t ending = place_of(model, state)->story.ending;
    if (ending != NONE) {
        return is_good_ending(model->image, ending) ? TRAIT_FINISHED : TRAIT_LOST;
    }
    uint32_t traits = place_of(model, state)->story.choice == NONE ? TRAIT_MENU : 0;
    const Leaf *list = qs_leaf_for(model, place_of(model, state)->list, state);
    LIST_COPY(&model->checker->arena.allocator, aftermath->trees, list->trees);
    for (uint32_t i = 0; i < aftermath->trees.count; i++) {
        const Leaf *leaf = qs_leaf_for(model, aftermath->trees.items[i], state);
        traits |= leaf->gap.text ? TRAIT_UNEXPLORED : 0;
        for (uint32_t k = 0; k < leaf->successors.count; k++) {
            const Successor *successor = &leaf->successors.items[k];
            if (!(successor->sureness & (IS_HARM | IS_REFILL))) {
                qs_apply(model, successor, add_copy(aftermath, successors, state));
            }
        }
    }
    return traits;
}

static bool stays_in_reach(const Model *model, Graph *graph, const IndexList *endings) {
    uint64_t *goals = qs_states_with(graph, TRAIT_FINISHED | TRAIT_UNEXPLORED);
    for (uint32_t state = 1; state < graph->count; state++) {
        if (lists(endings, place_of(model, key_of(graph, state))->story.ending)) {
            bit_set(goals, state);
        }
    }
    const uint64_t *is_safe = qs_spread_back(graph, goals);
    for (uint32_t state = 1; state < graph->count; state++) {
        if (traits_of(graph, state) & TRAIT_MENU && !bit_test(is_safe, state)) {
            return false;
        }
    }
    return true;
}

Fairness qs_find_fairness(Model *model, const uint32_t *state, const IndexList *endings) {
    Checker *checker = model->checker;
    Aftermath aftermath = {
        {checker, 32 * model->slots.count, .keeps_edges = true, .expand = expand},
        model,
        .start = state};
    uint64_t states_searched = checker->evidence.states;
    Fairness fairness = {0};
    Graph graph;
    qs_explore(&graph, &aftermath.space,
               (SearchLimits){MIN(MOST_STATES, MOST_WORDS / model->slots.count + 2), false});
    checker->evidence.states = states_searched;
    for (uint32_t i = 0; i < endings->count; i++) {
        if (stays_in_reach(model, &graph, &(IndexList){&endings->items[i], 1, 1})) {
            CHECK_PUSH(checker, fairness.endings, endings->items[i]);
        }
    }
    if (fairness.endings.count == 0 && stays_in_reach(model, &graph, endings)) {
        fairness = (Fairness){*endings, .needs_all = true};
    }
    qs_release_graph(&graph);
    return fairness;
}
