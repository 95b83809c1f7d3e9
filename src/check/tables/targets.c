// What the engines look for besides the endings: content, claims, and the edge of what is known.
#include "check/tables/actions.h"

static uint32_t target_for(Tables *tables, Target target) {
    uint64_t key = (uint64_t)target.kind << 48 | (uint64_t)target.detail << 32 | target.subject;
    uint32_t index = index_map_get(&tables->targets_by_key, key);
    if (index == NONE) {
        index = tables->targets.count;
        qs_index_map_put(&tables->targets_by_key, &tables->arena->allocator, key, index);
        ARENA_PUSH(tables->arena, tables->targets, target);
    }
    return index;
}

void qs_add_goal(Tables *tables, uint32_t stand, Target target, BDD holds, const Edge *last) {
    if (holds == bddfalse) {
        return;
    }
    uint32_t index = target_for(tables, target);
    uint64_t key = (uint64_t)index << 32 | stand;
    uint32_t known = last ? NONE : index_map_get(&tables->goals_by_key, key);
    bdd_addref(holds);
    if (known != NONE) {
        hold(&tables->goals.items[known].holds, bdd_or(tables->goals.items[known].holds, holds));
        bdd_delref(holds);
        return;
    }
    if (!last) {
        qs_index_map_put(&tables->goals_by_key, &tables->arena->allocator, key,
                         tables->goals.count);
    }
    ARENA_PUSH(tables->arena, tables->targets.items[index].goals, tables->goals.count);
    ARENA_PUSH(tables->arena, tables->stands[stand].goals, tables->goals.count);
    ARENA_PUSH(tables->arena, tables->goals, (Goal){index, stand, holds, last});
}

// A story's model is the story itself, so no play need show that something is possible in it.
void qs_add_note(Tables *tables, uint32_t stand, Note note, BDD holds, const Edge *last) {
    if (note.is_claim && note.kind == CLAIM_POSSIBLE && tables->image->count.levels == 0) {
        note = (Note){false, SEEN_RULE, note.subject};
    }
    Target target = {note.is_claim ? TARGET_CLAIM : TARGET_CONTENT, note.kind,
                     .subject = note.subject};
    qs_add_goal(tables, stand, target, holds, last);
}

static void add_claim(Tables *tables, uint32_t stand, Claim claim, uint32_t subject, BDD holds) {
    qs_add_note(tables, stand, (Note){true, (int)claim, subject}, holds, NULL);
}

static int compare_versions(const void *left, const void *right) {
    const Version *a = *(const Version *const *)left;
    const Version *b = *(const Version *const *)right;
    return a->terms.count != b->terms.count ? ORDER_OF(b->terms.count, a->terms.count)
                                            : ORDER_OF(b, a);
}

// Goes through the location's versions from the best to the worst, and fills in their `shown`.
static void add_versions(Tables *tables, uint32_t stand, uint32_t location, BDD *shown) {
    const Version *versions = tables->image->versions;
    Range range = tables->image->locations[location].versions;
    const Version **sorted = ARENA_ARRAY(tables->arena, const Version *, range.count);
    for (uint32_t i = 0; i < range.count; i++) {
        sorted[i] = &versions[range.first + i];
    }
    qs_sort((void *)sorted, range.count, sizeof *sorted, compare_versions);
    BDD left = bddtrue;   // where no version so far applies
    BDD equal = bddfalse; // where one with as many terms as this is shown
    BDD tied = bddfalse;
    for (uint32_t i = 0; i < range.count; i++) {
        BDD applies = qs_terms_bdd(tables, sorted[i]->terms);
        BDD *own = &shown[sorted[i] - versions];
        if (i > 0 && sorted[i - 1]->terms.count != sorted[i]->terms.count) {
            hold(&equal, bddfalse);
        }
        hold(&tied, bdd_or(tied, bdd_addref(bdd_and(equal, applies))));
        hold(own, bdd_and(left, applies));
        hold(&equal, bdd_or(equal, *own));
        hold(&left, bdd_apply(left, applies, bddop_diff));
    }
    if (range.count > 0) {
        add_claim(tables, stand, CLAIM_TIE, location, tied);
        add_claim(tables, stand, CLAIM_NO_VERSION, location, left);
        hold(&shown[range.first], bdd_or(shown[range.first], left));
    }
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        qs_add_note(tables, stand, (Note){false, CONTENT_VERSION, i}, shown[i], NULL);
    }
}

BDD *qs_add_versions(Tables *tables) {
    BDD *shown = ARENA_ARRAY(tables->arena, BDD, tables->image->count.versions);
    for (uint32_t stand = 0; stand < tables->stand_count; stand++) {
        const Whereabouts *place = place_under(tables->closure, stand);
        if (has_listed_moves(place)) {
            continue;
        }
        qs_add_note(tables, stand, (Note){false, CONTENT_LOCATION, place->story.location}, bddtrue,
                    NULL);
        if (place->story.choice == NONE) {
            add_versions(tables, stand, place->story.location, shown);
        }
    }
    return shown;
}

static bool reads_location(const Image *image, uint32_t expression) {
    uint32_t end = expression == NONE ? 0 : qs_expression_end(image->instructions, expression);
    for (uint32_t at = expression; at < end; at++) {
        if (image->instructions[at].operation == OP_AT) {
            return true;
        }
    }
    return false;
}

static void add_rule(Tables *tables, uint32_t index) {
    const Rule *rule = &tables->image->rules[index];
    bool varies = reads_location(tables->image, rule->guard.expression);
    BDD holds = varies ? bddfalse : qs_guard_bdd(tables, &rule->guard, NONE);
    for (uint32_t i = 0; i < tables->stand_count; i++) {
        Stand *stand = &tables->stands[i];
        uint32_t location = place_under(tables->closure, i)->story.location;
        if (location == NONE) {
            continue;
        }
        holds = varies ? qs_guard_bdd(tables, &rule->guard, location) : holds;
        if (rule->kind == RULE_DOOMED) {
            hold(&stand->is_doomed, bdd_or(stand->is_doomed, holds));
        } else if (stand->is_menu && rule->kind == RULE_ALWAYS) {
            add_claim(tables, i, CLAIM_RULE_BROKEN, index, bdd_not(holds));
        } else if (stand->is_menu) {
            add_claim(tables, i, CLAIM_POSSIBLE, index, holds);
        }
    }
}

void qs_add_rules(Tables *tables) {
    for (uint32_t i = 0; i < tables->image->count.rules; i++) {
        if (qs_is_symbolic(tables->model, &tables->image->rules[i].guard)) {
            add_rule(tables, i);
        }
    }
    for (uint32_t i = 0; i < tables->stand_count; i++) {
        const Stand *stand = &tables->stands[i];
        uint32_t choice = place_under(tables->closure, i)->story.choice;
        if (choice != NONE) {
            add_claim(tables, i, CLAIM_NO_OPTIONS, choice, bdd_not(stand->has_options));
        }
        tables->has_doom |= stand->is_doomed != bddfalse;
        tables->doom_depends_on_stand |= stand->is_doomed != tables->stands[0].is_doomed;
    }
}

void qs_reach_target(Tables *tables, Target *target) {
    target->is_reached = true;
    if (target->kind == TARGET_GAP) {
        qs_abandon(target->gap, target->subject);
    }
    if (target->kind == TARGET_CONTENT) {
        bit_set(tables->checker->evidence.seen[target->detail], target->subject);
    }
}
