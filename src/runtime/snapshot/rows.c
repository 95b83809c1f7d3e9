// Finds a saved row in a game that may have been edited.
//
// A row whose id is still there is itself. A save outlines every row of `Scripts` and of the levels
// that have been entered, so the rest fall into rows that have vanished and rows that have
// appeared, and an edited row is one of each. Two are paired only if they are alike, and each is
// more like the other than like any third. So a row that was there all along never inherits from
// one that was deleted, no row inherits twice, and a tie pairs nothing.
#include "runtime/snapshot/edits.h"

// Of comparisons of blocks. A load stays quick when all of a huge game has been rewritten.
enum { MOST_EFFORT = 200000000 };

// A score is thousandths of likeness, doubled to leave room for a tie-break.
enum { FULL_LIKENESS = 1000, SAME_NAME_SCORE = 4 * FULL_LIKENESS };

typedef struct OldRow {
    const char *id;
    Outline outline;
    uint32_t scope;
    uint32_t trigger;  // what it is now, or NONE
    uint32_t in_place; // the trigger that stands just where it stood, or NONE
    bool has_vanished;
    bool is_settled; // `trigger` is final
} OldRow;

struct OldRows {
    LIST(OldRow) rows;
    IndexMap by_key; // by the hash of "LEVEL/ID"
    IndexList vanished;
    IndexList appeared; // triggers
    uint64_t effort;
};

static uint32_t scope_location(const Image *image, uint32_t scope) {
    return scope == EVERYWHERE ? NONE : image->levels[scope].location;
}

static const char *level_of(const Image *image, uint32_t trigger) {
    return image_name(image, NAME_LOCATION, scope_location(image, image->triggers[trigger].scope));
}

const char *qs_row_id(const Image *image, uint32_t trigger) {
    return image_name(image, NAME_ROW, trigger) + strlen(level_of(image, trigger)) + 1;
}

uint32_t qs_find_in_level(Loader *loader, NameKind kind, const char *level, const char *name) {
    const Image *image = loader->image;
    uint32_t location = qs_image_find_saved(image, NAME_LOCATION, slice_of(level));
    const char *scoped =
        qs_format(&loader->arena, "%s/%s",
                  location == NONE ? level : image_name(image, NAME_LOCATION, location), name);
    return qs_image_find(image, kind, slice_of(scoped));
}

// The triggers of one scope come together.
static uint32_t end_of_scope(const Image *image, uint32_t first) {
    uint32_t end = first;
    while (end < image->count.triggers &&
           image->triggers[end].scope == image->triggers[first].scope) {
        end++;
    }
    return end;
}

static void save_scope(const Saver *saver, uint32_t scope, Range triggers) {
    const Image *image = saver->image;
    qs_put_object(saver, NULL);
    qs_put_name(saver, "level", NAME_LOCATION, scope_location(image, scope));
    qs_put_object(saver, "rows");
    for (uint32_t i = triggers.first; i < triggers.first + triggers.count; i++) {
        qs_put_text(saver, qs_row_id(image, i), image_string(image, image->triggers[i].outline));
    }
    qs_put_end(saver);
    qs_put_end(saver);
}

void qs_save_outlines(const Saver *saver) {
    const Image *image = saver->image;
    if (!saver->has_hints || image->count.triggers == 0) {
        return;
    }
    qs_put_array(saver, "outlines");
    for (uint32_t first = 0, end; first < image->count.triggers; first = end) {
        uint32_t scope = image->triggers[first].scope;
        end = end_of_scope(image, first);
        if (scope == EVERYWHERE || saver->play->state.worlds.of_level[scope]) {
            save_scope(saver, scope, (Range){first, end - first});
        }
    }
    qs_put_end(saver);
}

// By the name that a save has for its level. One that is gone gets a scope that no trigger has.
static uint32_t find_scope(const Image *image, const char *level) {
    uint32_t location = qs_image_find_saved(image, NAME_LOCATION, slice_of(level));
    if (level[0] == '\0') {
        return EVERYWHERE;
    }
    return location == NONE || image->locations[location].level == NONE
               ? image->count.levels
               : image->locations[location].level;
}

static Range triggers_of(const Image *image, uint32_t scope) {
    uint32_t first = 0;
    while (first < image->count.triggers && image->triggers[first].scope != scope) {
        first++;
    }
    return (Range){first, end_of_scope(image, first) - first};
}

// Between two rows that remain, as many new rows as old ones stand in their places.
static void note_places(OldRow *rows, uint32_t count, Range triggers) {
    uint32_t first_row = 0;
    uint32_t first_trigger = triggers.first;
    for (uint32_t end = 0; end <= count; end++) {
        if (end < count && rows[end].has_vanished) {
            continue;
        }
        uint32_t end_trigger = end < count ? rows[end].trigger : triggers.first + triggers.count;
        for (uint32_t i = first_row; i < end && end_trigger - first_trigger == end - first_row;
             i++) {
            rows[i].in_place = first_trigger + (i - first_row);
        }
        first_row = end + 1;
        first_trigger = end_trigger + 1;
    }
}

static uint64_t key_of(Loader *loader, const char *level, const char *id) {
    return qs_hash_bytes(0, slice_of(qs_format(&loader->arena, "%s/%s", level, id)));
}

static void load_scope(Loader *loader, Node saved, uint64_t *is_known) {
    OldRows *old = loader->old_rows;
    const char *level = text_at(loader, saved, "level");
    uint32_t scope = find_scope(loader->image, level);
    uint32_t first = old->rows.count;
    EACH_MEMBER (loader, row, qs_member(loader, saved, "rows")) {
        const char *id = row->key ? row->key : "";
        uint32_t trigger = qs_find_in_level(loader, NAME_ROW, level, id);
        if (trigger == NONE) {
            ARENA_PUSH(&loader->arena, old->vanished, old->rows.count);
        } else {
            bit_set(is_known, trigger);
        }
        qs_index_map_put(&old->by_key, &loader->arena.allocator, key_of(loader, level, id),
                         old->rows.count);
        ARENA_PUSH(&loader->arena, old->rows,
                   (OldRow){id, outline_in(qs_node_text(loader, row)), scope, trigger, NONE,
                            .has_vanished = trigger == NONE, .is_settled = trigger != NONE});
    }
    if (old->rows.count > first) {
        note_places(old->rows.items + first, old->rows.count - first,
                    triggers_of(loader->image, scope));
    }
}

void qs_load_outlines(Loader *loader, Node root) {
    const Image *image = loader->image;
    Node scopes = qs_member(loader, root, "outlines");
    if (!scopes) {
        return;
    }
    OldRows *old = ARENA_NEW(&loader->arena, OldRows);
    uint64_t *is_known = ARENA_ARRAY(&loader->arena, uint64_t, words_for(image->count.triggers));
    bool *is_outlined = ARENA_ARRAY(&loader->arena, bool, image->count.levels + 2);
    if (loader->play->out_of_memory) {
        return;
    }
    loader->old_rows = old;
    is_outlined[scope_index(EVERYWHERE)] = true;
    EACH_MEMBER (loader, saved, scopes) {
        load_scope(loader, saved, is_known);
        is_outlined[scope_index(find_scope(image, text_at(loader, saved, "level")))] = true;
    }
    for (uint32_t i = 0; i < image->count.triggers; i++) {
        if (!bit_test(is_known, i) && is_outlined[scope_index(image->triggers[i].scope)]) {
            ARENA_PUSH(&loader->arena, old->appeared, i);
        }
    }
}

// ---- Likeness ----

// An id is "FILE:IMPORT:HASH". This gives it from its last colon, or from an earlier one.
static Slice id_from_colon(const char *id, int colons_back) {
    const char *at = id + strlen(id);
    while (at > id && colons_back > 0) {
        colons_back -= *--at == ':';
    }
    return slice_of(at);
}

static Slice import_in(const char *id) {
    return slice_between(id_from_colon(id, 2).data, id_from_colon(id, 1).data);
}

// How much of one row is found in another.
typedef struct Coverage {
    uint32_t total;     // likeness, over all blocks
    uint32_t cause;     // the best of its blue blocks'
    uint32_t name;      // NONE without one
    uint32_t body;      // over the red and orange blocks,
    uint32_t length;    // of which there are so many,
    uint32_t unchanged; // so many with the same text,
    uint32_t missing;   // and so many with not even the same form
} Coverage;

static Coverage coverage_of(Outline row, Outline other) {
    Coverage coverage = {.name = NONE};
    for (uint32_t i = 0; i < row.count; i++) {
        uint32_t best = UNLIKE;
        for (uint32_t j = 0; j < other.count; j++) {
            uint32_t likeness = qs_likeness(&row.blocks[i], &other.blocks[j]);
            best = MAX(best, likeness);
        }
        char role = row.blocks[i].role;
        coverage.total += best;
        if (role == ROLE_OF_NAME) {
            coverage.name = best;
        } else if (role_is_cause(role)) {
            coverage.cause = MAX(coverage.cause, best);
        } else if (!role_is_heading(role)) {
            coverage.body += best;
            coverage.length++;
            coverage.unchanged += best == SAME_TEXT;
            coverage.missing += best == UNLIKE;
        }
    }
    return coverage;
}

static bool is_half_kept(Coverage coverage) {
    return coverage.length > 0 && 2 * coverage.body >= coverage.length * SAME_TEXT;
}

// One action is too common to tell a row by, unless it is in the row's own place.
static bool is_mostly_unchanged(Coverage coverage, bool is_in_place) {
    return coverage.unchanged >= (is_in_place ? 1 : 2) &&
           3 * coverage.unchanged >= 2 * coverage.length;
}

// 0 if the one can't be an edit of the other.
static uint32_t score(Loader *loader, const OldRow *row, uint32_t trigger) {
    const Image *image = loader->image;
    Outline now = outline_of(image, trigger);
    loader->old_rows->effort += 2 * (uint64_t)row->outline.count * now.count + 1;
    if (loader->old_rows->effort > MOST_EFFORT || row->outline.count == 0) {
        return 0;
    }
    Coverage kept = coverage_of(row->outline, now);
    Coverage inherited = coverage_of(now, row->outline);
    uint64_t likeness = (uint64_t)FULL_LIKENESS * (kept.total + inherited.total) /
                        (((uint64_t)row->outline.count + now.count) * SAME_TEXT);
    bool is_in_place = row->in_place == trigger;
    bool is_alike;
    if (row->scope != image->triggers[trigger].scope ||
        !slice_equals(import_in(row->id), import_in(qs_row_id(image, trigger)))) {
        is_alike = likeness == FULL_LIKENESS; // levels and imports often have similar rows
    } else if (kept.name != NONE && inherited.name != NONE) {
        return kept.name == SAME_TEXT ? SAME_NAME_SCORE : 0;
    } else if (kept.cause >= SAME_GIST) {
        is_alike = is_half_kept(kept) || is_half_kept(inherited) ||
                   (is_in_place && kept.missing + inherited.missing == 0);
    } else {
        is_alike =
            is_mostly_unchanged(kept, is_in_place) && is_mostly_unchanged(inherited, is_in_place);
    }
    return is_alike ? 2 * (uint32_t)likeness + is_in_place : 0;
}

static uint32_t find_heir(Loader *loader, const OldRow *row) {
    const OldRows *old = loader->old_rows;
    uint32_t heir = NONE;
    uint32_t best = 0;
    for (uint32_t i = 0; i < old->appeared.count && old->effort <= MOST_EFFORT; i++) {
        uint32_t own = score(loader, row, old->appeared.items[i]);
        if (own >= best) {
            heir = own > best ? old->appeared.items[i] : NONE;
            best = own;
        }
    }
    for (uint32_t i = 0; i < old->vanished.count && heir != NONE; i++) {
        const OldRow *rival = &old->rows.items[old->vanished.items[i]];
        if (rival != row && score(loader, rival, heir) >= best) {
            heir = NONE;
        }
    }
    return old->effort <= MOST_EFFORT ? heir : NONE;
}

static RowMatch settle(Loader *loader, uint32_t index) {
    if (loader->play->out_of_memory) {
        return (RowMatch){.trigger = NONE};
    }
    OldRow *row = &loader->old_rows->rows.items[index];
    if (!row->is_settled) {
        row->trigger = find_heir(loader, row);
        row->is_settled = true;
    }
    return (RowMatch){row->trigger, row->has_vanished, row->outline};
}

// Without outlines, a rewording can't be told from a deletion. Only a move to another file is sure.
static uint32_t find_moved(const Image *image, const char *level, const char *id) {
    Range triggers = triggers_of(image, find_scope(image, level));
    uint32_t found = NONE;
    for (uint32_t i = triggers.first; i < triggers.first + triggers.count; i++) {
        if (slice_equals(id_from_colon(id, 2), id_from_colon(qs_row_id(image, i), 2))) {
            if (found != NONE) {
                return NONE;
            }
            found = i;
        }
    }
    return found;
}

static uint32_t old_row_at(const Loader *loader, uint64_t key) {
    return loader->old_rows ? index_map_get(&loader->old_rows->by_key, key) : NONE;
}

RowMatch qs_find_row(Loader *loader, const char *level, const char *id) {
    uint32_t index = old_row_at(loader, key_of(loader, level, id));
    if (index != NONE) {
        return settle(loader, index);
    }
    uint32_t trigger = qs_find_in_level(loader, NAME_ROW, level, id);
    return (RowMatch){.trigger = trigger == NONE ? find_moved(loader->image, level, id) : trigger};
}

// The compiler calls such a group "[targets BLOCK of LEVEL/ID]", counting blocks from 1.
uint32_t qs_find_saved_group(Loader *loader, const char *name) {
    const Image *image = loader->image;
    uint32_t group = qs_image_find_saved(image, NAME_GROUP, slice_of(name));
    const char *of = strstr(name, " of ");
    Number number;
    if (group != NONE || !of || !slice_starts_with(slice_between(name, of), "[targets ") ||
        !parse_number(slice_between(name + strlen("[targets "), of), &number)) {
        return group;
    }
    Slice key = slice_of(of + strlen(" of "));
    key.length -= key.length > 0;
    uint32_t index = old_row_at(loader, qs_hash_bytes(0, key));
    RowMatch row = index == NONE ? (RowMatch){.trigger = NONE} : settle(loader, index);
    uint32_t block = row.trigger == NONE
                         ? NONE
                         : qs_follow_block(loader, row.old, outline_of(image, row.trigger),
                                           (uint32_t)(number / QS_ONE) - 1);
    if (block == NONE) {
        return NONE;
    }
    const char *new_name = qs_format(&loader->arena, "[targets %u of %s]", block + 1,
                                     image_name(image, NAME_ROW, row.trigger));
    return qs_image_find(image, NAME_GROUP, slice_of(new_name));
}

static uint32_t count_control_blocks(Outline outline) {
    return qs_count_role(outline, 0, ROLE_OF_FREEZE) + qs_count_role(outline, 0, ROLE_OF_THAW);
}

bool qs_lost_control_block(Loader *loader) {
    const OldRows *old = loader->old_rows;
    for (uint32_t i = 0; old && i < old->vanished.count; i++) {
        uint32_t index = old->vanished.items[i];
        uint32_t had = count_control_blocks(old->rows.items[index].outline);
        uint32_t trigger = had > 0 ? settle(loader, index).trigger : NONE;
        if (had >
            (trigger == NONE ? 0 : count_control_blocks(outline_of(loader->image, trigger)))) {
            return true;
        }
    }
    return false;
}
