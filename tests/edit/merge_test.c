// A three-way merge keeps what each side changed, and asks only of what both did.
#include "edit/drafting.h"

#include "app/app.h"
#include "app/files.h"
#include "base/random.h"
#include "compiler/read/json.h"
#include "edit/merge.h"

static void merges(const char *base, const char *mine, const char *theirs, Side winner,
                   const char *expected, const char *clashes_expected) {
    Arena arena;
    qs_arena_init(&arena, heap);
    for (int is_windows = 0; is_windows <= (strchr(theirs, '\n') != NULL); is_windows++) {
        Clashes clashes = {0};
        Slice merged = qs_merge_file(
            &arena, "file", slice_of(with_quotes(&arena, base)),
            slice_of(with_quotes(&arena, mine)),
            slice_of(with_quotes(&arena, is_windows ? as_windows_saves(&arena, theirs) : theirs)),
            winner, &clashes);
        assert_string_equal(swapped(&arena, merged, '"', '`'),
                            is_windows ? as_windows_saves(&arena, expected) : expected);
        const char *found = "";
        for (uint32_t i = 0; i < clashes.count; i++) {
            found =
                qs_format(&arena, "%s%u: %.*s | %.*s;", found, clashes.items[i].line,
                          SLICE_ARGS(clashes.items[i].mine), SLICE_ARGS(clashes.items[i].theirs));
        }
        assert_string_equal(swapped(&arena, slice_of(found), '"', '`'), clashes_expected);
    }
    qs_arena_release(&arena);
}

static void gives(const char *base, const char *one, const char *other, const char *expected) {
    merges(base, one, other, SIDE_MINE, expected, "");
    merges(base, other, one, SIDE_MINE, expected, "");
}

TEST(json_is_merged_by_its_values_whatever_its_lines) {
    gives("{`a`: 1, `b`: 2}", "{`a`: 5, `b`: 2}", "{`a`: 1, `b`: 6}", "{`a`: 5, `b`: 6}");
    gives("{`a`: 1, `b`: 2}", "{`a`: 5, `b`: 2}", "{\n\t`b`: 2,\n\t`a`: 1\n}\n",
          "{\n\t`b`: 2,\n\t`a`: 5\n}\n");
    gives("{\n`a`: 1,\n`b`: 2,\n`c`: 3\n}", "{\n`a`: 1,\n`b`: 2\n}", "{\n`a`: 1,\n`c`: 3\n}",
          "{\n`a`: 1\n}");
    gives("{`a`: `Hi ~Key`}", "{`a`: `Ho ~Key`}", "{`a`: `Hi ~Key~~Hall`}",
          "{`a`: `Ho ~Key~~Hall`}");
    gives("{`a`: `a~b`}", "{`a`: `a`}", "{`a`: `c~b`}", "{`a`: `c`}");
    merges("{`a`: `a~~~b~~~`}", "{`a`: `a~K~~b~~~`}", "{`a`: `b~~~`}", SIDE_THEIRS, "{`a`: `b~~~`}",
           "1: a~K~~b~~~ | b~~~;");
}

TEST(a_clash_in_a_result_is_of_one_section) {
    const char *base = "{`a`: `Yawn~~~`}";
    const char *mine = "{`a`: `\\`Loud\\`~~~`}";
    const char *theirs = "{`a`: `Purr~Ladder~Yawned~Kitchen`}";
    merges(base, mine, theirs, SIDE_MINE, "{`a`: `\\`Loud\\`~Ladder~Yawned~Kitchen`}",
           "1: `Loud` | Purr;");
    merges(base, mine, theirs, SIDE_THEIRS, theirs, "1: `Loud` | Purr;");
    merges(base, "{`a`: `Yawn~Key~~Hall`}", theirs, SIDE_MINE,
           "{`a`: `Purr~Ladder,Key~Yawned~Hall`}", "1: Hall | Kitchen;");
    gives("{`a`: `~A,B~C`}", "{`a`: `~B~C,D`}", "{`a`: `~A,B,/E~`}", "{`a`: `~B,/E~D`}");
    merges("{`a`: `x~Key`}", "{`a`: `y~Keys`}", "{`a`: `x~Key2`}", SIDE_THEIRS, "{`a`: `y~Key2`}",
           "1: Keys | Key2;");
    merges("{`m`: [`..~..`]}", "{`m`: [`#.~..`]}", "{`m`: [`.#~.#`]}", SIDE_MINE,
           "{`m`: [`#.~..`]}", "1: #.~.. | .#~.#;");
}

TEST(a_change_follows_its_entry) {
    gives("{`Hall`: {`x`: 1, `y`: 2}}", "{`Hall`: {`x`: 7, `y`: 2}}", "{`Lobby`: {`x`: 1, `y`: 2}}",
          "{`Lobby`: {`x`: 7, `y`: 2}}");
    gives("{`r`: [{`t`: 2, `n`: 1},{`t`: 2, `n`: 2}]}",
          "{`r`: [{`t`: 2, `n`: 1},{`t`: 9, `n`: 2}]}", "{`r`: [{`t`: 2, `n`: 2}]}",
          "{`r`: [{`t`: 9, `n`: 2}]}");
    gives("{`m`: [`..`,`..`,`..`]}", "{`m`: [`#.`,`..`,`.#`]}", "{`m`: [`..`,`##`,`..`]}",
          "{`m`: [`#.`,`##`,`.#`]}");
    gives("[on a] [wait 1]\n[on b]\n[on c]\n", "[on a] [wait 2]\n[on b]\n[on c]\n",
          "[on b]\n[on c]\n[on a] [wait 1]\n", "[on b]\n[on c]\n[on a] [wait 2]\n");
}

TEST(comments_are_merged_too) {
    gives("// top\n{\n`a`: 1 // one\n}\n", "// top\n{\n`a`: 1, // one\n`b`: 2\n}\n",
          "// TOP\n{\n`a`: 1 // uno\n}\n", "// TOP\n{\n`a`: 1, // uno\n`b`: 2\n}\n");
    gives("{`a`: 1\n}", "{`a`: 1 // one\n}", "{`a`: 1, `b`: 2\n}", "{`a`: 1, // one\n `b`: 2\n}");
    merges("{\n`a`: 1,\n`b`: 2\n}", "{\n`b`: 2\n}", "{\n`a`: 1, // mind\n`b`: 2\n}", SIDE_THEIRS,
           "{\n`a`: 1, // mind\n`b`: 2\n}", "2:  | 1;");
}

TEST(what_both_have_added_is_there_once) {
    gives("{`a`: [`x`]}", "{`a`: [`x`, `y`]}", "{`a`: [`x`, `y`], `b`: 1}",
          "{`a`: [`x`, `y`], `b`: 1}");
    gives("a\n", "a\nb\n", "z\na\nb\n", "z\na\nb\n");
    merges("{}", "{`a`: {`x`: 1}}", "{`a`: {`y`: 2}}", SIDE_MINE, "{`a`: {`y`: 2,`x`: 1}}", "");
    merges("a\n", "a\nb\n", "a\nc\n", SIDE_MINE, "a\nc\nb\n", "");
}

TEST(a_clash_has_both_versions_and_leaves_the_rest_merged) {
    const char *base = "{`a`: 1,\n`b`: `old`, `c`: 1}";
    const char *mine = "{`a`: 2,\n`b`: `mine`, `c`: 1}";
    const char *theirs = "{`a`: 1,\n`b`: `theirs`, `c`: 2}";
    merges(base, mine, theirs, SIDE_MINE, "{`a`: 2,\n`b`: `mine`, `c`: 2}", "2: mine | theirs;");
    merges(base, mine, theirs, SIDE_THEIRS, "{`a`: 2,\n`b`: `theirs`, `c`: 2}",
           "2: mine | theirs;");
    merges(base, mine, "{`a`: 1, `c`: 1}", SIDE_THEIRS, "{`a`: 2, `c`: 1}", "2: mine | ;");
    merges("{`p`: [1, 2]}", "{`p`: [2, 3]}", "{`p`: [1, 5]}", SIDE_MINE, "{`p`: [2, 3]}",
           "1: [2, 3] | [1, 5];");
    merges("{}", "{`a`: 1}", "{`a`: 2}", SIDE_MINE, "{`a`: 1}", "1: 1 | 2;");
    merges("a\nb\nc", "A\nx\nc", "a\ny\nC", SIDE_THEIRS, "A\ny\nC", "2: x | y;");
}

TEST(broken_json_is_merged_by_lines) {
    gives("{\n`a`: 1,\n`b`: 2\n}\n", "{\n`a`: 5,\n`b`: 2\n}\n", "{\n`a`: 1,\n`b`: 2,\n",
          "{\n`a`: 5,\n`b`: 2,\n");
    merges("a", "b", "\xFF", SIDE_THEIRS, "\xFF", "1: b | (It isn't text.);");
}

// ---- At random, beside a merge of entries that know who they are ----

enum { ENTRIES = 7, FIELDS = 3 };
typedef enum Shape { AS_DICTIONARY, AS_LIST, AS_LINES, SHAPE_COUNT } Shape;

typedef struct Entry {
    bool exists;
    int fields[FIELDS];
} Entry;

static Slice written(Arena *arena, const Entry *entries, Shape shape) {
    static const char *const openings[] = {"{\"all\": {", "{\"all\": [", ""};
    static const char *const closings[] = {"\n}}", "\n]}", ""};
    const char *text = openings[shape];
    const char *comma = "";
    for (int id = 0; id < ENTRIES; id++) {
        const int *fields = entries[id].fields;
        if (!entries[id].exists) {
            continue;
        }
        if (shape == AS_LINES) {
            text = qs_format(arena, "%s[on %d%d%d] [say %d %d %d] [name %d%d%d]\n", text, id, id,
                             id, fields[0], fields[1], fields[2], id, id, id);
        } else {
            const char *key = shape == AS_LIST ? "" : qs_format(arena, "\"e%d\": ", id);
            text = qs_format(arena,
                             "%s%s\n  %s{\"a\": %d, \"b\": %d, \"c\": %d, \"id\": %d, \"x\": %d}",
                             text, comma, key, fields[0], fields[1], fields[2], id, id);
            comma = ",";
        }
    }
    return slice_of(qs_format(arena, "%s%s", text, closings[shape]));
}

// Some entries have a field changed, or are deleted. The first or the last may be added.
static void change_some(Random *random, Entry *entries, const Entry *base, int added, int value) {
    qs_copy_bytes(entries, base, ENTRIES * sizeof *entries);
    for (int id = 1; id < ENTRIES - 1; id++) {
        uint64_t roll = random_below(random, 12);
        entries[id].exists = roll != FIELDS;
        if (roll < FIELDS) {
            entries[id].fields[roll] = value;
        }
    }
    entries[added] = (Entry){random_below(random, 2) == 0, {value, value, value}};
}

static bool differ(const Entry *a, const Entry *b) {
    return a->exists != b->exists ||
           (a->exists && memcmp(a->fields, b->fields, sizeof a->fields) != 0);
}

// Gives the number of clashes, which go to `mine`.
static uint32_t merge_entry(const Entry *base, const Entry *mine, const Entry *theirs, Shape shape,
                            Entry *merged) {
    *merged = differ(mine, base) ? *mine : *theirs;
    if (!differ(mine, base) || !differ(theirs, base) || !differ(mine, theirs)) {
        return 0;
    }
    if (!mine->exists || !theirs->exists || shape == AS_LINES) {
        return 1;
    }
    uint32_t count = 0;
    for (int i = 0; i < FIELDS; i++) {
        bool is_mine = mine->fields[i] != base->fields[i];
        count += is_mine && theirs->fields[i] != base->fields[i];
        merged->fields[i] = (is_mine ? mine : theirs)->fields[i];
    }
    return count;
}

TEST(random_changes_merge_as_their_entries_do) {
    Random random = {13};
    uint32_t doubts = 0;
    enum { ROUNDS = 3000 };
    for (int round = 0; round < ROUNDS; round++) {
        Arena arena;
        qs_arena_init(&arena, heap);
        Shape shape = round % SHAPE_COUNT;
        Entry base[ENTRIES] = {0};
        Entry mine[ENTRIES];
        Entry theirs[ENTRIES];
        Entry expected[ENTRIES];
        for (int id = 1; id < ENTRIES - 1; id++) {
            base[id] = (Entry){true, {(int)random_below(&random, 2), 0, 0}};
        }
        change_some(&random, mine, base, 0, 8);
        change_some(&random, theirs, base, ENTRIES - 1, 9);
        uint32_t clash_count = 0;
        for (int id = 0; id < ENTRIES; id++) {
            clash_count += merge_entry(&base[id], &mine[id], &theirs[id], shape, &expected[id]);
        }
        Clashes clashes = {0};
        Slice merged = qs_merge_file(&arena, "file", written(&arena, base, shape),
                                     written(&arena, mine, shape), written(&arena, theirs, shape),
                                     SIDE_MINE, &clashes);
        // Where an entry is deleted beside one that is added, a question too many is allowed.
        if (slice_equals(merged, written(&arena, expected, shape)) || clashes.count == 0) {
            assert_string_equal(merged.data, written(&arena, expected, shape).data);
            assert_true(clashes.count >= clash_count);
        } else {
            doubts++;
        }
        qs_arena_release(&arena);
    }
    assert_in_range(doubts, 0, ROUNDS / 50);
}

// ---- At random, on real files ----

static bool is_json(Arena *arena, Slice text) {
    Document document = qs_open_document(arena, text);
    return qs_json_parse(document.project, document.source) && document.project->error_count == 0;
}

// Lines are deleted, moved, and marked in a string or a comment, so long as it stays JSON.
static Slice scrambled(Arena *arena, Random *random, Slice text, const char *mark) {
    for (int tries = 0; tries < 12; tries++) {
        size_t at = random_below(random, text.length);
        size_t start = qs_line_start(text, at);
        Slice line = {text.data + start, qs_next_line(text, at) - start};
        Slice next = qs_spliced(arena, text, start, start + line.length, slice_of(""));
        size_t to = qs_line_start(next, random_below(random, next.length));
        const char *added[] = {mark, qs_format(arena, "/* %s */", mark),
                               qs_format(arena, "// %s\n", mark)};
        uint64_t roll = random_below(random, COUNT_OF(added) + 2);
        if (roll < COUNT_OF(added)) {
            next = qs_spliced(arena, text, at, at, slice_of(added[roll]));
        } else if (roll == COUNT_OF(added)) {
            next = qs_spliced(arena, next, to, to, line);
        }
        text = qs_open_document(arena, next).source && is_json(arena, next) ? next : text;
    }
    return text;
}

static int count_of(Slice text, const char *mark) {
    int count = 0;
    for (const char *at = text.data; (at = strstr(at, mark)); at++) {
        count++;
    }
    return count;
}

TEST(merged_json_is_well_formed_and_lacks_nothing_unasked) {
    Random random = {5};
    int clean_count = 0;
    enum { ROUNDS = 200 };
    for (int round = 0; round < ROUNDS; round++) {
        Arena arena;
        qs_arena_init(&arena, heap);
        Slice base;
        assert_true(read_file(
            &arena, round % 2 ? "templates/story/game.json" : "templates/workshop/game.json",
            &base));
        Slice mine = scrambled(&arena, &random, base, "MINE");
        Slice theirs = scrambled(&arena, &random, base, "THEIRS");
        Clashes clashes = {0};
        Slice merged = qs_merge_file(&arena, "file", base, mine, theirs, SIDE_MINE, &clashes);
        assert_true(is_json(&arena, merged));
        assert_int_equal(count_of(merged, "MINE"), count_of(mine, "MINE"));
        if (clashes.count == 0) {
            assert_int_equal(count_of(merged, "THEIRS"), count_of(theirs, "THEIRS"));
            clean_count++;
        }
        qs_arena_release(&arena);
    }
    assert_in_range(clean_count, ROUNDS / 5, ROUNDS);
}

RUN_TESTS(cmocka_unit_test(json_is_merged_by_its_values_whatever_its_lines),
          cmocka_unit_test(a_clash_in_a_result_is_of_one_section),
          cmocka_unit_test(a_change_follows_its_entry), cmocka_unit_test(comments_are_merged_too),
          cmocka_unit_test(what_both_have_added_is_there_once),
          cmocka_unit_test(a_clash_has_both_versions_and_leaves_the_rest_merged),
          cmocka_unit_test(broken_json_is_merged_by_lines),
          cmocka_unit_test(random_changes_merge_as_their_entries_do),
          cmocka_unit_test(merged_json_is_well_formed_and_lacks_nothing_unasked))
