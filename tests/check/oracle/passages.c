// Ways from a room to the next.
#include "check/oracle/features.h"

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

void stairs(FloorPlan *plan, int room) {
    add_stairs(plan, room, room + 1);
    if (!one_in(plan, 5)) {
        add_stairs(plan, room + 1, room);
    }
}

// Crates without names, which a count can't tell apart, though a first match can.
static void twin_crates(FloorPlan *plan, int room) {
    const char *gate = add_gate(plan, room, true);
    Site plate_site = niche_site(plan, room);
    add_nameless(plan, "Box",
                 (Site){plate_site.level, plate_site.x, plate_site.y == 0 ? 1 : plan->height});
    add_nameless(plan, "Box", floor_site(plan, room));
    const char *plate = add_area(plan, "Plate", plate_site, 1, 1);
    switch (draw(plan, 4)) {
    case 0:
        add_row(plan, room, "[on enter @%s by Box] [remove Self] [remove %s]", plate, gate);
        break;
    case 1:
        add_row(plan, room, "[on true Box.y < 1 or Box.y > %d] [remove %s]", plan->height + 1,
                gate);
        break;
    default:
        add_row(plan, room, "[on true count(Box,@%s) >= 1] [remove %s]", plate, gate);
        break;
    }
    maybe_reset(plan, room, "Box");
}

// It opens or shuts for good when the story gets somewhere.
static void story_gate(FloorPlan *plan, int room) {
    bool opens = !one_in(plan, 3);
    const char *gate = add_gate(plan, room, opens);
    const char *news = new_name(plan, "News");
    int where = opens ? draw(plan, room + 1) : any_room(plan);
    add_row(plan, where, "%s [result `~~%s`]", cause(plan, where), news);
    add_row(plan, room, "[on true reached(%s)] [set solid of %s to %d]", news, gate, !opens);
    if (!opens && one_in(plan, 2)) {
        maybe_reopen(plan, room, gate);
    }
}

static void shutter(FloorPlan *plan, int room) {
    const char *gate = add_gate(plan, room, false);
    const char *den = add_whole_room(plan, room + 1);
    const char *first = add_person(plan, room + 1, true);
    const char *second = add_person(plan, room + !one_in(plan, 3), true);
    const char *alive = TEXT("any(%s+%s,Alive)", first, second);
    add_row(plan, room, "[on enter @%s]%s [set solid of %s to 1]", den,
            one_in(plan, 3) ? "" : TEXT(" [require %s]", alive), gate);
    add_row(plan, room, "[on true not %s] [set solid of %s to 0]", alive, gate);
}

// ---- Passages that take time ----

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

// The player is walked through, and may not get back.
static void ferry(FloorPlan *plan, int room) {
    const char *gate = add_gate(plan, room, true);
    Site landing = floor_site(plan, room + 1);
    const char *start = cause(plan, room);
    add_row(plan, room,
            "%s [require Player.control > 0] [set control of Player to 0] [set solid of %s to 0] "
            "[move Player to %d,%d and wait] [set solid of %s to 1] [set control of Player to 1]",
            start, gate, landing.x, landing.y, gate);
    maybe_reopen(plan, room, gate);
}

const Feature *any_passage(FloorPlan *plan, bool is_timed) {
    static const Feature untimed[] = {
        FEATURE(open_doorway),   FEATURE(locked_door),      FEATURE(locked_door),
        FEATURE(switched_gate),  FEATURE(slamming_gate),    FEATURE(pads),
        FEATURE(crate_on_plate), FEATURE(crate_in_the_way), FEATURE(guarded_gate),
        FEATURE(twin_crates),    FEATURE(story_gate),       FEATURE(shutter)};
    static const Feature timed[] = {FEATURE(timed_gate),   FEATURE(slow_gate),
                                    FEATURE(cycling_gate), FEATURE(gate_on_a_clock),
                                    FEATURE(porter),       FEATURE(ferry)};
    return is_timed ? ONE_OF(timed) : ONE_OF(untimed);
}
