// Chooses the engines, and gives the verdict.
#include "check/levels/levels.h"
#include "check/tables/tables.h"
#include "play/workshop/bot.h"

// A story this small is searched plainly in a moment, which gives the shortest replays.
enum { SMALL_STORY = 100000 };

// Shares of the time, by which each stage must be over.
static const double SEARCH_UNTIL = 0.8, JUDGE_UNTIL = 0.9, RANDOM_UNTIL = 0.95;

// For a larger story. Reductions either leave few branches, or too many to go on with before BDDs
// have had their turn.
static const struct {
    Engine engine;
    double until;
    uint32_t most_branches;
} stages[] = {{ENGINE_REDUCED, 0.25, 2000},
              {ENGINE_BDD, 0.45, 0},
              {ENGINE_REDUCED, 0.65, 0},
              {.engine = ENGINE_EXPLICIT}};

const char *qs_engine_word(Engine engine) {
    static const char *const words[] = {
#define X(engine, word) word,
        CHECK_ENGINES(X)
#undef X
    };
    return words[engine];
}

const char *qs_verdict_word(Verdict verdict) {
    static const char *const words[] = {"unknown", "proved", "refuted"};
    return words[verdict];
}

const char *qs_content_plural(ContentKind kind) {
    static const char *const words[] = {
#define X(kind, noun, plural) plural,
        CONTENT_KINDS(X)
#undef X
    };
    return words[kind];
}

static void start_afresh(Checker *checker, Engine engine) {
    checker->evidence = (Evidence){0};
    checker->sightings.count = 0;
    checker->gap = NULL;
    checker->report->engine = engine;
    qs_begin_evidence(checker);
}

static Space *open_space(Checker *checker) {
    return checker->image->count.levels > 0 ? qs_level_space(checker) : qs_story_space(checker);
}

// Gives why it stopped. A trial that doesn't get to the end is thrown away.
static Stop search_plainly(Checker *checker, uint32_t most_states, bool is_trial) {
    Graph graph;
    start_afresh(checker, ENGINE_EXPLICIT);
    qs_allow_until(checker, SEARCH_UNTIL);
    qs_explore(&graph, open_space(checker), (SearchLimits){most_states, false});
    Stop stop = checker->stop;
    if (graph.is_complete || !is_trial || stop == STOP_ASKED) {
        qs_allow_until(checker, JUDGE_UNTIL);
        qs_judge(&graph);
    }
    qs_release_graph(&graph);
    qs_drop_plays(checker);
    return stop;
}

static Stop search_tables(Checker *checker, Engine engine, double until) {
    start_afresh(checker, engine);
    qs_allow_until(checker, until);
    qs_search_tables(checker, engine);
    return checker->stop;
}

static Stop search(Checker *checker) {
    Engine engine = checker->def.engine;
    if (engine == ENGINE_REDUCED || engine == ENGINE_BDD) {
        return search_tables(checker, engine, JUDGE_UNTIL);
    }
    if (engine == ENGINE_EXPLICIT || checker->image->count.levels > 0) {
        return search_plainly(checker, 0, false);
    }
    Stop stop = search_plainly(checker, SMALL_STORY, true);
    for (size_t i = 0; i < COUNT_OF(stages) && !checker->evidence.is_complete && stop != STOP_ASKED;
         i++) {
        checker->most_branches = stages[i].most_branches;
        stop = stages[i].engine == ENGINE_EXPLICIT
                   ? search_plainly(checker, 0, false)
                   : search_tables(checker, stages[i].engine, stages[i].until);
    }
    // The tables' engines have nothing to show until they end, so the trial's findings must do.
    if (stop == STOP_ASKED && checker->report->engine != ENGINE_EXPLICIT) {
        checker->def.progress = NULL;
        checker->stop = STOP_NONE;
        search_plainly(checker, SMALL_STORY, false);
        checker->stop = STOP_ASKED;
    }
    return stop;
}

static const char *hint_at_endless_counter(Checker *checker) {
    const Image *image = checker->image;
    Usage usage = qs_find_usage(checker);
    for (uint32_t i = 0; i < image->count.variables; i++) {
        if (usage.variables[i].is_endless && !image->variables[i].read_only) {
            return qs_format(&checker->arena,
                             "; if '%s' can grow without end, give it a Min and a Max",
                             image_name(image, NAME_VARIABLE, i));
        }
    }
    return "";
}

static const char *reason_for(Checker *checker, Stop stop) {
    Arena *arena = &checker->report->arena;
    switch (stop) {
    case STOP_TIME:
        return qs_format(arena, "the search needs more than the %g seconds allowed%s",
                         checker->def.seconds, hint_at_endless_counter(checker));
    case STOP_MEMORY:
        return qs_format(arena, "the search needs more than the %llu MB allowed%s",
                         (unsigned long long)checker->def.megabytes,
                         hint_at_endless_counter(checker));
    case STOP_ASKED:
        return "the search was interrupted";
    default:
        return checker->gap ? checker->gap : "the search didn't cover every state";
    }
}

static void check_play(Checker *checker) {
    const Image *image = checker->image;
    CheckReport *report = checker->report;
    Evidence *evidence = &checker->evidence;
    report->scope = image->count.levels > 0 ? "unhurried play" : "all play";
    if (image->count.levels > 0) {
        report->leaves_out = qs_format(
            &report->arena,
            "racing a script or a timer, exact positions, pushing things about, "
            "breaking off a fight, %sand more players than one",
            image->info.workshop.exists ? "other ways through a workshop's day than the bot's, "
                                        : "");
    }
    Stop stop = search(checker);
    report->states = evidence->states;
    evidence->is_complete &= !checker->gap;
    if (!evidence->is_complete) {
        report->reason = reason_for(checker, stop);
        qs_allow_until(checker, RANDOM_UNTIL);
        checker->deadline = MIN(checker->deadline, qs_clock_seconds() + 3);
        checker->def.megabytes += checker->bytes_used / 1048576;
        report->random = qs_play_at_random(open_space(checker));
        qs_drop_plays(checker);
    }
    report->is_complete = evidence->is_complete;
    report->best_percent = percent_of(image, evidence->best_marks);
    qs_copy_bytes(report->loses_the_game, evidence->seen[SEEN_LOSING_OPTION],
                  words_for(image->count.options) * sizeof(uint64_t));
    qs_report_evidence(checker);
    if (!checker->gap && evidence->latest_day > 0 && evidence->latest_day < evidence->needed_day &&
        !report->walkthrough) {
        checker->gap = qs_format(&report->arena, "the bot can't win day %d", evidence->latest_day);
    }
    report->reason = report->reason ? report->reason : checker->gap;
}

static void run_checks(Checker *checker) {
    const Image *image = checker->image;
    CheckReport *report = checker->report;
    for (int kind = 0; kind < CONTENT_KIND_COUNT; kind++) {
        report->is_unreachable[kind] = new_bits(&report->arena, qs_seen_count(image, kind));
    }
    report->springs_a_trap = new_bits(&report->arena, image->count.triggers);
    report->loses_the_game = new_bits(&report->arena, image->count.options);
    CraftFaults faults = qs_find_craft_faults(&checker->arena, checker->game);
    for (uint32_t i = 0; i < faults.count; i++) {
        qs_add_finding(checker, faults.items[i].code, faults.items[i].site, "%s",
                       faults.items[i].text);
    }
    if (checker->def.is_static) {
        report->reason = "only the files were checked; no play was searched";
    } else if (image->count.locations > 0) {
        check_play(checker);
    }
    if (!report->reason && faults.doubt) {
        report->reason = qs_copy_text(&report->arena, slice_of(faults.doubt));
    }
}

// Errors first, and otherwise as they were found.
static void conclude(CheckReport *report) {
    uint32_t errors = 0;
    for (uint32_t i = 0; i < report->findings.count; i++) {
        Finding finding = report->findings.items[i];
        if (finding.diagnostic.is_error) {
            memmove(report->findings.items + errors + 1, report->findings.items + errors,
                    (i - errors) * sizeof finding);
            report->findings.items[errors++] = finding;
        }
    }
    report->verdict = errors > 0       ? VERDICT_REFUTED
                      : report->reason ? VERDICT_UNKNOWN
                                       : VERDICT_PROVED;
}

CheckReport *qs_check(const CheckDef *def) {
    CheckReport *report = qs_allocate(&(qs_Allocator){0}, sizeof *report);
    Checker *checker = qs_allocate(&(qs_Allocator){0}, sizeof *checker);
    bool has_memory = report && checker;
    if (has_memory) {
        *report = (CheckReport){.scope = "files", .best_percent = -1};
        qs_arena_init(&report->arena, (qs_Allocator){0});
        *checker = (Checker){.def = *def, .game = qs_build_game(def->build), .report = report};
        checker->image = &checker->game->image;
        checker->def.seconds = def->seconds > 0 ? def->seconds : DEFAULT_CHECK_SECONDS;
        checker->def.megabytes = def->megabytes ? def->megabytes : DEFAULT_CHECK_MEGABYTES;
        qs_begin_budget(checker);
        if (setjmp(checker->out_of_memory) == 0) {
            run_checks(checker);
        } else {
            report->reason = "the machine ran out of memory";
        }
        conclude(report);
        has_memory = report->loses_the_game != NULL;
        report->arena.on_failure = NULL;
        qs_drop_plays(checker);
        qs_arena_release(&checker->arena);
    }
    qs_release(&(qs_Allocator){0}, checker, sizeof *checker);
    if (!has_memory) {
        qs_check_report_destroy(report);
        return NULL;
    }
    return report;
}

void qs_check_report_destroy(CheckReport *report) {
    if (report) {
        qs_arena_release(&report->arena);
        qs_release(&(qs_Allocator){0}, report, sizeof *report);
    }
}
