// Runs an engine on the tables. Where timing matters, the model has edges that real play may lack,
// so the verdict stands only once its traps, or its win and its feats, have been played.
#include "check/tables/tables.h"

#include "check/replay/replay.h"
#include "check/tables/actions.h"

static const double JUDGE_UNTIL = 0.9;

static bool is_loss(const Witness *witness) {
    return witness->claim == CLAIM_TRAP || witness->claim == CLAIM_ENDLESS;
}

static bool play(Model *model, Witness *witness) {
    Quest quest = qs_quest_for(model, witness);
    qs_bear_out(witness, &quest);
    return witness->playback;
}

// Drops those that can't be played. Gives whether any is left.
static bool play_losses(Model *model) {
    Evidence *evidence = &model->checker->evidence;
    uint32_t count = evidence->witnesses.count;
    bool has_any = false;
    evidence->witnesses.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Witness witness = evidence->witnesses.items[i];
        if (!is_loss(&witness) || play(model, &witness)) {
            has_any |= is_loss(&witness);
            evidence->witnesses.items[evidence->witnesses.count++] = witness;
        }
    }
    return has_any;
}

static bool play_win_and_feats(Model *model) {
    Checker *checker = model->checker;
    Evidence *evidence = &checker->evidence;
    Witness *win = qs_witness_to(checker, CLAIM_WIN);
    if (win && !play(model, win)) {
        return false;
    }
    for (uint32_t i = 0; win && i < evidence->witnesses.count; i++) {
        Witness *witness = &evidence->witnesses.items[i];
        if (witness->claim != CLAIM_FEAT) {
            continue;
        }
        if (!qs_has_won_feat(checker, witness->subject) && !play(model, witness)) {
            return false;
        }
        CHECK_PUSH(checker, evidence->feats, witness->subject);
    }
    return true;
}

static void bear_out(Model *model) {
    Checker *checker = model->checker;
    bool has_losses = qs_witness_to(checker, CLAIM_TRAP) || qs_witness_to(checker, CLAIM_ENDLESS);
    checker->evidence.is_complete = has_losses ? play_losses(model) : play_win_and_feats(model);
    if (!checker->evidence.is_complete && checker->stop == STOP_NONE) {
        qs_note_gap(checker, 0, TIMING_IN_DOUBT);
    }
}

void qs_search_tables(Model *model, Engine engine) {
    Checker *checker = model->checker;
    if (model->shop_slot != NONE) {
        qs_note_gap(checker, 0, "only the plain search follows a workshop");
        return;
    }
    Closure closure;
    if (qs_find_closure(&closure, model)) {
        qs_search_in_job(&closure, engine);
    }
    qs_arena_release(&closure.arena);
    if (checker->evidence.is_complete && !is_exact(model)) {
        qs_begin_judging(checker, JUDGE_UNTIL);
        bear_out(model);
    }
}
