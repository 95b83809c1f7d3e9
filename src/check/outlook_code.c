// Runs bytecode on intervals, for an outlook. Temporaries follow the flow of the code; variables
// may have any of their values at any time.
#include "check/outlook.h"

#include "check/usage.h"

static Interval just(Number value) {
    return (Interval){value, value};
}

static bool holds_zero(Interval values) {
    return values.low <= 0 && values.high >= 0;
}

static bool holds_other(Interval values) {
    return values.low != 0 || values.high != 0;
}

static Interval *temp_in(const Outlook *outlook, Approach *approach, uint32_t slot) {
    uint32_t temp = slot - outlook->image->count.variables;
    return temp < TRACKED_TEMPS ? &approach->temps[temp] : NULL;
}

static Interval read_slot(const Outlook *outlook, Approach *approach, uint32_t slot) {
    Number constant;
    if (slot < outlook->image->count.variables) {
        return outlook->values[slot];
    }
    if (qs_is_constant(outlook->image, slot, &constant)) {
        return just(constant);
    }
    const Interval *temp = temp_in(outlook, approach, slot);
    return temp ? *temp : ANY_VALUE;
}

static Interval compute(const Outlook *outlook, Approach *approach, const Instruction *at) {
    Operation operation = (Operation)at->operation;
    uint32_t trigger = outlook->matcher->owners[at - outlook->image->instructions];
    Interval a =
        qs_first_operand(operation) == SLOT ? read_slot(outlook, approach, at->a) : ANY_VALUE;
    Interval b =
        qs_second_operand(operation) == SLOT ? read_slot(outlook, approach, at->b) : ANY_VALUE;
    switch (operation) {
    case OP_COPY:
        return a;
    case OP_ADD:
        return (Interval){number_limit(a.low + b.low), number_limit(a.high + b.high)};
    case OP_SUBTRACT:
        return (Interval){number_limit(a.low - b.high), number_limit(a.high - b.low)};
    case OP_NEGATE:
        return (Interval){number_limit(-a.high), number_limit(-a.low)};
    case OP_RANDOM:
        return (Interval){MIN(a.low, b.low), MAX(a.high, b.high) + QS_ONE - 1};
    case OP_NOT:
        return truth(holds_other(a), holds_zero(a));
    case OP_TRUTH:
        return truth(holds_zero(a), holds_other(a));
    case OP_EQUAL:
    case OP_NOT_EQUAL:
    case OP_LESS:
    case OP_AT_MOST:
        return qs_compare_intervals(operation, a, b);
    case OP_HAS:
    case OP_LACKS:
        return truth(bit_test(outlook->terms, term_of(at->a, operation != OP_HAS)),
                     bit_test(outlook->terms, term_of(at->a, operation == OP_HAS)));
    case OP_AT:
        return truth(true, bit_test(outlook->locations, at->a));
    case OP_ANY:
    case OP_COUNT:
        return (Interval){qs_one_must_match(outlook, at->a, trigger) ? QS_ONE : 0,
                          qs_any_may_match(outlook, at->a, trigger) ? NUMBER_MAX : 0};
    case OP_FIELD:
        return qs_field_values(outlook, at->a, trigger, at->b);
    default:
        return ANY_VALUE;
    }
}

static void come_to(Outlook *outlook, uint32_t address, const Approach *approach) {
    Approach *known = &outlook->approaches[address];
    if (!known->is_reached) {
        *known = *approach;
        outlook->has_grown = true;
    }
    for (int i = 0; i < TRACKED_TEMPS; i++) {
        Interval both = {MIN(known->temps[i].low, approach->temps[i].low),
                         MAX(known->temps[i].high, approach->temps[i].high)};
        outlook->has_grown |= both.low != known->temps[i].low || both.high != known->temps[i].high;
        known->temps[i] = both;
    }
}

void qs_allow_address(Outlook *outlook, uint32_t address) {
    Approach approach = {.is_reached = true};
    for (int i = 0; i < TRACKED_TEMPS; i++) {
        approach.temps[i] = ANY_VALUE;
    }
    come_to(outlook, address, &approach);
}

static void branch(Outlook *outlook, Approach *approach, const Instruction *at, uint32_t address) {
    Interval tested = read_slot(outlook, approach, at->a);
    bool jumps_if_true = at->operation == OP_JUMP_IF;
    if (holds_other(tested)) {
        come_to(outlook, jumps_if_true ? at->to : address + 1, approach);
    }
    if (holds_zero(tested)) {
        Interval *temp = temp_in(outlook, approach, at->a);
        if (temp) {
            *temp = just(0);
        }
        come_to(outlook, jumps_if_true ? address + 1 : at->to, approach);
    }
}

// False if the run can't get past it.
static bool act(Outlook *outlook, Approach *approach, const Instruction *at) {
    const Image *image = outlook->image;
    switch ((Operation)at->operation) {
    case OP_RESULT:
        qs_allow_result(outlook, &image->results[at->a]);
        break;
    case OP_TALK:
        qs_allow(outlook, outlook->choices, at->a);
        break;
    case OP_RUN:
    case OP_START:
        qs_allow(outlook, outlook->called, at->a);
        break;
    case OP_ENABLE:
        qs_allow(outlook, outlook->enabled, at->a);
        break;
    case OP_SET_FIELD:
        qs_allow_field(outlook, at, read_slot(outlook, approach, at->a));
        break;
    case OP_SPAWN:
    case OP_CUSTOMER:
        qs_allow_class(outlook, at->a);
        break;
    case OP_TELEPORT:
        if (image->spots[at->b].kind == SPOT_LEVEL) {
            qs_allow(outlook, outlook->locations,
                     image->levels[image->spots[at->b].level].location);
        }
        break;
    case OP_WAIT_UNTIL:
        return qs_may_be_true(outlook, image->watchers[at->a].expression);
    default:
        break;
    }
    return at->operation != OP_END && at->operation != OP_RETURN;
}

static void follow(Outlook *outlook, uint32_t address) {
    const Instruction *at = &outlook->image->instructions[address];
    Approach approach = outlook->approaches[address];
    if (at->operation < OP_JUMP) {
        Interval values = compute(outlook, &approach, at);
        Interval *temp = temp_in(outlook, &approach, at->to);
        if (at->to < outlook->image->count.variables) {
            qs_allow_values(outlook, at->to, values);
        } else if (temp) {
            *temp = values;
        }
        come_to(outlook, address + 1, &approach);
    } else if (at->operation == OP_JUMP) {
        come_to(outlook, at->to, &approach);
    } else if (at->operation == OP_JUMP_IF || at->operation == OP_JUMP_UNLESS) {
        branch(outlook, &approach, at, address);
    } else if (act(outlook, &approach, at)) {
        come_to(outlook, address + 1, &approach);
        if (at->operation == OP_NEXT) {
            come_to(outlook, at->to, &approach);
        }
    }
}

void qs_follow_code(Outlook *outlook, Range code) {
    for (uint32_t address = code.first; address < code.first + code.count; address++) {
        if (outlook->approaches[address].is_reached) {
            follow(outlook, address);
        }
    }
}

bool qs_may_be_true(Outlook *outlook, uint32_t expression) {
    const Instruction *code = outlook->image->instructions;
    uint32_t last = qs_expression_end(code, expression) - 1;
    qs_allow_address(outlook, expression);
    qs_follow_code(outlook, (Range){expression, last - expression});
    return holds_other(read_slot(outlook, &outlook->approaches[last], code[last].a));
}
