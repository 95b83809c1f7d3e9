// Taking, putting and crafting. Without `Days`, worktops always run.
#include "workshop/shop.h"

#define LOG_ON_COUNTER FETCH("Woodpile", "Counter")
#define HOLDS(worktop, item) "print any(" worktop ",holding(" item ")); "
#define RECIPE(keys) "`Recipes`: [{" keys "}]"
#define AT_TABLE "`worktopType`: `Table`, "
#define STOKED_TABLE                                                                               \
    RECIPE(AT_TABLE "`craftingTime`: 1, `inputs`: [0], `outputs`: [1], `Requires`: `n > 0`,"       \
                    " `Run`: `Burn`")
#define FASTER(speed) "{`Name`: `By " #speed "`, `Worktop`: `Counter`, `Speed`: " #speed "}"

static const ShopCase rules[] = {
    {"a player carries one item", NULL, NULL,
     "take Woodpile; try take Orepile; print carrying(Log); print carrying(Ore)", "<refused>|1|0"},
    {"empty hands put nothing, and an empty worktop gives nothing", NULL, NULL,
     "try put Table; try take Table; try take Bin; try take Till",
     "<refused>|<refused>|<refused>|<refused>"},
    {"taking takes what was put last", NULL, NULL,
     FETCH("Woodpile", "Table") FETCH("Orepile", "Table") "take Table; print carrying(Ore)", "1"},
    {"taking takes what was made last", NULL, NULL,
     FETCH("Orepile", "Furnace") "wait 2; take Furnace; print carrying(Ingot); " HOLDS(
         "Furnace", "Slag") HOLDS("Furnace", "Ore"),
     "1|1|0"},
    {"a pile takes back only its own item", NULL, NULL,
     "take Woodpile; try put Orepile; put Woodpile; print carrying(Log); " HOLDS("Woodpile", "Log"),
     "<refused>|0|0"},
    {"a bin destroys, and never fills", NULL, NULL,
     FETCH("Woodpile", "Bin") FETCH("Woodpile", "Bin") "try take Bin; print any(holding(Log))",
     "<refused>|0"},
    {"a full worktop refuses", NULL, NULL,
     LOG_ON_COUNTER "take Woodpile; try put Counter; print carrying(Log)", "<refused>|1"},
    {"a worktop refuses what it doesn't accept", NULL, NULL, "take Woodpile; try put Furnace",
     "<refused>"},
    {"spots default to the most inputs", NULL, NULL,
     FETCH("Woodpile", "Bench") FETCH("Woodpile", "Bench")
         FETCH("Woodpile", "Bench") "print 3; take Woodpile; try put Bench",
     "3|<refused>"},
    {"spots are at least one", NULL, NULL, FETCH("Woodpile", "Mine") "take Woodpile; try put Mine",
     "<refused>"},
    {"a temporary spot goes with its item", NULL, NULL,
     LOG_ON_COUNTER "work Counter; take Counter; try put Counter; put Bin; take Counter; "
                    "put Counter; print carrying(Plank)",
     "<refused>|0"},
    {"inputs match in any order", NULL, "[on craft Sword] [say `made`]",
     FETCH("Woodpile", "Bench") FETCH("Orepile", "Bench") "work Bench; " FETCH("Bench", "Bin")
         FETCH("Orepile", "Bench") FETCH("Woodpile", "Bench") "work Bench",
     "made|made"},
    {"inputs match counting repeats", NULL, "[on craft Sword] [say `made`]",
     FETCH("Orepile", "Bench") FETCH("Coalpile", "Bench") "try work Bench; " FETCH(
         "Coalpile", "Bench") "try work Bench; " FETCH("Bench", "Bin")
         FETCH("Orepile", "Bench") "work Bench",
     "<refused>|<refused>|made"},
    {"a spare item spoils the match until it is taken", NULL, "[on craft Sword] [say `made`]",
     FETCH("Woodpile", "Bench") FETCH("Orepile", "Bench")
         FETCH("Orepile", "Bench") "try work Bench; take Bench; work Bench",
     "<refused>|made"},
    {"a recipe belongs to its worktop", NULL, NULL, FETCH("Woodpile", "Table") "try work Table",
     "<refused>"},
    {"a mine needs no inputs, but must be emptied", NULL, "[on craft Gem] [say `gem`]",
     "wait 5; work Mine; work Mine for 2; take Mine; work Mine", "gem|gem"},
    {"a recipe with no inputs may run by itself",
     RECIPE(AT_TABLE "`interactionType`: `place`, `craftingTime`: 1, `outputs`: [`Gem`]"),
     "[on take Gem from Table]" START "\n[on craft Gem]" SAY_TICKS, "wait 5; take Table; wait 5",
     "60|60"},
    {"a place recipe takes its time exactly", NULL,
     "[on put Ore on Furnace]" START "\n[on craft Ingot]" SAY_TICKS,
     FETCH("Orepile", "Furnace") "walk 0,5; wait 9", "120"},
    {"an interact recipe advances only during work, and pauses", NULL, NULL,
     LOG_ON_COUNTER "wait 5; input 59 work; wait 5; " HOLDS(
         "Counter", "Log") "input 1 work; " HOLDS("Counter", "Plank"),
     "1|1"},
    {"time is rounded up to ticks", NULL, NULL,
     FETCH("Woodpile", "Bench") FETCH("Orepile", "Bench") "work Bench for 0.5; " HOLDS(
         "Bench", "Sword") "work Bench for 0.01; " HOLDS("Bench", "Sword"),
     "0|1"},
    {"progress is lost when the items change", NULL, NULL,
     LOG_ON_COUNTER
     "work Counter for 0.9; " FETCH("Counter", "Counter") "work Counter for 0.9; " HOLDS(
         "Counter", "Plank") "work Counter for 0.1; " HOLDS("Counter", "Plank"),
     "0|1"},
    {"speeds multiply, and divide the time", "`Upgrades`: [" FASTER(1.25) ", " FASTER(1.4) "]",
     NULL,
     "buy By 1.25; buy By 1.4; " LOG_ON_COUNTER
     "input 34 work; " HOLDS("Counter", "Plank") "input 1 work; " HOLDS("Counter", "Plank"),
     "0|1"},
    {"an upgrade leaves other worktops alone", "`Upgrades`: [" FASTER(2) "]",
     "[on put Ore on Furnace]" START "\n[on craft Ingot]" SAY_TICKS,
     "buy By 2; " FETCH("Orepile", "Furnace") "wait 9", "120"},
    {"outputs may start the next recipe",
     RECIPE(
         "`worktopType`: `Furnace`, `craftingTime`: 1, `inputs`: [`Ingot`, `Slag`], `outputs`: []"),
     NULL,
     FETCH("Orepile", "Furnace") "wait 2.9; " HOLDS("Furnace",
                                                    "Ingot") "wait 0.1; try take Furnace",
     "1|<refused>"},
    {"a recipe pauses while its requirement is false, and runs its trigger", STOKED_TABLE,
     "[on signal go] [set n to 1]" START "\n[on signal stop] [set n to 0]\n"
     "[name Burn] [require any(Self,Table)]" SAY_TICKS,
     FETCH("Woodpile",
           "Table") "wait 9; signal go; wait 0.75; signal stop; wait 9; signal go; wait 9",
     "15"},
    {"events name the worktop and the player", NULL,
     "[on take Log from Woodpile] [say `take {Self.x} {any(Other,Player)}`]\n"
     "[on put Log on Worktop] [say `put {Self.x} {any(Other,Player)}`]\n"
     "[on craft Plank] [say `craft {Self.x} {any(Other,Player)}`]\n"
     "[on put Log on Bin] [on take Ore from Woodpile] [say `wrong`]",
     LOG_ON_COUNTER "work Counter", "take 0.5 1|put 1.5 1|craft 1.5 1"},
    {"blocks put and take without events, on worktops and in hands", NULL,
     "[on signal a] [put Ore on Furnace] [put Log on Player] [put Ore on Player]\n"
     "[on signal b] [take Ore from Player] [say `{carrying(Log)}`] [take Log from Player]\n"
     "[on put Ore on All] [on take Log from All] [say `wrong`]\n[on craft Ingot] [say `made`]",
     "signal a; wait 2; signal b; print carrying(Log)", "made|1|0"},
    {"worktops are solid, and each type is a class", NULL, NULL,
     "print count(Worktop); print count(Worktop,solid=1); input 60 up; print floor(Player.y)",
     "11|11|1"},
    {"a carried item goes from level to level", NULL,
     "[on signal out] [result `~~~Yard`]\n[on signal in] [result `~~~Shop`]",
     "take Woodpile; signal out; " HOLDS("Player", "Log") "put Table; signal in; " HOLDS(
         "All", "Log") "take Orepile; signal out; " HOLDS("Player", "Ore") HOLDS("Table", "Log"),
     "1|0|1|1"},
    {"a level that is left stops crafting", NULL,
     "[on signal out] [result `~~~Yard`]\n[on signal in] [result `~~~Shop`]",
     FETCH("Orepile", "Furnace") "signal out; wait 9; signal in; " HOLDS(
         "Furnace", "Ore") "wait 2; " HOLDS("Furnace", "Ingot"),
     "1|1"},
    {"a removed worktop makes nothing", NULL,
     "[on put Ore on Furnace] [wait 1] [remove Self]\n[on craft Ingot] [say `wrong`]",
     FETCH("Orepile", "Furnace") "wait 5; print any(holding(Ore))", "0"},
    {"a spawned worktop works", NULL, "[on start] [remove Furnace] [spawn Furnace at 6,2]",
     FETCH("Orepile", "Furnace") "wait 2; " HOLDS("Furnace", "Ingot"), "1"},

    {"the take button takes and puts, once a press", NULL, NULL,
     "input 15 left; input 30 take; print carrying(Log); input 15 right; input 30 take; " HOLDS(
         "Counter", "Log") "input 1; input 1 take; print carrying(Log)",
     "1|1|1"},
    {"along a row, buttons act on the worktop alongside", NULL, NULL,
     "input 30 right; input 1 take; print carrying(Ore)", "1"},
    {"buttons reach no further than the next tile", NULL, NULL,
     LOG_ON_COUNTER "walk 1,5; input 1 take; input 90 work; " HOLDS("Counter", "Log"), "1"},
    {"a player without control does no work", NULL, "[on signal a] [set control of Player to 0]",
     LOG_ON_COUNTER "signal a; input 90 work; input 1 take; " HOLDS("Counter", "Log"), "1"},
    {"four players have a pair of hands each", NULL, "[on signal a] [say `{carrying(Ore)}`]",
     "take Woodpile; player 2; take Orepile; player 4; take Coalpile; player 3; print "
     "count(Player); "
     "print carrying(Ore); signal a; player 2; print carrying(Ore); print carrying(Log); try "
     "player 5",
     "4|0|1|1|0|<refused>"},
    {"one player finishes what another began", NULL,
     "[on craft Plank] [say `{any(Other,holding(Ore))}`]",
     LOG_ON_COUNTER "work Counter for 0.5; player 2; take Orepile; work Counter for 0.5", "1"},
    {"two at one worktop are no faster than one", NULL, NULL,
     LOG_ON_COUNTER
     "player 2; work Counter for 0; input 59 1:work 2:work; " HOLDS("Counter", "Log"),
     "1"},
    {"two players work at two worktops at once", NULL, NULL,
     LOG_ON_COUNTER "player 2; walk 6,1; input 60 1:work 2:work; " HOLDS("Counter", "Plank")
         HOLDS("Mine", "Gem"),
     "1|1"},
    {"of two who take one item, only one gets it", NULL, NULL,
     LOG_ON_COUNTER
     "player 2; walk 1,1; input 1 up; input 1 1:take 2:take; print count(holding(Log))",
     "1"},
};

RUN_SHOP_CASES(rules)
