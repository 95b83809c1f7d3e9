// `Days` and `Daylight`.
#include "compiler/workshop/workshop.h"

#include "compiler/code/code.h"
#include "compiler/story/story.h"

enum { JITTER = DAY_VALUE_COUNT, MULTIPLIERS, LEAST, LAST, WON, LOST, REQUIRES };
static const char *const day_keys[] = {
#define X(value, key, saved) key,
    DAY_VALUES(X)
#undef X
        "Jitter",
    "Multipliers",
    "Least",
    "Last",
    "Won",
    "Lost",
    "Requires",
};

// `values` holds the defaults. `Patience` stands for both patiences unless the other is given.
static void read_values(Builder *builder, const Json *const *found, Fine *values) {
    for (int i = 0; i < DAY_VALUE_COUNT; i++) {
        values[i] = qs_read_fine(builder, found[i],
                                 i == DAY_ORDER_PATIENCE ? values[DAY_PATIENCE] : values[i]);
    }
}

static void read_more_values(Builder *builder, const Json *json, Fine otherwise, Fine *values) {
    const Json *found[DAY_VALUE_COUNT];
    qs_read_fields(&builder->project, qs_as_dictionary(&builder->project, json), day_keys,
                   DAY_VALUE_COUNT, found);
    for (int i = 0; i < DAY_VALUE_COUNT; i++) {
        values[i] = otherwise;
    }
    read_values(builder, found, values);
}

static void read_days(Builder *builder, const Json *json) {
    Project *project = &builder->project;
    WorkshopInfo *info = &builder->info.workshop;
    const Json *found[COUNT_OF(day_keys)];
    READ_FIELDS(project, qs_as_dictionary(project, json), day_keys, found);
    info->first_day[DAY_CUSTOMERS] = 3 * FINE_ONE;
    info->first_day[DAY_PATIENCE] = 60 * FINE_ONE;
    info->first_day[DAY_GAP] = 15 * FINE_ONE;
    read_values(builder, found, info->first_day);
    read_more_values(builder, found[MULTIPLIERS], FINE_ONE, info->multipliers);
    read_more_values(builder, found[LEAST], 0, info->least);
    info->jitter = fine_to_number(qs_read_fine(builder, found[JITTER], 0));
    info->last_day = (uint32_t)qs_as_whole(project, found[LAST], 1, INT32_MAX, 0);
    info->days_site = json ? qs_add_site(builder, json->key_place) : 0;
    Span requires = trimmed(qs_as_text(project, found[REQUIRES]));
    info->may_open = qs_compile_guard(builder, requires);
    info->may_open_written = qs_add_string(builder, requires.text);
    info->won = qs_compile_result(builder, qs_as_text(project, found[WON]), false);
    info->lost = qs_compile_result(builder, qs_as_text(project, found[LOST]), false);
    if (!found[LOST] && builder->levels.count > 0) {
        info->lost.destination =
            (Destination){GO_ENDING,
                          qs_built_in_ending(
                              builder, "Out of patience",
                              "A customer waited too long, and word gets around. The run is over."),
                          NONE};
    }
}

static Number read_fraction(Builder *builder, const Json *json, Number otherwise) {
    Number fraction = qs_as_number(&builder->project, json, otherwise);
    if (fraction < 0 || fraction > QS_ONE) {
        qs_report(&builder->project, CODE_BAD_VALUE, json->place,
                  "a fraction of the day is from 0 to 1, not %s", json->text);
    }
    return fraction;
}

static Range read_curve(Builder *builder, const Json *json, bool of_colours,
                        const DaylightKey *defaults, size_t default_count) {
    uint32_t first = builder->daylight_keys.count;
    JSON_EACH (key, qs_as_list(&builder->project, json)) {
        if (key->kind != JSON_LIST || key->length != 2) {
            qs_report(&builder->project, CODE_WRONG_TYPE, key->place,
                      "each key should be a pair, such as [0.5, %s]",
                      of_colours ? "\"#ffffff\"" : "90");
            continue;
        }
        const Json *value = key->first->next;
        DaylightKey read = {read_fraction(builder, key->first, 0),
                            of_colours ? qs_as_colour(&builder->project, value)
                                       : qs_as_number(&builder->project, value, 0)};
        ADD(builder, daylight_keys, read);
        // Keys may be written in any order.
        DaylightKey *keys = builder->daylight_keys.items;
        for (uint32_t at = builder->daylight_keys.count - 1;
             at > first && keys[at - 1].fraction > read.fraction; at--) {
            keys[at] = keys[at - 1];
            keys[at - 1] = read;
        }
    }
    bool is_empty = builder->daylight_keys.count == first;
    for (size_t i = 0; is_empty && i < default_count; i++) {
        ADD(builder, daylight_keys, defaults[i]);
    }
    return SINCE(builder, daylight_keys, first);
}

static void read_daylight(Builder *builder, const Json *json) {
    enum { ANGLE, COLOUR, COLOR, LIGHTS_ON };
    static const char *const keys[] = {"Angle", "Colour", "Color", "Lights On"};
    static const DaylightKey angles[] = {{0, 10 * QS_ONE}, {QS_ONE, 170 * QS_ONE}};
    static const DaylightKey colours[] = {{0, 0xFFDDB0},   {250, 0xFFFFFF}, {550, 0xFFFFFF},
                                          {720, 0xFFB887}, {850, 0x7A6FA8}, {QS_ONE, 0x404878}};
    WorkshopInfo *info = &builder->info.workshop;
    const Json *found[COUNT_OF(keys)];
    READ_FIELDS(&builder->project, qs_as_dictionary(&builder->project, json), keys, found);
    info->angles = read_curve(builder, found[ANGLE], false, angles, COUNT_OF(angles));
    info->colours = read_curve(builder, found[COLOUR] ? found[COLOUR] : found[COLOR], true, colours,
                               COUNT_OF(colours));
    info->lights_on = read_fraction(builder, found[LIGHTS_ON], 3 * QS_ONE / 4);
}

void qs_compile_days(Builder *builder, const GameFiles *files) {
    read_days(builder, game_value(files, KEY_DAYS));
    read_daylight(builder, game_value(files, KEY_DAYLIGHT));
    builder->info.workshop.entrance = qs_find(builder, NAME_AREA, slice_of("Entrance"));
    builder->info.workshop.queue = qs_find(builder, NAME_AREA, slice_of("Queue"));
}
