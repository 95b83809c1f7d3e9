// Stops triggers that would run for ever without time passing, and names them.
#include "runtime/script/script.h"

#include "runtime/output.h"
#include "runtime/values.h"

enum { EVENTS_KEPT = 20 };

void qs_suspect(qs_Play *play, uint32_t trigger) {
    ScriptScratch *scratch = &play->script_scratch;
    for (uint32_t i = 0; i < scratch->suspect_count; i++) {
        if (scratch->suspects[i] == trigger) {
            return;
        }
    }
    if (scratch->suspect_count < MOST_SUSPECTS) {
        scratch->suspects[scratch->suspect_count++] = trigger;
    }
}

// Of what the loop said, the first few events show enough.
static void trim_events(Output *output) {
    uint32_t kept = MAX(output->command_start, output->unread) + EVENTS_KEPT;
    for (uint32_t i = kept; i < output->events.count; i++) {
        if (output->events.items[i].kind == QS_EVENT_ERROR) {
            output->events.items[kept++] = output->events.items[i];
        }
    }
    output->events.count = MIN(output->events.count, kept);
}

static void report(qs_Play *play) {
    const Image *image = play->image;
    const ScriptScratch *scratch = &play->script_scratch;
    uint32_t count = scratch->suspect_count;
    uint32_t earliest = 0;
    for (uint32_t i = 0; i < count; i++) {
        earliest = scratch->suspects[i] < scratch->suspects[earliest] ? i : earliest;
    }
    Buffer cycle = {.allocator = &play->output.text.allocator};
    for (uint32_t i = 0; count > 0 && i < count + (count > 1); i++) {
        qs_append_format(
            &cycle, "%s%s", i == 0 ? ": " : " -> ",
            image_string(image, image->triggers[scratch->suspects[(earliest + i) % count]].title));
    }
    uint32_t site = count == 0 || (count == 1 && scratch->runaway_site)
                        ? scratch->runaway_site
                        : image->triggers[scratch->suspects[earliest]].site;
    qs_complain(play, CODE_RUNAWAY, site,
                "triggers kept running without time passing, and were stopped%s",
                qs_buffer_text(&cycle));
}

void qs_end_runaway(qs_Play *play) {
    Step *step = &play->step;
    trim_events(&play->output);
    report(play);
    for (uint32_t i = step->queue_head; i < step->queue.count; i++) {
        if (step->queue.items[i].kind == ON_RESUME) {
            qs_drop_run(play, step->queue.items[i].subject);
        }
    }
    // The watchers catch up without starting the cycle again. A run that they wake had no part in
    // it.
    step->queue.count = step->queue_head = step->left_behind = step->happening_count = 0;
    step->blocks_left = MAX_BLOCKS_AT_ONCE;
    qs_look_at_changes(play);
    for (uint32_t i = 0; i < step->queue.count; i++) {
        if (step->queue.items[i].kind == ON_RESUME) {
            play->state.scripts.runs.items[step->queue.items[i].subject].due = 0;
            qs_file_run(play, step->queue.items[i].subject, WAIT_TIME);
        }
    }
    qs_forget_changes(play);
    qs_refill_allowance(play);
}
