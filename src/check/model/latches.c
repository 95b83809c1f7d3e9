// The objects that follow from the story: see slice/latches.c. Value 0 of such a slot is the object
// before its latch has run, and its last value the object afterwards.
#include "check/model/attempt.h"

#include "runtime/evaluate.h"
#include "runtime/script/script.h"

void qs_learn_latches(Model *model, uint32_t level) {
    const Ground *ground = &model->grounds[level];
    Packer *packer = &model->attempt->packer;
    qs_Play *play = NULL;
    for (uint32_t i = 0; i < ground->kept.count; i++) {
        uint32_t placement = ground->kept.items[i];
        Slot *slot = &model->slots.items[model->slot_of_placement[placement]];
        if (slot->latch == NONE) {
            continue;
        }
        play = play ? play : qs_new_play(model->checker);
        if (!qs_turn_to_level(play, level)) {
            longjmp(model->checker->out_of_memory, 1);
        }
        qs_refill_allowance(play);
        qs_start_trigger(play, slot->latch, &(Cast){0}, "");
        uint32_t own = world_find(current_world(play), model->image->placements[placement].id);
        begin_packing(packer);
        qs_pack_object(packer, play, current_world(play), own,
                       &model->slice.parts[model->slice.kinds.of_placement[placement]].keeping,
                       (Placing){.precision = own == NONE ? PRECISION_GONE : PRECISION_NONE});
        qs_pool_value(&slot->values, &model->arena, packer);
    }
    qs_drop_play(model->checker, play);
}

// The slot of the story that an instruction of a latch's condition reads, or NONE.
static uint32_t slot_read_at(const Model *model, uint32_t address) {
    const Instruction *at = &model->image->instructions[address];
    if (at->operation == OP_HAS) {
        return model->slot_of_fact[at->a];
    }
    return operand_kind(at, 1) == OPERAND_SLOT ? model->slot_of_variable[at->b] : NONE;
}

typedef struct LatchSpy {
    Spy spy;
    Attempt *attempt;
} LatchSpy;

static void notice(Spy *spy, SpyNotice notice) {
    Attempt *attempt = ((LatchSpy *)spy)->attempt;
    if (notice.kind == NOTICE_INSTRUCTION) {
        read_slot(attempt, slot_read_at(attempt->model, notice.index));
    }
}

// The attempt's own play may be in the middle of a trigger, so another is asked.
static bool has_run(const Attempt *attempt, uint32_t latch, Spy *spy) {
    const Model *model = attempt->model;
    qs_Play *play = model->pristine;
    Range code = qs_condition_of_latch(model->image, latch);
    for (uint32_t address = code.first; address < code.first + code.count; address++) {
        uint32_t read = slot_read_at(model, address);
        const Slot *source = read == NONE ? NULL : &model->slots.items[read];
        if (source && is_flag(source)) {
            restore_fact(play, source->subject, attempt->state[read]);
        } else if (source) {
            restore_value(play, source->subject, number_in(model, read, attempt->state[read]));
        }
    }
    qs_refill_allowance(play);
    qs_set_spy(play, spy);
    bool holds = qs_evaluate(play, code.first, NULL) != 0;
    qs_set_spy(play, NULL);
    return holds;
}

uint32_t qs_latched_value(const Attempt *attempt, uint32_t slot) {
    const Slot *own = &attempt->model->slots.items[slot];
    return has_run(attempt, own->latch, NULL) ? own->values.all.count - 1 : 0;
}

void qs_read_latch(Attempt *attempt, uint32_t latch) {
    LatchSpy watcher = {{.notice = notice}, attempt};
    has_run(attempt, latch, &watcher.spy);
}
