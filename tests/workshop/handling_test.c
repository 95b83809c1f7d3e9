// Worktops under `reset`, and how play scripts aim at them.
#include "workshop/shop.h"

// clang-format off
static const ShopCase cases[] = {
    {"a reset empties worktops and hands", NULL, "[on signal a] [reset Counter+Player]",
     FETCH("Woodpile", "Counter") "take Orepile; signal a; print carrying(Ore); try take Counter",
     "0|<refused>"},
    {"and loses the progress of a recipe without inputs", NULL,
     "[on signal a] [reset Mine]" START "\n[on craft Gem]" SAY_TICKS,
     "work Mine for 0.4; signal a; work Mine", "31"},
    {"letting go of the work button stops the work, whatever came before", NULL,
     "[on start] [teleport Mine to Counter] [remove Counter]\n[on craft Gem] [say `made`]",
     "input 1 up; input 1 work; input 1 work; wait 2; print 1", "1"},
    {"a worktop that another hides can't be handled", NULL,
     "[on start] [teleport Table to Bench]", "take Woodpile; try put Table; print carrying(Log)",
     "<refused>|1"},
    {"a teleport doesn't pass for taking", NULL,
     "[on true Player.x > 3] [teleport Player to 1,1]", "take Coalpile", "<not-possible>"},
    {"work isn't done from afar", NULL, "[on signal a] [wait 0.2] [teleport Player to 1,5]",
     "walk Mine; signal a; try work Mine; signal a; wait 1; try take Mine", "<refused>|<refused>"},
    {"but its time passes all the same", NULL,
     "[on signal a]" START "[wait 0.2] [teleport Player to 1,5]",
     "walk Mine; signal a; work Mine for 2; print floor(time - since); try take Mine",
     "2|<refused>"},
};
// clang-format on

RUN_SHOP_CASES(cases)
