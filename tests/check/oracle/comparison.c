// The oracle's wins are certain and its traps are not, since real play is finer than its gestures.
// So one win is enough to fault a refutation, while a trap faults a proof only after a search tick
// by tick has found no way out of it either.
#include "check/oracle/comparison.h"

#include "check/oracle/peek.h"
#include "play/runner.h"
#include "support/testing.h"

enum { MOST_COARSE_STATES = 10000, MOST_FINE_STATES = 100000, MOST_RETRIES = 12 };

Truth truth_of(const ButtonGraph *graph) {
    if (!graph->is_complete) {
        return TRUTH_TOO_LARGE;
    }
    if (!is_winnable(graph)) {
        return TRUTH_UNWINNABLE;
    }
    return first_hopeless_state(graph) == NONE ? TRUTH_SAFE : TRUTH_TRAP;
}

const char *truth_word(Truth truth) {
    static const char *const words[TRUTH_COUNT] = {"too large", "safe", "trap", "unwinnable"};
    return words[truth];
}

qs_Play *play_script(const qs_Game *game, const Replay *script) {
    qs_Play *play;
    assert_int_equal(qs_play_start(game, &(qs_PlayDef){.seed = script->seed}, &play), QS_OK);
    Runner *runner = qs_runner_create(&(RunnerDef){.play = play, .without_undo = true});
    bool has_failed = false;
    for (uint32_t i = 0; i < script->lines.count && !has_failed; i++) {
        has_failed = qs_runner_do(runner, script->lines.items[i]) == OUTCOME_FAILED;
    }
    qs_runner_destroy(runner);
    if (has_failed) {
        qs_play_destroy(play);
        return NULL;
    }
    return play;
}

static void find_fault(Comparison *comparison, const char *fault) {
    comparison->fault = comparison->fault ? comparison->fault : fault;
}

static ButtonGraph *look_for_a_win(const Comparison *comparison, const qs_Play *from, Grain grain) {
    uint32_t most_states = grain == GRAIN_COARSE
                               ? MOST_COARSE_STATES
                               : MOST_FINE_STATES * (grain == GRAIN_FINEST ? 4 : 1);
    return search_buttons(comparison->graph->game,
                          &(ButtonSearchDef){from, grain, comparison->graph->def.taps, most_states,
                                             .stops_at_a_win = true});
}

// All that follows a real trap is one too, so the farthest is tried first: it has least to search.
static void compare_proof(Comparison *comparison) {
    ButtonGraph *graph = comparison->graph;
    for (int retries = 0; graph->is_complete && last_hopeless_state(graph) != NONE; retries++) {
        uint32_t state = last_hopeless_state(graph);
        qs_Play *play = play_to_state(graph, state, NULL);
        ButtonGraph *fine = look_for_a_win(comparison, play, GRAIN_FINE);
        bool escapes = is_winnable(fine);
        bool is_certain = fine->is_complete;
        destroy_button_graph(fine);
        if (!escapes) {
            ButtonGraph *finest = look_for_a_win(comparison, play, GRAIN_FINEST);
            escapes = is_winnable(finest);
            is_certain &= finest->is_complete;
            destroy_button_graph(finest);
        }
        qs_play_destroy(play);
        // A walkthrough that has been played, where no gesture wins at all, takes a finer aim.
        if (!escapes && is_certain && is_winnable(graph)) {
            comparison->trap = state;
            find_fault(comparison, "proved, but the buttons lead into a trap");
            return;
        }
        if (!escapes || retries == MOST_RETRIES) {
            comparison->is_doubtful = true;
            return;
        }
        mark_winnable(graph, state);
    }
}

static uint32_t named_losses_reached(const Finding *finding, const ButtonGraph *graph) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < finding->endings.count; i++) {
        count += reaches_loss(graph, finding->endings.items[i]);
    }
    return count;
}

// `from` is where the finding says that no play wins.
static void compare_refutation(Comparison *comparison, const Finding *finding, const qs_Play *from,
                               Grain grain) {
    ButtonGraph *graph = look_for_a_win(comparison, from, grain);
    uint32_t reached = named_losses_reached(finding, graph);
    bool misses_a_loss = reached < finding->endings.count;
    if (is_winnable(graph)) {
        find_fault(comparison, qs_format(comparison->arena, "the buttons win in spite of its %s",
                                         finding->diagnostic.code));
    } else if (finding->trap != TRAP_NONE && reached < graph->losses.count) {
        find_fault(comparison, "a trap leads to an ending that its finding doesn't name");
    } else if (grain == GRAIN_COARSE && (misses_a_loss || comparison->doubts_refutations)) {
        compare_refutation(comparison, finding, from, GRAIN_FINE);
    } else if (misses_a_loss && graph->is_complete) {
        find_fault(comparison, "a trap's finding names an ending that is out of reach");
    } else {
        comparison->is_doubtful |= misses_a_loss;
    }
    destroy_button_graph(graph);
}

static void compare_error(Comparison *comparison, const Finding *finding, const qs_Play *end) {
    const char *code = finding->diagnostic.code;
    if (strcmp(code, "unwinnable") == 0) {
        compare_refutation(comparison, finding, comparison->graph->def.start, GRAIN_COARSE);
    } else if (strcmp(code, "trap") != 0) {
        find_fault(comparison, qs_format(comparison->arena, "these games have no %s", code));
    } else if (!end || peek_has_ended(end)) {
        find_fault(comparison, "a trap has no replay that leaves the game going");
    } else if ((finding->trap == TRAP_DOOMED) != (finding->endings.count > 0)) {
        find_fault(comparison, "a trap's kind doesn't fit its endings");
    } else {
        compare_refutation(comparison, finding, end, GRAIN_COARSE);
    }
}

static void compare_walkthrough(Comparison *comparison) {
    const CheckReport *report = comparison->report;
    if (report->walkthrough) {
        qs_Play *end = play_script(comparison->graph->game, report->walkthrough);
        if (!end || qs_play_scene(end).mode != QS_MODE_WON) {
            find_fault(comparison, "the walkthrough doesn't win");
        }
        qs_play_destroy(end);
    } else if (report->verdict == VERDICT_PROVED) {
        find_fault(comparison, "proved, without a walkthrough");
    }
}

void compare_with_buttons(Comparison *comparison) {
    const CheckReport *report = comparison->report;
    comparison->trap = NONE;
    compare_walkthrough(comparison);
    bool has_error = false;
    for (uint32_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        qs_Play *end =
            finding->replay ? play_script(comparison->graph->game, finding->replay) : NULL;
        if (finding->replay && !end) {
            find_fault(comparison, "a replay doesn't play");
        } else if (finding->diagnostic.is_error) {
            compare_error(comparison, finding, end);
        }
        has_error |= finding->diagnostic.is_error;
        qs_play_destroy(end);
    }
    if (has_error != (report->verdict == VERDICT_REFUTED)) {
        find_fault(comparison, "the verdict doesn't fit the findings");
    }
    if (report->verdict == VERDICT_PROVED) {
        compare_proof(comparison);
    }
}
