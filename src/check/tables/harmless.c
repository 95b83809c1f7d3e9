#include "check/tables/harmless.h"

static void note_write(Referee *referee, uint32_t action, uint32_t bit) {
    CHECK_PUSH(referee->model->checker, referee->notes[action].writes, bit);
    CHECK_PUSH(referee->model->checker, referee->writers[bit], action);
}

static bool changes_marks(const Model *model, const Action *action, bool gives) {
    for (uint32_t i = 0; i < action->sets.count; i++) {
        Term term = action->sets.items[i];
        if (model->marks[term_fact(term)] > 0 && term_wants_held(term) == gives) {
            return true;
        }
    }
    return false;
}

static void note_action(Referee *referee, uint32_t index) {
    Model *model = referee->model;
    const Action *action = &model->actions.items[index];
    if (action->to == NONE) {
        if (action->wins || changes_marks(model, action, true)) {
            CHECK_PUSH(model->checker, referee->endings, index);
        }
        return;
    }
    for (BDD rest = bdd_support(action->guard); !is_constant_bdd(rest); rest = bdd_high(rest)) {
        CHECK_PUSH(model->checker, referee->notes[index].reads, (uint32_t)bdd_var(rest));
        CHECK_PUSH(model->checker, referee->readers[bdd_var(rest)], index);
    }
    for (BDD rest = action->written; !is_constant_bdd(rest); rest = bdd_high(rest)) {
        note_write(referee, index, (uint32_t)bdd_var(rest));
    }
    for (uint32_t i = 0; i < action->sets.count; i++) {
        bit_set(referee->can_become, action->sets.items[i]);
    }
    for (uint32_t i = 0; i < action->counts.count; i++) {
        const Counter *counter = &model->counters[action->counts.items[i].variable];
        for (uint32_t k = 0; k < 2 * counter->bit_count; k++) {
            bit_set(referee->can_become, term_of(counter->first_bit + k / 2 * 2, k % 2));
        }
    }
}

void qs_init_referee(Referee *referee, Model *model) {
    Arena *arena = &model->checker->arena;
    *referee = (Referee){model,
                         ARENA_ARRAY(arena, ActionNotes, model->actions.count),
                         ARENA_ARRAY(arena, IndexList, model->bit_count),
                         ARENA_ARRAY(arena, IndexList, model->bit_count),
                         new_bits(arena, 2 * (size_t)model->bit_count),
                         .may_hold = new_bits(arena, 2 * (size_t)model->bit_count),
                         .may_visit = new_bits(arena, model->places.count),
                         .may_take = new_bits(arena, model->actions.count),
                         .is_joined = new_bits(arena, model->places.count)};
    for (uint32_t i = 0; i < model->actions.count; i++) {
        note_action(referee, i);
    }
}

static bool leads_to(Referee *referee, BDD node, BDD wanted) {
    while (!is_constant_bdd(node)) {
        uint32_t bit = (uint32_t)bdd_var(node);
        bool may_be_clear = bit_test(referee->may_hold, term_of(bit, false));
        if (may_be_clear && bit_test(referee->may_hold, term_of(bit, true))) {
            while (referee->marks.count <= (uint32_t)node) {
                CHECK_PUSH(referee->model->checker, referee->marks, 0);
            }
            if (referee->marks.items[node] == referee->search) {
                return false;
            }
            referee->marks.items[node] = referee->search;
            if (leads_to(referee, bdd_high(node), wanted)) {
                return true;
            }
        }
        node = may_be_clear ? bdd_low(node) : bdd_high(node);
    }
    return node == wanted;
}

// Whether the set may be that, bddtrue or bddfalse, in F.
static bool may_be(Referee *referee, BDD set, BDD wanted) {
    referee->search++;
    return leads_to(referee, set, wanted);
}

static void consider(Referee *referee, const IndexList *actions) {
    for (uint32_t i = 0; i < actions->count; i++) {
        CHECK_PUSH(referee->model->checker, referee->pending, actions->items[i]);
    }
}

static void allow_term(Referee *referee, Term term) {
    if (!bit_test(referee->may_hold, term)) {
        bit_set(referee->may_hold, term);
        consider(referee, &referee->readers[term_fact(term)]);
    }
}

static void allow_place(Referee *referee, uint32_t place) {
    if (!bit_test(referee->may_visit, place)) {
        bit_set(referee->may_visit, place);
        consider(referee, &referee->model->places.items[place].actions);
    }
}

static void allow_action(Referee *referee, const Action *action) {
    allow_place(referee, action->to);
    for (uint32_t i = 0; i < action->sets.count; i++) {
        allow_term(referee, action->sets.items[i]);
    }
    for (uint32_t i = 0; i < action->counts.count; i++) {
        const Counter *counter = &referee->model->counters[action->counts.items[i].variable];
        for (uint32_t k = 0; k < 2 * counter->bit_count; k++) {
            allow_term(referee, term_of(counter->first_bit + k / 2 * 2, k % 2));
        }
    }
}

static void clear_bits(uint64_t *bits, size_t count) {
    memset(bits, 0, words_for(count) * sizeof *bits);
}

void qs_foresee(Referee *referee, const uint64_t *bits, uint32_t place, uint32_t without) {
    const Model *model = referee->model;
    clear_bits(referee->may_hold, 2 * (size_t)model->bit_count);
    clear_bits(referee->may_visit, model->places.count);
    clear_bits(referee->may_take, model->actions.count);
    for (uint32_t bit = 0; bit < model->bit_count; bit++) {
        bit_set(referee->may_hold, term_of(bit, bit_test(bits, bit)));
    }
    referee->pending.count = 0;
    allow_place(referee, place);
    for (uint32_t at = 0; at < referee->pending.count; at++) {
        uint32_t index = referee->pending.items[at];
        const Action *action = &model->actions.items[index];
        if (index != without && action->to != NONE && !bit_test(referee->may_take, index) &&
            bit_test(referee->may_visit, action->from) && may_be(referee, action->guard, bddtrue)) {
            bit_set(referee->may_take, index);
            allow_action(referee, action);
        }
    }
}

bool qs_may_reach(Referee *referee, const Target *target) {
    for (uint32_t i = 0; i < target->goals.count; i++) {
        const Goal *goal = &referee->model->goals.items[target->goals.items[i]];
        if (bit_test(referee->may_visit, goal->place) && may_be(referee, goal->holds, bddtrue)) {
            return true;
        }
    }
    return false;
}

bool qs_makes_progress(const Referee *referee, const Action *action, const uint64_t *bits) {
    for (uint32_t i = 0; i < action->sets.count; i++) {
        Term term = action->sets.items[i];
        if (bit_test(bits, term_fact(term)) != term_wants_held(term) &&
            !bit_test(referee->can_become, term ^ 1)) {
            return true;
        }
    }
    return false;
}

// Where the action can be taken and makes the set false. It isn't held.
static BDD spoiling(const Action *action, BDD set) {
    BDD where = bdd_addref(qs_before_action(action, set));
    hold(&where, bdd_apply(set, where, bddop_diff));
    hold(&where, bdd_and(where, action->guard));
    return bdd_delref(where);
}

bool qs_may_spoil(const Referee *referee, uint32_t action, const Target *target) {
    const Model *model = referee->model;
    BDD tried = bddtrue;
    for (uint32_t i = 0; i < target->goals.count; i++) {
        BDD holds = model->goals.items[target->goals.items[i]].holds;
        if (holds != tried && spoiling(&model->actions.items[action], holds) != bddfalse) {
            return true;
        }
        tried = holds;
    }
    return false;
}

// A probe's action sets a variable's bits directly.
static bool sets_what_is_counted(const Model *model, const Action *setter, const Action *counter) {
    for (uint32_t i = 0; i < counter->counts.count; i++) {
        const Counter *counted = &model->counters[counter->counts.items[i].variable];
        for (uint32_t k = 0; k < setter->sets.count; k++) {
            if (term_fact(setter->sets.items[k]) == counted->first_bit) {
                return true;
            }
        }
    }
    return false;
}

static bool writes_commute(const Model *model, const Action *a, const Action *b) {
    if (bdd_and(a->assignment, b->assignment) == bddfalse || sets_what_is_counted(model, a, b) ||
        sets_what_is_counted(model, b, a)) {
        return false;
    }
    for (const Count *x = a->counts.items; x && x < a->counts.items + a->counts.count; x++) {
        for (const Count *y = b->counts.items; y && y < b->counts.items + b->counts.count; y++) {
            for (uint32_t i = 0;
                 x->variable == y->variable && i < model->counters[x->variable].values.count; i++) {
                if (x->next[y->next[i]] != y->next[x->next[i]]) {
                    return false;
                }
            }
        }
    }
    return true;
}

static void add_hazard(Referee *referee, Hazards *hazards, Hazard hazard) {
    if (hazard.when != bddfalse) {
        bdd_addref(hazard.when);
        CHECK_PUSH(referee->model->checker, *hazards, hazard);
    }
}

static void add_rivals(Referee *referee, uint32_t index, const IndexList *rivals, IndexMap *known) {
    const Model *model = referee->model;
    const Action *action = &model->actions.items[index];
    for (uint32_t i = 0; i < rivals->count; i++) {
        const Action *rival = &model->actions.items[rivals->items[i]];
        if (rival == action || index_map_get(known, rivals->items[i]) != NONE) {
            continue;
        }
        qs_index_map_put(known, &model->checker->arena.allocator, rivals->items[i], 0);
        Hazards *hazards = &referee->notes[index].hazards;
        if (writes_commute(model, action, rival)) {
            add_hazard(referee, hazards,
                       (Hazard){rivals->items[i], NONE, spoiling(action, rival->guard)});
            add_hazard(referee, hazards,
                       (Hazard){rivals->items[i], NONE, spoiling(rival, action->guard)});
        } else {
            add_hazard(referee, hazards,
                       (Hazard){rivals->items[i], NONE, bdd_and(action->guard, rival->guard)});
        }
    }
}

static void find_hazards(Referee *referee, uint32_t index) {
    const Model *model = referee->model;
    const Action *action = &model->actions.items[index];
    ActionNotes *notes = &referee->notes[index];
    IndexMap known = {0};
    notes->has_hazards = true;
    for (uint32_t i = 0; i < notes->writes.count; i++) {
        add_rivals(referee, index, &referee->readers[notes->writes.items[i]], &known);
        add_rivals(referee, index, &referee->writers[notes->writes.items[i]], &known);
    }
    for (uint32_t i = 0; i < notes->reads.count; i++) {
        add_rivals(referee, index, &referee->writers[notes->reads.items[i]], &known);
    }
    for (uint32_t i = 0; i < referee->endings.count; i++) {
        const Action *ending = &model->actions.items[referee->endings.items[i]];
        add_hazard(referee, &notes->to_outcome,
                   (Hazard){NONE, ending->from, spoiling(action, ending->guard)});
    }
    BDD is_doomed = model->places.items[0].is_doomed;
    add_hazard(referee, &notes->to_outcome, (Hazard){NONE, NONE, spoiling(action, is_doomed)});
    add_hazard(referee, &notes->to_outcome,
               (Hazard){NONE, NONE, spoiling(action, bdd_addref(bdd_not(is_doomed)))});
}

static bool is_threat(Referee *referee, Hazard hazard) {
    return (hazard.action == NONE || bit_test(referee->may_take, hazard.action)) &&
           (hazard.place == NONE || bit_test(referee->may_visit, hazard.place)) &&
           may_be(referee, hazard.when, bddtrue);
}

static bool has_threat(Referee *referee, const Hazards *hazards) {
    for (uint32_t i = 0; i < hazards->count; i++) {
        if (is_threat(referee, hazards->items[i])) {
            return true;
        }
    }
    return false;
}

// Marks the places that walks which stay open throughout F lead to from this one, or from which
// they lead to it.
static void join_places(Referee *referee, uint32_t place, bool is_forward) {
    const Model *model = referee->model;
    clear_bits(referee->is_joined, model->places.count);
    bit_set(referee->is_joined, place);
    referee->pending.count = 0;
    CHECK_PUSH(model->checker, referee->pending, place);
    while (referee->pending.count > 0) {
        const Stand *stand = &model->places.items[referee->pending.items[--referee->pending.count]];
        const IndexList *walks = is_forward ? &stand->actions : &stand->entries;
        for (uint32_t i = 0; i < walks->count; i++) {
            const Action *walk = &model->actions.items[walks->items[i]];
            uint32_t next = is_forward ? walk->to : walk->from;
            if (is_walk(walk) && !bit_test(referee->is_joined, next) &&
                bit_test(referee->may_visit, next) && !may_be(referee, walk->guard, bddfalse)) {
                bit_set(referee->is_joined, next);
                CHECK_PUSH(model->checker, referee->pending, next);
            }
        }
    }
}

static bool never_closes(const Referee *referee, uint32_t walk) {
    const Action *actions = referee->model->actions.items;
    const IndexList *reads = &referee->notes[walk].reads;
    for (uint32_t i = 0; i < reads->count; i++) {
        const IndexList *writers = &referee->writers[reads->items[i]];
        for (uint32_t k = 0; k < writers->count; k++) {
            if (spoiling(&actions[writers->items[k]], actions[walk].guard) != bddfalse) {
                return false;
            }
        }
    }
    return true;
}

// Whoever has taken the action can walk straight back, then and ever after.
static bool is_reversible(Referee *referee, uint32_t index) {
    const Model *model = referee->model;
    const Action *action = &model->actions.items[index];
    const IndexList *exits = &model->places.items[action->to].actions;
    ActionNotes *notes = &referee->notes[index];
    for (uint32_t i = 0; !notes->is_judged_reversible && i < exits->count; i++) {
        const Action *back = &model->actions.items[exits->items[i]];
        if (is_walk(back) && back->to == action->from && never_closes(referee, exits->items[i])) {
            BDD is_open = bdd_addref(qs_before_action(action, back->guard));
            notes->is_reversible |= bdd_imp(action->guard, is_open) == bddtrue;
        }
    }
    notes->is_judged_reversible = true;
    return notes->is_reversible;
}

static bool can_always_return(Referee *referee, uint32_t place, uint32_t home) {
    const Model *model = referee->model;
    join_places(referee, home, false);
    for (uint32_t i = NONE;
         (i = bit_next(referee->may_take, words_for(model->actions.count), i + 1)) != NONE;) {
        const Action *action = &model->actions.items[i];
        if (action->to != action->from && !bit_test(referee->is_joined, action->to) &&
            !is_reversible(referee, i)) {
            return false;
        }
    }
    return bit_test(referee->is_joined, place);
}

static bool threatens_target(Referee *referee, const Action *action, const Target *target) {
    for (uint32_t i = 0; i < target->goals.count; i++) {
        const Goal *goal = &referee->model->goals.items[target->goals.items[i]];
        if (is_threat(referee, (Hazard){NONE, goal->place, spoiling(action, goal->holds)})) {
            return true;
        }
    }
    return false;
}

bool qs_is_harmless(Referee *referee, const uint64_t *bits, uint32_t place, uint32_t index,
                    const Target *target) {
    const Model *model = referee->model;
    const Action *action = &model->actions.items[index];
    ActionNotes *notes = &referee->notes[index];
    if (!target &&
        (model->places.items[action->to].choice != NONE || changes_marks(model, action, false))) {
        return false;
    }
    if (!notes->has_hazards) {
        find_hazards(referee, index);
    }
    qs_foresee(referee, bits, place, index);
    if (has_threat(referee, &notes->hazards) ||
        (target ? threatens_target(referee, action, target)
                : has_threat(referee, &notes->to_outcome))) {
        return false;
    }
    if (action->to != action->from) {
        join_places(referee, action->from, true);
        if (!bit_test(referee->is_joined, action->to)) {
            return false;
        }
    }
    return target || can_always_return(referee, place, action->from);
}
