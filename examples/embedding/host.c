// A game engine with a world of its own, which lets Questsmith run its triggers.
// Usage: host examples/embedding
#include <questsmith/compiler.h>
#include <questsmith/world.h>

#include <stdio.h>
#include <string.h>

// The host's whole world: one guard, on a line.
typedef struct Guard {
    qs_ObjectId id;
    qs_Number x, goal;
} Guard;

static void handle_events(qs_Play *play, Guard *guard) {
    for (qs_Event event; qs_play_next_event(play, &event);) {
        if (event.kind == QS_EVENT_MESSAGE) {
            printf("%s: %s\n", event.name ? event.name : "Narrator", event.text);
        } else if (event.kind == QS_EVENT_EMIT) {
            printf("(the host plays the animation %s)\n", event.name);
        } else if (event.kind == QS_EVENT_ORDER && strcmp(event.name, "move") == 0) {
            printf("(the host sends its guard to x = %g)\n", (double)event.x / QS_ONE);
            guard->goal = event.x;
        }
    }
}

static void run(const qs_Game *game, qs_Play *play) {
    const qs_Number y = QS_ONE / 2;
    Guard guard = {.x = 2 * QS_ONE, .goal = 2 * QS_ONE};
    qs_ObjectId player = qs_play_player(play, 0);
    qs_ObjectId chest = 0;
    qs_play_take_over_orders(play);
    qs_object_create(play, "Guard", guard.x, y, &guard.id);
    qs_object_create(play, "Chest", QS_ONE, y, &chest);

    qs_object_use(play, chest, player);
    qs_play_signal(play, "alarm");
    for (int frame = 0; frame < 2 * QS_TICKS_PER_SECOND; frame++) {
        if (guard.x < guard.goal) {
            guard.x += QS_ONE / 10;
            qs_object_move(play, guard.id, guard.x, y);
        }
        qs_play_tick(play, NULL);
        handle_events(play, &guard);
    }
    qs_object_kill(play, guard.id, player);
    handle_events(play, &guard);

    qs_Value bounty = qs_play_get(play, qs_game_variable(game, "bounty"));
    printf("(the host reads bounty = %g)\n", (double)bounty.number / QS_ONE);
}

int main(int count, char **arguments) {
    qs_Build *build = qs_build(&(qs_BuildDef){.path = count > 1 ? arguments[1] : "."});
    if (!build) {
        return 1;
    }
    size_t problems;
    const qs_Diagnostic *diagnostics = qs_build_diagnostics(build, &problems);
    for (size_t i = 0; i < problems; i++) {
        (void)fprintf(stderr, "%s\n", diagnostics[i].text);
    }
    const qs_Game *game = qs_build_game(build);
    qs_Play *play = NULL;
    bool started = game && qs_play_start(game, NULL, &play) == QS_OK;
    if (started) {
        run(game, play);
    }
    qs_play_destroy(play);
    qs_build_destroy(build);
    return !started;
}
