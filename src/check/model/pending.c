// The runs that wait, and what is known of their timing.
//
// A lane is a set of sleepers, and perhaps a clock and a level's walkers, whose timing is exactly
// known *relative to each other*, because one event started them all. How two lanes lie against
// each other isn't known, since the player took some time in between. So any lane's next event may
// be the next to happen, which covers all real play. An event runs its own lane on the runtime,
// while the others stand still and aren't even restored.
//
// A player can start the same lane again and again. Its copies are counted up to the model's
// `most_copies`, which stands for that many or more.
//
// pending = count strand…, count (choice strand)…, count (lane copies has-walkers)…
// lane    = scope is-clock count (strand ticks)…
#include "check/model/attempt.h"

enum { MOST_LANES = 10, MOST_ALIKE = 3, MOST_TALKS = 8, LANE_SCOPE = 0, LANE_IS_CLOCK, LANE_COUNT };

#define TOO_MANY_RUNS                                                                              \
    "this trigger can be started again and again while it waits. Give it a [require] that it "     \
    "makes false, or [disable] it until it is done"

uint32_t qs_scope_of_lane(const Model *model, uint32_t lane) {
    return model->lanes.all.items[lane].words[LANE_SCOPE];
}

bool qs_is_clock_lane(const Model *model, uint32_t lane) {
    return model->lanes.all.items[lane].words[LANE_IS_CLOCK];
}

static const uint32_t *lanes_in(const uint32_t *words) {
    words += 1 + words[0];
    return words + 1 + 2 * words[0];
}

static bool has_timing(const Model *model, uint32_t index, uint32_t value) {
    const Slot *slot = &model->slots.items[index];
    const Packed *packed =
        is_flag(slot) || slot->values.all.count == 0 ? NULL : &slot->values.all.items[value];
    switch (slot->kind) {
    case SLOT_PENDING:
        return *lanes_in(packed->words) > 0;
    case SLOT_CLOCK:
        return qs_ticks_to_next_moment(schedule_of(model, slot->subject),
                                       (uint64_t)number_in(model, index, value)) != UINT64_MAX;
    case SLOT_OBJECT:
        return packed && packed->words[0] == PRECISION_WALKING;
    case SLOT_GUESTS:
    case SLOT_SHOP:
        return value != 0; // their sketches leave out more than timing
    default:
        return false;
    }
}

bool qs_is_quiet(const Model *model, const uint32_t *state) {
    for (uint32_t slot = model->scalar_end; slot < model->slots.count; slot++) {
        if (has_timing(model, slot, state[slot])) {
            return false;
        }
    }
    return !model->orders_player;
}

uint32_t qs_site_of_pending(const Model *model, const uint32_t *state) {
    uint32_t slot = model->pending_slot;
    const uint32_t *lanes =
        slot == NONE ? NULL
                     : lanes_in(model->slots.items[slot].values.all.items[state[slot]].words);
    const uint32_t *lane = lanes && lanes[0] > 0 ? model->lanes.all.items[lanes[1]].words : NULL;
    return lane && lane[LANE_COUNT] > 0 ? model->strand_sites.items[lane[LANE_COUNT + 1]] : 0;
}

static uint32_t restore_strand(Attempt *attempt, uint32_t strand, uint64_t ticks) {
    return strand == NONE
               ? NONE
               : qs_unpack_strand(attempt->play, attempt->model->strands.all.items[strand].words,
                                  ticks);
}

void qs_restore_pending(Attempt *attempt) {
    uint32_t slot = attempt->model->pending_slot;
    attempt->log.lanes.count = 0;
    if (slot == NONE) {
        return;
    }
    read_slot(attempt, slot);
    const uint32_t *words = words_in(attempt, slot);
    for (uint32_t left = *words++; left > 0; left--) {
        restore_strand(attempt, *words++, 0);
    }
    for (uint32_t left = *words++; left > 0; left--, words += 2) {
        qs_restore_talk(attempt->play, (Talk){words[0], restore_strand(attempt, words[1], 0)});
    }
    for (uint32_t left = *words++; left > 0; left--, words += 3) {
        ARENA_PUSH(&attempt->model->arena, attempt->log.lanes,
                   (LaneUse){words[0], words[1], words[2]});
    }
}

uint64_t qs_restore_lane(Attempt *attempt, uint32_t lane) {
    const uint32_t *words = attempt->model->lanes.all.items[lane].words + LANE_COUNT;
    uint64_t soonest = UINT64_MAX;
    for (uint32_t left = *words++; left > 0; left--, words += 2) {
        // An unseen walk may end at once.
        uint64_t ticks = words[1] == UNKNOWN_TICKS ? 1 : words[1];
        restore_strand(attempt, words[0], ticks);
        soonest = MIN(soonest, ticks);
    }
    return soonest;
}

bool qs_is_named_by_lanes(const Attempt *attempt, qs_ObjectId id) {
    const Model *model = attempt->model;
    for (uint32_t i = 0; i < attempt->log.lanes.count; i++) {
        const uint32_t *words =
            model->lanes.all.items[attempt->log.lanes.items[i].lane].words + LANE_COUNT;
        for (uint32_t left = *words++; left > 0; left--, words += 2) {
            const Packed *strand = &model->strands.all.items[words[0]];
            if (lists(&(IndexList){(uint32_t *)strand->words, strand->count, 0}, id)) {
                return true;
            }
        }
    }
    return false;
}

typedef struct Sleeper {
    uint32_t strand, scope, ticks;
    bool is_filed;
} Sleeper;

typedef struct Gatherer {
    Capture *capture;
    Model *model;
    Arena *arena;
    IndexList untimed, talks;
    LIST(Sleeper) sleepers;
    LIST(LaneUse) lanes;
    uint32_t site; // of some run
} Gatherer;

// NONE for a run that has nothing left to do in the slice.
static uint32_t strand_of(Gatherer *gatherer, uint32_t index, Wait wait) {
    Model *model = gatherer->model;
    const qs_Play *play = gatherer->capture->play;
    Packer *packer = &model->attempt->packer;
    bool has_future = false;
    for (uint32_t run = index; run != NONE; run = run_at(play, run)->caller) {
        has_future |= bit_test(model->slice.has_future, run_at(play, run)->address);
    }
    if (!has_future) {
        return NONE;
    }
    gatherer->site = model->image->triggers[run_at(play, index)->trigger].site;
    begin_packing(packer);
    qs_pack_strand(packer, play, index, wait, model->slice.uses_cast);
    uint32_t strand = qs_pool_value(&model->strands, &model->arena, packer);
    if (strand == model->strand_sites.count) {
        ARENA_PUSH(&model->arena, model->strand_sites, gatherer->site);
    }
    return strand;
}

static void add_untimed(Gatherer *gatherer, const Run *run, uint32_t strand) {
    uint32_t alike = 0;
    for (uint32_t i = 0; i < gatherer->untimed.count; i++) {
        alike += gatherer->untimed.items[i] == strand;
    }
    if (alike > 0 && run->caller == NONE &&
        qs_is_idempotent(&gatherer->model->slice, run->address)) {
        return;
    }
    if (alike == MOST_ALIKE * gatherer->model->most_copies) {
        qs_capture_fails(gatherer->capture, gatherer->site, TOO_MANY_RUNS);
    }
    ARENA_PUSH(gatherer->arena, gatherer->untimed, strand);
}

static void gather_runs(Gatherer *gatherer) {
    const Model *model = gatherer->model;
    const qs_Play *play = gatherer->capture->play;
    for (uint32_t index = NONE; (index = qs_next_strand(play, index)) != NONE;) {
        const Run *run = run_at(play, index);
        uint32_t scope = model->image->triggers[run->trigger].scope;
        uint64_t clock = qs_scope_clock(play, scope);
        bool is_unseen = run->address > 0 &&
                         (run->wait == WAIT_MOVE || run->due > clock + UNKNOWN_TICKS / 2) &&
                         bit_test(model->is_unseen_walk, run->address - 1);
        Wait wait = is_unseen ? WAIT_TIME : run->wait;
        uint32_t strand = strand_of(gatherer, index, wait);
        if (strand != NONE && wait != WAIT_TIME) {
            add_untimed(gatherer, run, strand);
        } else if (strand != NONE) {
            uint64_t ticks = run->due > clock ? MIN(run->due - clock, UNKNOWN_TICKS - 1) : 1;
            ARENA_PUSH(gatherer->arena, gatherer->sleepers,
                       (Sleeper){strand, lane_scope(model->image, scope),
                                 is_unseen ? UNKNOWN_TICKS : (uint32_t)ticks, false});
        }
    }
    for (uint32_t i = 0; i < qs_talk_count(play); i++) {
        Talk talk = qs_talk_at(play, i);
        uint32_t strand = talk.run == NONE ? NONE : strand_of(gatherer, talk.run, WAIT_TALK);
        if (talk.choice != NONE || strand != NONE) {
            ARENA_PUSH(gatherer->arena, gatherer->talks, talk.choice);
            ARENA_PUSH(gatherer->arena, gatherer->talks, strand);
        }
    }
    if (qs_talk_count(play) > MOST_TALKS * model->most_copies) {
        qs_capture_fails(gatherer->capture, gatherer->site,
                         "conversations can queue up without end");
    }
}

static void add_lane(Gatherer *gatherer, LaneUse use) {
    Model *model = gatherer->model;
    for (uint32_t i = 0; i < gatherer->lanes.count; i++) {
        LaneUse *known = &gatherer->lanes.items[i];
        if (known->lane == use.lane && !known->has_walkers && !use.has_walkers) {
            model->slice.is_rough = true;
            known->copies = MIN(known->copies + use.copies, model->most_copies);
            return;
        }
    }
    ARENA_PUSH(gatherer->arena, gatherer->lanes, use);
}

// Makes a lane of the sleepers of that scope; or of `only` that one, if it isn't NULL.
static void file_lane(Gatherer *gatherer, uint32_t scope, bool is_clock, bool has_walkers,
                      Sleeper *only) {
    Model *model = gatherer->model;
    Packer *packer = &model->attempt->packer;
    begin_packing(packer);
    pack_detail(packer, scope);
    pack_detail(packer, is_clock);
    pack_detail(packer, 0);
    for (uint32_t i = 0; i < gatherer->sleepers.count; i++) {
        Sleeper *sleeper = &gatherer->sleepers.items[i];
        if (only ? sleeper == only : !sleeper->is_filed && sleeper->scope == scope) {
            sleeper->is_filed = true;
            packer->words.items[LANE_COUNT]++;
            pack_detail(packer, sleeper->strand);
            pack_detail(packer, sleeper->ticks);
        }
    }
    if (packer->words.items[LANE_COUNT] > 0 || (is_clock && has_walkers)) {
        add_lane(gatherer,
                 (LaneUse){qs_pool_value(&model->lanes, &model->arena, packer), 1, has_walkers});
    }
}

typedef struct Walkers {
    bool are_running, are_still;
} Walkers;

static Walkers walkers_in(const Gatherer *gatherer, uint32_t level) {
    const Attempt *attempt = gatherer->model->attempt;
    const World *world = world_of_level(gatherer->capture->play, level);
    Walkers walkers = {0};
    uint32_t cursor = 0;
    uint32_t player =
        level == current_level(gatherer->capture->play) ? world_find(world, FIRST_PLAYER_ID) : NONE;
    for (uint32_t slot = player == NONE ? qs_next_mover(attempt, world, level, &cursor) : player;
         slot != NONE; slot = qs_next_mover(attempt, world, level, &cursor)) {
        const Actor *actor = actor_of(world, slot);
        bool walks = slot == player
                         ? actor->order != ORDER_NONE && !actor->is_errand
                         : qs_precision_of(attempt, world, slot,
                                           qs_kind_of(&gatherer->model->slice.kinds, world, level,
                                                      slot)) == PRECISION_WALKING;
        walkers.are_running |= walks && actor->is_listed;
        walkers.are_still |= walks && !actor->is_listed;
    }
    return walkers;
}

// Whether the scope's clock is exactly known now.
static bool is_in_step(const Gatherer *gatherer, uint32_t scope) {
    const Capture *capture = gatherer->capture;
    const Model *model = gatherer->model;
    const Attempt *attempt = capture->attempt;
    const Schedule *schedule = schedule_of(model, scope);
    if (schedule->slot == NONE ||
        qs_ticks_to_next_moment(schedule, qs_scope_clock(capture->play, scope)) == UINT64_MAX) {
        return false;
    }
    if (capture->state || (attempt->log.lane_is_clock && attempt->log.lane_scope == scope)) {
        return true;
    }
    // Or no time has passed there yet.
    return scope == EVERYWHERE ? attempt->state[model->player_slot] == 0
                               : !attempt->state[model->grounds[scope].entered_slot];
}

// All the walkers of a level are in one lane. Those who set out while others are under way join
// them, which is less than a step from their real timing.
static void file_level(Gatherer *gatherer, uint32_t level) {
    uint32_t scope = lane_scope(gatherer->model->image, level);
    Walkers walkers = walkers_in(gatherer, level);
    for (uint32_t i = 0; i < gatherer->lanes.count && !walkers.are_still; i++) {
        gatherer->lanes.items[i].has_walkers &=
            qs_scope_of_lane(gatherer->model, gatherer->lanes.items[i].lane) != scope;
    }
    file_lane(gatherer, scope, is_in_step(gatherer, scope),
              walkers.are_running && !walkers.are_still, NULL);
}

static int compare_uses(const void *left, const void *right) {
    const LaneUse *a = left;
    const LaneUse *b = right;
    return a->lane != b->lane ? ORDER_OF(a->lane, b->lane)
                              : ORDER_OF(a->has_walkers, b->has_walkers);
}

static void file_sleepers(Gatherer *gatherer) {
    const Attempt *attempt = gatherer->model->attempt;
    LIST_COPY(&gatherer->arena->allocator, gatherer->lanes, attempt->log.lanes);
    for (uint32_t i = 0; i < gatherer->sleepers.count; i++) {
        Sleeper *sleeper = &gatherer->sleepers.items[i];
        if (sleeper->ticks == UNKNOWN_TICKS) {
            file_lane(gatherer, sleeper->scope, false, false, sleeper);
        }
    }
    for (uint32_t i = 0; i < attempt->log.levels.count; i++) {
        file_level(gatherer, attempt->log.levels.items[i]);
    }
    for (uint32_t i = 0; i < gatherer->sleepers.count; i++) {
        uint32_t scope = gatherer->sleepers.items[i].scope;
        if (!gatherer->sleepers.items[i].is_filed) {
            file_lane(gatherer, scope, scope == EVERYWHERE && is_in_step(gatherer, scope), false,
                      NULL);
        }
    }
    // Clearing flags may have made lanes alike, and left a clock's with nothing in it.
    uint32_t count = gatherer->lanes.count;
    gatherer->lanes.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        LaneUse use = gatherer->lanes.items[i];
        if (use.has_walkers || gatherer->model->lanes.all.items[use.lane].words[LANE_COUNT] > 0) {
            add_lane(gatherer, use);
        }
    }
    LIST_SORT(gatherer->lanes, compare_uses);
}

// The sketch is of which strands there are, however many of each.
static uint64_t sketch_strands(Gatherer *gatherer) {
    const Model *model = gatherer->model;
    IndexList strands = {0};
    uint64_t sketch = 0;
    LIST_COPY(&gatherer->arena->allocator, strands, gatherer->untimed);
    for (uint32_t i = 0; i < gatherer->lanes.count; i++) {
        const uint32_t *words =
            model->lanes.all.items[gatherer->lanes.items[i].lane].words + LANE_COUNT;
        for (uint32_t left = *words++; left > 0; left--, words += 2) {
            ARENA_PUSH(gatherer->arena, strands, words[0]);
        }
    }
    for (uint32_t i = 0; i < strands.count; i++) {
        uint64_t own = model->strands.all.items[strands.items[i]].sketch;
        for (uint32_t k = 0; k < i; k++) {
            own = model->strands.all.items[strands.items[k]].sketch == own ? 0 : own;
        }
        sketch += own;
    }
    for (uint32_t i = 0; i < gatherer->talks.count; i += 2) {
        uint32_t strand = gatherer->talks.items[i + 1];
        sketch = hash_add(hash_add(sketch, gatherer->talks.items[i]),
                          strand == NONE ? 0 : model->strands.all.items[strand].sketch);
    }
    return sketch;
}

static void pack_list(Packer *packer, const IndexList *words, uint32_t count) {
    pack_detail(packer, count);
    for (uint32_t i = 0; i < words->count; i++) {
        pack_detail(packer, words->items[i]);
    }
}

void qs_capture_pending(Capture *capture) {
    Model *model = capture->model;
    Packer *packer = &capture->attempt->packer;
    Gatherer gatherer = {capture, model, .arena = &capture->attempt->scratch};
    gather_runs(&gatherer);
    if (model->slice.has_time || gatherer.sleepers.count + capture->attempt->log.lanes.count > 0) {
        file_sleepers(&gatherer);
    }
    if (gatherer.lanes.count > MOST_LANES) {
        qs_capture_fails(capture, gatherer.site, TOO_MANY_RUNS);
    }
    begin_packing(packer);
    pack_list(packer, &gatherer.untimed, gatherer.untimed.count);
    pack_list(packer, &gatherer.talks, gatherer.talks.count / 2);
    pack_detail(packer, gatherer.lanes.count);
    for (uint32_t i = 0; i < gatherer.lanes.count; i++) {
        pack_detail(packer, gatherer.lanes.items[i].lane);
        pack_detail(packer, gatherer.lanes.items[i].copies);
        pack_detail(packer, gatherer.lanes.items[i].has_walkers);
    }
    packer->sketch = sketch_strands(&gatherer);
    qs_capture_packed(capture, model->pending_slot);
}
