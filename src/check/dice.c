#include "check/observe.h"

#include "runtime/workshop/workshop.h"

static int64_t roll(void *context, int64_t low, int64_t high) {
    Dice *dice = context;
    if (dice->used == dice->rolls.count) {
        const Step *step = &dice->play->step;
        Die die = {low, high,
                   dice->is_idle && step->call_depth > 0 && bit_test(dice->is_idle, step->running)};
        // What customers order isn't searched: they take turns through what is on offer.
        bool is_order = step->call_depth == 0 && !dice->random;
        if (is_order) {
            const qs_Play *play = dice->play;
            die.value += (play->state.shop.arrivals.count + qs_day_number(play)) % (high - low + 1);
        } else if (dice->random) {
            die.value += (int64_t)random_below(dice->random, (uint64_t)(high - low) + 1);
        }
        die.high = is_order || dice->random || die.is_idle ? die.value : high;
        CHECK_PUSH(dice->checker, dice->rolls, die);
    }
    return dice->rolls.items[dice->used++].value;
}

void qs_attach_dice(Dice *dice, qs_Play *play) {
    dice->play = play;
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
