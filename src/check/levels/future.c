// What the code that may still run can read. Once a level or a chapter is behind the player for
// good, how they left it no longer matters: two states with the same future, which agree on all
// that it reads, play alike.
#include "check/levels/levels.h"

#include "check/outlook.h"
#include "runtime/script/script.h"

typedef struct Reader {
    const Image *image;
    const Outlook *outlook;
    Future future;
} Reader;

static void read_terms(Reader *reader, Range terms) {
    for (uint32_t i = 0; i < terms.count; i++) {
        bit_set(reader->future.facts, term_fact(reader->image->terms[terms.first + i]));
    }
}

static void read_slot(Reader *reader, Operand operand, uint32_t slot) {
    if (operand == SLOT && slot < reader->image->count.variables) {
        bit_set(reader->future.variables, slot);
    }
}

static void read_code(Reader *reader, uint32_t first, uint32_t end) {
    const Instruction *code = reader->image->instructions;
    for (const Instruction *at = code + first; at < code + end; at++) {
        Operation operation = (Operation)at->operation;
        read_slot(reader, qs_first_operand(operation), at->a);
        read_slot(reader, qs_second_operand(operation), at->b);
        if (qs_first_operand(operation) == FACT) {
            bit_set(reader->future.facts, at->a);
        }
    }
}

static void read_expression(Reader *reader, uint32_t expression) {
    if (expression != NONE) {
        read_code(reader, expression, qs_expression_end(reader->image->instructions, expression));
    }
}

static void read_guard(Reader *reader, const Guard *guard) {
    read_terms(reader, guard->terms);
    read_expression(reader, guard->expression);
}

static void read_story(Reader *reader) {
    const Image *image = reader->image;
    const Outlook *outlook = reader->outlook;
    for (uint32_t i = 0; i < image->count.versions; i++) {
        if (bit_test(outlook->locations, image->versions[i].location)) {
            read_terms(reader, image->versions[i].terms);
        }
    }
    for (uint32_t i = 0; i < image->count.options; i++) {
        const Option *option = &image->options[i];
        if (bit_test(outlook->tested, i)) {
            read_guard(reader, &option->guard);
        }
        if (bit_test(outlook->tested, i) && option->item != NONE) {
            bit_set(reader->future.facts, image->items[option->item].fact);
        }
    }
    // What giving or taking one of these does to progress depends on whether it is held.
    for (uint32_t i = 0; i < image->count.checkpoints; i++) {
        uint32_t fact = image->checkpoints[i].fact;
        if (image->checkpoints[i].marks > 0 && bit_test(outlook->written, fact)) {
            bit_set(reader->future.facts, fact);
        }
    }
    for (uint32_t i = 0; i < image->count.rules; i++) {
        read_guard(reader, &image->rules[i].guard);
    }
}

static bool may_hold_worktops(const Image *image, uint32_t level) {
    Range placements = image->levels[level].placements;
    for (uint32_t i = placements.first; i < placements.first + placements.count; i++) {
        if (image->prototypes[image->placements[i].prototype].worktop != NONE) {
            return true;
        }
    }
    for (const Instruction *at = image->instructions;
         at < image->instructions + image->count.instructions; at++) {
        if (at->operation == OP_CUSTOMER ||
            (at->operation == OP_TELEPORT && image->spots[at->b].kind == SPOT_LEVEL &&
             image->spots[at->b].level == level) ||
            (at->operation == OP_SPAWN &&
             image->prototypes[image->classes[at->a].prototype].worktop != NONE)) {
            return true;
        }
    }
    return false;
}

static void read_workshop(Reader *reader) {
    const Image *image = reader->image;
    const WorkshopInfo *info = &image->info.workshop;
    bit_set(reader->future.levels, image->count.levels);
    for (uint32_t i = 0; i < image->count.recipes; i++) {
        read_guard(reader, &image->recipes[i].hook.guard);
    }
    for (uint32_t i = 0; i < image->count.offers; i++) {
        read_guard(reader, &image->offers[i].hook.guard);
    }
    for (uint32_t i = 0; i < image->count.upgrades; i++) {
        read_guard(reader, &image->upgrades[i].hook.guard);
        bit_set(reader->future.facts, image->upgrades[i].fact);
    }
    read_guard(reader, &info->may_open);
    read_slot(reader, SLOT, info->coins);
    read_slot(reader, SLOT, info->day);
}

static bool may_run(const Outlook *outlook, Range code) {
    for (uint32_t i = code.first; i < code.first + code.count; i++) {
        if (outlook->approaches[i].is_reached) {
            return true;
        }
    }
    return false;
}

static void read_trigger(Reader *reader, uint32_t index) {
    const Image *image = reader->image;
    const Outlook *outlook = reader->outlook;
    const Trigger *trigger = &image->triggers[index];
    const IndexList *conditions = &outlook->matcher->conditions[index];
    bool runs = may_run(outlook, trigger->code);
    if (!runs && !bit_test(outlook->called, index) && trigger->scope != EVERYWHERE &&
        !bit_test(reader->future.levels, trigger->scope)) {
        return;
    }
    bit_set(reader->future.triggers, index);
    if (!runs && !bit_test(outlook->called, index) && !bit_test(outlook->enabled, index)) {
        return;
    }
    read_code(reader, trigger->code.first, trigger->code.first + (runs ? trigger->code.count : 0));
    for (uint32_t i = 0; i < trigger->requirements.count; i++) {
        read_expression(reader, image->requirements[trigger->requirements.first + i].expression);
    }
    for (uint32_t i = 0; i < trigger->watchers.count; i++) {
        read_expression(reader, image->watchers[trigger->watchers.first + i].expression);
    }
    for (uint32_t i = 0; i < conditions->count; i++) {
        const Condition *condition = &image->conditions[conditions->items[i]];
        if (condition->kind == ON_APPLY || condition->kind == ON_GAIN) {
            bit_set(reader->future.facts, image->items[condition->subject].fact);
        } else if (condition->kind == ON_CHANGE) {
            bit_set(reader->future.variables, condition->subject);
        }
    }
}

static void read_everything(Reader *reader) {
    const Image *image = reader->image;
    read_story(reader);
    for (uint32_t level = 0; level < image->count.levels; level++) {
        if (bit_test(reader->outlook->locations, image->levels[level].location)) {
            bit_set(reader->future.levels, level);
            if (image->info.workshop.exists && may_hold_worktops(image, level)) {
                read_workshop(reader);
            }
        }
    }
    for (uint32_t i = 0; i < image->count.triggers; i++) {
        read_trigger(reader, i);
    }
    for (uint32_t i = 0; i < image->count.filters; i++) {
        read_slot(reader, SLOT, image->filters[i].variable);
    }
}

// Gives its number. Equal futures have the same.
static uint32_t find_future(Survey *survey, Futures *futures, const qs_Play *play) {
    Checker *checker = survey->checker;
    const Image *image = checker->image;
    size_t triggers = words_for(image->count.triggers);
    size_t words = words_for(image->count.facts) + words_for(image->count.variables) +
                   2 * triggers + words_for(image->count.levels + 1);
    Outlook outlook;
    qs_look_ahead_with_any_objects(checker, &outlook, &survey->matcher, play);
    uint64_t *bits = ARENA_ARRAY(&checker->arena, uint64_t, words);
    Reader reader = {image, &outlook, {.number = futures->all.count, .facts = bits}};
    Future *future = &reader.future;
    future->variables = future->facts + words_for(image->count.facts);
    future->triggers = future->variables + words_for(image->count.variables);
    future->is_left_out = future->triggers + triggers;
    future->levels = future->is_left_out + triggers;
    read_everything(&reader);
    qs_release_outlook(&outlook);
    for (size_t i = 0; i < triggers; i++) {
        future->is_left_out[i] = ~future->triggers[i] | survey->is_idle[i];
    }
    uint32_t *number = qs_table_slot(&futures->by_bits, &checker->arena,
                                     (Slice){(const char *)bits, words * sizeof *bits});
    if (*number == NONE) {
        *number = future->number;
        CHECK_PUSH(checker, futures->all, *future);
    }
    return *number;
}

// All that such an outlook starts from.
static void describe_start(Survey *survey, Futures *futures, const qs_Play *play) {
    Checker *checker = survey->checker;
    const Image *image = checker->image;
    const State *state = &play->state;
    const Scripts *scripts = &state->scripts;
    futures->key.count = 0;
    CHECK_PUSH(checker, futures->key, (uint64_t)state->story.location << 32 | state->story.choice);
    CHECK_PUSH(checker, futures->key,
               (uint64_t)state->story.previous << 32 | state->shop.day.level);
    for (size_t i = 0; i < words_for(image->count.facts); i++) {
        CHECK_PUSH(checker, futures->key, state->facts[i] & survey->usage.facts[i]);
    }
    for (uint32_t i = 0; i < image->count.variables; i++) {
        CHECK_PUSH(checker, futures->key,
                   (uint64_t)typical_value(&survey->usage.variables[i], state->values[i]));
    }
    for (size_t i = 0; i < words_for(image->count.triggers); i++) {
        CHECK_PUSH(checker, futures->key, scripts->disabled[i]);
    }
    for (uint32_t level = 0; level < image->count.levels; level++) {
        const World *world = state->worlds.of_level[level];
        CHECK_PUSH(checker, futures->key, world && world->has_been_entered);
    }
    for (uint32_t i = scripts->oldest_run; i != NONE; i = scripts->runs.items[i].newer) {
        const Run *run = &scripts->runs.items[i];
        CHECK_PUSH(checker, futures->key, (uint64_t)(run->wait + 1) << 32 | run->address);
    }
    for (uint32_t i = 0; i < scripts->talks.count; i++) {
        CHECK_PUSH(checker, futures->key, scripts->talks.items[i].choice);
    }
}

const Future *qs_future_of(Survey *survey, Futures *futures, const qs_Play *play) {
    describe_start(survey, futures, play);
    uint32_t *number = qs_table_slot(
        &futures->by_start, &survey->checker->arena,
        (Slice){(const char *)futures->key.items, futures->key.count * sizeof(uint64_t)});
    if (*number == NONE) {
        *number = find_future(survey, futures, play);
    }
    return &futures->all.items[*number];
}
