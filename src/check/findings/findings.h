// Words what the searches have found. No witness is believed until the runtime has played it.
#pragma once

#include "check/replay/replay.h"

// ---- findings.c ----

// Finds a real play for each witness that has none yet. One that can't be found leaves a gap.
void qs_bear_out_witnesses(Model *model);
void qs_report_evidence(Model *model);

// ---- traps.c ----

// NULL if an earlier finding has the same cause. `clocks` are the variables that earlier findings
// have blamed.
Finding *qs_report_trap(Model *model, const Witness *witness, const Rerun *rerun,
                        IndexList *clocks);

// ---- trap_note.c ----

// Gives the site to blame.
uint32_t qs_write_trap_note(Model *model, const Witness *witness, const Rerun *rerun, Buffer *note);
// Adds "a, b and c.", if there are any.
void qs_write_list(Buffer *note, const char *opening, const TextList *phrases, const char *joint);

// ---- unreachable.c ----

// After a complete search.
void qs_report_unreachable(Model *model);

// ---- skills.c ----

// Lists the feats that the proof rests on.
void qs_report_assumptions(Model *model);
// A word for the objects of that kind.
const char *qs_kind_title(const Model *model, uint32_t kind);
