// What the runtime says is in a trigger's way.
#include "triggers/cases.h"

#include "runtime/why/why.h"

typedef enum Setting { IN_YARD, IN_SCRIPTS, IN_SHOP } Setting;

static const char shop[] =
    "{`Starting Position`: `Shop`, `Scripts`: [`main.blox`], `Item Dictionary`: {`Key`: ``},"
    " `Location Dictionary`: {`Porch`: {}}, `Craft Items`: [`Log`, `Plank`],"
    " `Worktops`: [{`Name`: `Pile`, `Gives`: `Log`}, {`Name`: `Saw`},"
    "   {`Name`: `Desk`, `Role`: `order`}, {`Name`: `Till`, `Role`: `sell`}],"
    " `Recipes`: [{`worktopType`: `Saw`, `interactionType`: `place`, `craftingTime`: 1,"
    "   `inputs`: [`Log`], `outputs`: [`Plank`]}],"
    " `Orders`: [{`Item`: `Plank`}], `Days`: {`Customers`: 1, `Requires`: `has(Key)`},"
    " `Levels`: {`Shop`: {`Map`: [`....`, `....`], `Objects`: [{`Class`: `Player`, `At`: [0, 1]},"
    "   {`Class`: `Pile`, `At`: [0, 0]}, {`Class`: `Saw`, `At`: [1, 0]},"
    "   {`Class`: `Desk`, `At`: [2, 0]}, {`Class`: `Till`, `At`: [3, 0]}]}}}";

typedef struct WhyCase {
    const char *rule;
    const char *script; // its last row is asked about
    const char *commands;
    const char *answer; // "obstacle Self: detail" for each reason, with ~ first if it is rough
    Setting setting;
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
    {"a game's start", "[on start]", "", "passed", IN_SCRIPTS},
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
    {"another level's area", "[on enter @Foot]", "", "no area: Foot", IN_SCRIPTS},
    {"another level", "[on use Bart]", "signal out", "elsewhere: Yard"},
    {"no level", "[on every 1]", "signal out", "no level", IN_SCRIPTS},
    {"an arrival elsewhere", "[on visit Porch]", "", "other place: Porch"},
    {"an arrival", "[on visit Porch]", "", "none", IN_SCRIPTS},
    {"a conversation", "[on start] [talk Chat]\n[on use Bart]", "", "in choice"},
    {"no control", "[on start] [set control of Player to 0]\n[on use Bart]", "", "no control Bart"},
    {"a spawn", "[on spawn Man] [require Self.health = 5]", "",
     "~requirement Man: [require Self.health = 5], where Self.health is 3|~none Sheriff"},
    {"no caller", "[name Idle] [add 1 to n]", "", "uncalled"},
    {"a caller's Self", "[on use Man] [run Pay]\n[name Pay] [require Self.money > 0]", "", "~caller"},
    {"once, but never enabled", "[on signal go] [once] [disabled]", "", "disabled"},
    {"a shop that can't open", "[on day start]", "", "cannot open: it requires has(Key)", IN_SHOP},
    {"a shop that can", "[on day start]", "signal key", "none", IN_SHOP},
    {"a closed shop", "[on sale] [on day end]", "", "closed|closed", IN_SHOP},
    {"a sale", "[on sale] [require coins > 0]", "signal key; open",
     "~requirement Till: [require coins > 0], where coins is 0", IN_SHOP},
    {"a craft", "[on craft Plank]", "signal key; open", "none Saw", IN_SHOP},
    {"what no recipe makes", "[on craft Log]", "signal key; open", "no match", IN_SHOP},
    {"walled in", "[on start] [teleport Bart to 10,5]\n[on use Bart]", "", "none Bart (out of reach)"},
    {"round a closed corner", "[on start] [teleport Bart to 0,0]\n[on use Bart]", "", "none Bart (out of reach)"},
    {"in a wall, but within reach", "[on start] [teleport Bart to 5,4]\n[on use Bart]", "", "none Bart"},
    {"an area to walk to", "[on enter @Bar]", "", "none You"},
    {"an area that is walled off", "[on start] [teleport Player to 10,5]\n[on enter @Bar]", "", "none You (no way)"},
    {"an area that is blocked", "[on start] [teleport Bell to 3,1]\n[on enter @Next]", "", "none You (no way)"},
    {"an area to walk out of", "[on leave @Home]", "", "none You"},
    {"shut in an area", "[on start] [teleport Bell to 2,1] [teleport Dummy to 1,2]\n[on leave @Home]", "",
     "none You (no way)"},
    {"something to meet", "[on meet Coin]", "", "none Coin"},
    {"too solid to meet", "[on meet Bell]", "", "none Bell (solid)"},
    {"too far to meet", "[on start] [teleport Coin to 10,5]\n[on meet Coin]", "", "none Coin (no way)"},
    {"a false if", "[on use Bart] [if n > 5] [say `a`] [end]", "", "none Bart (nothing)"},
    {"an else that only counts", "[on use Bart] [if n > 5] [say `a`] [else] [add 1 to m] [end]", "", "none Bart"},
    {"an if with dice", "[on use Bart] [if random(1, 999) = 1] [say `a`] [end]", "", "none Bart"},
    {"an if on a next value", "[on change n] [if n > 5] [say `a`] [end]", "", "~none (nothing)"},
    {"a wait to come", "[on use Bart] [wait until n > 5]", "", "none Bart ([wait until n > 5])"},
    {"a run that waits", "[on start] [wait until n > 5]", "", "passed|waiting: [wait until n > 5]"},
    {"a run that sleeps", "[on start] [wait 9]", "", "passed|waiting"},
    {"the end", "[on start] [result `~~~Lost`]\n[on use Bart]", "", "ended"},
};
// clang-format on

static const char *const words[] = {
#define X(name, word) [OBSTACLE_##name] = (word),
    OBSTACLES(X)
#undef X
};

static const char *const access_words[] = {
    [ACCESS_OUT_OF_REACH] = "out of reach", [ACCESS_NO_WAY] = "no way", [ACCESS_SOLID] = "solid"};

static TestGame *start_in(Setting setting, const char *script) {
    if (setting == IN_SHOP) {
        return start_game(shop, script);
    }
    return start_build(
        build_case(setting == IN_YARD ? &(Case){.yard = script} : &(Case){.everywhere = script}));
}

static void ask_case(void **state) {
    const WhyCase *rule = *state;
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    const char *script = qs_format(
        &arena, "[on signal key] [result `~Key`]\n[on signal out] [result `~~~Porch`]\n%s %s",
        rule->script, strstr(rule->script, "[end]") ? "" : "[emit `ran`]");
    TestGame *game = start_in(rule->setting, script);
    play_lines(game, rule->commands);
    uint64_t before = qs_play_hash(game->play);
    Reasons reasons = qs_why_not(&arena, game->play, game->play->image->count.triggers - 1);
    Buffer answer = {.allocator = &arena.allocator};
    for (const Reason *at = reasons.items; at < reasons.items + reasons.count; at++) {
        qs_append_format(&answer, "%s%s%s%s%s%s%s", at == reasons.items ? "" : "|",
                         at->is_rough ? "~" : "", words[at->obstacle], at->self_title ? " " : "",
                         or_blank(at->self_title), at->detail ? ": " : "", or_blank(at->detail));
        const char *hitch = at->does_nothing ? "nothing" : at->awaited;
        if (hitch || at->access != ACCESS_OPEN) {
            qs_append_format(&answer, " (%s)", hitch ? hitch : access_words[at->access]);
        }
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
