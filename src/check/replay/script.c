// The steps that led to a pursuit's goal, as one play script.
#include "check/replay/pursuit.h"

static uint64_t ticks_of_wait(const char *line) {
    Number seconds;
    return slice_starts_with(slice_of(line), "wait ") &&
                   parse_number(slice_of(line + strlen("wait ")), &seconds)
               ? ticks_in(seconds)
               : 0;
}

// Waits in a row become one, unless the first is cut short by where it leads.
static void add_line(Arena *arena, TextList *lines, const char *line, bool may_join) {
    uint64_t before =
        lines->count > 0 && may_join ? ticks_of_wait(lines->items[lines->count - 1]) : 0;
    bool joins = before > 0 && ticks_of_wait(line) > 0;
    const char *kept = joins ? qs_wait_line(arena, before + ticks_of_wait(line))
                             : qs_copy_text(arena, slice_of(line));
    lines->count -= joins;
    ARENA_PUSH(arena, *lines, kept);
}

Playback *qs_playback_of(Pursuit *pursuit) {
    Arena *arena = &pursuit->checker->report->arena;
    const Stage *stages = pursuit->stages.items;
    const Stage *last = &stages[pursuit->goal];
    Playback *playback = ARENA_NEW(&pursuit->checker->arena, Playback);
    IndexList chain = {0};
    *playback = (Playback){ARENA_NEW(arena, Replay),
                           0,
                           last->intent.move,
                           last->intent.option,
                           last->trigger,
                           last->intent.cause,
                           last->sketch,
                           last->parent == NONE ? 0 : stages[last->parent].sketch,
                           qs_play_hash(last->play),
                           .ending = pursuit->arrival.ending};
    LIST_COPY(&pursuit->checker->arena.allocator, playback->feats, last->begun);
    playback->replay->seed = pursuit->seed;
    for (uint32_t at = pursuit->goal; at != NONE && !pursuit->quest->from; at = stages[at].parent) {
        ARENA_PUSH(&pursuit->arena, chain, at);
    }
    TextList *lines = &playback->replay->lines;
    for (uint32_t i = chain.count; i-- > 0;) {
        const Stage *stage = &stages[chain.items[i]];
        for (uint32_t k = 0; k < stage->lines.count; k++) {
            add_line(arena, lines, stage->lines.items[k],
                     k > 0 || !stages[stage->parent].has_travelled);
            playback->last_step_line = k == 0 ? lines->count - 1 : playback->last_step_line;
        }
    }
    if (pursuit->arrival.ticks_more > 0) {
        add_line(arena, lines, qs_wait_line(&pursuit->arena, pursuit->arrival.ticks_more),
                 !last->has_travelled);
        playback->last_step_line = lines->count - 1;
        playback->last_move = (TypedMove){.kind = MOVE_TIME};
        playback->option = playback->trigger = NONE;
    }
    return playback;
}
