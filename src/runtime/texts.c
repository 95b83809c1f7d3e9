// The texts that a play makes, and freeing those that it no longer holds.
//
// Between commands, only variables and objects' variables hold text values, so a sweep keeps what
// they hold and numbers it anew. The next sweep comes when as many bytes have been made as this one
// kept and looked through. So sweeping costs a constant for each byte made, and waste stays in
// proportion to the state.
#include "runtime/values.h"

enum { LEAST_BYTES_BETWEEN_SWEEPS = 4096, BYTES_OF_UPKEEP = 32 };

void qs_add_text(qs_Play *play, Slice text) {
    State *state = &play->state;
    char *copy = LIST_RESERVE(&play->allocator, state->texts, state->texts.count + 1)
                     ? qs_allocate(&play->allocator, text.length + 1)
                     : NULL;
    if (copy) {
        qs_copy_bytes(copy, text.data, text.length);
        state->texts.items[state->texts.count++] = copy;
        play->step.text_debt += (int64_t)text.length + BYTES_OF_UPKEEP;
    }
}

static Number first_made_value(const Image *image) {
    return FIRST_TEXT_VALUE + image_name_count(image, NAME_TEXT);
}

// Its index, or NONE. *key is where `texts_by_hash` has it, or has room for it.
static uint32_t find_made(const State *state, Slice text, uint64_t *key) {
    uint32_t index;
    *key = qs_hash_bytes(0, text);
    while ((index = index_map_get(&state->texts_by_hash, *key)) < state->texts.count &&
           !slice_equals(text, slice_of(state->texts.items[index]))) {
        ++*key;
    }
    return index;
}

Number qs_text_value(qs_Play *play, Slice text) {
    State *state = &play->state;
    uint32_t index = qs_image_find(play->image, NAME_TEXT, text);
    if (index != NONE) {
        return FIRST_TEXT_VALUE + index;
    }
    uint64_t key;
    index = find_made(state, text, &key);
    if (index == NONE) {
        index = state->texts.count;
        qs_add_text(play, text);
        qs_index_map_put(&state->texts_by_hash, &play->allocator, key, index);
    }
    return first_made_value(play->image) + index;
}

typedef struct Sweep {
    qs_Play *play;
    uint32_t count;    // of the texts before it
    uint32_t *numbers; // by old index: the new one, counted from 1; 0 for a text that isn't held
    bool renumbers;    // the second pass. The first only marks.
} Sweep;

static void visit(Sweep *sweep, Number *values, uint32_t count) {
    Number first = first_made_value(sweep->play->image);
    for (uint32_t i = 0; i < count; i++) {
        if (values[i] < first || values[i] >= first + sweep->count) {
            continue;
        }
        if (sweep->renumbers) {
            values[i] = first + sweep->numbers[values[i] - first] - 1;
        } else {
            sweep->numbers[values[i] - first] = 1;
        }
    }
    sweep->play->step.text_debt -= count;
}

static void visit_all(Sweep *sweep) {
    const Image *image = sweep->play->image;
    State *state = &sweep->play->state;
    visit(sweep, state->values, image->count.variables);
    for (uint32_t level = 0; level < image->count.levels; level++) {
        World *world = state->worlds.of_level[level];
        for (uint32_t field = FIELD_Y + 1; world && field < image->count.field_types; field++) {
            visit(sweep, world->fields[field], world->fields[field] ? world->slot_count : 0);
        }
    }
}

static void keep_marked(Sweep *sweep) {
    qs_Play *play = sweep->play;
    State *state = &play->state;
    state->texts.count = 0;
    qs_index_map_clear(&state->texts_by_hash);
    for (uint32_t i = 0; i < sweep->count; i++) {
        char *text = state->texts.items[i];
        if (sweep->numbers[i] == 0) {
            qs_release(&play->allocator, text, strlen(text) + 1);
            continue;
        }
        uint64_t key;
        find_made(state, slice_of(text), &key);
        qs_index_map_put(&state->texts_by_hash, &play->allocator, key, state->texts.count);
        state->texts.items[state->texts.count++] = text;
        sweep->numbers[i] = state->texts.count;
        play->step.text_debt -= (int64_t)strlen(text) + BYTES_OF_UPKEEP;
    }
}

void qs_sweep_texts(qs_Play *play) {
    uint32_t count = play->state.texts.count;
    // A search keeps text values outside the play, by their numbers.
    if (play->step.text_debt < LEAST_BYTES_BETWEEN_SWEEPS || count == 0 || play->output.muted ||
        play->out_of_memory) {
        return;
    }
    Sweep sweep = {play, count, qs_allocate(&play->allocator, count * sizeof(uint32_t)), false};
    if (!sweep.numbers) {
        return;
    }
    play->step.text_debt = 0;
    visit_all(&sweep);
    keep_marked(&sweep);
    sweep.renumbers = true;
    visit_all(&sweep);
    qs_release(&play->allocator, sweep.numbers, count * sizeof(uint32_t));
}
