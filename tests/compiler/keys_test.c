// The table of the format: that it is complete, and what the reader makes of it.
#include "compiler/faults.h"

#include <stdio.h>

#include "compiler/build.h"
#include "compiler/format/keys.h"

TEST(every_key_is_in_a_record_and_has_its_words) {
    bool is_used[FORMAT_KEY_COUNT] = {false};
    for (RecordKind kind = RECORD_GAME; kind < RECORD_KIND_COUNT; kind++) {
        const RecordInfo *record = record_info(kind);
        EACH_KEY (key, record) {
            is_used[*key] = true;
            assert_true(key - record->keys < GAME_KEY_COUNT);
            for (const FormatKey *other = record->keys; other < key; other++) {
                assert_false(qs_key_matches(key_info(*key)->name, key_info(*other)->name));
            }
        }
    }
    for (FormatKey id = NO_KEY + 1; id < FORMAT_KEY_COUNT; id++) {
        const KeyInfo *key = key_info(id);
        assert_true(is_used[id]);
        assert_true(key->label[0] >= 'A' && key->label[0] <= 'Z');
        assert_int_equal(key->help[strlen(key->help) - 1], '.');
        assert_null(strpbrk(key->help, "\"\\|")); // the schema and the manual escape nothing
        assert_true(!key->has_most || key->has_least);
    }
}

static void assert_worded(const char *keys, const char *for_file, const char *for_form) {
    char json[256];
    snprintf(json, sizeof json, "{`Location Dictionary`: {`Hall`: {}}, %s}", keys);
    qs_Build *build = BUILD_FILES("game.json", json);
    assert_int_equal(build->diagnostic_count, 1);
    assert_string_equal(build->diagnostics[0].text, for_file);
    assert_string_equal(build->builder.project.problems.items[0].in_form, for_form);
    qs_build_destroy(build);
}

TEST(errors_are_also_worded_in_the_labels_and_units_of_forms) {
#define RECIPE(keys) "`Recipes`: [{`worktopType`: 0, " keys "}]"
    assert_worded(RECIPE("`outputs`: [], `craftingTime`: -1"), "'craftingTime' can't be negative",
                  "“Time” can't be negative");
    assert_worded(RECIPE("`outputs`: [], `crafting_time`: 200000"),
                  "'crafting_time' should be from 0 to 100,000 seconds, not 200000",
                  "“Time” should be from 0 to 100,000 seconds, not 200000");
    assert_worded(RECIPE("`outputs`: [], `interactionType`: 2"),
                  "'interactionType' should be place (0) or interact (1), not '2'",
                  "“How” should be “By itself” or “By hand”, not '2'");
    assert_worded(RECIPE("`inputs`: []"), "a recipe needs 'outputs'", "a recipe needs “Makes”");
    assert_worded("`Daylight`: {`Angle`: [[1.5, 90]]}", "'fraction' should be from 0 to 1, not 1.5",
                  "“At” should be from 0 to 100%, not 150%");
    assert_worded("`Days`: {`Last`: 2.5}", "'Last' should be a whole number, 1 or more, not 2.5",
                  "“Last day” should be a whole number, 1 or more, not 2.5");
    assert_worded("`Variables`: {`a`: {`Min`: 2, `Max`: 1}}", "'Min' is above 'Max'",
                  "“Least” is above “Most”");
    assert_worded("`Levels`: {`A`: {`Map`: `.`, `Project`: `a`}}",
                  "the key 'Project' means nothing without 'File', and is ignored",
                  "“Ogmo project” means nothing without “Map file”");
}

TEST(a_blank_order_is_left_out_with_a_warning) {
    qs_Build *build = BUILD_FILES("game.json", HALL("`Orders`: [null, `{}`],", ""));
    assert_contains(diagnostics_of(build), "no-value: an order needs 'Item'");
    assert_int_equal(qs_build_game(build)->image.count.offers, 0);
    qs_build_destroy(build);
}

RUN_TESTS(cmocka_unit_test(every_key_is_in_a_record_and_has_its_words),
          cmocka_unit_test(errors_are_also_worded_in_the_labels_and_units_of_forms),
          cmocka_unit_test(a_blank_order_is_left_out_with_a_warning))
