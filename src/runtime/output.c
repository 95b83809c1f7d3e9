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

void qs_trace(qs_Play *play, uint32_t trigger, uint32_t site, const char *format, ...) {
    Output *output = &play->output;
    if (!is_tracing(play)) {
        return;
    }
    const Image *image = play->image;
    qs_Event event = {.kind = QS_EVENT_TRACE,
                      .name = image_string(image, image->triggers[trigger].title),
                      .where = image_where(image, site)};
    va_list arguments;
    va_start(arguments, format);
    event.text = qs_format_list(&output->text, format, arguments);
    va_end(arguments);
    emit(play, &event);
}

bool qs_play_next_event(qs_Play *play, qs_Event *event) {
    Output *output = &play->output;
    if (output->unread == output->events.count) {
        return false;
    }
    *event = output->events.items[output->unread++];
    return true;
}
