// Where a saved run goes on, and who gets control back if it doesn't.
//
// A player without control is waiting for some block to return it. An edit can take that away only
// by dropping a run or a choice, moving the block to before a run's wait, or deleting it. After any
// of those, the player is left waiting only for a run that is plainly on its way to such a block.
// Control that comes back early spoils a scene; control that never comes back spoils the save.
#include "runtime/snapshot/edits.h"

#include "runtime/output.h"
#include "runtime/script/script.h"
#include "runtime/world/objects.h"

static bool can_wait(const Instruction *instruction) {
    return qs_deeds_of((Operation)instruction->operation) & DOES_WAIT;
}

uint32_t qs_waits_reached(const Image *image, const Run *run) {
    uint32_t waits = 0;
    for (uint32_t at = image->triggers[run->trigger].code.first; at < run->address; at++) {
        waits += can_wait(&image->instructions[at]);
    }
    return waits;
}

// NONE if the trigger has too few.
static uint32_t address_after(const Image *image, uint32_t trigger, uint32_t waits) {
    Range code = image->triggers[trigger].code;
    uint32_t address = code.first;
    while (waits > 0 && address + 1 < code.first + code.count) {
        waits -= can_wait(&image->instructions[address++]);
    }
    return waits == 0 ? address : NONE;
}

static uint32_t loops_around(const Image *image, uint32_t trigger, uint32_t address) {
    uint32_t loops = 0;
    for (uint32_t at = image->triggers[trigger].code.first; at < address; at++) {
        loops +=
            image->instructions[at].operation == OP_NEXT && image->instructions[at].to > address;
    }
    return loops;
}

static uint32_t waits_up_to(Outline outline, uint32_t block) {
    uint32_t waits = 0;
    for (uint32_t i = 0; i <= block; i++) {
        waits += role_waits(outline.blocks[i].role);
    }
    return waits;
}

// For a save without outlines: the row's only wait of that sort, unless earlier ones have gone.
static uint32_t only_block_for(Outline now, SavedWait wait) {
    if (qs_count_role(now, 0, (BlockRole)wait.role) != 1) {
        return NONE;
    }
    uint32_t block = 0;
    while (now.blocks[block].role != wait.role) {
        block++;
    }
    return waits_up_to(now, block) >= wait.waits_reached ? block : NONE;
}

uint32_t qs_find_wait(Loader *loader, RowMatch row, SavedWait wait) {
    const Image *image = loader->image;
    if (!row.is_edited || wait.waits_reached == 0) {
        uint32_t address = address_after(image, row.trigger, wait.waits_reached);
        if (address == NONE) {
            qs_refuse_load(loader, "a trigger waits at a block that it doesn't have");
        }
        return address;
    }
    Outline now = outline_of(image, row.trigger);
    uint32_t old_block = qs_nth_wait(row.old, wait.waits_reached);
    uint32_t block = row.old.count == 0 ? only_block_for(now, wait)
                                        : qs_follow_block(loader, row.old, now, old_block);
    if (block == NONE) {
        return NONE;
    }
    loader->may_have_lost_thaw |=
        row.old.count == 0 ||
        qs_count_role(now, block, ROLE_OF_THAW) < qs_count_role(row.old, old_block, ROLE_OF_THAW);
    uint32_t address = address_after(image, row.trigger, waits_up_to(now, block));
    // The run has a list of objects for each `each` that it is in, and none for a new one.
    return address != NONE && loops_around(image, row.trigger, address) == wait.open_loops ? address
                                                                                           : NONE;
}

uint32_t qs_longest_wait(const Image *image, const Run *run) {
    if (run->address == image->triggers[run->trigger].code.first) {
        return NONE;
    }
    const Instruction *wait = &image->instructions[run->address - 1];
    uint32_t first_constant = image->count.variables + TEMP_SLOTS;
    if (wait->operation != OP_WAIT || wait->a < first_constant) {
        return NONE;
    }
    return (uint32_t)MIN(MAX(ticks_in(image->constants[wait->a - first_constant]), 1), NONE);
}

// Whether the run, or one that called it, returns control before it takes it again.
static bool will_thaw(const Loader *loader, uint32_t index) {
    const Run *runs = loader->play->state.scripts.runs.items;
    for (; index != NONE && is_in_scope(loader->play, runs[index].trigger);
         index = runs[index].caller) {
        Outline row = outline_of(loader->image, runs[index].trigger);
        uint32_t waits = qs_waits_reached(loader->image, &runs[index]);
        uint32_t first = waits == 0 ? 0 : qs_nth_wait(row, waits);
        for (uint32_t i = first; i < row.count; i++) {
            char role = row.blocks[i].role;
            // A `wait until` may be for something that the dropped run was to do.
            if (role == ROLE_OF_FREEZE || (role == ROLE_OF_WAIT_UNTIL && loader->has_dropped_run)) {
                return false;
            }
            if (role == ROLE_OF_THAW && row.blocks[i].depth <= row.blocks[first].depth) {
                return true;
            }
        }
    }
    return false;
}

static bool is_thaw_in_doubt(Loader *loader) {
    if (!loader->has_dropped_run && !loader->may_have_lost_thaw && !qs_lost_control_block(loader)) {
        return false;
    }
    const Scripts *scripts = &loader->play->state.scripts;
    for (uint32_t run = scripts->oldest_run; run != NONE; run = scripts->runs.items[run].newer) {
        if (scripts->runs.items[run].wait != WAIT_CALL && will_thaw(loader, run)) {
            return false;
        }
    }
    return true;
}

void qs_thaw_players(Loader *loader) {
    qs_Play *play = loader->play;
    const Worlds *worlds = &play->state.worlds;
    World *world = worlds->last_level == NONE ? NULL : worlds->of_level[worlds->last_level];
    for (uint32_t player = 0; world && player < MAX_PLAYERS; player++) {
        uint32_t slot = world_find(world, FIRST_PLAYER_ID + player);
        if (slot != NONE && world_number(world, slot, FIELD_CONTROL) == 0 &&
            is_thaw_in_doubt(loader)) {
            qs_store_field(play, world, slot, FIELD_CONTROL, QS_ONE);
            world->camera_is_fixed = false;
            world->camera = (Point){0};
            world->camera_target = 0;
            qs_complain(
                play, CODE_SAVE_MENDED, 0,
                "the scene that took control from player %u has changed, so they have it back",
                player + 1);
        }
    }
}
