// Orders that can't be filled, recipes that shadow others, and the bound on a day's work.
#include "workshop/shop.h"

#include "play/workshop/bot.h"

#define MAKES(worktop, inputs, output, more)                                                       \
    "{`worktopType`: `" worktop "`, `interactionType`: 1, `inputs`: [" inputs                      \
    "], `outputs`: [`" output "`]" more "}"
#define WANTS_HELM(order, recipes)                                                                 \
    "`Craft Items`: [`Helm`, `Rivet`], `Worktops`: [`Lathe`, {`Name`: `Keg`, `Gives`: `Gem`}],"    \
    " `Days`: {}, `Orders`: [{`Item`: `Helm`" order "}], `Recipes`: [" recipes "]"

// `words` is NULL where there should be no finding.
static void assert_finds(const char *more, const char *script, Code code, const char *words) {
    TestGame *game = start_build(build_shop(more, script));
    CraftFaults faults = qs_find_craft_faults(&game->arena, qs_build_game(game->build));
    assert_string_equal(faults.count > 0 && !words ? faults.items[0].text : "", "");
    assert_int_equal(faults.count, words != NULL);
    if (words) {
        assert_int_equal(faults.items[0].code, code);
        assert_contains(faults.items[0].text, words);
    }
    end_game(game);
}

static void assert_uncraftable(const char *more, const char *words) {
    assert_finds(more, NULL, CODE_UNCRAFTABLE, words);
}

TEST(the_missing_link_is_named) {
    assert_uncraftable(WANTS_HELM("", MAKES("Table", "`Ingot`, `Rivet`", "Helm", "")),
                       "no pile gives Rivet");
    assert_uncraftable(WANTS_HELM("", MAKES("Lathe", "`Ore`", "Helm", "")),
                       "Lathe, which no level has");
    assert_uncraftable(WANTS_HELM("", MAKES("Counter", "`Ore`, `Ore`", "Helm", "")), "only 1 spot");
    assert_uncraftable(WANTS_HELM("", MAKES("Furnace", "`Log`", "Helm", "")), "doesn't accept");
    assert_uncraftable(WANTS_HELM("", MAKES("Table", "`Rivet`", "Helm",
                                            "") "," MAKES("Table", "`Helm`", "Rivet", "")),
                       "it needs Rivet, which needs Helm; but that is a cycle");
    assert_uncraftable(WANTS_HELM(", `Parts`: [`Gem`]", MAKES("Table", "`Ore`", "Helm", "")),
                       "from those parts");
    assert_uncraftable(
        WANTS_HELM(", `From Day`: 2", MAKES("Table", "`Ore`", "Helm", ", `Requires`: `day > 2`")),
        "this is day 2");
}

TEST(what_can_be_made_is_not_reported) {
    assert_uncraftable(
        WANTS_HELM(", `From Day`: 3", MAKES("Table", "`Ore`", "Helm", ", `Requires`: `day > 2`")),
        NULL);
    assert_uncraftable(WANTS_HELM("", MAKES("Lathe", "`Ore`", "Helm",
                                            "") "," MAKES("Table", "`Slag`", "Helm", "")),
                       NULL);
    // Both planks are there already, on a temporary spot.
    assert_uncraftable(WANTS_HELM("", MAKES("Counter", "`Plank`, `Plank`", "Helm", "")), NULL);
    assert_uncraftable(WANTS_HELM("", MAKES("Furnace", "`Slag`, `Coal`", "Helm", "")), NULL);
    assert_finds(WANTS_HELM("", MAKES("Lathe", "`Rivet`", "Helm", "")),
                 "[on day start] [spawn Lathe at 6,3] [put Rivet on Table]", CODE_UNCRAFTABLE,
                 NULL);
    // A block can put down what a player can't.
    assert_finds(WANTS_HELM("", MAKES("Furnace", "`Rivet`, `Coal`", "Helm", "")),
                 "[on day start] [put Rivet on Furnace]", CODE_UNCRAFTABLE, NULL);
    // An order that is never made.
    assert_uncraftable("`Craft Items`: [`Helm`], `Days`: {`Last`: 2},"
                       " `Orders`: [{`Item`: `Log`}, {`Item`: `Helm`, `Requires`: `day < 0`}]",
                       NULL);
}

// Only the counter takes the two halves, and the first is in the way of making the second.
#define CRAMPED(more)                                                                              \
    "{`Craft Items`: [`Log`, `Ore`, `Left`, `Right`, `Whole`], `Orders`: [{`Item`: `Whole`}],"     \
    " `Worktops`: [`Counter`, `Table`, {`Name`: `Logs`, `Gives`: `Log`}, {`Name`: `Ores`, "        \
    "`Gives`: `Ore`},"                                                                             \
    " {`Name`: `Desk`, `Role`: `order`, `Accepts`: []}, {`Name`: `Till`, `Role`: `sell`}], "       \
    "`Recipes`: [" MAKES("Counter", "`Log`, `Log`", "Left", "") "," MAKES(                         \
        "Counter", "`Ore`, `Ore`", "Right",                                                        \
        "") "," MAKES("Counter", "`Left`, `Right`", "Whole",                                       \
                      "") "], `Levels`: {`Shop`: {`Map`: [`CLODS" more                             \
                          "`, `......`], `Legend`: {`C`: {`Class`: `Counter`}, `L`: {`Class`: "    \
                          "`Logs`},"                                                               \
                          " `O`: {`Class`: `Ores`}, `D`: {`Class`: `Desk`}, `S`: {`Class`: "       \
                          "`Till`}, `T`: {`Class`: `Table`}}}}}"

TEST(half_made_things_need_somewhere_to_wait) {
    TestGame *cramped = start_game(CRAMPED("."), NULL);
    TestGame *roomy = start_game(CRAMPED("T"), NULL);
    CraftFaults faults = qs_find_craft_faults(&cramped->arena, qs_build_game(cramped->build));
    assert_int_equal(faults.count, 1);
    assert_contains(faults.items[0].text,
                    "no room to make Whole from Left and Right at the Counter");
    assert_int_equal(qs_find_craft_faults(&roomy->arena, qs_build_game(roomy->build)).count, 0);
    end_game(cramped);
    end_game(roomy);
}

#define TEN(text) text text text text text text text text text text

TEST(a_hall_of_tables_leaves_no_doubt) {
    TestGame *game = start_game(CRAMPED(".`, " TEN("`" TEN("TTTTT") "`, ") "`"), NULL);
    CraftFaults faults = qs_find_craft_faults(&game->arena, qs_build_game(game->build));
    assert_int_equal(faults.count, 0);
    assert_null(faults.doubt);
    end_game(game);
}

TEST(only_a_place_recipe_shadows) {
    assert_finds("`Recipes`: [" MAKES("Furnace", "`Coal`, `Ore`", "Gem", "") "]", NULL,
                 CODE_SHADOWED_RECIPE, "starts by itself on Ore");
    assert_finds("`Recipes`: [" MAKES("Bench", "`Log`", "Gem", "") "]", NULL, CODE_SHADOWED_RECIPE,
                 NULL);
}

static Number least_work(const char *more, uint32_t count) {
    TestGame *game = start_build(build_shop(more, NULL));
    Number work = qs_least_work(&game->arena, qs_build_game(game->build), 1, count);
    end_game(game);
    return work;
}

TEST(the_least_work_allows_for_every_short_cut) {
    assert_int_equal(least_work("`Orders`: [{`Item`: `Gem`}]", 10), 5 * QS_ONE);
    assert_int_equal(least_work("`Orders`: [{`Item`: `Plank`}]", 10), 5 * QS_ONE);
    assert_int_equal(
        least_work("`Orders`: [{`Item`: `Gem`}], `Upgrades`: [{`Name`: `A`, `Speed`: 2}]", 10),
        2500);
    assert_int_equal(least_work("`Orders`: [{`Item`: `Gem`}, {`Item`: `Log`}]", 10), 0);
    assert_int_equal(least_work("`Orders`: [{`Item`: `Gem`, `Requires`: `day < 3`},"
                                " {`Item`: `Log`, `Requires`: `day > 1`}], `Days`: {}",
                                10),
                     5 * QS_ONE);
    // Slag is of no use, so all of the furnace's time goes to the ingot.
    assert_int_equal(least_work("`Orders`: [{`Item`: `Ingot`}]", 10), 20 * QS_ONE);
}

TEST(steps_that_wait_for_each_other_add_up) {
    assert_int_equal(
        least_work(WANTS_HELM("", MAKES("Bench", "`Ingot`", "Helm", ", `craftingTime`: 3")), 1),
        5 * QS_ONE);
    // There is a table in the yard too, and no customer's clock runs while the player is there.
    assert_int_equal(
        least_work(WANTS_HELM("", MAKES("Table", "`Ingot`", "Helm", ", `craftingTime`: 3")), 1),
        2 * QS_ONE);
}

static CraftFault only_fault(const char *more) {
    TestGame *game = start_build(build_shop(more, NULL));
    CraftFaults faults = qs_find_craft_faults(&game->arena, qs_build_game(game->build));
    assert_int_equal(faults.count, 1);
    CraftFault fault = faults.items[0];
    end_game(game);
    return fault;
}

TEST(an_order_that_may_never_be_placed_is_conditional) {
    assert_false(only_fault(WANTS_HELM("", "")).is_conditional);
    assert_false(only_fault(WANTS_HELM(", `Requires`: `day > 2`", "")).is_conditional);
    assert_true(only_fault(WANTS_HELM(", `Requires`: `reached(Rested)`", "")).is_conditional);
    assert_true(only_fault(WANTS_HELM(", `Requires`: `day > 2 and n > 0`", "")).is_conditional);
    assert_int_equal(
        only_fault("`Craft Items`: [`Helm`], `Orders`: [{`Item`: `Log`}, {`Item`: `Helm`}]").offer,
        1);
    assert_int_equal(
        only_fault("`Recipes`: [" MAKES("Furnace", "`Coal`, `Ore`", "Gem", "") "]").offer, NONE);
}

static bool at_once(void *context) {
    (void)context;
    return true;
}

TEST(a_search_that_is_stopped_leaves_a_doubt) {
    TestGame *game = start_game(CRAMPED("."), NULL);
    CraftFaults faults =
        qs_find_craft_faults_until(&game->arena, qs_build_game(game->build), (Stopper){at_once});
    assert_int_equal(faults.count, 0);
    assert_contains(faults.doubt, "stopped");
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(an_order_that_may_never_be_placed_is_conditional),
          cmocka_unit_test(a_search_that_is_stopped_leaves_a_doubt),
          cmocka_unit_test(the_missing_link_is_named),
          cmocka_unit_test(what_can_be_made_is_not_reported),
          cmocka_unit_test(half_made_things_need_somewhere_to_wait),
          cmocka_unit_test(a_hall_of_tables_leaves_no_doubt),
          cmocka_unit_test(only_a_place_recipe_shadows),
          cmocka_unit_test(steps_that_wait_for_each_other_add_up),
          cmocka_unit_test(the_least_work_allows_for_every_short_cut))
