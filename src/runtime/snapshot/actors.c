// What a character is doing.
#include "runtime/snapshot/edits.h"

#include "runtime/world/actors.h"

// By Direction.
static const char step_letters[] = "udlr";

enum { LONGEST_ROUTE = 32 };

static uint64_t ticks_until(uint64_t moment, uint64_t clock) {
    return moment > clock ? moment - clock : 0;
}

static void save_route(const Saver *saver, const Route *route) {
    if (route->under_way) {
        qs_put_point(saver, "waypoint", route->waypoint);
    }
    if (route->length > 0) {
        char steps[LONGEST_ROUTE + 1] = {0};
        for (int i = 0; i < route->length; i++) {
            steps[i] = step_letters[route->steps >> 2 * i & 3];
        }
        qs_put_text(saver, "steps", steps);
        qs_put_point(saver, "planned_for", centre_of(route->planned_for));
        qs_put_if_any(saver, "shoves", route->shoves);
    }
}

static Route load_route(Loader *loader, Node order) {
    Node waypoint = qs_member(loader, order, "waypoint");
    Route route = {.waypoint = qs_node_point(loader, waypoint),
                   .planned_for =
                       tile_of(qs_node_point(loader, qs_member(loader, order, "planned_for"))),
                   .under_way = waypoint != NULL,
                   .shoves = whole_at(loader, order, "shoves")};
    for (const char *step = text_at(loader, order, "steps");
         *step && strchr(step_letters, *step) && route.length < LONGEST_ROUTE; step++) {
        route.steps |= (uint64_t)(strchr(step_letters, *step) - step_letters) << 2 * route.length++;
    }
    return route;
}

void qs_save_actor(const Saver *saver, const Actor *actor, uint64_t clock) {
    if (actor->facing != DOWN) {
        qs_put_text(saver, "facing", qs_button_name((Button)actor->facing));
    }
    qs_put_if_any(saver, "stride", actor->stride);
    qs_put_if_any(saver, "next_blow", ticks_until(actor->next_blow, clock));
    if (actor->order == ORDER_NONE) {
        return;
    }
    qs_put_object(saver, "order");
    qs_put_text(saver, "kind", qs_order_word((Order)actor->order));
    qs_put_if_any(saver, "target", qs_id_to_save(saver, actor->target));
    qs_put_name(saver, "targets", NAME_GROUP,
                actor->quarry ? saver->image->sets[actor->quarry].index : NONE);
    qs_put_point(saver, "goal", actor->goal);
    if (actor->order == ORDER_PATROL) {
        qs_put_point(saver, "other_goal", actor->other_goal);
    }
    qs_put_if_any(saver, "stops_beside", actor->stops_beside);
    qs_put_if_any(saver, "errand", actor->is_errand);
    qs_put_if_any(saver, "next_plan", ticks_until(actor->next_plan, clock));
    save_route(saver, &actor->route);
    qs_put_end(saver);
}

void qs_load_actor(Loader *loader, Node record, World *world, uint32_t slot, uint64_t clock) {
    Actor *actor = &world->actors[slot];
    Node order = qs_member(loader, record, "order");
    Order kind = ORDER_COUNT - 1;
    while (kind > ORDER_NONE && strcmp(qs_order_word(kind), text_at(loader, order, "kind")) != 0) {
        kind--;
    }
    if (kind != ORDER_NONE) {
        uint32_t targets = qs_find_saved_group(loader, text_at(loader, order, "targets"));
        qs_give_order(loader->play, world, slot,
                      &(OrderDef){kind, qs_loaded_id(loader, qs_member(loader, order, "target")),
                                  targets == NONE ? 0 : loader->image->group_sets[targets],
                                  qs_node_point(loader, qs_member(loader, order, "goal")),
                                  qs_node_point(loader, qs_member(loader, order, "other_goal")),
                                  whole_at(loader, order, "stops_beside"),
                                  whole_at(loader, order, "errand")});
        actor->next_plan = clock + whole_at(loader, order, "next_plan");
        actor->route = load_route(loader, order);
    }
    uint32_t facing = qs_button_named(slice_of(text_at(loader, record, "facing")));
    actor->facing = facing <= RIGHT ? (uint8_t)facing : DOWN;
    actor->stride = (uint8_t)(whole_at(loader, record, "stride") % TICKS_PER_SECOND);
    actor->next_blow = clock + whole_at(loader, record, "next_blow");
}
