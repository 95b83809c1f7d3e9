// Random filters over random worlds, against an evaluator that looks at one object at a time.
#include "support/games.h"

#include "runtime/state.h"

enum { WORLDS = 12, FILTERS = 150, MOST_OBJECTS = 700, SIDE = 24, NO_MONEY = 99 };

static const char *const classes[] = {"Man", "Sheriff", "Woman", "Tree"};
static const char *const assets[] = {"tree_green", "tree_red", "man_hat", "man"};
enum { MAN, SHERIFF, WOMAN, TREE };

typedef struct Sample {
    int x, y, class_index, asset, name, money, health;
    bool is_ally, is_gone;
} Sample;

typedef struct Trial {
    Random random;
    Arena arena;
    Sample samples[MOST_OBJECTS]; // the first is the player
    int count;
    Buffer filter;
} Trial;

typedef struct Picked {
    bool has[MOST_OBJECTS];
} Picked;

static int below(Trial *trial, int count) {
    return (int)random_below(&trial->random, (uint64_t)count);
}

static const char *make_world(Trial *trial, int count) {
    Buffer json = {.allocator = &trial->arena.allocator};
    qs_append_text(&json,
                   "{`Variables`: {`two`: 2, `total`: 0}, `Classes`: {`Man`: {`Is`: [`Character`]},"
                   "`Sheriff`: {`Is`: [`Man`]}, `Woman`: {`Is`: [`Character`]}, `Tree`: {}},"
                   "`Levels`: {`L`: {`Script`: `main.blox`, `Areas`: {`Yard`: [3, 5, 9, 11]},"
                   "`Map`: [");
    for (int y = 0; y < SIDE; y++) {
        qs_append_format(&json, "%s`%*s`", y ? "," : "", SIDE, "");
    }
    qs_append_text(&json, "], `Objects`: [");
    trial->count = count;
    for (int i = 0; i < count; i++) {
        Sample *sample = &trial->samples[i];
        *sample = (Sample){.name = i % 3, .money = i % 5 == 4 ? NO_MONEY : below(trial, 7) - 2};
        sample->x = below(trial, SIDE);
        sample->y = below(trial, SIDE);
        sample->class_index = i ? below(trial, 4) : MAN;
        sample->asset = below(trial, 4);
        sample->health = i ? below(trial, 3) : 1;
        sample->is_ally = below(trial, 3) == 0 || i == 0;
        sample->is_gone = i && below(trial, 9) == 0;
        qs_append_format(
            &json,
            "%s{`Name`: `N%d`, `Class`: [`%s`%s], `At`: [%d, %d], `Asset`: `%s`, `Groups`: [%s],"
            "`Variables`: {`index`: %d, `gone`: %d, `health`: %d, `%s`: %d}}",
            i ? "," : "", sample->name, classes[sample->class_index], i ? "" : ",`Player`",
            sample->x, sample->y, assets[sample->asset], sample->is_ally ? "`Allies`" : "", i,
            sample->is_gone, sample->health, sample->money == NO_MONEY ? "debt" : "money",
            sample->money);
    }
    qs_append_text(&json, "]}}}");
    return qs_buffer_text(&json);
}

// clang-format off
#define PLAIN_TERMS(X) \
    X("All", true) X("Player", index == 0) X("NPC", is_character && index > 0) \
    X("Alive", is_character && sample->health > 0) X("Dead", is_character && sample->health == 0) \
    X("Man", sample->class_index <= SHERIFF) X("Sheriff", sample->class_index == SHERIFF) \
    X("\"Woman\"", sample->class_index == WOMAN) X("Allies", sample->is_ally) \
    X("N1", sample->name == 1) X("$*tree*", sample->asset < 2) X("$MAN", sample->asset == 3) \
    X("$*_*e*", sample->asset < 2) X("$none", false) X("x>=12.5", sample->x >= 12) \
    X("@Yard", sample->x >= 3 && sample->x < 12 && sample->y >= 5 && sample->y < 16) \
    X("y != 7.5", sample->y != 7) X("money=2", has_money && sample->money == 2) \
    X("money!=0", has_money && sample->money != 0) X("money<-1", has_money && sample->money < -1) \
    X("money <= two", has_money && sample->money <= 2) X("money>two", has_money && sample->money > 2) \
    X("money>=0.001", has_money && sample->money > 0)
// clang-format on

static const char *const plain_terms[] = {
#define X(text, holds) text,
    PLAIN_TERMS(X)
#undef X
};

static bool fits_plain_term(const Sample *sample, int index, int term) {
    bool is_character = sample->class_index != TREE;
    bool has_money = sample->money != NO_MONEY;
    const bool answers[] = {
#define X(text, holds) holds,
        PLAIN_TERMS(X)
#undef X
    };
    return answers[term];
}

static int squared_distance(const Sample *a, const Sample *b) {
    return (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y);
}

// Each of these writes a random piece of filter, and gives what it should pick.
static Picked write_filter(Trial *trial, int depth);

static Picked write_within(Trial *trial, int depth) {
    int reach = below(trial, 6);
    qs_append_format(&trial->filter, "within(%d of ", reach);
    Picked centres = write_filter(trial, depth - 1);
    qs_append_text(&trial->filter, ")");
    Picked picked = {0};
    for (int centre = 0; centre < trial->count; centre++) {
        for (int i = 0; centres.has[centre] && i < trial->count; i++) {
            picked.has[i] |=
                squared_distance(&trial->samples[i], &trial->samples[centre]) <= reach * reach;
        }
    }
    return picked;
}

static Picked write_atom(Trial *trial, int depth) {
    Picked picked = {0};
    int kind = depth > 0 ? below(trial, 12) : 12;
    if (kind < 3) {
        qs_append_text(&trial->filter, "!");
        picked = write_atom(trial, depth - 1);
        for (int i = 0; i < trial->count; i++) {
            picked.has[i] = !picked.has[i];
        }
    } else if (kind < 5) {
        qs_append_text(&trial->filter, "(");
        picked = write_filter(trial, depth - 1);
        qs_append_text(&trial->filter, ")");
    } else if (kind == 5) {
        picked = write_within(trial, depth);
    } else {
        int term = below(trial, COUNT_OF(plain_terms));
        qs_append_text(&trial->filter, plain_terms[term]);
        for (int i = 0; i < trial->count; i++) {
            picked.has[i] = fits_plain_term(&trial->samples[i], i, term);
        }
    }
    return picked;
}

static void write_nearest(Trial *trial, int depth, Picked *picked) {
    qs_append_text(&trial->filter, "nearest(");
    Picked centres = write_filter(trial, depth - 1);
    qs_append_text(&trial->filter, ")");
    const bool *first = memchr(centres.has, true, (size_t)trial->count);
    int best = -1;
    for (int i = 0; first && i < trial->count; i++) {
        const Sample *centre = &trial->samples[first - centres.has];
        if (picked->has[i] && (best < 0 || squared_distance(&trial->samples[i], centre) <
                                               squared_distance(&trial->samples[best], centre))) {
            best = i;
        }
    }
    for (int i = 0; i < trial->count; i++) {
        picked->has[i] = i == best;
    }
}

static void write_term(Trial *trial, int depth, Picked *picked) {
    int kind = below(trial, 14);
    if (kind == 0 && depth > 0) {
        write_nearest(trial, depth, picked);
    } else if (kind == 1) {
        int left = below(trial, 80);
        qs_append_format(&trial->filter, "first(%d)", left);
        for (int i = 0; i < trial->count; i++) {
            picked->has[i] = picked->has[i] && left-- > 0;
        }
    } else {
        Picked either = write_atom(trial, depth);
        while (below(trial, 3) == 0) {
            qs_append_text(&trial->filter, below(trial, 2) ? "+" : " + ");
            Picked more = write_atom(trial, depth);
            for (int i = 0; i < trial->count; i++) {
                either.has[i] |= more.has[i];
            }
        }
        for (int i = 0; i < trial->count; i++) {
            picked->has[i] &= either.has[i];
        }
    }
}

static Picked write_filter(Trial *trial, int depth) {
    Picked picked = {0};
    for (int i = 0; i < trial->count; i++) {
        picked.has[i] = !trial->samples[i].is_gone;
    }
    write_term(trial, depth, &picked);
    while (below(trial, 5) < 2) {
        qs_append_text(&trial->filter, below(trial, 2) ? "," : " , ");
        write_term(trial, depth, &picked);
    }
    return picked;
}

static void check_selection(Trial *trial, qs_Play *play, const qs_Query *query,
                            const Picked *picked) {
    size_t count;
    const qs_ObjectId *ids = qs_play_select(play, query, &count);
    size_t seen = 0;
    bool agrees = true;
    for (int i = 0; i < trial->count && agrees; i++) {
        qs_Value index;
        agrees =
            !picked->has[i] || (seen < count && qs_object_get(play, ids[seen++], "index", &index) &&
                                index.number == i * QS_ONE);
    }
    if (!agrees || seen != count) {
        fail_msg("%s kernels, %d objects: %s", play->world_scratch.kernels->name, trial->count,
                 qs_buffer_text(&trial->filter));
    }
}

// A filter that starts with It, like that of a condition, tests one object at a time.
static void check_singly(Trial *trial, const char *json, const Picked *picked) {
    Buffer script = {.allocator = trial->filter.allocator};
    int sum = 0;
    for (int i = 0; i < trial->count; i++) {
        sum += picked->has[i] ? i + 1 : 0;
    }
    qs_append_format(&script,
                     "[on start] [remove gone=1] [each All] [if any(It,(%s))]"
                     "[add It.index + 1 to total] [end] [end]",
                     qs_buffer_text(&trial->filter));
    TestGame *game = start_game(json, qs_buffer_text(&script));
    assert_plays(game, "print total", qs_number_text(sum * QS_ONE).text);
    end_game(game);
}

TEST(filters_pick_what_a_naive_evaluator_picks) {
    static const int sizes[WORLDS] = {5,   20,  63,  64,  65,  127,
                                      129, 200, 256, 330, 513, MOST_OBJECTS};
    int matched = 0;
    for (int world = 0; world < WORLDS; world++) {
        Trial trial = {.random = {(uint64_t)world}};
        qs_arena_init(&trial.arena, (qs_Allocator){0});
        trial.filter.allocator = &trial.arena.allocator;
        const char *json = make_world(&trial, sizes[world]);
        TestGame *game = start_game(json, "[on start] [remove gone=1]");
        for (int i = 0; i < FILTERS; i++) {
            trial.filter.bytes.count = 0;
            Picked picked = write_filter(&trial, 2);
            matched += memchr(picked.has, true, sizeof picked.has) != NULL;
            qs_Query *query = qs_query_compile(qs_build_game(game->build), QS_QUERY_FILTER,
                                               qs_buffer_text(&trial.filter));
            assert_null(qs_query_error(query));
            for (size_t kernels = 0; qs_kernels(kernels); kernels++) {
                game->play->world_scratch.kernels = qs_kernels(kernels);
                check_selection(&trial, game->play, query, &picked);
            }
            qs_query_destroy(query);
            if (trial.count < 64) {
                check_singly(&trial, json, &picked);
            }
        }
        end_game(game);
        qs_arena_release(&trial.arena);
    }
    assert_true(matched > WORLDS * FILTERS / 2);
}

RUN_TESTS(cmocka_unit_test(filters_pick_what_a_naive_evaluator_picks))
