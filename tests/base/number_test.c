#include "base/number.h"
#include "support/testing.h"

static const char *reprinted(const char *text) {
    static NumberText printed;
    Number number;
    if (!parse_number(slice_of(text), &number)) {
        return "no number";
    }
    printed = qs_number_text(number);
    return printed.text;
}

TEST(numbers_read_and_print_exactly) {
    static const char *const cases[][2] = {
        {"0", "0"},
        {"-0", "0"},
        {"100", "100"},
        {"2.50", "2.5"},
        {".5", "0.5"},
        {"-0.001", "-0.001"},
        {"+7", "7"},
        {"0.0005", "0.001"},
        {"0.00049", "0"},
        {"1e3", "1000"},
        {"25E-1", "2.5"},
        {"1e999999999999", "2000000000"},
        {"-99999999999999999999999", "-2000000000"},
        {"1e-999", "0"},
        {"", "no number"},
        {"-", "no number"},
        {"1e", "no number"},
        {"1,5", "no number"},
        {"1.2.3", "no number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(reprinted(cases[i][0]), cases[i][1]);
    }
}

TEST(arithmetic_rounds_toward_zero_and_stops_at_the_limit) {
    assert_int_equal(number_divide(-2000, 3000), -666);
    assert_int_equal(number_multiply(-1, 999), 0);
    assert_int_equal(number_multiply(NUMBER_MAX, -NUMBER_MAX), -NUMBER_MAX);
    assert_int_equal(number_divide(NUMBER_MAX, 1), NUMBER_MAX);
    assert_int_equal(number_modulo(-7000, 3000), 2000);
    assert_int_equal(number_modulo(7000, -3000), -2000);
    assert_int_equal(number_floor(-1), -1000);
    assert_int_equal(number_round(2500), 3000);
}

TEST(square_roots_round_down) {
    for (uint64_t root = 1; root < UINT32_MAX; root += root / 3 + 1) {
        assert_int_equal(qs_square_root(root * root), root);
        assert_int_equal(qs_square_root(root * root - 1), root - 1);
    }
}

RUN_TESTS(cmocka_unit_test(numbers_read_and_print_exactly),
          cmocka_unit_test(arithmetic_rounds_toward_zero_and_stops_at_the_limit),
          cmocka_unit_test(square_roots_round_down))
