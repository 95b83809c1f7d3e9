// Customers: their coming, their line, their orders and their patience.
#include "runtime/workshop/workshop.h"

#include "runtime/story/story.h"
#include "runtime/world/objects.h"
#include "runtime/world/players.h"

enum { LONGEST_LINE = 64, LINE_REACH = 4 };

typedef struct Line {
    Point places[LONGEST_LINE]; // nearest to the counter first
    uint64_t ranks[LONGEST_LINE];
    uint32_t length;
} Line;

static Point order_counter(const qs_Play *play) {
    const World *world = current_world(play);
    for (uint32_t slot = NONE; (slot = next_worktop(play, slot)) != NONE;) {
        if (play->image->worktops[worktop_type(play->image, world, slot)].role == ROLE_ORDER) {
            return world_position(world, slot);
        }
    }
    return world->level->start;
}

static void offer_place(Line *line, Point place, uint64_t rank) {
    uint32_t at = line->length;
    line->length = MIN(line->length + 1, LONGEST_LINE);
    for (; at > 0 && line->ranks[at - 1] > rank; at--) {
        if (at < LONGEST_LINE) {
            line->places[at] = line->places[at - 1];
            line->ranks[at] = line->ranks[at - 1];
        }
    }
    if (at < LONGEST_LINE) {
        line->places[at] = place;
        line->ranks[at] = rank;
    }
}

// Without a `Queue`, customers stand around the counter, first on the side away from the players'.
static void find_line(const qs_Play *play, Line *line) {
    const World *world = current_world(play);
    Point counter = order_counter(play);
    uint32_t name = play->image->info.workshop.queue;
    Range queue = name == NONE ? (Range){0} : qs_image_areas(play->image, world->level, name);
    Area around = {NONE,
                   {counter.x - LINE_REACH * TILE, counter.y - LINE_REACH * TILE},
                   {counter.x + LINE_REACH * TILE + 1, counter.y + LINE_REACH * TILE + 1}};
    const Area *area = queue.count > 0 ? &play->image->areas[queue.first] : &around;
    TilePoint low = tile_of(area->low);
    TilePoint high = tile_of(area->high);
    line->length = 0;
    for (int32_t y = MAX(low.y, 0); y <= MIN(high.y, MAX(low.y, 0) + LONGEST_LINE); y++) {
        for (int32_t x = MAX(low.x, 0); x <= MIN(high.x, MAX(low.x, 0) + LONGEST_LINE); x++) {
            Point place = centre_of((TilePoint){x, y});
            bool is_inside = queue.count == 0 && distance_squared(place, world->level->start) <
                                                     distance_squared(counter, world->level->start);
            if (area_holds(area, place) && !world_is_blocked(world, tile_of(place))) {
                offer_place(line, place,
                            distance_squared(place, counter) + (is_inside ? UINT32_MAX : 0));
            }
        }
    }
    if (line->length == 0) {
        offer_place(line, counter, 0);
    }
}

static void line_up(qs_Play *play, const Line *line) {
    World *world = current_world(play);
    const Shop *shop = &play->state.shop;
    for (uint32_t i = 0; i < MIN(shop->customers.count, LONGEST_LINE); i++) {
        uint32_t slot = world_find(world, shop->customers.items[i].id);
        Point place = line->places[i % line->length];
        if (slot != NONE && !same_point(world_position(world, slot), place)) {
            qs_give_order(play, world, slot,
                          &(OrderDef){.order = ORDER_MOVE, .goal = place, .stops_beside = true});
        }
    }
}

static void note_wish(qs_Play *play, qs_ObjectId customer, const char *wish) {
    World *world = current_world(play);
    qs_store_field(play, world, world_find(world, customer), play->image->info.workshop.wants,
                   qs_text_value(play, slice_of(wish)));
}

qs_ObjectId qs_add_customer(qs_Play *play, uint32_t class_index, uint32_t item, uint32_t offer,
                            uint32_t site) {
    const Image *image = play->image;
    World *world = current_world(play);
    Shop *shop = &play->state.shop;
    Line line;
    find_line(play, &line);
    Point at = line.places[shop->customers.count % line.length];
    qs_area_point(image, world, image->info.workshop.entrance, &at);
    qs_ObjectId id = qs_spawn(play, class_index, at, site);
    if (id) {
        qs_put_in_set(play, world, world_find(world, id),
                      image->classes[image->info.workshop.customer_class].set, true);
        LIST_PUSH(&play->allocator, shop->customers,
                  (Customer){id, item, offer, false,
                             MAX(fine_to_ticks(shop->day.values[DAY_PATIENCE]), 1)});
        note_wish(play, id, "");
        qs_tell_host(play, "arrival", id, 0, NONE, 0);
        line_up(play, &line);
    }
    return id;
}

uint32_t qs_plain_offer(const Image *image, uint32_t item) {
    for (uint32_t i = 0; i < image->count.offers; i++) {
        if (image->offers[i].item == item && image->offers[i].parts.count == 0) {
            return i;
        }
    }
    return NONE;
}

static bool is_on_offer(qs_Play *play, const Offer *offer) {
    return offer->from_day <= (uint32_t)qs_day_number(play) &&
           guard_holds(play, &offer->hook.guard, NULL);
}

// With nothing on offer, the customer stays at home.
static void admit_one(qs_Play *play) {
    const Image *image = play->image;
    int64_t count = 0;
    for (uint32_t i = 0; i < image->count.offers; i++) {
        count += is_on_offer(play, &image->offers[i]);
    }
    int64_t wanted = count > 1 ? qs_roll(play, 1, count) : count;
    for (uint32_t i = 0; i < image->count.offers && wanted > 0; i++) {
        if (is_on_offer(play, &image->offers[i]) && --wanted == 0) {
            qs_add_customer(play, image->info.workshop.customer_class, image->offers[i].item, i,
                            image->info.workshop.days_site);
        }
    }
}

void qs_admit_customers(qs_Play *play) {
    Shop *shop = &play->state.shop;
    while (shop->arrivals.count > 0 &&
           shop->arrivals.items[shop->arrivals.count - 1] <= shop->day.ticks_gone) {
        shop->arrivals.count--;
        admit_one(play);
    }
}

static bool is_here(const qs_Play *play, const Customer *customer) {
    return world_find(current_world(play), customer->id) != NONE;
}

uint32_t qs_next_to_order(const qs_Play *play) {
    const Shop *shop = &play->state.shop;
    for (uint32_t i = 0; i < shop->customers.count; i++) {
        if (!shop->customers.items[i].is_taken && is_here(play, &shop->customers.items[i])) {
            return i;
        }
    }
    return NONE;
}

uint32_t qs_buyer_of(const qs_Play *play, Thing thing) {
    const Shop *shop = &play->state.shop;
    for (uint32_t i = 0; i < shop->customers.count; i++) {
        const Customer *customer = &shop->customers.items[i];
        if (customer->is_taken && customer->item == thing.item &&
            qs_has_parts(play->image, thing, wanted_parts(play->image, customer)) &&
            is_here(play, customer)) {
            return i;
        }
    }
    return NONE;
}

void qs_take_order(qs_Play *play, uint32_t customer, qs_ObjectId by) {
    Customer *waiting = &play->state.shop.customers.items[customer];
    waiting->is_taken = true;
    waiting->ticks_left = MAX(fine_to_ticks(play->state.shop.day.values[DAY_ORDER_PATIENCE]), 1);
    note_wish(play, waiting->id, image_name(play->image, NAME_CRAFT_ITEM, waiting->item));
    qs_tell_host(play, "order", waiting->id, by, waiting->item, 0);
}

// The world that the customer is in, or NULL if a trigger has removed them.
static World *whereabouts(const qs_Play *play, const Customer *customer) {
    for (uint32_t level = 0; level < play->image->count.levels; level++) {
        if (world_find(play->state.worlds.of_level[level], customer->id) != NONE) {
            return play->state.worlds.of_level[level];
        }
    }
    return NULL;
}

static void send_home(qs_Play *play, uint32_t index) {
    Shop *shop = &play->state.shop;
    Customer *customer = &shop->customers.items[index];
    World *world = whereabouts(play, customer);
    if (world) {
        qs_remove_object(play, world, world_find(world, customer->id));
    }
    memmove(customer, customer + 1, (--shop->customers.count - index) * sizeof *customer);
}

void qs_serve(qs_Play *play, uint32_t customer, qs_ObjectId counter, qs_ObjectId by) {
    Shop *shop = &play->state.shop;
    Customer served = shop->customers.items[customer];
    const Offer *offer = served.offer == NONE ? NULL : &play->image->offers[served.offer];
    Number price = offer ? offer->price : 0;
    qs_add_coins(play, price);
    shop->day.served++;
    shop->day.earned = number_limit(shop->day.earned + price);
    qs_tell_host(play, "sale", counter, served.id, served.item, price);
    announce(play, ON_SALE, 0, counter, by);
    if (offer) {
        qs_run_hook(play, &offer->hook, counter, by);
    }
    send_home(play, customer);
    Line line;
    find_line(play, &line);
    line_up(play, &line);
}

void qs_keep_customers_waiting(qs_Play *play) {
    Shop *shop = &play->state.shop;
    for (uint32_t i = shop->customers.count; i-- > 0;) {
        Customer *customer = &shop->customers.items[i];
        if (is_here(play, customer)) {
            customer->ticks_left -= customer->ticks_left > 0;
        } else if (!whereabouts(play, customer)) {
            send_home(play, i);
        }
    }
}

bool qs_patience_has_run_out(const qs_Play *play) {
    for (uint32_t i = 0; i < play->state.shop.customers.count; i++) {
        if (play->state.shop.customers.items[i].ticks_left == 0) {
            return true;
        }
    }
    return false;
}

void qs_send_customers_home(qs_Play *play) {
    while (play->state.shop.customers.count > 0) {
        send_home(play, play->state.shop.customers.count - 1);
    }
    play->state.shop.arrivals.count = 0;
}
