// What differs between two moments of a real play, as far as it can bear on winning.
#pragma once

#include "check/findings/phrases.h"

typedef struct Changes {
    Phrases phrases; // those likeliest to do harm come first
    uint32_t gains;  // how many of them only give, open or set something, or lead on
    // The first object that has been shoved, hurt or changed, or 0. Then the first that was shoved.
    qs_ObjectId object, crate;
} Changes;

// `reachable` is the locations that are in reach afterwards, or NULL if that isn't known.
Changes qs_changes_between(const Model *model, const qs_Play *before, const qs_Play *after,
                           const uint64_t *reachable);

// Its kind, if it is there and has a part in the model's state; otherwise NONE.
uint32_t qs_kept_kind(const Model *model, const World *world, uint32_t level, uint32_t slot);
// "the player", or its title in quotes.
const char *qs_object_phrase(const Model *model, const World *world, uint32_t slot);
// The order that it is under, as "walking to 9,2".
const char *qs_order_phrase(const Model *model, const World *world, uint32_t slot);
