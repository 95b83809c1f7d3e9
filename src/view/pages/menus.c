// The title screen, the pause screen, and the slots.
#include "view/state.h"

static void new_game(View *view, int unused) {
    (void)unused;
    qs_new_game(view);
}

static void load(View *view, int slot) {
    qs_load_game(view, slot);
}

static void save(View *view, int slot) {
    if (qs_save_game(view, slot)) {
        qs_close_screens(view);
    }
}

static void quit(View *view, int unused) {
    (void)unused;
    qs_autosave(view);
    view->host.quit(view->host.context);
}

static void add_store_warning(View *view, const ViewProfile *profile) {
    if (view->session.store_warning[0]) {
        qs_add_item(view, PAGE_WARNING, view->session.store_warning);
    }
    if (profile->problem) {
        qs_add_item(view, PAGE_WARNING, qs_sentence(&view->pages.arena, profile->problem));
    }
}

const char *qs_slot_summary(View *view, const ViewSlot *slot) {
    return slot->percent > 0 ? qs_page_text(view, "%s, %d%%", slot->location, slot->percent)
                             : slot->location;
}

void qs_make_title_page(View *view) {
    qs_GameInfo info = qs_game_info(view->game);
    ViewProfile profile = qs_current_profile(view);
    int newest = qs_newest_slot(&profile);
    qs_begin_page(view, LOOK_TITLE, info.title[0] ? info.title : "Questsmith");
    if (info.menu_message[0]) {
        qs_add_item(view, PAGE_TEXT, info.menu_message);
    }
    add_store_warning(view, &profile);
    if (newest >= 0) {
        const char *where = profile.day > 0 ? qs_page_text(view, "Day %d", profile.day)
                                            : qs_slot_summary(view, &profile.slots[newest]);
        qs_add_button(view, "Continue", load, newest)->detail = where;
    }
    qs_add_button(view, "New game", new_game, 0);
    if (view->store.load) {
        qs_add_link(view, "Load", SCREEN_LOAD)->is_beside = true;
    }
    if (view->store.create) {
        qs_add_link(view, qs_page_text(view, "Profile: %s", profile.name), SCREEN_PROFILES);
    }
    uint32_t footer = view->pages.items.count;
    qs_add_link(view, "Settings", SCREEN_SETTINGS);
    if (view->host.quit) {
        qs_add_button(view, "Quit", quit, 0);
    }
    qs_make_footer(view, footer);
}

// ---- Pause ----

void qs_pause(View *view) {
    qs_open_screen(view, SCREEN_PAUSE, 0);
    qs_autosave(view);
}

static void leave(View *view, int unused) {
    (void)unused;
    qs_leave_play(view);
}

static void add_player(View *view, int unused) {
    (void)unused;
    qs_close_screens(view);
    qs_add_second_player(view);
}

void qs_make_pause_page(View *view) {
    qs_Scene scene = qs_play_scene(view->play);
    bool is_in_level = scene.mode == QS_MODE_LEVEL;
    qs_begin_page(view, LOOK_MENU, shown_world(view) ? "Paused" : "Menu");
    if (scene.percent > 0 || !shown_world(view)) {
        qs_add_item(view, PAGE_NOTE, qs_page_text(view, "Progress: %d%%", scene.percent));
    }
    qs_add_back(view, "Resume")->is_minor = false;
    if (is_in_level && view->image->count.items > 0) {
        qs_add_link(view, "Inventory", SCREEN_INVENTORY);
    }
    if (qs_has_book(view)) {
        qs_add_button(view, "Book", qs_open_book, 0);
    }
    if (is_in_level && qs_is_workshop(view) && qs_player_count(view) == 1) {
        qs_add_button(view, "Add a second player", add_player, 0);
    }
    if (view->store.save) {
        qs_add_link(view, "Save", SCREEN_SAVE)->is_disabled = scene.mode == QS_MODE_CHOICE;
        qs_add_link(view, "Load", SCREEN_LOAD)->is_beside = true;
    }
    qs_add_link(view, "Settings", SCREEN_SETTINGS);
    uint32_t footer = view->pages.items.count;
    qs_add_button(view, "Title screen", leave, 0);
    if (view->host.quit) {
        qs_add_button(view, "Quit", quit, 0);
    }
    qs_make_footer(view, footer);
}

// ---- Slots ----

static void download(View *view, int unused) {
    (void)unused;
    qs_autosave(view);
    view->store.download(view->store.context, view->settings.profile);
}

static void upload(View *view, int unused) {
    (void)unused;
    view->store.upload(view->store.context);
}

static void add_slots(View *view, bool is_saving) {
    ViewProfile profile = qs_current_profile(view);
    qs_begin_page(view, LOOK_MENU, is_saving ? "Save" : "Load");
    add_store_warning(view, &profile);
    for (int slot = is_saving || !view->store.create; slot <= SAVE_SLOTS; slot++) {
        const ViewSlot *saved = &profile.slots[slot];
        const char *detail = saved->location ? qs_slot_summary(view, saved) : "Empty";
        if (saved->location && saved->date) {
            detail = qs_page_text(view, "%s · %s", detail, saved->date);
        }
        PageItem *button = qs_add_button(
            view, slot == VIEW_AUTOSAVE ? "Autosave" : qs_page_text(view, "Slot %d", slot),
            is_saving ? save : load, slot);
        button->detail = detail;
        button->is_disabled = !is_saving && !saved->location;
    }
    uint32_t footer = view->pages.items.count;
    qs_add_back(view, "Back");
    if (view->store.download) {
        qs_add_button(view, "Download saves", download, 0)->is_disabled =
            qs_newest_slot(&profile) < 0;
    }
    if (view->store.upload) {
        qs_add_button(view, "Load a file", upload, 0);
    }
    qs_make_footer(view, footer);
}

void qs_make_save_page(View *view) {
    add_slots(view, true);
}

void qs_make_load_page(View *view) {
    add_slots(view, false);
}
