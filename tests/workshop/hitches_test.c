// What the player is told, beside what play then does: the reasons why work does nothing, and the
// book's steps.
#include "workshop/shop.h"

#include "runtime/intervene.h"
#include "runtime/step.h"
#include "runtime/workshop/book.h"
#include "runtime/workshop/inspect.h"
#include "runtime/workshop/workshop.h"
#include "runtime/world/inspect.h"

static const Holder *holder_at(qs_Play *play, uint32_t slot) {
    static const Holder empty = {.recipe = NONE};
    const Holder *holder = qs_holder_of(play, world_id(current_world(play), slot));
    return holder ? holder : &empty;
}

// ---- Reasons ----

#define DAYS LOG_ORDERS "`Days`: {`Customers`: 2, `Gap`: 30}"
#define RECIPE(keys) "`Recipes`: [{`interactionType`: 1, `craftingTime`: 1, " keys "}]"
#define CARVING RECIPE("`worktopType`: `Counter`, `inputs`: [`Plank`], `outputs`: [`Gem`]")
#define GATED(condition)                                                                           \
    RECIPE("`worktopType`: `Furnace`, `inputs`: [`Coal`], `outputs`: [`Gem`], "                    \
           "`Requires`: `" condition "`")
#define SAW FETCH("Woodpile", "Counter") "work Counter"

typedef struct Situation {
    const char *more;
    const char *commands; // which end at a worktop
    const char *reason;   // or NULL
    bool may_pass;
} Situation;

static const Situation situations[] = {
    {NULL, "walk Mine", NULL, false},
    {NULL, "walk Table", "nothing is made at the Table", false},
    {NULL, "walk Counter", "put something on the Counter first", false},
    {NULL, "take Woodpile; put Counter", NULL, false},
    {NULL, "take Orepile; put Counter", "nothing is made from Ore here", false},
    {NULL, SAW, "the work is done; take 2 Plank off", false},
    {CARVING, SAW, "nothing is made from 2 Plank here; take Plank off first", false},
    {CARVING, SAW "; take Counter", NULL, false},
    {NULL, "work Mine", "nothing is made from Gem here; take Gem off first", false},
    {NULL, "take Coalpile; put Bench", "something is missing; add 2 Ore to make Sword", false},
    {NULL, "take Orepile; put Furnace", "the Furnace works by itself; just wait", true},
    {GATED("Self.fuel > 0"), "take Coalpile; put Furnace",
     "the Furnace works only while its fuel > 0", true},
    {GATED("n = 1"), "take Coalpile; put Furnace", "the Furnace works only while n = 1", true},
    {GATED("n = 0"), "take Coalpile; put Furnace", NULL, false},
    {DAYS, "walk Mine", "nothing runs until the shop is open", false},
    {DAYS, "open; walk Desk", NULL, false},
    {DAYS, "open; work Desk", "nobody is waiting to order yet", true},
    {DAYS, "open; work Desk; work Desk", "nobody is left to order", false},
};

// Whether a tick's work leaves the worktop or the orders otherwise than an idle tick does.
static bool work_does_something(const Situation *situation) {
    uint32_t progress[2];
    for (int works = 0; works < 2; works++) {
        TestGame *game = start_build(build_shop(situation->more, NULL));
        play_lines(game, situation->commands);
        qs_Input input = {{works ? QS_BUTTON_WORK : 0}};
        assert_int_equal(qs_play_tick(game->play, &input), QS_OK);
        progress[works] = holder_at(game->play, qs_worktop_in_reach(game->play, 0))->ticks_done +
                          jobs_done(game->play, 0);
        end_game(game);
    }
    return progress[0] != progress[1];
}

TEST(there_is_a_reason_exactly_when_work_does_nothing) {
    for (size_t i = 0; i < COUNT_OF(situations); i++) {
        const Situation *situation = &situations[i];
        TestGame *game = start_build(build_shop(situation->more, NULL));
        assert_null(strstr(play_lines(game, situation->commands), "<refused>"));
        uint64_t hash = qs_play_hash(game->play);
        Hitch hitch = qs_why_not_work(game->play, 0, qs_worktop_in_reach(game->play, 0));
        assert_string_equal(hitch.reason ? hitch.reason : "",
                            situation->reason ? situation->reason : "");
        assert_int_equal(hitch.may_pass, situation->may_pass);
        assert_int_equal(qs_play_hash(game->play), hash);
        assert_int_equal(work_does_something(situation), situation->reason == NULL);
        end_game(game);
    }
}

TEST(the_second_of_two_at_a_worktop_is_told_so) {
    TestGame *game = start_build(build_shop(NULL, NULL));
    play_lines(game, "walk Mine");
    uint32_t mine = qs_worktop_in_reach(game->play, 0);
    assert_null(qs_why_not_work(game->play, 1, mine).reason);
    qs_start_work(game->play, 0, mine);
    assert_null(qs_why_not_work(game->play, 0, mine).reason);
    assert_string_equal(qs_why_not_work(game->play, 1, mine).reason,
                        "two at one worktop are no faster than one");
    end_game(game);
}

static void keep_refusal(void *context, const char *reason) {
    qs_append_text(context, reason);
}

TEST(the_work_command_gives_the_same_reason) {
    TestGame *game = start_build(build_shop(CARVING, NULL));
    play_lines(game, SAW);
    Buffer refusal = {.allocator = &game->arena.allocator};
    Runner *runner = qs_runner_create(&(RunnerDef){
        .play = game->play, .listener = {.refused = keep_refusal, .context = &refusal}});
    qs_runner_do(runner, "try work Counter");
    assert_contains(
        qs_buffer_text(&refusal),
        "there is no work at Counter: nothing is made from 2 Plank here; take Plank off first");
    qs_runner_destroy(runner);
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(there_is_a_reason_exactly_when_work_does_nothing),
          cmocka_unit_test(the_second_of_two_at_a_worktop_is_told_so),
          cmocka_unit_test(the_work_command_gives_the_same_reason))
