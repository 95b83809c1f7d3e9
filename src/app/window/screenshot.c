// A picture of a script's last frame, painted in memory.
#include "app/window/window.h"

#include "app/window/offscreen.h"
#include "runtime/inspect.h"

enum { WIDTH = 1280, HEIGHT = 720, MOST_MESSAGES = 64, TICKS_ON_SHOW = 4 * TICKS_PER_SECOND };

typedef struct Message {
    qs_Event event;
    uint64_t tick;
    uint64_t hash; // of the state, where time stood still
    uint32_t level;
    Buffer words; // the text, a zero, and the speaker
} Message;

// The last of the script's messages, in a ring.
typedef struct Overheard {
    qs_Play *play;
    Message messages[MOST_MESSAGES];
    uint32_t count;
} Overheard;

static Message moment_of(const qs_Play *play) {
    return (Message){.tick = ticks_played(play),
                     .hash = time_can_pass(play) ? 0 : qs_play_hash(play),
                     .level = current_level(play)};
}

static void overhear(void *context, const qs_Event *event) {
    Overheard *overheard = context;
    if (event->kind == QS_EVENT_MESSAGE) {
        Message *message = &overheard->messages[overheard->count++ % MOST_MESSAGES];
        Buffer words = {&heap, message->words.bytes};
        words.bytes.count = 0;
        qs_append(&words, (Slice){event->text, strlen(event->text) + 1});
        qs_append_text(&words, event->name ? event->name : "");
        *message = moment_of(overheard->play);
        message->event = *event;
        message->words = words;
    }
}

// Only those that a player would still have in sight.
static void repeat_messages(Overheard *overheard, View *view) {
    Message now = moment_of(overheard->play);
    for (uint32_t i = MAX(overheard->count, MOST_MESSAGES) - MOST_MESSAGES; i < overheard->count;
         i++) {
        Message *message = &overheard->messages[i % MOST_MESSAGES];
        message->event.text = qs_buffer_text(&message->words);
        const char *speaker = message->event.text + strlen(message->event.text) + 1;
        message->event.name = speaker[0] ? speaker : NULL;
        if (message->hash == now.hash && message->level == now.level &&
            now.tick - message->tick < TICKS_ON_SHOW) {
            qs_view_hear(view, &message->event);
        }
        qs_buffer_release(&message->words);
    }
}

ExitStatus play_script_for_screenshot(ScriptDef script, const char *path) {
    Overheard overheard = {.play = script.play};
    script.overhear = overhear;
    script.overhear_context = &overheard;
    ExitStatus status = play_script(&script);

    Offscreen offscreen;
    open_offscreen(&offscreen, script.game, script.play, WIDTH, HEIGHT);
    repeat_messages(&overheard, offscreen.view);
    const Frame *frame =
        qs_view_frame(offscreen.view, &(FrameDef){.width = WIDTH, .height = HEIGHT});
    if (!write_png(&offscreen, frame, WIDTH, HEIGHT, path)) {
        status = MAX(status, STATUS_FAILED);
    }
    close_offscreen(&offscreen);
    return status;
}
