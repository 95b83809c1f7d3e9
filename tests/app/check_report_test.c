// A check's report as JSON and as text, from reports that are made by hand.
#include "support/games.h"

#include "app/check_report.h"
#include "app/files.h"

#include <stdio.h>
#include <unistd.h>

static Arena arena;
static qs_Build *build;

// With ` for ".
static const char *json_of(const CheckReport *report) {
    JsonWriter json;
    json_begin(&json);
    write_check_json(&json, build, report);
    char *text = (char *)json_finish(&json, &arena);
    for (char *quote = text; (quote = strchr(quote, '"'));) {
        *quote = '`';
    }
    return text;
}

static const char *text_of(const CheckReport *report) {
    enum { MOST_BYTES = 4096 };
    FILE *file = tmpfile();
    (void)fflush(stdout);
    int output = dup(STDOUT_FILENO);
    dup2(fileno(file), STDOUT_FILENO);
    print_check_report(&arena, "mine/", build, report);
    (void)fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(output);
    char *text = qs_arena_allocate(&arena, MOST_BYTES + 1);
    assert_true(pread(fileno(file), text, MOST_BYTES, 0) > 0);
    (void)fclose(file);
    return text;
}

TEST(a_trap_says_its_kind_its_endings_and_its_scene) {
    TrapScene scene = {.level = 1,
                       .route = {.items = (TilePoint[]){{0, 0}, {1, 0}}, .count = 2},
                       .culprits = {.items = (TilePoint[]){{2, 0}}, .count = 1},
                       .dead_tiles = {.items = (TilePoint[]){{3, 1}}, .count = 1}};
    Finding findings[] = {
        {{.code = "trap", .text = "a", .is_error = true}, .trap = TRAP_STUCK, .scene = &scene},
        {{.code = "trap", .text = "b", .is_error = true},
         .trap = TRAP_DOOMED,
         .endings = {.items = (const char *[]){"Eaten", "Drowned"}, .count = 2}},
        {{.code = "unreachable", .text = "c"}},
    };
    const char *json =
        json_of(&(CheckReport){.scope = "all play", .findings = {.items = findings, .count = 3}});
    assert_contains(json, "`text`:`a`,`trap`:`stuck`,`endings`:[],`scene`:{`level`:`Cellar`,"
                          "`route`:[[0,0],[1,0]],`culprits`:[[2,0]],`out_of_reach`:[],"
                          "`dead_tiles`:[[3,1]]}}");
    assert_contains(json, "`text`:`b`,`trap`:`doomed`,`endings`:[`Eaten`,`Drowned`]}");
    assert_contains(json, "`text`:`c`}");
    assert_contains(json, "`assumes`:[]");
    assert_contains(json_of(NULL), "`assumes`:[]");
}

TEST(a_proof_lists_what_it_assumes_and_leaves_out) {
    Assumption fight = {"the player can beat the Ogre", {"cave.blox", 3, 7}};
    CheckReport report = {.verdict = VERDICT_PROVED,
                          .scope = "all play",
                          .leaves_out = "more players than one",
                          .engine = ENGINE_BDD,
                          .is_complete = true,
                          .assumes = {.items = &fight, .count = 1}};
    assert_contains(json_of(&report), "`assumes`:[{`text`:`the player can beat the Ogre`,"
                                      "`file`:`cave.blox`,`line`:3,`column`:7}]");
    assert_contains(text_of(&report), "\nThe proof leaves out more players than one.\n");
    assert_contains(text_of(&report), "Verdict: proved for all play. No player can get stuck.\n"
                                      "The proof assumes:\n"
                                      "  mine/cave.blox:3:7: the player can beat the Ogre\n");
    report.assumes.count = 0;
    assert_null(strstr(text_of(&report), "assumes"));
    report.verdict = VERDICT_REFUTED;
    assert_null(strstr(text_of(&report), "leaves out"));
    report.leaves_out = NULL;
    assert_contains(json_of(&report), "`leaves_out`:null");
}

TEST(states_are_counted_only_after_a_whole_search) {
    CheckReport report = {.scope = "all play", .engine = ENGINE_EXPLICIT, .states = 1};
    assert_contains(text_of(&report), "Searched only part of the game.\n");
    report.is_complete = true;
    assert_contains(text_of(&report), "Searched the only state.\n");
    report.states = 7;
    assert_contains(text_of(&report), "Searched all 7 states.\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trap_says_its_kind_its_endings_and_its_scene),
        cmocka_unit_test(a_proof_lists_what_it_assumes_and_leaves_out),
        cmocka_unit_test(states_are_counted_only_after_a_whole_search),
    };
    qs_arena_init(&arena, heap);
    build = BUILD_FILES("game.json", "{`Starting Position`: `Yard`, `Levels`: {`Yard`: {`Map`: "
                                     "[`..`]}, `Cellar`: {`Map`: [`....`, `....`]}}}");
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    qs_build_destroy(build);
    qs_arena_release(&arena);
    return failures;
}
