// Turns plans into commands, and keeps an eye on the customers.
#include "play/workshop/bot.h"

#include "base/table.h"
#include "compiler/code/scanner.h"
#include "play/commands.h"
#include "play/workshop/fuel.h"
#include "play/workshop/search.h"
#include "runtime/workshop/inspect.h"
#include "runtime/world/inspect.h"
#include "runtime/world/players.h"

#include <setjmp.h>

enum {
    ORDERS_AT_ONCE = 3,
    IDLE_TICKS = 30,
    // Two walks for a step and one to the counter, each at most this many times across the room.
    WALKS_IN_HAND = 3,
    MOST_STEPS = 200000,
    MOST_RETURNS = 2, // to the same layout, before that counts as going round in circles
    SEARCH_ALLOWANCE = 3000000,
};

// The script's last `wait` line.
typedef struct WrittenWait {
    uint32_t start, end;
    uint64_t ticks;
} WrittenWait;

typedef struct Bot {
    Runner *runner;
    qs_Play *play;
    Buffer *script;
    Arena arena;
    Buffer line;
    Plan plan;
    uint32_t wanted;    // the item to hold; NONE to serve the day
    uint32_t last_sale; // it is done once the day has had so many; NONE for no such limit
    uint32_t level;
    int day;
    uint64_t margin; // in ticks: an order is taken when less patience than this is left
    uint64_t idle_ticks;
    WrittenWait wait;
    Table returns; // by the hash of a layout
    Deeds deeds;   // from the search; while there are any, they come before the plan
    int search_allowance;
    jmp_buf out_of_memory;
} Bot;

static bool is_free(const Bot *bot) {
    return !qs_is_cut_short(bot->runner, bot->level);
}

// A command that fails is written with `try` if it let time pass, and otherwise left out.
static bool command(Bot *bot, const char *format, ...) PRINTF_LIKE(2, 3);
static bool command(Bot *bot, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = qs_format_list(&bot->arena, format, arguments);
    va_end(arguments);
    Runner *runner = bot->runner;
    bot->line.bytes.count = 0;
    qs_append_format(&bot->line, "try %s", line);
    runner->failure = NULL;
    bool is_done =
        qs_runner_do(runner, qs_buffer_text(&bot->line)) != OUTCOME_FAILED && !runner->failure;
    if (bot->script && qs_runner_has_changed(runner)) {
        qs_append_format(bot->script, "%s%s\n", is_done ? "" : "try ", line);
    }
    return is_done;
}

// The class, with the place too if the level has another worktop that it would pick.
static const char *filter_for(Bot *bot, uint32_t station) {
    const Image *image = bot->play->image;
    const World *world = current_world(bot->play);
    const Station *meant = &bot->plan.stations.items[station];
    const char *name = worktop_name(image, meant->type);
    bool is_alone = qs_image_find(image, NAME_OBJECT, slice_of(name)) == NONE &&
                    qs_image_find(image, NAME_GROUP, slice_of(name)) == NONE;
    for (uint32_t slot = NONE; (slot = next_worktop(bot->play, slot)) != NONE;) {
        is_alone &= slot == meant->slot ||
                    !world_in_set(world, slot,
                                  image->classes[image->worktops[meant->type].class_index].set);
    }
    if (strpbrk(name, "\"\\{")) {
        name = "Worktop";
        is_alone = false;
    }
    name = qs_is_plain_word(slice_of(name)) ? name : qs_format(&bot->arena, "\"%s\"", name);
    NumberText x = qs_number_text(world_position(world, meant->slot).x);
    NumberText y = qs_number_text(world_position(world, meant->slot).y);
    return is_alone ? name : qs_format(&bot->arena, "%s,x=%s,y=%s", name, x.text, y.text);
}

static void survey(Bot *bot) {
    const World *world = current_world(bot->play);
    qs_survey(&bot->plan);
    bot->deeds.count = 0;
    uint32_t widest = 1;
    for (uint32_t i = 0; i < bot->plan.stations.count; i++) {
        widest =
            MAX(widest,
                steps_between(tile_of(world_position(world, bot->plan.stations.items[i].slot)),
                              tile_of(world_position(world, bot->plan.stations.items[0].slot))));
    }
    Number speed = MAX(world_number(world, world_find(world, FIRST_PLAYER_ID), FIELD_SPEED), 1);
    bot->margin =
        (uint64_t)((Number)WALKS_IN_HAND * (widest + 2) * TILE * TICKS_PER_SECOND / speed);
}

// Whether the listed stations are still the level's: triggers may add and remove worktops.
static bool is_survey_current(const Bot *bot) {
    const World *world = current_world(bot->play);
    for (uint32_t i = 0; i < bot->plan.stations.count; i++) {
        const Station *station = &bot->plan.stations.items[i];
        if (station->slot >= world_slot_count(world) ||
            !world_in_set(world, station->slot, SET_ALL) ||
            worktop_type(bot->play->image, world, station->slot) != station->type) {
            return false;
        }
    }
    return bot->plan.stations.count > 0;
}

static void plan_orders(Bot *bot) {
    uint32_t planned = 0;
    for (uint32_t i = 0; i < customers_present(bot->play) && planned < ORDERS_AT_ONCE; i++) {
        const Customer *customer = customer_at(bot->play, i);
        uint32_t counter =
            customer->is_taken ? qs_nearest_station(&bot->plan, ROLE_SELL, customer->item) : NONE;
        if (counter != NONE) {
            qs_plan_delivery(&bot->plan, customer->item, wanted_parts(bot->play->image, customer),
                             counter);
            planned++;
        }
    }
}

// Waits in a row are written as one.
static void idle(Bot *bot) {
    Buffer *script = bot->script;
    NumberText seconds = qs_number_text(seconds_in(IDLE_TICKS));
    if (script && script->bytes.count != bot->wait.end) {
        bot->wait = (WrittenWait){.start = script->bytes.count};
    }
    bot->idle_ticks += IDLE_TICKS;
    if (command(bot, "wait %s", seconds.text) && script) {
        seconds = qs_number_text(seconds_in(bot->wait.ticks += IDLE_TICKS));
        script->bytes.count = bot->wait.start;
        qs_append_format(script, "wait %s\n", seconds.text);
        bot->wait.end = script->bytes.count;
    }
}

static bool put_down(Bot *bot, uint32_t station) {
    return station != NONE && is_free(bot) && is_survey_current(bot) && qs_carried(bot->play, 0) &&
           command(bot, "put %s", filter_for(bot, station));
}

// Work stops in time for the next order, and whenever its recipe may have been paused.
static bool work(Bot *bot, uint32_t station, uint64_t spare_ticks) {
    const Station *at = &bot->plan.stations.items[station];
    const Recipe *recipe = &bot->play->image->recipes[at->recipe];
    const Holder *holder = qs_holder_of(bot->play, world_id(current_world(bot->play), at->slot));
    uint64_t needed = qs_craft_ticks(recipe, qs_worktop_speed(bot->play, at->type)) -
                      (holder ? holder->ticks_done : 0);
    if (needed <= spare_ticks && recipe->hook.written == 0) {
        return command(bot, "work %s", filter_for(bot, station));
    }
    NumberText seconds = qs_number_text(seconds_in(MAX(MIN(needed, spare_ticks), 1)));
    return command(bot, "work %s for %s", filter_for(bot, station), seconds.text);
}

static uint32_t next_to_take(const Bot *bot, const Station *station) {
    return station->count > 0 ? station->things[station->count - 1].item
                              : bot->play->image->worktops[station->type].gives;
}

static bool is_carrying(const Bot *bot, uint32_t item) {
    const Thing *carried = qs_carried(bot->play, 0);
    return carried && carried->item == item;
}

static bool find_room_for_step(Plan *plan) {
    const Station *from = &plan->stations.items[plan->step.from];
    if (plan->step.kind == STEP_CLEAR) {
        plan->step.to = qs_find_room(plan, from->things[from->count - 1], plan->step.from);
    }
    return plan->step.kind != STEP_CLEAR || plan->step.to != NONE;
}

static bool take_step(Bot *bot, uint64_t spare_ticks) {
    BotStep step = bot->plan.step;
    const Station *from = &bot->plan.stations.items[step.from];
    if (step.kind == STEP_WORK) {
        return work(bot, step.from, spare_ticks);
    }
    // By the time the player is there, a craft may have turned it into something else.
    uint32_t meant = next_to_take(bot, from);
    return command(bot, "take %s", filter_for(bot, step.from)) &&
           (step.to == NONE || !is_carrying(bot, meant) || put_down(bot, step.to));
}

static bool is_possible(Bot *bot, Deed deed) {
    const Station *at = &bot->plan.stations.items[deed.station];
    switch (deed.kind) {
    case DEED_TAKE:
        return !qs_carried(bot->play, 0) && next_to_take(bot, at) == deed.subject;
    case DEED_PUT:
        return is_carrying(bot, deed.subject) && !qs_why_not_put(bot->play, 0, at->slot);
    default:
        return at->recipe == deed.subject && qs_may_run(&bot->plan, at, deed.subject);
    }
}

// A craft stays on the list until it is seen to be over.
static bool do_deed(Bot *bot, uint64_t spare_ticks) {
    Deed deed = bot->deeds.items[--bot->deeds.count];
    if (!is_possible(bot, deed)) {
        bool is_over = deed.kind == DEED_CRAFT &&
                       bot->plan.stations.items[deed.station].recipe != deed.subject;
        bot->deeds.count = is_over ? bot->deeds.count : 0;
        return true;
    }
    bot->deeds.count += deed.kind == DEED_CRAFT;
    if (deed.kind == DEED_CRAFT) {
        work(bot, deed.station, spare_ticks);
    } else {
        command(bot, "%s %s", deed.kind == DEED_TAKE ? "take" : "put",
                filter_for(bot, deed.station));
    }
    return true;
}

// For what is wanted first. False if it finds nothing.
static bool search(Bot *bot) {
    const Customer *first = customers_present(bot->play) > 0 ? customer_at(bot->play, 0) : NULL;
    bool is_serving = bot->wanted == NONE;
    if (bot->search_allowance > 0 && (!is_serving || (first && first->is_taken))) {
        uint32_t item = is_serving ? first->item : bot->wanted;
        Range parts = is_serving ? wanted_parts(bot->play->image, first) : (Range){0};
        Plan *plan = &bot->plan;
        Riddle riddle = {bot->play->image,
                         &plan->routes,
                         plan->stations.items,
                         plan->stations.count,
                         item,
                         parts,
                         .plan = plan,
                         .stopper = plan->stopper};
        qs_search_deeds(&bot->arena, &riddle, &bot->search_allowance, &bot->deeds);
    }
    return bot->deeds.count > 0;
}

static bool goes_in_circles(Bot *bot) {
    const Stockpile *stockpile = &bot->plan.stockpile;
    uint64_t hash = hash_add(hash_add(customers_served(bot->play), (uint64_t)stockpile->stalls),
                             (uint64_t)stockpile->loads_left);
    for (uint32_t i = 0; i < bot->plan.stations.count; i++) {
        const Station *station = &bot->plan.stations.items[i];
        hash = qs_hash_bytes(hash_add(hash, i), (Slice){(const char *)station->things,
                                                        station->count * sizeof(Thing)});
    }
    uint32_t *returns = qs_table_slot(&bot->returns, &bot->arena, KEY_OF(hash));
    return ++*returns >= MOST_RETURNS; // from NONE, it wraps to 0
}

static bool empty_hands(Bot *bot) {
    Thing thing = *qs_carried(bot->play, 0);
    return put_down(bot, qs_buyer_of(bot->play, thing) != NONE
                             ? qs_nearest_station(&bot->plan, ROLE_SELL, thing.item)
                             : qs_find_room(&bot->plan, thing, NONE));
}

// An order is left waiting while there is other work, since taking it starts its second patience.
static bool act(Bot *bot) {
    Plan *plan = &bot->plan;
    if (qs_controlled_slot(current_world(bot->play), 0) == NONE) {
        return false;
    }
    if (!is_survey_current(bot)) {
        survey(bot);
    }
    qs_begin_plan(plan);
    if (qs_carried(bot->play, 0) && bot->deeds.count == 0 && empty_hands(bot)) {
        return true;
    }
    if (!is_free(bot) || !is_survey_current(bot)) {
        return false;
    }
    qs_begin_plan(plan);
    if (bot->wanted == NONE) {
        plan_orders(bot);
    } else {
        qs_plan_delivery(plan, bot->wanted, (Range){0}, NONE);
    }
    uint32_t next = worktops_run(bot->play) ? qs_next_to_order(bot->play) : NONE;
    uint64_t patience = next == NONE ? fine_to_ticks(day_values(bot->play)[DAY_PATIENCE])
                                     : customer_at(bot->play, next)->ticks_left;
    uint32_t counter = qs_nearest_station(plan, ROLE_ORDER, NONE);
    uint32_t taken = 0;
    for (uint32_t i = 0; i < customers_present(bot->play); i++) {
        taken += customer_at(bot->play, i)->is_taken;
    }
    bool has_time_for_more = plan->step.kind == STEP_NONE && bot->deeds.count == 0 &&
                             bot->wanted == NONE && taken < ORDERS_AT_ONCE - 1;
    if (next != NONE && counter != NONE && (patience <= bot->margin || has_time_for_more)) {
        return command(bot, "work %s", filter_for(bot, counter));
    }
    uint64_t spare_ticks = patience > bot->margin ? patience - bot->margin : IDLE_TICKS;
    if (bot->deeds.count > 0) {
        return do_deed(bot, spare_ticks);
    }
    if (plan->step.kind != STEP_NONE) {
        bool is_stuck = qs_carried(bot->play, 0) || !find_room_for_step(plan);
        if ((is_stuck || (plan->step.kind != STEP_WORK && goes_in_circles(bot))) && search(bot)) {
            return true;
        }
        return !is_stuck && take_step(bot, spare_ticks);
    }
    if (taken == 0 && bot->wanted == NONE && counter != NONE && customers_to_come(bot->play) > 0) {
        return command(bot, "work %s", filter_for(bot, counter));
    }
    return false;
}

static bool is_done(const Bot *bot) {
    if (bot->wanted != NONE) {
        return is_carrying(bot, bot->wanted);
    }
    if (customers_served(bot->play) >= bot->last_sale) {
        return true;
    }
    return bot->play->image->info.workshop.has_days ? qs_day_number(bot->play) > bot->day
                                                    : customers_present(bot->play) == 0;
}

static BotResult see_through(Bot *bot) {
    qs_Play *play = bot->play;
    if (bot->wanted == NONE && !worktops_run(play) && !command(bot, "open")) {
        return BOT_FAILED;
    }
    bool was_running = worktops_run(play);
    for (int steps = 0; !is_done(bot); steps++) {
        if (worktops_run(play) != was_running || qs_patience_has_run_out(play) ||
            play->out_of_memory || is_told_to_stop(bot->plan.stopper)) {
            return BOT_FAILED;
        }
        if (!is_free(bot)) {
            return BOT_INTERRUPTED;
        }
        if (steps == MOST_STEPS ||
            bot->idle_ticks > (uint64_t)MAX_COMMAND_SECONDS * TICKS_PER_SECOND) {
            return BOT_FAILED;
        }
        if (act(bot)) {
            bot->idle_ticks = 0;
        } else if (is_free(bot) && !is_done(bot)) {
            bool has_control = qs_controlled_slot(current_world(play), 0) != NONE;
            if (has_control && !bot->plan.is_waiting && bot->wanted != NONE) {
                return BOT_FAILED;
            }
            // What is possible may have changed, as when a door opens or a recipe is unlocked.
            if (has_control &&
                (!bot->plan.is_waiting || bot->idle_ticks % (8 * IDLE_TICKS) == 7 * IDLE_TICKS)) {
                survey(bot);
            }
            idle(bot);
        }
    }
    return BOT_DONE;
}

static _Noreturn void give_up(void *context) {
    longjmp(((Bot *)context)->out_of_memory, 1);
}

static BotResult try_to_see_through(Bot *bot) {
    if (setjmp(bot->out_of_memory)) {
        return BOT_FAILED;
    }
    return see_through(bot);
}

static BotResult run_bot(Runner *runner, uint32_t wanted, uint32_t last_sale, Buffer *script) {
    qs_Play *play = runner->play;
    Bot bot = {runner,
               play,
               script,
               .plan = {.play = play, .arena = &bot.arena, .stopper = stopper_of(runner)},
               .wanted = wanted,
               .last_sale = last_sale,
               .level = current_level(play),
               .day = qs_day_number(play),
               .search_allowance = SEARCH_ALLOWANCE};
    if (!time_can_pass(play) || next_worktop(play, NONE) == NONE) {
        return BOT_FAILED;
    }
    qs_arena_init(&bot.arena, runner->def.allocator);
    bot.arena.on_failure = give_up;
    bot.arena.failure_context = &bot;
    bot.line.allocator = &bot.arena.allocator;
    BotResult result = try_to_see_through(&bot);
    qs_play_destroy(bot.plan.trial);
    qs_arena_release(&bot.arena);
    return result;
}

BotResult qs_bot_play_day(Runner *runner, Buffer *script) {
    return run_bot(runner, NONE, NONE, script);
}

BotResult qs_bot_serve_one(Runner *runner, Buffer *script) {
    return worktops_run(runner->play)
               ? run_bot(runner, NONE, customers_served(runner->play) + 1, script)
               : BOT_FAILED;
}

BotResult qs_bot_craft(Runner *runner, uint32_t item, Buffer *script) {
    return run_bot(runner, item, NONE, script);
}

BotResult qs_bot_buy_upgrades(Runner *runner, Buffer *script) {
    qs_Play *play = runner->play;
    const Upgrade *upgrades = play->image->upgrades;
    for (uint32_t level = current_level(play); !qs_is_cut_short(runner, level);) {
        uint32_t best = NONE;
        for (uint32_t i = 0; i < play->image->count.upgrades; i++) {
            best = (best == NONE || upgrades[i].price < upgrades[best].price) &&
                           !qs_why_not_buy(play, i)
                       ? i
                       : best;
        }
        if (best == NONE) {
            return BOT_DONE;
        }
        const char *name = image_name(play->image, NAME_UPGRADE, best);
        if (script) {
            qs_append_format(script, "buy %s\n", name);
        }
        if (qs_runner_do(runner, qs_format(&runner->arena, "buy %s", name)) == OUTCOME_FAILED) {
            return BOT_FAILED;
        }
    }
    return BOT_INTERRUPTED;
}
