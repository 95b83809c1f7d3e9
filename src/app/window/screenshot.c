// A picture of a script's last frame, painted in memory.
#include "app/window/window.h"

#include "app/window/painter.h"
#include "runtime/state.h"

#include <SDL_image.h>

enum { WIDTH = 1280, HEIGHT = 720, MOST_MESSAGES = 64, TICKS_ON_SHOW = 4 * TICKS_PER_SECOND };

typedef struct Message {
    qs_Event event;
    uint64_t tick;
    uint64_t state; // its hash, where time stood still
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
    return (Message){.tick = play->state.time,
                     .state = time_can_pass(play) ? 0 : qs_play_hash(play),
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
        if (message->state == now.state && message->level == now.level &&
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

    SDL_Surface *pixels =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = pixels ? SDL_CreateSoftwareRenderer(pixels) : NULL;
    require_memory(renderer != NULL);
    Painter painter;
    open_painter(&painter, renderer, script.game);
    View *view = qs_view_create(&(ViewDef){
        .game = script.game->compiled, .host = painter_host(&painter), .allocator = heap});
    require_memory(qs_view_adopt_copy(view, script.play));
    repeat_messages(&overheard, view);
    paint_frame(&painter, qs_view_frame(view, &(FrameDef){.width = WIDTH, .height = HEIGHT}));
    SDL_RenderPresent(renderer);
    if (IMG_SavePNG(pixels, path) != 0) {
        status = complain(MAX(status, STATUS_FAILED), "can't write '%s': %s", path, IMG_GetError());
    }
    qs_view_destroy(view);
    close_painter(&painter);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(pixels);
    SDL_Quit();
    return status;
}
