// Things to do in a room.
#include "check/oracle/features.h"

void prize(FloorPlan *plan, int room) {
    const char *need = new_need(plan);
    add_row(plan, room, "%s %s", single_cause(plan, room), need);
}

static void coins(FloorPlan *plan, int room) {
    const char *purse = new_counter(plan, "gold", 0, 2);
    for (int i = 0; i < 2; i++) {
        int where = i == 0 ? room : any_room(plan);
        add_row(plan, where, "[on meet %s] [remove Self] [add 1 to %s]", add_thing(plan, where),
                purse);
    }
    qs_append_format(&plan->needs, " [require %s >= %d]", purse, 1 + one_in(plan, 3));
    if (one_in(plan, 2)) {
        const char *shop = add_fixture(plan, room);
        add_row(plan, room, "[on use %s] [require %s > 0]%s [add -1 to %s]", shop, purse,
                one_in(plan, 3) ? "" : " [once]", purse);
    }
}

static void pits(FloorPlan *plan, int room) {
    for (int i = draw(plan, 2); i < 2; i++) {
        const char *fall = one_in(plan, 2) ? TEXT("[on meet %s]", add_thing(plan, room))
                                           : TEXT("[on enter @%s]", add_plate(plan, room));
        add_row(plan, room, "%s [result `~~~Fell`]", fall);
    }
}

static void stack(FloorPlan *plan, int room) {
    Site site = one_in(plan, 2) ? niche_site(plan, room) : floor_site(plan, room);
    const char *older = add_object(plan, one_in(plan, 2) ? "Fixture" : "Thing", site, "");
    const char *newer = add_object(plan, "Thing", site, "");
    bool needs_older = one_in(plan, 2);
    add_row(plan, room, "[on use %s] %s", needs_older ? older : newer, new_need(plan));
    add_row(plan, room, "[on use %s] %s", needs_older ? newer : older,
            one_in(plan, 3) ? "[say `Dust.`]" : "[remove Self]");
}

static void witness(FloorPlan *plan, int room) {
    const char *person = add_person(plan, room, !one_in(plan, 3));
    const char *need = new_need(plan);
    add_row(plan, room, "[on use %s] [require Self.health > 0] %s", person, need);
    if (one_in(plan, 3)) {
        add_row(plan, room, "[on death %s] %s", person, need);
    }
}

static void bargain(FloorPlan *plan, int room) {
    const char *gem = new_item(plan, "Gem");
    const char *talk = new_name(plan, "Talk");
    qs_append_format(&plan->needs, " [require has(%s)]", gem);
    qs_append_format(next_member(&plan->conversations),
                     "`%s`: {`Description`: `Well?`, `Options`: {`Ask`: `~%s`, "
                     "`Give back`: `~/%s`, `Leave`: `Bye.`}}",
                     talk, gem, gem);
    const char *start = cause(plan, room);
    add_row(plan, room, "%s%s [talk %s]", start, one_in(plan, 3) ? " [once]" : "", talk);
}

static void closet(FloorPlan *plan, int room) {
    const char *place = new_name(plan, "Closet");
    const char *lamp = new_item(plan, "Lamp");
    const char *level = level_name(plan->rooms[room].level);
    int chute_room = any_room(plan);
    const char *chute = add_area(plan, "Chute", floor_site(plan, chute_room), 1, 1);
    qs_append_format(&plan->needs, " [require has(%s)]", lamp);
    qs_append_format(next_member(&plan->locations),
                     "`%s`: {`Interact`: {`Search`: `~%s`}, `Move`: {`Back`: `~~~%s`, "
                     "`Slide`: `~~~%s@%s`}}",
                     place, lamp, level, level_name(plan->rooms[chute_room].level), chute);
    add_row(plan, room, "[on use %s] [result `~~~%s`]", add_fixture(plan, room), place);
}

static void fragile_item(FloorPlan *plan, int room) {
    const char *vase = new_item(plan, "Vase");
    qs_append_format(&plan->needs, " [require has(%s)]", vase);
    add_row(plan, room, "%s [result `~%s`]",
            one_in(plan, 2) ? cause(plan, room) : single_cause(plan, room), vase);
    int where = any_room(plan);
    add_row(plan, where, "%s [result `~/%s`]",
            one_in(plan, 3) ? TEXT("[on apply %s]", vase) : cause(plan, where), vase);
}

static void dice(FloorPlan *plan, int room) {
    static const char *const bad_luck[] = {"[say `No luck.`]", "[say `No luck.`]", "[remove Self]",
                                           "[result `~~~Fell`]"};
    const char *table = add_usable(plan, room);
    const char *need = new_need(plan);
    const char *otherwise = bad_luck[draw(plan, COUNT_OF(bad_luck))];
    add_row(plan, room, "[on use %s] [switch random(1, 3)] [case %d] %s [case 1..2] %s [end]",
            table, 1 + draw(plan, 3), need, otherwise);
}

static void dispenser(FloorPlan *plan, int room) {
    const char *stock = new_counter(plan, "stock", 1 + draw(plan, 2), 2);
    Site site = floor_site(plan, room_near(plan, room));
    bool makes_crates = one_in(plan, 4);
    const char *limit = makes_crates ? "[once]" : TEXT("[require %s > 0]", stock);
    add_row(plan, room, "[on use %s] %s [add -1 to %s] [spawn %s at %d,%d]",
            add_fixture(plan, room), limit, stock, makes_crates ? "Crate" : "Drop", site.x, site.y);
    if (makes_crates) {
        return;
    }
    add_row(plan, room, "[on %s Drop] [remove Self] %s", site.x % 2 ? "meet" : "use",
            new_need(plan));
    if (one_in(plan, 3)) {
        add_row(plan, room, "%s [remove Drop]", cause(plan, room));
    }
}

// One lump of ore, which the anvil makes into what is needed, and a grinder or a bin may waste.
static void add_forge(FloorPlan *plan, int room, const char *interaction, const char *time) {
    plan->taps |= QS_BUTTON_TAKE | QS_BUTTON_WORK;
    plan->workshop =
        TEXT(" `Craft Items`: [`Ore`, `Blade`, `Dust`],\n"
             " `Worktops`: [`Shelf`, `Anvil`, `Grinder`, {`Name`: `Bin`, `Role`: `bin`}],\n"
             " `Recipes`: [\n"
             "    {`worktopType`: `Anvil`, `interactionType`: `%s`, `craftingTime`: %s,"
             " `inputs`: [`Ore`], `outputs`: [`Blade`]},\n"
             "    {`worktopType`: `Grinder`, `interactionType`: `%s`, `craftingTime`: %s,"
             " `inputs`: [`Ore`], `outputs`: [`Dust`]}],\n",
             interaction, time, interaction, time);
    add_row(plan, room, "[on start] [put Ore on %s]",
            add_object(plan, "Shelf", niche_site(plan, room), ""));
    int anvil_room = any_room(plan);
    add_object(plan, "Anvil", niche_site(plan, anvil_room), "");
    if (one_in(plan, 2)) {
        add_row(plan, anvil_room, "[on craft Blade] %s", new_need(plan));
    } else {
        qs_append_text(&plan->needs, " [require carrying(Blade)]");
    }
    if (one_in(plan, 2)) {
        Site site = niche_site(plan, any_room(plan));
        add_object(plan, one_in(plan, 2) ? "Grinder" : "Bin", site, "");
    }
}

static void forge(FloorPlan *plan, int room) {
    add_forge(plan, room, "interact", "0");
}

// ---- Errands that take time ----

static void furnace(FloorPlan *plan, int room) {
    add_forge(plan, room, "place", "0.2");
}

// Most catch up within a tick and leave no body, or there would be too many states to search.
static void follower(FloorPlan *plan, int room) {
    const char *mule = add_person(plan, room, one_in(plan, 2));
    if (!one_in(plan, 6)) {
        add_row(plan, room, "[on start] [set speed of %s to 600]", mule);
        add_row(plan, room, "[on death %s] [remove Self]", mule);
    }
    const char *home = add_whole_room(plan, room_near(plan, room));
    add_row(plan, room, "%s [follow Player with %s]",
            one_in(plan, 2) ? "[on start]" : TEXT("[on use %s] [once]", mule), mule);
    add_row(plan, room, "[on true any(%s,Alive,@%s)] %s", mule, home, new_need(plan));
}

static void leaver(FloorPlan *plan, int room) {
    const char *person = add_person(plan, room, false);
    Site goal = floor_site(plan, room_near(plan, room));
    const char *start = single_cause(plan, room);
    add_row(plan, room, "%s [move %s to %d,%d and wait]%s", start, person, goal.x, goal.y,
            one_in(plan, 2) ? TEXT(" [remove %s]", person) : "");
    add_row(plan, room, "[on use %s] %s", person, new_need(plan));
}

static void patroller(FloorPlan *plan, int room) {
    const char *person = add_person(plan, room, one_in(plan, 4));
    Site from = floor_site(plan, room);
    Site to = floor_site(plan, room);
    add_row(plan, room, "[on start] [patrol %s between %d,%d and %d,%d]", person, from.x, from.y,
            to.x, to.y);
    switch (draw(plan, 3)) {
    case 0:
        add_row(plan, room, "[on use %s] [require Self.health > 0] %s", person, new_need(plan));
        break;
    case 1:
        add_row(plan, room, "[on meet %s] %s", person, new_need(plan));
        break;
    default: // only a stroll
        break;
    }
}

static void slow_purchase(FloorPlan *plan, int room) {
    const char *purse = new_counter(plan, "gold", 2, 2);
    const char *paid = new_name(plan, "Paid");
    qs_append_format(&plan->needs, " [require reached(%s) and %s > 0]", paid, purse);
    const char *start = TEXT("[on use %s] [require %s > 0 and not reached(%s)]",
                             add_fixture(plan, room), purse, paid);
    const char *paying = TEXT("[add -1 to %s]", purse);
    const char *receipt = TEXT("[result `~~%s`]", paid);
    if (one_in(plan, 2)) {
        add_waiting_row(plan, room, start, paying, receipt);
    } else {
        add_row(plan, room, "%s %s [wait 0.%d] %s", start, paying, 1 + draw(plan, 4), receipt);
    }
}

static void cutscene(FloorPlan *plan, int room) {
    const char *start = single_cause(plan, room);
    const char *need = new_need(plan);
    add_row(plan, room, "%s [set control of Player to 0] [wait %s] %s [set control of Player to 1]",
            start, seconds(plan), need);
}

static void fleeting_drop(FloorPlan *plan, int room) {
    Site site = floor_site(plan, room_near(plan, room));
    const char *start = cause(plan, room);
    const char *spawning = TEXT("[spawn Drop at %d,%d]", site.x, site.y);
    if (one_in(plan, 3)) {
        add_row(plan, room, "%s [once] %s [wait %s] [remove Drop]", start, spawning, seconds(plan));
    } else {
        add_waiting_row(plan, room, start, spawning, "[remove Drop]");
    }
    add_row(plan, room, "[on meet Drop] [remove Self] %s", new_need(plan));
}

static void spring(FloorPlan *plan, int room) {
    Site site = floor_site(plan, room);
    add_row(plan, room, "[on every 0.%d] [require not any(Drop)] [spawn Drop at %d,%d]",
            2 + draw(plan, 3), site.x, site.y);
    add_row(plan, room, "[on use Drop] [remove Self] %s", new_need(plan));
}

static void deadline(FloorPlan *plan, int room) {
    const char *start =
        one_in(plan, 2) ? "[on after 1.2]" : TEXT("%s [wait 0.8]", single_cause(plan, room));
    add_row(plan, room, "%s [result `~~~Late`]", start);
}

static void weather(FloorPlan *plan, int room) {
    add_row(plan, room, "[on every 0.3] [if random(1, 3) = 1] [say `Thunder.`] [end]");
}

// Someone with nothing to say, who may stand in the way of what matters.
static void gossip(FloorPlan *plan, int room) {
    const char *person = add_person(plan, room, false);
    Site from = floor_site(plan, room);
    Site to = floor_site(plan, room);
    add_row(plan, room,
            one_in(plan, 2) ? "[on start] [patrol %s between %d,%d and %d,%d]"
                            : "[on start] [move %s to %d,%d and wait] [move Person to %d,%d]",
            person, from.x, from.y, to.x, to.y);
    add_row(plan, room, "[on use %s] [say `Fine day.`]", person);
    const char *thing = add_usable(plan, room);
    add_row(plan, room, "[on use %s] %s", thing, new_need(plan));
}

// The blows do no harm, since dodging is skill, which the oracle doesn't assume.
static void brawler(FloorPlan *plan, int room) {
    const char *person = add_person(plan, room, true);
    add_row(plan, room, "[on start] [set damage of %s to 0]", person);
    const char *start = one_in(plan, 2) ? "[on start]" : single_cause(plan, room);
    add_row(plan, room, "%s [attack Player with %s]", start, person);
    const char *need = new_need(plan);
    add_row(plan, room,
            one_in(plan, 3) ? "[on use %s] [require Self.health > 0] %s"
                            : "[on death %s] [remove Self] %s",
            person, need);
}

static void runaway(FloorPlan *plan, int room) {
    const char *person = add_person(plan, room, false);
    add_row(plan, room, "%s [flee Player with %s]", single_cause(plan, room), person);
    add_row(plan, room, "[on use %s] [stop Self] %s", person, new_need(plan));
}

// A wait in the game's own script goes on from level to level.
static void slow_post(FloorPlan *plan, int room) {
    const char *letter = new_item(plan, "Letter");
    add_row(plan, room, "%s [result `~%s`]", single_cause(plan, room), letter);
    const char *delay = seconds(plan);
    if (one_in(plan, 2)) {
        qs_append_format(&plan->script, "[on gain %s] [wait %s] %s\n", letter, delay,
                         new_need(plan));
        return;
    }
    qs_append_format(&plan->script, "[on gain %s] [wait %s] [result `~/%s`]\n", letter, delay,
                     letter);
    int where = any_room(plan);
    const char *start = cause(plan, where);
    add_row(plan, where, "%s [require has(%s)] %s", start, letter, new_need(plan));
}

const Feature *any_errand(FloorPlan *plan, bool is_timed) {
    static const Feature untimed[] = {FEATURE(prize),     FEATURE(coins),        FEATURE(pits),
                                      FEATURE(stack),     FEATURE(witness),      FEATURE(bargain),
                                      FEATURE(closet),    FEATURE(fragile_item), FEATURE(dice),
                                      FEATURE(dispenser), FEATURE(forge)};
    static const Feature timed[] = {FEATURE(furnace),          CORRIDOR_FEATURE(follower),
                                    FEATURE(leaver),           FEATURE(patroller),
                                    FEATURE(slow_purchase),    FEATURE(cutscene),
                                    FEATURE(fleeting_drop),    FEATURE(spring),
                                    FEATURE(deadline),         FEATURE(weather),
                                    FEATURE(gossip),           CORRIDOR_FEATURE(brawler),
                                    CORRIDOR_FEATURE(runaway), FEATURE(slow_post)};
    return is_timed ? ONE_OF(timed) : ONE_OF(untimed);
}
