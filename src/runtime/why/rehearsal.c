// Watches one event in the copy, and sees what the trigger makes of it.
#include "runtime/why/inquiry.h"

#include "runtime/evaluate.h"
#include "runtime/script/script.h"

// A requirement that rolls is passed over, so that one which is sure to fail is found.
void qs_test_requirements(Inquiry *inquiry, const Cast *cast, Reason *reason) {
    qs_Play *play = inquiry->play;
    Range range = play->image->triggers[inquiry->trigger].requirements;
    reason->obstacle = OBSTACLE_NONE;
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const Requirement *requirement = &play->image->requirements[i];
        uint32_t readings = qs_readings_of(play->image, requirement->expression);
        if (readings & READS_CHANCE || (!cast && readings & READS_CAST)) {
            reason->obstacle = readings & READS_CHANCE ? OBSTACLE_CHANCE : OBSTACLE_CALLER;
            reason->site = requirement->site;
        } else if (qs_evaluate(play, requirement->expression, cast) == 0) {
            const char *text = shown_text(play, requirement->explanation, cast);
            reason->obstacle = OBSTACLE_REQUIREMENT;
            reason->site = requirement->site;
            reason->detail = qs_copy_text(inquiry->arena, slice_of(text));
            return;
        }
    }
}

void qs_test_trigger(Inquiry *inquiry, const Cast *cast, Reason *reason) {
    const qs_Play *play = inquiry->play;
    if (is_spent_for(play, inquiry->trigger, cast->self)) {
        reason->obstacle = OBSTACLE_SPENT;
    } else if (!is_enabled(play, inquiry->trigger)) {
        const Trigger *trigger = &play->image->triggers[inquiry->trigger];
        bool is_once = trigger->repeats == REPEATS_ONCE && !trigger->starts_disabled;
        reason->obstacle = is_once ? OBSTACLE_ONCE : OBSTACLE_DISABLED;
    } else {
        qs_test_requirements(inquiry, cast, reason);
    }
}

// Only a condition that has fired tells the spy of a trigger with a cast. One event may fire
// several of a row's blocks, and it is enough that one of them starts it.
static void notice(Spy *spy, SpyNotice notice) {
    Inquiry *inquiry = (Inquiry *)spy;
    if (notice.kind == NOTICE_INSTRUCTION) {
        qs_note_instruction(inquiry, notice.index);
    }
    if (notice.kind != NOTICE_TRIGGER || notice.index != inquiry->trigger || !notice.cast ||
        (inquiry->is_heard && inquiry->reason.obstacle == OBSTACLE_NONE)) {
        return;
    }
    Reason reason = inquiry->reason;
    reason.detail = NULL;
    reason.site = 0;
    qs_test_trigger(inquiry, notice.cast, &reason);
    bool is_the_event = reason.self == 0 || reason.self == notice.cast->self;
    if (reason.obstacle == OBSTACLE_NONE || (is_the_event && !inquiry->is_heard)) {
        bool has_rolled =
            inquiry->play->state.random.state != inquiry->original->state.random.state;
        bool is_tested =
            reason.obstacle == OBSTACLE_NONE || reason.obstacle == OBSTACLE_REQUIREMENT;
        reason.is_rough =
            is_tested && inquiry->readings & (has_rolled ? READS_ANYTHING : inquiry->supposed);
        inquiry->reason = reason;
        inquiry->is_heard = true;
    }
}

void qs_reset_copy(Inquiry *inquiry) {
    inquiry->play->spy = NULL;
    if (!inquiry->play->out_of_memory) {
        qs_play_copy(inquiry->play, inquiry->original);
    }
}

void qs_begin_rehearsal(Inquiry *inquiry, Reason reason, uint32_t supposed) {
    inquiry->spy = (Spy){.notice = notice};
    inquiry->play->spy = &inquiry->spy;
    inquiry->reason = reason;
    inquiry->supposed = supposed;
    inquiry->is_heard = inquiry->has_acted = false;
    inquiry->readings_of_run = 0;
}

// What an unheard event's triggers did before this one's turn came.
static Obstacle why_unheard(const Inquiry *inquiry) {
    const qs_Play *play = inquiry->play;
    bool has_left = current_level(play) != current_level(inquiry->original);
    if (play_has_ended(play) || has_left || !inquiry->reason.self_title) {
        return OBSTACLE_FORESTALLED;
    }
    return OBSTACLE_UNFIT;
}

void qs_end_rehearsal(Inquiry *inquiry) {
    if (!inquiry->is_heard) {
        inquiry->reason.obstacle = why_unheard(inquiry);
        inquiry->reason.is_rough = inquiry->supposed & READS_ANYTHING;
    } else if (inquiry->reason.obstacle == OBSTACLE_NONE) {
        qs_find_sequel(inquiry, &inquiry->reason);
    }
    ARENA_PUSH(inquiry->arena, inquiry->reasons, inquiry->reason);
    qs_reset_copy(inquiry);
}
