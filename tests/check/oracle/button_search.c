#include "check/oracle/button_search.h"

#include "check/oracle/peek.h"
#include "support/testing.h"

static const qs_Allocator heap = {0};

// Only the states that wait their turn have a play. Making one costs more than a gesture does, so
// the others' are used again.
typedef struct Searcher {
    ButtonGraph *graph;
    IndexMap states_by_key;
    LIST(qs_Play *) plays; // by state
    LIST(qs_Play *) spare;
    qs_Play *trial;
} Searcher;

static qs_Play *new_play(const qs_Game *game) {
    qs_Play *play;
    assert_int_equal(qs_play_start(game, NULL, &play), QS_OK);
    return play;
}

void mark_winnable(ButtonGraph *graph, uint32_t state) {
    IndexList pending = {0};
    LIST_PUSH(&heap, pending, state);
    while (pending.count > 0) {
        ButtonState *next = &graph->states.items[pending.items[--pending.count]];
        for (uint32_t way = next->can_win ? NONE : next->last_way; way != NONE;
             way = graph->ways.items[way].earlier) {
            LIST_PUSH(&heap, pending, graph->ways.items[way].from);
        }
        next->can_win = true;
    }
    LIST_RELEASE(&heap, pending);
}

bool reaches_loss(const ButtonGraph *graph, const char *title) {
    for (uint32_t i = 0; i < graph->losses.count; i++) {
        if (strcmp(graph->losses.items[i], title) == 0) {
            return true;
        }
    }
    return false;
}

static void note_ending(ButtonGraph *graph, uint32_t from, qs_Play *ended) {
    qs_Scene scene = qs_play_scene(ended);
    if (scene.mode == QS_MODE_WON) {
        mark_winnable(graph, from);
    } else if (!reaches_loss(graph, scene.ending)) {
        const char *title = qs_copy_text(&graph->arena, slice_of(scene.ending));
        ARENA_PUSH(&graph->arena, graph->losses, title);
    }
}

// The state that the trial is in. A new one keeps the trial's play.
static uint32_t state_of_trial(Searcher *searcher, uint32_t parent, const Gesture *gesture) {
    ButtonGraph *graph = searcher->graph;
    // A coarse tap turns first, so the way that the player faced before makes no difference.
    uint64_t key = graph->def.grain == GRAIN_FINEST
                       ? peek_rough_key(searcher->trial)
                       : peek_key(searcher->trial, graph->def.grain == GRAIN_FINE);
    uint32_t state = index_map_get(&searcher->states_by_key, key);
    if (state == NONE) {
        state = graph->states.count;
        qs_index_map_put(&searcher->states_by_key, &heap, key, state);
        LIST_PUSH(&heap, graph->states, (ButtonState){parent, *gesture, .last_way = NONE});
        LIST_PUSH(&heap, searcher->plays, searcher->trial);
        searcher->trial = searcher->spare.count > 0 ? searcher->spare.items[--searcher->spare.count]
                                                    : new_play(graph->game);
    }
    return state;
}

static void add_way(ButtonGraph *graph, uint32_t from, uint32_t to) {
    ButtonState *target = &graph->states.items[to];
    LIST_PUSH(&heap, graph->ways, (WayIn){from, target->last_way});
    target->last_way = graph->ways.count - 1;
    if (target->can_win && !graph->states.items[from].can_win) {
        mark_winnable(graph, from);
    }
}

static void try_gesture(Searcher *searcher, uint32_t from, Gesture gesture) {
    ButtonGraph *graph = searcher->graph;
    const qs_Play *before = searcher->plays.items[from];
    qs_play_copy(searcher->trial, before);
    make_gesture(searcher->trial, graph->def.grain, &gesture, NULL);
    if (peek_dice(searcher->trial) != peek_dice(before)) {
        assert_true(gesture.roll_count < MOST_ROLLS);
        gesture.roll_count++;
        for (int side = 1; side <= DIE_SIDES; side++) {
            gesture.rolls[gesture.roll_count - 1] = side;
            try_gesture(searcher, from, gesture);
        }
    } else if (peek_has_ended(searcher->trial)) {
        note_ending(graph, from, searcher->trial);
    } else {
        add_way(graph, from, state_of_trial(searcher, from, &gesture));
    }
}

static void release_searcher(Searcher *searcher) {
    for (uint32_t i = 0; i < searcher->plays.count; i++) {
        qs_play_destroy(searcher->plays.items[i]);
    }
    for (uint32_t i = 0; i < searcher->spare.count; i++) {
        qs_play_destroy(searcher->spare.items[i]);
    }
    qs_play_destroy(searcher->trial);
    LIST_RELEASE(&heap, searcher->plays);
    LIST_RELEASE(&heap, searcher->spare);
    qs_index_map_release(&searcher->states_by_key, &heap);
}

ButtonGraph *search_buttons(const qs_Game *game, const ButtonSearchDef *def) {
    ButtonGraph *graph = qs_allocate(&heap, sizeof *graph);
    *graph = (ButtonGraph){game, *def};
    qs_arena_init(&graph->arena, heap);
    Searcher searcher = {graph, .trial = new_play(game)};
    qs_play_copy(searcher.trial, def->start);
    state_of_trial(&searcher, NONE, &(Gesture){0});

    Gestures gestures = {0};
    uint32_t state = 0;
    for (; state < graph->states.count && graph->states.count <= def->most_states &&
           !(def->stops_at_a_win && is_winnable(graph));
         state++) {
        list_gestures(searcher.plays.items[state], def->grain, def->taps, &gestures);
        for (uint32_t i = 0; i < gestures.count; i++) {
            try_gesture(&searcher, state, gestures.items[i]);
        }
        LIST_PUSH(&heap, searcher.spare, searcher.plays.items[state]);
        searcher.plays.items[state] = NULL;
    }
    graph->is_complete = state == graph->states.count;
    LIST_RELEASE(&heap, gestures);
    release_searcher(&searcher);
    return graph;
}

void destroy_button_graph(ButtonGraph *graph) {
    LIST_RELEASE(&heap, graph->states);
    LIST_RELEASE(&heap, graph->ways);
    qs_arena_release(&graph->arena);
    qs_release(&heap, graph, sizeof *graph);
}

uint32_t first_hopeless_state(const ButtonGraph *graph) {
    for (uint32_t state = 0; state < graph->states.count; state++) {
        if (!graph->states.items[state].can_win) {
            return state;
        }
    }
    return NONE;
}

uint32_t last_hopeless_state(const ButtonGraph *graph) {
    for (uint32_t state = graph->states.count; state-- > 0;) {
        if (!graph->states.items[state].can_win) {
            return state;
        }
    }
    return NONE;
}

qs_Play *play_to_state(const ButtonGraph *graph, uint32_t state, Buffer *script) {
    if (state == 0) {
        qs_Play *play = new_play(graph->game);
        qs_play_copy(play, graph->def.start);
        return play;
    }
    const ButtonState *last = &graph->states.items[state];
    qs_Play *play = play_to_state(graph, last->parent, script);
    make_gesture(play, graph->def.grain, &last->gesture, script);
    return play;
}
