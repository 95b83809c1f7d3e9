// Indexes triggers by what wakes them.
#include "compiler/scripts/scripts.h"

typedef struct Subscription {
    uint32_t channel;
    Watch watch;
} Subscription;

typedef struct Reader {
    Builder *builder;
    LIST(Subscription) subscriptions;
    uint32_t *last_watchers; // by channel, plus one
    uint32_t watcher;
} Reader;

static void subscribe(Reader *reader, uint32_t channel) {
    if (reader->last_watchers[channel] != reader->watcher + 1) {
        reader->last_watchers[channel] = reader->watcher + 1;
        ARENA_PUSH(reader->builder->arena, reader->subscriptions,
                   (Subscription){channel, {1, 0, reader->watcher, 0}});
    }
}

static void read_field(Reader *reader, uint32_t field) {
    subscribe(reader, reader->builder->info.channels.fields + (field == FIELD_Y ? FIELD_X : field));
}

static void read_filter(Reader *reader, uint32_t index) {
    const Channels *channels = &reader->builder->info.channels;
    const Filter *filters = reader->builder->filters.items;
    const Filter *filter = &filters[index];
    subscribe(reader, channels->location);
    subscribe(reader, channels->sets + (filter->kind == FILTER_SET ? filter->index : SET_ALL));
    if (filter->variable != NONE) {
        subscribe(reader, filter->variable);
    }
    bool measures = filter->kind == FILTER_WITHIN || filter->kind == FILTER_NEAREST;
    if (measures || filter->kind == FILTER_AREA || filter->kind == FILTER_COMPARE) {
        read_field(reader, filter->kind == FILTER_COMPARE ? filter->index : FIELD_X);
    }
    for (uint32_t term = measures || filter->kind <= FILTER_NOT ? filter->index : NONE;
         term != NONE; term = filters[term].next) {
        read_filter(reader, term);
    }
}

static void read_operand(Reader *reader, Operand kind, uint32_t operand) {
    if (kind == OPERAND_SLOT && operand < reader->builder->variables.count) {
        subscribe(reader, operand);
    } else if (kind == OPERAND_FACT) {
        subscribe(reader, reader->builder->info.channels.facts + operand);
    } else if (kind == OPERAND_FILTER) {
        read_filter(reader, operand);
    } else if (kind == OPERAND_FIELD) {
        read_field(reader, operand);
    }
}

static void read_expression(Reader *reader, uint32_t expression) {
    const Channels *channels = &reader->builder->info.channels;
    const Instruction *code = reader->builder->instructions.items;
    for (const Instruction *at = code + expression,
                           *end = code + qs_expression_end(code, expression);
         at < end; at++) {
        read_operand(reader, qs_first_operand((Operation)at->operation), at->a);
        read_operand(reader, qs_second_operand((Operation)at->operation), at->b);
        switch ((Operation)at->operation) {
        case OP_AT:
            subscribe(reader, channels->location);
            break;
        case OP_CARRYING:
            subscribe(reader, channels->sets + reader->builder->craft_items.items[at->a].set);
            break;
        case OP_PERCENT:
            subscribe(reader, channels->percent);
            break;
        case OP_TIME:
            subscribe(reader, channels->time);
            break;
        case OP_DISTANCE:
            read_field(reader, FIELD_X);
            break;
        default:
            break;
        }
    }
}

// If the expression only compares a variable with a constant, says where it is true.
static void narrow_watch(const Builder *builder, const Instruction *code, Watch *watch) {
    uint32_t first_constant = builder->variables.count + TEMP_SLOTS;
    bool compares =
        code->operation == OP_EQUAL || code->operation == OP_LESS || code->operation == OP_AT_MOST;
    if (!compares || code[1].operation != OP_RETURN || MAX(code->a, code->b) < first_constant) {
        return;
    }
    Number constant = builder->constants.items[MAX(code->a, code->b) - first_constant];
    bool is_bounded_above = code->operation == OP_EQUAL || code->b >= first_constant;
    bool is_bounded_below = code->operation == OP_EQUAL || code->a >= first_constant;
    watch->low = is_bounded_below ? constant + (code->operation == OP_LESS) : -NUMBER_MAX;
    watch->high = is_bounded_above ? constant - (code->operation == OP_LESS) : NUMBER_MAX;
}

static void read_watcher(Reader *reader) {
    const Builder *builder = reader->builder;
    const Watcher *watcher = &builder->watchers.items[reader->watcher];
    const Trigger *trigger = &builder->triggers.items[watcher->trigger];
    uint32_t first = reader->subscriptions.count;
    read_expression(reader, watcher->expression);
    if (!watcher->is_wait && trigger->requirements.count == 0 &&
        reader->subscriptions.count == first + 1 &&
        reader->subscriptions.items[first].channel < builder->variables.count) {
        reader->subscriptions.items[first].watch.scope = trigger->scope;
        narrow_watch(builder, &builder->instructions.items[watcher->expression],
                     &reader->subscriptions.items[first].watch);
    }
    for (uint32_t i = 0; i < trigger->requirements.count && !watcher->is_wait; i++) {
        read_expression(reader,
                        builder->requirements.items[trigger->requirements.first + i].expression);
    }
    if (!watcher->is_wait) {
        subscribe(reader, builder->info.channels.triggers + watcher->trigger);
    }
    if (trigger->scope != EVERYWHERE) {
        subscribe(reader, builder->info.channels.location);
    }
}

static void number_channels(Builder *builder) {
    Channels *channels = &builder->info.channels;
    channels->facts = builder->variables.count;
    channels->sets = channels->facts + builder->facts.count;
    channels->fields = channels->sets + builder->sets.count;
    channels->triggers = channels->fields + builder->field_types.count;
    channels->location = channels->triggers + builder->triggers.count;
    channels->percent = channels->location + 1;
    channels->time = channels->percent + 1;
    channels->count = channels->time + 1;
}

static void list_watches(Builder *builder) {
    uint32_t channels = builder->info.channels.count;
    Reader reader = {builder, .last_watchers = ARENA_ARRAY(builder->arena, uint32_t, channels)};
    for (; reader.watcher < builder->watchers.count; reader.watcher++) {
        read_watcher(&reader);
    }
    RESERVE(builder, watch_starts, channels + 1);
    RESERVE(builder, watches, reader.subscriptions.count);
    uint32_t *starts = builder->watch_starts.items;
    for (uint32_t i = 0; i < reader.subscriptions.count; i++) {
        starts[reader.subscriptions.items[i].channel]++;
    }
    for (uint32_t channel = 1; channel <= channels; channel++) {
        starts[channel] += starts[channel - 1];
    }
    for (uint32_t i = reader.subscriptions.count; i-- > 0;) {
        builder->watches.items[--starts[reader.subscriptions.items[i].channel]] =
            reader.subscriptions.items[i].watch;
    }
}

// A write that needs no clamping, and that nothing hears of, is a plain store.
static void silence_plain_writes(Builder *builder) {
    const uint32_t *starts = builder->watch_starts.items;
    for (uint32_t i = 0; i < builder->instructions.count; i++) {
        Instruction *write = &builder->instructions.items[i];
        if (write->announces) {
            const Variable *variable = &builder->variables.items[write->to];
            write->announces = variable->heard || variable->min > -NUMBER_MAX ||
                               variable->max < NUMBER_MAX ||
                               (starts && starts[write->to] != starts[write->to + 1]);
        }
    }
}

static int compare_conditions(const void *left, const void *right) {
    const Condition *a = left;
    const Condition *b = right;
    const uint32_t pairs[][2] = {{a->kind, b->kind},
                                 {a->scope, b->scope},
                                 {a->subject, b->subject},
                                 {a->written, b->written}};
    size_t i = 0;
    while (i + 1 < COUNT_OF(pairs) && pairs[i][0] == pairs[i][1]) {
        i++;
    }
    return ORDER_OF(pairs[i][0], pairs[i][1]); // strings are added in the order of the triggers
}

void qs_index_triggers(Builder *builder) {
    LIST_SORT(builder->conditions, compare_conditions);
    number_channels(builder);
    if (builder->watchers.count > 0) {
        list_watches(builder);
    }
    silence_plain_writes(builder);
}
