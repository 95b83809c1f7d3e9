#include "play/workshop/fuel.h"

#include "runtime/step.h"
#include "runtime/story/story.h"
#include "runtime/world/filter.h"
#include "runtime/world/inspect.h"
#include "runtime/world/players.h"

enum { MOST_LOADS = 10 };

static const Stoking no_stoking = {NONE, NONE, NONE};

static Cast cast_at(const qs_Play *play, const Station *station) {
    return (Cast){world_id(current_world(play), station->slot), FIRST_PLAYER_ID, 0};
}

static bool is_met(qs_Play *play, uint32_t recipe, Cast cast) {
    qs_refill_allowance(play);
    return guard_holds(play, &play->image->recipes[recipe].hook.guard, &cast);
}

bool qs_may_run(const Plan *plan, const Station *station, uint32_t recipe) {
    return is_met(plan->play, recipe, cast_at(plan->play, station));
}

// Fuel can help only a requirement that reads an object's variable, or a game's other than `day`.
static bool fuel_may_help(const Plan *plan, const Recipe *recipe) {
    const Image *image = plan->play->image;
    uint32_t first = recipe->hook.guard.expression;
    bool may_help = false;
    for (uint32_t at = first; first != NONE && at < qs_expression_end(image->instructions, first);
         at++) {
        const Instruction *reading = &image->instructions[at];
        uint32_t slot = qs_second_operand((Operation)reading->operation) == OPERAND_SLOT
                            ? MIN(reading->a, reading->b)
                            : reading->a;
        may_help |= qs_first_operand((Operation)reading->operation) == OPERAND_FILTER ||
                    (qs_first_operand((Operation)reading->operation) == OPERAND_SLOT &&
                     slot < image->count.variables && slot != image->info.workshop.day);
    }
    return may_help && terms_hold(plan->play, recipe->hook.guard.terms);
}

// Counting through the `on put` conditions that apply here. NULL after the last.
static const Condition *nth_on_put(const Plan *plan, uint32_t n) {
    const Image *image = plan->play->image;
    Range everywhere = qs_image_conditions(image, ON_PUT, EVERYWHERE, NONE);
    Range here = qs_image_conditions(image, ON_PUT, current_level(plan->play), NONE);
    if (n < everywhere.count) {
        return &image->conditions[everywhere.first + n];
    }
    n -= everywhere.count;
    return n < here.count ? &image->conditions[here.first + n] : NULL;
}

static bool can_set_off(const Plan *plan, const Condition *on_put, const Station *station) {
    const Worktop *worktop = &plan->play->image->worktops[station->type];
    Cast cast = cast_at(plan->play, station);
    return worktop->role != ROLE_SELL &&
           (worktop->role == ROLE_PILE
                ? worktop->gives == on_put->subject
                : qs_accepts(plan->play->image, station->type, on_put->subject)) &&
           qs_filter_may_match(&(Search){plan->play, &plan->play->program, &cast}, on_put->self,
                               station->slot);
}

static uint32_t find_burnt(const Plan *plan, const Station *station, bool must_be_obtainable) {
    const Image *image = plan->play->image;
    uint32_t best = NONE;
    const Condition *on_put;
    for (uint32_t n = 0; (on_put = nth_on_put(plan, n)); n++) {
        Range code = image->triggers[on_put->trigger].code;
        bool uses_it_up = false;
        for (uint32_t at = code.first; at < code.first + code.count; at++) {
            uses_it_up |= image->instructions[at].operation == OP_TAKE ||
                          image->instructions[at].operation == OP_RUN;
        }
        bool is_better = !must_be_obtainable ||
                         plan->routes.item_costs[on_put->subject] <
                             (best == NONE ? UNOBTAINABLE : plan->routes.item_costs[best]);
        best =
            uses_it_up && is_better && can_set_off(plan, on_put, station) ? on_put->subject : best;
    }
    return best;
}

uint32_t qs_burnt_at(const Plan *plan, const Station *station) {
    return find_burnt(plan, station, true);
}

static void act_out(qs_Play *trial, Stoking stoking, const Station *station, Cast cast) {
    const Image *image = trial->image;
    if (stoking.recipe == NONE) {
        if (keeps_things(&image->worktops[station->type])) {
            qs_add_thing(trial, current_world(trial), station->slot, (Thing){stoking.item, NONE});
        }
        announce(trial, ON_PUT, stoking.item, cast.self, cast.other);
        return;
    }
    const Recipe *recipe = &image->recipes[stoking.recipe];
    for (uint32_t i = 0; i < recipe->outputs.count; i++) {
        announce(trial, ON_CRAFT, craft_list(image, recipe->outputs)[i], cast.self, cast.other);
    }
    qs_run_hook(trial, &recipe->hook, cast.self, cast.other);
}

// Tries it on a copy of the play, so that the triggers themselves say what it does.
static bool helps(Plan *plan, Stoking stoking, const Station *station, uint32_t recipe) {
    qs_Play *play = plan->play;
    plan->trial = plan->trial ? plan->trial : qs_play_create(play->game, plan->arena->parent);
    qs_Play *trial = plan->trial;
    if (!trial || is_told_to_stop(plan->stopper) || qs_play_copy(trial, play) != QS_OK) {
        return false;
    }
    const Station *stoked = &plan->stations.items[stoking.station];
    Cast cast = cast_at(play, stoked);
    for (int load = 0;
         load < MOST_LOADS && world_find(current_world(trial), cast.self) == stoked->slot &&
         qs_step_begin(trial) == QS_OK;
         load++) {
        act_out(trial, stoking, stoked, cast);
        if (qs_step_end(trial) != QS_OK || current_level(trial) != current_level(play) ||
            play_has_ended(trial)) {
            return false;
        }
        if (is_met(trial, recipe, cast_at(play, station))) {
            return true;
        }
    }
    return false;
}

static bool wakes_a_trigger(const Plan *plan, const Recipe *recipe) {
    const Image *image = plan->play->image;
    bool wakes = recipe->hook.trigger != NONE;
    for (uint32_t i = 0; i < recipe->outputs.count; i++) {
        uint32_t item = craft_list(image, recipe->outputs)[i];
        wakes |= qs_image_conditions(image, ON_CRAFT, EVERYWHERE, item).count > 0 ||
                 qs_image_conditions(image, ON_CRAFT, current_level(plan->play), item).count > 0;
    }
    return wakes;
}

Stoking qs_find_stoking(Plan *plan, const Station *station, uint32_t recipe,
                        bool must_be_obtainable) {
    const Image *image = plan->play->image;
    if (!fuel_may_help(plan, &image->recipes[recipe]) || is_told_to_stop(plan->stopper)) {
        return no_stoking;
    }
    Stoking best = no_stoking;
    Number least = UNOBTAINABLE;
    for (uint32_t at = 0; at < plan->stations.count; at++) {
        const Station *other = &plan->stations.items[at];
        const Condition *on_put;
        for (uint32_t n = 0; (on_put = nth_on_put(plan, n)); n++) {
            Number cost = must_be_obtainable ? plan->routes.item_costs[on_put->subject] : 0;
            Stoking stoking = {at, on_put->subject, NONE};
            if (cost < least && can_set_off(plan, on_put, other) &&
                helps(plan, stoking, station, recipe)) {
                least = cost;
                best = stoking;
            }
        }
    }
    for (uint32_t i = 0; i < image->count.recipes && best.item == NONE; i++) {
        Number cost = must_be_obtainable ? plan->routes.recipe_costs[i] : 0;
        for (uint32_t at = 0; at < plan->stations.count && cost < least; at++) {
            const Station *other = &plan->stations.items[at];
            Stoking stoking = {at, NONE, i};
            if (other->type == image->recipes[i].worktop &&
                wakes_a_trigger(plan, &image->recipes[i]) && qs_may_run(plan, other, i) &&
                helps(plan, stoking, station, recipe)) {
                least = cost;
                best = stoking;
            }
        }
    }
    // A trigger that waits before it has its effect shows nothing in a trial.
    uint32_t burnt = best.station == NONE ? find_burnt(plan, station, must_be_obtainable) : NONE;
    return burnt == NONE ? best
                         : (Stoking){(uint32_t)(station - plan->stations.items), burnt, NONE};
}
