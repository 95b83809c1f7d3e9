// Follows one block through an edit of its row.
//
// The two outlines are aligned as in a diff: blocks are paired in order, for the greatest total
// likeness. A block that each has just once, unchanged, outweighs any number of mere likenesses, so
// a scene that loses its first line and gains a last one isn't read as wholly reworded.
//
// A pair is in some best alignment when its weight, the best total before it and the best total
// after it add up to the best of all. A block with one such partner has become that. One with
// several has become the first only if all between them is new and has no structure, for then
// nothing old is done twice or left out, whichever is right.
#include "runtime/snapshot/edits.h"

enum { LONGEST_ROW = 1000, ANCHOR_WEIGHT = LONGEST_ROW * (2 * SAME_TEXT + 1) };

uint32_t qs_likeness(const Fingerprint *a, const Fingerprint *b) {
    if (a->role != b->role || memcmp(a->form, b->form, sizeof a->form) != 0) {
        return UNLIKE;
    }
    if (memcmp(a->gist, b->gist, sizeof a->gist) != 0) {
        return SAME_FORM;
    }
    return memcmp(a->text, b->text, sizeof a->text) == 0 ? SAME_TEXT : SAME_GIST;
}

uint32_t qs_nth_wait(Outline outline, uint32_t number) {
    for (uint32_t i = 0; i < outline.count; i++) {
        if (role_waits(outline.blocks[i].role) && --number == 0) {
            return i;
        }
    }
    return NONE;
}

uint32_t qs_count_role(Outline outline, uint32_t first, BlockRole role) {
    uint32_t count = 0;
    for (uint32_t i = first; i < outline.count; i++) {
        count += outline.blocks[i].role == (char)role;
    }
    return count;
}

typedef struct Alignment {
    Outline old;
    Outline now;
    bool is_anchor[LONGEST_ROW]; // by old block
    // By cell: the best total of the blocks before those two, and of those from them on.
    uint32_t *before;
    uint32_t *after;
} Alignment;

static size_t cell(const Alignment *alignment, uint32_t old, uint32_t now) {
    return (size_t)old * (alignment->now.count + 1) + now;
}

static uint32_t count_copies(Outline outline, const Fingerprint *block) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < outline.count; i++) {
        count += qs_likeness(&outline.blocks[i], block) == SAME_TEXT;
    }
    return count;
}

// Headings may stand anywhere in a row, so they say nothing about its order.
static uint32_t weight(const Alignment *alignment, uint32_t old, uint32_t now) {
    const Fingerprint *a = &alignment->old.blocks[old];
    const Fingerprint *b = &alignment->now.blocks[now];
    uint32_t likeness = role_is_heading(a->role) ? UNLIKE : qs_likeness(a, b);
    if (likeness == SAME_TEXT && alignment->is_anchor[old]) {
        return ANCHOR_WEIGHT;
    }
    return likeness == UNLIKE ? 0 : 2 * likeness + (a->depth == b->depth);
}

static void align(Alignment *alignment) {
    Outline old = alignment->old;
    Outline now = alignment->now;
    for (uint32_t i = 0; i < old.count; i++) {
        // Two pauses are often equal by chance.
        alignment->is_anchor[i] = old.blocks[i].role != ROLE_OF_WAIT &&
                                  count_copies(old, &old.blocks[i]) == 1 &&
                                  count_copies(now, &old.blocks[i]) == 1;
    }
    uint32_t *before = alignment->before;
    for (uint32_t i = 0; i < old.count; i++) {
        for (uint32_t j = 0; j < now.count; j++) {
            uint32_t paired = before[cell(alignment, i, j)] + weight(alignment, i, j);
            uint32_t apart =
                MAX(before[cell(alignment, i, j + 1)], before[cell(alignment, i + 1, j)]);
            before[cell(alignment, i + 1, j + 1)] = MAX(paired, apart);
        }
    }
    uint32_t *after = alignment->after;
    for (uint32_t i = old.count; i-- > 0;) {
        for (uint32_t j = now.count; j-- > 0;) {
            uint32_t paired = after[cell(alignment, i + 1, j + 1)] + weight(alignment, i, j);
            uint32_t apart =
                MAX(after[cell(alignment, i, j + 1)], after[cell(alignment, i + 1, j)]);
            after[cell(alignment, i, j)] = MAX(paired, apart);
        }
    }
}

static bool may_pair(const Alignment *alignment, uint32_t old, uint32_t now) {
    uint32_t own = weight(alignment, old, now);
    return own > 0 && alignment->before[cell(alignment, old, now)] + own +
                              alignment->after[cell(alignment, old + 1, now + 1)] ==
                          alignment->after[0];
}

static bool is_plainly_new(const Alignment *alignment, uint32_t now) {
    for (uint32_t i = 0; i < alignment->old.count; i++) {
        if (may_pair(alignment, i, now)) {
            return false;
        }
    }
    return alignment->now.blocks[now].role != ROLE_OF_STRUCTURE;
}

static uint32_t partner_of(const Alignment *alignment, uint32_t block) {
    uint32_t first = NONE;
    bool has_passed_old = false;
    for (uint32_t j = 0; j < alignment->now.count; j++) {
        if (!may_pair(alignment, block, j)) {
            has_passed_old |= first != NONE && !is_plainly_new(alignment, j);
        } else if (has_passed_old) {
            return NONE;
        } else if (first == NONE) {
            first = j;
        }
    }
    return first;
}

uint32_t qs_follow_block(Loader *loader, Outline old, Outline now, uint32_t block) {
    if (block >= old.count || old.count > LONGEST_ROW || now.count > LONGEST_ROW) {
        return NONE;
    }
    // Many runs may wait at one block.
    uint64_t key = hash_add(hash_add((uintptr_t)old.blocks, (uintptr_t)now.blocks), block);
    uint32_t known = index_map_get(&loader->followed, key);
    if (known != NONE) {
        return known == now.count ? NONE : known;
    }
    size_t cells = (size_t)(old.count + 1) * (now.count + 1);
    uint32_t *totals = qs_allocate(&loader->play->allocator, 2 * cells * sizeof *totals);
    if (!totals) {
        return NONE;
    }
    Alignment alignment = {old, now, .before = totals, .after = totals + cells};
    align(&alignment);
    uint32_t partner = partner_of(&alignment, block);
    qs_release(&loader->play->allocator, totals, 2 * cells * sizeof *totals);
    qs_index_map_put(&loader->followed, &loader->arena.allocator, key, MIN(partner, now.count));
    return partner;
}
