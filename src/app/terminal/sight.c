#include "app/terminal/sight.h"

#include "app/output.h"
#include "app/report.h"
#include "runtime/values.h"
#include "runtime/workshop/book.h"
#include "runtime/workshop/inspect.h"
#include "runtime/workshop/workshop.h"
#include "runtime/world/crossings.h"
#include "runtime/world/goals.h"
#include "runtime/world/inspect.h"
#include "runtime/world/objects.h"
#include "runtime/world/players.h"

// Asking the triggers about each of a huge level's objects would take too long.
enum { FARTHEST_OF_INTEREST = 64 };

static int compare_seen(const void *left, const void *right) {
    const Seen *a = left;
    const Seen *b = right;
    if (a->interest != b->interest) {
        return ORDER_OF(a->interest, b->interest);
    }
    return a->distance != b->distance ? ORDER_OF(a->distance, b->distance) : ORDER_OF(a->id, b->id);
}

static bool is_active(qs_Play *play, const World *world, uint32_t slot) {
    return worktop_type(play->image, world, slot) != NONE ||
           world_number(world, slot, FIELD_PUSHABLE) != 0 ||
           qs_is_listened_for(play, ON_USE, slot, false) ||
           qs_is_listened_for(play, ON_MEET, slot, false);
}

static void notice(Sight *sight, const World *world, uint32_t slot) {
    qs_Play *play = sight->play;
    Seen seen = {.id = world_id(world, slot),
                 .at = tile_of(world_position(world, slot)),
                 .has_health = world_field(world, slot, FIELD_HEALTH) != ABSENT,
                 .health = world_number(world, slot, FIELD_HEALTH)};
    bool is_player = seen.id == FIRST_PLAYER_ID;
    if (!is_player && world_number(world, slot, FIELD_VISIBLE) == 0) {
        return;
    }
    seen.label = is_player ? "You" : object_label(play, seen.id);
    seen.distance = (int)steps_between(seen.at, sight->player);
    if (is_player) {
        seen.interest = INTEREST_PLAYER;
    } else if (seen.distance <= FARTHEST_OF_INTEREST && is_active(play, world, slot)) {
        seen.interest = INTEREST_ACTIVE;
    } else {
        seen.interest = seen.health > 0 ? INTEREST_LIVING : INTEREST_SCENERY;
    }
    ARENA_PUSH(sight->arena, sight->objects, seen);
}

Sight look_around(Arena *arena, const qs_Game *game, qs_Play *play) {
    const World *world = current_world(play);
    uint32_t player = world_find(world, FIRST_PLAYER_ID);
    Sight sight = {arena, play, &game->image, world_level(world),
                   .player = tile_of(player == NONE ? world_level(world)->start
                                                    : world_position(world, player))};
    for (uint32_t slot = 0; slot < world_slot_count(world); slot++) {
        if (world_in_set(world, slot, SET_ALL)) {
            notice(&sight, world, slot);
        }
    }
    LIST_SORT(sight.objects, compare_seen);
    return sight;
}

bool is_wall_at(const Sight *sight, int x, int y) {
    return qs_is_wall(sight->image, current_world(sight->play), (TilePoint){x, y});
}

static void append_listed(Buffer *list, const char *member) {
    qs_append_format(list, "%s%s", list->bytes.count > 0 ? ", " : "", member);
}

static void append_contents(const Sight *sight, qs_ObjectId id, Buffer *text) {
    const Holder *holder = qs_holder_of(sight->play, id);
    Buffer list = {.allocator = text->allocator};
    for (uint32_t i = 0; holder && i < holder->things.count; i++) {
        append_listed(&list, craft_name(sight->image, holder->things.items[i].item));
    }
    if (holder && holder->recipe != NONE && holder->ticks_done > 0) {
        append_listed(&list, qs_format(sight->arena, "%d%%",
                                       (int)(100.0 * holder->ticks_done / holder->ticks_needed)));
    }
    if (list.bytes.count > 0) {
        qs_append_format(text, " (%s)", qs_buffer_text(&list));
    }
}

const char *condition_of(const Sight *sight, const Seen *seen, const char *before_health) {
    Buffer text = {.allocator = &sight->arena->allocator};
    if (is_dead(seen)) {
        qs_append_text(&text, " (dead)");
    } else if (seen->has_health) {
        qs_append_format(&text, "%s%s", before_health,
                         value_text(sight->arena, (qs_Value){.number = seen->health}));
    }
    append_contents(sight, seen->id, &text);
    return qs_buffer_text(&text);
}

static void add_list(const Sight *sight, Lines *lines, const char *heading, Buffer *list) {
    if (list->bytes.count > 0) {
        const char *line = qs_format(sight->arena, "%s: %s.", heading, qs_buffer_text(list));
        ARENA_PUSH(sight->arena, *lines, line);
    }
    list->bytes.count = 0;
}

static void add_workshop(const Sight *sight, const qs_Workshop *shop, Lines *lines) {
    Arena *arena = sight->arena;
    const Image *image = sight->image;
    Buffer list = {.allocator = &arena->allocator};
    if (image->info.workshop.has_days) {
        const char *coins = value_text(arena, (qs_Value){.number = shop->coins});
        const char *line =
            shop->is_open
                ? qs_format(arena, "Day %d. Served: %u of %d. Coins: %s.", shop->day,
                            customers_served(sight->play), shop->customers, coins)
                : qs_format(arena,
                            "Day %d, with %d customer%s to come. Coins: %s. 'open' starts it.",
                            shop->day, shop->customers, plural((size_t)shop->customers), coins);
        ARENA_PUSH(arena, *lines, line);
    }
    for (uint32_t i = 0; !shop->is_open && i < image->count.upgrades; i++) {
        if (!has_fact(sight->play, image->upgrades[i].fact)) {
            qs_Value price = {.number = image->upgrades[i].price};
            append_listed(&list, qs_format(arena, "%s for %s", image_name(image, NAME_UPGRADE, i),
                                           value_text(arena, price)));
        }
    }
    add_list(sight, lines, "To buy", &list);
    for (uint32_t i = 0; i < customers_present(sight->play); i++) {
        const Customer *customer = customer_at(sight->play, i);
        const char *wish = customer->is_taken ? qs_offer_text(arena, image, customer->item,
                                                              wanted_parts(image, customer))
                                              : "yet to order";
        append_listed(&list, qs_format(arena, "%s (%d s)", wish,
                                       (int)(customer->ticks_left / TICKS_PER_SECOND)));
    }
    add_list(sight, lines, "Waiting", &list);
}

// The command that a player would most likely aim at this object.
static const char *command_for(const Sight *sight, const World *world, uint32_t slot) {
    qs_Play *play = sight->play;
    const Holder *holder = qs_holder_of(play, world_id(world, slot));
    uint32_t type = worktop_type(sight->image, world, slot);
    const char *verb = "walk";
    if (type != NONE && sight->image->worktops[type].role == ROLE_ORDER) {
        if (!qs_why_not_open(play)) {
            return "open";
        }
        verb = "work";
    } else if (type != NONE) {
        verb = qs_carried(play, 0) ? "put" : holder && holder->recipe != NONE ? "work" : "take";
    } else if (qs_is_listened_for(play, ON_USE, slot, false)) {
        verb = "touch";
    } else if (world_number(world, slot, FIELD_HEALTH) > 0) {
        verb = "attack";
    }
    return qs_format(sight->arena, "%s %s", verb, qs_object_title(sight->image, world, slot));
}

static void add_goal(const Sight *sight, Lines *lines) {
    qs_Play *play = sight->play;
    const World *world = current_world(play);
    const LevelGoal *goal = qs_current_goal(play);
    const char *line = goal ? qs_play_scene(play).description : "";
    if (!line[0]) {
        return;
    }
    uint32_t slot = qs_goal_target(play, goal);
    if (slot != NONE && qs_object_title(sight->image, world, slot)[0]) {
        line = qs_format(sight->arena, "%s (Try: %s)", line, command_for(sight, world, slot));
    }
    line = qs_format(sight->arena, "Goal: %s", line);
    ARENA_PUSH(sight->arena, *lines, line);
}

Lines status_of(const Sight *sight) {
    qs_Play *play = sight->play;
    Lines lines = {0};
    add_goal(sight, &lines);
    qs_Workshop shop;
    if (qs_play_workshop(play, &shop)) {
        add_workshop(sight, &shop, &lines);
    }
    Buffer items = {.allocator = &sight->arena->allocator};
    uint32_t cursor = 0;
    for (const char *item; (item = qs_play_next_item(play, &cursor));) {
        append_listed(&items, item);
    }
    add_list(sight, &lines, "Items", &items);
    if (qs_controlled_slot(current_world(play), 0) == NONE) {
        ARENA_PUSH(sight->arena, lines, "For now you can only watch: wait to see what happens.");
    }
    return lines;
}
