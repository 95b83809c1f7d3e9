// Seeded workshops under random commands.
#include "workshop/random_workshop.h"

#include "runtime/workshop/workshop.h"
#include "runtime/world/players.h"
#include "support/meter.h"
#include "support/wander.h"

static const char hasty_days[] =
    "`Customers`: 2, `Patience`: 40, `Gap`: 4, `Jitter`: 3, `Lost`: ``,"
    " `Multipliers`: {`Customers`: 1.1, `Patience`: 0.9731}";

// A take is mostly followed by a put, and a put by work.
static const char *random_chore(Arena *arena, Draft *draft, qs_Play *play) {
    static const char *const others[] = {"open",        "open",      "work Desk0", "work Desk0",
                                         "signal gift", "wait 1.3",  "player 1",   "player 2",
                                         "player 4",    "put Till0", "put Till0"};
    const char *worktop = below(draft, 3)
                              ? qs_format(arena, "W%u", below(draft, draft->worktop_count))
                              : "Worktop,random(1)";
    switch (below(draft, 8)) {
    case 0:
        return random_command(arena, &draft->random, play);
    case 1:
    case 2:
        return qs_format(arena, "try %s", others[below(draft, COUNT_OF(others))]);
    case 3:
        return qs_format(arena, "try work Worktop,random(1) for 1.%u", below(draft, 10));
    default:
        return qs_format(arena, "try take %s; try put %s; try work %s for %u",
                         below(draft, 2)
                             ? qs_format(arena, "Source%u", below(draft, draft->raw_count))
                         : below(draft, 2) ? "Worktop,random(1)"
                                           : qs_format(arena, "W%u", below(draft, 2)),
                         worktop, worktop, below(draft, 4));
    }
}

typedef struct Ledger {
    qs_Play *play;
    int counts[MOST_DRAFTED];
    int crafts, sales, days;
} Ledger;

static void enter_list(Ledger *ledger, Range items, int change) {
    for (uint32_t i = 0; i < items.count; i++) {
        ledger->counts[craft_list(ledger->play->image, items)[i]] += change;
    }
}

static void enter_event(void *context, const qs_Event *event) {
    Ledger *ledger = context;
    const Image *image = ledger->play->image;
    const World *world = current_world(ledger->play);
    if (event->kind != QS_EVENT_WORKSHOP) {
        return;
    }
    if (strcmp(event->name, "day end") == 0 || strcmp(event->name, "day lost") == 0) {
        memset(ledger->counts, 0, sizeof ledger->counts);
        ledger->days++;
    }
    uint32_t slot = world_find(world, event->object);
    uint32_t type = slot == NONE ? NONE : worktop_type(image, world, slot);
    uint32_t item =
        event->text ? qs_image_find(image, NAME_CRAFT_ITEM, slice_of(event->text)) : NONE;
    const Holder *holder = qs_holder_of(ledger->play, event->object);
    if (strcmp(event->name, "take") == 0) {
        ledger->counts[item] += image->worktops[type].role == ROLE_PILE;
    } else if (strcmp(event->name, "put") == 0) {
        bool is_burnt =
            strcmp(event->text, "Coal") == 0 && strcmp(worktop_name(image, type), "W0") == 0;
        ledger->counts[item] -= is_burnt || image->worktops[type].role == ROLE_PILE ||
                                image->worktops[type].role == ROLE_BIN;
    } else if (strcmp(event->name, "sale") == 0) {
        ledger->counts[item]--;
        ledger->sales++;
    } else if (strcmp(event->name, "craft") == 0 && holder &&
               holder->things.items[0].item == item) {
        enter_list(ledger, image->recipes[holder->things.items[0].recipe].inputs, -1);
        enter_list(ledger, image->recipes[holder->things.items[0].recipe].outputs, 1);
        ledger->crafts++;
    }
}

static void audit(const Ledger *ledger) {
    const World *world = current_world(ledger->play);
    int counts[MOST_DRAFTED] = {0};
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const char *name;
        for (uint32_t cursor = 0;
             world_in_set(world, slot, SET_ALL) &&
             (name = qs_object_next_item(ledger->play, world->ids[slot], &cursor));) {
            counts[qs_image_find(ledger->play->image, NAME_CRAFT_ITEM, slice_of(name))]++;
            assert_true(cursor == 1 || !is_player_id(world->ids[slot]));
        }
    }
    assert_memory_equal(counts, ledger->counts, sizeof counts);
}

TEST(no_item_appears_or_vanishes_without_cause) {
    Ledger ledger = {0};
    for (uint64_t seed = 0; seed < 24; seed++) {
        Arena arena;
        qs_arena_init(&arena, (qs_Allocator){0});
        Draft draft = {{seed}, 1, true, .days = hasty_days};
        TestGame *game = start_build(build_random_workshop(&arena, &draft));
        ledger.play = game->play;
        memset(ledger.counts, 0, sizeof ledger.counts);
        qs_runner_destroy(game->runner);
        game->runner = qs_runner_create(&(RunnerDef){
            game->play, .listener = {enter_event, .context = &ledger}, .without_undo = true});
        for (int i = 0; i < 250; i++) {
            const char *chore = random_chore(&arena, &draft, game->play);
            ledger.counts[1] += strcmp(chore, "try signal gift") == 0;
            play_lines(game, chore);
            audit(&ledger);
        }
        end_game(game);
        qs_arena_release(&arena);
    }
    assert_true(ledger.crafts > 80 && ledger.sales > 2 && ledger.days > 50);
}

static const char *saved(TestGame *game) {
    const char *json;
    assert_int_equal(qs_play_save_json(game->play, &json), QS_OK);
    return json;
}

TEST(a_restored_play_keeps_step_with_its_original) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        Arena arena;
        qs_arena_init(&arena, (qs_Allocator){0});
        Draft draft = {{seed}, 1, true, .days = hasty_days};
        Draft same = draft;
        TestGame *game = start_build(build_random_workshop(&arena, &draft));
        TestGame *restored = start_build(build_random_workshop(&arena, &same));
        for (int i = 0; i < 100; i++) {
            const char *json = saved(game);
            assert_int_equal(qs_play_load_json(restored->play, json, strlen(json)), QS_OK);
            const char *chore = random_chore(&arena, &draft, game->play);
            assert_plays(restored, chore, play_lines(game, chore));
            assert_string_equal(saved(restored), saved(game));
        }
        end_game(game);
        end_game(restored);
        qs_arena_release(&arena);
    }
}

// Gives how many crafts ended.
static int mash_buttons(qs_Play *play, int ticks) {
    Random random = {1};
    qs_Input input = {0};
    int crafts = 0;
    for (int tick = 0; tick < ticks; tick++) {
        uint32_t buttons = (uint32_t)random_below(&random, QS_BUTTON_ATTACK);
        input.buttons[tick % 2] = tick % 15 == 0 ? buttons : input.buttons[tick % 2];
        qs_play_open_shop(play);
        assert_int_equal(qs_play_tick(play, &input), QS_OK);
        for (qs_Event event; qs_play_next_event(play, &event);) {
            crafts += event.kind == QS_EVENT_WORKSHOP && strcmp(event.name, "craft") == 0;
        }
    }
    return crafts;
}

TEST(a_steady_tick_allocates_nothing) {
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    qs_Build *build = build_random_workshop(&arena, &(Draft){{18}, 1, true, .days = hasty_days});
    Meter meter = {0};
    qs_Play *play;
    qs_play_start(qs_build_game(build), &(qs_PlayDef){.allocator = metered(&meter)}, &play);
    qs_play_join(play);
    mash_buttons(play, 100000);
    meter.countdown = 0;
    assert_true(mash_buttons(play, 20000) > 5);
    assert_int_equal(meter.countdown, 0);
    qs_play_destroy(play);
    qs_build_destroy(build);
    qs_arena_release(&arena);
}

RUN_TESTS(cmocka_unit_test(no_item_appears_or_vanishes_without_cause),
          cmocka_unit_test(a_restored_play_keeps_step_with_its_original),
          cmocka_unit_test(a_steady_tick_allocates_nothing))
