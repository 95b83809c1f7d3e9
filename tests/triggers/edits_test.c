// Triggers in a save that is loaded after the script has been edited.
#include "support/editions.h"

typedef struct Edit {
    const char *rule;
    const char *before;
    const char *commands; // up to the save
    const char *after;
    const char *later; // after the load
    const char *log;
} Edit;

#define FREEZE "[set control of Player to 0]"
#define THAW "[set control of Player to 1]"
#define GO "[on signal go]"
#define CONTROL "print Player.control"

// A script goes on after %% as other.blox.
static TestGame *start_edition(const char *script) {
    static const char game[] =
        "{`Variables`: {`n`: 0, `m`: 0}, `Classes`: {`Man`: {`Is`: [`Character`]}},"
        " `Conversations`: {`Chat`: {`Options`: {`Bye`: ``}}}, `Scripts`: [`main.blox`],"
        " `Levels`: {`L`: {`Map`: [`......`], `Objects`: [{`Class`: `Player`, `At`: [0, 0]},"
        "  {`Name`: `Al`, `Class`: `Man`, `At`: [2, 0]}, {`Name`: `Bo`, `Class`: `Man`, `At`: [3, "
        "0]},"
        "  {`Name`: `Cy`, `Class`: `Man`, `At`: [5, 0]}]}}}";
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    const char *other = strstr(script, "%%");
    const char *main = other ? qs_copy_text(&arena, slice_between(script, other)) : script;
    qs_Build *build =
        BUILD_FILES("game.json", game, "main.blox", main, "other.blox", other ? other + 2 : "");
    qs_arena_release(&arena);
    return start_build(build);
}

static void try_edits(const Edit *edits, size_t count, bool has_hints) {
    int failures = 0;
    for (const Edit *edit = edits; edit < edits + count; edit++) {
        TestGame *game = (has_hints ? carry_over : carry_over_without_hints)(
            start_edition(edit->before), edit->commands, start_edition(edit->after));
        const char *log = play_lines(game, edit->later);
        if (strcmp(log, edit->log) != 0) {
            print_error("%s: got %s, not %s\n", edit->rule, log, edit->log);
            failures++;
        }
        end_game(game);
    }
    assert_int_equal(failures, 0);
}

TEST(a_run_goes_on_from_where_it_was) {
    static const Edit edits[] = {
        {"a reworded cutscene", GO "[once]" FREEZE "[say `Behold!`] [wait 5]" THAW,
         "signal go; wait 1", GO "[once]" FREEZE "[say `Behold.`] [wait 5]" THAW,
         "wait 3.9; " CONTROL "; wait 0.1; " CONTROL "; signal go", "0|1"},
        {"waits added before it", GO "[say `a`] [wait 1] [say `b`] [wait 1] [say `c`]",
         "signal go; wait 1.5",
         GO "[wait 1] [talk Chat] [say `a`] [wait 1] [say `b`] [wait 1] [say `c`]", "wait 0.5",
         "c"},
        {"a wait removed before it", GO "[wait 1] [say `a`] [wait 1] [say `b`] [wait 1] [say `c`]",
         "signal go; wait 1.5", GO "[say `a`] [wait 1] [say `b`] [wait 1] [say `c`]", "wait 9",
         "b|c"},
        {"a line and its pause added just here", GO "[say `a`] [wait 1] [say `b`]", "signal go",
         GO "[say `a`] [wait 1] [say `new`] [wait 1] [say `b`]", "wait 9", "new|b"},
        {"the first line cut and a last one added",
         GO "[say `a`] [wait 1] [say `b`] [wait 1] [say `c`]", "signal go; wait 1.5",
         GO "[say `b`] [wait 1] [say `c`] [wait 1] [say `d`]", "wait 9", "c|d"},
        {"every line reworded", GO "[say `a`] [wait 1] [say `b`] [wait 1] [say `c`]",
         "signal go; wait 1.5", GO "[say `a2`] [wait 1] [say `b2`] [wait 1] [say `c2`]", "wait 9",
         "c2"},
        {"a shortened wait", GO "[wait 500] [say `a`]", "signal go", GO "[wait 2] [say `a`]",
         "wait 2", "a"},
        {"wait until", GO "[wait until n > 5] [say `a`]\n[on signal b] [set n to 3]", "signal go",
         "[on signal b] [set n to 3]\n" GO "[wait 1] [wait until n > 2] [say `a2`]",
         "wait 2; print 0; signal b", "0|a2"},
        {"a walk", GO "[move Al to 5,0 and wait] [say `a`]", "signal go; wait 0.1",
         GO "[add 1 to n] [move Al to 5,0 and wait] [say `at {Al.x}`]", "wait 2", "at 5.5"},
        {"a talk", GO "[talk Chat] [say `a`]", "signal go", GO "[wait 1] [talk Chat] [say `a2`]",
         "print 0; choose Bye", "0|a2"},
        {"nested runs",
         GO "[run T] [say `a`]\n[name T] [run U] [say `b`]\n[name U] [wait 1] [say `c`]",
         "signal go",
         "[name U] [add 1 to n] [wait 1] [say `c2`]\n[name T] [wait 3] [run U] [say `b2`]\n" GO
         "[run T] [say `a2`]",
         "wait 1", "c2|b2|a2"},
        {"a loop", GO "[each Man] [wait 1] [say `a` as It] [end]", "signal go; wait 1.5",
         GO "[say `x`] [each Man] [add 1 to n] [wait 1] [say `a2` as It] [end]", "wait 9",
         "Bo: a2|Cy: a2"},
        {"the same branch", GO "[if n] [wait 1] [say `a`] [else] [wait 1] [say `b`] [end]",
         "signal go", GO "[if n] [wait 1] [say `a2`] [else] [wait 1] [say `b2`] [end]", "wait 9",
         "b2"},
        {"not in a new branch", GO "[wait 1] [say `a`]", "signal go",
         GO "[if n] [wait 1] [say `new`] [end] [wait 1] [say `a`]", "wait 9", "a"},
        {"moved to another file and reworded", GO "[wait 1] [say `a`]", "signal go",
         "[import `other.blox`]%%" GO "[wait 1] [say `a2`]", "wait 1", "a2"},
        {"each import its own",
         "[import `other.blox` as P with s=go]\n[import `other.blox` as Q with s=b]%%[on signal "
         "?s] [once] [wait 1] [say `?s`]",
         "signal go",
         "[import `other.blox` as Q with s=b]\n[import `other.blox` as P with s=go]%%[on signal "
         "?s] [once] [wait 1] [say `?s!`]",
         "wait 1; signal go; signal b; wait 1", "go!|b!"},
        {"given a name", GO "[wait 1] [say `a`]", "signal go", "[name T]" GO "[wait 1] [say `a2`]",
         "wait 1", "a2"},
        {"another cause", GO "[wait 1] [say `a`]", "signal go", "[on signal b] [wait 1] [say `a`]",
         "wait 1", "a"},
        {"an attack keeps its targets", GO "[say `a`] [attack Bo+Cy with Al]", "signal go",
         GO "[sound `bell`] [say `a2`] [attack Bo+Cy with Al]", "wait 20; print count(Dead)", "2"},
    };
    try_edits(edits, COUNT_OF(edits), true);
}

TEST(a_run_never_goes_on_at_a_doubtful_place) {
    static const Edit edits[] = {
        {"its wait is gone", GO "[wait 1] [say `a`] [wait 1] [say `b`]", "signal go",
         GO "[say `a`] [wait 1] [say `b`]", "wait 9", "<save-dropped>"},
        {"all reworded, and longer", GO "[say `a`] [wait 1] [say `b`] [wait 1] [say `c`]",
         "signal go; wait 1.5",
         GO "[say `a2`] [wait 1] [say `b2`] [wait 1] [say `c2`] [wait 1] [say `d2`]", "wait 9",
         "<save-dropped>"},
        {"a row that was there before",
         GO "[wait 1] [say `a`]\n" GO "[require n] [wait 1] [say `b`]", "signal go",
         GO "[require n] [wait 1] [say `b`]", "wait 9", "<save-dropped>"},
        {"or was, and has been reworded",
         GO "[wait 1] [say `a`]\n" GO "[require n] [wait 1] [say `b`]", "signal go",
         GO "[require n] [wait 1] [say `b2`]", "wait 9", "<save-dropped>"},
        {"two heirs", GO "[wait 1] [say `a`]", "signal go",
         GO "[wait 1] [say `b`]\n" GO "[wait 1] [say `c`]", "wait 9", "<save-dropped>"},
        {"another scene", GO "[wait 1] [say `a`]", "signal go", "[on signal b] [wait 1] [say `b`]",
         "wait 9", "<save-dropped>"},
        {"a new loop round it", GO "[wait 1] [say `a`]", "signal go",
         GO "[each Man] [wait 1] [say `a`] [end]", "wait 9", "<save-dropped>"},
        {"its caller goes on", GO "[run T] [say `on`]\n[name T] [wait 2] [say `a`]", "signal go",
         GO "[run T] [say `on`]\n[name T] [say `a`]", "print 0", "<save-dropped>|on|0"},
    };
    try_edits(edits, COUNT_OF(edits), true);
}

TEST(nobody_is_left_without_control) {
    static const Edit edits[] = {
        {"the row is gone", GO FREEZE "[wait 5]" THAW, "signal go", "", CONTROL,
         "<save-dropped>|<save-mended>|1"},
        {"the scene no longer freezes", GO FREEZE "[wait 5] [say `a`]" THAW, "signal go",
         GO "[wait 5] [say `a`]", CONTROL "; wait 5", "<save-mended>|1|a"},
        {"control now comes back sooner", GO FREEZE "[say `a`] [wait 5] [say `b`]" THAW,
         "signal go", GO FREEZE "[say `a`]" THAW "[wait 5] [say `b`]", CONTROL, "<save-mended>|1"},
        {"the row that gave it back is gone", GO FREEZE "\n[on press use]" THAW, "signal go",
         GO FREEZE, CONTROL, "<save-mended>|1"},
        {"a run waits for the dropped one",
         GO FREEZE "[start T] [wait until n]" THAW "\n[name T] [wait 5] [set n to 1]", "signal go",
         GO FREEZE "[start T] [wait until n]" THAW "\n[name T] [set n to 1]", CONTROL,
         "<save-dropped>|<save-mended>|1"},
        {"but a scene that goes on keeps it",
         GO FREEZE "[wait 5]" THAW "\n[on start] [wait 9] [add 1 to m]", "signal go",
         GO FREEZE "[wait 5]" THAW, CONTROL "; wait 5; " CONTROL, "<save-dropped>|0|1"},
        {"as does one that another row ends",
         GO FREEZE "[say `a`] [wait 5] [set n to 1]\n[on true n]" THAW, "signal go",
         GO FREEZE "[say `a2`] [wait 5] [set n to 1]\n[on true n]" THAW,
         CONTROL "; wait 5; " CONTROL, "0|1"},
    };
    try_edits(edits, COUNT_OF(edits), true);
}

TEST(what_is_used_up_stays_so) {
    static const Edit edits[] = {
        {"once", GO "[once] [say `a`] [add 5 to n]", "signal go",
         GO "[once] [say `a2`] [add 6 to n]", "signal go; print n", "5"},
        {"once each", "[on use Man] [once each] [say `a`]", "touch Al",
         "[on use Man] [once each] [say `a2` as Self]", "touch Al; touch Cy", "Cy: a2"},
        {"on true", "[on true n = 0] [say `a`]", "wait 1",
         "[on true m > 5] [on true n = 0] [say `a2`]", "print 0", "0"},
        {"like rows, by their places", GO "[once] [say `a`]\n" GO "[once] [say `b`]", "signal go",
         GO "[once] [say `a2`]\n" GO "[once] [say `b2`]", "signal go; print 0", "0"},
        {"but a new row beside it runs", GO "[once] [say `a`]", "signal go",
         GO "[once] [say `new`]\n" GO "[once] [say `a`]", "signal go", "new"},
        {"as does one that is no longer once", GO "[once] [say `a`]", "signal go", GO "[say `a`]",
         "signal go", "a"},
    };
    try_edits(edits, COUNT_OF(edits), true);
}

TEST(a_save_without_outlines_goes_by_names) {
    static const Edit edits[] = {
        {"a named trigger's only wait", "[name T]" GO "[wait 1] [say `a`]", "signal go",
         "[name T]" GO "[talk Chat] [wait 1] [say `a2`]", "wait 1", "a2"},
        {"one of several", "[name T]" GO "[wait 1] [say `a`]", "signal go",
         "[name T]" GO "[wait 1] [say `b`] [wait 1] [say `a`]", "wait 9", "<save-dropped>"},
        {"a moved row", GO "[wait 1] [say `a`]", "signal go",
         "[import `other.blox`]%%" GO "[wait 1] [say `a`]", "wait 1", "a"},
        {"a reworded row", GO FREEZE "[say `a`] [wait 5]" THAW, "signal go",
         GO FREEZE "[say `a2`] [wait 5]" THAW, CONTROL, "<save-dropped>|<save-mended>|1"},
    };
    try_edits(edits, COUNT_OF(edits), false);
}

#define CHEST(more, name)                                                                          \
    "{" more " `Variables`: {`n`: 0}, `Classes`: {`Box`: {}}, `Scripts`: [`main.blox`], "          \
    "`Levels`: {`L`: {`Map`: [`...`],"                                                             \
    " `Objects`: [{`Name`: `" name "`, `Class`: `Box`, `At`: [2, 0]}]}}}"

TEST(a_rename_is_no_edit) {
    TestGame *game = carry_over(
        start_game(CHEST("", "Chest"), "[on use Chest] [once] [say `a` as Chest]"), "touch Chest",
        start_game(CHEST("`Renamed`: {`Chest`: `Box1`, `Box1`: `Old Trunk`},", "Old Trunk"),
                   "[on use `Old Trunk`] [once] [say `a` as `Old Trunk`]"));
    assert_plays(game, "touch Box; print 0", "0");
    end_game(game);
}

TEST(hints_are_no_part_of_the_hash) {
    TestGame *plain = start_edition(GO "[say `a`]");
    TestGame *reworded = start_edition(GO "[say `b`]");
    assert_true(qs_play_hash(plain->play) == qs_play_hash(reworded->play));
    end_game(plain);
    end_game(reworded);
}

RUN_TESTS(cmocka_unit_test(a_run_goes_on_from_where_it_was),
          cmocka_unit_test(a_run_never_goes_on_at_a_doubtful_place),
          cmocka_unit_test(nobody_is_left_without_control),
          cmocka_unit_test(what_is_used_up_stays_so),
          cmocka_unit_test(a_save_without_outlines_goes_by_names),
          cmocka_unit_test(a_rename_is_no_edit), cmocka_unit_test(hints_are_no_part_of_the_hash))
