// The story's screens: locations, choices, the inventory, endings and credits.
#include "view/state.h"

enum { FEWEST_TO_PAIR = 4, LONGEST_TO_PAIR = 32 };

static void pick(View *view, int index) {
    size_t count;
    qs_pick(view, qs_play_options(view->play, &count)[index]);
}

static void undo(View *view, int unused) {
    (void)unused;
    qs_undo(view);
}

// Short options go two to a row on a wide screen, so that they needn't scroll.
static void pair_up(View *view, uint32_t first) {
    PageItem *items = view->pages.items.items;
    uint32_t count = view->pages.items.count;
    bool has_room = !view->host_shows_pages && count - first >= FEWEST_TO_PAIR &&
                    view->canvas.screen.width > 300 * view->canvas.unit;
    for (uint32_t i = first; i < count; i++) {
        has_room &= strlen(items[i].text) <= LONGEST_TO_PAIR;
    }
    for (uint32_t i = first + 1; i < count && has_room; i += 2) {
        items[i].is_beside = true;
    }
}

static void add_options(View *view, qs_Menu menu, const char *heading) {
    size_t count;
    const qs_Option *options = qs_play_options(view->play, &count);
    uint32_t first = view->pages.items.count;
    for (size_t i = 0; i < count; i++) {
        if (options[i].menu == menu) {
            if (heading) {
                qs_add_item(view, PAGE_HEADING, heading);
                heading = NULL;
                first = view->pages.items.count;
            }
            qs_add_button(view, options[i].text, pick, (int)i);
        }
    }
    pair_up(view, first);
}

static PageItem *add_prose(View *view, const char *text) {
    return text[0] ? qs_add_item(view, PAGE_TEXT, text) : &view->pages.spare;
}

void qs_make_story_page(View *view) {
    qs_Scene scene = qs_play_scene(view->play);
    qs_begin_page(view, LOOK_STORY, scene.location);
    qs_add_messages(view);
    add_prose(view, scene.description);
    add_options(view, QS_MENU_MOVE, "Move");
    add_options(view, QS_MENU_INTERACT, "Interact");
    uint32_t footer = view->pages.items.count;
    qs_add_link(view, "Inventory", SCREEN_INVENTORY);
    qs_add_button(view, "Undo", undo, 0)->is_disabled = view->session.undos.count == 0;
    qs_add_link(view, "Menu", SCREEN_PAUSE);
    qs_make_footer(view, footer);
}

// The picture of whoever in the level has this name.
static Look portrait_of(View *view, const char *speaker) {
    const World *world = shown_world(view);
    uint32_t name = qs_image_find(view->image, NAME_OBJECT, slice_of(speaker));
    for (uint32_t i = 0; world && name != NONE && i < view->stage.tracks.count; i++) {
        uint32_t slot = world_find(world, view->stage.tracks.items[i].id);
        if (slot != NONE && world_name(world, slot) == name) {
            return qs_object_look(view, world, slot, &(uint32_t){0});
        }
    }
    return (Look){0};
}

void qs_make_choice_page(View *view) {
    qs_Scene scene = qs_play_scene(view->play);
    bool is_in_level = shown_world(view) != NULL;
    const char *speaker = scene.speaker ? scene.speaker : "";
    qs_begin_page(view, is_in_level ? LOOK_DIALOGUE : LOOK_STORY,
                  speaker[0] || is_in_level ? speaker : scene.location);
    qs_add_messages(view);
    PageItem *words = add_prose(view, scene.description);
    Look portrait = portrait_of(view, speaker);
    if (has_picture(portrait)) {
        qs_add_icon(view, words, qs_look_icon(portrait, "man"));
    }
    add_options(view, QS_MENU_CHOOSE, NULL);
    if (view->pages.items.count == 0 ||
        view->pages.items.items[view->pages.items.count - 1].kind != PAGE_BUTTON) {
        qs_add_link(view, "Menu", SCREEN_PAUSE)->is_minor = true; // no option is on offer
    }
}

void qs_make_reading_page(View *view) {
    qs_begin_page(view, LOOK_DIALOGUE, "");
    qs_add_messages(view);
    qs_add_back(view, "Continue");
}

// ---- The inventory ----

void qs_show_inventory(View *view) {
    if (qs_is_playing_level(view) && view->image->count.items > 0) {
        qs_open_screen(view, SCREEN_INVENTORY, 0);
    }
}

static void show_item(View *view, int index) {
    qs_open_screen(view, SCREEN_ITEM, index);
}

void qs_make_inventory_page(View *view) {
    qs_begin_page(view, LOOK_MENU, "Inventory");
    size_t count;
    const qs_Option *options = qs_play_options(view->play, &count);
    bool is_empty = true;
    for (size_t i = 0; i < count; i++) {
        if (options[i].menu == QS_MENU_USE) {
            qs_add_icon(view, qs_add_button(view, options[i].text, show_item, (int)i),
                        qs_story_item_icon(view, options[i].text));
            is_empty = false;
        }
    }
    if (is_empty) {
        qs_add_item(view, PAGE_TEXT, "You aren't carrying anything.");
    }
    qs_add_back(view, "Back");
}

void qs_make_item_page(View *view) {
    size_t count;
    const qs_Option *options = qs_play_options(view->play, &count);
    int index = qs_top_screen(view)->subject;
    bool is_held = (size_t)index < count && options[index].menu == QS_MENU_USE;
    qs_begin_page(view, LOOK_MENU, is_held ? options[index].text : "Inventory");
    if (is_held) {
        qs_add_icon(view, add_prose(view, options[index].detail),
                    qs_story_item_icon(view, options[index].text));
        qs_add_button(view, qs_page_text(view, "Use %s", options[index].text), pick, index);
    }
    qs_add_back(view, "Back");
}

// ---- Endings ----

static void start_again(View *view, int unused) {
    (void)unused;
    qs_new_game(view);
}

static void go_to_title(View *view, int unused) {
    (void)unused;
    qs_leave_play(view);
}

// `WIN` marks an ending as a victory, and isn't part of what it is called.
static const char *ending_name(View *view, const char *title) {
    Slice name = slice_of(title);
    if (slice_starts_with(name, "WIN") && strspn(title + 3, " :-") > 0) {
        name = slice_from(name, 3 + strspn(title + 3, " :-"));
    }
    return name.length == 0 || strcmp(title, "WIN") == 0
               ? "You win"
               : qs_page_text(view, "%.*s", SLICE_ARGS(name));
}

void qs_make_ending_page(View *view) {
    qs_Scene scene = qs_play_scene(view->play);
    bool is_won = scene.mode == QS_MODE_WON;
    qs_begin_page(view, LOOK_STORY, ending_name(view, scene.ending));
    qs_add_messages(view);
    add_prose(view, scene.description);
    qs_add_icon(view, qs_add_item(view, PAGE_HEADING, is_won ? "You have won" : "The end"),
                qs_built_in(is_won ? "badge" : "heart_empty", 0));
    if (is_won && view->session.credits && view->session.credits[0]) {
        qs_add_link(view, "Credits", SCREEN_CREDITS);
        return;
    }
    if (!is_won && !qs_add_lost_run(view)) {
        if (view->session.undos.count > 0) {
            qs_add_button(view, shown_world(view) ? "Go back to your last choice" : "Undo", undo,
                          0);
        }
        if (view->store.load) {
            qs_add_link(view, "Load a save", SCREEN_LOAD);
        }
    }
    qs_add_button(view, is_won ? "Play again" : "Start again", start_again, 0);
    qs_add_button(view, "Title screen", go_to_title, 0);
}

void qs_make_credits_page(View *view) {
    qs_begin_page(view, LOOK_STORY, "Credits");
    add_prose(view, view->session.credits ? view->session.credits : "");
    qs_add_button(view, "Title screen", go_to_title, 0)->is_minor = true;
}
