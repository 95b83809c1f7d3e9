#include "app/files.h"
#include "app/output.h"
#include "app/script.h"

static ExitStatus test_game(const Arguments *arguments, Game *game) {
    const char *folder = qs_format(arguments->arena, "%stests", game->folder);
    Lines scripts = find_files(arguments->arena, folder, "*.play");
    if (scripts.count == 0) {
        complain(STATUS_FINE,
                 "there are no .play files in '%s'; 'questsmith play --record' writes one", folder);
    }
    uint32_t failed = 0;
    for (uint32_t i = 0; i < scripts.count; i++) {
        ScriptDef script = {
            .game = game, .play = start_play(game, 1, false), .path = scripts.items[i]};
        bool passed = play_script(&script) == STATUS_FINE;
        qs_play_destroy(script.play);
        failed += !passed;
        print_styled(stdout, passed ? STYLE_GOOD : STYLE_BAD, "%s", passed ? "ok    " : "FAIL  ");
        print(stdout, "%s\n", safe_line(arguments->arena, script.path));
    }
    print(stdout, "%u passed, %u failed\n", scripts.count - failed, failed);
    return failed ? STATUS_FAILED : STATUS_FINE;
}

static ExitStatus test(const Arguments *arguments) {
    return with_game(arguments, test_game);
}

const Command test_command = {
    .name = "test",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run the play scripts in the game's tests folder",
    .details = "Each tests/*.play starts a new game, with seed 1 and empty save slots.",
    .run = test,
};
