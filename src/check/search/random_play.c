// Seeded random play, for a game that is too large to search. It can't prove anything, but it gets
// deeper than a breadth-first search.
#include "check/search/explicit.h"

enum { MOST_PLAYS = 100, MOVES_FOR_AN_OPTION = 4, LEAST_MOVES = 50 };

typedef struct Stroll {
    Model *model;
    Random random;
    Way way;
    IndexList trees;
    uint32_t *state, *next, *picked;
} Stroll;

static void add_witness(Stroll *stroll, Claim claim, uint32_t subject, const Waypoint *last) {
    Checker *checker = stroll->model->checker;
    Witness witness = {.claim = claim, .subject = subject};
    if (claim != CLAIM_FEAT && claim != CLAIM_POSSIBLE && qs_is_news(checker, claim, subject)) {
        LIST_COPY(&checker->arena.allocator, witness.way, stroll->way);
        if (last) {
            CHECK_PUSH(checker, witness.way, *last);
        }
        CHECK_PUSH(checker, checker->evidence.witnesses, witness);
    }
}

static void add_claims(Stroll *stroll, const NoteList *notes, const Waypoint *last) {
    for (uint32_t i = 0; i < notes->count; i++) {
        if (notes->items[i].is_claim) {
            add_witness(stroll, (Claim)notes->items[i].kind, notes->items[i].subject, last);
        }
    }
}

// Gives false if there is no move. Each successor is as likely as any other.
static bool take_a_move(Stroll *stroll) {
    Model *model = stroll->model;
    size_t size = model->slots.count * sizeof(uint32_t);
    const Leaf *list = qs_leaf_for(model, place_of(model, stroll->state)->list, stroll->state);
    Waypoint picked = {0};
    uint64_t count = 0;
    add_claims(stroll, &list->notes, NULL);
    LIST_COPY(&model->checker->arena.allocator, stroll->trees, list->trees);
    for (uint32_t i = 0; i < stroll->trees.count; i++) {
        const Leaf *leaf = qs_leaf_for(model, stroll->trees.items[i], stroll->state);
        add_claims(stroll, &leaf->notes, NULL);
        for (uint32_t k = 0; k < leaf->successors.count; k++) {
            const Successor *successor = &leaf->successors.items[k];
            qs_apply(model, successor, memcpy(stroll->next, stroll->state, size));
            bool is_picked = !(successor->sureness & (IS_REFILL | IS_HARM)) &&
                             memcmp(stroll->next, stroll->state, size) != 0 &&
                             random_below(&stroll->random, ++count) == 0;
            if (is_picked || successor->claims.count > 0) {
                Waypoint waypoint = {move_of_tree(model, stroll->trees.items[i]),
                                     qs_sketch_of(model, stroll->next), successor->offer};
                add_claims(stroll, &successor->claims, &waypoint);
                picked = is_picked ? waypoint : picked;
                memcpy(stroll->picked, stroll->next, is_picked ? size : 0);
            }
        }
    }
    if (count > 0) {
        memcpy(stroll->state, stroll->picked, size);
        CHECK_PUSH(model->checker, stroll->way, picked);
    }
    return count > 0;
}

// Gives the ending, or NONE.
static uint32_t play_once(Stroll *stroll) {
    Model *model = stroll->model;
    Evidence *evidence = &model->checker->evidence;
    uint32_t most = LEAST_MOVES + MOVES_FOR_AN_OPTION *
                                      (model->image->count.options + model->image->count.triggers);
    memcpy(stroll->state, model->blank, model->slots.count * sizeof(uint32_t));
    stroll->way.count = 0;
    while (stroll->way.count < most && !qs_must_stop(model->checker) && take_a_move(stroll)) {
        evidence->best_marks = MAX(evidence->best_marks, qs_marks_of(model, stroll->state));
    }
    return place_of(model, stroll->state)->story.ending;
}

RandomPlay qs_play_at_random(Model *model) {
    Arena *arena = &model->checker->arena;
    Stroll stroll = {model, .state = new_state(model, arena, model->blank),
                     .next = new_state(model, arena, model->blank),
                     .picked = new_state(model, arena, model->blank)};
    RandomPlay tally = {0};
    for (; tally.plays < MOST_PLAYS && !qs_must_stop(model->checker); tally.plays++) {
        uint32_t ending = play_once(&stroll);
        bool has_won = ending != NONE && model->image->endings[ending].wins;
        tally.won += has_won;
        tally.lost += ending != NONE && !has_won;
        if (has_won) {
            add_witness(&stroll, CLAIM_WIN, 0, NULL);
        }
    }
    return tally;
}
