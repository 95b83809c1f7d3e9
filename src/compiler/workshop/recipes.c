// Recipes, orders and upgrades.
#include "compiler/workshop/workshop.h"

#include "compiler/scripts/scripts.h"

// Each of the three has these two keys first.
enum { REQUIRES, RUN, FIRST_OWN_KEY };

static Hook read_hook(Builder *builder, const Json *const *found) {
    Span requires = trimmed(qs_as_text(&builder->project, found[REQUIRES]));
    Span run = trimmed(qs_as_text(&builder->project, found[RUN]));
    Guard guard = qs_compile_guard(builder, requires);
    return (Hook){guard, qs_add_string(builder, requires.text),
                  run.text.length > 0 ? qs_resolve_trigger(builder, run) : NONE};
}

Fine qs_read_fine(Builder *builder, const Json *json, Fine otherwise) {
    Fine value = otherwise;
    if (qs_as_number(&builder->project, json, INT64_MIN) != INT64_MIN) {
        qs_parse_decimal(qs_trim(slice_of(json->text)), 9, &value);
    }
    if (value < 0) {
        qs_report(&builder->project, CODE_BAD_VALUE, json->place, "'%s' can't be negative",
                  json->key);
    }
    return MAX(value, 0);
}

static bool has_key(Builder *builder, const Json *json, const Json *found, const char *noun,
                    const char *key) {
    if (!found && json->kind == JSON_DICTIONARY) {
        qs_report(&builder->project, CODE_MISSING_KEY, json->place, "%s needs '%s'", noun, key);
    }
    return found != NULL;
}

static bool read_interaction(Builder *builder, const Json *json) {
    Span word = trimmed(qs_as_text(&builder->project, json));
    Number number = -1;
    parse_number(word.text, &number);
    bool needs_work = number == QS_ONE || qs_is_word(word.text, "interact");
    if (json && !needs_work && number != 0 && !qs_is_word(word.text, "place")) {
        REPORT(builder, CODE_BAD_VALUE, word,
               "'interactionType' is 0 or \"place\", or else 1 or \"interact\"; not '%.*s'",
               SLICE_ARGS(word.text));
    }
    return needs_work;
}

static bool are_twins(const Builder *builder, const Recipe *a, const Recipe *b) {
    const uint32_t *items = builder->craft_lists.items;
    return a->worktop == b->worktop && a->inputs.count == b->inputs.count &&
           (a->inputs.count == 0 || memcmp(items + a->inputs.first, items + b->inputs.first,
                                           a->inputs.count * sizeof *items) == 0);
}

static void index_recipe(Builder *builder, const Recipe *recipe, Place place) {
    uint64_t key = worktop_key(recipe->worktop);
    for (uint32_t i = 0; i < recipe->inputs.count; i++) {
        uint32_t item = builder->craft_lists.items[recipe->inputs.first + i];
        if (item == NONE) {
            return;
        }
        key += input_key(item);
    }
    uint32_t *index = builder->recipe_index.items;
    uint32_t mask = builder->recipe_index.count - 1;
    uint32_t at = (uint32_t)key & mask;
    for (; index[at] != NONE; at = (at + 1) & mask) {
        const Recipe *earlier =
            &builder->recipes.items[builder->craft_lists.items[index[at] + LABEL_RECIPE]];
        if (are_twins(builder, earlier, recipe)) {
            qs_report(
                &builder->project, CODE_DEFINED_TWICE, place,
                "this recipe has the same worktop and inputs as the one at %s",
                qs_place_text(&builder->project, builder->site_places.items[earlier->site - 1]));
            return;
        }
    }
    index[at] = recipe->inputs.first - LABEL_SIZE;
    uint32_t *label = builder->craft_lists.items + index[at];
    label[LABEL_RECIPE] = builder->recipes.count;
    label[LABEL_WORKTOP] = recipe->worktop;
    label[LABEL_INPUT_COUNT] = recipe->inputs.count;
}

static void compile_recipe(Builder *builder, const Json *json) {
    enum { INTERACTION = FIRST_OWN_KEY, WORKTOP, TIME, INPUTS, OUTPUTS };
    static const char *const keys[] = {"Requires",    "Run",          "interactionType",
                                       "worktopType", "craftingTime", "inputs",
                                       "outputs",     "itemAvaliable"};
    Project *project = &builder->project;
    const Json *found[COUNT_OF(keys)];
    READ_FIELDS(project, qs_as_dictionary(project, json), keys, found);
    Recipe recipe = {.seconds = fine_to_number(qs_read_fine(builder, found[TIME], 0)),
                     .needs_work = read_interaction(builder, found[INTERACTION]),
                     .site = qs_add_site(builder, json->place)};
    recipe.hook = read_hook(builder, found);
    for (int i = 0; i < LABEL_SIZE; i++) {
        ADD(builder, craft_lists, NONE);
    }
    recipe.inputs = qs_read_craft_items(builder, found[INPUTS], true);
    recipe.outputs = qs_read_craft_items(builder, found[OUTPUTS], false);
    recipe.worktop = has_key(builder, json, found[WORKTOP], "a recipe", keys[WORKTOP])
                         ? qs_resolve_worktop(builder, qs_as_text(project, found[WORKTOP]))
                         : NONE;
    has_key(builder, json, found[OUTPUTS], "a recipe", keys[OUTPUTS]);
    const Json *time = qs_field(json, keys[TIME]);
    if (time && time->kind == JSON_NULL) {
        qs_report(project, CODE_WRONG_TYPE, time->place,
                  "'%s' should be a number of seconds, not null", keys[TIME]);
    }
    if (recipe.seconds > (Number)MAX_CRAFT_SECONDS * QS_ONE ||
        MAX(recipe.inputs.count, recipe.outputs.count) > MAX_RECIPE_ITEMS) {
        qs_report(project, CODE_LIMIT, json->place,
                  "a recipe has a limit of 100,000 seconds, 100 inputs and 100 outputs");
    } else if (recipe.worktop != NONE) {
        Worktop *worktop = &builder->worktops.items[recipe.worktop];
        worktop->spots = MAX(worktop->spots, recipe.inputs.count);
        worktop->recipe_count++;
        builder->info.workshop.has_generators |= recipe.inputs.count == 0 && !recipe.needs_work;
        index_recipe(builder, &recipe, json->place);
        ADD(builder, recipes, recipe);
        ARENA_PUSH(builder->arena, builder->workshop_draft->worktop_places, found[WORKTOP]->place);
    }
}

static void compile_offer(Builder *builder, const Json *json) {
    enum { ITEM = FIRST_OWN_KEY, PARTS, PRICE, FROM_DAY };
    static const char *const keys[] = {"Requires", "Run", "Item", "Parts", "Price", "From Day"};
    Project *project = &builder->project;
    const Json *found[COUNT_OF(keys)];
    READ_FIELDS(project, qs_as_dictionary(project, json), keys, found);
    Offer offer = {.price = fine_to_number(qs_read_fine(builder, found[PRICE], 0)),
                   .from_day = (uint32_t)qs_as_whole(project, found[FROM_DAY], 0, INT32_MAX, 1),
                   .site = qs_add_site(builder, json->place)};
    offer.from_day = MAX(offer.from_day, 1);
    offer.hook = read_hook(builder, found);
    offer.parts = qs_read_craft_items(builder, found[PARTS], true);
    offer.item = has_key(builder, json, found[ITEM], "an order", keys[ITEM])
                     ? qs_resolve_craft_item(builder, qs_as_text(project, found[ITEM]))
                     : NONE;
    ADD(builder, offers, offer);
}

static void compile_upgrade(Builder *builder, const Json *json) {
    enum { NAME = FIRST_OWN_KEY, WORKTOP, SPEED, PRICE, DESCRIPTION };
    static const char *const keys[] = {"Requires", "Run",   "Name",       "Worktop",
                                       "Speed",    "Price", "Description"};
    Project *project = &builder->project;
    const Json *found[COUNT_OF(keys)];
    READ_FIELDS(project, qs_as_dictionary(project, json), keys, found);
    Upgrade upgrade = {.price = fine_to_number(qs_read_fine(builder, found[PRICE], 0)),
                       .fact = builder->facts.count,
                       .site = qs_add_site(builder, json->place)};
    ADD(builder, facts, (Fact){FACT_BOUGHT, builder->upgrades.count});
    upgrade.speed = qs_read_fine(builder, found[SPEED], FINE_ONE);
    upgrade.hook = read_hook(builder, found);
    upgrade.description = qs_compile_prose(builder, qs_as_text(project, found[DESCRIPTION]));
    upgrade.worktop =
        found[WORKTOP] ? qs_resolve_worktop(builder, qs_as_text(project, found[WORKTOP])) : NONE;
    if (upgrade.speed == 0) {
        qs_report(project, CODE_BAD_VALUE, found[SPEED]->place, "a 'Speed' must be above 0");
    }
    if (has_key(builder, json, found[NAME], "an upgrade", keys[NAME]) &&
        qs_define(builder, NAME_UPGRADE, qs_as_text(project, found[NAME])) != NONE) {
        ADD(builder, upgrades, upgrade);
    }
}

static void compile_each(Builder *builder, const JsonList *entries,
                         void compile(Builder *, const Json *)) {
    for (uint32_t i = 0; i < entries->count; i++) {
        compile(builder, entries->items[i]);
    }
}

void qs_compile_workshop(Builder *builder, const GameFiles *files) {
    if (!builder->info.workshop.exists) {
        return;
    }
    size_t capacity = 4;
    while (capacity < 3 * (size_t)files->of[KEY_RECIPES].count) {
        capacity *= 2;
    }
    RESERVE(builder, recipe_index, capacity);
    memset(builder->recipe_index.items, 0xFF, capacity * sizeof(uint32_t));
    compile_each(builder, &files->of[KEY_RECIPES], compile_recipe);
    qs_compile_worktops(builder, files);
    if (builder->project.error_count == 0) {
        qs_warn_of_unusable_recipes(builder);
    }
    compile_each(builder, &files->of[KEY_ORDERS], compile_offer);
    compile_each(builder, &files->of[KEY_UPGRADES], compile_upgrade);
    qs_compile_days(builder, files);
}
