// Each pair of neighbouring rooms gets a *passage*, and the game gets an *errand* or two that the
// way out needs, or that can spoil it. Most come in a careful form and a careless one. Nothing here
// knows which games are sound: only the search says.
#include "check/oracle/random_level.h"

#include "check/oracle/floor_plan.h"

#include <questsmith/world.h>

#define TEXT(...) qs_format(plan->arena, __VA_ARGS__)

// ---- Parts ----

static int any_room(FloorPlan *plan) {
    return draw(plan, plan->room_count);
}

// Of those in the same level.
static int room_near(FloorPlan *plan, int room) {
    int other = any_room(plan);
    return plan->rooms[other].level == plan->rooms[room].level ? other : room;
}

static const char *add_thing(FloorPlan *plan, int room) {
    return add_object(plan, "Thing", floor_site(plan, room), "");
}

static const char *add_fixture(FloorPlan *plan, int room) {
    return add_object(plan, "Fixture", niche_site(plan, room), "");
}

static const char *add_usable(FloorPlan *plan, int room) {
    return one_in(plan, 3) ? add_thing(plan, room) : add_fixture(plan, room);
}

static const char *add_plate(FloorPlan *plan, int room) {
    return add_area(plan, "Plate", floor_site(plan, room), 1, 1);
}

static const char *add_whole_room(FloorPlan *plan, int index) {
    const Room *room = &plan->rooms[index];
    return add_area(plan, "Room", (Site){room->level, room->left, 1}, room->width, plan->height);
}

static const char *add_person(FloorPlan *plan, int room, bool is_mortal) {
    plan->taps |= QS_BUTTON_ATTACK;
    const char *name = add_object(plan, "Person", floor_site(plan, room),
                                  is_mortal ? "" : ", `Variables`: {`health`: 2}");
    if (!is_mortal) {
        add_row(plan, room, "[on hurt %s] [set health of Self to 2]", name);
    }
    return name;
}

static const char *add_gate(FloorPlan *plan, int room, bool is_shut) {
    return add_object(plan, "Gate", doorway_site(plan, room), is_shut ? "" : ", `Solid`: false");
}

// The condition of something that the player can set off in the room, again and again.
static const char *cause(FloorPlan *plan, int room) {
    switch (draw(plan, 8)) {
    case 0:
        return TEXT("[on meet %s]", add_thing(plan, room));
    case 1:
        return TEXT("[on enter @%s]", add_plate(plan, room));
    case 2:
        return TEXT("[on leave @%s]", add_plate(plan, room));
    case 3:
        return TEXT("[on true any(Player,@%s)]", add_plate(plan, room));
    default:
        return TEXT("[on use %s]", add_usable(plan, room));
    }
}

// The start of a row that runs at most once.
static const char *single_cause(FloorPlan *plan, int room) {
    if (one_in(plan, 2)) {
        return TEXT("[on meet %s] [remove Self]", add_thing(plan, room));
    }
    return TEXT("%s [once]", cause(plan, room));
}

// The action that meets a new need of the way out.
static const char *new_need(FloorPlan *plan) {
    const char *checkpoint = new_name(plan, "Done");
    qs_append_format(&plan->needs, " [require reached(%s)]", checkpoint);
    return TEXT("[result `~~%s`]", checkpoint);
}

// A whole number of beats: from too few to cross a room to enough for a few.
static const char *seconds(FloorPlan *plan) {
    static const char *const choices[] = {"0.1", "0.3", "0.5", "0.8", "1", "1.2"};
    return choices[draw(plan, COUNT_OF(choices))];
}

// ---- Passages from a room to the next ----

static void open_doorway(FloorPlan *plan, int room) {
    doorway_site(plan, room);
}

static void locked_door(FloorPlan *plan, int room) {
    const char *key = new_item(plan, "Key");
    int key_room = draw(plan, room + 1 + one_in(plan, 8));
    add_row(plan, key_room, "%s [result `~%s`]",
            one_in(plan, 4) ? cause(plan, key_room) : single_cause(plan, key_room), key);
    const char *gate = add_gate(plan, room, true);
    const char *turning =
        one_in(plan, 4) ? TEXT("[on apply %s] [require distance(Player to %s) < 1.7]", key, gate)
                        : TEXT("[on use %s] [require has(%s)]", gate, key);
    const char *opening =
        one_in(plan, 2) ? TEXT("[remove %s]", gate) : TEXT("[set solid of %s to 0]", gate);
    add_row(plan, room, "%s [result `~/%s`] %s", turning, key, opening);
    if (one_in(plan, 2)) {
        int chest_room = any_room(plan);
        add_row(plan, chest_room, "[on use %s] [require has(%s)] [once] [result `~/%s`]",
                add_fixture(plan, chest_room), key, key);
    }
}

static void switched_gate(FloorPlan *plan, int room) {
    const char *gate = add_gate(plan, room, !one_in(plan, 4));
    const char *value = one_in(plan, 3) ? "0" : TEXT("1 - %s.solid", gate);
    add_row(plan, room, "%s [set solid of %s to %s]", cause(plan, room), gate, value);
    if (one_in(plan, 2)) {
        const char *far = one_in(plan, 2) ? cause(plan, room + 1) : single_cause(plan, room + 1);
        add_row(plan, room, "%s [set solid of %s to 1 - %s.solid]", far, gate, gate);
    }
}

static void maybe_reopen(FloorPlan *plan, int room, const char *gate) {
    for (int side = room; side <= room + 1; side++) {
        if (!one_in(plan, 3)) {
            add_row(plan, room, "[on use %s] [set solid of %s to 0]", add_fixture(plan, side),
                    gate);
        }
    }
}

static void slamming_gate(FloorPlan *plan, int room) {
    const char *gate = add_gate(plan, room, false);
    const char *slam = one_in(plan, 2) ? TEXT("[on enter @%s]", add_whole_room(plan, room + 1))
                                       : single_cause(plan, room + draw(plan, 2));
    add_row(plan, room, "%s [set solid of %s to 1]", slam, gate);
    maybe_reopen(plan, room, gate);
}

static void maybe_reset(FloorPlan *plan, int room, const char *crate) {
    if (one_in(plan, 2)) {
        const char *lever = add_fixture(plan, room);
        add_row(plan, room, "[on use %s] [reset %s%s]", lever, crate,
                one_in(plan, 2) ? "+Player" : "");
    }
}

static void crate_on_plate(FloorPlan *plan, int room) {
    const char *gate = add_gate(plan, room, true);
    // In line with the plate, and with a tile to push from, or it could seldom be done.
    Site plate_site = niche_site(plan, room);
    Site crate_site = {plate_site.level, plate_site.x, plate_site.y == 0 ? 1 : plan->height};
    const char *crate = add_object(plan, "Crate", crate_site, "");
    const char *plate = add_area(plan, "Plate", plate_site, 1, 1);
    const char *weight = one_in(plan, 2) ? crate : TEXT("%s+Player", crate);
    add_row(plan, room, "[on true any(%s,@%s)] [set solid of %s to 0]", weight, plate, gate);
    add_row(plan, room, "[on leave @%s by %s] [set solid of %s to 1]", plate, weight, gate);
    maybe_reset(plan, room, crate);
}

static void crate_in_the_way(FloorPlan *plan, int room) {
    Site doorway = doorway_site(plan, room);
    Site site = one_in(plan, 2) ? doorway : floor_site(plan, room);
    maybe_reset(plan, room, add_object(plan, "Crate", site, ""));
}

static void add_pad(FloorPlan *plan, int from, int to) {
    Site landing = floor_site(plan, to);
    add_row(plan, from, "%s [teleport Player to %d,%d]", cause(plan, from), landing.x, landing.y);
}

static void pads(FloorPlan *plan, int room) {
    add_pad(plan, room, room + 1);
    if (!one_in(plan, 3)) {
        add_pad(plan, room + 1, room);
    }
}

static void guarded_gate(FloorPlan *plan, int room) {
    const char *gate = add_gate(plan, room, true);
    const char *guard = add_person(plan, room, true);
    add_row(plan, room,
            one_in(plan, 2) ? "[on death %s] [remove %s]"
                            : "[on use %s] [require Self.health > 0] [remove %s]",
            guard, gate);
}

static void add_stairs(FloorPlan *plan, int from, int to) {
    const char *arrival =
        one_in(plan, 3) ? "" : TEXT("@%s", add_area(plan, "Landing", floor_site(plan, to), 1, 1));
    const char *climbing =
        one_in(plan, 2)
            ? TEXT("[on use %s]", add_fixture(plan, from))
            : TEXT("[on enter @%s]", add_area(plan, "Stairs", niche_site(plan, from), 1, 1));
    add_row(plan, from, "%s%s [result `~~~%s%s`]", climbing, one_in(plan, 8) ? " [once]" : "",
            level_name(plan->rooms[to].level), arrival);
}

static void stairs(FloorPlan *plan, int room) {
    add_stairs(plan, room, room + 1);
    if (!one_in(plan, 5)) {
        add_stairs(plan, room + 1, room);
    }
}

// ---- Passages that take time ----

// The row disables itself while it waits, or its runs could pile up without end.
static void add_waiting_row(FloorPlan *plan, int room, const char *start, const char *before,
                            const char *after) {
    const char *name = new_name(plan, "Row");
    add_row(plan, room, "[name %s] %s [disable %s] %s [wait %s] %s [enable %s]", name, start, name,
            before, seconds(plan), after, name);
}

static void timed_gate(FloorPlan *plan, int room) {
    const char *gate = add_gate(plan, room, true);
    add_waiting_row(plan, room, cause(plan, room), TEXT("[set solid of %s to 0]", gate),
                    TEXT("[set solid of %s to 1]", gate));
    if (one_in(plan, 2)) {
        add_row(plan, room, "[on use %s] [remove %s]", add_fixture(plan, room + 1), gate);
    }
}

static void slow_gate(FloorPlan *plan, int room) {
    bool opens = one_in(plan, 2);
    const char *gate = add_gate(plan, room, opens);
    const char *start = single_cause(plan, opens ? room : room + draw(plan, 2));
    add_row(plan, room, "%s [wait %s] [set solid of %s to %d]", start, seconds(plan), gate, !opens);
    if (!opens) {
        maybe_reopen(plan, room, gate);
    }
}

static void cycling_gate(FloorPlan *plan, int room) {
    const char *gate = add_gate(plan, room, one_in(plan, 2));
    const char *name = new_name(plan, "Cycle");
    add_row(plan, room, "[name %s] [on every 0.%d] [set solid of %s to 1 - %s.solid]", name,
            2 + draw(plan, 4), gate, gate);
    if (one_in(plan, 3)) {
        add_row(plan, room, "%s [disable %s]", single_cause(plan, room_near(plan, room)), name);
    }
}

static void gate_on_a_clock(FloorPlan *plan, int room) {
    bool opens = one_in(plan, 3);
    const char *gate = add_gate(plan, room, opens);
    add_row(plan, room, "[on after %s] [set solid of %s to %d]", seconds(plan), gate, !opens);
    if (!opens) {
        maybe_reopen(plan, room, gate);
    }
}

static void porter(FloorPlan *plan, int room) {
    const char *gate = add_gate(plan, room, true);
    const char *person = add_person(plan, room, one_in(plan, 2));
    const char *plate = add_plate(plan, room);
    const char *start = TEXT("[on use %s]", one_in(plan, 2) ? person : add_fixture(plan, room));
    if (one_in(plan, 2)) {
        add_row(plan, room, "%s [once] [move %s to @%s and wait] [remove %s]", start, person, plate,
                gate);
    } else {
        add_row(plan, room, "%s [move %s to @%s]", start, person, plate);
        add_row(plan, room, "[on enter @%s by %s] [remove %s]", plate, person, gate);
    }
}

// ---- Errands in a room ----

static void prize(FloorPlan *plan, int room) {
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

// One who walks cuts corners after the player, and so can stand in too many places to search them
// all. Most therefore catch up within a tick and leave no body, and all are in a corridor.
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

// ---- Putting them together ----

typedef struct Feature {
    const char *name;
    void (*add)(FloorPlan *plan, int room);
} Feature;

#define FEATURE(function)                                                                          \
    { #function, function }

static const Feature passages[] = {
    FEATURE(open_doorway),   FEATURE(locked_door),      FEATURE(locked_door),
    FEATURE(switched_gate),  FEATURE(slamming_gate),    FEATURE(pads),
    FEATURE(crate_on_plate), FEATURE(crate_in_the_way), FEATURE(guarded_gate)};
static const Feature timed_passages[] = {FEATURE(timed_gate), FEATURE(slow_gate),
                                         FEATURE(cycling_gate), FEATURE(gate_on_a_clock),
                                         FEATURE(porter)};
static const Feature errands[] = {FEATURE(prize),     FEATURE(coins),        FEATURE(pits),
                                  FEATURE(stack),     FEATURE(witness),      FEATURE(bargain),
                                  FEATURE(closet),    FEATURE(fragile_item), FEATURE(dice),
                                  FEATURE(dispenser), FEATURE(forge)};
static const Feature timed_errands[] = {
    FEATURE(furnace),       FEATURE(follower), FEATURE(leaver),        FEATURE(patroller),
    FEATURE(slow_purchase), FEATURE(cutscene), FEATURE(fleeting_drop), FEATURE(spring),
    FEATURE(deadline),      FEATURE(weather)};

#define ONE_OF(features) (&(features)[draw(plan, COUNT_OF(features))])

static void add_feature(FloorPlan *plan, const Feature *feature, int room, Buffer *names) {
    qs_append_format(names, "%s%s", names->bytes.count > 0 ? " " : "", feature->name);
    feature->add(plan, room);
}

static void add_passages(FloorPlan *plan, bool one_is_timed, Buffer *names) {
    for (int room = 0; room + 1 < plan->room_count; room++) {
        if (plan->rooms[room].level != plan->rooms[room + 1].level) {
            add_feature(plan, &(Feature)FEATURE(stairs), room, names);
        } else {
            add_feature(plan, one_is_timed ? ONE_OF(timed_passages) : ONE_OF(passages), room,
                        names);
            one_is_timed = false;
        }
    }
}

// In the last room or, so that the player must come back, in the first.
static void add_way_out(FloorPlan *plan) {
    int last = plan->room_count - 1;
    int room = one_in(plan, 2) ? last : 0;
    if (room == 0) {
        prize(plan, last);
    }
    add_row(plan, room, "%s%s [result `~~~WIN`]", cause(plan, room), qs_buffer_text(&plan->needs));
}

RandomLevel write_random_level(Arena *arena, uint64_t seed) {
    FloorPlan *plan = ARENA_NEW(arena, FloorPlan);
    Buffer names = {.allocator = &arena->allocator};
    bool is_timed = family_of(seed) == FAMILY_TIMED;
    begin_plan(plan, arena, hash_mix(seed));
    bool has_timed_passage = is_timed && one_in(plan, 2);
    const Feature *first = is_timed && !has_timed_passage ? ONE_OF(timed_errands) : ONE_OF(errands);
    lay_out_rooms(plan, first->add == follower);
    add_object(plan, "Player", floor_site(plan, 0), "");
    add_passages(plan, has_timed_passage, &names);
    add_feature(plan, first, any_room(plan), &names);
    const Feature *second = ONE_OF(errands);
    if (!is_timed && second != first && one_in(plan, 2)) {
        add_feature(plan, second, any_room(plan), &names);
    }
    add_way_out(plan);
    return (RandomLevel){{"game.json", plan_json(plan), "Ground.blox",
                          qs_buffer_text(&plan->levels[0].script), "Attic.blox",
                          qs_buffer_text(&plan->levels[1].script)},
                         qs_buffer_text(&names),
                         plan->taps};
}
