// Options and special choices in a save that is loaded after the story has been edited.
#include "support/editions.h"

#define ROOM(options)                                                                              \
    start_game("{`Variables`: {`n`: 0}, `Location Dictionary`: {`Hall`: {`Interact`: {" options    \
               "}}}}",                                                                             \
               NULL)
#define ONCE(label, result) "`" label "`: {`Once`: true, `Result`: `" result "`}"
#define CHOICE(label, options)                                                                     \
    "`" label "`: {`Once`: true, `Description`: `Hm?`, `Options`: {" options "}}"

static void assert_then(TestGame *game, const char *commands, const char *log) {
    assert_plays(game, commands, log);
    end_game(game);
}

TEST(a_reworded_option_stays_picked) {
    assert_then(carry_over(ROOM(ONCE("Loot", "a~Key")), "interact Loot",
                           ROOM(ONCE("Sing", "la") "," ONCE("Search", "b~Key"))),
                "try interact Search; interact Sing", "<refused>|la");
    assert_then(carry_over(ROOM(ONCE("Who", "a") "," ONCE("Why", "b")), "interact Who",
                           ROOM(ONCE("Why?", "b") "," ONCE("Who?", "a"))),
                "try interact Who?; interact Why?", "<refused>|b");
}

TEST(another_option_is_not_taken_for_it) {
    assert_then(carry_over(ROOM(ONCE("Desk", "a~Key") "," ONCE("Bed", "a~Key")), "interact Desk",
                           ROOM(ONCE("Bed", "a~Key"))),
                "interact Bed", "<save-dropped>|a");
    assert_then(
        carry_over(ROOM(ONCE("Desk", "a~Key")), "interact Desk", ROOM(ONCE("Bed", "b~Hat,Key"))),
        "interact Bed", "<save-dropped>|b");
}

TEST(an_open_choice_outlives_rewording_on_the_way_to_it) {
    assert_then(carry_over(ROOM(CHOICE("Ask", CHOICE("More", "`End`: `a`"))),
                           "interact Ask; choose More",
                           ROOM(CHOICE("Talk", CHOICE("Go on", "`Stop`: `b`")))),
                "choose Stop; try interact Talk", "b|<refused>");
}

TEST(from_a_choice_that_is_gone_the_player_goes_back_a_step) {
    assert_then(carry_over(ROOM(CHOICE("Ask", CHOICE("More", "`End`: `a~Key`"))),
                           "interact Ask; choose More", ROOM(CHOICE("Ask", ONCE("More", "b~Key")))),
                "choose More; print has(Key)", "<save-dropped>|b|1");
}

TEST(a_choice_with_nothing_on_offer_is_closed) {
    assert_then(carry_over(ROOM(CHOICE("Ask", "`End`: ``")), "interact Ask",
                           ROOM(CHOICE("Ask", "`End`: {`Requires`: `n > 0`}") ", `Sit`: `a`")),
                "interact Sit", "<save-mended>|a");
}

#define TALKER(talks)                                                                              \
    "{`Conversations`: {" talks "}, `Scripts`: [`main.blox`], `Location Dictionary`: {`Hall`: "    \
    "{}}}"
#define TALK(name) "`" name "`: {`Options`: {`Bye`: ``}}"

TEST(a_run_goes_on_when_its_conversation_is_gone) {
    assert_then(carry_over(start_game(TALKER(TALK("A")), "[on start] [talk A] [say `on`]"),
                           "print 0",
                           start_game(TALKER(TALK("B")), "[on start] [talk B] [say `on`]")),
                "print 0", "<save-dropped>|on|0");
}

#define GUARD(talks)                                                                               \
    "{`Conversations`: {" talks "}, `Levels`: {`L`: {`Map`: [`..`], `Script`: `main.blox`}}}"
#define HALT "[name Free] [set control of Player to 1]\n[on start] [set control of Player to 0]"

TEST(control_comes_back_when_the_choice_that_gave_it_is_gone) {
    assert_then(carry_over(start_game(GUARD("`A`: {`Options`: {`Bye`: {`Run`: `Free`}}}"),
                                      HALT "[result `~~~A`]"),
                           "print 0", start_game(GUARD(""), HALT "[result `~~~`] [run Free]")),
                "print Player.control", "<save-dropped>|<save-mended>|1");
}

RUN_TESTS(cmocka_unit_test(control_comes_back_when_the_choice_that_gave_it_is_gone),
          cmocka_unit_test(a_reworded_option_stays_picked),
          cmocka_unit_test(another_option_is_not_taken_for_it),
          cmocka_unit_test(an_open_choice_outlives_rewording_on_the_way_to_it),
          cmocka_unit_test(from_a_choice_that_is_gone_the_player_goes_back_a_step),
          cmocka_unit_test(a_choice_with_nothing_on_offer_is_closed),
          cmocka_unit_test(a_run_goes_on_when_its_conversation_is_gone))
