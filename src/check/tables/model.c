#include "check/tables/probe.h"

#include "check/observe.h"

enum { MOST_VALUES = 511, MOST_PLACES = 200000 };

static Number changed_by(const Model *model, const Effect *effect, Number value) {
    const Variable *variable = &model->image->variables[effect->target];
    value = number_clamp(effect->amount + (effect->kind == EFFECT_ADD ? value : 0), variable->min,
                         variable->max);
    return typical_value(&model->usage.variables[effect->target], value);
}

static void add_value(Model *model, Counter *counter, Number value) {
    if (index_map_get(&counter->positions, (uint64_t)value) != NONE) {
        return;
    }
    if (counter->values.count == MOST_VALUES) {
        counter->may_overflow = true;
        return;
    }
    qs_index_map_put(&counter->positions, &model->checker->arena.allocator, (uint64_t)value,
                     counter->values.count);
    CHECK_PUSH(model->checker, counter->values, value);
}

typedef LIST(Effect) EffectList;

static bool acts_like_effect(const Image *image, const Instruction *at, Effect *effect) {
    bool adds = (at->operation == OP_ADD || at->operation == OP_SUBTRACT) && at->a == at->to;
    *effect = (Effect){adds ? EFFECT_ADD : EFFECT_SET, at->to, 0};
    bool is_like = (adds || at->operation == OP_COPY) && at->to < image->count.variables &&
                   qs_is_constant(image, adds ? at->b : at->a, &effect->amount);
    effect->amount *= at->operation == OP_SUBTRACT ? -1 : 1;
    return is_like;
}

// The values that effects can give, nearest to the start first.
static void list_values(Model *model) {
    const Image *image = model->image;
    Arena *arena = &model->checker->arena;
    EffectList *effects = ARENA_ARRAY(arena, EffectList, image->count.variables);
    model->counters = ARENA_ARRAY(arena, Counter, image->count.variables);
    for (uint32_t i = 0; i < image->count.effects; i++) {
        if (image->effects[i].kind >= EFFECT_SET) {
            ARENA_PUSH(arena, effects[image->effects[i].target], image->effects[i]);
        }
    }
    for (uint32_t i = 0; i < image->count.instructions; i++) {
        Effect effect;
        if (acts_like_effect(image, &image->instructions[i], &effect)) {
            ARENA_PUSH(arena, effects[effect.target], effect);
        }
    }
    for (uint32_t variable = 0; variable < image->count.variables; variable++) {
        Counter *counter = &model->counters[variable];
        const Distinctions *distinctions = &model->usage.variables[variable];
        if (distinctions->is_read) {
            add_value(model, counter,
                      typical_value(distinctions, model->play->state.values[variable]));
        }
        for (uint32_t at = 0; at < counter->values.count; at++) {
            for (uint32_t i = 0; i < effects[variable].count; i++) {
                add_value(
                    model, counter,
                    changed_by(model, &effects[variable].items[i], counter->values.items[at]));
            }
        }
    }
}

uint32_t qs_place_for(Model *model, uint32_t location, uint32_t previous, uint32_t choice) {
    uint32_t key[] = {location, bit_test(model->usage.goes_back, location) ? previous : NONE,
                      choice};
    uint32_t *index = qs_table_slot(&model->places_by_key, &model->checker->arena, KEY_OF(key));
    if (*index == NONE) {
        if (model->places.count == MOST_PLACES) {
            qs_abandon(model->checker, "the story has too many places for tables");
        }
        *index = model->places.count;
        CHECK_PUSH(model->checker, model->places,
                   (Stand){.location = location, .previous = key[1], .choice = choice});
    }
    return *index;
}

// NONE for an ending.
static uint32_t place_after(Model *model, uint32_t place, Destination to) {
    Stand from = model->places.items[place];
    uint32_t location = to.kind == GO_LOCATION ? to.index : from.location;
    location = to.kind == GO_PREVIOUS && from.previous != NONE ? from.previous : location;
    return to.kind == GO_ENDING
               ? NONE
               : qs_place_for(model, location,
                              location == from.location ? from.previous : from.location,
                              to.kind == GO_CHOICE ? to.index : NONE);
}

static void add_goal(Model *model, uint32_t place, Target target, BDD holds) {
    Checker *checker = model->checker;
    if (holds == bddfalse) {
        return;
    }
    uint64_t key = (uint64_t)(target.kind * 2 + target.is_claim) << 32 | target.subject;
    uint32_t index = index_map_get(&model->targets_by_key, key);
    if (index == NONE) {
        index = model->targets.count;
        qs_index_map_put(&model->targets_by_key, &checker->arena.allocator, key, index);
        CHECK_PUSH(checker, model->targets, target);
    }
    CHECK_PUSH(checker, model->targets.items[index].goals, model->goals.count);
    CHECK_PUSH(checker, model->places.items[place].goals, model->goals.count);
    CHECK_PUSH(checker, model->goals, (Goal){index, place, bdd_addref(holds)});
}

void qs_add_content(Model *model, uint32_t place, int kind, uint32_t subject, BDD holds) {
    add_goal(model, place, (Target){.kind = kind, .subject = subject}, holds);
}

static void add_claim(Model *model, uint32_t place, Claim claim, uint32_t subject, BDD holds) {
    add_goal(model, place, (Target){.is_claim = true, .kind = (int)claim, .subject = subject},
             holds);
}

void qs_set_bit(Model *model, Action *action, uint32_t bit, bool is_set) {
    for (uint32_t i = 0; i < action->sets.count; i++) {
        if (term_fact(action->sets.items[i]) == bit) {
            action->sets.items[i] = term_of(bit, is_set);
            return;
        }
    }
    if (bit != NONE) {
        CHECK_PUSH(model->checker, action->sets, term_of(bit, is_set));
    }
}

static void add_count(Model *model, Action *action, const Effect *effect) {
    const Counter *counter = &model->counters[effect->target];
    uint32_t index = 0;
    while (index < action->counts.count && action->counts.items[index].variable != effect->target) {
        index++;
    }
    if (index == action->counts.count) {
        CHECK_PUSH(model->checker, action->counts, (Count){effect->target, NULL});
    }
    const uint32_t *so_far = action->counts.items[index].next;
    uint32_t beyond = counter->values.count;
    uint32_t *next = ARENA_ARRAY(&model->checker->arena, uint32_t, beyond + 1);
    for (uint32_t i = 0; i <= beyond; i++) {
        uint32_t from = so_far ? so_far[i] : i;
        next[i] = from == beyond
                      ? beyond
                      : MIN(index_map_get(
                                &counter->positions,
                                (uint64_t)changed_by(model, effect, counter->values.items[from])),
                            beyond);
    }
    action->counts.items[index].next = next;
}

void qs_add_action(Model *model, Action action, Way way, const IndexList *counted) {
    Checker *checker = model->checker;
    if (is_walk(&action) && action.to == action.from) {
        return;
    }
    IndexList key = {0};
    CHECK_PUSH(checker, key, action.from);
    CHECK_PUSH(checker, key, action.to);
    CHECK_PUSH(checker, key, action.sets.count * 2 + action.wins);
    LIST_SORT(action.sets, qs_compare_indices);
    for (uint32_t i = 0; i < action.sets.count; i++) {
        CHECK_PUSH(checker, key, action.sets.items[i]);
    }
    for (uint32_t i = 0; counted && i < counted->count; i++) {
        CHECK_PUSH(checker, key, counted->items[i]);
    }
    uint32_t *number = qs_table_slot(&model->actions_by_key, &checker->arena, words_as_key(&key));
    if (*number == NONE) {
        *number = model->actions.count;
        CHECK_PUSH(checker, model->actions, action);
    }
    Action *merged = &model->actions.items[*number];
    hold(&merged->guard, bdd_or(merged->guard, way.guard));
    CHECK_PUSH(checker, merged->ways, way);
}

// For an option that wakes no trigger.
static void add_plain_option(Model *model, uint32_t place, Way way) {
    const Image *image = model->image;
    const Option *option = &image->options[way.turn.index];
    Destination to = option->result.destination;
    IndexList counted = {0};
    Action action = {.from = place,
                     .to = place_after(model, place, to),
                     .wins = to.kind == GO_ENDING && image->endings[to.index].wins};
    if (option->picked_fact != NONE) {
        qs_set_bit(model, &action, model->bit_of_fact[option->picked_fact], true);
    }
    for (uint32_t i = 0; i < option->result.effects.count; i++) {
        const Effect *effect = &image->effects[option->result.effects.first + i];
        if (effect->kind <= EFFECT_TAKE) {
            qs_set_bit(model, &action, model->bit_of_fact[effect->target],
                       effect->kind == EFFECT_GIVE);
        } else if (model->counters[effect->target].bit_count > 0) {
            add_count(model, &action, effect);
            const uint32_t words[] = {effect->kind, effect->target, (uint32_t)effect->amount,
                                      (uint32_t)((uint64_t)effect->amount >> 32)};
            for (size_t k = 0; k < COUNT_OF(words); k++) {
                CHECK_PUSH(model->checker, counted, words[k]);
            }
        }
    }
    qs_add_action(model, action, way, &counted);
}

static BDD holding(const Model *model, uint32_t item) {
    return bdd_ithvar((int)model->bit_of_fact[model->image->items[item].fact]);
}

static void add_options(Model *model, uint32_t place, Range options, BDD shown) {
    for (uint32_t index = options.first; index < options.first + options.count; index++) {
        const Option *option = &model->image->options[index];
        Stand *stand = &model->places.items[place];
        Way way = {{.kind = TURN_OPTION, .index = index},
                   qs_guard_bdd(model, &option->guard, stand->location)};
        hold(&way.guard, bdd_and(way.guard, shown));
        if (option->item != NONE) {
            hold(&way.guard, bdd_and(way.guard, holding(model, option->item)));
        }
        if (way.guard == bddfalse) {
            continue;
        }
        qs_add_content(model, place, CONTENT_OPTION, index, way.guard);
        hold(&stand->has_options, bdd_or(stand->has_options, way.guard));
        if (!qs_probe(model, place, way)) {
            add_plain_option(model, place, way);
        }
    }
}

// The uses of items that none of these options takes, but a trigger may.
static void add_other_uses(Model *model, uint32_t place, Range options, BDD shown) {
    const Image *image = model->image;
    Range listeners = qs_image_conditions(image, ON_APPLY, EVERYWHERE, NONE);
    for (uint32_t i = listeners.first; i < listeners.first + listeners.count; i++) {
        uint32_t item = image->conditions[i].subject;
        BDD guard = bdd_addref(bdd_and(shown, holding(model, item)));
        for (uint32_t k = options.first; k < options.first + options.count; k++) {
            if (image->options[k].item == item) {
                BDD is_taken = qs_guard_bdd(model, &image->options[k].guard,
                                            model->places.items[place].location);
                hold(&guard, bdd_apply(guard, is_taken, bddop_diff));
            }
        }
        qs_probe(model, place, (Way){{.kind = TURN_ITEM, .index = item}, guard});
    }
}

static int compare_versions(const void *left, const void *right) {
    const Version *a = *(const Version *const *)left;
    const Version *b = *(const Version *const *)right;
    return a->terms.count != b->terms.count ? ORDER_OF(b->terms.count, a->terms.count)
                                            : ORDER_OF(b, a);
}

// Goes through the versions from the best to the worst.
static void add_versions(Model *model, uint32_t place) {
    uint32_t location = model->places.items[place].location;
    Range range = model->image->locations[location].versions;
    const Version *first = model->image->versions + range.first;
    const Version **sorted = ARENA_ARRAY(&model->checker->arena, const Version *, range.count);
    BDD *shown = ARENA_ARRAY(&model->checker->arena, BDD, range.count);
    for (uint32_t i = 0; i < range.count; i++) {
        sorted[i] = first + i;
    }
    qs_sort((void *)sorted, range.count, sizeof *sorted, compare_versions);
    BDD left = bddtrue;   // where no version so far applies
    BDD equal = bddfalse; // where one with as many terms as this is shown
    BDD tied = bddfalse;
    for (uint32_t i = 0; i < range.count; i++) {
        BDD applies = qs_terms_bdd(model, sorted[i]->terms);
        hold(&equal,
             i > 0 && sorted[i - 1]->terms.count == sorted[i]->terms.count ? equal : bddfalse);
        hold(&tied, bdd_or(tied, bdd_addref(bdd_and(equal, applies))));
        hold(&shown[sorted[i] - first], bdd_and(left, applies));
        hold(&equal, bdd_or(equal, shown[sorted[i] - first]));
        hold(&left, bdd_apply(left, applies, bddop_diff));
    }
    add_claim(model, place, CLAIM_TIE, location, tied);
    add_claim(model, place, CLAIM_NO_VERSION, location, range.count > 0 ? left : bddfalse);
    for (uint32_t i = 0; i < range.count; i++) {
        hold(&shown[i], i == 0 ? bdd_or(shown[i], left) : shown[i]);
        qs_add_content(model, place, CONTENT_VERSION, range.first + i, shown[i]);
        for (size_t menu = 0; menu < COUNT_OF(first->menus); menu++) {
            add_options(model, place, first[i].menus[menu], shown[i]);
        }
        add_other_uses(model, place, first[i].menus[QS_MENU_USE], shown[i]);
    }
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

static void add_rule(Model *model, uint32_t index) {
    const Rule *rule = &model->image->rules[index];
    bool varies = reads_location(model->image, rule->guard.expression);
    BDD holds = bddfalse;
    model->doom_depends_on_place |= varies && rule->kind == RULE_DOOMED;
    for (uint32_t place = 0; place < model->places.count; place++) {
        Stand *stand = &model->places.items[place];
        holds = place == 0 || varies ? qs_guard_bdd(model, &rule->guard, stand->location) : holds;
        if (rule->kind == RULE_DOOMED) {
            hold(&stand->is_doomed, bdd_or(stand->is_doomed, holds));
        } else if (stand->choice == NONE && rule->kind == RULE_ALWAYS) {
            add_claim(model, place, CLAIM_RULE_BROKEN, index, bdd_not(holds));
        } else if (stand->choice == NONE) {
            qs_add_content(model, place, SEEN_RULE, index, holds);
        }
    }
}

static void add_place(Model *model, uint32_t place) {
    Stand stand = model->places.items[place];
    qs_add_content(model, place, CONTENT_LOCATION, stand.location, bddtrue);
    for (uint32_t i = 0; i < image_name_count(model->image, NAME_SIGNAL); i++) {
        qs_probe(model, place, (Way){{.kind = TURN_SIGNAL, .index = i}, bddtrue});
    }
    if (stand.choice == NONE) {
        add_versions(model, place);
        return;
    }
    add_options(model, place, model->image->choices[stand.choice].options, bddtrue);
    add_claim(model, place, CLAIM_NO_OPTIONS, stand.choice,
              bdd_not(model->places.items[place].has_options));
}

static void relate_count(Model *model, Action *action, Count count) {
    const Counter *counter = &model->counters[count.variable];
    BDD relation = bddfalse;
    BDD overflows = bddfalse;
    for (uint32_t i = 0; i < counter->values.count + counter->may_overflow; i++) {
        BDD pair = qs_position_bdd(counter, i, false);
        BDD next = qs_position_bdd(counter, count.next[i], true);
        hold(&overflows,
             count.next[i] == counter->values.count ? bdd_or(overflows, pair) : overflows);
        hold(&pair, bdd_and(pair, next));
        hold(&relation, bdd_or(relation, pair));
        bdd_delref(pair);
    }
    hold(&action->relation, bdd_and(action->relation, relation));
    qs_add_content(model, action->from, TARGET_OVERFLOW, 0, bdd_and(action->guard, overflows));
    for (int bit = (int)counter->first_bit;
         bit < (int)(counter->first_bit + 2 * counter->bit_count); bit += 2) {
        hold(&action->written, bdd_and(action->written, bdd_ithvar(bit)));
        hold(&action->next_bits, bdd_and(action->next_bits, bdd_ithvar(bit + 1)));
        bdd_setpair(action->to_next, bit, bit + 1);
        bdd_setpair(model->from_next, bit + 1, bit);
    }
}

static void finish_action(Model *model, uint32_t index) {
    Action *action = &model->actions.items[index];
    action->assignment = action->relation = action->written = action->next_bits = bddtrue;
    for (uint32_t i = 0; i < action->sets.count; i++) {
        int bit = (int)term_fact(action->sets.items[i]);
        BDD value = term_wants_held(action->sets.items[i]) ? bdd_ithvar(bit) : bdd_nithvar(bit);
        hold(&action->assignment, bdd_and(action->assignment, value));
        hold(&action->written, bdd_and(action->written, bdd_ithvar(bit)));
    }
    action->to_next = action->counts.count > 0 ? bdd_newpair() : NULL;
    for (uint32_t i = 0; i < action->counts.count; i++) {
        relate_count(model, action, action->counts.items[i]);
    }
    CHECK_PUSH(model->checker, model->places.items[action->from].actions, index);
    if (action->to != NONE) {
        CHECK_PUSH(model->checker, model->places.items[action->to].entries, index);
    }
}

static int compare_ranks(const void *left, const void *right) {
    const Action *a = left;
    const Action *b = right;
    return a->rank != b->rank ? ORDER_OF(a->rank, b->rank) : ORDER_OF(a->from, b->from);
}

void qs_build_model(Checker *checker, Model *model) {
    const Image *image = checker->image;
    *model = (Model){checker, image, qs_find_usage(checker), .play = qs_new_play(checker),
                     .blank = qs_new_play(checker)};
    const State *state = &model->play->state;
    qs_probe_start(model);
    qs_observe_holdings(checker, model->play);
    if (play_has_ended(model->play)) {
        qs_abandon(checker, "the game ends as it starts");
    }
    list_values(model);
    qs_order_bits(model);
    bdd_setvarnum((int)MAX(model->bit_count, 1));
    model->from_next = bdd_newpair();
    model->start = new_bits(&checker->arena, model->bit_count);
    model->marks = ARENA_ARRAY(&checker->arena, uint32_t, model->bit_count + 1);
    for (uint32_t fact = 0; fact < image->count.facts; fact++) {
        uint32_t bit = model->bit_of_fact[fact];
        if (bit != NONE) {
            bit_put(model->start, bit, bit_test(state->facts, fact));
            model->marks[bit] = image->facts[fact].kind == FACT_CHECKPOINT
                                    ? image->checkpoints[image->facts[fact].index].marks
                                    : 0;
        }
    }
    for (uint32_t i = 0; i < image->count.triggers; i++) {
        if (model->bit_of_trigger[i] != NONE) {
            bit_put(model->start, model->bit_of_trigger[i], bit_test(state->scripts.disabled, i));
        }
    }
    qs_place_for(model, state->story.location, state->story.previous, state->story.choice);
    for (uint32_t place = 0; place < model->places.count; place++) {
        add_place(model, place);
    }
    for (uint32_t i = 0; i < image->count.rules; i++) {
        add_rule(model, i);
    }
    for (uint32_t i = 0; i < model->actions.count; i++) {
        Action *action = &model->actions.items[i];
        Turn first = action->ways.items[0].turn;
        action->rank = first.kind == TURN_OPTION ? model->option_ranks[first.index] : 0;
    }
    LIST_SORT(model->actions, compare_ranks);
    for (uint32_t i = 0; i < model->actions.count; i++) {
        finish_action(model, i);
    }
}

void qs_apply_action(const Model *model, const Action *action, uint64_t *bits) {
    for (uint32_t i = 0; i < action->sets.count; i++) {
        bit_put(bits, term_fact(action->sets.items[i]), term_wants_held(action->sets.items[i]));
    }
    for (uint32_t i = 0; i < action->counts.count; i++) {
        const Counter *counter = &model->counters[action->counts.items[i].variable];
        uint32_t position = position_in(counter, bits);
        for (uint32_t k = 0; k < counter->bit_count; k++) {
            bit_put(bits, counter->first_bit + 2 * k,
                    action->counts.items[i].next[position] >> k & 1);
        }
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

uint64_t qs_marks_in(const Model *model, const uint64_t *bits) {
    uint64_t marks = 0;
    for (uint32_t bit = NONE;
         (bit = bit_next(bits, words_for(model->bit_count), bit + 1)) != NONE;) {
        marks += model->marks[bit];
    }
    return marks;
}

void qs_reach_target(Model *model, Target *target) {
    target->is_reached = true;
    if (!target->is_claim && target->kind >= TARGET_OVERFLOW) {
        qs_abandon(model->checker, target->kind == TARGET_BEYOND
                                       ? BEYOND_TABLES
                                       : "a variable takes too many values for tables");
    }
    if (!target->is_claim) {
        bit_set(model->checker->evidence.seen[target->kind], target->subject);
    }
}
