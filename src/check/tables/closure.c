#include "check/tables/closure.h"

enum {
    MOST_VALUES = 512,
    MOST_CONTROLS = 200000,
    MOST_ROWS_AN_ENTRY = 30000,
    MOST_ROWS = 200000,
    MOST_DEPTH = 5000
};

// A node whose slot the path hasn't read yet. It is taken up again when the slot gets new values.
typedef struct Fork {
    uint32_t entry, reading, node;
    uint32_t values_done;
} Fork;

typedef struct SlotWork {
    IndexList forks;
    IndexList values_added_to; // by amount: how many
    bool is_fixed;             // by the present path, or the control
    bool is_queued;
} SlotWork;

typedef struct Closer {
    Closure *closure;
    Model *model;
    Arena *arena;
    uint32_t *state; // the present path; the other slots are as at the start
    uint32_t depth;
    SlotWork *slots;
    LIST(Fork) forks;
    IndexList grown;   // slots with values that their forks haven't had
    IndexList counted; // slots that are added to
    IndexMap listed;   // slots and values
    IndexMap entries_by_key;
    IndexList row_counts; // by entry
    MoveList moves;
    bool has_failed;
} Closer;

static void give_up(Closer *closer, const char *gap) {
    closer->has_failed = true;
    if (closer->model->checker->stop == STOP_NONE) {
        qs_note_gap(closer->model->checker, 0, "%s", gap);
    }
}

// Mixtures that no play has would let a trigger that runs once spawn again and again.
static bool has_too_many_guests(Model *model, const Slot *slot, uint32_t value) {
    const Image *image = model->image;
    GameSlice *slice = &model->slice;
    if (slot->kind != SLOT_GUESTS) {
        return false;
    }
    uint32_t most = 0;
    for (uint32_t address = 0; address < image->count.instructions; address++) {
        if (deeds_at(&image->instructions[address]) & DOES_SPAWN) {
            uint32_t scope = image->triggers[slice->kinds.owners[address]].scope;
            most += (scope == EVERYWHERE || scope == slot->subject) &&
                    slice->parts[SUBJECTS(slice, address)->items[0]].is_kept;
        }
    }
    for (uint32_t kind = KIND_PLAYER + 1; kind < slice->kinds.all.count; kind++) {
        const Kind *own = &slice->kinds.all.items[kind];
        most += own->level == NONE ? own->placements.count : 0;
    }
    return slot->values.all.items[value].words[0] > most;
}

// One that doesn't fit is left out, and the tables make a target of coming to it.
static void add_value(Closer *closer, uint32_t slot, uint32_t value) {
    IndexList *values = &closer->closure->domains[slot].values;
    uint64_t key = (uint64_t)slot << 32 | value;
    if (values->count == MOST_VALUES || index_map_get(&closer->listed, key) != NONE ||
        has_too_many_guests(closer->model, &closer->model->slots.items[slot], value)) {
        return;
    }
    qs_index_map_put(&closer->listed, &closer->arena->allocator, key, 0);
    ARENA_PUSH(closer->arena, *values, value);
    if (!closer->slots[slot].is_queued && closer->slots[slot].forks.count > 0) {
        closer->slots[slot].is_queued = true;
        ARENA_PUSH(closer->arena, closer->grown, slot);
    }
}

static void add_amount(Closer *closer, uint32_t slot, Number amount) {
    Domain *domain = &closer->closure->domains[slot];
    for (uint32_t i = 0; i < domain->amounts.count; i++) {
        if (domain->amounts.items[i] == amount) {
            return;
        }
    }
    if (domain->amounts.count == 0) {
        ARENA_PUSH(closer->arena, closer->counted, slot);
    }
    ARENA_PUSH(closer->arena, domain->amounts, amount);
    ARENA_PUSH(closer->arena, closer->slots[slot].values_added_to, 0);
}

static uint64_t key_of_control(Control control) {
    return (uint64_t)control.place << 32 | control.pending;
}

static Control control_after(const Closure *closure, uint32_t control, const Successor *successor) {
    Control after = {successor->place, closure->controls.items[control].pending};
    for (uint32_t i = 0; i < successor->write_count; i++) {
        if (successor->writes[i].slot == closure->model->pending_slot) {
            after.pending = successor->writes[i].value;
        }
    }
    return after;
}

uint32_t qs_control_after(const Closure *closure, uint32_t control, const Successor *successor) {
    return index_map_get(&closure->controls_by_key,
                         key_of_control(control_after(closure, control, successor)));
}

static void add_control(Closer *closer, Control control) {
    Closure *closure = closer->closure;
    if (index_map_get(&closure->controls_by_key, key_of_control(control)) != NONE) {
        return;
    }
    if (closure->controls.count == MOST_CONTROLS) {
        give_up(closer, "the game has too many places for tables");
    }
    qs_index_map_put(&closure->controls_by_key, &closer->arena->allocator, key_of_control(control),
                     closure->controls.count);
    ARENA_PUSH(closer->arena, closure->controls, control);
}

// After an ending, only the facts matter, for the progress that they make.
static void add_successor(Closer *closer, uint32_t control, const Successor *successor) {
    const Model *model = closer->model;
    bool goes_on = model->places.items[successor->place].story.ending == NONE;
    for (uint32_t i = 0; i < successor->write_count; i++) {
        Write write = successor->writes[i];
        if (write.slot == model->pending_slot ||
            !(goes_on || model->slots.items[write.slot].kind == SLOT_FACT)) {
            continue;
        }
        if (write.value == NONE) {
            add_amount(closer, write.slot, write.amount);
        } else {
            add_value(closer, write.slot, write.value);
        }
    }
    if (goes_on) {
        add_control(closer, control_after(closer->closure, control, successor));
    }
}

static uint32_t add_entry(Closer *closer, Entry entry) {
    ARENA_PUSH(closer->arena, closer->closure->entries, entry);
    ARENA_PUSH(closer->arena, closer->row_counts, 0);
    return closer->closure->entries.count - 1;
}

static uint32_t entry_for(Closer *closer, uint32_t control, uint32_t tree) {
    uint64_t key = (uint64_t)control << 32 | tree;
    uint32_t entry = index_map_get(&closer->entries_by_key, key);
    if (entry == NONE) {
        entry = add_entry(closer, (Entry){control, tree, NONE});
        qs_index_map_put(&closer->entries_by_key, &closer->arena->allocator, key, entry);
    }
    return entry;
}

static bool is_symbolic_rule(const Model *model, TypedMove move) {
    return move.kind == MOVE_RULE &&
           qs_is_symbolic(model, &model->image->rules[move.subject].guard);
}

static void descend(Closer *closer, uint32_t entry, uint32_t reading, uint32_t node);

static void add_row(Closer *closer, Row row) {
    Closure *closure = closer->closure;
    Model *model = closer->model;
    Leaf leaf = model->leaves.items[row.leaf];
    uint32_t control = closure->entries.items[row.entry].control;
    if (++closer->row_counts.items[row.entry] > MOST_ROWS_AN_ENTRY ||
        closure->rows.count == MOST_ROWS) {
        give_up(closer, "the moves of this game read too much for tables");
    }
    ARENA_PUSH(closer->arena, closure->rows, row);
    for (uint32_t i = 0; i < leaf.successors.count; i++) {
        add_successor(closer, control, &leaf.successors.items[i]);
    }
    for (uint32_t i = 0; i < leaf.trees.count; i++) {
        if (!is_symbolic_rule(model, move_of_tree(model, leaf.trees.items[i]))) {
            descend(closer, entry_for(closer, control, leaf.trees.items[i]), row.reading, NONE);
        }
    }
}

// No level is without its player, and the runtime couldn't be put in such a state.
static bool needs_player(const Closer *closer, uint32_t slot) {
    return slot == closer->model->player_slot &&
           place_of(closer->model, closer->state)->level != NONE;
}

static uint32_t default_of(const Closer *closer, uint32_t slot) {
    const IndexList *values = &closer->closure->domains[slot].values;
    return values->items[values->items[0] == 0 && needs_player(closer, slot)];
}

static void take_fork(Closer *closer, uint32_t index) {
    Closure *closure = closer->closure;
    Fork fork = closer->forks.items[index];
    uint32_t control = closure->entries.items[fork.entry].control;
    uint32_t slot = closer->model->nodes.items[fork.node].slot;
    const IndexList *values = &closure->domains[slot].values;
    if (++closer->depth > MOST_DEPTH) {
        give_up(closer, "the moves of this game read too much for tables");
    }
    closer->slots[slot].is_fixed = true;
    for (; fork.values_done < values->count && !closer->has_failed; fork.values_done++) {
        uint32_t value = closer->state[slot] = values->items[fork.values_done];
        if (value != 0 || !needs_player(closer, slot)) {
            ARENA_PUSH(closer->arena, closure->readings,
                       (Reading){fork.reading, control, slot, value});
            descend(closer, fork.entry, closure->readings.count - 1, fork.node);
        }
    }
    closer->forks.items[index].values_done = fork.values_done;
    closer->slots[slot].is_fixed = false;
    closer->state[slot] = default_of(closer, slot);
    closer->depth--;
}

static void learn(Closer *closer, uint32_t tree) {
    Model *model = closer->model;
    if (!qs_leaf_for(model, tree, closer->state)->is_kept ||
        (model->attempts % 16 == 0 && qs_must_stop(model->checker))) {
        give_up(closer, "the game has too many different moves for tables");
    }
}

// Goes on from a node whose slot is fixed, or from the root if it is NONE.
static void descend(Closer *closer, uint32_t entry, uint32_t reading, uint32_t node) {
    Model *model = closer->model;
    uint32_t tree = closer->closure->entries.items[entry].tree;
    while (!closer->has_failed) {
        uint32_t at = node == NONE
                          ? model->trees.items[tree].root
                          : child_of(model, node, closer->state[model->nodes.items[node].slot]);
        if (at == 0) {
            learn(closer, tree);
            continue;
        }
        if (at % 2 == 1) {
            add_row(closer, (Row){entry, reading, at / 2});
            return;
        }
        node = at / 2;
        SlotWork *work = &closer->slots[model->nodes.items[node].slot];
        if (!work->is_fixed) {
            ARENA_PUSH(closer->arena, work->forks, closer->forks.count);
            ARENA_PUSH(closer->arena, closer->forks, (Fork){entry, reading, node, 0});
            take_fork(closer, closer->forks.count - 1);
            return;
        }
    }
}

static void enter(Closer *closer, uint32_t index) {
    const Model *model = closer->model;
    Control control = closer->closure->controls.items[index];
    closer->state[PLACE_SLOT] = control.place;
    if (model->pending_slot != NONE) {
        closer->state[model->pending_slot] = control.pending;
    }
    if (model->player_slot != NONE) {
        closer->state[model->player_slot] = default_of(closer, model->player_slot);
    }
}

static void fix_path(Closer *closer, uint32_t last, bool is_fixed) {
    const Reading *readings = closer->closure->readings.items;
    for (uint32_t at = last; at != NONE; at = readings[at].before) {
        uint32_t slot = readings[at].slot;
        closer->slots[slot].is_fixed = is_fixed;
        closer->state[slot] = is_fixed ? readings[at].value : default_of(closer, slot);
    }
}

static void resume_forks(Closer *closer, uint32_t slot) {
    SlotWork *work = &closer->slots[slot];
    work->is_queued = false;
    for (uint32_t i = 0; i < work->forks.count && !closer->has_failed; i++) {
        Fork fork = closer->forks.items[work->forks.items[i]];
        if (fork.values_done < closer->closure->domains[slot].values.count) {
            enter(closer, closer->closure->entries.items[fork.entry].control);
            fix_path(closer, fork.reading, true);
            take_fork(closer, work->forks.items[i]);
            fix_path(closer, fork.reading, false);
        }
    }
}

// The moves that every version has are taken only with the first.
static void add_story_moves(Closer *closer, uint32_t control, uint32_t version, bool is_first) {
    Model *model = closer->model;
    uint32_t place = closer->state[PLACE_SLOT];
    closer->moves.count = 0;
    qs_list_story_moves(model, &model->places.items[place], version, closer->arena, &closer->moves);
    for (uint32_t i = 0; i < closer->moves.count; i++) {
        TypedMove move = closer->moves.items[i];
        bool is_own = move.kind == MOVE_OPTION || move.kind == MOVE_ITEM;
        if (move.kind == MOVE_OPTION &&
            qs_is_symbolic(model, &model->image->options[move.subject].guard)) {
            move.detail = OFFER_TRUSTED;
        }
        if (is_own || (is_first && !is_symbolic_rule(model, move))) {
            Entry entry = {control, qs_tree_for(model, place, move), is_own ? version : NONE};
            descend(closer, add_entry(closer, entry), NONE, NONE);
        }
    }
}

static void open_control(Closer *closer, uint32_t control) {
    enter(closer, control);
    Whereabouts place = *place_of(closer->model, closer->state);
    if (has_listed_moves(&place)) {
        descend(closer, entry_for(closer, control, place.list), NONE, NONE);
        return;
    }
    Range versions = place.story.choice == NONE
                         ? closer->model->image->locations[place.story.location].versions
                         : (Range){0};
    if (versions.count == 0) {
        add_story_moves(closer, control, NONE, true);
    }
    for (uint32_t i = 0; i < versions.count; i++) {
        add_story_moves(closer, control, versions.first + i, i == 0);
    }
}

// Adds each amount to one more value, so that a list which fills up has those nearest to the start.
// False if there is none left.
static bool count_on(Closer *closer) {
    bool has_counted = false;
    for (uint32_t i = 0; i < closer->counted.count; i++) {
        uint32_t slot = closer->counted.items[i];
        const Domain *domain = &closer->closure->domains[slot];
        for (uint32_t k = 0; k < domain->amounts.count; k++) {
            uint32_t *done = &closer->slots[slot].values_added_to.items[k];
            if (*done < domain->values.count) {
                Write write = {slot, NONE, domain->amounts.items[k]};
                add_value(closer, slot,
                          qs_value_after(closer->model, &write, domain->values.items[(*done)++]));
                has_counted = true;
            }
        }
    }
    return has_counted;
}

static void find_start(Closure *closure) {
    Model *model = closure->model;
    uint32_t tree = qs_tree_for(model, NO_PLACE, (TypedMove){.kind = MOVE_START});
    const Leaf *leaf = qs_leaf_for(model, tree, model->blank);
    const Successor *only = leaf->successors.items;
    closure->start = new_state(model, &closure->arena, model->blank);
    if (leaf->is_kept && !leaf->gap.text && leaf->successors.count == 1 &&
        only->claims.count == 0 && model->places.items[only->place].story.ending == NONE) {
        closure->opening = memcpy(ARENA_NEW(&closure->arena, Leaf), leaf, sizeof *leaf);
        qs_apply(model, only, closure->start);
    }
}

bool qs_find_closure(Closure *closure, Model *model) {
    Arena *arena = &closure->arena;
    *closure = (Closure){.model = model};
    qs_open_arena(model->checker, arena);
    find_start(closure);
    closure->domains = ARENA_ARRAY(arena, Domain, model->slots.count);
    Closer closer = {closure, model, arena, new_state(model, arena, closure->start),
                     .slots = ARENA_ARRAY(arena, SlotWork, model->slots.count)};
    for (uint32_t slot = 0; slot < model->slots.count; slot++) {
        add_value(&closer, slot, closure->start[slot]);
        closer.slots[slot].is_fixed = slot == PLACE_SLOT || slot == model->pending_slot;
    }
    add_control(&closer,
                (Control){closure->start[PLACE_SLOT],
                          model->pending_slot == NONE ? 0 : closure->start[model->pending_slot]});
    for (uint32_t opened = 0, resumed = 0; !closer.has_failed;) {
        if (opened < closure->controls.count) {
            open_control(&closer, opened++);
        } else if (resumed < closer.grown.count) {
            resume_forks(&closer, closer.grown.items[resumed++]);
        } else if (!count_on(&closer)) {
            break;
        }
    }
    return !closer.has_failed;
}
