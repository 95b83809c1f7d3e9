// Starts the game whose image is on standard input, with the runtime alone, and says where.
#include <questsmith/questsmith.h>
#include <stdio.h>

int main(void) {
    static uint64_t image[1 << 16];
    qs_GameDef def = {.image = image, .image_size = fread(image, 1, sizeof image, stdin)};
    qs_Game *game;
    qs_Play *play;
    if (qs_game_open(&def, &game) != QS_OK || qs_play_start(game, NULL, &play) != QS_OK) {
        return 1;
    }
    puts(qs_play_scene(play).location);
    qs_play_destroy(play);
    qs_game_close(game);
    return 0;
}
