#include "runtime/output.h"

void qs_complain(qs_Play *play, Code code, uint32_t site, const char *format, ...) {
    const CodeInfo *info = qs_code_info(code);
    qs_Event event = {.kind = info->is_error ? QS_EVENT_ERROR : QS_EVENT_WARNING,
                      .name = info->id,
                      .where = image_where(play->image, site)};
    va_list arguments;
    va_start(arguments, format);
    event.text = qs_format_list(&play->output.text, format, arguments);
    va_end(arguments);
    play->output.error_count += info->is_error;
    LIST_PUSH(&play->allocator, play->output.events, event);
}

void qs_trace(qs_Play *play, qs_TraceStep step, uint32_t trigger, uint32_t site, const char *format,
              ...) {
    Output *output = &play->output;
    if (!is_tracing(play)) {
        return;
    }
    const Image *image = play->image;
    qs_Event event = {.kind = QS_EVENT_TRACE,
                      .name = image_string(image, image->triggers[trigger].title),
                      .where = image_where(image, site),
                      .step = step,
                      .row = image_name(image, NAME_ROW, trigger)};
    va_list arguments;
    va_start(arguments, format);
    event.text = qs_format_list(&output->text, format, arguments);
    va_end(arguments);
    emit(play, &event);
}

const char *qs_trace_step_name(qs_TraceStep step) {
    static const char *const names[] = {[QS_TRACE_STARTED] = "started",
                                        [QS_TRACE_HELD_BACK] = "held back",
                                        [QS_TRACE_ACTS] = "acts",
                                        [QS_TRACE_WAITS] = "waits",
                                        [QS_TRACE_GOES_ON] = "goes on"};
    return names[step];
}

bool qs_play_next_event(qs_Play *play, qs_Event *event) {
    Output *output = &play->output;
    if (output->unread == output->events.count) {
        return false;
    }
    *event = output->events.items[output->unread++];
    return true;
}
