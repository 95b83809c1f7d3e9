// Input past a limit is refused by name, within a cap on memory. Input at the limit is accepted.
#include "support/games.h"
#include "support/inline_json.h"
#include "support/meter.h"

enum { MEGABYTE = 1024 * 1024, MOST_FILES = 40 };

static Arena arena;

__attribute__((constructor)) static void start_arena(void) {
    qs_arena_init(&arena, (qs_Allocator){0});
}

static const char *repeated(const char *text, size_t count) {
    size_t length = strlen(text);
    char *copies = qs_arena_allocate(&arena, length * count + 1);
    for (size_t i = 0; i < count; i++) {
        memcpy(copies + i * length, text, length + 1);
    }
    return copies;
}

static const char *nested(const char *opener, const char *middle, const char *closer,
                          size_t depth) {
    return qs_format(&arena, "%s%s%s", repeated(opener, depth), middle, repeated(closer, depth));
}

static qs_File file_of(const char *path, const char *text) {
    return (qs_File){path, text, strlen(text)};
}

// The diagnostics, from a build that may use that many megabytes.
static const char *build_within(size_t megabytes, const qs_File *files, size_t count) {
    Meter meter = {.cap = megabytes * MEGABYTE};
    qs_Build *build =
        qs_build(&(qs_BuildDef){.files = files, .file_count = count, .allocator = metered(&meter)});
    assert_non_null(build);
    const char *diagnostics = diagnostics_of(build);
    qs_build_destroy(build);
    return diagnostics;
}

static const char *build_game(size_t megabytes, const char *json) {
    return build_within(megabytes, (qs_File[]){file_of("game.json", json)}, 1);
}

#define SCRIPTED HALL("\"Scripts\": [\"0\"],", "")

static const char *build_script(const char *blocks) {
    return build_within(16,
                        (qs_File[]){file_of("game.json", SCRIPTED),
                                    file_of("0", qs_format(&arena, "[on start] %s", blocks))},
                        2);
}

static const char *build_condition(const char *condition) {
    return build_game(
        4, qs_format(&arena, HALL("", STRINGIZE("Move": {"Go": {"Requires": "%s"}})), condition));
}

TEST(a_large_file_is_not_even_read) {
    assert_contains(build_within(1, &(qs_File){"game.json", "", MAX_FILE_BYTES + 1}, 1),
                    "limit: 'game.json' is larger than the limit of 256 MB");
}

TEST(json_nests_128_deep) {
    assert_contains(build_game(1, nested("[", "", "]", 128)), "not-a-game");
    assert_contains(build_game(1, nested("[", "", "]", 129)),
                    "1:129 limit: JSON nests deeper than the limit of 128");
    assert_contains(build_game(4, repeated("{\"a\":", 200000)), "limit: JSON nests");
}

TEST(expressions_filters_and_blocks_nest_200_deep) {
    static const char *const shapes[][2] = {{"(", ")"},    {"not ", ""}, {"- ", ""},
                                            {"abs(", ")"}, {"1+(", ")"}, {"max(time+1,", ")"}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        assert_string_equal(build_condition(nested(shapes[i][0], "1", shapes[i][1], 200)), "");
        assert_contains(build_condition(nested(shapes[i][0], "1", shapes[i][1], 201)),
                        "limit of 200 deep");
        assert_contains(build_condition(repeated(shapes[i][0], 20000)), "limit of 200 deep");
    }
    assert_contains(build_condition(qs_format(&arena, "any(%s", repeated("!(", 50000))),
                    "limit of 200 deep");
    assert_string_equal(build_script(nested("[if 1]", "", "[end]", 200)), "");
    assert_contains(build_script(nested("[if 1]", "", "[end]", 201)), "limit of 200 deep");
    assert_contains(build_script(repeated("[while 1]", 20000)), "limit of 200 deep");
}

// Files 0 to `last`, each made from `format` and the number of the next.
static const char *build_chain(size_t megabytes, const char *json, const char *format, int last,
                               const char *end) {
    qs_File files[MOST_FILES] = {file_of("game.json", json)};
    for (int i = 0; i <= last; i++) {
        files[i + 1] = file_of(qs_format(&arena, "%d", i),
                               i < last ? qs_format(&arena, format, i + 1, i + 1) : end);
    }
    return build_within(megabytes, files, (size_t)last + 2);
}

TEST(includes_and_imports_nest_32_deep) {
    const char *json = HALL("\"Include\": [\"0\"],", "");
    const char *twice = "{\"Include\": [\"%d\", \"%d\"]}";
    assert_string_equal(build_chain(1, json, twice, 31, "{}"), "");
    assert_contains(build_chain(1, json, twice, 32, "{}"),
                    "limit: includes nest past the limit of 32");
    assert_string_equal(build_chain(1, SCRIPTED, "[import \"%d\"]", 32, ""), "");
    assert_contains(build_chain(1, SCRIPTED, "[import \"%d\"]", 33, ""),
                    "limit: imports nest past the limit of 32");
}

TEST(imports_may_not_multiply_without_end) {
    const char *doubling = "[import \"%d\" as A]\n[import \"%d\" as B]";
    assert_contains(build_chain(64, SCRIPTED, doubling, 30, ""),
                    "limit of 100,000 import expansions");
    assert_contains(
        build_chain(16, SCRIPTED, doubling, 12, repeated("[on start] [wait 1]\n", 10000)),
        "limit of 256 MB");
}

TEST(a_small_map_may_not_stand_for_a_huge_one) {
    const char *level = STRINGIZE({"Classes": {"Rock": {}}, "Levels": {"A": {
        "Legend": {"o": {"Class": "Rock"}}, "Map": ["%s" %s]}}});
    assert_contains(
        build_game(4, qs_format(&arena, level, repeated(".", 8001), repeated(",\".\"", 7999))),
        "limit of 64 million tile cells");
    assert_contains(build_game(8, qs_format(&arena, level, repeated(".", MAX_LEVEL_SIDE + 1), "")),
                    "a million along a side");
    const char *rocks = repeated("o", 1001);
    assert_contains(build_game(200, qs_format(&arena, level, rocks,
                                              repeated(qs_format(&arena, ",\"%s\"", rocks), 999))),
                    "limit of 1,000,000 objects");
}

TEST(a_recipe_has_at_most_100_inputs) {
    const char *json =
        STRINGIZE({"recipes": [{"interactionType": 0, "worktopType": 0, "craftingTime": 1, "inputs": [1 %s], "outputs": [2]}]});
    assert_null(strstr(build_game(1, qs_format(&arena, json, repeated(",1", 99))), "limit"));
    assert_contains(build_game(1, qs_format(&arena, json, repeated(",1", 100))),
                    "'inputs' passes the limit of 100");
}

TEST(names_have_a_longest) {
    const char *json = HALL("\"Item Dictionary\": {\"%s\": \"\"},", "");
    assert_string_equal(build_game(1, qs_format(&arena, json, repeated("é", 500))), "");
    assert_contains(build_game(1, qs_format(&arena, json, repeated("a", 1001))),
                    "limit of 1,000 bytes");
}

TEST(a_flood_of_errors_is_cut_off) {
    const char *json = qs_format(&arena, "{\"Include\": [%s[]]}", repeated("[],", 20000));
    qs_Build *build = BUILD_FILES("game.json", json);
    size_t count;
    const qs_Diagnostic *all = qs_build_diagnostics(build, &count);
    assert_int_equal(count, MAX_DIAGNOSTICS + 1);
    assert_contains(all[count - 1].text, "no more errors are listed");
    qs_build_destroy(build);
}

TEST(waiting_runs_have_a_most) {
    TestGame *game = start_game(STRINGIZE({"Scripts": ["main.blox"], "Variables": {"n": 0}, "Levels": {"A": {"Map": ["."]}}}),
                     "[name Nap] [wait 9]\n"
                     "[on start] [while n < 100000] [start Nap] [add 1 to n] [end]\n"
                     "[on signal More] [start Nap]");
    assert_plays(game, "", "");
    assert_contains(play_lines(game, "signal More"), "<limit>");
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(a_large_file_is_not_even_read), cmocka_unit_test(json_nests_128_deep),
          cmocka_unit_test(expressions_filters_and_blocks_nest_200_deep),
          cmocka_unit_test(includes_and_imports_nest_32_deep),
          cmocka_unit_test(imports_may_not_multiply_without_end),
          cmocka_unit_test(a_small_map_may_not_stand_for_a_huge_one),
          cmocka_unit_test(a_recipe_has_at_most_100_inputs), cmocka_unit_test(names_have_a_longest),
          cmocka_unit_test(a_flood_of_errors_is_cut_off),
          cmocka_unit_test(waiting_runs_have_a_most))
