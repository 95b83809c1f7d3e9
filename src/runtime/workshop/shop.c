// The memory of the workshop's state.
#include "runtime/state.h"

void qs_shop_init(const Image *image, Shop *shop) {
    *shop = (Shop){.day.level = NONE};
    memcpy(shop->day.values, image->info.workshop.first_day, sizeof shop->day.values);
    memcpy(shop->day.multipliers, image->info.workshop.multipliers, sizeof shop->day.multipliers);
}

void qs_shop_copy(qs_Play *play, const Shop *from) {
    const qs_Allocator *allocator = &play->allocator;
    Shop *to = &play->state.shop;
    uint32_t count = from->holders_by_id.entries.count;
    while (to->holders.count < count && !play->out_of_memory) {
        LIST_PUSH(allocator, to->holders, (Holder){0});
    }
    for (uint32_t i = 0; i < MIN(count, to->holders.count); i++) {
        Holder copy = from->holders.items[i];
        copy.things = to->holders.items[i].things;
        LIST_COPY(allocator, copy.things, from->holders.items[i].things);
        to->holders.items[i] = copy;
    }
    qs_index_map_copy(&to->holders_by_id, allocator,
                      play->out_of_memory ? &(IndexMap){0} : &from->holders_by_id);
    LIST_COPY(allocator, to->running, from->running);
    LIST_COPY(allocator, to->customers, from->customers);
    LIST_COPY(allocator, to->arrivals, from->arrivals);
    memcpy(to->working_at, from->working_at, sizeof to->working_at);
    to->day = from->day;
}

void qs_shop_release(qs_Play *play, Shop *shop) {
    const qs_Allocator *allocator = &play->allocator;
    for (uint32_t i = 0; i < shop->holders.count; i++) {
        LIST_RELEASE(allocator, shop->holders.items[i].things);
    }
    LIST_RELEASE(allocator, shop->holders);
    qs_index_map_release(&shop->holders_by_id, allocator);
    LIST_RELEASE(allocator, shop->running);
    LIST_RELEASE(allocator, shop->customers);
    LIST_RELEASE(allocator, shop->arrivals);
}
