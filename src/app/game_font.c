#include "app/game_font.h"

#include "app/files.h"

const char *find_game_font(Arena *arena, const Game *game) {
    const char *folder = qs_format(arena, "%s/assets", folder_of(arena, game->main_file));
    Lines fonts = find_files(arena, folder, "*.[ot]tf");
    return fonts.count > 0 ? qs_format(arena, "assets/%s", name_of(fonts.items[0])) : NULL;
}
