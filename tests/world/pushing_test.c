// The command `push`. The Box starts at 7,3.
#include "triggers/cases.h"

#define WHERE "; print Box.x; print Box.y"

// clang-format off
static const Case cases[] = {
    {"a crate is pushed round corners", "", "push Box to 2,4" WHERE, .log = "2.5|4.5"},
    {"to an area or an object",
     "", "push Crate to Coin" WHERE "; push Crate to @Lane" WHERE, .log = "6.5|1.5|2.5|1.5"},
    {"one push from behind is only steering, and ends as the crate moves",
     "[on start] [teleport Player to 7.1,2]",
     "push Box to 7,4; print round(time * 60); print Player.x; wait 1; print Player.y" WHERE,
     .log = "4|7.6|2.766|7.5|4.5"},
    {"the button is let go",
     "[on start] [teleport Player to 7,2]\n[on press down] [add 1 to n]",
     "input 1 down; push Box to 7,4; input 1 down; print n", .log = "3"},
    {"a crate that is there already is left alone", "", "push Box to 7,3; print time", .log = "0"},
    {"with no way, nothing happens",
     "", "try push Box to 10,5; try push Box to 0,0; try push Box to -3,90; print time",
     .log = "<refused>|<refused>|<refused>|0"},
    {"it can't be pulled off a wall",
     "", "push Box to 7,5; try push Box to 7,4" WHERE, .log = "<refused>|7.5|5.5"},
    {"the player can't get behind it through the crate itself",
     "[on start] [teleport Player to Cellar@Foot]", "try push Crate to 3,1; push Crate to 1,1; print Crate.x",
     .log = "<refused>|1.5", .cellar = "[on start] [spawn Crate at 2,1]"},
    {"other crates stay put",
     "[on start] [spawn Crate at 7,2] [spawn Crate at 7,4]",
     "push Box to 8,2; print count(Crate,x=7.5)" WHERE, .log = "2|8.5|2.5"},
    {"the nearest match that is pushable is taken",
     "[on start] [spawn Crate at 2,2]", "push All to 3,2; print count(Crate,x=3.5)" WHERE,
     .log = "1|7.5|3.5"},
    {"only what is pushable", "", "push Bell to 3,3", .log = "<not-possible>"},
    {"a place is needed, even under try", "", "try push Box", .log = "<bad-command>"},
    {"a crate that is taken away on the way doesn't get there",
     "[on true Box.y > 4] [reset Box]", "push Box to 7,5", .log = "<not-possible>"},
    {"one that is taken away on arriving did",
     "[on true Box.y > 5] [remove Box]", "push Box to 7,5; print any(Box)", .log = "0"},
    {"a way that closes fails",
     "[on true Box.y > 4] [spawn Prop at 7,5]", "push Box to 7,5", .log = "<not-possible>"},
    {"so does a teleport of the player",
     "[on true Box.y > 4] [wait 0.1] [teleport Player to @Home]", "push Box to 7,5",
     .log = "<not-possible>"},
    {"an ending ends it successfully",
     "[on true Box.y > 4] [result `~~~Lost`]", "push Box to 7,5", .log = "<ending Lost>"},
    {"it is one command to undo, and to hear",
     "[on true Box.y > 4] [say `scrape`]", "push Box to 7,5; expect message scrape; undo" WHERE,
     .log = "scrape|7.5|3.5"},
};
// clang-format on

RUN_CASES(cases)
