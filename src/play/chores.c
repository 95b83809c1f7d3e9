// The commands of a workshop.
#include "play/commands.h"

#include "runtime/step.h"
#include "runtime/workshop/workshop.h"
#include "runtime/world/objects.h"

// Walks to the nearest worktop that matches. *slot is NONE if something cut that short.
static bool approach_worktop(Runner *runner, const char *filter, uint32_t *slot) {
    qs_Play *play = runner->play;
    qs_ObjectId reached;
    if (next_worktop(play, NONE) == NONE) {
        return qs_refuse(runner, CODE_NOT_POSSIBLE, "this level has no worktops%s",
                         qs_what_is_possible(runner));
    }
    if (!qs_approach(runner, filter, true, &reached)) {
        return false;
    }
    *slot = world_find(current_world(play), reached);
    return true;
}

typedef const char *Objection(qs_Play *play, uint32_t player, uint32_t slot);
typedef void Handling(qs_Play *play, uint32_t player, uint32_t slot);

static bool handle(Runner *runner, const char *filter, Objection *why_not, Handling *act) {
    qs_Play *play = runner->play;
    uint32_t level = current_level(play);
    uint32_t slot;
    if (!approach_worktop(runner, filter, &slot)) {
        return false;
    }
    if (slot == NONE) {
        return true;
    }
    const char *reason = why_not(play, runner->player, slot);
    if (reason) {
        return qs_refuse(runner, CODE_NOT_POSSIBLE, "%s", reason);
    }
    qs_step_begin(play);
    act(play, runner->player, slot);
    return qs_check_status(runner, qs_step_end(play)) &&
           (qs_is_cut_short(runner, level) || qs_tick(runner, NULL));
}

bool qs_do_take(Runner *runner, const char *argument) {
    const Thing *carried = qs_carried(runner->play, runner->player);
    return carried ? qs_refuse(runner, CODE_NOT_POSSIBLE,
                               "the player is already carrying %s, and can 'put' it",
                               craft_name(runner->play->image, carried->item))
                   : handle(runner, argument, qs_why_not_take, qs_take);
}

bool qs_do_put(Runner *runner, const char *argument) {
    return qs_carried(runner->play, runner->player)
               ? handle(runner, argument, qs_why_not_put, qs_put)
               : qs_refuse(runner, CODE_NOT_POSSIBLE,
                           "the player isn't carrying anything, and can 'take' something");
}

// Cuts ` for SECONDS` off the end, if it is there. Gives -1 otherwise.
static Number take_duration(Runner *runner, const char **argument) {
    Slice text = slice_of(*argument);
    for (size_t at = text.length; at-- > 0;) {
        Number seconds;
        if (at + 5 < text.length && qs_is_word((Slice){text.data + at, 5}, " for ") &&
            parse_number(qs_trim(slice_from(text, at + 5)), &seconds) && seconds >= 0) {
            *argument = qs_copy_text(&runner->arena, (Slice){text.data, at});
            return seconds;
        }
    }
    return -1;
}

static const char *why_no_job(const qs_Play *play, uint32_t slot) {
    const World *world = current_world(play);
    const Shop *shop = &play->state.shop;
    const Holder *holder = qs_holder_of(play, world->ids[slot]);
    if (holder && holder->recipe != NONE) {
        return NULL;
    }
    if (play->image->worktops[worktop_type(play->image, world, slot)].role != ROLE_ORDER) {
        return "no recipe fits what lies there";
    }
    // Triggers may bring customers of their own.
    bool may_come =
        shop->arrivals.count > 0 || (play->image->count.triggers > 0 && shop->customers.count == 0);
    return qs_next_to_order(play) != NONE || may_come ? NULL : "nobody is left to order";
}

bool qs_do_work(Runner *runner, const char *argument) {
    qs_Play *play = runner->play;
    uint32_t level = current_level(play);
    Number seconds = take_duration(runner, &argument);
    uint32_t slot;
    if (seconds < 0 && !worktops_run(play)) {
        return qs_refuse(runner, CODE_NOT_POSSIBLE,
                         "nothing runs until the shop is open; 'open' opens it");
    }
    if (!approach_worktop(runner, argument, &slot)) {
        return false;
    }
    if (slot == NONE) {
        return true;
    }
    qs_ObjectId *working_at = &play->state.shop.working_at[runner->player];
    const uint32_t *jobs = &play->shop_scratch.jobs_done[runner->player];
    uint32_t jobs_before = *jobs;
    qs_start_work(play, runner->player, slot);
    const char *reason = seconds < 0 ? why_no_job(play, slot) : NULL;
    bool is_going =
        !reason || qs_refuse(runner, CODE_NOT_POSSIBLE, "there is no work at %s: %s",
                             qs_object_title(play->image, current_world(play), slot), reason);
    uint64_t ticks =
        seconds < 0 ? (uint64_t)MAX_COMMAND_SECONDS * TICKS_PER_SECOND : ticks_in(seconds);
    for (; is_going && *working_at && !qs_is_cut_short(runner, level) &&
           (seconds >= 0 || *jobs == jobs_before) && (ticks > 0 || seconds < 0);
         ticks--) {
        is_going = ticks > 0
                       ? qs_tick(runner, NULL)
                       : qs_refuse(runner, CODE_NOT_POSSIBLE,
                                   "after 600 seconds, the work at %s is still not done", argument);
    }
    *working_at = 0;
    return is_going;
}

bool qs_do_open(Runner *runner, const char *argument) {
    (void)argument;
    const char *reason = qs_why_not_open(runner->play);
    if (reason) {
        return qs_refuse(runner, CODE_NOT_POSSIBLE, "the shop can't be opened: %s%s", reason,
                         qs_what_is_possible(runner));
    }
    qs_begin_change(runner);
    return qs_check_status(runner, qs_play_open_shop(runner->play));
}

bool qs_do_buy(Runner *runner, const char *argument) {
    const Image *image = runner->play->image;
    Buffer known = {.allocator = &runner->arena.allocator};
    for (uint32_t upgrade = 0; upgrade < image->count.upgrades; upgrade++) {
        const char *name = image_name(image, NAME_UPGRADE, upgrade);
        qs_append_format(&known, "%s%s", upgrade == 0 ? "; the upgrades are " : ", ", name);
        if (!qs_is_name(runner, argument, name)) {
            continue;
        }
        const char *reason = qs_why_not_buy(runner->play, upgrade);
        if (reason) {
            return qs_refuse(runner, CODE_NOT_POSSIBLE, "'%s' can't be bought: %s", name, reason);
        }
        qs_begin_change(runner);
        return qs_check_status(runner, qs_play_buy(runner->play, name));
    }
    return qs_refuse(runner, CODE_NOT_POSSIBLE, "there is no upgrade called '%s'%s", argument,
                     qs_buffer_text(&known));
}
