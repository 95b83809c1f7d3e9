// The plain search of a game without levels: its states packed into bits, and the runtime's own
// step function. A key holds the place, the choice, the previous location, whether it is doomed,
// the facts, the variables and then the triggers' part, each in as few bits as the game needs.
#include "check/observe.h"

#include "base/table.h"
#include "check/usage.h"

// A variable that is read. It is packed as its distance from `low`.
typedef struct Packed {
    uint32_t index;
    uint32_t bits;
    Number low;
} Packed;

typedef struct StorySpace {
    Space space;
    Usage usage;
    qs_Play *play;
    qs_Play *blank;
    Dice dice;
    TurnList turns;
    bool is_unpacked; // the play is in the state that is being expanded

    uint32_t place_bits; // a location, or after those a loss and a win
    uint32_t choice_bits, previous_bits, doomed_bits;
    LIST(Packed) variables;

    // Waiting runs have no fixed size. A key holds the number of a play that has the same ones.
    Table numbers_by_runs;
    LIST(qs_Play *) plays_with_runs;
    IndexList words;
} StorySpace;

typedef struct BitWriter {
    uint32_t *word;
    uint64_t pending;
    uint32_t count;
} BitWriter;

typedef struct BitReader {
    const uint32_t *word;
    uint64_t pending;
    uint32_t count;
} BitReader;

// These two move at most 32 bits.
static inline void put_bits(BitWriter *writer, uint32_t value, uint32_t bits) {
    writer->pending |= (uint64_t)value << writer->count;
    writer->count += bits;
    if (writer->count >= 32) {
        *writer->word++ = (uint32_t)writer->pending;
        writer->pending >>= 32;
        writer->count -= 32;
    }
}

static inline uint32_t take_bits(BitReader *reader, uint32_t bits) {
    if (reader->count < bits) {
        reader->pending |= (uint64_t)*reader->word++ << reader->count;
        reader->count += 32;
    }
    uint32_t value = (uint32_t)(reader->pending & ((UINT64_C(1) << bits) - 1));
    reader->pending >>= bits;
    reader->count -= bits;
    return value;
}

// And these two at most 64.
static inline void put_long(BitWriter *writer, uint64_t value, uint32_t bits) {
    put_bits(writer, (uint32_t)value, MIN(bits, 32));
    if (bits > 32) {
        put_bits(writer, (uint32_t)(value >> 32), bits - 32);
    }
}

static inline uint64_t take_long(BitReader *reader, uint32_t bits) {
    uint64_t low = take_bits(reader, MIN(bits, 32));
    return bits > 32 ? low | (uint64_t)take_bits(reader, bits - 32) << 32 : low;
}

static inline void put_set(BitWriter *writer, const uint64_t *set, const uint64_t *mask,
                           uint32_t count) {
    for (uint32_t i = 0; i < count; i += 64) {
        put_long(writer, set[i / 64] & mask[i / 64], MIN(count - i, 64));
    }
}

static inline void take_set(BitReader *reader, uint64_t *set, uint32_t count) {
    for (uint32_t i = 0; i < count; i += 64) {
        set[i / 64] = take_long(reader, MIN(count - i, 64));
    }
}

static uint32_t number_of_runs(StorySpace *story) {
    Checker *checker = story->space.checker;
    const Scripts *scripts = &story->play->state.scripts;
    story->words.count = 0;
    for (uint32_t i = 0; i < scripts->started_for.entries.count; i++) {
        CHECK_PUSH(checker, story->words,
                   (uint32_t)(scripts->started_for.entries.items[i].key >> 32));
    }
    LIST_SORT(story->words, qs_compare_indices);
    CHECK_PUSH(checker, story->words, NONE);
    qs_describe_runs(story->play,
                     &(RunDescriber){.arena = &checker->arena, .words = &story->words});
    uint32_t *number =
        qs_table_slot(&story->numbers_by_runs, &checker->arena, words_as_key(&story->words));
    if (*number == NONE) {
        qs_Play *keeper = qs_new_play(checker);
        qs_scripts_copy(keeper, scripts);
        *number = story->plays_with_runs.count;
        CHECK_PUSH(checker, story->plays_with_runs, keeper);
    }
    return *number;
}

// Text values are numbered by the one play, which never forgets any, so equal texts pack alike.
static inline void pack(StorySpace *story, bool is_doomed, uint32_t *key) {
    const Image *image = story->space.checker->image;
    const State *state = &story->play->state;
    // A key leaves out the items that nothing reads, and only an option's gifts can be inferred.
    if (state->story.ending != NONE || image->count.triggers > 0) {
        qs_observe_holdings(story->space.checker, story->play);
    }
    if (state->story.ending != NONE) {
        memset(key, 0, key_words(&story->space) * sizeof *key);
        key[0] = image->count.locations + (image->endings[state->story.ending].wins != 0);
        return;
    }
    BitWriter writer = {.word = key};
    put_bits(&writer, state->story.location, story->place_bits);
    put_bits(&writer, state->story.choice + 1, story->choice_bits);
    if (story->previous_bits > 0) {
        bool matters = bit_test(story->usage.goes_back, state->story.location);
        put_bits(&writer, matters ? state->story.previous + 1 : 0, story->previous_bits);
    }
    put_bits(&writer, is_doomed, story->doomed_bits);
    put_set(&writer, state->facts, story->usage.facts, image->count.facts);
    for (uint32_t i = 0; i < story->variables.count; i++) {
        const Packed *packed = &story->variables.items[i];
        Number value =
            typical_value(&story->usage.variables[packed->index], state->values[packed->index]);
        put_long(&writer, (uint64_t)(value - packed->low), packed->bits);
    }
    if (image->count.triggers > 0) {
        put_set(&writer, state->scripts.disabled, state->scripts.disabled, image->count.triggers);
        put_set(&writer, state->scripts.was_true, state->scripts.was_true, image->count.watchers);
        put_bits(&writer, number_of_runs(story), 32);
    }
    if (writer.count > 0) {
        *writer.word = (uint32_t)writer.pending;
    }
}

// Gives whether the state is doomed.
static inline bool unpack(StorySpace *story, const uint32_t *key) {
    const Image *image = story->space.checker->image;
    State *state = &story->play->state;
    BitReader reader = {.word = key};
    state->story.ending = NONE;
    state->story.location = take_bits(&reader, story->place_bits);
    state->story.choice = take_bits(&reader, story->choice_bits) - 1;
    state->story.previous = take_bits(&reader, story->previous_bits) - 1;
    bool is_doomed = take_bits(&reader, story->doomed_bits);
    take_set(&reader, state->facts, image->count.facts);
    for (uint32_t i = 0; i < story->variables.count; i++) {
        const Packed *packed = &story->variables.items[i];
        state->values[packed->index] = packed->low + (Number)take_long(&reader, packed->bits);
    }
    if (image->count.triggers > 0) {
        BitReader ahead = reader;
        take_set(&ahead, state->scripts.disabled, image->count.triggers);
        take_set(&ahead, state->scripts.was_true, image->count.watchers);
        qs_scripts_copy(story->play,
                        &story->plays_with_runs.items[take_bits(&ahead, 32)]->state.scripts);
        take_set(&reader, state->scripts.disabled, image->count.triggers);
        take_set(&reader, state->scripts.was_true, image->count.watchers);
    }
    return is_doomed;
}

// Unlike qs_play_copy, this keeps the play's texts.
static void make_blank(StorySpace *story) {
    const Image *image = story->space.checker->image;
    State *state = &story->play->state;
    const State *blank = &story->blank->state;
    state->story = blank->story;
    qs_copy_bytes(state->facts, blank->facts, words_for(image->count.facts) * sizeof(uint64_t));
    qs_copy_bytes(state->values, blank->values, image->count.variables * sizeof(Number));
    qs_scripts_copy(story->play, &blank->scripts);
}

// False if there were too many outcomes to go through.
static inline bool try_turn(StorySpace *story, const uint32_t *key, const Turn *turn,
                            bool is_doomed, Successors *successors) {
    enum { MOST_OUTCOMES = 1000000, MOST_SLOW_OUTCOMES = 8 };
    Checker *checker = story->space.checker;
    qs_Play *play = story->play;
    for (uint32_t outcomes = 1, slow = 0;; outcomes++) {
        if (!key) {
            make_blank(story);
        } else if (!story->is_unpacked) {
            unpack(story, key);
        }
        story->is_unpacked = false;
        qs_take_turn(play, turn);
        bool needs_rolls = story->dice.used > 0 && (successors->wants_turns || has_errors(play));
        Turn taken = needs_rolls ? qs_with_rolls(&story->dice, *turn) : *turn;
        if (has_errors(play)) {
            slow += story->dice.used > MOST_OUTCOMES / 100;
            qs_observe_errors(checker, play, &taken);
            (void)qs_must_stop(checker); // a runaway takes a while
        }
        pack(story, is_doomed, add_successor(&story->space, successors, taken));
        if (story->dice.used == 0 || !qs_next_outcome(&story->dice)) {
            return true;
        }
        if (outcomes == MOST_OUTCOMES || slow == MOST_SLOW_OUTCOMES ||
            story->dice.rolls.count > MOST_OUTCOMES / 1000 ||
            (outcomes % 256 == 0 && !successors->wants_turns && qs_must_stop(checker))) {
            checker->gap = checker->stop ? checker->gap : TOO_MANY_OUTCOMES;
            forget_rolls(&story->dice);
            return false;
        }
    }
}

static uint32_t expand(Space *space, const uint32_t *key, Successors *successors) {
    StorySpace *story = (StorySpace *)space;
    uint32_t locations = space->checker->image->count.locations;
    uint32_t traits = 0;
    if (!key) {
        story->turns.count = 0;
        CHECK_PUSH(space->checker, story->turns, (Turn){.kind = TURN_START});
    } else if (take_bits(&(BitReader){.word = key}, story->place_bits) >= locations) {
        return key[0] > locations ? TRAIT_WON : 0;
    } else if (space->checker->stop != STOP_NONE && !successors->wants_turns) {
        return TRAIT_UNEXPLORED;
    } else {
        traits = unpack(story, key) ? TRAIT_DOOMED : 0;
        traits |= qs_observe(space->checker, story->play, &story->turns);
        story->is_unpacked = true;
    }
    for (uint32_t i = 0; i < story->turns.count; i++) {
        if (!try_turn(story, key, &story->turns.items[i], traits & TRAIT_DOOMED, successors)) {
            traits |= TRAIT_UNEXPLORED;
        }
    }
    return traits;
}

// How many bits hold every number up to this one.
static uint32_t bits_for(uint64_t greatest) {
    return greatest == 0 ? 0 : 64 - (uint32_t)__builtin_clzll(greatest);
}

static void lay_out(StorySpace *story) {
    Checker *checker = story->space.checker;
    const Image *image = checker->image;
    story->place_bits = bits_for(image->count.locations + 1);
    story->choice_bits = bits_for(image->count.choices);
    if (bit_next(story->usage.goes_back, words_for(image->count.locations), 0) != NONE) {
        story->previous_bits = bits_for(image->count.locations);
    }
    for (uint32_t i = 0; i < image->count.rules; i++) {
        story->doomed_bits |= image->rules[i].kind == RULE_DOOMED;
    }
    uint32_t bits = story->place_bits + story->choice_bits + story->previous_bits +
                    story->doomed_bits + image->count.facts;
    for (uint32_t i = 0; i < image->count.variables; i++) {
        const Distinctions *distinctions = &story->usage.variables[i];
        uint64_t span = (uint64_t)distinctions->high - (uint64_t)distinctions->low;
        Packed packed = {i, bits_for(span), distinctions->low};
        if (image->variables[i].type == TYPE_TEXT) {
            packed = (Packed){i, 32, FIRST_TEXT_VALUE};
        }
        if (distinctions->is_read) {
            CHECK_PUSH(checker, story->variables, packed);
            bits += packed.bits;
        }
    }
    story->space.key_bits =
        bits + (image->count.triggers > 0 ? image->count.triggers + image->count.watchers + 32 : 0);
}

Space *qs_story_space(Checker *checker) {
    StorySpace *story = ARENA_NEW(&checker->arena, StorySpace);
    story->space = (Space){.checker = checker, .expand = expand};
    story->usage = qs_find_usage(checker);
    story->play = qs_new_play(checker);
    story->blank = qs_new_play(checker);
    story->play->triggers_seen = checker->evidence.seen[CONTENT_TRIGGER];
    story->dice.checker = checker;
    qs_attach_dice(&story->dice, story->play);
    lay_out(story);
    return &story->space;
}
