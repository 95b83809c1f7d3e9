// The book's sentences.
#include "runtime/workshop/book.h"

#include "runtime/workshop/workshop.h"

uint32_t qs_pile_of(const Image *image, uint32_t item) {
    for (uint32_t i = 0; i < image->count.worktops; i++) {
        if (image->worktops[i].role == ROLE_PILE && image->worktops[i].gives == item) {
            return i;
        }
    }
    return NONE;
}

static uint32_t count_of(const uint32_t *items, uint32_t length, uint32_t item) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < length; i++) {
        count += items[i] == item;
    }
    return count;
}

static const char *join(Arena *arena, const Image *image, const uint32_t *items, uint32_t length,
                        const char *last_joint) {
    Buffer text = {.allocator = &arena->allocator};
    uint32_t left = length;
    for (uint32_t i = 0; i < length; i++) {
        uint32_t count = count_of(items, i, items[i]) > 0 ? 0 : count_of(items, length, items[i]);
        left -= count;
        if (count > 0 && i > 0) {
            qs_append_text(&text, left == 0 ? last_joint : ", ");
        }
        if (count > 1) {
            qs_append_format(&text, "%u ", count);
        }
        qs_append_text(&text, count > 0 ? craft_name(image, items[i]) : "");
    }
    return length == 0 ? "nothing" : qs_buffer_text(&text);
}

const char *qs_items_text(Arena *arena, const Image *image, const uint32_t *items, uint32_t count) {
    return join(arena, image, items, count, " and ");
}

const char *qs_list_text(Arena *arena, const Image *image, Range items) {
    return qs_items_text(arena, image, items.count ? craft_list(image, items) : NULL, items.count);
}

const char *qs_offer_text(Arena *arena, const Image *image, uint32_t item, Range parts) {
    return parts.count == 0
               ? craft_name(image, item)
               : qs_format(arena, "%s (%s)", craft_name(image, item),
                           join(arena, image, craft_list(image, parts), parts.count, ", "));
}

static const char *making_text(Arena *arena, const Image *image, const BookStep *step) {
    const Recipe *recipe = &image->recipes[step->recipe];
    NumberText seconds = qs_number_text(recipe->seconds);
    const char *worktop = worktop_name(image, recipe->worktop);
    const char *inputs = qs_list_text(arena, image, recipe->inputs);
    const char *outputs = qs_list_text(arena, image, recipe->outputs);
    bool works = recipe->needs_work;
    if (recipe->inputs.count == 0) {
        return qs_format(arena,
                         works ? "Work at the %s for %s s, to get %s."
                               : "Wait at the %s for %s s, to get %s.",
                         worktop, seconds.text, outputs);
    }
    if (step->kept.count == 0) {
        return qs_format(arena,
                         works ? "Put %s on the %s and work for %s s, to get %s."
                               : "Put %s on the %s and wait for %s s, to get %s.",
                         inputs, worktop, seconds.text, outputs);
    }
    if (step->added.count == 0) {
        return qs_format(arena,
                         works ? "Leave %s on the %s and work for %s s, to get %s."
                               : "Leave %s on the %s and wait for %s s, to get %s.",
                         inputs, worktop, seconds.text, outputs);
    }
    return qs_format(arena,
                     works ? "Add %s to the %s on the %s and work for %s s, to get %s."
                           : "Add %s to the %s on the %s and wait for %s s, to get %s.",
                     qs_items_text(arena, image, step->added.items, step->added.count),
                     qs_items_text(arena, image, step->kept.items, step->kept.count), worktop,
                     seconds.text, outputs);
}

const char *qs_step_text(Arena *arena, const Image *image, const BookStep *step) {
    Buffer text = {.allocator = &arena->allocator};
    for (uint32_t i = 0; i < step->clearings.count; i++) {
        const Clearing *clearing = &step->clearings.items[i];
        const char *items =
            qs_items_text(arena, image, clearing->items.items, clearing->items.count);
        qs_append_format(&text,
                         clearing->items.count == 1 ? "Take one %s off the %s, and put it aside. "
                                                    : "Take %s off the %s, and put them aside. ",
                         items, worktop_name(image, clearing->worktop));
    }
    qs_append_text(&text, making_text(arena, image, step));
    if (step->times > 1) {
        qs_append_format(&text, " Do this %u times. Clear the %s in between.", step->times,
                         worktop_name(image, image->recipes[step->recipe].worktop));
    }
    return qs_buffer_text(&text);
}

static const char *crafting_text(const Image *image, uint32_t worktop) {
    static const char *const texts[] = {
        "A place to put things down.", "It works by itself once the right things lie on it.",
        "Hold the work button here once the right things lie on it.",
        "Some of its recipes run by themselves; for the others, hold the work button.",
        "Hold the work button here, with nothing on it."};
    unsigned kinds = 0;
    bool needs_inputs = false;
    for (uint32_t i = 0; i < image->count.recipes && image->worktops[worktop].recipe_count > 0;
         i++) {
        kinds |= image->recipes[i].worktop == worktop ? 1U << image->recipes[i].needs_work : 0;
        needs_inputs |= image->recipes[i].worktop == worktop && image->recipes[i].inputs.count > 0;
    }
    return texts[kinds == 2 && !needs_inputs ? 4 : kinds];
}

const char *qs_worktop_text(Arena *arena, const Image *image, uint32_t worktop) {
    const Worktop *told = &image->worktops[worktop];
    const char *only =
        told->accepts.count == 0
            ? ""
            : qs_format(arena, " It takes only %s.", qs_list_text(arena, image, told->accepts));
    switch ((Role)told->role) {
    case ROLE_PILE:
        return qs_format(arena, "Take %s here. It never runs out, and you can put one back.",
                         craft_name(image, told->gives));
    case ROLE_BIN:
        return qs_format(arena, "Whatever you put here is thrown away.%s", only);
    case ROLE_ORDER:
        return "Work here to take the order of the customer who has waited longest.";
    case ROLE_SELL:
        return "Put a finished thing here to sell it. It must match an order that you have taken.";
    default:
        return qs_format(arena, "%s It has %u spot%s.%s", crafting_text(image, worktop),
                         told->spots, told->spots == 1 ? "" : "s", only);
    }
}

const char *qs_patience_text(const Image *image) {
#define TWO_PATIENCES                                                                              \
    "Customers wait only so long for their order to be taken, and then only so long for the "      \
    "goods. "
    return image->info.workshop.lost.destination.kind == GO_ENDING || image->count.levels == 0
               ? TWO_PATIENCES "If one runs out of patience, the run is lost and you start again."
               : TWO_PATIENCES
               "If one runs out of patience, the day is lost, and its takings with it.";
#undef TWO_PATIENCES
}
