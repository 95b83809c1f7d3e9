// The command `push`: walks behind a crate and steers into it, once for each planned push.
#include "play/commands.h"

#include "compiler/code/scanner.h"
#include "play/push_plan.h"
#include "runtime/intervene.h"
#include "runtime/world/objects.h"
#include "runtime/world/paths.h"
#include "runtime/world/players.h"

typedef struct Haul {
    Runner *runner;
    const char *what; // as written, as is the next
    const char *where;
    uint32_t level;
    qs_ObjectId crate;
    TilePoint tile; // where the plan has the crate now
} Haul;

// argument = filter "to" place
static bool read_argument(Haul *haul, const char *argument) {
    Slice text = slice_of(argument);
    size_t sign = qs_find_outside(text, slice_of("to"));
    Slice what = qs_trim((Slice){text.data, sign});
    Slice where = qs_trim(slice_from(text, MIN(sign + strlen("to"), text.length)));
    haul->what = qs_copy_text(&haul->runner->arena, what);
    haul->where = qs_copy_text(&haul->runner->arena, where);
    return (what.length > 0 && where.length > 0) ||
           qs_refuse(haul->runner, CODE_BAD_COMMAND,
                     "expected what to push and where, as in 'push Crate to 3,4', not '%s'",
                     argument);
}

static bool choose_crate(Haul *haul) {
    const qs_Play *play = haul->runner->play;
    const World *world = current_world(play);
    IndexList matches = {0};
    if (!qs_find_matches(haul->runner, haul->what, &matches)) {
        return false;
    }
    for (uint32_t i = 0; i < matches.count; i++) {
        uint32_t slot = world_find(world, matches.items[i]);
        if (qs_pushable_at(play->image, world, tile_of(world_position(world, slot))) != slot) {
            matches.items[i] = 0;
        }
    }
    haul->crate = qs_nearest_target(world, qs_controlled_slot(world, haul->runner->player),
                                    &matches, ORDER_APPROACH);
    if (!haul->crate) {
        return qs_refuse(haul->runner, CODE_NOT_POSSIBLE,
                         "%s isn't pushable, or shares its tile with something solid", haul->what);
    }
    haul->tile = tile_of(world_position(world, world_find(world, haul->crate)));
    return true;
}

// Only while the player is in control.
static TilePoint player_tile(const Haul *haul) {
    const World *world = current_world(haul->runner->play);
    return tile_of(world_position(world, qs_controlled_slot(world, haul->runner->player)));
}

static bool fail(const Haul *haul, const char *why) {
    return qs_refuse(haul->runner, CODE_NOT_POSSIBLE, "%s doesn't get from %d,%d to %s: %s",
                     haul->what, haul->tile.x, haul->tile.y, haul->where, why);
}

// What has changed since the plan was made that spoils this push, or NULL.
static const char *why_not_push(const Haul *haul, Direction direction) {
    const qs_Play *play = haul->runner->play;
    const World *world = current_world(play);
    uint32_t crate = world_find(world, haul->crate);
    if (crate == NONE || qs_pushable_at(play->image, world, haul->tile) != crate) {
        return "it has been moved, removed or fixed in place";
    }
    if (world_is_blocked(world, tile_toward(haul->tile, direction))) {
        return "something has come in its way";
    }
    return qs_controlled_slot(world, haul->runner->player) == NONE ? "the player has lost control"
                                                                   : NULL;
}

static bool is_behind(const Haul *haul, Direction direction) {
    return same_tile(tile_toward(player_tile(haul), direction), haul->tile);
}

static bool get_behind(const Haul *haul, Direction direction) {
    Runner *runner = haul->runner;
    const char *why = why_not_push(haul, direction);
    if (why || is_behind(haul, direction)) {
        return !why || fail(haul, why);
    }
    OrderDef walk =
        walk_without_shoving(centre_of(tile_toward(haul->tile, opposite_of(direction))));
    return qs_can_run_errand(runner->play, runner->player, &walk)
               ? qs_see_through(runner, &walk, haul->what)
               : fail(haul, "the player can no longer get behind it");
}

// It goes by the count of shoves, since a trigger may take the crate away in the very same tick.
static bool steer_into_crate(Haul *haul, Direction direction) {
    Runner *runner = haul->runner;
    uint32_t shoves = shoves_made(runner->play, runner->player);
    qs_Input input = {0};
    input.buttons[runner->player] = 1U << direction;
    while (shoves_made(runner->play, runner->player) == shoves) {
        if (qs_is_cut_short(runner, haul->level)) {
            return true;
        }
        const char *why = why_not_push(haul, direction);
        if (why || !is_behind(haul, direction)) {
            return fail(haul, why ? why : "a trigger has moved or stopped the player");
        }
        if (!qs_has_time_for(runner, haul->what) || !qs_tick(runner, &input)) {
            return false;
        }
    }
    if (shoves_made(runner->play, runner->player) != shoves + 1) {
        return fail(haul, "the player is too fast to push it by one tile");
    }
    haul->tile = tile_toward(haul->tile, direction);
    return true;
}

static bool make_pushes(Haul *haul, Pushes pushes) {
    Runner *runner = haul->runner;
    bool is_going = true;
    if (pushes.count > 0) {
        qs_begin_change(runner);
        qs_release_buttons(runner->play);
    }
    while (is_going && pushes.count > 0 && !qs_is_cut_short(runner, haul->level)) {
        Direction direction = pushes.items[--pushes.count];
        is_going = get_behind(haul, direction) && steer_into_crate(haul, direction);
        qs_release_buttons(runner->play);
    }
    return is_going;
}

static bool plan_and_push(Haul *haul, Arena *arena, TilePoint goal) {
    Runner *runner = haul->runner;
    PushRequest request = {current_world(runner->play), player_tile(haul), haul->tile, goal,
                           stopper_of(runner)};
    Pushes pushes = {0};
    switch (qs_plan_pushes(arena, &request, &pushes)) {
    case PUSHES_FOUND:
        return make_pushes(haul, pushes);
    case PUSHES_IMPOSSIBLE:
        return fail(haul, "there is no way to push it there while all else stays where it is");
    case PUSHES_GAVE_UP:
        break;
    }
    return qs_may_go_on(runner) &&
           fail(haul, "the way is too long to work out; push it there in stages");
}

bool qs_do_push(Runner *runner, const char *argument) {
    Haul haul = {.runner = runner, .level = current_level(runner->play)};
    OrderDef place = {0};
    if (!read_argument(&haul, argument) || !choose_crate(&haul) ||
        !qs_locate(runner, haul.where, &place)) {
        return false;
    }
    // The play's allocator notes a failure, which the runner then reports.
    Arena arena;
    qs_arena_init(&arena, runner->play->allocator);
    bool is_done = plan_and_push(&haul, &arena, tile_of(place.goal));
    qs_arena_release(&arena);
    return is_done;
}
