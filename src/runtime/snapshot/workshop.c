// The run, its day, the customers, and what lies on worktops and in hands.
#include "runtime/snapshot/snapshot.h"

#include "runtime/values.h"
#include "runtime/workshop/workshop.h"
#include "runtime/world/objects.h"
#include "runtime/world/players.h"

#include <stdio.h>

static const char *const value_keys[] = {
#define X(value, saved) saved,
    DAY_VALUES(X)
#undef X
};

// As text, since a snapshot's numbers have only three places.
static void save_values(const Saver *saver, const char *key, const Fine *values) {
    qs_put_object(saver, key);
    for (int i = 0; i < DAY_VALUE_COUNT; i++) {
        char text[32];
        (void)snprintf(text, sizeof text, "%lld.%09lld", (long long)(values[i] / FINE_ONE),
                       (long long)(values[i] % FINE_ONE));
        qs_put_text(saver, value_keys[i], text);
    }
    qs_put_end(saver);
}

static void load_values(Loader *loader, Node saved, Fine *values) {
    for (int i = 0; i < DAY_VALUE_COUNT && saved; i++) {
        if (!qs_parse_decimal(slice_of(text_at(loader, saved, value_keys[i])), 9, &values[i]) ||
            values[i] < 0) {
            values[i] = 0;
            qs_refuse_load(loader, "its '%s' should be a number from 0 up, as text", value_keys[i]);
        }
    }
}

static void save_items(const Saver *saver, const char *key, Range items) {
    qs_put_array(saver, key);
    for (uint32_t i = 0; i < items.count; i++) {
        qs_put_name(saver, NULL, NAME_CRAFT_ITEM, craft_list(saver->image, items)[i]);
    }
    qs_put_end(saver);
}

// Sorted, as the image's lists are.
static IndexList load_items(Loader *loader, Node saved) {
    IndexList items = {0};
    EACH_MEMBER (loader, name, saved) {
        ARENA_PUSH(&loader->arena, items,
                   qs_image_find_saved(loader->image, NAME_CRAFT_ITEM,
                                       slice_of(qs_node_text(loader, name))));
    }
    LIST_SORT(items, qs_compare_indices);
    return items;
}

static bool are_same(const Image *image, Range list, IndexList items) {
    return list.count == items.count &&
           (list.count == 0 ||
            memcmp(craft_list(image, list), items.items, list.count * sizeof(uint32_t)) == 0);
}

static void save_holder(const Saver *saver, qs_ObjectId id) {
    const Holder *holder = qs_holder_of(saver->play, id);
    bool is_generating = holder && holder->recipe != NONE && holder->last_user &&
                         !saver->image->recipes[holder->recipe].needs_work;
    if (!holder || (holder->things.count == 0 && holder->ticks_done == 0 && !is_generating)) {
        return;
    }
    qs_put_object(saver, NULL);
    qs_put_whole(saver, "id", id);
    qs_put_if_any(saver, "ticks_done", holder->ticks_done);
    qs_put_if_any(saver, "last_user", holder->last_user);
    qs_put_array(saver, "items");
    for (uint32_t i = 0; i < holder->things.count; i++) {
        Thing thing = holder->things.items[i];
        qs_put_object(saver, NULL);
        qs_put_name(saver, "item", NAME_CRAFT_ITEM, thing.item);
        save_items(saver, "parts",
                   thing.recipe == NONE ? (Range){0} : saver->image->recipes[thing.recipe].inputs);
        qs_put_end(saver);
    }
    qs_put_end(saver);
    qs_put_end(saver);
}

// A player's hands are those of their object in the level that they were last in.
static World *world_of(const qs_Play *play, qs_ObjectId id) {
    const Worlds *worlds = &play->state.worlds;
    for (uint32_t level = 0; level < play->image->count.levels; level++) {
        if (world_find(worlds->of_level[level], id) != NONE &&
            (!is_player_id(id) || level == worlds->last_level)) {
            return worlds->of_level[level];
        }
    }
    return NULL;
}

static Thing load_thing(Loader *loader, Node saved) {
    Thing thing = {qs_find_or_drop(loader, NAME_CRAFT_ITEM, text_at(loader, saved, "item")), NONE};
    IndexList parts = load_items(loader, qs_member(loader, saved, "parts"));
    for (uint32_t i = 0;
         i < loader->image->count.recipes && parts.count > 0 && thing.recipe == NONE; i++) {
        thing.recipe = are_same(loader->image, loader->image->recipes[i].inputs, parts) ? i : NONE;
    }
    return thing;
}

// 0 if an edit has made the object something else.
static qs_ObjectId load_worktop_id(Loader *loader, Node saved) {
    qs_ObjectId id = qs_loaded_id(loader, saved);
    const World *world = world_of(loader->play, id);
    uint32_t slot = world_find(world, id);
    return slot != NONE && worktop_type(loader->image, world, slot) != NONE ? id : 0;
}

static void load_holder(Loader *loader, Node saved) {
    qs_Play *play = loader->play;
    qs_ObjectId id = qs_loaded_id(loader, qs_member(loader, saved, "id"));
    World *world = world_of(play, id);
    uint32_t slot = world_find(world, id);
    EACH_MEMBER (loader, item, slot == NONE ? NULL : qs_member(loader, saved, "items")) {
        Thing thing = load_thing(loader, item);
        if (thing.item != NONE) {
            qs_add_thing(play, world, slot, thing);
        }
    }
    Holder *holder = slot == NONE ? NULL : qs_ensure_holder(play, id);
    if (holder) {
        qs_look_for_recipe(play, holder, worktop_type(loader->image, world, slot));
        holder->ticks_done = holder->recipe == NONE ? 0 : whole_at(loader, saved, "ticks_done");
        holder->last_user = qs_loaded_id(loader, qs_member(loader, saved, "last_user"));
    }
}

static bool is_alike(const Image *image, const Offer *offer, uint32_t item, IndexList parts) {
    return offer->item == item && are_same(image, offer->parts, parts);
}

static void save_customer(const Saver *saver, const Customer *customer) {
    const Image *image = saver->image;
    Range parts = wanted_parts(image, customer);
    qs_put_object(saver, NULL);
    qs_put_whole(saver, "id", customer->id);
    qs_put_name(saver, "item", NAME_CRAFT_ITEM, customer->item);
    save_items(saver, "parts", parts);
    uint32_t alike = 0;
    for (uint32_t i = 0; customer->offer != NONE && i < customer->offer; i++) {
        alike += is_alike(image, &image->offers[i], customer->item,
                          (IndexList){(uint32_t *)craft_list(image, parts), parts.count, 0});
    }
    qs_put_if_any(saver, "twins_before", alike);
    qs_put_if_any(saver, "taken", customer->is_taken);
    qs_put_whole(saver, "ticks_left", customer->ticks_left);
    qs_put_end(saver);
}

static void load_customer(Loader *loader, Node saved) {
    qs_Play *play = loader->play;
    const Image *image = loader->image;
    Customer customer = {qs_loaded_id(loader, qs_member(loader, saved, "id")),
                         qs_find_or_drop(loader, NAME_CRAFT_ITEM, text_at(loader, saved, "item")),
                         NONE, whole_at(loader, saved, "taken"),
                         whole_at(loader, saved, "ticks_left")};
    IndexList parts = load_items(loader, qs_member(loader, saved, "parts"));
    for (uint32_t i = 0, alike = 0;
         i < image->count.offers && alike <= whole_at(loader, saved, "twins_before"); i++) {
        customer.offer =
            is_alike(image, &image->offers[i], customer.item, parts) ? i : customer.offer;
        alike += customer.offer == i;
    }
    World *world = is_player_id(customer.id) ? NULL : world_of(play, customer.id);
    if (world && customer.item == NONE) {
        qs_remove_object(play, world, world_find(world, customer.id));
    } else if (world) {
        qs_put_in_set(play, world, world_find(world, customer.id),
                      image->classes[image->info.workshop.customer_class].set, true);
        LIST_PUSH(&play->allocator, play->state.shop.customers, customer);
    }
}

static void save_holders(const Saver *saver) {
    qs_put_array(saver, "holders");
    for (uint32_t player = 0; player < MAX_PLAYERS; player++) {
        save_holder(saver, FIRST_PLAYER_ID + player);
    }
    for (uint32_t level = 0; level < saver->image->count.levels; level++) {
        const World *world = saver->play->state.worlds.of_level[level];
        for (uint32_t slot = 0; world && slot < world->slot_count; slot++) {
            if (world_in_set(world, slot, SET_ALL) && !is_player_id(world->ids[slot])) {
                save_holder(saver, world->ids[slot]);
            }
        }
    }
    qs_put_end(saver);
}

static void save_opening(const Saver *saver, const Shop *shop) {
    qs_put_object(saver, "open");
    qs_put_name(saver, "level", NAME_LOCATION, saver->image->levels[shop->day.level].location);
    qs_put_whole(saver, "ticks_gone", shop->day.ticks_gone);
    qs_put_whole(saver, "length", shop->day.length);
    qs_put_value(saver, "opening_coins", shop->day.opening_coins);
    qs_put_array(saver, "arrivals");
    for (uint32_t i = 0; i < shop->arrivals.count; i++) {
        qs_put_whole(saver, NULL, shop->arrivals.items[i]);
    }
    qs_put_end(saver);
    qs_put_end(saver);
}

static void load_opening(Loader *loader, Node saved, Shop *shop) {
    uint32_t location = qs_find_or_drop(loader, NAME_LOCATION, text_at(loader, saved, "level"));
    shop->day.level = location == NONE || !loader->image->info.workshop.has_days
                          ? NONE
                          : loader->image->locations[location].level;
    if (shop->day.level == NONE) {
        return;
    }
    shop->day.ticks_gone = whole_at(loader, saved, "ticks_gone");
    shop->day.length = whole_at(loader, saved, "length");
    shop->day.opening_coins =
        number_limit(qs_node_value(loader, qs_member(loader, saved, "opening_coins")));
    EACH_MEMBER (loader, arrival, qs_member(loader, saved, "arrivals")) {
        LIST_PUSH(&loader->play->allocator, shop->arrivals, qs_node_whole(loader, arrival));
    }
}

void qs_save_workshop(const Saver *saver) {
    const Shop *shop = &saver->play->state.shop;
    if (!saver->image->info.workshop.exists) {
        return;
    }
    qs_put_object(saver, "workshop");
    save_values(saver, "values", shop->day.values);
    save_values(saver, "multipliers", shop->day.multipliers);
    qs_put_whole(saver, "served", shop->day.served);
    qs_put_value(saver, "earned", shop->day.earned);
    qs_put_if_any(saver, "run_is_lost", shop->day.run_is_lost);
    if (shop->day.level != NONE) {
        save_opening(saver, shop);
    }
    qs_put_array(saver, "upgrades");
    for (uint32_t i = 0; i < saver->image->count.upgrades; i++) {
        qs_put_name(saver, NULL, NAME_UPGRADE,
                    has_fact(saver->play, saver->image->upgrades[i].fact) ? i : NONE);
    }
    qs_put_end(saver);
    save_holders(saver);
    qs_put_array(saver, "working_at");
    for (int player = 0; player < MAX_PLAYERS; player++) {
        qs_put_whole(saver, NULL, qs_id_to_save(saver, shop->working_at[player]));
    }
    qs_put_end(saver);
    qs_put_array(saver, "customers");
    for (uint32_t i = 0; i < shop->customers.count; i++) {
        if (qs_id_to_save(saver, shop->customers.items[i].id)) {
            save_customer(saver, &shop->customers.items[i]);
        }
    }
    qs_put_end(saver);
    qs_put_end(saver);
}

void qs_load_workshop(Loader *loader, Node root) {
    Shop *shop = &loader->play->state.shop;
    if (!loader->image->info.workshop.exists) {
        return;
    }
    Node saved = qs_member(loader, root, "workshop");
    // Until a run has begun, it follows the game's file.
    if (qs_member(loader, saved, "open") || qs_day_number(loader->play) > 1) {
        load_values(loader, qs_member(loader, saved, "values"), shop->day.values);
        load_values(loader, qs_member(loader, saved, "multipliers"), shop->day.multipliers);
    }
    shop->day.served = whole_at(loader, saved, "served");
    shop->day.earned = number_limit(qs_node_value(loader, qs_member(loader, saved, "earned")));
    shop->day.run_is_lost = whole_at(loader, saved, "run_is_lost") && play_has_ended(loader->play);
    load_opening(loader, qs_member(loader, saved, "open"), shop);
    EACH_MEMBER (loader, name, qs_member(loader, saved, "upgrades")) {
        uint32_t upgrade = qs_find_or_drop(loader, NAME_UPGRADE, qs_node_text(loader, name));
        if (upgrade != NONE) {
            bit_set(loader->play->state.facts, loader->image->upgrades[upgrade].fact);
        }
    }
    EACH_MEMBER (loader, holder, qs_member(loader, saved, "holders")) {
        load_holder(loader, holder);
    }
    int player = 0;
    EACH_MEMBER (loader, id, qs_member(loader, saved, "working_at")) {
        shop->working_at[player++ % MAX_PLAYERS] = load_worktop_id(loader, id);
    }
    EACH_MEMBER (loader, customer, qs_member(loader, saved, "customers")) {
        load_customer(loader, customer);
    }
}
