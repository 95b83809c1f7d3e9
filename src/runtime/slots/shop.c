#include "runtime/slots/slots.h"

#include "runtime/story/story.h"
#include "runtime/workshop/workshop.h"

static bool is_called(const qs_Play *play, const Customer *customer) {
    const Image *image = play->image;
    uint32_t level = play->state.shop.day.level;
    const World *world = level == NONE ? NULL : world_of_level(play, level);
    uint32_t slot = world_find(world, customer->id);
    return slot == NONE ||
           world->prototypes[slot] != image->classes[image->info.workshop.customer_class].prototype;
}

uint32_t qs_next_called_customer(const qs_Play *play, uint32_t after) {
    for (uint32_t i = after + 1; customer_at(play, i); i++) {
        if (is_called(play, customer_at(play, i))) {
            return i;
        }
    }
    return NONE;
}

ShopOutline qs_outline_shop(const qs_Play *play) {
    const Shop *shop = &play->state.shop;
    ShopOutline outline = {shop->day.level, shop->arrivals.count, shop->day.opening_coins};
    for (uint32_t i = 0; i < shop->customers.count; i++) {
        outline.unserved += !is_called(play, &shop->customers.items[i]);
    }
    return outline;
}

void qs_restore_shop(qs_Play *play, ShopOutline outline) {
    Shop *shop = &play->state.shop;
    shop->day.level = outline.open_level;
    shop->day.opening_coins = outline.opening_coins;
    for (uint32_t i = 0; i < outline.unserved; i++) {
        LIST_PUSH(&play->allocator, shop->arrivals, UNKNOWN_TICKS);
    }
}

void qs_restore_called_customer(qs_Play *play, uint32_t item) {
    LIST_PUSH(&play->allocator, play->state.shop.customers,
              (Customer){0, item, qs_plain_offer(play->image, item), false, UNKNOWN_TICKS});
}

void qs_restore_day(qs_Play *play) {
    Day *day = &play->state.shop.day;
    memcpy(day->values, play->image->info.workshop.first_day, sizeof day->values);
    for (int number = 1; number < qs_day_number(play); number++) {
        qs_advance_day(play->image, day);
    }
}

void qs_stop_expecting(qs_Play *play, uint32_t called) {
    Shop *shop = &play->state.shop;
    if (called == NONE) {
        shop->arrivals.count--;
        return;
    }
    Customer *customer = &shop->customers.items[called];
    memmove(customer, customer + 1, (--shop->customers.count - called) * sizeof *customer);
}

uint32_t qs_bring_to_counter(qs_Play *play, uint32_t called, uint32_t offer) {
    const Image *image = play->image;
    Customer wanted = called == NONE ? (Customer){.item = image->offers[offer].item, .offer = offer}
                                     : *customer_at(play, called);
    qs_stop_expecting(play, called);
    if (!qs_add_customer(play, image->info.workshop.customer_class, wanted.item, wanted.offer, 0)) {
        return NONE;
    }
    uint32_t index = play->state.shop.customers.count - 1;
    qs_take_order(play, index, FIRST_PLAYER_ID);
    return index;
}

bool qs_hasten_craft(qs_Play *play, uint32_t slot) {
    const World *world = current_world(play);
    Holder *holder = qs_ensure_holder(play, world->ids[slot]);
    if (!holder || !worktops_run(play)) {
        return false;
    }
    qs_look_for_recipe(play, holder, worktop_type(play->image, world, slot));
    Cast cast = {holder->id, FIRST_PLAYER_ID, 0};
    if (holder->recipe == NONE ||
        !guard_holds(play, &play->image->recipes[holder->recipe].hook.guard, &cast)) {
        return false;
    }
    holder->last_user = FIRST_PLAYER_ID;
    qs_finish_craft(play, slot);
    return true;
}
