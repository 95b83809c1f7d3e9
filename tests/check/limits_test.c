// A game with too many states for the time or the memory allowed, and what is said of it.
#include "check/checking.h"
#include "check/ranch.h"

// Whether `gold` is odd matters, so no two amounts are alike.
#define MINE(range)                                                                                \
    "{`Variables`: {`gold`: {`Start`: 0" range                                                     \
    "}}, `End Game Dictionary`: {`WIN`: ``}, `Location Dictionary`: {`Mine`: {"                    \
    "`Interact`: {`Dig`: `~~gold+=1`, `Retire`: {`Requires`: `gold * gold % 7 = 2`, `Result`: "    \
    "`~~~WIN`}}}}}"
#define QUARRY RANCH("`Variables`: {`gold`: 0},", THING("Rock", 3, 1))
#define DIG                                                                                        \
    "[on use Rock] [add 1 to gold]\n[on use Door] [require gold * gold % 7 = 2] [result `~~~WIN`]"

// Gives how many states were searched.
static uint64_t assert_cut_short(const char *json, const char *script, CheckDef def,
                                 const char *reason) {
    qs_Build *build = build_with_script(json, script);
    assert_non_null(qs_build_game(build));
    def.build = build;
    CheckReport *report = qs_check(&def);
    uint64_t states = report->states;
    assert_int_equal(report->verdict, VERDICT_UNKNOWN);
    assert_false(report->is_complete);
    assert_contains(report->reason, reason);
    assert_int_equal(report->findings.count, 0);
    play_replays(build, report);
    qs_check_report_destroy(report);
    qs_build_destroy(build);
    return states;
}

TEST(a_search_stops_when_its_time_is_up) {
    CheckDef def = {.engine = ENGINE_EXPLICIT, .seconds = 0.2};
    const char *reason = "more than the 0.2 seconds allowed";
    assert_cut_short(MINE(""), "", def, reason);
    assert_cut_short(QUARRY, DIG, def, reason);
    def.engine = ENGINE_AUTO;
    assert_cut_short(MINE(""), "", def, reason);
    assert_cut_short(QUARRY, DIG, def, reason);
}

TEST(a_search_keeps_no_more_states_than_its_memory_holds) {
    CheckDef def = {.engine = ENGINE_EXPLICIT, .seconds = PLENTY_OF_SECONDS, .megabytes = 4};
    uint64_t few = assert_cut_short(MINE(""), "", def, "more than the 4 MB allowed");
    assert_in_range(few, 1, (def.megabytes << 20) / sizeof(Number));
    assert_cut_short(QUARRY, DIG, def, "Allow more with --memory");
    def.megabytes = 16;
    assert_true(assert_cut_short(MINE(""), "", def, "more than the 16 MB allowed") > few);
}

TEST(the_reason_names_what_is_large) {
    CheckDef def = {.engine = ENGINE_EXPLICIT, .seconds = PLENTY_OF_SECONDS, .megabytes = 4};
    assert_cut_short(MINE(""), "", def, "if 'gold' can grow without end, give it a Min and a Max");
    assert_cut_short(MINE(", `Min`: 0, `Max`: 900000"), "", def, "'gold' at game.json:1 takes ");
}

RUN_TESTS(cmocka_unit_test(a_search_stops_when_its_time_is_up),
          cmocka_unit_test(a_search_keeps_no_more_states_than_its_memory_holds),
          cmocka_unit_test(the_reason_names_what_is_large))
