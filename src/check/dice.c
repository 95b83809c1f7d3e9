#include "check/observe.h"

#include "runtime/story/story.h"
#include "runtime/workshop/workshop.h"

bool qs_is_on_offer_today(qs_Play *play, uint32_t index) {
    const Offer *offer = &play->image->offers[index];
    return offer->from_day <= (uint32_t)qs_day_number(play) &&
           guard_holds(play, &offer->hook.guard, NULL);
}

// Gives its number among those on offer, from 1.
static int64_t pick_order(Dice *dice, int64_t count) {
    qs_Play *play = dice->play;
    int64_t turn = 1 + (play->state.shop.arrivals.count + qs_day_number(play)) % count;
    int64_t plain = 0;
    for (uint32_t i = 0, number = 0; i < play->image->count.offers; i++) {
        if (!qs_is_on_offer_today(play, i)) {
            continue;
        }
        number++;
        if (dice->taste == i) {
            dice->taste = ANY_ORDER;
            return number;
        }
        plain = play->image->offers[i].hook.trigger == NONE && plain < turn ? number : plain;
    }
    return dice->taste == PLAIN_ORDER && plain > 0 ? plain : turn;
}

static int64_t roll(void *context, int64_t low, int64_t high) {
    Dice *dice = context;
    if (dice->used == dice->rolls.count) {
        const Step *step = &dice->play->step;
        Die die = {low, high,
                   dice->is_idle && step->call_depth > 0 && bit_test(dice->is_idle, step->running)};
        // Only a customer's order is rolled outside a trigger. Those aren't all searched.
        bool is_order = step->call_depth == 0 && dice->play->state.shop.day.level != NONE;
        if (dice->random) {
            die.value += (int64_t)random_below(dice->random, (uint64_t)(high - low) + 1);
        } else if (is_order) {
            die.value = pick_order(dice, high);
        }
        die.high = is_order || dice->random || die.is_idle ? die.value : high;
        CHECK_PUSH(dice->checker, dice->rolls, die);
    }
    return dice->rolls.items[dice->used++].value;
}

void qs_attach_dice(Dice *dice, qs_Play *play) {
    dice->play = play;
    dice->taste = ANY_ORDER;
    play->oracle = (Oracle){roll, dice};
}

bool qs_next_outcome(Dice *dice) {
    dice->rolls.count = dice->used;
    dice->used = 0;
    for (; dice->rolls.count > 0; dice->rolls.count--) {
        Die *last = &dice->rolls.items[dice->rolls.count - 1];
        if (last->value < last->high) {
            last->value++;
            return true;
        }
    }
    return false;
}

static void append_roll(Buffer *lines, const Die *die) {
    qs_append_format(lines, "roll %lld\n", (long long)die->value);
}

void qs_append_rolls(const Dice *dice, uint32_t first, Buffer *lines) {
    for (uint32_t i = first; i < dice->used; i++) {
        append_roll(lines, &dice->rolls.items[i]);
    }
}

Turn qs_with_rolls(const Dice *dice, Turn turn) {
    Buffer lines = {.allocator = &dice->checker->arena.allocator};
    for (uint32_t i = 0; i < dice->used; i++) {
        if (turn.kind != TURN_START || !dice->rolls.items[i].is_idle) {
            append_roll(&lines, &dice->rolls.items[i]);
        }
    }
    turn.before = lines.bytes.count > 0 ? qs_buffer_text(&lines) : NULL;
    return turn;
}
