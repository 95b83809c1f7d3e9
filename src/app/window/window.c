#include "app/window/window.h"

#include "app/report.h"
#include "app/saves/settings_file.h"
#include "app/window/devices.h"
#include "app/window/painter.h"
#include "app/window/speaker.h"
#include "app/window/store.h"
#include "runtime/state.h"
#include "view/words.h"

enum { FIRST_WIDTH = 1280, FIRST_HEIGHT = 720, LEAST_WIDTH = 320, LEAST_HEIGHT = 240 };

enum { IDLE_MILLISECONDS = 50 };

// Frames come no faster than this where the display doesn't pace them.
#define SHORTEST_FRAME (1.0 / 250)

struct Window {
    Painter painter; // first, so that the painter's callbacks and these share one context
    Speaker speaker;
    Session *session;
    SDL_Window *frame;
    SDL_Renderer *renderer;
    View *view;
    bool has_quit;
    bool is_still;
    bool is_broken;     // the game's files have errors
    double until_watch; // seconds
    Arena scratch;
    const char *warning; // from a callback, which can't tell the view itself
};

// ---- What the view asks of its host ----

static void warn(void *context, const char *text) {
    Window *window = context;
    window->warning = qs_sentence(&window->scratch, text);
}

static void keep_settings(void *context, const char *settings) {
    Window *window = context;
    const Saves *saves = &window->session->saves;
    const char *failure =
        saves->note.path ? NULL : write_settings_file(&window->scratch, &saves->shelf, settings);
    if (failure) {
        warn(window, qs_format(&window->scratch, "the settings weren't kept: %s", failure));
    }
}

static void toggle_full_screen(void *context) {
    Window *window = context;
    bool is_full = SDL_GetWindowFlags(window->frame) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->frame, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void quit(void *context) {
    ((Window *)context)->has_quit = true;
}

// The designer's mistakes go to standard error too, where they can be read at leisure.
static void hear(void *context, const qs_Event *event) {
    if (event->kind == QS_EVENT_ERROR || event->kind == QS_EVENT_WARNING) {
        qs_Diagnostic diagnostic = event_diagnostic(event);
        print_diagnostic(((Window *)context)->session->game->folder, &diagnostic);
    }
}

static void record(void *context, const char *line) {
    record_line(&((Window *)context)->session->recording, line);
}

static void jump(void *context, qs_Play *play, const char *cause) {
    record_jump(&((Window *)context)->session->recording, play, cause);
}

// ---- Opening and closing ----

static void start_view(Window *window) {
    Session *session = window->session;
    ViewDef def = {
        .game = session->game->compiled,
        .host = painter_host(&window->painter),
        .store = view_store(&session->saves),
        .allocator = heap,
        .seed = session->seed_is_fixed ? session->seed : SDL_GetPerformanceCounter(),
        .seed_is_fixed = session->seed_is_fixed,
        .settings = read_settings_file(&window->scratch, &session->saves.shelf),
        .profile = flag_value(session->arguments, "--profile"),
    };
    def.host.keep_settings = keep_settings;
    def.host.toggle_full_screen = toggle_full_screen;
    def.host.quit = quit;
    def.host.hear = hear;
    def.host.record = session->recording.file ? record : NULL;
    def.host.record_jump = jump;
    session->saves.warn = warn;
    session->saves.warn_context = window;
    window->view = qs_view_create(&def);
    if (session->play) {
        require_memory(qs_view_adopt_copy(window->view, session->play));
        end_play(session);
    }
}

// With no display, SDL falls back on drivers that show nothing. They count only if asked for.
static const char *start_video(void) {
#ifdef __linux__
    // Left to look for one, Wayland's library complains on the terminal.
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") &&
        !SDL_GetHint(SDL_HINT_VIDEODRIVER)) {
        return "there is no display";
    }
#endif
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return SDL_GetError();
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    bool shows_nothing = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    return shows_nothing && !SDL_GetHint(SDL_HINT_VIDEODRIVER) ? "there is no display" : NULL;
}

static SDL_Window *create_frame(const Game *game) {
    SDL_Rect room = {0, 0, FIRST_WIDTH, FIRST_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &room);
    int scale = MAX(MIN(room.w / FIRST_WIDTH, room.h / (FIRST_HEIGHT + 40)), 1);
    SDL_Window *frame =
        SDL_CreateWindow(game_title(game), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         MIN(FIRST_WIDTH * scale, room.w), MIN(FIRST_HEIGHT * scale, room.h),
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (frame) {
        SDL_SetWindowMinimumSize(frame, LEAST_WIDTH, LEAST_HEIGHT);
    }
    return frame;
}

Window *open_window(Session *session, const char **failure) {
    const char *obstacle = start_video();
    SDL_Window *frame = obstacle ? NULL : create_frame(session->game);
    SDL_Renderer *renderer =
        frame ? SDL_CreateRenderer(frame, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!renderer) {
        *failure =
            qs_copy_text(session->arguments->arena, slice_of(obstacle ? obstacle : SDL_GetError()));
        SDL_Quit();
        return NULL;
    }
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        complain(STATUS_FINE, "gamepads won't work: %s", SDL_GetError());
    }
    Window *window = ARENA_NEW(session->arguments->arena, Window);
    *window = (Window){.session = session, .frame = frame, .renderer = renderer};
    qs_arena_init(&window->scratch, heap);
    open_painter(&window->painter, renderer, session->game);
    open_speaker(&window->speaker, session->game);
    start_view(window);
    return window;
}

View *window_view(Window *window) {
    return window->view;
}

void close_window(Window *window) {
    qs_view_suspend(window->view);
    qs_view_destroy(window->view);
    close_pads();
    close_speaker(&window->speaker);
    close_painter(&window->painter);
    SDL_DestroyRenderer(window->renderer);
    SDL_DestroyWindow(window->frame);
    SDL_Quit();
    qs_arena_release(&window->scratch);
}

// ---- --watch ----

static uint64_t checksum_of(const Game *game) {
    return ((const ImageHeader *)qs_build_image(game->build, &(size_t){0}))->checksum;
}

static void tell_first_error(Window *window, const Game *edited) {
    size_t count;
    const qs_Diagnostic *error = qs_build_diagnostics(edited->build, &count);
    while (!error->is_error) {
        error++;
    }
    qs_view_tell(window->view,
                 error->where.file ? qs_format(&window->scratch, "%s:%u: %s", error->where.file,
                                               error->where.line, error->text)
                                   : error->text,
                 true);
    qs_view_tell(window->view, "The edit has errors, so you are still playing the game as it was.",
                 true);
}

static void reload(Window *window) {
    Session *session = window->session;
    Game edited = compile_game(&window->scratch, session->game->path);
    bool was_broken = window->is_broken;
    window->is_broken = !edited.compiled;
    if (!edited.compiled) {
        print_game_diagnostics(&edited);
        tell_first_error(window, &edited);
    } else if ((was_broken || checksum_of(&edited) != checksum_of(session->game) ||
                has_stale_pictures(&window->painter)) &&
               qs_view_swap(window->view, edited.compiled) == QS_OK) {
        print_game_diagnostics(&edited);
        qs_Build *old = session->game->build;
        session->game->build = edited.build;
        session->game->compiled = edited.compiled;
        edited.build = old;
        close_painter(&window->painter);
        open_painter(&window->painter, window->renderer, session->game);
        SDL_SetWindowTitle(window->frame, game_title(session->game));
        qs_view_tell(window->view, "Reloaded the game.", false);
    }
    forget_sounds(&window->speaker);
    close_game(&edited);
}

static void watch_files(Window *window, double seconds) {
    Session *session = window->session;
    window->until_watch -= seconds;
    if (window->until_watch <= 0) {
        uint64_t seen = session->files_seen;
        window->until_watch = WATCH_MILLISECONDS / 1000.0;
        start_watching(session);
        if (seen != session->files_seen) {
            reload(window);
        }
    }
}

// ---- Frames ----

static FrameDef measure_screen(const Window *window, double seconds) {
    FrameDef screen = {.seconds = seconds};
    int points;
    SDL_GetRendererOutputSize(window->renderer, &screen.width, &screen.height);
    SDL_GetWindowSize(window->frame, &points, NULL);
    screen.density = (float)screen.width / (float)MAX(points, 1);
    return screen;
}

static bool asks_for_full_screen(const SDL_KeyboardEvent *key) {
    return key->keysym.sym == SDLK_F11 ||
           (key->keysym.sym == SDLK_RETURN && key->keysym.mod & KMOD_ALT);
}

static void handle_event(Window *window, const SDL_Event *event, const FrameDef *screen) {
    if (event->type == SDL_QUIT) {
        window->has_quit = true;
    } else if (event->type == SDL_KEYDOWN && asks_for_full_screen(&event->key)) {
        if (!event->key.repeat) {
            toggle_full_screen(window);
        }
    } else if (event->type == SDL_WINDOWEVENT &&
               event->window.event == SDL_WINDOWEVENT_FOCUS_LOST && !is_watching(window->session)) {
        qs_view_suspend(window->view); // but one who watches is off to edit, and wants to see
    } else {
        pass_on_event(window->view, event, screen);
    }
}

bool step_window(Window *window, double seconds) {
    FrameDef screen = measure_screen(window, seconds);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        handle_event(window, &event, &screen);
    }
    watch_files(window, seconds);
    if (window->warning) {
        qs_view_tell(window->view, window->warning, true);
        window->warning = NULL;
    }
    qs_arena_reset(&window->scratch);
    screen = measure_screen(window, seconds);
    const Frame *frame = qs_view_frame(window->view, &screen);
    window->is_still = frame->is_still;
    paint_frame(&window->painter, frame);
    play_sounds(&window->speaker, frame);
    SDL_RenderPresent(window->renderer);
    return !window->has_quit;
}

static double seconds_between(Uint64 start, Uint64 end) {
    return (double)(end - start) / (double)SDL_GetPerformanceFrequency();
}

void run_window(Window *window) {
    Uint64 last = SDL_GetPerformanceCounter();
    for (double seconds = 0; step_window(window, seconds);) {
        if (window->is_still) {
            SDL_WaitEventTimeout(NULL, IDLE_MILLISECONDS);
        } else if (seconds_between(last, SDL_GetPerformanceCounter()) < SHORTEST_FRAME) {
            SDL_Delay((Uint32)(SHORTEST_FRAME * 1000));
        }
        Uint64 now = SDL_GetPerformanceCounter();
        seconds = seconds_between(last, now);
        last = now;
    }
}
