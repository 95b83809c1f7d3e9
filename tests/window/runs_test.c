#include "app/window/runs.h"
#include "support/testing.h"

TEST(numbers_and_foreign_words_keep_their_own_direction) {
    static const char *const cases[][2] = {
        {"", ""},
        {"Day 12, at last.", ">Day 12, at last."},
        {"יש 12.5 מטבעות!", "< מטבעות!>12.5<יש "},
        {"She said שלום עולם, and left", ">She said <שלום עולם>, and left"},
        {"مرحبا Old Tom يا صديقي", "< يا صديقي>Old Tom<مرحبا "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run runs[MOST_RUNS];
        Buffer shown = {.allocator = &(qs_Allocator){0}};
        int count = cut_into_runs(slice_of(cases[i][0]), runs);
        for (const Run *run = runs; run < runs + count; run++) {
            qs_append_format(&shown, "%c%.*s", run->is_leftward ? '<' : '>', SLICE_ARGS(run->text));
        }
        assert_string_equal(qs_buffer_text(&shown), cases[i][1]);
        qs_buffer_release(&shown);
    }
}

RUN_TESTS(cmocka_unit_test(numbers_and_foreign_words_keep_their_own_direction))
