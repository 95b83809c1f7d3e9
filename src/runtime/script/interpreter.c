// The instructions that steer a run: calls, waits and loops over objects.
#include "runtime/script/script.h"

#include "runtime/output.h"
#include "runtime/story/story.h"
#include "runtime/world/filter.h"

// A run on the C stack.
typedef struct Frame {
    uint32_t trigger;
    uint32_t address;
    uint32_t first_loop; // in the scratch's `loops`
    Cast cast;
} Frame;

static uint32_t run_frame(qs_Play *play, Frame *frame);

const Requirement *qs_unmet_requirement(qs_Play *play, uint32_t trigger, const Cast *cast) {
    Range range = play->image->triggers[trigger].requirements;
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        if (qs_evaluate(play, play->image->requirements[i].expression, cast) == 0) {
            return &play->image->requirements[i];
        }
    }
    return NULL;
}

bool qs_may_start(qs_Play *play, uint32_t trigger, const Cast *cast, const char *cause) {
    const Requirement *unmet = qs_unmet_requirement(play, trigger, cast);
    if (unmet && is_tracing(play)) {
        qs_trace(play, QS_TRACE_HELD_BACK, trigger, unmet->site, "not started by %s: stopped by %s",
                 cause, shown_text(play, unmet->explanation, cast));
    }
    return !unmet;
}

void qs_set_enabled(qs_Play *play, uint32_t trigger, bool enabled) {
    tell_spy(play, (SpyNotice){NOTICE_TRIGGER, .index = trigger});
    bit_put(play->state.scripts.disabled, trigger, !enabled);
    touch(play, play->image->info.channels.triggers + trigger);
}

// Gives the run that it became by waiting, or NONE if it has ended.
static uint32_t begin(qs_Play *play, uint32_t index, const Cast *cast, const char *cause) {
    const Trigger *trigger = &play->image->triggers[index];
    if (is_tracing(play)) {
        qs_trace(play, QS_TRACE_STARTED, index, trigger->site, "started by %s", cause);
    }
    tell_spy(play, (SpyNotice){NOTICE_START, .index = index});
    return run_frame(play,
                     &(Frame){index, trigger->code.first, play->script_scratch.loops.count, *cast});
}

static uint32_t site_before(const qs_Play *play, const Frame *frame) {
    return play->image->instruction_sites[frame->address - 1];
}

// NONE if there is no room, which stops the run.
static uint32_t suspend(qs_Play *play, const Frame *frame) {
    Scripts *scripts = &play->state.scripts;
    if (scripts->run_count >= MAX_WAITING_RUNS) {
        qs_complain(
            play, CODE_LIMIT, site_before(play, frame),
            "the game has reached its limit of 100,000 waiting runs, so this one is dropped");
        play->step.blocks_left = -1;
        return NONE;
    }
    uint32_t index = qs_new_run(play, frame->trigger);
    if (index != NONE) {
        Run *run = &scripts->runs.items[index];
        const IndexList *loops = &play->script_scratch.loops;
        run->address = frame->address;
        run->cast = frame->cast;
        for (uint32_t i = frame->first_loop; i < loops->count; i++) {
            LIST_PUSH(&play->allocator, run->loops, loops->items[i]);
        }
        if (is_tracing(play)) {
            qs_trace(play, QS_TRACE_WAITS, frame->trigger, site_before(play, frame), "waits");
        }
    }
    return index;
}

static uint32_t wait_for(qs_Play *play, const Frame *frame, Wait wait, uint64_t due) {
    uint32_t run = suspend(play, frame);
    if (run != NONE) {
        play->state.scripts.runs.items[run].due = due;
        qs_file_run(play, run, wait);
    }
    return run;
}

// No time passes in a text location. A level's own run that is on its way out of the level still
// sleeps, to go on when the player is back.
static bool wait_ends_at_once(const qs_Play *play, uint32_t scope) {
    const Destination *travel = &play->step.travel;
    uint32_t level = travel->kind == GO_NOWHERE ? current_level(play)
                                                : play->image->locations[travel->index].level;
    return level == NONE && (scope == EVERYWHERE || current_level(play) == NONE);
}

// Waits only for its turn, so that the player can leave the level first. Always true.
static bool give_way(qs_Play *play, const Frame *frame, uint32_t *run) {
    *run = suspend(play, frame);
    if (*run != NONE) {
        qs_wake_run(play, *run);
    }
    return true;
}

static void open_loop(qs_Play *play, const Frame *frame, uint32_t filter) {
    IndexList *loops = &play->script_scratch.loops;
    LIST_PUSH(&play->allocator, *loops, frame->cast.it);
    LIST_PUSH(&play->allocator, *loops, LOOP_MARK);
    uint32_t first = loops->count;
    qs_filter_ids(&(Search){play, &play->program, &frame->cast}, filter, loops);
    charge_for_objects(play, loops->count - first);
    for (uint32_t end = loops->count; first + 1 < end; first++) {
        uint32_t id = loops->items[first];
        loops->items[first] = loops->items[--end];
        loops->items[end] = id;
    }
}

static qs_ObjectId pop(qs_Play *play, const Frame *frame) {
    IndexList *loops = &play->script_scratch.loops;
    return loops->count > frame->first_loop ? loops->items[--loops->count] : LOOP_MARK;
}

// False after closing the loop, which `to_the_end` does at once.
static bool advance_loop(qs_Play *play, Frame *frame, bool to_the_end) {
    do {
        frame->cast.it = pop(play, frame);
    } while (frame->cast.it != LOOP_MARK &&
             (to_the_end || world_find(current_world(play), frame->cast.it) == NONE));
    if (frame->cast.it != LOOP_MARK) {
        return true;
    }
    frame->cast.it = pop(play, frame);
    return false;
}

static uint32_t call(qs_Play *play, const Frame *frame, const Instruction *at) {
    const char *cause = "";
    if (is_tracing(play)) {
        cause =
            qs_format(&play->output.text, "[%s] in %s", at->operation == OP_RUN ? "run" : "start",
                      image_string(play->image, play->image->triggers[frame->trigger].title));
    }
    return qs_may_start(play, at->a, &frame->cast, cause) ? begin(play, at->a, &frame->cast, cause)
                                                          : NONE;
}

// Carries out one instruction. True if the run leaves the stack; *run is then what it became.
static bool obey(qs_Play *play, Frame *frame, const Instruction *at, uint32_t *run) {
    uint32_t scope = play->image->triggers[frame->trigger].scope;
    Scripts *scripts = &play->state.scripts;
    Point goal = {0};
    switch ((Operation)at->operation) {
    case OP_RUN: {
        uint32_t called = call(play, frame, at);
        if (called != NONE) {
            *run = wait_for(play, frame, WAIT_CALL, 0);
            scripts->runs.items[called].caller = *run;
        }
        return called != NONE;
    }
    case OP_START:
        call(play, frame, at);
        return false;
    case OP_WAIT:
        if (wait_ends_at_once(play, scope)) {
            return play->step.travel.kind != GO_NOWHERE && give_way(play, frame, run);
        }
        *run = wait_for(play, frame, WAIT_TIME,
                        qs_scope_clock(play, scope) + MAX(ticks_in(play->state.values[at->a]), 1));
        return true;
    case OP_WAIT_UNTIL:
        if (qs_evaluate(play, play->image->watchers[at->a].expression, &frame->cast) != 0) {
            return false;
        }
        *run = wait_for(play, frame, WAIT_UNTIL, 0);
        return true;
    case OP_TALK:
        *run = wait_for(play, frame, WAIT_TALK, 0);
        qs_talk(play, at->a, *run);
        return true;
    case OP_MOVE_AND_WAIT:
        qs_act(play, at, &frame->cast, &goal);
        if (handler_of(play) && current_world(play) &&
            play->spy->answer(play->spy, (Question){QUESTION_UNSEEN_WALK, .at = at})) {
            *run = wait_for(play, frame, WAIT_TIME, qs_scope_clock(play, scope) + UNKNOWN_TICKS);
            return true;
        }
        if (!qs_are_moving(play, &play->world_scratch.matches, goal)) {
            return false;
        }
        *run = wait_for(play, frame, WAIT_MOVE, 0);
        if (*run != NONE) {
            scripts->runs.items[*run].goal = goal;
            LIST_COPY(&play->allocator, scripts->runs.items[*run].movers,
                      play->world_scratch.matches);
        }
        return true;
    case OP_EACH:
        open_loop(play, frame, at->a);
        return false;
    case OP_NEXT:
        frame->address = advance_loop(play, frame, false) ? frame->address : at->to;
        return false;
    case OP_UNWIND:
        for (uint32_t i = 0; i < at->a; i++) {
            advance_loop(play, frame, true);
        }
        return false;
    default:
        qs_act(play, at, &frame->cast, &goal);
        return false;
    }
}

static bool must_stop(const qs_Play *play) {
    return is_runaway(play) || play_has_ended(play) || play->out_of_memory;
}

static uint32_t run_frame(qs_Play *play, Frame *frame) {
    uint32_t run = NONE;
    if (++play->step.call_depth > MAX_CALL_DEPTH) {
        play->step.blocks_left = -1;
    }
    while (!must_stop(play)) {
        play->step.running = frame->trigger;
        frame->address = qs_execute(play, &play->program, frame->address, &frame->cast) + 1;
        const Instruction *at = &play->program.instructions[frame->address - 1];
        if (play->output.traces_blocks && at->operation != OP_END) {
            qs_trace(play, QS_TRACE_ACTS, frame->trigger, site_before(play, frame), "acts");
        }
        // A trigger that only called into the cycle does nothing from then on, so it isn't named.
        if (runaway_is_near(play)) {
            qs_suspect(play, frame->trigger);
        }
        if (is_runaway(play) && play->script_scratch.runaway_site == 0) {
            play->script_scratch.runaway_site = site_before(play, frame);
        }
        if (at->operation == OP_END || is_runaway(play) || obey(play, frame, at, &run)) {
            break;
        }
    }
    if (is_runaway(play) && play->script_scratch.suspect_count == 0) {
        qs_suspect(play, frame->trigger);
    }
    play->script_scratch.loops.count = frame->first_loop;
    play->step.call_depth--;
    return run;
}

static void finish_outermost(qs_Play *play) {
    if (play->step.travel.kind != GO_NOWHERE && !is_runaway(play)) {
        qs_finish_travel(play);
    }
}

void qs_start_trigger(qs_Play *play, uint32_t trigger, const Cast *cast, const char *cause) {
    begin(play, trigger, cast, cause);
    finish_outermost(play);
}

void qs_call_trigger(qs_Play *play, uint32_t trigger, Cast cast) {
    if (qs_may_start(play, trigger, &cast, "Run")) {
        qs_start_trigger(play, trigger, &cast, "Run");
    }
}

// Gives the run to go on with, or NONE.
static uint32_t resume_one(qs_Play *play, uint32_t index) {
    Scripts *scripts = &play->state.scripts;
    Run *run = &scripts->runs.items[index];
    if (!is_in_scope(play, run->trigger)) {
        run->due = run->movers.count = 0;
        qs_file_run(play, index, WAIT_TIME);
        return NONE;
    }
    Frame frame = {run->trigger, run->address, 0, run->cast};
    uint32_t caller = run->caller;
    LIST_COPY(&play->allocator, play->script_scratch.loops, run->loops);
    qs_free_run(play, index);
    if (is_tracing(play)) {
        qs_trace(play, QS_TRACE_GOES_ON, frame.trigger,
                 play->image->instruction_sites[frame.address], "goes on");
    }
    uint32_t waiting = run_frame(play, &frame);
    if (waiting != NONE) {
        scripts->runs.items[waiting].caller = caller;
    } else if (must_stop(play)) {
        qs_drop_run(play, caller);
    } else {
        return caller;
    }
    return NONE;
}

void qs_resume_run(qs_Play *play, uint32_t run) {
    while (run != NONE) {
        run = resume_one(play, run);
    }
    finish_outermost(play);
}
