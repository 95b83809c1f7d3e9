// Recipes' requirements, and what the bot can do to meet them.
#pragma once

#include "play/workshop/plan.h"

bool qs_may_run(const Plan *plan, const Station *station, uint32_t recipe);

// The cheapest thing that, done often enough, lets the recipe run at the station; or all NONE.
// Costs are by the plan's routes, if it must be obtainable.
Stoking qs_find_stoking(Plan *plan, const Station *station, uint32_t recipe,
                        bool must_be_obtainable);

// What a trigger takes away when it is put on the station, such as coal; or NONE.
uint32_t qs_burnt_at(const Plan *plan, const Station *station);
