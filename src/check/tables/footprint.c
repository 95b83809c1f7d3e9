// Follows a move through every trigger that it may wake, and lists what those read and write.
#include "check/tables/probe.h"

static void add_once(Footprint *footprint, IndexList *list, uint32_t index) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i] == index) {
            return;
        }
    }
    ARENA_PUSH(footprint->arena, *list, index);
}

static void wake_listeners(Footprint *footprint, HappeningKind kind, uint32_t subject) {
    const Image *image = footprint->model->image;
    Range range = qs_image_conditions(image, kind, EVERYWHERE, subject);
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        add_once(footprint, &footprint->triggers, image->conditions[i].trigger);
    }
}

static void wake_watchers(Footprint *footprint, uint32_t channel) {
    const Image *image = footprint->model->image;
    if (image->count.watchers == 0) {
        return;
    }
    for (uint32_t i = image->watch_starts[channel]; i < image->watch_starts[channel + 1]; i++) {
        add_once(footprint, &footprint->triggers,
                 image->watchers[image->watches[i].watcher].trigger);
    }
}

static void read_fact(Footprint *footprint, uint32_t fact) {
    if (footprint->model->bit_of_fact[fact] != NONE) {
        add_once(footprint, &footprint->facts_read, fact);
    }
}

static void touch_variable(Footprint *footprint, uint32_t slot) {
    const Model *model = footprint->model;
    if (slot < model->image->count.variables && model->counters[slot].values.count > 0) {
        add_once(footprint, &footprint->variables, slot);
    }
}

static void write_variable(Footprint *footprint, uint32_t variable) {
    touch_variable(footprint, variable);
    wake_watchers(footprint, variable);
    wake_listeners(footprint, ON_CHANGE, variable);
}

static void write_fact(Footprint *footprint, uint32_t index, bool is_given) {
    const Image *image = footprint->model->image;
    const Fact *fact = &image->facts[index];
    add_once(footprint, &footprint->facts_written, index);
    wake_watchers(footprint, image->info.channels.facts + index);
    if (fact->kind == FACT_CHECKPOINT && image->checkpoints[fact->index].marks > 0) {
        wake_watchers(footprint, image->info.channels.percent);
    }
    if (is_given && fact->kind == FACT_ITEM &&
        qs_image_conditions(image, ON_GAIN, EVERYWHERE, fact->index).count > 0) {
        read_fact(footprint, index);
        wake_listeners(footprint, ON_GAIN, fact->index);
    }
}

static void follow_result(Footprint *footprint, const Result *result) {
    const Image *image = footprint->model->image;
    for (uint32_t i = 0; i < result->effects.count; i++) {
        const Effect *effect = &image->effects[result->effects.first + i];
        if (effect->kind <= EFFECT_TAKE) {
            write_fact(footprint, effect->target, effect->kind == EFFECT_GIVE);
        } else {
            write_variable(footprint, effect->target);
        }
    }
    Destination to = result->destination;
    if (to.kind == GO_LOCATION || to.kind == GO_PREVIOUS) {
        wake_watchers(footprint, image->info.channels.location);
        wake_listeners(footprint, ON_VISIT, to.kind == GO_LOCATION ? to.index : NONE);
    }
}

static void switch_trigger(Footprint *footprint, uint32_t trigger) {
    add_once(footprint, &footprint->triggers, trigger);
    wake_watchers(footprint, footprint->model->image->info.channels.triggers + trigger);
}

static void read_operands(Footprint *footprint, const Instruction *at) {
    const Image *image = footprint->model->image;
    Operation operation = (Operation)at->operation;
    if (qs_first_operand(operation) == FACT) {
        read_fact(footprint, at->a);
    }
    touch_variable(footprint, qs_first_operand(operation) == SLOT ? at->a : NONE);
    touch_variable(footprint, qs_second_operand(operation) == SLOT ? at->b : NONE);
    for (uint32_t i = 0; operation == OP_PERCENT && i < image->count.checkpoints; i++) {
        if (image->checkpoints[i].marks > 0) {
            read_fact(footprint, image->checkpoints[i].fact);
        }
    }
}

static void follow_code(Footprint *footprint, uint32_t first, uint32_t end) {
    const Image *image = footprint->model->image;
    for (uint32_t address = first; address < end; address++) {
        const Instruction *at = &image->instructions[address];
        if (bit_test(footprint->model->usage.is_only_shown, address)) {
            continue;
        }
        read_operands(footprint, at);
        if (at->operation < OP_JUMP && at->to < image->count.variables) {
            write_variable(footprint, at->to);
        } else if (at->operation == OP_RESULT) {
            follow_result(footprint, &image->results[at->a]);
        } else if (at->operation >= OP_RUN && at->operation <= OP_DISABLE) {
            switch_trigger(footprint, at->a);
        }
    }
}

static void follow_expression(Footprint *footprint, uint32_t expression) {
    follow_code(footprint, expression,
                qs_expression_end(footprint->model->image->instructions, expression));
}

static void follow_trigger(Footprint *footprint, uint32_t index) {
    const Image *image = footprint->model->image;
    const Trigger *trigger = &image->triggers[index];
    follow_code(footprint, trigger->code.first, trigger->code.first + trigger->code.count);
    for (uint32_t i = 0; i < trigger->requirements.count; i++) {
        follow_expression(footprint,
                          image->requirements[trigger->requirements.first + i].expression);
    }
    for (uint32_t i = 0; i < trigger->watchers.count; i++) {
        follow_expression(footprint, image->watchers[trigger->watchers.first + i].expression);
    }
}

Footprint qs_find_footprint(Model *model, Arena *arena, Turn turn) {
    const Image *image = model->image;
    Footprint footprint = {model, .arena = arena};
    if (turn.kind == TURN_OPTION) {
        const Option *option = &image->options[turn.index];
        follow_result(&footprint, &option->result);
        if (option->picked_fact != NONE) {
            write_fact(&footprint, option->picked_fact, true);
        }
        if (option->trigger != NONE) {
            add_once(&footprint, &footprint.triggers, option->trigger);
        }
        if (option->item != NONE) {
            wake_listeners(&footprint, ON_APPLY, option->item);
        }
    } else {
        wake_listeners(&footprint, turn.kind == TURN_ITEM ? ON_APPLY : ON_SIGNAL, turn.index);
    }
    for (uint32_t i = 0; i < footprint.triggers.count; i++) {
        follow_trigger(&footprint, footprint.triggers.items[i]);
    }
    return footprint;
}
