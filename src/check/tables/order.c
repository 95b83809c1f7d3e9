// The order of the bits decides whether BDDs stay small. This one goes depth-first from the winning
// options through what each needs, the doors on the way to it included, so that an item lies beside
// its puzzle. What comes early in the game ends up at the bottom.
#include "check/tables/model.h"

// A cell is a fact or, after those, a variable.
typedef struct Orderer {
    Model *model;
    const Image *image;
    IndexList *writers; // by cell: options
    uint32_t *doors;    // by location, then by choice: the first option found to lead there
    uint64_t *has_cell;
    IndexList cells;
    uint32_t ranked;
} Orderer;

static void visit_option(Orderer *orderer, uint32_t index);

static void visit_cell(Orderer *orderer, uint32_t cell) {
    if (!bit_test(orderer->has_cell, cell)) {
        bit_set(orderer->has_cell, cell);
        for (uint32_t i = 0; i < orderer->writers[cell].count; i++) {
            visit_option(orderer, orderer->writers[cell].items[i]);
        }
        CHECK_PUSH(orderer->model->checker, orderer->cells, cell);
    }
}

static void visit_terms(Orderer *orderer, Range terms, bool are_items) {
    for (uint32_t i = 0; i < terms.count; i++) {
        uint32_t fact = term_fact(orderer->image->terms[terms.first + i]);
        if ((orderer->image->facts[fact].kind == FACT_ITEM) == are_items) {
            visit_cell(orderer, fact);
        }
    }
}

static void visit_expression(Orderer *orderer, uint32_t expression) {
    const Image *image = orderer->image;
    uint32_t end = expression == NONE ? 0 : qs_expression_end(image->instructions, expression);
    for (uint32_t address = expression; address < end; address++) {
        const Instruction *at = &image->instructions[address];
        Operand first = qs_first_operand((Operation)at->operation);
        if (first == FACT || (first == SLOT && at->a < image->count.variables)) {
            visit_cell(orderer, first == FACT ? at->a : image->count.facts + at->a);
        }
    }
}

static uint32_t cell_of(const Image *image, const Effect *effect) {
    return effect->kind <= EFFECT_TAKE ? effect->target : image->count.facts + effect->target;
}

// Of a location or, after those, a choice.
static uint32_t home_of(const Image *image, const Option *option) {
    return option->menu == QS_MENU_CHOOSE ? image->count.locations + option->owner
                                          : image->versions[option->owner].location;
}

static void visit_option(Orderer *orderer, uint32_t index) {
    const Image *image = orderer->image;
    uint32_t *ranks = orderer->model->option_ranks;
    if (index == NONE || ranks[index] != 0) {
        return;
    }
    const Option *option = &image->options[index];
    ranks[index] = NONE;
    visit_option(orderer, orderer->doors[home_of(image, option)]);
    if (option->menu != QS_MENU_CHOOSE) {
        visit_terms(orderer, image->versions[option->owner].terms, false);
    }
    visit_terms(orderer, option->guard.terms, false);
    visit_expression(orderer, option->guard.expression);
    visit_terms(orderer, option->guard.terms, true);
    if (option->item != NONE) {
        visit_cell(orderer, image->items[option->item].fact);
    }
    ranks[index] = ++orderer->ranked;
    for (uint32_t i = 0; i < option->result.effects.count; i++) {
        visit_cell(orderer, cell_of(image, &image->effects[option->result.effects.first + i]));
    }
}

static void find_doors(Orderer *orderer) {
    const Image *image = orderer->image;
    Checker *checker = orderer->model->checker;
    uint32_t homes = image->count.locations + image->count.choices;
    IndexList *exits = ARENA_ARRAY(&checker->arena, IndexList, homes);
    uint64_t *is_found = new_bits(&checker->arena, homes);
    IndexList queue = {0};
    for (uint32_t i = 0; i < image->count.options; i++) {
        CHECK_PUSH(checker, exits[home_of(image, &image->options[i])], i);
    }
    orderer->doors =
        memset(ARENA_ARRAY(&checker->arena, uint32_t, homes), 0xFF, homes * sizeof(uint32_t));
    CHECK_PUSH(checker, queue, orderer->model->play->state.story.location);
    bit_set(is_found, queue.items[0]);
    for (uint32_t at = 0; at < queue.count; at++) {
        const IndexList *options = &exits[queue.items[at]];
        for (uint32_t i = 0; i < options->count; i++) {
            Destination to = image->options[options->items[i]].result.destination;
            uint32_t home = to.kind == GO_CHOICE ? image->count.locations + to.index : to.index;
            if ((to.kind == GO_LOCATION || to.kind == GO_CHOICE) && !bit_test(is_found, home)) {
                bit_set(is_found, home);
                orderer->doors[home] = options->items[i];
                CHECK_PUSH(checker, queue, home);
            }
        }
    }
}

static void number_bits(Model *model, const IndexList *cells) {
    const Image *image = model->image;
    for (uint32_t i = cells->count; i-- > 0;) {
        uint32_t cell = cells->items[i];
        if (cell < image->count.facts) {
            model->bit_of_fact[cell] =
                bit_test(model->usage.facts, cell) ? model->bit_count++ : NONE;
            continue;
        }
        Counter *counter = &model->counters[cell - image->count.facts];
        while ((1U << counter->bit_count) < counter->values.count + counter->may_overflow) {
            counter->bit_count++;
        }
        counter->first_bit = counter->values.count > 0 ? model->bit_count : NONE;
        model->bit_count += 2 * counter->bit_count;
    }
}

static void number_triggers(Model *model) {
    const Image *image = model->image;
    uint64_t *is_switched = new_bits(&model->checker->arena, image->count.triggers);
    for (uint32_t i = 0; i < image->count.instructions; i++) {
        const Instruction *at = &image->instructions[i];
        if (at->operation == OP_ENABLE || at->operation == OP_DISABLE) {
            bit_set(is_switched, at->a);
        }
    }
    model->bit_of_trigger = ARENA_ARRAY(&model->checker->arena, uint32_t, image->count.triggers);
    for (uint32_t i = 0; i < image->count.triggers; i++) {
        bool has_bit = bit_test(is_switched, i) || image->triggers[i].repeats == REPEATS_ONCE;
        model->bit_of_trigger[i] = has_bit ? model->bit_count++ : NONE;
    }
}

void qs_order_bits(Model *model) {
    const Image *image = model->image;
    Arena *arena = &model->checker->arena;
    uint32_t cells = image->count.facts + image->count.variables;
    Orderer orderer = {model, image, ARENA_ARRAY(arena, IndexList, cells),
                       .has_cell = new_bits(arena, cells)};
    model->option_ranks = ARENA_ARRAY(arena, uint32_t, image->count.options);
    model->bit_of_fact = ARENA_ARRAY(arena, uint32_t, image->count.facts);
    find_doors(&orderer);
    for (uint32_t index = 0; index < image->count.options; index++) {
        const Option *option = &image->options[index];
        for (uint32_t i = 0; i < option->result.effects.count; i++) {
            const Effect *effect = &image->effects[option->result.effects.first + i];
            if (effect->kind != EFFECT_TAKE) {
                ARENA_PUSH(arena, orderer.writers[cell_of(image, effect)], index);
            }
        }
    }
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < image->count.options; i++) {
            Destination to = image->options[i].result.destination;
            if (pass > 0 || (to.kind == GO_ENDING && image->endings[to.index].wins)) {
                visit_option(&orderer, i);
            }
        }
    }
    for (uint32_t cell = 0; cell < cells; cell++) {
        visit_cell(&orderer, cell);
    }
    number_triggers(model);
    number_bits(model, &orderer.cells);
}
