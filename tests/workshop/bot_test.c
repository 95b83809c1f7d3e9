// The bot wins easy days, and what it writes down wins them again.
#include "workshop/random_workshop.h"
#include "workshop/shop.h"

#include "play/workshop/bot.h"
#include "runtime/inspect.h"
#include "runtime/workshop/inspect.h"
#include "runtime/workshop/workshop.h"

// Takes two builds of one game.
static bool bot_wins(qs_Build *build, qs_Build *same) {
    TestGame *game = start_build(build);
    TestGame *replay = start_build(same);
    Buffer script = {.allocator = &game->arena.allocator};
    qs_runner_destroy(game->runner);
    game->runner = qs_runner_create(&(RunnerDef){game->play, .without_undo = true});
    bool wins = qs_bot_play_day(game->runner, &script) == BOT_DONE;
    for (Slice rest = buffer_slice(&script), line; wins && qs_split(&rest, "\n", &line);) {
        assert_int_not_equal(qs_runner_do(replay->runner, qs_copy_text(&game->arena, line)),
                             OUTCOME_FAILED);
    }
    assert_true(!wins || qs_play_hash(game->play) == qs_play_hash(replay->play));
    assert_int_equal(qs_day_number(game->play), 1 + wins);
    end_game(game);
    end_game(replay);
    return wins;
}

static void assert_wins_random_day(uint64_t seed, uint32_t tables, bool has_bin) {
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    Draft draft = {{seed}, tables, has_bin, .days = "`Customers`: 3, `Patience`: 500, `Gap`: 5"};
    Draft same = draft;
    qs_Build *build = build_random_workshop(&arena, &draft);
    assert_int_equal(qs_find_craft_faults(&arena, qs_build_game(build)).count, 0);
    if (!bot_wins(build, build_random_workshop(&arena, &same))) {
        fail_msg("seed %d: %s", (int)seed, qs_buffer_text(&draft.json));
    }
    qs_arena_release(&arena);
}

TEST(it_wins_wherever_there_is_a_table_and_a_bin) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        assert_wins_random_day(seed, 1, true);
    }
}

// In each of these, planning alone goes round in circles.
TEST(it_searches_where_room_is_short) {
    assert_wins_random_day(114, 0, true);
    assert_wins_random_day(115, 0, true);
    assert_wins_random_day(180, 1, true);
    assert_wins_random_day(444, 1, true);
    assert_wins_random_day(20, 0, false);
}

#define EASY_DAY_OF(item)                                                                          \
    "`Orders`: [{`Item`: `" item "`}], `Days`: {`Customers`: 3, `Patience`: 200}"
#define KILN(keys)                                                                                 \
    "`Craft Items`: [`Brick`, `Ash`, `Star`], " EASY_DAY_OF(                                       \
        "Brick") ", `Recipes`: ["                                                                  \
                 "{`worktopType`: `Table`, `craftingTime`: 4, `outputs`: [`Brick`], " keys "}]"

static bool wins_in_shop(const char *more, const char *script) {
    return bot_wins(build_shop(more, script), build_shop(more, script));
}

TEST(it_copes_with_what_designers_do) {
    assert_true(wins_in_shop(KILN("`inputs`: [`Ingot`, `Gem`, `Plank`]"), NULL));
    // The brick burns if it is left.
    assert_true(wins_in_shop(KILN("`inputs`: [`Ore`]}, {`worktopType`: `Table`, `craftingTime`: 1,"
                                  " `inputs`: [`Brick`], `outputs`: [`Ash`]"),
                             NULL));
    // A shadowed recipe.
    assert_true(wins_in_shop(KILN("`inputs`: [`Ingot`, `Log`]}, {`worktopType`: `Table`,"
                                  " `inputs`: [`Ingot`], `outputs`: [`Ash`]"),
                             NULL));
    // Only a block gives the input.
    assert_true(wins_in_shop(KILN("`inputs`: [`Star`]"), "[on spawn Customer] [put Star on Desk]"));
    // Fuel in a game variable.
    assert_true(wins_in_shop(KILN("`inputs`: [`Ore`], `Requires`: `n > 0`"),
                             "[on put Coal on Table] [take Coal from Self] [add 1 to n]\n"
                             "[on craft Brick] [add -1 to n]"));
    // Fuel that burns down, so that a craft takes several loads.
    assert_true(wins_in_shop(KILN("`inputs`: [`Ore`], `Requires`: `n > 0`"),
                             "[on put Coal on Table] [take Coal from Self] [add 3 to n]\n"
                             "[on every 1] [require n > 0] [add -1 to n]"));
    // Fuel that is fed to another worktop.
    assert_true(wins_in_shop(KILN("`inputs`: [`Ore`], `Requires`: `n > 0`"),
                             "[on put Plank on Bin] [add 1 to n]\n[on craft Brick] [add -1 to n]"));
    // Heat that a recipe makes.
    assert_true(
        wins_in_shop(KILN("`inputs`: [`Ore`], `Requires`: `n > 0`}, {`worktopType`: `Furnace`,"
                          " `inputs`: [`Coal`], `outputs`: [], `Run`: `Heat`"),
                     "[name Heat] [add 1 to n]\n[on craft Brick] [add -1 to n]"));
    assert_true(wins_in_shop(EASY_DAY_OF("Sword"),
                             "[on sale] [once] [set control of Player to 0] [wait 3]"
                             " [set control of Player to 1] [remove Bench] [spawn Bench at 6,3]"));
}

TEST(it_loses_a_day_that_cannot_be_won) {
    assert_false(wins_in_shop(KILN("`inputs`: [`Star`]"), NULL));
    assert_false(wins_in_shop("`Orders`: [{`Item`: `Ingot`}], `Days`: {`Patience`: 2}", NULL));
}

TEST(it_crafts_an_item_on_request) {
    TestGame *game = start_build(build_shop(NULL, NULL));
    uint32_t ingot = qs_image_find(game->play->image, NAME_CRAFT_ITEM, slice_of("Ingot"));
    play_lines(game, "take Woodpile");
    assert_int_equal(qs_bot_craft(game->runner, ingot, NULL), BOT_DONE);
    assert_plays(game, "print carrying(Ingot)", "1");
    end_game(game);
}

TEST(it_serves_one_customer_at_a_time) {
    TestGame *game = start_build(build_shop(EASY_DAY_OF("Sword"), NULL));
    assert_int_equal(qs_bot_serve_one(game->runner, NULL), BOT_FAILED);
    play_lines(game, "open");
    for (uint32_t sales = 1; sales <= 3; sales++) {
        assert_int_equal(qs_day_number(game->play), 1);
        assert_int_equal(qs_bot_serve_one(game->runner, NULL), BOT_DONE);
        assert_int_equal(customers_served(game->play), sales);
    }
    assert_int_equal(qs_day_number(game->play), 2);
    end_game(game);
}

static bool after_a_second(void *play) {
    return ticks_played(play) >= TICKS_PER_SECOND;
}

TEST(it_can_be_stopped) {
    TestGame *game = start_build(build_shop(EASY_DAY_OF("Sword"), NULL));
    Runner *runner = qs_runner_create(
        &(RunnerDef){game->play, .must_stop = after_a_second, .stop_context = game->play});
    assert_int_equal(qs_bot_play_day(runner, NULL), BOT_FAILED);
    assert_int_equal(qs_runner_do(runner, "try wait 1"), OUTCOME_FAILED);
    assert_plays(game, "print time", "1");
    qs_runner_destroy(runner);
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(it_serves_one_customer_at_a_time), cmocka_unit_test(it_can_be_stopped),
          cmocka_unit_test(it_wins_wherever_there_is_a_table_and_a_bin),
          cmocka_unit_test(it_searches_where_room_is_short),
          cmocka_unit_test(it_copes_with_what_designers_do),
          cmocka_unit_test(it_loses_a_day_that_cannot_be_won),
          cmocka_unit_test(it_crafts_an_item_on_request))
