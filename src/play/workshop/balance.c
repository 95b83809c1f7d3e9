#include "play/workshop/balance.h"

#include "runtime/inspect.h"
#include "runtime/intervene.h"
#include "runtime/step.h"
#include "runtime/story/story.h"
#include "runtime/workshop/workshop.h"

enum { MOST_WANDERINGS = 300, MOST_INTERRUPTIONS = 200, DAYS_BOUNDED = 1000 };

typedef struct Trial {
    qs_Play *play;
    Runner *runner;
    Buffer script;
    Random random;
    uint32_t workshop; // its level
    bool was_forced;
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

// Where the game's own results would put the player.
static Destination find_way_in(const Image *image, uint32_t level) {
    uint32_t location = image->levels[level].location;
    for (uint32_t i = 0; i < image->count.options + image->count.results; i++) {
        Destination way = i < image->count.options
                              ? image->options[i].result.destination
                              : image->results[i - image->count.options].destination;
        if (way.kind == GO_LOCATION && way.index == location) {
            return way;
        }
    }
    return (Destination){GO_LOCATION, location, NONE};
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
        trial->was_forced = true;
        qs_dismiss_choice(play);
        qs_go(play, find_way_in(play->image, trial->workshop));
        qs_step_end(play);
        wander(trial);
    }
}

static BotResult play_on(Trial *trial) {
    qs_Play *play = trial->play;
    get_to_work(trial);
    if (!is_in_workshop(trial)) {
        return BOT_FAILED;
    }
    BotResult shopping =
        worktops_run(play) ? BOT_DONE : qs_bot_buy_upgrades(trial->runner, &trial->script);
    if (shopping != BOT_DONE) {
        return shopping;
    }
    if (!worktops_run(play) && qs_why_not_open(play) && qs_step_begin(play) == QS_OK) {
        trial->was_forced = true;
        qs_open_shop(play);
        qs_step_end(play);
        return BOT_INTERRUPTED;
    }
    return qs_bot_play_day(trial->runner, &trial->script);
}

static bool win_day(Trial *trial, int day) {
    BotResult result = BOT_INTERRUPTED;
    for (int i = 0;
         i < MOST_INTERRUPTIONS && result == BOT_INTERRUPTED && qs_day_number(trial->play) == day;
         i++) {
        result = play_on(trial);
    }
    return qs_day_number(trial->play) > day;
}

static void note_if_stopped(const BalanceDef *def, Balance *balance, int day) {
    balance->was_stopped = is_told_to_stop(def->stopper);
    for (uint32_t i = (uint32_t)day - 1; i < balance->days.count; i++) {
        balance->days.items[i].is_cut_off = balance->was_stopped;
    }
}

static void play_run(Arena *arena, const BalanceDef *def, Balance *balance, uint64_t seed) {
    Trial trial = {.script.allocator = &arena->parent,
                   .random = {seed},
                   .workshop = find_workshop(&def->game->image)};
    if (qs_play_start(def->game, &(qs_PlayDef){.seed = seed, .allocator = arena->parent},
                      &trial.play) == QS_OK) {
        trial.runner = qs_runner_create(&(RunnerDef){.play = trial.play,
                                                     .without_undo = true,
                                                     .allocator = arena->parent,
                                                     .must_stop = def->stopper.must_stop,
                                                     .stop_context = def->stopper.context});
    }
    uint32_t won_bytes = 0;
    int day = 1;
    for (; trial.runner && (uint32_t)day <= balance->days.count && !play_has_ended(trial.play);
         day++) {
        DayBalance *sums = &balance->days.items[day - 1];
        uint64_t start = ticks_played(trial.play);
        sums->runs_played++;
        if (!win_day(&trial, day)) {
            note_if_stopped(def, balance, day);
            break;
        }
        sums->runs_won++;
        sums->time_taken += seconds_in(ticks_played(trial.play) - start);
        won_bytes = trial.script.bytes.count;
    }
    if (day - 1 > balance->last_day_won ||
        (day > 1 && day - 1 == balance->last_day_won && !balance->replay)) {
        balance->last_day_won = day - 1;
        balance->replay = trial.was_forced
                              ? NULL
                              : qs_copy_text(arena, (Slice){trial.script.bytes.items, won_bytes});
        balance->replay_seed = seed;
    }
    qs_buffer_release(&trial.script);
    qs_runner_destroy(trial.runner);
    qs_play_destroy(trial.play);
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

Balance qs_balance(Arena *arena, const BalanceDef *def) {
    const Image *image = &def->game->image;
    Balance balance = {0};
    if (!image->info.workshop.has_days || find_workshop(image) == NONE) {
        balance.problem =
            image->info.workshop.has_days ? "no level has worktops" : "the game has no 'Days'";
        return balance;
    }
    bound_days(arena, def, &balance);
    while (balance.runs < def->runs && !balance.was_stopped &&
           (!def->progress || def->progress(def->context, balance.runs))) {
        play_run(arena, def, &balance, ++balance.runs);
    }
    for (uint32_t i = 0; i < balance.days.count; i++) {
        balance.days.items[i].time_taken /= MAX(balance.days.items[i].runs_won, 1);
    }
    // An endless run is shown up to the first day that nobody won, or a near one that is
    // impossible.
    uint32_t shown = (uint32_t)MAX(balance.last_day_won + 1,
                                   balance.first_impossible_day <= balance.last_day_won + 20
                                       ? balance.first_impossible_day
                                       : 0);
    balance.days.count =
        image->info.workshop.last_day ? balance.days.count : MIN(balance.days.count, shown);
    return balance;
}
