#include "check/findings/history.h"

#include "play/runner.h"
#include "runtime/step.h"

enum { LONGEST_WAIT = 600 * TICKS_PER_SECOND };

static bool changes_state(const Image *image, const Instruction *at) {
    if (at->operation < OP_JUMP) {
        return at->to < image->count.variables;
    }
    return at->operation == OP_RESULT ||
           (deeds_at(at) & (DOES_SWITCH | DOES_SPAWN | DOES_REMOVE | DOES_PLACE | DOES_WRITE |
                            DOES_WOUND | DOES_KILL | DOES_ORDER));
}

static Moment next_moment(History *history) {
    history->now.order++;
    history->now.tick = ticks_played(history->play);
    return history->now;
}

static void notice(Spy *spy, SpyNotice notice) {
    History *history = (History *)spy;
    const GameSlice *slice = &history->model->slice;
    if (notice.kind == NOTICE_START) {
        history->started[notice.index] = next_moment(history);
        history->starts[notice.index]++;
    } else if (notice.kind == NOTICE_TELEPORT && notice.index == FIRST_PLAYER_ID) {
        history->teleport = next_moment(history).order;
    } else if (notice.kind == NOTICE_INSTRUCTION &&
               deeds_at(&slice->image->instructions[notice.index]) & DOES_TALK) {
        history->talker = slice->kinds.owners[notice.index];
        history->talk = slice->image->instructions[notice.index].a;
    } else if (notice.kind == NOTICE_INSTRUCTION && bit_test(slice->is_live, notice.index) &&
               slice->kinds.owners[notice.index] != NONE &&
               changes_state(slice->image, &slice->image->instructions[notice.index])) {
        if (history->done[notice.index].order == 0) {
            CHECK_PUSH(history->model->checker, history->deeds, notice.index);
        }
        history->done[notice.index] = next_moment(history);
    }
}

void qs_open_history(History *history, Model *model, const Playback *playback) {
    Arena *arena = &model->checker->arena;
    const Image *image = model->image;
    const TextList *lines = &playback->replay->lines;
    *history = (History){.spy.notice = notice,
                         .model = model,
                         .play = qs_new_play(model->checker),
                         .now.line = NONE,
                         .talker = NONE,
                         .done = ARENA_ARRAY(arena, Moment, image->count.instructions + 1),
                         .started = ARENA_ARRAY(arena, Moment, image->count.triggers + 1),
                         .starts = ARENA_ARRAY(arena, uint32_t, image->count.triggers + 1)};
    qs_set_spy(history->play, &history->spy);
    dice_of(history->play)->state = playback->replay->seed;
    unmute(history->play);
    Runner *runner = qs_runner_create(
        &(RunnerDef){.play = history->play, .without_undo = true, .allocator = arena->allocator});
    qs_step_start(history->play);
    qs_runner_flush(runner);
    for (uint32_t i = 0; i < lines->count; i++) {
        history->now.line = i;
        if (i == playback->last_step_line) {
            history->last_step = history->now.order;
        }
        qs_runner_do(runner, lines->items[i]);
    }
    qs_runner_destroy(runner);
    qs_mute(history->play);
    history->now.line = lines->count;
}

void qs_close_history(History *history) {
    Checker *checker = history->model->checker;
    const Image *image = checker->image;
    const qs_Allocator *allocator = &checker->arena.allocator;
    qs_drop_play(checker, history->play);
    qs_release(allocator, history->done, (image->count.instructions + 1) * sizeof(Moment));
    qs_release(allocator, history->started, (image->count.triggers + 1) * sizeof(Moment));
    qs_release(allocator, history->starts, (image->count.triggers + 1) * sizeof(uint32_t));
}

bool qs_wait_for_deed(History *history) {
    uint32_t since = history->now.order;
    uint64_t end = ticks_played(history->play) + LONGEST_WAIT;
    while (time_can_pass(history->play) && !qs_must_stop(history->model->checker)) {
        uint64_t ticks = qs_ticks_to_next_event(history->model, history->play);
        if (ticks > end - ticks_played(history->play)) {
            return false;
        }
        for (uint64_t i = 0; i < ticks && time_can_pass(history->play); i++) {
            qs_play_tick(history->play, NULL);
        }
        if (qs_actors_since(history, since).count > 0) {
            return true;
        }
    }
    return false;
}

static bool is_likelier_cause(const History *history, uint32_t address, uint32_t rival) {
    const uint32_t *owners = history->model->slice.kinds.owners;
    Moment own = history->done[address];
    Moment other = history->done[rival];
    if (own.tick != other.tick) {
        return own.tick > other.tick;
    }
    if (history->starts[owners[address]] != history->starts[owners[rival]]) {
        return history->starts[owners[address]] < history->starts[owners[rival]];
    }
    return own.order < other.order;
}

IndexList qs_actors_since(const History *history, uint32_t order) {
    const uint32_t *owners = history->model->slice.kinds.owners;
    uint32_t best = NONE;
    IndexList actors = {0};
    for (uint32_t i = 0; i < history->deeds.count; i++) {
        uint32_t address = history->deeds.items[i];
        if (history->done[address].order > order &&
            (best == NONE || is_likelier_cause(history, address, best))) {
            best = address;
        }
    }
    if (best != NONE) {
        CHECK_PUSH(history->model->checker, actors, owners[best]);
    }
    for (uint32_t i = 0; i < history->deeds.count; i++) {
        uint32_t address = history->deeds.items[i];
        if (history->done[address].order > order && !lists(&actors, owners[address])) {
            CHECK_PUSH(history->model->checker, actors, owners[address]);
        }
    }
    return actors;
}

uint32_t qs_last_to_do(const History *history, uint32_t deeds, uint32_t kind) {
    GameSlice *slice = &history->model->slice;
    uint32_t last = NONE;
    for (uint32_t i = 0; i < history->deeds.count; i++) {
        uint32_t address = history->deeds.items[i];
        if (deeds_at(&slice->image->instructions[address]) & deeds &&
            lists(SUBJECTS(slice, address), kind) &&
            (last == NONE || history->done[address].order > history->done[last].order)) {
            last = address;
        }
    }
    return last == NONE ? NONE : slice->kinds.owners[last];
}
