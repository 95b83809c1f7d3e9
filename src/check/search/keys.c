// The model as a space for the graph. A key has each slot in as few bits as its values so far need,
// and the decision trees are walked on the key itself.
#include "check/search/explicit.h"

enum { SPARE_BITS = 2, TIGHT_KEY_BITS = 28 };

static inline uint32_t field_in(const Explicit *search, const uint32_t *key, uint32_t index) {
    const Field *field = &search->fields.items[index];
    uint32_t value = key[field->word] >> field->shift & field->mask;
    for (uint32_t bits = field->bits; field->next != NONE; bits += field->bits) {
        field = &search->fields.items[field->next];
        value |= (key[field->word] >> field->shift & field->mask) << bits;
    }
    return value;
}

// False if it doesn't fit.
static inline bool put_field(const Explicit *search, uint32_t *key, uint32_t index,
                             uint32_t value) {
    do {
        const Field *field = &search->fields.items[index];
        key[field->word] = (key[field->word] & ~(field->mask << field->shift)) |
                           (value & field->mask) << field->shift;
        value >>= field->bits;
        index = field->next;
    } while (index != NONE);
    return value == 0;
}

static inline void set_field(Explicit *search, uint32_t *key, uint32_t index, uint32_t value) {
    if (!put_field(search, key, index, value)) {
        ARENA_PUSH(&search->arena, search->outgrown, index);
    }
}

static uint32_t add_field(Explicit *search, uint32_t bits) {
    uint32_t *used = &search->space.key_bits;
    *used += *used % 32 + bits > 32 ? 32 - *used % 32 : 0;
    Field field = {bits == 0 ? 0 : *used / 32, *used % 32, (1U << bits) - 1, bits, NONE};
    ARENA_PUSH(&search->arena, search->fields, field);
    *used += bits;
    return search->fields.count - 1;
}

// How many bits tell so many values apart.
static uint32_t bits_for(uint32_t count) {
    return count <= 1 ? 0 : 32 - (uint32_t)__builtin_clz(count - 1);
}

static bool widen(Space *space) {
    Explicit *search = (Explicit *)space;
    for (uint32_t i = 0; i < search->outgrown.count; i++) {
        uint32_t last = search->outgrown.items[i];
        uint32_t needed = bits_for(value_count(&search->model->slots.items[last]));
        uint32_t bits = search->fields.items[last].bits;
        for (; search->fields.items[last].next != NONE; bits += search->fields.items[last].bits) {
            last = search->fields.items[last].next;
        }
        if (needed > bits) {
            bool has_spare = space->key_bits > TIGHT_KEY_BITS && needed > 1;
            uint32_t added =
                add_field(search, MIN(needed + (has_spare ? SPARE_BITS : 0), 31) - bits);
            search->fields.items[last].next = added;
        }
    }
    bool is_wider = search->outgrown.count > 0;
    search->outgrown.count = 0;
    return is_wider;
}

static void unpack(const Explicit *search, const uint32_t *key, uint32_t *state) {
    for (uint32_t slot = 0; slot < search->model->slots.count; slot++) {
        state[slot] = field_in(search, key, slot);
    }
}

void qs_unpack_state(const Explicit *search, uint32_t number, uint32_t *state) {
    if (number == 0) {
        memcpy(state, search->model->blank, search->model->slots.count * sizeof *state);
    } else {
        unpack(search, key_of(&search->graph, number), state);
    }
}

uint32_t qs_slot_in(const Explicit *search, uint32_t number, uint32_t slot) {
    return number == 0 ? search->model->blank[slot]
                       : field_in(search, key_of(&search->graph, number), slot);
}

static uint32_t *key_for(Explicit *search, const uint32_t *state) {
    const Model *model = search->model;
    uint32_t *key = ARENA_ARRAY(&search->arena, uint32_t, key_words(&search->space));
    bool fits = true;
    for (uint32_t slot = 0;
         slot < (place_of(model, state)->story.ending == NONE ? model->slots.count : 1); slot++) {
        fits &= put_field(search, key, slot, state[slot]);
    }
    return fits ? key : NULL;
}

uint32_t qs_number_of(Explicit *search, const uint32_t *state) {
    const uint32_t *key = key_for(search, state);
    return key ? qs_state_with(&search->graph, key) : 0;
}

static const uint32_t *state_of(Explicit *search, const uint32_t *key) {
    if (!search->is_unpacked) {
        unpack(search, key, search->state);
        search->is_unpacked = true;
    }
    return search->state;
}

static inline Leaf *leaf_in(Explicit *search, uint32_t tree, const uint32_t *key) {
    Model *model = search->model;
    uint32_t at = model->trees.items[tree].root;
    while (at != 0 && at % 2 == 0) {
        at = child_of(model, at / 2, field_in(search, key, model->nodes.items[at / 2].slot));
    }
    return at != 0 ? &model->leaves.items[at / 2] : qs_leaf_for(model, tree, state_of(search, key));
}

static inline void note_progress(Explicit *search, const uint32_t *key) {
    const Model *model = search->model;
    uint64_t marks = 0;
    for (uint32_t i = 0; i < search->mark_words; i++) {
        marks += (uint64_t)__builtin_popcount(key[i] & search->single_marks[i]);
    }
    for (uint32_t i = 0; i < search->many_marks.count; i++) {
        const Checkpoint *checkpoint = &model->image->checkpoints[search->many_marks.items[i]];
        marks += (uint64_t)field_in(search, key, model->slot_of_fact[checkpoint->fact]) *
                 checkpoint->marks;
    }
    search->checker->evidence.best_marks = MAX(search->checker->evidence.best_marks, marks);
}

// A state that is being expanded.
typedef struct Source {
    uint32_t number;
    const uint32_t *key;
    uint32_t traits;
    bool is_news; // it is real, and is seen for the first time
    bool has_options;
} Source;

static void sight(Explicit *search, const Source *source, Note note, const Waypoint *last) {
    Checker *checker = search->checker;
    if (!note.is_claim) {
        bit_set(checker->evidence.seen[note.kind], note.subject);
    } else if (qs_is_news(checker, (Claim)note.kind, note.subject)) {
        ARENA_PUSH(&search->arena, search->sightings,
                   (Sighting){(Claim)note.kind, note.subject, source->number, last != NULL,
                              last ? *last : (Waypoint){.offer = NONE}});
    }
}

static void note_leaf(Explicit *search, const Source *source, uint32_t tree, Leaf *leaf) {
    Model *model = search->model;
    leaf->is_noted = true;
    for (uint32_t i = 0; i < leaf->notes.count; i++) {
        sight(search, source, leaf->notes.items[i], NULL);
    }
    for (uint32_t i = 0; i < leaf->successors.count; i++) {
        const Successor *successor = &leaf->successors.items[i];
        for (uint32_t k = 0; k < successor->claims.count; k++) {
            Note note = successor->claims.items[k];
            if (qs_is_witnessed(search->checker, (Claim)note.kind, note.subject)) {
                continue;
            }
            uint32_t *after = new_state(model, &search->arena, state_of(search, source->key));
            qs_apply(model, successor, after);
            sight(search, source, note,
                  &(Waypoint){move_of_tree(model, tree), qs_sketch_of(model, after),
                              successor->offer});
        }
    }
}

static inline Leaf *look(Explicit *search, Source *source, uint32_t tree) {
    Leaf *leaf = leaf_in(search, tree, source->key);
    if (source->is_news && !leaf->is_noted) {
        note_leaf(search, source, tree, leaf);
    }
    if (leaf->gap.text) {
        source->traits |= TRAIT_UNEXPLORED;
        if (search->checker->stop == STOP_NONE) {
            qs_note_gap(search->checker, leaf->gap.site, "%s", leaf->gap.text);
        }
    }
    source->traits |= leaf->is_doomed ? TRAIT_DOOMED : 0;
    return leaf;
}

// Gives whether it leads anywhere new.
static inline bool make_key(Explicit *search, const Source *source, const Successor *successor,
                            uint32_t *key) {
    Model *model = search->model;
    uint32_t words = key_words(&search->space);
    uint32_t differs = 0;
    for (uint32_t i = 0; i < words; i++) {
        key[i] = source->key[i];
    }
    set_field(search, key, PLACE_SLOT, successor->place);
    for (const Write *write = successor->writes;
         write && write < successor->writes + successor->write_count; write++) {
        set_field(search, key, write->slot,
                  write->value != NONE
                      ? write->value
                      : qs_value_after(model, write, field_in(search, key, write->slot)));
    }
    for (uint32_t i = 0; i < words; i++) {
        differs |= key[i] ^ source->key[i];
    }
    bool is_refilled =
        source->traits & TRAIT_REFILLED || (successor->sureness & IS_REFILL && differs);
    bool has_ended = model->places.items[successor->place].story.ending != NONE;
    if (has_ended) {
        if (source->is_news && !is_refilled) {
            note_progress(search, key);
        }
        memset(key, 0, words * sizeof *key);
        set_field(search, key, PLACE_SLOT, successor->place);
    }
    if (is_refilled | (source->traits & TRAIT_DOOMED)) {
        put_field(search, key, search->doomed_field, !is_refilled && !has_ended);
        put_field(search, key, search->refilled_field, is_refilled);
    }
    return differs != 0;
}

static inline void add_edges(Explicit *search, Source *source, uint32_t tree,
                             Successors *successors) {
    const Leaf *leaf = look(search, source, tree);
    uint32_t first_key = successors->keys.count;
    uint32_t first_label = successors->labels.count;
    bool leads_on = false;
    for (uint32_t i = 0; i < leaf->successors.count; i++) {
        const Successor *successor = &leaf->successors.items[i];
        Label label = {search->model->trees.items[tree].move, successor->feat, successor->group,
                       successor->sureness};
        source->has_options |= successor->option != NONE;
        leads_on |=
            make_key(search, source, successor, add_successor(&search->space, successors, label));
    }
    if (!leads_on) {
        successors->keys.count = first_key;
        successors->labels.count = first_label;
    }
}

static uint32_t traits_of_ending(const Explicit *search, uint32_t ending, uint32_t traits) {
    const Image *image = search->model->image;
    bool is_win = image->endings[ending].wins && !(traits & TRAIT_REFILLED);
    return traits | (is_good_ending(image, ending) ? TRAIT_FINISHED : TRAIT_LOST) |
           (is_win ? TRAIT_WON : 0);
}

static uint32_t expand(Space *space, uint32_t number, const uint32_t *key, Successors *successors) {
    Explicit *search = (Explicit *)space;
    Model *model = search->model;
    Source source = {number, .key = key ? key : key_for(search, model->blank)};
    source.traits = (field_in(search, source.key, search->doomed_field) ? TRAIT_DOOMED : 0) |
                    (field_in(search, source.key, search->refilled_field) ? TRAIT_REFILLED : 0);
    source.is_news = search->is_exploring && !(source.traits & TRAIT_REFILLED);
    search->is_unpacked = false;
    Whereabouts place = model->places.items[field_in(search, source.key, PLACE_SLOT)];
    if (place.story.ending != NONE) {
        return traits_of_ending(search, place.story.ending, source.traits);
    }
    if (source.is_news) {
        note_progress(search, source.key);
    }
    // A list that the model hasn't kept is overwritten by the first of its moves.
    const Leaf *list = look(search, &source, place.list);
    IndexList trees = list->trees;
    if (!list->is_kept) {
        LIST_COPY(&search->arena.allocator, search->trees, list->trees);
        trees = search->trees;
    }
    for (uint32_t i = 0; i < trees.count; i++) {
        add_edges(search, &source, trees.items[i], successors);
    }
    if (place.story.choice == NONE) {
        return source.traits | (key ? TRAIT_MENU : 0);
    }
    if (!source.has_options && source.is_news) {
        sight(search, &source, (Note){true, CLAIM_NO_OPTIONS, place.story.choice}, NULL);
    }
    return source.traits | (source.has_options ? TRAIT_CHOICE : 0);
}

void qs_open_explicit(Explicit *search, Model *model) {
    const Image *image = model->image;
    *search = (Explicit){{model->checker, 0, image->count.levels > 0, expand, widen},
                         .checker = model->checker,
                         .model = model,
                         .is_exploring = true};
    qs_open_arena(model->checker, &search->arena);
    search->state = new_state(model, &search->arena, model->blank);
    // An earlier search's evidence has been thrown away.
    for (uint32_t i = 0; i < model->leaves.count; i++) {
        model->leaves.items[i].is_noted = false;
    }
    for (uint32_t slot = 0; slot < model->slots.count; slot++) {
        uint32_t count = value_count(&model->slots.items[slot]);
        add_field(search, bits_for(slot == PLACE_SLOT ? MAX(count, 1 + image->count.locations +
                                                                       image->count.endings)
                                                      : count));
    }
    search->doomed_field = add_field(search, model->has_doom);
    search->refilled_field = add_field(search, model->has_clocks);
    search->mark_words = key_words(&search->space);
    search->single_marks = ARENA_ARRAY(&search->arena, uint32_t, search->mark_words);
    for (uint32_t i = 0; i < image->count.checkpoints; i++) {
        if (image->checkpoints[i].marks == 1) {
            put_field(search, search->single_marks, model->slot_of_fact[image->checkpoints[i].fact],
                      1);
        } else if (image->checkpoints[i].marks > 1) {
            ARENA_PUSH(&search->arena, search->many_marks, i);
        }
    }
}
