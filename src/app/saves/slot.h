// What profiles and notes share. Their functions return NULL, or in a sentence why they failed.
#pragma once

#include "app/app.h"
#include "base/limits.h"

// The other slots count from 1 to SAVE_SLOTS.
enum { AUTOSAVE = 0 };

typedef struct SlotSummary {
    const char *location; // NULL if the slot is empty
    int percent;
    int64_t time; // in seconds since 1970; 0 if it isn't known
    int day;      // of a workshop's run; 0 in a game without `Days`
} SlotSummary;

// For SlotSummary.day.
int day_of(const qs_Play *play);

bool is_run_lost(const qs_Play *play);

// "autosave", "1", "2" or "3".
const char *slot_key(int slot);

// Such as "Jetty, 33%, 2026-05-01 18:30", or "Day 3, Shop, 2026-05-01 18:30".
const char *slot_text(Arena *arena, const SlotSummary *summary);
