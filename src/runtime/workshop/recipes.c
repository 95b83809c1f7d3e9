// Questions about recipes.
#include "runtime/workshop/workshop.h"

#include "runtime/values.h"

static bool are_inputs(const uint32_t *inputs, const Thing *things, uint32_t count) {
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        uint32_t present = 0;
        while (end < count && inputs[end] == inputs[first]) {
            end++;
        }
        for (uint32_t i = 0; i < count; i++) {
            present += things[i].item == inputs[first];
        }
        if (present != end - first) {
            return false;
        }
    }
    return true;
}

uint32_t qs_find_recipe(const Image *image, uint32_t worktop, const Thing *things, uint32_t count) {
    if (count > MAX_RECIPE_ITEMS) {
        return NONE;
    }
    uint64_t key = worktop_key(worktop);
    for (uint32_t i = 0; i < count; i++) {
        key += input_key(things[i].item);
    }
    uint32_t mask = image->count.recipe_index - 1;
    for (uint32_t at = (uint32_t)key & mask; image->recipe_index[at] != NONE;
         at = (at + 1) & mask) {
        const uint32_t *label = image->craft_lists + image->recipe_index[at];
        if (label[LABEL_WORKTOP] == worktop && label[LABEL_INPUT_COUNT] == count &&
            are_inputs(label + LABEL_SIZE, things, count)) {
            return label[LABEL_RECIPE];
        }
    }
    return NONE;
}

bool qs_accepts(const Image *image, uint32_t worktop, uint32_t item) {
    Range accepts = image->worktops[worktop].accepts;
    for (uint32_t i = 0; i < accepts.count; i++) {
        if (craft_list(image, accepts)[i] == item) {
            return true;
        }
    }
    return accepts.first == NONE;
}

bool qs_includes(const Image *image, Range whole, Range part) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < whole.count && found < part.count; i++) {
        found += craft_list(image, whole)[i] == craft_list(image, part)[found];
    }
    return found == part.count;
}

bool qs_has_parts(const Image *image, Thing thing, Range parts) {
    return qs_includes(
        image, thing.recipe == NONE ? (Range){0} : image->recipes[thing.recipe].inputs, parts);
}

Fine qs_worktop_speed(const qs_Play *play, uint32_t worktop) {
    Fine speed = FINE_ONE;
    for (uint32_t i = 0; i < play->image->count.upgrades; i++) {
        const Upgrade *upgrade = &play->image->upgrades[i];
        if ((upgrade->worktop == worktop || upgrade->worktop == NONE) &&
            has_fact(play, upgrade->fact)) {
            speed = fine_multiply(speed, upgrade->speed);
        }
    }
    return speed;
}

uint32_t qs_craft_ticks(const Recipe *recipe, Fine speed) {
    Fine work = recipe->seconds * (FINE_ONE / QS_ONE) *
                TICKS_PER_SECOND; // MAX_CRAFT_SECONDS keeps it in range
    speed = MAX(speed, 1);
    return (uint32_t)number_clamp((work + speed - 1) / speed, 1, INT32_MAX);
}
