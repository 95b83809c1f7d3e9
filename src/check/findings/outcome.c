// Whether a trapped player is stuck or doomed, and the rule that would make it fair. A rule is
// suggested only if the model, given it, finds a finish from the trap.
#include "check/findings/trap.h"

#include "check/search/explicit.h"

enum {
    TICKS_OF_IDLING = 60 * TICKS_PER_SECOND,
    TICKS_UNDER_ATTACK = 600 * TICKS_PER_SECOND,
};

static bool is_under_attack(const qs_Play *play) {
    const World *world = current_world(play);
    for (uint32_t slot = 0; slot < world_slot_count(world); slot++) {
        const Actor *actor = actor_of(world, slot);
        if (actor->order == ORDER_ATTACK && actor->target == FIRST_PLAYER_ID) {
            return true;
        }
    }
    return false;
}

// The model's endings leave out harm that skill can avoid. It counts if it comes unasked.
static uint32_t ending_of_idling(const Trap *trap) {
    Checker *checker = trap->model->checker;
    if (is_exact(trap->model)) {
        return NONE;
    }
    qs_Play *play = qs_new_play(checker);
    qs_play_copy(play, trap->rerun->play);
    for (int tick = 0; tick < TICKS_UNDER_ATTACK && time_can_pass(play); tick++) {
        if (tick % TICKS_PER_SECOND == 0 &&
            (qs_must_stop(checker) || (tick >= TICKS_OF_IDLING && !is_under_attack(play)))) {
            break;
        }
        qs_play_tick(play, NULL);
    }
    uint32_t ending = story_state(play).ending;
    qs_drop_play(checker, play);
    return ending;
}

static void find_endings(const Trap *trap, TrapOutcome *outcome) {
    Checker *checker = trap->model->checker;
    const Witness *witness = trap->witness;
    size_t words = words_for(checker->image->count.endings);
    uint64_t *endings = new_bits(&checker->arena, checker->image->count.endings);
    uint32_t sure =
        witness->playback->ending != NONE ? witness->playback->ending : ending_of_idling(trap);
    bool has_all = witness->after.endings || witness->claim == CLAIM_ENDLESS;
    if (witness->after.endings) {
        memcpy(endings, witness->after.endings, words * sizeof *endings);
    } else if (!has_all && outcome->state) {
        has_all = qs_probe(trap->model, outcome->state, NONE, endings) == PROBE_IS_LOST;
    }
    if (sure != NONE) {
        bit_set(endings, sure);
    }
    for (uint32_t i = NONE; (i = bit_next(endings, words, i + 1)) != NONE;) {
        CHECK_PUSH(checker, outcome->endings, i);
    }
    if (outcome->endings.count > 0 || has_all) {
        outcome->kind = outcome->endings.count > 0 ? TRAP_DOOMED : TRAP_STUCK;
    }
}

TrapOutcome qs_outcome_of(const Trap *trap, const TrapCauses *causes) {
    Model *model = trap->model;
    TrapOutcome outcome = {.clock = NONE};
    uint32_t *state = new_state(model, &model->checker->arena, model->blank);
    outcome.state = qs_abstract(model, trap->rerun->play, state) ? state : NULL;
    find_endings(trap, &outcome);
    // The model's player is infinitely fast, so it finds a win at a deadline's last tick.
    if (outcome.kind == TRAP_DOOMED && outcome.state && trap->witness->playback->ending == NONE) {
        outcome.clock = qs_find_clock(trap, state, causes);
    }
    return outcome;
}

static const char *titles_of(const Model *model, const IndexList *endings, const char *joint) {
    TextList titles = {0};
    for (uint32_t i = 0; i < endings->count; i++) {
        const char *title =
            qs_quoted(model, image_name(model->image, NAME_ENDING, endings->items[i]));
        CHECK_PUSH(model->checker, titles, title);
    }
    return qs_list_of(model, &titles, joint);
}

static void suggest_fair_endings(Trap *trap, const TrapOutcome *outcome) {
    Fairness fairness = qs_find_fairness(trap->model, outcome->state, &outcome->endings);
    if (fairness.needs_all) {
        qs_append_text(
            &trap->note,
            " If those are all fair ways to finish, list them in Rules.\"Fair Endings\".");
    } else if (fairness.endings.count > 0) {
        qs_append_format(&trap->note,
                         " If %s is a fair way to finish, list it in Rules.\"Fair Endings\".",
                         titles_of(trap->model, &fairness.endings, " or "));
    }
}

void qs_write_outcome(Trap *trap, const TrapOutcome *outcome) {
    const Model *model = trap->model;
    if (outcome->kind == TRAP_STUCK && trap->witness->claim == CLAIM_TRAP) {
        qs_append_format(&trap->note, " The player is stuck: no ending can be reached%s.",
                         model->slice.hazards.count > 0 ? ", short of getting killed" : "");
    }
    if (outcome->kind != TRAP_DOOMED) {
        return;
    }
    qs_append_format(&trap->note, " The player is doomed: the game can only end in %s.",
                     titles_of(model, &outcome->endings, " or "));
    if (outcome->clock != NONE) {
        qs_append_format(
            &trap->note,
            " If running out of '%s' is meant to lose the game, list it in Rules.Clocks.",
            image_name(model->image, NAME_VARIABLE, outcome->clock));
    } else if (outcome->state) {
        suggest_fair_endings(trap, outcome);
    }
}
