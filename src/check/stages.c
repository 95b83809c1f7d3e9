#include "check/stages.h"

#include "check/findings/findings.h"
#include "check/search/explicit.h"
#include "check/tables/tables.h"

// A game this small is searched plainly in a moment, which gives the shortest replays.
enum { SMALL_GAME = 100000, SMALL_WORKSHOP = 60000 };

// A share of the time.
static const double JUDGE_UNTIL = 0.9;

// For a larger game. Reductions either leave few branches, or too many to go on with before BDDs
// have had their turn.
static const struct {
    Engine engine;
    double until;
    bool is_trial;
} stages[] = {{ENGINE_REDUCED, 0.25, true},
              {ENGINE_BDD, 0.45, false},
              {ENGINE_REDUCED, 0.6, false},
              {.engine = ENGINE_EXPLICIT}};

static void begin_stage(Model *model, Engine engine) {
    Checker *checker = model->checker;
    qs_begin_evidence(checker);
    checker->report->engine = engine;
    checker->gap = (Gap){model->slice.doubt.text, model->slice.doubt.site};
}

// Gives whether it has judged the game.
static bool search_plainly(Model *model, uint32_t most_states, bool is_trial) {
    begin_stage(model, ENGINE_EXPLICIT);
    return qs_search_explicitly(model, most_states, is_trial);
}

static bool search_tables(Model *model, Engine engine, double until) {
    begin_stage(model, engine);
    qs_allow_until(model->checker, until);
    qs_search_tables(model, engine);
    return model->checker->evidence.is_complete;
}

static void search(Model *model) {
    Checker *checker = model->checker;
    Engine engine = checker->def.engine;
    if (engine != ENGINE_AUTO) {
        (void)(engine == ENGINE_EXPLICIT ? search_plainly(model, 0, false)
                                         : search_tables(model, engine, JUDGE_UNTIL));
        return;
    }
    bool is_judged = search_plainly(model, SMALL_GAME, true);
    for (size_t i = 0; i < COUNT_OF(stages) && !is_judged && !checker->is_interrupted; i++) {
        checker->is_trial = stages[i].is_trial;
        is_judged = stages[i].engine == ENGINE_EXPLICIT
                        ? search_plainly(model, 0, false)
                        : search_tables(model, stages[i].engine, stages[i].until);
    }
    // The tables' engines have nothing to show until they end, so the trial's findings must do.
    if (!is_judged) {
        search_plainly(model, SMALL_GAME, false);
    }
}

static bool has_an_error(const Checker *checker) {
    for (uint32_t i = 0; i < checker->evidence.witnesses.count; i++) {
        const Witness *witness = &checker->evidence.witnesses.items[i];
        Claim claim = witness->claim;
        if (witness->playback &&
            (claim == CLAIM_TRAP || claim == CLAIM_ENDLESS || claim == CLAIM_NO_OPTIONS ||
             claim == CLAIM_RULE_BROKEN || claim == CLAIM_ERROR)) {
            return true;
        }
    }
    return false;
}

// Whether a finer model might give a verdict where this one hasn't.
static bool is_undecided(const Checker *checker) {
    return checker->gap.text && checker->stop == STOP_NONE && !has_an_error(checker);
}

static bool can_clear_worktops(const Image *image) {
    bool can = image->info.workshop.has_days;
    for (uint32_t i = 0; i < image->count.placements; i++) {
        uint32_t type = image->prototypes[image->placements[i].prototype].worktop;
        can |= type != NONE && image->worktops[type].role == ROLE_BIN;
    }
    return can;
}

// NULL if the workshop has too many ways for things to lie.
static Model *search_with_items(Checker *checker) {
    Model *model = qs_open_model(checker, (Detail){.tracks_items = true});
    if (search_plainly(model, SMALL_WORKSHOP, true) && !is_undecided(checker)) {
        return model;
    }
    qs_close_model(model);
    return NULL;
}

static Model *search_models(Checker *checker) {
    const Image *image = checker->image;
    Model *model = qs_open_model(checker, (Detail){0});
    bool may_clutter = image->info.workshop.exists && !can_clear_worktops(image);
    if (may_clutter || (image->info.workshop.exists && model->slice.wants_items)) {
        Model *finer = search_with_items(checker);
        if (finer) {
            return finer;
        }
    }
    if (may_clutter) {
        qs_doubt(&model->slice, 0,
                 "things can pile up on the worktops in too many ways to search, and nothing "
                 "clears them. Give the workshop a bin");
    }
    search(model);
    if (is_undecided(checker) && model->slice.is_rough && !may_clutter) {
        qs_close_model(model);
        model = qs_open_model(checker, (Detail){.is_fine = true});
        search(model);
    }
    return model;
}

Model *qs_search_in_stages(Checker *checker) {
    Model *model = search_models(checker);
    // A doubt may have come up as a level was made ready.
    if (model->slice.doubt.text) {
        checker->gap = (Gap){model->slice.doubt.text, model->slice.doubt.site};
        checker->evidence.is_complete = false;
    }
    return model;
}
