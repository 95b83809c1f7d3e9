// Random scripts under random commands. One play runs straight through; its twins are restored
// from a save, or copied, before every command, and one is traced. All must stay the same.
#include "triggers/cases.h"

#include "runtime/state.h"

enum { GAMES = 80, COMMANDS = 50, ROWS = 7 };

#define PICK(writer, options) (options)[random_below(&(writer)->random, COUNT_OF(options))]

typedef struct Writer {
    Random random;
    Arena arena;
} Writer;

// In all of these, % and a letter stand for a random piece of that kind.
static const char *const filters[] = {"Player",
                                      "Bart",
                                      "Man",
                                      "NPC,Alive",
                                      "Self",
                                      "Other",
                                      "It",
                                      "Allies",
                                      "Coin",
                                      "Crate",
                                      "Rat",
                                      "Gang",
                                      "Prop,first(1)",
                                      "Man+Woman,!Allies",
                                      "NPC,nearest(Player)",
                                      "NPC,@Bar",
                                      "money>n",
                                      "NPC,within(3 of Player)",
                                      "$bandit"};
static const char *const places[] = {"1,1", "6,2", "3,1", "7,4", "@Door", "@Bar", "@Foot", "%f"};
static const char *const tests[] = {"n > 2",
                                    "n = m",
                                    "m < 1",
                                    "has(Key)",
                                    "any(%f,Alive)",
                                    "count(%f) > 1",
                                    "mood = `calm`",
                                    "time % 1 < 0.5",
                                    "distance(%f to Player) < 3",
                                    "at(Yard)",
                                    "Player.money > 2",
                                    "hp >= 4"};
static const char *const conditions[] = {"[on start]",
                                         "[on signal a]",
                                         "[on signal b]",
                                         "[on every 0.7]",
                                         "[on after 1.2]",
                                         "[on true %t]",
                                         "[on change hp]",
                                         "[on enter @Lane by All]",
                                         "[on leave @Bar by %f]",
                                         "[on use %f]",
                                         "[on hurt %f]",
                                         "[on death %f]",
                                         "[on meet %f by %f]",
                                         "[on press attack]",
                                         "[on spawn %f]",
                                         "[on visit Yard]",
                                         "[on gain Key]",
                                         "[once each] %c",
                                         "[once] %c",
                                         "[require %t] %c",
                                         "%c %c"};
static const char *const actions[] = {"[add 1 to n]",
                                      "[set m to random(0, 3)]",
                                      "[add random(-2, 2) to hp]",
                                      "[set mood to `at {n}`]",
                                      "[add 1 to money of %f]",
                                      "[say `{n} {count(%f)} {It.x}` as %f]",
                                      "[result `~Key`]",
                                      "[result `~/Key`]",
                                      "[result `~~~Cellar`]",
                                      "[result `~~~Yard@Door`]",
                                      "[result `~~~Porch`]",
                                      "[talk Chat]",
                                      "[talk Ask]",
                                      "[run Nap]",
                                      "[start Nap]",
                                      "[enable Nap]",
                                      "[disable Nap]",
                                      "[wait 0.3]",
                                      "[wait 1]",
                                      "[wait until %t]",
                                      "[spawn Man at %p]",
                                      "[spawn Crate at %p]",
                                      "[remove %f,!Player]",
                                      "[reset %f]",
                                      "[teleport %f to %p]",
                                      "[hurt %f by 1]",
                                      "[teleport %f to Cellar@Foot]",
                                      "[teleport %f to Yard@Bar]",
                                      "[kill %f,random(1)]",
                                      "[dress %f in `bandit`]",
                                      "[group %f as Gang]",
                                      "[ungroup %f from Allies]",
                                      "[move %f to %p]",
                                      "[move %f to %p and wait]",
                                      "[attack %f with %f]",
                                      "[follow %f with %f]",
                                      "[flee %f with %f]",
                                      "[patrol %f between %p and %p]",
                                      "[stop %f]",
                                      "[camera %p]",
                                      "[set solid of Prop to m]",
                                      "[each %f,first(3)] %a %a [end]",
                                      "[each Man,first(2)] %a [wait 0.2] %a [end]",
                                      "[if %t] %a [else] %a [end]"};
static const char *const commands[] = {"wait 0.02",
                                       "wait 0.4",
                                       "wait 1.1",
                                       "input 7 right",
                                       "input 25 down right",
                                       "input 9 up use",
                                       "input 20 left attack",
                                       "input 5 2:down",
                                       "signal a",
                                       "signal b",
                                       "choose Again",
                                       "choose Bye",
                                       "choose Bye",
                                       "choose Yes",
                                       "choose Yes",
                                       "choose Down",
                                       "move In",
                                       "move In",
                                       "move Down",
                                       "interact Sit",
                                       "use Key",
                                       "walk @Door",
                                       "walk 7,3",
                                       "touch Man",
                                       "roll 1",
                                       "player 2"};

static const char *pick_piece(Writer *writer, char kind) {
    switch (kind) {
    case 'f':
        return PICK(writer, filters);
    case 'p':
        return PICK(writer, places);
    case 't':
        return PICK(writer, tests);
    case 'c':
        return PICK(writer, conditions);
    default:
        return PICK(writer, actions);
    }
}

static void expand(Writer *writer, Buffer *text, const char *pattern) {
    for (const char *at = pattern; *at; at++) {
        if (at[0] == '%' && at[1] != ' ') {
            expand(writer, text, pick_piece(writer, *++at));
        } else {
            qs_append(text, (Slice){at, 1});
        }
    }
}

// Each row starts by waiting, unless the player set it off, so that few games are runaways.
static const char *write_script(Writer *writer, const char *start) {
    Buffer text = {.allocator = &writer->arena.allocator};
    expand(writer, &text, start);
    for (int row = 0; row < ROWS; row++) {
        expand(writer, &text,
               row % 2 ? "%c [require at(Yard) or at(Cellar)] [require count(All) < 30]"
                         " [if not at(Porch)] [wait 0.1] %a %a %a [end]\n"
                       : "[on signal a] [on press use] [require count(All) < 30] %a %a\n");
    }
    return qs_buffer_text(&text);
}

static void assert_alike(TestGame *game, TestGame *twin, const char *what, int seed) {
    const char *expected;
    const char *saved;
    qs_play_save_json(game->play, &expected);
    qs_play_save_json(twin->play, &saved);
    if (strcmp(expected, saved) != 0) {
        size_t at = 0;
        while (expected[at] == saved[at]) {
            at++;
        }
        at -= MIN(at, 200);
        fail_msg("seed %d, %s:\n%.300s\n%.300s", seed, what, expected + at, saved + at);
    }
}

static void play_in_lockstep(const Case *scripts, Writer *writer, int seed) {
    TestGame *game = start_build(build_case(scripts));
    TestGame *restored = start_build(build_case(scripts));
    TestGame *copied = start_build(build_case(scripts));
    qs_Play *spare;
    qs_play_start(qs_build_game(copied->build), NULL, &spare);
    qs_Play *fresh;
    qs_play_start(qs_build_game(copied->build), NULL, &fresh);
    copied->play->output.tracing = true;
    play_lines(game, "print 0");
    play_lines(restored, "print 0");
    play_lines(copied, "print 0");
    for (int i = 0; i < COMMANDS && !play_has_ended(game->play); i++) {
        const char *json;
        qs_play_save_json(game->play, &json);
        assert_int_equal(qs_play_load_json(restored->play, json, strlen(json)), QS_OK);
        assert_alike(game, restored, "on loading", seed);
        qs_play_copy(spare, copied->play);
        qs_play_copy(copied->play, fresh);
        qs_play_copy(copied->play, spare);

        const char *command = qs_format(&writer->arena, "try %s", PICK(writer, commands));
        const char *log = play_lines(game, command);
        assert_plays(restored, command, log);
        assert_plays(copied, command, log);
        assert_alike(game, restored, command, seed);
        assert_true(qs_play_hash(game->play) == qs_play_hash(copied->play));
    }
    qs_play_destroy(spare);
    qs_play_destroy(fresh);
    end_game(game);
    end_game(restored);
    end_game(copied);
}

TEST(a_restored_play_keeps_step_with_its_original) {
    for (int seed = 0; seed < GAMES; seed++) {
        Writer writer = {.random = {(uint64_t)seed}};
        qs_arena_init(&writer.arena, (qs_Allocator){0});
        Case scripts = {.yard = write_script(&writer, "")};
        scripts.cellar = write_script(&writer, "[on signal b] [result `~~~Yard`]\n");
        scripts.everywhere =
            write_script(&writer, "[name Nap] [on signal b] [group Self as Gang] [wait 0.5] %a\n"
                                  "[on signal a] [require count(NPC,random(2),Man) = 2] %a\n"
                                  "[on death Player] [set health of Self to 3]\n");
        play_in_lockstep(&scripts, &writer, seed);
        qs_arena_release(&writer.arena);
    }
}

RUN_TESTS(cmocka_unit_test(a_restored_play_keeps_step_with_its_original))
