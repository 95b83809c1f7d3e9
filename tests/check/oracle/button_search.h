// The graph of all that gestures lead to from one state, breadth first, on the real runtime.
//
// Every path in it is real play, so a win or an ending that it finds is certain. That it finds none
// is only as sure as its grain is fine.
#pragma once

#include "base/arena.h"
#include "base/index_map.h"
#include "check/oracle/gestures.h"

typedef struct ButtonSearchDef {
    const qs_Play *start; // must outlive the graph
    Grain grain;
    uint32_t taps; // as for list_gestures
    uint32_t most_states;
    bool stops_at_a_win;
} ButtonSearchDef;

// A state in which the game goes on. The first is the start.
typedef struct ButtonState {
    uint32_t parent;
    Gesture gesture;   // from the parent
    uint32_t last_way; // of those that lead here, or NONE
    bool can_win;
} ButtonState;

typedef struct WayIn {
    uint32_t from;
    uint32_t earlier; // into the same state, or NONE
} WayIn;

typedef struct ButtonGraph {
    const qs_Game *game;
    ButtonSearchDef def;
    LIST(ButtonState) states;
    LIST(WayIn) ways;
    LIST(const char *) losses; // the titles of the losing endings that were reached
    bool is_complete;
    Arena arena;
} ButtonGraph;

// The game must not have ended at the start.
ButtonGraph *search_buttons(const qs_Game *game, const ButtonSearchDef *def);
void destroy_button_graph(ButtonGraph *graph);

static inline bool is_winnable(const ButtonGraph *graph) {
    return graph->states.items[0].can_win;
}

bool reaches_loss(const ButtonGraph *graph, const char *title);

// Of the states that can't win, the nearest to the start and the farthest; or NONE.
uint32_t first_hopeless_state(const ButtonGraph *graph);
uint32_t last_hopeless_state(const ButtonGraph *graph);

// Notes that a win is in reach from the state, and so from all that lead to it.
void mark_winnable(ButtonGraph *graph, uint32_t state);

// A new play in that state. `script` is as for make_gesture.
qs_Play *play_to_state(const ButtonGraph *graph, uint32_t state, Buffer *script);
