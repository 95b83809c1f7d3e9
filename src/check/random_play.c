// Seeded random play, for a game that is too large to search. It can't prove anything, but it gets
// deeper than a breadth-first search.
#include "check/graph.h"

enum { MOST_PLAYS = 100, TURNS_FOR_AN_OPTION = 4, LEAST_TURNS = 50 };

static void add_witness(Checker *checker, const TurnList *turns, Sighting sighting) {
    Witness witness = {.claim = sighting.claim, .subject = sighting.subject};
    LIST_COPY(&checker->arena.allocator, witness.turns, *turns);
    if (sighting.has_turn) {
        CHECK_PUSH(checker, witness.turns, sighting.turn);
    }
    CHECK_PUSH(checker, checker->evidence.witnesses, witness);
}

typedef struct Stroll {
    Space *space;
    Random random;
    Successors successors;
    TurnList turns;
    uint32_t *key;
} Stroll;

// Gives the traits of where it ends.
static uint32_t play_once(Stroll *stroll) {
    Space *space = stroll->space;
    Checker *checker = space->checker;
    Successors *successors = &stroll->successors;
    uint32_t most_turns = LEAST_TURNS + TURNS_FOR_AN_OPTION * (checker->image->count.options +
                                                               checker->image->count.triggers);
    for (stroll->turns.count = 0;;) {
        successors->keys.count = successors->turns.count = 0;
        uint32_t traits =
            space->expand(space, stroll->turns.count > 0 ? stroll->key : NULL, successors);
        for (uint32_t i = 0; i < checker->sightings.count; i++) {
            add_witness(checker, &stroll->turns, checker->sightings.items[i]);
        }
        checker->sightings.count = 0;
        if (successors->turns.count == 0) {
            return traits;
        }
        if (stroll->turns.count == most_turns || qs_must_stop(checker)) {
            return TRAIT_UNEXPLORED;
        }
        size_t pick = random_below(&stroll->random, successors->turns.count);
        memcpy(stroll->key, successors->keys.items + pick * key_words(space),
               key_words(space) * sizeof(uint32_t));
        CHECK_PUSH(checker, stroll->turns, successors->turns.items[pick]);
    }
}

RandomPlay qs_play_at_random(Space *space) {
    Checker *checker = space->checker;
    Stroll stroll = {space, .successors = {.arena = &checker->arena, .wants_turns = true},
                     .key = ARENA_ARRAY(&checker->arena, uint32_t, key_words(space))};
    RandomPlay tally = {0};
    for (; tally.plays < MOST_PLAYS && !qs_must_stop(checker); tally.plays++) {
        uint32_t traits = play_once(&stroll);
        tally.won += (traits & TRAIT_WON) != 0;
        tally.lost += traits == 0;
        if (traits & TRAIT_WON && qs_is_news(checker, CLAIM_WIN, 0)) {
            add_witness(checker, &stroll.turns, (Sighting){.claim = CLAIM_WIN});
        }
    }
    return tally;
}
