// Turns guards into BDDs. An expression is run on all states at once: each slot holds its possible
// values, each with the states that give it. The runtime itself does the arithmetic.
#include "check/tables/actions.h"

#include "check/model/attempt.h"

#include "runtime/evaluate.h"

enum { MOST_PAIRS = 300000 };

typedef struct Case {
    Number value;
    BDD when;
} Case;

typedef struct Cases {
    LIST(Case) all;
    IndexMap by_value;
} Cases;

typedef struct Evaluator {
    Tables *tables;
    Arena arena;
    uint32_t location;
    BDD running; // the states that come to this instruction
    Cases *temps;
} Evaluator;

static bool is_known_slot(const Model *model, uint32_t slot) {
    return slot >= model->image->count.variables || model->slot_of_variable[slot] != NONE;
}

static bool is_symbolic_instruction(const Model *model, const Instruction *at) {
    Operation operation = (Operation)at->operation;
    if (operation == OP_HAS || operation == OP_LACKS || operation == OP_AT ||
        operation == OP_PERCENT) {
        return true;
    }
    return qs_first_operand(operation) == OPERAND_SLOT && is_known_slot(model, at->a) &&
           (qs_second_operand(operation) != OPERAND_SLOT || is_known_slot(model, at->b)) &&
           !(deeds_at(at) & ~(uint32_t)DOES_DIVIDE) && !qs_is_risky(model->image, at);
}

bool qs_is_symbolic(const Model *model, const Guard *guard) {
    const Instruction *code = model->image->instructions;
    uint32_t end = guard->expression == NONE ? 0 : qs_expression_end(code, guard->expression);
    for (uint32_t at = guard->expression; at < end; at++) {
        if (!is_symbolic_instruction(model, &code[at])) {
            return false;
        }
    }
    return true;
}

// It needn't be held.
static BDD fact_bdd(const Tables *tables, uint32_t fact, bool is_held) {
    return qs_value_bdd(tables, tables->model->slot_of_fact[fact], is_held);
}

BDD qs_terms_bdd(const Tables *tables, Range terms) {
    BDD all = bddtrue;
    for (uint32_t i = 0; i < terms.count; i++) {
        Term term = tables->image->terms[terms.first + i];
        hold(&all, bdd_and(all, fact_bdd(tables, term_fact(term), term_wants_held(term))));
    }
    return all;
}

static void add_case(Evaluator *evaluator, Cases *cases, Number value, BDD when) {
    if (when == bddfalse) {
        return;
    }
    uint32_t index = index_map_get(&cases->by_value, (uint64_t)value);
    bdd_addref(when);
    if (index == NONE) {
        qs_index_map_put(&cases->by_value, &evaluator->arena.allocator, (uint64_t)value,
                         cases->all.count);
        ARENA_PUSH(&evaluator->arena, cases->all, (Case){value, when});
    } else {
        hold(&cases->all.items[index].when, bdd_or(cases->all.items[index].when, when));
        bdd_delref(when);
    }
}

static Cases cases_of(Evaluator *evaluator, uint32_t slot) {
    const Tables *tables = evaluator->tables;
    Cases cases = {0};
    Number constant;
    if (slot < tables->image->count.variables) {
        uint32_t own = tables->model->slot_of_variable[slot];
        const IndexList *values = &tables->columns[own].values;
        for (uint32_t i = 0; i < values->count; i++) {
            add_case(evaluator, &cases, number_in(tables->model, own, values->items[i]),
                     qs_value_bdd(tables, own, values->items[i]));
        }
    } else if (qs_is_constant(tables->image, slot, &constant)) {
        add_case(evaluator, &cases, constant, bddtrue);
    } else {
        cases = evaluator->temps[slot - tables->image->count.variables];
    }
    return cases;
}

// On the model's play, which has the texts that variables hold.
static Number calculate(Tables *tables, Operation operation, Number a, Number b) {
    qs_Play *play = tables->model->play;

    uint32_t temp = tables->image->count.variables;
    const Instruction code[] = {
        {.operation = (uint8_t)operation, .to = temp, .a = temp, .b = temp + 1},
        {.operation = OP_RETURN}};
    qs_set_spy(play, NULL);
    qs_refill_allowance(play);
    restore_value(play, temp, a);
    restore_value(play, temp + 1, b);
    qs_execute(play, &(Program){.instructions = code}, 0, &(Cast){0});
    qs_set_spy(play, &tables->model->attempt->spy);
    if (qs_play_next_event(play, &(qs_Event){0})) {
        qs_abandon("a condition might fail, which only the plain search follows", 0);
    }
    return variable_value(play, temp);
}

static Cases combine(Evaluator *evaluator, const Instruction *at) {
    Operation operation = (Operation)at->operation;
    Cases left = cases_of(evaluator, at->a);
    Cases right = {0};
    Cases result = {0};
    if (qs_second_operand(operation) == OPERAND_SLOT) {
        right = cases_of(evaluator, at->b);
    } else {
        add_case(evaluator, &right, 0, bddtrue);
    }
    if ((uint64_t)left.all.count * right.all.count > MOST_PAIRS) {
        qs_abandon("a condition has too many cases for tables", 0);
    }
    for (uint32_t i = 0; i < left.all.count; i++) {
        BDD here = bdd_addref(bdd_and(left.all.items[i].when, evaluator->running));
        for (uint32_t k = 0; k < right.all.count; k++) {
            BDD both = bdd_and(here, right.all.items[k].when);
            if (both != bddfalse) {
                add_case(evaluator, &result,
                         calculate(evaluator->tables, operation, left.all.items[i].value,
                                   right.all.items[k].value),
                         both);
            }
        }
        bdd_delref(here);
    }
    return result;
}

// Adds the marks up from the bottom bit, which keeps each step small.
static Cases percent_cases(Evaluator *evaluator) {
    const Tables *tables = evaluator->tables;
    Cases sums = {0};
    add_case(evaluator, &sums, (Number)tables->fixed_marks, bddtrue);
    for (uint32_t bit = tables->bit_count; bit-- > 0;) {
        Cases more = {0};
        for (uint32_t i = 0; tables->marks[bit] > 0 && i < sums.all.count; i++) {
            Case sum = sums.all.items[i];
            add_case(evaluator, &more, sum.value, bdd_and(sum.when, literal(bit, false)));
            add_case(evaluator, &more, sum.value + tables->marks[bit],
                     bdd_and(sum.when, literal(bit, true)));
            bdd_delref(sum.when);
        }
        sums = tables->marks[bit] > 0 ? more : sums;
    }
    Cases percents = {0};
    for (uint32_t i = 0; i < sums.all.count; i++) {
        add_case(evaluator, &percents,
                 percent_of(tables->image, (uint64_t)sums.all.items[i].value) * QS_ONE,
                 sums.all.items[i].when);
    }
    return percents;
}

static Cases compute(Evaluator *evaluator, const Instruction *at) {
    Cases result = {0};
    if (at->operation == OP_HAS || at->operation == OP_LACKS) {
        bool wants_held = at->operation == OP_HAS;
        add_case(evaluator, &result, QS_ONE, fact_bdd(evaluator->tables, at->a, wants_held));
        add_case(evaluator, &result, 0, fact_bdd(evaluator->tables, at->a, !wants_held));
    } else if (at->operation == OP_AT) {
        add_case(evaluator, &result, evaluator->location == at->a ? QS_ONE : 0, bddtrue);
    } else if (at->operation == OP_PERCENT) {
        result = percent_cases(evaluator);
    } else {
        result = combine(evaluator, at);
    }
    return result;
}

// The states that have jumped past this instruction keep what the slot held.
static void store(Evaluator *evaluator, uint32_t slot, Cases result) {
    Cases *temp = &evaluator->temps[slot - evaluator->tables->image->count.variables];
    Cases merged = {0};
    for (uint32_t i = 0; i < temp->all.count; i++) {
        add_case(evaluator, &merged, temp->all.items[i].value,
                 bdd_apply(temp->all.items[i].when, evaluator->running, bddop_diff));
    }
    for (uint32_t i = 0; i < result.all.count; i++) {
        add_case(evaluator, &merged, result.all.items[i].value,
                 bdd_and(result.all.items[i].when, evaluator->running));
    }
    *temp = merged;
}

static BDD where_true(Evaluator *evaluator, uint32_t slot) {
    Cases cases = cases_of(evaluator, slot);
    BDD all = bddfalse;
    for (uint32_t i = 0; i < cases.all.count; i++) {
        hold(&all, cases.all.items[i].value != 0 ? bdd_or(all, cases.all.items[i].when) : all);
    }
    return all;
}

static BDD expression_bdd(Tables *tables, uint32_t expression, uint32_t location) {
    const Instruction *code = tables->image->instructions + expression;
    uint32_t last = qs_expression_end(tables->image->instructions, expression) - expression - 1;
    Evaluator evaluator = {tables, .location = location, .running = bddtrue};
    qs_open_arena(tables->checker, &evaluator.arena);
    evaluator.temps = ARENA_ARRAY(&evaluator.arena, Cases, MIN(last + 1, TEMP_SLOTS));
    BDD *landing = ARENA_ARRAY(&evaluator.arena, BDD, last + 1); // which starts as bddfalse
    for (uint32_t i = 0; i < last; i++) {
        const Instruction *at = &code[i];
        hold(&evaluator.running, bdd_or(evaluator.running, landing[i]));
        if (at->operation < OP_JUMP) {
            store(&evaluator, at->to, compute(&evaluator, at));
            continue;
        }
        BDD jumps = where_true(&evaluator, at->a);
        hold(&jumps, bdd_apply(evaluator.running, jumps,
                               at->operation == OP_JUMP_IF ? bddop_and : bddop_diff));
        hold(&landing[at->to - expression], bdd_or(landing[at->to - expression], jumps));
        hold(&evaluator.running, bdd_apply(evaluator.running, jumps, bddop_diff));
    }
    BDD holds = where_true(&evaluator, code[last].a);
    qs_arena_release(&evaluator.arena);
    return holds;
}

BDD qs_guard_bdd(Tables *tables, const Guard *guard, uint32_t location) {
    BDD all = qs_terms_bdd(tables, guard->terms);
    if (guard->expression != NONE) {
        hold(&all, bdd_and(all, expression_bdd(tables, guard->expression, location)));
    }
    return all;
}
