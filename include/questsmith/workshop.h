// Workshops. Players take, put and work with their buttons (world.h); this is the rest.
#ifndef QUESTSMITH_WORKSHOP_H
#define QUESTSMITH_WORKSHOP_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

// Times are in seconds.
typedef struct qs_Workshop {
    int day;
    bool is_open; // otherwise it is in preparation. Without `Days`, it is always open.
    int customers;
    qs_Number patience, order_patience, gap;
    qs_Number coins;
    qs_Number length;
    qs_Number fraction;  // of the length that is gone, from 0 to 1
    qs_Number sun_angle; // in degrees
    uint32_t sun_colour; // 0xRRGGBB
    bool lights;
} qs_Workshop;

// Describes the day. True if the player is in a workshop: a level with worktops.
bool qs_play_workshop(const qs_Play *play, qs_Workshop *workshop);

// These two are for a workshop's preparation.
qs_Status qs_play_open_shop(qs_Play *play);
qs_Status qs_play_buy(qs_Play *play, const char *upgrade);

// Names the craft items on a worktop or in someone's hands, oldest first, one a call, and gives
// NULL after the last. Start *cursor at 0.
const char *qs_object_next_item(const qs_Play *play, qs_ObjectId id, uint32_t *cursor);

#ifdef __cplusplus
}
#endif

#endif
