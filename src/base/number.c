#include "base/number.h"

#include <stdio.h>

uint64_t qs_square_root(uint64_t value) {
    if (value < 2) {
        return value;
    }
    uint64_t root = (uint64_t)1 << ((65 - __builtin_clzll(value)) / 2);
    for (uint64_t next; (next = (root + value / root) / 2) < root;) {
        root = next;
    }
    return root;
}

static bool take_sign(Slice *text) {
    bool negative = slice_starts_with(*text, "-");
    if (negative || slice_starts_with(*text, "+")) {
        *text = slice_from(*text, 1);
    }
    return negative;
}

static Slice take_digits(Slice *text) {
    Slice digits = {text->data, 0};
    while (digits.length < text->length && is_digit(text->data[digits.length])) {
        digits.length++;
    }
    *text = slice_from(*text, digits.length);
    return digits;
}

static int64_t append_digit(int64_t value, int digit, int64_t most) {
    return value > most / 10 ? most : MIN(value * 10 + digit, most);
}

static int digit_at(Slice whole, Slice fraction, int64_t position) {
    size_t at = (size_t)position;
    if (position < 0 || at >= whole.length + fraction.length) {
        return 0;
    }
    return (at < whole.length ? whole.data[at] : fraction.data[at - whole.length]) - '0';
}

bool qs_parse_decimal(Slice text, int places, int64_t *value) {
    bool negative = take_sign(&text);
    Slice whole = take_digits(&text);
    Slice fraction = {0};
    if (slice_starts_with(text, ".")) {
        text = slice_from(text, 1);
        fraction = take_digits(&text);
    }
    int64_t exponent = 0;
    if (text.length > 1 && ascii_lower(text.data[0]) == 'e' && is_digit(slice_end(text)[-1])) {
        text = slice_from(text, 1);
        bool downward = take_sign(&text);
        Slice digits = take_digits(&text);
        for (size_t i = 0; i < digits.length; i++) {
            exponent = append_digit(exponent, digits.data[i] - '0', 1000);
        }
        exponent = downward ? -exponent : exponent;
    }
    if (text.length > 0 || whole.length + fraction.length == 0) {
        return false;
    }

    int64_t most = NUMBER_MAX / QS_ONE;
    for (int i = 0; i < places; i++) {
        most *= 10;
    }
    int64_t kept_digits = (int64_t)whole.length + exponent + places;
    int64_t size = 0;
    for (int64_t i = 0; i < kept_digits; i++) {
        size = append_digit(size, digit_at(whole, fraction, i), most);
    }
    size += size < most && digit_at(whole, fraction, kept_digits) >= 5;
    *value = negative ? -size : size;
    return true;
}

NumberText qs_number_text(Number value) {
    NumberText number;
    uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    int length = snprintf(number.text, sizeof number.text, "%s%llu.%03u", value < 0 ? "-" : "",
                          (unsigned long long)(size / QS_ONE), (unsigned)(size % QS_ONE));
    while (number.text[length - 1] == '0') {
        length--;
    }
    number.text[length - (number.text[length - 1] == '.')] = '\0';
    return number;
}
