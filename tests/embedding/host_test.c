// What a host with a world of its own can do and hear.
#include "triggers/cases.h"

#include <questsmith/world.h>

static TestGame *start_hosting(const char *script) {
    TestGame *game = start_build(build_case(&(Case){.yard = script}));
    qs_play_take_over_orders(game->play);
    return game;
}

static qs_ObjectId find(TestGame *game, const char *filter) {
    qs_Query *query = qs_query_compile(qs_build_game(game->build), QS_QUERY_FILTER, filter);
    size_t count;
    const qs_ObjectId *ids = qs_play_select(game->play, query, &count);
    qs_query_destroy(query);
    return count > 0 ? ids[0] : 0;
}

static void assert_order(TestGame *game, const char *word, const char *who, const char *target) {
    qs_Event event;
    assert_true(qs_play_next_event(game->play, &event));
    assert_int_equal(event.kind, QS_EVENT_ORDER);
    assert_string_equal(event.name, word);
    assert_int_equal(event.object, find(game, who));
    assert_int_equal(event.target, target ? find(game, target) : 0);
}

TEST(orders_go_to_the_host_and_nobody_moves) {
    TestGame *game = start_hosting("[on signal a] [attack Player with Man] [follow Bart with Woman]"
                                   "[move Slim to Bell] [flee Player with Bart] [stop Bart]");
    assert_int_equal(qs_play_signal(game->play, "a"), QS_OK);
    assert_order(game, "attack", "Bart", "Player");
    assert_order(game, "attack", "Slim", "Player");
    assert_order(game, "follow", "Woman", "Bart");
    assert_order(game, "move", "Slim", "Bell");
    assert_order(game, "flee", "Bart", "Player");
    assert_order(game, "stop", "Bart", NULL);
    assert_plays(game, "input 200 right attack; print Slim.x; print Player.x", "8.5|1.5");
    end_game(game);
}

TEST(a_patrol_order_names_both_ends) {
    TestGame *game = start_hosting("[on signal a] [patrol Slim between 2,1 and 6,3]");
    qs_play_signal(game->play, "a");
    qs_Event event;
    assert_true(qs_play_next_event(game->play, &event));
    assert_true(event.x == 2500 && event.y == 1500);
    assert_true(event.other_x == 6500 && event.other_y == 3500);
    end_game(game);
}

TEST(a_move_to_something_solid_ends_beside_it) {
    TestGame *game = start_hosting("[on signal a] [move Slim to Bell and wait] [say `there`]");
    qs_play_signal(game->play, "a");
    qs_object_move(game->play, find(game, "Slim"), 5500, 4500);
    assert_plays(game, "print 0", "0");
    qs_object_move(game->play, find(game, "Slim"), 4500, 4500);
    assert_plays(game, "print 0", "there|0");
    end_game(game);
}

TEST(what_the_host_reports_wakes_triggers) {
    TestGame *game = start_hosting("[on spawn Man] [say `new`]\n"
                                   "[on leave @Lane by Man] [say `left`]\n"
                                   "[on meet Coin by Man] [say `met`]\n"
                                   "[on use Man] [say `used` as Other]\n"
                                   "[on hurt Man] [say `{Self.health}` as Other]\n"
                                   "[on death Man] [say `dead` as Other]\n"
                                   "[on true any(money=9)] [say `rich`]\n"
                                   "[on true count(Man) < 3] [require time] [say `gone`]");
    qs_Play *play = game->play;
    qs_ObjectId man;
    assert_int_equal(qs_object_create(play, "man", 2500, 1500, &man), QS_OK);
    qs_object_move(play, man, 6400, 1500);
    qs_object_use(play, man, qs_play_player(play, 0));
    qs_object_set(play, man, "money", (qs_Value){.number = 9 * QS_ONE});
    qs_object_hurt(play, man, QS_ONE / 2, find(game, "Bart"));
    qs_object_kill(play, man, find(game, "Slim"));
    qs_play_tick(play, NULL);
    qs_object_remove(play, man);
    assert_plays(game, "wait 0", "new|left|met|You: used|rich|Bart: 2.5|Slim: dead|gone");
    end_game(game);
}

TEST(what_makes_no_sense_is_refused_and_changes_nothing) {
    TestGame *game = start_hosting("[on start] [remove Bell]");
    qs_Play *play = game->play;
    qs_ObjectId coin = find(game, "Coin");
    qs_ObjectId nobody = coin - 3;
    uint64_t hash = qs_play_hash(play);
    assert_int_equal(qs_object_create(play, "Dragon", 0, 0, &(qs_ObjectId){0}), QS_REFUSED);
    assert_int_equal(qs_object_move(play, nobody, 0, 0), QS_REFUSED);
    assert_int_equal(qs_object_use(play, 0, 0), QS_REFUSED);
    assert_int_equal(qs_object_kill(play, coin, 0), QS_REFUSED);
    assert_int_equal(qs_object_set(play, coin, "x", (qs_Value){0}), QS_REFUSED);
    assert_int_equal(qs_object_set(play, coin, "money", (qs_Value){.text = "a"}), QS_REFUSED);
    assert_int_equal(qs_play_signal(play, "unheard"), QS_REFUSED);
    assert_true(qs_play_hash(play) == hash);
    end_game(game);
}

TEST(objects_may_stand_off_the_map) {
    TestGame *game = start_hosting("[on enter @Door by All] [on meet All by All] [say `here`]");
    qs_ObjectId prop;
    assert_int_equal(qs_object_create(game->play, "Prop", -40 * QS_ONE, INT64_MAX, &prop), QS_OK);
    assert_int_equal(qs_object_move(game->play, prop, 900 * QS_ONE, -QS_ONE), QS_OK);
    assert_plays(game, "save 1; load 1; print count(x=900,y=-1,!within(99 of Player))", "1");
    end_game(game);
}

TEST(the_host_names_its_keys_from_the_start) {
    qs_Build *build = build_case(&(Case){.yard = "[on start] [say `{button(use)} {button(up)}`]"});
    const char *keys[9] = {[4] = "Cross"};
    qs_Play *play;
    qs_play_start(qs_build_game(build), &(qs_PlayDef){.button_keys = keys}, &play);
    qs_Event event;
    assert_true(qs_play_next_event(play, &event));
    assert_string_equal(event.text, "Cross Up");
    qs_play_destroy(play);
    qs_build_destroy(build);
}

RUN_TESTS(cmocka_unit_test(the_host_names_its_keys_from_the_start),
          cmocka_unit_test(orders_go_to_the_host_and_nobody_moves),
          cmocka_unit_test(a_patrol_order_names_both_ends),
          cmocka_unit_test(a_move_to_something_solid_ends_beside_it),
          cmocka_unit_test(what_the_host_reports_wakes_triggers),
          cmocka_unit_test(what_makes_no_sense_is_refused_and_changes_nothing),
          cmocka_unit_test(objects_may_stand_off_the_map))
