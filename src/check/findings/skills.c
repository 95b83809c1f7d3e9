// The feats of skill: as what a proof assumes, or as why there is none.
#include "check/findings/findings.h"

#include "check/findings/phrases.h"

typedef struct Skill {
    const char *deed; // what the player does
    uint32_t site;
} Skill;

static Skill skill_of(Model *model, uint32_t feat) {
    const Image *image = model->image;
    Arena *arena = &model->checker->report->arena;
    uint32_t subject = feat_subject(feat);
    switch (feat_kind(feat)) {
    case FEAT_FIGHT: {
        const IndexList *attackers = SUBJECTS(&model->slice, subject);
        return (Skill){attackers->count == 0 ? "win this fight"
                                             : qs_format(arena, "survive the attack of '%s'",
                                                         qs_kind_title(model, attackers->items[0])),
                       image->instruction_sites[subject]};
    }
    case FEAT_DODGE: {
        const Hazard *hazard = &model->slice.hazards.items[subject];
        return (Skill){qs_format(arena, "get past '%s' alive", qs_kind_title(model, hazard->kind)),
                       image->triggers[hazard->trigger].site};
    }
    case FEAT_DAY:
        return (Skill){item_of_feat(feat) == NONE
                           ? qs_format(arena, "win day %d at the shop", day_of_feat(feat))
                           : qs_format(arena, "serve in time the customer who is called for '%s'",
                                       image_name(image, NAME_CRAFT_ITEM, item_of_feat(feat))),
                       image->info.workshop.days_site};
    case FEAT_SCRIPT:
        return (Skill){qs_format(arena, "do what '%s' does",
                                 image_string(image, image->move_scripts[subject].path)),
                       image->move_scripts[subject].site};
    }
    return (Skill){0};
}

void qs_note_failed_feat(Model *model, uint32_t feat) {
    Skill skill = skill_of(model, feat);
    if (feat_kind(feat) == FEAT_DAY && item_of_feat(feat) == NONE) {
        qs_note_gap(model->checker, skill.site,
                    "the bot can't win day %d. `questsmith balance` shows how hard each day is",
                    day_of_feat(feat));
    } else {
        qs_note_gap(model->checker, skill.site,
                    "the player must %s, and the checker couldn't. Make it easier, or show how in "
                    "a script of Rules.Moves",
                    skill.deed);
    }
}

static void assume(Model *model, Skill skill) {
    CheckReport *report = model->checker->report;
    Assumption assumption = {qs_format(&report->arena, "the player can %s", skill.deed),
                             image_where(model->image, skill.site)};
    for (uint32_t i = 0; i < report->assumes.count; i++) {
        if (strcmp(report->assumes.items[i].text, assumption.text) == 0) {
            return;
        }
    }
    ARENA_PUSH(&report->arena, report->assumes, assumption);
}

// Days that follow each other are one assumption.
void qs_report_assumptions(Model *model) {
    IndexList *feats = &model->checker->evidence.feats;
    LIST_SORT(*feats, qs_compare_indices);
    for (uint32_t i = 0; i < feats->count; i++) {
        uint32_t feat = feats->items[i];
        Skill skill = skill_of(model, feat);
        int first = day_of_feat(feat);
        int last = first;
        bool is_day = feat_kind(feat) == FEAT_DAY && item_of_feat(feat) == NONE;
        if (is_day && first > 0 && lists(feats, day_feat(first - 1, NONE))) {
            continue;
        }
        while (is_day && lists(feats, day_feat(last + 1, NONE))) {
            last++;
        }
        if (last > first) {
            skill.deed =
                qs_format(&model->checker->arena, "win days %d to %d at the shop", first, last);
        }
        assume(model, skill);
    }
}
