// Warns of recipes whose inputs can never lie on their worktop.
//
// A thing comes to lie there in three ways: a player puts it, a [put] block does, or a recipe of
// that worktop leaves it. Only players heed `Spots` and `Accepts`, and a worktop that keeps nothing
// can have only what follows from a recipe with no inputs. So a recipe is blamed only when none of
// the three could serve, and a warning is never wrong.
#include "compiler/workshop/workshop.h"

#include "compiler/scripts/scripts.h"

typedef struct Leavings {
    Table outputs; // has the pair of a worktop and each item that it makes
    bool *is_mine; // by worktop: whether it has a recipe with no inputs
} Leavings;

static Leavings find_leavings(Builder *builder) {
    Leavings leavings = {.is_mine = ARENA_ARRAY(builder->arena, bool, builder->worktops.count)};
    for (uint32_t r = 0; r < builder->recipes.count; r++) {
        const Recipe *recipe = &builder->recipes.items[r];
        leavings.is_mine[recipe->worktop] |= recipe->inputs.count == 0;
        for (uint32_t i = 0; i < recipe->outputs.count; i++) {
            uint32_t pair[] = {recipe->worktop,
                               builder->craft_lists.items[recipe->outputs.first + i]};
            *qs_table_slot(&leavings.outputs, builder->arena, KEY_OF(pair)) = r;
        }
    }
    return leavings;
}

static bool accepts(const Builder *builder, const Worktop *worktop, uint32_t item) {
    for (uint32_t i = 0; i < worktop->accepts.count; i++) {
        if (builder->craft_lists.items[worktop->accepts.first + i] == item) {
            return true;
        }
    }
    return worktop->accepts.first == NONE;
}

// Goes on from "the Anvil". NULL if the inputs may get there.
static const char *fault_of(Builder *builder, const Leavings *leavings, const Recipe *recipe) {
    const Worktop *worktop = &builder->worktops.items[recipe->worktop];
    if (!keeps_things(worktop) && !leavings->is_mine[recipe->worktop]) {
        return worktop->role == ROLE_BIN    ? "is a bin, which destroys what is put on it"
               : worktop->role == ROLE_PILE ? "is a pile, which only gives its own item"
                                            : "is a sell counter, which sells what is put on it";
    }
    if (builder->scripts_draft->has_put_block) {
        return NULL;
    }
    bool may_all_be_left = true;
    for (uint32_t i = 0; i < recipe->inputs.count; i++) {
        uint32_t item = builder->craft_lists.items[recipe->inputs.first + i];
        uint32_t pair[] = {recipe->worktop, item};
        bool may_be_left = qs_table_get(&leavings->outputs, KEY_OF(pair)) != NONE;
        if (!may_be_left && !accepts(builder, worktop, item)) {
            return qs_format(builder->arena, "doesn't accept %s",
                             qs_spelling(builder, NAME_CRAFT_ITEM, item));
        }
        may_all_be_left &= may_be_left;
    }
    // A player adds nothing once the spots are full, so more than fit must all be outputs.
    return recipe->inputs.count > worktop->spots && !may_all_be_left
               ? qs_format(builder->arena, "has only %u spot%s for its %u inputs", worktop->spots,
                           worktop->spots == 1 ? "" : "s", recipe->inputs.count)
               : NULL;
}

static bool is_suspect(const Builder *builder, const Recipe *recipe) {
    const Worktop *worktop = &builder->worktops.items[recipe->worktop];
    return recipe->inputs.count > 0 && (!keeps_things(worktop) || worktop->accepts.first != NONE ||
                                        recipe->inputs.count > worktop->spots);
}

void qs_warn_of_unusable_recipes(Builder *builder) {
    Leavings leavings = {0};
    for (uint32_t r = 0; r < builder->recipes.count; r++) {
        const Recipe *recipe = &builder->recipes.items[r];
        if (!is_suspect(builder, recipe)) {
            continue;
        }
        leavings = leavings.is_mine ? leavings : find_leavings(builder);
        const char *fault = fault_of(builder, &leavings, recipe);
        if (fault) {
            qs_report(&builder->project, CODE_UNUSABLE_RECIPE,
                      builder->workshop_draft->worktop_places.items[r],
                      "this recipe can never be made: the %s %s",
                      qs_spelling(builder, NAME_CLASS,
                                  builder->worktops.items[recipe->worktop].class_index),
                      fault);
        }
    }
}
