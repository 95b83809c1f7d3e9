// The numbers of a day: how they grow, when customers come, and the daylight.
#include "workshop/shop.h"

#include "runtime/workshop/workshop.h"

static qs_Workshop day_of(const TestGame *game) {
    qs_Workshop day;
    assert_true(qs_play_workshop(game->play, &day));
    return day;
}

// With nothing on offer, a day is over when its last customer was due.
static void skip_day(TestGame *game) {
    for (int day = day_of(game).day, opened = 0; day_of(game).day == day; opened++) {
        assert_plays(game, opened ? "wait 1" : "open", "");
    }
}

static void assert_near(qs_Number value, double exact) {
    assert_in_range(value, (qs_Number)(exact * 1000 + 0.499), (qs_Number)(exact * 1000 + 0.501));
}

TEST(each_day_is_made_from_the_last_without_rounding) {
    TestGame *game = start_build(build_shop(
        "`Days`: {`Customers`: 1, `Patience`: 60, `Order Patience`: 90, `Gap`: 0.7, `Multipliers`:"
        " {`Customers`: 1.0837, `Patience`: 0.97, `Gap`: 0.9}, `Least`: {`Patience`: 20, `Gap`: "
        "0.02}}",
        NULL));
    double customers = 1;
    double patience = 1;
    double gap = 0.7;
    for (int number = 1; number <= 60; number++) {
        qs_Workshop day = day_of(game);
        assert_int_equal(day.day, number);
        assert_int_equal(day.customers, (int)(customers + 0.5));
        assert_near(day.patience, MAX(60 * patience, 20));
        assert_near(day.order_patience, MAX(90 * patience, 20));
        assert_near(day.gap, MAX(gap, 0.02));
        customers *= 1.0837;
        patience *= 0.97;
        gap *= 0.9;
        skip_day(game);
    }
    end_game(game);
}

TEST(half_a_customer_rounds_up) {
    TestGame *game = start_build(
        build_shop("`Days`: {`Customers`: 2, `Gap`: 0, `Multipliers`: {`Customers`: 1.25}}", NULL));
    skip_day(game);
    assert_int_equal(day_of(game).customers, 3);
    skip_day(game);
    assert_int_equal(day_of(game).customers, 3);
    end_game(game);
}

static TestGame *start_seeded(const char *more, const char *script, uint64_t seed) {
    TestGame *game = start_build(build_shop(more, script));
    qs_Play *seeded;
    qs_play_start(qs_build_game(game->build), &(qs_PlayDef){.seed = seed}, &seeded);
    qs_play_copy(game->play, seeded);
    qs_play_destroy(seeded);
    return game;
}

TEST(jitter_delays_each_customer_by_the_seed) {
    static const char days[] = LOG_ORDERS "`Days`: {`Customers`: 2, `Gap`: 10, `Jitter`: 2}";
    Number least = NUMBER_MAX;
    Number most = 0;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        TestGame *game = start_seeded(days, "[on spawn Customer] [set n to time]", seed);
        Number last;
        assert_true(parse_number(slice_of(play_lines(game, "open; wait 13; print n")), &last));
        assert_in_range(day_of(game).length - 120 * QS_ONE, last - 1, last + 1);
        least = MIN(least, last);
        most = MAX(most, last);
        end_game(game);
    }
    assert_in_range(least, 10000, 10300);
    assert_in_range(most, 11700, 12000);
}

TEST(orders_are_drawn_evenly_from_those_on_offer) {
    TestGame *game = start_build(
        build_shop("`Orders`: [{`Item`: `Log`}, {`Item`: `Gem`, `From Day`: 2}, {`Item`: `Ore`}],"
                   " `Days`: {`Customers`: 200, `Gap`: 0}",
                   NULL));
    play_lines(game, "open");
    int counts[3] = {0};
    for (uint32_t i = 0; i < game->play->state.shop.customers.count; i++) {
        counts[game->play->state.shop.customers.items[i].offer]++;
    }
    assert_in_range(counts[0], 80, 120);
    assert_int_equal(counts[0] + counts[2], 200);
    end_game(game);
}

TEST(daylight_follows_the_fraction_of_the_day) {
    TestGame *game = start_build(build_shop(
        "`Days`: {`Customers`: 3, `Gap`: 40, `Patience`: 5, `Order Patience`: 15}, `Daylight`: {"
        " `Angle`: [[1, 170], [0, 10], [0.5, 60]], `Lights On`: 0.75,"
        " `Colour`: [[0, `#000000`], [0.5, `#ff8040`], [1, `#f84`]]}",
        NULL));
    play_lines(game, "wait 9");
    assert_int_equal(day_of(game).length, 100 * QS_ONE);
    assert_int_equal(day_of(game).sun_angle, 10 * QS_ONE);
    play_lines(game, "open; wait 25");
    assert_int_equal(day_of(game).fraction, 250);
    assert_int_equal(day_of(game).sun_colour, 0x804020);
    play_lines(game, "wait 24");
    Number before = day_of(game).sun_angle;
    play_lines(game, "wait 1");
    assert_int_equal(day_of(game).sun_angle, 60 * QS_ONE);
    assert_int_equal(day_of(game).sun_colour, 0xFF8040);
    play_lines(game, "wait 1");
    // Straight lines would turn from 1 degree a second to 2.2 here.
    assert_true(number_abs(day_of(game).sun_angle + before - 120 * QS_ONE) < 100);
    play_lines(game, "wait 23.9");
    assert_false(day_of(game).lights);
    play_lines(game, "wait 0.1");
    assert_true(day_of(game).lights);
    play_lines(game, "wait 5");
    assert_int_equal(day_of(game).fraction, 0);
    assert_false(day_of(game).lights);
    end_game(game);
}

TEST(huge_values_stop_at_their_limits_and_can_be_saved) {
    TestGame *game = start_build(
        build_shop(LOG_ORDERS "`Days`: {`Customers`: 1, `Patience`: 1e9, `Gap`: 1e9,"
                              " `Multipliers`: {`Customers`: 1e9, `Patience`: 1e9, `Gap`: 1e9}}",
                   NULL));
    assert_plays(game, "open; " SELL_LOG "open; wait 1; print count(Customer)", "1");
    assert_int_equal(day_of(game).customers, MAX_CUSTOMERS);
    const char *json;
    qs_play_save_json(game->play, &json);
    json = qs_copy_text(&game->arena, slice_of(json));
    assert_int_equal(qs_play_load_json(game->play, json, strlen(json)), QS_OK);
    assert_plays(game, "wait 1; print count(Customer)", "1");
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(each_day_is_made_from_the_last_without_rounding),
          cmocka_unit_test(half_a_customer_rounds_up),
          cmocka_unit_test(jitter_delays_each_customer_by_the_seed),
          cmocka_unit_test(orders_are_drawn_evenly_from_those_on_offer),
          cmocka_unit_test(daylight_follows_the_fraction_of_the_day),
          cmocka_unit_test(huge_values_stop_at_their_limits_and_can_be_saved))
