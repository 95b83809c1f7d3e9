#include "check/oracle/features.h"

int any_room(FloorPlan *plan) {
    return draw(plan, plan->room_count);
}

int room_near(FloorPlan *plan, int room) {
    int other = any_room(plan);
    return plan->rooms[other].level == plan->rooms[room].level ? other : room;
}

const char *add_thing(FloorPlan *plan, int room) {
    return add_object(plan, "Thing", floor_site(plan, room), "");
}

const char *add_fixture(FloorPlan *plan, int room) {
    return add_object(plan, "Fixture", niche_site(plan, room), "");
}

const char *add_usable(FloorPlan *plan, int room) {
    return one_in(plan, 3) ? add_thing(plan, room) : add_fixture(plan, room);
}

const char *add_plate(FloorPlan *plan, int room) {
    return add_area(plan, "Plate", floor_site(plan, room), 1, 1);
}

const char *add_whole_room(FloorPlan *plan, int index) {
    const Room *room = &plan->rooms[index];
    return add_area(plan, "Room", (Site){room->level, room->left, 1}, room->width, plan->height);
}

const char *add_person(FloorPlan *plan, int room, bool is_mortal) {
    plan->taps |= QS_BUTTON_ATTACK;
    const char *name = add_object(plan, "Person", floor_site(plan, room),
                                  is_mortal ? "" : ", `Variables`: {`health`: 2}");
    if (!is_mortal) {
        add_row(plan, room, "[on hurt %s] [set health of Self to 2]", name);
    }
    return name;
}

const char *add_gate(FloorPlan *plan, int room, bool is_shut) {
    return add_object(plan, "Gate", doorway_site(plan, room), is_shut ? "" : ", `Solid`: false");
}

const char *cause(FloorPlan *plan, int room) {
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

const char *single_cause(FloorPlan *plan, int room) {
    if (one_in(plan, 2)) {
        return TEXT("[on meet %s] [remove Self]", add_thing(plan, room));
    }
    return TEXT("%s [once]", cause(plan, room));
}

const char *new_need(FloorPlan *plan) {
    const char *checkpoint = new_name(plan, "Done");
    qs_append_format(&plan->needs, " [require reached(%s)]", checkpoint);
    return TEXT("[result `~~%s`]", checkpoint);
}

const char *seconds(FloorPlan *plan) {
    static const char *const choices[] = {"0.1", "0.3", "0.5", "0.8", "1", "1.2"};
    return choices[draw(plan, COUNT_OF(choices))];
}

void add_waiting_row(FloorPlan *plan, int room, const char *start, const char *before,
                     const char *after) {
    const char *name = new_name(plan, "Row");
    add_row(plan, room, "[name %s] %s [disable %s] %s [wait %s] %s [enable %s]", name, start, name,
            before, seconds(plan), after, name);
}
