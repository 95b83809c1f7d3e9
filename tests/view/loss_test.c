// No save is lost unless the player was told what would go, and agreed; nor is progress that no
// save holds. Two copies of a game share a store, and random buttons are pressed in both.
//
// The referee knows nothing of how the view decides. It sees each file before and after a write,
// tells states apart by the runtime's hash, and reads pages as a player would. LOSS_SEEDS=N tries
// more.
#include "view/viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <yajl/yajl_tree.h>

enum { SEEDS = 12, STEPS = 500, MOST_SAVES = 4 * STEPS };

static const char story[] =
    "{`Title`: `Cave`, `End Game Dictionary`: {`WIN`: `Out.`, `Fell`: `Ouch.`}, `Credits`: `Us.`,"
    " `Variables`: {`steps`: 0}, `Location Dictionary`: {"
    " `Mouth`: {`Move`: {`In`: `~~steps+=1~Deep`}, `Interact`: {`Dig`: `~Key~steps+=1`}},"
    " `Deep`: {`Move`: {`Out`: `~~steps+=1~Mouth`, `Leap`: `~~~Fell`, `Climb`: {`Requires`: "
    "`has(Key)`, `Result`: `~~~WIN`}},"
    "  `Interact`: {`Talk`: `~~~Hermit`}}},"
    " `Conversations`: {`Hermit`: {`Description`: `Well?`, `Options`: {`Ask`: "
    "`~Lamp~steps+=1~Hermit`, `Go`: `Bye.`}}}}";

static const char shop[] =
    "{`Craft Items`: [`Ore`], `Orders`: [{`Item`: `Ore`, `Price`: 5}], `Worktops`: [{`Name`: "
    "`Pile`,"
    " `Gives`: `Ore`}, {`Name`: `Desk`, `Role`: `order`}, {`Name`: `Till`, `Role`: `sell`}],"
    " `Days`: {`Customers`: 1, `Patience`: 1, `Gap`: 1},"
    " `Levels`: {`Shop`: {`Map`: [`.........`, `.........`, `.........`],"
    " `Objects`: [{`Class`: `Desk`, `At`: [2, 0]}]}}}";

static const char *const slot_keys[] = {"autosave", "1", "2", "3"};

typedef struct Save {
    int time; // which no other save has, and which a page shows as "<time>"
    uint64_t state;
    int game; // counts the new games
    bool is_given_up;
} Save;

typedef struct Tab {
    Viewer *viewer;
    int game;
    uint64_t own_autosave; // that this play wrote, or began from
    bool has_moved;        // since it began
} Tab;

static struct {
    Viewer *owner; // of the store and the game
    Tab tabs[2];
    Tab *tab; // that is acting
    Save saves[MOST_SAVES];
    int save_count, games;
    bool knows_of_erasing;
    bool has_walked; // in this step
    char page[8192]; // that the button was on, if one is being pressed
    char button[200];
    uint64_t random;
    int seed, step;
    int agreed, erased, rivals, abandoned; // how often, over all seeds
} referee;

static uint32_t roll(uint32_t sides) {
    referee.random = referee.random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(referee.random >> 33) % sides;
}

static bool has_pressed(const char *button) {
    return strcmp(referee.button, button) == 0;
}

// ---- Reading the files ----

static yajl_val member(yajl_val root, const char *slot, const char *key) {
    return yajl_tree_get(root, (const char *[]){"slots", slot, key, NULL}, yajl_t_any);
}

static Save *save_in(yajl_val root, int slot) {
    yajl_val time = root ? member(root, slot_keys[slot], "time") : NULL;
    for (int i = 0; time && i < referee.save_count; i++) {
        if (referee.saves[i].time == YAJL_GET_INTEGER(time)) {
            return &referee.saves[i];
        }
    }
    if (!time) {
        return NULL;
    }
    // It is being written, and so holds what is being played.
    assert_true(referee.save_count < MOST_SAVES);
    referee.saves[referee.save_count] =
        (Save){(int)YAJL_GET_INTEGER(time), qs_play_hash(qs_view_play(referee.tab->viewer->view)),
               referee.tab->game, false};
    return &referee.saves[referee.save_count++];
}

static bool holds(yajl_val root, uint64_t state) {
    for (int slot = 0; slot <= SAVE_SLOTS; slot++) {
        const Save *save = save_in(root, slot);
        if (save && save->state == state) {
            return true;
        }
    }
    return false;
}

static bool is_stored(uint64_t state) {
    const MemoryStore *memory = &referee.owner->memory;
    bool is_so = false;
    for (uint32_t i = 0; i < memory->files.count; i++) {
        const char *text = memory->files.items[i].text;
        yajl_val root = text && text[0] == '{' ? yajl_tree_parse(text, NULL, 0) : NULL;
        is_so |= holds(root, state);
        yajl_tree_free(root);
    }
    return is_so;
}

// ---- The rule ----

static bool is_given_up(uint64_t state) {
    for (int i = 0; i < referee.save_count; i++) {
        if (referee.saves[i].state == state && referee.saves[i].is_given_up) {
            return true;
        }
    }
    return false;
}

static bool may_go(const Save *save, int slot, yajl_val before, bool is_removed) {
    if (is_removed) {
        bool is_named = false; // by one of its saves
        for (int other = 0; other <= SAVE_SLOTS; other++) {
            char date[20];
            const Save *fellow = save_in(before, other);
            (void)snprintf(date, sizeof date, "<%d>", fellow ? fellow->time : 0);
            is_named |= strstr(referee.page, date) != NULL;
        }
        return has_pressed("Delete") && is_named &&
               strstr(referee.page, "All of this profile's saves");
    }
    if (qs_play_scene(qs_view_play(referee.tab->viewer->view)).mode == QS_MODE_LOST &&
        save->game == referee.tab->game && referee.knows_of_erasing) {
        referee.erased++;
        return true;
    }
    referee.agreed += is_given_up(save->state);
    return is_given_up(save->state) ||
           (slot == AUTOSAVE && save->state == referee.tab->own_autosave);
}

static void watch(const char *name, const char *before_text, const char *after_text) {
    if (!strstr(name, ".json")) {
        return;
    }
    yajl_val before = before_text ? yajl_tree_parse(before_text, NULL, 0) : NULL;
    yajl_val after = after_text ? yajl_tree_parse(after_text, NULL, 0) : NULL;
    for (int slot = 0; slot <= SAVE_SLOTS; slot++) {
        int known = referee.save_count;
        const Save *put = save_in(after, slot);
        bool is_written = referee.save_count > known;
        Save *old = save_in(before, slot);
        if (old && !holds(after, old->state)) {
            if (!may_go(old, slot, before, !after)) {
                fail_msg("seed %d, step %d: <%d> in slot %s was lost by '%s' on: %s", referee.seed,
                         referee.step, old->time, slot_keys[slot], referee.button, referee.page);
            }
            old->is_given_up |= !after || !put;
        }
        if (is_written && slot == AUTOSAVE) {
            referee.tab->own_autosave = put->state;
        }
    }
    yajl_tree_free(before);
    yajl_tree_free(after);
}

// A yes gives up the saves whose dates are on the page.
static void note_consent(const Page *page) {
    bool is_yes = strcmp(page->name, "question") == 0 ? !has_pressed("Cancel")
                                                      : has_pressed("Go on with this game");
    const char *told = is_yes ? referee.page : "";
    for (const char *at = strchr(told, '<'); at; at = strchr(at + 1, '<')) {
        for (int i = 0; i < referee.save_count; i++) {
            referee.saves[i].is_given_up |= referee.saves[i].time == strtol(at + 1, NULL, 10);
        }
    }
}

// The play has been replaced by another, which began as a save or else as a new game.
static void note_new_play(Tab *tab) {
    const qs_Play *play = qs_view_play(tab->viewer->view);
    *tab = (Tab){tab->viewer, ++referee.games, 0, false};
    for (int i = 0; play && i < referee.save_count; i++) {
        if (referee.saves[i].state == qs_play_hash(play)) {
            tab->game = referee.saves[i].game;
            tab->own_autosave = referee.saves[i].state;
        }
    }
}

static void require_kept(uint64_t state) {
    bool was_told = strstr(referee.page, "since your last save will be lost") ||
                    has_pressed("Go on from the autosave");
    referee.abandoned += was_told;
    if (!was_told && !is_stored(state) && !is_given_up(state)) {
        fail_msg("seed %d, step %d: progress was lost by '%s' on: %s", referee.seed, referee.step,
                 referee.button, referee.page);
    }
}

// ---- The player ----

static void press_a_button(View *view, const Page *page) {
    uint32_t index = roll(3) == 0 ? page->focus : roll(page->count);
    const PageItem *item = &page->items[index];
    if (item->kind == PAGE_FIELD) {
        qs_view_set_field(view, index, roll(2) ? "Ada" : "player");
    } else if (item->kind != PAGE_BUTTON || item->is_disabled ||
               strcmp(item->text, "Settings") == 0) {
        return;
    }
    (void)snprintf(referee.button, sizeof referee.button, "%s", item->text);
    (void)snprintf(referee.page, sizeof referee.page, "%s", page_words(view));
    note_consent(page);
    referee.knows_of_erasing |= strstr(referee.page, "saves are erased") != NULL;
    referee.rivals += strcmp(page->name, "rival") == 0;
    qs_view_activate(view, index);
    if (has_pressed("Download saves")) { // the file may hold a save that the store refused
        yajl_val file = yajl_tree_parse(qs_buffer_text(&referee.tab->viewer->download), NULL, 0);
        save_in(file, AUTOSAVE);
        yajl_tree_free(file);
    }
}

static void act(Tab *tab) {
    static const char *const keys[] = {"A", "D", "W", "S", "Enter", "Enter", "Enter", "Escape"};
    Viewer *viewer = tab->viewer;
    const Page *page = qs_view_page(viewer->view);
    uint32_t chance = roll(100);
    if (chance < 2) {
        referee.owner->memory.is_full = roll(3) == 0;
    } else if (chance < 5 && viewer->download.bytes.count > 0) {
        qs_view_import(viewer->view, "a.json", buffer_slice(&viewer->download));
    } else if (chance < 9 && page) {
        qs_view_back(viewer->view);
    } else if (page) {
        press_a_button(viewer->view, page);
    } else {
        pass_ticks(viewer, 30);
        if (!qs_view_page(viewer->view)) {
            const char *key = keys[roll(COUNT_OF(keys))];
            referee.has_walked = !key[1];
            qs_view_key(viewer->view, key, true);
            pass_ticks(viewer, 10);
            qs_view_key(viewer->view, key, false);
        }
    }
}

static bool is_under_way(qs_Play *play) {
    return play && !qs_play_scene(play).ending;
}

static void reopen(Tab *tab) {
    close_viewer(tab->viewer);
    tab->viewer = open_second_viewer(referee.owner, roll(1000000));
    note_new_play(tab);
}

// Progress is a matter for this play only until it has been saved.
static void note_if_saved(Tab *tab) {
    const qs_Play *play = qs_view_play(tab->viewer->view);
    tab->has_moved &= !play || !is_stored(qs_play_hash(play));
}

static void take_a_step(Tab *tab) {
    View *view = tab->viewer->view;
    qs_Play *play = qs_view_play(view);
    bool was_under_way = is_under_way(play);
    bool was_in_menus = qs_view_page(view) != NULL;
    uint64_t state = play ? qs_play_hash(play) : 0;
    uint32_t jumps = qs_view_jumps(view);
    referee.button[0] = referee.page[0] = '\0';
    referee.has_walked = false;
    bool is_closed = roll(150) == 0;
    if (!is_closed) {
        act(tab);
    } else if (!qs_view_suspend(view)) { // so a browser asks
        return;
    }
    bool is_undone =
        has_pressed("Undo") || has_pressed("Redo") || strstr(referee.button, "Go back");
    if (is_closed || tab->viewer->has_quit || (qs_view_jumps(view) != jumps && !is_undone)) {
        if (was_under_way && tab->has_moved) {
            require_kept(state);
        }
        (is_closed || tab->viewer->has_quit ? reopen : note_new_play)(tab);
    } else if (play && (was_in_menus || referee.has_walked) && qs_play_hash(play) != state) {
        tab->has_moved = true;
    }
    note_if_saved(tab);
}

static void press_at_random(const char *json) {
    const char *seeds = getenv("LOSS_SEEDS");
    referee.agreed = referee.erased = referee.rivals = referee.abandoned = 0;
    for (referee.seed = 1; referee.seed <= (seeds ? strtol(seeds, NULL, 10) : SEEDS);
         referee.seed++) {
        referee.random = (uint64_t)referee.seed;
        referee.save_count = 0;
        referee.knows_of_erasing = false;
        referee.owner = open_viewer(BUILD_FILES("game.json", json), NULL);
        referee.owner->memory.watch = watch;
        for (int i = 0; i < 2; i++) {
            referee.tabs[i] = (Tab){.viewer = open_second_viewer(referee.owner, roll(1000000))};
        }
        referee.tab = referee.tabs;
        for (referee.step = 0; referee.step < STEPS; referee.step++) {
            if (roll(25) == 0) {
                referee.button[0] = referee.page[0] = '\0';
                qs_view_suspend(referee.tab->viewer->view);
                note_if_saved(referee.tab);
                referee.tab = &referee.tabs[referee.tab == referee.tabs];
            }
            take_a_step(referee.tab);
        }
        close_viewer(referee.tabs[0].viewer);
        close_viewer(referee.tabs[1].viewer);
        close_viewer(referee.owner);
    }
    print_message("%d saves given up, %d erased, %d plays abandoned, %d answers about a rival\n",
                  referee.agreed, referee.erased, referee.abandoned, referee.rivals);
    assert_true(referee.agreed > 0 && referee.rivals > 0 && referee.abandoned > 0);
}

TEST(nothing_of_a_story_is_lost_unasked) {
    press_at_random(story);
}

TEST(nothing_of_a_workshop_is_lost_unasked) {
    press_at_random(shop);
    assert_true(referee.erased > 0);
}

RUN_TESTS(cmocka_unit_test(nothing_of_a_story_is_lost_unasked),
          cmocka_unit_test(nothing_of_a_workshop_is_lost_unasked))
