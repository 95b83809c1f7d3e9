// A counter that is only compared with constants, and can fall only so far in all, stays above the
// greatest of them once it is far enough above, until it is set. How far above then makes no
// difference. Likewise one that can rise only so far.
#include "check/usage.h"

static const Number ENDLESSLY = 4 * NUMBER_MAX;

// What is done with one variable.
typedef struct Uses {
    bool is_compared, is_read_exactly;
    Number least, greatest; // of the constants
    Number rise, fall;      // in all, but for what crafting burns
    bool is_burnt, is_tested_beyond_recipes;
} Uses;

typedef struct Reader {
    Checker *checker;
    const Image *image;
    Uses *variables, *fields;
    uint64_t *ends_a_piece;     // by instruction: it gives its value to a text, not to a test
    uint64_t *burns_fuel;       // by instruction: it runs when a craft ends
    const uint64_t *in_recipes; // by instruction
    uint64_t *can_be_lost;      // by fact

    uint32_t *followed_in; // by instruction: the number of the last search that came to it
    uint32_t search;
    IndexList pending;
} Reader;

static void note_comparison(Uses *uses, Number constant) {
    uses->least = uses->is_compared ? MIN(uses->least, constant) : constant;
    uses->greatest = uses->is_compared ? MAX(uses->greatest, constant) : constant;
    uses->is_compared = true;
}

static void note_addition(Uses *uses, Number amount, bool is_once) {
    Number *total = amount > 0 ? &uses->rise : &uses->fall;
    if (amount != 0) {
        *total = is_once ? MIN(*total + MAX(amount, -amount), ENDLESSLY) : ENDLESSLY;
    }
}

static bool is_never_negative(const Image *image, const Instruction *at, uint32_t slot) {
    Number low, high;
    return at->to == slot && at->operation == OP_RANDOM && qs_is_constant(image, at->a, &low) &&
           qs_is_constant(image, at->b, &high) && MIN(low, high) >= 0;
}

// For an instruction that adds `b` to a variable, or takes it away.
static void note_change(const Reader *reader, uint32_t address, Uses *uses) {
    const Instruction *at = &reader->image->instructions[address];
    Number sign = at->operation == OP_ADD ? 1 : -1;
    Number amount;
    if (!qs_is_constant(reader->image, at->b, &amount)) {
        bool has_sign = address > 0 && is_never_negative(reader->image, at - 1, at->b);
        note_addition(uses, sign, false);
        note_addition(uses, has_sign ? 0 : -sign, false);
    } else if (sign * amount > 0 || !bit_test(reader->burns_fuel, address)) {
        note_addition(uses, sign * amount, false);
    } else {
        uses->is_burnt = true;
    }
}

static bool reads_slot(const Instruction *at, uint32_t slot) {
    return (qs_first_operand((Operation)at->operation) == SLOT && at->a == slot) ||
           (qs_second_operand((Operation)at->operation) == SLOT && at->b == slot);
}

static void note_read(const Reader *reader, uint32_t address, uint32_t slot, Uses *uses) {
    const Instruction *at = &reader->image->instructions[address];
    Operation operation = (Operation)at->operation;
    Number constant = 0;
    bool tests_truth = operation == OP_NOT || operation == OP_TRUTH || operation == OP_JUMP_IF ||
                       operation == OP_JUMP_UNLESS ||
                       (operation == OP_RETURN && !bit_test(reader->ends_a_piece, address));
    if (tests_truth || (operation >= OP_EQUAL && operation <= OP_AT_MOST &&
                        qs_is_constant(reader->image, at->a == slot ? at->b : at->a, &constant))) {
        note_comparison(uses, constant);
        uses->is_tested_beyond_recipes |= !bit_test(reader->in_recipes, address);
    } else {
        uses->is_read_exactly = true;
    }
}

static void come_to(Reader *reader, uint32_t address) {
    if (reader->followed_in[address] != reader->search) {
        reader->followed_in[address] = reader->search;
        CHECK_PUSH(reader->checker, reader->pending, address);
    }
}

// Notes each read of the value that this instruction leaves in its slot.
static void follow_value(Reader *reader, uint32_t source, Uses *uses) {
    const Instruction *code = reader->image->instructions;
    uint32_t slot = code[source].to;
    uses->is_read_exactly |= slot < reader->image->count.variables;
    reader->search++;
    reader->pending.count = 0;
    come_to(reader, source + 1);
    while (reader->pending.count > 0 && !uses->is_read_exactly) {
        uint32_t address = reader->pending.items[--reader->pending.count];
        const Instruction *at = &code[address];
        if (reads_slot(at, slot)) {
            note_read(reader, address, slot, uses);
        }
        if ((at->operation >= OP_JUMP && at->operation < OP_RETURN) || at->operation == OP_NEXT) {
            come_to(reader, at->to);
        }
        // A temporary doesn't outlast a block that acts.
        if (at->operation < OP_JUMP ? at->to != slot
                                    : at->operation != OP_JUMP && at->operation < OP_RETURN) {
            come_to(reader, address + 1);
        }
    }
}

static bool is_sum(const Instruction *at) {
    return at->operation == OP_ADD || at->operation == OP_SUBTRACT;
}

static void read_variable(Reader *reader, uint32_t address, uint32_t slot) {
    const Instruction *at = &reader->image->instructions[address];
    if (slot >= reader->image->count.variables) {
        return;
    }
    if (is_sum(at) && at->to == slot && at->a == slot && at->b != slot) {
        note_change(reader, address, &reader->variables[slot]);
    } else if (at->operation == OP_COPY) {
        follow_value(reader, address, &reader->variables[slot]);
    } else {
        note_read(reader, address, slot, &reader->variables[slot]);
    }
}

static void read_field(Reader *reader, uint32_t address) {
    const Instruction *at = &reader->image->instructions[address];
    bool is_changed = reader->image->filters[at->a].kind == FILTER_IT && is_sum(at + 1) &&
                      at[1].a == at->to && at[2].operation == OP_SET_FIELD && at[2].a == at[1].to &&
                      at[2].b == at->b;
    if (is_changed) {
        note_change(reader, address + 1, &reader->fields[at->b]);
    } else {
        follow_value(reader, address, &reader->fields[at->b]);
    }
}

static void read_code(Reader *reader, const uint64_t *is_only_shown) {
    const Image *image = reader->image;
    for (uint32_t address = 0; address < image->count.instructions; address++) {
        const Instruction *at = &image->instructions[address];
        if (bit_test(is_only_shown, address)) {
            continue;
        }
        if (qs_first_operand((Operation)at->operation) == SLOT) {
            read_variable(reader, address, at->a);
        }
        if (qs_second_operand((Operation)at->operation) == SLOT) {
            read_variable(reader, address, at->b);
        }
        if (at->operation == OP_FIELD) {
            read_field(reader, address);
        } else if (at->operation == OP_SUM) {
            reader->fields[at->b].is_read_exactly = true;
        }
    }
}

static void read_filters(Reader *reader) {
    const Image *image = reader->image;
    for (uint32_t i = 0; i < image->count.filters; i++) {
        const Filter *filter = &image->filters[i];
        bool has_variable = filter->variable < image->count.variables;
        if (has_variable) {
            reader->variables[filter->variable].is_read_exactly = true;
        }
        if (filter->kind == FILTER_COMPARE) {
            note_comparison(&reader->fields[filter->index], filter->amount);
            reader->fields[filter->index].is_read_exactly |= has_variable;
            reader->fields[filter->index].is_tested_beyond_recipes = true;
        }
    }
}

static bool rules_out(const Image *image, Range terms, uint32_t fact) {
    for (uint32_t i = 0; i < terms.count; i++) {
        if (image->terms[terms.first + i] == term_of(fact, false)) {
            return true;
        }
    }
    return false;
}

// It is `Once`, or gives for good what it needs the lack of.
static bool is_picked_once(const Reader *reader, const Option *option) {
    const Image *image = reader->image;
    bool is_once = option->picked_fact != NONE;
    for (uint32_t i = 0; i < option->result.effects.count; i++) {
        const Effect *effect = &image->effects[option->result.effects.first + i];
        is_once |= effect->kind == EFFECT_GIVE && !bit_test(reader->can_be_lost, effect->target) &&
                   rules_out(image, option->guard.terms, effect->target);
    }
    return is_once;
}

static void read_effects(Reader *reader) {
    const Image *image = reader->image;
    uint8_t *happens_once = ARENA_ARRAY(&reader->checker->arena, uint8_t, image->count.effects);
    for (uint32_t i = 0; i < image->count.effects; i++) {
        if (image->effects[i].kind == EFFECT_TAKE) {
            bit_set(reader->can_be_lost, image->effects[i].target);
        }
    }
    for (uint32_t i = 0; i < image->count.options; i++) {
        Range effects = image->options[i].result.effects;
        memset(happens_once + effects.first, is_picked_once(reader, &image->options[i]),
               effects.count);
    }
    for (uint32_t i = 0; i < image->count.effects; i++) {
        const Effect *effect = &image->effects[i];
        if (effect->kind == EFFECT_ADD) {
            note_addition(&reader->variables[effect->target], effect->amount, happens_once[i]);
        }
    }
}

static void mark_as_burning(Reader *reader, uint32_t trigger) {
    Range code = trigger == NONE ? (Range){0} : reader->image->triggers[trigger].code;
    for (uint32_t i = 0; i < code.count; i++) {
        bit_set(reader->burns_fuel, code.first + i);
    }
}

static void mark_code(Reader *reader) {
    const Image *image = reader->image;
    for (uint32_t i = 0; i < image->count.pieces; i++) {
        if (image->pieces[i].expression != NONE) {
            bit_set(reader->ends_a_piece,
                    qs_expression_end(image->instructions, image->pieces[i].expression) - 1);
        }
    }
    for (uint32_t i = 0; i < image->count.recipes; i++) {
        mark_as_burning(reader, image->recipes[i].hook.trigger);
    }
    for (uint32_t i = 0; i < image->count.conditions; i++) {
        const Condition *condition = &image->conditions[i];
        mark_as_burning(reader, condition->kind == ON_CRAFT ? condition->trigger : NONE);
    }
}

static bool only_saves_time(const Image *image, uint32_t trigger) {
    Range code = trigger == NONE ? (Range){0} : image->triggers[trigger].code;
    for (uint32_t i = code.first; i < code.first + code.count; i++) {
        const Instruction *at = &image->instructions[i];
        bool only_computes =
            at->operation < OP_JUMP ? at->to >= image->count.variables : at->operation <= OP_RETURN;
        if (!only_computes && !qs_is_for_show(image, at) && at->operation != OP_EACH &&
            at->operation != OP_NEXT && !(at->operation == OP_SET_FIELD && at->b == FIELD_SPEED)) {
            return false;
        }
    }
    return true;
}

static bool is_written(const Image *image, uint32_t variable) {
    bool is_found = false;
    for (uint32_t i = 0; i < image->count.instructions; i++) {
        is_found |=
            image->instructions[i].operation < OP_JUMP && image->instructions[i].to == variable;
    }
    for (uint32_t i = 0; i < image->count.effects; i++) {
        is_found |= image->effects[i].kind >= EFFECT_SET && image->effects[i].target == variable;
    }
    return is_found;
}

// What upgrades take from `coins` is left to whoever compares states.
static void read_coins(Reader *reader, Usage *usage) {
    const Image *image = reader->image;
    Uses *coins = &reader->variables[image->info.workshop.coins];
    bool is_tested = coins->is_compared || coins->is_read_exactly;
    for (uint32_t i = 0; i < image->count.upgrades; i++) {
        usage->purchases_matter |=
            is_tested || !only_saves_time(image, image->upgrades[i].hook.trigger);
    }
    note_addition(coins, QS_ONE, false);
    if (usage->purchases_matter ||
        (image->count.upgrades > 0 && is_written(image, image->info.workshop.coins))) {
        note_comparison(coins, 0);
    }
}

static void read_workshop(Reader *reader, Usage *usage) {
    const Image *image = reader->image;
    const WorkshopInfo *info = &image->info.workshop;
    if (info->coins != NONE) {
        read_coins(reader, usage);
    }
    if (info->has_days) {
        Uses *day = &reader->variables[info->day];
        note_addition(day, QS_ONE, false);
        note_comparison(day, MAX(info->last_day, 1) * QS_ONE);
        for (uint32_t i = 0; i < image->count.offers; i++) {
            note_comparison(day, image->offers[i].from_day * QS_ONE);
        }
        usage->needed_day = info->last_day ? 0 : (int)(day->greatest / QS_ONE) + 1;
    }
}

static Distinctions distinctions_of(const Uses *uses, bool is_exact, Number min, Number max) {
    is_exact |= uses->is_read_exactly;
    // Fuel that can be topped up, and that only recipes ask for, is the bot's business.
    bool is_fuel = uses->rise == ENDLESSLY && !uses->is_tested_beyond_recipes;
    Number fall = uses->is_burnt && !is_fuel ? ENDLESSLY : uses->fall;
    Distinctions distinctions = {is_exact || uses->is_compared, false, min, max};
    if (!is_exact) {
        distinctions.high = number_clamp(uses->greatest + QS_ONE + fall, min, max);
        distinctions.low = number_clamp(uses->least - QS_ONE - uses->rise, min, max);
    }
    distinctions.is_endless =
        distinctions.is_read && ((uses->rise == ENDLESSLY && distinctions.high == NUMBER_MAX) ||
                                 (fall == ENDLESSLY && distinctions.low == -NUMBER_MAX));
    return distinctions;
}

void qs_find_distinctions(Checker *checker, Usage *usage) {
    const Image *image = checker->image;
    Arena *arena = &checker->arena;
    Reader reader = {checker,
                     image,
                     ARENA_ARRAY(arena, Uses, image->count.variables),
                     ARENA_ARRAY(arena, Uses, image->count.field_types),
                     new_bits(arena, image->count.instructions),
                     new_bits(arena, image->count.instructions),
                     usage->in_recipes,
                     new_bits(arena, image->count.facts),
                     .followed_in = ARENA_ARRAY(arena, uint32_t, image->count.instructions + 1)};
    mark_code(&reader);
    read_code(&reader, usage->is_only_shown);
    read_filters(&reader);
    read_effects(&reader);
    if (image->info.workshop.exists) {
        read_workshop(&reader, usage);
    }
    usage->variables = ARENA_ARRAY(arena, Distinctions, image->count.variables);
    for (uint32_t i = 0; i < image->count.variables; i++) {
        const Variable *variable = &image->variables[i];
        const Uses *uses = &reader.variables[i];
        bool is_exact = variable->heard || (variable->type == TYPE_TEXT && uses->is_compared);
        usage->variables[i] = distinctions_of(uses, is_exact, variable->min, variable->max);
    }
    usage->fields = ARENA_ARRAY(arena, Distinctions, image->count.field_types);
    for (uint32_t i = 0; i < image->count.field_types; i++) {
        const Uses *uses = &reader.fields[i];
        usage->fields[i] =
            distinctions_of(uses, image->field_types[i] != TYPE_NUMBER && uses->is_compared,
                            -NUMBER_MAX, NUMBER_MAX);
    }
}
