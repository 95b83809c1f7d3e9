#include "app/saves/slot.h"

#include <time.h>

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
    return qs_format(arena, "%s, %d%%%s", summary->location, summary->percent, date);
}
