// The red and orange blocks that need no movement.
#include "triggers/cases.h"

// clang-format off
static const Case cases[] = {
    // ---- Values ----
    {"each write is seen by the next block, and is clamped",
     "[on start] [set n to 2] [add n * 1.5 to n] [add 99 to hp] [set mood to `n is {n}`]",
     "print n; print hp; print mood", .log = "5|5|n is 5"},
    {"It is each match in a write to objects, and is restored after",
     "[on start] [each Bell] [set money of Man to It.money * 10] [add It.x to money of Man]\n"
     "  [say `{It.x}`] [end]", "print Bart.money; print Slim.money", .log = "3.5|54.5|28.5"},
    {"a block may write an object variable that nothing declares",
     "[on start] [set alarm of Bart to 2] [add 1 to alarm of Man] [set title of Slim to `Mr`]",
     "print sum(alarm of All); print count(title=`Mr`)", .log = "4|1"},
    {"but not one that looks like a misspelling",
     "[on start] [set helth of Bart to 2]", NULL, .log = "did you mean 'health'?"},
    {"x and y are read-only",
     "[on start] [set x of Bart to 2]", NULL, .log = "yard.blox:1:17 read-only"},
    {"dividing by zero gives 0 and an error, and the run goes on",
     "[on start] [set n to 7] [set n to 1 / m] [say `{n}`]", "wait 0",
     .log = "<division-by-zero>|0"},

    // ---- Story ----
    {"text has escapes and expressions, and may hold brackets and #",
     "[on start] [say `\\`[a]\\` # \\\\ {1 + 2} {mood} {button(attack)}\\n.`] # a comment",
     "wait 0", .log = "\"[a]\" # \\ 3 calm Space\n."},
    {"the speaker is the first match",
     "[on start] [say `a` as Man] [say `b` as `Old Ma`] [say `c` as Coin] [say `d` as Dead]",
     "wait 0", .log = "Bart: a|Old Ma: b|Coin: c|d"},
    {"a result gives messages, items, checkpoints and variables",
     "[on start] [result `One/Two {n}~Key~Met,n+=2~`] [say `{has(Key)} {reached(Met)} {n}`]",
     "wait 0", .log = "One|Two 0|1 1 2"},
    {"talk waits until the conversation is over, and time stops",
     "[on start] [talk Chat] [say `after`]",
     "try wait 1; choose Again; choose Again; print time; choose Bye",
     .log = "<refused>|Hm.|Hm.|0|Bye.|after"},
    {"talks queue up, and each run goes on after its own",
     "[on start] [talk Chat] [say `first`]\n"
     "[on start] [talk Ask] [say `second {m}`]", "try choose Yes; choose Bye; choose Yes",
     .log = "<refused>|Bye.|first|second 1"},
    {"a talk that leaves the level goes on when the player is back",
     "[on start] [talk Chat] [say `back`]", "choose Down; wait 1; print 0; signal up; wait 0.1",
     .log = "0|back", .cellar = "[on signal up] [result `~~~Yard`]"},

    // ---- Calls ----
    {"run goes on when the other has ended, waits and all",
     "[name T] [say `in`] [wait 1] [say `out`]\n"
     "[on start] [run T] [say `after {time}`]", "wait 2", .log = "in|out|after 1"},
    {"start goes on as soon as the other waits",
     "[name T] [say `in`] [wait 1] [say `out`]\n"
     "[on start] [start T] [say `after`]", "wait 2", .log = "in|after|out"},
    {"a call obeys requirements, ignores disabling, and passes Self on",
     "[name T] [disabled] [require Self.money = 5] [say `rich` as Self]\n"
     "[on use Man] [run T] [say `done`]", "touch Slim; touch Bart", .log = "done|Bart: rich|done"},
    {"a trigger may call itself",
     "[name Down] [on start] [require n < 3] [add 1 to n] [run Down] [say `{n}`]", "wait 0",
     .log = "3|3|3"},
    {"a level's script may call a trigger of Scripts",
     "[on start] [run Greet Them]", "wait 0", .log = "hello",
     .everywhere = "[name Greet Them] [say `hello`]"},

    // ---- Time ----
    {"waits round up to ticks, and last at least one",
     "[on start] [wait 0] [say `{time}`] [wait 0.017] [say `{time}`] [wait -1] [say `{time}`]",
     "wait 1", .log = "0.016|0.05|0.066"},
    {"in a text location a timed wait ends at once",
     "[on start] [result `~~~Porch`]", "signal a", .log = "0",
     .everywhere = "[on signal a] [wait 5] [say `{time}`]"},
    {"a wait lets a move to a text location take effect",
     "", "signal a", .log = "0|1",
     .everywhere = "[on signal a] [result `~~~Porch`] [say `{at(Porch)}`] [wait 5] "
                   "[say `{at(Porch)}`]"},
    {"wait until doesn't wait for what holds already",
     "[on start] [wait until n = 0] [say `first`] [wait until n = 1] [say `third`]\n"
     "[on start] [say `second`] [set n to 1]", "wait 0", .log = "first|second|third"},
    {"each run of wait until has its own Self",
     "[on use Man] [wait until Self.health < 3] [say `ow` as Self]\n"
     "[on signal a] [hurt Man by 1]",
     "touch Bart; touch Slim; signal a; print 0; signal a; signal a",
     .log = "Slim: ow|0|Bart: ow"},
    {"wait until works in a text location",
     "", "interact Sit", .log = "You sit.|at last",
     .everywhere = "[on start] [result `~~~Porch`] [wait until has(Key)] [say `at last`]"},
    {"random can't be waited for",
     "[on start] [wait until random(1, 2) = 1]", NULL, .log = "yard.blox:1:24"},

    // ---- Objects ----
    {"spawn sets It, and a place is a tile, an area's centre or a first match",
     "[on start] [spawn Man at 2,3] [say `{It.x},{It.y}`] [spawn Man at @Door] "
     "[say `{It.x},{It.y}`]\n"
     "  [spawn Coin at Man] [say `{It.x},{It.y}`]", "wait 0", .log = "2.5,3.5|2,5|4.5,2.5"},
    {"with no match for its place, a block does nothing",
     "[on start] [spawn Man at Dead] [teleport Bart to Dead] [move Bart to Dead and wait]\n"
     "  [teleport Bart to @Foot] [say `{count(Man)} {Bart.x}`]", "wait 0", .log = "2 4.5"},
    {"what is removed matches nothing and blocks nothing",
     "[on use Bell] [remove Self] [say `{any(Self)} {Self.x} {count(Prop)}`]",
     "touch Bell; walk 3,4; print Player.y", .log = "0 0 1|4.5"},
    {"hurt stops at 0, and passes over what has no health",
     "[on start] [hurt All,!Player by 4]",
     "print Bart.health; print Slim.health; print count(Dead); print count(health>=0)",
     .log = "1|0|2|5"},
    {"a body stays, and health brings it back",
     "[on start] [kill Slim] [say `{any(Slim,Dead)}`] [set health of Slim to 1] "
     "[say `{any(Slim,Alive)}`]", "wait 0", .log = "1|1"},
    {"dress changes what a pattern matches",
     "[on start] [dress Man in `bandit`]", "print count($band*); print count($man)", .log = "2|0"},
    {"a group block defines its group",
     "[on start] [group NPC as `The Gang`] [ungroup Allies from `The Gang`]",
     "print count(`The Gang`)", .log = "2"},
    {"emit and sound tell the host",
     "[on start] [emit won a prize] [sound `bell`] [camera Bart] [camera 1,1] [camera @Bar]",
     "wait 0", .log = "<emit won a prize>"},
    {"object blocks do nothing in a text location",
     "", "signal a; move In; print count(Alive)", .log = "0|4",
     .everywhere = "[on start] [result `~~~Porch`]\n"
                   "[on signal a] [spawn Man at 1,1] [kill All] [move All to 1,1 and wait] "
                   "[say `{count(All)}`]"},

    // ---- Structure ----
    {"if takes the first case that holds",
     "[on signal a] [add 1 to n] [if n = 1] [say `one`] [else if n < 3] [say `two`] "
     "[else if n = 2]\n"
     "  [say `never`] [else] [say `many`] [end] [say `.`]", "signal a; signal a; signal a",
     .log = "one|.|two|.|many|."},
    {"while, with a wait inside",
     "[on start] [while n < 3] [add 1 to n] [wait 1] [say `{n}`] [end] [say `end`]", "wait 4",
     .log = "1|2|3|end"},
    {"each goes over the matches at its start, skipping those removed",
     "[on start] [each NPC] [say `me` as It] [spawn Man at 1,1] [remove Slim] [end]", "wait 0",
     .log = "Bart: me|Old Ma: me"},
    {"loops over objects nest, and survive waits",
     "[on start] [each Man] [each Prop] [wait 0.1] [say `in` as It] [end] [say `out` as It] "
     "[end]", "wait 1", .log = "Bell: in|Dummy: in|Bart: out|Bell: in|Dummy: in|Slim: out"},
    {"break leaves the innermost loop, even from a switch",
     "[on start] [each Man] [while 1] [switch n] [case 0] [break] [end] [end] "
     "[say `a` as It] [end]\n"
     "  [each NPC] [break] [end] [say `{any(It)}`]", "wait 0", .log = "Bart: a|Slim: a|0"},
    {"break outside a loop leaves only its own trigger",
     "[name T] [if 1] [break] [end] [say `never`]\n"
     "[on start] [run T] [say `after`]", "wait 0", .log = "after"},
    {"goto jumps back, forward and out of loops",
     "[on start] [label again] [add 1 to n] [each Man] [each Prop] [if n < 3] [goto again] "
     "[end]\n"
     "  [goto out] [end] [end] [say `never`] [label out] [say `{n} {any(It)}`]", "wait 0",
     .log = "3 0"},
    {"goto can't enter a loop",
     "[on start] [goto in] [while n] [label in] [end]", NULL,
     .log = "yard.blox:1:12 block-structure"},
    {"goto stays within its row",
     "[on start] [goto there]\n"
     "[label there]", NULL, .log = "has no [label there]"},
    {"a switch runs the first case that fits, and no more",
     "[on signal a] [switch mood, n] [case `calm`, 0] [say `a`] [add 5 to n] "
     "[case `calm`, any] [say `b`]\n"
     "  [set mood to `wild`] [case any, 1..9] [say `c`] [add 5 to n] [default] [say `d`] "
     "[end]", "signal a; signal a; signal a; signal a", .log = "a|b|c|d"},
    {"a range includes its ends, and may be negative or fractional",
     "[on signal a] [switch n - 2] [case -2..-1] [say `low`] [case 0.5..1] [say `high`] "
     "[end] [add 1 to n]", "signal a; signal a; signal a; signal a; signal a",
     .log = "low|low|high"},
    {"a switch works out its value once",
     "[on signal a] [switch random(1, 3)] [case 1] [say `1`] [case 2] [say `2`] [case 3] "
     "[say `3`] [end]", "roll 3; roll 1; signal a; signal a", .log = "3|1"},
    {"an unclosed block is named",
     "[on start] [say `a`] [if n] [say `b`]\n"
     "[end]", NULL, .log = "yard.blox:1:22 block-structure"},
    {"blank lines and comments don't end a row",
     "[on start] # when\n"
     "# what\n"
     "  \n"
     "	[say `a`]", "wait 0", .log = "a"},
};
// clang-format on

RUN_CASES(cases)
