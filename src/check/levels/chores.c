// The moves in a workshop: the bot wins the day, the day is lost, the bot makes an item that a
// trigger mentions, and an upgrade is bought.
#include "check/levels/levels.h"

#include "play/workshop/bot.h"
#include "runtime/story/story.h"
#include "runtime/workshop/workshop.h"

bool qs_has_customers(const qs_Play *play) {
    const Shop *shop = &play->state.shop;
    for (uint32_t i = 0; i < shop->customers.count; i++) {
        if (world_find(current_world(play), shop->customers.items[i].id) != NONE) {
            return true;
        }
    }
    return shop->day.level != NONE && shop->day.level == current_level(play);
}

static void add_chore(LevelSpace *levels, ErrandList *errands, ErrandKind kind, const char *lines,
                      uint32_t item) {
    uint32_t subject = (uint32_t)qs_hash_bytes(hash_add(kind, item), slice_of(lines));
    ARENA_PUSH(&levels->scratch, *errands, (Errand){kind, lines, subject, item});
}

// Putting the item where a trigger may notice it, or in the bin to make another.
static void list_deliveries(LevelSpace *levels, const qs_Play *play, ErrandList *errands) {
    for (uint32_t slot = NONE; (slot = next_worktop(play, slot)) != NONE;) {
        uint32_t type = worktop_type(play->image, current_world(play), slot);
        if (parts_in(&levels->survey, current_world(play), slot) & PART_FILLED ||
            play->image->worktops[type].role == ROLE_BIN) {
            const char *filter =
                qs_filter_for(&levels->scratch, play->image, current_world(play), slot);
            add_chore(levels, errands, ERRAND_SCRIPT, qs_format(&levels->scratch, "put %s", filter),
                      NONE);
        }
    }
}

static void take_as_run(LevelSpace *levels, uint32_t trigger) {
    if (trigger != NONE) {
        bit_set(levels->space.checker->evidence.seen[CONTENT_TRIGGER], trigger);
    }
}

// Where an order sets something off, there is a day with it and a day without.
static void list_days(LevelSpace *levels, qs_Play *play, ErrandList *errands) {
    bool orders_matter = false;
    add_chore(levels, errands, ERRAND_WIN_DAY, "", ANY_ORDER);
    for (uint32_t i = 0; i < play->image->count.offers; i++) {
        uint32_t trigger = play->image->offers[i].hook.trigger;
        if (trigger == NONE || !qs_is_on_offer_today(play, i)) {
            continue;
        }
        if (bit_test(levels->survey.is_idle, trigger)) {
            take_as_run(levels, trigger);
        } else {
            add_chore(levels, errands, ERRAND_WIN_DAY, "", i);
            orders_matter = true;
        }
    }
    if (orders_matter) {
        add_chore(levels, errands, ERRAND_WIN_DAY, "", PLAIN_ORDER);
    }
}

// Those that only save time are the bot's to buy.
static void list_purchases(LevelSpace *levels, qs_Play *play, ErrandList *errands) {
    const Image *image = play->image;
    for (uint32_t i = 0; i < image->count.upgrades; i++) {
        const Hook *hook = &image->upgrades[i].hook;
        if (!levels->survey.usage.purchases_matter) {
            take_as_run(levels, guard_holds(play, &hook->guard, NULL) ? hook->trigger : NONE);
        } else if (!qs_why_not_buy(play, i)) {
            add_chore(levels, errands, ERRAND_COMMANDS,
                      qs_format(&levels->scratch, "buy %s", image_name(image, NAME_UPGRADE, i)),
                      NONE);
        }
    }
}

static void note_if_unseen(const LevelSpace *levels, uint32_t trigger, uint32_t item,
                           uint64_t *wanted) {
    if (trigger != NONE &&
        !bit_test(levels->space.checker->evidence.seen[CONTENT_TRIGGER], trigger)) {
        bit_set(wanted, item);
    }
}

// An item that only idle triggers mention is made until they have been seen to run.
static void list_crafts(LevelSpace *levels, bool may_open, ErrandList *errands) {
    const Image *image = levels->play->image;
    uint64_t *wanted = new_bits(&levels->scratch, image->count.craft_items);
    for (uint32_t i = 0; i < image->count.triggers; i++) {
        take_as_run(levels, bit_test(levels->survey.tends_fuel, i) ? i : NONE);
    }
    for (uint32_t i = 0; i < image->count.conditions; i++) {
        const Condition *condition = &image->conditions[i];
        if (condition->kind == ON_CRAFT || condition->kind == ON_TAKE) {
            note_if_unseen(levels, condition->trigger, condition->subject, wanted);
        }
    }
    for (const Recipe *recipe = image->recipes; recipe < image->recipes + image->count.recipes;
         recipe++) {
        if (recipe->outputs.count > 0) {
            note_if_unseen(levels, recipe->hook.trigger, *craft_list(image, recipe->outputs),
                           wanted);
        }
    }
    for (uint32_t item = 0; item < image->count.craft_items; item++) {
        if (bit_test(levels->survey.craft_items, item) || bit_test(wanted, item)) {
            add_chore(levels, errands, ERRAND_CRAFT, "", item);
            if (may_open) {
                add_chore(levels, errands, ERRAND_CRAFT, "open", item);
            }
        }
    }
}

bool qs_list_chores(LevelSpace *levels, qs_Play *play, ErrandList *errands) {
    const Image *image = play->image;
    const Thing *carried = qs_carried(play, 0);
    bool has_delivery = carried && bit_test(levels->survey.craft_items, carried->item);
    bool is_busy = qs_has_customers(play);
    if (next_worktop(play, NONE) == NONE && !is_busy) {
        return true;
    }
    bool may_open = !qs_why_not_open(play);
    if (may_open || is_busy) {
        list_days(levels, play, errands);
        add_chore(levels, errands, ERRAND_LOSE_DAY, may_open ? "open" : "", NONE);
    }
    list_crafts(levels, may_open, errands);
    list_purchases(levels, play, errands);
    if (has_delivery) {
        list_deliveries(levels, play, errands);
    }
    qs_observe_errors(levels->space.checker, play, NULL);
    return has_delivery || !is_busy || !image->info.workshop.has_days;
}

static BotResult win_day(LevelSpace *levels, uint32_t taste, Buffer *script) {
    Evidence *evidence = &levels->space.checker->evidence;
    int day = qs_day_number(levels->play);
    BotResult result = levels->survey.usage.purchases_matter || worktops_run(levels->play)
                           ? BOT_DONE
                           : qs_bot_buy_upgrades(levels->runner, script);
    levels->dice.taste = taste;
    result = result == BOT_DONE ? qs_bot_play_day(levels->runner, script) : result;
    levels->dice.taste = ANY_ORDER;
    if (result == BOT_FAILED) {
        evidence->lost_day = MAX(evidence->lost_day, MAX(day, 1));
    }
    return result;
}

// Forced rolls queue up, so all of the bot's can stand before its first command.
bool qs_run_bot(LevelSpace *levels, const Errand *errand) {
    Buffer script = {.allocator = &levels->scratch.allocator};
    uint32_t rolls = levels->dice.used;
    BotResult result = BOT_INTERRUPTED;
    if (time_can_pass(levels->play)) {
        result = errand->kind == ERRAND_WIN_DAY
                     ? win_day(levels, errand->item, &script)
                     : qs_bot_craft(levels->runner, errand->item, &script);
    }
    qs_append_rolls(&levels->dice, rolls, &levels->transcript);
    qs_append(&levels->transcript, buffer_slice(&script));
    return (result != BOT_FAILED || levels->errors.count > 0) && levels->transcript.bytes.count > 0;
}
