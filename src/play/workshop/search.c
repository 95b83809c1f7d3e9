#include "play/workshop/search.h"

#include "base/table.h"

// What is left to do counts for more than what is done, which finds a way sooner if not the best.
enum { HASTE = 3, WORST_SCORE = 2047, MOST_CELLS = 256, MOST_CRAFTS = 200 };

// A layout is a row of cells. The first is the hands. Then each station that keeps things has its
// count, whether it has been fuelled, and its things.
typedef uint32_t Cell;
enum { HANDS, COUNT = 0, FUELLED, THINGS };
static const Cell WANTED = NONE - 1; // the item, with the right parts

typedef struct Layout {
    const Cell *cells;
    uint32_t parent;
    uint32_t depth;
    Deed deed;
} Layout;

typedef struct Hunt {
    const Plan *plan;
    const Image *image;
    Arena arena;
    uint32_t item;
    Range parts;
    uint32_t last_recipe;
    uint32_t *starts; // by station: its first cell, or 0
    uint32_t *fuels;  // by station
    uint32_t cell_count;
    uint32_t *spare; // by item, while estimating
    int crafts_left;
    LIST(Layout) layouts;
    Table seen;
    IndexList *by_score;
    uint32_t best_score;
} Hunt;

static uint32_t item_in(const Hunt *hunt, Cell cell) {
    return cell == WANTED ? hunt->item : cell;
}

static Cell cell_for(const Hunt *hunt, Thing thing) {
    return thing.item == hunt->item && qs_has_parts(hunt->image, thing, hunt->parts) ? WANTED
                                                                                     : thing.item;
}

static const Worktop *worktop_at(const Hunt *hunt, uint32_t station) {
    return &hunt->image->worktops[hunt->plan->stations.items[station].type];
}

// The most of the recipe's inputs that lie ready at the bottom of one of its worktops.
static uint32_t most_loaded(const Hunt *hunt, const Cell *cells, const Recipe *recipe) {
    uint32_t most = 0;
    for (uint32_t i = 0; i < hunt->plan->stations.count; i++) {
        const Cell *top = cells + hunt->starts[i];
        uint32_t count = 0;
        for (; hunt->plan->stations.items[i].type == recipe->worktop && hunt->starts[i] &&
               count < top[COUNT];
             count++) {
            uint32_t same = 0;
            for (uint32_t at = 0; at <= count; at++) {
                same += top[THINGS + at] == top[THINGS + count];
            }
            if (same > qs_count_in(hunt->image, recipe->inputs, top[THINGS + count])) {
                break;
            }
        }
        most = MAX(most, count);
    }
    return most;
}

// Roughly how many deeds the recipe takes, with those for its inputs.
static uint32_t estimate_craft(Hunt *hunt, const Cell *cells, uint32_t index) {
    if (index == NONE || hunt->crafts_left-- <= 0) {
        return 0;
    }
    const Recipe *recipe = &hunt->image->recipes[index];
    uint32_t deeds = 2 + 2 * recipe->inputs.count - most_loaded(hunt, cells, recipe);
    for (uint32_t i = 0; i < recipe->inputs.count; i++) {
        uint32_t item = craft_list(hunt->image, recipe->inputs)[i];
        if (hunt->spare[item] == 0) {
            deeds += estimate_craft(hunt, cells, hunt->plan->routes.recipes[item]);
        }
        hunt->spare[item] -= hunt->spare[item] > 0;
    }
    for (uint32_t i = 0; i < recipe->outputs.count; i++) {
        hunt->spare[craft_list(hunt->image, recipe->outputs)[i]]++;
    }
    return deeds;
}

static uint32_t estimate(Hunt *hunt, const Cell *cells) {
    bool is_made = cells[HANDS] == WANTED;
    memset(hunt->spare, 0, hunt->image->count.craft_items * sizeof *hunt->spare);
    if (cells[HANDS] < WANTED) {
        hunt->spare[cells[HANDS]]++;
    }
    for (uint32_t i = 0; i < hunt->plan->stations.count; i++) {
        const Cell *top = cells + hunt->starts[i];
        for (uint32_t at = 0; hunt->starts[i] && at < top[COUNT]; at++) {
            is_made |= top[THINGS + at] == WANTED;
            hunt->spare[item_in(hunt, top[THINGS + at])]++;
        }
    }
    hunt->crafts_left = MOST_CRAFTS;
    return is_made ? 0 : estimate_craft(hunt, cells, hunt->last_recipe);
}

static void add_layout(Hunt *hunt, const Cell *cells, uint32_t parent, Deed deed) {
    Slice bytes = {(const char *)cells, hunt->cell_count * sizeof *cells};
    uint32_t *known = qs_table_slot(&hunt->seen, &hunt->arena, bytes);
    if (*known != NONE) {
        return;
    }
    *known = hunt->layouts.count;
    uint32_t depth = parent == NONE ? 0 : hunt->layouts.items[parent].depth + 1;
    uint32_t score = depth + HASTE * estimate(hunt, cells);
    score = MIN(score, WORST_SCORE);
    Cell *copy = ARENA_ARRAY(&hunt->arena, Cell, hunt->cell_count);
    qs_copy_bytes(copy, cells, bytes.length);
    ARENA_PUSH(&hunt->arena, hunt->by_score[score], hunt->layouts.count);
    ARENA_PUSH(&hunt->arena, hunt->layouts, (Layout){copy, parent, depth, deed});
    hunt->best_score = MIN(hunt->best_score, score);
}

// NONE unless it could run.
static uint32_t recipe_at(const Hunt *hunt, const Cell *cells, uint32_t index) {
    const Station *station = &hunt->plan->stations.items[index];
    const Cell *top = cells + hunt->starts[index];
    Thing things[MAX_RECIPE_ITEMS];
    if (!hunt->starts[index] || top[COUNT] > MAX_RECIPE_ITEMS) {
        return NONE;
    }
    for (uint32_t at = 0; at < top[COUNT]; at++) {
        things[at].item = item_in(hunt, top[THINGS + at]);
    }
    uint32_t recipe = qs_find_recipe(hunt->image, station->type, things, top[COUNT]);
    return recipe != NONE && bit_test(hunt->plan->routes.is_usable, recipe) &&
                   (top[FUELLED] || qs_may_run(hunt->plan, station, recipe))
               ? recipe
               : NONE;
}

// These change the cells to what the deed leaves, and give its subject; NONE if it can't be done.
typedef uint32_t Attempt(const Hunt *hunt, Cell *cells, uint32_t station);

static uint32_t try_take(const Hunt *hunt, Cell *cells, uint32_t station) {
    Cell *top = cells + hunt->starts[station];
    if (cells[HANDS] != NONE) {
        return NONE;
    }
    if (worktop_at(hunt, station)->role == ROLE_PILE) {
        cells[HANDS] = cell_for(hunt, (Thing){worktop_at(hunt, station)->gives, NONE});
    } else if (hunt->starts[station] && top[COUNT] > 0) {
        cells[HANDS] = top[THINGS + --top[COUNT]];
        top[THINGS + top[COUNT]] = 0;
    }
    return item_in(hunt, cells[HANDS]);
}

static uint32_t try_put(const Hunt *hunt, Cell *cells, uint32_t station) {
    const Worktop *worktop = worktop_at(hunt, station);
    Cell *top = cells + hunt->starts[station];
    Cell carried = cells[HANDS];
    cells[HANDS] = NONE;
    if (carried == NONE || worktop->role == ROLE_PILE) {
        return carried == worktop->gives ? carried : NONE;
    }
    if (worktop->role == ROLE_SELL || (hunt->starts[station] && top[COUNT] >= worktop->spots) ||
        !qs_accepts(hunt->image, hunt->plan->stations.items[station].type, carried)) {
        return NONE;
    }
    if (hunt->starts[station] && carried == hunt->fuels[station]) {
        top[FUELLED] = true;
    } else if (hunt->starts[station]) {
        top[THINGS + top[COUNT]++] = carried;
    }
    return carried;
}

static uint32_t try_craft(const Hunt *hunt, Cell *cells, uint32_t station) {
    uint32_t recipe = recipe_at(hunt, cells, station);
    Cell *top = cells + hunt->starts[station];
    if (recipe != NONE) {
        Range outputs = hunt->image->recipes[recipe].outputs;
        memset(top + THINGS, 0, top[COUNT] * sizeof *top);
        for (top[COUNT] = 0; top[COUNT] < outputs.count; top[COUNT]++) {
            top[THINGS + top[COUNT]] =
                cell_for(hunt, (Thing){craft_list(hunt->image, outputs)[top[COUNT]], recipe});
        }
    }
    return recipe;
}

// A recipe that runs by itself must be seen to first: it is waited for, or stopped.
static void expand(Hunt *hunt, uint32_t parent) {
    static Attempt *const attempts[] = {
        [DEED_TAKE] = try_take, [DEED_PUT] = try_put, [DEED_CRAFT] = try_craft};
    const Cell *before = hunt->layouts.items[parent].cells;
    uint32_t first = 0;
    uint32_t end = hunt->plan->stations.count;
    for (uint32_t i = 0; i < end; i++) {
        uint32_t recipe = recipe_at(hunt, before, i);
        if (recipe != NONE && !hunt->image->recipes[recipe].needs_work &&
            hunt->image->recipes[recipe].inputs.count > 0) {
            end = (first = i) + 1;
        }
    }
    for (uint32_t station = first; station < end; station++) {
        for (DeedKind kind = 0; kind < COUNT_OF(attempts); kind++) {
            Cell cells[MOST_CELLS];
            qs_copy_bytes(cells, before, hunt->cell_count * sizeof *cells);
            uint32_t subject = attempts[kind](hunt, cells, station);
            if (subject != NONE) {
                add_layout(hunt, cells, parent, (Deed){kind, station, subject});
            }
        }
    }
}

static uint32_t most_things_on(const Hunt *hunt, const Station *station) {
    uint32_t most = MAX(station->count, hunt->image->worktops[station->type].spots);
    for (uint32_t i = 0; i < hunt->image->count.recipes; i++) {
        const Recipe *recipe = &hunt->image->recipes[i];
        most = recipe->worktop == station->type ? MAX(most, recipe->outputs.count) : most;
    }
    return most;
}

// A workshop too large for a layout has room enough not to need the search.
static void add_first_layout(Hunt *hunt) {
    const Thing *carried = qs_carried(hunt->plan->play, 0);
    Cell cells[MOST_CELLS] = {carried ? cell_for(hunt, *carried) : NONE};
    hunt->cell_count = 1;
    for (uint32_t i = 0; i < hunt->plan->stations.count; i++) {
        const Station *station = &hunt->plan->stations.items[i];
        if (!keeps_things(worktop_at(hunt, i))) {
            continue;
        }
        hunt->starts[i] = hunt->cell_count;
        hunt->fuels[i] = qs_fuel_for(hunt->plan, station, true);
        hunt->cell_count += THINGS + most_things_on(hunt, station);
        if (hunt->cell_count > MOST_CELLS) {
            return;
        }
        cells[hunt->starts[i] + COUNT] = station->count;
        for (uint32_t at = 0; at < station->count; at++) {
            cells[hunt->starts[i] + THINGS + at] = cell_for(hunt, station->things[at]);
        }
    }
    add_layout(hunt, cells, NONE, (Deed){0});
}

void qs_search_deeds(const Plan *plan, uint32_t item, Range parts, int *allowance, Deeds *deeds) {
    const Image *image = plan->play->image;
    Hunt hunt = {plan, image, .item = item, .parts = parts,
                 .last_recipe = qs_route_with_parts(&plan->routes, image, item, parts)};
    // Should the plan's arena jump out, it takes this one's memory with it.
    qs_arena_init(&hunt.arena, plan->arena->allocator);
    hunt.starts = ARENA_ARRAY(&hunt.arena, uint32_t, plan->stations.count);
    hunt.fuels = ARENA_ARRAY(&hunt.arena, uint32_t, plan->stations.count);
    hunt.spare = ARENA_ARRAY(&hunt.arena, uint32_t, image->count.craft_items);
    hunt.by_score = ARENA_ARRAY(&hunt.arena, IndexList, WORST_SCORE + 1);
    add_first_layout(&hunt);
    uint32_t found = NONE;
    while (found == NONE && hunt.best_score <= WORST_SCORE &&
           (int)hunt.layouts.count < *allowance) {
        IndexList *best = &hunt.by_score[hunt.best_score];
        if (best->count == 0) {
            hunt.best_score++;
        } else if (hunt.layouts.items[best->items[--best->count]].cells[HANDS] == WANTED) {
            found = best->items[best->count];
        } else {
            expand(&hunt, best->items[best->count]);
        }
    }
    *allowance -= (int)hunt.layouts.count + 1;
    for (deeds->count = 0; found != NONE && found > 0; found = hunt.layouts.items[found].parent) {
        ARENA_PUSH(plan->arena, *deeds, hunt.layouts.items[found].deed);
    }
    qs_arena_release(&hunt.arena);
}
