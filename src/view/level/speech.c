// What is said in a level. Each speaker's lines take turns in a bubble, and the rest are captions.
#include "view/state.h"

enum {
    MOST_CAPTIONS = 3,
    MOST_BUBBLES = 6,
    BUBBLE_WIDTH = 125,
    CAPTION_WIDTH = 270,
    HUD_HEIGHT = 20
};

static void drop_speech(View *view, uint32_t index) {
    Stage *stage = &view->stage;
    qs_release(&view->allocator, stage->speeches[index].text, stage->speeches[index].size);
    memmove(&stage->speeches[index], &stage->speeches[index + 1],
            (--stage->speech_count - index) * sizeof *stage->speeches);
}

void qs_clear_speeches(View *view) {
    while (view->stage.speech_count > 0) {
        drop_speech(view, view->stage.speech_count - 1);
    }
}

static void add_speech(View *view, const Notice *notice) {
    Stage *stage = &view->stage;
    const char *speaker = notice->speaker ? notice->speaker : "";
    size_t length = strlen(notice->text);
    float seconds = clamp(1.8F + (float)length / 17, 2.5F, 30);
    for (uint32_t i = 0; i < stage->speech_count; i++) {
        Speech *speech = &stage->speeches[i];
        if (speech->object == notice->object && strcmp(speech->text, notice->text) == 0) {
            speech->seconds_left = seconds; // said again, it stays longer
            return;
        }
    }
    Speech speech = {NULL, length + strlen(speaker) + 2, notice->kind, notice->object, seconds};
    speech.text = qs_allocate(&view->allocator, speech.size);
    if (speech.text) {
        memcpy(speech.text, notice->text, length + 1);
        memcpy(speech.text + length + 1, speaker, strlen(speaker) + 1);
        if (stage->speech_count == MOST_SPEECHES) {
            drop_speech(view, 0);
        }
        stage->speeches[stage->speech_count++] = speech;
    }
    if (notice->object) {
        qs_sound(view, "talk", 0.5F);
    }
}

void qs_hand_notices_to_stage(View *view) {
    for (uint32_t i = 0; i < view->session.notices.count; i++) {
        add_speech(view, &view->session.notices.items[i]);
    }
    qs_clear_notices(view);
}

static bool hides_player(const View *view, Box box, const Figure *speaker) {
    const Figure *player = qs_figure_of(view, world_find(shown_world(view), FIRST_PLAYER_ID));
    return player && player != speaker &&
           box_holds(inset(box, 0, -3 * view->canvas.unit),
                     (Vector){player->feet.x, mix(top_of(player).y, player->feet.y, 0.5F)});
}

// It keeps on the screen, and clear of the player and of the bubbles before it.
static Box draw_bubble(View *view, const Speech *speech, const Figure *speaker, const Box *others,
                       int count) {
    Vector tip = top_of(speaker);
    Canvas *canvas = &view->canvas;
    float unit = canvas->unit;
    Paragraph words = qs_wrap(canvas, speech->text, qs_font(canvas, SMALL + 1, true, COLOUR_INK),
                              MIN(BUBBLE_WIDTH * unit, canvas->screen.width - 16 * unit));
    Box box = {0, 0, MAX(words.width, 8 * unit) + 10 * unit, words.height + 7 * unit};
    box.x = floorf(clamp(tip.x - box.width / 2, unit, canvas->screen.width - box.width - unit));
    box.y = tip.y - box.height - 5 * unit;
    for (int i = 0, moves = 0; i < count; i++) {
        if (boxes_meet(box, others[i]) && moves++ < count) {
            box.y = others[i].y - box.height - 2 * unit;
            i = -1;
        }
    }
    if (box.y < HUD_HEIGHT * unit || hides_player(view, box, speaker)) {
        tip = speaker->feet;
        box.y = tip.y + 5 * unit;
        bool fits = box.y + box.height < canvas->screen.height;
        for (int i = 0; i < count; i++) {
            fits &= !boxes_meet(box, others[i]);
        }
        if (!fits) {
            return (Box){0};
        }
    }
    qs_paint_bubble(canvas, box, tip, unit);
    qs_paint_paragraph(canvas, &words, inset(box, 5 * unit, 3 * unit), ALIGN_CENTRE);
    return box;
}

// Gives the y above it.
static float draw_caption(View *view, const Speech *speech, float bottom) {
    Canvas *canvas = &view->canvas;
    float unit = canvas->unit;
    const char *speaker = speech->text + strlen(speech->text) + 1;
    float opacity = MIN(speech->seconds_left * 4, 1);
    uint32_t colour = speech->kind == PAGE_WARNING ? 0xFF9B80FFU
                      : speech->kind == PAGE_NOTE  ? COLOUR_PALE_GOLD
                                                   : COLOUR_CREAM;
    Paragraph words = qs_wrap(
        canvas,
        speaker[0] ? qs_format(&canvas->arena, "%s: %s", speaker, speech->text) : speech->text,
        qs_font(canvas, BODY - 1, false, faded(colour, opacity)),
        MIN(CAPTION_WIDTH * unit, canvas->screen.width - 24 * unit));
    Box box = {0, bottom - words.height - 6 * unit, words.width + 14 * unit,
               words.height + 6 * unit};
    box.x = floorf((canvas->screen.width - box.width) / 2);
    qs_paint_rounded(canvas, box, unit, faded(COLOUR_NIGHT, 0.85F * opacity));
    qs_paint_paragraph(canvas, &words, inset(box, 7 * unit, 3 * unit), ALIGN_CENTRE);
    return box.y - 2 * unit;
}

// How many lines of the same speaker's come before this one, and after it.
static void count_in_line(const Stage *stage, uint32_t index, int *before, int *after) {
    *before = *after = 0;
    for (uint32_t i = 0; i < stage->speech_count; i++) {
        bool is_same = stage->speeches[i].object == stage->speeches[index].object;
        *before += is_same && i < index;
        *after += is_same && i > index;
    }
}

void qs_draw_speeches(View *view, const World *world, float seconds, float bottom) {
    Stage *stage = &view->stage;
    Box bubbles[MOST_BUBBLES];
    const Speech *captions[MOST_CAPTIONS];
    int bubble_count = 0;
    int caption_count = 0;
    for (uint32_t i = stage->speech_count; i-- > 0;) {
        if (stage->speeches[i].seconds_left <= 0) {
            drop_speech(view, i);
        }
    }
    for (uint32_t i = 0; i < stage->speech_count; i++) {
        Speech *speech = &stage->speeches[i];
        int before, after;
        count_in_line(stage, i, &before, &after);
        if (speech->object && before > 0) {
            continue;
        }
        const Figure *speaker = qs_figure_of(view, world_find(world, speech->object));
        Box bubble =
            speaker && bubble_count < MOST_BUBBLES && box_holds(view->canvas.screen, speaker->feet)
                ? draw_bubble(view, speech, speaker, bubbles, bubble_count)
                : (Box){0};
        if (bubble.width > 0) {
            bubbles[bubble_count++] = bubble;
        } else if (caption_count < MOST_CAPTIONS) {
            captions[caption_count++] = speech;
        } else {
            continue;
        }
        speech->seconds_left -= seconds * (after > 0 && speech->object ? 1.3F : 1);
    }
    while (caption_count > 0) {
        bottom = draw_caption(view, captions[--caption_count], bottom);
    }
}
