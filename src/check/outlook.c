#include "check/outlook.h"

#include "runtime/script/script.h"

void qs_allow(Outlook *outlook, uint64_t *bits, uint32_t index) {
    if (index != NONE && !bit_test(bits, index)) {
        bit_set(bits, index);
        outlook->has_grown = true;
    }
}

// A bound that moves for anything but one sure value goes as far as it can, so that this ends.
void qs_allow_values(Outlook *outlook, uint32_t index, Interval values) {
    const Variable *variable = &outlook->image->variables[index];
    Interval *known = &outlook->values[index];
    Number low = number_clamp(values.low, variable->min, variable->max);
    Number high = number_clamp(values.high, variable->min, variable->max);
    outlook->has_grown |= low < known->low || high > known->high;
    if (low < known->low) {
        known->low = values.low == values.high ? low : variable->min;
    }
    if (high > known->high) {
        known->high = values.low == values.high ? high : variable->max;
    }
}

void qs_allow_result(Outlook *outlook, const Result *result) {
    const Image *image = outlook->image;
    for (uint32_t i = 0; i < result->effects.count; i++) {
        const Effect *effect = &image->effects[result->effects.first + i];
        if (effect->kind == EFFECT_GIVE || effect->kind == EFFECT_TAKE) {
            qs_allow(outlook, outlook->terms, term_of(effect->target, effect->kind == EFFECT_GIVE));
            bit_set(outlook->written, effect->target);
            qs_allow(outlook, outlook->gained, effect->kind == EFFECT_GIVE ? effect->target : NONE);
        } else {
            Interval base =
                effect->kind == EFFECT_ADD ? outlook->values[effect->target] : (Interval){0};
            qs_allow_values(outlook, effect->target,
                            (Interval){base.low + effect->amount, base.high + effect->amount});
        }
    }
    Destination to = result->destination;
    if (to.kind == GO_LOCATION) {
        qs_allow(outlook, outlook->locations, to.index);
    } else if (to.kind == GO_ENDING) {
        qs_allow(outlook, outlook->endings, to.index);
    } else if (to.kind == GO_CHOICE) {
        qs_allow(outlook, outlook->choices, to.index);
    } else if (to.kind == GO_PREVIOUS) {
        qs_allow(outlook, outlook->locations, outlook->previous);
    }
}

// With `are_sure`, whether they can't fail; otherwise whether they may hold.
static bool judge_terms(const Outlook *outlook, Range terms, bool are_sure) {
    for (uint32_t i = 0; i < terms.count; i++) {
        if (bit_test(outlook->terms, outlook->image->terms[terms.first + i] ^ are_sure) ==
            are_sure) {
            return false;
        }
    }
    return true;
}

bool qs_may_hold(Outlook *outlook, const Guard *guard) {
    return judge_terms(outlook, guard->terms, false) &&
           (guard->expression == NONE || qs_may_be_true(outlook, guard->expression));
}

static void allow_options(Outlook *outlook, Range options) {
    const Image *image = outlook->image;
    for (uint32_t i = options.first; i < options.first + options.count; i++) {
        const Option *option = &image->options[i];
        bit_set(outlook->tested, i);
        if ((option->item == NONE ||
             bit_test(outlook->terms, term_of(image->items[option->item].fact, true))) &&
            qs_may_hold(outlook, &option->guard)) {
            qs_allow(outlook, outlook->terms,
                     option->picked_fact == NONE ? NONE : term_of(option->picked_fact, true));
            qs_allow(outlook, outlook->called, option->trigger);
            qs_allow_result(outlook, &option->result);
        }
    }
}

// A version is out of the question once a better one is sure to apply.
static void allow_versions(Outlook *outlook, Range range) {
    const Version *versions = outlook->image->versions + range.first;
    const Version *sure = NULL;
    for (const Version *version = versions; version < versions + range.count; version++) {
        if ((!sure || version->terms.count >= sure->terms.count) &&
            judge_terms(outlook, version->terms, true)) {
            sure = version;
        }
    }
    for (const Version *version = versions; version < versions + range.count; version++) {
        bool is_beaten = sure && version->terms.count + (version >= sure) <= sure->terms.count;
        if ((!sure && version == versions) ||
            (!is_beaten && judge_terms(outlook, version->terms, false))) {
            for (size_t menu = 0; menu < COUNT_OF(version->menus); menu++) {
                allow_options(outlook, version->menus[menu]);
            }
        }
    }
}

static bool may_fire(const Outlook *outlook, const Condition *condition) {
    const Image *image = outlook->image;
    switch (condition->kind) {
    case ON_START:
        return condition->scope == EVERYWHERE ? outlook->is_fresh_game
                                              : bit_test(outlook->fresh_levels, condition->scope);
    case ON_VISIT:
        return bit_test(outlook->locations, condition->subject);
    case ON_GAIN:
        return bit_test(outlook->gained, image->items[condition->subject].fact);
    case ON_APPLY:
        return bit_test(outlook->terms, term_of(image->items[condition->subject].fact, true));
    case ON_CHANGE:
        return outlook->values[condition->subject].low < outlook->values[condition->subject].high;
    default:
        return !is_about_objects(condition) || qs_objects_may_cause(outlook, condition);
    }
}

static bool may_be_woken(Outlook *outlook, uint32_t index) {
    const Image *image = outlook->image;
    const Trigger *trigger = &image->triggers[index];
    if (!bit_test(outlook->enabled, index) ||
        (trigger->scope != EVERYWHERE &&
         !bit_test(outlook->locations, image->levels[trigger->scope].location))) {
        return false;
    }
    const IndexList *conditions = &outlook->matcher->conditions[index];
    for (uint32_t i = 0; i < conditions->count; i++) {
        if (may_fire(outlook, &image->conditions[conditions->items[i]])) {
            return true;
        }
    }
    for (uint32_t i = 0; i < trigger->watchers.count; i++) {
        const Watcher *watcher = &image->watchers[trigger->watchers.first + i];
        if (!watcher->is_wait && qs_may_be_true(outlook, watcher->expression)) {
            return true;
        }
    }
    return false;
}

static void allow_trigger(Outlook *outlook, uint32_t index) {
    const Trigger *trigger = &outlook->image->triggers[index];
    bool may_start = !outlook->approaches[trigger->code.first].is_reached &&
                     (bit_test(outlook->called, index) || may_be_woken(outlook, index));
    for (uint32_t i = 0; may_start && i < trigger->requirements.count; i++) {
        may_start = qs_may_be_true(
            outlook, outlook->image->requirements[trigger->requirements.first + i].expression);
    }
    if (may_start) {
        qs_allow_address(outlook, trigger->code.first);
    }
    qs_follow_code(outlook, trigger->code);
}

static void allow_hook(Outlook *outlook, const Hook *hook) {
    qs_allow(outlook, outlook->called, qs_may_hold(outlook, &hook->guard) ? hook->trigger : NONE);
}

static void allow_workshop(Outlook *outlook) {
    const Image *image = outlook->image;
    const WorkshopInfo *info = &image->info.workshop;
    for (uint32_t i = 0; i < image->count.upgrades; i++) {
        qs_allow(outlook, outlook->terms, term_of(image->upgrades[i].fact, true));
        allow_hook(outlook, &image->upgrades[i].hook);
    }
    for (uint32_t i = 0; i < image->count.recipes; i++) {
        allow_hook(outlook, &image->recipes[i].hook);
    }
    for (uint32_t i = 0; i < image->count.offers; i++) {
        qs_allow(outlook, outlook->called, image->offers[i].hook.trigger);
    }
    if (info->coins != NONE) {
        qs_allow_values(outlook, info->coins, (Interval){-NUMBER_MAX, NUMBER_MAX});
    }
    qs_allow_class(outlook, info->customer_class);
    qs_allow_result(outlook, &info->lost);
    if (info->has_days && (outlook->is_shop_open || qs_may_hold(outlook, &info->may_open))) {
        qs_allow_values(outlook, info->day, (Interval){outlook->values[info->day].low, NUMBER_MAX});
        if (info->last_day != 0) {
            qs_allow_result(outlook, &info->won);
        }
    }
}

// A level's runs are frozen until the player returns.
static void allow_waiting_runs(Outlook *outlook) {
    const Image *image = outlook->image;
    const Scripts *scripts = &outlook->play->state.scripts;
    for (uint32_t i = scripts->oldest_run; i != NONE; i = scripts->runs.items[i].newer) {
        const Run *run = &scripts->runs.items[i];
        uint32_t scope = image->triggers[run->trigger].scope;
        if (scope == EVERYWHERE || run->wait == WAIT_TALK ||
            bit_test(outlook->locations, image->levels[scope].location)) {
            qs_allow_address(outlook, run->address - (run->wait == WAIT_UNTIL));
        }
    }
}

static void grow(Outlook *outlook) {
    const Image *image = outlook->image;
    allow_waiting_runs(outlook);
    for (uint32_t i = 0; i < image->count.locations; i++) {
        if (bit_test(outlook->locations, i)) {
            allow_versions(outlook, image->locations[i].versions);
        }
    }
    for (uint32_t i = 0; i < image->count.choices; i++) {
        if (bit_test(outlook->choices, i)) {
            allow_options(outlook, image->choices[i].options);
        }
    }
    for (uint32_t i = 0; i < image->count.triggers; i++) {
        allow_trigger(outlook, i);
    }
    if (image->info.workshop.exists) {
        allow_workshop(outlook);
    }
}

static void start_with_scripts(Outlook *outlook, const qs_Play *play) {
    const Scripts *scripts = &play->state.scripts;
    for (uint32_t i = 0; i < outlook->image->count.triggers; i++) {
        bit_put(outlook->enabled, i, is_enabled(play, i));
    }

    for (uint32_t i = 0; i < scripts->talks.count; i++) {
        qs_allow(outlook, outlook->choices, scripts->talks.items[i].choice);
    }
}

static void start_with_story(Outlook *outlook, const State *state) {
    const Image *image = outlook->image;
    for (uint32_t fact = 0; fact < image->count.facts; fact++) {
        bit_set(outlook->terms, term_of(fact, bit_test(state->facts, fact)));
    }
    for (uint32_t i = 0; i < image->count.variables; i++) {
        outlook->values[i] = (Interval){state->values[i], state->values[i]};
    }
    qs_allow(outlook, outlook->locations, state->story.location);
    qs_allow(outlook, outlook->choices, state->story.choice);
    qs_allow(outlook, outlook->endings, state->story.ending);
    if (outlook->is_fresh_game) {
        outlook->previous = image->info.story.first_previous;
        if (image->info.story.start.destination.kind != GO_LOCATION) {
            qs_allow(outlook, outlook->locations, image->info.story.first_location);
        }
        qs_allow_result(outlook, &image->info.story.start);
    }
}

static void look_ahead(Checker *checker, Outlook *outlook, const Matcher *matcher,
                       const qs_Play *play, bool takes_any_objects) {
    const Image *image = checker->image;
    const State *state = &play->state;
    Arena *arena = &outlook->arena;
    *outlook = (Outlook){.matcher = matcher,
                         .image = image,
                         .play = play,
                         .previous = state->story.previous,
                         .is_fresh_game = state->story.location == NONE,
                         .is_shop_open = state->shop.day.level != NONE};
    qs_open_arena(checker, arena);
    outlook->terms = new_bits(arena, 2 * (size_t)image->count.facts);
    outlook->gained = new_bits(arena, image->count.facts);
    outlook->written = new_bits(arena, image->count.facts);
    outlook->tested = new_bits(arena, image->count.options);
    outlook->values = ARENA_ARRAY(arena, Interval, image->count.variables);
    outlook->locations = new_bits(arena, image->count.locations);
    outlook->endings = new_bits(arena, image->count.endings);
    outlook->choices = new_bits(arena, image->count.choices);
    outlook->enabled = new_bits(arena, image->count.triggers);
    outlook->called = new_bits(arena, image->count.triggers);
    outlook->fresh_levels = new_bits(arena, image->count.levels);
    outlook->spawned = new_bits(arena, image->count.classes);
    outlook->approaches = ARENA_ARRAY(arena, Approach, image->count.instructions + 1);
    start_with_story(outlook, state);
    start_with_scripts(outlook, play);
    qs_allow_objects(outlook, takes_any_objects);
    do {
        outlook->has_grown = false;
        grow(outlook);
    } while (outlook->has_grown);
}

void qs_look_ahead(Checker *checker, Outlook *outlook, const Matcher *matcher,
                   const qs_Play *play) {
    look_ahead(checker, outlook, matcher, play, false);
}

void qs_look_ahead_with_any_objects(Checker *checker, Outlook *outlook, const Matcher *matcher,
                                    const qs_Play *play) {
    look_ahead(checker, outlook, matcher, play, true);
}

void qs_release_outlook(Outlook *outlook) {
    qs_arena_release(&outlook->arena);
}

bool qs_may_win(const Outlook *outlook) {
    for (uint32_t i = 0; i < outlook->image->count.endings; i++) {
        if (outlook->image->endings[i].wins && bit_test(outlook->endings, i)) {
            return true;
        }
    }
    return false;
}
