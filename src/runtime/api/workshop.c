// A workshop's preparation, as a host drives it.
#include "runtime/workshop/workshop.h"

#include "runtime/script/script.h"
#include "runtime/step.h"

qs_Status qs_play_open_shop(qs_Play *play) {
    qs_Status status =
        !play->out_of_memory && qs_why_not_open(play) ? QS_REFUSED : qs_step_begin(play);
    if (status != QS_OK) {
        return status;
    }
    qs_open_shop(play);
    qs_run_triggers(play); // `on day start` may change what is on offer
    if (!play_has_ended(play) && current_level(play) == play->state.shop.day.level) {
        qs_admit_customers(play);
    }
    return qs_step_end(play);
}

qs_Status qs_play_buy(qs_Play *play, const char *upgrade) {
    uint32_t index = qs_image_find(play->image, NAME_UPGRADE, slice_of(upgrade));
    qs_Status status = !play->out_of_memory && (index == NONE || qs_why_not_buy(play, index))
                           ? QS_REFUSED
                           : qs_step_begin(play);
    if (status != QS_OK) {
        return status;
    }
    qs_buy(play, index);
    return qs_step_end(play);
}
