// What `check --replays` writes for a finding with a scene, read back pixel by pixel.
#include "support/testing.h"

#include "app/check_replays.h"
#include "app/files.h"
#include "view/trap/picture.h"

#include <SDL_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ROUTE = 0x5FE3FF,
    CULPRIT = 0xFFD83D,
    DEAD = 0xFF5D52,
    SHADE_EDGE = 0xC9B2FF,
    FRAME = 0x443E4D, // two pixels of it go round the level
    PAINTED = 0x00FF00,
};

#define TILES(...)                                                                                 \
    { .items = (TilePoint[]){__VA_ARGS__}, .count = COUNT_OF(((TilePoint[]){__VA_ARGS__})) }

static Arena arena;
static const char *folder;

static const char *in_folder(const char *name) {
    return qs_format(&arena, "%s/%s", folder, name);
}

static void write_text(const char *name, const char *text) {
    assert_true(replace_file(&arena, in_folder(name), slice_of(text)));
}

// A dark, walled cave. Its Box is all of one colour, so that it can be found in a picture.
static void write_game(int width, int height, const char *script) {
    Buffer map = {.allocator = &arena.allocator};
    for (int y = 0; y < height; y++) {
        qs_append_text(&map, y > 0 ? ", \"" : "\"");
        for (int x = 0; x < width; x++) {
            bool is_wall = x == 0 || y == 0 || x == width - 1 || y == height - 1;
            qs_append_text(&map, is_wall ? "#" : ".");
        }
        qs_append_text(&map, "\"");
    }
    write_text("game.json",
               qs_format(&arena,
                         "{\"Starting Position\": \"Cave\", \"Location Dictionary\": {\"Pit\": {}},"
                         "\"Levels\": {\"Cave\": {\"Map\": [%s], \"Script\": \"cave.blox\","
                         "\"Light\": \"#101010\", \"Objects\": ["
                         "{\"Class\": \"Player\", \"At\": [1, 1]}, {\"Name\": \"Box\", "
                         "\"Asset\": \"painted\", \"Pushable\": true, \"At\": [3, 1]}]}}}",
                         qs_buffer_text(&map)));
    write_text("cave.blox", script);
    SDL_Surface *paint = SDL_CreateRGBSurfaceWithFormat(0, 16, 16, 32, SDL_PIXELFORMAT_RGB888);
    SDL_FillRect(paint, NULL, PAINTED);
    assert_true(make_folders(&arena, in_folder("assets")));
    assert_int_equal(IMG_SavePNG(paint, in_folder("assets/painted.png")), 0);
    SDL_FreeSurface(paint);
}

static bool write_finding(const TrapScene *scene, const char *line, uint64_t seed,
                          const char *text) {
    Game game = compile_game(&arena, folder);
    print_game_diagnostics(&game);
    assert_non_null(game.compiled);
    Finding finding = {.diagnostic = {.code = "trap", .text = text},
                       .replay = &(Replay){{.items = &line, .count = 1}, seed},
                       .trap = TRAP_STUCK,
                       .scene = scene};
    CheckReport report = {.findings = {.items = &finding, .count = 1}};
    bool is_written = write_replays(&arena, in_folder("out"), &game, &report);
    close_game(&game);
    return is_written;
}

static SDL_Surface *picture;

static void draw(const TrapScene *scene, const char *line, uint64_t seed, const char *text) {
    assert_true(write_finding(scene, line, seed, text));
    assert_int_equal(access(in_folder("out/trap-1.play"), R_OK), 0);
    SDL_Surface *read = IMG_Load(in_folder("out/trap-1.png"));
    assert_non_null(read);
    SDL_FreeSurface(picture);
    picture = SDL_ConvertSurfaceFormat(read, SDL_PIXELFORMAT_RGB888, 0);
    SDL_FreeSurface(read);
}

// Around all the pixels of that colour in a part of the picture.
static SDL_Rect bounds_of(uint32_t colour, SDL_Rect part) {
    SDL_Rect bounds = {0};
    for (int y = part.y; y < part.y + part.h; y++) {
        const uint32_t *row = (uint32_t *)((char *)picture->pixels + y * picture->pitch);
        for (int x = part.x; x < part.x + part.w; x++) {
            if ((row[x] & 0xFFFFFF) == colour) {
                SDL_UnionRect(&bounds, &(SDL_Rect){x, y, 1, 1}, &bounds);
            }
        }
    }
    return bounds;
}

// The tiles that a colour touches, as "left,top-right,bottom", in a level of so many columns.
static const char *tiles_with(uint32_t colour, int columns) {
    SDL_Rect frame = bounds_of(FRAME, picture->clip_rect);
    SDL_Rect level = {frame.x + 2, frame.y + 2, frame.w - 4, frame.h - 4};
    SDL_Rect found = bounds_of(colour, level);
    int side = level.w / columns;
    int x = found.x - level.x;
    int y = found.y - level.y;
    return found.w == 0 ? "none"
                        : qs_format(&arena, "%d,%d-%d,%d", x / side, y / side,
                                    (x + found.w - 1) / side, (y + found.h - 1) / side);
}

TEST(each_mark_is_on_its_tiles) {
    write_game(9, 7, "");
    TrapScene scene = {.route = TILES({1, 3}, {2, 3}, {2, 4}),
                       .culprits = TILES({6, 2}),
                       .out_of_reach = TILES({6, 5}, {7, 5}),
                       .dead_tiles = TILES({4, 4}, {4, 5})};
    draw(&scene, "wait 0", 1, "stuck");
    assert_string_equal(tiles_with(ROUTE, 9), "1,3-2,4");
    assert_string_equal(tiles_with(CULPRIT, 9), "5,1-7,3");
    assert_string_equal(tiles_with(SHADE_EDGE, 9), "6,5-7,5");
    assert_string_equal(tiles_with(DEAD, 9), "4,4-4,5");
    assert_string_equal(tiles_with(PAINTED, 9), "3,1-3,1");
}

TEST(culprits_that_touch_share_one_line) {
    write_game(9, 7, "");
    draw(&(TrapScene){.culprits = TILES({4, 3}, {5, 3}, {4, 4}, {5, 4})}, "wait 0", 1, "stuck");
    assert_string_equal(tiles_with(CULPRIT, 9), "3,2-6,5");
    SDL_Rect level = bounds_of(FRAME, picture->clip_rect);
    SDL_Rect line = bounds_of(CULPRIT, level);
    SDL_Rect inside = {line.x + 8, line.y + 8, line.w - 16, line.h - 16};
    assert_int_equal(bounds_of(CULPRIT, inside).w, 0);
}

TEST(the_legend_names_only_the_marks_that_there_are) {
    write_game(6, 3, "");
    draw(&(TrapScene){.culprits = TILES({3, 1})}, "wait 0", 1, "");
    assert_int_equal(bounds_of(DEAD, picture->clip_rect).w, 0);
    assert_int_equal(bounds_of(ROUTE, picture->clip_rect).w, 0);
}

TEST(a_level_that_was_left_is_as_it_was_left) {
    write_game(6, 3, "[on true Box.x > 4] [result \"~~~Pit\"]");
    draw(&(TrapScene){0}, "input 60 right", 1, "stuck");
    assert_string_equal(tiles_with(PAINTED, 6), "4,1-4,1");
}

TEST(the_replay_is_played_with_its_seed) {
    write_game(6, 3, "[on start] [if random(1, 2) = 1] [remove Box] [end]");
    const char *seen[2] = {NULL, NULL};
    Game game = compile_game(&arena, folder);
    for (uint64_t seed = 1; !seen[0] || !seen[1]; seed++) {
        qs_Play *play = start_play(&game, seed, false);
        qs_Query *box = qs_query_compile(game.compiled, QS_QUERY_FILTER, "Box");
        size_t boxes;
        qs_play_select(play, box, &boxes);
        qs_query_destroy(box);
        qs_play_destroy(play);
        if (!seen[boxes]) {
            draw(&(TrapScene){0}, "wait 0", seed, "stuck");
            seen[boxes] = tiles_with(PAINTED, 6);
        }
    }
    close_game(&game);
    assert_string_equal(seen[0], "none");
    assert_string_equal(seen[1], "3,1-3,1");
}

TEST(a_large_level_has_a_close_up_and_any_caption_fits) {
    static const TilePoint sizes[] = {{130, 70}, {700, 700}, {20000, 3}, {5, 20000}};
    Buffer caption = {.allocator = &arena.allocator};
    for (int i = 0; i < 1000; i++) {
        qs_append_text(&caption, "%s <b>\033[2J\n");
    }
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        write_game(sizes[i].x, sizes[i].y, "");
        TrapScene scene = {.route = TILES({sizes[i].x - 2, sizes[i].y - 2}, {1, 1}),
                           .culprits = TILES({3, 1})};
        draw(&scene, "wait 0", 1, qs_buffer_text(&caption));
        assert_in_range(picture->w, 720, TRAP_PICTURE_SIDE - 1);
        assert_in_range(picture->h, 400, TRAP_PICTURE_SIDE - 1);
        assert_true(bounds_of(PAINTED, picture->clip_rect).w >= 24);
    }
}

TEST(a_finding_without_a_scene_leaves_no_old_picture) {
    write_game(6, 3, "");
    draw(&(TrapScene){0}, "wait 0", 1, "stuck");
    assert_true(write_finding(NULL, "wait 0", 1, "stuck"));
    assert_int_equal(access(in_folder("out/trap-1.png"), F_OK), -1);
}

TEST(a_picture_that_cannot_be_written_is_a_failure) {
    write_game(6, 3, "");
    assert_true(make_folders(&arena, in_folder("out/trap-1.png/in-the-way")));
    assert_false(write_finding(&(TrapScene){0}, "wait 0", 1, "stuck"));
}

static void remove_all(const char *path) {
    Lines inside = find_files(&arena, path, "*");
    for (uint32_t i = 0; i < inside.count; i++) {
        remove_all(inside.items[i]);
    }
    (void)remove(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mark_is_on_its_tiles),
        cmocka_unit_test(culprits_that_touch_share_one_line),
        cmocka_unit_test(the_legend_names_only_the_marks_that_there_are),
        cmocka_unit_test(a_level_that_was_left_is_as_it_was_left),
        cmocka_unit_test(the_replay_is_played_with_its_seed),
        cmocka_unit_test(a_large_level_has_a_close_up_and_any_caption_fits),
        cmocka_unit_test(a_finding_without_a_scene_leaves_no_old_picture),
        cmocka_unit_test(a_picture_that_cannot_be_written_is_a_failure),
    };
    char name[] = "/tmp/questsmith-XXXXXX";
    qs_arena_init(&arena, heap);
    folder = mkdtemp(name);
    int failures = folder ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    remove_all(name);
    SDL_FreeSurface(picture);
    qs_arena_release(&arena);
    return failures;
}
