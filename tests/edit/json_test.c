// An edit of a JSON file changes only its own bytes.
#include "edit/drafting.h"

#include "app/app.h"
#include "app/files.h"
#include "base/random.h"
#include "edit/json_edits.h"

// Steps are separated by "/", and a digit is an index. `with` is the value as JSON, or the key.
typedef struct Written {
    JsonChange change;
    const char *steps;
    const char *with;
} Written;

static const Json *parsed(Arena *arena, Slice text) {
    Document document = qs_open_document(arena, text);
    return qs_json_parse(document.project, document.source);
}

static bool edit_json(Drafts *drafts, const char *path, const void *edit) {
    const Written *written = edit;
    Arena *arena = drafts->arena;
    LIST(Step) steps = {0};
    for (Slice rest = slice_of(written->steps), step; qs_split(&rest, "/", &step);) {
        uint32_t index = (uint32_t)(step.data[0] - '0');
        ARENA_PUSH(arena, steps, (Step){index <= 9 ? NULL : qs_copy_text(arena, step), index});
    }
    const char *with = with_quotes(arena, written->with);
    bool takes_value = written->change == CHANGE_SET || written->change == CHANGE_INSERT;
    return qs_edit_json(drafts, path,
                        (JsonEdit){written->change, steps.items, steps.count,
                                   takes_value ? parsed(arena, slice_of(with)) : NULL, with});
}

static void gives(const char *before, JsonChange change, const char *steps, const char *with,
                  const char *after) {
    assert_edit_gives(edit_json, &(Written){change, steps, with}, before, after);
}

static void refuses(const char *before, JsonChange change, const char *steps, const char *with,
                    const char *reason) {
    assert_edit_is_refused(edit_json, &(Written){change, steps, with}, before, reason);
}

TEST(a_value_changes_in_place) {
    gives("// top\n{ `a` :  1.50 , /* b */ `b`:2 }\n", CHANGE_SET, "b", "`x`",
          "// top\n{ `a` :  1.50 , /* b */ `b`:`x` }\n");
    gives("{`a`: [1, // one\n  2, 3]}", CHANGE_SET, "a", "[1, 5]", "{`a`: [1, // one\n  5]}");
    gives("{`a`: `x`}", CHANGE_SET, "a", "`say \\`é\\`\\n\\\\`", "{`a`: `say \\`é\\`\\n\\\\`}");
}

TEST(text_keeps_the_escapes_that_the_edit_doesnt_reach) {
    gives("{`a`: `caf\\u00e9\\/bar~Key~\\/Old~`}\n", CHANGE_SET, "a", "`café/bar~Map~/Old~`",
          "{`a`: `caf\\u00e9\\/bar~Map~\\/Old~`}\n");
    gives("{`a`: `\\ud83d\\ude00!`}", CHANGE_SET, "a", "`😁!`", "{`a`: `😁!`}");
}

TEST(a_new_member_is_laid_out_like_its_neighbours) {
    gives("{\n\t`a`: 1 // first\n}\n", CHANGE_INSERT, "b", "2",
          "{\n\t`a`: 1, // first\n\t`b`: 2\n}\n");
    gives("{`a`: [1, 3]}\n", CHANGE_INSERT, "a/1", "2", "{`a`: [1, 2, 3]}\n");
    gives("{`a`: [1]}\n", CHANGE_INSERT, "a/0", "0", "{`a`: [0, 1]}\n");
    gives("{\n    `a`: {}\n}", CHANGE_SET, "a/b/c", "1",
          "{\n    `a`: {\n        `b`: {`c`: 1}\n    }\n}");
}

TEST(new_entries_get_a_line_each) {
    gives("{}", CHANGE_SET, "Places/Dock", "{`Text`: ``, `Move`: {`Back`: ``}}",
          "{\n  `Places`: {\n    `Dock`: {\n      `Text`: ``,\n      `Move`: {`Back`: ``}\n"
          "    }\n  }\n}");
    gives("{\n  `a`: 1\n}", CHANGE_INSERT, "b/0", "{`At`: [2, 2]}",
          "{\n  `a`: 1,\n  `b`: [\n    {`At`: [2, 2]}\n  ]\n}");
}

TEST(what_is_nested_on_one_line_is_not_indented_ever_further) {
    Arena arena;
    qs_arena_init(&arena, heap);
    Drafts drafts =
        DRAFTS_OF(&arena, "file", "{\n  `Hall`: {`Move`: {`Ask the old man`: {`Once`: 1}}}\n}");
    const char *steps = "Hall/Move/Ask the old man";
    for (int depth = 0; depth < 6; depth++) {
        const char *added[][2] = {{"Result", "{`Description`: ``, `Options`: {`Go on`: ``}}"},
                                  {"Result/Options/Ask him something else", "{`Once`: 1}"}};
        for (size_t i = 0; i < COUNT_OF(added); i++) {
            const char *path = qs_format(&arena, "%s/%s", steps, added[i][0]);
            assert_true(edit_json(&drafts, "file", &(Written){CHANGE_SET, path, added[i][1]}));
        }
        steps = qs_format(&arena, "%s/%s", steps, added[1][0]);
    }
    Slice text = drafts.files.items[0]->after;
    for (size_t at = 0; at < text.length; at = qs_next_line(text, at)) {
        assert_in_range(qs_indent_at(text, at).length, 0, 2 * (3 + 6 * 3)); // two for each level
    }
    qs_arena_release(&arena);
}

TEST(removing_keeps_the_comments_around) {
    const char *file = "{\n  // A\n  `a`: 1,\n  `b`: 2, // B\n  `c`: 3\n}\n";
    gives(file, CHANGE_REMOVE, "a", "", "{\n  // A\n  `b`: 2, // B\n  `c`: 3\n}\n");
    gives(file, CHANGE_REMOVE, "c", "", "{\n  // A\n  `a`: 1,\n  `b`: 2 // B\n}\n");
    gives("{`a`: [1, 2]}\n", CHANGE_REMOVE, "a/0", "", "{`a`: [2]}\n");
    gives("{`a`: [1]}\n", CHANGE_REMOVE, "a/0", "", "{`a`: []}\n");
}

TEST(members_are_rekeyed_wrapped_and_swapped) {
    const char *file = "{`a`:  [ 1 ],\n `b`: `x`}";
    gives(file, CHANGE_REKEY, "a", "c`", "{`c\\``:  [ 1 ],\n `b`: `x`}");
    gives(file, CHANGE_WRAP, "b", "Result", "{`a`:  [ 1 ],\n `b`: {`Result`: `x`}}");
    gives(file, CHANGE_SWAP, "a", "", "{`b`: `x`,\n `a`:  [ 1 ]}");
    gives("{\n `a`: 1,\n\n // Of b,\n // twice\n `b`: 2\n}", CHANGE_SWAP, "a", "",
          "{\n // Of b,\n // twice\n `b`: 2,\n\n `a`: 1\n}");
    gives("{/*\n // x */\n `a`: 1,\n `b`: 2}", CHANGE_SWAP, "a", "",
          "{/*\n // x */\n `b`: 2,\n `a`: 1}");
}

TEST(the_loose_forms_of_the_format_can_be_edited) {
    gives("{`a`: `{\\`b\\`: 1}`}", CHANGE_SET, "a/c", "`x`",
          "{`a`: `{\\`b\\`: 1, \\`c\\`: \\`x\\`}`}");
    gives("{`a`: ``}", CHANGE_INSERT, "a/b", "1", "{`a`: {`b`: 1}}");
    gives("{`a`: `x`}", CHANGE_INSERT, "a/1", "`y`", "{`a`: [`x`, `y`]}");
}

TEST(what_would_lose_something_is_refused) {
    refuses("{`a`: 1}", CHANGE_INSERT, "a", "2", "already one called 'a'");
    refuses("{`a`: 1, `b`: 2}", CHANGE_REKEY, "a", "b", "already one called 'b'");
    refuses("{`a`: 1}", CHANGE_SET, "a/b", "2", "no longer in the file");
    refuses("{`a`: 1}", CHANGE_REMOVE, "b", "", "no longer in the file");
    refuses("{`a`: 1}", CHANGE_SWAP, "a", "", "no longer in the file");
    refuses("{`a`: 1,}", CHANGE_SET, "a", "2", "only as text");
    refuses("{`a`: `\xE9`}", CHANGE_SET, "a", "2", "only as text");
}

static bool edit_text(Drafts *drafts, const char *path, const void *text) {
    return qs_edit_text(drafts, path, slice_of(text));
}

TEST(whole_text_keeps_the_files_mark_and_line_ends) {
    assert_edit_gives(edit_text, "a\nb\n", "a\nb\n", "a\nb\n");
    assert_edit_gives(edit_text, "a\nnew\nb\n", "a\nb\n", "a\nnew\nb\n");
    assert_edit_gives(edit_text, "", "a\nb\n", "");
    assert_edit_gives(edit_text, "a\nB\nc\n", "a\r\nb\nc\r", "a\r\nB\nc\r");
    assert_edit_is_refused(edit_text, "a", "\xFF", "isn't UTF-8");
}

// ---- On real files ----

static const Json *pick_member(Random *random, const Json *container, Step *step) {
    uint32_t index = (uint32_t)random_below(random, container->length);
    const Json *member = container->first;
    for (uint32_t i = 0; i < index; i++) {
        member = member->next;
    }
    *step = (Step){container->kind == JSON_LIST ? NULL : member->key, index};
    return member;
}

static void assert_round_trip(Drafts *drafts, JsonEdit there, JsonEdit back) {
    const Draft *draft = drafts->files.items[0];
    assert_true(qs_edit_json(drafts, draft->path, there));
    assert_true(draft_is_changed(draft) || there.change == CHANGE_SWAP); // twins may be swapped
    assert_true(qs_edit_json(drafts, draft->path, back));
    assert_string_equal(draft->after.data, draft->before.data);
}

static void try_random_edits(Arena *arena, Random *random, const char *text) {
    Drafts drafts = DRAFTS_OF(arena, "file", text);
    const Draft *draft = drafts.files.items[0];
    const Json *node = parsed(arena, draft->before);
    Step path[16];
    uint32_t depth = 0;
    do {
        node = pick_member(random, node, &path[depth++]);
    } while (json_first(node) && depth + 1 < COUNT_OF(path) && random_below(random, 5) > 0);

    assert_true(qs_edit_json(&drafts, "file", (JsonEdit){CHANGE_SET, path, depth, node, NULL}));
    assert_false(draft_is_changed(draft));

    const Json *novelty = parsed(arena, slice_of("\"new\""));
    if (!json_is_container(node)) {
        assert_round_trip(&drafts, (JsonEdit){CHANGE_SET, path, depth, novelty, NULL},
                          (JsonEdit){CHANGE_SET, path, depth, node, NULL});
    }
    if (node->next) {
        Step next[COUNT_OF(path)];
        qs_copy_bytes(next, path, depth * sizeof *path);
        next[depth - 1].key = node->key ? node->next->key : NULL;
        assert_round_trip(&drafts, (JsonEdit){CHANGE_SWAP, path, .depth = depth},
                          (JsonEdit){CHANGE_SWAP, next, .depth = depth});
    }
    if (json_first(node)) {
        path[depth++] = (Step){node->kind == JSON_LIST ? NULL : "new", node->length};
        assert_round_trip(&drafts, (JsonEdit){CHANGE_INSERT, path, depth, novelty, NULL},
                          (JsonEdit){CHANGE_REMOVE, path, .depth = depth});
    }
}

TEST(an_edit_and_its_opposite_leave_every_byte_as_it_was) {
    static const char *const paths[] = {"templates/story/game.json", "templates/western/game.json",
                                        "examples/smithy/game.json"};
    Random random = {7};
    for (size_t round = 0; round < 150; round++) {
        Arena arena;
        qs_arena_init(&arena, heap);
        Slice text;
        assert_true(read_file(&arena, paths[round % COUNT_OF(paths)], &text));
        try_random_edits(&arena, &random,
                         round % 2 ? as_windows_saves(&arena, text.data) : text.data);
        qs_arena_release(&arena);
    }
}

RUN_TESTS(cmocka_unit_test(a_value_changes_in_place),
          cmocka_unit_test(text_keeps_the_escapes_that_the_edit_doesnt_reach),
          cmocka_unit_test(a_new_member_is_laid_out_like_its_neighbours),
          cmocka_unit_test(new_entries_get_a_line_each),
          cmocka_unit_test(what_is_nested_on_one_line_is_not_indented_ever_further),
          cmocka_unit_test(removing_keeps_the_comments_around),
          cmocka_unit_test(members_are_rekeyed_wrapped_and_swapped),
          cmocka_unit_test(the_loose_forms_of_the_format_can_be_edited),
          cmocka_unit_test(what_would_lose_something_is_refused),
          cmocka_unit_test(whole_text_keeps_the_files_mark_and_line_ends),
          cmocka_unit_test(an_edit_and_its_opposite_leave_every_byte_as_it_was))
