#include "check/tables/probe.h"

#include "check/observe.h"
#include "runtime/script/script.h"
#include "runtime/story/story.h"

enum { MOST_SETTINGS = 5000 };

// A setting is a number: a bit for each fact that is read, a bit for each trigger that can be
// switched, and then the position of each variable.
typedef struct Prober {
    Model *model;
    Footprint footprint;
    uint32_t place;
    Way way;
    uint64_t *before; // the setting, as the model's bits
    bool is_beyond;
} Prober;

static int64_t refuse_roll(void *context, int64_t low, int64_t high) {
    *(bool *)context |= low != high;
    return low;
}

// A run that has nothing left to do after its conversation is as good as none.
static bool is_beyond_tables(const qs_Play *play) {
    const Scripts *scripts = &play->state.scripts;
    const Instruction *code = play->image->instructions;
    uint32_t idle_runs = 0;
    if (scripts->talk_run != NONE) {
        uint32_t address = scripts->runs.items[scripts->talk_run].address;
        while (code[address].operation == OP_JUMP && code[address].to > address) {
            address = code[address].to;
        }
        idle_runs = code[address].operation == OP_END;
    }
    return has_errors(play) || scripts->run_count > idle_runs || scripts->talks.count > 0 ||
           scripts->started_for.entries.count > 0;
}

static void narrow(Prober *prober, BDD *guard, uint32_t bit, bool is_set) {
    bit_put(prober->before, bit, is_set);
    hold(guard, bdd_and(*guard, is_set ? bdd_ithvar((int)bit) : bdd_nithvar((int)bit)));
}

// Sets `before`, and gives where the move is made in that setting. It is held.
static BDD choose_setting(Prober *prober, uint32_t setting) {
    const Model *model = prober->model;
    const Footprint *footprint = &prober->footprint;
    BDD guard = bdd_addref(prober->way.guard);
    for (uint32_t i = 0; i < footprint->facts_read.count; i++, setting /= 2) {
        narrow(prober, &guard, model->bit_of_fact[footprint->facts_read.items[i]], setting % 2);
    }
    for (uint32_t i = 0; i < footprint->triggers.count; i++) {
        uint32_t bit = model->bit_of_trigger[footprint->triggers.items[i]];
        if (bit != NONE) {
            narrow(prober, &guard, bit, setting % 2);
            setting /= 2;
        }
    }
    for (uint32_t i = 0; i < footprint->variables.count; i++) {
        const Counter *counter = &model->counters[footprint->variables.items[i]];
        for (uint32_t k = 0; k < counter->bit_count; k++) {
            narrow(prober, &guard, counter->first_bit + 2 * k,
                   setting % counter->values.count >> k & 1);
        }
        setting /= counter->values.count;
    }
    return guard;
}

// Between commands, every watcher has looked.
static void set_up_trigger(Prober *prober, uint32_t index) {
    const Model *model = prober->model;
    const Trigger *trigger = &model->image->triggers[index];
    qs_Play *play = model->play;
    uint32_t bit = model->bit_of_trigger[index];
    bit_put(play->state.scripts.disabled, index,
            bit == NONE ? trigger->starts_disabled : bit_test(prober->before, bit));
    for (uint32_t i = trigger->watchers.first;
         i < trigger->watchers.first + trigger->watchers.count; i++) {
        const Watcher *watcher = &model->image->watchers[i];
        bit_put(play->state.scripts.was_true, i,
                !watcher->is_wait && is_enabled(play, index) &&
                    !qs_unmet_requirement(play, index, NULL) &&
                    qs_evaluate(play, watcher->expression, NULL) != 0);
    }
}

// The facts that are only written start as `is_held`.
static void make_move(Prober *prober, bool is_held) {
    Model *model = prober->model;
    const Footprint *footprint = &prober->footprint;
    const Stand *stand = &model->places.items[prober->place];
    qs_Play *play = model->play;
    qs_play_copy(play, model->blank);
    play->state.story = (StoryState){stand->location, stand->previous, stand->choice, NONE};
    for (uint32_t i = 0; i < footprint->facts_written.count; i++) {
        bit_put(play->state.facts, footprint->facts_written.items[i], is_held);
    }
    for (uint32_t i = 0; i < footprint->facts_read.count; i++) {
        uint32_t fact = footprint->facts_read.items[i];
        bit_put(play->state.facts, fact, bit_test(prober->before, model->bit_of_fact[fact]));
    }
    for (uint32_t i = 0; i < footprint->variables.count; i++) {
        const Counter *counter = &model->counters[footprint->variables.items[i]];
        play->state.values[footprint->variables.items[i]] =
            counter->values.items[position_in(counter, prober->before)];
    }
    qs_begin_command(play);
    for (uint32_t i = 0; i < footprint->triggers.count; i++) {
        set_up_trigger(prober, footprint->triggers.items[i]);
    }
    play->oracle = (Oracle){refuse_roll, &prober->is_beyond};
    qs_take_turn(play, &prober->way.turn);
    prober->is_beyond |= is_beyond_tables(play);
    for (qs_Event event; qs_play_next_event(play, &event);) {
        if (strcmp(event.name, qs_code_info(CODE_RUNAWAY)->id) == 0) {
            qs_abandon(model->checker,
                       "a trigger might run away, which only the plain search follows");
        }
    }
}

static bool is_listed(const IndexList *list, uint32_t index) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i] == index) {
            return true;
        }
    }
    return false;
}

// After the move has been made with the facts that are only written as `was_held`.
static void note_changed_facts(Prober *prober, Action *action, bool was_held, IndexList *gifts) {
    Model *model = prober->model;
    const Footprint *footprint = &prober->footprint;
    for (uint32_t i = 0; i < footprint->facts_written.count; i++) {
        uint32_t fact = footprint->facts_written.items[i];
        bool is_held = has_fact(model->play, fact);
        bool was = is_listed(&footprint->facts_read, fact)
                       ? bit_test(prober->before, model->bit_of_fact[fact])
                       : was_held;
        if (is_held != was) {
            qs_set_bit(model, action, model->bit_of_fact[fact], is_held);
        }
        if (is_held && !was) {
            ARENA_PUSH(footprint->arena, *gifts, fact);
        }
    }
}

static void note_other_changes(Prober *prober, Action *action) {
    Model *model = prober->model;
    const Footprint *footprint = &prober->footprint;
    const State *state = &model->play->state;
    for (uint32_t i = 0; i < footprint->triggers.count; i++) {
        uint32_t bit = model->bit_of_trigger[footprint->triggers.items[i]];
        bool is_disabled = bit_test(state->scripts.disabled, footprint->triggers.items[i]);
        if (bit != NONE && is_disabled != bit_test(prober->before, bit)) {
            qs_set_bit(model, action, bit, is_disabled);
        }
    }
    for (uint32_t i = 0; i < footprint->variables.count; i++) {
        uint32_t variable = footprint->variables.items[i];
        const Counter *counter = &model->counters[variable];
        Number value = typical_value(&model->usage.variables[variable], state->values[variable]);
        uint32_t position = index_map_get(&counter->positions, (uint64_t)value);
        prober->is_beyond |= position == NONE;
        if (position != NONE && position != position_in(counter, prober->before)) {
            for (uint32_t k = 0; k < counter->bit_count; k++) {
                qs_set_bit(model, action, counter->first_bit + 2 * k, position >> k & 1);
            }
        }
    }
}

static void add_outcome(Prober *prober, BDD guard) {
    Model *model = prober->model;
    const Footprint *footprint = &prober->footprint;
    const StoryState *story = &model->play->state.story;
    Action action = {.from = prober->place};
    IndexList gifts = {0};
    prober->is_beyond = false;
    model->play->triggers_seen = new_bits(footprint->arena, model->image->count.triggers);
    for (int was_held = 0; was_held < 2; was_held++) {
        make_move(prober, was_held);
        note_changed_facts(prober, &action, was_held, &gifts);
    }
    note_other_changes(prober, &action);
    if (prober->is_beyond) {
        qs_add_content(model, prober->place, TARGET_BEYOND, 0, guard);
        return;
    }
    for (uint32_t i = 0; i < footprint->triggers.count; i++) {
        if (bit_test(model->play->triggers_seen, footprint->triggers.items[i])) {
            qs_add_content(model, prober->place, CONTENT_TRIGGER, footprint->triggers.items[i],
                           guard);
        }
    }
    for (uint32_t i = 0; i < gifts.count; i++) {
        if (model->image->facts[gifts.items[i]].kind == FACT_ITEM) {
            qs_add_content(model, prober->place, SEEN_FACT, gifts.items[i], guard);
        }
    }
    action.to = NONE;
    if (story->ending == NONE) {
        action.to = qs_place_for(model, story->location, story->previous, story->choice);
    } else {
        action.wins = model->image->endings[story->ending].wins;
        qs_add_content(model, prober->place, CONTENT_ENDING, story->ending, guard);
        qs_add_content(model, prober->place, CONTENT_LOCATION, story->location, guard);
    }
    qs_add_action(model, action, (Way){prober->way.turn, guard}, NULL);
}

static uint32_t count_settings(const Model *model, const Footprint *footprint) {
    double settings = 1;
    for (uint32_t i = 0; i < footprint->facts_read.count; i++) {
        settings *= 2;
    }
    for (uint32_t i = 0; i < footprint->triggers.count; i++) {
        settings *= model->bit_of_trigger[footprint->triggers.items[i]] == NONE ? 1 : 2;
    }
    for (uint32_t i = 0; i < footprint->variables.count; i++) {
        settings *= model->counters[footprint->variables.items[i]].values.count;
    }
    if (settings > MOST_SETTINGS) {
        qs_abandon(model->checker, "the triggers of one move read too much for tables");
    }
    return (uint32_t)settings;
}

bool qs_probe(Model *model, uint32_t place, Way way) {
    if (model->image->count.triggers == 0) {
        return false;
    }
    Arena arena;
    qs_open_arena(model->checker, &arena);
    Prober prober = {model, qs_find_footprint(model, &arena, way.turn), place, way,
                     .before = new_bits(&arena, model->bit_count)};
    uint32_t settings =
        prober.footprint.triggers.count > 0 ? count_settings(model, &prober.footprint) : 0;
    for (uint32_t setting = 0; setting < settings; setting++) {
        BDD guard = choose_setting(&prober, setting);
        if (guard != bddfalse) {
            add_outcome(&prober, guard);
        }
    }
    model->play->triggers_seen = NULL;
    model->play->oracle = (Oracle){0};
    qs_arena_release(&arena);
    return settings > 0;
}

void qs_probe_start(Model *model) {
    bool has_rolled = false;
    model->play->oracle = (Oracle){refuse_roll, &has_rolled};
    model->play->triggers_seen = model->checker->evidence.seen[CONTENT_TRIGGER];
    qs_step_start(model->play);
    model->play->oracle = (Oracle){0};
    if (has_rolled || is_beyond_tables(model->play)) {
        qs_abandon(model->checker, BEYOND_TABLES);
    }
    // A move's own triggers are enabled for its probes, and no others.
    for (uint32_t i = 0; i < model->image->count.triggers; i++) {
        bit_set(model->blank->state.scripts.disabled, i);
    }
}
