// Carries out errands on the space's play, and writes down the script that does the same.
#include "check/levels/levels.h"

#include "runtime/script/script.h"
#include "runtime/world/players.h"

enum {
    LONGEST_SETTLING = 60 * TICKS_PER_SECOND,
    LONGEST_FIGHT = MAX_COMMAND_SECONDS * TICKS_PER_SECOND,
    TICKS_BETWEEN_LOOKS = 6,
};

static bool is_the_games_own(const qs_Event *error) {
    const Code codes[] = {CODE_RUNAWAY, CODE_DIVISION_BY_ZERO, CODE_LIMIT};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        if (strcmp(error->name, qs_code_info(codes[i])->id) == 0) {
            return true;
        }
    }
    return false;
}

static void hear_event(void *context, const qs_Event *event) {
    LevelSpace *levels = context;
    if (event->kind == QS_EVENT_ERROR && is_the_games_own(event)) {
        CHECK_PUSH(levels->space.checker, levels->errors, qs_error_subject(event));
    }
}

RunnerListener qs_level_listener(LevelSpace *levels) {
    return (RunnerListener){.event = hear_event, .context = levels};
}

bool qs_note_triggers(LevelSpace *levels) {
    Checker *checker = levels->space.checker;
    bool matters = false;
    for (size_t i = 0; i < words_for(checker->image->count.triggers); i++) {
        matters |= (levels->triggers_run[i] & ~levels->survey.is_idle[i]) != 0;
        checker->evidence.seen[CONTENT_TRIGGER][i] |= levels->triggers_run[i];
        levels->triggers_run[i] = 0;
    }
    return matters;
}

bool qs_obey(LevelSpace *levels, const char *line) {
    uint32_t rolls = levels->dice.used;
    Outcome outcome = qs_runner_do(levels->runner, line);
    if (qs_runner_has_changed(levels->runner)) {
        qs_append_rolls(&levels->dice, rolls, &levels->transcript);
        qs_append_format(&levels->transcript, "%s%s\n", outcome == OUTCOME_FAILED ? "try " : "",
                         line);
    }
    return outcome != OUTCOME_FAILED;
}

// A `wait` command, played a tick at a time.
typedef struct Pause {
    uint32_t level;
    uint32_t rolls;
    uint64_t ticks;
} Pause;

static Pause begin_pause(const LevelSpace *levels) {
    return (Pause){current_level(levels->play), levels->dice.used, 0};
}

// False if the command is cut short, or the game has had an error.
static bool tick(LevelSpace *levels, Pause *pause) {
    qs_Play *play = levels->play;
    bool is_fine = qs_play_tick(play, NULL) == QS_OK && !has_errors(play);
    pause->ticks++;
    if (!is_fine) {
        qs_runner_flush(levels->runner);
    }
    return is_fine && time_can_pass(play) && current_level(play) == pause->level;
}

// Looks at the clock only now and then.
static bool has_budget(LevelSpace *levels, const Pause *pause) {
    return pause->ticks % 4096 != 0 || !qs_must_stop(levels->space.checker);
}

static void end_pause(LevelSpace *levels, const Pause *pause) {
    if (pause->ticks > 0) {
        NumberText seconds = qs_number_text(seconds_in(pause->ticks));
        qs_append_rolls(&levels->dice, pause->rolls, &levels->transcript);
        qs_append_format(&levels->transcript, "wait %s\n", seconds.text);
    }
}

// Whether a player, or anyone with one of these parts, has an order of a kind in the mask.
static bool has_orders(LevelSpace *levels, const World *world, uint32_t orders, uint32_t parts) {
    for (uint32_t i = 0; i < world->active.count; i++) {
        uint32_t slot = world->active.items[i];
        if (orders >> world->actors[slot].order & 1 &&
            (is_player_id(world->ids[slot]) || parts_in(&levels->survey, world, slot) & parts)) {
            return true;
        }
    }
    return false;
}

static bool is_pending(LevelSpace *levels) {
    const qs_Play *play = levels->play;
    const Scripts *scripts = &play->state.scripts;
    if (!time_can_pass(play)) {
        return false;
    }
    for (uint32_t i = scripts->oldest_run; i != NONE; i = scripts->runs.items[i].newer) {
        const Run *run = &scripts->runs.items[i];
        if ((run->wait == WAIT_TIME || run->wait == WAIT_MOVE) && is_in_scope(play, run->trigger) &&
            !bit_test(levels->survey.is_idle, run->trigger)) {
            return true;
        }
    }
    return play->state.worlds.held[0] != 0 ||
           has_orders(levels, current_world(play), 1U << ORDER_MOVE, PART_PLACED | PART_MORTAL);
}

void qs_settle(LevelSpace *levels) {
    uint64_t ticks = 0;
    while (levels->errors.count == 0 && !levels->play->out_of_memory && is_pending(levels)) {
        if (ticks >= LONGEST_SETTLING) {
            levels->space.checker->gap =
                "a trigger's timed wait or `move` is still pending after 60 seconds";
            return;
        }
        Pause pause = begin_pause(levels);
        while (tick(levels, &pause) && is_pending(levels) &&
               ticks + pause.ticks < LONGEST_SETTLING) {
        }
        end_pause(levels, &pause);
        ticks += pause.ticks;
    }
}

static bool is_attacked(const qs_Play *play) {
    const World *world = time_can_pass(play) ? current_world(play) : NULL;
    for (uint32_t i = 0; world && i < world->active.count; i++) {
        const Actor *actor = &world->actors[world->active.items[i]];
        if (actor->order == ORDER_ATTACK && is_player_id(actor->target)) {
            return true;
        }
    }
    return false;
}

// How long to wait for whatever the passing of time may bring.
typedef struct Horizon {
    uint64_t cycle;    // in which everything that recurs has had its turn
    uint64_t moment;   // the first that doesn't recur; 0 if there is none
    uint64_t quickest; // the least period of a timer that matters; 0 if there is none
} Horizon;

static void note_moment(Horizon *horizon, uint64_t moment, uint64_t now) {
    if (moment > now && (horizon->moment == 0 || moment - now < horizon->moment)) {
        horizon->moment = moment - now;
    }
}

static void note_timers(const LevelSpace *levels, Horizon *horizon, HappeningKind kind,
                        uint32_t scope) {
    const qs_Play *play = levels->play;
    const uint64_t *has_run = levels->space.checker->evidence.seen[CONTENT_TRIGGER];
    uint64_t now = qs_scope_clock(play, scope);
    Range timers = qs_image_conditions(play->image, kind, scope, NONE);
    for (uint32_t i = timers.first; i < timers.first + timers.count; i++) {
        const Condition *timer = &play->image->conditions[i];
        bool is_idle = bit_test(levels->survey.is_idle, timer->trigger);
        if (kind == ON_AFTER && !is_idle) {
            note_moment(horizon, timer->subject, now);
        } else if (is_enabled(play, timer->trigger) &&
                   !(is_idle && bit_test(has_run, timer->trigger))) {
            uint64_t gone = kind == ON_AFTER ? MIN(now, timer->subject) : 0;
            horizon->cycle = MAX(horizon->cycle, timer->subject - gone);
            if (!is_idle) {
                horizon->quickest =
                    MIN(horizon->quickest ? horizon->quickest : UINT64_MAX, timer->subject);
            }
        }
    }
}

static Horizon find_horizon(LevelSpace *levels) {
    const qs_Play *play = levels->play;
    const Survey *survey = &levels->survey;
    bool is_busy = has_orders(levels, current_world(play), ~1U, PART_PLACED | PART_MORTAL);
    Horizon horizon = {.cycle = is_busy ? LONGEST_SETTLING
                                        : survey->reads_exact_time * TICKS_PER_SECOND};
    horizon.cycle = is_attacked(play) ? LONGEST_FIGHT : horizon.cycle;
    for (int i = 0; i < 4; i++) {
        note_timers(levels, &horizon, i % 2 ? ON_AFTER : ON_EVERY,
                    i / 2 ? current_level(play) : EVERYWHERE);
    }
    for (uint32_t i = 0; i < survey->moments.count; i++) {
        note_moment(&horizon, survey->moments.items[i], play->state.time);
    }
    return horizon;
}

static bool is_as_before(LevelSpace *levels, Slice before) {
    qs_describe_situation(levels, levels->play, false);
    return slice_equals(words_as_key(&levels->words), before);
}

// Waits until something that matters has changed, if anything will.
static bool wait_for_change(LevelSpace *levels) {
    qs_Play *play = levels->play;
    const Scripts *scripts = &play->state.scripts;
    Horizon horizon = find_horizon(levels);
    uint64_t longest = horizon.moment ? horizon.moment : horizon.cycle;
    if (longest == 0) {
        return false;
    }
    qs_describe_situation(levels, play, false);
    Slice before = words_as_key(&levels->words);
    before.data = qs_copy_text(&levels->scratch, before);
    bool has_wanderers = has_orders(levels, current_world(play), ~1U, PART_PLACED);
    Pause pause = begin_pause(levels);
    for (bool goes_on = true; goes_on && pause.ticks < longest;) {
        uint64_t runs = scripts->next_serial + scripts->run_count;
        uint32_t rolls = levels->dice.used;
        goes_on = tick(levels, &pause) && has_budget(levels, &pause);
        bool may_have_changed = qs_note_triggers(levels) ||
                                runs != scripts->next_serial + scripts->run_count ||
                                (has_wanderers && pause.ticks % TICKS_BETWEEN_LOOKS == 0);
        goes_on = goes_on && (!may_have_changed || is_as_before(levels, before));
        // Of the outcomes of a roll that change nothing, one is enough to wait on after.
        if (goes_on && levels->dice.used > rolls && levels->dice.used == levels->dice.rolls.count) {
            if (pause.ticks <= levels->quiet_ticks) {
                return false;
            }
            levels->quiet_ticks = pause.ticks;
        }
    }
    end_pause(levels, &pause);
    return true;
}

// Situations leave out the phase of timers. Short waits can therefore go round in a circle, after a
// quick timer or a patrol, and never come to something slower.
static bool outwait(LevelSpace *levels) {
    Horizon horizon = find_horizon(levels);
    bool has_wanderers = has_orders(levels, current_world(levels->play), ~1U, PART_PLACED);
    uint64_t ticks = horizon.moment ? horizon.moment : horizon.quickest ? horizon.cycle : 0;
    if (!has_wanderers && (horizon.quickest == 0 || horizon.quickest >= ticks)) {
        return false;
    }
    Pause pause = begin_pause(levels);
    while (pause.ticks < ticks && tick(levels, &pause) && has_budget(levels, &pause)) {
    }
    end_pause(levels, &pause);
    return pause.ticks > 0;
}

// Saving, loading and undo aren't moves, and there is one player.
static bool is_allowed_in_script(Slice line) {
    static const char *const words[] = {"save", "load", "undo", "player", "roll"};
    Slice word = {line.data, strcspn(line.data, " \t")};
    if (qs_is_word(word, "try")) {
        return is_allowed_in_script(qs_trim(slice_from(line, word.length)));
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (qs_is_word(word, words[i])) {
            return false;
        }
    }
    return true;
}

static bool run_lines(LevelSpace *levels, const Errand *errand) {
    uint32_t level = current_level(levels->play);
    Slice rest = slice_of(errand->lines);
    for (Slice line; qs_split(&rest, "\n", &line) && !play_has_ended(levels->play);) {
        line.data = qs_copy_text(&levels->scratch, line);
        if (errand->kind == ERRAND_SCRIPT) {
            if (is_allowed_in_script(line) && !qs_obey(levels, line.data)) {
                return false;
            }
        } else if (!qs_obey(levels, line.data) || !time_can_pass(levels->play) ||
                   current_level(levels->play) != level || is_pending(levels)) {
            break;
        }
    }
    return levels->transcript.bytes.count > 0;
}

static bool keep_customers_waiting(LevelSpace *levels) {
    Pause pause = begin_pause(levels);
    while (time_can_pass(levels->play) && tick(levels, &pause) && qs_has_customers(levels->play) &&
           has_budget(levels, &pause)) {
    }
    end_pause(levels, &pause);
    return true;
}

bool qs_run_errand(LevelSpace *levels, const Errand *errand) {
    if (errand->kind == ERRAND_WAIT || errand->kind == ERRAND_OUTWAIT) {
        return errand->kind == ERRAND_WAIT ? wait_for_change(levels) : outwait(levels);
    }
    bool has_acted = run_lines(levels, errand);
    if (errand->kind == ERRAND_LOSE_DAY) {
        return keep_customers_waiting(levels);
    }
    return errand->kind >= ERRAND_WIN_DAY ? qs_run_bot(levels, errand) : has_acted;
}

bool qs_is_being_beaten(LevelSpace *levels, const qs_Play *play) {
    if (!is_attacked(play) || levels->waiting_is_fatal) {
        return is_attacked(play);
    }
    qs_play_copy(levels->play, play);
    Pause pause = begin_pause(levels);
    while (tick(levels, &pause) && is_attacked(levels->play) && pause.ticks < LONGEST_FIGHT) {
    }
    forget_rolls(&levels->dice);
    return play_has_ended(levels->play);
}
