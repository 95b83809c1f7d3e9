#include "app/saves/slot.h"

#include "runtime/workshop/inspect.h"
#include "runtime/workshop/workshop.h"

#include <time.h>

int day_of(const qs_Play *play) {
    return play->image->info.workshop.has_days ? (int)qs_day_number(play) : 0;
}

bool is_run_lost(const qs_Play *play) {
    return run_is_lost(play);
}

const char *slot_key(int slot) {
    static const char *const keys[SAVE_SLOTS + 1] = {"autosave", "1", "2", "3"};
    return keys[slot];
}

const char *slot_text(Arena *arena, const SlotSummary *summary) {
    if (!summary->location) {
        return "empty";
    }
    char date[40] = "";
    struct tm local;
    if (summary->time && localtime_r(&(time_t){summary->time}, &local)) {
        strftime(date, sizeof date, ", %Y-%m-%d %H:%M", &local);
    }
    if (summary->day > 0) {
        return qs_format(arena, "Day %d, %s%s", summary->day, summary->location, date);
    }
    return qs_format(arena, "%s, %d%%%s", summary->location, summary->percent, date);
}
