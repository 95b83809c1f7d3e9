// A trap as a finding, one for each cause. The searches tell traps apart by their losing moves, but
// several moves may run down one clock, or walk into the harm that one trigger does.
#include "check/findings/trap.h"

#include "check/findings/diagnostic.h"

static TrapCause *find_cause(const TrapCauses *causes, TrapCause cause) {
    for (uint32_t i = 0; i < causes->count; i++) {
        TrapCause *known = &causes->items[i];
        if ((cause.clock != NONE && known->clock == cause.clock) ||
            (cause.site != 0 && known->site == cause.site)) {
            return known;
        }
    }
    return NULL;
}

void qs_report_trap(Model *model, const Witness *witness, const Rerun *rerun, TrapCauses *causes) {
    Checker *checker = model->checker;
    CheckReport *report = checker->report;
    Trap trap = {model, witness, rerun, .note.allocator = &checker->arena.allocator};
    for (size_t i = 0; i < words_for(model->image->count.triggers); i++) {
        report->springs_a_trap[i] |= rerun->last_triggers[i];
    }
    trap.scene = qs_scene_of(&trap);
    Fault fault = qs_write_fault(&trap);
    TrapOutcome outcome = qs_outcome_of(&trap, causes);
    TrapCause cause = {outcome.clock, witness->claim == CLAIM_TRAP ? fault.cause : 0,
                       report->findings.count, fault.is_direct};
    TrapCause *known = find_cause(causes, cause);
    if (known && (known->is_direct || !cause.is_direct)) {
        return;
    }
    qs_write_losses(&trap);
    qs_write_outcome(&trap, &outcome);
    if (fault.remedy) {
        qs_append_format(&trap.note, " %s", fault.remedy);
    }
    Finding *finding =
        qs_add_finding(checker, CODE_TRAP, fault.site, "%s", qs_buffer_text(&trap.note));
    if (fault.placement != NONE) {
        qs_point_at_placement(checker, finding, fault.placement);
    }
    finding->replay = witness->playback->replay;
    finding->ends_in_losing_move = true;
    finding->losing_line = fault.line;
    finding->trap = outcome.kind;
    for (uint32_t i = 0; i < outcome.endings.count; i++) {
        ARENA_PUSH(&report->arena, finding->endings,
                   image_name(model->image, NAME_ENDING, outcome.endings.items[i]));
    }
    finding->scene = trap.scene;
    if (known) {
        report->findings.items[known->finding] = report->findings.items[--report->findings.count];
        known->is_direct = true;
    } else {
        CHECK_PUSH(checker, *causes, cause);
    }
}
