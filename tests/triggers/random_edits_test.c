// Random cutscenes, saved at a random moment and loaded after random edits.
//
// Each deed of a scene counts in a variable of its own, so what was done twice or left out shows
// however the rows were matched. Set EDIT_GAMES for more games.
#include "support/editions.h"

#include "base/random.h"

#include <stdlib.h>

enum { GAMES = 400, SCENES = 4, MOST_STEPS = 24, COUNTERS = 64 };

typedef enum StepKind { SAY, DEED, PAUSE, TALK, CALL, UNTIL, STEP_KINDS } StepKind;

typedef struct Step {
    StepKind kind;
    uint32_t number; // a deed's counter, or a line's wording
} Step;

typedef struct Scene {
    Step steps[MOST_STEPS];
    uint32_t count;
    uint32_t number;
    bool is_named;
    bool is_cut;
} Scene;

typedef struct Author {
    Random random;
    Arena arena;
    Scene scenes[SCENES]; // number 0 is the one that is played
    uint32_t counters;
    uint32_t wordings;
    bool has_cut_wait;
} Author;

static uint32_t below(Author *author, uint32_t bound) {
    return (uint32_t)random_below(&author->random, bound);
}

static void insert_step(Author *author, Scene *scene, uint32_t at, StepKind kind) {
    memmove(scene->steps + at + 1, scene->steps + at, (scene->count++ - at) * sizeof(Step));
    scene->steps[at] = (Step){kind, kind == DEED ? author->counters++ : author->wordings++};
}

static void invent_scenes(Author *author) {
    for (uint32_t i = 0; i < SCENES; i++) {
        Scene *scene = &author->scenes[i];
        *scene = (Scene){.number = i, .is_named = below(author, 3) == 0};
        for (uint32_t beats = 2 + below(author, 4); beats > 0; beats--) {
            insert_step(author, scene, scene->count, SAY);
            insert_step(author, scene, scene->count,
                        below(author, 2) ? PAUSE
                                         : (StepKind)(PAUSE + below(author, STEP_KINDS - PAUSE)));
            if (below(author, 2)) {
                insert_step(author, scene, scene->count, DEED);
            }
        }
    }
}

static void edit(Author *author) {
    Scene *scene = &author->scenes[below(author, SCENES)];
    Scene *other = &author->scenes[below(author, SCENES)];
    uint32_t at = below(author, scene->count);
    uint32_t how = below(author, 20);
    if (how < 8) {
        scene->steps[at].number =
            scene->steps[at].kind == DEED ? scene->steps[at].number : author->wordings++;
    } else if (how < 13) {
        insert_step(author, scene, at, (StepKind)below(author, STEP_KINDS));
    } else if (how < 16 && scene->count > 2) {
        author->has_cut_wait |= scene->number == 0 && scene->steps[at].kind >= PAUSE;
        memmove(scene->steps + at, scene->steps + at + 1, (--scene->count - at) * sizeof(Step));
    } else if (how < 19) {
        Scene moved = *scene;
        *scene = *other;
        *other = moved;
    } else {
        scene->is_cut = true;
        author->has_cut_wait |= scene->number == 0;
    }
}

static void write_step(Buffer *script, Step step) {
    switch (step.kind) {
    case SAY:
        qs_append_format(script, "[say `line %u`]", step.number);
        break;
    case DEED:
        qs_append_format(script, "[add 1 to v%u]", step.number);
        break;
    case PAUSE:
        qs_append_format(script, "[wait 0.%u]", 2 + step.number % 2);
        break;
    case TALK:
        qs_append_text(script, "[talk Chat]");
        break;
    case CALL:
        qs_append_text(script, "[run Nap]");
        break;
    case UNTIL:
    case STEP_KINDS:
        qs_append_text(script, "[wait until time % 0.5 < 0.1]");
        break;
    }
}

// All scenes have one cause, and only a requirement keeps the others from starting.
static TestGame *start_edition(Author *author) {
    Buffer script = {.allocator = &author->arena.allocator};
    qs_append_text(&script, "[name Nap] [wait 0.3]\n[on signal go]\n");
    for (const Scene *scene = author->scenes; scene < author->scenes + SCENES; scene++) {
        if (scene->is_cut) {
            continue;
        }
        if (scene->is_named) {
            qs_append_format(&script, "[name S%u]", scene->number);
        }
        qs_append_format(&script,
                         "[on signal go] [once] [require act = %u] [set control of Player to 0]",
                         scene->number);
        for (uint32_t i = 0; i < scene->count; i++) {
            write_step(&script, scene->steps[i]);
        }
        qs_append_text(&script, "[set control of Player to 1]\n");
    }
    Buffer game = {.allocator = &author->arena.allocator};
    qs_append_text(&game, "{`Conversations`: {`Chat`: {`Options`: {`Bye`: ``}}}, `Levels`: {`L`: "
                          "{`Map`: [`..`], `Script`: `main.blox`}}, `Variables`: {`act`: 0");
    for (int i = 0; i < COUNTERS; i++) {
        qs_append_format(&game, ", `v%d`: 0", i);
    }
    qs_append_text(&game, "}}");
    return start_game(qs_buffer_text(&game), qs_buffer_text(&script));
}

// Whether anything was dropped meanwhile.
static bool play_on(TestGame *game, uint32_t tenths) {
    bool has_dropped = false;
    for (; tenths > 0; tenths--) {
        has_dropped |=
            strstr(play_lines(game, "try choose Bye; try wait 0.1"), "<save-dropped>") != NULL;
    }
    return has_dropped;
}

static const char *count_of(Author *author, TestGame *game, uint32_t counter) {
    return play_lines(game, qs_format(&author->arena, "print v%u", counter));
}

static void check_deeds(Author *author, TestGame *game, uint32_t old_counters, bool was_dropped,
                        int seed) {
    for (const Scene *scene = author->scenes; scene < author->scenes + SCENES; scene++) {
        for (const Step *step = scene->steps; step < scene->steps + scene->count; step++) {
            const char *count = step->kind == DEED ? count_of(author, game, step->number) : NULL;
            bool may_be_done = scene->number == 0;
            bool must_be_done =
                may_be_done && !was_dropped && !scene->is_cut && step->number < old_counters;
            if (count && strcmp(count, must_be_done ? "1" : "0") != 0 &&
                !(may_be_done && strcmp(count, "1") == 0)) {
                fail_msg("seed %d: v%u is %s", seed, step->number, count);
            }
        }
    }
}

// Whether the run was dropped though none of its scene's waits was cut.
static bool try_seed(int seed) {
    Author author = {.random = {(uint64_t)seed}};
    qs_arena_init(&author.arena, (qs_Allocator){0});
    invent_scenes(&author);
    TestGame *before = start_edition(&author);
    play_lines(before, "signal go");
    play_on(before, below(&author, 8));
    uint32_t old_counters = author.counters;
    for (uint32_t edits = 1 + below(&author, 8); edits > 0; edits--) {
        edit(&author);
    }
    TestGame *game = carry_over(before, "print 0", start_edition(&author));
    bool was_dropped = play_on(game, 90);
    if (strcmp(play_lines(game, "print Player.control"), "1") != 0) {
        fail_msg("seed %d: the player is frozen", seed);
    }
    if (!was_dropped && strcmp(play_lines(game, "signal go; print Player.control"), "1") != 0) {
        fail_msg("seed %d: the scene plays again", seed);
    }
    check_deeds(&author, game, old_counters, was_dropped, seed);
    end_game(game);
    qs_arena_release(&author.arena);
    return was_dropped && !author.has_cut_wait;
}

TEST(no_deed_is_done_twice_or_silently_left_out) {
    const char *wanted = getenv("EDIT_GAMES");
    int games = wanted ? (int)strtol(wanted, NULL, 10) : GAMES;
    int needless_drops = 0;
    for (int seed = 0; seed < games; seed++) {
        needless_drops += try_seed(seed);
    }
    print_message("%d of %d runs were dropped though their wait remained\n", needless_drops, games);
    assert_true(needless_drops * 50 <= games);
}

RUN_TESTS(cmocka_unit_test(no_deed_is_done_twice_or_silently_left_out))
