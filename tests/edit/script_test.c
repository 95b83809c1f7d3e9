// An edit of a script changes only its own bytes.
#include "edit/drafting.h"

#include "edit/script_edits.h"

static bool edit_script(Drafts *drafts, const char *path, const void *written) {
    ScriptEdit edit = *(const ScriptEdit *)written;
    edit.text = with_quotes(drafts->arena, edit.text ? edit.text : "");
    return qs_edit_script(drafts, path, edit);
}

static void gives(const char *before, ScriptEdit edit, const char *after) {
    assert_edit_gives(edit_script, &edit, before, after);
}

static void refuses(const char *before, ScriptEdit edit, const char *reason) {
    assert_edit_is_refused(edit_script, &edit, before, reason);
}

static ScriptEdit set_slot(uint32_t block, uint32_t slot, const char *text) {
    return (ScriptEdit){SCRIPT_SET_SLOT, .block = block, .slot = slot, .text = text};
}

TEST(a_slot_changes_in_place) {
    gives("[on start]  [ SET  gold  to  1 ] # why\n", set_slot(1, 1, "2 * 3"),
          "[on start]  [ SET  gold  to  2 * 3 ] # why\n");
    gives("[on gain `Key`]\n", set_slot(0, 0, "Key"), "[on gain `Key`]\n");
}

TEST(the_designer_never_types_quotes) {
    gives("[on gain Key]\n", set_slot(0, 0, "Brass Key"), "[on gain `Brass Key`]\n");
    gives("[on gain Key]\n", set_slot(0, 0, "with"), "[on gain `with`]\n");
    gives("[on enter @Bar]\n", set_slot(0, 0, "Back room"), "[on enter @`Back room`]\n");
    gives("[say `a`]\n", set_slot(0, 0, "`Hi` [you] # \\\n{mood = `x`}"),
          "[say `\\`Hi\\` [you] # \\\\\\n{mood = `x`}`]\n");
}

TEST(an_optional_slot_comes_and_goes) {
    gives("[say `a`]\n", set_slot(0, 1, "Bart"), "[say `a` as Bart]\n");
    gives("[say `a` as Bart]\n", set_slot(0, 1, ""), "[say `a`]\n");
}

TEST(a_value_cant_reach_outside_its_slot) {
    refuses("[kill Bart]", set_slot(0, 0, "Bart] [kill Player"), "can't stand in the block");
    refuses("[kill Bart] [say `a`]", set_slot(0, 0, "`Bart"), "can't stand in the block");
    refuses("[kill Bart]", set_slot(0, 0, ""), "can't be left empty");
    refuses("[kill Bart]", set_slot(0, 1, "x"), "no longer in the script");
    refuses("[kill Bart]", set_slot(1, 0, "x"), "no longer in the script");
}

TEST(blocks_are_added_and_removed) {
    const char *row = "[on start] # first\n    [wait 1] [wait 2]\n[on sale]\n";
    gives(row, (ScriptEdit){SCRIPT_INSERT_BLOCKS, .block = 0, .text = "[once]"},
          "[once] [on start] # first\n    [wait 1] [wait 2]\n[on sale]\n");
    gives(row, (ScriptEdit){SCRIPT_INSERT_BLOCKS, .block = 9, .text = "[if 1] [end]"},
          "[on start] # first\n    [wait 1] [wait 2] [if 1] [end]\n[on sale]\n");
    gives(row, (ScriptEdit){SCRIPT_REMOVE_BLOCKS, .block = 1, .count = 2},
          "[on start] # first\n[on sale]\n");
    gives("[on sale]\n[on start]\n    [wait 1]\n",
          (ScriptEdit){SCRIPT_REMOVE_BLOCKS, .row = 1, .count = 1}, "[on sale]\n[wait 1]\n");
}

TEST(a_row_moves_with_its_note) {
    const char *rows = "# One\n[wait 1]\n\n# Two\n[wait 2]\n    [wait 3] # three\n";
    gives(rows, (ScriptEdit){SCRIPT_MOVE_ROW, .row = 1, .to = 0},
          "# Two\n[wait 2]\n    [wait 3] # three\n# One\n[wait 1]\n\n");
    gives(rows, (ScriptEdit){SCRIPT_COPY_ROW, .row = 0},
          "# One\n[wait 1]\n\n[wait 1]\n# Two\n[wait 2]\n    [wait 3] # three\n");
    gives("# One\n[wait 1]", (ScriptEdit){SCRIPT_INSERT_ROW, .row = 1, .text = "[wait 2]"},
          "# One\n[wait 1]\n[wait 2]\n");
}

TEST(what_isnt_blocks_is_refused) {
    refuses("[wait 1]", (ScriptEdit){SCRIPT_INSERT_ROW, .text = "wait 2"}, "aren't blocks");
    refuses("[wait 1]", (ScriptEdit){SCRIPT_INSERT_BLOCKS, .text = "[once] # x"}, "aren't blocks");
    refuses("[wait 1]", (ScriptEdit){SCRIPT_INSERT_BLOCKS, .text = ""}, "aren't blocks");
    refuses("[wait 1", (ScriptEdit){SCRIPT_COPY_ROW, .row = 0}, "only as text");
    refuses("[wait 1]", (ScriptEdit){SCRIPT_COPY_ROW, .row = 1}, "no longer in the script");
}

RUN_TESTS(cmocka_unit_test(a_slot_changes_in_place),
          cmocka_unit_test(the_designer_never_types_quotes),
          cmocka_unit_test(an_optional_slot_comes_and_goes),
          cmocka_unit_test(a_value_cant_reach_outside_its_slot),
          cmocka_unit_test(blocks_are_added_and_removed),
          cmocka_unit_test(a_row_moves_with_its_note),
          cmocka_unit_test(what_isnt_blocks_is_refused))
