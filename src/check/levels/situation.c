// A situation is a state without what unhurried play leaves out: the random generator, the phase of
// timers, where exactly in a zone something stands, which of several identical objects is which,
// and whatever nothing can read any more.
#include "check/levels/levels.h"

#include "runtime/script/script.h"
#include "runtime/values.h"
#include "runtime/workshop/workshop.h"
#include "runtime/world/crossings.h"
#include "runtime/world/objects.h"
#include "runtime/world/players.h"

typedef struct Describer {
    LevelSpace *levels;
    Survey *survey;
    const Image *image;
    const qs_Play *play;
    const Future *future;
    IndexList *words; // where the next go
} Describer;

static void add_word(const Describer *describer, uint32_t word) {
    CHECK_PUSH(describer->survey->checker, *describer->words, word);
}

static void add_long(const Describer *describer, uint64_t value) {
    add_word(describer, (uint32_t)value);
    add_word(describer, (uint32_t)(value >> 32));
}

static uint32_t number_for(const Describer *describer, Slice description) {
    Table *descriptions = &describer->levels->descriptions;
    uint32_t *number = qs_table_slot(descriptions, &describer->survey->checker->arena, description);
    return *number = *number == NONE ? descriptions->count : *number;
}

// Each play numbers its own texts.
static void add_value(const Describer *describer, Number value) {
    const char *text = qs_public_value(describer->play, value).text;
    add_long(describer,
             (uint64_t)(text ? FIRST_TEXT_VALUE + number_for(describer, slice_of(text)) : value));
}

static uint32_t label_at(const World *world, const uint32_t *labels, TilePoint tile) {
    uint32_t cell = world_cell(world, tile);
    return cell == NONE ? NONE : labels[cell];
}

// A pickup in the open is like any other in that zone. One that divides zones isn't.
static uint32_t zone_around(const World *world, Zones zones, TilePoint tile) {
    uint32_t around = NONE;
    uint32_t sides = 0;
    for (int direction = UP; direction <= RIGHT; direction++) {
        uint32_t zone = label_at(world, zones.zone, tile_toward(tile, (Direction)direction));
        if (zone != NONE && around != NONE && zone != around) {
            return NONE;
        }
        around = zone == NONE ? around : zone;
        sides += zone != NONE;
    }
    return sides > 2 ? around : NONE;
}

static void add_position(const Describer *describer, const World *world, Zones zones,
                         uint32_t slot) {
    uint32_t parts = parts_in(describer->survey, world, slot);
    Point at = world_position(world, slot);
    TilePoint tile = tile_of(at);
    bool is_player = is_player_id(world->ids[slot]);
    uint32_t label = NONE;
    if (is_player) {
        label = label_at(world, zones.zone, tile);
    } else if (parts & PART_MET && !(parts & PART_LANDMARK)) {
        label = zone_around(world, zones, tile);
    } else if (!(parts & PART_LANDMARK)) {
        label = label_at(world, parts & PART_PLACED ? zones.zone : zones.region, tile);
    }
    add_word(describer, label);
    if (label == NONE) {
        add_word(describer, (uint32_t)tile.x);
        add_word(describer, (uint32_t)tile.y);
    }
    // An area may cover only part of a tile.
    const Area *areas = describer->image->areas + world->level->areas.first;
    for (uint32_t i = 0; (is_player || parts & PART_PLACED) && i < world->level->areas.count; i++) {
        if (bit_test(describer->survey->areas, areas[i].name) && area_holds(&areas[i], at)) {
            add_word(describer, areas[i].name);
        }
    }
    add_word(describer, NONE);
}

static void add_order(const Describer *describer, const World *world, uint32_t slot) {
    const Actor *actor = &world->actors[slot];
    bool is_player = is_player_id(world->ids[slot]);
    if (is_extra(parts_in(describer->survey, world, slot), is_player) &&
        actor->order != ORDER_FOLLOW) {
        add_word(describer, ORDER_NONE);
        return;
    }
    uint32_t target = world_find(world, actor->target);
    add_word(describer, actor->order);
    add_word(describer, target == NONE ? NONE : world->prototypes[target]);
    add_word(describer, target == NONE ? NONE : world->names[target]);
    add_word(describer, actor->quarry);
    if (actor->order == ORDER_MOVE || actor->order == ORDER_PATROL) {
        add_word(describer, world_cell(world, tile_of(actor->goal)));
        add_word(describer, world_cell(world, tile_of(actor->other_goal)));
    }
}

static void add_traits(const Describer *describer, const World *world, uint32_t slot) {
    const Image *image = describer->image;
    bool is_mortal =
        is_player_id(world->ids[slot]) || parts_in(describer->survey, world, slot) & PART_MORTAL;
    for (uint32_t field = FIELD_Y + 1; field < image->count.field_types; field++) {
        Number value = world_field(world, slot, field);
        if (value != ABSENT && bit_test(describer->survey->fields, field)) {
            add_word(describer, field);
            if (field >= BUILT_IN_FIELD_COUNT) {
                value = typical_value(&describer->survey->usage.fields[field], value);
            }
            add_value(describer, field == FIELD_HEALTH && !is_mortal ? value > 0 : value);
        }
    }
    add_word(describer, NONE);
    for (uint32_t group = 0; group < image->count.group_sets; group++) {
        if (world_in_set(world, slot, image->group_sets[group])) {
            add_word(describer, group);
        }
    }
    add_word(describer, NONE);
    add_word(describer, describer->survey->reads_assets ? world->assets[slot] : 0);
    const Holder *holder = qs_holder_of(describer->play, world->ids[slot]);
    const uint64_t *matters = is_player_id(world->ids[slot]) ? describer->survey->craft_items
                                                             : describer->survey->kept_items;
    for (uint32_t i = 0; holder && i < holder->things.count; i++) {
        if (bit_test(matters, holder->things.items[i].item)) {
            add_word(describer, holder->things.items[i].item);
        }
    }
    add_word(describer, NONE);
}

// The `once each` triggers that have started for this object, or for none.
static void add_spent_triggers(const Describer *describer, qs_ObjectId id) {
    const IndexMap *started_for = &describer->play->state.scripts.started_for;
    uint32_t first = describer->words->count;
    for (uint32_t i = 0; i < started_for->entries.count; i++) {
        uint64_t key = started_for->entries.items[i].key;
        uint32_t trigger = (uint32_t)(key >> 32);
        if ((qs_ObjectId)key == id && bit_test(describer->future->triggers, trigger) &&
            !bit_test(describer->survey->is_idle, trigger)) {
            add_word(describer, trigger);
        }
    }
    if (describer->words->count > first) {
        qs_sort(describer->words->items + first, describer->words->count - first, sizeof(uint32_t),
                qs_compare_indices);
    }
    add_word(describer, NONE);
}

static uint32_t describe_object(Describer describer, const World *world, Zones zones,
                                uint32_t slot) {
    const Worlds *worlds = &describer.play->state.worlds;
    uint32_t level = describer.image->locations[world->level->location].level;
    bool is_left_behind = is_player_id(world->ids[slot]) && level != worlds->current_level;
    describer.words = &describer.levels->object_words;
    describer.words->count = 0;
    add_word(&describer, world->prototypes[slot]);
    add_word(&describer, world->names[slot]);
    if (!is_left_behind || bit_test(describer.survey->keeps_place, level)) {
        add_position(&describer, world, zones, slot);
    }
    if (!is_left_behind) {
        add_traits(&describer, world, slot);
    }
    add_order(&describer, world, slot);
    add_spent_triggers(&describer, world->ids[slot]);
    return number_for(&describer, words_as_key(describer.words));
}

static uint32_t describe_reference(void *context, qs_ObjectId id) {
    const Describer *describer = context;
    const Worlds *worlds = &describer->play->state.worlds;
    for (uint32_t level = 0; !is_player_id(id) && level < describer->image->count.levels; level++) {
        const World *world = worlds->of_level[level];
        if (world_find(world, id) != NONE) {
            Zones zones = qs_zones_of(describer->survey, &describer->levels->zones, world);
            return 1 + describe_object(*describer, world, zones, world_find(world, id));
        }
    }
    return is_player_id(id);
}

static void add_passed_timers(const Describer *describer, uint32_t scope) {
    Range timers = qs_image_conditions(describer->image, ON_AFTER, scope, NONE);
    uint32_t passed = 0;
    for (uint32_t i = timers.first; i < timers.first + timers.count; i++) {
        const Condition *timer = &describer->image->conditions[i];
        passed += !bit_test(describer->survey->is_idle, timer->trigger) &&
                  timer->subject <= qs_scope_clock(describer->play, scope);
    }
    add_word(describer, passed);
}

static void add_objects(const Describer *describer, const World *world, Zones zones,
                        uint32_t ranked) {
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (!world_in_set(world, slot, SET_ALL)) {
            continue;
        }
        uint32_t parts = parts_in(describer->survey, world, slot);
        if ((parts & PART_RANKED) == ranked && (parts || is_player_id(world->ids[slot]) ||
                                                world_number(world, slot, FIELD_PUSHABLE) != 0)) {
            add_word(describer, describe_object(*describer, world, zones, slot));
        }
    }
}

static uint32_t describe_level(Describer describer, uint32_t level) {
    const World *world = describer.play->state.worlds.of_level[level];
    Zones zones = qs_zones_of(describer.survey, &describer.levels->zones, world);
    describer.words = &describer.levels->level_words;
    describer.words->count = 0;
    add_objects(&describer, world, zones, 0);
    LIST_SORT(*describer.words, qs_compare_indices);
    add_objects(&describer, world, zones, PART_RANKED);
    add_word(&describer, world->has_been_entered);
    add_passed_timers(&describer, level);
    return number_for(&describer, words_as_key(describer.words));
}

static Number price_of_the_rest(const Describer *describer) {
    Number price = 0;
    for (uint32_t i = 0; i < describer->image->count.upgrades; i++) {
        const Upgrade *upgrade = &describer->image->upgrades[i];
        price += has_fact(describer->play, upgrade->fact) ? 0 : MAX(upgrade->price, 0);
    }
    return price;
}

static void add_story(const Describer *describer) {
    const Image *image = describer->image;
    const State *state = &describer->play->state;
    const Usage *usage = &describer->survey->usage;
    add_word(describer, state->story.location);
    add_word(describer, state->story.choice);
    add_word(describer,
             bit_test(usage->goes_back, state->story.location) ? state->story.previous : NONE);
    add_long(describer, qs_marks_among(describer->survey->checker, state->facts));
    for (size_t i = 0; i < words_for(image->count.facts); i++) {
        add_long(describer, state->facts[i] & usage->facts[i] & describer->future->facts[i]);
    }
    for (uint32_t i = 0; i < image->count.variables; i++) {
        if (usage->variables[i].is_read) {
            Distinctions distinctions = usage->variables[i];
            distinctions.high += i == image->info.workshop.coins ? price_of_the_rest(describer) : 0;
            add_value(describer, bit_test(describer->future->variables, i)
                                     ? typical_value(&distinctions, state->values[i])
                                     : 0);
        }
    }
}

static void add_triggers(const Describer *describer) {
    const Image *image = describer->image;
    const Scripts *scripts = &describer->play->state.scripts;
    const uint64_t *is_idle = describer->survey->is_idle;
    for (size_t i = 0; i < words_for(image->count.triggers); i++) {
        add_long(describer, ~scripts->disabled[i] & describer->future->triggers[i] & ~is_idle[i]);
    }
    for (uint32_t i = 0; i < image->count.watchers; i++) {
        uint32_t trigger = image->watchers[i].trigger;
        if (bit_test(scripts->was_true, i) && bit_test(describer->future->triggers, trigger) &&
            !bit_test(is_idle, trigger)) {
            add_word(describer, i);
        }
    }
    add_word(describer, NONE);
    add_spent_triggers(describer, 0);
    qs_describe_runs(describer->play,
                     &(RunDescriber){&describer->survey->checker->arena, describer->words,
                                     describer->future->is_left_out, describe_reference,
                                     (void *)describer});
}

static void add_time(const Describer *describer) {
    const Survey *survey = describer->survey;
    uint64_t time = describer->play->state.time;
    uint32_t passed = 0;
    for (uint32_t i = 0; i < survey->moments.count; i++) {
        passed += survey->moments.items[i] <= time;
    }
    add_long(describer, survey->reads_exact_time ? time : passed);
    add_passed_timers(describer, EVERYWHERE);
}

// The day's values follow from its number, which is a variable. How a day stands is the bot's
// business, but for how many have been served.
static void add_shop(const Describer *describer) {
    const Shop *shop = &describer->play->state.shop;
    bool has_days = describer->image->info.workshop.has_days;
    add_word(describer, shop->day.level);
    add_word(describer, shop->day.level == NONE ? 0 : shop->day.served);
    for (uint32_t i = 0; !has_days && i < shop->customers.count; i++) {
        const Customer *customer = &shop->customers.items[i];
        add_word(describer, customer->item);
        add_word(describer, customer->offer);
    }
}

void qs_describe_situation(LevelSpace *levels, const qs_Play *play, bool is_doomed) {
    const Worlds *worlds = &play->state.worlds;
    Describer describer = {levels,
                           &levels->survey,
                           play->image,
                           play,
                           qs_future_of(&levels->survey, &levels->futures, play),
                           &levels->words};
    levels->words.count = 0;
    add_word(&describer, is_doomed);
    add_word(&describer, describer.future->number);
    add_story(&describer);
    add_triggers(&describer);
    add_time(&describer);
    bool has_levels_ahead = false;
    for (uint32_t level = 0; level < play->image->count.levels; level++) {
        bool is_ahead = bit_test(describer.future->levels, level);
        has_levels_ahead |= is_ahead;
        add_word(&describer,
                 is_ahead && worlds->of_level[level] ? describe_level(describer, level) : NONE);
    }
    // The player will bring their variables from the last level, even if they can't return to it.
    const World *last = worlds->last_level == NONE ? NULL : worlds->of_level[worlds->last_level];
    if (has_levels_ahead && world_find(last, FIRST_PLAYER_ID) != NONE) {
        add_traits(&describer, last, world_find(last, FIRST_PLAYER_ID));
        add_spent_triggers(&describer, FIRST_PLAYER_ID);
    }
    if (bit_test(describer.future->levels, play->image->count.levels)) {
        add_shop(&describer);
    }
}
