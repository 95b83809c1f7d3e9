// What pages say, and what lies behind them.
#include "view/viewer.h"

TEST(the_landscape_follows_the_words) {
    Viewer *viewer = open_viewer(
        BUILD_FILES("game.json",
                    "{`Title`: `Winter Tales`, `Location Dictionary`: {`Hall`: {`Description`: "
                    "`A sandwich waves.`, `Move`: {`Out`: `~~~Dunes`}}, `Dunes`: {`Description`: "
                    "`Hot.`}}}"),
        NULL);
    assert_non_null(drawn_art(viewer, "snow"));
    click_text(viewer, "New game");
    assert_non_null(drawn_art(viewer, "snow"));
    click_text(viewer, "Out");
    assert_null(drawn_art(viewer, "snow"));
    assert_non_null(drawn_art(viewer, "cactus"));
    close_viewer(viewer);
}

TEST(a_long_page_scrolls_to_its_focus) {
    Buffer json = {.allocator = &(qs_Allocator){0}};
    qs_append_text(&json, "{`Location Dictionary`: {`Hall`: {`Description`: `Doors.`, `Move`: {");
    for (int i = 1; i <= 40; i++) {
        qs_append_format(&json, "%s`Door %d.`: `Shut.`", i > 1 ? "," : "", i);
    }
    qs_append_text(&json, "}}}}");
    Viewer *viewer = play_in_viewer(BUILD_FILES("game.json", qs_buffer_text(&json)));
    assert_null(drawn_text(viewer, "Door 39."));
    for (int row = 1; row < 20; row++) {
        hold_key(viewer, "Down", 1);
    }
    assert_int_equal(qs_view_page(viewer->view)->focus, item_starting(viewer->view, "Door 39."));
    assert_non_null(drawn_text(viewer, "Door 39."));
    assert_null(drawn_text(viewer, "Door 1."));
    qs_view_scroll(viewer->view, -100);
    show(viewer, 0);
    assert_non_null(drawn_text(viewer, "Door 1."));
    close_viewer(viewer);
    qs_buffer_release(&json);
}

TEST(the_book_opens_at_the_order_and_names_steps_for_what_is_needed) {
    Viewer *viewer = play_in_viewer(BUILD_FILES(
        "game.json",
        "{`Craft Items`: [`Ore`, `Slag`, `Ingot`, `Axe`], `Worktops`: [{`Name`: `Pile`, `Gives`: "
        "`Ore`}, {`Name`: `Anvil`}, {`Name`: `Desk`, `Role`: `order`}, {`Name`: `Till`, `Role`: "
        "`sell`}], `Recipes`: [{`worktopType`: `Anvil`, `interactionType`: 1, `craftingTime`: 1, "
        "`inputs`: [`Ore`], `outputs`: [`Slag`, `Ingot`]}, {`worktopType`: `Anvil`, "
        "`interactionType`: 1, `craftingTime`: 1, `inputs`: [`Ingot`], `outputs`: [`Axe`]}], "
        "`Orders`: [{`Item`: `Ingot`, `Price`: 1, `From Day`: 2}, {`Item`: `Axe`, `Price`: 2}], "
        "`Days`: {`Customers`: 1, `Patience`: 30, `Gap`: 5}, `Levels`: {`Shop`: {`Map`: [`...`, "
        "`...`], `Objects`: [{`Class`: `Desk`, `At`: [2, 0]}]}}}"));
    command(viewer->view, "open; work Desk");
    hold_key(viewer, "B", 1);
    assert_contains(page_words(viewer->view), "Recipes 2/2");
    assert_non_null(drawn_text(viewer, "1. Ingot"));
    assert_non_null(drawn_art(viewer, "slag"));
    close_viewer(viewer);
}

TEST(the_introduction_names_the_keys_as_they_are_bound) {
    Viewer *viewer =
        open_viewer(BUILD_FILES("game.json", "{`Intro Messages`: `Press {button(use)}.`, "
                                             "`Levels`: {`L`: {`Map`: [`.`]}}}"),
                    "keys.use=Z");
    click_text(viewer, "New game");
    assert_non_null(drawn_text(viewer, "Press Z."));
    close_viewer(viewer);
}

RUN_TESTS(cmocka_unit_test(the_landscape_follows_the_words),
          cmocka_unit_test(a_long_page_scrolls_to_its_focus),
          cmocka_unit_test(the_book_opens_at_the_order_and_names_steps_for_what_is_needed),
          cmocka_unit_test(the_introduction_names_the_keys_as_they_are_bound))
