// Finds a real play that gets where the model says that play can, by a best-first search on the
// runtime. The model proposes each step, with its dice and the place to stand, and a guide says how
// far from the goal that would be. The step is then played as commands, and what really came of it
// is read back into the model. So it doesn't matter if real timing differs from the model's: a play
// that is found is real, and the goal is tested on it.
#include "check/replay/pursuit.h"

#include "runtime/step.h"
#include "runtime/workshop/workshop.h"

enum { MOST_PLAYS_KEPT = 24, MOST_SEEDS = 20000 };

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

Stage *qs_revive_stage(Pursuit *pursuit, uint32_t index) {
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
    key = hash_add(key, (uint64_t)stage->poise.x << 32 | (uint32_t)stage->poise.y);
    key = hash_add(key, stage->intent.kind == TRY_FIGHTING ? stage->intent.move.subject : 0);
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
    if (stage.intent.kind == TRY_STANDING) {
        stage.poise = stage.intent.manner.launch.stance.at;
    } else if (parent && stage.intent.move.kind == MOVE_TIME) {
        stage.poise = parent->poise;
    }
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
        qs_plan_from(pursuit, index);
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
    Stage parent = *qs_revive_stage(pursuit, from);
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
        qs_revive_stage(pursuit, best.stage.parent);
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
            qs_list_all_intents(&pursuit, task.stage);
        } else {
            carry_out(&pursuit, &task);
            steps++;
        }
    }
    Playback *playback = pursuit.goal == NONE ? NULL : qs_playback_of(&pursuit);
    for (uint32_t i = 0; i < pursuit.stages.count; i++) {
        qs_drop_play(model->checker, pursuit.stages.items[i].play);
    }
    for (uint32_t i = 0; i < pursuit.spare_plays.count; i++) {
        qs_drop_play(model->checker, pursuit.spare_plays.items[i]);
    }
    qs_arena_release(&pursuit.arena);
    return playback;
}
