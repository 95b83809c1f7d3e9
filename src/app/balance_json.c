#include "app/balance_json.h"

// null for 0.
static void write_day_number(JsonWriter *json, const char *key, int day) {
    if (day > 0) {
        json_integer(json, key, day);
    } else {
        json_text(json, key, NULL);
    }
}

void write_balance(JsonWriter *json, const Balance *balance, const char *stopped_by) {
    json_integer(json, "runs", balance->runs);
    json_text(json, "stopped", stopped_by);
    json_open_array(json, "days");
    for (uint32_t i = 0; i < balance->days.count; i++) {
        const DayBalance *day = &balance->days.items[i];
        json_open_object(json, NULL);
        json_integer(json, "day", i + 1);
        json_integer(json, "customers", day->customers);
        json_number(json, "patience", day->patience);
        json_number(json, "order_patience", day->order_patience);
        json_number(json, "gap", day->gap);
        json_number(json, "work", day->least_work);
        json_number(json, "time", day->time);
        if (runs_that_count(balance, day) > 0) {
            json_number(json, "survive", share_won(balance, day));
        } else {
            json_text(json, "survive", NULL);
        }
        json_number(json, "bot_time", day->time_taken);
        json_close_object(json);
    }
    json_close_array(json);
    write_day_number(json, "last_day_won", balance->last_day_won);
    write_day_number(json, "first_impossible_day", balance->first_impossible_day);
    if (!balance->replay) {
        json_text(json, "replay", NULL);
        return;
    }
    json_integer(json, "seed", (int64_t)balance->replay_seed);
    json_open_array(json, "replay");
    Arena scratch;
    qs_arena_init(&scratch, heap);
    for (Slice rest = qs_trim(slice_of(balance->replay)), line; qs_split(&rest, "\n", &line);) {
        json_text(json, NULL, qs_copy_text(&scratch, line));
    }
    qs_arena_release(&scratch);
    json_close_array(json);
}
