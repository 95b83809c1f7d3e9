// Finds the traps in a graph. A state that isn't wholly explored might lead anywhere, so what is
// found in part of a game holds for all of it.
#include "check/graph.h"

enum { MOST_LOSING_EDGES = 200000, MOST_SWEEPS = 4 };

// A state's number while it is being judged: 0, one of these, or its place on the stack from 1.
#define REACHES NONE
#define FALLS_SHORT (NONE - 1)

typedef struct Frame {
    uint32_t state;
    const uint32_t *edge; // NULL after the last
} Frame;

typedef struct Judge {
    Graph *graph;
    uint32_t *numbers;
    IndexList stack;      // the states that aren't decided; each leads to the top frame's
    IndexList boundaries; // the numbers at which the stack's strongly connected parts begin
    LIST(Frame) frames;
} Judge;

static void decide_from(Judge *judge, uint32_t place, uint32_t answer) {
    while (judge->stack.count > place) {
        judge->numbers[judge->stack.items[--judge->stack.count]] = answer;
    }
}

// Gives true at once if the state is one step from a goal.
static bool visit(Judge *judge, uint32_t state) {
    Arena *arena = &judge->graph->arena;
    const uint32_t *first = first_edge(judge->graph, state);
    for (const uint32_t *edge = first;; edge++) {
        if (judge->numbers[*edge & ~LAST_EDGE] == REACHES) {
            judge->numbers[state] = REACHES;
            return true;
        }
        if (*edge & LAST_EDGE) {
            break;
        }
    }
    ARENA_PUSH(arena, judge->stack, state);
    judge->numbers[state] = judge->stack.count;
    ARENA_PUSH(arena, judge->boundaries, judge->stack.count);
    ARENA_PUSH(arena, judge->frames, (Frame){state, first});
    return false;
}

// Gabow's search for strongly connected parts, cut short at the first goal. It needs no edges
// backward, which would double the memory.
static void decide(Judge *judge, uint32_t root) {
    IndexList *boundaries = &judge->boundaries;
    bool has_reached = visit(judge, root);
    while (!has_reached && judge->frames.count > 0) {
        Frame *frame = &judge->frames.items[judge->frames.count - 1];
        if (!frame->edge) {
            judge->frames.count--;
            if (boundaries->items[boundaries->count - 1] == judge->numbers[frame->state]) {
                decide_from(judge, boundaries->items[--boundaries->count] - 1, FALLS_SHORT);
            }
            continue;
        }
        uint32_t next = *frame->edge & ~LAST_EDGE;
        frame->edge = *frame->edge & LAST_EDGE ? NULL : frame->edge + 1;
        if (judge->numbers[next] == 0) {
            has_reached = visit(judge, next);
            continue;
        }
        while (boundaries->items[boundaries->count - 1] > judge->numbers[next]) {
            boundaries->count--;
        }
    }
    decide_from(judge, 0, REACHES);
    boundaries->count = judge->frames.count = 0;
}

// Adds each state that has an edge to a goal, from the last to the first. That reads memory in
// order, and a few rounds of it decide most games. Gives how many states are still no goal.
static uint32_t sweep_back(const Graph *graph, uint64_t *goals) {
    const uint32_t *edges = graph->edges.items;
    uint32_t state = graph->traits.count;
    for (uint32_t at = graph->edges.count; at-- > 0;) {
        state -= edges[at] >> 31;
        goals[state / 64] |= (uint64_t)bit_test(goals, edges[at] & ~LAST_EDGE) << state % 64;
    }
    uint32_t left = graph->count;
    for (size_t i = 0; i < words_for(graph->count); i++) {
        left -= (uint32_t)__builtin_popcountll(goals[i]);
    }
    return left;
}

// Adds to a set of goals every state that leads to one.
static uint64_t *spread_back(Judge *judge, uint64_t *goals) {
    Graph *graph = judge->graph;
    for (uint32_t round = 0, before = NONE, left; round < MOST_SWEEPS; round++, before = left) {
        left = sweep_back(graph, goals);
        if (left == 0 || left == before) {
            return goals;
        }
    }
    if (!judge->numbers) {
        judge->numbers = ARENA_ARRAY(&graph->arena, uint32_t, graph->count);
    }
    for (uint32_t state = 0; state < graph->count; state++) {
        uint32_t undecided = state < graph->traits.count ? 0 : FALLS_SHORT;
        judge->numbers[state] = bit_test(goals, state) ? REACHES : undecided;
    }
    for (uint32_t state = graph->count; state-- > 0;) {
        if (judge->numbers[state] == 0) {
            decide(judge, state);
        }
        goals[state / 64] |= (uint64_t)(judge->numbers[state] == REACHES) << state % 64;
    }
    return goals;
}

// The states whose traits, under the mask, differ from these.
static uint64_t *states_unlike(Graph *graph, uint32_t mask, uint32_t traits) {
    uint64_t *states = new_bits(&graph->arena, graph->count);
    for (uint32_t state = 0; state < graph->count; state++) {
        states[state / 64] |= (uint64_t)((traits_of(graph, state) & mask) != traits) << state % 64;
    }
    return states;
}

// Of the states with that trait, those that are neither safe nor doomed. NULL if there are none.
static uint64_t *stuck_states(Graph *graph, Trait trait, const uint64_t *is_safe) {
    uint64_t *stuck = NULL;
    for (uint32_t state = 0; state < graph->count; state++) {
        if (!bit_test(is_safe, state) &&
            (traits_of(graph, state) & (trait | TRAIT_DOOMED)) == trait) {
            stuck = stuck ? stuck : new_bits(&graph->arena, graph->count);
            bit_set(stuck, state);
        }
    }
    return stuck;
}

// Versions repeat an option, and it counts as one move.
uint32_t qs_note_losing_turn(Checker *checker, Turn turn) {
    const Image *image = checker->image;
    if (turn.kind != TURN_OPTION) {
        return (uint32_t)hash_add(turn.kind, turn.index);
    }
    const Option *option = &image->options[turn.index];
    bit_set(checker->evidence.seen[SEEN_LOSING_OPTION], turn.index);
    uint32_t owner =
        option->menu == QS_MENU_CHOOSE ? option->owner : image->versions[option->owner].location;
    return (uint32_t)qs_hash_bytes(hash_add(option->menu, owner),
                                   slice_of(image_string(image, option->written)));
}

typedef struct Losses {
    Claim claim;
    const uint64_t *is_safe;
    const uint64_t *is_lost;
    const uint64_t *needs_skill; // or NULL
    uint32_t edges, witnesses;
} Losses;

static void add_loss(Graph *graph, Losses *losses, uint32_t from, uint32_t to) {
    Checker *checker = graph->space->checker;
    Turn turn = qs_turn_between(graph, from, to);
    losses->edges++;
    uint32_t subject = qs_note_losing_turn(checker, turn);
    if (losses->witnesses < MOST_TRAPS && qs_is_news(checker, losses->claim, subject)) {
        Witness witness = {losses->claim, subject, qs_turns_to(graph, from),
                           losses->needs_skill && bit_test(losses->needs_skill, to)};
        CHECK_PUSH(checker, witness.turns, turn);
        CHECK_PUSH(checker, checker->evidence.witnesses, witness);
        losses->witnesses++;
    }
}

static void add_losses(Graph *graph, Losses losses) {
    const uint32_t *edge = graph->edges.items;
    for (uint32_t state = 0; state < graph->traits.count && losses.edges < MOST_LOSING_EDGES;
         state += *edge++ >> 31) {
        uint32_t next = *edge & ~LAST_EDGE;
        if (bit_test(losses.is_safe, state) && !bit_test(losses.is_safe, next) &&
            bit_test(losses.is_lost, next)) {
            add_loss(graph, &losses, state, next);
            if (losses.edges % 64 == 0 && qs_must_stop(graph->space->checker)) {
                return;
            }
        }
    }
}

// Where a quicker player might still escape after the losing move, a later move may settle it.
static void add_certain_losses(Graph *graph, Losses losses) {
    losses.is_safe = states_unlike(graph, TRAIT_HOPELESS, TRAIT_HOPELESS);
    add_losses(graph, losses);
}

static void find_traps(Judge *judge) {
    Graph *graph = judge->graph;
    const Image *image = graph->space->checker->image;
    bool may_win = graph->first_win != NONE || !graph->is_complete;
    if (qs_has_winning_ending(image) && !may_win) {
        return; // which is unwinnable, and says it all
    }
    if (qs_has_winning_ending(image)) {
        Losses losses = {.claim = CLAIM_TRAP};
        losses.is_safe = spread_back(judge, states_unlike(graph, TRAIT_WON | TRAIT_UNEXPLORED, 0));
        uint64_t *traps = stuck_states(graph, TRAIT_MENU, losses.is_safe);
        if (traps) {
            losses.is_lost = spread_back(judge, traps);
            losses.needs_skill = image->count.levels > 0
                                     ? spread_back(judge, states_unlike(graph, TRAIT_TIMED, 0))
                                     : NULL;
            if (losses.needs_skill) {
                add_certain_losses(graph, losses);
            }
            add_losses(graph, losses);
        }
    }
    if (image->count.choices > 0) {
        Losses losses = {.claim = CLAIM_ENDLESS};
        losses.is_safe =
            spread_back(judge, states_unlike(graph, TRAIT_CHOICE | TRAIT_UNEXPLORED, TRAIT_CHOICE));
        losses.is_lost = stuck_states(graph, TRAIT_CHOICE, losses.is_safe);
        if (losses.is_lost) {
            add_losses(graph, losses);
        }
    }
}

void qs_judge(Graph *graph) {
    Checker *checker = graph->space->checker;
    for (uint32_t i = 0; i < checker->sightings.count; i++) {
        Sighting sighting = checker->sightings.items[i];
        Witness witness = {sighting.claim, sighting.subject, qs_turns_to(graph, sighting.state),
                           false};
        if (sighting.has_turn) {
            CHECK_PUSH(checker, witness.turns, sighting.turn);
        }
        CHECK_PUSH(checker, checker->evidence.witnesses, witness);
    }
    if (graph->first_win != NONE && qs_is_news(checker, CLAIM_WIN, 0)) {
        Witness witness = {.claim = CLAIM_WIN, .turns = qs_turns_to(graph, graph->first_win)};
        CHECK_PUSH(checker, checker->evidence.witnesses, witness);
    }
    find_traps(&(Judge){.graph = graph});
    checker->sightings.count = 0;
    checker->evidence.is_complete = graph->is_complete;
}
