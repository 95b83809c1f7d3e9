// Keys, pads and the mouse, in levels and on pages.
#include "view/viewer.h"

#include "base/random.h"

#include <questsmith/workshop.h>

static Viewer *play_workshop(void) {
    return play_in_viewer(build_folder("templates/workshop"));
}

static const char *carried(Viewer *viewer) {
    qs_Play *play = qs_view_play(viewer->view);
    const char *item = qs_object_next_item(play, qs_play_player(play, 0), &(uint32_t){0});
    return item ? item : "nothing";
}

TEST(a_story_is_won_through_its_pages) {
    Viewer *viewer = play_in_viewer(BUILD_FILES(
        "game.json",
        "{`Credits`: `By us.`, `Item Dictionary`: {`Key`: `It is brass.`}, "
        "`End Game Dictionary`: {`WIN Out`: `Fresh air.`, `Stuck`: `No way out.`}, "
        "`Location Dictionary`: {`Cell`: {`Description`: `Four walls.`, `Move`: {`Give up`: "
        "`~~~Stuck`}, `Interact`: {`Call`: {`Description`: `What?`, `Speaker`: `Jailer`, "
        "`Options`: {`Please`: `He relents.~Key`}}}, `Inventory`: {`Key`: `~~~WIN Out`}}}}"));
    hold_key(viewer, "Enter", 1);
    assert_contains(page_words(viewer->view), "Stuck|No way out.");
    click_text(viewer, "Undo");
    hold_key(viewer, "2", 1);
    assert_string_equal(page_words(viewer->view), "Jailer|What?|Please");
    tap_pad(viewer, 0, PAD_A);
    assert_non_null(drawn_text(viewer, "He relents."));
    click_text(viewer, "Inventory");
    click_text(viewer, "Key");
    assert_non_null(drawn_text(viewer, "It is brass."));
    click_text(viewer, "Use Key");
    assert_contains(page_words(viewer->view), "Out|Fresh air.");
    click_text(viewer, "Credits");
    assert_non_null(drawn_text(viewer, "By us."));
    close_viewer(viewer);
}

TEST(a_click_walks_to_a_worktop_and_takes_from_it) {
    Viewer *viewer = play_workshop();
    const Draw *pile = drawn_art(viewer, "woodpile");
    qs_view_pointer(viewer->view, POINTER_MOUSE, POINTER_DOWN, pile->x + pile->width / 2,
                    pile->y + pile->height * 0.6F);
    pass_ticks(viewer, 180);
    assert_string_equal(carried(viewer), "Log");
    close_viewer(viewer);
}

TEST(a_rebound_key_works_and_is_kept) {
    Viewer *viewer = play_workshop();
    hold_key(viewer, "Escape", 1);
    click_text(viewer, "Settings");
    hold_key(viewer, "Left", 1);
    click_text(viewer, "Controls");
    qs_view_activate(viewer->view, item_starting(viewer->view, "Q"));
    hold_key(viewer, "T", 1);
    assert_contains(stored_text(&viewer->memory, "settings.txt"), "volume=60\n");

    Viewer *later = open_viewer(build_folder("templates/workshop"),
                                stored_text(&viewer->memory, "settings.txt"));
    click_text(later, "New game");
    command(later->view, "walk Orepile");
    hold_key(later, "Q", 1);
    assert_string_equal(carried(later), "nothing");
    hold_key(later, "T", 1);
    assert_string_equal(carried(later), "Ore");
    hold_key(later, "B", 1);
    click_text(later, "Controls");
    assert_contains(page_words(later->view), "Take or put|T|K|X");
    close_viewer(later);
    close_viewer(viewer);
}

TEST(a_second_player_joins_on_the_keys_or_a_pad) {
    Viewer *viewer = play_workshop();
    View *view = viewer->view;
    hold_key(viewer, "Escape", 1);
    click_text(viewer, "Add a second player");
    qs_Object first = player_object(view, 0);
    qs_Object second = player_object(view, 1);
    hold_key(viewer, "Left", 10);
    assert_true(player_object(view, 1).x < second.x);

    second = player_object(view, 1);
    tap_pad(viewer, 7, PAD_BACK);
    qs_view_pad(view, 7, 0, 1, 0);
    pass_ticks(viewer, 10);
    assert_true(player_object(view, 1).x > second.x);
    assert_int_equal(player_object(view, 0).x, first.x);
    qs_view_unplug(view, 7);
    assert_contains(page_words(view), "Paused|A gamepad was unplugged.");
    close_viewer(viewer);
}

// ---- A player who does anything, in a window of any size ----

static void do_anything(Viewer *viewer, Random *random, bool may_use_pages) {
    static const char *const keys[] = {"W",     "A", "S",    "D",     "Q",      "F",   "E", "Space",
                                       "Enter", "1", "Down", "Right", "Escape", "Tab", "B", "I"};
    View *view = viewer->view;
    float x = (float)random_below(random, (uint64_t)viewer->screen.width);
    float y = (float)random_below(random, (uint64_t)viewer->screen.height);
    switch (random_below(random, may_use_pages ? 8 : 2)) {
    case 0:
        qs_view_key(view, keys[random_below(random, 8)], random_below(random, 2));
        break;
    case 1:
        qs_view_pointer(view, (int)random_below(random, 4), (PointerAction)random_below(random, 3),
                        x, y);
        break;
    case 2:
        qs_view_pad(view, (int)random_below(random, 2), 1U << random_below(random, 20), 0, 0);
        break;
    case 3:
        viewer->screen.width = 1 + (int)random_below(random, 1400);
        viewer->screen.height = 1 + (int)random_below(random, 900);
        break;
    case 4:
        qs_view_activate(view, (uint32_t)random_below(random, 12));
        break;
    default:
        hold_key(viewer, keys[random_below(random, COUNT_OF(keys))], 1);
    }
    show(viewer, (double)random_below(random, 100) / 1000);
}

static void assert_covers_screen(const Viewer *viewer) {
    const Draw *first = viewer->frame->draws;
    assert_true(first->kind == DRAW_FILL && (first->colour & 0xFF) == 0xFF);
    assert_true(first->width == (float)viewer->screen.width &&
                first->height == (float)viewer->screen.height);
}

TEST(any_input_leaves_a_whole_frame_and_a_way_on) {
    static const char *const games[] = {"examples/adventure", "examples/western",
                                        "examples/smithy"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Viewer *viewer = play_in_viewer(build_folder(games[i]));
        Random random = {i};
        for (int step = 0; step < 200; step++) {
            do_anything(viewer, &random, true);
            assert_covers_screen(viewer);
            const Page *page = qs_view_page(viewer->view);
            assert_true(!page || page->focus < page->count);
        }
        close_viewer(viewer);
    }
}

TEST(a_recording_replays_to_the_same_state) {
    Viewer *viewer = play_workshop();
    hold_key(viewer, "Enter", 1);
    click_text(viewer, "Open the shop");
    tap_pad(viewer, 0, PAD_BACK);
    Random random = {5};
    for (int step = 0; step < 300; step++) {
        qs_view_pad(viewer->view, 0, 1U << (PAD_UP + random_below(&random, 4)), 0, 0);
        do_anything(viewer, &random, false);
    }
    qs_Play *play = qs_view_play(viewer->view);
    uint64_t hash = qs_play_hash(play);
    assert_true(qs_play_player(play, 1));
    qs_view_adopt(viewer->view, NULL); // which writes the buttons that are still held

    TestGame *replay = start_folder("templates/workshop");
    play_lines(replay, qs_buffer_text(&viewer->recording));
    assert_int_equal(qs_play_hash(replay->play), hash);
    end_game(replay);
    close_viewer(viewer);
}

RUN_TESTS(cmocka_unit_test(a_story_is_won_through_its_pages),
          cmocka_unit_test(a_click_walks_to_a_worktop_and_takes_from_it),
          cmocka_unit_test(a_rebound_key_works_and_is_kept),
          cmocka_unit_test(a_second_player_joins_on_the_keys_or_a_pad),
          cmocka_unit_test(any_input_leaves_a_whole_frame_and_a_way_on),
          cmocka_unit_test(a_recording_replays_to_the_same_state))
