// Levels in which things happen by themselves: enemies, walkers and timers.
#include "check/checking.h"
#include "check/ranch.h"

#define FIGHTER(name, x, y, variables)                                                             \
    ", {`Name`: `" name "`, `Class`: `Man`, `At`: [" #x ", " #y "], `Variables`: {" variables "}}"
#define TOUGH "[on start] [set health of Player to 20]\n"

static void assert_engine_says(const char *json, const char *script, Engine engine,
                               Verdict verdict) {
    qs_Build *build = build_with_script(json, script);
    assert_non_null(qs_build_game(build));
    CheckReport *report = qs_check(&(CheckDef){
        .build = build, .engine = engine, .seconds = PLENTY_OF_SECONDS, .megabytes = 256});
    assert_string_equal(qs_verdict_word(report->verdict), qs_verdict_word(verdict));
    play_replays(build, report);
    qs_check_report_destroy(report);
    qs_build_destroy(build);
}

TEST(what_an_enemy_drops_can_be_picked_up) {
    const char *game = RANCH("", MAN("Bart", 4, 3));
#define BOUNTY                                                                                     \
    TOUGH LOCK "[on start] [attack Player with Bart]\n[on death Bart] [spawn Coin at Self]\n"
    assert_checks(game, BOUNTY "[on meet Coin] [remove Self]" GIVE, "proved", "assumes");
    assert_checks(
        game, BOUNTY "[on meet Coin] [remove Self]" GIVE "[on enter @Corner] [once] [remove Coin]",
        "refuted trap", "");
}

TEST(a_cycle_of_spikes_is_passed_at_the_right_moment) {
    const char *game = RANCH("`Variables`: {`up`: 0},", "");
    assert_checks(game,
                  LEAVE "[on start]" OPEN "[on every 1] [set up to 1 - up]\n"
                        "[on true up = 1 and any(Player,@Porch)] [teleport Player to 1,1]",
                  "proved", "");
}

TEST(a_fight_is_won_only_with_the_odds_that_it_was_won_with) {
    const char *game =
        RANCH("", THING("Chest", 3, 1) THING("Well", 3, 3) FIGHTER("Boss", 8, 2, "`health`: 400"));
#define ARMOURY                                                                                    \
    "[on use Chest] [once] [set damage of Player to 400]\n[on use Door] [require Player.damage > " \
    "1 or not any(Well)]" OPEN                                                                     \
    "[on enter @Porch] [once] [attack Player with Boss]\n[on death Boss] [result `~~~WIN`]\n"
    assert_checks(game, ARMOURY, "proved", "assumes");
    assert_checks(game, ARMOURY "[on use Well] [remove Chest] [remove Self]", "unknown", "Boss");
}

TEST(a_stroller_is_in_nobodys_way) {
    assert_checks(RANCH("", THING("Chest", 3, 1) MAN("Bart", 7, 1)),
                  LOCK "[on use Chest]" GIVE "[on start] [patrol Bart between 7,1 and 8,3]\n"
                       "[on use Bart] [say `Fine day.`]",
                  "proved", "!assumes");
}

TEST(someone_who_is_stopped_on_a_thing_can_hide_it_for_good) {
    const char *script =
        "[on hurt Bart] [set health of Self to 2]\n[on start] [flee Player with Bart]\n"
        "[on use Bart] [stop Self]" GIVE "[on use Coin] [require has(Key)] [result `~~~WIN`]";
    assert_checks(RANCH("", FIGHTER("Bart", 3, 2, "`health`: 2") COIN(4, 3)), script,
                  "refuted trap", "'Bart'");
    assert_checks(RANCH("", COIN(4, 3) FIGHTER("Bart", 3, 2, "`health`: 2")), script, "proved", "");
}

TEST(a_timer_may_run_a_clock_down) {
#define LAMP(rules)                                                                                \
    RANCH("`Variables`: {`oil`: {`Start`: 30, `Min`: 0}}," rules, THING("Chest", 3, 1))
#define BURN LOCK "[on every 1] [add -1 to oil]\n[on use Chest] [require oil > 0]" GIVE
    assert_checks(LAMP(""), BURN, "refuted trap", "");
    assert_checks(LAMP("`Rules`: {`Clocks`: [`oil`]},"), BURN, "proved", "");
}

TEST(each_engine_decides_a_level_with_an_enemy_and_a_wait) {
    const char *game = RANCH("", MAN("Bart", 4, 3) THING("Lever", 3, 1));
#define AMBUSH TOUGH LEAVE "[on start] [attack Player with Bart]\n[on death Bart] [wait 2]" OPEN
    for (Engine engine = ENGINE_EXPLICIT; engine <= ENGINE_BDD; engine++) {
        assert_engine_says(game, AMBUSH "[on use Lever] [once] [remove Bart]", engine,
                           VERDICT_REFUTED);
    }
    assert_engine_says(game, AMBUSH, ENGINE_EXPLICIT, VERDICT_PROVED);
    assert_engine_says(game, AMBUSH, ENGINE_BDD, VERDICT_PROVED);
}

RUN_TESTS(cmocka_unit_test(what_an_enemy_drops_can_be_picked_up),
          cmocka_unit_test(a_cycle_of_spikes_is_passed_at_the_right_moment),
          cmocka_unit_test(a_fight_is_won_only_with_the_odds_that_it_was_won_with),
          cmocka_unit_test(a_stroller_is_in_nobodys_way),
          cmocka_unit_test(someone_who_is_stopped_on_a_thing_can_hide_it_for_good),
          cmocka_unit_test(a_timer_may_run_a_clock_down),
          cmocka_unit_test(each_engine_decides_a_level_with_an_enemy_and_a_wait))
