// Each stop builds a page from the play as it stands, asks, acts, and names the next stop.
#include "app/terminal/menus.h"

#include "app/terminal/page.h"

typedef enum Stop {
    STOP_TITLE,
    STOP_PROFILES,
    STOP_NEW_PROFILE,
    STOP_NEW_GAME,
    STOP_CONTINUE,
    STOP_INTRO,
    STOP_SCENE,
    STOP_MOVE,
    STOP_INTERACT,
    STOP_INVENTORY,
    STOP_ITEM,
    STOP_GAME_MENU,
    STOP_SAVE,
    STOP_LOAD,
    STOP_PROGRESS,
    STOP_UNDO,
    STOP_CREDITS,
    STOP_QUIT,
} Stop;

typedef struct Menus {
    Session *session;
    Front front;
    PlainLines plain;
    Arena arena; // for one stop
    Stop here;
    Stop before;
    Stop load_origin;
    size_t item; // among the play's options, for STOP_ITEM
    Buffer credits;
} Menus;

static const char help_text[] = "Commands: move OPTION, interact OPTION, use ITEM, choose OPTION, "
                                "save N, load N, undo, state, menu, quit.";
static const char level_help_text[] =
    "walk X,Y or @Area or NAME · touch NAME · attack NAME · wait SECONDS\n"
    "push NAME to X,Y · take NAME · put NAME · work NAME · open · buy UPGRADE\n"
    "use ITEM · select FILTER · save N · load N · undo · menu · quit";

static void add_entry(Menus *menus, Page *page, const char *label, const char *detail,
                      int meaning) {
    ARENA_PUSH(&menus->arena, page->entries, (Entry){label, detail, meaning});
}

// For a page whose meanings are stops. Coming back from one leaves it selected.
static void add_stop(Menus *menus, Page *page, const char *label, const char *detail, Stop stop) {
    if (stop == menus->before) {
        page->selected = page->entries.count;
    }
    add_entry(menus, page, label, detail, (int)stop);
}

static Answer ask(Menus *menus, const Page *page) {
    return menus->front == FRONT_PLAIN
               ? ask_plainly(&menus->plain, menus->session, &menus->arena, page)
               : ask_on_screen(menus->session, &menus->arena, page);
}

static qs_Mode mode_now(const Menus *menus) {
    return qs_play_scene(menus->session->play).mode;
}

// The credits come with the winning move, and are shown a page later.
static Stop after_playing(Menus *menus) {
    Session *session = menus->session;
    if (session->credits) {
        menus->credits.bytes.count = 0;
        qs_append_text(&menus->credits, session->credits);
    }
    return STOP_SCENE;
}

static Stop obey(Menus *menus, const char *line) {
    Session *session = menus->session;
    Slice word = slice_of(line);
    if (qs_is_word(word, "quit") || qs_is_word(word, "exit") || qs_is_word(word, "q")) {
        return STOP_QUIT;
    }
    clear_notices(session);
    if (qs_is_word(word, "help") || qs_is_word(word, "?")) {
        add_notice(session, STYLE_PLAIN, "%s",
                   session->play && mode_now(menus) == QS_MODE_LEVEL ? level_help_text : help_text);
        return menus->here;
    }
    if (qs_is_word(word, "menu")) {
        return session->play ? STOP_GAME_MENU : STOP_TITLE;
    }
    if (!session->play) {
        start_new_game(session);
        after_playing(menus);
    }
    play_command_line(session, line);
    return after_playing(menus);
}

// Where any answer but an entry leads.
static Stop otherwise(Menus *menus, Answer answer, Stop back) {
    switch (answer.kind) {
    case ANSWER_LINE:
        return obey(menus, answer.line);
    case ANSWER_BACK:
        return back;
    case ANSWER_QUIT:
        return STOP_QUIT;
    default:
        return menus->here == STOP_ITEM ? STOP_INVENTORY : menus->here;
    }
}

static Stop ask_for_stop(Menus *menus, const Page *page, Stop back) {
    Answer answer = ask(menus, page);
    return answer.kind == ANSWER_ENTRY ? (Stop)answer.meaning : otherwise(menus, answer, back);
}

// ---- Before play ----

static Page title_page(const Menus *menus, PageKind kind) {
    const Game *game = menus->session->game;
    return (Page){kind, game_title(game), STYLE_ACCENT,
                  .text = qs_game_info(game->compiled).menu_message};
}

static const char *with_best_day(Menus *menus, const char *text, const ProfileSummary *profile) {
    return profile->best_day > 0
               ? qs_format(&menus->arena, "%s, best day %d", text, profile->best_day)
               : text;
}

static Stop show_title(Menus *menus) {
    const Saves *saves = &menus->session->saves;
    Page page = title_page(menus, PAGE_TITLE);
    SlotSummary slots[SAVE_SLOTS + 1];
    const char *problem = summarise_slots(saves, &menus->arena, slots);
    page.remark = problem ? qs_format(&menus->arena, "Saves can't be read: %s.", problem) : NULL;
    add_stop(menus, &page, "New game", NULL, STOP_NEW_GAME);
    if (slots[AUTOSAVE].location) {
        page.selected = page.entries.count;
        add_stop(menus, &page, "Continue", slot_text(&menus->arena, &slots[AUTOSAVE]),
                 STOP_CONTINUE);
    }
    add_stop(menus, &page, "Load", NULL, STOP_LOAD);
    if (!saves->note.path) {
        ProfileSummary profile = summarise_profile(&menus->arena, &saves->shelf, saves->profile);
        add_stop(menus, &page, "Profile",
                 with_best_day(menus, profile.name ? profile.name : saves->profile, &profile),
                 STOP_PROFILES);
    }
    add_stop(menus, &page, "Quit", NULL, STOP_QUIT);
    return ask_for_stop(menus, &page, STOP_TITLE);
}

static Stop use_profile(Menus *menus, const char *name) {
    Session *session = menus->session;
    session->saves.profile = qs_copy_text(session->arguments->arena, slice_of(name));
    clear_notices(session);
    return STOP_TITLE;
}

static Stop show_profiles(Menus *menus) {
    const Saves *saves = &menus->session->saves;
    Page page = title_page(menus, PAGE_SUBMENU);
    page.question = "Who is playing?";
    ProfileList profiles = list_profiles(&menus->arena, &saves->shelf);
    for (uint32_t i = 0; i < profiles.count; i++) {
        const ProfileSummary *profile = &profiles.items[i];
        const SlotSummary *latest = &profile->slots[AUTOSAVE];
        if (profile->problem) {
            page.remark = qs_format(&menus->arena, "One is left out: %s.", profile->problem);
            continue;
        }
        if (strcmp(profile->id, name_hash(&menus->arena, saves->profile)) == 0) {
            page.selected = page.entries.count;
        }
        add_entry(
            menus, &page, profile->name,
            with_best_day(menus,
                          latest->location ? slot_text(&menus->arena, latest) : "no game under way",
                          profile),
            (int)i);
    }
    add_entry(menus, &page, "New profile", NULL, -1);
    Answer answer = ask(menus, &page);
    if (answer.kind != ANSWER_ENTRY) {
        return otherwise(menus, answer, STOP_TITLE);
    }
    return answer.meaning < 0 ? STOP_NEW_PROFILE
                              : use_profile(menus, profiles.items[answer.meaning].name);
}

static Stop show_new_profile(Menus *menus) {
    Answer answer = ask(menus, &(Page){PAGE_NAME, .question = "A name for the new profile:"});
    if (answer.kind != ANSWER_LINE) {
        return otherwise(menus, answer, STOP_PROFILES);
    }
    const char *failure = profile_name_fault(answer.line);
    if (!failure) {
        failure = create_profile(&menus->arena, &menus->session->saves.shelf, answer.line);
    }
    if (failure) {
        clear_notices(menus->session);
        add_notice(menus->session, STYLE_BAD, "That won't do: %s.", failure);
        return STOP_NEW_PROFILE;
    }
    return use_profile(menus, answer.line);
}

static Stop begin_game(Menus *menus) {
    clear_notices(menus->session);
    start_new_game(menus->session);
    after_playing(menus);
    return menus->front == FRONT_SCREEN && menus->session->notices.count > 0 ? STOP_INTRO
                                                                             : STOP_SCENE;
}

static Stop show_intro(Menus *menus) {
    Page page = {.kind = PAGE_MENU};
    add_stop(menus, &page, "Begin", NULL, STOP_SCENE);
    Answer answer = ask(menus, &page);
    if (answer.kind != ANSWER_NONE) {
        clear_notices(menus->session);
    }
    menus->here = STOP_SCENE;
    return answer.kind == ANSWER_ENTRY ? STOP_SCENE : otherwise(menus, answer, STOP_SCENE);
}

static Stop load_from(Menus *menus, int slot, Stop on_failure) {
    clear_notices(menus->session);
    return load_game(menus->session, slot) ? STOP_SCENE : on_failure;
}

// ---- In play ----

static Page scene_page(Menus *menus, PageKind kind) {
    qs_Scene scene = qs_play_scene(menus->session->play);
    Page page = {kind, scene.location, STYLE_ACCENT, .text = scene.description};
    if (scene.mode == QS_MODE_CHOICE) {
        page.heading = scene.speaker;
    } else if (scene.ending) {
        page.heading = scene.ending;
        page.heading_style = scene.mode == QS_MODE_WON ? STYLE_GOOD : STYLE_BAD;
    }
    return page;
}

// Each entry's meaning is its place among all of the play's options.
static void add_options(Menus *menus, Page *page, qs_Menu menu) {
    size_t count;
    const qs_Option *options = qs_play_options(menus->session->play, &count);
    for (size_t i = 0; i < count; i++) {
        if (options[i].menu == menu) {
            add_entry(menus, page, options[i].text, NULL, (int)i);
        }
    }
}

static const qs_Option *option_at(const Menus *menus, size_t index) {
    size_t count;
    return qs_play_options(menus->session->play, &count) + index;
}

static Stop ask_for_option(Menus *menus, const Page *page, Stop back) {
    Answer answer = ask(menus, page);
    if (answer.kind != ANSWER_ENTRY) {
        return otherwise(menus, answer, back);
    }
    clear_notices(menus->session);
    pick_option(menus->session, option_at(menus, (size_t)answer.meaning));
    return after_playing(menus);
}

// Adds the way to a menu, with a glimpse of what it holds.
static void add_menu(Menus *menus, Page *page, const char *label, qs_Menu menu, Stop stop) {
    Page inside = {0};
    add_options(menus, &inside, menu);
    Buffer glimpse = {.allocator = &menus->arena.allocator};
    for (uint32_t i = 0; i < inside.entries.count; i++) {
        qs_append_format(&glimpse, "%s%s", i > 0 ? ", " : "", inside.entries.items[i].label);
    }
    add_stop(menus, page, label, inside.entries.count ? qs_buffer_text(&glimpse) : "nothing", stop);
}

static Stop show_actions(Menus *menus) {
    Page page = scene_page(menus, PAGE_MENU);
    add_menu(menus, &page, "Move", QS_MENU_MOVE, STOP_MOVE);
    add_menu(menus, &page, "Interact", QS_MENU_INTERACT, STOP_INTERACT);
    add_menu(menus, &page, "Inventory", QS_MENU_USE, STOP_INVENTORY);
    add_stop(menus, &page, "Game menu", NULL, STOP_GAME_MENU);
    return ask_for_stop(menus, &page, STOP_GAME_MENU);
}

static void add_undo(Menus *menus, Page *page) {
    add_entry(menus, page, "Undo",
              qs_runner_can_undo(menus->session->runner) ? NULL : "nothing to take back",
              STOP_UNDO);
}

// After a losing ending, and in a choice whose options are all hidden.
static Stop show_way_out(Menus *menus, Page page) {
    if (!is_run_lost(menus->session->play)) {
        add_stop(menus, &page, "Load a save", NULL, STOP_LOAD);
        add_undo(menus, &page);
    }
    add_entry(menus, &page, "New game", NULL, STOP_NEW_GAME);
    add_stop(menus, &page, "Quit", NULL, STOP_QUIT);
    return ask_for_stop(menus, &page, menus->here);
}

static Stop show_choice(Menus *menus) {
    Page page = scene_page(menus, PAGE_MENU);
    add_options(menus, &page, QS_MENU_CHOOSE);
    return page.entries.count ? ask_for_option(menus, &page, STOP_SCENE)
                              : show_way_out(menus, page);
}

static Stop ask_after_win(Menus *menus, Page page) {
    add_entry(menus, &page, "Title menu", NULL, STOP_TITLE);
    add_entry(menus, &page, "Quit", NULL, STOP_QUIT);
    return ask_for_stop(menus, &page, STOP_SCENE);
}

// On a screen the credits have a page of their own.
static Stop show_win(Menus *menus) {
    Page page = scene_page(menus, PAGE_MENU);
    if (menus->credits.bytes.count == 0) {
        return ask_after_win(menus, page);
    }
    if (menus->front == FRONT_PLAIN) {
        page.text = qs_format(&menus->arena, "%s\n\nCredits\n%s\n", page.text,
                              qs_buffer_text(&menus->credits));
        return ask_after_win(menus, page);
    }
    add_stop(menus, &page, "Credits", NULL, STOP_CREDITS);
    return ask_for_stop(menus, &page, STOP_SCENE);
}

static Stop show_credits(Menus *menus) {
    clear_notices(menus->session);
    return ask_after_win(
        menus, (Page){PAGE_MENU, "Credits", STYLE_ACCENT, .text = qs_buffer_text(&menus->credits)});
}

static Stop show_scene(Menus *menus) {
    Page page = scene_page(menus, mode_now(menus) == QS_MODE_LEVEL ? PAGE_LEVEL : PAGE_MENU);
    switch (mode_now(menus)) {
    case QS_MODE_CHOICE:
        return show_choice(menus);
    case QS_MODE_LEVEL:
        return ask_for_stop(menus, &page, STOP_GAME_MENU);
    case QS_MODE_WON:
        return show_win(menus);
    case QS_MODE_LOST:
        return show_way_out(menus, page);
    default:
        return show_actions(menus);
    }
}

static Page options_page(Menus *menus, qs_Menu menu, const char *question, const char *when_empty) {
    Page page = scene_page(menus, PAGE_SUBMENU);
    add_options(menus, &page, menu);
    page.question = question;
    page.remark = page.entries.count ? NULL : when_empty;
    return page;
}

static Stop show_moves(Menus *menus) {
    Page page = options_page(menus, QS_MENU_MOVE, "Move", "There is nowhere to go.");
    return ask_for_option(menus, &page, STOP_SCENE);
}

static Stop show_interactions(Menus *menus) {
    Page page = options_page(menus, QS_MENU_INTERACT, "Interact", "There is nothing to do here.");
    return ask_for_option(menus, &page, STOP_SCENE);
}

static Stop show_inventory(Menus *menus) {
    Page page = options_page(menus, QS_MENU_USE, "Inventory", "You are carrying nothing.");
    if (menus->before == STOP_ITEM && page.entries.count > 0) {
        page.selected = MIN((uint32_t)menus->item - (uint32_t)page.entries.items[0].meaning,
                            page.entries.count - 1);
    }
    Answer answer = ask(menus, &page);
    if (answer.kind != ANSWER_ENTRY) {
        return otherwise(menus, answer, STOP_SCENE);
    }
    menus->item = (size_t)answer.meaning;
    return STOP_ITEM;
}

static Stop show_item(Menus *menus) {
    Page page = scene_page(menus, PAGE_SUBMENU);
    const qs_Option *item = option_at(menus, menus->item);
    page.question = item->text;
    page.remark = item->detail;
    add_entry(menus, &page, qs_format(&menus->arena, "Use %s", item->text), NULL, (int)menus->item);
    return ask_for_option(menus, &page, STOP_INVENTORY);
}

static Stop show_game_menu(Menus *menus) {
    Page page = scene_page(menus, PAGE_SUBMENU);
    page.question = "Game menu";
    add_stop(menus, &page, "Save", NULL, STOP_SAVE);
    add_stop(menus, &page, "Load", NULL, STOP_LOAD);
    add_stop(menus, &page, "Progress", NULL, STOP_PROGRESS);
    add_undo(menus, &page);
    if (mode_now(menus) == QS_MODE_LEVEL) {
        add_menu(menus, &page, "Inventory", QS_MENU_USE, STOP_INVENTORY);
    }
    add_entry(menus, &page, "Title menu", NULL, STOP_TITLE);
    add_entry(menus, &page, "Quit", NULL, STOP_QUIT);
    return ask_for_stop(menus, &page, STOP_SCENE);
}

static Page slots_page(Menus *menus, const char *question, bool with_autosave) {
    Page page =
        menus->session->play ? scene_page(menus, PAGE_SUBMENU) : title_page(menus, PAGE_SUBMENU);
    SlotSummary slots[SAVE_SLOTS + 1];
    const char *problem = summarise_slots(&menus->session->saves, &menus->arena, slots);
    page.question = question;
    page.remark = problem ? qs_format(&menus->arena, "Saves can't be read: %s.", problem) : NULL;
    for (int slot = 1; slot <= SAVE_SLOTS; slot++) {
        add_entry(menus, &page, qs_format(&menus->arena, "Slot %d", slot),
                  slot_text(&menus->arena, &slots[slot]), slot);
    }
    if (with_autosave && slots[AUTOSAVE].location) {
        add_entry(menus, &page, "Autosave", slot_text(&menus->arena, &slots[AUTOSAVE]), AUTOSAVE);
    }
    return page;
}

static Stop show_save(Menus *menus) {
    Page page = slots_page(menus, "Save in which slot?", false);
    Answer answer = ask(menus, &page);
    if (answer.kind != ANSWER_ENTRY) {
        return otherwise(menus, answer, STOP_GAME_MENU);
    }
    return obey(menus, qs_format(&menus->arena, "save %d", answer.meaning));
}

static Stop show_load(Menus *menus) {
    if (menus->before != STOP_LOAD) {
        menus->load_origin = menus->before;
    }
    Page page = slots_page(menus, "Load which save?", true);
    Answer answer = ask(menus, &page);
    return answer.kind == ANSWER_ENTRY ? load_from(menus, answer.meaning, STOP_LOAD)
                                       : otherwise(menus, answer, menus->load_origin);
}

static Stop show_progress(Menus *menus) {
    clear_notices(menus->session);
    add_notice(menus->session, STYLE_GOOD, "You have completed %d%% of the game.",
               qs_play_scene(menus->session->play).percent);
    return STOP_GAME_MENU;
}

static Stop visit(Menus *menus) {
    switch (menus->here) {
    case STOP_TITLE:
        end_play(menus->session);
        return show_title(menus);
    case STOP_PROFILES:
        return show_profiles(menus);
    case STOP_NEW_PROFILE:
        return show_new_profile(menus);
    case STOP_NEW_GAME:
        return begin_game(menus);
    case STOP_CONTINUE:
        return load_from(menus, AUTOSAVE, STOP_TITLE);
    case STOP_INTRO:
        return show_intro(menus);
    case STOP_SCENE:
        return show_scene(menus);
    case STOP_MOVE:
        return show_moves(menus);
    case STOP_INTERACT:
        return show_interactions(menus);
    case STOP_INVENTORY:
        return show_inventory(menus);
    case STOP_ITEM:
        return show_item(menus);
    case STOP_GAME_MENU:
        return show_game_menu(menus);
    case STOP_SAVE:
        return show_save(menus);
    case STOP_LOAD:
        return show_load(menus);
    case STOP_PROGRESS:
        return show_progress(menus);
    case STOP_UNDO:
        return obey(menus, "undo");
    case STOP_CREDITS:
        return show_credits(menus);
    default:
        return STOP_QUIT;
    }
}

void play_through_menus(Session *session, Front front) {
    Menus menus = {session, front, .here = session->play ? STOP_SCENE : STOP_TITLE,
                   .before = STOP_TITLE, .credits.allocator = &heap};
    qs_arena_init(&menus.arena, heap);
    while (menus.here != STOP_QUIT) {
        uint64_t changes = session->changes;
        Stop next = visit(&menus);
        if (next == STOP_TITLE && session->play) {
            clear_notices(session);
        }
        menus.before = changes == session->changes ? menus.here : STOP_SCENE;
        menus.here = next;
        qs_arena_reset(&menus.arena);
    }
    qs_arena_release(&menus.arena);
    qs_buffer_release(&menus.credits);
    release_reader(&menus.plain.input);
}
