// A busy level, played for a long time.
#include "triggers/cases.h"

#include <questsmith/world.h>

static const Case busy = {
    .yard = "[on start] [patrol Slim between @Bar and @Door] [follow Slim with Woman]\n"
            "  [set health of Player to 1000] [attack Player with Bart]\n"
            "[on every 0.5] [spawn Coin at NPC,random(1)] [each Man] [wait 0.3] [end] [remove It]\n"
            "[on every 0.7] [spawn Man at 6,4] [move It to 8,2 and wait] [remove It]\n"
            "[on enter @Lane by All] [on meet Coin by NPC] [add random(1, 6) to n]\n"
            "[on change n] [wait until count(NPC,@Bar) = 0] [say `{n} at {time}` as Slim]\n"
            "[on true any(NPC,within(2 of Player),!Bart)] [emit near] [sound `bell`]\n"
            "[on hurt Player] [add 1 to health of Self,Player] [set health of NPC to 3]"};

static void *count_calls(void *context, void *block, size_t old_size, size_t new_size) {
    ++*(int *)context;
    return qs_resize(&(qs_Allocator){0}, block, old_size, new_size);
}

// Gives how many events there were.
static int play_for(qs_Play *play, int seconds) {
    static const uint32_t buttons[] = {QS_BUTTON_RIGHT, QS_BUTTON_DOWN | QS_BUTTON_ATTACK,
                                       QS_BUTTON_LEFT | QS_BUTTON_USE, QS_BUTTON_UP};
    int events = 0;
    for (int tick = 0; tick < seconds * QS_TICKS_PER_SECOND; tick++) {
        assert_int_equal(qs_play_tick(play, &(qs_Input){{buttons[tick / 45 % 4]}}), QS_OK);
        for (qs_Event event; qs_play_next_event(play, &event); events++) {
            assert_int_not_equal(event.kind, QS_EVENT_ERROR);
        }
    }
    return events;
}

TEST(a_steady_tick_allocates_nothing) {
    qs_Build *build = build_case(&busy);
    int calls = 0;
    qs_Play *play;
    qs_play_start(qs_build_game(build), &(qs_PlayDef){.allocator = {count_calls, &calls}}, &play);
    play_for(play, 90);
    assert_true(calls > 0);
    calls = 0;
    assert_true(play_for(play, 90) > 90);
    assert_int_equal(calls, 0);
    qs_play_destroy(play);
    qs_build_destroy(build);
}

// If one of these changes, so has the outcome of players' recordings, or the format of saves.
TEST(state_hashes_are_pinned) {
    TestGame *game = start_build(build_case(&busy));
    assert_int_equal(qs_play_hash(game->play), 0x1397624DA4F5BAF9);
    play_for(game->play, 30);
    assert_int_equal(qs_play_hash(game->play), 0xFB1F577202C59531);
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(a_steady_tick_allocates_nothing),
          cmocka_unit_test(state_hashes_are_pinned))
