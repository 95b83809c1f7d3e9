// A workshop between its days: the upgrades, the summary of a day, and the end of a run.
#include "view/state.h"

#include "runtime/evaluate.h"
#include "runtime/story/story.h"
#include "runtime/values.h"
#include "runtime/workshop/workshop.h"

void qs_show_shop(View *view) {
    if (qs_is_playing_level(view) && qs_is_preparing(view)) {
        qs_open_screen(view, SCREEN_SHOP, 0);
    }
}

static const char *number_text(View *view, Number number) {
    return qs_page_text(view, "%s", qs_number_text(number).text);
}

static const char *coins_text(View *view, Number coins) {
    return qs_page_text(view, "%s coin%s", number_text(view, coins), coins == QS_ONE ? "" : "s");
}

static void add_fact(View *view, const char *picture, const char *text) {
    qs_add_icon(view, qs_add_item(view, PAGE_TEXT, text), qs_built_in(picture, 0));
}

static void open_shop(View *view, int unused) {
    (void)unused;
    qs_close_screens(view);
    qs_record(view, "open");
    qs_play_open_shop(view->play);
    qs_follow_command(view);
}

static void buy(View *view, int upgrade) {
    const char *name = image_name(view->image, NAME_UPGRADE, (uint32_t)upgrade);
    qs_clear_notices(view);
    qs_record(view, "buy %s", name);
    qs_play_buy(view->play, name);
    qs_follow_command(view);
    if (!qs_is_preparing(view)) {
        qs_close_screens(view);
    }
}

static const char *effect_of(View *view, const Upgrade *upgrade) {
    const char *description = shown_text(view->play, upgrade->description, NULL);
    if (description[0] || upgrade->speed == FINE_ONE) {
        return description;
    }
    return qs_page_text(
        view, "%s %s times as fast.",
        upgrade->worktop == NONE
            ? "Every worktop is"
            : qs_page_text(view, "The %s is", worktop_name(view->image, upgrade->worktop)),
        number_text(view, fine_to_number(upgrade->speed)));
}

static void add_upgrade(View *view, uint32_t index) {
    const Upgrade *upgrade = &view->image->upgrades[index];
    const char *name = image_name(view->image, NAME_UPGRADE, index);
    bool is_bought = has_fact(view->play, upgrade->fact);
    bool is_locked = !is_bought && !guard_holds(view->play, &upgrade->hook.guard, NULL);
    const char *standing = is_bought   ? "bought"
                           : is_locked ? "not yet on sale"
                                       : coins_text(view, upgrade->price);
    const char *effect = effect_of(view, upgrade);
    PageItem *button =
        qs_add_button(view, qs_page_text(view, "%s · %s", name, standing), buy, (int)index);
    button->detail = effect[0] ? effect : NULL;
    button->is_disabled = is_bought || is_locked || qs_coins(view->play) < upgrade->price;
    qs_add_icon(view, button,
                upgrade->worktop == NONE ? qs_look_icon(qs_named_look(view, NONE, name), "hammer")
                                         : qs_worktop_icon(view, upgrade->worktop));
}

void qs_make_shop_page(View *view) {
    qs_Workshop day;
    qs_play_workshop(view->play, &day);
    qs_begin_page(view, LOOK_MENU, qs_page_text(view, "Day %d", day.day));
    qs_add_messages(view);
    add_fact(view, "clock",
             qs_page_text(view,
                          "%d customer%s will wait %s seconds to order, and %s for the goods.",
                          day.customers, day.customers == 1 ? "" : "s",
                          number_text(view, number_round(day.patience)),
                          number_text(view, number_round(day.order_patience))));
    if (view->image->count.upgrades > 0) {
        qs_add_item(view, PAGE_HEADING,
                    qs_page_text(view, "Upgrades · you have %s", coins_text(view, day.coins)));
    }
    for (uint32_t i = 0; i < view->image->count.upgrades; i++) {
        add_upgrade(view, i);
    }
    const char *obstacle = qs_why_not_open(view->play);
    if (obstacle) {
        qs_add_item(view, PAGE_NOTE, qs_page_text(view, "The shop can't open: %s.", obstacle));
    }
    uint32_t footer = view->pages.items.count;
    qs_add_button(view, "Open the shop", open_shop, 0)->is_disabled = obstacle != NULL;
    qs_add_back(view, "Not yet");
    qs_make_footer(view, footer);
}

// The screen's subject is the day, which is negative if it was lost.
void qs_make_summary_page(View *view) {
    int ended = qs_top_screen(view)->subject;
    uint32_t served = customers_served(view->play);
    qs_begin_page(
        view, LOOK_MENU,
        qs_page_text(view, "Day %d is %s", MAX(ended, -ended), ended > 0 ? "done" : "lost"));
    qs_add_messages(view);
    if (ended > 0) {
        add_fact(view, "badge",
                 qs_page_text(view, "%u customer%s served", served, served == 1 ? "" : "s"));
        add_fact(view, "coin",
                 qs_page_text(view, "%s earned", coins_text(view, coins_earned(view->play))));
    } else {
        add_fact(view, "clock", "A customer ran out of patience, and the day begins again.");
    }
    add_fact(view, "bag",
             qs_page_text(view, "%s in your purse", coins_text(view, qs_coins(view->play))));
    qs_add_back(view, "Continue");
}

bool qs_add_lost_run(View *view) {
    if (!run_is_lost(view->play)) {
        return false;
    }
    int day = qs_day_number(view->play);
    add_fact(view, "sun",
             qs_page_text(view, "This run ended on day %d. Your best is day %d.", day,
                          MAX(day, qs_current_profile(view).best_day)));
    return true;
}
