// Which kinds a filter may match: its terms are tried on a kind in three-valued logic, and
// whatever play can change counts as "maybe". A pronoun may be whatever the filters that bind it
// may match. So a kind that is left out never matches.
#include "check/slice/kinds.h"

#include "runtime/world/objects.h"

// Groups and pronouns are bound by filters, which may name groups and pronouns.
enum { MOST_DETOURS = 4 };

// In this order, "and" is the least and "or" the greatest.
typedef enum Match { NEVER, MAYBE, ALWAYS } Match;

typedef struct Trial {
    const Kinds *kinds;
    const Kind *kind;
    bool is_player;
    uint32_t detours;
} Trial;

static Match match(Trial trial, uint32_t index);

static Match surely(bool holds) {
    return holds ? ALWAYS : NEVER;
}

static bool starts_in(Trial trial, uint32_t set) {
    const Image *image = trial.kinds->image;
    return starts_in_set(image, &image->prototypes[trial.kind->prototype], set);
}

static bool may_be_in_scope(Trial trial, uint32_t trigger) {
    uint32_t scope = trigger == NONE ? EVERYWHERE : trial.kinds->image->triggers[trigger].scope;
    return trial.is_player || scope == EVERYWHERE || trial.kind->level == NONE ||
           trial.kind->level == scope;
}

static bool may_match_there(Trial trial, uint32_t filter) {
    return filter == NONE || (may_be_in_scope(trial, trial.kinds->uses[filter].trigger) &&
                              (++trial.detours > MOST_DETOURS || match(trial, filter) != NEVER));
}

static Match match_state(Trial trial, uint32_t set) {
    bool is_character = starts_in(trial, SET_CHARACTER);
    if (set == SET_ALIVE || set == SET_DEAD) {
        return is_character ? MAYBE : NEVER;
    }
    if (set == SET_NPC) {
        return surely(is_character && !starts_in(trial, SET_PLAYER));
    }
    return surely(set == SET_ALL || starts_in(trial, set));
}

static Match match_group(Trial trial, uint32_t set) {
    const IndexList *writers = &trial.kinds->writers[set];
    for (uint32_t i = 0; i < writers->count; i++) {
        if (may_match_there(trial, trial.kinds->image->instructions[writers->items[i]].a)) {
            return MAYBE;
        }
    }
    return surely(starts_in(trial, set));
}

static Match match_set(Trial trial, uint32_t set) {
    const Image *image = trial.kinds->image;
    const WorkshopInfo *workshop = &image->info.workshop;
    const Prototype *prototype = &image->prototypes[trial.kind->prototype];
    if (set < BUILT_IN_SET_COUNT) {
        return match_state(trial, set);
    }
    switch (image->sets[set].kind) {
    case NAME_CLASS:
        if (trial.kind->is_customer && set == image->classes[workshop->customer_class].set) {
            return MAYBE;
        }
        return surely(starts_in(trial, set));
    case NAME_ASSET:
        return trial.kinds->has_dressing ? MAYBE
                                         : surely(prototype->asset == image->sets[set].index);
    case NAME_GROUP:
        return match_group(trial, set);
    default:
        return prototype->worktop != NONE || starts_in(trial, SET_CHARACTER) ? MAYBE : NEVER;
    }
}

static bool may_be_cast_by(Trial trial, const Condition *condition, bool as_self) {
    bool is_worktop = trial.kinds->image->prototypes[trial.kind->prototype].worktop != NONE;
    switch (condition->kind) {
    case ON_ENTER:
    case ON_LEAVE:
        return may_match_there(trial, condition->self);
    case ON_MEET:
        return may_match_there(trial, as_self ? condition->self : condition->other);
    case ON_DEATH:
    case ON_HURT:
        return as_self ? may_match_there(trial, condition->self) : starts_in(trial, SET_CHARACTER);
    case ON_CRAFT:
    case ON_SALE:
        return as_self ? is_worktop : trial.is_player;
    case ON_PRESS:
        return trial.is_player;
    default:
        return as_self ? is_about_objects(condition) && may_match_there(trial, condition->self)
                       : trial.is_player;
    }
}

static bool may_be_cast(Trial trial, uint32_t trigger, bool as_self) {
    const Kinds *kinds = trial.kinds;
    if (trigger == NONE || bit_test(kinds->is_hooked, trigger)) {
        bool is_worktop = kinds->image->prototypes[trial.kind->prototype].worktop != NONE;
        if (as_self ? is_worktop : trial.is_player) {
            return true;
        }
    }
    if (trigger == NONE || !may_be_in_scope(trial, trigger)) {
        return false;
    }
    if (++trial.detours > MOST_DETOURS) {
        return true;
    }
    for (uint32_t i = 0; i < kinds->conditions[trigger].count; i++) {
        const Condition *condition = &kinds->image->conditions[kinds->conditions[trigger].items[i]];
        if (may_be_cast_by(trial, condition, as_self)) {
            return true;
        }
    }
    for (uint32_t i = 0; i < kinds->callers[trigger].count; i++) {
        if (may_be_cast(trial, kinds->owners[kinds->callers[trigger].items[i]], as_self)) {
            return true;
        }
    }
    return false;
}

static bool binds_it_to(Trial trial, const Instruction *at) {
    if (deeds_at(at) & DOES_SPAWN) {
        return trial.kind->is_spawned &&
               trial.kinds->image->classes[at->a].prototype == trial.kind->prototype;
    }
    return at->operation == OP_EACH && may_match_there(trial, at->a);
}

static bool is_jump(const Instruction *at) {
    return (at->operation >= OP_JUMP && at->operation < OP_RETURN) || at->operation == OP_NEXT;
}

// The one instruction that binds It on every way to the address, or NONE.
static uint32_t only_binder(const Image *image, Range code, uint32_t address) {
    const Instruction *all = image->instructions;
    uint32_t binder = NONE;
    for (uint32_t at = address; binder == NONE && at-- > code.first;) {
        if (all[at].operation == OP_JUMP && all[at].to < at &&
            all[all[at].to].operation == OP_NEXT && all[all[at].to].to == at + 1) {
            at = all[at].to - 1; // a loop that has ended gives It back
        } else if (all[at].operation == OP_EACH || deeds_at(&all[at]) & DOES_SPAWN) {
            binder = at;
        }
    }
    for (uint32_t at = code.first; binder != NONE && at < code.first + code.count; at++) {
        bool lands_between = is_jump(&all[at]) && all[at].to > binder && all[at].to <= address;
        if (lands_between && (at < binder || at > address) &&
            all[all[at].to].operation != OP_NEXT) {
            return NONE;
        }
    }
    return binder;
}

static bool may_be_it(Trial trial, FilterUse use) {
    const Image *image = trial.kinds->image;
    if (use.trigger == NONE) {
        return false;
    }
    Range code = image->triggers[use.trigger].code;
    uint32_t binder =
        use.address - code.first < code.count ? only_binder(image, code, use.address) : NONE;
    if (binder != NONE) {
        return binds_it_to(trial, &image->instructions[binder]);
    }
    for (uint32_t at = code.first; at < code.first + code.count; at++) {
        if (at != use.address && binds_it_to(trial, &image->instructions[at])) {
            return true;
        }
    }
    return trial.kinds->callers[use.trigger].count > 0;
}

static Match match(Trial trial, uint32_t index) {
    const Filter *filters = trial.kinds->image->filters;
    const Filter *filter = &filters[index];
    FilterUse use = trial.kinds->uses[index];
    switch ((FilterKind)filter->kind) {
    case FILTER_NARROW:
    case FILTER_EITHER: {
        bool narrows = filter->kind == FILTER_NARROW;
        Match answer = surely(narrows);
        for (uint32_t term = filter->index; term != NONE && answer != surely(!narrows);
             term = filters[term].next) {
            Match own = match(trial, term);
            answer = narrows ? MIN(answer, own) : MAX(answer, own);
        }
        return answer;
    }
    case FILTER_NOT:
        return (Match)(ALWAYS - match(trial, filter->index));
    case FILTER_SET:
        return match_set(trial, filter->index);
    case FILTER_NAME:
        return surely(trial.kind->name == filter->index);
    case FILTER_SELF:
    case FILTER_OTHER:
        return may_be_cast(trial, use.trigger, filter->kind == FILTER_SELF) ? MAYBE : NEVER;
    case FILTER_IT:
        return may_be_it(trial, use) ? MAYBE : NEVER;
    case FILTER_AREA:
    case FILTER_COMPARE:
    case FILTER_WITHIN:
    case FILTER_NEAREST:
    case FILTER_FIRST:
    case FILTER_RANDOM:
        return MAYBE;
    }
    return MAYBE;
}

// A term such as first(2) picks among those that the terms before it match, so they count too,
// whatever follows it.
static bool may_take_part(Trial trial, uint32_t index) {
    const Filter *filters = trial.kinds->image->filters;
    if (match(trial, index) != NEVER) {
        return true;
    }
    for (uint32_t term = first_term(&filters[index]); term != NONE; term = filters[term].next) {
        if (filters[term].kind >= FILTER_NEAREST ||
            (filters[term].is_situational && first_term(&filters[term]) != NONE &&
             may_take_part(trial, term))) {
            return true;
        }
        if (filters[index].kind == FILTER_NARROW && match(trial, term) == NEVER) {
            return false;
        }
    }
    return false;
}

static bool is_candidate(const Kinds *kinds, uint32_t filter, uint32_t kind) {
    if (filter == NONE) {
        return true;
    }
    // The player may have had any level's groups.
    for (uint32_t i = 0; kind == KIND_PLAYER && i < kinds->players.count; i++) {
        if (may_take_part((Trial){kinds, &kinds->players.items[i], .is_player = true}, filter)) {
            return true;
        }
    }
    return kind != KIND_PLAYER &&
           may_take_part((Trial){kinds, &kinds->all.items[kind], .is_player = false}, filter);
}

const IndexList *qs_candidates(Kinds *kinds, uint32_t filter, uint32_t trigger) {
    static const IndexList none = {0};
    const Image *image = kinds->image;
    if (image->count.levels == 0) {
        return &none;
    }
    uint32_t scope = trigger == NONE ? EVERYWHERE : image->triggers[trigger].scope;
    IndexList **found =
        &kinds->candidates[filter == NONE ? image->count.filters + scope_index(scope) : filter];
    if (*found) {
        return *found;
    }
    *found = ARENA_NEW(kinds->arena, IndexList);
    for (uint32_t index = 0; index <= image->count.levels; index++) {
        const IndexList *there = &kinds->by_scope[index];
        bool is_near = index == 0 || scope == EVERYWHERE || index == scope_index(scope);
        for (uint32_t i = 0; is_near && i < there->count; i++) {
            if (is_candidate(kinds, filter, there->items[i])) {
                ARENA_PUSH(kinds->arena, **found, there->items[i]);
            }
        }
    }
    return *found;
}
