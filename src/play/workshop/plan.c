#include "play/workshop/plan.h"

#include "play/workshop/fuel.h"
#include "runtime/world/inspect.h"
#include "runtime/world/players.h"

enum { MOST_EFFORT = 400, CLAIMABLE = 64, MOST_SPARE_LOADS = 6 };

static const Image *image_of(const Plan *plan) {
    return plan->play->image;
}

static const Worktop *worktop_of(const Plan *plan, const Station *station) {
    return &image_of(plan)->worktops[station->type];
}

// What can't be made may lie somewhere all the same, since blocks can put it there.
static bool count_gifts_as_raw(Plan *plan) {
    const World *world = current_world(plan->play);
    bool has_gifts = false;
    for (uint32_t i = 0; i < plan->stations.count; i++) {
        const Holder *holder =
            qs_holder_of(plan->play, world_id(world, plan->stations.items[i].slot));
        for (uint32_t at = 0; holder && at < holder->things.count; at++) {
            if (plan->routes.item_costs[holder->things.items[at].item] == UNOBTAINABLE) {
                bit_set(plan->routes.is_raw, holder->things.items[at].item);
                has_gifts = true;
            }
        }
    }
    return has_gifts;
}

void qs_survey(Plan *plan) {
    const Image *image = image_of(plan);
    const World *world = current_world(plan->play);
    if (!plan->routes.is_raw) {
        qs_routes_init(&plan->routes, plan->arena, image);
    }
    memset(plan->routes.is_raw, 0, words_for(image->count.craft_items) * sizeof(uint64_t));
    memset(plan->routes.is_usable, 0, words_for(image->count.recipes) * sizeof(uint64_t));
    plan->stations.count = 0;
    plan->stockpile.loads_left = 0;
    for (uint32_t slot = NONE;
         (slot = next_worktop(plan->play, slot)) != NONE && !is_told_to_stop(plan->stopper);) {
        Station station = {.slot = slot, .type = worktop_type(image, world, slot)};
        if (!qs_can_run_errand(
                plan->play, 0,
                &(OrderDef){.order = ORDER_APPROACH, .target = world_id(world, slot)})) {
            continue;
        }
        const Worktop *worktop = worktop_of(plan, &station);
        ARENA_PUSH(plan->arena, plan->stations, station);
        if (worktop->role == ROLE_PILE) {
            bit_set(plan->routes.is_raw, worktop->gives);
        }
    }
    for (uint32_t at = 0;
         at < plan->stations.count && worktops_run(plan->play) && !is_told_to_stop(plan->stopper);
         at++) {
        const Station *station = &plan->stations.items[at];
        for (uint32_t i = 0;
             i < image->count.recipes && worktop_of(plan, station)->recipe_count > 0; i++) {
            if (image->recipes[i].worktop == station->type &&
                (qs_may_run(plan, station, i) ||
                 qs_find_stoking(plan, station, i, false).station != NONE)) {
                bit_set(plan->routes.is_usable, i);
            }
        }
    }
    qs_find_routes(&plan->routes, image);
    if (count_gifts_as_raw(plan)) {
        qs_find_routes(&plan->routes, image);
    }
}

void qs_begin_plan(Plan *plan) {
    for (uint32_t i = 0; i < plan->stations.count; i++) {
        Station *station = &plan->stations.items[i];
        const Holder *holder =
            qs_holder_of(plan->play, world_id(current_world(plan->play), station->slot));
        *station = (Station){station->slot, station->type, holder ? holder->things.items : NULL,
                             holder ? holder->things.count : 0, .wanted_at = NONE};
        station->recipe =
            qs_find_recipe(image_of(plan), station->type, station->things, station->count);
    }
    plan->step.kind = STEP_NONE;
    plan->is_waiting = plan->is_urgent = false;
    plan->effort_left = MOST_EFFORT;
}

static void propose(Plan *plan, StepKind kind, uint32_t from, uint32_t to) {
    if (plan->step.kind == STEP_NONE) {
        plan->step = (BotStep){kind, from, to};
    }
}

static void insist(Plan *plan, StepKind kind, uint32_t from) {
    if (!plan->is_urgent) {
        plan->step = (BotStep){kind, from, NONE};
        plan->is_urgent = true;
    }
}

static bool runs_by_itself(const Plan *plan, uint32_t recipe) {
    return recipe != NONE && !image_of(plan)->recipes[recipe].needs_work;
}

static Number distance_to(const Plan *plan, const Station *station) {
    const World *world = current_world(plan->play);
    return distance_between(world_position(world, world_find(world, FIRST_PLAYER_ID)),
                            world_position(world, station->slot));
}

uint32_t qs_nearest_station(const Plan *plan, Role role, uint32_t item) {
    const Station *stations = plan->stations.items;
    uint32_t best = NONE;
    for (uint32_t i = 0; i < plan->stations.count; i++) {
        const Worktop *worktop = worktop_of(plan, &stations[i]);
        bool fits = worktop->role == role &&
                    (item == NONE ||
                     (role == ROLE_PILE ? worktop->gives == item
                                        : qs_accepts(image_of(plan), stations[i].type, item)));
        best = fits && (best == NONE ||
                        distance_to(plan, &stations[i]) < distance_to(plan, &stations[best]))
                   ? i
                   : best;
    }
    return best;
}

// The recipe that would start by itself if the item were added, or NONE.
static uint32_t starts_with(const Plan *plan, const Station *station, uint32_t item) {
    Thing things[MAX_RECIPE_ITEMS + 1];
    if (station->count > MAX_RECIPE_ITEMS) {
        return NONE;
    }
    qs_copy_bytes(things, station->things, station->count * sizeof *things);
    things[station->count] = (Thing){item, NONE};
    uint32_t recipe = qs_find_recipe(image_of(plan), station->type, things, station->count + 1);
    return runs_by_itself(plan, recipe) ? recipe : NONE;
}

// Whether its outputs, if they are left lying, start another recipe.
static bool overcooks(const Plan *plan, const Recipe *recipe) {
    Thing things[MAX_RECIPE_ITEMS];
    for (uint32_t i = 0; i < recipe->outputs.count; i++) {
        things[i] = (Thing){craft_list(image_of(plan), recipe->outputs)[i], NONE};
    }
    return recipe->outputs.count > 0 &&
           runs_by_itself(plan, qs_find_recipe(image_of(plan), recipe->worktop, things,
                                               recipe->outputs.count));
}

static bool has_room_for(const Plan *plan, const Station *station, uint32_t item) {
    const Worktop *worktop = worktop_of(plan, station);
    return keeps_things(worktop) && station->count < worktop->spots &&
           qs_accepts(image_of(plan), station->type, item);
}

static bool is_claimed(const Station *station, uint32_t thing) {
    return thing >= CLAIMABLE || station->claimed >> thing & 1;
}

uint32_t qs_find_room(const Plan *plan, Thing thing, uint32_t from) {
    const Station *source = from == NONE ? NULL : &plan->stations.items[from];
    bool is_wanted = !source || is_claimed(source, source->count - 1);
    const Station *user = source && source->wanted_at != NONE && source->wanted_at != from
                              ? &plan->stations.items[source->wanted_at]
                              : NULL;
    if (user && !user->is_locked && has_room_for(plan, user, thing.item) &&
        starts_with(plan, user, thing.item) == NONE) {
        return source->wanted_at;
    }
    uint32_t disposal = qs_nearest_station(plan, ROLE_PILE, thing.item);
    disposal = disposal == NONE ? qs_nearest_station(plan, ROLE_BIN, thing.item) : disposal;
    uint32_t best = NONE;
    Number least = INT64_MAX;
    for (uint32_t i = 0; i < plan->stations.count; i++) {
        const Station *station = &plan->stations.items[i];
        // What is in the way of other work counts as that many tiles further off.
        Number hindrance = 1000 * (worktop_of(plan, station)->recipe_count > 0) +
                           2000 * (station->count > 0) + 4000 * station->is_locked +
                           8000 * (starts_with(plan, station, thing.item) != NONE);
        Number cost = distance_to(plan, station) + hindrance * TILE;
        if (i != from && has_room_for(plan, station, thing.item) && cost < least) {
            least = cost;
            best = i;
        }
    }
    return disposal != NONE && (best == NONE || !is_wanted) ? disposal : best;
}

// Claims such a thing where one lies, on top if possible. Gives the station, or NONE.
static uint32_t claim_lying(Plan *plan, uint32_t item, Range parts, bool *is_on_top) {
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < plan->stations.count; i++) {
            Station *station = &plan->stations.items[i];
            for (uint32_t at = station->count;
                 at-- > 0 && (pass == 1 || at + 1 == station->count);) {
                if (station->things[at].item == item && !is_claimed(station, at) &&
                    qs_has_parts(image_of(plan), station->things[at], parts)) {
                    station->claimed |= (uint64_t)1 << at;
                    *is_on_top = at + 1 == station->count;
                    return i;
                }
            }
        }
    }
    return NONE;
}

// How many of the station's first things are inputs of the recipe, and free for it. What waits here
// for a missing input is free for making that input, or it would be carried off and back for ever.
static uint32_t loaded_count(const Plan *plan, const Station *station, const Recipe *recipe) {
    uint32_t count = 0;
    for (; count < MIN(station->count, CLAIMABLE) &&
           !((station->claimed & ~station->loaded) >> count & 1);
         count++) {
        uint32_t same = 0;
        for (uint32_t i = 0; i <= count; i++) {
            same += station->things[i].item == station->things[count].item;
        }
        if (same > qs_count_in(image_of(plan), recipe->inputs, station->things[count].item)) {
            break;
        }
    }
    return count;
}

static uint32_t choose_station(const Plan *plan, uint32_t recipe) {
    const Recipe *wanted = &image_of(plan)->recipes[recipe];
    uint32_t best = NONE;
    Number most = INT64_MIN;
    for (uint32_t i = 0; i < plan->stations.count; i++) {
        const Station *station = &plan->stations.items[i];
        if (station->type != wanted->worktop || station->is_locked) {
            continue;
        }
        Number loaded = loaded_count(plan, station, wanted);
        Number score =
            8 * loaded - 2 * (station->count - loaded) + qs_may_run(plan, station, recipe);
        best = score > most ? i : best;
        most = MAX(most, score);
    }
    return best;
}

static void make(Plan *plan, uint32_t recipe);

// Gives the station that it can be taken from at once. Or NONE, after planning for that.
static uint32_t obtain(Plan *plan, uint32_t item, Range parts, uint32_t for_station) {
    bool is_on_top = false;
    uint32_t source = claim_lying(plan, item, parts, &is_on_top);
    if (source != NONE && is_on_top) {
        plan->stations.items[source].wanted_at = for_station;
        if (for_station != NONE && runs_by_itself(plan, plan->stations.items[source].recipe)) {
            insist(plan, STEP_CLEAR, source);
        }
        return source;
    }
    uint32_t pile = parts.count == 0 ? qs_nearest_station(plan, ROLE_PILE, item) : NONE;
    uint32_t recipe = qs_route_with_parts(&plan->routes, image_of(plan), item, parts);
    if (pile == NONE && source != NONE) {
        propose(plan, STEP_CLEAR, source, NONE);
    } else if (pile == NONE && recipe != NONE) {
        make(plan, recipe);
    }
    return pile;
}

void qs_plan_delivery(Plan *plan, uint32_t item, Range parts, uint32_t to) {
    uint32_t source = obtain(plan, item, parts, NONE);
    if (source != NONE) {
        propose(plan, STEP_CARRY, source, to);
    }
}

static bool is_stocking_up(const Plan *plan, uint32_t recipe) {
    return plan->stockpile.loads_left > 0 && plan->stockpile.recipe == recipe;
}

static void count_load(Plan *plan, const Station *station, uint32_t recipe, Stoking stoking) {
    const Holder *holder =
        qs_holder_of(plan->play, world_id(current_world(plan->play), station->slot));
    int stalls = plan->stockpile.stalls;
    if (is_stocking_up(plan, recipe)) {
        plan->stockpile.loads_left--;
    } else if (holder && holder->ticks_done > 0) {
        plan->stockpile = (Stockpile){recipe, stoking, MIN(stalls + 1, MOST_SPARE_LOADS), stalls};
    }
}

static void refuel(Plan *plan, uint32_t index, uint32_t recipe) {
    Station *station = &plan->stations.items[index];
    Stoking stoking = is_stocking_up(plan, recipe) ? plan->stockpile.stoking
                                                   : qs_find_stoking(plan, station, recipe, true);
    uint32_t source = stoking.item == NONE ? NONE : obtain(plan, stoking.item, (Range){0}, NONE);
    const Station *fed = source == NONE ? NULL : &plan->stations.items[stoking.station];
    if (stoking.recipe != NONE) {
        make(plan, stoking.recipe);
    } else if (fed && !fed->is_locked && plan->step.kind == STEP_NONE) {
        if (keeps_things(worktop_of(plan, fed)) && !has_room_for(plan, fed, stoking.item)) {
            propose(plan, STEP_CLEAR, stoking.station, NONE);
        } else {
            propose(plan, STEP_CARRY, source, stoking.station);
            count_load(plan, station, recipe, stoking);
        }
    }
    plan->is_waiting = true;
    station->is_locked = true;
}

// The recipe's inputs that aren't among the station's first things, slowest to make first.
static uint32_t list_missing(const Plan *plan, const Station *station, uint32_t loaded,
                             const Recipe *recipe, uint32_t *missing) {
    const uint32_t *inputs = craft_list(image_of(plan), recipe->inputs);
    uint32_t count = 0;
    for (uint32_t i = 0, repeats = 0; i < recipe->inputs.count; i++) {
        repeats = i > 0 && inputs[i] == inputs[i - 1] ? repeats + 1 : 0;
        uint32_t present = 0;
        for (uint32_t at = 0; at < loaded; at++) {
            present += station->things[at].item == inputs[i];
        }
        uint32_t at = count;
        for (; repeats >= present && at > 0 &&
               plan->routes.item_costs[missing[at - 1]] < plan->routes.item_costs[inputs[i]];
             at--) {
            missing[at] = missing[at - 1];
        }
        if (repeats >= present) {
            missing[at] = inputs[i];
            count++;
        }
    }
    return count;
}

// A station is loaded only once every input is ready, since making one may need the station itself.
static void load(Plan *plan, uint32_t index, uint32_t recipe, uint32_t loaded) {
    Station *station = &plan->stations.items[index];
    uint32_t missing[MAX_RECIPE_ITEMS];
    uint32_t count = list_missing(plan, station, loaded, &image_of(plan)->recipes[recipe], missing);
    uint32_t next = NONE;
    bool next_misfires = false; // putting it down starts a smaller recipe
    bool are_all_ready = true;
    for (uint32_t i = 0; i < count; i++) {
        if (plan->routes.leads[recipe] != NONE &&
            !has_room_for(plan,
                          &(Station){.type = station->type,
                                     .count = image_of(plan)->recipes[recipe].inputs.count - 1},
                          missing[i])) {
            station->claimed = 0;
            make(plan, plan->routes.leads[recipe]);
            return;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t source = obtain(plan, missing[i], (Range){0}, index);
        are_all_ready &= source != NONE;
        if (source != NONE && (next == NONE || next_misfires)) {
            next = source;
            next_misfires = starts_with(plan, station, missing[i]) != NONE;
        }
    }
    if (!are_all_ready || station->is_locked) {
        return;
    }
    station->is_locked = true;
    propose(plan, loaded < station->count ? STEP_CLEAR : STEP_CARRY,
            loaded < station->count ? index : next, index);
}

static void make(Plan *plan, uint32_t recipe) {
    const Recipe *wanted = &image_of(plan)->recipes[recipe];
    uint32_t index = plan->effort_left-- > 0 ? choose_station(plan, recipe) : NONE;
    if (index == NONE) {
        return;
    }
    Station *station = &plan->stations.items[index];
    uint32_t loaded = loaded_count(plan, station, wanted);
    uint64_t inputs = loaded >= CLAIMABLE ? UINT64_MAX : ((uint64_t)1 << loaded) - 1;
    station->claimed |= inputs;
    station->loaded |= inputs;
    if (!qs_may_run(plan, station, recipe) || is_stocking_up(plan, recipe)) {
        refuel(plan, index, recipe);
    } else if (station->recipe != recipe || loaded < station->count) {
        load(plan, index, recipe, loaded);
    } else {
        station->is_locked = true;
        plan->is_waiting |= !wanted->needs_work;
        if (wanted->needs_work) {
            propose(plan, STEP_WORK, index, NONE);
        } else if (overcooks(plan, wanted)) {
            insist(plan, STEP_WORK, index);
        }
    }
    station->loaded &= ~inputs;
}
