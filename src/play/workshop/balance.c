// Runs are played side by side, a day at a time, so the early days are known long before the late
// and crowded ones. A run may drop out without losing: it is stopped, or the story ends. So the
// share that survives a day is that of the day before, times the share that won of the runs that
// won or lost it (the Kaplan-Meier estimate). Where none drops out, that is simply the share of all
// runs.
#include "play/workshop/balance.h"

#include "image/ways.h"
#include "runtime/inspect.h"
#include "runtime/intervene.h"
#include "runtime/step.h"
#include "runtime/story/story.h"
#include "runtime/workshop/inspect.h"
#include "runtime/workshop/workshop.h"

enum { MOST_WANDERINGS = 300, MOST_INTERRUPTIONS = 200, DAYS_BOUNDED = 1000, RUNS_AT_ONCE = 20 };

typedef struct Trial {
    qs_Play *play;
    Runner *runner;
    Buffer script;
    Random random;
    uint32_t workshop; // its level
    bool was_placed;
    const char *why_closed; // when the shop first had to be opened for it; or NULL
    bool left_by_choice;    // one of the options that it picked at random ended the game
    bool is_over;           // for a reason of the game's own, and not by being stopped
    uint32_t days_finished;
    // Up to the last day that it won with a shop that it opened itself.
    int days_won;
    uint32_t replay_length; // 0 if it had been placed by then
} Trial;

// The level with the most worktops, one that sells counting for more than any number of others.
static uint32_t find_workshop(const Image *image) {
    uint32_t best = NONE;
    uint64_t most = 0;
    for (uint32_t level = 0; level < image->count.levels; level++) {
        uint64_t score = 0;
        for (uint32_t i = 0; i < image->levels[level].placements.count; i++) {
            uint32_t type =
                image
                    ->prototypes[image->placements[image->levels[level].placements.first + i]
                                     .prototype]
                    .worktop;
            score += type == NONE
                         ? 0
                         : 1 + (uint64_t)(image->worktops[type].role == ROLE_SELL) * MAX_OBJECTS;
        }
        best = score > most ? level : best;
        most = MAX(most, score);
    }
    return best;
}

static bool is_in_workshop(const Trial *trial) {
    return time_can_pass(trial->play) && current_level(trial->play) == trial->workshop;
}

// Picks story options at random, never one that ends the game outright, until the player is back.
static void wander(Trial *trial) {
    qs_Play *play = trial->play;
    for (int step = 0; step < MOST_WANDERINGS && !time_can_pass(play) && !play_has_ended(play);
         step++) {
        size_t count;
        const qs_Option *options = qs_play_options(play, &count);
        const qs_Option *option = count > 0 ? &options[random_below(&trial->random, count)] : NULL;
        if (option && (option->menu == QS_MENU_USE ||
                       play->image->options[option->id].result.destination.kind != GO_ENDING)) {
            qs_append_format(&trial->script, "%s\n", qs_runner_line_for(trial->runner, option));
            qs_runner_pick(trial->runner, option);
        }
    }
}

// The story between days isn't the bot's to solve, so where it finds no way it is simply put there.
static void get_to_work(Trial *trial) {
    qs_Play *play = trial->play;
    wander(trial);
    for (int attempt = 0; attempt < 3 && !is_in_workshop(trial) && qs_step_begin(play) == QS_OK;
         attempt++) {
        trial->was_placed = true;
        qs_dismiss_choice(play);
        qs_go(play, qs_way_into(play->image, play->image->levels[trial->workshop].location));
        qs_step_end(play);
        wander(trial);
    }
}

static BotResult play_on(Arena *arena, Trial *trial) {
    qs_Play *play = trial->play;
    get_to_work(trial);
    if (!is_in_workshop(trial)) {
        trial->left_by_choice = play_has_ended(play);
        return BOT_FAILED;
    }
    BotResult shopping =
        worktops_run(play) ? BOT_DONE : qs_bot_buy_upgrades(trial->runner, &trial->script);
    if (shopping != BOT_DONE) {
        return shopping;
    }
    const char *refusal = worktops_run(play) ? NULL : qs_why_not_open(play);
    if (refusal && !trial->why_closed) {
        trial->why_closed = qs_copy_text(arena, slice_of(refusal));
    }
    if (refusal && qs_step_begin(play) == QS_OK) {
        qs_open_shop(play);
        qs_step_end(play);
        return BOT_INTERRUPTED;
    }
    return qs_bot_play_day(trial->runner, &trial->script);
}

typedef enum DayOutcome { DAY_WON, DAY_LOST, DAY_UNDECIDED } DayOutcome;

static bool customer_gave_up(const qs_Play *play) {
    return run_is_lost(play) || qs_patience_has_run_out(play);
}

// Of a day in which the game ended. It is lost only by an ending that loses, with work still to do.
static DayOutcome judge_ending(const Trial *trial) {
    const qs_Play *play = trial->play;
    if (customer_gave_up(play)) {
        return DAY_LOST;
    }
    if (trial->left_by_choice || !worktops_run(play)) {
        return DAY_UNDECIDED;
    }
    if (customers_present(play) + customers_to_come(play) == 0) {
        return DAY_WON;
    }
    return qs_play_scene(trial->play).mode == QS_MODE_WON ? DAY_UNDECIDED : DAY_LOST;
}

static DayOutcome play_day(Arena *arena, Trial *trial, int day, Stopper stopper) {
    qs_Play *play = trial->play;
    BotResult result = BOT_INTERRUPTED;
    for (int i = 0; i < MOST_INTERRUPTIONS && result == BOT_INTERRUPTED &&
                    qs_day_number(play) == day && !play_has_ended(play);
         i++) {
        result = play_on(arena, trial);
    }
    if (qs_day_number(play) > day) {
        return DAY_WON;
    }
    if (play_has_ended(play)) {
        return judge_ending(trial);
    }
    return is_told_to_stop(stopper) ? DAY_UNDECIDED : DAY_LOST;
}

static void note_ending(Arena *arena, Balance *balance, qs_Play *play, int day) {
    const char *title = qs_play_scene(play).ending;
    uint32_t i = 0;
    while (i < balance->endings.count && strcmp(balance->endings.items[i].title, title) != 0) {
        i++;
    }
    if (i == balance->endings.count) {
        ARENA_PUSH(arena, balance->endings,
                   (ReachedEnding){.title = qs_copy_text(arena, slice_of(title))});
    }
    balance->endings.items[i].runs++;
    balance->endings.items[i].last_day = MAX(balance->endings.items[i].last_day, day);
}

static void play_and_count(Arena *arena, const BalanceDef *def, Balance *balance, Trial *trial,
                           int day) {
    qs_Play *play = trial->play;
    DayBalance *sums = &balance->days.items[day - 1];
    uint64_t start = ticks_played(play);
    DayOutcome outcome = play_day(arena, trial, day, def->stopper);
    sums->runs_lost += outcome == DAY_LOST;
    if (outcome == DAY_WON) {
        sums->runs_won++;
        sums->sales += customers_served(play);
        sums->total_time += seconds_in(ticks_played(play) - start);
    }
    if (trial->why_closed) {
        sums->is_supposed = true;
        if (balance->closed_day == 0 || day < balance->closed_day) {
            balance->closed_day = day;
            balance->why_closed = trial->why_closed;
        }
    } else if (outcome == DAY_WON) {
        trial->days_won = day;
        trial->replay_length = trial->was_placed ? 0 : trial->script.bytes.count;
    }
    if (play_has_ended(play) && !customer_gave_up(play) && !trial->why_closed) {
        bool has_begun = outcome != DAY_UNDECIDED || worktops_run(play);
        note_ending(arena, balance, play, has_begun ? day : day - 1);
    }
    balance->was_placed |= trial->was_placed;
    balance->was_stopped |= outcome == DAY_UNDECIDED && !play_has_ended(play);
    trial->days_finished += outcome == DAY_WON;
    trial->is_over = outcome == DAY_LOST || play_has_ended(play);
}

static void count_if_cut_off(Balance *balance, const Trial *trial) {
    if (!trial->is_over && trial->days_finished < balance->days.count) {
        balance->runs_cut_off++;
        for (uint32_t i = trial->days_finished; i < balance->days.count; i++) {
            balance->days.items[i].runs_cut_off++;
        }
    }
}

static void begin_trial(Arena *arena, const BalanceDef *def, Trial *trial, uint64_t seed) {
    *trial = (Trial){.script.allocator = &arena->parent,
                     .random = {seed},
                     .workshop = find_workshop(&def->game->image)};
    if (qs_play_start(def->game, &(qs_PlayDef){.seed = seed, .allocator = arena->parent},
                      &trial->play) == QS_OK) {
        trial->runner = qs_runner_create(&(RunnerDef){.play = trial->play,
                                                      .without_undo = true,
                                                      .allocator = arena->parent,
                                                      .must_stop = def->stopper.must_stop,
                                                      .stop_context = def->stopper.context});
    }
    trial->is_over = !trial->runner;
}

static void end_trial(Arena *arena, Balance *balance, Trial *trial, uint64_t seed) {
    if (trial->days_won > balance->last_day_won ||
        (trial->days_won > 0 && trial->days_won == balance->last_day_won && !balance->replay)) {
        Slice script = {trial->script.bytes.items, trial->replay_length};
        balance->last_day_won = trial->days_won;
        balance->replay = script.length > 0 ? qs_copy_text(arena, script) : NULL;
        balance->replay_seed = seed;
    }
    qs_buffer_release(&trial->script);
    qs_runner_destroy(trial->runner);
    qs_play_destroy(trial->play);
}

// Fills in what follows from the counts.
static void work_out_survival(Balance *balance) {
    const int64_t whole = 1000000000; // finer than a Number, so that rounding doesn't add up
    int64_t share = whole;
    balance->typical_day_won = 0;
    for (uint32_t i = 0; i < balance->days.count; i++) {
        DayBalance *day = &balance->days.items[i];
        uint32_t decided = day->runs_won + day->runs_lost;
        share = decided > 0 ? share * day->runs_won / decided : share;
        day->survival =
            decided > 0 || share == 0 ? (share * QS_ONE + whole / 2) / whole : UNKNOWN_SHARE;
        if (survival_is_known(day) && day->survival >= QS_ONE / 2) {
            balance->typical_day_won = (int)i + 1;
        }
    }
}

static void report_progress(const BalanceDef *def, Balance *balance, int day) {
    if (def->progress) {
        work_out_survival(balance);
        Balance so_far = *balance;
        so_far.days.count = (uint32_t)day;
        def->progress(def->context, &so_far);
    }
}

static void play_side_by_side(Arena *arena, const BalanceDef *def, Balance *balance) {
    Trial trials[RUNS_AT_ONCE];
    uint32_t first_seed = balance->runs + 1;
    uint32_t count = MIN(RUNS_AT_ONCE, def->runs - balance->runs);
    balance->runs += count;
    for (uint32_t i = 0; i < count; i++) {
        begin_trial(arena, def, &trials[i], first_seed + i);
    }
    bool goes_on = true;
    for (int day = 1; goes_on && (uint32_t)day <= balance->days.count; day++) {
        goes_on = false;
        for (uint32_t i = 0; i < count && !balance->was_stopped; i++) {
            if (!trials[i].is_over) {
                play_and_count(arena, def, balance, &trials[i], day);
            }
            goes_on |= !trials[i].is_over;
        }
        goes_on &= !balance->was_stopped;
        if (goes_on) {
            report_progress(def, balance, day);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        count_if_cut_off(balance, &trials[i]);
        end_trial(arena, balance, &trials[i], first_seed + i);
    }
}

// Lists the days that may be played, and looks further for one that is impossible.
static void bound_days(Arena *arena, const BalanceDef *def, Balance *balance) {
    const Image *image = &def->game->image;
    const WorkshopInfo *info = &image->info.workshop;
    Shop shop;
    qs_shop_init(image, &shop);
    const Fine *values = shop.day.values;
    Arena scratch;
    qs_arena_init(&scratch, arena->allocator);
    for (int day = 1;
         day <= (info->last_day ? (int)MIN(info->last_day, DAYS_BOUNDED) : DAYS_BOUNDED) &&
         (day <= def->most_days || !balance->first_impossible_day);
         day++) {
        if (is_told_to_stop(def->stopper)) {
            balance->was_stopped = true;
            break;
        }
        DayBalance row = {qs_customer_count(values), fine_to_number(values[DAY_PATIENCE]),
                          fine_to_number(values[DAY_ORDER_PATIENCE]),
                          fine_to_number(values[DAY_GAP]),
                          .time = seconds_in(qs_day_length(values)) + info->jitter};
        row.least_work = qs_least_work(&scratch, def->game, day, row.customers);
        Number first_wait = seconds_in(qs_both_patiences(values)) + info->jitter;
        bool is_first_too_slow =
            qs_least_work(&scratch, def->game, day, MIN(row.customers, 1)) > first_wait;
        if ((row.least_work > row.time || is_first_too_slow) && !balance->first_impossible_day &&
            qs_must_serve_all(&scratch, def->game, day)) {
            balance->first_impossible_day = day;
            balance->fails_at_once = row.least_work <= row.time;
        }
        if (day <= def->most_days) {
            ARENA_PUSH(arena, balance->days, row);
        }
        qs_advance_day(image, &shop.day);
        qs_arena_reset(&scratch);
    }
}

// No day is shown that comes after the story's end. An endless run is shown up to the first day
// that nobody won, or a near one that is impossible.
static uint32_t count_days_to_show(const Image *image, const Balance *balance) {
    enum { NEAR_DAYS = 20 };
    uint32_t known = 0;
    uint32_t won = 0;
    for (uint32_t i = 0; i < balance->days.count; i++) {
        known = balance->days.items[i].survival != UNKNOWN_SHARE ? i + 1 : known;
        won = balance->days.items[i].runs_won > 0 ? i + 1 : won;
    }
    uint32_t most = balance->was_stopped ? balance->days.count : known;
    uint32_t impossible = (uint32_t)balance->first_impossible_day;
    uint32_t shown = MAX(won + 1, impossible <= won + NEAR_DAYS ? impossible : 0);
    return image->info.workshop.last_day ? most : MIN(most, shown);
}

Balance qs_balance(Arena *arena, const BalanceDef *def) {
    const Image *image = &def->game->image;
    Balance balance = {0};
    if (!image->info.workshop.has_days || find_workshop(image) == NONE) {
        balance.problem =
            image->info.workshop.has_days ? "no level has worktops" : "the game has no 'Days'";
        return balance;
    }
    bound_days(arena, def, &balance);
    while (balance.runs < def->runs && !balance.was_stopped) {
        play_side_by_side(arena, def, &balance);
    }
    work_out_survival(&balance);
    balance.days.count = count_days_to_show(image, &balance);
    return balance;
}
