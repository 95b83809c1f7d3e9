// Events for the host.
#pragma once

#include "runtime/state.h"

// A loop that talks without end mustn't fill memory before it is found to be a runaway.
static inline bool has_room_for_events(const qs_Play *play) {
    enum { MOST_EVENTS_A_COMMAND = 1000000 };
    return play->output.events.count - play->output.command_start < MOST_EVENTS_A_COMMAND;
}

static inline bool is_tracing(const qs_Play *play) {
    enum { MOST_TRACES_A_COMMAND = 20000 };
    return play->output.tracing &&
           play->output.events.count - play->output.command_start < MOST_TRACES_A_COMMAND;
}

static inline void emit(qs_Play *play, const qs_Event *event) {
    if (!play->output.muted) {
        LIST_PUSH(&play->allocator, play->output.events, *event);
    }
}

// Empties the buffer in which the play keeps its JSON for the host, and gives it.
static inline Buffer *begin_json(qs_Play *play) {
    play->output.json.bytes.count = 0;
    return &play->output.json;
}

// An error or a warning, as the code says.
void qs_complain(qs_Play *play, Code code, uint32_t site, const char *format, ...)
    PRINTF_LIKE(4, 5);

// Does nothing unless the play is tracing.
void qs_trace(qs_Play *play, qs_TraceStep step, uint32_t trigger, uint32_t site, const char *format,
              ...) PRINTF_LIKE(5, 6);

// For programs that read events as JSON. NULL for QS_TRACE_NONE.
const char *qs_trace_step_name(qs_TraceStep step);
