// Small levels whose verdicts are known.
#include "check/checking.h"

// Two rooms, with the Door between them at 5,2. The player starts on the left.
#define RANCH(others, objects)                                                                     \
    "{" others "`End Game Dictionary`: {`WIN`: `Won.`}, "                                          \
    "`Classes`: {`Man`: {`Is`: [`Character`]}, `Prop`: {`Solid`: true}, `Coin`: {}},"              \
    "`Starting Position`: `Ranch`, `Levels`: {`Ranch`: {"                                          \
    "`Map`: [`###########`, `#....#....#`, `#.........#`, `#....#....#`, `###########`],"          \
    "`Areas`: {`Exit`: [9, 1, 1, 3], `Porch`: [6, 1, 1, 3], `Corner`: [1, 3, 1, 1]},"              \
    "`Script`: `main.blox`, `Objects`: [{`Class`: `Player`, `At`: [1, 1]},"                        \
    "{`Name`: `Door`, `Class`: `Prop`, `At`: [5, 2]}" objects "]}}}"

#define THING(name, x, y) ", {`Name`: `" name "`, `Class`: `Prop`, `At`: [" #x ", " #y "]}"
#define MAN(name, x, y) ", {`Name`: `" name "`, `Class`: `Man`, `At`: [" #x ", " #y "]}"
#define COIN(x, y) ", {`Class`: `Coin`, `At`: [" #x ", " #y "]}"

#define OPEN "[set solid of Door to 0]\n"
#define LEAVE "[on enter @Exit] [result `~~~WIN`]\n"
#define LOCK "[on use Door] [require has(Key)] [result `~/Key`]" OPEN LEAVE
#define GIVE "[result `~Key`]\n"

TEST(a_key_opens_a_door) {
    assert_checks(RANCH("", THING("Chest", 3, 1)), LOCK "[on use Chest] [once]" GIVE, "proved", "");
    assert_checks(RANCH("", COIN(3, 3)), LOCK "[on meet Coin] [remove Self]" GIVE, "proved", "");
    assert_checks(RANCH("", MAN("Bart", 3, 1)), LOCK "[on death Bart]" GIVE, "proved", "");
    assert_checks(RANCH("", ""), LOCK "[on press work]" GIVE, "proved", "");
    assert_checks(RANCH("", ""), LOCK "[on signal Post]" GIVE, "proved", "");
    assert_checks(RANCH("", ""), LOCK "[on leave @Corner]" GIVE, "proved", "");
}

TEST(a_missing_key_is_an_error_and_a_walled_in_one_a_warning) {
    assert_checks(RANCH("", ""),
                  "[on enter @Exit] [require has(Key)] [result `~~~WIN`]\n[on start]" OPEN,
                  "refuted unwinnable unreachable", "no play reaches 'WIN'");
    assert_checks(RANCH("", THING("Chest", 8, 1)), LOCK "[on use Chest]" GIVE,
                  "unknown unwinnable? unreachable", "isn't certain");
}

#define NEEDS_KEY "[on use Door] [require has(Key)] [result `~~~WIN`]\n"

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
    assert_checks(game, FLIP "[on true Coin.flipped = 1] [result `~~~WIN`]", "unknown trap?", "");
    assert_checks(game, FLIP "[on true any(Coin,first(1),flipped=1)] [result `~~~WIN`]",
                  "unknown trap?", "");
}

TEST(a_needed_character_can_die) {
    const char *game = RANCH("", MAN("Bart", 3, 1));
    assert_checks(game, NEEDS_KEY "[on use Bart,Alive]" GIVE, "refuted trap",
                  "leaves 'Bart' dead. Out of reach for good: the item 'Key'.\nattack Bart.");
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

TEST(a_door_that_shuts_behind_the_player_is_not_certain) {
    assert_checks(RANCH("", THING("Chest", 3, 1)),
                  "[on use Chest]" GIVE "[on start]" OPEN
                  "[on enter @Porch] [set solid of Door to 1]\n"
                  "[on enter @Exit] [require has(Key)] [result `~~~WIN`]",
                  "unknown trap?", "makes 'Door' solid");
}

TEST(a_race_is_not_proved_and_not_refuted) {
    assert_checks(RANCH("", THING("Lever", 4, 1)),
                  LEAVE "[on use Lever]" OPEN " [wait 3] [set solid of Door to 1]",
                  "unknown unwinnable? unreachable", "");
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
    assert_checks(RANCH("", ""), LEAVE "[on start] [wait 90]" OPEN, "unknown", "after 60 seconds");
}

TEST(a_deadline_is_a_trap_unless_it_ends_the_game) {
    const char *game = RANCH("", THING("Chest", 3, 1));
    assert_checks(game, NEEDS_KEY "[on after 30] [remove Chest]\n[on use Chest]" GIVE,
                  "refuted trap", "wait 30.");
    assert_checks(game, NEEDS_KEY "[on after 30] [kill Player]\n[on use Chest]" GIVE, "proved", "");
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

TEST(a_certain_trap_is_found_behind_an_uncertain_one) {
    assert_checks(RANCH("", THING("Chest", 3, 1)),
                  "[on use Chest]" GIVE "[on start]" OPEN
                  "[on enter @Porch] [set solid of Door to 1]\n"
                  "[on enter @Exit] [if has(Key)] [result `~~~WIN`] [else] [remove Chest] [end]",
                  "refuted trap", "removes 'Chest'");
}

TEST(nearness_is_noticed) {
    assert_checks(RANCH("", THING("Plate", 4, 3)),
                  LEAVE "[on true distance(Player to Plate) < 1.5]" OPEN, "proved", "");
    assert_checks(RANCH("", THING("Plate", 4, 3)),
                  LEAVE "[on press work] [require any(Player,within(1 of Plate))]" OPEN, "proved",
                  "");
}

TEST(what_needs_skill_can_be_shown) {
#define CRATE ", {`Name`: `Crate`, `Class`: `Coin`, `At`: [2, 3], `Variables`: {`pushable`: 1}}"
    const char *script = LEAVE "[on true any(Crate,@Corner)]" OPEN;
    assert_checks(RANCH("", CRATE), script, "unknown unwinnable? unreachable", "");
    check_inline(BUILD_FILES("game.json", RANCH("`Rules`: {`Moves`: [`push.play`]},", CRATE),
                             "main.blox", script, "push.play", "walk 3,2\nwalk 3,3\nwalk 2,3\n"),
                 "proved", "", __FILE__, __LINE__);
}

TEST(faults_in_scripts_are_found) {
    const char *game = RANCH("`Variables`: {`n`: 0},", THING("Bell", 3, 1));
    assert_checks(game, LEAVE "[on start]" OPEN "[on use Bell] [set n to 1 / n]",
                  "refuted runtime-error", "touch Bell.");
    assert_checks(game, LEAVE "[on start]" OPEN "[name Echo] [on use Bell] [run Echo]",
                  "refuted runaway", "Echo");
    assert_checks(game, LEAVE "[on start]" OPEN "[on use Bell] [set control of Player to 0]",
                  "unknown trap?", "");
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
          cmocka_unit_test(a_missing_key_is_an_error_and_a_walled_in_one_a_warning),
          cmocka_unit_test(where_the_player_stands_decides_what_an_action_picks),
          cmocka_unit_test(an_objects_texts_are_told_apart),
          cmocka_unit_test(a_quick_timer_does_not_hide_a_slow_one),
          cmocka_unit_test(twins_differ_where_the_first_is_picked),
          cmocka_unit_test(a_needed_character_can_die), cmocka_unit_test(a_key_can_be_wasted),
          cmocka_unit_test(a_door_that_shuts_behind_the_player_is_not_certain),
          cmocka_unit_test(a_race_is_not_proved_and_not_refuted),
          cmocka_unit_test(time_is_waited_for),
          cmocka_unit_test(a_deadline_is_a_trap_unless_it_ends_the_game),
          cmocka_unit_test(counters_that_never_stop_are_no_obstacle),
          cmocka_unit_test(pickups_that_are_alike_count_as_one),
          cmocka_unit_test(characters_follow_walk_and_fight),
          cmocka_unit_test(a_follower_is_led_into_an_area),
          cmocka_unit_test(a_certain_trap_is_found_behind_an_uncertain_one),
          cmocka_unit_test(nearness_is_noticed), cmocka_unit_test(what_needs_skill_can_be_shown),
          cmocka_unit_test(faults_in_scripts_are_found),
          cmocka_unit_test(every_outcome_of_a_roll_is_tried),
          cmocka_unit_test(levels_and_text_locations_lead_to_each_other),
          cmocka_unit_test(rules_hold_in_levels))
