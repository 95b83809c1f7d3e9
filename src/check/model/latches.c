// The objects that follow from the facts: see slice/latches.c. Value 0 of such a slot is the object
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

// The attempt's own play may be in the middle of a trigger, so another is asked.
uint32_t qs_latched_value(const Attempt *attempt, uint32_t slot) {
    const Model *model = attempt->model;
    const Image *image = model->image;
    const Slot *own = &model->slots.items[slot];
    for (uint32_t cursor = 0, fact;
         (fact = qs_next_fact_of_latch(image, own->latch, &cursor)) != NONE;) {
        restore_fact(model->pristine, fact, attempt->state[model->slot_of_fact[fact]]);
    }
    qs_refill_allowance(model->pristine);
    uint32_t watcher = image->triggers[own->latch].watchers.first;
    return qs_evaluate(model->pristine, image->watchers[watcher].expression, NULL) != 0
               ? own->values.all.count - 1
               : 0;
}
