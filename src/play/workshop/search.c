#include "play/workshop/search.h"

#include "base/table.h"
#include "play/workshop/fuel.h"

// What is left to do counts for more than what is done, which finds a way sooner if not the best.
enum { HASTE = 3, WORST_SCORE = 2047, MOST_CELLS = 1024, MOST_CRAFTS = 200 };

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
    Riddle riddle;
    const Image *image;
    Arena arena;
    uint32_t last_recipe;
    uint32_t *starts; // by station: its first cell, or 0
    uint32_t *fuels;  // by station
    uint64_t **shuns; // by station, a bit set of items
    uint32_t cell_count;
    uint32_t *spare; // by item, while estimating
    int crafts_left;
    LIST(Layout) layouts;
    Table seen;
    IndexList *by_score;
    uint32_t best_score;
} Hunt;

static uint32_t item_in(const Hunt *hunt, Cell cell) {
    return cell == WANTED ? hunt->riddle.item : cell;
}

static Cell cell_for(const Hunt *hunt, Thing thing) {
    return thing.item == hunt->riddle.item && qs_has_parts(hunt->image, thing, hunt->riddle.parts)
               ? WANTED
               : thing.item;
}

static const Worktop *worktop_at(const Hunt *hunt, uint32_t station) {
    return &hunt->image->worktops[hunt->riddle.stations[station].type];
}

// The most of the recipe's inputs that lie ready at the bottom of one of its worktops.
static uint32_t most_loaded(const Hunt *hunt, const Cell *cells, const Recipe *recipe) {
    uint32_t most = 0;
    for (uint32_t i = 0; i < hunt->riddle.station_count; i++) {
        const Cell *top = cells + hunt->starts[i];
        uint32_t count = 0;
        for (; hunt->riddle.stations[i].type == recipe->worktop && hunt->starts[i] &&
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
            deeds += estimate_craft(hunt, cells, hunt->riddle.routes->recipes[item]);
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
    for (uint32_t i = 0; i < hunt->riddle.station_count; i++) {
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
    const Station *station = &hunt->riddle.stations[index];
    const Cell *top = cells + hunt->starts[index];
    Thing things[MAX_RECIPE_ITEMS];
    if (!hunt->starts[index] || top[COUNT] > MAX_RECIPE_ITEMS) {
        return NONE;
    }
    for (uint32_t at = 0; at < top[COUNT]; at++) {
        things[at].item = item_in(hunt, top[THINGS + at]);
    }
    uint32_t recipe = qs_find_recipe(hunt->image, station->type, things, top[COUNT]);
    return recipe != NONE && bit_test(hunt->riddle.routes->is_usable, recipe) &&
                   (!hunt->riddle.plan || top[FUELLED] ||
                    qs_may_run(hunt->riddle.plan, station, recipe))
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
    bool sells = !hunt->riddle.plan && bit_test(hunt->riddle.is_sellable, carried);
    if ((worktop->role == ROLE_SELL && !sells) ||
        (hunt->starts[station] && bit_test(hunt->shuns[station], carried)) ||
        (hunt->starts[station] && top[COUNT] >= worktop->spots) ||
        !qs_accepts(hunt->image, hunt->riddle.stations[station].type, carried)) {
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

// Layouts that differ only in which of two like worktops holds what are the same. They stand side
// by side, and all but the one that has changed are in order.
static void sort_twins(const Hunt *hunt, Cell *cells, uint32_t changed) {
    const Station *stations = hunt->riddle.stations;
    for (int step = -1; step <= 1 && hunt->starts[changed]; step += 2) {
        for (uint32_t other; (other = changed + (uint32_t)step) < hunt->riddle.station_count &&
                             stations[other].type == stations[changed].type;
             changed = other) {
            Cell *first = cells + hunt->starts[MIN(changed, other)];
            Cell *second = cells + hunt->starts[MAX(changed, other)];
            if (memcmp(first, second, (size_t)(second - first) * sizeof *first) >= 0) {
                break;
            }
            for (ptrdiff_t i = 0; i < second - first; i++) {
                Cell kept = first[i];
                first[i] = second[i];
                second[i] = kept;
            }
        }
    }
}

static bool may_vanish(const Hunt *hunt, Cell cell) {
    return !hunt->riddle.plan && cell != NONE &&
           bit_test(hunt->riddle.may_vanish, item_in(hunt, cell));
}

static void let_things_vanish(Hunt *hunt, uint32_t parent) {
    const Cell *before = hunt->layouts.items[parent].cells;
    Cell cells[MOST_CELLS];
    if (may_vanish(hunt, before[HANDS])) {
        qs_copy_bytes(cells, before, hunt->cell_count * sizeof *cells);
        cells[HANDS] = NONE;
        add_layout(hunt, cells, parent, (Deed){0});
    }
    for (uint32_t station = 0; station < hunt->riddle.station_count; station++) {
        uint32_t start = hunt->starts[station];
        for (uint32_t at = 0; start && at < before[start + COUNT]; at++) {
            if (may_vanish(hunt, before[start + THINGS + at])) {
                qs_copy_bytes(cells, before, hunt->cell_count * sizeof *cells);
                Cell *things = cells + start + THINGS;
                uint32_t count = --cells[start + COUNT];
                memmove(things + at, things + at + 1, (count - at) * sizeof *things);
                things[count] = 0;
                sort_twins(hunt, cells, station);
                add_layout(hunt, cells, parent, (Deed){0});
            }
        }
    }
}

// In a play, a recipe that runs by itself must be seen to first: it is waited for, or stopped.
static void expand(Hunt *hunt, uint32_t parent) {
    static Attempt *const attempts[] = {
        [DEED_TAKE] = try_take, [DEED_PUT] = try_put, [DEED_CRAFT] = try_craft};
    const Cell *before = hunt->layouts.items[parent].cells;
    uint32_t first = 0;
    uint32_t end = hunt->riddle.station_count;
    let_things_vanish(hunt, parent);
    for (uint32_t i = 0; i < end && hunt->riddle.plan; i++) {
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
            if (subject != NONE && !hunt->riddle.plan) {
                sort_twins(hunt, cells, station);
            }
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

// A pile's item is put down only where it is of use: its pile keeps it as well as any spot.
static uint64_t *find_shunned(Hunt *hunt, uint32_t station) {
    const Image *image = hunt->image;
    uint64_t *shuns = ARENA_ARRAY(&hunt->arena, uint64_t, words_for(image->count.craft_items));
    for (uint32_t i = 0; i < hunt->riddle.station_count; i++) {
        if (worktop_at(hunt, i)->role == ROLE_PILE &&
            worktop_at(hunt, i)->gives != hunt->fuels[station]) {
            bit_set(shuns, worktop_at(hunt, i)->gives);
        }
    }
    for (uint32_t i = 0; i < image->count.recipes; i++) {
        const Recipe *recipe = &image->recipes[i];
        for (uint32_t input = 0;
             recipe->worktop == hunt->riddle.stations[station].type &&
             bit_test(hunt->riddle.routes->is_usable, i) && input < recipe->inputs.count;
             input++) {
            bit_clear(shuns, craft_list(image, recipe->inputs)[input]);
        }
    }
    return shuns;
}

// False if the workshop is too large for a layout.
static bool add_first_layout(Hunt *hunt) {
    const Plan *plan = hunt->riddle.plan;
    const Thing *carried = plan ? qs_carried(plan->play, 0) : NULL;
    Cell cells[MOST_CELLS] = {carried ? cell_for(hunt, *carried) : NONE};
    hunt->cell_count = 1;
    for (uint32_t i = 0; i < hunt->riddle.station_count; i++) {
        const Station *station = &hunt->riddle.stations[i];
        if (!keeps_things(worktop_at(hunt, i))) {
            continue;
        }
        hunt->starts[i] = hunt->cell_count;
        hunt->fuels[i] = plan ? qs_burnt_at(plan, station) : NONE;
        hunt->shuns[i] = find_shunned(hunt, i);
        hunt->cell_count += THINGS + most_things_on(hunt, station);
        if (hunt->cell_count > MOST_CELLS) {
            return false;
        }
        cells[hunt->starts[i] + COUNT] = station->count;
        for (uint32_t at = 0; at < station->count; at++) {
            cells[hunt->starts[i] + THINGS + at] = cell_for(hunt, station->things[at]);
        }
    }
    add_layout(hunt, cells, NONE, (Deed){0});
    return true;
}

static SearchResult hunt_down(Hunt *hunt, int allowance, uint32_t *found) {
    while (hunt->best_score <= WORST_SCORE) {
        IndexList *best = &hunt->by_score[hunt->best_score];
        if (best->count == 0) {
            hunt->best_score++;
        } else if (hunt->layouts.items[best->items[--best->count]].cells[HANDS] == WANTED) {
            *found = best->items[best->count];
            return SEARCH_FOUND;
        } else if ((int)(hunt->layouts.count * hunt->cell_count) >= allowance ||
                   is_told_to_stop(hunt->riddle.stopper)) {
            return SEARCH_GAVE_UP;
        } else {
            expand(hunt, best->items[best->count]);
        }
    }
    return SEARCH_EXHAUSTED;
}

SearchResult qs_search_deeds(Arena *arena, const Riddle *riddle, int *allowance, Deeds *deeds) {
    const Image *image = riddle->image;
    Hunt hunt = {*riddle, image,
                 .last_recipe =
                     qs_route_with_parts(riddle->routes, image, riddle->item, riddle->parts)};
    // Should the caller's arena jump out, it takes this one's memory with it.
    qs_arena_init(&hunt.arena, arena->allocator);
    hunt.starts = ARENA_ARRAY(&hunt.arena, uint32_t, riddle->station_count);
    hunt.fuels = ARENA_ARRAY(&hunt.arena, uint32_t, riddle->station_count);
    hunt.shuns = ARENA_ARRAY(&hunt.arena, uint64_t *, riddle->station_count);
    hunt.spare = ARENA_ARRAY(&hunt.arena, uint32_t, image->count.craft_items);
    hunt.by_score = ARENA_ARRAY(&hunt.arena, IndexList, WORST_SCORE + 1);
    uint32_t found = 0;
    SearchResult result =
        add_first_layout(&hunt) ? hunt_down(&hunt, *allowance, &found) : SEARCH_GAVE_UP;
    *allowance -= (int)((hunt.layouts.count + 1) * hunt.cell_count);
    for (; deeds && found > 0; found = hunt.layouts.items[found].parent) {
        ARENA_PUSH(arena, *deeds, hunt.layouts.items[found].deed);
    }
    qs_arena_release(&hunt.arena);
    return result;
}
