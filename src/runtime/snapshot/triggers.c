// Which triggers are enabled, and the runs that wait.
#include "runtime/snapshot/snapshot.h"

#include "runtime/script/script.h"

// By Wait. A run that waits for a call or a talk is written with what it waits for.
static const char *const wait_words[] = {
    [WAIT_TIME] = "time", [WAIT_UNTIL] = "until", [WAIT_MOVE] = "move"};

static uint32_t scope_location(const Image *image, uint32_t scope) {
    return scope == EVERYWHERE ? NONE : image->levels[scope].location;
}

// Names in the image start with their level's, which is saved apart so that it can be renamed.
static void save_identity(const Saver *saver, uint32_t index) {
    const Image *image = saver->image;
    const Trigger *trigger = &image->triggers[index];
    uint32_t location = scope_location(image, trigger->scope);
    qs_put_name(saver, "level", NAME_LOCATION, location);
    if (trigger->name != NONE) {
        qs_put_text(saver, "name", image_string(image, trigger->title));
    }
    qs_put_text(saver, "row",
                image_name(image, NAME_ROW, index) +
                    strlen(image_name(image, NAME_LOCATION, location)) + 1);
}

static uint32_t find_scoped(Loader *loader, Node saved, NameKind kind, const char *name) {
    const Image *image = loader->image;
    const char *level = text_at(loader, saved, "level");
    uint32_t location = qs_image_find_saved(image, NAME_LOCATION, slice_of(level));
    const char *scoped =
        qs_format(&loader->arena, "%s/%s",
                  location == NONE ? level : image_name(image, NAME_LOCATION, location), name);
    return qs_image_find(image, kind, slice_of(scoped));
}

// `Renamed` lists a trigger by its whole name, or by its own without the imports'.
static const char *new_name(Loader *loader, const char *name) {
    const char *whole = qs_image_new_name(loader->image, slice_of(name));
    const char *own = strrchr(name, '.');
    const char *new_own =
        own && !whole ? qs_image_new_name(loader->image, slice_of(own + 1)) : NULL;
    return new_own ? qs_format(&loader->arena, "%.*s.%s", (int)(own - name), name, new_own) : whole;
}

// By its name, so that editing a trigger doesn't reset it; else by its row.
static uint32_t find_trigger(Loader *loader, Node saved) {
    const char *name = text_at(loader, saved, "name");
    for (uint32_t steps = 0; name && name[0] && steps <= loader->image->count.new_names;
         steps++, name = new_name(loader, name)) {
        uint32_t found = find_scoped(loader, saved, NAME_TRIGGER, name);
        if (found != NONE) {
            return loader->image->named_triggers[found];
        }
    }
    return find_scoped(loader, saved, NAME_ROW, text_at(loader, saved, "row"));
}

static void warn_of(Loader *loader, Node saved, const char *noun) {
    const char *row = text_at(loader, saved, "row");
    const char *name = text_at(loader, saved, "name");
    qs_warn_dropped(
        loader, noun,
        name[0] ? name : qs_format(&loader->arena, "a row of %.*s", (int)strcspn(row, ":"), row));
}

static bool can_wait(const Instruction *instruction) {
    Operation operation = (Operation)instruction->operation;
    return operation == OP_RUN || operation == OP_WAIT || operation == OP_WAIT_UNTIL ||
           operation == OP_TALK || operation == OP_MOVE_AND_WAIT;
}

static void save_ids(const Saver *saver, const char *key, const uint32_t *ids, uint32_t count) {
    qs_put_array(saver, key);
    for (uint32_t i = 0; i < count; i++) {
        if (qs_id_to_save(saver, ids[i])) {
            qs_put_whole(saver, NULL, ids[i]);
        }
    }
    qs_put_end(saver);
}

static void load_ids(Loader *loader, Node saved, IndexList *ids) {
    EACH_MEMBER (loader, id, saved) {
        if (qs_loaded_id(loader, id)) {
            LIST_PUSH(&loader->play->allocator, *ids, qs_loaded_id(loader, id));
        }
    }
}

static void save_loops(const Saver *saver, const IndexList *loops) {
    qs_put_array(saver, "loops");
    for (uint32_t start = 0, end; start + 2 <= loops->count; start = end) {
        end = start + 2;
        while (end < loops->count &&
               (end + 1 == loops->count || loops->items[end + 1] != LOOP_MARK)) {
            end++;
        }
        qs_put_object(saver, NULL);
        qs_put_if_any(saver, "it", qs_id_to_save(saver, loops->items[start]));
        save_ids(saver, "rest", loops->items + start + 2, end - start - 2);
        qs_put_end(saver);
    }
    qs_put_end(saver);
}

// Where a run stands is the number of blocks before it that can wait, which no edit to another row
// changes.
static void save_frame(const Saver *saver, const Run *run) {
    uint32_t waits_before = 0;
    for (uint32_t at = saver->image->triggers[run->trigger].code.first; at < run->address; at++) {
        waits_before += can_wait(&saver->image->instructions[at]);
    }
    qs_put_object(saver, NULL);
    save_identity(saver, run->trigger);
    qs_put_whole(saver, "after_wait", waits_before);
    qs_put_if_any(saver, "self", qs_id_to_save(saver, run->cast.self));
    qs_put_if_any(saver, "other", qs_id_to_save(saver, run->cast.other));
    qs_put_if_any(saver, "it", qs_id_to_save(saver, run->cast.it));
    if (run->loops.count > 0) {
        save_loops(saver, &run->loops);
    }
    qs_put_end(saver);
}

static uint32_t load_frame(Loader *loader, Node saved) {
    qs_Play *play = loader->play;
    uint32_t trigger = find_scoped(loader, saved, NAME_ROW, text_at(loader, saved, "row"));
    uint32_t index = trigger == NONE ? NONE : qs_new_run(play, trigger);
    if (index == NONE) {
        warn_of(loader, saved, "waiting trigger");
        return NONE;
    }
    Run *run = &play->state.scripts.runs.items[index];
    Range code = loader->image->triggers[trigger].code;
    for (uint32_t waits = whole_at(loader, saved, "after_wait"); waits > 0 && !loader->fault;
         waits -= can_wait(&loader->image->instructions[run->address++])) {
        if (run->address + 1 == code.first + code.count) {
            qs_refuse_load(loader, "a trigger waits at a block that it doesn't have");
        }
    }
    run->cast = (Cast){qs_loaded_id(loader, qs_member(loader, saved, "self")),
                       qs_loaded_id(loader, qs_member(loader, saved, "other")),
                       qs_loaded_id(loader, qs_member(loader, saved, "it"))};
    EACH_MEMBER (loader, loop, qs_member(loader, saved, "loops")) {
        LIST_PUSH(&play->allocator, run->loops,
                  qs_loaded_id(loader, qs_member(loader, loop, "it")));
        LIST_PUSH(&play->allocator, run->loops, LOOP_MARK);
        load_ids(loader, qs_member(loader, loop, "rest"), &run->loops);
    }
    return index;
}

// The run, and then those that called it.
static void save_calls(const Saver *saver, const char *key, uint32_t index) {
    const Run *runs = saver->play->state.scripts.runs.items;
    qs_put_array(saver, key);
    for (; index != NONE; index = runs[index].caller) {
        save_frame(saver, &runs[index]);
    }
    qs_put_end(saver);
}

// Gives the run that waits. If that is dropped it gives NONE, and its caller goes on at the next
// tick.
static uint32_t load_calls(Loader *loader, Node calls) {
    qs_Play *play = loader->play;
    uint32_t first = NONE;
    uint32_t called = NONE;
    EACH_MEMBER (loader, frame, calls) {
        uint32_t run = load_frame(loader, frame);
        if (run != NONE && frame == calls + 1) {
            first = run;
        } else if (run != NONE && called == NONE) {
            qs_file_run(play, run, WAIT_TIME);
        } else if (run != NONE) {
            qs_file_run(play, run, WAIT_CALL);
            play->state.scripts.runs.items[called].caller = run;
        }
        called = run == NONE ? called : run;
    }
    return first;
}

static void save_run(const Saver *saver, uint32_t index) {
    const Run *run = &saver->play->state.scripts.runs.items[index];
    uint64_t clock = qs_scope_clock(saver->play, saver->image->triggers[run->trigger].scope);
    qs_put_object(saver, NULL);
    qs_put_text(saver, "wait", wait_words[run->wait]);
    if (run->wait == WAIT_TIME) {
        qs_put_whole(saver, "ticks", run->due > clock ? run->due - clock : 1);
    } else if (run->wait == WAIT_MOVE) {
        qs_put_point(saver, "goal", run->goal);
        save_ids(saver, "movers", run->movers.items, run->movers.count);
    }
    save_calls(saver, "calls", index);
    qs_put_end(saver);
}

static void load_run(Loader *loader, Node saved) {
    qs_Play *play = loader->play;
    uint32_t index = load_calls(loader, qs_member(loader, saved, "calls"));
    if (index == NONE) {
        return;
    }
    Run *run = &play->state.scripts.runs.items[index];
    const char *word = text_at(loader, saved, "wait");
    bool is_until = strcmp(word, wait_words[WAIT_UNTIL]) == 0 && run->address > 0 &&
                    loader->image->instructions[run->address - 1].operation == OP_WAIT_UNTIL;
    run->due = qs_scope_clock(play, loader->image->triggers[run->trigger].scope) +
               whole_at(loader, saved, "ticks");
    run->goal = qs_node_point(loader, qs_member(loader, saved, "goal"));
    load_ids(loader, qs_member(loader, saved, "movers"), &run->movers);
    Wait wait = strcmp(word, wait_words[WAIT_MOVE]) == 0 ? WAIT_MOVE : WAIT_TIME;
    qs_file_run(play, index, is_until ? WAIT_UNTIL : wait);
}

static uint32_t load_talker(Loader *loader, Node calls) {
    uint32_t run = load_calls(loader, calls);
    if (run != NONE) {
        qs_file_run(loader->play, run, WAIT_TALK);
    }
    return run;
}

// Only a trigger that isn't as it starts is listed.
static void save_trigger(const Saver *saver, uint32_t index) {
    const Trigger *trigger = &saver->image->triggers[index];
    const uint64_t *was_true = saver->play->state.scripts.was_true;
    bool is_switched = is_enabled(saver->play, index) == (bool)trigger->starts_disabled;
    uint32_t latched = 0;
    for (uint32_t i = 0; i < trigger->watchers.count; i++) {
        latched += bit_test(was_true, trigger->watchers.first + i);
    }
    if (!is_switched && latched == 0) {
        return;
    }
    qs_put_object(saver, NULL);
    save_identity(saver, index);
    if (is_switched) {
        qs_put_whole(saver, "enabled", is_enabled(saver->play, index));
    }
    qs_put_array(saver, "true");
    for (uint32_t i = 0; i < trigger->watchers.count; i++) {
        if (bit_test(was_true, trigger->watchers.first + i)) {
            qs_put_whole(saver, NULL, i);
        }
    }
    qs_put_end(saver);
    qs_put_end(saver);
}

static void load_trigger(Loader *loader, Node saved) {
    uint32_t index = find_trigger(loader, saved);
    Node enabled = qs_member(loader, saved, "enabled");
    if (index == NONE) {
        if (enabled) {
            warn_of(loader, saved, "trigger");
        }
        return;
    }
    if (enabled) {
        qs_set_enabled(loader->play, index, qs_node_whole(loader, enabled));
    }
    Range watchers = loader->image->triggers[index].watchers;
    EACH_MEMBER (loader, number, qs_member(loader, saved, "true")) {
        uint32_t i = qs_node_whole(loader, number);
        if (i < watchers.count && !loader->image->watchers[watchers.first + i].is_wait) {
            bit_set(loader->play->state.scripts.was_true, watchers.first + i);
        }
    }
}

void qs_save_triggers(const Saver *saver) {
    const Scripts *scripts = &saver->play->state.scripts;
    if (saver->image->count.triggers == 0) {
        return;
    }
    qs_put_array(saver, "triggers");
    for (uint32_t i = 0; i < saver->image->count.triggers; i++) {
        save_trigger(saver, i);
    }
    qs_put_end(saver);

    qs_put_array(saver, "once_each");
    for (uint32_t i = 0; i < scripts->started_for.entries.count; i++) {
        uint64_t key = scripts->started_for.entries.items[i].key;
        if (qs_id_to_save(saver, (qs_ObjectId)key) == (qs_ObjectId)key) {
            qs_put_object(saver, NULL);
            save_identity(saver, (uint32_t)(key >> 32));
            qs_put_if_any(saver, "self", (qs_ObjectId)key);
            qs_put_end(saver);
        }
    }
    qs_put_end(saver);

    qs_put_array(saver, "runs");
    for (uint32_t run = scripts->oldest_run; run != NONE; run = scripts->runs.items[run].newer) {
        if (wait_words[scripts->runs.items[run].wait]) {
            save_run(saver, run);
        }
    }
    qs_put_end(saver);

    save_calls(saver, "awaiting_choice", scripts->talk_run);
    qs_put_array(saver, "talks");
    for (uint32_t i = 0; i < scripts->talks.count; i++) {
        qs_put_object(saver, NULL);
        qs_save_choice(saver, scripts->talks.items[i].choice);
        save_calls(saver, "calls", scripts->talks.items[i].run);
        qs_put_end(saver);
    }
    qs_put_end(saver);
}

void qs_load_triggers(Loader *loader, Node root) {
    qs_Play *play = loader->play;
    Scripts *scripts = &play->state.scripts;
    EACH_MEMBER (loader, saved, qs_member(loader, root, "triggers")) {
        load_trigger(loader, saved);
    }
    EACH_MEMBER (loader, saved, qs_member(loader, root, "once_each")) {
        uint32_t trigger = find_trigger(loader, saved);
        Node self = qs_member(loader, saved, "self");
        if (trigger == NONE) {
            warn_of(loader, saved, "trigger");
        } else if (!self || qs_loaded_id(loader, self)) {
            qs_index_map_put(&scripts->started_for, &play->allocator,
                             once_each_key(trigger, qs_loaded_id(loader, self)), 0);
        }
    }
    EACH_MEMBER (loader, saved, qs_member(loader, root, "runs")) {
        load_run(loader, saved);
    }
    scripts->talk_run = load_talker(loader, qs_member(loader, root, "awaiting_choice"));
    EACH_MEMBER (loader, saved, qs_member(loader, root, "talks")) {
        Talk talk = {qs_load_choice(loader, saved),
                     load_talker(loader, qs_member(loader, saved, "calls"))};
        if (talk.choice != NONE) {
            LIST_PUSH(&play->allocator, scripts->talks, talk);
        } else if (talk.run != NONE) {
            qs_file_run(play, talk.run, WAIT_TIME);
        }
    }
}
