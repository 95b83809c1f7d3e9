// What a trap's finding says: one for each cause, with the move, the harm and the place to look.
#include "check/checking.h"
#include "check/ranch.h"

#define SHUT "[set solid of Door to 1]\n"
#define WIN_AT_HOME "[on start]" OPEN "[on use Home] [result `~~~WIN`]\n"
#define HOME THING("Home", 2, 1)

// Stepping out of the doorway as it shuts is another losing move, with the same cause.
TEST(a_door_that_shuts_is_one_finding) {
    assert_traps(RANCH("", HOME), WIN_AT_HOME "[on use Door]" SHUT, 1,
                 "main.blox:3 (stuck): after 'touch Door'",
                 "makes 'Door' solid. That cuts the player off from 'Home'.");
    assert_traps(RANCH("", HOME), WIN_AT_HOME "[on after 30]" SHUT, 1,
                 "main.blox:3 (stuck): after 'wait",
                 "Meanwhile the trigger at main.blox:3 makes 'Door' solid.");
    assert_traps(RANCH("", HOME), WIN_AT_HOME "[name Slam] [on use Door] [once] [wait 5]" SHUT, 1,
                 "the trigger 'Slam' at main.blox:3 (started by 'touch Door') makes 'Door' solid.");
}

TEST(a_step_out_of_a_doorway_names_what_shut_it) {
    assert_traps(RANCH("", HOME), WIN_AT_HOME "[on meet Door]" SHUT, 1,
                 "main.blox:3 (stuck): after 'walk 6,2'", "on the wrong side of 'Door'");
}

TEST(a_step_that_cannot_be_taken_back_names_the_trigger) {
    assert_traps(RANCH("", HOME), WIN_AT_HOME "[on leave @Exit] [remove Home]", 1,
                 "main.blox:3 (stuck): after 'walk @Exit'",
                 "no walking away from there without starting the trigger at main.blox:3.");
}

TEST(a_conversation_that_is_had_only_once_is_one_finding) {
#define CHAT "{`Description`: `Well?`, `Options`: {`Ask`: `~Key`, `Nod`: `Hm.`, `Leave`: `Bye.`}}"
    assert_traps(RANCH("`Conversations`: {`Chat`: " CHAT "},", HOME),
                 NEEDS_KEY "[on use Home] [once] [talk Chat]", 1,
                 "main.blox:2 (stuck): after 'choose Nod'",
                 "the trigger at main.blox:2, which opened it, is now turned off.");
    assert_traps("{`End Game Dictionary`: {`WIN`: ``}, `Location Dictionary`: {`Inn`: {`Move`: "
                 "{`Out`: {`Requires`: `has(Key)`, `Result`: `~~~WIN`}},"
                 "`Interact`: {\n`Talk`: {`Once`: true, `Result`: " CHAT "}}}}}",
                 "", 1, "game.json:2 (stuck): after 'choose Nod'",
                 "'Talk', which opened it, can be picked only once.");
}

TEST(two_causes_are_two_findings) {
    assert_traps(RANCH("", HOME THING("Bomb", 3, 3)),
                 WIN_AT_HOME "[on use Door]" SHUT "[on use Bomb] [remove Home]", 2,
                 "main.blox:3 (stuck): after 'touch Door'",
                 "main.blox:4 (stuck): after 'touch Bomb'");
}

TEST(harm_that_is_still_to_come_is_named) {
    assert_traps(RANCH("", HOME THING("Bomb", 3, 3)),
                 "[on use Home] [require time > 0 and not reached(Lit)] [result `~~~WIN`]\n"
                 "[on use Bomb] [once] [result `~~Lit`] [wait 5] [remove Home]",
                 1, "after 'touch Bomb'", "sets 'Lit'",
                 "About 5 seconds later, the trigger at main.blox:2 removes 'Home'.");
    assert_traps(RANCH("", HOME), WIN_AT_HOME "[on after 30] [kill Player]", 1,
                 "main.blox:3 (doomed)",
                 "A moment later, the trigger at main.blox:3 kills the player and ends the game.");
}

TEST(a_walker_is_traced_to_the_trigger_that_sent_it) {
    assert_traps(RANCH("", MAN("Bart", 3, 1) THING("Bell", 1, 3) THING("Lever", 3, 3)),
                 "[on start]" OPEN "[on use Bell] [move Bart to 9,2]\n"
                 "[on use Lever] [result `~~Safe`]" SHUT
                 "[on use Bart] [require reached(Safe)] [result `~~~WIN`]",
                 1, "main.blox:2 (stuck)", "(started by 'touch Bell') set 'Bart' walking to 9,2");
    assert_traps(
        RANCH("", MAN("Bart", 3, 1) MAN("Thug", 3, 3)),
        "[on use Bart,Alive] [on hurt Bart] [require any(Other,Player)] [result `~~~WIN`]\n"
        "[on start] [attack Bart with Thug]",
        1, "main.blox:2 (stuck)", "kills 'Bart'", "set 'Thug' attacking 'Bart'");
}

TEST(like_changes_are_listed_together) {
    assert_traps(RANCH("", HOME THING("Bomb", 3, 3) THING("Shed", 4, 1) COIN(7, 1) COIN(8, 1)),
                 "[on use Home+Shed+Coin] [result `~~~WIN`]\n[on use Bomb] [remove Home+Shed+Coin] "
                 "[result `~~Bang`]",
                 1, "That move removes 'Home', 'Shed' and 2 of 'Coin', and sets 'Bang'.");
}

TEST(each_kind_of_change_is_told) {
    const char *game = RANCH("", HOME THING("Bomb", 3, 3));
    assert_traps(game, "[on use Home] [result `~~~WIN`]\n[on use Bomb] [teleport Player to 8,2]", 1,
                 "teleports the player to 8,2. That cuts the player off from 'Home' and 'Bomb'.");
    assert_traps(game, "[name Rest] [on use Home] [result `~~~WIN`]\n[on use Bomb] [disable Rest]",
                 1, "turns off the trigger 'Rest' at main.blox:1.");
    assert_traps(game,
                 "[on use Home,!Ruins] [result `~~~WIN`]\n[on use Bomb] [group Home as Ruins]", 1,
                 "puts 'Home' in the group 'Ruins'.");
    assert_traps(game, LEAVE "[on start]" OPEN "[on use Bomb] [once] [spawn Prop at 5,2]", 1,
                 "puts 'Prop' at 5,2.", "off from @Exit.");
    assert_traps(game, NEEDS_KEY "[on use Home] [once] [if random(1, 6) != 4]" GIVE " [end]", 1,
                 "after 'touch Home' in 'Ranch' with a roll of 4,",
                 "turns off the trigger at main.blox:2.");
}

TEST(a_finding_about_an_object_points_at_it) {
#define PLATE LEAVE "[on true any(Crate,@Corner)]" OPEN
    assert_traps(
        RANCH("", "\n\n" CRATE), PLATE, 1, "game.json:3 (stuck): after 'push Crate to 4,3'",
        "That move leaves 'Crate' at 4,3.", "Nothing puts 'Crate' back: a trigger with [reset]");
    assert_traps(RANCH("", CRATE THING("Lever", 8, 1)), PLATE "[on use Lever] [reset Crate]", 1,
                 "Although the trigger at main.blox:3 can move 'Crate'", "!Nothing puts");
    assert_traps(RANCH("", "\n" MAN("Bart", 3, 1)), NEEDS_KEY "[on use Bart,Alive]" GIVE, 1,
                 "game.json:2 (stuck): after 'attack Bart'");
}

TEST(a_game_that_cannot_be_won_says_what_is_in_the_way) {
    assert_checks(RANCH("", THING("Table", 3, 1) THING("Letter", 3, 1)),
                  "[on use Table] [say `Oak.`]\n[on use Letter] [result `~~~WIN`]",
                  "refuted unwinnable unreachable",
                  "the trigger at main.blox:2 would win the game, but never runs.",
                  "'Letter' lies on the same spot as 'Table'", "!no play reaches the ending");
}

RUN_TESTS(cmocka_unit_test(a_door_that_shuts_is_one_finding),
          cmocka_unit_test(a_step_out_of_a_doorway_names_what_shut_it),
          cmocka_unit_test(a_step_that_cannot_be_taken_back_names_the_trigger),
          cmocka_unit_test(a_conversation_that_is_had_only_once_is_one_finding),
          cmocka_unit_test(two_causes_are_two_findings),
          cmocka_unit_test(harm_that_is_still_to_come_is_named),
          cmocka_unit_test(a_walker_is_traced_to_the_trigger_that_sent_it),
          cmocka_unit_test(like_changes_are_listed_together),
          cmocka_unit_test(each_kind_of_change_is_told),
          cmocka_unit_test(a_finding_about_an_object_points_at_it),
          cmocka_unit_test(a_game_that_cannot_be_won_says_what_is_in_the_way))
