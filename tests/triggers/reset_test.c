// The block `reset`.
#include "triggers/cases.h"

// clang-format off
static const Case cases[] = {
    {"an object goes back to its place, and the blocked tiles follow",
     "[on signal a] [reset Crate]",
     "push Box to 7,5; signal a; print Box.y; walk 7,5; print Box.y; walk 7,2; input 5 down; "
     "print Box.y", .log = "3.5|3.5|4.5"},
    {"as a teleport, so crossings fire",
     "[on start] [teleport Slim to @Lane] [reset Slim]\n"
     "[on leave @Lane by Slim] [say `left`]\n[on enter @Bar by Slim] [say `back`]",
     "wait 0", .log = "left|back"},
    {"variables go back, and new ones go",
     "[on start] [set money of All to 9] [set rank of Bart to `none`] [reset All]",
     "print Bart.money; print Slim.money; print Bart.rank; print count(money>=0)",
     .log = "5|2|boss|2"},
    {"what was solid blocks again",
     "[on start] [set solid of Bell to 0] [reset Bell]", "walk 3,4", .log = "<not-possible>"},
    {"groups and pictures go back",
     "[on start] [ungroup Woman from Allies] [group Man as Allies] [dress NPC in `knight`] "
     "[reset NPC]",
     "print count(Allies); print any(Woman,Allies); print count($knight); print count($man)",
     .log = "1|1|0|2"},
    {"an order ends, and whoever waits for it goes on",
     "[on start] [move Slim to 1,1 and wait] [say `over`]\n[on after 0.5] [reset Slim]",
     "wait 3; print Slim.x", .log = "over|8.5"},
    {"the dead live again, unannounced",
     "[on signal a] [kill Slim]\n[on signal b] [reset Dead]\n"
     "[on death Slim] [say `died`]\n[on spawn All] [say `spawned`]",
     "signal a; signal b; print any(Slim,Alive); print Slim.health", .log = "died|1|3"},
    {"a player can be reset from death",
     "[on death Player] [reset Player]\n[on signal a] [kill Player]",
     "walk 4,1; signal a; wait 1; print Player.x; print Player.health", .log = "1.5|3"},
    {"the removed don't come back",
     "[on start] [remove Coin] [reset Coin]", "print count(Coin)", .log = "0"},
    {"one that was spawned stays where it is",
     "[on start] [spawn Woman at 2,2] [teleport It to 6,2] [hurt It by 1] [reset It]",
     "print count(Woman,x=6.5,health=3)", .log = "1"},
    {"as does one from another level",
     "[on start] [set money of Bart to 0] [teleport Bart+Player to Cellar@Foot]",
     "print Bart.x; print Bart.money", .log = "4.5|5", .cellar = "[on start] [reset Bart]"},
    {"watchers wake",
     "[on start] [set money of Bart to 0] [teleport Box to 2,2] [group Slim as Allies]\n"
     "[on signal a] [wait until Bart.money = 5] [say `money`]\n"
     "[on signal a] [wait until Box.x > 7] [say `place`]\n"
     "[on signal a] [wait until not any(Slim,Allies)] [say `group`]\n"
     "[on signal b] [reset Bart] [wait 1] [reset Box] [wait 1] [reset Slim]",
     "signal a; signal b; wait 3", .log = "money|place|group"},
    {"an attacker doesn't forget a target that is reset",
     "[on start] [set damage of Slim to 9] [attack Woman+Bart with Slim] [reset Woman]",
     "wait 9; print count(Dead)", .log = "2"},
};
// clang-format on

RUN_CASES(cases)
