// Mistakes that format 1 lets through: each gets a warning where it is made, and its innocent
// neighbour gets none.
#include "compiler/faults.h"

#include "app/files.h"
#include "compiler/read/picture_faults.h"
#include "play/workshop/bot.h"

#define assert_clean(...) check_clean(BUILD_FILES("game.json", __VA_ARGS__))

static void check_clean(qs_Build *build) {
    assert_string_equal(diagnostics_of(build), "");
    qs_build_destroy(build);
}

#define LEVEL(game, level) "{" game "`Levels`: {`A`: {`Map`: [`...`, `...`], " level "}}}"
#define PLAYER "{`Class`: `Player`, `At`: [1, 0]}"
#define SHOP(worktop, recipes, more)                                                               \
    "{" more "`Craft Items`: [`Log`, `Plank`, `Ash`], `Worktops`: [{`Name`: `Top`, " worktop       \
    "}], `Recipes`: [" recipes "]}"
#define RECIPE(mark, inputs, outputs)                                                              \
    "{`worktopType`: " mark "`Top`, `inputs`: [" inputs "], `outputs`: [" outputs "]}"

TEST(names_that_a_result_cannot_spell) {
    assert_fault("awkward-name", "going back", "{`Location Dictionary`: {`^previous`: {}}}");
    assert_fault("awkward-name", "going back",
                 HALL("`End Game Dictionary`: {`^Previous`: ``},", ""));
    assert_fault("awkward-name", "'~'", "{`Levels`: {`^A~B`: {`Map`: `.`}}}");
    assert_fault("awkward-name", "several items",
                 HALL("`Item Dictionary`: {`^Salt, fine`: ``},", ""));
    assert_fault("awkward-name", "takes an item", HALL("`Item Dictionary`: {`^/Salt`: ``},", ""));
    assert_clean("{`Item Dictionary`: {`Previous`: ``, `A/B`: ``},"
                 " `Location Dictionary`: {`Hall, east`: {}}}");
}

TEST(versions_with_the_same_terms) {
#define GIVES "`Default`: {`Move`: {`Go`: `~~Bait!,Rod`}}, "
    assert_fault("twin-version", "as 'Bait!'", HALL("", GIVES "`Bait!`: {}, ^`bait!`: {}"));
    assert_fault("twin-version", "as 'Rod,Bait!'",
                 HALL("", GIVES "`Rod,Bait!`: {}, ^`Bait!, Rod`: {}"));
    assert_fault("twin-version", "as 'Default'", HALL("", GIVES "^``: {}"));
    assert_clean(HALL("", GIVES "`Bait!`: {}, `/Bait!`: {}, `Bait!,Rod`: {}"));
}

TEST(variables_without_a_value) {
    assert_fault("no-value", "'gold'", HALL("`Variables`: {`gold`: ^null},", ""));
    assert_fault("no-value", "'gold'",
                 HALL("`Classes`: {`A`: {`Variables`: {`gold`: ^null}}},", ""));
}

TEST(players_that_nobody_can_be) {
    assert_fault("extra-player", "at 1,0", LEVEL("", "`Objects`: [" PLAYER ", ^" PLAYER "]"));
    assert_fault("extra-player", "at 2,0",
                 "{`Levels`: {`A`: {`Map`: ^[`@.@`], `Legend`: {`@`: {`Class`: `Player`}}}}}");
#define FOUR PLAYER "," PLAYER "," PLAYER "," PLAYER
    assert_fault("extra-player", "four",
                 LEVEL("`Worktops`: [`Top`],", "`Objects`: [" FOUR ", ^" PLAYER "]"));
    assert_clean(LEVEL("`Worktops`: [`Top`],", "`Objects`: [" FOUR "]"));
}

TEST(areas_off_the_map) {
    assert_fault("off-the-map", "0 to 2", LEVEL("", "`Areas`: {`^Exit`: [3, 0, 1, 1]}"));
    assert_fault("off-the-map", "0 to 1", LEVEL("", "`Areas`: {`^Exit`: [0, 2, 1, 1]}"));
    assert_fault("off-the-map", "'Exit'", LEVEL("", "`Areas`: {`^Exit`: [-2, 0, 2, 1]}"));
    assert_clean(LEVEL("", "`Areas`: {`Exit`: [2.5, -1, 9, 1.5]}"));
}

TEST(arguments_that_an_import_does_not_use) {
#define IMPORT(arguments)                                                                          \
    HALL("`Scripts`: [`a.blox`],", ""), "a.blox", "[import `b.blox` with " arguments "]",          \
        "b.blox", "[on start] [say `Hello, ?Name`]"
    assert_fault("unused-argument", "did you mean 'name'?", IMPORT("^nmae=Tom"));
    assert_clean(IMPORT("NAME=Tom"));
}

TEST(recipes_that_their_worktop_cannot_take) {
    assert_fault("unusable-recipe", "is a bin",
                 SHOP("`Role`: `bin`", RECIPE("^", "`Log`", ""), ""));
    assert_fault("unusable-recipe", "is a sell counter",
                 SHOP("`Role`: `sell`", RECIPE("^", "`Log`", ""), ""));
    assert_fault("unusable-recipe", "is a pile",
                 SHOP("`Gives`: `Log`", RECIPE("^", "`Log`", ""), ""));
    assert_fault("unusable-recipe", "doesn't accept Log",
                 SHOP("`Accepts`: [`Ash`]", RECIPE("^", "`Log`", ""), ""));
    assert_fault("unusable-recipe", "1 spot for its 2 inputs",
                 SHOP("`Spots`: 1", RECIPE("^", "`Log`, `Log`", ""), ""));
    assert_clean(SHOP(
        "`Accepts`: [`Log`], `Spots`: 1",
        RECIPE("", "`Log`", "`Plank`, `Plank`") "," RECIPE("", "`Plank`, `Plank`", "`Ash`"), ""));
    assert_clean(SHOP("`Accepts`: []", RECIPE("", "`Log`", ""), "`Scripts`: `a.blox`,"), "a.blox",
                 "[on start] [put Log on Top]");
}

TEST(an_order_from_a_bin_is_not_blamed_on_room) {
    TestGame *game = start_game(
        "{`Worktops`: [{`Name`: `Bin`, `Role`: `bin`}, {`Name`: `Pile`, `Gives`: `Log`}],"
        " `Recipes`: [{`worktopType`: `Bin`, `inputs`: [`Log`], `outputs`: [`Plank`]}],"
        " `Orders`: [{`Item`: `Plank`}], `Levels`: {`A`: {`Map`: `.bp`,"
        " `Legend`: {`b`: {`Class`: `Bin`}, `p`: {`Class`: `Pile`}}}}}",
        NULL);
    CraftFaults faults = qs_find_craft_faults(&game->arena, qs_build_game(game->build));
    assert_int_equal(faults.count, 1);
    assert_contains(faults.items[0].text, "at the Bin, where nothing that is put stays");
    end_game(game);
}

TEST(damaged_pictures) {
    assert_fault("damaged-asset", "'assets/cat.png' can't be shown: it isn't a PNG",
                 HALL("`Classes`: {`Cat`: {`Asset`: `^cat`}},", ""), "assets/cat.png", "miaow");
    assert_fault("damaged-asset", "it is empty", "^" HALL("", ""), "assets/cat.png", "");
    assert_clean(HALL("", ""), "assets/cat.png", "GIF89a");
}

TEST(a_png_is_whole_or_it_is_reported) {
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    Slice png;
    assert_true(read_file(&arena, "docs/pictures/western.png", &png));
    assert_null(qs_picture_fault(png, true));
    for (size_t length = 8; length < png.length; length += 97) {
        assert_string_equal(qs_picture_fault((Slice){png.data, length}, true), "it is cut short");
        assert_null(qs_picture_fault((Slice){png.data, length}, false));
    }
    ((char *)png.data)[png.length / 2] ^= 1;
    assert_string_equal(qs_picture_fault(png, true), "it is damaged");
    qs_arena_release(&arena);
}

RUN_TESTS(cmocka_unit_test(names_that_a_result_cannot_spell),
          cmocka_unit_test(versions_with_the_same_terms),
          cmocka_unit_test(variables_without_a_value), cmocka_unit_test(players_that_nobody_can_be),
          cmocka_unit_test(areas_off_the_map),
          cmocka_unit_test(arguments_that_an_import_does_not_use),
          cmocka_unit_test(recipes_that_their_worktop_cannot_take),
          cmocka_unit_test(an_order_from_a_bin_is_not_blamed_on_room),
          cmocka_unit_test(damaged_pictures), cmocka_unit_test(a_png_is_whole_or_it_is_reported))
