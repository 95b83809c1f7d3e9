#include "runtime/values.h"

void qs_enqueue(qs_Play *play, Happening happening) {
    Step *step = &play->step;
    if (++step->happening_count > MAX_EVENTS_AT_ONCE) {
        step->blocks_left = -1;
    }
    LIST_PUSH(&play->allocator, step->queue, happening);
}

void qs_touch_everything(qs_Play *play) {
    for (uint32_t channel = 0; channel + 1 < play->image->count.watch_starts; channel++) {
        touch(play, channel);
    }
}

void qs_forget_changes(qs_Play *play) {
    Step *step = &play->step;
    step->queue.count = step->queue_head = step->left_behind = step->changed.count = 0;
    play->script_scratch.quiet_until = 0;
    step->travel.kind = GO_NOWHERE;
    memset(step->is_changed, 0, words_for(play->image->info.channels.count) * sizeof(uint64_t));
    play->world_scratch.moves.count = 0;
    forget_dead_ends(&play->world_scratch);
}

void qs_set_fact(qs_Play *play, uint32_t fact, bool held) {
    tell_spy(play, (SpyNotice){NOTICE_SET_FACT, .index = fact, .amount = held});
    if (has_fact(play, fact) == held) {
        return;
    }
    const Image *image = play->image;
    bit_put(play->state.facts, fact, held);
    if (image->count.triggers == 0) {
        return;
    }
    touch(play, image->info.channels.facts + fact);
    if (image->facts[fact].kind == FACT_CHECKPOINT) {
        touch(play, image->info.channels.percent);
    } else if (image->facts[fact].kind == FACT_ITEM && held) {
        announce(play, ON_GAIN, image->facts[fact].index, 0, 0);
    }
}

int qs_percent(const qs_Play *play) {
    const Image *image = play->image;
    uint64_t marks = 0;
    for (uint32_t i = 0; i < image->count.checkpoints; i++) {
        marks += has_fact(play, image->checkpoints[i].fact) ? image->checkpoints[i].marks : 0;
    }
    uint64_t full = image->info.story.marks_for_full_progress;
    return full == 0 ? 0 : (int)MIN((200 * marks + full) / (2 * full), 100);
}

int64_t qs_roll(qs_Play *play, int64_t low, int64_t high) {
    State *state = &play->state;
    if (state->rolls.count > 0) {
        Number forced = state->rolls.items[0];
        memmove(state->rolls.items, state->rolls.items + 1, --state->rolls.count * sizeof(Number));
        return number_clamp(forced / QS_ONE, low, high);
    }
    uint64_t count = (uint64_t)(high - low) + 1;
    if (play->step.only_looking) {
        return low +
               (int64_t)(hash_add(state->random.state + state->time, ++play->step.look_rolls) %
                         count);
    }
    return play->oracle.roll ? play->oracle.roll(play->oracle.context, low, high)
                             : low + (int64_t)random_below(&state->random, count);
}

qs_Value qs_public_value(const qs_Play *play, Number value) {
    if (!value_is_text(value)) {
        return (qs_Value){.number = value};
    }
    uint32_t index = (uint32_t)(value - FIRST_TEXT_VALUE);
    uint32_t spelt_out = image_name_count(play->image, NAME_TEXT);
    if (index < spelt_out) {
        return (qs_Value){.text = image_name(play->image, NAME_TEXT, index)};
    }
    index -= spelt_out;
    return (qs_Value){.text =
                          index < play->state.texts.count ? play->state.texts.items[index] : ""};
}

Number qs_inner_value(qs_Play *play, qs_Value value) {
    return value.text ? qs_text_value(play, slice_of(value.text))
                      : number_clamp(value.number, -NUMBER_MAX, NUMBER_MAX);
}
