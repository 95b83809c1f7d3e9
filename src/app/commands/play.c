#include "app/output.h"
#include "app/terminal/menus.h"
#include "app/terminal/tty.h"

#include <unistd.h>

static ExitStatus play_game(const Arguments *arguments, Game *game) {
    Session session;
    if (!open_session(&session, arguments, game)) {
        return STATUS_UNREADABLE;
    }
    if (has_flag(arguments, "--plain") || !isatty(STDIN_FILENO) || !is_capable_terminal(stdout) ||
        !open_tty()) {
        forbid_styles();
        play_through_menus(&session, FRONT_PLAIN);
    } else {
        play_through_menus(&session, FRONT_SCREEN);
        close_tty();
    }
    return close_session(&session);
}

static ExitStatus play(const Arguments *arguments) {
    if (has_flag(arguments, "--plain")) {
        forbid_styles();
    }
    return with_game(arguments, play_game);
}

const Command play_command = {
    .name = "play",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Play a game",
    .flags =
        {
            {"--terminal", .help = "play in the terminal"},
            {"--plain", .help = "numbered lines and no escape codes, for screen readers"},
            {"--watch", .help = "reload the game when its files change, keeping the state"},
            {"--record", "FILE", .help = "write the moves as a script that 'run' replays"},
            {"--seed", "N", .help = "seed the random numbers"},
            {"--from", "SAVE-STRING", .help = "start from this state, without the title menu"},
            SAVING_FLAGS,
        },
    .run = play,
};
