// Follows every way on from a state, whatever it requires, and notes what the code there reads.
// Once a level or a chapter is behind the player for good, how they left it no longer matters.
#include "check/levels/levels.h"

#include "runtime/script/script.h"

// The nodes are the locations, then the choices, then the triggers.
typedef struct Walk {
    Survey *survey;
    const Image *image;
    Future future;
    uint64_t *is_found;
    IndexList pending;
} Walk;

static uint32_t choice_node(const Image *image, uint32_t choice) {
    return image->count.locations + choice;
}

static uint32_t trigger_node(const Image *image, uint32_t trigger) {
    return choice_node(image, image->count.choices) + trigger;
}

static void find(Walk *walk, uint32_t node) {
    if (!bit_test(walk->is_found, node)) {
        bit_set(walk->is_found, node);
        CHECK_PUSH(walk->survey->checker, walk->pending, node);
    }
}

static void find_trigger(Walk *walk, uint32_t trigger) {
    if (trigger != NONE) {
        find(walk, trigger_node(walk->image, trigger));
    }
}

static void read_terms(Walk *walk, Range terms) {
    for (uint32_t i = 0; i < terms.count; i++) {
        bit_set(walk->future.facts, term_fact(walk->image->terms[terms.first + i]));
    }
}

static void read_result(Walk *walk, const Result *result) {
    const Image *image = walk->image;
    for (uint32_t i = 0; i < result->effects.count; i++) {
        const Effect *effect = &image->effects[result->effects.first + i];
        if (effect->kind == EFFECT_GIVE || effect->kind == EFFECT_TAKE) {
            bit_set(walk->future.facts, effect->target); // for progress, and for `on gain`
        }
    }
    Destination to = result->destination;
    if (to.kind == GO_LOCATION || to.kind == GO_CHOICE) {
        find(walk, to.kind == GO_LOCATION ? to.index : choice_node(image, to.index));
    }
    for (uint32_t i = 0; to.kind == GO_PREVIOUS && i < image->count.locations; i++) {
        find(walk, i);
    }
}

static void read_slot(Walk *walk, Operand operand, uint32_t slot) {
    if (operand == SLOT && slot < walk->image->count.variables) {
        bit_set(walk->future.variables, slot);
    }
}

static void read_code(Walk *walk, uint32_t first, uint32_t end) {
    const Image *image = walk->image;
    for (const Instruction *at = image->instructions + first; at < image->instructions + end;
         at++) {
        Operation operation = (Operation)at->operation;
        read_slot(walk, qs_first_operand(operation), at->a);
        read_slot(walk, qs_second_operand(operation), at->b);
        if (qs_first_operand(operation) == FACT) {
            bit_set(walk->future.facts, at->a);
        } else if (operation == OP_RESULT) {
            read_result(walk, &image->results[at->a]);
        } else if (operation == OP_TALK) {
            find(walk, choice_node(image, at->a));
        } else if (operation == OP_RUN || operation == OP_START || operation == OP_ENABLE) {
            find_trigger(walk, at->a);
        } else if (operation == OP_TELEPORT && image->spots[at->b].kind == SPOT_LEVEL) {
            find(walk, image->levels[image->spots[at->b].level].location);
        }
    }
}

static void read_expression(Walk *walk, uint32_t expression) {
    if (expression != NONE) {
        read_code(walk, expression, qs_expression_end(walk->image->instructions, expression));
    }
}

static void read_guard(Walk *walk, const Guard *guard) {
    read_terms(walk, guard->terms);
    read_expression(walk, guard->expression);
}

static void read_options(Walk *walk, Range options) {
    for (uint32_t i = options.first; i < options.first + options.count; i++) {
        const Option *option = &walk->image->options[i];
        if (option->item != NONE) {
            bit_set(walk->future.facts, walk->image->items[option->item].fact);
        }
        read_guard(walk, &option->guard);
        read_result(walk, &option->result);
        find_trigger(walk, option->trigger);
    }
}

static void read_hook(Walk *walk, const Hook *hook) {
    read_guard(walk, &hook->guard);
    find_trigger(walk, hook->trigger);
}

static void read_workshop(Walk *walk) {
    const Image *image = walk->image;
    const WorkshopInfo *info = &image->info.workshop;
    for (uint32_t i = 0; i < image->count.recipes; i++) {
        read_hook(walk, &image->recipes[i].hook);
    }
    for (uint32_t i = 0; i < image->count.offers; i++) {
        read_hook(walk, &image->offers[i].hook);
    }
    for (uint32_t i = 0; i < image->count.upgrades; i++) {
        read_hook(walk, &image->upgrades[i].hook);
        bit_set(walk->future.facts, image->upgrades[i].fact);
    }
    read_guard(walk, &info->may_open);
    read_result(walk, &info->won);
    read_result(walk, &info->lost);
    read_slot(walk, SLOT, info->coins);
    read_slot(walk, SLOT, info->day);
}

static bool may_hold_worktops(const Image *image, uint32_t level) {
    Range placements = image->levels[level].placements;
    for (uint32_t i = placements.first; i < placements.first + placements.count; i++) {
        if (image->prototypes[image->placements[i].prototype].worktop != NONE) {
            return true;
        }
    }
    for (const Instruction *at = image->instructions;
         at < image->instructions + image->count.instructions; at++) {
        if (at->operation == OP_CUSTOMER ||
            (at->operation == OP_TELEPORT && image->spots[at->b].kind == SPOT_LEVEL &&
             image->spots[at->b].level == level) ||
            (at->operation == OP_SPAWN &&
             image->prototypes[image->classes[at->a].prototype].worktop != NONE)) {
            return true;
        }
    }
    return false;
}

static void read_location(Walk *walk, uint32_t index) {
    const Image *image = walk->image;
    const Location *location = &image->locations[index];
    for (uint32_t i = 0; i < location->versions.count; i++) {
        const Version *version = &image->versions[location->versions.first + i];
        read_terms(walk, version->terms);
        for (size_t menu = 0; menu < COUNT_OF(version->menus); menu++) {
            read_options(walk, version->menus[menu]);
        }
    }
    Range visits = qs_image_conditions(image, ON_VISIT, EVERYWHERE, index);
    for (uint32_t i = 0; i < visits.count; i++) {
        find_trigger(walk, image->conditions[visits.first + i].trigger);
    }
    if (location->level == NONE) {
        return;
    }
    bit_set(walk->future.levels, location->level);
    for (uint32_t i = 0; i < image->count.triggers; i++) {
        find_trigger(walk, image->triggers[i].scope == location->level ? i : NONE);
    }
    if (image->info.workshop.exists && may_hold_worktops(image, location->level)) {
        bit_set(walk->future.levels, image->count.levels);
        read_workshop(walk);
    }
}

static void read_trigger(Walk *walk, uint32_t index) {
    const Image *image = walk->image;
    const Trigger *trigger = &image->triggers[index];
    const IndexList *conditions = &walk->survey->matcher.conditions[index];
    bit_set(walk->future.triggers, index);
    read_code(walk, trigger->code.first, trigger->code.first + trigger->code.count);
    for (uint32_t i = 0; i < trigger->requirements.count; i++) {
        read_expression(walk, image->requirements[trigger->requirements.first + i].expression);
    }
    for (uint32_t i = 0; i < trigger->watchers.count; i++) {
        read_expression(walk, image->watchers[trigger->watchers.first + i].expression);
    }
    for (uint32_t i = 0; i < conditions->count; i++) {
        const Condition *condition = &image->conditions[conditions->items[i]];
        if (condition->kind == ON_APPLY) {
            bit_set(walk->future.facts, image->items[condition->subject].fact);
        } else if (condition->kind == ON_CHANGE) {
            bit_set(walk->future.variables, condition->subject);
        }
    }
}

static Future walk_from(Survey *survey, const IndexList *roots) {
    const Image *image = survey->checker->image;
    Arena *arena = &survey->checker->arena;
    Walk walk = {
        survey, image,
        (Future){new_bits(arena, image->count.facts), new_bits(arena, image->count.variables),
                 new_bits(arena, image->count.triggers), new_bits(arena, image->count.levels + 1)},
        .is_found = new_bits(arena, trigger_node(image, image->count.triggers))};
    for (uint32_t i = 0; i < image->count.rules; i++) {
        read_guard(&walk, &image->rules[i].guard);
    }
    for (uint32_t i = 0; i < image->count.filters; i++) {
        read_slot(&walk, SLOT, image->filters[i].variable);
    }
    for (uint32_t i = 0; i < roots->count; i++) {
        find(&walk, roots->items[i]);
    }
    while (walk.pending.count > 0) {
        uint32_t node = walk.pending.items[--walk.pending.count];
        if (node < image->count.locations) {
            read_location(&walk, node);
        } else if (node < trigger_node(image, 0)) {
            read_options(&walk, image->choices[node - image->count.locations].options);
        } else {
            read_trigger(&walk, node - trigger_node(image, 0));
        }
    }
    return walk.future;
}

// Whether a trigger of `Scripts` may start wherever the player is.
static bool is_always_listening(const Survey *survey, const qs_Play *play, uint32_t index) {
    const Trigger *trigger = &play->image->triggers[index];
    const IndexList *conditions = &survey->matcher.conditions[index];
    if (trigger->scope != EVERYWHERE || !is_enabled(play, index)) {
        return false;
    }
    bool listens = trigger->watchers.count > 0;
    for (uint32_t i = 0; i < conditions->count; i++) {
        uint32_t kind = play->image->conditions[conditions->items[i]].kind;
        listens |= kind != ON_START && kind != ON_VISIT;
    }
    return listens;
}

const Future *qs_future_of(Survey *survey, Futures *futures, const qs_Play *play) {
    Checker *checker = survey->checker;
    const Image *image = checker->image;
    const Scripts *scripts = &play->state.scripts;
    IndexList *roots = &futures->roots;
    roots->count = 0;
    CHECK_PUSH(checker, *roots, play->state.story.location);
    if (play->state.story.choice != NONE) {
        CHECK_PUSH(checker, *roots, choice_node(image, play->state.story.choice));
    }
    for (uint32_t i = 0; i < scripts->talks.count; i++) {
        CHECK_PUSH(checker, *roots, choice_node(image, scripts->talks.items[i].choice));
    }
    for (uint32_t i = scripts->oldest_run; i != NONE; i = scripts->runs.items[i].newer) {
        CHECK_PUSH(checker, *roots, trigger_node(image, scripts->runs.items[i].trigger));
    }
    for (uint32_t i = 0; i < image->count.triggers; i++) {
        if (is_always_listening(survey, play, i)) {
            CHECK_PUSH(checker, *roots, trigger_node(image, i));
        }
    }
    uint32_t *index = qs_table_slot(&futures->by_roots, &checker->arena, words_as_key(roots));
    if (*index == NONE) {
        Future future = walk_from(survey, roots);
        *index = futures->all.count;
        CHECK_PUSH(checker, futures->all, future);
    }
    return &futures->all.items[*index];
}
