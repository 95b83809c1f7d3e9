// `Clocks`, `Fair Endings` and `Moves`, from the file to the image.
#include "compiler/faults.h"

#include "image/image.h"

#define RULED(rules)                                                                               \
    "{`Variables`: {`gold`: 0, `turns`: 9, `mood`: `calm`},"                                       \
    " `End Game Dictionary`: {`Lost`: `Oh.`, `Jailed`: `Oh.`}, `Levels`: {`L`: {`Map`: [`.`]}},\n" \
    "`Rules`: {" rules "}}"

static bool is_clock(const Image *image, const char *name) {
    return image->variables[qs_image_find(image, NAME_VARIABLE, slice_of(name))].is_clock;
}

static bool is_fair(const Image *image, const char *title) {
    return image->endings[qs_image_find(image, NAME_ENDING, slice_of(title))].is_fair;
}

TEST(only_what_is_listed_is_marked) {
    qs_Build *build = BUILD_FILES(
        "game.json", RULED("`Clocks`: `Turns`, `Fair Endings`: [`jailed`, `You died`]"));
    assert_string_equal(diagnostics_of(build), "");
    const Image *image = &qs_build_game(build)->image;
    assert_true(is_clock(image, "turns"));
    assert_false(is_clock(image, "gold"));
    assert_true(is_fair(image, "Jailed"));
    assert_true(is_fair(image, "You died"));
    assert_false(is_fair(image, "Lost"));
    qs_build_destroy(build);
}

TEST(a_move_script_knows_where_it_is_from) {
    qs_Build *build =
        BUILD_FILES("game.json", RULED("`Moves`: [`dash.play`]"), "dash.play", "wait 1");
    const Image *image = &qs_build_game(build)->image;
    assert_int_equal(image->count.move_scripts, 1);
    assert_string_equal(image_string(image, image->move_scripts[0].text), "wait 1");
    assert_string_equal(image_string(image, image->move_scripts[0].path), "dash.play");
    assert_int_equal(image_where(image, image->move_scripts[0].site).line, 2);
    qs_build_destroy(build);
}

TEST(faults_in_rules) {
    assert_fault("unknown-name", "did you mean 'turns'?", RULED("`Clocks`: [`^turn`]"));
    assert_fault("bad-value", "'mood' holds text", RULED("`Clocks`: [^`mood`]"));
    assert_fault("unknown-name", "did you mean 'Jailed'?", RULED("`Fair Endings`: [`^Jaild`]"));
    assert_fault("wrong-type", "text in quotes", RULED("`Clocks`: [^{}]"));
}

RUN_TESTS(cmocka_unit_test(only_what_is_listed_is_marked),
          cmocka_unit_test(a_move_script_knows_where_it_is_from), cmocka_unit_test(faults_in_rules))
