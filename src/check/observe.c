#include "check/observe.h"

#include "runtime/story/story.h"

uint64_t qs_marks_among(const Checker *checker, const uint64_t *facts) {
    const Image *image = checker->image;
    uint64_t marks = 0;
    for (size_t i = 0; i < words_for(image->count.facts); i++) {
        marks += (uint64_t)__builtin_popcountll(facts[i] & checker->single_marks[i]);
    }
    for (uint32_t i = 0; i < checker->many_marks.count; i++) {
        const Checkpoint *checkpoint = &image->checkpoints[checker->many_marks.items[i]];
        marks += bit_test(facts, checkpoint->fact) ? checkpoint->marks : 0;
    }
    return marks;
}

void qs_observe_holdings(Checker *checker, const qs_Play *play) {
    Evidence *evidence = &checker->evidence;
    const State *state = &play->state;
    for (size_t i = 0; i < words_for(checker->image->count.facts); i++) {
        evidence->seen[SEEN_FACT][i] |= state->facts[i];
    }
    uint64_t marks = qs_marks_among(checker, state->facts);
    evidence->best_marks = MAX(evidence->best_marks, marks);
    bit_set(evidence->seen[CONTENT_LOCATION], state->story.location);
    if (play_has_ended(play)) {
        bit_set(evidence->seen[CONTENT_ENDING], state->story.ending);
    }
}

void qs_observe_errors(Checker *checker, qs_Play *play, const Turn *turn) {
    for (qs_Event event; qs_play_next_event(play, &event);) {
        if (event.kind == QS_EVENT_ERROR) {
            qs_sight(checker, CLAIM_ERROR, qs_error_subject(&event), turn);
        }
    }
}

static inline void offer_option(Checker *checker, uint32_t option, TurnList *turns) {
    bit_set(checker->evidence.seen[CONTENT_OPTION], option);
    CHECK_PUSH(checker, *turns, (Turn){.kind = TURN_OPTION, .index = option});
}

static inline void offer_options(Checker *checker, qs_Play *play, Range options, TurnList *turns) {
    for (uint32_t i = options.first; i < options.first + options.count; i++) {
        if (guard_holds(play, &checker->image->options[i].guard, NULL)) {
            offer_option(checker, i, turns);
        }
    }
    if (has_errors(play)) {
        qs_observe_errors(checker, play, NULL);
    }
}

static void offer_items(Checker *checker, qs_Play *play, const Version *version, TurnList *turns) {
    const Image *image = checker->image;
    bool is_applied = is_heard(play, ON_APPLY);
    if (!is_applied && (!version || version->menus[QS_MENU_USE].count == 0)) {
        return;
    }
    for (uint32_t item = 0; item < image->count.items; item++) {
        if (!has_fact(play, image->items[item].fact)) {
            continue;
        }
        Turn use = {.kind = TURN_ITEM, .index = item};
        uint32_t option = qs_option_for_item(play, version, item);
        qs_observe_errors(checker, play, &use);
        if (option != NONE) {
            offer_option(checker, option, turns);
        } else if (is_applied) {
            CHECK_PUSH(checker, *turns, use);
        }
    }
}

static uint32_t observe_rules(Checker *checker, qs_Play *play) {
    uint32_t traits = 0;
    for (uint32_t i = 0; i < checker->image->count.rules; i++) {
        const Rule *rule = &checker->image->rules[i];
        if (rule->kind != RULE_DOOMED && play->state.story.choice != NONE) {
            continue;
        }
        bool holds = guard_holds(play, &rule->guard, NULL);
        if (rule->kind == RULE_ALWAYS && !holds) {
            qs_sight(checker, CLAIM_RULE_BROKEN, i, NULL);
        } else if (rule->kind == RULE_POSSIBLE && holds) {
            bit_set(checker->evidence.seen[SEEN_RULE], i);
        } else if (rule->kind == RULE_DOOMED && holds) {
            traits = TRAIT_DOOMED;
        }
        qs_observe_errors(checker, play, NULL);
    }
    return traits;
}

static uint32_t observe_menu(Checker *checker, qs_Play *play, TurnList *turns) {
    VersionReason reason;
    const Version *version = qs_current_version(play, &reason);
    if (reason != VERSION_BY_TERMS) {
        qs_sight(checker, reason == VERSION_BY_TIE ? CLAIM_TIE : CLAIM_NO_VERSION,
                 play->state.story.location, NULL);
    }
    if (version) {
        const Range *menus = version->menus;
        bit_set(checker->evidence.seen[CONTENT_VERSION],
                (size_t)(version - checker->image->versions));
        offer_options(checker, play,
                      (Range){menus[QS_MENU_MOVE].first,
                              menus[QS_MENU_MOVE].count + menus[QS_MENU_INTERACT].count},
                      turns);
    }
    offer_items(checker, play, version, turns);
    return TRAIT_MENU | (current_level(play) == NONE ? 0 : TRAIT_TIMED);
}

uint32_t qs_observe(Checker *checker, qs_Play *play, TurnList *turns) {
    const Image *image = checker->image;
    uint32_t choice = play->state.story.choice;
    qs_refill_allowance(play);
    qs_observe_holdings(checker, play);
    uint32_t traits = observe_rules(checker, play);
    turns->count = 0;
    if (choice == NONE) {
        traits |= observe_menu(checker, play, turns);
    } else {
        offer_options(checker, play, image->choices[choice].options, turns);
        if (turns->count == 0) {
            qs_sight(checker, CLAIM_NO_OPTIONS, choice, NULL);
        } else {
            traits |= TRAIT_CHOICE;
        }
    }
    for (uint32_t i = 0; i < image_name_count(image, NAME_SIGNAL); i++) {
        CHECK_PUSH(checker, *turns, (Turn){.kind = TURN_SIGNAL, .index = i});
    }
    return traits;
}

void qs_take_turn(qs_Play *play, const Turn *turn) {
    if (turn->kind == TURN_OPTION) {
        qs_step_option(play, turn->index, play->image->options[turn->index].item);
    } else if (turn->kind == TURN_ITEM) {
        qs_step_option(play, NONE, turn->index);
    } else if (turn->kind == TURN_SIGNAL) {
        qs_play_signal(play, image_name(play->image, NAME_SIGNAL, turn->index));
    } else {
        qs_step_start(play);
    }
}

static void add_word(const RunDescriber *describer, uint32_t word) {
    ARENA_PUSH(describer->arena, *describer->words, word);
}

static void add_object(const RunDescriber *describer, qs_ObjectId id) {
    bool is_object = describer->object && id != 0 && id != LOOP_MARK;
    add_word(describer, is_object ? describer->object(describer->context, id) : id);
}

static void describe_calls(const Scripts *scripts, const RunDescriber *describer, uint32_t index) {
    for (; index != NONE; index = scripts->runs.items[index].caller) {
        const Run *run = &scripts->runs.items[index];
        add_word(describer, run->address);
        add_word(describer, run->wait);
        add_object(describer, run->cast.self);
        add_object(describer, run->cast.other);
        add_object(describer, run->cast.it);
        add_word(describer, run->loops.count);
        for (uint32_t i = 0; i < run->loops.count; i++) {
            add_object(describer, run->loops.items[i]);
        }
    }
    add_word(describer, NONE);
}

void qs_describe_runs(const qs_Play *play, const RunDescriber *describer) {
    const Scripts *scripts = &play->state.scripts;
    for (uint32_t i = scripts->oldest_run; i != NONE; i = scripts->runs.items[i].newer) {
        const Run *run = &scripts->runs.items[i];
        if (run->wait != WAIT_CALL && run->wait != WAIT_TALK &&
            !(describer->is_left_out && bit_test(describer->is_left_out, run->trigger))) {
            describe_calls(scripts, describer, i);
        }
    }
    add_word(describer, NONE);
    describe_calls(scripts, describer, scripts->talk_run);
    for (uint32_t i = 0; i < scripts->talks.count; i++) {
        add_word(describer, scripts->talks.items[i].choice);
        describe_calls(scripts, describer, scripts->talks.items[i].run);
    }
    add_word(describer, NONE);
}
