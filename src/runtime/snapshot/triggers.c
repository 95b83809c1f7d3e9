// Which triggers are enabled, and the runs that wait.
#include "runtime/snapshot/edits.h"

#include "runtime/script/script.h"

// By Wait. A run that waits for a call or a talk is written with what it waits for.
static const char *const wait_words[] = {
    [WAIT_TIME] = "time", [WAIT_UNTIL] = "until", [WAIT_MOVE] = "move"};

static void save_identity(const Saver *saver, uint32_t index) {
    const Image *image = saver->image;
    const Trigger *trigger = &image->triggers[index];
    if (trigger->scope != EVERYWHERE) {
        qs_put_name(saver, "level", NAME_LOCATION, image->levels[trigger->scope].location);
    }
    if (trigger->name != NONE) {
        qs_put_text(saver, "name", image_string(image, trigger->title));
    }
    qs_put_text(saver, "row", qs_row_id(image, index));
}

// `Renamed` lists a trigger by its whole name, or by its own without the imports'.
static const char *new_name(Loader *loader, const char *name) {
    const char *whole = qs_image_new_name(loader->image, slice_of(name));
    const char *own = strrchr(name, '.');
    const char *new_own =
        own && !whole ? qs_image_new_name(loader->image, slice_of(own + 1)) : NULL;
    return new_own ? qs_format(&loader->arena, "%.*s.%s", (int)(own - name), name, new_own) : whole;
}

// By its name if it has one, and else by its row.
static RowMatch find_trigger(Loader *loader, Node saved) {
    const char *level = text_at(loader, saved, "level");
    const char *name = text_at(loader, saved, "name");
    RowMatch row = qs_find_row(loader, level, text_at(loader, saved, "row"));
    for (uint32_t steps = 0; name && name[0] && steps <= image_rename_count(loader->image);
         steps++, name = new_name(loader, name)) {
        uint32_t found = qs_find_in_level(loader, NAME_TRIGGER, level, name);
        if (found != NONE) {
            uint32_t trigger = loader->image->named_triggers[found];
            return (RowMatch){trigger, row.is_edited || trigger != row.trigger, row.old};
        }
    }
    return row;
}

static void warn_of(Loader *loader, Node saved, const char *noun) {
    const char *row = text_at(loader, saved, "row");
    const char *name = text_at(loader, saved, "name");
    qs_warn_dropped(
        loader, noun,
        name[0] ? name : qs_format(&loader->arena, "a row of %.*s", (int)strcspn(row, ":"), row));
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

static void save_frame(const Saver *saver, const Run *run) {
    qs_put_object(saver, NULL);
    save_identity(saver, run->trigger);
    qs_put_whole(saver, "after_wait", qs_waits_reached(saver->image, run));
    qs_put_if_any(saver, "self", qs_id_to_save(saver, run->cast.self));
    qs_put_if_any(saver, "other", qs_id_to_save(saver, run->cast.other));
    qs_put_if_any(saver, "it", qs_id_to_save(saver, run->cast.it));
    if (run->loops.count > 0) {
        save_loops(saver, &run->loops);
    }
    qs_put_end(saver);
}

// `role` is as in SavedWait.
static uint32_t load_frame(Loader *loader, Node saved, char role) {
    qs_Play *play = loader->play;
    SavedWait wait = {whole_at(loader, saved, "after_wait"), .role = role};
    EACH_MEMBER (loader, loop, qs_member(loader, saved, "loops")) {
        wait.open_loops++;
    }
    RowMatch row = find_trigger(loader, saved);
    uint32_t address = row.trigger == NONE ? NONE : qs_find_wait(loader, row, wait);
    uint32_t index = address == NONE ? NONE : qs_new_run(play, row.trigger);
    if (index == NONE) {
        warn_of(loader, saved, "waiting trigger");
        loader->has_dropped_run = true;
        return NONE;
    }
    Run *run = &play->state.scripts.runs.items[index];
    run->address = address;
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

// Gives the run that waits. If that is dropped it gives NONE, and its caller goes on at once.
static uint32_t load_calls(Loader *loader, Node calls, char role) {
    qs_Play *play = loader->play;
    uint32_t first = NONE;
    uint32_t called = NONE;
    EACH_MEMBER (loader, frame, calls) {
        uint32_t run = load_frame(loader, frame, frame == calls + 1 ? role : (char)ROLE_OF_RUN);
        if (run != NONE && frame == calls + 1) {
            first = run;
        } else if (run != NONE && called == NONE) {
            qs_wake_run(play, run);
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

static char role_awaited(Loader *loader, Node saved) {
    const char *word = text_at(loader, saved, "wait");
    if (strcmp(word, wait_words[WAIT_UNTIL]) == 0) {
        return ROLE_OF_WAIT_UNTIL;
    }
    if (strcmp(word, wait_words[WAIT_MOVE]) == 0) {
        return ROLE_OF_MOVE_AND_WAIT;
    }
    // A run whose level is frozen waits for one tick, at any block.
    return whole_at(loader, saved, "ticks") > 1 ? ROLE_OF_WAIT : 0;
}

static void load_run(Loader *loader, Node saved) {
    qs_Play *play = loader->play;
    char role = role_awaited(loader, saved);
    uint32_t index = load_calls(loader, qs_member(loader, saved, "calls"), role);
    if (index == NONE) {
        return;
    }
    Run *run = &play->state.scripts.runs.items[index];
    bool is_until = role == ROLE_OF_WAIT_UNTIL && run->address > 0 &&
                    loader->image->instructions[run->address - 1].operation == OP_WAIT_UNTIL;
    uint32_t ticks = MIN(whole_at(loader, saved, "ticks"), qs_longest_wait(loader->image, run));
    run->due = qs_scope_clock(play, loader->image->triggers[run->trigger].scope) + ticks;
    run->goal = qs_node_point(loader, qs_member(loader, saved, "goal"));
    load_ids(loader, qs_member(loader, saved, "movers"), &run->movers);
    Wait wait = role == ROLE_OF_MOVE_AND_WAIT ? WAIT_MOVE : WAIT_TIME;
    qs_file_run(play, index, is_until ? WAIT_UNTIL : wait);
}

static uint32_t load_talker(Loader *loader, Node calls) {
    uint32_t run = load_calls(loader, calls, ROLE_OF_TALK);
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

// The first, second… `on true` of a row, counted from 0; NULL if it has too few.
static const Fingerprint *nth_watcher(Outline row, uint32_t number) {
    for (uint32_t i = 0; i < row.count; i++) {
        if (row.blocks[i].role == ROLE_OF_ON_TRUE && number-- == 0) {
            return &row.blocks[i];
        }
    }
    return NULL;
}

// Its number stays, unless an edit has moved it among the others.
static uint32_t follow_watcher(const Image *image, RowMatch row, uint32_t number) {
    const Fingerprint *old = row.is_edited ? nth_watcher(row.old, number) : NULL;
    Outline now = outline_of(image, row.trigger);
    for (uint32_t i = 0; old && nth_watcher(now, i); i++) {
        if (qs_likeness(old, nth_watcher(now, i)) == SAME_TEXT) {
            return i;
        }
    }
    return number;
}

static void load_trigger(Loader *loader, Node saved) {
    RowMatch row = find_trigger(loader, saved);
    Node enabled = qs_member(loader, saved, "enabled");
    if (row.trigger == NONE) {
        if (enabled) {
            warn_of(loader, saved, "trigger");
        }
        return;
    }
    const Trigger *trigger = &loader->image->triggers[row.trigger];
    // Only `once` can have disabled a trigger without a name, and the edit may have removed that.
    if (enabled && (qs_member(loader, saved, "name") || trigger->repeats != REPEATS_ALWAYS)) {
        qs_set_enabled(loader->play, row.trigger, qs_node_whole(loader, enabled));
    }
    Range watchers = trigger->watchers;
    EACH_MEMBER (loader, number, qs_member(loader, saved, "true")) {
        uint32_t i = follow_watcher(loader->image, row, qs_node_whole(loader, number));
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
        uint32_t trigger = find_trigger(loader, saved).trigger;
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
            qs_wake_run(play, talk.run);
        }
    }
}
