// Small workshops whose verdicts are known.
#include "check/checking.h"

#define SHOP(others, recipe)                                                                       \
    "{" others "`End Game Dictionary`: {`WIN`: `Won.`}, `Classes`: {`Prop`: {`Solid`: true}},"     \
    "`Craft Items`: [{`Name`: `Log`}, {`Name`: `Plank`}, {`Name`: `Stool`}, {`Name`: `Coal`}, "    \
    "{`Name`: `Gem`}],"                                                                            \
    "`Worktops`: [{`Name`: `Pile`, `Gives`: `Log`}, {`Name`: `Heap`, `Gives`: `Coal`}, {`Name`: "  \
    "`Saw`}, {`Name`: `Bench`},"                                                                   \
    "{`Name`: `Desk`, `Role`: `order`}, {`Name`: `Till`, `Role`: `sell`}, {`Name`: `Bin`, "        \
    "`Role`: `bin`}],"                                                                             \
    "`Recipes`: [{`interactionType`: 1, `worktopType`: `Saw`, `craftingTime`: 1, `inputs`: "       \
    "[`Log`], `outputs`: [`Plank`]" recipe "},"                                                    \
    "{`interactionType`: 1, `worktopType`: `Bench`, `craftingTime`: 2, `inputs`: [`Plank`, "       \
    "`Plank`], `outputs`: [`Stool`]}],"                                                            \
    "`Levels`: {`Shop`: {`Map`: [`.......`, `.......`, `.......`], `Script`: `main.blox`, "        \
    "`Objects`: ["                                                                                 \
    "{`Class`: `Player`, `At`: [3, 1]}, {`Class`: `Pile`, `At`: [0, 0]}, {`Class`: `Heap`, `At`: " \
    "[0, 2]},"                                                                                     \
    "{`Class`: `Saw`, `At`: [2, 0], `Variables`: {`fuel`: 0}}, {`Class`: `Bench`, `At`: [4, 0]},"  \
    "{`Class`: `Desk`, `At`: [6, 0]}, {`Class`: `Till`, `At`: [6, 2]}, {`Class`: `Bin`, `At`: "    \
    "[4, 2]},"                                                                                     \
    "{`Name`: `Lever`, `Class`: `Prop`, `At`: [2, 2]}]}}}"

#define STOOLS "`Orders`: [{`Item`: `Stool`, `Price`: 5}],"
#define DAYS(keys) "`Days`: {`Customers`: 2, `Gap`: 5," keys "},"
#define THREE_DAYS DAYS("`Patience`: 60, `Last`: 3, `Won`: `~~~WIN`")

TEST(days_are_won_by_the_bot) {
    assert_checks(SHOP(STOOLS THREE_DAYS, ""), "", "proved",
                  "game.json:1 assumes the player can win days 1 to 3 at the shop");
    assert_checks(
        SHOP(STOOLS DAYS(
                 "`Patience`: 60, `Jitter`: 4, `Last`: 2, `Won`: `~~~WIN`, `Lost`: `Again.`"),
             ""),
        "", "proved", "");
    assert_checks(SHOP(STOOLS DAYS("`Patience`: 60"), ""),
                  "[on day end] [require day = 4] [result `~~~WIN`]", "proved", "");
}

TEST(a_day_that_the_bot_loses_proves_nothing) {
    assert_checks(
        SHOP(STOOLS DAYS(
                 "`Patience`: 60, `Multipliers`: {`Patience`: 0.05}, `Last`: 3, `Won`: `~~~WIN`"),
             ""),
        "", "unknown", "the bot can't win day 2");
}

TEST(an_order_that_nothing_makes_is_an_error) {
    assert_checks(
        SHOP("`Orders`: [{`Item`: `Stool`}, {`Item`: `Gem`, `From Day`: 3}]," THREE_DAYS, ""), "",
        "refuted uncraftable", "Gem");
}

TEST(an_order_that_is_never_placed_is_only_a_warning) {
    assert_checks(SHOP("`Orders`: [{`Item`: `Stool`}, {`Item`: `Gem`, `Requires`: "
                       "`reached(Rich)`}]," THREE_DAYS,
                       ""),
                  "", "proved uncraftable?",
                  "no recipe makes it. No play has a customer order it.");
}

TEST(running_out_of_patience_can_be_fair) {
#define CUSTOMERS_FOR_EVER                                                                         \
    "[on start] [result `~Key`] [customer Character wants Plank]\n"                                \
    "[on sale] [customer Character wants Plank]\n[on put Coal on Bin] [result `~/Key`]\n"          \
    "[on use Lever] [require has(Key)] [result `~~~WIN`]"
    assert_traps(SHOP(STOOLS, ""), CUSTOMERS_FOR_EVER, 1,
                 "If 'Out of patience' is a fair way to finish");
    assert_checks(SHOP(STOOLS "`Rules`: {`Fair Endings`: [`Out of patience`]},", ""),
                  CUSTOMERS_FOR_EVER, "proved", "");
}

TEST(worktops_can_fill_up_unless_there_is_a_bin) {
#define SHED(objects)                                                                              \
    "{`End Game Dictionary`: {`WIN`: `Won.`}, `Craft Items`: [`Log`, `Plank`, `Gem`],"             \
    "`Worktops`: [{`Name`: `Pile`, `Gives`: `Log`}, {`Name`: `Mine`, `Gives`: `Gem`}, {`Name`: "   \
    "`Saw`}, {`Name`: `Bin`, `Role`: `bin`}],"                                                     \
    "`Recipes`: [{`interactionType`: 1, `worktopType`: `Saw`, `craftingTime`: 1, `inputs`: "       \
    "[`Log`], `outputs`: [`Plank`]}],"                                                             \
    "`Levels`: {`Shed`: {`Map`: [`.....`, `.....`], `Script`: `main.blox`, `Objects`: [{`Class`: " \
    "`Player`, `At`: [0, 1]},"                                                                     \
    "{`Class`: `Pile`, `At`: [0, 0]}, {`Class`: `Mine`, `At`: [1, 0]}, {`Class`: `Saw`, `At`: "    \
    "[2, 0]}" objects "]}}}"
    const char *script = "[on put Gem on Saw] [result `~~~WIN`]";
    assert_traps(SHED(""), script, 1, "after 'work Saw'",
                 "uses up 'Log' and leaves 'Plank' on 'Saw'", "a bin would");
    assert_checks(SHED(", {`Class`: `Bin`, `At`: [4, 0]}"), script, "proved", "");
}

TEST(a_recipe_can_start_too_soon) {
    assert_checks("{`recipes`: [{`interactionType`: 0, `worktopType`: 0, `craftingTime`: 1, "
                  "`inputs`: [0], `outputs`: [1]},"
                  "{`interactionType`: 0, `worktopType`: 0, `craftingTime`: 1, `inputs`: [0, 2], "
                  "`outputs`: [3]}]}",
                  "", "proved shadowed-recipe", "");
}

TEST(fuel_is_left_to_the_bot) {
    const char *game = SHOP(STOOLS THREE_DAYS, ", `Requires`: `Self.fuel > 0`, `Run`: `Burn`");
#define BURN "[name Burn] [add -1 to fuel of Self] [set light of Self to Self.fuel]\n"
    assert_checks(game, BURN "[on put Coal on Saw] [take Coal from Self] [add 2 to fuel of Self]",
                  "proved", "");
}

TEST(what_crafting_uses_up_is_counted_where_a_trigger_tests_it) {
    const char *game = SHOP("`Variables`: {`wear`: 5}," STOOLS DAYS("`Patience`: 60"), "");
#define WEAR "[on craft Stool] [require wear > 0] [add -1 to wear]\n"
    assert_checks(game, WEAR "[on true wear = 0] [result `~~~WIN`]", "proved", "");
    assert_checks(game, WEAR "[on use Lever] [require wear > 0] [result `~~~WIN`]", "refuted trap",
                  "");
}

TEST(a_recipe_may_wait_for_a_lever) {
    assert_checks(SHOP(STOOLS THREE_DAYS, ", `Requires`: `reached(Power)`"),
                  "[on use Lever] [result `~~Power`]", "proved", "");
    assert_checks(SHOP(STOOLS THREE_DAYS, ", `Requires`: `Self.fuel >= 2`"),
                  "[on use Lever] [add 1 to fuel of Saw]", "proved", "");
}

TEST(a_shop_can_be_shut_for_good) {
    assert_checks(
        SHOP(STOOLS DAYS(
                 "`Patience`: 60, `Last`: 2, `Won`: `~~~WIN`, `Requires`: `not reached(Shut)`"),
             ""),
        "[on use Lever] [result `~~Shut`]", "refuted trap", "touch Lever.");
}

TEST(what_triggers_mention_is_made) {
    assert_checks(SHOP("", ""), "[on craft Stool] [result `~~~WIN`]", "proved", "");
    assert_checks(SHOP("", ""),
                  "[on put Stool on Bin] [result `~~~WIN`]\n[on craft Plank] [say `Neat.`]",
                  "proved", "");
    assert_checks(SHOP("", ""), "[on use Lever] [require carrying(Stool)] [result `~~~WIN`]",
                  "proved", "");
    assert_checks(SHOP("", ""),
                  "[on use Lever] [put Gem on Player]\n[on put Gem on Saw] [result `~~~WIN`]",
                  "proved", "");
    assert_checks(SHOP("`Variables`: {`n`: 0},", ""),
                  "[on craft Stool] [add 1 to n]\n[on true n = 3] [result `~~~WIN`]", "proved", "");
    assert_checks(SHOP(STOOLS THREE_DAYS, ""), "[on craft Coal] [say `Never.`]",
                  "proved unreachable", "never runs");
}

TEST(an_order_that_the_plot_needs_may_never_come) {
#define ORDERS "`Orders`: [{`Item`: `Plank`}, {`Item`: `Stool`, `Run`: `Fame`}],"
    const char *script = "[name Fame] [result `~~Famous`]\n[on day end] [require reached(Famous) "
                         "and day <= 2] [result `~~~WIN`]";
    assert_checks(SHOP(ORDERS DAYS("`Patience`: 60"), ""), script, "refuted trap", "");
    assert_checks(SHOP(ORDERS DAYS("`Patience`: 60"), ""), "[name Fame] [result `~~~WIN`]",
                  "proved", "");
}

TEST(upgrades_are_bought) {
#define SHARP(keys) "`Upgrades`: [{`Name`: `Sharp`, `Speed`: 2, `Price`: 10" keys "}],"
    assert_checks(SHOP(STOOLS SHARP("") THREE_DAYS, ""), "", "proved", "");
    assert_checks(SHOP(STOOLS SHARP(", `Run`: `Prize`") DAYS("`Patience`: 60"), ""),
                  "[name Prize] [result `~~~WIN`]", "proved", "");
    assert_checks(SHOP(STOOLS SHARP("") DAYS("`Patience`: 60, `Requires`: `day <= 2`"), ""),
                  "[on use Lever] [require coins >= 20] [result `~~~WIN`]", "refuted trap",
                  "after 'buy Sharp'", "leaves 'coins' at 0",
                  // The player can go on to win the last day, and is then stuck after all.
                  "(doomed)", "!Fair Endings");
}

RUN_TESTS(cmocka_unit_test(days_are_won_by_the_bot),
          cmocka_unit_test(a_day_that_the_bot_loses_proves_nothing),
          cmocka_unit_test(an_order_that_nothing_makes_is_an_error),
          cmocka_unit_test(an_order_that_is_never_placed_is_only_a_warning),
          cmocka_unit_test(running_out_of_patience_can_be_fair),
          cmocka_unit_test(worktops_can_fill_up_unless_there_is_a_bin),
          cmocka_unit_test(a_recipe_can_start_too_soon), cmocka_unit_test(fuel_is_left_to_the_bot),
          cmocka_unit_test(what_crafting_uses_up_is_counted_where_a_trigger_tests_it),
          cmocka_unit_test(a_recipe_may_wait_for_a_lever),
          cmocka_unit_test(a_shop_can_be_shut_for_good),
          cmocka_unit_test(what_triggers_mention_is_made),
          cmocka_unit_test(an_order_that_the_plot_needs_may_never_come),
          cmocka_unit_test(upgrades_are_bought))
