// Choosing, making and deleting profiles.
#include "view/state.h"

enum { LETTERS_IN_A_ROW = 7 };

static void choose(View *view, int index) {
    qs_view_use_profile(view, view->session.profiles.items[index].name);
    qs_close_screens(view);
}

// The name waits in the field, since the list may change meanwhile.
static void ask_to_delete(View *view, int index) {
    qs_copy_to_fit(view->pages.field, sizeof view->pages.field,
                   slice_of(view->session.profiles.items[index].name));
    qs_open_screen(view, SCREEN_DELETE_PROFILE, 0);
}

static const char *standing_of(View *view, const ViewProfile *profile) {
    if (profile->problem) {
        return "Can't be read";
    }
    if (profile->day > 0) {
        return profile->best_day > profile->day
                   ? qs_page_text(view, "Day %d · best day %d", profile->day, profile->best_day)
                   : qs_page_text(view, "Day %d", profile->day);
    }
    if (profile->best_day > 0) {
        return qs_page_text(view, "Best day %d", profile->best_day);
    }
    int newest = qs_newest_slot(profile);
    return newest < 0 ? "Not started" : qs_slot_summary(view, &profile->slots[newest]);
}

void qs_make_profiles_page(View *view) {
    qs_begin_page(view, LOOK_MENU, "Profiles");
    const char *current = qs_current_profile(view).name;
    for (uint32_t i = 0; i < view->session.profiles.count; i++) {
        const ViewProfile *profile = &view->session.profiles.items[i];
        if (!profile->name[0]) {
            qs_add_item(view, PAGE_WARNING,
                        qs_sentence(&view->pages.arena,
                                    profile->problem ? profile->problem : "a profile has no name"));
            continue;
        }
        PageItem *button = qs_add_button(view, profile->name, choose, (int)i);
        button->detail = standing_of(view, profile);
        button->value = profile->name == current;
        qs_add_icon(view, button, qs_built_in(button->value ? "badge" : "letter", 0));
        button = qs_add_button(view, "Delete", ask_to_delete, (int)i);
        button->label = qs_page_text(view, "Delete %s", profile->name);
        button->is_beside = button->is_minor = true;
    }
    if (view->session.profiles.count == 0) {
        qs_add_item(view, PAGE_TEXT, "Each profile keeps its own saves. There are none yet.");
    }
    uint32_t footer = view->pages.items.count;
    qs_add_link(view, "New profile", SCREEN_NEW_PROFILE);
    qs_add_back(view, "Back");
    qs_make_footer(view, footer);
}

static void create(View *view, int unused) {
    (void)unused;
    char name[PROFILE_NAME_BYTES];
    qs_copy_to_fit(name, sizeof name, qs_trim(slice_of(view->pages.field)));
    const char *failure =
        name[0] ? view->store.create(view->store.context, name) : "a profile's name can't be empty";
    if (failure) {
        qs_notify_failure(view, failure);
    } else {
        qs_view_use_profile(view, name);
        qs_close_screens(view);
    }
}

// A word's first letter is a capital.
static void add_letter(View *view, int letter) {
    const char *field = view->pages.field;
    bool starts_word = !field[0] || field[strlen(field) - 1] == ' ';
    qs_view_type(view, (char[]){starts_word ? (char)letter : ascii_lower((char)letter), '\0'});
}

static void rub_out(View *view, int unused) {
    (void)unused;
    qs_move_on_page(view, MOVE_ERASE);
}

static void add_letters(View *view) {
    for (int i = 0; i < 26; i++) {
        PageItem *key = qs_add_button(view, qs_page_text(view, "%c", 'A' + i), add_letter, 'A' + i);
        key->is_beside = i % LETTERS_IN_A_ROW > 0;
    }
    qs_add_button(view, "Space", add_letter, ' ')->is_beside = true;
    qs_add_button(view, "Erase", rub_out, 0)->is_beside = true;
}

void qs_make_new_profile_page(View *view) {
    qs_begin_page(view, LOOK_MENU, "New profile");
    PageItem *field = qs_add_button(view, "Name", create, 0);
    field->kind = PAGE_FIELD;
    field->detail = view->pages.field;
    if (view->input.device == DEVICE_PAD ||
        (view->input.device == DEVICE_TOUCH && !view->host_shows_pages)) {
        add_letters(view);
    }
    uint32_t footer = view->pages.items.count;
    qs_add_button(view, "Create", create, 0);
    qs_add_back(view, "Cancel");
    qs_make_footer(view, footer);
}

static void delete_for_good(View *view, int unused) {
    (void)unused;
    const char *name = view->pages.field;
    bool was_current = strcmp(qs_current_profile(view).name, name) == 0;
    const char *failure = view->store.remove(view->store.context, name);
    if (failure) {
        qs_notify_failure(view, failure);
    }
    qs_read_profiles(view);
    if (was_current && !failure) {
        const ViewProfile *other = view->session.profiles.items;
        qs_view_use_profile(view, view->session.profiles.count && other->name[0] ? other->name
                                                                                 : FIRST_PROFILE);
    }
    qs_close_screen(view);
}

void qs_make_delete_profile_page(View *view) {
    qs_begin_page(view, LOOK_MENU, qs_page_text(view, "Delete %s?", view->pages.field));
    qs_add_item(view, PAGE_TEXT, "All of this profile's saves will be gone for good.");
    uint32_t footer = view->pages.items.count;
    qs_add_back(view, "Keep it");
    qs_add_button(view, "Delete", delete_for_good, 0);
    qs_make_footer(view, footer);
}
