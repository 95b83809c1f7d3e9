#include "base/random.h"
#include "story/looking.h"

static TestGame *start(void) {
    return start_game(HALL(STRINGIZE("Variables": {"gold": 7, "mood": "calm", "min": 2, "to": 3, "gold left": 4, "größe": 5},
                  "Starting Position": "~Key (old),Rope and hook,Smith's 12\" rule~Lit!",),
        STRINGIZE("Interact": {"Get": "~Map~Out!"})), NULL);
}

static void check_values(const char *const cases[][2], size_t count) {
    TestGame *game = start();
    for (size_t i = 0; i < count; i++) {
        const char *shown = play_lines(game, qs_format(&game->arena, "print %s", cases[i][0]));
        if (strcmp(shown, cases[i][1]) != 0) {
            fail_msg("%s gives %s, not %s", cases[i][0], shown, cases[i][1]);
        }
    }
    end_game(game);
}

#define CHECK_VALUES(...)                                                                          \
    do {                                                                                           \
        static const char *const cases[][2] = {__VA_ARGS__};                                       \
        check_values(cases, COUNT_OF(cases));                                                      \
    } while (0)

TEST(numbers_are_exact_decimals) {
    CHECK_VALUES({"0.1 + 0.2", "0.3"}, {"2.500", "2.5"}, {"-0", "0"}, {".5", "0.5"},
                 {"2 / 3", "0.666"}, {"-2 / 3", "-0.666"}, {"0.005 * 0.5", "0.002"},
                 {"-0.005 * 0.5", "-0.002"}, {"-0.001 / 2", "0"}, {"-7 % 3", "2"}, {"7 % -3", "-2"},
                 {"5.5 % 2", "1.5"}, {"1 / 0", "<division-by-zero>|0"},
                 {"1 % 0", "<division-by-zero>|0"});
}

TEST(numbers_stop_at_two_billion) {
    CHECK_VALUES({"2000000000 + 1", "2000000000"}, {"-2000000000 - 1", "-2000000000"},
                 {"2000000000 * -2000000000", "-2000000000"}, {"2000000000 / 0.001", "2000000000"},
                 {"99999999999999999999999", "2000000000"}, {"2000000000 + 5 - 5", "1999999995"},
                 {"1999999999.999 * 1", "1999999999.999"}, {"floor(-1999999999.5)", "-2000000000"});
}

TEST(operators_bind_in_order) {
    CHECK_VALUES({"1 or 0 and 0", "1"}, {"not 0 and 0", "0"}, {"not 1 = 2", "1"},
                 {"not not 5", "1"}, {"1 + 1 == 2", "1"}, {"2 + 3 * 4", "14"},
                 {"(2 + 3) * 4", "20"}, {"10 - 3 - 2", "5"}, {"12 / 2 * 3", "18"},
                 {"-gold % 3", "2"}, {"5 -2", "3"}, {"5--2", "7"}, {"- -2", "2"},
                 {"3 and -0.5", "1"}, {"0 OR 7", "1"}, {"true + True + false", "2"},
                 {"(1 < 2) + (2 <= 2) + (3 > 4) + (4 >= 5) + (1 != 2)", "3"}, {"0 and 1 / 0", "0"});
}

TEST(functions) {
    CHECK_VALUES({"min(min, 1)", "1"}, {"max(-1, -2)", "-1"}, {"abs(-2.5)", "2.5"},
                 {"floor(-2.5)", "-3"}, {"round(2.5)", "3"}, {"round(2.499)", "2"},
                 {"round(-2.5)", "-3"}, {"random(4, 4)", "4"}, {"percent", "50"}, {"time", "0"},
                 {"min(1)", "<expression-syntax>"});
}

TEST(a_name_runs_to_the_closing_bracket) {
    CHECK_VALUES({"has(Key (old))", "1"}, {"has( rope AND hook )", "1"}, {"has(`Key (old)`)", "1"},
                 {"has(Smith's 12` rule)", "1"}, {"has (Map)", "0"},
                 {"reached(lit!) and not reached(Out!)", "1"}, {"at(Hall) + at(`Yard`)", "1"},
                 {"at(Moon)", "<unknown-name>"}, {"`to` + `gold left` + GRÖSSE", "12"},
                 {"to", "<expression-syntax>"});
}

TEST(text_is_only_compared) {
    CHECK_VALUES({"mood = `calm`", "1"}, {"mood != `Calm`", "1"}, {"`new` = `new`", "1"},
                 {"`gold`", "gold"}, {"mood = 1", "<type-mismatch>"},
                 {"mood < `z`", "<type-mismatch>"}, {"mood + `a`", "<type-mismatch>"},
                 {"not mood", "<type-mismatch>"}, {"abs(mood)", "<type-mismatch>"});
}

TEST(a_declared_variable_wins_over_a_built_in) {
    TestGame *game = start_game(HALL("`Variables`: {`time`: 9, `percent`: 8},", ""), NULL);
    assert_plays(game, "print time; print percent", "9|8");
    end_game(game);
}

TEST(random_includes_both_ends_and_obeys_roll) {
    TestGame *game = start_game(HALL("`Variables`: {`die`: 0}, `Scripts`: [`main.blox`],",
                                     "`Move`: {`Roll`: {`Run`: `Roll`}}"),
                                "[name Roll] [set die to random(-1, 2)]");
    unsigned seen = 0;
    for (int i = 0; i < 100; i++) {
        play_lines(game, "move Roll");
        Number die = qs_play_get(game->play, 1).number;
        assert_int_equal(die % QS_ONE, 0);
        seen |= 1U << (die / QS_ONE + 2);
    }
    assert_int_equal(seen, 0x1E);
    uint64_t hash = qs_play_hash(game->play);
    play_lines(game, "print random(1, 6)");
    assert_int_equal(qs_play_hash(game->play), hash);
    assert_plays(game, "roll 0; roll 9; move Roll; print die; move Roll; print die", "0|2");
    end_game(game);
}

// A guard is compiled apart from other expressions, with its tests of facts taken out.
static const char *random_condition(Arena *arena, Random *random, int depth) {
    static const char *const leaves[] = {"has(A)",   "has(B)",   "reached(C)", "reached(D)",
                                         "at(Hall)", "at(Yard)", "n",          "n > 2",
                                         "0",        "true"};
    static const char *const joints[] = {"and", "and", "or", "=", "+"};
    uint64_t shape = depth == 0 ? 0 : random_below(random, 6);
    if (shape == 0) {
        return leaves[random_below(random, COUNT_OF(leaves))];
    }
    const char *left = random_condition(arena, random, depth - 1);
    const char *joint = joints[random_below(random, COUNT_OF(joints))];
    const char *right = random_condition(arena, random, depth - 1);
    if (shape == 1) {
        return qs_format(arena, "(not %s)", left);
    }
    return qs_format(arena, shape == 2 ? "(%s %s %s)" : "%s %s %s", left, joint, right);
}

TEST(a_guard_holds_when_its_expression_does) {
    Random random = {2};
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    for (int round = 0; round < 1000; round++) {
        const char *condition = random_condition(&arena, &random, 3);
        TestGame *game =
            start_game(qs_format(&arena,
                                 HALL("`Variables`: {`n`: 2}, `Starting Position`: `~A~C`,",
                                      "`Move`: {`Go`: {`Requires`: `%s`, `Result`: `1`}}"),
                                 condition),
                       NULL);
        bool holds = strcmp(play_lines(game, qs_format(&arena, "print %s", condition)), "0") != 0;
        if (strcmp(play_lines(game, "try move Go"), holds ? "1" : "<refused>") != 0) {
            fail_msg("%s", condition);
        }
        end_game(game);
        qs_arena_reset(&arena);
    }
    qs_arena_release(&arena);
}

RUN_TESTS(cmocka_unit_test(numbers_are_exact_decimals),
          cmocka_unit_test(numbers_stop_at_two_billion), cmocka_unit_test(operators_bind_in_order),
          cmocka_unit_test(functions), cmocka_unit_test(a_name_runs_to_the_closing_bracket),
          cmocka_unit_test(text_is_only_compared),
          cmocka_unit_test(a_declared_variable_wins_over_a_built_in),
          cmocka_unit_test(random_includes_both_ends_and_obeys_roll),
          cmocka_unit_test(a_guard_holds_when_its_expression_does))
