// Play scripts act on what the buttons would, and fail if the act doesn't happen.
#include "triggers/cases.h"

#define ON_BELL "[on use Bell] [say `ding`]\n"
#define SENT_HOME                                                                                  \
    "[on start] [teleport Player to 1,1] [teleport Bell to 9,1]\n"                                 \
    "[on enter @Next] [teleport Player to @Home]"

// clang-format off
static const Case cases[] = {
    // ---- touch ----
    {"touch presses use, and takes one tick more than the walk",
     ON_BELL "[on press use] [say `pressed`]", "walk 3,3; touch Bell; print round(time * 60)",
     .log = "pressed|ding|62"},
    {"and lets go of it",
     ON_BELL, "touch Bell; input 1 use; touch Bell", .log = "ding|ding|ding"},
    {"what has no use is only walked up to",
     "[on press use] [say `pressed`]\n[on use Coin] [say `coin`]\n[on start] [teleport Coin to Bell]",
     "touch Bell; print distance(Bell to Player)", .log = "1"},
    {"something underfoot makes the player find another stance",
     ON_BELL "[on use Coin] [say `coin`]\n[on start] [teleport Coin to 3,3] [teleport Player to 3,3]",
     "input 1 use; touch Bell; input 1 use", .log = "coin|ding|ding"},
    {"the newer of two on one spot can't be used",
     ON_BELL "[on use Coin] [say `coin`]\n[on start] [teleport Coin to Bell]",
     "touch Bell; touch Coin", .log = "ding|<not-possible>"},
    {"a walk that a teleport breaks off is taken up again",
     ON_BELL SENT_HOME " [once] [say `back`]", "touch Bell; expect message back", .log = "back|ding"},
    {"but not for ever",
     ON_BELL SENT_HOME " [add 1 to n]", "try touch Bell; print n", .log = "<refused>|3"},
    {"a cutscene is sat through",
     ON_BELL "[on after 0.1] [set control of Player to 0] [wait 5] [set control of Player to 1]",
     "touch Bell; print floor(time)", .log = "ding|6"},
    {"someone who walks on is followed",
     "[on use Slim] [say `howdy`]\n[on start] [set speed of Slim to 3] [patrol Slim between 6,5 and 10,1]",
     "touch Slim; touch Slim; touch Slim", .log = "howdy|howdy|howdy"},
    {"a choice still ends the command",
     ON_BELL "[on after 0.1] [talk Ask]", "touch Bell; choose Yes; print m", .log = "1"},
    {"and so does a change of level",
     ON_BELL "[on after 0.1] [result `~~~Cellar`]", "touch Bell; print at(Cellar)", .log = "1"},

    // ---- attack ----
    {"an attack doesn't end with a teleport",
     SENT_HOME, "attack Slim", .log = "<not-possible>"},
    {"it goes on after being thrown back, however often",
     "[on start] [set health of Slim to 6]\n[on hurt Slim] [teleport Player to @Home]",
     "attack Slim; print Slim.health", .log = "0"},
    {"it closes in rather than shoot past someone nearer",
     "[on start] [set range of Player to 7]", "attack Slim; print Slim.health; print Bart.health",
     .log = "0|5"},
    {"one who is hidden behind another can't be struck",
     "[on start] [teleport Slim to Bart]", "try attack Slim; print Slim.health; print Bart.health",
     .log = "<refused>|3|5"},
    {"in a crowd, each attack fells one",
     "[on start] [set damage of NPC to 0] [attack Player with NPC]",
     "wait 4; attack NPC; print count(Dead); attack NPC; attack NPC; print count(Dead)",
     .log = "1|3"},
    {"a target that vanishes unhurt isn't beaten",
     "[on enter @Next] [remove Slim]", "attack Slim", .log = "<not-possible>"},
    {"one that flees a blow is",
     "[on hurt Slim] [remove Self]", "attack Slim; print any(Slim)", .log = "0"},
    {"and so is one whom something else kills",
     "[on enter @Next] [kill Slim]\n[on death Slim] [remove Self]", "attack Slim; print any(Slim)",
     .log = "0"},
    {"players can't be attacked",
     "", "player 2; attack You", .log = "<not-possible>"},

    // ---- walk ----
    {"a walk ends on exactly its point",
     "", "walk 3.2,2.499; print Player.x; print Player.y; walk 2.501,2; print Player.x",
     .log = "3.7|2.999|3.001"},
    {"facing the way of its last step, also within a tile",
     "[on start] [teleport Coin to 2,3] [teleport Box to 4,3]\n" ON_BELL
     "[on use Coin] [say `left`]\n[on use Box] [say `right`]",
     "walk 3,2; walk 3,3; input 1 use; walk 3.001,3; input 1 use; walk 3,3; input 1 use",
     .log = "ding|right|left"},
};
// clang-format on

RUN_CASES(cases)
