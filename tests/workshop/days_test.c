// Customers, days and runs, and how they mix with triggers and the story.
#include "workshop/shop.h"

#define DAYS(keys) LOG_ORDERS "`Days`: {" keys "}"
#define ONE "`Customers`: 1, `Patience`: 10, `Order Patience`: 20"
#define ARRIVALS "[on spawn Customer] [say `{time}`]"
#define SWORD(first, second) FETCH(first, "Bench") FETCH(second, "Bench")
#define WOODEN_SWORD SWORD("Woodpile", "Orepile") "work Bench; take Bench; "
#define BLACK_SWORD                                                                                \
    SWORD("Orepile", "Orepile") FETCH("Coalpile", "Bench") "work Bench; take Bench; "
#define OUT "<ending Out of patience>"

static const ShopCase rules[] = {
    {"nothing runs in preparation", DAYS(ONE), "[on craft Ingot] [say `made`]",
     FETCH("Orepile", "Furnace") FETCH(
         "Woodpile", "Counter") "try work Counter; input 90 work; wait 99; print count(Customer); "
                                "print any(holding(Plank)); open; wait 2",
     "<refused>|0|0|made"},
    {"a customer of any class wants nothing until the order is taken", DAYS(ONE),
     "[on signal a] [customer Character wants Gem]",
     "open; signal a; print count(Customer,wants=``); work Desk; print Customer.wants; "
     "work Desk; print count(Customer,wants=`Gem`)",
     "2|Log|1"},
    {"the shop opens once", DAYS(ONE), NULL, "open; try open", "<refused>"},
    {"without Days there is nothing to open", NULL, NULL, "try open", "<refused>"},
    {"a requirement gates opening", DAYS("`Requires`: `n = 1`"), "[on signal a] [set n to 1]",
     "try open; signal a; open; print count(Customer)", "<refused>|1"},
    {"an upgrade is bought once, in preparation, with enough coins",
     DAYS(ONE) ", `Upgrades`: [{`Name`: `Axe`, `Price`: 2, `Run`: `Got`}]",
     "[name Got] [say `got`]",
     "try buy Axe; open; " SELL_LOG "open; try buy Axe; " SELL_LOG
     "buy axe; try buy Axe; print coins",
     "<refused>|<refused>|got|<refused>|2"},
    {"an upgrade may have a requirement",
     DAYS(ONE) ", `Upgrades`: [{`Name`: `Axe`, `Requires`: `day > 1`}]", NULL,
     "try buy Axe; open; " SELL_LOG "buy Axe; print day", "<refused>|2"},
    {"customer k comes k gaps after opening", DAYS("`Customers`: 3, `Gap`: 2.5"), ARRIVALS,
     "wait 1; open; wait 20", "1|3.5|6"},
    {"with no gap they all come at once", DAYS("`Customers`: 2.5, `Gap`: 0"), NULL,
     "open; print count(Customer,Character)", "3"},
    {"customers walk from the entrance to the queue", DAYS("`Customers`: 3, `Gap`: 0"), NULL,
     "open; print count(Customer,@Entrance); wait 5; print count(Customer,@Queue); "
     "print sum(x of Customer)",
     "3|3|7.5"},
    {"an order can be taken before its customer has walked in", DAYS(ONE),
     "[on spawn Customer] [set speed of Self to 0]", "open; " SELL_LOG "print coins", "2"},
    {"the first patience runs from arriving", DAYS(ONE), NULL,
     "wait 3; open; input 599; print 0; input 1", "0|" OUT},
    {"the second patience runs from ordering", DAYS(ONE), NULL,
     "open; wait 5; work Desk; input 1199; print 0; input 1", "0|" OUT},
    {"the second patience defaults to the first", DAYS("`Customers`: 1, `Patience`: 10"), NULL,
     "open; work Desk; input 599; print 0; input 1", "0|" OUT},
    {"an order may be taken in the last tick", DAYS(ONE), NULL,
     "walk 1,2; input 1 down; open; input 599; input 1 work; wait 19; print 0", "0"},
    {"work takes one order: that of who has waited longest",
     DAYS("`Customers`: 2, `Gap`: 3, `Patience`: 10, `Order Patience`: 99"), NULL,
     "open; wait 5; work Desk; wait 99; print time", OUT "|13"},
    {"work waits for the next customer", DAYS("`Customers`: 2, `Gap`: 7"), NULL,
     "open; work Desk; work Desk; print time; try work Desk", "7|<refused>"},
    {"one press takes one order", DAYS("`Customers`: 2, `Gap`: 0"), NULL,
     "walk 1,2; input 1 down; open; input 60 work; " FETCH("Woodpile",
                                                           "Till") "take Woodpile; try put Till",
     "<refused>"},
    {"what nobody has ordered is refused", DAYS(ONE), NULL,
     "open; take Woodpile; try put Till; work Desk; put Bin; take Orepile; try put Till; print "
     "coins",
     "<refused>|<refused>|0"},
    {"a sale serves the earliest order, whose customer leaves", DAYS("`Customers`: 2, `Gap`: 3"),
     "[on spawn Customer] [set health of Self to 1 + time]",
     "open; work Desk; " SELL_LOG "print count(Customer); print Customer.health; print coins",
     "1|4|2"},
    {"parts must be among the inputs",
     "`Orders`: [{`Item`: `Sword`, `Parts`: [`Coal`, `Ore`], `Price`: 1.5}], `Days`: {`Customers`: "
     "1}",
     NULL,
     "open; work Desk; " WOODEN_SWORD "try put Till; put Bin; " BLACK_SWORD "put Till; print coins",
     "<refused>|1.5"},
    {"parts count repeats, and are remembered on a table",
     "`Orders`: [{`Item`: `Sword`, `Parts`: [`Ore`, `Ore`], `Price`: 1}], `Days`: {`Customers`: 1}",
     NULL,
     "open; work Desk; " BLACK_SWORD "put Table; " WOODEN_SWORD
     "try put Till; put Bin; " FETCH("Table", "Till") "print coins",
     "<refused>|1"},
    {"a sale skips an earlier order that the parts don't fit",
     "`Orders`: [{`Item`: `Sword`, `Parts`: [`Coal`], `Price`: 9, `Requires`: `time < 1`},"
     " {`Item`: `Sword`, `Price`: 1, `Requires`: `time > 1`}], `Days`: {`Customers`: 2, `Gap`: 2}",
     NULL, "open; work Desk; work Desk; " WOODEN_SWORD "put Till; print coins", "1"},
    {"an order starts on its day, and runs its trigger when served",
     "`Orders`: [{`Item`: `Log`, `Requires`: `day = 1`},"
     " {`Item`: `Ore`, `Price`: 7, `From Day`: 2, `Run`: `Paid`}], `Days`: {`Customers`: 1}",
     "[name Paid] [say `paid {coins}`]",
     "open; " SELL_LOG "open; work Desk; print 0; " FETCH("Orepile", "Till"), "0|paid 7"},
    {"the day's events come in order, and then all is cleared", DAYS(ONE),
     "[on day start] [say `start {day} {count(Customer)}`]\n"
     "[on sale] [say `sale {coins} {any(Self,Till)} {any(Other,Player)}`]\n"
     "[on day end] [say `end {day} {count(holding(Ore))}`]",
     "open; " FETCH("Orepile", "Table") "player 2; take Orepile; player 1; " SELL_LOG
                                        "print day; print count(holding(Ore)); try take Table",
     "start 1 0|sale 2 1 1|end 1 2|2|0|<refused>"},
    {"the day goes on while a customer is still to come", DAYS("`Customers`: 2, `Gap`: 50"), NULL,
     "open; " SELL_LOG "print day; " SELL_LOG "print day", "1|2"},
    {"the last day wins", DAYS(ONE ", `Last`: 2, `Won`: `Hooray.~~~WIN Done`"), NULL,
     "open; " SELL_LOG "print 0; open; " SELL_LOG, "0|Hooray.|<ending WIN Done>"},
    {"the shop stays shut after the last day", DAYS(ONE ", `Last`: 1, `Won`: `Enough.`"), NULL,
     "open; " SELL_LOG "try open", "Enough.|<refused>"},
    {"a lost run can't be loaded or undone", DAYS(ONE), NULL,
     "save 1; open; wait 10; try load 1; try undo", OUT "|<refused>|<refused>"},
    {"Lost may name an ending", DAYS(ONE ", `Lost`: `~~~Fired`"), NULL, "open; wait 10",
     "<ending Fired>"},
    {"otherwise Lost starts the day again, with its opening coins",
     DAYS("`Customers`: 2, `Gap`: 1, `Patience`: 20, `Lost`: `Again.`"), "[on day end] [say `end`]",
     "open; " SELL_LOG SELL_LOG "open; " SELL_LOG
     "take Orepile; print coins; wait 30; print coins; "
     "print day; print count(Customer); print carrying(Ore); open; " SELL_LOG SELL_LOG "print day",
     "end|6|Again.|4|2|0|0|end|3"},
    {"a special choice stops the customers' clocks",
     DAYS(ONE) ", `Conversations`: {`Chat`: {`Description`: `?`, `Options`: {`Bye`: ``}}}",
     "[on day start] [talk Chat]", "open; try wait 99; choose Bye; wait 9; print 0; wait 1",
     "<refused>|0|" OUT},
    {"the day freezes with its level", DAYS("`Customers`: 2, `Gap`: 5, `Patience`: 10"),
     "[on signal out] [result `~~~Yard`]\n[on signal in] [result `~~~Shop`]",
     "open; signal out; wait 99; print count(Customer); signal in; print count(Customer); wait 10",
     "0|1|" OUT},
    {"a block adds a customer, whom the day waits for", DAYS(ONE),
     "[on sale] [once] [customer Character wants Log]",
     "open; " SELL_LOG "print day; print count(Customer); " SELL_LOG "print day; print coins",
     "1|1|2|4"},
    {"a day may have only such customers", DAYS("`Customers`: 0"),
     "[on day start] [customer Customer wants Ore]",
     "open; work Desk; " FETCH("Orepile", "Till") "print day", "2"},
    {"they come without Days too", LOG_ORDERS "`Variables`: {`coins`: 1}",
     "[on start] [customer Customer wants Log]\n[on sale] [customer Customer wants Log]",
     SELL_LOG "print coins; wait 60", "3|" OUT},
    {"a removed customer's order goes too", DAYS(ONE), "[on signal a] [remove Customer]",
     "open; work Desk; signal a; wait 1; print day", "2"},

    {"fuel comes from triggers",
     "`Recipes`: [{`worktopType`: `Table`, `craftingTime`: 1, `inputs`: [`Ore`], `outputs`: "
     "[`Ingot`],"
     " `Requires`: `Self.fuel > 0`, `Run`: `Burn`}], `Classes`: {`Table`: {`Variables`: {`fuel`: "
     "0}}}",
     "[on put Coal on Table] [take Coal from Self] [add 1 to fuel of Self]\n"
     "[name Burn] [add -1 to fuel of Self] [say `burnt`]",
     FETCH("Orepile", "Table") "wait 9; print 0; " FETCH("Coalpile", "Table") "wait 1; " FETCH(
         "Table", "Bin") FETCH("Orepile", "Table") "wait 9; print Table.fuel",
     "0|burnt|0"},
    {"a checkpoint unlocks an order",
     "`Orders`: [{`Item`: `Log`, `Requires`: `not reached(Rested)`},"
     " {`Item`: `Ore`, `Price`: 5, `Requires`: `reached(Rested)`}], `Days`: {`Customers`: 1}",
     "[on day end] [result `~~Rested~`]",
     "open; " SELL_LOG "open; work Desk; " FETCH("Orepile", "Till") "print coins", "5"},
    {"a forged thing becomes a story item", NULL,
     "[on take Sword from Bench] [take Sword from Other] [result `~Heirloom~~Inn`]",
     WOODEN_SWORD "print carrying(Sword); use Heirloom", "0|<ending WIN Done>"},
    {"a chapter of story comes between days",
     DAYS(ONE ", `Requires`: `day = 1 or reached(Rested)`"),
     "[on day end] [result `~~/Rested~Inn`]",
     "open; " SELL_LOG "print at(Inn); try open; move Work; try open; print day",
     "1|<refused>|<refused>|2"},
    {"and the run goes on after it", DAYS(ONE ", `Requires`: `day = 1 or reached(Rested)`"),
     "[on day end] [result `~~/Rested~Inn`]",
     "open; " SELL_LOG "interact Sleep; move Work; open; " SELL_LOG "print day; print coins",
     "3|4"},
};

RUN_SHOP_CASES(rules)
