// Losing is not being stuck. Where a finding suggests a rule, the game is checked with it too.
#include "check/checking.h"
#include "check/ranch.h"

#define FAIR(endings) "`Rules`: {`Fair Endings`: [" endings "]},"
#define CLOCKS(variables) "`Rules`: {`Clocks`: [" variables "]},"

#define STORY(others, locations)                                                                   \
    "{" others "`End Game Dictionary`: {`WIN`: `Won.`, `Boom`: `Bang.`, `Fled`: `Gone.`},"         \
    "`Scripts`: [`main.blox`], `Starting Position`: `Hall`, `Location Dictionary`: {" locations    \
    "}}"

// The Pit has no way back.
#define PIT(rules, exits, others)                                                                  \
    STORY(rules, "`Hall`: {`Move`: {`Out`: `~~~WIN`, `Jump`: `~~~Pit`}}, `Pit`: {`Move`: {" exits  \
                 "}}" others)

TEST(a_trap_is_stuck_or_doomed) {
    assert_traps(PIT("", "", ""), "", 1, "(stuck)", "no ending can be reached.", "!Rules.");
    assert_traps(PIT("", "`Dig`: `~~~Boom`, `Climb`: `~~~Fled`", ""), "", 1, "(doomed)",
                 "can only end in 'Boom' or 'Fled'.");
}

TEST(a_fair_ending_counts_as_finishing) {
    assert_traps(PIT("", "`Dig`: `~~~Boom`", ""), "", 1, "If 'Boom' is a fair way to finish");
    assert_traps(PIT(FAIR("`Boom`"), "`Dig`: `~~~Boom`", ""), "", 0, "");
    assert_traps(PIT(FAIR("`Fled`"), "`Dig`: `~~~Boom`", ""), "", 1, "(doomed)");
}

TEST(a_fair_ending_is_no_win) {
    assert_checks(STORY(FAIR("`Boom`"), "`Hall`: {`Move`: {`Dig`: `~~~Boom`}}"), "",
                  "refuted unwinnable unreachable", "'WIN'");
}

TEST(only_endings_that_stay_in_reach_are_suggested) {
#define DEEPER(rules, exits)                                                                       \
    PIT(rules, "`Climb`: `~~~Fled`, `Down`: `~~~Mine`", ", `Mine`: {`Move`: {" exits "}}")
    assert_traps(DEEPER("", "`Dig`: `~~~Boom`"), "", 1, "If 'Boom' is a fair way to finish");
    assert_traps(DEEPER(FAIR("`Boom`"), "`Dig`: `~~~Boom`"), "", 0, "");
    assert_traps(DEEPER("", ""), "", 1, "(doomed)", "!Fair Endings");
    assert_traps(DEEPER(FAIR("`Fled`"), ""), "", 1, "(stuck): after 'move Down'");
}

TEST(it_may_take_several_fair_endings) {
#define FORK(rules)                                                                                \
    PIT(rules, "`Left`: `~~~Mine`, `Right`: `~~~Cave`",                                            \
        ", `Mine`: {`Move`: {`Dig`: `~~~Boom`}}, `Cave`: {`Move`: {`Run`: `~~~Fled`}}")
    assert_traps(FORK(""), "", 1, "If those are all fair ways to finish");
    assert_traps(FORK(FAIR("`Boom`, `Fled`")), "", 0, "");
}

TEST(dying_can_be_fair) {
    const char *script = LEAVE "[on start]" OPEN "[on after 30] [kill Player]";
    assert_traps(RANCH("", ""), script, 1, "If 'You died' is a fair way to finish");
    assert_checks(RANCH(FAIR("`You died`"), ""), script, "proved", "");
}

// No proof can count on it, so the rule would only leave the game undecided.
TEST(being_caught_is_not_suggested_as_fair) {
    assert_traps(RANCH("", THING("Well", 3, 3) ", {`Name`: `Ghost`, `Class`: `Man`, `At`: [9, 3], "
                                               "`Variables`: {`speed`: 0.1, `health`: 1000}}"),
                 "[on start] [set solid of Door to 0] [result `~Key`] [attack Player with Ghost]\n"
                 "[on use Well] [if has(Key)] [result `~/Key`] [end]\n[on enter @Corner] [require "
                 "has(Key)] [result `~~~WIN`]",
                 1, "(doomed)", "only end in 'You died'", "!Fair Endings");
}

// Cutting the wire takes three turns.
#define BOMB(rules, turns, wares)                                                                  \
    STORY(rules "`Variables`: {`turns`: " #turns ", `cash`: 5},",                                  \
          "`Hall`: {`Move`: {`Shop`: `~~turns-=1~Shop`, `Roof`: `~~turns-=1~Roof`}},"              \
          "`Roof`: {`Move`: {`Down`: `~~turns-=1~Hall`, `Cut`: {`Requires`: `has(Pliers)`, "       \
          "`Result`: `~~~WIN`}}},"                                                                 \
          "`Shop`: {`Move`: {`Back`: `~~turns-=1~Hall`}, `Interact`: {" wares                      \
          "`Pliers`: {`Requires`: `cash >= 4`, `Result`: `~Pliers~cash-=4`}}}")
#define FUSE "[on true turns <= 0] [result `~~~Boom`]"
#define CAKE "`Cake`: {`Requires`: `cash >= 4`, `Result`: `~~cash-=4`},"

TEST(every_waste_of_a_clock_is_one_finding) {
    assert_traps(BOMB("", 7, ""), FUSE, 1, "(doomed)", "running out of 'turns'", "!Fair Endings");
    assert_checks(BOMB(CLOCKS("`turns`"), 7, ""), FUSE, "proved unreachable", "");
}

TEST(a_clock_must_leave_time_to_win) {
    assert_checks(BOMB(CLOCKS("`turns`"), 3, ""), FUSE, "refuted unwinnable unreachable", "'WIN'");
}

TEST(a_clock_excuses_nothing_else_and_money_is_no_clock) {
    assert_traps(BOMB("", 7, CAKE), FUSE, 2, "running out of 'turns'", "!running out of 'cash'");
    assert_traps(BOMB(CLOCKS("`turns`"), 7, CAKE), FUSE, 1, "after 'interact Cake'", "!Clocks");
}

TEST(a_clock_runs_down_in_a_level) {
#define LAMP(rules)                                                                                \
    RANCH(rules "`Variables`: {`oil`: 3},", THING("Chest", 3, 1) THING("Lamp", 3, 3))
    const char *script =
        NEEDS_KEY "[on use Chest] [add -1 to oil]" GIVE "[on use Lamp] [add -1 to oil]\n"
                  "[on change oil] [if oil <= 0] [kill Player] [end]";
    assert_traps(LAMP(""), script, 1, "running out of 'oil'");
    assert_checks(LAMP(CLOCKS("`oil`")), script, "proved", "");
}

TEST(a_proof_assumes_only_the_fights_that_it_needs) {
    const char *game = RANCH("", MAN("Bart", 3, 3));
#define FIGHT "[on start] [set health of Player to 9] [attack Player with Bart]\n"
    assert_checks(game, LEAVE FIGHT "[on death Bart]" OPEN, "proved",
                  "main.blox:2 assumes the player can survive the attack of 'Bart'");
    assert_checks(game, LEAVE "[on death Bart]" OPEN, "proved", "!assumes");
    assert_traps(game,
                 LEAVE FIGHT "[on death Bart]" OPEN "[on press work] [set control of Player to 0]",
                 1, "!assumes");
}

RUN_TESTS(cmocka_unit_test(a_trap_is_stuck_or_doomed),
          cmocka_unit_test(a_fair_ending_counts_as_finishing),
          cmocka_unit_test(a_fair_ending_is_no_win),
          cmocka_unit_test(only_endings_that_stay_in_reach_are_suggested),
          cmocka_unit_test(it_may_take_several_fair_endings), cmocka_unit_test(dying_can_be_fair),
          cmocka_unit_test(being_caught_is_not_suggested_as_fair),
          cmocka_unit_test(every_waste_of_a_clock_is_one_finding),
          cmocka_unit_test(a_clock_must_leave_time_to_win),
          cmocka_unit_test(a_clock_excuses_nothing_else_and_money_is_no_clock),
          cmocka_unit_test(a_clock_runs_down_in_a_level),
          cmocka_unit_test(a_proof_assumes_only_the_fights_that_it_needs))
