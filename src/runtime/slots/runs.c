// strand = wait count frame…, outermost first
// frame  = trigger address self other it loops movers goal
#include "runtime/slots/slots.h"

uint32_t qs_next_strand(const qs_Play *play, uint32_t after) {
    const Scripts *scripts = &play->state.scripts;
    uint32_t run = after == NONE ? scripts->oldest_run : run_at(play, after)->newer;
    while (run != NONE &&
           (run_at(play, run)->wait == WAIT_CALL || run_at(play, run)->wait == WAIT_TALK)) {
        run = run_at(play, run)->newer;
    }
    return run;
}

uint32_t qs_talk_count(const qs_Play *play) {
    return 1 + play->state.scripts.talks.count;
}

Talk qs_talk_at(const qs_Play *play, uint32_t index) {
    const Scripts *scripts = &play->state.scripts;
    return index == 0 ? (Talk){NONE, scripts->talk_run} : scripts->talks.items[index - 1];
}

void qs_restore_talk(qs_Play *play, Talk talk) {
    if (talk.choice == NONE) {
        play->state.scripts.talk_run = talk.run;
    } else {
        LIST_PUSH(&play->allocator, play->state.scripts.talks, talk);
    }
}

static void pack_id(Packer *packer, qs_ObjectId id) {
    if (id < FIRST_SPAWNED_ID || id == LOOP_MARK) {
        pack_word(packer, id);
    } else {
        pack_detail(packer, packer->rename(packer->context, id));
    }
}

static void pack_ids(Packer *packer, const IndexList *ids, uint32_t count) {
    pack_detail(packer, count);
    for (uint32_t i = 0; i < count; i++) {
        pack_id(packer, ids->items[i]);
    }
}

static void pack_frames(Packer *packer, const qs_Play *play, uint32_t index, Wait wait,
                        const uint64_t *uses_cast) {
    const Run *run = run_at(play, index);
    Cast cast = bit_test(uses_cast, run->trigger) ? run->cast : (Cast){0};
    if (run->caller != NONE) {
        pack_frames(packer, play, run->caller, WAIT_CALL, uses_cast);
    }
    pack_word(packer, run->trigger);
    pack_word(packer, run->address);
    pack_id(packer, cast.self);
    pack_id(packer, cast.other);
    pack_id(packer, cast.it);
    pack_ids(packer, &run->loops, run->loops.count);
    pack_ids(packer, &run->movers, wait == WAIT_MOVE ? run->movers.count : 0);
    pack_detail(packer, wait == WAIT_MOVE ? (uint32_t)run->goal.x : 0);
    pack_detail(packer, wait == WAIT_MOVE ? (uint32_t)run->goal.y : 0);
}

void qs_pack_strand(Packer *packer, const qs_Play *play, uint32_t run, Wait wait,
                    const uint64_t *uses_cast) {
    uint32_t count = 0;
    for (uint32_t frame = run; frame != NONE; frame = run_at(play, frame)->caller) {
        count++;
    }
    pack_word(packer, wait);
    pack_word(packer, count);
    pack_frames(packer, play, run, wait, uses_cast);
}

static void unpack_ids(qs_Play *play, IndexList *ids, const uint32_t **words) {
    for (uint32_t left = *(*words)++; left > 0; left--) {
        qs_ObjectId id = *(*words)++;
        LIST_PUSH(&play->allocator, *ids, id);
    }
}

uint32_t qs_unpack_strand(qs_Play *play, const uint32_t *words, uint64_t ticks_left) {
    Wait wait = (Wait)*words++;
    uint32_t index = NONE;
    for (uint32_t left = *words++; left > 0; left--) {
        uint32_t caller = index;
        if ((index = qs_new_run(play, words[0])) == NONE) {
            break;
        }
        Run *run = &play->state.scripts.runs.items[index];
        run->caller = caller;
        run->address = words[1];
        run->cast = (Cast){words[2], words[3], words[4]};
        words += 5;
        unpack_ids(play, &run->loops, &words);
        unpack_ids(play, &run->movers, &words);
        run->goal = (Point){(int32_t)words[0], (int32_t)words[1]};
        words += 2;
        run->due = qs_scope_clock(play, play->image->triggers[run->trigger].scope) + ticks_left;
        qs_file_run(play, index, left > 1 ? WAIT_CALL : wait);
    }
    return index;
}
