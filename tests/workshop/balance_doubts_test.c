// What `balance` may not claim of runs that were helped along, or cut off.
#include "support/games.h"

#include "play/workshop/balance.h"

#define SHOP(days)                                                                                 \
    "{`Starting Position`: `Shop`, `Scripts`: [`main.blox`], `Craft Items`: [`Log`],"              \
    " `End Game Dictionary`: {`WIN`: `Won.`}, `Worktops`: [{`Name`: `Pile`, `Gives`: `Log`},"      \
    "   {`Name`: `Desk`, `Role`: `order`}, {`Name`: `Till`, `Role`: `sell`}],"                     \
    " `Orders`: [{`Item`: `Log`}], `Days`: {`Customers`: 1, `Patience`: 100" days "},"             \
    " `Levels`: {`Shop`: {`Map`: [`....`, `....`], `Objects`: [{`Class`: `Player`, `At`: [0, 1]}," \
    "   {`Class`: `Pile`, `At`: [0, 0]}, {`Class`: `Desk`, `At`: [2, 0]},"                         \
    "   {`Class`: `Till`, `At`: [3, 0]}]}}}"

enum { RUNS = 4 };

static const char ending[] = "[on day end] [require day = 2] [result `~~~WIN`]";

TEST(an_ending_behind_a_shop_that_cannot_open_is_not_reached) {
    TestGame *game = start_game(SHOP(", `Requires`: `day < 2`"), ending);
    Balance balance = qs_balance(&game->arena, &(BalanceDef){qs_build_game(game->build), RUNS, 2});
    assert_int_equal(balance.closed_day, 2);
    assert_int_equal(balance.last_day_won, 1);
    assert_int_equal(balance.endings.count, 0);
    end_game(game);
}

static bool has_run_out(void *context) {
    int *questions_left = context;
    return --*questions_left < 0;
}

// Left alone, every run wins. So wherever it is stopped, each has either won or been cut off.
TEST(a_run_that_is_stopped_is_counted_as_cut_off) {
    TestGame *game = start_game(SHOP(""), ending);
    bool was_split = false;
    bool was_stopped = true;
    for (int allowed = 1; was_stopped; allowed += 1 + allowed / 50) {
        int left = allowed;
        BalanceDef def = {qs_build_game(game->build), RUNS, 2, .stopper = {has_run_out, &left}};
        Balance balance = qs_balance(&game->arena, &def);
        uint32_t ended = balance.endings.count > 0 ? balance.endings.items[0].runs : 0;
        assert_int_equal(ended + balance.runs_cut_off, balance.runs);
        for (uint32_t i = 0; i < balance.days.count; i++) {
            const DayBalance *day = &balance.days.items[i];
            assert_int_equal(day->runs_won + day->runs_cut_off, balance.runs);
        }
        was_split |= ended > 0 && balance.runs_cut_off > 0;
        was_stopped = balance.was_stopped;
    }
    assert_true(was_split);
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(an_ending_behind_a_shop_that_cannot_open_is_not_reached),
          cmocka_unit_test(a_run_that_is_stopped_is_counted_as_cut_off))
