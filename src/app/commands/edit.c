#include "app/editor/server.h"
#include "app/output.h"

static ExitStatus edit(const Arguments *arguments) {
    uint64_t port = 0;
    if (!flag_whole_number(arguments, "--port", &port)) {
        return STATUS_UNREADABLE;
    }
    if (port > UINT16_MAX) {
        return misuse(arguments, "--port is from 0 to %d", UINT16_MAX);
    }
#ifdef QUESTSMITH_EDITOR
    return serve_editor(arguments, (uint16_t)port);
#else
    return complain(STATUS_UNREADABLE,
                    "this Questsmith was built without the editor (QUESTSMITH_WEB=OFF)");
#endif
}

const Command edit_command = {
    .name = "edit",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Open a game in the editor, in your browser",
    .details = "It prints the editor's address, which works only on this computer, and runs until\n"
               "you press Ctrl+C. Each change is saved to the game's files at once.",
    .flags =
        {
            {"--port", "N",
             .help = "listen on this port, not the game's usual one; with 0, on any"},
            {"--no-browser", .help = "only print the address"},
        },
    .run = edit,
};
