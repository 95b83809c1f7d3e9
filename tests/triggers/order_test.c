// The order of events, runaways and imports.
#include "triggers/cases.h"

// clang-format off
static const Case cases[] = {
    // ---- Order ----
    {"a tick is commands, waits, timers and then movement",
     "[on enter @Lane] [say `moved`]\n"
     "[on after 0.016] [say `timer`]\n"
     "[on start] [set speed of Player to 60] [wait 0] [say `wait`]\n"
     "[on press right] [say `press`]", "input 1 right", .log = "press|wait|timer|moved"},
    {"the queue is emptied after each part of a tick",
     "[on after 0.016] [say `timer`]\n"
     "[on start] [wait 0] [set n to 1]\n"
     "[on change n] [say `change`]", "wait 0.1", .log = "change|timer"},
    {"waits that are due go oldest first",
     "[on start] [wait 0.5] [wait 0.5] [say `newer`]\n"
     "[on start] [wait 1] [say `older`]", "wait 1", .log = "older|newer|newest",
     .everywhere = "[on after 0.75] [wait 0.25] [say `newest`]"},
    {"timers that are due go in file order",
     "[on every 1] [say `b`]\n"
     "[on after 1] [say `c`]\n"
     "[on every 0.5] [require time = 1] [say `d`]", "wait 1", .log = "a|b|c|d",
     .everywhere = "[on every 1] [say `a`]"},
    {"Scripts go first, and what a trigger causes joins the back",
     "[on change n] [say `change`]\n"
     "[on signal a] [set n to 1] [say `yard 1`]\n"
     "[on signal a] [say `yard 2`]", "signal a", .log = "game|yard 1|yard 2|change",
     .everywhere = "[on signal a] [say `game`]"},
    {"on true joins the back of the queue",
     "[on true n = 1] [say `true`]\n"
     "[on signal a] [set n to 1] [set m to 1]\n"
     "[on signal a] [say `second`]\n"
     "[on change m] [say `change`]", "signal a", .log = "second|change|true"},
    {"triggers that turn true together go in file order",
     "[on true m = 1] [say `b`]\n"
     "[on true n + m = 2] [say `c`]\n"
     "[on true n = 1] [say `d`]", "signal a", .log = "a|b|c|d",
     .everywhere = "[on true n >= 1] [say `a`]\n"
                   "[on signal a] [set n to 1] [set m to 1]"},
    {"a filter or requirement is tested when the trigger's turn comes",
     "[on use Bart] [group Self as Allies] [set n to 1] [disable Late]\n"
     "[on use Allies] [require n] [say `ally`]\n"
     "[on use !Allies] [say `stranger`]\n"
     "[name Late] [on use Bart] [say `late`]", "touch Bart", .log = "ally"},
    {"all of a step's leaves come before its enters",
     "[on enter @Next by All] [say `enter` as Self]\n"
     "[on leave @Lane by All] [say `leave` as Self]\n"
     "[on start] [teleport Man to 2,1] [move Man to 3,1]", "wait 1",
     .log = "Bart: leave|Slim: leave|Bart: enter|Slim: enter"},
    {"each run is separate, and disabling stops none",
     "[name T] [on signal a] [wait 1] [say `{time}`]\n"
     "[on signal b] [disable T]", "signal a; wait 0.5; signal a; signal b; signal a; wait 2",
     .log = "1|1.5"},
    {"a change of level takes effect when the trigger ends",
     "[name Go] [result `~~~Cellar`]\n"
     "[on signal a] [run Go] [say `{at(Yard)} {any(Bart)}`]", "signal a; print at(Cellar)",
     .log = "1 1|1"},
    {"or when it waits, and the rest waits for the player's return",
     "[on signal a] [result `~~~Cellar`] [wait 1] [say `rest {time}`]",
     "signal a; wait 5; signal up; wait 2", .log = "rest 6",
     .cellar = "[on signal up] [result `~~~Yard`]"},
    {"a trigger of Scripts goes on in the new level",
     "", "signal a; wait 2", .log = "1 1",
     .everywhere = "[on signal a] [result `~~~Cellar`] [wait 1] [say `{any(Rat)} {time}`]"},
    {"events of a level that has been left are dropped",
     "[on signal a] [kill Bart] [result `~Key~~Cellar`]", "signal a", .log = "key",
     .everywhere = "[on death All] [say `death`]\n"
                   "[on gain Key] [say `key`]"},
    {"a walker who crosses as the player leaves does so on their return",
     "[on start] [teleport Slim to 7,1] [move Slim to 9,1] [set speed of Slim+Player to 36]\n"
     "[on enter @Lane] [result `~~~Porch`]\n"
     "[on enter @Bar by Slim] [say `arrived`]", "input 1 right; print 1; move In; wait 1",
     .log = "1|arrived"},
    {"an ending drops all runs and events",
     "[on start] [wait 1] [say `sleeper`]\n"
     "[on signal a] [set n to 1] [result `~~~Lost`] [say `rest`]\n"
     "[on signal a] [say `second`]\n"
     "[on change n] [say `change`]", "signal a; try wait 2", .log = "<ending Lost>|<refused>"},

    // ---- Runaways ----
    {"an endless loop is stopped, and the game goes on",
     "[on signal a] [while 1] [add 1 to n] [end] [say `never`]\n"
     "[on signal a] [say `dropped`]\n"
     "[on after 1] [say `alive`]", "signal a; wait 1", .log = "<runaway>|alive"},
    {"an empty endless loop too",
     "[on start] [label a] [goto a]", "wait 0.1", .log = "<runaway>"},
    {"a long loop within the limit is no runaway",
     "[on start] [while n < 4000000] [add 1 to n] [end]", "print n", .log = "4000000"},
    {"events that cause each other",
     "[on change n] [add 1 to m]\n"
     "[on change m] [add 1 to n]\n"
     "[on signal a] [add 1 to n]", "signal a; wait 0.1", .log = "<runaway>"},
    {"conditions that turn each other true",
     "[on true n = 0] [set n to 1]\n"
     "[on true n = 1] [set n to 0]", "wait 0.1", .log = "<runaway>"},
    {"calls may go 199 deep",
     "[name T] [on start] [require n < 199] [add 1 to n] [run T]", "print n", .log = "199"},
    {"but not without end",
     "[name T] [on start] [start T]", "wait 0.1", .log = "<runaway>"},
    {"a timed wait is no brake in a text location",
     "", "signal a; interact Sit", .log = "<runaway>|You sit.",
     .everywhere = "[on start] [result `~~~Porch`]\n"
                   "[on signal a] [while 1] [wait 1] [end]"},
    {"levels that send the player to and fro",
     "[on visit Yard] [require n] [result `~~~Cellar`]\n"
     "[on signal a] [set n to 1] [result `~~~Cellar`]", "signal a", .log = "<runaway>",
     .cellar = "[on visit Cellar] [result `~~~Yard`]"},
    {"waiting runs that had no part in it go on",
     "[on start] [wait 1] [say `sleeper`]\n"
     "[on signal a] [while 1] [end]", "signal a; wait 1", .log = "<runaway>|sleeper"},

    // ---- Imports ----
    {"an import puts its rows in its place, and a plain one counts once",
     "[on start] [say `a`]\n"
     "[import `part.blox`]\n"
     "[on start] [say `c`]\n"
     "[import `./part.blox`]", "wait 0", .log = "a|b|c", .part = "[on start] [say `b`]"},
    {"named copies are separate, and are called from outside by their names",
     "[import `part.blox` as A with who=Bart]\n"
     "[import `part.blox` as B with who=Slim]\n"
     "[on signal a] [disable A.Greet] [run B.Line]",
     "signal a; touch Bart; touch Slim; touch Slim", .log = "Slim: hello|Slim: hello",
     .part = "[name Greet] [on use ?who] [once] [run Line]\n"
             "[name Line] [say `hello` as ?who]"},
    {"the whole name must match; in text a value loses its quotes, and other ? stay",
     "[import `part.blox` with key=`Brass Key` keys=2 area=@Lane]", "walk @Lane",
     .log = "Brass Key, 2, ?keyhole? 1 3",
     .part = "[on enter ?area] [result `~?key`] "
             "[say `?key, ?keys, ?keyhole? {has(?key)} {?keys + 1}`]"},
    {"a value may be a whole filter or expression",
     "[import `part.blox` with who=NPC, !Allies amount=n + 2]", "print sum(health of NPC)",
     .log = "7", .part = "[on start] [hurt ?who by ?amount]"},
    {"each level has its own copy",
     "[import `part.blox`]", "signal a; signal a; signal a", .log = "ran|ran",
     .cellar = "[import `part.blox`]",
     .part = "[name Once] [on signal a] [once] [say `ran`] [result `~~~Cellar`]"},
    {"a value that nothing gives is an error",
     "[import `part.blox`]", NULL, .log = "part.blox:1:9 unknown-name",
     .part = "[on use ?who] [say `hello`]"},
    {"a cycle is printed",
     "[import `part.blox`]", NULL, .log = "yard.blox -> part.blox -> yard.blox",
     .part = "[import `yard.blox`]"},
    {"an import stands alone",
     "[import `part.blox`] [say `a`]", NULL, .log = "stands alone"},
};
// clang-format on

RUN_CASES(cases)
