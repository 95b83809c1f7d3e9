// Rules as rows of a table. Each is played in the same small shop, with keys and a script of its
// own.
#pragma once

#include "support/games.h"

typedef struct ShopCase {
    const char *rule;
    const char *more; // top-level keys to add
    const char *script;
    const char *commands;
    const char *log; // see play_lines
} ShopCase;

// The player starts below the Counter, with the Woodpile and the Bin on either side of it.
static const char shop_game[] =
    "{`Include`: [`more.json`], `Scripts`: [`main.blox`], `Starting Position`: `Shop`,"
    " `Variables`: {`n`: 0, `since`: 0},"
    " `Item Dictionary`: {`Heirloom`: `Sharp.`},"
    " `End Game Dictionary`: {`WIN Done`: `Won.`, `Fired`: `Lost.`},"
    " `Location Dictionary`: {`Inn`: {`Description`: `Warm.`, `Move`: {`Work`: `~~~Shop`},"
    "   `Interact`: {`Sleep`: `~~Rested~`}, `Inventory`: {`Heirloom`: `~~~WIN Done`}}},"
    " `Craft Items`: [{`Id`: 0, `Name`: `Log`}, {`Id`: 1, `Name`: `Plank`}, `Ore`, `Ingot`, `Slag`,"
    "   `Coal`, `Sword`, `Gem`],"
    " `Worktops`: [{`Id`: 0, `Name`: `Counter`, `Spots`: 1}, {`Name`: `Bench`},"
    "   {`Name`: `Furnace`, `Accepts`: [`Ore`, `Coal`], `Spots`: 2, `Variables`: {`fuel`: 0}},"
    "   `Mine`, {`Name`: `Table`, `Spots`: 3},"
    "   {`Name`: `Woodpile`, `Gives`: 0}, {`Name`: `Orepile`, `Gives`: `Ore`},"
    "   {`Name`: `Coalpile`, `Gives`: `Coal`}, {`Name`: `Bin`, `Role`: `bin`},"
    "   {`Name`: `Desk`, `Role`: `order`}, {`Name`: `Till`, `Role`: `sell`}],"
    " `Recipes`: ["
    "   {`interactionType`: 1, `worktopType`: 0, `craftingTime`: 1, `inputs`: [0], `outputs`: [1, "
    "1]},"
    "   {`interactionType`: 0, `worktopType`: `Furnace`, `craftingTime`: 2, `inputs`: [`Ore`],"
    "    `outputs`: [`Slag`, `Ingot`]},"
    "   {`interactionType`: 1, `worktopType`: `Bench`, `craftingTime`: 0.51,"
    "    `inputs`: [`Log`, `Ore`], `outputs`: [`Sword`]},"
    "   {`interactionType`: 1, `worktopType`: `Bench`, `craftingTime`: 0,"
    "    `inputs`: [`Ore`, `Coal`, `Ore`], `outputs`: [`Sword`]},"
    "   {`interactionType`: 1, `worktopType`: `Mine`, `craftingTime`: 0.5, `outputs`: [`Gem`]}],"
    " `Levels`: {"
    "   `Shop`: {`Map`: [`.......`, `.......`, `.......`, `.......`, `.......`, `.......`],"
    "     `Areas`: {`Entrance`: [6, 5, 1, 1], `Queue`: [1, 4, 3, 1]},"
    "     `Objects`: [{`Class`: `Player`, `At`: [1, 1]}, {`Class`: `Woodpile`, `At`: [0, 0]},"
    "       {`Class`: `Counter`, `At`: [1, 0]}, {`Class`: `Bin`, `At`: [2, 0]},"
    "       {`Class`: `Orepile`, `At`: [3, 0]}, {`Class`: `Furnace`, `At`: [4, 0]},"
    "       {`Class`: `Coalpile`, `At`: [5, 0]}, {`Class`: `Mine`, `At`: [6, 0]},"
    "       {`Class`: `Desk`, `At`: [1, 3]}, {`Class`: `Till`, `At`: [2, 3]},"
    "       {`Class`: `Bench`, `At`: [3, 3]}, {`Class`: `Table`, `At`: [4, 3]}]},"
    "   `Yard`: {`Map`: [`...`], `Objects`: [{`Class`: `Table`, `At`: [2, 0]}]}}}";

static inline qs_Build *build_shop(const char *more, const char *script) {
    Buffer keys = {.allocator = &(qs_Allocator){0}};
    qs_append_format(&keys, "{%s}", more ? more : "");
    qs_Build *build = BUILD_FILES("game.json", shop_game, "more.json", qs_buffer_text(&keys),
                                  "main.blox", script ? script : "");
    qs_buffer_release(&keys);
    return build;
}

static inline void play_in_shop(void **state) {
    const ShopCase *rule = *state;
    TestGame *game = start_build(build_shop(rule->more, rule->script));
    assert_plays(game, rule->commands, rule->log);
    end_game(game);
}

#define RUN_SHOP_CASES(rules)                                                                      \
    int main(void) {                                                                               \
        struct CMUnitTest tests[COUNT_OF(rules)];                                                  \
        for (size_t i = 0; i < COUNT_OF(rules); i++) {                                             \
            tests[i] = (struct CMUnitTest){(rules)[i].rule, play_in_shop,                          \
                                           .initial_state = (void *)&(rules)[i]};                  \
        }                                                                                          \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

// Blocks for a stopwatch that counts ticks.
#define START " [set since to time] "
#define SAY_TICKS " [say `{round((time - since) * 60)}`] "

#define FETCH(pile, to) "take " pile "; put " to "; "
#define LOG_ORDERS "`Orders`: [{`Item`: `Log`, `Price`: 2}], "
#define SELL_LOG "work Desk; " FETCH("Woodpile", "Till")
