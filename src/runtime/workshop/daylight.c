// The day as a host sees it, with the sun's angle and colour.
#include "runtime/workshop/workshop.h"

// The key that starts the stretch that holds the fraction. *along is how far along that it is.
static uint32_t find_stretch(const DaylightKey *keys, uint32_t count, Number fraction,
                             Number *along) {
    uint32_t at = 0;
    while (at + 1 < count && keys[at + 1].fraction <= fraction) {
        at++;
    }
    bool is_inside = at + 1 < count && fraction > keys[at].fraction;
    *along = is_inside ? (fraction - keys[at].fraction) * QS_ONE /
                             (keys[at + 1].fraction - keys[at].fraction)
                       : 0;
    return at;
}

// How much the curve would rise over a stretch of that width, at its slope at the key. It is level
// at a peak, so that the curve stays near its keys.
static Number rise_at(const DaylightKey *keys, uint32_t count, uint32_t at, Number width) {
    const DaylightKey *before = &keys[at - (at > 0)];
    const DaylightKey *after = &keys[at + (at + 1 < count)];
    bool turns = at > 0 && at + 1 < count &&
                 ORDER_OF(keys[at].value, before->value) != ORDER_OF(after->value, keys[at].value);
    return turns ? 0
                 : (after->value - before->value) * width /
                       MAX(after->fraction - before->fraction, 1);
}

// A cubic Hermite curve.
Number qs_sample_angle(const DaylightKey *keys, uint32_t count, Number fraction) {
    Number t;
    uint32_t at = find_stretch(keys, count, fraction, &t);
    if (t == 0) {
        return keys[at].value;
    }
    Number width = keys[at + 1].fraction - keys[at].fraction;
    Number rise = keys[at + 1].value - keys[at].value;
    Number bend = (rise_at(keys, count, at, width) - rise) * (QS_ONE - t) -
                  (rise_at(keys, count, at + 1, width) - rise) * t;
    return keys[at].value + (rise * t + bend / QS_ONE * t * (QS_ONE - t) / QS_ONE) / QS_ONE;
}

static uint32_t sample_colour(const DaylightKey *keys, uint32_t count, Number fraction) {
    Number t;
    uint32_t at = find_stretch(keys, count, fraction, &t);
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        Number from = keys[at].value >> shift & 0xFF;
        Number to = keys[at + (t > 0)].value >> shift & 0xFF;
        colour |= (uint32_t)((from * (QS_ONE - t) + to * t + QS_ONE / 2) / QS_ONE) << shift;
    }
    return colour;
}

bool qs_play_workshop(const qs_Play *play, qs_Workshop *workshop) {
    const WorkshopInfo *info = &play->image->info.workshop;
    const Day *day = &play->state.shop.day;
    *workshop = (qs_Workshop){0};
    if (!info->exists) {
        return false;
    }
    uint64_t length = day->level == NONE ? qs_day_length(day->values) : day->length;
    Number fraction = (Number)(MIN(day->ticks_gone, length) * QS_ONE / MAX(length, 1));
    Number sun = info->has_days ? fraction : QS_ONE / 2; // without days, it is always noon
    *workshop = (qs_Workshop){
        .day = qs_day_number(play),
        .is_open = worktops_run(play),
        .customers = info->has_days ? (int)qs_customer_count(day->values) : 0,
        .patience = fine_to_number(day->values[DAY_PATIENCE]),
        .order_patience = fine_to_number(day->values[DAY_ORDER_PATIENCE]),
        .gap = fine_to_number(day->values[DAY_GAP]),
        .coins = qs_coins(play),
        .length = seconds_in(length),
        .fraction = fraction,
        .sun_angle = qs_sample_angle(play->image->daylight_keys + info->angles.first,
                                     info->angles.count, sun),
        .sun_colour = sample_colour(play->image->daylight_keys + info->colours.first,
                                    info->colours.count, sun),
        .lights = sun >= info->lights_on,
    };
    return next_worktop(play, NONE) != NONE;
}
