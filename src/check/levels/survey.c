#include "check/levels/levels.h"

typedef struct Reading {
    uint32_t root; // the filter whose matches are tested
    uint32_t trigger;
    bool is_test; // it decides what happens, not merely who gets an order or where they go
} Reading;

static void mention(Survey *survey, uint32_t filter, uint32_t trigger, uint32_t parts) {
    CHECK_PUSH(survey->checker, survey->mentions,
               (Mention){filter, trigger, parts | PART_MENTIONED, 0});
}

static bool may_be_player(const Survey *survey, uint32_t filter, uint32_t trigger) {
    const Image *image = survey->checker->image;
    for (uint32_t i = 0; i < survey->kinds.count; i++) {
        if (qs_starts_in_set(image, survey->kinds.items[i].prototype, SET_PLAYER) &&
            qs_may_match(&survey->matcher, filter, trigger, survey->kinds.items[i])) {
            return true;
        }
    }
    return false;
}

// It matters whether matches of the two are within `reach`, which is -1 if it isn't fixed.
static void note_nearness(Survey *survey, const uint32_t filters[2], uint32_t trigger,
                          Number reach) {
    for (int i = 0; i < 2; i++) {
        mention(survey, filters[i], trigger, PART_PLACED | PART_LANDMARK);
        if (may_be_player(survey, filters[1 - i], trigger)) {
            survey->mentions.items[survey->mentions.count - 1].reach = MAX(reach, 1);
            survey->has_rings = true;
            survey->reads_tiles |= reach < 0;
        }
    }
}

static void note_field(Survey *survey, Reading reading, uint32_t field) {
    if (field < BUILT_IN_FIELD_COUNT || survey->usage.fields[field].is_read) {
        bit_set(survey->fields, field);
    }
    if (field == FIELD_HEALTH) {
        mention(survey, reading.root, reading.trigger, PART_MORTAL);
    } else if (field <= FIELD_Y) {
        mention(survey, reading.root, reading.trigger, PART_PLACED | PART_LANDMARK);
        survey->reads_tiles |= may_be_player(survey, reading.root, reading.trigger);
    }
}

static void read_filter(Survey *survey, uint32_t index, uint32_t trigger, uint32_t parts,
                        bool is_test);

static void read_terms(Survey *survey, Reading reading, uint32_t index) {
    const Image *image = survey->checker->image;
    const Filter *filter = &image->filters[index];
    switch ((FilterKind)filter->kind) {
    case FILTER_NARROW:
    case FILTER_EITHER:
        for (uint32_t term = filter->index; term != NONE; term = image->filters[term].next) {
            read_terms(survey, reading, term);
        }
        break;
    case FILTER_NOT:
        read_terms(survey, reading, filter->index);
        break;
    case FILTER_SET:
        survey->reads_assets |= image->sets[filter->index].kind == NAME_ASSET;
        if (image->sets[filter->index].kind == NAME_CRAFT_ITEM) {
            bit_set(survey->craft_items, image->sets[filter->index].index);
            bit_set(survey->kept_items, image->sets[filter->index].index);
            mention(survey, reading.root, reading.trigger, PART_FILLED);
        }
        if (filter->index == SET_ALIVE || filter->index == SET_DEAD) {
            note_field(survey, reading, FIELD_HEALTH);
        }
        break;
    case FILTER_AREA:
        bit_set(survey->areas, filter->index);
        mention(survey, reading.root, reading.trigger, PART_PLACED);
        break;
    case FILTER_COMPARE:
        note_field(survey, reading, filter->index);
        break;
    case FILTER_FIRST:
        mention(survey, reading.root, reading.trigger, PART_RANKED);
        break;
    case FILTER_WITHIN:
    case FILTER_NEAREST:
        if (reading.is_test && (filter->kind == FILTER_WITHIN ||
                                may_be_player(survey, filter->index, reading.trigger))) {
            bool is_fixed = filter->kind == FILTER_WITHIN && filter->variable == NONE;
            note_nearness(survey, (uint32_t[]){reading.root, filter->index}, reading.trigger,
                          is_fixed ? filter->amount : -1);
        }
        read_filter(survey, filter->index, reading.trigger, 0, reading.is_test);
        mention(survey, reading.root, reading.trigger, PART_PLACED);
        break;
    default:
        break;
    }
}

static void read_filter(Survey *survey, uint32_t index, uint32_t trigger, uint32_t parts,
                        bool is_test) {
    if (index != NONE) {
        mention(survey, index, trigger, parts);
        read_terms(survey, (Reading){index, trigger, is_test}, index);
    }
}

// Whether the next instruction only compares this one's value with a constant.
static bool is_only_compared(const Image *image, const Instruction *at, Number *constant) {
    const Instruction *next = at + 1;
    return !at->announces && next->operation >= OP_EQUAL && next->operation <= OP_AT_MOST &&
           next->to == at->to && (next->a == at->to || next->b == at->to) &&
           qs_is_constant(image, next->a == at->to ? next->b : next->a, constant);
}

static void read_spot(Survey *survey, uint32_t index, uint32_t trigger) {
    const Spot *spot = &survey->checker->image->spots[index];
    if (spot->kind == SPOT_OBJECT) {
        read_filter(survey, spot->index, trigger, 0, false);
    } else if (spot->kind == SPOT_LEVEL && spot->index == NONE) {
        bit_set(survey->keeps_place, spot->level);
    }
}

static void read_computation(Survey *survey, const Instruction *at, uint32_t trigger) {
    const Image *image = survey->checker->image;
    Number constant = -1;
    if (qs_first_operand((Operation)at->operation) == FILTER) {
        read_filter(survey, at->a, trigger, 0, true);
    }
    if (at->operation == OP_SUM || at->operation == OP_FIELD) {
        note_field(survey, (Reading){at->a, trigger, true}, at->b);
        if (at->operation == OP_FIELD && !is_pronoun((FilterKind)image->filters[at->a].kind)) {
            mention(survey, at->a, trigger, PART_RANKED);
        }
    } else if (at->operation == OP_DISTANCE) {
        read_filter(survey, at->b, trigger, 0, true);
        bool is_fixed = is_only_compared(image, at, &constant) && at[1].operation >= OP_LESS;
        // `distance < c` has the distance first; `distance >= c` is `c <= distance`.
        bool excludes_edge = (at[1].operation == OP_LESS) == (at[1].a == at->to);
        note_nearness(survey, (uint32_t[]){at->a, at->b}, trigger,
                      is_fixed ? MAX(constant - excludes_edge, 0) : -1);
    } else if (at->operation == OP_CARRYING) {
        bit_set(survey->craft_items, at->a);
    } else if (at->operation == OP_TIME && is_only_compared(image, at, &constant)) {
        CHECK_PUSH(survey->checker, survey->moments, ticks_in(constant));
        CHECK_PUSH(survey->checker, survey->moments, ticks_in(constant + 1));
    } else if (at->operation == OP_TIME) {
        survey->reads_exact_time = true;
    }
}

static void read_action(Survey *survey, const Instruction *at, uint32_t trigger) {
    switch ((Operation)at->operation) {
    case OP_SAY:
    case OP_CAMERA:
        break;
    case OP_PATROL:
        read_spot(survey, at->to, trigger);
        // fall through
    case OP_MOVE:
    case OP_MOVE_AND_WAIT:
        read_filter(survey, at->a, trigger, PART_MOVED, false);
        read_spot(survey, at->b, trigger);
        break;
    case OP_TELEPORT:
        read_filter(survey, at->a, trigger, 0, true);
        // fall through
    case OP_SPAWN:
        read_spot(survey, at->b, trigger);
        break;
    case OP_ATTACK:
        read_filter(survey, at->a, trigger, PART_MORTAL, false);
        read_filter(survey, at->b, trigger, PART_MORTAL | PART_MOVED, false);
        break;
    case OP_PUT: // what a trigger hands out may be all that there is of it
        bit_set(survey->craft_items, at->b);
        bit_set(survey->kept_items, at->b);
        read_filter(survey, at->a, trigger, 0, true);
        break;
    case OP_FOLLOW:
    case OP_FLEE:
        read_filter(survey, at->a, trigger, 0, false);
        read_filter(survey, at->b, trigger, PART_MOVED, false);
        break;
    default:
        if (qs_first_operand((Operation)at->operation) == FILTER) {
            read_filter(survey, at->a, trigger, 0, at->operation != OP_STOP);
        }
    }
}

static void read_condition(Survey *survey, const Condition *condition) {
    static const uint32_t parts[HAPPENING_KIND_COUNT] = {
        [ON_ENTER] = PART_PLACED, [ON_LEAVE] = PART_PLACED, [ON_MEET] = PART_MET | PART_PLACED,
        [ON_DEATH] = PART_MORTAL, [ON_HURT] = PART_MORTAL,  [ON_USE] = PART_USED,
        [ON_PUT] = PART_FILLED};
    bool crosses = condition->kind == ON_ENTER || condition->kind == ON_LEAVE;
    if (crosses) {
        bit_set(survey->areas, condition->subject);
    }

    read_filter(survey, condition->self, condition->trigger, parts[condition->kind], true);
    read_filter(survey, condition->other, condition->trigger,
                crosses || condition->kind == ON_MEET ? parts[condition->kind] : 0, true);
}

uint32_t qs_parts_of(Survey *survey, ObjectKind kind) {
    uint64_t key = (uint64_t)kind.prototype << 32 | kind.name;
    uint32_t parts = index_map_get(&survey->parts_by_kind, key);
    if (parts != NONE) {
        return parts;
    }
    parts = 0;
    for (uint32_t i = 0; i < survey->mentions.count; i++) {
        const Mention *mention = &survey->mentions.items[i];
        if (mention->parts & ~parts &&
            qs_may_match(&survey->matcher, mention->filter, mention->trigger, kind)) {
            parts |= mention->parts;
        }
    }
    // The dead stay where they fall.
    parts |= parts & PART_MOVED && parts & PART_PLACED ? PART_MORTAL : 0;
    qs_index_map_put(&survey->parts_by_kind, &survey->checker->arena.allocator, key, parts);
    return parts;
}

static bool moves_only_extras(Survey *survey, uint32_t filter, uint32_t trigger) {
    const Image *image = survey->checker->image;
    for (uint32_t i = 0; i < survey->kinds.count; i++) {
        ObjectKind kind = survey->kinds.items[i];
        if (qs_may_match(&survey->matcher, filter, trigger, kind) &&
            !is_extra(qs_parts_of(survey, kind),
                      qs_starts_in_set(image, kind.prototype, SET_PLAYER))) {
            return false;
        }
    }
    return true;
}

static bool is_idle_block(Survey *survey, const Instruction *at, uint32_t trigger) {
    const Image *image = survey->checker->image;
    switch ((Operation)at->operation) {
    case OP_WAIT:
    case OP_EACH:
    case OP_NEXT:
    case OP_UNWIND:
        return true;
    case OP_DRESS:
        return !survey->reads_assets;
    case OP_SET_FIELD:
        return !bit_test(survey->fields, at->b);
    case OP_MOVE:
    case OP_MOVE_AND_WAIT:
    case OP_PATROL:
        return moves_only_extras(survey, at->a, trigger);
    default:
        if (at->operation >= OP_JUMP) {
            return at->operation <= OP_RETURN || qs_is_for_show(image, at);
        }
        return (at->operation == OP_RANDOM || !qs_is_risky(image, at)) &&
               (at->to >= image->count.variables || !survey->usage.variables[at->to].is_read);
    }
}

// One that another trigger waits for or switches isn't idle, since that may come at any moment.
static void find_idle_triggers(Survey *survey) {
    const Image *image = survey->checker->image;
    for (uint32_t i = 0; i < image->count.triggers; i++) {
        bit_set(survey->is_idle, i);
    }
    for (uint32_t i = 0; i < image->count.instructions; i++) {
        const Instruction *at = &image->instructions[i];
        uint32_t trigger = survey->matcher.owners[i];
        if (at->operation == OP_RUN || at->operation == OP_ENABLE || at->operation == OP_DISABLE) {
            bit_clear(survey->is_idle, at->a);
        }
        if (trigger != NONE && !bit_test(survey->tends_fuel, trigger) &&
            !is_idle_block(survey, at, trigger)) {
            bit_clear(survey->is_idle, trigger);
        }
    }
}

static void note_destination(Survey *survey, Destination to) {
    const Image *image = survey->checker->image;
    for (uint32_t level = 0; to.kind == GO_PREVIOUS && level < image->count.levels; level++) {
        bit_set(survey->keeps_place, level);
    }
    if (to.kind == GO_LOCATION && to.area == NONE && image->locations[to.index].level != NONE) {
        bit_set(survey->keeps_place, image->locations[to.index].level);
    }
}

static void find_mentioned_items(Survey *survey) {
    const Image *image = survey->checker->image;
    for (uint32_t i = 0; i < image->count.conditions; i++) {
        const Condition *condition = &image->conditions[i];
        // Only an item in the hands can be put anywhere, so `on put` counts even if it is idle.
        const uint64_t *is_skipped =
            condition->kind == ON_PUT ? survey->tends_fuel : survey->is_idle;
        if (condition->kind >= ON_CRAFT && condition->kind <= ON_TAKE &&
            !bit_test(is_skipped, condition->trigger)) {
            bit_set(survey->craft_items, condition->subject);
        }
    }
    for (uint32_t i = 0; i < image->count.recipes; i++) {
        const Recipe *recipe = &image->recipes[i];
        if (recipe->hook.trigger != NONE && !bit_test(survey->is_idle, recipe->hook.trigger) &&
            recipe->outputs.count > 0) {
            bit_set(survey->craft_items, image->craft_lists[recipe->outputs.first]);
        }
    }
}

static void list_kinds(Survey *survey) {
    const Image *image = survey->checker->image;
    IndexMap known = {0};
    for (uint32_t i = 0; i < image->count.placements + image->count.classes; i++) {
        ObjectKind kind =
            i < image->count.placements
                ? (ObjectKind){image->placements[i].prototype, .name = image->placements[i].name}
                : (ObjectKind){image->classes[i - image->count.placements].prototype, .name = NONE};
        uint64_t key = (uint64_t)kind.prototype << 32 | kind.name;
        if (index_map_get(&known, key) == NONE) {
            qs_index_map_put(&known, &survey->checker->arena.allocator, key, 0);
            CHECK_PUSH(survey->checker, survey->kinds, kind);
        }
    }
}

void qs_survey_game(Checker *checker, Survey *survey) {
    const Image *image = checker->image;
    Arena *arena = &checker->arena;
    *survey = (Survey){checker,
                       qs_find_usage(checker),
                       qs_make_matcher(checker),
                       .is_idle = new_bits(arena, image->count.triggers),
                       .tends_fuel = new_bits(arena, image->count.triggers),
                       .areas = new_bits(arena, image_name_count(image, NAME_AREA)),
                       .fields = new_bits(arena, image->count.field_types + BUILT_IN_FIELD_COUNT),
                       .craft_items = new_bits(arena, image->count.craft_items),
                       .kept_items = new_bits(arena, image->count.craft_items),
                       .keeps_place = new_bits(arena, image->count.levels)};
    list_kinds(survey);
    qs_find_fuel(survey);
    for (uint32_t field = FIELD_SOLID; field < BUILT_IN_FIELD_COUNT; field++) {
        bit_put(survey->fields, field, field != FIELD_VISIBLE && field != FIELD_LIGHT);
    }
    for (uint32_t i = 0; i < image->count.instructions; i++) {
        const Instruction *at = &image->instructions[i];
        if (!bit_test(survey->usage.is_only_shown, i)) {
            (at->operation < OP_JUMP ? read_computation : read_action)(survey, at,
                                                                       survey->matcher.owners[i]);
        }
    }
    for (uint32_t i = 0; i < image->count.conditions; i++) {
        read_condition(survey, &image->conditions[i]);
    }
    for (uint32_t i = 0; i < image->count.options; i++) {
        note_destination(survey, image->options[i].result.destination);
    }
    for (uint32_t i = 0; i < image->count.results; i++) {
        note_destination(survey, image->results[i].destination);
    }
    note_destination(survey, image->info.workshop.won.destination);
    note_destination(survey, image->info.workshop.lost.destination);
    find_idle_triggers(survey);
    find_mentioned_items(survey);
}
