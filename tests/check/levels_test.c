// Small levels whose verdicts are known.
#include "check/checking.h"
#include "check/ranch.h"

TEST(a_key_opens_a_door) {
    assert_checks(RANCH("", THING("Chest", 3, 1)), LOCK "[on use Chest] [once]" GIVE, "proved", "");
    assert_checks(RANCH("", COIN(3, 3)), LOCK "[on meet Coin] [remove Self]" GIVE, "proved", "");
    assert_checks(RANCH("", MAN("Bart", 3, 1)), LOCK "[on death Bart]" GIVE, "proved", "");
    assert_checks(RANCH("", ""), LOCK "[on press work]" GIVE, "proved", "");
    assert_checks(RANCH("", ""), LOCK "[on signal Post]" GIVE, "proved", "");
    assert_checks(RANCH("", ""), LOCK "[on leave @Corner]" GIVE, "proved", "");
}

TEST(a_key_that_is_missing_or_walled_in_wins_nothing) {
    assert_checks(RANCH("", ""),
                  "[on enter @Exit] [require has(Key)] [result `~~~WIN`]\n[on start]" OPEN,
                  "refuted unwinnable unreachable", "no play reaches 'WIN'");
    assert_checks(RANCH("", THING("Chest", 8, 1)), LOCK "[on use Chest]" GIVE,
                  "refuted unwinnable unreachable", "no play gets the item 'Key'");
}

TEST(where_the_player_stands_decides_what_an_action_picks) {
    const char *game = RANCH("", THING("Chest", 1, 3) COIN(2, 1));
    assert_checks(game, "[on press work] [remove Door,within(1 of Player)]\n" LEAVE, "proved", "");
    assert_checks(
        game, NEEDS_KEY "[on use Chest]" GIVE "[on press work] [remove Door,within(1 of Player)]",
        "refuted trap", "");
    assert_checks(game,
                  NEEDS_KEY "[on use Chest]" GIVE
                            "[on press work] [once] [remove Coin+Door,nearest(Player)]",
                  "refuted trap", "");
}

TEST(an_objects_texts_are_told_apart) {
    const char *game = RANCH(
        "", THING("Chest", 1, 3) ", {`Name`: `Lamp`, `At`: [3, 1], `Variables`: {`mood`: `lit`}}");
#define SNUFF "[on use Chest] [set mood of Lamp to `out`]\n"
    assert_checks(game, SNUFF "[on use Lamp,mood=`lit`] [result `~~~WIN`]", "refuted trap",
                  "touch Chest");
    assert_checks(game, SNUFF "[on use Lamp] [require Self.mood = `out`] [result `~~~WIN`]",
                  "proved", "");
}

TEST(a_quick_timer_does_not_hide_a_slow_one) {
    const char *game = RANCH("`Variables`: {`lit`: 0},", "");
#define BLINK                                                                                      \
    "[on every 1] [set lit to 1 - lit]\n[on use Door] [require lit = 1] [result `~~~WIN`]\n"
    assert_checks(game, BLINK, "proved", "");
    assert_checks(game, BLINK "[on after 100] [remove Door]", "refuted trap", "");
    assert_checks(game, BLINK "[on every 100] [remove Door]", "refuted trap", "");
}

TEST(twins_differ_where_the_first_is_picked) {
    const char *game = RANCH("", COIN(2, 1) COIN(3, 3));
#define FLIP "[on use Coin] [require not any(Coin,flipped=1)] [set flipped of Self to 1]\n"
    assert_checks(game, FLIP "[on true any(Coin,flipped=1)] [result `~~~WIN`]", "proved", "");
    assert_checks(game, FLIP "[on true Coin.flipped = 1] [result `~~~WIN`]", "refuted trap",
                  "Coin,x=3.5,y=3.5.");
    assert_checks(game, FLIP "[on true any(Coin,first(1),flipped=1)] [result `~~~WIN`]",
                  "refuted trap", "Coin,x=3.5,y=3.5.");
}

TEST(a_needed_character_can_die) {
    const char *game = RANCH("", MAN("Bart", 3, 1));
    assert_checks(game, NEEDS_KEY "[on use Bart,Alive]" GIVE, "refuted trap",
                  "kills 'Bart'. Out of reach for good: the item 'Key'.", "\nattack Bart.");
    assert_checks(game, NEEDS_KEY "[on use Bart] [require Self.health > 0]" GIVE, "refuted trap",
                  "");
    assert_checks(game, NEEDS_KEY "[on use Bart] [require not any(Bart,Dead)]" GIVE, "refuted trap",
                  "");
    assert_checks(game, NEEDS_KEY "[on use Bart] [if count(Man,Dead) = 0]" GIVE " [end]",
                  "refuted trap", "");
    assert_checks(game, NEEDS_KEY "[on death Bart] [remove Self]\n[on use Bart]" GIVE,
                  "refuted trap", "");
    assert_checks(game, NEEDS_KEY "[on hurt Bart] [disable Ask]\n[name Ask] [on use Bart]" GIVE,
                  "refuted trap", "");
    assert_checks(game, NEEDS_KEY "[on use Bart,Alive] [on death Bart]" GIVE, "proved", "");
}

TEST(a_key_can_be_wasted) {
    const char *game = RANCH(
        "", ", {`Name`: `Chest`, `Class`: `Prop`, `At`: [3, 1], `Variables`: {`full`: 1}}" THING(
                "Well", 3, 3));
#define WASTE NEEDS_KEY "[on use Well] [result `~/Key`]\n"
    assert_checks(game, WASTE "[on use Chest] [once]" GIVE, "refuted trap",
                  "touch Chest; touch Well.");
    assert_checks(game, WASTE "[on use Chest] [remove Self]" GIVE, "refuted trap", "spends 'Key'");
    assert_checks(game, WASTE "[on use Chest] [require Self.full] [set full of Self to 0]" GIVE,
                  "refuted trap", "");
    assert_checks(game, WASTE "[on use Chest,full=1] [set full of Self to 0]" GIVE, "refuted trap",
                  "");
    assert_checks(game, WASTE "[on use Chest] [once each]" GIVE, "refuted trap", "");
    assert_checks(game, WASTE "[on use Chest]" GIVE, "proved", "");
}

TEST(a_door_can_shut_behind_the_player) {
    assert_checks(RANCH("", THING("Chest", 3, 1)),
                  "[on use Chest]" GIVE "[on start]" OPEN
                  "[on enter @Porch] [set solid of Door to 1]\n"
                  "[on enter @Exit] [require has(Key)] [result `~~~WIN`]",
                  "refuted trap", "makes 'Door' solid", "\nwalk @Porch.");
}

TEST(a_timed_door_needs_a_second_try) {
    const char *game = RANCH("", THING("Lever", 4, 1));
#define OPEN_BRIEFLY OPEN " [wait 3] [set solid of Door to 1]"
    assert_checks(game, LEAVE "[on use Lever]" OPEN_BRIEFLY, "proved", "!assumes");
    assert_checks(game, LEAVE "[on use Lever] [once]" OPEN_BRIEFLY, "refuted trap",
                  "touch Lever; wait");
}

TEST(time_is_waited_for) {
    assert_checks(RANCH("", ""), LEAVE "[on after 300]" OPEN, "proved", "");
    assert_checks(RANCH("", ""), LEAVE "[on true time > 90]" OPEN, "proved", "");
    assert_checks(RANCH("`Variables`: {`n`: 0},", ""),
                  LEAVE "[on every 2] [add 1 to n]\n[on true n >= 20]" OPEN, "proved", "");
    assert_checks(RANCH("", THING("Lever", 4, 1)), LEAVE "[on use Lever] [wait 5]" OPEN, "proved",
                  "");
    assert_checks(RANCH("", ""),
                  LEAVE "[on start]" OPEN "[on start] [while true] [say `Tick`] [wait 1] [end]",
                  "proved", "");
    assert_checks(RANCH("", ""), LEAVE "[on start] [wait 90]" OPEN, "proved", "");
}

TEST(a_deadline_can_be_missed) {
    const char *game = RANCH("", THING("Chest", 3, 1));
    assert_checks(game, NEEDS_KEY "[on after 30] [remove Chest]\n[on use Chest]" GIVE,
                  "refuted trap", "wait 30.");
    assert_checks(game, NEEDS_KEY "[on after 30] [kill Player]\n[on use Chest]" GIVE,
                  "refuted trap", "(doomed)", "'You died'");
}

TEST(counters_that_never_stop_are_no_obstacle) {
    const char *game =
        RANCH("`Variables`: {`n`: 0},",
              ", {`Name`: `Bell`, `Class`: `Prop`, `At`: [3, 1], `Variables`: {`rings`: 0}}");
    assert_checks(game,
                  LEAVE "[on use Bell] [add 1 to rings of Self] [if Self.rings >= 3]" OPEN " [end]",
                  "proved", "");
    assert_checks(game, LEAVE "[on use Bell] [add random(1, 3) to n] [if n > 6]" OPEN " [end]",
                  "proved", "");
    assert_checks(
        game, LEAVE "[on start]" OPEN "[on use Bell] [add 1 to n] [if n % 2] [say `Ding`] [end]",
        "proved", "");
    assert_checks(game,
                  "[on use Bell] [add 1 to n]\n[on use Door] [require n = 3] [result `~~~WIN`]",
                  "refuted trap", "leaves 'n' at 4");
}

TEST(pickups_that_are_alike_count_as_one) {
    assert_checks(RANCH("`Variables`: {`n`: 0},",
                        COIN(2, 1) COIN(3, 2) COIN(2, 3) COIN(4, 3) COIN(7, 1) COIN(8, 2)),
                  "[on start]" OPEN
                  "[on meet Coin] [remove Self] [add 1 to n]\n[on true n = 6] [result `~~~WIN`]",
                  "proved", "");
}

TEST(characters_follow_walk_and_fight) {
    const char *game = RANCH("", MAN("Bart", 3, 1));
    assert_checks(game,
                  "[on start]" OPEN "[on use Bart] [follow Player with Bart]\n"
                  "[on enter @Porch by Bart] [on death Bart] [result `~~~WIN`]",
                  "proved", "");
    assert_checks(game,
                  "[on start]" OPEN "[on use Bart] [move Bart to @Exit]\n"
                  "[on enter @Exit by Bart] [result `~~~WIN`]",
                  "refuted trap", "attack Bart.");
    assert_checks(
        game,
        LEAVE
        "[on start] [attack Player with Bart] [set health of Player to 9]\n[on death Bart]" OPEN,
        "proved", "");
    assert_checks(game, LEAVE "[on start] [patrol Bart between 2,1 and 4,3]\n[on use Bart]" OPEN,
                  "proved", "");
    assert_checks(game, LEAVE "[on start] [flee Player with Bart]\n[on death Bart]" OPEN, "proved",
                  "");
    assert_checks(
        game,
        LEAVE
        "[on every 3] [move Bart to 2,3]\n[on every 5] [move Bart to 4,1]\n[on use Bart]" OPEN,
        "proved", "");
}

TEST(a_follower_is_led_into_an_area) {
    assert_checks(RANCH("", MAN("Bart", 3, 1)),
                  "[on start]" OPEN "[on use Bart] [follow Player with Bart]\n"
                  "[on enter @Exit by Bart] [say `Safe.`]\n[on enter @Exit by Bart] [on death "
                  "Bart] [result `~~~WIN`]",
                  "proved", "");
}

TEST(what_is_lost_once_is_not_lost_again) {
    assert_traps(RANCH("", THING("Chest", 3, 1)),
                 "[on use Chest]" GIVE "[on start]" OPEN
                 "[on enter @Porch] [set solid of Door to 1]\n"
                 "[on enter @Exit] [if has(Key)] [result `~~~WIN`] [else] [remove Chest] [end]",
                 1, "makes 'Door' solid", "!removes 'Chest'");
}

TEST(nearness_is_noticed) {
    assert_checks(RANCH("", THING("Plate", 4, 3)),
                  LEAVE "[on true distance(Player to Plate) < 1.5]" OPEN, "proved", "");
    assert_checks(RANCH("", THING("Plate", 4, 3)),
                  LEAVE "[on press work] [require any(Player,within(1 of Plate))]" OPEN, "proved",
                  "");
}

TEST(a_crate_can_be_cornered_unless_it_can_be_reset) {
    const char *game = RANCH("", CRATE THING("Lever", 3, 1));
#define PLATE LEAVE "[on true any(Crate,@Corner)]" OPEN
    assert_checks(game, PLATE, "refuted trap", "push Crate to 4,3.");
    assert_checks(game, PLATE "[on use Lever] [reset Crate]", "proved", "");
}

// The lever can be used from the very corner of a tile, and the crates then come back on both
// sides.
TEST(a_reset_does_not_wedge_the_player) {
    assert_checks(
        "{`End Game Dictionary`: {`WIN`: ``}, `Classes`: {`Box`: {`Pushable`: true}, `Coin`: {}},"
        "`Levels`: {`L`: {`Script`: `main.blox`, `Map`: [`##.#####`, `#......#`, `#..#...#`, "
        "`#..#####`],"
        "`Objects`: [{`Class`: `Player`, `At`: [1, 1]}, {`Class`: `Box`, `At`: [1, 2]},"
        "{`Class`: `Box`, `At`: [2, 1]}, {`Name`: `Lever`, `Solid`: true, `At`: [2, 0]}" COIN(1, 1)
            COIN(6, 1) "]}}}",
        "[on use Lever] [reset Box]\n[on meet Coin] [remove Self]\n"
        "[on true not any(Coin)] [result `~~~WIN`]",
        "refuted trap", "!' at 'Lever'");
}

// The door is open for six ticks, so the player must be leaning on it already.
TEST(what_needs_skill_can_be_shown) {
    const char *script = LEAVE "[on press work]" OPEN " [wait 0.1] [set solid of Door to 1]";
    assert_checks(RANCH("", ""), script, "unknown", "at main.blox:2, ",
                  "a race against this trigger", "Rules.Moves");
    assert_build_checks(BUILD_FILES("game.json", RANCH("`Rules`: {`Moves`: [`lean.play`]},", ""),
                                    "main.blox", script, "lean.play",
                                    "walk 4,2\ninput 30 right\ninput 60 right work\n"),
                        "proved", NONE, "assumes the player can do what 'lean.play' does");
}

TEST(what_the_search_leaves_out_is_no_footnote_to_a_proof) {
    assert_checks(RANCH("", ""),
                  "[on start]" OPEN "[on enter @Exit] [require time % 2 < 1] [result `~~~WIN`]",
                  "unknown", "at main.blox:2, this calculates with `time`");
}

TEST(faults_in_scripts_are_found) {
    const char *game = RANCH("`Variables`: {`n`: 0},", THING("Bell", 3, 1));
    assert_checks(game, LEAVE "[on start]" OPEN "[on use Bell] [set n to 1 / n]",
                  "refuted runtime-error", "touch Bell.");
    assert_checks(game, LEAVE "[on start]" OPEN "[name Echo] [on use Bell] [run Echo]",
                  "refuted runaway", "Echo");
    assert_checks(game, LEAVE "[on start]" OPEN "[on use Bell] [set control of Player to 0]",
                  "refuted trap", "leaves 'control' of the player at 0");
}

TEST(every_outcome_of_a_roll_is_tried) {
    assert_checks(RANCH("", THING("Chest", 3, 1)),
                  NEEDS_KEY "[on use Chest] [once] [if random(1, 20) != 13]" GIVE " [end]",
                  "refuted trap", "roll 13; touch Chest.");
    assert_checks(RANCH("", THING("Chest", 3, 1)),
                  NEEDS_KEY "[on use Chest] [if random(1, 20) = 13]" GIVE " [end]", "proved", "");
}

TEST(levels_and_text_locations_lead_to_each_other) {
#define CELLAR(exits)                                                                              \
    "`Location Dictionary`: {`Cellar`: {`Description`: `Dark.`, `Interact`: {`Search`: "           \
    "`~Key`}" exits "}},"
    const char *script = NEEDS_KEY "[on enter @Corner] [result `~~~Cellar`]";
    assert_checks(RANCH(CELLAR(", `Move`: {`Up`: `~~~Ranch`}"), ""), script, "proved", "");
    assert_checks(RANCH(CELLAR(", `Move`: {`Up`: `~~~Previous`}"), ""), script, "proved", "");
    assert_checks(RANCH(CELLAR(""), ""),
                  "[on use Door] [result `~~~WIN`]\n[on enter @Corner] [result `~~~Cellar`]",
                  "refuted trap", "one-way door from 'Ranch' to 'Cellar'");
}

TEST(rules_hold_in_levels) {
    const char *script = LOCK "[on use Chest]" GIVE;
    assert_checks(RANCH("`Rules`: {`Always`: [`not any(Player,@Corner) or not has(Key)`]},",
                        THING("Chest", 3, 1)),
                  script, "refuted rule-broken", "walk @Corner");
    assert_checks(
        RANCH("`Rules`: {`Possible`: [`has(Key) and Door.solid = 0`]},", THING("Chest", 3, 1)),
        script, "proved", "");
    assert_checks(RANCH("`Rules`: {`Doomed`: [`any(Bart,Dead)`]},", MAN("Bart", 3, 1)),
                  NEEDS_KEY "[on use Bart,Alive]" GIVE, "proved", "");
}

RUN_TESTS(cmocka_unit_test(a_key_opens_a_door),
          cmocka_unit_test(a_key_that_is_missing_or_walled_in_wins_nothing),
          cmocka_unit_test(where_the_player_stands_decides_what_an_action_picks),
          cmocka_unit_test(an_objects_texts_are_told_apart),
          cmocka_unit_test(a_quick_timer_does_not_hide_a_slow_one),
          cmocka_unit_test(twins_differ_where_the_first_is_picked),
          cmocka_unit_test(a_needed_character_can_die), cmocka_unit_test(a_key_can_be_wasted),
          cmocka_unit_test(a_door_can_shut_behind_the_player),
          cmocka_unit_test(a_timed_door_needs_a_second_try), cmocka_unit_test(time_is_waited_for),
          cmocka_unit_test(a_deadline_can_be_missed),
          cmocka_unit_test(counters_that_never_stop_are_no_obstacle),
          cmocka_unit_test(pickups_that_are_alike_count_as_one),
          cmocka_unit_test(characters_follow_walk_and_fight),
          cmocka_unit_test(a_follower_is_led_into_an_area),
          cmocka_unit_test(what_is_lost_once_is_not_lost_again),
          cmocka_unit_test(nearness_is_noticed),
          cmocka_unit_test(a_crate_can_be_cornered_unless_it_can_be_reset),
          cmocka_unit_test(a_reset_does_not_wedge_the_player),
          cmocka_unit_test(what_needs_skill_can_be_shown),
          cmocka_unit_test(what_the_search_leaves_out_is_no_footnote_to_a_proof),
          cmocka_unit_test(faults_in_scripts_are_found),
          cmocka_unit_test(every_outcome_of_a_roll_is_tried),
          cmocka_unit_test(levels_and_text_locations_lead_to_each_other),
          cmocka_unit_test(rules_hold_in_levels))
