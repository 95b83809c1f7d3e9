// A run that is saved in mid-day, and loaded after the game has been edited.
#include "workshop/shop.h"

#define HELM(name)                                                                                 \
    "`Craft Items`: [`" name "`], `Orders`: [{`Item`: `" name "`, `Parts`: [`Log`], `Price`: 3}]," \
    " `Recipes`: [{`worktopType`: `Table`, `craftingTime`: 2, `inputs`: [0], `outputs`: [`" name   \
    "`]}], "
#define ONE_A_DAY "`Days`: {`Customers`: 1}"

static void assert_carries_over(const char *before, const char *commands, const char *after,
                                const char *more_commands, const char *log) {
    TestGame *old = start_build(build_shop(before, NULL));
    TestGame *edited = start_build(build_shop(after, NULL));
    const char *json;
    assert_plays(old, commands, "");
    assert_int_equal(qs_play_save_json(old->play, &json), QS_OK);
    assert_int_equal(qs_play_load_json(edited->play, json, strlen(json)), QS_OK);
    assert_plays(edited, more_commands, log);
    end_game(old);
    end_game(edited);
}

TEST(a_renamed_item_keeps_its_parts_and_its_customer) {
    assert_carries_over(
        HELM("Helm") ONE_A_DAY, "open; work Desk; " FETCH("Woodpile", "Table") "wait 2; take Table",
        "`Renamed`: {`Helm`: `Hat`}, " HELM("Hat") ONE_A_DAY, "put Till; print coins", "3");
}

TEST(progress_is_kept) {
    assert_carries_over(NULL, FETCH("Woodpile", "Counter") "work Counter for 0.5",
                        HELM("Hat") ONE_A_DAY,
                        "open; input 29 work; print any(holding(Plank)); input 1 work; "
                        "print any(holding(Plank))",
                        "0|1");
}

TEST(an_item_that_is_gone_takes_its_customer_along) {
    assert_carries_over(HELM("Helm") ONE_A_DAY, "open; work Desk", LOG_ORDERS ONE_A_DAY,
                        "wait 1; print count(Customer); print day", "<save-dropped>|0|2");
}

TEST(a_run_keeps_its_own_values_and_multipliers) {
    assert_carries_over(LOG_ORDERS
                        "`Days`: {`Customers`: 1, `Gap`: 0, `Multipliers`: {`Customers`: 2}}",
                        "open; " SELL_LOG "wait 0", LOG_ORDERS ONE_A_DAY,
                        "open; " SELL_LOG SELL_LOG "open; print count(Customer)", "4");
}

TEST(a_run_that_has_not_begun_follows_the_file) {
    assert_carries_over(LOG_ORDERS ONE_A_DAY, "wait 1",
                        LOG_ORDERS "`Days`: {`Customers`: 5, `Gap`: 0}",
                        "open; print count(Customer)", "5");
}

TEST(upgrades_are_known_by_name) {
    assert_carries_over("`Upgrades`: [{`Name`: `Axe`}, {`Name`: `Saw`}]", "buy Axe; buy Saw",
                        "`Upgrades`: [{`Name`: `Pick`}, {`Name`: `Axe`}]", "buy Pick; try buy Axe",
                        "<save-dropped>|<refused>");
}

RUN_TESTS(cmocka_unit_test(a_renamed_item_keeps_its_parts_and_its_customer),
          cmocka_unit_test(progress_is_kept),
          cmocka_unit_test(an_item_that_is_gone_takes_its_customer_along),
          cmocka_unit_test(a_run_keeps_its_own_values_and_multipliers),
          cmocka_unit_test(a_run_that_has_not_begun_follows_the_file),
          cmocka_unit_test(upgrades_are_known_by_name))
