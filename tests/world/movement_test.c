// Paths, orders, pushing, fights and travel.
#include "triggers/cases.h"

// clang-format off
static const Case cases[] = {
    // ---- Walking ----
    {"a walk takes the shortest way in four directions, at the walker's speed",
     "", "walk 1,3; print time; walk 6,5; print time; print Player.x; print Player.y",
     .log = "0.5|2.75|6.5|5.5"},
    {"there is no way into walls, solid objects, closed rooms or off the map",
     "", "try walk 5,3; try walk 3,4; try walk 10,5; try walk 40,1; try walk -1,1; print time",
     .log = "<refused>|<refused>|<refused>|<refused>|<refused>|0"},
    {"a walk to something solid stops beside it",
     "", "walk Bell; print distance(Player to Bell)", .log = "1"},
    {"characters pass through each other",
     "", "walk 4,2; print distance(Player to Bart); walk 6,2; print time", .log = "0|1.5"},
    {"buttons move the player until a wall stops them",
     "", "input 15 right; print Player.x; input 120 up; print floor(Player.y)", .log = "2.5|1"},
    {"without control, input is ignored but orders are obeyed",
     "[on start] [set control of Player to 0] [wait 1] [move Player to 3,1 and wait] "
     "[say `there`]",
     "input 30 down; print Player.y; try walk 1,2; input 120 down; print Player.x",
     .log = "1.5|<refused>|there|3.5"},
    {"a walk finds another way when its path closes",
     "[on enter @Lane] [spawn Prop at 4,1]", "walk 6,1; print Player.x; print time > 1.25",
     .log = "6.5|1"},
    {"a walk fails when every way closes",
     "[on enter @Lane] [spawn Prop at 5,1] [spawn Prop at 5,2]", "walk 6,1",
     .log = "<not-possible>"},
    {"a choice, an ending or a change of level cuts a command short",
     "[on enter @Lane] [talk Chat]\n"
     "[on enter @Next] [result `~~~Cellar`]",
     "walk @Bar; choose Bye; walk @Bar; print at(Cellar); wait 9; print time < 2",
     .log = "Bye.|1|<ending Lost>|1", .cellar = "[on after 1] [result `~~~Lost`]"},
    {"a command fails after 600 seconds",
     "[on start] [set speed of Player to 0]", "walk 2,1", .log = "<not-possible>"},
    {"level commands aren't possible in a text location",
     "[on start] [result `~~~Porch`]",
     "try walk 1,1; try walk @Bar; try touch Bart; try attack Bart; try input 1 up",
     .log = "<refused>|<refused>|<refused>|<refused>|<refused>"},
    {"touch goes to the nearest match",
     "[on use Man] [say `me` as Self]", "touch Man; walk 10,1; touch Man",
     .log = "Bart: me|Slim: me"},
    {"a second player acts alone",
     "[on use Bart] [say `{Other.x}`]", "player 2; touch Bart; print count(Player); print You.x",
     .log = "4.5|2|1.5"},

    // ---- Orders ----
    {"move and wait waits for the last to arrive",
     "[on start] [move Man to 4,1 and wait] [say `{time} {count(Man,x=4.5,y=1.5)}`]", "wait 2",
     .log = "1 2"},
    {"or to fail, to die, or to get another order",
     "[on start] [move Bart to 10,5 and wait] [say `failed`] [move Slim to 1,1 and wait] "
     "[say `died`]\n"
     "  [move Bart to 10,1 and wait] [say `stopped {time}`]\n"
     "[on after 0.5] [kill Slim]\n"
     "[on after 1] [stop Bart]", "wait 3", .log = "failed|died|stopped 1"},
    {"the dead and things take no orders",
     "[on start] [kill Bart] [move Bart+Bell to 1,1 and wait] [say `{time}`]",
     "wait 1; print Bart.x + Bell.x", .log = "0|8"},
    {"a follower keeps near",
     "[on start] [follow Player with Slim]",
     "walk 1,4; wait 3; print distance(Slim to Player) <= 1; walk 7,5; wait 1; "
     "print Slim.x > 6", .log = "1|1"},
    {"one who flees gets further away",
     "[on start] [flee Player with Bart]", "wait 3; print distance(Bart to Player) > 7",
     .log = "1"},
    {"a patrol goes to and fro until stopped",
     "[on start] [patrol Slim between @Lane and 4,1] [wait 4] [stop Slim]\n"
     "[on enter @Lane by Slim] [add 1 to n]", "wait 9; print n", .log = "3"},
    {"an order waits for a door to open",
     "[on start] [spawn Prop at 5,1] [spawn Prop at 5,2] [follow Player with Slim] [wait 2]\n"
     "  [say `{Slim.x}`] [set solid of Prop to 0]", "wait 5; print Slim.x < 3", .log = "8.5|1"},
    {"a way that one walker lacks is still found by another, and by the first once it opens",
     "[on start] [spawn Prop at 5,1] [spawn Prop at 5,2] [move Bart to 9,2 and wait]\n"
     "  [move Slim+Woman to 9,2 and wait] [say `{Slim.x} {Woman.x}`] "
     "[move Bart to Slim and wait]\n"
     "  [remove Prop] [move Bart to 9,2 and wait] [say `{Bart.x}`]", "wait 4",
     .log = "9.5 1.5|9.5"},

    // ---- Pushing ----
    {"walking into a pushable shoves it a tile, until something is behind it",
     "",
     "walk 7,2; input 10 down; print Box.y; input 120 down; print Box.y; "
     "print floor(Player.y)", .log = "4.5|5.5|4"},
    {"a walk goes round a pushable if it can",
     "", "walk 7,2; walk 7,4; print Box.y", .log = "3.5"},
    {"and shoves it to get to its tile",
     "", "walk 6,3; walk 7,3; print Box.x", .log = "8.5"},
    {"or when nothing else leads there",
     "[on start] [spawn Prop at 5,2] [teleport Box to 5,1]",
     "try touch Slim; walk 7,1; print Box.x", .log = "<refused>|8.5"},
    {"one pushable doesn't shove another",
     "[on start] [spawn Crate at 7,4]", "walk 7,2; input 60 down; print Box.y", .log = "3.5"},
    {"a shoved object enters areas",
     "[on start] [teleport Box to 2,1]\n"
     "[on enter @Next by Crate] [say `on the plate`]", "input 10 right", .log = "on the plate"},
    {"any character shoves",
     "[on start] [teleport Bart to 6,3] [move Bart to 7,3]", "wait 1; print Box.x", .log = "8.5"},

    // ---- Fights ----
    {"the first blow comes at once, and then one for each cooldown",
     "[on start] [teleport Slim to 2,1] [set health of Player to 9] "
     "[attack Player with Slim]\n"
     "[on hurt Player] [say `{time}`]", "wait 2.5", .log = "0.016|1.016|2.016"},
    {"a blow hits only its target, for the attacker's damage",
     "[on start] [teleport Slim to Bart] [set damage of Player to 2.5]",
     "attack Bart; print Slim.health; print any(Bart,Dead); print floor(time)", .log = "3|1|1"},
    {"anything with health can be attacked, and nothing else",
     "[on death Dummy] [say `broken`]", "attack Dummy; try attack Bell; print count(Dead)",
     .log = "broken|<refused>|0"},
    {"a blow carries as far as its range",
     "[on start] [set range of Player to 7] [remove Bart+Woman]", "attack Slim; print Player.x", .log = "1.5"},
    {"walls and solid objects block blows",
     "[on start] [teleport Player to 4,4] [teleport Slim to 6,4] [teleport Bart to 2,4]\n"
     "  [set range of Man to 5] [set speed of Man to 0] [attack Player with Man]",
     "wait 2; print Player.health", .log = "3"},
    {"an attacker goes on to the next target, and the dead strike no more",
     "[on start] [attack Slim+Woman with Bart] [attack Bart with Slim]",
     "wait 12; print count(Dead); print Bart.health", .log = "2|2"},
    {"the attack button hits what is in range",
     "", "input 1 attack; walk 3,2; input 61 attack; print sum(health of NPC)", .log = "9"},
    {"a dead player loses, after the death triggers",
     "[on death Player] [say `last words`]\n"
     "[on start] [attack Player with Bart]", "wait 9", .log = "last words|<ending You died>"},
    {"unless they revive the player",
     "[on death Player] [set health of Player to 1]\n"
     "[on signal a] [kill Player]", "signal a; wait 1; print any(Player,Alive)", .log = "1"},
    {"or end the game themselves",
     "[on death Player] [result `~~~Lost`]\n"
     "[on signal a] [kill Player]", "signal a", .log = "<ending Lost>"},
    {"leaving the level doesn't save a dead player",
     "[on death Player] [result `~~~Porch`]\n"
     "[on signal a] [kill Player]", "signal a", .log = "<ending You died>"},

    // ---- Travel ----
    {"the player arrives at an area's centre, or else on the first free tile",
     "", "signal a; print Player.x; signal b; print Player.x; print Player.y", .log = "1.5|2|5",
     .everywhere = "[on signal a] [result `~~~Cellar`]\n"
                   "[on signal b] [result `~~~Yard@Door`]"},
    {"a returning player stands where they left",
     "", "walk 6,2; signal a; move Down; print Player.x; signal a; move In; print Player.x",
     .log = "4.5|6.5", .everywhere = "[on signal a] [result `~~~Porch`]"},
    {"Previous leads back to a level",
     "", "signal a; signal b; print at(Yard)", .log = "1",
     .everywhere = "[on signal a] [result `~~~Cellar`]\n"
                   "[on signal b] [result `~~~Previous`]"},
    {"a level is frozen while the player is away",
     "[on start] [move Slim to 1,1]",
     "wait 0.5; signal a; wait 5; signal b; print Slim.x; wait 0.5; print Slim.x",
     .log = "6.5|4.5",
     .everywhere = "[on signal a] [result `~~~Cellar`]\n"
                   "[on signal b] [result `~~~Yard`]"},
    {"the player's variables, groups and picture go with them",
     "[on start] [set money of Player to 7] [group Player as Allies] "
     "[teleport Player to Cellar@Foot]",
     "signal a; print Player.money; print any(Player,Allies); print any(Player,$knight)",
     .log = "7 1|8|0|1",
     .cellar = "[on signal a] [say `{Player.money} {any(Player,Allies)}`] "
               "[add 1 to money of Player]\n"
               "  [ungroup Player from Allies] [dress Player in `knight`] [result `~~~Yard`]"},
    {"a teleport to another level keeps variables, groups and a follow order",
     "[on start] [follow Player with Bart] [group Bart as Allies] "
     "[teleport Bart to Cellar@Foot]\n"
     "  [say `{any(Bart)}`] [result `~~~Cellar`]",
     "print Bart.money; print any(Bart,Allies); wait 2; print distance(Bart to Player) <= 1",
     .log = "0|5|1|1"},
    {"and can be undone by another",
     "[on signal a] [teleport Bart+Player to Cellar@Foot]",
     "signal a; signal a; signal a; signal a; print count(Bart); print count(@Door)",
     .log = "1|3", .cellar = "[on signal a] [teleport Bart+Player to Yard@Door]"},

    // ---- Objects and filters ----
    {"an object's own values win over its classes', and a class's over its ancestors'",
     "",
     "print Bart.money; print Bart.health; print Slim.money; print Bart.speed; "
     "print any(Bart,$man)", .log = "5|5|2|4|1"},
    {"every object has x, y, solid, visible and pushable",
     "",
     "print count(x>0,y>0,solid>=0,visible=1,pushable>=0) = count(All); "
     "print count(control=1)", .log = "1|1"},
    {"an object without the variable never matches",
     "",
     "print count(money=5); print count(money!=5); print count(!money=5); "
     "print count(rank=`boss`)", .log = "1|1|7|1"},
    {"! binds tightest, and then +",
     "",
     "print count(!Man+Bart,NPC); print count(!(Man+Woman),Character); "
     "print count( Man + Woman , ! Allies )", .log = "2|1|2"},
    {"a pattern matches the whole name, whatever its case",
     "", "print count($MAN); print count($*man); print count($ma); print count(($*o*)+$b*l)",
     .log = "2|3|0|3"},
    {"within, nearest, first and random",
     "",
     "print count(within(3.2 of Player)); print sum(money of Man,nearest(Dummy)); "
     "print count(NPC,first(2),Slim); print count(NPC,random(2)); print count(Man,random(9))",
     .log = "2|2|1|2|2"},
    {"a misspelt name gets a suggestion",
     "[on use Sherif] [say `a`]", NULL, .log = "did you mean 'Sheriff'?"},
    {"and so does an area",
     "[on enter @Dor] [say `a`]", NULL, .log = "did you mean 'Door'?"},
};
// clang-format on

RUN_CASES(cases)
