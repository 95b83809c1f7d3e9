// Turns the closure's rows into actions. A row's guard is its path, with the version and the option
// that its entry takes on trust. Each of its successors is an edge.
//
// An edge is sure where search/sure.c would take it without looking ahead: it is alone in its
// group, needs no feat, and either takes no time, or no other event can happen.
#include "check/tables/actions.h"

enum { GAP_OF_LEAF, GAP_OF_OVERFLOW };

typedef struct Tabulator {
    Tables *tables;
    const Closure *closure;
    BDD *guards;       // by row
    BDD *happens;      // by entry: where it is an event that changes something
    IndexList *events; // by stand: the entries for which that is anywhere
    Table actions_by_key, additions_by_key, bundles_by_key;
    Action draft;
    IndexList key;
} Tabulator;

static const Leaf *leaf_of(const Tabulator *tabulator, const Row *row) {
    return &tabulator->tables->model->leaves.items[row->leaf];
}

// ---- Guards ----

// No level is without its player. So that no guard there need say so, that code is given to their
// first real value.
static BDD reading_bdd(const Tables *tables, const Reading *reading) {
    const IndexList *values = &tables->columns[reading->slot].values;
    BDD set = qs_value_bdd(tables, reading->slot, reading->value);
    if (reading->slot == tables->model->player_slot && values->items[0] == 0 &&
        place_under(tables->closure, reading->control)->level != NONE &&
        reading->value == values->items[1]) {
        hold(&set, bdd_or(set, qs_value_bdd(tables, reading->slot, 0)));
    }
    return set;
}

static BDD entry_bdd(Tables *tables, const Entry *entry, const BDD *shown) {
    TypedMove move = move_of_tree(tables->model, entry->tree);
    BDD set = bddtrue;
    if (move.kind == MOVE_OPTION && move.detail == OFFER_TRUSTED) {
        set = qs_guard_bdd(tables, &tables->image->options[move.subject].guard,
                           place_under(tables->closure, entry->control)->story.location);
    }
    if (entry->version != NONE) {
        hold(&set, bdd_and(set, shown[entry->version]));
    }
    return set;
}

// Paths are made only as far as a row needs them. Those that are still to be made are -1.
static BDD path_bdd(const Tables *tables, BDD *paths, uint32_t last) {
    if (last == NONE) {
        return bddtrue;
    }
    if (paths[last] < 0) {
        const Reading *reading = &tables->closure->readings.items[last];
        BDD before = path_bdd(tables, paths, reading->before);
        paths[last] = reading_bdd(tables, reading);
        hold(&paths[last], bdd_and(before, paths[last]));
    }
    return paths[last];
}

static bool does_nothing(const Leaf *leaf) {
    return leaf->successors.count + leaf->notes.count == 0 && !leaf->is_doomed && !leaf->gap.text;
}

static void find_guards(Tabulator *tabulator) {
    Tables *tables = tabulator->tables;
    const Closure *closure = tabulator->closure;
    const BDD *shown = qs_add_versions(tables);
    BDD *entries = ARENA_ARRAY(tables->arena, BDD, closure->entries.count);
    BDD *paths = (BDD *)new_nones(tables->arena, closure->readings.count);
    for (uint32_t i = 0; i < closure->entries.count; i++) {
        entries[i] = entry_bdd(tables, &closure->entries.items[i], shown);
    }
    tabulator->guards = ARENA_ARRAY(tables->arena, BDD, closure->rows.count);
    for (uint32_t i = 0; i < closure->rows.count; i++) {
        const Row *row = &closure->rows.items[i];
        if (!does_nothing(leaf_of(tabulator, row))) {
            hold(&tabulator->guards[i],
                 bdd_and(entries[row->entry], path_bdd(tables, paths, row->reading)));
        }
    }
    for (uint32_t i = 0; i < closure->readings.count; i++) {
        bdd_delref(MAX(paths[i], bddfalse));
    }
}

// ---- Sureness ----

static bool is_in_reach(const Successor *successor) {
    return successor->sureness & (SURE_BY_PLAYER | SURE_IN_TIME);
}

static void find_events(Tabulator *tabulator) {
    Tables *tables = tabulator->tables;
    const Closure *closure = tabulator->closure;
    tabulator->happens = ARENA_ARRAY(tables->arena, BDD, closure->entries.count);
    tabulator->events = ARENA_ARRAY(tables->arena, IndexList, tables->stand_count);
    for (uint32_t i = 0; i < closure->rows.count; i++) {
        const Row *row = &closure->rows.items[i];
        const Leaf *leaf = leaf_of(tabulator, row);
        uint32_t stand = closure->entries.items[row->entry].control;
        bool happens = false;
        for (uint32_t k = 0; k < leaf->successors.count; k++) {
            const Successor *successor = &leaf->successors.items[k];
            happens |= successor->sureness & IS_EVENT &&
                       (successor->write_count > 0 ||
                        successor->place != closure->controls.items[stand].place);
        }
        if (happens && !lists(&tabulator->events[stand], row->entry)) {
            ARENA_PUSH(tables->arena, tabulator->events[stand], row->entry);
        }
        if (happens) {
            BDD *where = &tabulator->happens[row->entry];
            hold(where, bdd_or(*where, tabulator->guards[i]));
        }
    }
}

// The part of the guard where the successor is sure. It is held.
static BDD sure_part(const Tabulator *tabulator, const Row *row, const Edge *edge) {
    const Leaf *leaf = leaf_of(tabulator, row);
    const Successor *own = edge->successor;
    if (is_exact(tabulator->tables->model)) {
        return bdd_addref(edge->guard);
    }
    bool is_at_once = own->sureness & SURE_AT_ONCE;
    bool may_be = is_in_reach(own) && own->feat == NONE;
    for (uint32_t i = 0; may_be && i < leaf->successors.count; i++) {
        const Successor *other = &leaf->successors.items[i];
        bool is_threat = other->sureness & IS_EVENT && !is_in_reach(other) && !is_at_once;
        may_be = other == own || (other->group != own->group && !is_threat);
    }
    BDD part = may_be ? bdd_addref(edge->guard) : bddfalse;
    const IndexList *events =
        &tabulator->events[tabulator->closure->entries.items[row->entry].control];
    for (uint32_t i = 0; i < events->count && !is_at_once; i++) {
        if (events->items[i] != row->entry) {
            hold(&part, bdd_apply(part, tabulator->happens[events->items[i]], bddop_diff));
        }
    }
    return part;
}

// ---- Actions ----

static void add_overflow(Tables *tables, uint32_t stand, BDD where) {
    Target target = {TARGET_GAP, GAP_OF_OVERFLOW,
                     .gap = "a variable or an object takes too many values for tables"};
    qs_add_goal(tables, stand, target, where, NULL);
}

static void draft_addition(Tabulator *tabulator, const Write *writes, uint32_t count, BDD guard) {
    Tables *tables = tabulator->tables;
    IndexList *key = &tabulator->key;
    key->count = 0;
    ARENA_PUSH(tables->arena, *key, writes[0].slot);
    for (uint32_t i = 0; i < count; i++) {
        ARENA_PUSH(tables->arena, *key, (uint32_t)writes[i].amount);
        ARENA_PUSH(tables->arena, *key, (uint32_t)((uint64_t)writes[i].amount >> 32));
    }
    uint32_t *index = qs_table_slot(&tabulator->additions_by_key, tables->arena, words_as_key(key));
    if (*index == NONE) {
        Addition addition = qs_make_addition(tables, writes, count);
        *index = tables->additions.count;
        ARENA_PUSH(tables->arena, tables->additions, addition);
    }
    add_overflow(tables, tabulator->draft.from,
                 bdd_and(guard, tables->additions.items[*index].overflows));
    if (tables->columns[writes[0].slot].bit_count > 0) {
        ARENA_PUSH(tables->arena, tabulator->draft.additions, *index);
    }
}

static void draft_set(Tabulator *tabulator, const Write *write, BDD guard) {
    Tables *tables = tabulator->tables;
    const Column *column = &tables->columns[write->slot];
    uint32_t position = position_of(tables, write->slot, write->value);
    if (position == NONE) {
        add_overflow(tables, tabulator->draft.from, guard);
        return;
    }
    for (uint32_t k = 0; k < column->bit_count; k++) {
        ARENA_PUSH(tables->arena, tabulator->draft.sets,
                   term_of(bit_of(column, k), position >> k & 1));
    }
}

// A successor's writes are in the order of their slots, and a slot is either set or added to.
static void draft_action(Tabulator *tabulator, uint32_t stand, const Edge *edge) {
    const Tables *tables = tabulator->tables;
    const Successor *successor = edge->successor;
    const Write *writes = successor->writes;
    Action *draft = &tabulator->draft;
    draft->from = stand;
    draft->to = qs_control_after(tabulator->closure, stand, successor);
    draft->ending = tables->model->places.items[successor->place].story.ending;
    draft->is_refill = successor->sureness & IS_REFILL;
    draft->sets.count = draft->additions.count = 0;
    for (uint32_t first = 0, end = 0; first < successor->write_count; first = end) {
        uint32_t slot = writes[first].slot;
        const Column *column = &tables->columns[slot];
        while (end < successor->write_count && writes[end].slot == slot) {
            end++;
        }
        bool has_marks = column->bit_count > 0 && tables->marks[column->first_bit] > 0;
        if (slot == tables->model->pending_slot || (draft->ending != NONE && !has_marks)) {
            continue;
        }
        if (writes[first].value == NONE) {
            draft_addition(tabulator, &writes[first], end - first, edge->guard);
        } else {
            draft_set(tabulator, &writes[first], edge->guard);
        }
    }
}

// Merges the draft with an action that does the same.
static void add_edge(Tabulator *tabulator, Edge edge, bool is_sure, uint32_t rank) {
    Tables *tables = tabulator->tables;
    const Action *draft = &tabulator->draft;
    IndexList *key = &tabulator->key;
    if (edge.guard == bddfalse || (only_moves(draft) && draft->to == draft->from)) {
        return;
    }
    const uint32_t head[] = {draft->from, draft->to,        draft->ending,
                             is_sure,     draft->is_refill, draft->sets.count};
    key->count = 0;
    for (size_t i = 0; i < COUNT_OF(head); i++) {
        ARENA_PUSH(tables->arena, *key, head[i]);
    }
    for (uint32_t i = 0; i < draft->sets.count; i++) {
        ARENA_PUSH(tables->arena, *key, draft->sets.items[i]);
    }
    for (uint32_t i = 0; i < draft->additions.count; i++) {
        ARENA_PUSH(tables->arena, *key, draft->additions.items[i]);
    }
    uint32_t *index = qs_table_slot(&tabulator->actions_by_key, tables->arena, words_as_key(key));
    if (*index == NONE) {
        Action action = {draft->from, draft->to,        draft->ending,
                         is_sure,     draft->is_refill, .rank = rank};
        LIST_COPY(&tables->arena->allocator, action.sets, draft->sets);
        LIST_COPY(&tables->arena->allocator, action.additions, draft->additions);
        *index = tables->actions.count;
        ARENA_PUSH(tables->arena, tables->actions, action);
    }
    Action *action = &tables->actions.items[*index];
    hold(&action->guard, bdd_or(action->guard, edge.guard));
    ARENA_PUSH(tables->arena, action->edges, edge);
}

static void add_outcome_goals(Tables *tables, const Action *action, const Edge *edge) {
    const Successor *successor = edge->successor;
    for (uint32_t i = 0; i < successor->claims.count; i++) {
        qs_add_note(tables, action->from, successor->claims.items[i], edge->guard,
                    memcpy(ARENA_NEW(tables->arena, Edge), edge, sizeof *edge));
    }
    if (action->ending != NONE && !finishes(tables, action) && !(successor->sureness & IS_HARM)) {
        qs_add_goal(tables, action->from, (Target){TARGET_DOOM, .subject = action->ending},
                    edge->guard, NULL);
    }
}

// Of the edge that has just been drafted. See is_good_group in search/sure.c.
static uint32_t bundle_for(Tabulator *tabulator, const Entry *entry, const Edge *edge) {
    Tables *tables = tabulator->tables;
    const Successor *successor = edge->successor;
    bool is_idle = only_moves(&tabulator->draft) && tabulator->draft.to == tabulator->draft.from;
    if (is_exact(tables->model) || (is_idle && successor->sureness & IS_GRAZE) ||
        (successor->sureness & IS_EVENT && !is_in_reach(successor))) {
        return NONE;
    }
    const uint32_t key[] = {entry->control, tables->model->trees.items[entry->tree].move,
                            successor->group};
    uint32_t *index = qs_table_slot(&tabulator->bundles_by_key, tables->arena, KEY_OF(key));
    if (*index == NONE) {
        *index = tables->bundles.count;
        ARENA_PUSH(tables->arena, tables->bundles, (Bundle){key[0], key[1], bddfalse, bddfalse});
    }
    Bundle *bundle = &tables->bundles.items[*index];
    if (!(successor->sureness & SURE_AT_ONCE)) {
        hold(&bundle->takes_time, bdd_or(bundle->takes_time, edge->guard));
    }
    if (is_idle || !is_in_reach(successor) || successor->feat != NONE) {
        hold(&bundle->is_spoiled, bdd_or(bundle->is_spoiled, edge->guard));
        return NONE;
    }
    return *index;
}

// What only a refill brings about is in no real play.
static void add_row(Tabulator *tabulator, const Row *row, BDD guard) {
    Tables *tables = tabulator->tables;
    const Leaf *leaf = leaf_of(tabulator, row);
    const Entry *entry = &tabulator->closure->entries.items[row->entry];
    Stand *stand = &tables->stands[entry->control];
    TypedMove move = move_of_tree(tables->model, entry->tree);
    move.detail = move.kind == MOVE_OPTION ? 0 : move.detail;
    for (uint32_t i = 0; i < leaf->notes.count && move.kind != MOVE_REFILL; i++) {
        qs_add_note(tables, entry->control, leaf->notes.items[i], guard, NULL);
    }
    if (leaf->gap.text) {
        Target target = {TARGET_GAP, GAP_OF_LEAF, leaf->gap.site, .gap = leaf->gap.text};
        qs_add_goal(tables, entry->control, target, guard, NULL);
    }
    if (leaf->is_doomed) {
        hold(&stand->is_doomed, bdd_or(stand->is_doomed, guard));
    }
    for (uint32_t i = 0; i < leaf->successors.count; i++) {
        Edge edge = {move, &leaf->successors.items[i], guard, NONE};
        draft_action(tabulator, entry->control, &edge);
        edge.bundle = bundle_for(tabulator, entry, &edge);
        if (move.kind != MOVE_REFILL) {
            add_outcome_goals(tables, &tabulator->draft, &edge);
        }
        if (edge.successor->option != NONE && !stand->is_menu) {
            hold(&stand->has_options, bdd_or(stand->has_options, guard));
        }
        edge.guard = sure_part(tabulator, row, &edge);
        add_edge(tabulator, edge, true, tables->ranks[row->entry]);
        edge.guard = bdd_addref(bdd_apply(guard, edge.guard, bddop_diff));
        add_edge(tabulator, edge, false, tables->ranks[row->entry]);
    }
}

// A bit that the guard already requires isn't written, so more bits are seen to be set for good.
static void finish_sets(Action *action) {
    uint32_t count = action->sets.count;
    action->sets.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Term term = action->sets.items[i];
        BDD value = literal(term_fact(term), term_wants_held(term));
        if (bdd_apply(action->guard, value, bddop_diff) != bddfalse) {
            action->sets.items[action->sets.count++] = term;
            hold(&action->assignment, bdd_and(action->assignment, value));
            hold(&action->written, bdd_and(action->written, literal(term_fact(term), true)));
        }
    }
}

static void finish_action(Tables *tables, uint32_t index) {
    Action *action = &tables->actions.items[index];
    action->assignment = action->relation = action->written = action->next_bits = bddtrue;
    finish_sets(action);
    action->to_next = action->additions.count > 0 ? bdd_newpair() : NULL;
    for (uint32_t i = 0; i < action->additions.count; i++) {
        const Addition *addition = &tables->additions.items[action->additions.items[i]];
        const Column *column = &tables->columns[addition->slot];
        hold(&action->relation, bdd_and(action->relation, addition->relation));
        for (uint32_t k = 0; k < column->bit_count; k++) {
            int bit = (int)bit_of(column, k);
            hold(&action->written, bdd_and(action->written, bdd_ithvar(bit)));
            hold(&action->next_bits, bdd_and(action->next_bits, bdd_ithvar(bit + 1)));
            bdd_setpair(action->to_next, bit, bit + 1);
        }
    }
    ARENA_PUSH(tables->arena, tables->stands[action->from].actions, index);
    if (action->to != NONE) {
        ARENA_PUSH(tables->arena, tables->stands[action->to].entries, index);
    }
    tables->has_unsure_actions |= !action->is_sure;
    tables->has_refills |= action->is_refill;
}

static int compare_ranks(const void *left, const void *right) {
    const Action *a = left;
    const Action *b = right;
    return a->rank != b->rank ? ORDER_OF(a->rank, b->rank) : ORDER_OF(a->from, b->from);
}

void qs_build_tables(Tables *tables, const Closure *closure) {
    Model *model = closure->model;
    Checker *checker = model->checker;
    *tables = (Tables){checker, model,           model->image,
                       closure, &checker->arena, .stand_count = closure->controls.count};
    tables->stands = ARENA_ARRAY(tables->arena, Stand, tables->stand_count);
    for (uint32_t i = 0; i < tables->stand_count; i++) {
        StoryState story = place_under(closure, i)->story;
        tables->stands[i].is_menu = story.location != NONE && story.choice == NONE;
    }
    qs_lay_out_columns(tables);
    for (uint32_t i = 0; closure->opening && i < closure->opening->notes.count; i++) {
        qs_add_note(tables, 0, closure->opening->notes.items[i], bddtrue, NULL);
    }
    Tabulator tabulator = {tables, .closure = closure};
    find_guards(&tabulator);
    find_events(&tabulator);
    for (uint32_t i = 0; i < closure->rows.count; i++) {
        if (tabulator.guards[i] != bddfalse) {
            add_row(&tabulator, &closure->rows.items[i], tabulator.guards[i]);
        }
    }
    qs_add_rules(tables);
    if (model->image->count.levels > 0) {
        qs_use_invariants(tables);
    }
    LIST_SORT(tables->actions, compare_ranks);
    for (uint32_t i = 0; i < tables->actions.count; i++) {
        finish_action(tables, i);
    }
}

void qs_apply_action(const Tables *tables, const Action *action, uint64_t *bits) {
    for (uint32_t i = 0; i < action->sets.count; i++) {
        bit_put(bits, term_fact(action->sets.items[i]), term_wants_held(action->sets.items[i]));
    }
    for (uint32_t i = 0; i < action->additions.count; i++) {
        const Addition *addition = &tables->additions.items[action->additions.items[i]];
        const Column *column = &tables->columns[addition->slot];
        put_position(column, bits,
                     addition->next[MIN(position_in(column, bits), column->values.count - 1)]);
    }
}

BDD qs_before_action(const Action *action, BDD after) {
    BDD before = bdd_addref(bdd_restrict(after, action->assignment));
    if (action->to_next) {
        hold(&before, bdd_replace(before, action->to_next));
        hold(&before, bdd_relprod(before, action->relation, action->next_bits));
    }
    return bdd_delref(before);
}
