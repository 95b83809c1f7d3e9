// The feats of skill: as what a proof assumes, or as why there is none.
#include "check/findings/findings.h"

#include "check/findings/phrases.h"

typedef struct Skill {
    const char *deed; // what the player does
    uint32_t site;
} Skill;

static bool is_whole_day(const Feat *feat) {
    return feat->kind == FEAT_DAY && feat->item == NONE;
}

static Skill skill_of(Model *model, const Feat *feat) {
    const Image *image = model->image;
    Arena *arena = &model->checker->report->arena;
    uint32_t subject = feat->subject;
    switch (feat->kind) {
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
        return (Skill){feat->item == NONE
                           ? qs_format(arena, "win day %u at the shop", subject)
                           : qs_format(arena, "serve in time the customer who is called for '%s'",
                                       image_name(image, NAME_CRAFT_ITEM, feat->item)),
                       image->info.workshop.days_site};
    case FEAT_SCRIPT:
        return (Skill){qs_format(arena, "do what '%s' does",
                                 image_string(image, image->move_scripts[subject].path)),
                       image->move_scripts[subject].site};
    }
    return (Skill){0};
}

// How it is harder than the same deed at other odds, which has been won.
static const char *handicap_of(Model *model, const Feat *feat, const Feat *won) {
    static const char *const names[ODDS_COUNT] = {"their damage", "their range", "their speed",
                                                  "their cooldown", "its damage"};
    Arena *arena = &model->checker->arena;
    for (int i = 0; i < ODDS_COUNT; i++) {
        if (feat->odds[i] < won->odds[i]) {
            return qs_format(arena, " with %s at %s", names[i],
                             qs_number_text(number_abs(feat->odds[i])).text);
        }
    }
    if (won->upgrades & ~feat->upgrades) {
        return qs_format(arena, " without '%s'",
                         image_name(model->image, NAME_UPGRADE,
                                    (uint32_t)__builtin_ctzll(won->upgrades & ~feat->upgrades)));
    }
    return " with some of the orders that can be on offer";
}

void qs_note_failed_feat(Model *model, uint32_t number) {
    Checker *checker = model->checker;
    const Feat *feat = feat_at(checker, number);
    Skill skill = skill_of(model, feat);
    const char *handicap = "";
    for (uint32_t i = 0; i < checker->feats.count; i++) {
        const Feat *won = feat_at(checker, i);
        if (won->is_won && won->kind == feat->kind && won->subject == feat->subject &&
            won->item == feat->item) {
            handicap = handicap_of(model, feat, won);
        }
    }
    if (is_whole_day(feat)) {
        qs_note_gap(checker, skill.site,
                    "the bot can't win day %u%s. `questsmith balance` shows how hard each day is",
                    feat->subject, handicap);
    } else {
        qs_note_gap(
            checker, skill.site,
            "the player may have to %s%s, and the checker couldn't. Make it easier, or show how in "
            "a script of Rules.Moves",
            skill.deed, handicap);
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

static bool rests_on_day(const Checker *checker, uint32_t day) {
    for (uint32_t i = 0; i < checker->evidence.feats.count; i++) {
        const Feat *feat = feat_at(checker, checker->evidence.feats.items[i]);
        if (is_whole_day(feat) && feat->subject == day) {
            return true;
        }
    }
    return false;
}

// Days that follow each other are one assumption.
static void assume_feat(Model *model, const Feat *feat) {
    Skill skill = skill_of(model, feat);
    uint32_t last = feat->subject;
    if (is_whole_day(feat) && rests_on_day(model->checker, feat->subject - 1)) {
        return;
    }
    while (is_whole_day(feat) && rests_on_day(model->checker, last + 1)) {
        last++;
    }
    if (last > feat->subject) {
        skill.deed =
            qs_format(&model->checker->arena, "win days %u to %u at the shop", feat->subject, last);
    }
    assume(model, skill);
}

void qs_report_assumptions(Model *model) {
    const IndexList *feats = &model->checker->evidence.feats;
    for (FeatKind kind = FEAT_FIGHT; kind <= FEAT_SCRIPT; kind++) {
        for (uint32_t i = 0; i < feats->count; i++) {
            if (feat_at(model->checker, feats->items[i])->kind == kind) {
                assume_feat(model, feat_at(model->checker, feats->items[i]));
            }
        }
    }
}
