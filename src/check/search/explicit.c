// Runs the explicit search, and turns its graph into witnesses.
#include "check/search/explicit.h"

#include "check/replay/replay.h"

// Shares of the time, by which each stage must be over.
static const double SEARCH_UNTIL = 0.7, JUDGE_UNTIL = 0.9;

// In a level, the model may have a losing move that real play can't make at that moment.
enum { MOST_TRIES_A_CAUSE = 4, MOST_FAILURES = 24 };

static void add_witness(Explicit *search, Witness witness) {
    CHECK_PUSH(search->checker, search->checker->evidence.witnesses, witness);
}

static void add_sighting(Explicit *search, Sighting sighting) {
    Witness witness = {sighting.claim, sighting.subject, .way = qs_way_to(search, sighting.state)};
    if (sighting.has_move) {
        CHECK_PUSH(search->checker, witness.way, sighting.last);
    }
    // A feat is tried only if the proof turns out to need it.
    if (!is_exact(search->model) && sighting.claim != CLAIM_FEAT) {
        uint64_t *goals = new_bits(&search->arena, search->graph.count);
        bit_set(goals, sighting.state);
        qs_play_witness(search, &witness, goals);
    }
    add_witness(search, witness);
}

static void add_win(Explicit *search) {
    Witness witness = {CLAIM_WIN, .way = qs_way_to(search, search->graph.first_win)};
    if (!is_exact(search->model)) {
        qs_play_witness(search, &witness, qs_states_with(&search->graph, TRAIT_WON));
    }
    if (qs_is_news(search->checker, CLAIM_WIN, 0)) {
        add_witness(search, witness);
    }
}

typedef struct Blame {
    Explicit *search;
    Claim claim;
    Losses losses;
    IndexMap tries; // by cause
    uint32_t found, failures;
} Blame;

// The real play may have got lost by another move than the one that it set out to make.
static LosingEdge edge_played(Blame *blame, const Witness *witness, LosingEdge planned) {
    Explicit *search = blame->search;
    const Playback *playback = witness->playback;
    qs_sketch_states(search);
    if (playback->sketch == search->sketches[planned.to]) {
        return planned;
    }
    LosingEdge edge = planned;
    for (uint32_t state = search->graph.count; state-- > 1;) {
        edge.from = search->sketches[state] == playback->sketch_before ? state : edge.from;
        edge.to =
            search->sketches[state] == playback->sketch && bit_test(blame->losses.is_lost, state)
                ? state
                : edge.to;
    }
    return edge;
}

static void add_trap(Blame *blame, Witness witness, LosingEdge edge) {
    if (blame->claim == CLAIM_TRAP) {
        qs_survey_trap(blame->search, blame->losses, edge, &witness);
    }
    add_witness(blame->search, witness);
    blame->found++;
}

static bool blame_edge(void *context, LosingEdge edge) {
    Blame *blame = context;
    Explicit *search = blame->search;
    Checker *checker = search->checker;
    Successor successor = {.option = NONE, .trigger = NONE};
    Waypoint last = qs_waypoint_of(search, edge, &successor);
    uint32_t cause = qs_cause_of(search->model, last.move, &successor);
    uint32_t tries = index_map_get(&blame->tries, cause) + 1;
    if (successor.option != NONE) {
        bit_set(checker->evidence.seen[SEEN_LOSING_OPTION], successor.option);
    }
    if (tries >= MOST_TRIES_A_CAUSE || blame->found == MOST_TRAPS ||
        blame->failures == MOST_FAILURES) {
        return checker->image->count.options > 0 || blame->found < MOST_TRAPS;
    }
    Witness witness = {blame->claim, cause, qs_way_to(search, edge.from), .scene.level = NONE};
    CHECK_PUSH(checker, witness.way, last);
    if (!is_exact(search->model)) {
        qs_play_trap(search, &witness, blame->losses, false);
    }
    bool has_failed = witness.is_tried && !witness.playback;
    qs_index_map_put(&blame->tries, &search->arena.allocator, cause,
                     has_failed ? tries : MOST_TRIES_A_CAUSE);
    blame->failures += has_failed;
    witness.subject = witness.playback ? witness.playback->cause : cause;
    if (!has_failed && qs_is_news(checker, blame->claim, witness.subject)) {
        add_trap(blame, witness, witness.playback ? edge_played(blame, &witness, edge) : edge);
    }
    return true;
}

static bool take_first(void *context, LosingEdge edge) {
    *(LosingEdge *)context = edge;
    return false;
}

// Gives how many were found.
static uint32_t add_losses(Explicit *search, Claim claim, Losses losses) {
    Blame blame = {search, claim, .losses = losses};
    qs_each_losing_edge(&search->graph, losses, blame_edge, &blame);
    if (blame.found == 0 && blame.failures > 0) {
        Witness witness = {claim, .scene.level = NONE};
        LosingEdge first = {0};
        qs_each_losing_edge(&search->graph, losses, take_first, &first);
        qs_play_trap(search, &witness, losses, true);
        if (witness.playback) {
            add_trap(&blame, witness, edge_played(&blame, &witness, first));
        }
    }
    return blame.found;
}

static void judge(Explicit *search) {
    Graph *graph = &search->graph;
    Checker *checker = search->checker;
    if (graph->first_win != NONE) {
        add_win(search);
    }
    for (uint32_t i = 0; i < search->sightings.count; i++) {
        add_sighting(search, search->sightings.items[i]);
    }
    Losses traps = qs_find_losses(graph, CLAIM_TRAP);
    Losses endless = qs_find_losses(graph, CLAIM_ENDLESS);
    uint32_t found =
        add_losses(search, CLAIM_TRAP, traps) + add_losses(search, CLAIM_ENDLESS, endless);
    checker->evidence.is_complete = graph->is_complete;
    if (found == 0 && graph->is_complete && traps.is_safe && !is_exact(search->model)) {
        qs_prove_levels(search, traps.is_safe);
    }
    if (found == 0 && (traps.is_lost || endless.is_lost) && checker->stop == STOP_NONE &&
        !qs_witness_to(checker, CLAIM_TRAP)) {
        qs_note_gap(checker, 0, "the model has a trap that no real play was found for");
    }
    checker->evidence.is_complete &= checker->stop == STOP_NONE || found > 0;
}

bool qs_search_explicitly(Model *model, uint32_t most_states, bool is_trial) {
    Checker *checker = model->checker;
    Explicit search;
    qs_open_explicit(&search, model);
    qs_allow_until(checker, SEARCH_UNTIL);
    qs_explore(&search.graph, &search.space, (SearchLimits){most_states, false});
    search.is_exploring = false;
    Stop stop = checker->stop;
    bool is_judged =
        search.graph.traits.count == search.graph.count || !is_trial || stop != STOP_NONE;
    if (is_judged) {
        qs_begin_judging(checker, JUDGE_UNTIL);
        judge(&search);
        checker->stop = stop == STOP_NONE ? checker->stop : stop;
    }
    qs_release_graph(&search.graph);
    qs_arena_release(&search.arena);
    return is_judged;
}
