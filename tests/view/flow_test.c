// Each ordinary way to lose progress, and what happens instead. loss_test.c tries them at random.
#include "view/viewer.h"

#include <questsmith/workshop.h>

#define CAVE(tag)                                                                                  \
    BUILD_FILES(                                                                                   \
        "game.json",                                                                               \
        "{`Title`: `Cave`, `Save File Tag`: `" tag "`, `End Game Dictionary`: {`Fell`: `Ouch.`},"  \
        " `Location Dictionary`: {`Mouth`: {`Move`: {`In`: `~~~Deep`, `Up`: `~~~Ledge`},"          \
        " `Interact`: {`Talk`: `~Key~~Hermit`, `Slip`: {`Options`: {`Scream`: `~~~Fell`}}}},"      \
        " `Deep`: {`Move`: {`On`: `~~~Pool`}}, `Pool`: {`Move`: {`Out`: `~~~Mouth`}}, `Ledge`: "   \
        "{}},"                                                                                     \
        " `Conversations`: {`Hermit`: {`Description`: `Well?`, `Options`: {`Bye`: ``}}}}")

// A story, whose option `Work` leads to a shop. It has an evening after each day.
static qs_Build *build_shop(void) {
    return BUILD_FILES(
        "game.json",
        "{`Starting Position`: `Home`, `Location Dictionary`: {`Home`: {`Move`: {`Work`: "
        "`~~~Shop`}}},"
        " `Craft Items`: [`Ore`], `Orders`: [{`Item`: `Ore`, `Price`: 5}], `Worktops`: [{`Name`:"
        " `Pile`, `Gives`: `Ore`}, {`Name`: `Desk`, `Role`: `order`}, {`Name`: `Till`, `Role`: "
        "`sell`}],"
        " `Upgrades`: [{`Name`: `Oil`, `Price`: 1}, {`Name`: `Wax`, `Price`: 1}],"
        " `Days`: {`Customers`: 1, `Patience`: 20, `Gap`: 1}, `Scripts`: [`main.blox`],"
        " `Levels`: {`Shop`: {`Map`: [`.....`, `.....`], `Objects`: [{`Class`: `Desk`, `At`: [0, "
        "0]},"
        " {`Class`: `Pile`, `At`: [2, 0]}, {`Class`: `Till`, `At`: [4, 0]}]}}}",
        "main.blox", "[on day end] [result `~~~Home`]");
}

static const char *place(const Viewer *viewer) {
    return qs_play_scene(qs_view_play(viewer->view)).location;
}

// What the screen for loading shows to someone who opens the game now.
static const char *saves_of(const Viewer *viewer, const char *path) {
    Viewer *later = open_second_viewer(viewer, 9);
    choose(later->view, path);
    const char *words = page_words(later->view);
    close_viewer(later);
    return words;
}

TEST(a_new_game_and_a_used_slot_are_asked_about) {
    Viewer *viewer = open_viewer(CAVE("A"), NULL);
    choose(viewer->view, "New game; In; Menu; Save; Slot 1; On; Menu; Save; Slot 1");
    assert_contains(page_words(viewer->view), "Replace slot 1?|The save that is there (Deep, <");
    hold_key(viewer, "Enter", 1);
    assert_contains(page_words(viewer->view), "Slot 1: Deep");
    choose(viewer->view, "Back; Title screen; New game");
    assert_contains(page_words(viewer->view), "Start a new game?|Your autosave (Pool, <");
    choose(viewer->view, "Start anyway");
    assert_contains(saves_of(viewer, "Load"), "Autosave: Pool");
    choose(viewer->view, "Up; Menu; Load; Slot 1");
    assert_contains(page_words(viewer->view), "Load this save?|Your autosave (Ledge, <");
    close_viewer(viewer);
}

TEST(what_costs_nothing_is_not_asked_about) {
    Viewer *viewer = open_viewer(CAVE("A"), NULL);
    choose(viewer->view, "New game; In; Menu; Save; Slot 1; Menu; Save; Slot 1; Menu; Load; Slot 1;"
                         " Menu; Title screen; New game");
    assert_string_equal(place(viewer), "Mouth");
    close_viewer(viewer);
}

TEST(a_file_that_is_loaded_during_play_stays_in_its_own_profile) {
    Viewer *other = open_viewer(CAVE("A"), NULL);
    choose(other->view, "New game; Up; Menu; Save; Download saves");
    Viewer *viewer = open_viewer(CAVE("A"), NULL);
    choose(viewer->view, "New game; Menu; Load");
    qs_view_import(viewer->view, "a.json", buffer_slice(&other->download));
    assert_contains(page_words(viewer->view), "Load from Player 2|");
    choose(viewer->view, "Back; Resume; In");
    assert_contains(saves_of(viewer, "Profile"), "Player: Deep|Delete|Player 2: Ledge|");

    choose(viewer->view, "Menu; Load");
    qs_view_import(viewer->view, "a.json", buffer_slice(&other->download));
    choose(viewer->view, "Autosave");
    assert_string_equal(place(viewer), "Ledge");
    close_viewer(viewer);
    close_viewer(other);
}

TEST(another_games_file_is_refused) {
    Viewer *other = open_viewer(CAVE("B"), NULL);
    choose(other->view, "New game; Up; Menu; Save; Download saves");
    Viewer *viewer = open_viewer(CAVE("A"), NULL);
    qs_view_import(viewer->view, "a.json", buffer_slice(&other->download));
    assert_contains(page_words(viewer->view), "The file 'a.json' holds the saves of another game.");
    // A file that doesn't name its game is judged by its saves.
    qs_view_import(
        viewer->view, "b.json",
        slice_of("{\"format\": 1, \"name\": \"Al\", \"slots\": {\"1\": {\"location\": "
                 "\"Saloon\", \"snapshot\": {\"format\": 1, \"location\": \"Saloon\"}}}}"));
    assert_contains(page_words(viewer->view), "The file 'b.json' holds the saves of another game.");
    assert_contains(saves_of(viewer, "Profile"), "There are none yet.");
    close_viewer(viewer);
    close_viewer(other);
}

TEST(what_is_gained_in_a_talk_is_kept_but_a_fatal_choice_is_not) {
    Viewer *viewer = open_viewer(CAVE("A"), NULL);
    choose(viewer->view, "New game; Talk");
    hold_key(viewer, "Escape", 1);
    choose(viewer->view, "Title screen; Continue; Bye; Inventory; Key; Back; Back; Slip");
    hold_key(viewer, "Escape", 1);
    choose(viewer->view, "Title screen; Continue");
    assert_string_equal(screen_name(viewer->view), "story");
    close_viewer(viewer);
}

static Viewer *fall_behind(Viewer *newer) {
    choose(newer->view, "New game; In");
    Viewer *older = open_second_viewer(newer, 2);
    choose(older->view, "Continue");
    choose(newer->view, "On; Out; Up");
    choose(older->view, "On");
    assert_string_equal(screen_name(older->view), "rival");
    assert_contains(saves_of(newer, "Load"), "Autosave: Ledge");
    return older;
}

TEST(an_older_copy_of_the_game_has_three_ways_on) {
    static const char *const ways[][3] = {
        {"Keep both", "Pool", "Player: Ledge|Delete|Player 2: Pool|"},
        {"Go on from the autosave", "Ledge", "Player: Ledge|Delete|New"},
        {"Go on with this game", "Pool", "Player: Pool|Delete|New"}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Viewer *newer = open_viewer(CAVE("A"), NULL);
        Viewer *older = fall_behind(newer);
        choose(older->view, ways[i][0]);
        assert_string_equal(place(older), ways[i][1]);
        assert_contains(saves_of(newer, "Profile"), ways[i][2]);
        close_viewer(older);
        close_viewer(newer);
    }
}

TEST(a_yes_covers_only_the_save_that_was_shown) {
    Viewer *viewer = open_viewer(CAVE("A"), NULL);
    choose(viewer->view, "New game; In; Menu; Title screen; New game");
    Viewer *other = open_second_viewer(viewer, 2);
    choose(other->view, "Continue; On");
    choose(viewer->view, "Start anyway");
    assert_contains(page_words(viewer->view),
                    "has just saved, so please read this again.|Your autosave (Pool");
    close_viewer(other);
    close_viewer(viewer);
}

TEST(two_copies_keep_each_others_settings_and_a_failure_is_told) {
    Viewer *viewer = open_viewer(CAVE("A"), NULL);
    Viewer *other = open_second_viewer(viewer, 2);
    choose(viewer->view, "Settings");
    choose(other->view, "Settings; Text size");
    qs_view_set_slider(viewer->view, item_starting(viewer->view, "Volume"), 10);
    assert_contains(stored_text(&viewer->memory, "settings.txt"), "volume=10\ntext=125\n");
    viewer->memory.is_full = true;
    choose(viewer->view, "Text size");
    assert_contains(page_words(viewer->view), "The settings weren't kept");
    assert_contains(page_words(viewer->view), "Text size: 150%");
    close_viewer(other);
    close_viewer(viewer);
}

TEST(leaving_is_asked_about_while_nothing_can_be_saved) {
    Viewer *viewer = open_viewer(CAVE("A"), NULL);
    viewer->memory.is_full = true;
    choose(viewer->view, "New game; In; Menu; Quit");
    assert_false(viewer->has_quit || qs_view_suspend(viewer->view));
    assert_contains(page_words(viewer->view), "Quit without saving?");
    viewer->memory.is_full = false;
    choose(viewer->view, "Cancel; Quit");
    assert_true(viewer->has_quit);
    assert_contains(saves_of(viewer, "Load"), "Autosave: Deep");
    close_viewer(viewer);
}

TEST(a_game_that_storage_refuses_can_still_be_downloaded) {
    Viewer *viewer = open_viewer(CAVE("A"), NULL);
    viewer->memory.is_full = true;
    choose(viewer->view, "New game; In; Menu; Save; Download saves");
    Viewer *elsewhere = open_viewer(CAVE("A"), NULL);
    for (int i = 0; i < 2; i++) {
        qs_view_import(elsewhere->view, "a.json", buffer_slice(&viewer->download));
    }
    assert_contains(saves_of(elsewhere, "Profile"), "Profiles|Player: Deep|Delete|New profile");
    close_viewer(elsewhere);
    close_viewer(viewer);
}

static void tap(Viewer *viewer, float x, float y) {
    qs_view_pointer(viewer->view, POINTER_FIRST_FINGER, POINTER_DOWN, x, y);
    qs_view_pointer(viewer->view, POINTER_FIRST_FINGER, POINTER_UP, x, y);
    pass_ticks(viewer, 1);
}

TEST(a_finger_can_press_a_use_hint_and_reach_the_menu_in_a_talk) {
    const char *game =
        "{`Conversations`: {`Chat`: {`Options`: {`Bye`: ``}}}, `Levels`: {`L`: {`Script`: "
        "`a.blox`, `Map`: [`.....`, `.....`, `.....`],"
        " `Objects`: [{`Class`: `Player`, `At`: [2, 2]}, {`Name`: `Well`, `At`: [2, 1]}]}}}";
    Viewer *viewer =
        open_viewer(BUILD_FILES("game.json", game, "a.blox", "[on use Well] [talk Chat]"), NULL);
    tap(viewer, -1, -1);
    choose(viewer->view, "New game");
    pass_ticks(viewer, 60);
    const Draw *hint = NULL; // of the two that say so, the button is in the corner
    for (const Draw *draw = viewer->frame->draws;
         draw < viewer->frame->draws + viewer->frame->draw_count; draw++) {
        if (draw->kind == DRAW_TEXT && strcmp(draw->text, "Use") == 0 &&
            (!hint || draw->x < hint->x)) {
            hint = draw;
        }
    }
    Draw pressed = hint ? *hint : (Draw){0};
    tap(viewer, pressed.x + 1, pressed.y - 1);
    choose(viewer->view, "Menu");
    assert_contains(page_words(viewer->view), "Save: Not in a choice");
    close_viewer(viewer);
}

static void win_a_day(Viewer *viewer) {
    hold_key(viewer, "Enter", 1);
    hold_key(viewer, "Enter", 1);
    command(viewer->view, "work Desk; take Pile; put Till");
    show(viewer, 0);
    show(viewer, 1);
    choose(viewer->view, "Continue");
}

static int day_of(const Viewer *viewer) {
    qs_Workshop day;
    qs_play_workshop(qs_view_play(viewer->view), &day);
    return day.day;
}

TEST(undoing_a_day_is_asked_about_and_can_be_redone) {
    Viewer *viewer = open_viewer(build_shop(), NULL);
    choose(viewer->view, "New game; Work");
    win_a_day(viewer);
    uint64_t evening = qs_play_hash(qs_view_play(viewer->view));
    choose(viewer->view, "Undo");
    assert_contains(page_words(viewer->view), "of play, to Day 1, Shop.");
    choose(viewer->view, "Go back");
    assert_int_equal(day_of(viewer), 1);
    hold_key(viewer, "Escape", 30);
    choose(viewer->view, "Redo");
    assert_int_equal(qs_play_hash(qs_view_play(viewer->view)), evening);
    assert_contains(saves_of(viewer, "Load"), "Autosave: Day 2, Home");
    close_viewer(viewer);
}

TEST(enter_twice_opens_the_shop_and_buys_nothing) {
    Viewer *viewer = open_viewer(build_shop(), NULL);
    choose(viewer->view, "New game; Work");
    win_a_day(viewer);
    choose(viewer->view, "Work");
    hold_key(viewer, "Enter", 1);
    choose(viewer->view, "Oil");
    hold_key(viewer, "Enter", 1);
    qs_Workshop day;
    qs_play_workshop(qs_view_play(viewer->view), &day);
    assert_true(day.is_open);
    assert_int_equal(day.coins, 4 * QS_ONE);
    close_viewer(viewer);
}

TEST(a_lost_run_takes_only_its_own_saves) {
    Viewer *viewer = open_viewer(build_shop(), NULL);
    choose(viewer->view, "New game; Menu; Save");
    assert_contains(page_words(viewer->view), "this run ends and its saves are erased");
    choose(viewer->view, "Slot 1; Menu; Title screen; New game; Menu; Save; Slot 2; Work");
    hold_key(viewer, "Enter", 1);
    choose(viewer->view, "Open the shop");
    pass_ticks(viewer, 25 * QS_TICKS_PER_SECOND);
    assert_contains(page_words(viewer->view), "This run's saves have been erased.");
    choose(viewer->view, "Load a save");
    assert_contains(page_words(viewer->view), "Slot 1: Day 1, Home");
    assert_contains(page_words(viewer->view), "Slot 2: Empty|Slot 3: Empty|Autosave: Empty");
    close_viewer(viewer);
}

TEST(a_second_player_leaves_and_the_recording_has_it) {
    Viewer *viewer = open_viewer(build_shop(), NULL);
    choose(viewer->view, "New game; Work");
    hold_key(viewer, "Escape", 1);
    choose(viewer->view, "Add a second player");
    hold_key(viewer, "Escape", 1);
    choose(viewer->view, "Remove player 2");
    assert_int_equal(qs_play_player(qs_view_play(viewer->view), 1), 0);
    assert_contains(qs_buffer_text(&viewer->recording), "; leave");
    qs_Number x = player_object(viewer->view, 0).x;
    hold_key(viewer, "Right", 5);
    assert_true(player_object(viewer->view, 0).x > x);
    close_viewer(viewer);
}

TEST(a_double_click_picks_once) {
    Viewer *viewer = open_viewer(CAVE("A"), NULL);
    choose(viewer->view, "New game");
    qs_view_click(viewer->view, item_starting(viewer->view, "In"), 50, 50, 10);
    qs_view_click(viewer->view, item_starting(viewer->view, "On"), 55, 52, 10.2);
    assert_string_equal(place(viewer), "Deep");
    qs_view_click(viewer->view, item_starting(viewer->view, "On"), 55, 52, 10.5);
    qs_view_click(viewer->view, item_starting(viewer->view, "Out"), 55, 150, 10.6);
    assert_string_equal(place(viewer), "Mouth");
    hold_key(viewer, "Keypad 2", 1);
    assert_string_equal(place(viewer), "Ledge");
    close_viewer(viewer);
}

TEST(escape_can_be_given_back_and_b_closes_the_book) {
    Viewer *viewer = open_viewer(build_shop(), NULL);
    choose(viewer->view, "Settings; Controls; Escape");
    hold_key(viewer, "O", 1);
    choose(viewer->view, "W");
    hold_key(viewer, "Escape", 1);
    assert_contains(page_words(viewer->view), "Walk up|W|");
    choose(viewer->view, "O");
    hold_key(viewer, "Escape", 1);
    assert_contains(page_words(viewer->view), "Pause|Escape|P|");
    choose(viewer->view, "Back; Back; New game; Work");
    hold_key(viewer, "B", 1);
    assert_string_equal(screen_name(viewer->view), "book");
    hold_key(viewer, "B", 1);
    assert_string_equal(screen_name(viewer->view), "level");
    close_viewer(viewer);
}

static const char *bindings_in_france(const char *settings) {
    Viewer *viewer = open_viewer(build_shop(), settings);
    qs_view_label_key(viewer->view, "W", "Z");
    qs_view_label_key(viewer->view, "A", "Q");
    choose(viewer->view, "Settings; Controls");
    const char *words = page_words(viewer->view);
    close_viewer(viewer);
    return words;
}

TEST(keys_go_by_their_places_until_they_are_rebound) {
    const char *words = bindings_in_france(NULL);
    assert_contains(words, "Walk up|Z|");
    assert_contains(words, "Walk left|Q|");
    assert_contains(words, "Take or put|A|");
    // Format 1 listed every binding, whether or not it was the player's.
    words = bindings_in_france("volume=50\nkeys.up=W\nkeys.left=A\nkeys.use=U\nkeys.take=Q\n");
    assert_contains(words, "Walk up|Z|");
    assert_contains(words, "Use or talk|U|");
    assert_contains(bindings_in_france("volume=50\nbindings=chosen\nkeys.up=W\n"), "Walk up|W|");
}

RUN_TESTS(cmocka_unit_test(a_new_game_and_a_used_slot_are_asked_about),
          cmocka_unit_test(what_costs_nothing_is_not_asked_about),
          cmocka_unit_test(a_file_that_is_loaded_during_play_stays_in_its_own_profile),
          cmocka_unit_test(another_games_file_is_refused),
          cmocka_unit_test(what_is_gained_in_a_talk_is_kept_but_a_fatal_choice_is_not),
          cmocka_unit_test(an_older_copy_of_the_game_has_three_ways_on),
          cmocka_unit_test(a_yes_covers_only_the_save_that_was_shown),
          cmocka_unit_test(two_copies_keep_each_others_settings_and_a_failure_is_told),
          cmocka_unit_test(leaving_is_asked_about_while_nothing_can_be_saved),
          cmocka_unit_test(a_game_that_storage_refuses_can_still_be_downloaded),
          cmocka_unit_test(a_finger_can_press_a_use_hint_and_reach_the_menu_in_a_talk),
          cmocka_unit_test(undoing_a_day_is_asked_about_and_can_be_redone),
          cmocka_unit_test(enter_twice_opens_the_shop_and_buys_nothing),
          cmocka_unit_test(a_lost_run_takes_only_its_own_saves),
          cmocka_unit_test(a_second_player_leaves_and_the_recording_has_it),
          cmocka_unit_test(a_double_click_picks_once),
          cmocka_unit_test(escape_can_be_given_back_and_b_closes_the_book),
          cmocka_unit_test(keys_go_by_their_places_until_they_are_rebound))
