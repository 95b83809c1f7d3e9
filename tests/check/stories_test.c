// Each finding of a story, with its words and its replay.
#include "check/checking.h"

#define STORY(others, hall)                                                                        \
    "{" others "`End Game Dictionary`: {`WIN`: `Won.`}, `Location Dictionary`: {`Hall`: " hall "}" \
    "}"
#define MENU(options) "{`Move`: {`Out`: `~~~WIN`}, `Interact`: {" options "}}"

TEST(a_choice_needs_an_option) {
    assert_checks(
        STORY("", MENU("`Ask`: {`Description`: `Well?`, `Options`: {`Why`: {`Once`: true}}}")), "",
        "refuted no-options", "interact Ask; choose Why; interact Ask.");
}

TEST(a_game_that_cannot_be_won_has_no_traps) {
    assert_checks(STORY("", "{`Move`: {`Out`: {`Requires`: `false`, `Result`: `~~~WIN`}}}"), "",
                  "refuted unwinnable unreachable", "'Out' is never on offer");
}

TEST(a_conversation_needs_a_way_out) {
    assert_checks(
        STORY("`Conversations`: {`Chat`: {`Description`: `So.`, `Options`: {`Nod`: `~~~Chat`}}},",
              MENU("`Sit`: `~~~Chat`")),
        "", "refuted trap", "a conversation with no way out");
}

TEST(versions_should_leave_no_doubt) {
#define FLAGS MENU("`A`: `~~A`, `B`: `~~B`")
    assert_checks(STORY("", "{`Default`: " FLAGS ", `A`: " FLAGS ", `B`: " FLAGS "}"), "",
                  "proved version-tie", "'A' and 'B' can apply at once");
    assert_checks(STORY("", "{`/A`: " FLAGS "}"), "", "proved no-version", "interact A.");
}

TEST(progress_should_add_up) {
    assert_checks(STORY("`Checkpoint! Count`: 4,", MENU("`A`: `~~A!`")), "", "proved progress",
                  "can't pass 25%");
    assert_checks(STORY("`Checkpoint! Count`: 1,", MENU("`A`: `~~A!!`")), "", "proved progress",
                  "can hold 2");
}

TEST(rules_are_claims) {
#define TWO MENU("`A`: `~A`, `B`: {`Requires`: `has(A)`, `Result`: `~B,/A`}")
    assert_checks(STORY("`Rules`: {`Always`: [`has(A) or not has(B)`]},", TWO), "",
                  "refuted rule-broken", "interact A; interact B.");
    assert_checks(STORY("`Rules`: {`Possible`: [`has(A) and has(B)`]},", TWO), "", "proved", "");
    assert_checks(STORY("`Rules`: {`Possible`: [`percent > 0`]},", TWO), "", "refuted rule-broken",
                  "should be possible");
}

TEST(what_follows_doom_is_no_trap) {
#define POISON                                                                                     \
    "{`Move`: {`Out`: {`Requires`: `not reached(Ill)`, `Result`: `~~~WIN`}}, `Interact`: "         \
    "{`Drink`: {`Once`: true, `Result`: `~Cup~Ill`}, `Drop`: `~/Cup`}}"
    assert_checks(STORY("", POISON), "", "refuted trap", "interact Drink.");
    assert_checks(STORY("`Rules`: {`Doomed`: [`has(Cup)`]},", POISON), "", "proved", "");
}

TEST(an_item_that_only_a_trigger_gives_is_reached) {
    assert_checks(STORY("`Scripts`: [`main.blox`],", MENU("")), "[on start] [result `~Hat`]",
                  "proved", "");
}

TEST(a_roll_before_the_first_command_takes_a_seed) {
    assert_checks(
        STORY("`Scripts`: [`main.blox`],",
              "{`Move`: {`Out`: {`Requires`: `not reached(Cursed)`, `Result`: `~~~WIN`}}}"),
        "[on start] [if random(1, 6) = 6] [result `~~Cursed`] [end]", "refuted trap",
        "right from the start");
}

RUN_TESTS(cmocka_unit_test(a_choice_needs_an_option),
          cmocka_unit_test(a_game_that_cannot_be_won_has_no_traps),
          cmocka_unit_test(a_conversation_needs_a_way_out),
          cmocka_unit_test(versions_should_leave_no_doubt),
          cmocka_unit_test(progress_should_add_up), cmocka_unit_test(rules_are_claims),
          cmocka_unit_test(what_follows_doom_is_no_trap),
          cmocka_unit_test(an_item_that_only_a_trigger_gives_is_reached),
          cmocka_unit_test(a_roll_before_the_first_command_takes_a_seed))
