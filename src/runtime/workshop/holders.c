// Who holds what. An object is in an item's set while it holds one, which is what filters see.
#include "runtime/workshop/workshop.h"

#include "runtime/values.h"
#include "runtime/world/objects.h"

const Holder *qs_holder_of(const qs_Play *play, qs_ObjectId id) {
    uint32_t index = index_map_get(&play->state.shop.holders_by_id, id);
    return index == NONE ? NULL : &play->state.shop.holders.items[index];
}

Holder *qs_ensure_holder(qs_Play *play, qs_ObjectId id) {
    Shop *shop = &play->state.shop;
    uint32_t index = index_map_get(&shop->holders_by_id, id);
    if (index != NONE) {
        return &shop->holders.items[index];
    }
    index = shop->holders_by_id.entries.count;
    if (index == shop->holders.count) {
        LIST_PUSH(&play->allocator, shop->holders, (Holder){0});
    }
    if (play->out_of_memory) {
        return NULL;
    }
    const Holder *from = &shop->holders.items[index];
    Holder *to = &(Holder){.id = id, .recipe = NONE};
    HOLDER_MEMBERS(INHERIT_ROOM);
    shop->holders.items[index] = *to;
    qs_index_map_put(&shop->holders_by_id, &play->allocator, id, index);
    return &shop->holders.items[index];
}

const Thing *qs_carried(const qs_Play *play, uint32_t player) {
    const Holder *hands = qs_holder_of(play, FIRST_PLAYER_ID + player);
    return hands && hands->things.count > 0 ? hands->things.items : NULL;
}

void qs_look_for_recipe(qs_Play *play, Holder *holder, uint32_t worktop) {
    Shop *shop = &play->state.shop;
    holder->recipe = worktop == NONE ? NONE
                                     : qs_find_recipe(play->image, worktop, holder->things.items,
                                                      holder->things.count);
    if (holder->recipe == NONE) {
        return;
    }
    const Recipe *recipe = &play->image->recipes[holder->recipe];
    holder->ticks_needed = qs_craft_ticks(recipe, qs_worktop_speed(play, worktop));
    if (!recipe->needs_work && !holder->is_listed) {
        holder->is_listed = true;
        LIST_PUSH(&play->allocator, shop->running, (uint32_t)(holder - shop->holders.items));
    }
}

static void note_change(qs_Play *play, World *world, uint32_t slot, Holder *holder, uint32_t item) {
    bool holds = false;
    for (uint32_t i = holder->things.count; i-- > 0 && !holds;) {
        holds = holder->things.items[i].item == item;
    }
    qs_put_in_set(play, world, slot, play->image->craft_items[item].set, holds);
    holder->ticks_done = 0;
    qs_look_for_recipe(play, holder, worktop_type(play->image, world, slot));
}

void qs_add_thing(qs_Play *play, World *world, uint32_t slot, Thing thing) {
    Holder *holder = qs_ensure_holder(play, world->ids[slot]);
    if (holder) {
        LIST_PUSH(&play->allocator, holder->things, thing);
        note_change(play, world, slot, holder, thing.item);
    }
}

void qs_remove_thing(qs_Play *play, World *world, uint32_t slot, uint32_t index) {
    Holder *holder = qs_ensure_holder(play, world->ids[slot]);
    Thing *things = holder->things.items;
    uint32_t item = things[index].item;
    memmove(things + index, things + index + 1, (--holder->things.count - index) * sizeof *things);
    note_change(play, world, slot, holder, item);
}

void qs_empty_holder(qs_Play *play, World *world, uint32_t slot) {
    Holder *holder =
        qs_holder_of(play, world->ids[slot]) ? qs_ensure_holder(play, world->ids[slot]) : NULL;
    if (!holder) {
        return;
    }
    while (holder->things.count > 0) {
        qs_remove_thing(play, world, slot, holder->things.count - 1);
    }
    holder->ticks_done = 0; // a recipe without inputs makes progress on an empty worktop
    holder->last_user = 0;
}

void qs_clear_holders(qs_Play *play) {
    const Image *image = play->image;
    Shop *shop = &play->state.shop;
    for (uint32_t item = 0; item < image->count.craft_items; item++) {
        uint32_t set = image->craft_items[item].set;
        touch(play, image->info.channels.sets + set);
        for (uint32_t level = 0; level < image->count.levels; level++) {
            World *world = play->state.worlds.of_level[level];
            if (world && world->sets[set]) {
                memset(world->sets[set], 0, world_words(world) * sizeof(uint64_t));
            }
        }
    }
    qs_index_map_clear(&shop->holders_by_id);
    shop->running.count = 0;
    memset(shop->working_at, 0, sizeof shop->working_at);
}

const char *qs_object_next_item(const qs_Play *play, qs_ObjectId id, uint32_t *cursor) {
    const Holder *holder = qs_holder_of(play, id);
    return holder && *cursor < holder->things.count
               ? craft_name(play->image, holder->things.items[(*cursor)++].item)
               : NULL;
}
