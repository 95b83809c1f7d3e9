// Gives each slot its bits, and says in those what a value and an addition are.
#include "check/tables/actions.h"

// BuDDy's stack of results that are under way.
extern int *bddrefstack;

typedef struct Numbered {
    Number number;
    uint32_t value;
} Numbered;

static int compare_numbers(const void *left, const void *right) {
    return ORDER_OF(((const Numbered *)left)->number, ((const Numbered *)right)->number);
}

// So a flag's bit is its value, and comparing a number with a constant takes few nodes.
static void sort_values(Tables *tables, uint32_t slot, IndexList *values) {
    const Slot *own = &tables->model->slots.items[slot];
    bool is_number = own->kind == SLOT_VARIABLE || own->kind == SLOT_TALLY;
    Numbered *sorted = ARENA_ARRAY(tables->arena, Numbered, values->count);
    for (uint32_t i = 0; i < values->count; i++) {
        uint32_t value = values->items[i];
        sorted[i] = (Numbered){is_number ? number_in(tables->model, slot, value) : value, value};
    }
    qs_sort(sorted, values->count, sizeof *sorted, compare_numbers);
    for (uint32_t i = 0; i < values->count; i++) {
        values->items[i] = sorted[i].value;
        qs_index_map_put(&tables->positions, &tables->arena->allocator,
                         (uint64_t)slot << 32 | sorted[i].value, i);
    }
}

static void add_column(Tables *tables, uint32_t slot) {
    const Domain *domain = &tables->closure->domains[slot];
    Column *column = &tables->columns[slot];
    *column = (Column){.first_bit = tables->bit_count, .stride = domain->amounts.count > 0 ? 2 : 1};
    LIST_COPY(&tables->arena->allocator, column->values, domain->values);
    sort_values(tables, slot, &column->values);
    while (1U << column->bit_count < column->values.count) {
        column->bit_count++;
    }
    tables->bit_count += column->stride * column->bit_count;
}

// BuDDy claims a place on its stack before it has the result for it, and its collector follows all
// that is there. So the stack, which is made anew with the variables, mustn't hold rubbish. Until
// it is cleared no collection may happen, which job.c sees to by starting with enough nodes.
static void declare_bits(uint32_t count) {
    bdd_setvarnum((int)MAX(count, 1));
    memset(bddrefstack, 0, (2 * (size_t)bdd_varnum() + 4) * sizeof *bddrefstack);
}

static void find_marks(Tables *tables) {
    const Image *image = tables->image;
    tables->marks = ARENA_ARRAY(tables->arena, uint32_t, tables->bit_count + 1);
    for (uint32_t i = 0; i < image->count.checkpoints; i++) {
        const Checkpoint *checkpoint = &image->checkpoints[i];
        if (checkpoint->marks == 0) {
            continue;
        }
        const Column *column = &tables->columns[tables->model->slot_of_fact[checkpoint->fact]];
        if (column->bit_count > 0) {
            tables->marks[column->first_bit] = checkpoint->marks;
        } else if (column->values.items[0] == 1) {
            tables->fixed_marks += checkpoint->marks;
        }
    }
}

void qs_lay_out_columns(Tables *tables) {
    IndexList order = qs_order_slots(tables);
    tables->columns = ARENA_ARRAY(tables->arena, Column, order.count);
    for (uint32_t i = 0; i < order.count; i++) {
        add_column(tables, order.items[i]);
    }
    declare_bits(tables->bit_count);
    tables->from_next = bdd_newpair();
    tables->start = new_bits(tables->arena, tables->bit_count);
    tables->slot_of_bit = new_nones(tables->arena, tables->bit_count);
    for (uint32_t slot = 0; slot < order.count; slot++) {
        const Column *column = &tables->columns[slot];
        put_position(column, tables->start,
                     position_of(tables, slot, tables->closure->start[slot]));
        for (uint32_t k = 0; k < column->bit_count; k++) {
            tables->slot_of_bit[bit_of(column, k)] = slot;
            if (column->stride == 2) {
                bdd_setpair(tables->from_next, (int)bit_of(column, k) + 1, (int)bit_of(column, k));
            }
        }
    }
    find_marks(tables);
}

// It is held.
static BDD code_bdd(const Column *column, uint32_t position, bool is_next) {
    BDD all = bddtrue;
    for (uint32_t k = column->bit_count; k-- > 0;) {
        hold(&all, bdd_and(all, literal(bit_of(column, k) + is_next, position >> k & 1)));
    }
    return all;
}

BDD qs_value_bdd(const Tables *tables, uint32_t slot, uint32_t value) {
    const Column *column = &tables->columns[slot];
    uint32_t position = position_of(tables, slot, value);
    if (position == NONE) {
        return bddfalse;
    }
    if (position + 1 < column->values.count) {
        return code_bdd(column, position, false);
    }
    BDD at_least = bddtrue;
    for (uint32_t k = 0; k < column->bit_count; k++) {
        hold(&at_least, bdd_apply(literal(bit_of(column, k), true), at_least,
                                  position >> k & 1 ? bddop_and : bddop_or));
    }
    return at_least;
}

Addition qs_make_addition(Tables *tables, const Write *writes, uint32_t count) {
    uint32_t slot = writes[0].slot;
    const Column *column = &tables->columns[slot];
    Addition addition = {slot, ARENA_ARRAY(tables->arena, uint32_t, column->values.count), bddfalse,
                         bddfalse};
    for (uint32_t i = 0; i < column->values.count; i++) {
        uint32_t value = column->values.items[i];
        BDD pair = qs_value_bdd(tables, slot, value);
        for (uint32_t k = 0; k < count; k++) {
            value = qs_value_after(tables->model, &writes[k], value);
        }
        addition.next[i] = position_of(tables, slot, value);
        if (addition.next[i] == NONE) {
            addition.next[i] = i;
            hold(&addition.overflows, bdd_or(addition.overflows, pair));
        }
        BDD next = code_bdd(column, addition.next[i], true);
        hold(&pair, bdd_and(pair, next));
        hold(&addition.relation, bdd_or(addition.relation, pair));
        bdd_delref(pair);
        bdd_delref(next);
    }
    return addition;
}

uint64_t qs_marks_in(const Tables *tables, const uint64_t *bits) {
    uint64_t marks = tables->fixed_marks;
    for (uint32_t bit = NONE;
         (bit = bit_next(bits, words_for(tables->bit_count), bit + 1)) != NONE;) {
        marks += tables->marks[bit];
    }
    return marks;
}
