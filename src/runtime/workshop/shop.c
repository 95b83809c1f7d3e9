// The memory of the workshop's state.
#include "runtime/state.h"

void qs_shop_init(const Image *image, Shop *to) {
    *to = (Shop){.day.level = NONE};
    SHOP_MEMBERS(START_MEMBER);
    memcpy(to->day.values, image->info.workshop.first_day, sizeof to->day.values);
    memcpy(to->day.multipliers, image->info.workshop.multipliers, sizeof to->day.multipliers);
}

void qs_shop_start(qs_Play *play, Shop *to) {
    qs_shop_init(play->image, to);
}

static void copy_holder(qs_Play *play, Holder *to, const Holder *from) {
    HOLDER_MEMBERS(COPY_MEMBER);
}

static void copy_holders(qs_Play *play, Shop *to, const Shop *from) {
    uint32_t count = from->holders_by_id.entries.count;
    while (to->holders.count < count && !play->out_of_memory) {
        LIST_PUSH(&play->allocator, to->holders, (Holder){0});
    }
    for (uint32_t i = 0; i < MIN(count, to->holders.count); i++) {
        copy_holder(play, &to->holders.items[i], &from->holders.items[i]);
    }
}

void qs_shop_copy(qs_Play *play, const Shop *from) {
    Shop *to = &play->state.shop;
    if (!play->image->info.workshop.exists) {
        return;
    }
    SHOP_MEMBERS(COPY_MEMBER);
    if (play->out_of_memory) {
        qs_index_map_clear(&to->holders_by_id); // it may name holders that there was no room for
    }
}

static void release_holders(qs_Play *play, Shop *shop) {
    for (uint32_t i = 0; i < shop->holders.count; i++) {
        const Holder *from = &shop->holders.items[i];
        HOLDER_MEMBERS(RELEASE_MEMBER);
    }
    LIST_RELEASE(&play->allocator, shop->holders);
}

void qs_shop_release(qs_Play *play, Shop *from) {
    SHOP_MEMBERS(RELEASE_MEMBER);
}
