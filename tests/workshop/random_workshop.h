// Seeded workshops in which every order can be made, given room to put things down. Item n is
// called In, and is made only from earlier ones, apart from recipes that melt things down again.
#pragma once

#include "support/games.h"

#include "base/random.h"

enum { MOST_DRAFTED = 16, MOST_INPUTS = 3 };

typedef struct DraftedRecipe {
    uint32_t worktop;
    bool needs_work;
    uint32_t input_count, inputs[MOST_INPUTS];
    uint32_t output_count, outputs[MOST_INPUTS];
} DraftedRecipe;

typedef struct Draft {
    // Set these.
    Random random;
    uint32_t tables; // of 2 spots each
    bool has_bin;
    const char *days;

    uint32_t raw_count, item_count, worktop_count, recipe_count;
    DraftedRecipe recipes[MOST_DRAFTED];
    bool burns_fuel; // at W0
    Buffer json;
    Buffer objects;
    uint32_t object_count;
} Draft;

static inline uint32_t below(Draft *draft, uint32_t bound) {
    return (uint32_t)random_below(&draft->random, bound);
}

static inline bool inputs_lie_within(const DraftedRecipe *small, const DraftedRecipe *large) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < large->input_count && found < small->input_count; i++) {
        found += large->inputs[i] == small->inputs[found];
    }
    return small->worktop == large->worktop && found == small->input_count;
}

// Twins, or one shadows the other.
static inline bool clashes(const Draft *draft, const DraftedRecipe *recipe) {
    for (const DraftedRecipe *old = draft->recipes; old < draft->recipes + draft->recipe_count;
         old++) {
        bool is_part = inputs_lie_within(recipe, old);
        bool is_whole = inputs_lie_within(old, recipe);
        if ((is_part && (is_whole || !recipe->needs_work)) || (is_whole && !old->needs_work)) {
            return true;
        }
    }
    return false;
}

// False if it found no recipe that fits among the others.
static inline bool draft_recipe(Draft *draft, uint32_t item, uint32_t inputs_below) {
    for (int attempt = 0; attempt < 50; attempt++) {
        DraftedRecipe recipe = {below(draft, draft->worktop_count), below(draft, 3) > 0,
                                1 + below(draft, 2) + (below(draft, 5) == 0),
                                .output_count = 1 + (below(draft, 3) == 0)};
        for (uint32_t i = 0; i < recipe.input_count; i++) {
            recipe.inputs[i] = below(draft, inputs_below);
        }
        qs_sort(recipe.inputs, recipe.input_count, sizeof(uint32_t), qs_compare_indices);
        recipe.outputs[0] = recipe.outputs[1] = item;
        // A by-product: the item after the last is of no use.
        if (recipe.output_count > 1 && below(draft, 2)) {
            recipe.outputs[below(draft, 2)] =
                below(draft, 2) ? draft->item_count : below(draft, item);
        }
        if (!clashes(draft, &recipe)) {
            draft->recipes[draft->recipe_count++] = recipe;
            return true;
        }
    }
    return false;
}

static inline void place(Draft *draft, const char *name, uint32_t number, uint32_t copies) {
    for (; copies > 0; copies--, draft->object_count++) {
        qs_append_format(&draft->objects, ", {`Class`: `%s%u`, `At`: [%u, %u]}", name, number,
                         draft->object_count / 2, draft->object_count % 2 * 3);
    }
}

static inline void write_numbers(Draft *draft, const char *key, const uint32_t *items,
                                 uint32_t count) {
    qs_append_format(&draft->json, ", `%s`: [", key);
    for (uint32_t i = 0; i < count; i++) {
        qs_append_format(&draft->json, "%s%u", i ? ", " : "", items[i]);
    }
    qs_append_text(&draft->json, "]");
}

static inline void write_worktops(Draft *draft) {
    qs_append_text(&draft->json,
                   "`Worktops`: [{`Name`: `Desk0`, `Role`: `order`, `Accepts`: []},"
                   " {`Name`: `Till0`, `Role`: `sell`}, {`Name`: `Bin0`, `Role`: `bin`},"
                   " {`Name`: `Table0`, `Spots`: 2}, {`Name`: `Heap0`, `Gives`: `Coal`}");
    place(draft, "Desk", 0, 1);
    place(draft, "Till", 0, 1);
    place(draft, "Bin", 0, draft->has_bin);
    place(draft, "Table", 0, draft->tables);
    place(draft, "Heap", 0, draft->burns_fuel);
    for (uint32_t item = 0; item < draft->raw_count; item++) {
        qs_append_format(&draft->json, ", {`Name`: `Source%u`, ", item);
        if (below(draft, 4) > 0) {
            qs_append_format(&draft->json, "`Gives`: %u}", item);
        } else {
            qs_append_text(&draft->json, "`Accepts`: []}");
            draft->recipes[draft->recipe_count++] =
                (DraftedRecipe){NONE, below(draft, 3) > 0, .output_count = 1, .outputs = {item}};
        }
        place(draft, "Source", item, 1);
    }
    for (uint32_t worktop = 0; worktop < draft->worktop_count; worktop++) {
        qs_append_format(&draft->json, ", {`Name`: `W%u`, `Variables`: {`fuel`: 0}}", worktop);
        place(draft, "W", worktop, 1 + (below(draft, 4) == 0));
    }
    qs_append_text(&draft->json, "],\n");
}

static inline void write_recipes(Draft *draft) {
    qs_append_text(&draft->json, "`Recipes`: [");
    for (uint32_t i = 0; i < draft->recipe_count; i++) {
        const DraftedRecipe *recipe = &draft->recipes[i];
        bool is_mine = recipe->worktop == NONE;
        qs_append_format(
            &draft->json, "%s{`worktopType`: `%s%u`, `interactionType`: %d, `craftingTime`: %u%s",
            i ? ",\n" : "", is_mine ? "Source" : "W",
            is_mine ? recipe->outputs[0] : recipe->worktop, recipe->needs_work, 1 + below(draft, 3),
            draft->burns_fuel && recipe->worktop == 0
                ? ", `Requires`: `Self.fuel > 0`, `Run`: `Burn`"
                : "");
        write_numbers(draft, "inputs", recipe->inputs, recipe->input_count);
        write_numbers(draft, "outputs", recipe->outputs, recipe->output_count);
        qs_append_text(&draft->json, "}");
    }
    qs_append_text(&draft->json, "],\n");
}

// The game's file is left in draft->json.
static inline qs_Build *build_random_workshop(Arena *arena, Draft *draft) {
    draft->json.allocator = draft->objects.allocator = &arena->allocator;
    draft->raw_count = 1 + below(draft, 3);
    draft->item_count = draft->raw_count + 2 + below(draft, 5);
    draft->worktop_count = 2 + below(draft, 3);
    draft->burns_fuel = below(draft, 4) == 0;
    uint32_t made = draft->raw_count;
    while (made < draft->item_count && draft_recipe(draft, made, made)) {
        made++;
    }
    DraftedRecipe last = draft->recipes[draft->recipe_count - 1];
    for (uint32_t extra = below(draft, 3); extra > 0; extra--) {
        draft_recipe(draft, 1 + below(draft, made - 1), made);
    }
    qs_append_text(&draft->json, "{`Craft Items`: [`Coal`");
    for (uint32_t item = 0; item <= draft->item_count; item++) {
        qs_append_format(&draft->json, ", {`Id`: %u, `Name`: `I%u`}", item, item);
    }
    qs_append_text(&draft->json, "],\n");
    write_worktops(draft);
    write_recipes(draft);
    qs_append_format(&draft->json, "`Orders`: [{`Item`: %u, `Price`: 1}, {`Item`: %u, `Price`: 2",
                     below(draft, made), made - 1);
    write_numbers(draft, "Parts", last.inputs, below(draft, last.input_count + 1));
    qs_append_format(
        &draft->json,
        "}],\n`Days`: {%s},\n`Levels`: {`Shop`: {`Script`: `main.blox`, `Map`: [`............`,"
        " `............`, `............`, `............`],"
        " `Objects`: [{`Class`: `Player`, `At`: [0, 1]}%s]}}}",
        draft->days, qs_buffer_text(&draft->objects));
    static const char script[] =
        "[on put Coal on W0] [take Coal from Self] [add 2 to fuel of Self]\n"
        "[name Burn] [add -1 to fuel of Self]\n"
        "[on signal gift] [put I0 on W0,first(1)]\n"
        "[on craft I1] [on craft I2] [say `by {Other.x}`]";
    return BUILD_FILES("game.json", qs_buffer_text(&draft->json), "main.blox", script);
}
