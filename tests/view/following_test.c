// A play follows edits to its game, and can start anywhere in it.
#include "support/games.h"

#include "view/view.h"

typedef struct Stage {
    qs_Build *build;
    View *view;
    Arena arena;
    Buffer log;
} Stage;

static void hear(void *context, const qs_Event *event) {
    Stage *stage = context;
    if (event->kind == QS_EVENT_MESSAGE || event->kind == QS_EVENT_WARNING) {
        qs_append_format(&stage->log, "%s|", event->text);
    }
}

static void open_stage(Stage *stage, qs_Build *build) {
    *stage = (Stage){.build = build, .log.allocator = &stage->arena.allocator};
    qs_arena_init(&stage->arena, (qs_Allocator){0});
    assert_non_null(qs_build_game(build));
    stage->view = qs_view_create(
        &(ViewDef){.game = qs_build_game(build), .host = {.context = stage, .hear = hear}});
}

static void close_stage(Stage *stage) {
    qs_view_destroy(stage->view);
    qs_build_destroy(stage->build);
    qs_arena_release(&stage->arena);
}

static void swap(Stage *stage, qs_Build *build) {
    assert_non_null(qs_build_game(build));
    assert_int_equal(qs_view_swap(stage->view, qs_build_game(build)), QS_OK);
    qs_build_destroy(stage->build);
    stage->build = build;
}

static bool plays(Stage *stage, const char *line) {
    Runner *runner = qs_runner_create(&(RunnerDef){.play = qs_view_play(stage->view)});
    bool is_done = qs_runner_do(runner, line) != OUTCOME_FAILED;
    qs_runner_destroy(runner);
    return is_done;
}

// Every place and starting value is `n`.
static qs_Build *build_yard(Arena *arena, int n) {
    const char *json = qs_format(
        arena,
        "{`Starting Position`: `Yard`, `Variables`: {`kept`: %d, `spent`: %d, `mood`: `m%d`},"
        " `Levels`: {`Yard`: {`Map`: [`......`, `......`, `......`], `Script`: `yard.blox`, "
        "`Objects`: ["
        "  {`Class`: `Player`, `At`: [%d, 0]},"
        "  {`Name`: `Bob`, `At`: [%d, 1], `Variables`: {`money`: %d, `age`: %d}},"
        "  {`Name`: `Box`, `At`: [0, 2]}]}}}",
        n, n, n, n, n, n, n);
    return BUILD_FILES(
        "game.json", json, "yard.blox",
        "[on signal go] [set spent to 9] [set money of Bob to 9] [teleport Box to 5,2]");
}

TEST(an_edit_to_a_start_is_taken_where_play_has_changed_nothing) {
    Arena texts;
    qs_arena_init(&texts, (qs_Allocator){0});
    Stage stage;
    open_stage(&stage, build_yard(&texts, 1));
    qs_view_adopt(stage.view, NULL);
    assert_true(plays(&stage, "signal go"));
    swap(&stage, build_yard(&texts, 2));
    assert_true(plays(&stage, "expect Bob.x = 2.5 and Player.x = 2.5 and Box.x = 5.5"));
    assert_true(plays(&stage, "expect kept = 2 and mood = \"m2\" and Bob.age = 2"));
    assert_true(plays(&stage, "expect spent = 9 and Bob.money = 9"));

    assert_true(plays(&stage, "walk 5,0"));
    swap(&stage, build_yard(&texts, 3));
    assert_true(plays(&stage, "expect Bob.x = 3.5 and Player.x > 5"));
    close_stage(&stage);
    qs_arena_release(&texts);
}

static qs_Build *build_pens(Arena *arena, int x) {
    const char *json =
        qs_format(arena,
                  "{`Starting Position`: `Yard`, `Classes`: {`Pig`: {`Variables`: {`fed`: 0}}},"
                  " `Levels`: {`Yard`: {`Map`: [`......`], `Script`: `yard.blox`, `Objects`: ["
                  "  {`Class`: `Pig`, `At`: [1, 0]}, {`Class`: `Pig`, `At`: [%d, 0]}]}}}",
                  x);
    return BUILD_FILES("game.json", json, "yard.blox", "[on signal go] [set fed of Pig,x>2 to 1]");
}

TEST(a_moved_object_without_a_name_is_still_itself) {
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    Stage stage;
    open_stage(&stage, build_pens(&arena, 3));
    qs_view_adopt(stage.view, NULL);
    assert_true(plays(&stage, "signal go"));
    swap(&stage, build_pens(&arena, 5));
    assert_true(
        plays(&stage, "expect count(Pig) = 2 and any(Pig,fed=1,x=5.5) and any(Pig,fed=0,x=1.5)"));
    assert_string_equal(qs_buffer_text(&stage.log), "");
    close_stage(&stage);
    qs_arena_release(&arena);
}

static qs_Build *build_named(Arena *arena, const char *suffix, const char *renamed) {
    const char *json = qs_format(arena,
                                 "{`Renamed`: {%s}, `Scripts`: [`all.blox`], `Item Dictionary`: "
                                 "{`Key%s`: ``}, `Variables`: {`n%s`: 0},"
                                 " `Starting Position`: `Hall`, `Location Dictionary`: {`Hall`: "
                                 "{`Move`: {`Go`: `~Key%s~~Den%s`}}, `Den%s`: {}}}",
                                 renamed, suffix, suffix, suffix, suffix, suffix);
    const char *script =
        qs_format(arena, "[name Count%s] [on signal go] [once] [add 1 to n%s]", suffix, suffix);
    return BUILD_FILES("game.json", json, "all.blox", script);
}

TEST(undoing_renames_loses_nothing) {
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    Stage stage;
    open_stage(&stage, build_named(&arena, "A", ""));
    qs_view_adopt(stage.view, NULL);
    assert_true(plays(&stage, "move Go") && plays(&stage, "signal go"));
    uint64_t before = qs_play_hash(qs_view_play(stage.view));
    swap(&stage,
         build_named(
             &arena, "C",
             "`KeyA`: `KeyB`, `KeyB`: `KeyC`, `nA`: `nC`, `DenA`: `DenC`, `CountA`: `CountC`"));
    assert_true(plays(&stage, "expect has(KeyC) and nC = 1 and at(DenC)"));
    swap(&stage, build_named(&arena, "A", ""));
    assert_int_equal(qs_play_hash(qs_view_play(stage.view)), before);
    assert_string_equal(qs_buffer_text(&stage.log), "");
    close_stage(&stage);
    qs_arena_release(&arena);
}

TEST(a_game_that_starts_elsewhere_is_heard_from_its_start) {
    const char *json =
        "{`Starting Position`: `Lane`, `Intro Messages`: `Once.`, `Scripts`: [`all.blox`],"
        " `Levels`: {`Lane`: {`Map`: [`..`], `Script`: `lane.blox`},"
        "  `Shed`: {`Map`: [`....`], `Areas`: {`Back`: [3, 0, 1, 1]}, `Script`: `shed.blox`}}}";
    const char *all = "[on start] [say `All.`]\n[on signal in] [result `~~~Shed@Back`]";
    const char *lane = "[on start] [set control of Player to 0] [say `Lane.`]";
    Stage stage;
    open_stage(&stage, BUILD_FILES("game.json", json, "all.blox", all, "lane.blox", lane,
                                   "shed.blox", "[on start] [say `Shed.`]"));
    assert_false(qs_view_start_in(stage.view, "Nowhere"));
    assert_true(qs_view_start_in(stage.view, "Shed"));
    assert_string_equal(qs_buffer_text(&stage.log), "All.|Shed.|");
    assert_true(plays(&stage, "expect any(Player,@Back) and Player.control = 1"));
    close_stage(&stage);
}

TEST(the_flagships_smith_starts_in_the_forge) {
    Stage stage;
    open_stage(&stage, qs_build(&(qs_BuildDef){.path = "examples/flagship"}));
    assert_true(qs_view_start_in(stage.view, "Forge"));
    assert_true(plays(&stage, "expect any(Player,@Hearth)"));
    close_stage(&stage);
}

#define CAMP(more)                                                                                 \
    BUILD_FILES("game.json", "{`Starting Position`: `Camp`, `Levels`: {`Camp`: {`Map`: [`....`],"  \
                             " `Objects`: [{`Class`: `Player`, `At`: [0, 0]}" more "]}}}")

TEST(a_player_leaves_with_their_placement_but_one_who_joined_stays) {
    Stage stage;
    open_stage(&stage, CAMP(""));
    qs_view_adopt(stage.view, NULL);
    for (int i = 0; i < 2; i++) {
        swap(&stage, CAMP(", {`Class`: `Player`, `At`: [2, 0]}"));
        assert_true(plays(&stage, "expect count(Player) = 2"));
        swap(&stage, CAMP(""));
        assert_true(plays(&stage, "expect count(Player) = 1 and Player.x = 0.5"));
    }
    assert_int_equal(qs_play_join(qs_view_play(stage.view)), QS_OK);
    swap(&stage, CAMP(", {`Name`: `Box`, `At`: [2, 0]}"));
    assert_true(plays(&stage, "expect count(Player) = 2"));
    close_stage(&stage);
}

RUN_TESTS(cmocka_unit_test(an_edit_to_a_start_is_taken_where_play_has_changed_nothing),
          cmocka_unit_test(a_moved_object_without_a_name_is_still_itself),
          cmocka_unit_test(a_player_leaves_with_their_placement_but_one_who_joined_stays),
          cmocka_unit_test(undoing_renames_loses_nothing),
          cmocka_unit_test(a_game_that_starts_elsewhere_is_heard_from_its_start),
          cmocka_unit_test(the_flagships_smith_starts_in_the_forge))
