#include "runtime/leaving.h"

#include "runtime/step.h"
#include "runtime/workshop/workshop.h"
#include "runtime/world/objects.h"

uint32_t qs_last_joined_player(const qs_Play *play) {
    const World *world = time_can_pass(play) ? current_world(play) : NULL;
    if (world_find(world, FIRST_PLAYER_ID) == NONE) {
        return NONE;
    }
    for (uint32_t player = MAX_PLAYERS - 1; player > 0; player--) {
        uint32_t slot = world_find(world, FIRST_PLAYER_ID + player);
        if (slot != NONE) {
            uint32_t origin = world->origins[slot];
            return origin != NONE && play->image->placements[origin].id == world->ids[slot]
                       ? NONE
                       : player;
        }
    }
    return NONE;
}

// Of a worktop, for something that is put down. The lower, the less that disturbs.
typedef enum Fitness { FIT_AS_EMPTY, FIT_AS_ITS_PILE, FIT_AS_IDLE, FIT_AS_BUSY, UNFIT } Fitness;

static Fitness fitness_of(const qs_Play *play, uint32_t slot, uint32_t item) {
    const World *world = current_world(play);
    uint32_t type = worktop_type(play->image, world, slot);
    const Worktop *worktop = &play->image->worktops[type];
    if (worktop->role == ROLE_PILE) {
        return worktop->gives == item ? FIT_AS_ITS_PILE : UNFIT;
    }
    const Holder *holder = qs_holder_of(play, world->ids[slot]);
    uint32_t count = holder ? holder->things.count : 0;
    if (!keeps_things(worktop) || !qs_accepts(play->image, type, item) ||
        count >= MAX_THINGS_HELD) {
        return UNFIT;
    }
    if (holder && holder->recipe != NONE) {
        return FIT_AS_BUSY;
    }
    return count == 0 ? FIT_AS_EMPTY : FIT_AS_IDLE;
}

// The nearest of the fittest, or NONE.
static uint32_t worktop_for(const qs_Play *play, uint32_t item, Point from) {
    uint32_t best = NONE;
    Fitness best_fitness = UNFIT;
    uint64_t least = 0;
    for (uint32_t slot = NONE; (slot = next_worktop(play, slot)) != NONE;) {
        Fitness fitness = fitness_of(play, slot, item);
        uint64_t distance = distance_squared(from, world_position(current_world(play), slot));
        if (fitness < best_fitness || (fitness == best_fitness && distance < least)) {
            best = slot;
            best_fitness = fitness;
            least = distance;
        }
    }
    return best;
}

static void hand_on(qs_Play *play, Thing thing, uint32_t leaver, Point from) {
    World *world = current_world(play);
    for (uint32_t player = 0; player < leaver; player++) {
        uint32_t slot = world_find(world, FIRST_PLAYER_ID + player);
        if (slot != NONE && !qs_carried(play, player)) {
            qs_add_thing(play, world, slot, thing);
            return;
        }
    }
    uint32_t slot = worktop_for(play, thing.item, from);
    if (slot != NONE && fitness_of(play, slot, thing.item) != FIT_AS_ITS_PILE) {
        qs_add_thing(play, world, slot, thing);
    }
}

void qs_take_player_out(qs_Play *play, uint32_t player) {
    State *state = &play->state;
    qs_ObjectId id = FIRST_PLAYER_ID + player;
    World *here = current_world(play);
    uint32_t slot = world_find(here, id);
    if (slot != NONE && qs_carried(play, player)) {
        hand_on(play, *qs_carried(play, player), player, world_position(here, slot));
    }
    state->worlds.held[player] = state->shop.working_at[player] = 0;
    // Each level keeps its own object for a player, who would otherwise be found there again.
    for (uint32_t level = 0; level < play->image->count.levels; level++) {
        World *world = state->worlds.of_level[level];
        if (world_find(world, id) != NONE) {
            qs_empty_holder(play, world, world_find(world, id));
            qs_remove_object(play, world, world_find(world, id));
        }
    }
}

qs_Status qs_remove_last_player(qs_Play *play) {
    uint32_t player = qs_last_joined_player(play);
    qs_Status status = player != NONE || play->out_of_memory ? qs_step_begin(play) : QS_REFUSED;
    if (status != QS_OK) {
        return status;
    }
    qs_take_player_out(play, player);
    return qs_step_end(play);
}
