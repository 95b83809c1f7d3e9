// Mistakes in a workshop's data, each reported at its place.
#include "compiler/faults.h"

#define SHOP(keys)                                                                                 \
    "{`Craft Items`: [{`Id`: 0, `Name`: `Log`}, {`Id`: 1, `Name`: `Plank`}],\n"                    \
    " `Worktops`: [{`Id`: 0, `Name`: `Counter`}],\n" keys "}"
#define WITH_RECIPE(keys) SHOP("`Recipes`: [{`worktopType`: 0, `outputs`: [1]}], " keys)
#define IN_LEVEL(keys) "{" keys ", `Levels`: {`Shop`: {`Map`: [`.`]}}}"
#define RECIPE(keys) SHOP("`Recipes`: [{`worktopType`: 0, " keys "}]")

TEST(bad_recipes) {
    assert_fault("unknown-name", "id 7", RECIPE("`inputs`: [0, ^7], `outputs`: [1]"));
    assert_fault("unknown-name", "Plank", RECIPE("`outputs`: [`^Plonk`]"));
    assert_fault("unknown-name", "id 3", SHOP("`Recipes`: [{`worktopType`: ^3, `outputs`: [1]}]"));
    assert_fault("bad-value", "negative", RECIPE("`craftingTime`: ^-0.5, `outputs`: [1]"));
    assert_fault("bad-value", "place", RECIPE("`interactionType`: ^2, `outputs`: [1]"));
    assert_fault("wrong-type", "number", RECIPE("`craftingTime`: ^`soon`, `outputs`: [1]"));
    assert_fault("wrong-type", "null", RECIPE("`craftingTime`: ^null, `outputs`: [1]"));
    assert_fault("missing-key", "outputs", SHOP("`Recipes`: [^{`worktopType`: 0}]"));
    assert_fault("missing-key", "worktopType", SHOP("`Recipes`: [^{`outputs`: [1]}]"));
    assert_fault("defined-twice", "game.json:3",
                 SHOP("`Recipes`: [{`worktopType`: 0, `inputs`: [0, 1], `outputs`: [1]},\n"
                      "^{`worktopType`: `counter`, `inputs`: [`Plank`, 0], `outputs`: [0]}]"));
    assert_fault("unknown-name", "Burn", RECIPE("`outputs`: [1], `Run`: `^Burn`"));
    assert_fault("limit", "100,000",
                 SHOP("`Recipes`: [{`worktopType`: 0, `outputs`: [1], `craftingTime`: ^1e6}]"));
}

TEST(a_bare_recipe_file_is_checked_too) {
    assert_fault("bad-value", "negative",
                 "{`recipes`: [{`worktopType`: 4, `craftingTime`: ^-1, `outputs`: [9]}]}");
    assert_fault("defined-twice", "same worktop and inputs",
                 "{`recipes`: [{`worktopType`: 4, `inputs`: [2], `outputs`: [9]},"
                 " ^{`worktopType`: 4, `inputs`: [2], `outputs`: [8]}]}");
}

TEST(bad_items_and_worktops) {
    assert_fault("defined-twice", "id 0",
                 IN_LEVEL("`Craft Items`: [{`Id`: 0}, {`Id`: ^0, `Name`: `B`}]"));
    assert_fault("defined-twice", "Log", IN_LEVEL("`Craft Items`: [`Log`, `^log`]"));
    assert_fault("defined-twice", "Bin", IN_LEVEL("`Worktops`: [`Bin`, {`Name`: `^Bin`}]"));
    assert_fault("bad-value", "order, sell or bin",
                 IN_LEVEL("`Worktops`: [{`Name`: `A`, `Role`: `^buy`}]"));
    assert_fault("bad-value", "Spots", IN_LEVEL("`Worktops`: [{`Name`: `A`, `Spots`: ^-1}]"));
    assert_fault("unknown-name", "Log",
                 IN_LEVEL("`Craft Items`: [`Log`], `Worktops`: [{`Name`: `A`, `Gives`: `^Lug`}]"));
    assert_fault("unknown-name", "id 5",
                 WITH_RECIPE("`worktopItems`: [{`type`: 0, `itemIDs`: [^5]}]"));
}

TEST(bad_orders_upgrades_and_days) {
    assert_fault("unknown-name", "Plank",
                 WITH_RECIPE("`Orders`: [{`Item`: 0, `Parts`: [`^Plonk`]}]"));
    assert_fault("missing-key", "Item", WITH_RECIPE("`Orders`: [^{`Price`: 1}]"));
    assert_fault("unknown-name", "Counter",
                 WITH_RECIPE("`Upgrades`: [{`Name`: `A`, `Worktop`: `^Countr`}]"));
    assert_fault("bad-value", "above 0", WITH_RECIPE("`Upgrades`: [{`Name`: `A`, `Speed`: ^0}]"));
    assert_fault("bad-value", "negative", WITH_RECIPE("`Days`: {`Multipliers`: {`Gap`: ^-1}}"));
    assert_fault("unknown-key", "Patience", WITH_RECIPE("`Days`: {^`Patiense`: 5}"));
    assert_fault("unknown-name", "Nowhere", WITH_RECIPE("`Days`: {`Won`: `~~~^Nowhere`}"));
    assert_fault("bad-value", "#ffd9a0", WITH_RECIPE("`Daylight`: {`Colour`: [[0, `^red`]]}"));
    assert_fault("bad-value", "0 to 1", WITH_RECIPE("`Daylight`: {`Lights On`: ^75}"));
    assert_fault("read-only", "day", WITH_RECIPE("`Days`: {}, `Scripts`: [`a.blox`]"), "a.blox",
                 "[on start] [set ^day to 3]");
}

RUN_TESTS(cmocka_unit_test(bad_recipes), cmocka_unit_test(a_bare_recipe_file_is_checked_too),
          cmocka_unit_test(bad_items_and_worktops), cmocka_unit_test(bad_orders_upgrades_and_days))
