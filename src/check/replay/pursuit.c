// Finds a real play that gets where the model says that play can, by a best-first search on the
// runtime. The model proposes each step, with its dice and the place to stand, and a guide says how
// far from the goal that would be. The step is then played as commands, and what really came of it
// is read back into the model. So it doesn't matter if real timing differs from the model's: a play
// that is found is real, and the goal is tested on it.
#include "check/replay/performer.h"

#include "check/search/heap.h"
#include "runtime/step.h"
#include "runtime/workshop/workshop.h"
#include "runtime/world/objects.h"

enum {
    MOST_PLAYS_KEPT = 24,
    MOST_SEEDS = 20000,
    MOST_STANDS = 40,
    DETOUR = 8,      // what a step off the guide counts as
    STEP_ON_WAY = 2, // as between neighbours in a graph's distances
};

typedef struct Stage {
    uint32_t parent; // or NONE
    qs_Play *play;   // NULL once it has been let go
    uint32_t *state; // likewise
    TextList lines;
    Intent intent; // that led here
    uint64_t sketch;
    uint32_t distance;
    uint32_t trigger;
    IndexList begun; // feats, since the start
    IndexList tastes;
    bool has_travelled; // its step ended in another level
    bool is_beyond;     // the way's end has been passed
} Stage;

// An intent to play from a stage, or else the rest of its intents to be listed.
typedef struct Task {
    uint32_t stage;
    uint32_t distance;
    bool lists_all;
    Intent intent;
} Task;

typedef struct Pursuit {
    const Quest *quest;
    Model *model;
    Checker *checker;
    Arena arena;
    Performer performer;
    IndexMap waypoints; // by sketch: the last index in the way
    IndexMap visited;   // the soonest tick at which each was
    LIST(Stage) stages;
    LIST(Task) tasks;
    Heap queue;
    IndexList holding; // the stages that have a play, oldest first
    LIST(qs_Play *) spare_plays;
    LIST(uint32_t *) spare_states;
    uint32_t *guess;
    uint64_t seed;
    Arrival arrival;
    uint32_t goal; // a stage, or NONE
} Pursuit;

// NONE if the guide doesn't know it.
static uint32_t distance_of(const Pursuit *pursuit, uint64_t sketch, bool is_beyond) {
    const Quest *quest = pursuit->quest;
    if (is_beyond || quest->distances) {
        const IndexMap *distances = is_beyond ? quest->onward : quest->distances;
        return distances ? index_map_get(distances, sketch) : NONE;
    }
    uint32_t index = index_map_get(&pursuit->waypoints, sketch);
    return index == NONE ? NONE : (quest->witness->way.count - 1 - index) * STEP_ON_WAY;
}

// ---- Plays ----

static qs_Play *take_play(Pursuit *pursuit) {
    return pursuit->spare_plays.count > 0 ? pursuit->spare_plays.items[--pursuit->spare_plays.count]
                                          : qs_new_play(pursuit->checker);
}

static void give_back(Pursuit *pursuit, qs_Play *play, uint32_t *state) {
    ARENA_PUSH(&pursuit->arena, pursuit->spare_plays, play);
    if (state) {
        ARENA_PUSH(&pursuit->arena, pursuit->spare_states, state);
    }
}

static uint32_t *take_state(Pursuit *pursuit) {
    return pursuit->spare_states.count > 0
               ? pursuit->spare_states.items[--pursuit->spare_states.count]
               : new_state(pursuit->model, &pursuit->arena, pursuit->model->blank);
}

// Only the first stage, and the latest few, keep their plays.
static void hold(Pursuit *pursuit, uint32_t index, qs_Play *play, uint32_t *state) {
    IndexList *holding = &pursuit->holding;
    pursuit->stages.items[index].play = play;
    pursuit->stages.items[index].state = state;
    if (holding->count == (is_exact(pursuit->model) ? 4 : MOST_PLAYS_KEPT)) {
        Stage *oldest = &pursuit->stages.items[holding->items[0]];
        give_back(pursuit, oldest->play, oldest->state);
        oldest->play = NULL;
        memmove(holding->items, holding->items + 1, --holding->count * sizeof *holding->items);
    }
    if (index > 0) {
        ARENA_PUSH(&pursuit->arena, *holding, index);
    }
}

static void play_lines(Pursuit *pursuit, qs_Play *play, TextList lines) {
    qs_begin_step(&pursuit->performer, play, (RollList){0});
    qs_set_oracle(play, (Oracle){0});
    for (uint32_t i = 0; i < lines.count; i++) {
        qs_obey(&pursuit->performer, "%s", lines.items[i]);
    }
    qs_end_step(&pursuit->performer);
}

static Stage *revive(Pursuit *pursuit, uint32_t index) {
    IndexList chain = {0};
    uint32_t at = index;
    for (; !pursuit->stages.items[at].play; at = pursuit->stages.items[at].parent) {
        ARENA_PUSH(&pursuit->arena, chain, at);
    }
    if (chain.count > 0) {
        qs_Play *play = take_play(pursuit);
        uint32_t *state = take_state(pursuit);
        qs_play_copy(play, pursuit->stages.items[at].play);
        while (chain.count > 0) {
            play_lines(pursuit, play, pursuit->stages.items[chain.items[--chain.count]].lines);
        }
        qs_abstract(pursuit->model, play, state);
        hold(pursuit, index, play, state);
    }
    return &pursuit->stages.items[index];
}

// ---- Intents ----

static void add_task(Pursuit *pursuit, Task task, uint32_t handicap) {
    // Among equals, the latest stage goes first, and its intents in order.
    uint64_t priority = (uint64_t)(task.distance + handicap) << 40 |
                        (uint64_t)(0xFFFFF - MIN(task.stage, 0xFFFFF)) << 20 |
                        (pursuit->tasks.count & 0xFFFFF);
    heap_push(&pursuit->queue, &pursuit->arena, priority, pursuit->tasks.count);
    ARENA_PUSH(&pursuit->arena, pursuit->tasks, task);
}

static bool names_object(MoveKind kind) {
    return kind == MOVE_USE || kind == MOVE_STRIKE || kind == MOVE_MEET || kind == MOVE_BLOW ||
           (kind >= MOVE_HANDLE && kind <= MOVE_PASS);
}

static bool has_wanted_claim(const Pursuit *pursuit, const Successor *successor) {
    const Witness *witness = pursuit->quest->witness;
    for (uint32_t i = 0; witness && i < successor->claims.count; i++) {
        if (successor->claims.items[i].kind == (int)witness->claim &&
            successor->claims.items[i].subject == witness->subject) {
            return true;
        }
    }
    return false;
}

static Point origin_of_stage(const Stage *stage) {
    const World *world = current_world(stage->play);
    uint32_t slot = world_find(world, FIRST_PLAYER_ID);
    return slot == NONE ? (Point){0} : world_position(world, slot);
}

// With `only_ahead`, just those that the guide has nearer to the goal.
static void add_intents(Pursuit *pursuit, uint32_t index, TypedMove move, qs_ObjectId real_id,
                        bool only_ahead) {
    Model *model = pursuit->model;
    Stage stage = pursuit->stages.items[index];
    Point origin = origin_of_stage(&stage);
    const Leaf *leaf = qs_try_move(model, stage.state, move, &origin);
    for (uint32_t i = 0; i < leaf->successors.count; i++) {
        const Successor *successor = &leaf->successors.items[i];
        qs_apply(model, successor,
                 memcpy(pursuit->guess, stage.state, model->slots.count * sizeof(uint32_t)));
        uint64_t sketch = qs_sketch_from(model, pursuit->guess, stage.state, stage.sketch);
        uint32_t ending = place_of(model, pursuit->guess)->story.ending;
        uint32_t distance = has_wanted_claim(pursuit, successor) && !stage.is_beyond
                                ? 0
                                : distance_of(pursuit, sketch, stage.is_beyond);
        bool is_wanted = has_wanted_claim(pursuit, successor);
        bool is_idle =
            memcmp(pursuit->guess, stage.state, model->slots.count * sizeof(uint32_t)) == 0 &&
            !is_wanted;
        if (successor->sureness & IS_REFILL || is_idle ||
            (distance == NONE && ending != NONE && !model->image->endings[ending].wins) ||
            (only_ahead && distance >= stage.distance && !is_wanted)) {
            continue;
        }
        Intent intent = {TRY_MOVE,
                         move,
                         *successor->manner,
                         sketch,
                         successor->option,
                         qs_cause_of(model, move, successor),
                         qs_unserved_in(model, pursuit->guess),
                         successor->feat != NONE,
                         move.kind == MOVE_CROSS && successor->write_count == 0 &&
                             successor->trigger == NONE};
        intent.move.subject = names_object(move.kind) ? real_id : move.subject;
        intent.manner.rolls = (RollList){0};
        LIST_COPY(&pursuit->arena.allocator, intent.manner.rolls, successor->manner->rolls);
        bool is_doubtful = !(successor->sureness & (SURE_BY_PLAYER | SURE_IN_TIME));
        add_task(
            pursuit,
            (Task){index, distance == NONE ? stage.distance + DETOUR : distance, false, intent},
            (is_doubtful && !only_ahead ? 2 * STEP_ON_WAY : 0) +
                (successor->sureness & IS_HARM && !only_ahead ? 5 * DETOUR : 0));
    }
}

// What the model has no move for: leading someone, fighting those who go unseen, and scripts.
static void add_hunches(Pursuit *pursuit, uint32_t index) {
    Model *model = pursuit->model;
    Stage stage = pursuit->stages.items[index];
    const World *world = current_world(stage.play);
    bool has_chasers = false;
    for (uint32_t slot = 0; slot < world_slot_count(world); slot++) {
        const Actor *actor = actor_of(world, slot);
        has_chasers |= actor->order != ORDER_NONE && actor->target == FIRST_PLAYER_ID;
        if (actor->order == ORDER_ATTACK && actor->target == FIRST_PLAYER_ID) {
            Intent intent = {TRY_FIGHTING, {MOVE_STRIKE, world_id(world, slot), 0}, .option = NONE};
            add_task(
                pursuit,
                (Task){index, pursuit->quest->fights_first ? 0 : stage.distance, false, intent},
                !pursuit->quest->fights_first);
        }
    }
    if (qs_fingerprint(model, stage.play) != 0) {
        add_task(
            pursuit,
            (Task){
                index, stage.distance, false, {TRY_WAITING, {.kind = MOVE_TIME}, .option = NONE}},
            0);
    }
    for (uint32_t i = 0; i < model->image->count.move_scripts; i++) {
        add_task(
            pursuit,
            (Task){index, stage.distance, false, {TRY_SCRIPT, {MOVE_LIST, i, 0}, .option = NONE}},
            DETOUR);
    }
    if (!has_chasers || stage.intent.kind == TRY_STANDING) {
        return;
    }
    Zone zone = qs_zone_at(qs_zones_of_state(model, stage.state), origin_of_stage(&stage));
    uint32_t stride = zone_size(zone) / MOST_STANDS + 1;
    for (uint32_t i = 0; i < zone_size(zone); i++) {
        Point at = zone_point(zone, i);
        if (same_point(at, centre_of(tile_of(at))) &&
            (i % stride == 0 || !is_plain(zone.zones, at))) {
            Intent intent = {
                TRY_STANDING, {.kind = MOVE_ROAM}, .manner.launch.stance.at = at, .option = NONE};
            add_task(pursuit, (Task){index, stage.distance, false, intent}, 3 * STEP_ON_WAY);
        }
    }
}

static void list_all(Pursuit *pursuit, uint32_t index) {
    Model *model = pursuit->model;
    const Stage *stage = revive(pursuit, index);
    MoveList moves = {0};
    IndexList ids = {0};
    qs_abstract(model, stage->play, stage->state); // for its naming of objects
    IndexList guests = qs_real_guests(model, &pursuit->arena);
    const Leaf *list = qs_leaf_for(model, place_of(model, stage->state)->list, stage->state);
    for (uint32_t i = 0; i < list->trees.count; i++) {
        TypedMove move = move_of_tree(model, list->trees.items[i]);
        ARENA_PUSH(&pursuit->arena, moves, move);
        ARENA_PUSH(&pursuit->arena, ids, real_id_in(&guests, move.subject));
    }
    if (time_can_pass(stage->play)) {
        add_hunches(pursuit, index);
    }
    for (uint32_t i = 0; i < moves.count; i++) {
        add_intents(pursuit, index, moves.items[i], ids.items[i], false);
    }
}

static bool is_under_attack(const qs_Play *play) {
    const World *world = current_world(play);
    for (uint32_t slot = 0; world && slot < world_slot_count(world); slot++) {
        if (actor_of(world, slot)->order == ORDER_ATTACK &&
            actor_of(world, slot)->target == FIRST_PLAYER_ID) {
            return true;
        }
    }
    return false;
}

// Just after qs_abstract of the stage's play.
static void plan_from(Pursuit *pursuit, uint32_t index) {
    const Stage *stage = &pursuit->stages.items[index];
    const Witness *witness = pursuit->quest->witness;
    uint32_t at = stage->is_beyond || pursuit->quest->distances
                      ? NONE
                      : index_map_get(&pursuit->waypoints, stage->sketch);
    uint32_t distance = stage->distance;
    if (play_has_ended(stage->play)) {
        return;
    }
    // The last move may lead back to the same state, with an error on the way.
    at -= at != NONE && at > 0 && at + 1 == witness->way.count &&
          witness->way.items[at - 1].sketch == stage->sketch;
    bool has_hint = at != NONE && at + 1 < witness->way.count &&
                    witness->way.items[at + 1].move.kind < MOVE_TIME;
    if (has_hint) {
        TypedMove move = witness->way.items[at + 1].move;
        IndexList guests = qs_real_guests(pursuit->model, &pursuit->arena);
        move.detail = move.kind == MOVE_OPTION ? 0 : move.detail;
        add_intents(pursuit, index, move, real_id_in(&guests, move.subject), true);
    }
    bool must_fight = pursuit->quest->fights_first && is_under_attack(stage->play);
    add_task(pursuit, (Task){index, must_fight ? 0 : distance, .lists_all = true}, 0);
}

// ---- Steps ----

static void win_feat(Pursuit *pursuit, uint32_t feat) {
    pursuit->checker->feats.items[feat].is_won = true;
}

// A fight is won by whoever goes on to finish the game, or has just struck down the last attacker.
// A hazard has been dodged by whoever finishes, or gets out of its level.
static void note_feats(Pursuit *pursuit, Stage *stage, const Stage *parent, qs_Play *play) {
    const Performer *performer = &pursuit->performer;
    const GameSlice *slice = &pursuit->model->slice;
    uint32_t ending = story_state(play).ending;
    bool has_finished = ending != NONE && is_good_ending(slice->image, ending);
    IndexList begun = {0};
    LIST_COPY(&pursuit->arena.allocator, begun, stage->begun);
    for (uint32_t i = 0; i < performer->begun.count + slice->hazards.count; i++) {
        uint32_t hazard = i - performer->begun.count;
        bool is_hazard = i >= performer->begun.count;
        uint32_t scope = is_hazard ? slice->hazards.items[hazard].scope : EVERYWHERE;
        if (is_hazard &&
            (!current_world(play) || (scope != EVERYWHERE && scope != current_level(play)))) {
            continue;
        }
        uint32_t feat = is_hazard ? feat_now(pursuit->model, play, FEAT_DODGE, hazard)
                                  : performer->begun.items[i];
        if (!lists(&begun, feat)) {
            ARENA_PUSH(&pursuit->arena, begun, feat);
        }
    }
    stage->begun = begun;
    bool has_struck_last = stage->intent.move.kind == MOVE_STRIKE && !performer->has_fallen &&
                           ending == NONE && current_world(play) && parent &&
                           current_level(parent->play) == current_level(play) &&
                           is_under_attack(parent->play) && !is_under_attack(play);
    for (uint32_t i = 0; !pursuit->quest->from && i < begun.count; i++) {
        uint32_t subject = feat_at(pursuit->checker, begun.items[i])->subject;
        FeatKind kind = feat_at(pursuit->checker, begun.items[i])->kind;
        uint32_t scope = kind == FEAT_DODGE ? slice->hazards.items[subject].scope
                         : kind == FEAT_FIGHT
                             ? slice->image->triggers[slice->kinds.owners[subject]].scope
                             : EVERYWHERE;
        bool is_there = scope == EVERYWHERE || scope == current_level(play);
        if (has_finished || (kind == FEAT_FIGHT && has_struck_last && is_there) ||
            (kind == FEAT_DODGE && !is_there && ending == NONE)) {
            win_feat(pursuit, begun.items[i]);
        }
    }
    // So is a day on which the game is finished.
    if (!pursuit->quest->from && has_finished && parent &&
        qs_outline_shop(parent->play).open_level != NONE) {
        win_feat(pursuit, qs_number_feat(pursuit->checker, performer->day));
    }
    for (uint32_t i = 0; !pursuit->quest->from && i < performer->won.count; i++) {
        win_feat(pursuit, performer->won.items[i]);
    }
}

// Whether no play has been just there before, and as soon.
static bool is_worth_going_on(Pursuit *pursuit, const Stage *stage, const qs_Play *play) {
    const Model *model = pursuit->model;
    uint64_t key = hash_add(hash_add(stage->sketch, stage->is_beyond), qs_fingerprint(model, play));
    key = hash_add(key, qs_timing_of(model, play));
    if (stage->intent.kind == TRY_STANDING || stage->intent.kind == TRY_FIGHTING) {
        key = hash_add(hash_add(key, stage->intent.move.subject),
                       (uint64_t)stage->intent.manner.launch.stance.at.x << 32 |
                           (uint32_t)stage->intent.manner.launch.stance.at.y);
    }
    uint32_t ticks = is_exact(model) ? 0 : (uint32_t)ticks_played(play);
    if (index_map_get(&pursuit->visited, key) <= ticks) {
        return false;
    }
    qs_index_map_put(&pursuit->visited, &pursuit->arena.allocator, key, ticks);
    return true;
}

// The way to a fight may end as it began, since the model may not see the attackers.
static bool has_begun(const Pursuit *pursuit, const Stage *stage, uint32_t number) {
    const Feat *feat = feat_at(pursuit->checker, number);
    bool has = feat->kind != FEAT_FIGHT && distance_of(pursuit, stage->sketch, false) == 0;
    for (uint32_t i = 0; i < stage->begun.count; i++) {
        has |= qs_is_no_easier(feat_at(pursuit->checker, stage->begun.items[i]), feat);
    }
    return has;
}

// Takes over the play and its state, which qs_abstract has just filled in.
static void arrive(Pursuit *pursuit, Stage stage, qs_Play *play, uint32_t *state) {
    const Quest *quest = pursuit->quest;
    const Stage *parent = stage.parent == NONE ? NULL : &pursuit->stages.items[stage.parent];
    uint32_t index = pursuit->stages.count;
    bool was_beyond = stage.is_beyond;
    stage.lines = pursuit->performer.lines;
    stage.trigger = pursuit->performer.trigger;
    stage.has_travelled = parent && current_level(parent->play) != current_level(play);
    note_feats(pursuit, &stage, parent, play);
    stage.is_beyond |= quest->witness && quest->witness->claim == CLAIM_FEAT &&
                       has_begun(pursuit, &stage, quest->witness->subject);
    if (stage.is_beyond && !was_beyond) {
        pursuit->queue.count = 0;
    }
    uint32_t distance = distance_of(pursuit, stage.sketch, stage.is_beyond);
    stage.distance = distance != NONE ? distance : (parent ? parent->distance : 0) + DETOUR;
    ARENA_PUSH(&pursuit->arena, pursuit->stages, stage);
    IndexList errors = pursuit->performer.errors;
    bool goes_on = is_worth_going_on(pursuit, &stage, play);
    hold(pursuit, index, play, state);
    if (goes_on) {
        plan_from(pursuit, index);
    }
    pursuit->arrival = (Arrival){play, state, stage.sketch, &errors, 0, NONE};
    if (quest->is_goal(quest->context, &pursuit->arrival)) {
        pursuit->goal = index;
    }
}

// What the customers of the day that opens here should want, the last first.
static IndexList tastes_after(Pursuit *pursuit, const Intent *intent) {
    const Witness *witness = pursuit->quest->witness;
    IndexList tastes = {0};
    uint32_t at = witness && qs_orders_matter(pursuit->model)
                      ? index_map_get(&pursuit->waypoints, intent->sketch)
                      : NONE;
    for (uint32_t i = at + 1;
         at != NONE && i < witness->way.count && witness->way.items[i].move.kind != MOVE_OPEN;
         i++) {
        if (witness->way.items[i].offer != NONE) {
            ARENA_PUSH(&pursuit->arena, tastes, witness->way.items[i].offer);
        }
    }
    while (tastes.count > 0 && tastes.count < intent->customers) {
        ARENA_PUSH(&pursuit->arena, tastes, NONE);
    }
    reverse_indices(&tastes);
    return tastes;
}

typedef struct Take {
    qs_Play *play;
    uint32_t *state;
    Stage stage;
    Performer performer;
    uint32_t distance;
} Take;

// False if the form comes to nothing.
static bool play_form(Pursuit *pursuit, uint32_t from, const Task *task, int form, Take *take) {
    Performer *performer = &pursuit->performer;
    Stage parent = *revive(pursuit, from);
    qs_play_copy(take->play, parent.play);
    performer->state = parent.state;
    performer->tastes =
        task->intent.move.kind == MOVE_OPEN ? tastes_after(pursuit, &task->intent) : parent.tastes;
    qs_begin_step(performer, take->play, task->intent.manner.rolls);
    Performance performance = qs_perform(performer, &task->intent, form);
    if (qs_end_step(performer) && performance == FORM_IS_PLAYED) {
        TextList lines = performer->lines;
        qs_play_copy(take->play, parent.play);
        play_lines(pursuit, take->play, lines);
    }
    if (performance != FORM_IS_PLAYED || !qs_abstract(pursuit->model, take->play, take->state)) {
        return false;
    }
    take->stage =
        (Stage){from,
                .intent = task->intent,
                .sketch = qs_sketch_from(pursuit->model, take->state, parent.state, parent.sketch),
                .begun = parent.begun,
                .tastes = performer->tastes,
                .is_beyond = parent.is_beyond};
    take->performer = *performer;
    take->distance = distance_of(pursuit, take->stage.sketch, parent.is_beyond);
    return true;
}

// The stage before the crossings that led here and changed nothing else.
static uint32_t stage_before_walks(const Pursuit *pursuit, uint32_t index) {
    const Stage *stages = pursuit->stages.items;
    return stages[index].intent.is_silent && stages[index].sketch == stages[index].intent.sketch &&
                   stages[index].parent != NONE
               ? stages[index].parent
               : index;
}

// Plays its forms until one does as well as the model expects. Failing that, the best will do.
static void carry_out(Pursuit *pursuit, const Task *task) {
    Take best = {.distance = NONE};
    Take take = {take_play(pursuit), .state = take_state(pursuit)};
    uint32_t earlier = stage_before_walks(pursuit, task->stage);
    bool is_done = false;
    for (int attempt = 0; attempt < 2 * MOST_FORMS && !is_done; attempt++) {
        int form = attempt / 2;
        bool skips_walks = attempt % 2 == 0;
        if ((skips_walks && (earlier == task->stage || !qs_finds_own_way(&task->intent, form))) ||
            !play_form(pursuit, skips_walks ? earlier : task->stage, task, form, &take)) {
            continue;
        }
        is_done = take.stage.sketch == task->intent.sketch ||
                  (take.distance < task->distance && !skips_walks && !is_exact(pursuit->model));
        if (is_done || (!skips_walks && (!best.play || take.distance < best.distance))) {
            Take worse = best;
            best = take;
            take = worse.play ? worse : (Take){take_play(pursuit), .state = take_state(pursuit)};
        }
    }
    give_back(pursuit, take.play, take.state);
    if (best.play) {
        bool is_stale = !is_done || !pursuit->stages.items[best.stage.parent].play;
        revive(pursuit, best.stage.parent);
        pursuit->performer = best.performer;
        if (is_stale) {
            qs_abstract(pursuit->model, best.play, best.state); // for its naming of objects
        }
        arrive(pursuit, best.stage, best.play, best.state);
    }
}

// No `roll` can come before a game's start, so a seed must give the start that the guide wants.
static void start_game(Pursuit *pursuit) {
    Model *model = pursuit->model;
    Performer *performer = &pursuit->performer;
    qs_Play *blank = take_play(pursuit);
    qs_Play *play = take_play(pursuit);
    uint32_t *state = take_state(pursuit);
    const Witness *witness = pursuit->quest->witness;
    Stage stage = {NONE, .intent = {.move.kind = MOVE_START, .option = NONE}};
    for (pursuit->seed = 1;; pursuit->seed++) {
        qs_play_copy(play, blank);
        dice_of(play)->state = pursuit->seed;
        qs_begin_step(performer, play, (RollList){0});
        qs_step_start(play);
        qs_end_step(performer);
        qs_abstract(model, play, state);
        stage.sketch = qs_sketch_of(model, state);
        bool wants_error = witness && witness->claim == CLAIM_ERROR && witness->way.count == 1 &&
                           performer->errors.count == 0 && pursuit->seed < MOST_SEEDS / 100;
        if ((distance_of(pursuit, stage.sketch, false) != NONE && !wants_error) ||
            performer->rolled.count == 0 || pursuit->seed == MOST_SEEDS ||
            qs_must_stop(pursuit->checker)) {
            break;
        }
    }
    give_back(pursuit, blank, NULL);
    arrive(pursuit, stage, play, state);
}

static void start_midway(Pursuit *pursuit) {
    qs_Play *play = take_play(pursuit);
    uint32_t *state = take_state(pursuit);
    qs_concretise(pursuit->model, pursuit->quest->from, play);
    qs_abstract(pursuit->model, play, state);
    pursuit->performer.trigger = NONE;
    arrive(pursuit,
           (Stage){NONE, .intent.option = NONE, .sketch = qs_sketch_of(pursuit->model, state)},
           play, state);
}

// ---- The script ----

static uint64_t ticks_of_wait(const char *line) {
    Number seconds;
    return slice_starts_with(slice_of(line), "wait ") &&
                   parse_number(slice_of(line + strlen("wait ")), &seconds)
               ? ticks_in(seconds)
               : 0;
}

// Waits in a row become one, unless the first is cut short by where it leads.
static void add_line(Arena *arena, TextList *lines, const char *line, bool may_join) {
    uint64_t before =
        lines->count > 0 && may_join ? ticks_of_wait(lines->items[lines->count - 1]) : 0;
    bool joins = before > 0 && ticks_of_wait(line) > 0;
    const char *kept = joins ? qs_wait_line(arena, before + ticks_of_wait(line))
                             : qs_copy_text(arena, slice_of(line));
    lines->count -= joins;
    ARENA_PUSH(arena, *lines, kept);
}

static Playback *playback_of(Pursuit *pursuit) {
    Arena *arena = &pursuit->checker->report->arena;
    const Stage *stages = pursuit->stages.items;
    const Stage *last = &stages[pursuit->goal];
    Playback *playback = ARENA_NEW(&pursuit->checker->arena, Playback);
    IndexList chain = {0};
    *playback = (Playback){ARENA_NEW(arena, Replay),
                           0,
                           last->intent.move,
                           last->intent.option,
                           last->trigger,
                           last->intent.cause,
                           last->sketch,
                           last->parent == NONE ? 0 : stages[last->parent].sketch,
                           qs_play_hash(last->play),
                           .ending = pursuit->arrival.ending};
    LIST_COPY(&pursuit->checker->arena.allocator, playback->feats, last->begun);
    playback->replay->seed = pursuit->seed;
    for (uint32_t at = pursuit->goal; at != NONE && !pursuit->quest->from; at = stages[at].parent) {
        ARENA_PUSH(&pursuit->arena, chain, at);
    }
    TextList *lines = &playback->replay->lines;
    for (uint32_t i = chain.count; i-- > 0;) {
        const Stage *stage = &stages[chain.items[i]];
        for (uint32_t k = 0; k < stage->lines.count; k++) {
            add_line(arena, lines, stage->lines.items[k],
                     k > 0 || !stages[stage->parent].has_travelled);
            playback->last_step_line = k == 0 ? lines->count - 1 : playback->last_step_line;
        }
    }
    if (pursuit->arrival.ticks_more > 0) {
        add_line(arena, lines, qs_wait_line(&pursuit->arena, pursuit->arrival.ticks_more),
                 !last->has_travelled);
        playback->last_step_line = lines->count - 1;
        playback->last_move = (TypedMove){.kind = MOVE_TIME};
        playback->option = playback->trigger = NONE;
    }
    return playback;
}

Playback *qs_find_play(const Quest *quest) {
    Model *model = quest->model;
    Pursuit pursuit = {quest, model, model->checker, .goal = NONE};
    qs_open_arena(model->checker, &pursuit.arena);
    qs_open_performer(&pursuit.performer, model, &pursuit.arena);
    pursuit.guess = take_state(&pursuit);
    for (uint32_t i = 0; quest->witness && i < quest->witness->way.count; i++) {
        qs_index_map_put(&pursuit.waypoints, &pursuit.arena.allocator,
                         quest->witness->way.items[i].sketch, i);
    }
    (quest->from ? start_midway : start_game)(&pursuit);
    for (uint32_t steps = 0; pursuit.goal == NONE && pursuit.queue.count > 0 &&
                             steps < quest->most_steps && !qs_must_stop(model->checker);) {
        Task task = pursuit.tasks.items[heap_pop(&pursuit.queue).index];
        if (task.lists_all) {
            list_all(&pursuit, task.stage);
        } else {
            carry_out(&pursuit, &task);
            steps++;
        }
    }
    Playback *playback = pursuit.goal == NONE ? NULL : playback_of(&pursuit);
    for (uint32_t i = 0; i < pursuit.stages.count; i++) {
        qs_drop_play(model->checker, pursuit.stages.items[i].play);
    }
    for (uint32_t i = 0; i < pursuit.spare_plays.count; i++) {
        qs_drop_play(model->checker, pursuit.spare_plays.items[i]);
    }
    qs_arena_release(&pursuit.arena);
    return playback;
}
