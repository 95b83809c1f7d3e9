#include "app/game.h"
#include "app/json_writer.h"
#include "app/output.h"

static const char reason[] = "only the files were checked; no play was searched";

static void print_json(const Game *game) {
    JsonWriter json;
    json_begin(&json);
    json_text(&json, "verdict", game->compiled ? "unknown" : "refuted");
    if (game->compiled) {
        json_text(&json, "reason", reason);
    }
    json_text(&json, "scope", "files");
    json_text(&json, "walkthrough", NULL);
    json_text(&json, "best_percent", NULL);
    json_open_array(&json, "findings");
    size_t count;
    const qs_Diagnostic *diagnostics = qs_build_diagnostics(game->build, &count);
    for (size_t i = 0; i < count; i++) {
        json_open_object(&json, NULL);
        json_text(&json, "code", diagnostics[i].code);
        json_text(&json, "severity", diagnostics[i].is_error ? "error" : "warning");
        json_where(&json, diagnostics[i].where);
        json_text(&json, "text", diagnostics[i].text);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_verbatim(&json, "unreachable", "{\"locations\":[],\"endings\":[],\"items\":[]}");
    json_print(&json);
}

static void print_verdict(const Game *game) {
    size_t count;
    const qs_Diagnostic *diagnostics = qs_build_diagnostics(game->build, &count);
    size_t errors = 0;
    for (size_t i = 0; i < count; i++) {
        errors += diagnostics[i].is_error;
    }
    print(stdout, "%zu error%s, %zu warning%s.\n", errors, plural(errors), count - errors,
          plural(count - errors));
    print(stdout, "Verdict: %s (%s).\n", game->compiled ? "unknown" : "refuted",
          game->compiled ? reason : "the game can't be played as it is");
}

static ExitStatus check(const Arguments *arguments) {
    Game game = compile_game(arguments->arena, arguments->operands[0]);
    print_game_diagnostics(&game);
    (has_flag(arguments, "--json") ? print_json : print_verdict)(&game);
    ExitStatus status = game.compiled ? STATUS_UNDECIDED : STATUS_UNREADABLE;
    close_game(&game);
    return status;
}

const Command check_command = {
    .name = "check",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Look for mistakes in a game",
    .flags =
        {
            {"--static", .help = "check the files only, without playing"},
            {"--json", .help = "print the verdict and the findings as JSON"},
        },
    .run = check,
};
