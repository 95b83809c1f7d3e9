// Asks why each of some random rows wouldn't run, then makes their event happen by a play script's
// commands, and sees which rows speak. For more games: WHY_GAMES=5000.
#include "triggers/cases.h"

#include "runtime/step.h"
#include "runtime/why/why.h"

enum { ROWS = 5, ROUNDS = 8 };

// The rows of one game all listen for one kind of event, so that nothing else which happens on the
// way to it changes their state. %s is a filter in `block`, and an object in `command`.
typedef struct Family {
    const char *block;
    const char *command;
} Family;

static const Family families[] = {
    {"on use %s", "touch %s"},
    {"on meet %s", "signal meet%s"},
    {"on death %s", "signal kill%s"},
    {"on hurt %s", "signal hurt%s"},
    {"on enter @Door by %s", "signal in%s"},
    {"on leave @Door by %s", "signal out%s"},
    {"on press take", "input 1 take; input 1"},
    {"on signal go", "signal go"},
    {"on apply Key", "try use Key"},
    {"on gain Key", "signal key"},
    {"on visit Yard", "signal yard"},
    {"on start", "signal yard"},
    {"on every 1", "wait 1"},
    {"on after 2", "wait 2"},
    {"on true m = 1", "signal raise"},
};

static const char *const objects[] = {"Bart", "Slim", "Dummy"};
static const char *const filters[] = {
    "Bart",       "Man",         "Man,Alive", "Man,Dead",   "Man,@Door",
    "Man,!@Door", "Man,money>3", "Prop+Slim", "Woman,Prop", "!Player,!Sheriff"};
static const char *const properties[] = {"", "", "", "[once]", "[once each]", "[disabled]"};
static const char *const tests_of_state[] = {
    "n < 2", "n % 2 = 0", "has(Key)", "not has(Key)", "count(Man,Alive) = 2", "Bart.money > 4"};
static const char *const tests_of_self[] = {"Self.money >= 3", "Self.health > 2", "any(Self,@Door)",
                                            "any(Self,Dead)"};
static const char *const actions[] = {"",
                                      "",
                                      "[add 1 to n]",
                                      "[set n to 0]",
                                      "[enable R2]",
                                      "[disable R3]",
                                      "[add 1 to money of Slim]"};
static const char *const changes[] = {
    "signal more",   "signal key",    "signal drop",    "signal pay",     "signal lower",
    "signal revive", "signal inBart", "signal outSlim", "signal inDummy", "signal porch",
    "signal yard",   "signal yard",   "try wait 0.7"};

#define PICK(random, list) (list)[random_below(random, COUNT_OF(list))]

static const char *write_helpers(Arena *arena) {
    Buffer text = {.allocator = &arena->allocator};
    qs_append_text(&text,
                   "[on signal more] [add 1 to n]\n[on signal pay] [add -1 to money of Bart]\n"
                   "[on signal key] [result `~Key`]\n[on signal drop] [result `~/Key`]\n"
                   "[on signal raise] [set m to 1]\n[on signal lower] [set m to 0]\n"
                   "[on signal porch] [result `~~~Porch`]\n[on signal yard] [result `~~~Yard`]\n"
                   "[on signal revive] [set health of Man to 3]\n[on signal go] [emit `go`]\n");
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        const char *name = objects[i];
        qs_append_format(&text, "[on signal meet%s] [teleport Player to %s]\n", name, name);
        qs_append_format(&text, "[on signal kill%s] [kill %s]\n", name, name);
        qs_append_format(&text, "[on signal hurt%s] [hurt %s by 1]\n", name, name);
        qs_append_format(&text, "[on signal in%s] [teleport %s to %d,%d]\n", name, name,
                         1 + (i > 0), 4 + (i > 1));
        qs_append_format(&text, "[on signal out%s] [teleport %s to %zu,2]\n", name, name, 6 + i);
    }
    return qs_buffer_text(&text);
}

static const char *fill_in(Arena *arena, const char *pattern, const char *word) {
    const char *gap = strstr(pattern, "%s");
    return gap ? qs_format(arena, "%.*s%s%s", (int)(gap - pattern), pattern, word, gap + 2)
               : pattern;
}

static bool is_about_objects(const Family *family) {
    return strstr(family->block, "%s") != NULL;
}

static bool is_watched(const Family *family) {
    return strstr(family->block, "on true") != NULL;
}

static const char *write_rows(Arena *arena, Random *random, const Family *family) {
    Buffer text = {.allocator = &arena->allocator};
    for (int row = 0; row < ROWS; row++) {
        qs_append_format(&text, "[name R%d] [%s]", row,
                         fill_in(arena, family->block, PICK(random, filters)));
        qs_append_text(&text, PICK(random, properties));
        for (uint64_t left = random_below(random, 3); left > 0; left--) {
            bool tests_self = is_about_objects(family) && random_below(random, 2);
            qs_append_format(&text, "[require %s]",
                             tests_self ? PICK(random, tests_of_self)
                                        : PICK(random, tests_of_state));
        }
        qs_append_format(&text, "[say `row%d`] %s\n", row,
                         is_watched(family) ? "" : PICK(random, actions));
    }
    return qs_buffer_text(&text);
}

// An `on true` runs once it is made true, if being false was all that stopped it.
static bool is_said_to_run(Reasons reasons, const Family *family, const char *object) {
    if (is_watched(family)) {
        return reasons.count == 1 && reasons.items[0].obstacle == OBSTACLE_FALSE;
    }
    bool runs = false;
    for (const Reason *at = reasons.items; at < reasons.items + reasons.count; at++) {
        runs |= at->obstacle == OBSTACLE_NONE &&
                (!is_about_objects(family) || strcmp(at->self_title, object) == 0);
    }
    return runs;
}

// Adds to how often rows were rightly said not to run, and to run.
static void try_game(uint64_t seed, const Family *family, uint32_t tally[2]) {
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    Random random = {seed};
    const char *rows = write_rows(&arena, &random, family);
    TestGame *game =
        start_build(build_case(&(Case){.yard = rows, .everywhere = write_helpers(&arena)}));
    uint32_t first_row = game->play->image->count.triggers - ROWS;
    for (int round = 0; round < ROUNDS; round++) {
        play_lines(game, PICK(&random, changes));
        const char *object = PICK(&random, objects);
        bool is_said[ROWS];
        for (uint32_t row = 0; row < ROWS; row++) {
            is_said[row] =
                is_said_to_run(qs_why_not(&arena, game->play, first_row + row), family, object);
        }
        const char *command = fill_in(&arena, family->command, object);
        const char *log = play_lines(game, command);
        for (int row = 0; row < ROWS; row++) {
            if (is_said[row] != (strstr(log, qs_format(&arena, "row%d", row)) != NULL)) {
                fail_msg("seed %llu, round %d: R%d was said %s at '%s', which gave '%s', in\n%s",
                         (unsigned long long)seed, round, row,
                         is_said[row] ? "to run" : "not to run", command, log, rows);
            }
            tally[is_said[row]]++;
        }
    }
    end_game(game);
    qs_arena_release(&arena);
}

TEST(rows_run_just_when_nothing_is_said_to_be_in_their_way) {
    const char *setting = getenv("WHY_GAMES");
    uint64_t games = setting ? strtoull(setting, NULL, 10) : 300;
    uint32_t tallies[COUNT_OF(families)][2] = {0};
    for (uint64_t seed = 0; seed < games; seed++) {
        try_game(seed, &families[seed % COUNT_OF(families)], tallies[seed % COUNT_OF(families)]);
    }
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        assert_true(tallies[i][false] > 0);
        assert_true(tallies[i][true] > 0 || strcmp(families[i].block, "on start") == 0);
    }
}

// A real game has kinds of rows that the random ones don't.
TEST(every_row_of_the_flagship_has_an_answer_in_every_place) {
    qs_Build *build = qs_build(&(qs_BuildDef){.path = "examples/flagship"});
    const Image *image = &qs_build_game(build)->image;
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    for (uint32_t level = 0; level < image->count.levels; level++) {
        qs_Play *play;
        qs_play_start_in(qs_build_game(build), NULL, image->levels[level].location, &play);
        uint64_t before = qs_play_hash(play);
        for (uint32_t row = 0; row < image->count.triggers; row++) {
            assert_int_not_equal(qs_why_not(&arena, play, row).count, 0);
        }
        assert_int_equal(qs_play_hash(play), before);
        qs_play_destroy(play);
    }
    qs_arena_release(&arena);
    qs_build_destroy(build);
}

RUN_TESTS(cmocka_unit_test(rows_run_just_when_nothing_is_said_to_be_in_their_way),
          cmocka_unit_test(every_row_of_the_flagship_has_an_answer_in_every_place))
