// The moves in a workshop: the bot wins the day, the day is lost, the bot makes an item that a
// trigger mentions, and an upgrade is bought.
#include "check/levels/levels.h"

#include "play/workshop/bot.h"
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

// Putting the item where a trigger may notice it.
static void list_deliveries(LevelSpace *levels, const qs_Play *play, ErrandList *errands) {
    for (uint32_t slot = NONE; (slot = next_worktop(play, slot)) != NONE;) {
        if (parts_in(&levels->survey, current_world(play), slot) & PART_FILLED) {
            const char *filter =
                qs_filter_for(&levels->scratch, play->image, current_world(play), slot);
            add_chore(levels, errands, ERRAND_SCRIPT, qs_format(&levels->scratch, "put %s", filter),
                      NONE);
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
        add_chore(levels, errands, ERRAND_WIN_DAY, "", NONE);
        add_chore(levels, errands, ERRAND_LOSE_DAY, may_open ? "open" : "", NONE);
    }
    for (uint32_t item = 0; item < image->count.craft_items; item++) {
        if (bit_test(levels->survey.craft_items, item)) {
            add_chore(levels, errands, ERRAND_CRAFT, "", item);
            if (may_open) {
                add_chore(levels, errands, ERRAND_CRAFT, "open", item);
            }
        }
    }
    for (uint32_t i = 0; i < image->count.upgrades; i++) {
        if (!qs_why_not_buy(play, i)) {
            add_chore(levels, errands, ERRAND_COMMANDS,
                      qs_format(&levels->scratch, "buy %s", image_name(image, NAME_UPGRADE, i)),
                      NONE);
        }
    }
    if (has_delivery) {
        list_deliveries(levels, play, errands);
    }
    qs_observe_errors(levels->space.checker, play, NULL);
    return has_delivery || !is_busy || !image->info.workshop.has_days;
}

// Forced rolls queue up, so all of the bot's can stand before its first command.
bool qs_run_bot(LevelSpace *levels, const Errand *errand) {
    Buffer script = {.allocator = &levels->scratch.allocator};
    uint32_t rolls = levels->dice.used;
    BotResult result = BOT_INTERRUPTED;
    if (time_can_pass(levels->play)) {
        result = errand->kind == ERRAND_WIN_DAY
                     ? qs_bot_play_day(levels->runner, &script)
                     : qs_bot_craft(levels->runner, errand->item, &script);
    }
    qs_append_rolls(&levels->dice, rolls, &levels->transcript);
    qs_append(&levels->transcript, buffer_slice(&script));
    return (result != BOT_FAILED || levels->errors.count > 0) && levels->transcript.bytes.count > 0;
}
