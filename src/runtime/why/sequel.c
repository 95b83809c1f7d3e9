// What becomes of a trigger that does start: it may pass over all its actions, or come to wait.
#include "runtime/why/inquiry.h"

static bool is_action(const Image *image, const Instruction *at) {
    if (at->operation < OP_JUMP) {
        return at->to < image->count.variables;
    }
    return at->operation > OP_END && at->operation != OP_EACH && at->operation != OP_NEXT &&
           at->operation != OP_UNWIND;
}

void qs_note_instruction(Inquiry *inquiry, uint32_t address) {
    const Image *image = inquiry->play->image;
    Range code = image->triggers[inquiry->trigger].code;
    if (address - code.first < code.count) {
        inquiry->has_acted |= is_action(image, &image->instructions[address]);
        inquiry->readings_of_run |= qs_readings_at(image, address);
    }
}

static bool has_actions(const Image *image, Range code) {
    for (uint32_t i = 0; i < code.count; i++) {
        if (is_action(image, &image->instructions[code.first + i])) {
            return true;
        }
    }
    return false;
}

// The block as it is written, if the run is at a `wait until`. Otherwise NULL.
static const char *awaited_by(const Image *image, const Run *run) {
    return run->wait == WAIT_UNTIL
               ? image_string(image,
                              image->watchers[image->instructions[run->address - 1].a].written)
               : NULL;
}

void qs_find_sequel(Inquiry *inquiry, Reason *reason) {
    const Image *image = inquiry->play->image;
    const State *now = &inquiry->play->state;
    const State *before = &inquiry->original->state;
    if (now->random.state != before->random.state) {
        return; // another roll may go another way
    }
    reason->does_nothing =
        !inquiry->has_acted && has_actions(image, image->triggers[inquiry->trigger].code);
    reason->is_rough |= reason->does_nothing && inquiry->readings_of_run & inquiry->supposed;
    const Run *runs = now->scripts.runs.items;
    for (uint32_t i = now->scripts.oldest_run; i != NONE; i = runs[i].newer) {
        if (runs[i].trigger == inquiry->trigger && runs[i].wait == WAIT_UNTIL &&
            runs[i].serial >= before->scripts.next_serial) {
            reason->awaited = awaited_by(image, &runs[i]);
            reason->is_rough |= inquiry->supposed & READS_ANYTHING;
        }
    }
}

void qs_mention_waiting_run(Inquiry *inquiry) {
    const Image *image = inquiry->original->image;
    const Scripts *scripts = &inquiry->original->state.scripts;
    for (uint32_t i = scripts->oldest_run; i != NONE; i = scripts->runs.items[i].newer) {
        const Run *run = &scripts->runs.items[i];
        if (run->trigger == inquiry->trigger) {
            add_reason(inquiry, (Reason){0}, OBSTACLE_WAITING, awaited_by(image, run));
            return;
        }
    }
}
