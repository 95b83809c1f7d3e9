// Save strings, and snapshots across edits to the game.
#include "story/looking.h"

static const char *misfit_after(const char *json, const char *commands) {
    static char text[200];
    TestGame *game = start_game(json, NULL);
    play_lines(game, commands);
    const char *misfit;
    qs_play_save_string(game->play, &misfit);
    strncpy(text, misfit ? misfit : "fits", sizeof text - 1);
    end_game(game);
    return text;
}

TEST(a_save_string_says_what_it_cannot_hold) {
    const char *odd = HALL(
        "", STRINGIZE("Move": {"A": "~R&D", "B": "~~50%", "C": "~and/or", "D": {"Once": true}}));
    assert_string_equal(misfit_after(odd, ""), "fits");
    assert_contains(misfit_after(odd, "move A"), "'R&D'");
    assert_contains(misfit_after(odd, "move B"), "'50%'");
    assert_contains(misfit_after(odd, "move C"), "'and/or'");
    assert_contains(misfit_after(odd, "move D"), "Once");
    assert_contains(misfit_after(HALL("`Variables`: {`n`: 0},", ""), ""), "variables");
    assert_contains(misfit_after("{`Levels`: {`A`: {`Map`: [`.`]}}}", ""), "levels");
}

TEST(a_save_string_is_read_as_people_write_it) {
    TestGame *game = start_game(STRINGIZE({"Renamed": {"Garden": "Yard", "Lamp": "Key"},
        "Location Dictionary": {"Hall": {"Move": {"Get": "~Key~A!,B!"}}, "Yard": {}, "Paris, Texas": {}}}), NULL);
    const char *const cases[][3] = {
        {" yard / hall , Yard % key , KEY %a!% 99 ", "Yard/Hall%Key%A!%50", ""},
        {"Hall/Yard/Hall%%%0", "Hall/Yard%%%0", ""},
        {"Hall/Paris, Texas%%%", "Hall/Paris, Texas%%%0", ""},
        {"Garden/Garden%Lamp%%0", "Yard/Yard%Key%%0", ""},
        {"Hall/Moon%Sock%Z!%0", "Hall/%%%0", "<save-dropped>|<save-dropped>|<save-dropped>"},
        {"Moon/%Key%%0", "Hall/%%%0", "<bad-save>"},
        {"Yard/%%%0%more", "Hall/%%%0", "<bad-save>"},
        {"", "Hall/%%%0", "<bad-save>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        qs_play_load_string(game->play, cases[i][0]);
        assert_plays(game, "", cases[i][2]);
        assert_state(game, cases[i][1]);
    }
    end_game(game);
}

// Plays the first game, and loads its snapshot into the second.
static TestGame *carry_over(const char *before, const char *commands, const char *after) {
    TestGame *old = start_game(before, NULL);
    TestGame *edited = start_game(after, NULL);
    play_lines(old, commands);
    const char *json;
    assert_int_equal(qs_play_save_json(old->play, &json), QS_OK);
    qs_play_load_json(edited->play, json, strlen(json));
    end_game(old);
    return edited;
}

#define FIRST_EDITION                                                                              \
    HALL(STRINGIZE("Variables": {"gold": 0, "mood": "calm", "hp": 9},),                                       \
        STRINGIZE("Interact": {"Loot": {"Once": true, "Result": "~Key,Sock~Rich!,gold=5"},        \
                                "Ask": {"Description": "Hm?", "Options": {"No": ""}}}))

TEST(new_things_start_afresh_and_renamed_ones_carry_over) {
    TestGame *game = carry_over(
        FIRST_EDITION, "interact Loot; interact Ask",
        STRINGIZE({
        "Renamed": {"Hall": "Lobby", "Lobby": "Foyer", "Key": "Pass", "Rich!": "Paid!", "gold": "coins"},
        "Variables": {"luck": 4, "hp": {"Max": 5}, "mood": "sad", "coins": 0},
        "Location Dictionary": {"New": {}, "Foyer": {"Interact": {
            "Ask": {"Description": "Eh?", "Options": {"Yes": ""}},
            "Loot": {"Once": true, "Result": "~Hat,Sock,Pass~Paid!"}}}}}));
    assert_plays(game, "print luck; print hp; print mood; print coins", "4|5|calm|5");
    assert_plays(game, "choose Yes; try interact Loot", "<refused>");
    assert_state(game, "Foyer/%Sock,Pass%Paid!%100");
    end_game(game);
}

TEST(what_is_gone_is_dropped_by_name) {
    TestGame *game =
        carry_over(FIRST_EDITION, "interact Loot; interact Ask",
                   HALL("`Variables`: {`mood`: 1, `hp`: 0},", "`Move`: {`Get`: `~Key`}"));
    const char *const dropped[] = {"'Sock'", "'Rich!'", "'Loot'", "'Ask'", "'gold'", "'mood'"};
    qs_Event event;
    for (size_t i = 0; i < COUNT_OF(dropped); i++) {
        assert_true(qs_play_next_event(game->play, &event));
        assert_string_equal(event.name, "save-dropped");
        assert_contains(event.text, dropped[i]);
    }
    assert_plays(game, "print mood; print hp", "1|9");
    assert_state(game, "Hall/%Key%%0");
    end_game(game);
}

TEST(a_picked_option_stays_picked_when_versions_move) {
    TestGame *game = carry_over(HALL(
        "", STRINGIZE("Default": {"Move": {"Go": "~~A"}}, "A": {"Move": {"Go": {"Once": true}}})),
                      "move Go; move Go",
                      HALL("", STRINGIZE("A": {"Move": {"Go": {"Once": true}}}, "Default": {"Move": {"Go": "~~A"}})));
    assert_plays(game, "try move Go", "<refused>");
    end_game(game);
}

#define SHOP(seam_class)                                                                           \
    "{`Classes`: {`Rock`: {}}, `Worktops`: [{`Name`: `Mine`}], `Craft Items`: [{`Name`: `Ore`}], " \
    "`Recipes`: [{`interactionType`: 1, `worktopType`: `Mine`, `craftingTime`: 9, `outputs`: "     \
    "[`Ore`]}], "                                                                                  \
    "`Levels`: {`Pit`: {`Map`: [`...`], `Objects`: [{`Name`: `Seam`, `Class`: `" seam_class        \
    "`, `At`: [1, 0]}, "                                                                           \
    "{`Class`: `Mine`, `At`: [2, 0]}, {`Class`: `Player`, `At`: [0, 0]}]}}}"

TEST(work_stops_at_what_is_no_longer_a_worktop) {
    TestGame *game = carry_over(SHOP("Mine"), "input 2 right; input 5 work", SHOP("Rock"));
    const char *json;
    assert_int_equal(qs_play_save_json(game->play, &json), QS_OK);
    assert_contains(json, "\"working_at\":[0,0,0,0]");
    assert_plays(game, "input 5 work", "");
    end_game(game);
}

TEST(a_snapshot_that_does_not_fit_is_refused) {
    const char *const faulty[] = {
        "",
        "[]",
        "{}",
        "{\"format\": 1",
        STRINGIZE({"format": 2, "location": "Yard"}),
                  STRINGIZE({"format": 1, "location": "Moon"}),
                            STRINGIZE({"format": 1, "location": 3}),
                                      STRINGIZE({"format": 1, "location": "Yard", "items": [[]]}),
                                                 STRINGIZE({"format": 1, "location": "Yard", "time": -1})};
    TestGame *game = start_game(HALL("`Renamed`: {`Moon`: `Sun`, `Sun`: `Moon`},", ""), NULL);
    for (size_t i = 0; i < COUNT_OF(faulty); i++) {
        assert_int_equal(qs_play_load_json(game->play, faulty[i], strlen(faulty[i])), QS_INVALID);
        assert_plays(game, "", "<bad-save>");
        assert_state(game, "Hall/%%%0");
    }
    end_game(game);
}

TEST(an_image_plays_alone_and_damage_is_detected) {
    TestGame *game = start_game(FIRST_EDITION, NULL);
    qs_GameDef def = {0};
    const void *image = qs_build_image(game->build, &def.image_size);
    char *copy = qs_arena_allocate(&game->arena, def.image_size);
    def.image = memcpy(copy, image, def.image_size);
    qs_Game *opened;
    for (size_t at = 0; at < def.image_size; at++) {
        copy[at] ^= 4;
        assert_int_equal(qs_game_open(&def, &opened), QS_INVALID);
        copy[at] ^= 4;
    }
    assert_int_equal(qs_game_open(&def, &opened), QS_OK);
    qs_Play *play;
    assert_int_equal(qs_play_start(opened, &(qs_PlayDef){.seed = 1}, &play), QS_OK);
    assert_int_equal(qs_play_hash(play), qs_play_hash(game->play));
    qs_play_destroy(play);
    qs_game_close(opened);
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(a_save_string_says_what_it_cannot_hold),
          cmocka_unit_test(a_save_string_is_read_as_people_write_it),
          cmocka_unit_test(new_things_start_afresh_and_renamed_ones_carry_over),
          cmocka_unit_test(what_is_gone_is_dropped_by_name),
          cmocka_unit_test(a_picked_option_stays_picked_when_versions_move),
          cmocka_unit_test(work_stops_at_what_is_no_longer_a_worktop),
          cmocka_unit_test(a_snapshot_that_does_not_fit_is_refused),
          cmocka_unit_test(an_image_plays_alone_and_damage_is_detected))
