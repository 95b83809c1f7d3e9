// The green and blue blocks.
#include "triggers/cases.h"

// clang-format off
static const Case cases[] = {
    // ---- Properties ----
    {"all requirements must hold",
     "[on signal a] [require n > 0] [require m > 0] [say `ran`]\n"
     "[on signal n] [set n to 1]\n"
     "[on signal m] [set m to 1]", "signal a; signal n; signal a; signal m; signal a",
     .log = "ran"},
    {"a disabled trigger ignores its conditions until enabled",
     "[name T] [disabled] [on signal a] [say `ran`]\n"
     "[on signal b] [enable T]", "signal a; print 0; signal b; signal a", .log = "0|ran"},
    {"once disables, and enable arms it again",
     "[name T] [on signal a] [once] [say `ran`]\n"
     "[on signal b] [enable T]", "signal a; signal a; print 0; signal b; signal a; signal a",
     .log = "ran|0|ran"},
    {"a failed requirement doesn't use up once",
     "[on signal a] [once] [require n] [say `ran`]\n"
     "[on signal b] [set n to 1]", "signal a; signal b; signal a; signal a", .log = "ran"},
    {"a call doesn't use up once",
     "[name T] [on signal a] [once] [say `ran`]\n"
     "[on signal b] [run T]", "signal b; signal a; signal a; signal b", .log = "ran|ran|ran"},
    {"once each is once for each Self",
     "[on use Man] [once each] [say `hi` as Self]",
     "touch Bart; touch Bart; touch Slim; touch Bart", .log = "Bart: hi|Slim: hi"},
    {"green and blue blocks may stand anywhere in the row",
     "[say `ran`] [on signal a] [once]", "signal a; signal a", .log = "ran"},
    {"any one condition starts the trigger, and one event starts it once",
     "[on signal a] [on use Bart] [on use Man] [say `ran`]", "signal a; touch Bart",
     .log = "ran|ran"},
    {"words and names match whatever their case",
     "[ON Signal Go] [SAY `{N}` AS bart]", "signal gO", .log = "Bart: 0"},

    // ---- Story events ----
    {"start: Scripts, then the level's when it is first entered",
     "[on start] [say `yard`]", "signal down; signal up; signal down", .log = "game|yard|cellar",
     .everywhere = "[on start] [say `game`]\n"
                   "[on signal down] [result `~~~Cellar`]\n"
                   "[on signal up] [result `~~~Yard`]", .cellar = "[on start] [say `cellar`]"},
    {"visit fires at the start and on arriving, but not for staying",
     "[on visit Yard] [say `yard`]", "signal stay; signal out; move In", .log = "yard|porch|yard",
     .everywhere = "[on visit Porch] [say `porch`]\n"
                   "[on signal stay] [result `~~~Yard`]\n"
                   "[on signal out] [result `~~~Porch`]"},
    {"gain fires only for an item that is new",
     "[on gain Brass Key] [say `got`]\n"
     "[on signal a] [result `~Brass Key`]\n"
     "[on signal b] [result `~/Brass Key`]", "signal a; signal a; signal b; signal a",
     .log = "got|got"},
    {"nothing happens only if no trigger ran",
     "[on start] [result `~Key`]\n"
     "[on apply Key] [require n] [say `click`]\n"
     "[on signal a] [set n to 1]", "use Key; signal a; use Key", .log = "Nothing happens.|click"},
    {"an option wakes triggers, after its own messages",
     "[on start] [result `~~~Porch`]", "interact Sit", .log = "You sit.|key|n|sat",
     .everywhere = "[on gain Key] [say `key`]\n"
                   "[on change n] [say `n`]\n"
                   "[on true reached(Sat)] [say `sat`]"},
    {"a level's triggers sleep elsewhere",
     "[on signal a] [say `yard`]", "signal a; signal down; signal a", .log = "yard|cellar",
     .everywhere = "[on signal down] [result `~~~Cellar`]",
     .cellar = "[on signal a] [say `cellar`]"},

    // ---- Objects ----
    {"press fires once however long it is held, even without control",
     "[on press attack] [say `bang` as Self] [set control of Player to 0]",
     "input 30 attack; input 1; input 1 attack", .log = "You: bang|You: bang"},
    {"meet is within half a tile, and by a player unless it says otherwise",
     "[on meet Coin] [say `{Self.x} {distance(Self to Other) <= 0.5}` as Other]\n"
     "[on start] [move Slim to 2,1]", "wait 3; walk 5,1; print 0; walk 7,1",
     .log = "0|You: 6.5 1"},
    {"meet by another kind",
     "[on meet Coin by Man] [remove Self] [say `mine` as Other]\n"
     "[on start] [move Slim to 2,1]", "wait 3; print count(Coin)", .log = "Slim: mine|0"},
    {"meet fires when the first kind does the walking",
     "[on meet Slim] [say `oof` as Self]\n"
     "[on start] [move Slim to Player]", "wait 4", .log = "Slim: oof"},
    {"enter and leave, by a player unless it says otherwise",
     "[on enter @Lane] [say `in` as Self]\n"
     "[on leave @Lane] [say `out` as Self]\n"
     "[on start] [move Slim to 1,1]", "wait 3; walk 4,1", .log = "You: in|You: out"},
    {"enter by teleport and by spawn",
     "[on enter @Door by All] [say `in` as Self]\n"
     "[on leave @Door by All] [say `out` as Self]\n"
     "[on signal a] [teleport Bart to @Door] [spawn Man at 2,4] [teleport `Old Ma` to 1,1]",
     "signal a", .log = "Bart: in|Man: in|Old Ma: out"},
    {"being there when the level is entered isn't entering",
     "[on enter @Home] [say `home`]\n"
     "[on signal a] [result `~~~Cellar@Foot`]",
     "wait 1; signal a; wait 1; print 0; walk 2,1; walk @Foot", .log = "0|foot",
     .cellar = "[on enter @Foot] [say `foot`]"},
    {"an area holds its left and top edges only",
     "[on signal a] [teleport Bart to 1.5,0.5] [teleport Slim to 2.5,0.5]",
     "signal a; print any(Bart,@Lane); print any(Slim,@Lane); print any(Slim,@Next)",
     .log = "1|0|1"},
    {"hurt comes before death, and Other struck the blow",
     "[on death Slim] [say `dead {Self.health}` as Other]\n"
     "[on hurt Slim] [say `hurt {Self.health}`]", "attack Slim",
     .log = "hurt 2|hurt 1|hurt 0|You: dead 0"},
    {"any way of losing all health is one death",
     "[on death NPC] [say `dead` as Self]\n"
     "[on signal a] [kill Bart] [set health of Slim to 0] [add -9 to health of Woman] "
     "[kill NPC]", "signal a", .log = "Bart: dead|Slim: dead|Old Ma: dead"},
    {"use names the thing and the user",
     "[on use Prop] [say `{Other.x}` as Self]", "touch Bell; touch Bart", .log = "Bell: 3.5"},
    {"the use button reaches the next tile only",
     "[on use Bell] [say `ding`]", "walk 1,4; input 1 use; print 0; walk 2,4; input 1 use",
     .log = "0|ding"},
    {"spawn is for what is made in play",
     "[on spawn Man] [say `new {Self.money}`]\n"
     "[on signal a] [spawn Sheriff at 2,2] [spawn Woman at 2,2]", "signal a", .log = "new 2"},

    // ---- on true ----
    {"true at the start",
     "[on true n = 0] [say `zero`]", "wait 1", .log = "zero"},
    {"it fires on each turn to true, not while true",
     "[on true n > 0] [say `up`]\n"
     "[on signal a] [add 1 to n]\n"
     "[on signal b] [set n to 0]", "signal a; signal a; signal b; signal a", .log = "up|up"},
    {"it isn't looked at inside a trigger",
     "[on true n = 1] [say `seen`]\n"
     "[on signal a] [set n to 1] [set n to 2]", "signal a", .log = ""},
    {"it is looked at when a trigger waits",
     "[on true n = 1] [say `seen`]\n"
     "[on signal a] [set n to 1] [wait 1] [set n to 2]", "signal a", .log = "seen"},
    {"enabling turns it true",
     "[name T] [disabled] [on true n = 0] [say `seen`]\n"
     "[on signal a] [enable T]\n"
     "[on signal b] [disable T]", "print 0; signal a; signal a; signal b; signal a",
     .log = "0|seen|seen"},
    {"a requirement turns it true",
     "[on true n = 0] [require has(Key)] [say `seen`]\n"
     "[on signal a] [result `~Key`]", "print 0; signal a", .log = "0|seen"},
    {"it watches time",
     "[on true time >= 0.5] [say `{time}`]", "wait 1", .log = "0.5"},
    {"it watches positions",
     "[on true any(Player,@Bar)] [say `bar`]\n"
     "[on true distance(Player to Slim) < 6] [say `near`]\n"
     "[on true Player.y > 2] [say `south`]", "walk 9,1; walk 9,2", .log = "near|bar|south"},
    {"it watches groups, assets, spawns and removals",
     "[on true any(Man,Allies)] [say `ally`]\n"
     "[on true any($sheriff)] [say `dressed`]\n"
     "[on true count(money=2) = 2] [say `two`]\n"
     "[on true not any(Bell)] [say `gone`]\n"
     "[on signal a] [group Bart as Allies] [wait 0] [dress Bart in `sheriff`] [wait 0]\n"
     "  [spawn Man at 1,1] [wait 0] [remove Bell]", "signal a; wait 1",
     .log = "ally|dressed|two|gone"},
    {"it watches a game variable inside a filter",
     "[on true any(money=n)] [say `match`]\n"
     "[on signal a] [set n to 5]", "print 0; signal a", .log = "0|match"},
    {"it watches text, the location and progress",
     "", "signal a", .log = "wild|porch|all",
     .everywhere = "[on true mood = `wild`] [say `wild`]\n"
                   "[on true at(Porch)] [say `porch`]\n"
                   "[on true percent = 100] [say `all`]\n"
                   "[on signal a] [set mood to `wild`] [result `~~Done!~Porch`]"},
    {"a frozen level's is looked at on return",
     "[on true n = 1] [say `seen`]", "interact Sit; print 0; move In", .log = "You sit.|0|seen",
     .everywhere = "[on start] [result `~~~Porch`]"},

    // ---- Changes and timers ----
    {"change fires for each write that changes the value",
     "[on change hp] [add 1 to n]\n"
     "[on signal a] [set hp to 3] [add 9 to hp] [add 1 to hp] [set hp to 1]", "signal a; print n",
     .log = "2"},
    {"every and after, to the tick",
     "[on every 0.5] [say `every {time}`]\n"
     "[on after 0.75] [say `after {time}`]", "wait 1.6",
     .log = "every 0.5|after 0.75|every 1|every 1.5"},
    {"a period lasts at least a tick",
     "[on every 0] [add 1 to n]\n"
     "[on every 0.02] [add 1 to m]", "wait 1; print n; print m", .log = "60|30"},
    {"a level's timers go by its clock, and those of Scripts by time",
     "[on after 1] [say `yard {time}`]", "wait 0.5; signal down; wait 1; signal up; wait 1",
     .log = "game 1|cellar 1.5|yard 2",
     .everywhere = "[on after 1] [say `game {time}`]\n"
                   "[on signal down] [result `~~~Cellar`]\n"
                   "[on signal up] [result `~~~Yard`]",
     .cellar = "[on every 1] [say `cellar {time}`]"},
};
// clang-format on

RUN_CASES(cases)
