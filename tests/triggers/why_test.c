// What the runtime says is in a trigger's way.
#include "triggers/cases.h"

#include "runtime/why/why.h"

typedef struct WhyCase {
    const char *rule;
    const char *script; // its last row is asked about
    const char *commands;
    const char *answer; // "obstacle Self: detail" for each reason, with ~ first if it is rough
    bool is_everywhere;
} WhyCase;

// clang-format off
static const WhyCase cases[] = {
    {"Self is the event's", "[on use Bart] [require Self.money >= 5] [require has(Key)]", "",
     "requirement Bart: [require has(Key)], where has(Key) is 0"},
    {"each match has its answer", "[on use Man] [require Self.money >= 5]", "",
     "none Bart|requirement Slim: [require Self.money >= 5], where Self.money is 2"},
    {"once each", "[on use Man] [once each]", "touch Bart", "spent Bart|none Slim"},
    {"once", "[on gain Key] [once]", "signal key", "held: Key|once"},
    {"disabled", "[on use Bart] [disabled]", "", "disabled Bart"},
    {"a start that has passed", "[on start]", "", "passed"},
    {"a game's start", "[on start]", "", "passed", true},
    {"a time that has passed", "[on after 1]", "wait 1", "passed"},
    {"a time to come", "[on every 1] [add 1 to n]\n[on after 3] [require n >= 2]", "", "none"},
    {"a time that is far off", "[on after 900] [require n = 0]", "", "~none"},
    {"no match", "[on use Woman,Man]", "", "no match"},
    {"no match now", "[on use Man,money>9]", "", "unfit Bart|unfit Slim"},
    {"a match as it happens", "[on death Sheriff,Dead] [require count(Man,Dead) = 1]", "", "none Bart"},
    {"nothing to kill", "[on death Bell]", "", "no health Bell"},
    {"false", "[on true n > 0]", "", "false"},
    {"still true", "[on true n = 0]", "", "still true"},
    {"an earlier trigger comes first", "[on signal go] [set n to 1]\n[on signal go] [require n = 0]", "",
     "requirement: [require n = 0], where n is 1"},
    {"an earlier trigger ends it", "[on use Bart] [result `~~~Lost`]\n[on use Bart]", "", "forestalled Bart"},
    {"dice", "[on signal go] [require random(1, 2) = 1]", "", "chance"},
    {"dice that don't matter", "[on signal go] [require random(1, 2) = 1] [require n = 1]", "",
     "requirement: [require n = 1], where n is 0"},
    {"where the player will stand", "[on use Bart] [require distance(Self to Other) < 99]", "", "~none Bart"},
    {"inside already", "[on enter @Home]", "", "inside You: Home"},
    {"not inside", "[on leave @Bar]", "", "outside You: Bar"},
    {"another level's area", "[on enter @Foot]", "", "no area: Foot", true},
    {"another level", "[on use Bart]", "signal out", "elsewhere: Yard"},
    {"no level", "[on every 1]", "signal out", "no level", true},
    {"an arrival elsewhere", "[on visit Porch]", "", "other place: Porch"},
    {"an arrival", "[on visit Porch]", "", "none", true},
    {"a conversation", "[on start] [talk Chat]\n[on use Bart]", "", "in choice"},
    {"no control", "[on start] [set control of Player to 0]\n[on use Bart]", "", "no control Bart"},
    {"a spawn", "[on spawn Man] [require Self.health = 5]", "",
     "~requirement Man: [require Self.health = 5], where Self.health is 3|~none Sheriff"},
    {"no caller", "[name Idle] [add 1 to n]", "", "uncalled"},
    {"a caller's Self", "[on use Man] [run Pay]\n[name Pay] [require Self.money > 0]", "", "~caller"},
    {"the end", "[on start] [result `~~~Lost`]\n[on use Bart]", "", "ended"},
};
// clang-format on

static const char *const words[] = {
#define X(name, word) [OBSTACLE_##name] = (word),
    OBSTACLES(X)
#undef X
};

static void ask_case(void **state) {
    const WhyCase *rule = *state;
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    const char *script = qs_format(
        &arena,
        "[on signal key] [result `~Key`]\n[on signal out] [result `~~~Porch`]\n%s [emit `ran`]",
        rule->script);
    TestGame *game = start_build(
        build_case(rule->is_everywhere ? &(Case){.everywhere = script} : &(Case){.yard = script}));
    play_lines(game, rule->commands);
    uint64_t before = qs_play_hash(game->play);
    Reasons reasons = qs_why_not(&arena, game->play, game->play->image->count.triggers - 1);
    Buffer answer = {.allocator = &arena.allocator};
    for (const Reason *at = reasons.items; at < reasons.items + reasons.count; at++) {
        qs_append_format(&answer, "%s%s%s%s%s%s%s", at == reasons.items ? "" : "|",
                         at->is_rough ? "~" : "", words[at->obstacle], at->self_title ? " " : "",
                         or_blank(at->self_title), at->detail ? ": " : "", or_blank(at->detail));
    }
    assert_string_equal(qs_buffer_text(&answer), rule->answer);
    assert_int_equal(qs_play_hash(game->play), before);
    end_game(game);
    qs_arena_release(&arena);
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(cases)];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tests[i] = (struct CMUnitTest){cases[i].rule, ask_case, .initial_state = (void *)&cases[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
