// The level's goal: its words at the top of the screen, and an arrow to what it is about.
#include "view/state.h"

#include "runtime/world/goals.h"

// In the canvas's units.
enum { WIDEST_GOAL = 230, ARROW_LENGTH = 6, ARROW_MARGIN = 9 };

// `way` is one step along an axis.
static void paint_arrow(Canvas *canvas, Vector tip, Vector way) {
    float unit = canvas->unit;
    for (int edge = 1; edge >= 0; edge--) {
        for (int row = 0; row < ARROW_LENGTH; row++) {
            float back = (float)row * unit;
            float across = (float)(2 * (row + edge) + 1) * unit;
            float along = (float)(2 * edge + 1) * unit;
            qs_paint_fill(canvas,
                          box_around((Vector){tip.x - way.x * back, tip.y - way.y * back},
                                     way.x == 0 ? across : along, way.x == 0 ? along : across),
                          edge                     ? COLOUR_INK
                          : row < ARROW_LENGTH - 2 ? COLOUR_GOLD
                                                   : COLOUR_PALE_GOLD);
        }
    }
}

// Over the object or, if that is out of sight, at the edge of the screen.
static void point_at_object(View *view, const World *world, uint32_t slot, float top) {
    Canvas *canvas = &view->canvas;
    float unit = canvas->unit;
    const Figure *figure = qs_figure_of(view, slot);
    Vector feet = on_screen(&view->stage, qs_shown_position(view, world, slot, NULL));
    Box room = inset(canvas->screen, ARROW_MARGIN * unit, ARROW_MARGIN * unit);
    Vector tip = {clamp(feet.x, room.x, room.x + room.width),
                  clamp(feet.y, top + ARROW_MARGIN * unit, room.y + room.height)};
    Vector beyond = {feet.x - tip.x, feet.y - tip.y};
    Vector way = fabsf(beyond.x) > fabsf(beyond.y) ? (Vector){copysignf(1, beyond.x), 0}
                                                   : (Vector){0, copysignf(1, beyond.y)};
    if (figure && box_holds(canvas->screen, feet)) {
        tip = top_of(figure);
        tip.y = MAX(tip.y, room.y + 3 * unit);
        way = (Vector){0, 1};
    }
    float bob = view->settings.is_steady ? 0 : sinf((float)fmod(view->stage.time, 1) * 6.283F);
    float back = roundf(2 + 1.5F * bob) * unit;
    paint_arrow(canvas, (Vector){tip.x - way.x * back, tip.y - way.y * back}, way);
}

void qs_draw_goal(View *view, const World *world, Box gap) {
    Canvas *canvas = &view->canvas;
    float unit = canvas->unit;
    const LevelGoal *goal = qs_current_goal(view->play);
    const char *text = goal ? qs_play_scene(view->play).description : "";
    if (!text[0]) {
        return;
    }
    if (gap.width < WIDEST_GOAL * unit / 2) {
        gap = (Box){0, gap.y + gap.height + 2 * unit, gap.x + gap.width, gap.height};
        gap.x = qs_is_workshop(view) ? 60 * unit : 4 * unit; // clear of the orders
        gap.width = canvas->screen.width - gap.x - 4 * unit;
    }
    Paragraph words = qs_wrap(canvas, text, qs_font(canvas, SMALL + 1, true, COLOUR_PALE_GOLD),
                              MIN(WIDEST_GOAL * unit, gap.width - 14 * unit));
    Box plate = {0, gap.y, words.width + 12 * unit, MAX(words.height + 6 * unit, gap.height)};
    plate.x = floorf(
        clamp((canvas->screen.width - plate.width) / 2, gap.x, gap.x + gap.width - plate.width));
    uint32_t target = qs_goal_target(view->play, goal);
    if (target != NONE) {
        point_at_object(view, world, target, plate.y + plate.height);
    }
    qs_paint_rounded(canvas, plate, unit, COLOUR_PLATE);
    qs_paint_paragraph(canvas, &words, inset(plate, 6 * unit, (plate.height - words.height) / 2),
                       ALIGN_CENTRE);
}
