// Words what the searches have found. No witness is believed until the runtime has played it.
#pragma once

#include "check/replay/replay.h"

// ---- findings.c ----

// Finds a real play for each witness that has none yet. One that can't be found leaves a gap.
void qs_bear_out_witnesses(Model *model);
void qs_report_evidence(Model *model);

// ---- doubts.c ----

// Leaves a gap for a witness that no real play bears out. `claim` says what may be so.
void qs_note_unplayed_way(Model *model, const Witness *witness, const char *claim,
                          const char *remedy);

// What made the search too large, and a remedy, as the end of a sentence; or "".
const char *qs_hint_at_size(const Model *model);

// ---- traps.c ----

// What the traps so far have been put down to.
typedef struct TrapCause {
    uint32_t clock; // or NONE
    uint32_t site;  // of a trigger or an option, or 0
    uint32_t finding;
    bool is_direct; // the finding's losing move is the one that does the harm
} TrapCause;

typedef LIST(TrapCause) TrapCauses;

// Adds a finding, unless an earlier one has the same cause. Then the clearer of the two is kept.
void qs_report_trap(Model *model, const Witness *witness, const Rerun *rerun, TrapCauses *causes);

// ---- unreachable.c ----

// After a complete search.
void qs_report_unreachable(Model *model);

// ---- skills.c ----

// Lists the feats that the proof rests on.
void qs_report_assumptions(Model *model);
