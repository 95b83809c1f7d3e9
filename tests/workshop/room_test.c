// In tiny, cramped workshops, an order is called uncraftable exactly when trying everything on the
// real runtime never makes it.
#include "support/games.h"

#include "base/random.h"
#include "base/table.h"
#include "play/workshop/bot.h"
#include "runtime/workshop/workshop.h"

enum { ITEMS = 5, GOAL = ITEMS - 1, TYPES = 2 };

static uint32_t below(Random *random, uint32_t bound) {
    return (uint32_t)random_below(random, bound);
}

// Items 0 and 1 lie on piles. Each other is made from earlier ones, and one more recipe is
// anything.
static void write_recipes(Buffer *json, Random *random) {
    for (uint32_t item = 2; item <= ITEMS; item++) {
        uint32_t made = item < ITEMS ? item : below(random, GOAL);
        qs_append_format(json, "%s{`worktopType`: %u, `interactionType`: 1, `inputs`: [%u",
                         item > 2 ? ", " : "", below(random, TYPES),
                         item < ITEMS ? item - 1 : below(random, GOAL));
        if (below(random, 3) > 0) {
            qs_append_format(json, ", %u", below(random, MIN(item, GOAL)));
        }
        uint32_t spare = below(random, GOAL);
        switch (item == ITEMS && below(random, 2) ? 4 : below(random, 4)) {
        case 0:
            qs_append_format(json, "], `outputs`: [%u, %u]}", made, spare);
            break;
        case 1:
            qs_append_format(json, "], `outputs`: [%u, %u]}", spare, made);
            break;
        case 4:
            qs_append_text(json, "], `outputs`: []}");
            break;
        default:
            qs_append_format(json, "], `outputs`: [%u]}", made);
        }
    }
}

static const char *cramped_workshop(Arena *arena, Random *random) {
    static const char *const extras[] = {"Bin", "Pile0", "Pile0", "W0"};
    Buffer json = {.allocator = &arena->allocator};
    qs_append_format(&json,
                     "{`Craft Items`: [{`Id`: 0}, {`Id`: 1}, {`Id`: 2}, {`Id`: 3}, {`Id`: 4}],"
                     " `Orders`: [{`Item`: 4}], `Worktops`: [{`Id`: 0, `Name`: `W0`},"
                     " {`Id`: 1, `Name`: `W1`, `Accepts`: [%s]},"
                     " {`Name`: `Pile0`, `Gives`: 0}, {`Name`: `Pile1`, `Gives`: 1},"
                     " {`Name`: `Bin`, `Role`: `bin`}, {`Name`: `Till`, `Role`: `sell`},"
                     " {`Name`: `Desk`, `Role`: `order`, `Accepts`: []}], `Recipes`: [",
                     (const char *[]){"0, 1, 2, 3", "0, 1, 2", "0, 1", ""}[below(random, 4)]);
    write_recipes(&json, random);
    qs_append_format(&json,
                     "], `Levels`: {`Shop`: {`Map`: [`........`], `Objects`: ["
                     "{`Class`: `W0`, `At`: [1, 0]}, {`Class`: `W1`, `At`: [2, 0]},"
                     " {`Class`: `Pile0`, `At`: [3, 0]}, {`Class`: `Pile1`, `At`: [4, 0]},"
                     " {`Class`: `Desk`, `At`: [5, 0]}, {`Class`: `Till`, `At`: [6, 0]},"
                     " {`Class`: `%s`, `At`: [7, 0]}]}}}",
                     extras[below(random, COUNT_OF(extras))]);
    return qs_buffer_text(&json);
}

static uint64_t layout_of(const qs_Play *play) {
    uint64_t layout = qs_carried(play, 0) ? (qs_carried(play, 0)->item + 1) * 8 : 0;
    for (uint32_t slot = NONE; (slot = next_worktop(play, slot)) != NONE; layout *= 8) {
        const Holder *holder = qs_holder_of(play, current_world(play)->ids[slot]);
        for (uint32_t i = 0; holder && i < holder->things.count; i++) {
            layout = layout * 8 + holder->things.items[i].item + 1;
        }
    }
    return layout;
}

// Takes or puts, or else works. False if nothing can come of that.
static bool act(qs_Play *play, uint32_t slot, bool works) {
    bool puts = qs_carried(play, 0) != NULL;
    qs_begin_command(play);
    if (works) {
        qs_start_work(play, 0, slot);
        qs_run_worktops(play);
    } else if ((puts ? qs_why_not_put : qs_why_not_take)(play, 0, slot)) {
        return false;
    } else {
        (puts ? qs_put : qs_take)(play, 0, slot);
    }
    return true;
}

static bool can_be_made(Arena *arena, Table *seen, const qs_Play *play) {
    uint64_t layout = layout_of(play);
    uint32_t *mark = qs_table_slot(seen, arena, KEY_OF(layout));
    if (*mark != NONE) {
        return false;
    }
    *mark = 1;
    bool is_made = qs_carried(play, 0) && qs_carried(play, 0)->item == GOAL;
    qs_Play *next = qs_play_create(play->game, arena->allocator);
    for (uint32_t slot = NONE; !is_made && (slot = next_worktop(play, slot)) != NONE;) {
        for (int works = 0; works < 2 && !is_made; works++) {
            qs_play_copy(next, play);
            is_made = act(next, slot, works) && can_be_made(arena, seen, next);
        }
    }
    return is_made;
}

TEST(craftability_is_exact) {
    int craftable = 0;
    int cramped = 0;
    for (uint64_t seed = 0; seed < 250; seed++) {
        Arena arena;
        qs_arena_init(&arena, (qs_Allocator){0});
        const char *json = cramped_workshop(&arena, &(Random){seed});
        qs_Build *build = BUILD_FILES("game.json", json);
        const qs_Game *game = qs_build_game(build); // NULL if two recipes are twins
        qs_Play *play;
        if (game &&
            qs_play_start(game, &(qs_PlayDef){.allocator = arena.allocator}, &play) == QS_OK) {
            CraftFaults faults = qs_find_craft_faults(&arena, game);
            bool is_cramped = faults.count > 0 && strstr(faults.items[0].text, "no room");
            // Trying everything is slow, and a missing link is the easy case.
            bool is_tried = faults.count == 0 || is_cramped || seed % 16 == 0;
            if (faults.doubt ||
                (is_tried && can_be_made(&arena, &(Table){0}, play) != (faults.count == 0))) {
                fail_msg("seed %d, with %u faults: %s", (int)seed, faults.count, json);
            }
            craftable += faults.count == 0;
            cramped += is_cramped;
        }
        qs_build_destroy(build);
        qs_arena_release(&arena);
    }
    assert_true(craftable > 30 && cramped > 10);
}

RUN_TESTS(cmocka_unit_test(craftability_is_exact))
