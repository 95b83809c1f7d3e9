// Decides a game in which timing matters. sure.c wins most states. Where it can't, the player may
// still be quick enough: that is shown by a dash, which is a real play from the state to a won one.
//
// A dash starts from one real state, and stands for all that the model's state does. So it is only
// made where the player can bring that real state about: where nothing is pending, or only one
// thing that comes round again. Followers don't count, since the player leads them.
#include "check/search/explicit.h"

#include "check/replay/replay.h"

enum {
    MOST_FAILED_DASHES = 40,
    STEPS_FOR_A_DASH = 300,
    STEPS_WITH_THE_GRAPH = 2500,
    LONGEST_CYCLE = 5000
};

void qs_play_witness(Explicit *search, Witness *witness, const uint64_t *goals) {
    Quest quest = qs_quest_for(search->model, witness);
    qs_bear_out(witness, &quest);
    if (!witness->playback) {
        IndexMap distances = qs_distances_to(search, goals);
        quest.distances = &distances;
        quest.most_steps = STEPS_WITH_THE_GRAPH;
        qs_bear_out(witness, &quest);
        qs_index_map_release(&distances, &search->arena.allocator);
    }
}

typedef struct TrapTest {
    Explicit *search;
    Losses losses;
    Claim claim;
} TrapTest;

// The state of a real play has exact timing, so the graph may lack it.
static bool is_lost(void *context, Arrival *arrival) {
    TrapTest *test = context;
    Explicit *search = test->search;
    uint32_t number = play_has_ended(arrival->play) ? 0 : qs_number_of(search, arrival->state);
    if (number != 0 || play_has_ended(arrival->play) || test->claim != CLAIM_TRAP) {
        return number != 0 && bit_test(test->losses.is_lost, number);
    }
    qs_sketch_states(search);
    bool may_be_lost = false;
    for (uint32_t state = NONE;
         !may_be_lost && (state = bit_next(test->losses.is_lost, words_for(search->graph.count),
                                           state + 1)) != NONE;) {
        may_be_lost = search->sketches[state] == arrival->sketch;
    }
    return may_be_lost && qs_probe(search->model, arrival->state, NONE, NULL) == PROBE_IS_LOST;
}

void qs_play_trap(Explicit *search, Witness *witness, Losses losses, bool uses_graph) {
    TrapTest test = {search, losses, witness->claim};
    Quest quest = qs_quest_for(search->model, witness);
    IndexMap distances = uses_graph ? qs_distances_to(search, losses.is_lost) : (IndexMap){0};
    quest.is_goal = is_lost;
    quest.context = &test;
    quest.distances = uses_graph ? &distances : NULL;
    quest.most_steps = uses_graph ? STEPS_WITH_THE_GRAPH : quest.most_steps;
    qs_bear_out(witness, &quest);
}

// ---- Dashes ----

typedef struct Proof {
    Explicit *search;
    Graph *graph;
    Prover prover;
    const uint64_t *is_safe;
    IndexMap distances;   // to a finish
    uint32_t *next_alike; // by state: another with the same sketch, or NONE
    IndexList dashed;     // the states that a dash has won
    IndexList scripts;    // the feats that those took
} Proof;

// The first state that needs a proof and has none, or NONE.
static uint32_t first_unproved(const Proof *proof) {
    for (uint32_t state = 1; state < proof->graph->count; state++) {
        if (needs_proof(proof->graph, state) && !bit_test(proof->prover.is_won, state)) {
            return state;
        }
    }
    return NONE;
}

// Some state with the same sketch stands for the real one.
static bool is_won(void *context, Arrival *arrival) {
    Proof *proof = context;
    uint32_t number = qs_number_of(proof->search, arrival->state);
    if (number != 0) {
        return bit_test(proof->prover.is_won, number);
    }
    uint32_t state = index_map_get(&proof->search->states_by_sketch, arrival->sketch);
    bool are_all = state != NONE;
    for (; state != NONE && are_all; state = proof->next_alike[state]) {
        are_all = bit_test(proof->prover.is_won, state);
    }
    return are_all;
}

static void link_alike(Proof *proof) {
    const Explicit *search = proof->search;
    proof->next_alike = new_nones(&proof->search->arena, proof->graph->count);
    for (uint32_t state = 0; state < proof->graph->count; state++) {
        uint32_t first = index_map_get(&search->states_by_sketch, search->sketches[state]);
        if (first != state && !(traits_of(proof->graph, state) & TRAIT_REFILLED)) {
            proof->next_alike[state] = proof->next_alike[first];
            proof->next_alike[first] = state;
        }
    }
}

// Where waiting leads, if only one thing is going on; the state itself if nothing is; else NONE.
static uint32_t next_in_time(Proof *proof, uint32_t state) {
    Edges edges = qs_edges_of(proof->graph, state, true);
    uint32_t first = NONE;
    for (uint32_t i = 0; i < edges.count; i++) {
        Label label = edges.labels[i];
        if (label.sureness & IS_EVENT && traits_of(proof->graph, edges.targets[i]) & TRAIT_LOST) {
            return NONE;
        }
        if (label.sureness & SURE_IN_TIME && first != NONE &&
            label.move != edges.labels[first].move) {
            return NONE;
        }
        first = label.sureness & SURE_IN_TIME && first == NONE ? i : first;
    }
    return first == NONE ? state : edges.targets[first];
}

static bool can_dash_from(Proof *proof, uint32_t state) {
    const Model *model = proof->search->model;
    bool is_shop_open =
        model->shop_slot != NONE && qs_slot_in(proof->search, state, model->shop_slot) != 0;
    if (is_shop_open ||
        model->places.items[qs_slot_in(proof->search, state, PLACE_SLOT)].level == NONE) {
        return false;
    }
    uint32_t at = state;
    for (uint32_t steps = 0; steps < LONGEST_CYCLE; steps++) {
        uint32_t next = next_in_time(proof, at);
        if (next == state || next == NONE || next == at) {
            return next == state;
        }
        at = next;
    }
    return false;
}

static bool dash(Proof *proof, uint32_t state) {
    Explicit *search = proof->search;
    Quest quest = {search->model,
                   .distances = &proof->distances,
                   .is_goal = is_won,
                   .context = proof,
                   .most_steps = STEPS_FOR_A_DASH,
                   .from = new_state(search->model, &search->arena, search->state)};
    qs_unpack_state(search, state, (uint32_t *)quest.from);
    Playback *playback = qs_find_play(&quest);
    for (uint32_t i = 0; playback && i < playback->feats.count; i++) {
        uint32_t feat = playback->feats.items[i];
        if (feat_at(search->checker, feat)->kind == FEAT_SCRIPT && !lists(&proof->scripts, feat)) {
            ARENA_PUSH(&search->arena, proof->scripts, feat);
        }
    }
    return playback;
}

// Those nearest to a finish go first, since winning them may win all that comes before.
static void make_dashes(Proof *proof) {
    Explicit *search = proof->search;
    Graph *graph = proof->graph;
    uint64_t *is_queued = new_bits(&search->arena, graph->count);
    IndexList queue = {0};
    uint32_t failures = 0;
    for (uint32_t state = 0; state < graph->count; state++) {
        if (bit_test(proof->prover.is_won, state)) {
            bit_set(is_queued, state);
            ARENA_PUSH(&search->arena, queue, state);
        }
    }
    for (uint32_t at = 0; at < queue.count && failures < MOST_FAILED_DASHES; at++) {
        uint32_t state = queue.items[at];
        for (uint32_t i = search->sources.first[state]; i < search->sources.first[state + 1]; i++) {
            if (!bit_test(is_queued, search->sources.states[i])) {
                bit_set(is_queued, search->sources.states[i]);
                ARENA_PUSH(&search->arena, queue, search->sources.states[i]);
            }
        }
        if (!needs_proof(graph, state) || bit_test(proof->prover.is_won, state) ||
            !can_dash_from(proof, state)) {
            continue;
        }
        if (dash(proof, state)) {
            ARENA_PUSH(&search->arena, proof->dashed, state);
            qs_add_won(&proof->prover, state);
            failures = 0;
        } else {
            failures = qs_must_stop(search->checker) ? MOST_FAILED_DASHES : failures + 1;
        }
    }
}

// ---- Feats ----

// Gives whether a real play from the start has done it.
static bool win_feat(Proof *proof, Witness *witness) {
    Checker *checker = proof->search->checker;
    if (!qs_has_won_feat(checker, witness->subject)) {
        Quest quest = qs_quest_for(proof->search->model, witness);
        quest.onward = &proof->distances;
        qs_bear_out(witness, &quest);
    }
    return qs_has_won_feat(checker, witness->subject);
}

static bool losing_a_day_ends_the_game(const Image *image) {
    Destination lost = image->info.workshop.lost.destination;
    return lost.kind == GO_ENDING && !is_good_ending(image, lost.index);
}

// Fights are needed wherever they can begin, and so are days that can't be lost. Any other day
// that the bot can't win is barred from the proof.
static void try_feats(Proof *proof, bool needs_days) {
    Checker *checker = proof->search->checker;
    Evidence *evidence = &checker->evidence;
    evidence->feats.count = 0;
    for (uint32_t i = 0; i < evidence->witnesses.count; i++) {
        Witness *witness = &evidence->witnesses.items[i];
        if (witness->claim != CLAIM_FEAT) {
            continue;
        }
        bool is_forced = feat_at(checker, witness->subject)->kind != FEAT_DAY ||
                         losing_a_day_ends_the_game(checker->image);
        if (!(is_forced || needs_days) || lists(&proof->prover.barred_feats, witness->subject)) {
            continue;
        }
        if (win_feat(proof, witness)) {
            CHECK_PUSH(checker, evidence->feats, witness->subject);
        } else if (is_forced) {
            qs_note_failed_feat(proof->search->model, witness->subject);
        } else {
            ARENA_PUSH(&proof->search->arena, proof->prover.barred_feats, witness->subject);
        }
    }
}

// ---- What is left ----

static bool ends_soon(void *context, Arrival *arrival) {
    Proof *proof = context;
    return index_map_get(&proof->distances, arrival->sketch) == 0 &&
           qs_is_one_tick_from_losing(proof->search->model, arrival);
}

// A deadline has no trap in the model, where the player is infinitely fast. In real play it has one
// at its last tick.
static void refute_deadline(Proof *proof) {
    Explicit *search = proof->search;
    uint64_t *goals = new_bits(&search->arena, proof->graph->count);
    bool has_any = false;
    for (uint32_t state = 1; state < proof->graph->count; state++) {
        bool is_open = needs_proof(proof->graph, state) && !bit_test(proof->prover.is_won, state);
        Edges edges = is_open ? qs_edges_of(proof->graph, state, true) : (Edges){0};
        for (uint32_t i = 0; i < edges.count; i++) {
            if (edges.labels[i].sureness & IS_EVENT &&
                traits_of(proof->graph, edges.targets[i]) & TRAIT_LOST) {
                bit_set(goals, state);
                has_any = true;
            }
        }
    }
    if (!has_any) {
        return;
    }
    Witness witness = {CLAIM_TRAP, .scene.level = NONE};
    proof->distances = qs_distances_to(search, goals);
    Quest quest = {search->model, .distances = &proof->distances, .is_goal = ends_soon,
                   .context = proof, .most_steps = STEPS_FOR_A_DASH};
    qs_bear_out(&witness, &quest);
    if (witness.playback) {
        witness.after = qs_new_prospects(search->checker);
        witness.after.facts = witness.after.locations = NULL;
        CHECK_PUSH(search->checker, search->checker->evidence.witnesses, witness);
    }
}

// How well an edge out of an unproved state explains it: one that loses is best, and then one that
// would win if only it were sure.
static int rank_of(const Proof *proof, Label label, uint32_t to) {
    bool is_event = label.sureness & IS_EVENT;
    bool is_won = bit_test(proof->prover.is_won, to);
    if (!bit_test(proof->is_safe, to)) {
        bool is_trap = !(traits_of(proof->graph, to) & TRAIT_LOST);
        return is_trap ? 5 : is_event ? 4 : 0;
    }
    if (is_won) {
        return label.sureness & SURE_BY_PLAYER && label.feat == NONE ? 1 : 3;
    }
    return is_event ? 2 : 0;
}

static void explain(Proof *proof) {
    Explicit *search = proof->search;
    LosingEdge best = {0};
    int best_rank = 0;
    for (uint32_t state = 1; state < proof->graph->count; state++) {
        bool is_open = bit_test(proof->is_safe, state) &&
                       !(traits_of(proof->graph, state) & (TRAIT_DOOMED | TRAIT_REFILLED));
        Edges edges = is_open ? qs_edges_of(proof->graph, state, true) : (Edges){0};
        for (uint32_t i = 0; i < edges.count; i++) {
            int rank = rank_of(proof, edges.labels[i], edges.targets[i]);
            if (rank > best_rank && (rank == 5 || !bit_test(proof->prover.is_won, state))) {
                best_rank = rank;
                best = (LosingEdge){state, edges.targets[i], edges.labels[i]};
            }
        }
    }
    Successor successor = {.trigger = NONE, .feat = NONE, .option = NONE};
    TypedMove move = best_rank == 0 ? (TypedMove){MOVE_TIME, 0, 0}
                                    : qs_waypoint_of(search, best, &successor).move;
    qs_unpack_state(search, best.from, search->state);
    Doubtful why = best_rank == 5 ? MAY_TRAP : best_rank == 4 ? MAY_LOSE : MAY_FAIL;
    qs_note_doubtful_move(search->model, search->state, move, &successor, why);
}

void qs_prove_levels(Explicit *search, const uint64_t *is_safe) {
    Checker *checker = search->checker;
    Proof proof = {search, &search->graph, {.search = search}, .is_safe = is_safe};
    qs_begin_proof(&proof.prover);
    link_alike(&proof);
    proof.distances = qs_distances_to(search, qs_states_with(proof.graph, TRAIT_FINISHED));
    bool needs_days = search->model->shop_slot != NONE && first_unproved(&proof) != NONE;
    proof.prover.allows_feats = needs_days;
    try_feats(&proof, needs_days);
    if (needs_days) {
        qs_begin_proof(&proof.prover);
    }
    bool has_traps = false;
    for (uint32_t state = 1; state < proof.graph->count; state++) {
        has_traps |= needs_proof(proof.graph, state) && !bit_test(is_safe, state);
    }
    for (uint32_t before = NONE;
         !has_traps && before != proof.dashed.count && first_unproved(&proof) != NONE;) {
        before = proof.dashed.count;
        make_dashes(&proof);
    }
    for (uint32_t i = 0; i < proof.scripts.count; i++) {
        CHECK_PUSH(checker, checker->evidence.feats, proof.scripts.items[i]);
    }
    if (first_unproved(&proof) == NONE || checker->stop != STOP_NONE) {
        return;
    }
    if (proof.prover.barred_feats.count > 0) {
        qs_note_failed_feat(search->model, proof.prover.barred_feats.items[0]);
    }
    refute_deadline(&proof);
    if (!qs_witness_to(checker, CLAIM_TRAP)) {
        explain(&proof);
    }
}
