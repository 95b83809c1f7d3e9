// Plays a script, and prints the state's hash after each line. Standard input holds the size of a
// game's image in four bytes, the image, and the script.
#include "play/runner.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static bool play_lines(qs_Play *play) {
    Runner *runner = qs_runner_create(&(RunnerDef){.play = play});
    bool is_fine = true;
    qs_runner_flush(runner);
    for (char line[4096]; is_fine && fgets(line, sizeof line, stdin);) {
        is_fine = qs_runner_do(runner, line) != OUTCOME_FAILED;
        printf("%016" PRIx64 "\n", qs_play_hash(play));
    }
    qs_runner_destroy(runner);
    return is_fine;
}

int main(void) {
    uint32_t size = 0;
    void *image = fread(&size, sizeof size, 1, stdin) ? malloc(size) : NULL;
    qs_Game *game = NULL;
    qs_Play *play = NULL;
    bool is_fine =
        image && fread(image, size, 1, stdin) &&
        qs_game_open(&(qs_GameDef){.image = image, .image_size = size}, &game) == QS_OK &&
        qs_play_start(game, &(qs_PlayDef){.seed = 1}, &play) == QS_OK && play_lines(play);
    qs_play_destroy(play);
    qs_game_close(game);
    free(image);
    return !is_fine;
}
