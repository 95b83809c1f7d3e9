// Turns evidence into findings. No witness is believed until the runtime has played it.
#include "check/replay.h"

#include "check/observe.h"
#include "compiler/build.h"
#include "runtime/story/story.h"

Finding *qs_add_finding(Checker *checker, Code code, uint32_t site, const char *format, ...) {
    CheckReport *report = checker->report;
    const Builder *builder = &checker->def.build->builder;
    const CodeInfo *info = qs_code_info(code);
    va_list arguments;
    va_start(arguments, format);
    qs_Diagnostic diagnostic = {info->is_error,
                                info->id,
                                qs_format_list(&report->arena, format, arguments),
                                image_where(checker->image, site),
                                "",
                                0};
    va_end(arguments);
    if (site != 0) {
        qs_add_excerpt(&builder->project, &report->arena, builder->site_places.items[site - 1],
                       &diagnostic);
    }
    ARENA_PUSH(&report->arena, report->findings, (Finding){.diagnostic = diagnostic});
    return &report->findings.items[report->findings.count - 1];
}

// For a "never" that holds in unhurried play, but maybe not in all.
static void cast_doubt(Checker *checker, Finding *finding) {
    Arena *arena = &checker->report->arena;
    const Evidence *evidence = &checker->evidence;
    bool blames_bot = evidence->lost_day > 0;
    finding->diagnostic.is_error = false;
    finding->diagnostic.text = qs_format(
        arena, "%s A %s might manage it, so this isn't certain.", finding->diagnostic.text,
        blames_bot ? "better player than the bot" : "quicker or more skilful player");
    if (!checker->gap) {
        checker->gap =
            blames_bot ? qs_format(arena, "the bot can't win day %d", evidence->lost_day)
                       : "unhurried play goes wrong where quicker play might not; see the warnings";
    }
}

static Finding *report_trap(Checker *checker, const Matcher *matcher, const Witness *witness,
                            const Playback *playback) {
    if (play_has_ended(playback->play)) {
        return NULL;
    }
    Outlook after;
    Buffer note = {.allocator = &checker->arena.allocator};
    qs_look_ahead(checker, &after, matcher, playback->play);
    uint32_t site = qs_write_trap_note(checker, matcher, witness, playback, &after, &note);
    Finding *finding = qs_add_finding(checker, CODE_TRAP, site, "%s", qs_buffer_text(&note));
    finding->ends_in_losing_move = true;
    for (size_t i = 0; i < words_for(checker->image->count.triggers); i++) {
        checker->report->springs_a_trap[i] |= playback->last_triggers[i];
    }
    if (witness->needs_skill && qs_may_win(&after)) {
        cast_doubt(checker, finding);
    }
    qs_release_outlook(&after);
    return finding;
}

static uint32_t site_at(const Image *image, qs_Where where) {
    for (uint32_t site = 1; where.file && site < image->count.sites; site++) {
        qs_Where own = image_where(image, site);
        if (own.line == where.line && own.column == where.column && own.file == where.file) {
            return site;
        }
    }
    return 0;
}

// Some errors show only once the options, or a rule, are looked at.
static void look_for_errors(Checker *checker, Playback *playback, const char *line) {
    for (qs_Event event; qs_play_next_event(playback->play, &event);) {
        if (event.kind == QS_EVENT_ERROR) {
            event.text = qs_copy_text(&checker->arena, slice_of(event.text));
            CHECK_PUSH(checker, playback->errors, event);
            ARENA_PUSH(&checker->report->arena, playback->replay->lines, line);
        }
    }
}

static const qs_Event *find_error(const Playback *playback, uint32_t subject) {
    for (uint32_t i = 0; i < playback->errors.count; i++) {
        if (qs_error_subject(&playback->errors.items[i]) == subject) {
            return &playback->errors.items[i];
        }
    }
    return NULL;
}

static Finding *report_error(Checker *checker, uint32_t subject, Playback *playback) {
    const Image *image = checker->image;
    if (!find_error(playback, subject)) {
        qs_play_options(playback->play, &(size_t){0});
        look_for_errors(checker, playback, "state");
    }
    for (uint32_t i = 0; !find_error(playback, subject) && i < image->count.rules; i++) {
        guard_holds(playback->play, &image->rules[i].guard, NULL);
        look_for_errors(checker, playback,
                        qs_format(&checker->report->arena, "print %s",
                                  image_string(image, image->rules[i].written)));
    }
    const qs_Event *error = find_error(playback, subject);
    if (!error) {
        return NULL;
    }
    bool is_runaway = strcmp(error->name, qs_code_info(CODE_RUNAWAY)->id) == 0;
    return qs_add_finding(checker, is_runaway ? CODE_RUNAWAY : CODE_RUNTIME_ERROR,
                          site_at(image, error->where), "%s", error->text);
}

static Finding *report_version(Checker *checker, Claim claim, const qs_Play *play) {
    const Image *image = checker->image;
    VersionReason reason;
    const Version *shown = qs_current_version(play, &reason);
    const char *place = image_name(image, NAME_LOCATION, play->state.story.location);
    if (reason != (claim == CLAIM_TIE ? VERSION_BY_TIE : VERSION_BY_FALLBACK)) {
        return NULL;
    }
    const char *key = image_string(image, shown->key);
    if (claim == CLAIM_NO_VERSION) {
        return qs_add_finding(checker, CODE_NO_VERSION, image->locations[shown->location].site,
                              "the player can be in '%s' when none of its versions applies; the "
                              "first, '%s', is shown then",
                              place, key);
    }
    const Version *rival = shown - 1;
    while (rival->terms.count != shown->terms.count || !terms_hold(play, rival->terms)) {
        rival--;
    }
    return qs_add_finding(checker, CODE_VERSION_TIE, shown->site,
                          "in '%s', the versions '%s' and '%s' can apply at once; '%s' is shown "
                          "only because it comes later in the file",
                          place, image_string(image, rival->key), key, key);
}

static Finding *report_no_options(Checker *checker, uint32_t choice, qs_Play *play) {
    size_t count;
    qs_play_options(play, &count);
    return play->state.story.choice != choice || count > 0
               ? NULL
               : qs_add_finding(checker, CODE_NO_OPTIONS, checker->image->choices[choice].site,
                                "this special choice can open with no option to pick, which "
                                "leaves the player stuck in it");
}

static Finding *report_rule(Checker *checker, uint32_t index, qs_Play *play) {
    const Rule *rule = &checker->image->rules[index];
    return guard_holds(play, &rule->guard, NULL)
               ? NULL
               : qs_add_finding(checker, CODE_RULE_BROKEN, rule->site,
                                "'%s' should always hold, but the player can be in '%s' when it "
                                "doesn't",
                                image_string(checker->image, rule->written),
                                qs_play_scene(play).location);
}

// False if the runtime doesn't bear it out.
static bool report_witness(Checker *checker, const Matcher *matcher, const Witness *witness) {
    Playback playback;
    Finding *finding = NULL;
    if (!qs_play_back(checker, witness, &playback)) {
        return false;
    }
    switch (witness->claim) {
    case CLAIM_WIN:
        checker->report->walkthrough =
            qs_play_scene(playback.play).mode == QS_MODE_WON ? playback.replay : NULL;
        return checker->report->walkthrough;
    case CLAIM_TRAP:
    case CLAIM_ENDLESS:
        finding = report_trap(checker, matcher, witness, &playback);
        break;
    case CLAIM_NO_OPTIONS:
        finding = report_no_options(checker, witness->subject, playback.play);
        break;
    case CLAIM_RULE_BROKEN:
        finding = report_rule(checker, witness->subject, playback.play);
        break;
    case CLAIM_TIE:
    case CLAIM_NO_VERSION:
        finding = report_version(checker, witness->claim, playback.play);
        break;
    case CLAIM_ERROR:
        finding = report_error(checker, witness->subject, &playback);
        break;
    }
    if (finding) {
        finding->replay = playback.replay;
    }
    return finding;
}

// Names what a winning option needs and nothing can supply, or the place that can't be reached.
static const char *obstacle_to_winning(Checker *checker) {
    const Image *image = checker->image;
    uint64_t *const *seen = checker->evidence.seen;
    for (const Option *option = image->options; option < image->options + image->count.options;
         option++) {
        Destination to = option->result.destination;
        if (to.kind != GO_ENDING || !image->endings[to.index].wins) {
            continue;
        }
        uint32_t location =
            option->menu == QS_MENU_CHOOSE ? NONE : image->versions[option->owner].location;
        if (location != NONE && !bit_test(seen[CONTENT_LOCATION], location)) {
            return qs_format(&checker->arena, ": it lies beyond '%s', where no play gets",
                             image_name(image, NAME_LOCATION, location));
        }
        return qs_format(&checker->arena, ": the option '%s' is never on offer",
                         image_string(image, option->written));
    }
    return "";
}

static void report_what_never_happens(Checker *checker, const Matcher *matcher) {
    const Image *image = checker->image;
    bool has_levels = image->count.levels > 0;
    Outlook outlook;
    if (has_levels) {
        qs_look_ahead(checker, &outlook, matcher, qs_new_play(checker));
    }
    if (qs_has_winning_ending(image) && !qs_witness_to(checker, CLAIM_WIN)) {
        uint32_t ending = 0;
        while (!image->endings[ending].wins) {
            ending++;
        }
        Finding *finding =
            qs_add_finding(checker, CODE_UNWINNABLE, image->endings[ending].site,
                           "no play reaches '%s' or any other winning ending%s.",
                           image_name(image, NAME_ENDING, ending), obstacle_to_winning(checker));
        if (has_levels && qs_may_win(&outlook)) {
            cast_doubt(checker, finding);
        }
    }
    for (uint32_t i = 0; i < image->count.rules; i++) {
        const Rule *rule = &image->rules[i];
        if (rule->kind != RULE_POSSIBLE || bit_test(checker->evidence.seen[SEEN_RULE], i)) {
            continue;
        }
        Finding *finding = qs_add_finding(checker, CODE_RULE_BROKEN, rule->site,
                                          "'%s' should be possible, but no play makes it so.",
                                          image_string(image, rule->written));
        if (has_levels && qs_may_hold(&outlook, &rule->guard)) {
            cast_doubt(checker, finding);
        }
    }
    if (has_levels) {
        qs_release_outlook(&outlook);
    }
}

void qs_report_evidence(Checker *checker) {
    Evidence *evidence = &checker->evidence;
    Matcher matcher = qs_make_matcher(checker);
    for (uint32_t i = 0; i < evidence->witnesses.count; i++) {
        if (!report_witness(checker, &matcher, &evidence->witnesses.items[i]) && !checker->gap) {
            checker->gap = "the search found a play that the runtime then didn't bear out";
        }
        qs_drop_plays(checker);
    }
    if (evidence->is_complete) {
        report_what_never_happens(checker, &matcher);
        qs_report_unreachable(checker);
    }
}
