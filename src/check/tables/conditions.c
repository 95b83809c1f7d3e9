// Turns guards into BDDs. An expression is run on all states at once: each slot holds its possible
// values, each with the states that give it. The runtime itself does the arithmetic.
#include "check/tables/model.h"

#include "check/observe.h"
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
    Model *model;
    Arena arena;
    uint32_t location;
    BDD running; // the states that come to this instruction
    Cases *temps;
} Evaluator;

static BDD literal(uint32_t bit, bool is_set) {
    return is_set ? bdd_ithvar((int)bit) : bdd_nithvar((int)bit);
}

BDD qs_terms_bdd(const Model *model, Range terms) {
    BDD all = bddtrue;
    for (uint32_t i = 0; i < terms.count; i++) {
        Term term = model->image->terms[terms.first + i];
        hold(&all,
             bdd_and(all, literal(model->bit_of_fact[term_fact(term)], term_wants_held(term))));
    }
    return all;
}

BDD qs_position_bdd(const Counter *counter, uint32_t position, bool is_next) {
    BDD all = bddtrue;
    for (uint32_t i = counter->bit_count; i-- > 0;) {
        hold(&all, bdd_and(all, literal(counter->first_bit + 2 * i + is_next, position >> i & 1)));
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
    const Model *model = evaluator->model;
    Cases cases = {0};
    Number constant;
    if (slot < model->image->count.variables) {
        const Counter *counter = &model->counters[slot];
        for (uint32_t i = 0; i < counter->values.count; i++) {
            add_case(evaluator, &cases, counter->values.items[i],
                     qs_position_bdd(counter, i, false));
        }
    } else if (qs_is_constant(model->image, slot, &constant)) {
        add_case(evaluator, &cases, constant, bddtrue);
    } else {
        cases = evaluator->temps[slot - model->image->count.variables];
    }
    return cases;
}

static Number calculate(Model *model, Operation operation, Number a, Number b) {
    qs_Play *play = model->play;
    uint32_t temp = model->image->count.variables;
    const Instruction code[] = {
        {.operation = (uint8_t)operation, .to = temp, .a = temp, .b = temp + 1},
        {.operation = OP_RETURN}};
    qs_refill_allowance(play);
    play->state.values[temp] = a;
    play->state.values[temp + 1] = b;
    qs_execute(play, &(Program){.instructions = code}, 0, &(Cast){0});
    if (has_errors(play)) {
        qs_abandon(model->checker,
                   "a condition might divide by zero, which only the plain search follows");
    }
    return play->state.values[temp];
}

static Cases combine(Evaluator *evaluator, const Instruction *at) {
    Operation operation = (Operation)at->operation;
    Cases left = cases_of(evaluator, at->a);
    Cases right = {0};
    Cases result = {0};
    if (qs_second_operand(operation) == SLOT) {
        right = cases_of(evaluator, at->b);
    } else {
        add_case(evaluator, &right, 0, bddtrue);
    }
    if ((uint64_t)left.all.count * right.all.count > MOST_PAIRS) {
        qs_abandon(evaluator->model->checker, "a condition has too many cases for tables");
    }
    for (uint32_t i = 0; i < left.all.count; i++) {
        BDD here = bdd_addref(bdd_and(left.all.items[i].when, evaluator->running));
        for (uint32_t k = 0; k < right.all.count; k++) {
            BDD both = bdd_and(here, right.all.items[k].when);
            if (both != bddfalse) {
                add_case(evaluator, &result,
                         calculate(evaluator->model, operation, left.all.items[i].value,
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
    const Model *model = evaluator->model;
    Cases sums = {0};
    add_case(evaluator, &sums, 0, bddtrue);
    for (uint32_t bit = model->bit_count; bit-- > 0;) {
        Cases more = {0};
        for (uint32_t i = 0; model->marks[bit] > 0 && i < sums.all.count; i++) {
            Case sum = sums.all.items[i];
            add_case(evaluator, &more, sum.value, bdd_and(sum.when, literal(bit, false)));
            add_case(evaluator, &more, sum.value + model->marks[bit],
                     bdd_and(sum.when, literal(bit, true)));
            bdd_delref(sum.when);
        }
        sums = model->marks[bit] > 0 ? more : sums;
    }
    Cases percents = {0};
    for (uint32_t i = 0; i < sums.all.count; i++) {
        add_case(evaluator, &percents,
                 percent_of(model->image, (uint64_t)sums.all.items[i].value) * QS_ONE,
                 sums.all.items[i].when);
    }
    return percents;
}

static Cases compute(Evaluator *evaluator, const Instruction *at) {
    Cases result = {0};
    if (at->operation == OP_HAS || at->operation == OP_LACKS) {
        uint32_t bit = evaluator->model->bit_of_fact[at->a];
        add_case(evaluator, &result, QS_ONE, literal(bit, at->operation == OP_HAS));
        add_case(evaluator, &result, 0, literal(bit, at->operation != OP_HAS));
    } else if (at->operation == OP_AT) {
        add_case(evaluator, &result, evaluator->location == at->a ? QS_ONE : 0, bddtrue);
    } else if (at->operation == OP_PERCENT) {
        result = percent_cases(evaluator);
    } else if (qs_first_operand((Operation)at->operation) == SLOT) {
        result = combine(evaluator, at);
    } else {
        qs_abandon(evaluator->model->checker, "a condition uses a function that tables don't have");
    }
    return result;
}

// The states that have jumped past this instruction keep what the slot held.
static void store(Evaluator *evaluator, uint32_t slot, Cases result) {
    Cases *temp = &evaluator->temps[slot - evaluator->model->image->count.variables];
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

static BDD expression_bdd(Model *model, uint32_t expression, uint32_t location) {
    const Instruction *code = model->image->instructions + expression;
    uint32_t last = qs_expression_end(model->image->instructions, expression) - expression - 1;
    Evaluator evaluator = {model, .location = location, .running = bddtrue};
    qs_open_arena(model->checker, &evaluator.arena);
    evaluator.temps = ARENA_ARRAY(&evaluator.arena, Cases, MIN(last + 1, TEMP_SLOTS));
    BDD *landing = ARENA_ARRAY(&evaluator.arena, BDD, last + 1); // which starts as bddfalse
    for (uint32_t i = 0; i < last; i++) {
        const Instruction *at = &code[i];
        hold(&evaluator.running, bdd_or(evaluator.running, landing[i]));
        if (at->operation < OP_JUMP) {
            store(&evaluator, at->to, compute(&evaluator, at));
            continue;
        }
        if (at->operation == OP_JUMP) {
            qs_abandon(model->checker, "a condition builds text, which tables can't");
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

BDD qs_guard_bdd(Model *model, const Guard *guard, uint32_t location) {
    BDD all = qs_terms_bdd(model, guard->terms);
    if (guard->expression != NONE) {
        hold(&all, bdd_and(all, expression_bdd(model, guard->expression, location)));
    }
    return all;
}
