// A key is the number of a situation. Making moves is slow, so a situation keeps its edges.
#include "check/levels/levels.h"

#include "check/outlook.h"
#include "runtime/workshop/workshop.h"

enum { LOST, WON, BEFORE_THE_START, FIRST_SITUATION };
enum { MOST_OUTCOMES = 2000 };

static uint32_t situation_now(LevelSpace *levels, bool is_doomed) {
    Checker *checker = levels->space.checker;
    const qs_Play *play = levels->play;
    qs_observe_holdings(checker, play);
    checker->evidence.latest_day = MAX(checker->evidence.latest_day, qs_day_number(play));
    if (play_has_ended(play)) {
        return checker->image->endings[play->state.story.ending].wins ? WON : LOST;
    }
    qs_describe_situation(levels, play, is_doomed);
    uint32_t *number =
        qs_table_slot(&levels->numbers, &checker->arena, words_as_key(&levels->words));
    if (*number == NONE) {
        *number = levels->situations.count;
        qs_Play *kept = levels->spare_plays.count > 0
                            ? levels->spare_plays.items[--levels->spare_plays.count]
                            : qs_new_play(checker);
        qs_play_copy(kept, play);
        CHECK_PUSH(checker, levels->situations,
                   (Situation){kept, is_doomed ? TRAIT_DOOMED : 0, {0}});
    }
    return *number;
}

static bool has_edge_to(const LevelSpace *levels, uint32_t first, uint32_t to) {
    for (uint32_t i = first; i < levels->edges.count; i++) {
        if (levels->edges.items[i].to == to) {
            return true;
        }
    }
    return false;
}

// One outcome of a turn. `errand` is NULL unless it is a TURN_ERRAND.
static void make_turn(LevelSpace *levels, const Situation *from, Turn turn, const Errand *errand) {
    Checker *checker = levels->space.checker;
    qs_play_copy(levels->play, from->play);
    levels->transcript.bytes.count = levels->errors.count = 0;
    if (!errand) {
        qs_take_turn(levels->play, &turn);
        qs_runner_flush(levels->runner);
        turn = qs_with_rolls(&levels->dice, turn);
    } else if (!qs_run_errand(levels, errand)) {
        qs_note_triggers(levels);
        return;
    }
    qs_settle(levels);
    qs_note_triggers(levels);
    if (levels->play->out_of_memory) {
        return;
    }
    uint32_t to = situation_now(levels, from->traits & TRAIT_DOOMED);
    levels->waiting_is_fatal |= errand && errand->kind == ERRAND_WAIT && to == LOST;
    bool is_new = !has_edge_to(levels, from->edges.first, to);
    if ((is_new || levels->errors.count > 0) && levels->transcript.bytes.count > 0) {
        turn.after = qs_copy_text(&checker->arena, buffer_slice(&levels->transcript));
    }
    for (uint32_t i = 0; i < levels->errors.count; i++) {
        qs_sight(checker, CLAIM_ERROR, levels->errors.items[i], &turn);
    }
    if (is_new) {
        CHECK_PUSH(checker, levels->edges, (Edge){turn, to});
    }
}

// False if some outcomes are left untried.
static bool try_turn(LevelSpace *levels, const Situation *from, Turn turn, const Errand *errand) {
    Checker *checker = levels->space.checker;
    levels->quiet_ticks = 0;
    for (uint32_t outcomes = 1;; outcomes++) {
        make_turn(levels, from, turn, errand);
        bool must_stop = qs_must_stop(checker);
        if (!must_stop && !qs_next_outcome(&levels->dice)) {
            return true;
        }
        if (must_stop || outcomes == MOST_OUTCOMES) {
            checker->gap = must_stop ? checker->gap : TOO_MANY_OUTCOMES;
            forget_rolls(&levels->dice);
            return false;
        }
    }
}

static bool is_hopeless(LevelSpace *levels, const qs_Play *play) {
    Outlook outlook;
    qs_look_ahead(levels->space.checker, &outlook, &levels->survey.matcher, play);
    bool may_win = qs_may_win(&outlook);
    qs_release_outlook(&outlook);
    return !may_win;
}

static void try_everything(LevelSpace *levels, Situation *from, bool is_start) {
    Checker *checker = levels->space.checker;
    ErrandList errands = {0};
    TurnList *turns = &levels->turns;
    if (is_start) {
        turns->count = 0;
        CHECK_PUSH(checker, *turns, (Turn){.kind = TURN_START});
    } else {
        from->traits |= qs_observe(checker, from->play, turns);
        from->traits |= is_hopeless(levels, from->play) ? TRAIT_HOPELESS : 0;
    }
    if (from->traits & TRAIT_TIMED) {
        qs_list_errands(levels, from->play, &errands);
    }
    bool is_whole = true;
    levels->waiting_is_fatal = false;
    for (uint32_t i = 0; i < turns->count && checker->stop == STOP_NONE; i++) {
        is_whole &= try_turn(levels, from, turns->items[i], NULL);
    }
    for (uint32_t i = 0; i < errands.count && checker->stop == STOP_NONE; i++) {
        Turn turn = {.kind = TURN_ERRAND, .index = errands.items[i].subject};
        is_whole &= try_turn(levels, from, turn, &errands.items[i]);
    }
    // Someone who must act or lose isn't stuck, even if they are sure to lose.
    if (from->traits & TRAIT_TIMED &&
        (qs_has_customers(from->play) || qs_is_being_beaten(levels, from->play))) {
        from->traits &= ~(uint32_t)TRAIT_MENU;
    }
    from->traits |= is_whole && checker->stop == STOP_NONE ? 0 : TRAIT_UNEXPLORED;
}

static uint32_t expand(Space *space, const uint32_t *key, Successors *successors) {
    LevelSpace *levels = (LevelSpace *)space;
    uint32_t number = key ? *key : BEFORE_THE_START;
    Situation situation = levels->situations.items[number];
    if (situation.play) {
        qs_arena_reset(&levels->scratch);
        qs_trim_zones(&levels->survey, &levels->zones);
        situation.edges.first = levels->edges.count;
        try_everything(levels, &situation, !key);
        situation.edges.count = levels->edges.count - situation.edges.first;
        CHECK_PUSH(space->checker, levels->spare_plays, situation.play);
        situation.play = NULL;
        levels->situations.items[number] = situation;
    }
    for (uint32_t i = 0; i < situation.edges.count; i++) {
        const Edge *edge = &levels->edges.items[situation.edges.first + i];
        *add_successor(space, successors, edge->turn) = edge->to;
    }
    return situation.traits;
}

Space *qs_level_space(Checker *checker) {
    LevelSpace *levels = ARENA_NEW(&checker->arena, LevelSpace);
    levels->space = (Space){checker, 32, expand};
    qs_survey_game(checker, &levels->survey);
    qs_open_arena(checker, &levels->scratch);
    qs_open_arena(checker, &levels->zones.arena);
    levels->play = qs_new_play(checker);
    levels->play->triggers_seen = levels->triggers_run =
        new_bits(&checker->arena, checker->image->count.triggers);
    levels->dice = (Dice){.checker = checker, .is_idle = levels->survey.is_idle};
    qs_attach_dice(&levels->dice, levels->play);
    levels->transcript.allocator = &checker->arena.allocator;
    levels->runner = qs_runner_create(&(RunnerDef){.play = levels->play,
                                                   .listener = qs_level_listener(levels),
                                                   .without_undo = true,
                                                   .allocator = checker->arena.allocator});
    const Situation first[FIRST_SITUATION] = {
        [WON] = {.traits = TRAIT_WON}, [BEFORE_THE_START] = {.play = qs_new_play(checker)}};
    first[BEFORE_THE_START].play->state.random.state = 1; // as for `run`
    checker->evidence.needed_day = levels->survey.usage.needed_day;
    for (size_t i = 0; i < COUNT_OF(first); i++) {
        CHECK_PUSH(checker, levels->situations, first[i]);
    }
    return &levels->space;
}
