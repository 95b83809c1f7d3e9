#include "art/art.h"
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>

static const ArtPicture *picture_of(const char *name) {
    const ArtPicture *picture = qs_art_find(slice_of(name));
    assert_non_null(picture);
    return picture;
}

static const char *name_of(const ArtPicture *picture) {
    return picture ? picture->name : "nothing";
}

TEST(names_match_however_they_are_written) {
    static const char *const cases[][2] = {
        {"OrderCounter", "order_counter"},
        {"Iron Blade", "iron_blade"},
        {" tree-POT_red ", "tree_pot_red"},
        {"Customer2", "customer_2"},
        {"swords", "nothing"},
        {"swor", "nothing"},
        {"", "nothing"},
        {"_", "nothing"},
        {"legs", "nothing"}, // a part
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(name_of(qs_art_find(slice_of(cases[i][0]))), cases[i][1]);
    }
    assert_string_equal(qs_art_find_sound(slice_of("Day Start"))->name, "day_start");
    assert_null(qs_art_find_sound(slice_of("day")));
}

TEST(a_guess_takes_the_last_known_words) {
    static const char *const cases[][2] = {
        {"Fine Steel Sword", "steel_sword"},
        {"Mithril Sword", "sword"},
        {"WoodenHandle", "handle"},
        {"Rusty Old Keys ", "key"},
        {"Sword of Doom", "sword"},
        {"Bandit3", "bandit"},
        {"Épée sword", "sword"},
        {"Password", "nothing"},
        {"s", "nothing"},
        {" - ", "nothing"},
        {"", "nothing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(name_of(qs_art_guess(slice_of(cases[i][0]))), cases[i][1]);
    }
}

static void assert_listed(const char *manual, const char *name) {
    char quoted[64];
    snprintf(quoted, sizeof quoted, "`%s`", name);
    assert_contains(manual, quoted);
}

TEST(every_name_finds_itself_and_is_in_the_manual) {
    static char manual[32768];
    FILE *file = fopen("docs/art.md", "r");
    assert_non_null(file);
    assert_in_range(fread(manual, 1, sizeof manual, file), 1, sizeof manual - 1);
    fclose(file);
    for (uint32_t i = 0; i < qs_art_count(); i++) {
        assert_ptr_equal(picture_of(qs_art_picture(i)->name), qs_art_picture(i));
        assert_listed(manual, qs_art_picture(i)->name);
    }
    for (uint32_t i = 0; i < qs_art_sound_count(); i++) {
        assert_ptr_equal(qs_art_find_sound(slice_of(qs_art_sound(i)->name)), qs_art_sound(i));
        assert_listed(manual, qs_art_sound(i)->name);
    }
}

static size_t atlas_pixels(void) {
    return (size_t)ART_ATLAS_WIDTH * qs_art_atlas_height();
}

static uint32_t *new_atlas(void) {
    uint32_t *atlas = malloc(4 * atlas_pixels());
    qs_art_render_atlas((uint8_t *)atlas);
    return atlas;
}

static uint32_t *pixel_in(uint32_t *atlas, ArtRect frame, int x, int y) {
    return &atlas[(frame.y + y) * ART_ATLAS_WIDTH + frame.x + x];
}

// Rubs the frame out, so that another frame over the same pixels would come up empty.
static int take_pixels(uint32_t *atlas, ArtRect frame) {
    assert_in_range(frame.x + frame.width, 1, ART_ATLAS_WIDTH);
    assert_in_range(frame.y + frame.height, 1, qs_art_atlas_height());
    int count = 0;
    for (int i = 0; i < frame.width * frame.height; i++) {
        uint32_t *pixel = pixel_in(atlas, frame, i % frame.width, i / frame.width);
        count += *pixel != 0;
        *pixel = 0;
    }
    return count;
}

TEST(every_frame_is_painted_and_tiles_have_no_holes) {
    uint32_t *atlas = new_atlas();
    for (uint32_t i = 0; i < qs_art_count(); i++) {
        const ArtPicture *picture = qs_art_picture(i);
        bool is_tile = picture->kind == ART_GROUND || picture->kind == ART_WALL;
        for (uint32_t frame = 0; !picture->is_alias && frame < art_frame_count(picture); frame++) {
            int count = take_pixels(atlas, qs_art_frame(picture, frame));
            if (is_tile ? count != ART_TILE * ART_TILE : count < 8) {
                fail_msg("frame %u of %s has %d pixels", frame, picture->name, count);
            }
        }
    }
    assert_int_equal(
        take_pixels(atlas, (ArtRect){0, 0, ART_ATLAS_WIDTH, (int)qs_art_atlas_height()}), 0);
    free(atlas);
}

static bool same_frames(uint32_t *atlas, const ArtPicture *picture, uint32_t a, uint32_t b,
                        bool mirror) {
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            if (*pixel_in(atlas, qs_art_frame(picture, a), x, y) !=
                *pixel_in(atlas, qs_art_frame(picture, b), mirror ? picture->width - 1 - x : x,
                          y)) {
                return false;
            }
        }
    }
    return true;
}

TEST(walkers_move_and_left_mirrors_right) {
    uint32_t *atlas = new_atlas();
    for (uint32_t i = 0; i < qs_art_count(); i++) {
        const ArtPicture *picture = qs_art_picture(i);
        if (!art_walks(picture)) {
            continue;
        }
        assert_true(same_frames(atlas, picture, qs_art_walk_frame(ART_LEFT, true, 0),
                                qs_art_walk_frame(ART_RIGHT, true, 0), true));
        for (uint32_t a = 0; a <= ART_FALLEN_FRAME; a++) {
            for (uint32_t b = 0; b < a; b++) {
                if (same_frames(atlas, picture, a, b, false)) {
                    fail_msg("frames %u and %u of %s are alike", a, b, picture->name);
                }
            }
        }
    }
    free(atlas);
}

TEST(tiles_join_vary_and_animate) {
    const ArtPicture *grass = picture_of("grass");
    const ArtPicture *wall = picture_of("wall");
    assert_true(qs_art_joins(grass, grass));
    assert_true(qs_art_joins(grass, wall));
    assert_true(qs_art_joins(grass, NULL));
    assert_false(qs_art_joins(grass, picture_of("water")));
    assert_true(qs_art_joins(picture_of("road"), picture_of("path")));
    assert_true(qs_art_joins(wall, picture_of("window")));
    assert_false(qs_art_joins(wall, grass));
    assert_false(qs_art_joins(wall, NULL));
    assert_false(qs_art_joins(picture_of("rails"), wall));

    unsigned seen = 0;
    for (int column = -20; column < 20; column++) {
        uint32_t frame = qs_art_tile_frame(grass, column, 3, ART_EAST, 0);
        assert_int_equal(frame % ART_JOININGS, ART_EAST);
        assert_int_equal(frame, qs_art_tile_frame(grass, column, 3, ART_EAST, ART_TICKS_PER_FRAME));
        seen |= 1U << frame / ART_JOININGS;
    }
    assert_int_equal(seen, (1U << grass->variations) - 1);
    const ArtPicture *fire = picture_of("campfire");
    assert_int_not_equal(qs_art_tile_frame(fire, 0, 0, 0, 0),
                         qs_art_tile_frame(fire, 0, 0, 0, ART_TICKS_PER_FRAME));
}

TEST(sounds_are_audible_and_neither_clip_nor_click) {
    for (uint32_t i = 0; i < qs_art_sound_count(); i++) {
        const ArtSound *sound = qs_art_sound(i);
        int16_t *samples = malloc(sound->sample_count * sizeof *samples);
        qs_art_render_sound(sound, samples);
        int peak = 0;
        for (uint32_t at = 0; at < sound->sample_count; at++) {
            peak = MAX(peak, abs(samples[at]));
        }
        assert_in_range(peak, INT16_MAX / 8, INT16_MAX * 9 / 10);
        assert_in_range(abs(samples[0]) + abs(samples[sound->sample_count - 1]), 0, 16);
        free(samples);
    }
}

RUN_TESTS(cmocka_unit_test(names_match_however_they_are_written),
          cmocka_unit_test(a_guess_takes_the_last_known_words),
          cmocka_unit_test(every_name_finds_itself_and_is_in_the_manual),
          cmocka_unit_test(every_frame_is_painted_and_tiles_have_no_holes),
          cmocka_unit_test(walkers_move_and_left_mirrors_right),
          cmocka_unit_test(tiles_join_vary_and_animate),
          cmocka_unit_test(sounds_are_audible_and_neither_clip_nor_click))
